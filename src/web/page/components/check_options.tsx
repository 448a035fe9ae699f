// Control totals, and the options that override how a file is read.
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ControlTotal, ReadOptions } from "../../protocol.ts";
import { setControlTotals, setReadOptions } from "../state/actions.ts";
import { controlTotals, isStrict, readOptions, schemaInfo } from "../state/workspace.ts";
import { Checkbox, Field } from "./controls.tsx";
import { EncodingField, EncodingPreview } from "./encoding_picker.tsx";

interface OptionsFormProps {
  title: string;
  description: string;
  onSubmit: () => void;
  children: ComponentChildren;
}

function OptionsForm({ title, description, onSubmit, children }: OptionsFormProps) {
  return (
    <details class="card options">
      <summary>
        <strong>{title}</strong> <span class="muted">{description}</span>
      </summary>
      <form
        class="stack"
        aria-label={title}
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit();
          scrollTo({ top: 0 });
        }}
      >
        {children}
        <div class="actions">
          <button type="submit" class="primary">
            Check with these
          </button>
        </div>
      </form>
    </details>
  );
}

/** Local state that starts from `value`, and follows it when it changes. */
function useEditableCopy<Value>(value: Value) {
  const [copy, setCopy] = useState(value);
  useEffect(() => setCopy(value), [value]);
  return [copy, setCopy] as const;
}

const summableTypes = ["money", "decimal", "integer"];

export function ControlTotalsCard() {
  const [totals, setTotals] = useEditableCopy(controlTotals.value);
  const [isStrictChecked, setStrictChecked] = useEditableCopy(isStrict.value);
  const columns = schemaInfo.value?.columns ?? [];
  if (columns.length === 0) return null;

  const isCount = ({ value }: ControlTotal) => value !== undefined;
  const updateTotal = (matches: (total: ControlTotal) => boolean, total: ControlTotal) => {
    setTotals([...totals.filter((other) => !matches(other)), total]);
  };
  const renderFigure = (label: string, column?: string) => {
    const matches = (total: ControlTotal) => total.column === column && !isCount(total);
    return (
      <Field label={label}>
        <input
          inputMode="decimal"
          placeholder={column ? "1234.50" : ""}
          value={totals.find(matches)?.figure ?? ""}
          onInput={(event) => updateTotal(matches, { column, figure: event.currentTarget.value })}
        />
      </Field>
    );
  };
  const count = totals.find(isCount) ?? { column: columns[0]?.name, value: "", figure: "" };

  return (
    <OptionsForm
      title="Control totals"
      description="Figures from the system that made the file, which it must match"
      onSubmit={() =>
        setControlTotals(
          totals.filter(({ figure }) => figure.trim()),
          isStrictChecked,
        )
      }
    >
      <div class="form-row">
        {renderFigure("Number of rows")}
        {columns
          .filter(({ type }) => summableTypes.includes(type))
          .map(({ name }) => renderFigure(`Sum of ${name}`, name))}
      </div>
      <div class="form-row">
        <Field label="Rows in which column">
          <select
            value={count.column}
            onChange={(event) => updateTotal(isCount, { ...count, column: event.currentTarget.value })}
          >
            {columns.map(({ name }) => (
              <option value={name}>{name}</option>
            ))}
          </select>
        </Field>
        <Field label="has the value">
          <input
            value={count.value}
            onInput={(event) => updateTotal(isCount, { ...count, value: event.currentTarget.value })}
          />
        </Field>
        <Field label="should number">
          <input
            inputMode="numeric"
            value={count.figure}
            onInput={(event) => updateTotal(isCount, { ...count, figure: event.currentTarget.value })}
          />
        </Field>
      </div>
      <Checkbox isChecked={isStrictChecked} onChange={setStrictChecked}>
        Count warnings as errors
      </Checkbox>
    </OptionsForm>
  );
}

const delimiters = [
  ["", "Automatic"],
  [",", "Comma"],
  [";", "Semicolon"],
  ["\t", "Tab"],
  ["|", "Vertical bar"],
];

export function ReadOptionsCard() {
  const [options, setOptions] = useEditableCopy(readOptions.value);
  const bindOption = (key: keyof ReadOptions) => ({
    value: options[key],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      setOptions({ ...options, [key]: currentTarget.value }),
  });
  return (
    <OptionsForm
      title="Reading options"
      description="Encoding, delimiter, sheet and header row"
      onSubmit={() => setReadOptions(options)}
    >
      <div class="form-row">
        <EncodingField
          encoding={options.encoding}
          unsetLabel="The schema's, or UTF-8"
          onChange={(encoding) => setOptions({ ...options, encoding })}
        />
        <Field label="Delimiter">
          <select {...bindOption("delimiter")}>
            {delimiters.map(([value, label]) => (
              <option value={value}>{label}</option>
            ))}
          </select>
        </Field>
        <Field label="Sheet">
          <input placeholder="Automatic" {...bindOption("sheet")} />
        </Field>
        <Field label="Header row">
          <input type="number" min={1} max={1_000_000} placeholder="Automatic" {...bindOption("headerRow")} />
        </Field>
      </div>
      {options.encoding && <EncodingPreview encoding={options.encoding} />}
    </OptionsForm>
  );
}
