// The master lists, base schemas and baseline that a schema names.
import { formatSize } from "../format.ts";
import { setBaseline, setReference } from "../state/actions.ts";
import { baseline, references, schemaInfo } from "../state/workspace.ts";
import { Card, FileButton } from "./controls.tsx";

interface FileSlotProps {
  name: string;
  description: string;
  file: File | null | undefined;
  isOptional?: boolean;
  onChoose: (file: File) => void;
}

export function FileSlot({ name, description, file, isOptional, onChoose }: FileSlotProps) {
  const verb = file ? "Replace" : "Choose";
  return (
    <li>
      <div>
        <strong>{name}</strong>
        <small>{description}</small>
      </div>
      {file && (
        <span class="file-name">
          {file.name} <span class="muted">{formatSize(file.size)}</span>
        </span>
      )}
      <FileButton isPrimary={!file && !isOptional} label={`${verb} ${name}`} onChoose={([chosen]) => onChoose(chosen)}>
        {verb}
      </FileButton>
    </li>
  );
}

const roleDescriptions = { lookup: "A master list of allowed values", schema: "Another schema that this one names" };

export function ReferencesCard() {
  const info = schemaInfo.value;
  if (!info || (info.references.length === 0 && !info.needsBaseline)) return null;
  return (
    <Card title="Files that the schema needs">
      <ul class="file-slots">
        {info.references.map(({ path, role }) => (
          <FileSlot
            key={path}
            name={path}
            description={roleDescriptions[role]}
            file={references.value.get(path)}
            onChoose={(file) => setReference(path, file)}
          />
        ))}
        {info.needsBaseline && (
          <FileSlot
            name="Baseline"
            description="The last good file, which variance rules compare with"
            file={baseline.value}
            onChoose={setBaseline}
          />
        )}
      </ul>
    </Card>
  );
}
