// Line accounting, totals and charts.
import type { BadRows, CheckResult, Table } from "../../protocol.ts";
import { capitalizeText, formatCount, formatInteger, formatPercentage } from "../format.ts";
import { Card, FigureTable, ScrollArea } from "./controls.tsx";

function BadRowMap({ histogram, lastRow }: BadRows) {
  const maxCount = Math.max(0, ...histogram);
  if (maxCount === 0) return null;
  return (
    <figure>
      <figcaption>Where the bad rows are</figcaption>
      <svg
        class="row-map"
        viewBox={`0 0 ${histogram.length} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label="Bad rows by position in the file"
      >
        {histogram.map(
          (count, index) =>
            count > 0 && (
              <rect x={index} width={1} height={1} opacity={0.5 + count / maxCount / 2}>
                <title>{formatCount(count, "bad row")}</title>
              </rect>
            ),
        )}
      </svg>
      <div class="axis">
        <span>Row 1</span>
        <span>Row {formatInteger(lastRow)}</span>
      </div>
    </figure>
  );
}

function LinesCard({ result, badRows }: { result: CheckResult; badRows: BadRows | null }) {
  const { lineSummary, notes, excludedLines } = result;
  return (
    <Card title="Every line accounted for" description={`${lineSummary}.`}>
      {badRows && <BadRowMap {...badRows} />}
      <ul class="notes">
        {notes.map((note) => (
          <li>{capitalizeText(note)}</li>
        ))}
      </ul>
      {excludedLines.rows.length > 1 && <FigureTable table={excludedLines} />}
    </Card>
  );
}

/** Only the length of a bar uses floating point; the figure beside it is the core's exact text. */
function getBarValue(figure: string): number {
  return Number(figure.replaceAll(",", "")) || 0;
}

function MonthChart({ months }: { months: Table }) {
  const [heading = [], ...rows] = months.rows;
  const getMax = (figures: string[]) =>
    figures.reduce((max, figure) => Math.max(max, Math.abs(getBarValue(figure))), 0);
  const maxRowCount = getMax(rows.map((cells) => cells[1] ?? ""));
  const maxAmount = getMax(rows.flatMap((cells) => cells.slice(2)));
  return (
    <Card title="By month">
      <ScrollArea label="Rows and amounts by month">
        <table class="month-chart">
          <thead>
            <tr>
              {heading.map((text) => (
                <th scope="col">
                  <span>{capitalizeText(text)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([month = "", ...figures]) => (
              <tr class={month ? undefined : "undated"}>
                <th scope="row">{month || "No readable date"}</th>
                {figures.map((figure, column) => (
                  <td>
                    <div class="bar-cell">
                      <span class="figure">{figure}</span>
                      <span class={getBarValue(figure) < 0 ? "bar negative" : "bar"}>
                        <i
                          style={{
                            width: formatPercentage(
                              Math.abs(getBarValue(figure)),
                              column === 0 ? maxRowCount : maxAmount,
                            ),
                          }}
                        />
                      </span>
                    </div>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </ScrollArea>
    </Card>
  );
}

export function FigureTables({ tables }: { tables: Table[] }) {
  return tables.map((table) => <FigureTable table={table} />);
}

export function FiguresCards({ result, badRows }: { result: CheckResult; badRows: BadRows | null }) {
  if (!result.lineSummary) return null;
  const isWide = result.tables.some(({ rows }) => (rows[0]?.length ?? 0) > 4);
  return (
    <>
      <div class={isWide ? "stack" : "columns"}>
        <LinesCard result={result} badRows={badRows} />
        {result.tables.length > 0 && (
          <Card title="Totals and rules">
            <FigureTables tables={result.tables} />
          </Card>
        )}
      </div>
      {result.months && <MonthChart months={result.months} />}
    </>
  );
}
