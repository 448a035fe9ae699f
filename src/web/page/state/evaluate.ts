// Brings `outcome` up to date with the workspace: draft, load the schema, check.
import { callCore } from "../core_client.ts";
import { getBaseName, getErrorMessage, removeExtension } from "../format.ts";
import { runTask, type Task } from "./task.ts";
import * as workspace from "./workspace.ts";

const { outcome, draftForm, schema, schemaInfo, files } = workspace;

let lastDraftId = 0;

/** Drafts a schema from the files, or applies the form's edits to the current draft. Returns false if it needs an encoding. */
async function updateDraft(task: Task): Promise<boolean> {
  task.setLabel("Drafting a schema");
  const input = draftForm.value?.input ?? {
    id: ++lastDraftId,
    files: workspace.checkedFiles.value,
    readOptions: workspace.readOptions.value,
    edits: [],
  };
  const draft = await callCore("draftSchema", input, task);
  if (!draft) return false;
  draftForm.value = { input, draft, hasPendingEdits: false };
  schema.value = { name: `${removeExtension(input.files[0]?.name ?? "")}.toml`, text: draft.text, isDraft: true };
  return true;
}

/** Moves the dropped files that the schema names, such as master lists, to `references`. Returns whether any moved. */
function assignReferences(): boolean {
  const missing = workspace.missingReferences.value;
  const assigned = missing.flatMap(({ path }) => {
    const file = files.value.find(({ name }) => name === getBaseName(path));
    return file ? [[path, file] as const] : [];
  });
  if (assigned.length === 0) return false;
  workspace.references.value = new Map([...workspace.references.value, ...assigned]);
  workspace.selectedFile.value = null;
  files.value = files.value.filter((file) => !assigned.some(([, other]) => other === file));
  return true;
}

async function checkFiles(task: Task): Promise<void> {
  const input = workspace.checkInput.value;
  if (!input) {
    outcome.value = { kind: "needs-files" };
    return;
  }
  task.setLabel("Checking");
  const { badRows } = await callCore("checkFiles", input, {
    ...task,
    onVerdict(result) {
      outcome.value = { kind: "verdict", input, result, badRows: null, isStale: false };
      task.setLabel("Collecting the rows with findings");
    },
  });
  if (outcome.value.kind === "verdict") outcome.value = { ...outcome.value, badRows };
}

async function runSteps(task: Task): Promise<void> {
  const needsDraft = draftForm.value?.hasPendingEdits ?? (!schema.value && files.value.length > 0);
  if (needsDraft && !(await updateDraft(task))) {
    outcome.value = { kind: "needs-encoding" };
    return;
  }
  if (workspace.openQuestionCount.value > 0) {
    schemaInfo.value = null;
    outcome.value = { kind: "needs-answers" };
    return;
  }
  do {
    const input = workspace.schemaInput.value;
    if (!input) return;
    schemaInfo.value = await callCore("describeSchema", input, task).catch((error: unknown) => {
      if (!task.signal.aborted) schemaInfo.value = null;
      throw error;
    });
  } while (assignReferences());
  await checkFiles(task);
}

/** With `keepsVerdict`, the previous verdict stays visible, marked as stale, so that the page does not jump. */
export function evaluateWorkspace({ keepsVerdict = false } = {}): void {
  const previous = outcome.value;
  runTask("Loading the schema", runSteps, {
    onError(error) {
      outcome.value = { kind: "error", message: getErrorMessage(error) };
    },
    onCancel() {
      if (outcome.value.kind !== "verdict" || outcome.value.isStale) outcome.value = { kind: "cancelled" };
    },
  });
  if (keepsVerdict && previous.kind === "verdict") outcome.value = { ...previous, isStale: true };
  else outcome.value = keepsVerdict && previous.kind === "needs-answers" ? previous : { kind: "pending" };
}
