import { useState } from "preact/hooks";
import type { Reconciliation, UnmatchedRow } from "../../protocol.ts";
import { formatCount, formatInteger, removeExtension } from "../format.ts";
import { saveFile } from "../save_file.ts";
import { Card, DownloadButton, FigureTable, StatusCard } from "./controls.tsx";
import { fitColumns, makeFieldLabels, maxGridRowCount, VirtualGrid } from "./virtual_grid.tsx";

function RowsCard({
  title,
  description,
  labels,
  rows,
}: {
  title: string;
  description: string;
  labels: string[];
  rows: string[][];
}) {
  const [selectedIndex, setSelectedIndex] = useState(0);
  if (rows.length === 0) return null;
  const renderCells = (index: number) =>
    labels.map((_, column) => (
      <span role={column === 0 ? "rowheader" : "gridcell"} title={rows[index]?.[column]}>
        {rows[index]?.[column]}
      </span>
    ));
  return (
    <Card
      title={title}
      description={
        rows.length > maxGridRowCount
          ? `${description} The first ${formatInteger(maxGridRowCount)} are shown.`
          : description
      }
    >
      <VirtualGrid
        label={title}
        columns={fitColumns(labels, rows.slice(0, 50))}
        rowCount={Math.min(rows.length, maxGridRowCount)}
        selectedIndex={selectedIndex}
        onSelect={setSelectedIndex}
        renderCells={renderCells}
      />
    </Card>
  );
}

interface UnmatchedRowsProps {
  title: string;
  origin: string;
  header: string[];
  rows: UnmatchedRow[];
  totals: Record<string, string>;
}

function UnmatchedRowsCard({ title, origin, header, rows, totals }: UnmatchedRowsProps) {
  const sums = Object.entries(totals).map(([column, sum]) => ` Sum of ${column}: ${sum}.`);
  const fieldCount = rows.reduce((max, { values }) => Math.max(max, values.length), 0);
  const hasProblems = rows.some(({ problem }) => problem);
  const labels = ["Row", ...(hasProblems ? ["Cannot be read"] : []), ...makeFieldLabels(header, fieldCount)];
  const cells = rows.map(({ row, values, problem }) => [
    String(row),
    ...(hasProblems ? [problem ?? ""] : []),
    ...values,
  ]);
  return (
    <RowsCard
      title={title}
      description={`${formatCount(rows.length, "row")} only in ${origin}.${sums.join("")}`}
      labels={labels}
      rows={cells}
    />
  );
}

export function ReconcileResult({
  reconciliation: { report, missingRows, sourceHeader, importedHeader },
  sourceName,
}: {
  reconciliation: Reconciliation;
  sourceName: string;
}) {
  const { missing, unexpected, changed, uncompared_columns: uncomparedColumns } = report;
  const isEqual = report.verdict === "equal";
  const differences = `${formatInteger(missing.length)} missing, ${formatInteger(unexpected.length)} unexpected, ${formatInteger(changed.length)} changed.`;
  const months = Object.entries(report.months).filter(([, { source, imported }]) => source.rows !== imported.rows);
  return (
    <>
      <StatusCard
        tone={isEqual ? "good" : "bad"}
        icon={isEqual ? "check" : "cross"}
        title={isEqual ? "Equal" : "Different"}
        description={isEqual ? "Every row arrived." : differences}
        counts={[
          ["Source rows", report.source_rows],
          ["Imported rows", report.imported_rows],
        ]}
      >
        {uncomparedColumns.length > 0 && <p class="notice">Not compared: {uncomparedColumns.join(", ")}.</p>}
        {missing.length > 0 && (
          <div class="actions">
            <DownloadButton
              isPrimary
              onClick={() => saveFile(`${removeExtension(sourceName)}-missing.csv`, missingRows)}
            >
              Missing rows
            </DownloadButton>
          </div>
        )}
      </StatusCard>
      <UnmatchedRowsCard
        title="Missing rows"
        origin="the source"
        header={sourceHeader}
        rows={missing}
        totals={report.missing_totals}
      />
      <UnmatchedRowsCard
        title="Unexpected rows"
        origin="the export"
        header={importedHeader}
        rows={unexpected}
        totals={report.unexpected_totals}
      />
      <RowsCard
        title="Changed cells"
        description={`In ${formatCount(changed.length, "row")}.`}
        labels={["Row", "Imported row", "Column", "In the source", "As imported"]}
        rows={changed.flatMap((change) =>
          change.cells.map(({ column, source, imported }) => [
            String(change.row),
            String(change.imported_row),
            column,
            source,
            imported,
          ]),
        )}
      />
      {months.length > 0 && (
        <Card title="Months whose row counts differ">
          <FigureTable
            table={{
              textColumnCount: 1,
              rows: [
                ["month", "source rows", "imported rows"],
                ...months.map(([month, { source, imported }]) => [
                  month || "No readable date",
                  formatInteger(source.rows),
                  formatInteger(imported.rows),
                ]),
              ],
            }}
          />
        </Card>
      )}
    </>
  );
}
