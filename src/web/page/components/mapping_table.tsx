import type { ColumnInfo } from "../../protocol.ts";
import type { ColumnSource, Mapping } from "../conversion.ts";
import { ScrollArea } from "./controls.tsx";

const numberTypes = ["money", "decimal", "integer"];

interface ColumnSelectProps {
  label: string;
  columns: ColumnInfo[];
  value: string;
  onChange: (name: string) => void;
}

function ColumnSelect({ label, columns, value, onChange }: ColumnSelectProps) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      <option value="" disabled>
        Choose a column
      </option>
      {columns.map(({ name }) => (
        <option value={name}>{name}</option>
      ))}
    </select>
  );
}

interface SourceEditorProps {
  destination: ColumnInfo;
  columns: ColumnInfo[];
  source: ColumnSource;
  onChange: (source: ColumnSource) => void;
}

function SourceEditor({ destination: { name, type, isRequired }, columns, source, onChange }: SourceEditorProps) {
  const numberColumns = columns.filter((column) => numberTypes.includes(column.type));
  const options: [label: string, source: ColumnSource][] = columns.map((column) => [
    column.name,
    { kind: "column", column: column.name },
  ]);
  // The core fills a destination column from a source column of the same name, so that one cannot be left blank.
  if (!columns.some((column) => column.name.toLowerCase() === name.toLowerCase())) {
    options.unshift([isRequired ? "Choose a column" : "Leave blank", { kind: "none" }]);
  }
  if (numberTypes.includes(type) && numberColumns.length > 1) {
    // Neither column is preselected, since the wrong order would reverse every sign.
    options.push(["One column minus another…", { kind: "difference", column: "", subtrahend: "" }]);
  }
  options.push(["Fixed text…", { kind: "text", text: "" }]);
  const selectedIndex = options.findIndex(([, option]) =>
    option.kind === "column" && source.kind === "column"
      ? option.column === source.column
      : option.kind === source.kind,
  );

  return (
    <div class="actions">
      <select
        aria-label={`Source of ${name}`}
        value={selectedIndex}
        onChange={(event) => onChange(options[Number(event.currentTarget.value)]?.[1] ?? source)}
      >
        {options.map(([label], index) => (
          <option value={index}>{label}</option>
        ))}
      </select>
      {source.kind === "text" && (
        <input
          aria-label={`Text of ${name}`}
          value={source.text}
          onInput={(event) => onChange({ ...source, text: event.currentTarget.value })}
        />
      )}
      {source.kind === "difference" && (
        <div class="difference">
          <ColumnSelect
            label={`Column to add for ${name}`}
            columns={numberColumns}
            value={source.column}
            onChange={(column) => onChange({ ...source, column })}
          />
          minus
          <ColumnSelect
            label={`Column to subtract for ${name}`}
            columns={numberColumns}
            value={source.subtrahend}
            onChange={(column) => onChange({ ...source, subtrahend: column })}
          />
        </div>
      )}
    </div>
  );
}

interface MappingTableProps {
  destination: ColumnInfo[];
  source: ColumnInfo[];
  mapping: Mapping;
  onChange: (mapping: Mapping) => void;
}

export function MappingTable({ destination, source, mapping, onChange }: MappingTableProps) {
  return (
    <ScrollArea label="Column mapping">
      <table class="mapping">
        <thead>
          <tr>
            <th scope="col">Column of the target</th>
            <th scope="col">From your file</th>
          </tr>
        </thead>
        <tbody>
          {destination.map((column) => (
            <tr key={column.name}>
              <th scope="row">
                {column.name} <span class="tag">{column.isRequired ? `${column.type}, required` : column.type}</span>
              </th>
              <td>
                <SourceEditor
                  destination={column}
                  columns={source}
                  source={mapping.get(column.name) ?? { kind: "none" }}
                  onChange={(columnSource) => onChange(new Map(mapping).set(column.name, columnSource))}
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}
