// The messages between the page and the worker that runs the WebAssembly core.
// All text from the core is already escaped for display, and all amounts are formatted by it.

/** Overrides of the schema's `[file]` table, as the options of the same names. Empty means unset. */
export interface ReadOptions {
  encoding: string;
  delimiter: string;
  sheet: string;
  headerRow: string;
}

export interface SchemaInput {
  name: string;
  text: string;
  /** The files that the schema names, by the path as it is written there. */
  references: ReadonlyMap<string, File>;
  readOptions: ReadOptions;
}

export interface ColumnInfo {
  name: string;
  type: string;
  isRequired: boolean;
}

export interface Reference {
  path: string;
  role: "lookup" | "schema";
}

export interface SchemaInfo {
  /** Empty while a schema in `references` is missing. */
  columns: ColumnInfo[];
  references: Reference[];
  needsBaseline: boolean;
  hasOutput: boolean;
}

export interface BuiltinSchema {
  name: string;
  description: string;
  text: string;
  /** It can be the destination of `[output]`. */
  isWritable: boolean;
}

export interface DraftColumn {
  name: string;
  type: string;
  /** The column's other keys, each as a line of TOML. */
  settings: string[];
  samples: string[];
  notes: string[];
}

export interface DraftQuestion {
  text: string;
  columns: string[];
  samples: string[];
  options: { label: string; settings: string[] }[];
  /** Indexes `options`; null while the question is open. */
  answer: number | null;
}

export interface Draft {
  columns: DraftColumn[];
  rules: { description: string; isEnabled: boolean }[];
  questions: DraftQuestion[];
  /** Also says why the last edit was refused, if it was. */
  warnings: string[];
  typeNames: string[];
  matchingBuiltins: string[];
  text: string;
}

export type DraftEdit =
  | { kind: "answer"; index: number; option: number }
  | { kind: "rule"; index: number; isEnabled: boolean }
  | { kind: "type"; index: number; type: string };

export interface DraftInput {
  /** Identifies `files` and `readOptions`. A worker that has this draft applies only the new edits. */
  id: number;
  files: readonly File[];
  readOptions: ReadOptions;
  edits: readonly DraftEdit[];
}

/** A figure from outside the file: the row count; with `column`, its sum; with `value`, a count. */
export interface ControlTotal {
  figure: string;
  column?: string;
  value?: string;
}

export interface CheckInput {
  /** More than one file is a series. */
  files: readonly File[];
  schema: SchemaInput;
  baseline: File | null;
  controlTotals: readonly ControlTotal[];
  isStrict: boolean;
}

export interface Cause {
  code: string;
  isError: boolean;
  headline: string;
  hint: string;
  count: number;
  affectedAmount: string;
}

/** The first row is the heading. The columns after the first `textColumnCount` hold figures. */
export interface Table {
  textColumnCount: number;
  rows: string[][];
}

/** Inclusive ISO dates. */
export interface Period {
  first: string;
  last: string;
}

export interface Timeline {
  /** `overlap` is the part of `period` that an earlier file covers too. */
  files: { name: string; period: Period | null; overlap: Period | null }[];
  gaps: Period[];
}

export interface CheckResult {
  isAccepted: boolean;
  rowCount: number;
  acceptedRowCount: number;
  rejectionReason: string;
  lineSummary: string;
  excludedLines: Table;
  notes: string[];
  causes: Cause[];
  tables: Table[];
  months: Table | null;
  timeline: Timeline | null;
}

/** `cause` indexes `CheckResult.causes`. `field` is -1 for a finding about no single cell. */
export interface Finding {
  cause: number;
  field: number;
  cell: string;
  value: string | null;
  message: string;
}

export interface BadRow {
  /** Indexes `CheckInput.files`; -1 for a finding about a series as a whole. */
  file: number;
  /** 0 for a finding about the file as a whole. */
  row: number;
  cells: string[];
  findings: Finding[];
}

export interface BadRows {
  /** The header's cells, by file index. */
  headers: string[][];
  /** Each is a `BadRow` as JSON, so that the page decodes only the visible ones. */
  rows: string[];
  /** Indexes into `rows`, by cause index. */
  rowsByCause: number[][];
  listedFindingCount: number;
  /** The number of rows with errors in each equal slice of a single file. */
  histogram: number[];
  lastRow: number;
}

export type ExportKind = "marked" | "report" | "rows";

export interface Export {
  content: Blob;
  /** The HTML report of the same run, with its audit record. */
  report: Blob;
}

export interface ReconcileInput {
  source: File;
  imported: File;
  schema: SchemaInput;
  importedSchema: SchemaInput | null;
  keys: readonly string[];
  ignoredColumns: readonly string[];
}

export interface UnmatchedRow {
  row: number;
  values: string[];
  problem: string | null;
}

export interface ChangedRow {
  row: number;
  imported_row: number;
  cells: { column: string; source: string; imported: string }[];
}

interface GroupFigures {
  rows: number;
  totals: Record<string, string>;
}

/** The JSON report of `rowcall reconcile`. */
export interface ReconcileReport {
  verdict: "equal" | "different";
  source_rows: number;
  imported_rows: number;
  missing: UnmatchedRow[];
  unexpected: UnmatchedRow[];
  changed: ChangedRow[];
  missing_totals: Record<string, string>;
  unexpected_totals: Record<string, string>;
  months: Record<string, { source: GroupFigures; imported: GroupFigures }>;
  uncompared_columns: string[];
}

export interface Reconciliation {
  report: ReconcileReport;
  sourceHeader: string[];
  importedHeader: string[];
  missingRows: Blob;
}

export interface Methods {
  listBuiltins(input: null): BuiltinSchema[];
  previewText(input: { files: readonly File[]; encoding: string }): string[];
  /** Null if a file is not in the given encoding. */
  draftSchema(input: DraftInput): Draft | null;
  describeSchema(input: SchemaInput): SchemaInfo;
  /** Posts a `verdict` event before it collects the bad rows. */
  checkFiles(input: CheckInput): { result: CheckResult; badRows: BadRows };
  exportFile(input: { check: CheckInput; kind: ExportKind }): Export;
  writeTemplate(input: SchemaInput): Blob;
  reconcileFiles(input: ReconcileInput): Reconciliation;
}

export type MethodName = keyof Methods;
export type MethodInput<Name extends MethodName> = Parameters<Methods[Name]>[0];
export type MethodOutput<Name extends MethodName> = ReturnType<Methods[Name]>;

export interface WorkerRequest<Name extends MethodName = MethodName> {
  module: WebAssembly.Module;
  method: Name;
  input: MethodInput<Name>;
}

/** `fatal`: the worker's state is undefined, so it is replaced. */
export type FailureKind = "error" | "fatal";

export type WorkerEvent =
  | { type: "progress"; fraction: number }
  | { type: "verdict"; result: CheckResult }
  | { type: "output"; output: unknown; heapSize: number }
  | { type: "failure"; kind: FailureKind; message: string };
