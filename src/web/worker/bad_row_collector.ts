import type { BadRow, BadRows, Finding } from "../protocol.ts";

/** Groups the findings that the core streams by their rows. */
export class BadRowCollector {
  readonly #rows: BadRow[] = [];
  readonly #indexByLocation = new Map<string, number>();
  readonly #rowsByCause: number[][] = [];
  #findingCount = 0;

  addFinding(file: number, row: number, finding: Finding): void {
    const location = `${file}:${row}`;
    let index = this.#indexByLocation.get(location);
    if (index === undefined) {
      index = this.#rows.push({ file, row, cells: [], findings: [] }) - 1;
      if (row > 0) this.#indexByLocation.set(location, index);
    }
    const findings = this.#rows[index]?.findings ?? [];
    if (!findings.some(({ cause }) => cause === finding.cause)) (this.#rowsByCause[finding.cause] ??= []).push(index);
    findings.push(finding);
    ++this.#findingCount;
  }

  setCells(file: number, row: number, cells: string[]): void {
    const badRow = this.#rows[this.#indexByLocation.get(`${file}:${row}`) ?? -1];
    if (badRow) badRow.cells = cells;
  }

  getRows(): Pick<BadRows, "rows" | "rowsByCause" | "listedFindingCount"> {
    return {
      rows: this.#rows.map((row) => JSON.stringify(row)),
      rowsByCause: this.#rowsByCause,
      listedFindingCount: this.#findingCount,
    };
  }
}
