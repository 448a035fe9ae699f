// The schema's text: edit, save, and hand out.
import { useEffect, useState } from "preact/hooks";
import { saveFile } from "../save_file.ts";
import { editSchema } from "../state/actions.ts";
import { downloadTemplate } from "../state/downloads.ts";
import { forgetSchemas, recentSchemas } from "../state/recent_schemas.ts";
import { isSchemaReady, outcome, schema, schemaInfo, schemaInput } from "../state/workspace.ts";
import { formatCount } from "../format.ts";
import { Card, DownloadButton } from "./controls.tsx";
import { ReferencesCard } from "./references.tsx";
import { SenderCard } from "./sender_dialog.tsx";

const placeholder = '[[column]]\nname = "date"\ntype = "date"\n\n[[column]]\nname = "amount"\ntype = "money"';

function SchemaStatus({ isModified }: { isModified: boolean }) {
  const current = outcome.value;
  if (isModified) return <p class="muted">The changes are not applied yet.</p>;
  if (current.kind === "error") return <p class="notice error">{current.message}</p>;
  if (current.kind === "needs-answers")
    return <p class="notice">The draft has open questions. Answer them under Check, or here.</p>;
  const columnCount = schemaInfo.value?.columns.length;
  return <p class="muted">{columnCount ? `The schema is valid, with ${formatCount(columnCount, "column")}.` : ""}</p>;
}

function SchemaEditor() {
  const current = schema.value ?? { name: "rowcall.toml", text: "", isDraft: false };
  const [text, setText] = useState(current.text);
  useEffect(() => setText(current.text), [current.text]);
  const isModified = text !== current.text;
  const saveSchema = () => {
    const name = /\.(toml|json)$/i.test(current.name) ? current.name : `${current.name}.toml`;
    saveFile(name, new Blob([text]));
    editSchema({ ...current, name, text });
  };
  const input = schemaInput.value;
  return (
    <Card title="Schema" description="What an acceptable file holds, in TOML. The command line reads the same file.">
      <textarea
        class="editor"
        aria-label="Schema text"
        spellcheck={false}
        wrap="off"
        placeholder={placeholder}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div role="status">
        <SchemaStatus isModified={isModified} />
      </div>
      <div class="actions">
        <button type="button" class="primary" disabled={!isModified} onClick={() => editSchema({ ...current, text })}>
          Apply
        </button>
        {text && <DownloadButton onClick={saveSchema}>Save the schema</DownloadButton>}
        {input && isSchemaReady.value && !isModified && (
          <DownloadButton onClick={() => downloadTemplate(input)}>Blank template</DownloadButton>
        )}
      </div>
    </Card>
  );
}

export function SchemaView() {
  return (
    <>
      <SchemaEditor />
      <ReferencesCard />
      <SenderCard />
      {recentSchemas.value.length > 0 && (
        <Card
          title="Recent schemas"
          description={`This browser remembers ${recentSchemas.value.map(({ name }) => name).join(", ")}. It never stores your data files or master lists.`}
          actions={
            <button type="button" onClick={forgetSchemas}>
              Forget them
            </button>
          }
        />
      )}
    </>
  );
}
