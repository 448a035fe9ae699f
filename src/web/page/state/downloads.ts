// Each download checks the file again with the audit record on, so it describes the very bytes that it was made from.
import type { CheckInput, ExportKind, SchemaInput } from "../../protocol.ts";
import { callCore } from "../core_client.ts";
import { removeExtension } from "../format.ts";
import { saveFile } from "../save_file.ts";
import { notification, runTask } from "./task.ts";

const suffixes: Record<ExportKind, string> = { marked: "marked.xlsx", report: "report.html", rows: "clean.csv" };

export function downloadExport(check: CheckInput, kind: ExportKind, suffix = suffixes[kind]): void {
  const stem = check.files.length > 1 ? "series" : removeExtension(check.files[0]?.name ?? "");
  const name = `${stem}-${suffix}`;
  runTask(`Writing ${name}`, async (task) => {
    const { content, report } = await callCore("exportFile", { check, kind }, task);
    saveFile(name, content);
    const saveReport = () => {
      saveFile(`${removeExtension(name)}-audit.html`, report);
    };
    // CSV has no place for the audit record, so the report of the same run is offered with it.
    notification.value = {
      text: `Saved ${name}.`,
      action: kind === "rows" ? { label: "Save its audit record", run: saveReport } : undefined,
    };
  });
}

export function downloadTemplate(schema: SchemaInput): void {
  const name = `${removeExtension(schema.name)}-template.xlsx`;
  runTask(`Writing ${name}`, async (task) => {
    saveFile(name, await callCore("writeTemplate", schema, task));
    notification.value = { text: `Saved ${name}.` };
  });
}
