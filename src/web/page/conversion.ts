// Writes the `[output]` table for a mapping of columns. The core validates it like any other schema.
import type { ColumnInfo, SchemaInput } from "../protocol.ts";

export type ColumnSource =
  | { kind: "none" }
  | { kind: "column"; column: string }
  | { kind: "difference"; column: string; subtrahend: string }
  | { kind: "text"; text: string };

/** The source of each destination column, by its name. */
export type Mapping = ReadonlyMap<string, ColumnSource>;

/** Preselects only equal names, ignoring case and the star that marks a required column. */
export function makeDefaultMapping(destination: ColumnInfo[], source: ColumnInfo[]): Mapping {
  const foldName = (name: string) => name.replace(/^\*/, "").toLowerCase();
  return new Map(
    destination.map(({ name }): [string, ColumnSource] => {
      const match = source.find((column) => foldName(column.name) === foldName(name));
      return [name, match ? { kind: "column", column: match.name } : { kind: "none" }];
    }),
  );
}

export function isMappingComplete(mapping: Mapping): boolean {
  return [...mapping.values()].every((source) => source.kind !== "difference" || (source.column && source.subtrahend));
}

function formatExpression(source: ColumnSource): string | null {
  const formatColumn = (name: string) => `[${name}]`;
  switch (source.kind) {
    case "none":
      return null;
    case "column":
      return formatColumn(source.column);
    case "difference":
      return `${formatColumn(source.column)} - ${formatColumn(source.subtrahend)}`;
    case "text":
      return `'${source.text.replaceAll("'", "''")}'`;
  }
}

/** `schema` with an `[output]` table. A JSON string is also a TOML string. */
export function addOutput(schema: SchemaInput, target: string, mapping: Mapping): SchemaInput {
  const lines = [...mapping].flatMap(([name, source]) => {
    const expression = formatExpression(source);
    return expression === null ? [] : [`${JSON.stringify(name)} = ${JSON.stringify(expression)}\n`];
  });
  const output = `\n[output]\nschema = ${JSON.stringify(target)}\n\n[output.columns]\n${lines.join("")}`;
  if (!/\.json$/i.test(schema.name)) return { ...schema, text: `${schema.text.trimEnd()}\n${output}` };
  return {
    ...schema,
    name: `${target}.toml`,
    text: `extends = ${JSON.stringify(schema.name)}\n${output}`,
    references: new Map(schema.references).set(schema.name, new File([schema.text], schema.name)),
  };
}
