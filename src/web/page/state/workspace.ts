// What the user has chosen, and what the core answered. `actions.ts` changes it.
import { computed, signal } from "@preact/signals";
import type {
  BadRows,
  BuiltinSchema,
  CheckInput,
  CheckResult,
  ControlTotal,
  Draft,
  DraftInput,
  ReadOptions,
  SchemaInfo,
  SchemaInput,
} from "../../protocol.ts";
import { senderChecker } from "../sender_checker.ts";

export interface Schema {
  name: string;
  text: string;
  /** It was drafted from the data, and perhaps edited since. */
  isDraft: boolean;
}

export type Outcome =
  | { kind: "pending" | "cancelled" | "needs-encoding" | "needs-answers" | "needs-files" }
  | { kind: "error"; message: string }
  | { kind: "verdict"; input: CheckInput; result: CheckResult; badRows: BadRows | null; isStale: boolean };

export type View = "check" | "schema" | "convert" | "reconcile";

export const defaultReadOptions: ReadOptions = { encoding: "", delimiter: "", sheet: "", headerRow: "" };

export const view = signal<View>("check");
export const builtinSchemas = signal<BuiltinSchema[]>([]);

export const files = signal<readonly File[]>([]);
/** The one file to check of several; null checks them all as a series. */
export const selectedFile = signal<File | null>(null);
export const checkedFiles = computed(() => (selectedFile.value ? [selectedFile.value] : files.value));

export const schema = signal<Schema | null>(senderChecker && { ...senderChecker.schema, isDraft: false });
export const schemaInfo = signal<SchemaInfo | null>(null);
/** Set while `schema` is the rendering of this form. */
export const draftForm = signal<{ input: DraftInput; draft: Draft; hasPendingEdits: boolean } | null>(null);
export const openQuestionCount = computed(
  () => draftForm.value?.draft.questions.filter(({ answer }) => answer === null).length ?? 0,
);

export const references = signal<ReadonlyMap<string, File>>(senderChecker?.schema.references ?? new Map());
export const baseline = signal(senderChecker?.baseline ?? null);
export const readOptions = signal(senderChecker?.schema.readOptions ?? defaultReadOptions);
export const controlTotals = signal<readonly ControlTotal[]>([]);
export const isStrict = signal(senderChecker?.isStrict ?? false);

export const outcome = signal<Outcome>({ kind: "pending" });

export const schemaInput = computed<SchemaInput | null>(
  () =>
    schema.value && {
      name: schema.value.name,
      text: schema.value.text,
      references: references.value,
      readOptions: readOptions.value,
    },
);

export const missingReferences = computed(
  () => schemaInfo.value?.references.filter(({ path }) => !references.value.has(path)) ?? [],
);

/** The schema loads, and every file that it names is there. */
export const isSchemaReady = computed(() => schemaInfo.value !== null && missingReferences.value.length === 0);

/** Null until the files, the schema and all that it needs are there. */
export const checkInput = computed<CheckInput | null>(() => {
  const needsBaseline = schemaInfo.value?.needsBaseline ?? false;
  if (!schemaInput.value || !isSchemaReady.value || files.value.length === 0 || (needsBaseline && !baseline.value))
    return null;
  return {
    files: checkedFiles.value,
    schema: schemaInput.value,
    baseline: needsBaseline ? baseline.value : null,
    controlTotals: controlTotals.value,
    isStrict: isStrict.value,
  };
});
