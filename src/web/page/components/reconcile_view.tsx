import { useEffect, useState } from "preact/hooks";
import type { Reconciliation, SchemaInput } from "../../protocol.ts";
import { callCore } from "../core_client.ts";
import { getErrorMessage } from "../format.ts";
import { readSchemaFile } from "../state/actions.ts";
import { runTask } from "../state/task.ts";
import { checkedFiles, defaultReadOptions, isSchemaReady, schemaInfo, schemaInput } from "../state/workspace.ts";
import { Card, Checkbox, FocusedRegion, StatusCard } from "./controls.tsx";
import { ReconcileResult } from "./reconcile_result.tsx";
import { FileSlot } from "./references.tsx";

function ColumnChoices({
  legend,
  names,
  onChange,
}: {
  legend: string;
  names: string[];
  onChange: (names: string[]) => void;
}) {
  return (
    <fieldset>
      <legend>{legend}</legend>
      <div class="choices">
        {schemaInfo.value?.columns.map(({ name }) => (
          <Checkbox
            isChecked={names.includes(name)}
            onChange={(isChecked) => onChange(isChecked ? [...names, name] : names.filter((other) => other !== name))}
          >
            {name}
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}

function ReconcileForm({ source, schema }: { source: File; schema: SchemaInput }) {
  const [imported, setImported] = useState<File | null>(null);
  const [importedSchemaFile, setImportedSchemaFile] = useState<File | null>(null);
  const [keys, setKeys] = useState<string[]>([]);
  const [ignoredColumns, setIgnoredColumns] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<Reconciliation | string | null>(null);

  useEffect(() => setOutcome(null), [source, schema, imported, importedSchemaFile, keys, ignoredColumns]);

  const compareFiles = (importedFile: File) => {
    runTask(
      "Reconciling",
      async (task) => {
        const importedSchema = importedSchemaFile && {
          ...(await readSchemaFile(importedSchemaFile)),
          references: schema.references,
          readOptions: defaultReadOptions,
        };
        setOutcome(
          await callCore(
            "reconcileFiles",
            { source, imported: importedFile, schema, importedSchema, keys, ignoredColumns },
            task,
          ),
        );
      },
      { onError: (error) => setOutcome(getErrorMessage(error)) },
    );
  };

  return (
    <>
      <Card
        title="Which rows did not arrive?"
        description={`After the import, export what arrived, and compare it with ${source.name}.`}
      >
        <ul class="file-slots">
          <FileSlot
            name="Imported rows"
            description="The export from the receiving system"
            file={imported}
            onChoose={setImported}
          />
          <FileSlot
            name="Schema of the export"
            description="Only if its headers or formats differ"
            isOptional
            file={importedSchemaFile}
            onChoose={setImportedSchemaFile}
          />
        </ul>
        <ColumnChoices legend="Pair changed rows by" names={keys} onChange={setKeys} />
        <ColumnChoices legend="Do not compare" names={ignoredColumns} onChange={setIgnoredColumns} />
        <div class="actions">
          <button
            type="button"
            class="primary"
            disabled={!imported}
            onClick={() => {
              if (imported) compareFiles(imported);
            }}
          >
            Compare
          </button>
        </div>
      </Card>
      {outcome && (
        <FocusedRegion>
          {typeof outcome === "string" ? (
            <StatusCard tone="neutral" icon="alert" title="Not compared" description={outcome} />
          ) : (
            <ReconcileResult reconciliation={outcome} sourceName={source.name} />
          )}
        </FocusedRegion>
      )}
    </>
  );
}

export function ReconcileView() {
  const [source, ...others] = checkedFiles.value;
  const schema = schemaInput.value;
  if (!source || others.length > 0 || !schema || !isSchemaReady.value) {
    return (
      <Card
        title="Which rows did not arrive?"
        description="First choose one source file, and complete its schema under Check. Then compare it here with an export of what was imported."
      />
    );
  }
  return <ReconcileForm key={schema.text} source={source} schema={schema} />;
}
