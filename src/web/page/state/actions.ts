// The user's changes to the workspace. Each one starts a new evaluation.
import type { ControlTotal, Draft, DraftEdit, ReadOptions } from "../../protocol.ts";
import { senderChecker } from "../sender_checker.ts";
import { evaluateWorkspace } from "./evaluate.ts";
import { rememberSchema } from "./recent_schemas.ts";
import { cancelTask, notifyError } from "./task.ts";
import * as workspace from "./workspace.ts";

const maxSchemaSize = 4 << 20;

function isSchemaFile(file: File): boolean {
  return !senderChecker && /\.(toml|json)$/i.test(file.name);
}

/** A draft's comments quote cells of the file, so they are left out wherever a schema is stored. */
export function getTextWithoutData({ text, isDraft }: workspace.Schema): string {
  return isDraft ? text.replace(/^[ \t]*#.*\n?/gm, "").trimStart() : text;
}

export async function readSchemaFile(file: File): Promise<workspace.Schema> {
  if (file.size > maxSchemaSize) throw new Error(`${file.name} is over 4 MiB, which is too large for a schema.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8"; // as Notepad saves it
  try {
    return { name: file.name, text: new TextDecoder(encoding, { fatal: true }).decode(bytes), isDraft: false };
  } catch (error) {
    throw new Error(`${file.name} is not UTF-8 text. Save the schema as UTF-8.`, { cause: error });
  }
}

function replaceSchema(schema: workspace.Schema | null): void {
  workspace.schema.value = schema;
  workspace.schemaInfo.value = null;
  workspace.draftForm.value = null;
}

/** Also drops what was chosen for the previous schema. Null drafts a schema from the files. */
export function selectSchema(schema: workspace.Schema | null): void {
  replaceSchema(schema);
  workspace.references.value = new Map();
  workspace.baseline.value = null;
  workspace.controlTotals.value = [];
  workspace.readOptions.value = workspace.defaultReadOptions;
  evaluateWorkspace();
}

export function editSchema(schema: workspace.Schema): void {
  replaceSchema(schema);
  rememberSchema({ ...schema, text: getTextWithoutData(schema) });
  evaluateWorkspace();
}

function replaceFiles(files: readonly File[]): void {
  workspace.files.value = files;
  workspace.selectedFile.value = null;
}

/** Takes data files, a schema and its master lists, in any combination. */
export function openFiles(files: readonly File[]): void {
  const schemaFile = files.find(isSchemaFile);
  const dataFiles = files.filter((file) => !isSchemaFile(file));
  if (dataFiles.length > 0) workspace.view.value = "check";
  if (schemaFile) {
    readSchemaFile(schemaFile).then((schema) => {
      if (dataFiles.length > 0) replaceFiles(dataFiles);
      rememberSchema(schema);
      selectSchema(schema);
    }, notifyError);
    return;
  }
  if (dataFiles.length === 0) return;
  const missingPaths = workspace.missingReferences.value.map(({ path }) => path);
  const areReferences = dataFiles.every(({ name }) =>
    missingPaths.some((path) => path === name || path.endsWith(`/${name}`)),
  );
  replaceFiles(areReferences ? [...workspace.files.value, ...dataFiles] : dataFiles);
  // A draft is kept for a corrected file, but not if it never led to a verdict.
  const isDraftUnused = !workspace.schema.value || workspace.openQuestionCount.value > 0;
  if (isDraftUnused) selectSchema(null);
  else evaluateWorkspace();
}

export function openSample(file: File, schema: workspace.Schema): void {
  replaceFiles([file]);
  selectSchema(schema);
}

export function clearWorkspace(): void {
  replaceFiles([]);
  if (!senderChecker) selectSchema(null);
  cancelTask();
  workspace.outcome.value = { kind: "pending" };
  workspace.view.value = "check";
}

export function selectFile(file: File | null): void {
  workspace.selectedFile.value = file;
  evaluateWorkspace();
}

export function setReference(path: string, file: File): void {
  workspace.references.value = new Map(workspace.references.value).set(path, file);
  evaluateWorkspace();
}

export function setBaseline(file: File): void {
  workspace.baseline.value = file;
  evaluateWorkspace();
}

/** `change` is the expected effect of `edit`, which the form shows until the core has applied it. */
export function editDraft(edit: DraftEdit, change: Partial<Draft>): void {
  const form = workspace.draftForm.value;
  if (!form) return;
  workspace.draftForm.value = {
    input: { ...form.input, edits: [...form.input.edits, edit] },
    draft: { ...form.draft, ...change },
    hasPendingEdits: true,
  };
  evaluateWorkspace({ keepsVerdict: true });
}

/** A draft depends on how the file is read, so other `options` draft it again. */
export function setReadOptions(options: ReadOptions): void {
  workspace.readOptions.value = options;
  if (workspace.draftForm.value) replaceSchema(null);
  evaluateWorkspace();
}

export function setControlTotals(controlTotals: readonly ControlTotal[], isStrict: boolean): void {
  workspace.controlTotals.value = controlTotals;
  workspace.isStrict.value = isStrict;
  evaluateWorkspace({ keepsVerdict: true });
}
