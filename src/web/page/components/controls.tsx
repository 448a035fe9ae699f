// Small building blocks that all views share.
import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";
import type { Table } from "../../protocol.ts";
import { capitalizeText, formatInteger } from "../format.ts";
import { Icon, type IconName } from "./icon.tsx";

interface CardProps {
  title: string;
  description?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ title, description, actions, children }: CardProps) {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id}>
      <div class="card-header">
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p class="muted">{description}</p>}
        </div>
        {actions && <div class="actions">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

interface StatusCardProps {
  tone: "good" | "bad" | "neutral";
  icon: IconName;
  title: string;
  description: ComponentChildren;
  counts?: [label: string, count: number][];
  children?: ComponentChildren;
}

/** A verdict, or the reason why there is none. */
export function StatusCard({ tone, icon, title, description, counts, children }: StatusCardProps) {
  return (
    <section class={`card status ${tone}`} aria-label="Verdict">
      <div class="status-summary">
        <span class="status-badge">
          <Icon name={icon} />
        </span>
        <div class="status-text">
          <h2>{title}</h2>
          <p>{description}</p>
        </div>
        {counts && (
          <dl class="counts">
            {counts.map(([label, count]) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{formatInteger(count)}</dd>
              </div>
            ))}
          </dl>
        )}
      </div>
      {children}
    </section>
  );
}

interface FileButtonProps {
  children: ComponentChildren;
  onChoose: (files: [File, ...File[]]) => void;
  label?: string;
  accept?: string;
  isMultiple?: boolean;
  isPrimary?: boolean;
}

export function FileButton({ children, onChoose, label, accept, isMultiple, isPrimary }: FileButtonProps) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button
        type="button"
        class={isPrimary ? "primary" : undefined}
        aria-label={label}
        onClick={() => input.current?.click()}
      >
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        multiple={isMultiple}
        onChange={({ currentTarget }) => {
          const [first, ...others] = currentTarget.files ?? [];
          currentTarget.value = ""; // so that choosing the corrected file of the same name fires again
          if (first) onChoose([first, ...others]);
        }}
      />
    </>
  );
}

export function DownloadButton({
  children,
  onClick,
  isPrimary,
}: {
  children: string;
  onClick: () => void;
  isPrimary?: boolean;
}) {
  return (
    <button type="button" class={isPrimary ? "primary" : undefined} onClick={onClick}>
      <Icon name="download" />
      {children}
    </button>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

export function Checkbox({
  isChecked,
  onChange,
  children,
}: {
  isChecked: boolean;
  onChange: (isChecked: boolean) => void;
  children: ComponentChildren;
}) {
  return (
    <label class="choice">
      <input type="checkbox" checked={isChecked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{children}</span>
    </label>
  );
}

/** Focusable, so that the keyboard can scroll content that is wider than the window. */
export function ScrollArea({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="scroll-area" role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

export function FigureTable({ table: { rows, textColumnCount } }: { table: Table }) {
  const [heading = [], ...body] = rows;
  const getClass = (column: number) => (column < textColumnCount ? undefined : "figure");
  return (
    <ScrollArea label={`Table by ${heading[0] ?? ""}`}>
      <table>
        <thead>
          <tr>
            {heading.map((text, column) => (
              <th scope="col" class={getClass(column)}>
                {capitalizeText(text)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {body.map((cells) => (
            <tr>
              {cells.map((text, column) => (
                <td class={getClass(column)}>{text}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

export function Samples({ values }: { values: string[] }) {
  return (
    <span class="samples">
      {values.map((value) => (
        <code>{value}</code>
      ))}
    </span>
  );
}

/** Takes the focus when it appears, which scrolls to a result and announces it. */
export function FocusedRegion({ children }: { children: ComponentChildren }) {
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => region.current?.focus(), []);
  return (
    <div ref={region} class="stack" tabIndex={-1}>
      {children}
    </div>
  );
}
