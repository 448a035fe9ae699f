import { useEffect, useState } from "preact/hooks";
import { callCore } from "../core_client.ts";
import { getErrorMessage } from "../format.ts";
import { setReadOptions } from "../state/actions.ts";
import { checkedFiles, readOptions } from "../state/workspace.ts";
import { Card, Field, ScrollArea } from "./controls.tsx";

const encodings = [
  ["windows-1252", "Western European, Windows"],
  ["iso-8859-15", "Western European, ISO"],
  ["cp850", "Western European, DOS"],
  ["windows-1250", "Central European, Windows"],
  ["iso-8859-2", "Central European, ISO"],
  ["windows-1257", "Baltic"],
  ["windows-1251", "Cyrillic, Windows"],
  ["koi8-r", "Cyrillic, KOI8"],
  ["windows-1253", "Greek"],
  ["windows-1254", "Turkish"],
  ["windows-1255", "Hebrew"],
  ["windows-1256", "Arabic"],
  ["cp932", "Japanese, Shift JIS"],
  ["gb18030", "Chinese, simplified"],
  ["big5", "Chinese, traditional"],
  ["euc-kr", "Korean"],
  ["utf-16le", "Unicode, little-endian"],
  ["utf-16be", "Unicode, big-endian"],
  ["utf-8", "Unicode"],
] as const;

interface EncodingFieldProps {
  encoding: string;
  onChange: (encoding: string) => void;
  /** The label of the choice that sets no encoding. */
  unsetLabel?: string;
}

export function EncodingField({ encoding, onChange, unsetLabel }: EncodingFieldProps) {
  return (
    <Field label="Encoding">
      <select value={encoding} onChange={(event) => onChange(event.currentTarget.value)}>
        {unsetLabel && <option value="">{unsetLabel}</option>}
        {encodings.map(([name, label]) => (
          <option value={name}>
            {label} ({name})
          </option>
        ))}
      </select>
    </Field>
  );
}

export function EncodingPreview({ encoding }: { encoding: string }) {
  const [preview, setPreview] = useState("");
  const files = checkedFiles.value;
  useEffect(() => {
    let isCurrent = true;
    void callCore("previewText", { files, encoding })
      .then((lines) => lines.join("\n"), getErrorMessage)
      .then((text) => {
        if (isCurrent) setPreview(text);
      });
    return () => (isCurrent = false);
  }, [files, encoding]);
  return (
    <ScrollArea label="Preview in this encoding">
      <pre class="preview">{preview}</pre>
    </ScrollArea>
  );
}

export function EncodingCard() {
  const [encoding, setEncoding] = useState<string>(encodings[0][0]);
  return (
    <Card title="Which encoding is it?" description="These lines of the file have characters that depend on it.">
      <div class="form-row">
        <EncodingField encoding={encoding} onChange={setEncoding} />
        <button type="button" class="primary" onClick={() => setReadOptions({ ...readOptions.value, encoding })}>
          Use this encoding
        </button>
      </div>
      <EncodingPreview encoding={encoding} />
    </Card>
  );
}
