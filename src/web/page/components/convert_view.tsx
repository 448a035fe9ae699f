import { useEffect, useState } from "preact/hooks";
import type { BadRows, CheckInput, CheckResult, ColumnInfo } from "../../protocol.ts";
import { addOutput, isMappingComplete, makeDefaultMapping, type Mapping } from "../conversion.ts";
import { callCore } from "../core_client.ts";
import { capitalizeText, getErrorMessage } from "../format.ts";
import { saveFile } from "../save_file.ts";
import { downloadExport } from "../state/downloads.ts";
import { notifyError, runTask } from "../state/task.ts";
import { builtinSchemas, checkInput, defaultReadOptions, schema, schemaInfo } from "../state/workspace.ts";
import { BadRowsCard } from "./bad_rows.tsx";
import { Card, DownloadButton, Field, FocusedRegion, StatusCard } from "./controls.tsx";
import { FigureTables } from "./figures.tsx";
import { MappingTable } from "./mapping_table.tsx";

const title = "Convert for an upload";

interface Target {
  name: string;
  columns: ColumnInfo[];
}

interface Conversion {
  target: string;
  input: CheckInput;
  result: CheckResult;
  badRows: BadRows;
}

function ConversionResult({ target, input, result, badRows }: Conversion) {
  const { isAccepted } = result;
  return (
    <>
      <StatusCard
        tone={isAccepted ? "good" : "bad"}
        icon={isAccepted ? "check" : "cross"}
        title={isAccepted ? "Converted" : "Rejected"}
        description={
          isAccepted ? `Every converted row passes ${target}.` : `${capitalizeText(result.rejectionReason)}.`
        }
        counts={[
          ["Rows in file", result.rowCount],
          ["Rows converted", result.acceptedRowCount],
        ]}
      >
        {schema.value?.isDraft && <p class="notice">The file was read with a drafted schema.</p>}
        <div class="actions">
          {isAccepted && (
            <DownloadButton isPrimary onClick={() => downloadExport(input, "rows", `${target}.csv`)}>
              Converted file
            </DownloadButton>
          )}
          <DownloadButton onClick={() => downloadExport(input, "report", `${target}-report.html`)}>
            HTML report
          </DownloadButton>
          <DownloadButton onClick={() => saveFile(`${target}-conversion.toml`, new Blob([input.schema.text]))}>
            Schema with this mapping
          </DownloadButton>
        </div>
      </StatusCard>
      <BadRowsCard input={input} result={result} badRows={badRows} />
      {isAccepted && result.tables.length > 0 && (
        <Card title="Totals and rules">
          <FigureTables tables={result.tables} />
        </Card>
      )}
    </>
  );
}

function ConvertForm({ input, sourceColumns }: { input: CheckInput; sourceColumns: ColumnInfo[] }) {
  const [target, setTarget] = useState<Target | null>(null);
  const [mapping, setMapping] = useState<Mapping>(new Map());
  const [outcome, setOutcome] = useState<Conversion | string | null>(null);
  useEffect(() => setOutcome(null), [input, mapping]);

  const selectTarget = async (name: string) => {
    const text = builtinSchemas.value.find((builtin) => builtin.name === name)?.text ?? "";
    const { columns } = await callCore("describeSchema", {
      name,
      text,
      references: new Map(),
      readOptions: defaultReadOptions,
    });
    setTarget({ name, columns });
    setMapping(makeDefaultMapping(columns, sourceColumns));
  };

  const convertFile = ({ name }: Target) => {
    const conversion = { ...input, schema: addOutput(input.schema, name, mapping) };
    runTask(
      "Converting",
      async (task) => {
        const { result, badRows } = await callCore("checkFiles", conversion, task);
        setOutcome({ target: name, input: conversion, result, badRows });
      },
      { onError: (error) => setOutcome(getErrorMessage(error)) },
    );
  };

  return (
    <>
      <Card
        title={title}
        description="Write the rows in the form that the receiving system takes. Nothing is rounded or cut to fit."
      >
        <div class="form-row">
          <Field label="Target">
            <select onChange={(event) => void selectTarget(event.currentTarget.value).catch(notifyError)}>
              <option value="" disabled selected={!target}>
                Choose a target
              </option>
              {builtinSchemas.value
                .filter(({ isWritable }) => isWritable)
                .map(({ name, description }) => (
                  <option value={name}>
                    {name}: {description}
                  </option>
                ))}
            </select>
          </Field>
        </div>
        {target && (
          <>
            <MappingTable destination={target.columns} source={sourceColumns} mapping={mapping} onChange={setMapping} />
            <div class="actions">
              <button
                type="button"
                class="primary"
                disabled={!isMappingComplete(mapping)}
                onClick={() => convertFile(target)}
              >
                Convert the file
              </button>
            </div>
          </>
        )}
      </Card>
      {outcome && (
        <FocusedRegion>
          {typeof outcome === "string" ? (
            <StatusCard tone="neutral" icon="alert" title="Not converted" description={outcome} />
          ) : (
            <ConversionResult {...outcome} />
          )}
        </FocusedRegion>
      )}
    </>
  );
}

export function ConvertView() {
  const [input, info] = [checkInput.value, schemaInfo.value];
  if (!input || !info)
    return (
      <Card
        title={title}
        description="First choose a file, and complete its schema under Check. Then map its columns to a target here."
      />
    );
  if (info.hasOutput)
    return (
      <Card
        title={title}
        description="This schema already has an [output] table. Once the file is accepted, download the converted file under Check."
      />
    );
  return <ConvertForm key={JSON.stringify(info.columns)} input={input} sourceColumns={info.columns} />;
}
