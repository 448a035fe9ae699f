// The periods of the files of a series, with the gaps and overlaps that the core found.
import type { CheckResult, Period } from "../../protocol.ts";
import { formatPercentage } from "../format.ts";
import { Card } from "./controls.tsx";

const dayMilliseconds = 86_400_000;

export function TimelineCard({ result: { timeline } }: { result: CheckResult }) {
  const periods = timeline?.files.flatMap(({ period }) => period ?? []) ?? [];
  if (!timeline || periods.length === 0) return null;
  const firstDate =
    periods
      .map(({ first }) => first)
      .sort()
      .at(0) ?? "";
  const lastDate =
    periods
      .map(({ last }) => last)
      .sort()
      .at(-1) ?? "";
  const getLength = (first: string, last: string) => Date.parse(last) - Date.parse(first) + dayMilliseconds;
  const totalLength = getLength(firstDate, lastDate);

  const renderSpan = (kind: string, { first, last }: Period) => (
    <span
      class={`timeline-${kind}`}
      title={`${kind}: ${first} to ${last}`}
      style={{
        left: formatPercentage(Date.parse(first) - Date.parse(firstDate), totalLength),
        width: formatPercentage(getLength(first, last), totalLength),
      }}
    />
  );

  return (
    <Card title="Timeline" description="The period of each file, from its first date to its last.">
      <div class="timeline">
        {timeline.files.map(({ name, period, overlap }) => (
          <>
            <span class="file-name">{name}</span>
            <div
              class="timeline-track"
              role="img"
              aria-label={
                period
                  ? `${period.first} to ${period.last}${overlap ? `, overlapping until ${overlap.last}` : ""}`
                  : "No date"
              }
            >
              {timeline.gaps.map((gap) => renderSpan("gap", gap))}
              {period && renderSpan("file", period)}
              {overlap && renderSpan("overlap", overlap)}
            </div>
          </>
        ))}
        <div class="axis">
          <span>{firstDate}</span>
          <span>{lastDate}</span>
        </div>
      </div>
      <p class="legend">
        <span>
          <i class="timeline-file" />
          File
        </span>
        <span>
          <i class="timeline-overlap" />
          Overlap
        </span>
        <span>
          <i class="timeline-gap" />
          Gap
          {timeline.gaps.length > 0 && `: ${timeline.gaps.map(({ first, last }) => `${first} to ${last}`).join(", ")}`}
        </span>
      </p>
    </Card>
  );
}
