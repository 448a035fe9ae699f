import { senderChecker } from "../sender_checker.ts";
import { evaluateWorkspace } from "../state/evaluate.ts";
import { draftForm, files, outcome, schema, view } from "../state/workspace.ts";
import { BadRowsCard } from "./bad_rows.tsx";
import { ControlTotalsCard, ReadOptionsCard } from "./check_options.tsx";
import { StatusCard } from "./controls.tsx";
import { DraftCard, MatchingTargets, QuestionsCard } from "./draft_form.tsx";
import { EncodingCard } from "./encoding_picker.tsx";
import { FiguresCards } from "./figures.tsx";
import { ReferencesCard } from "./references.tsx";
import { TimelineCard } from "./timeline.tsx";
import { VerdictCard } from "./verdict.tsx";

const reasons = {
  pending: "rowcall is reading the file.",
  "needs-encoding":
    "The file is not UTF-8, and rowcall does not guess an encoding. Pick the one in which the text below reads correctly.",
  "needs-answers":
    "rowcall has drafted a schema from the file. Some of it can be read in more than one way, so please answer the questions below.",
  "needs-files": "The schema names files that rowcall needs. Choose them below.",
};

function OutcomeCard() {
  const current = outcome.value;
  switch (current.kind) {
    case "verdict":
      return <VerdictCard {...current} />;
    case "error":
    case "cancelled":
      return (
        <StatusCard
          tone="neutral"
          icon="alert"
          title="Not checked"
          description={current.kind === "error" ? current.message : "The check was cancelled."}
        >
          <div class="actions">
            <button type="button" onClick={() => evaluateWorkspace()}>
              Check again
            </button>
            {schema.value && !senderChecker && (
              <button type="button" onClick={() => (view.value = "schema")}>
                Edit the schema
              </button>
            )}
          </div>
        </StatusCard>
      );
    default:
      return (
        <StatusCard
          tone="neutral"
          icon={current.kind === "pending" ? "file" : "question"}
          title="No verdict yet"
          description={reasons[current.kind]}
        />
      );
  }
}

export function CheckView() {
  const current = outcome.value;
  const hasFiles = files.value.length > 0;
  if (!hasFiles) return current.kind === "error" ? <OutcomeCard /> : null;
  const verdict = current.kind === "verdict" ? current : null;
  const isWaitingForFiles = current.kind === "needs-files";
  const hasEncodingError = verdict?.result.causes.some(({ code }) => code === "bad-encoding");
  const staleProps = { class: verdict?.isStale ? "stack stale" : "stack", inert: verdict?.isStale };
  return (
    <>
      <div {...staleProps}>
        <OutcomeCard />
      </div>
      {(current.kind === "needs-encoding" || (hasEncodingError && !senderChecker)) && <EncodingCard />}
      {isWaitingForFiles && <ReferencesCard />}
      <QuestionsCard />
      <MatchingTargets />
      {verdict && (
        <div {...staleProps}>
          <BadRowsCard input={verdict.input} result={verdict.result} badRows={verdict.badRows} />
          <TimelineCard result={verdict.result} />
        </div>
      )}
      {draftForm.value && <DraftCard draft={draftForm.value.draft} />}
      {verdict && (
        <div {...staleProps}>
          <FiguresCards result={verdict.result} badRows={verdict.badRows} />
        </div>
      )}
      {!senderChecker && (
        <>
          {!isWaitingForFiles && <ReferencesCard />}
          <ControlTotalsCard />
          <ReadOptionsCard />
        </>
      )}
    </>
  );
}
