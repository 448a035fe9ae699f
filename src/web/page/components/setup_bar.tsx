// The chosen files and schema, above every view.
import { useId } from "preact/hooks";
import { formatCount, formatSize } from "../format.ts";
import { senderChecker } from "../sender_checker.ts";
import { clearWorkspace, openFiles, selectFile, selectSchema } from "../state/actions.ts";
import { recentSchemas, rememberSchema } from "../state/recent_schemas.ts";
import { builtinSchemas, files, schema, selectedFile } from "../state/workspace.ts";
import { FileButton } from "./controls.tsx";

function selectOption(value: string): void {
  const [source, index] = value.split(":");
  const builtin = source === "builtin" ? builtinSchemas.value[Number(index)] : undefined;
  const recent = source === "recent" ? recentSchemas.value[Number(index)] : undefined;
  if (recent) rememberSchema(recent);
  selectSchema(builtin ? { name: builtin.name, text: builtin.text, isDraft: false } : (recent ?? null));
}

export function SchemaPicker() {
  const id = useId();
  const current = schema.value;
  return (
    <div class="setup-item">
      <label for={id}>Check against</label>
      <select
        id={id}
        value={current ? "current" : "draft"}
        onChange={(event) => selectOption(event.currentTarget.value)}
      >
        {current && <option value="current">{current.isDraft ? `Draft: ${current.name}` : current.name}</option>}
        <option value="draft">{current ? "A new draft from the file" : "A schema drafted from the file"}</option>
        {recentSchemas.value.length > 0 && (
          <optgroup label="Recent schemas">
            {recentSchemas.value.map(({ name }, index) => (
              <option value={`recent:${index}`}>{name}</option>
            ))}
          </optgroup>
        )}
        <optgroup label="Upload targets">
          {builtinSchemas.value.map(({ name, description }, index) => (
            <option value={`builtin:${index}`}>
              {name}: {description}
            </option>
          ))}
        </optgroup>
      </select>
      <FileButton accept=".toml,.json" onChoose={openFiles}>
        Load a schema
      </FileButton>
    </div>
  );
}

function FilePicker() {
  const id = useId();
  const [first, ...others] = files.value;
  return (
    <div class="setup-item">
      {others.length > 0 ? (
        <>
          <label for={id}>Files</label>
          <select
            id={id}
            value={selectedFile.value ? files.value.indexOf(selectedFile.value) : -1}
            onChange={(event) => selectFile(files.value[Number(event.currentTarget.value)] ?? null)}
          >
            <option value={-1}>{formatCount(files.value.length, "file")} as one ledger</option>
            {files.value.map(({ name }, index) => (
              <option value={index}>Only {name}</option>
            ))}
          </select>
        </>
      ) : (
        <>
          <span class="label">File</span>
          <span class="file-name">
            <strong>{first?.name ?? "None yet"}</strong> {first && <span class="muted">{formatSize(first.size)}</span>}
          </span>
        </>
      )}
      <FileButton isMultiple onChoose={openFiles}>
        {first ? "Choose another" : "Choose a file"}
      </FileButton>
      {first && (
        <button type="button" class="link" onClick={clearWorkspace}>
          Start again
        </button>
      )}
    </div>
  );
}

export function SetupBar() {
  return (
    <div class="setup">
      <FilePicker />
      {!senderChecker && <SchemaPicker />}
    </div>
  );
}
