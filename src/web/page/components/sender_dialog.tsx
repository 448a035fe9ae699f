import { useId, useRef, useState } from "preact/hooks";
import { formatSize, removeExtension } from "../format.ts";
import { saveFile } from "../save_file.ts";
import { writeSenderChecker } from "../sender_checker.ts";
import { getTextWithoutData } from "../state/actions.ts";
import { notification, notifyError } from "../state/task.ts";
import * as workspace from "../state/workspace.ts";
import { Card, Field } from "./controls.tsx";

export function SenderCard() {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [title, setTitle] = useState("Check your file before you send it");
  const [schema, input, info] = [workspace.schema.value, workspace.schemaInput.value, workspace.schemaInfo.value];
  if (!schema || !input || !info) return null;

  const baseline = info.needsBaseline ? workspace.baseline.value : null;
  const isComplete = workspace.isSchemaReady.value && (!info.needsBaseline || baseline !== null);
  const references = new Map(
    [...input.references].filter(([path]) => info.references.some((reference) => reference.path === path)),
  );
  const text = getTextWithoutData(schema);

  const saveChecker = async () => {
    const name = `${removeExtension(schema.name)}-checker.html`;
    saveFile(
      name,
      await writeSenderChecker({
        title,
        schema: { ...input, text, references },
        isStrict: workspace.isStrict.value,
        baseline,
      }),
    );
    notification.value = { text: `Saved ${name}.` };
  };

  return (
    <Card
      title="A checker for the sender"
      description={`A copy of this page with the schema inside, which only asks for a file. Whoever sends you the file can check it first.${isComplete ? "" : " Choose the files above first."}`}
      actions={
        <button type="button" disabled={!isComplete} onClick={() => dialog.current?.showModal()}>
          Save a checker for the sender
        </button>
      }
    >
      <dialog ref={dialog} aria-labelledby={titleId}>
        <form method="dialog" class="stack" onSubmit={() => void saveChecker().catch(notifyError)}>
          <h2 id={titleId}>Save a checker for the sender</h2>
          <Field label="Heading that the sender sees">
            <input required value={title} onInput={(event) => setTitle(event.currentTarget.value)} />
          </Field>
          <div>
            <p>Anyone who has the copy can read all that it contains:</p>
            <ul class="notes">
              <li>
                The schema <strong>{schema.name}</strong>, with its lists of allowed values
                {schema.isDraft ? "" : " and its comments"}
              </li>
              {[...references.values()].map(({ name, size }) => (
                <li>
                  All of <strong>{name}</strong> ({formatSize(size)})
                </li>
              ))}
              {baseline && (
                <li>
                  All of the baseline <strong>{baseline.name}</strong> ({formatSize(baseline.size)})
                </li>
              )}
            </ul>
          </div>
          <p class="muted">It contains neither the file that you checked nor your control totals.</p>
          <div class="actions">
            <button type="submit" class="primary">
              Save
            </button>
            <button type="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
          </div>
        </form>
      </dialog>
    </Card>
  );
}
