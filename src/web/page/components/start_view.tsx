import sampleLedger from "../../../../samples/ledger/rewritten-dates.csv";
import sampleSchema from "../../../../samples/ledger/schema.toml";
import { senderChecker } from "../sender_checker.ts";
import { openFiles, openSample } from "../state/actions.ts";
import { downloadTemplate } from "../state/downloads.ts";
import { schemaInput } from "../state/workspace.ts";
import { DownloadButton, FileButton } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { SchemaPicker } from "./setup_bar.tsx";

function openLedgerSample(): void {
  openSample(new File([sampleLedger], "sample-ledger.csv"), {
    name: "sample-ledger.toml",
    text: sampleSchema,
    isDraft: false,
  });
}

export function StartView() {
  const schema = schemaInput.value;
  return (
    <div class="start">
      <h1>{senderChecker?.title ?? "Check a file before you import it"}</h1>
      <p class="lead">
        {senderChecker
          ? "See whether your file will be accepted before you send it, and which cells to correct if not."
          : "rowcall reads every cell, accounts for every line and shows what would be lost or misread. It never changes a value."}
      </p>
      <div class="drop-zone">
        <Icon name="file" />
        <p>
          <strong>Drop a CSV or Excel file here</strong>
          {!senderChecker && <span class="muted">Several files are checked as one ledger</span>}
        </p>
        <FileButton isPrimary isMultiple onChoose={openFiles}>
          Choose a file
        </FileButton>
      </div>
      <div class="start-options">
        {senderChecker ? (
          schema && <DownloadButton onClick={() => downloadTemplate(schema)}>Blank template</DownloadButton>
        ) : (
          <>
            <SchemaPicker />
            <button type="button" class="link" onClick={openLedgerSample}>
              Try a sample
            </button>
          </>
        )}
      </div>
    </div>
  );
}
