// A checker for the sender is a copy of this page with a schema and its files in `#checker`.
import type { ReadOptions, SchemaInput } from "../protocol.ts";
import { decodeBase64, encodeBase64 } from "./base64.ts";

interface EmbeddedFile {
  name: string;
  base64: string;
}

interface EmbeddedChecker {
  title: string;
  schemaName: string;
  schemaText: string;
  readOptions: ReadOptions;
  isStrict: boolean;
  references: [path: string, file: EmbeddedFile][];
  baseline: EmbeddedFile | null;
}

export interface SenderChecker {
  title: string;
  schema: SchemaInput;
  isStrict: boolean;
  baseline: File | null;
}

/** Cloned before the first render, so that a copy holds nothing from the files that were checked. */
const emptyPage = document.documentElement.cloneNode(true) as HTMLElement;

function decodeFile({ name, base64 }: EmbeddedFile): File {
  return new File([decodeBase64(base64)], name);
}

async function encodeFile(file: File): Promise<EmbeddedFile> {
  return { name: file.name, base64: await encodeBase64(new Blob([file])) };
}

function readSenderChecker(): SenderChecker | null {
  const embedded = JSON.parse(document.getElementById("checker")?.textContent ?? "null") as EmbeddedChecker | null;
  return (
    embedded && {
      title: embedded.title,
      schema: {
        name: embedded.schemaName,
        text: embedded.schemaText,
        readOptions: embedded.readOptions,
        references: new Map(embedded.references.map(([path, file]) => [path, decodeFile(file)])),
      },
      isStrict: embedded.isStrict,
      baseline: embedded.baseline && decodeFile(embedded.baseline),
    }
  );
}

/** Null in the full page. */
export const senderChecker = readSenderChecker();

export async function writeSenderChecker({ title, schema, isStrict, baseline }: SenderChecker): Promise<Blob> {
  const embedded: EmbeddedChecker = {
    title,
    schemaName: schema.name,
    schemaText: schema.text,
    readOptions: schema.readOptions,
    isStrict,
    references: await Promise.all([...schema.references].map(async ([path, file]) => [path, await encodeFile(file)])),
    baseline: baseline && (await encodeFile(baseline)),
  };
  const page = emptyPage.cloneNode(true) as HTMLElement;
  // Escaping "<" keeps the schema's text from ending the script element.
  page.querySelector("#checker")?.replaceChildren(JSON.stringify(embedded).replaceAll("<", "\\u003c"));
  return new Blob(["<!DOCTYPE html>\n", page.outerHTML]);
}
