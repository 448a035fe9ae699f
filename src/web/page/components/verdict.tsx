import type { CheckInput, CheckResult } from "../../protocol.ts";
import { capitalizeText, formatCount } from "../format.ts";
import { senderChecker } from "../sender_checker.ts";
import { selectSchema } from "../state/actions.ts";
import { downloadExport, downloadTemplate } from "../state/downloads.ts";
import { schema, schemaInfo, view } from "../state/workspace.ts";
import { DownloadButton, StatusCard } from "./controls.tsx";

function describeVerdict({ isAccepted, rejectionReason, causes }: CheckResult): string {
  if (!isAccepted) return `${capitalizeText(rejectionReason)}. Correct the file and drop it here again.`;
  const warningCount = causes.reduce((sum, cause) => sum + cause.count, 0);
  return warningCount > 0
    ? `Every row may go in, with ${formatCount(warningCount, "warning")}.`
    : "Every row may go in.";
}

function DraftNotice({ result }: { result: CheckResult }) {
  const isOtherLayout = result.causes.some(({ code }) => code === "missing-column");
  return (
    <p class="notice">
      <strong>This verdict is from a draft.</strong>{" "}
      {isOtherLayout
        ? "The draft was made from an earlier file, which has other columns. "
        : "A draft describes what the file holds, which may not be what is right. "}
      <button
        type="button"
        class="link"
        onClick={() => {
          if (isOtherLayout) selectSchema(null);
          else view.value = "schema";
        }}
      >
        {isOtherLayout ? "Draft again from this file" : "Edit and save the schema"}
      </button>
    </p>
  );
}

export function VerdictCard({ input, result }: { input: CheckInput; result: CheckResult }) {
  const { isAccepted } = result;
  const isSeries = input.files.length > 1;
  const hasOutput = schemaInfo.value?.hasOutput;
  return (
    <StatusCard
      tone={isAccepted ? "good" : "bad"}
      icon={isAccepted ? "check" : "cross"}
      title={isAccepted ? "Accepted" : "Rejected"}
      description={describeVerdict(result)}
      counts={[
        [isSeries ? "Rows in files" : "Rows in file", result.rowCount],
        ["Rows accepted", result.acceptedRowCount],
      ]}
    >
      {schema.value?.isDraft && !senderChecker && <DraftNotice result={result} />}
      <div class="actions" role="group" aria-label="Downloads">
        {isAccepted && (
          <DownloadButton
            isPrimary
            onClick={() => downloadExport(input, "rows", hasOutput ? "converted.csv" : undefined)}
          >
            {hasOutput ? "Converted file" : "Clean CSV"}
          </DownloadButton>
        )}
        {!isSeries && result.lineSummary && (
          <DownloadButton isPrimary={!isAccepted} onClick={() => downloadExport(input, "marked")}>
            Marked workbook
          </DownloadButton>
        )}
        <DownloadButton onClick={() => downloadExport(input, "report")}>HTML report</DownloadButton>
        <DownloadButton onClick={() => downloadTemplate(input.schema)}>Blank template</DownloadButton>
      </div>
    </StatusCard>
  );
}
