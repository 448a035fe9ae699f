// The causes in rank order, and the grid of the rows that they concern.
import { useMemo, useState } from "preact/hooks";
import type { BadRow, BadRows, Cause, CheckInput, CheckResult, Finding } from "../../protocol.ts";
import { formatCount, formatInteger } from "../format.ts";
import { evaluateWorkspace } from "../state/evaluate.ts";
import { progress } from "../state/task.ts";
import { Card, Field } from "./controls.tsx";
import { fitColumns, makeFieldLabels, VirtualGrid } from "./virtual_grid.tsx";

const allCauses = -1;
const sampleRowCount = 50;

interface Props {
  input: CheckInput;
  result: CheckResult;
  badRows: BadRows | null;
}

function getSeverityClass(cause: Cause | undefined): string {
  return cause?.isError ? "error" : "warning";
}

function CauseList({ causes }: { causes: Cause[] }) {
  return (
    <ol class="causes">
      {causes.map((cause, index) => (
        <li class={getSeverityClass(cause)}>
          <details open={index < 3}>
            <summary>
              <span class="cause-headline">
                <strong>{cause.headline}</strong>{" "}
                <span class="tag">{cause.isError ? cause.code : `${cause.code}, warning`}</span>
              </span>
              {cause.affectedAmount && (
                <span class="cause-amount">
                  <span class="muted">Amount affected</span> {cause.affectedAmount}
                </span>
              )}
            </summary>
            <p class="hint">{cause.hint}</p>
          </details>
        </li>
      ))}
    </ol>
  );
}

function RowDetails({ row, location, causes }: { row: BadRow; location: string; causes: Cause[] }) {
  return (
    <ul class="row-details" aria-live="polite" aria-label="Findings in the selected row">
      {row.findings.map(({ cause, cell, value, message }) => (
        <li>
          <span class={`tag ${getSeverityClass(causes[cause])}`}>
            {location}
            {cell || (row.row > 0 ? `Row ${row.row}` : "Whole file")}
          </span>
          <span>
            {value !== null && (
              <>
                <code>{value || "(empty)"}</code>{" "}
              </>
            )}
            {message}
          </span>
        </li>
      ))}
    </ul>
  );
}

function BadRowGrid({
  input,
  result: { causes },
  badRows,
  causeIndex,
}: Props & { badRows: BadRows; causeIndex: number }) {
  const [selectedIndex, setSelectedIndex] = useState(0);
  const indexes = badRows.rowsByCause[causeIndex];
  const rowCount = (indexes ?? badRows.rows).length;
  const getRow = (index: number) => JSON.parse(badRows.rows[indexes?.[index] ?? index] ?? "") as BadRow;
  const getLocation = ({ file }: BadRow) =>
    input.files.length > 1 ? `${input.files[file]?.name ?? "All files"}: ` : "";
  const getRowLabel = (row: BadRow) => `${getLocation(row)}${row.row || "–"}`;

  const samples = useMemo(
    () => [...Array(Math.min(rowCount, sampleRowCount)).keys(), rowCount - 1].filter((index) => index >= 0).map(getRow),
    [badRows, causeIndex],
  );
  if (rowCount === 0) return null;
  const selectedRow = getRow(Math.min(selectedIndex, rowCount - 1));
  // The files of a series may order their columns differently, so the heading follows the selected row.
  const header = badRows.headers[selectedRow.file] ?? [];
  const fieldCount = Math.max(1, header.length, selectedRow.cells.length, ...samples.map(({ cells }) => cells.length));
  const labels = makeFieldLabels(header, fieldCount);
  const columns = fitColumns(
    ["Row", ...labels],
    samples.map((row) => [getRowLabel(row), ...row.cells]),
  );

  const getMarkClass = (findings: Finding[]) =>
    findings.length === 0 ? undefined : findings.some(({ cause }) => causes[cause]?.isError) ? "error" : "warning";

  const renderCells = (index: number) => {
    const row = getRow(index);
    return (
      <>
        <span
          role="rowheader"
          class={getMarkClass(row.findings.filter(({ field }) => field < 0 || field >= fieldCount))}
        >
          {getRowLabel(row)}
        </span>
        {row.cells.length === 0 ? (
          <span role="gridcell" class="wide">
            {row.findings[0]?.message}
          </span>
        ) : (
          labels.map((_, field) => {
            const findings = row.findings.filter((finding) => finding.field === field);
            return (
              <span
                role="gridcell"
                class={getMarkClass(findings)}
                aria-invalid={findings.length > 0 || undefined}
                title={findings.map(({ message }) => message).join("\n") || row.cells[field]}
              >
                {row.cells[field]}
              </span>
            );
          })
        )}
      </>
    );
  };

  return (
    <>
      <VirtualGrid
        label="Rows with findings"
        columns={columns}
        rowCount={rowCount}
        selectedIndex={selectedIndex}
        onSelect={setSelectedIndex}
        renderCells={renderCells}
      />
      <RowDetails row={selectedRow} location={getLocation(selectedRow)} causes={causes} />
    </>
  );
}

function FilteredRowsCard(props: Props & { badRows: BadRows }) {
  const {
    result: { causes },
    badRows,
  } = props;
  const [causeIndex, setCauseIndex] = useState(allCauses);
  const findingCount = causes.reduce((sum, { count }) => sum + count, 0);
  const description =
    badRows.listedFindingCount < findingCount
      ? `${formatInteger(badRows.listedFindingCount)} of ${formatCount(findingCount, "finding")}. The HTML report lists all of them.`
      : `${formatCount(findingCount, "finding")}, as written in the file. Select a row to see what is wrong.`;
  const filter = causes.length > 1 && (
    <Field label="Cause">
      <select value={causeIndex} onChange={(event) => setCauseIndex(Number(event.currentTarget.value))}>
        <option value={allCauses}>All causes</option>
        {causes.map(({ headline }, index) => (
          <option value={index}>{headline}</option>
        ))}
      </select>
    </Field>
  );
  return (
    <Card title="Rows with findings" description={description} actions={filter}>
      <BadRowGrid key={causeIndex} {...props} causeIndex={causeIndex} />
    </Card>
  );
}

/** The rows arrive after the verdict, and not at all if the user cancels in between. */
function PendingRowsCard() {
  const retry = !progress.value && (
    <button type="button" onClick={() => evaluateWorkspace()}>
      Check again
    </button>
  );
  return (
    <Card
      title="Rows with findings"
      description={retry ? "The rows were not collected." : "Collecting the rows…"}
      actions={retry}
    />
  );
}

export function BadRowsCard({ input, result, badRows }: Props) {
  if (result.causes.length === 0) return null;
  return (
    <>
      <Card title="Causes" description="Errors first, ranked by the amount that they affect.">
        <CauseList causes={result.causes} />
      </Card>
      {badRows ? <FilteredRowsCard input={input} result={result} badRows={badRows} /> : <PendingRowsCard />}
    </>
  );
}
