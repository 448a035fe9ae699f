// A table that renders only its visible rows, with a selected row that the keyboard moves.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";

/** In pixels, as `--grid-row-height` in the style sheet. */
const rowHeight = 32;
const visibleRowCount = 11;
const overscanRowCount = 12;
/** Firefox ignores heights over about 17.8 million pixels. */
export const maxGridRowCount = 500_000;

export interface GridColumn {
  label: string;
  /** In characters. */
  width: number;
}

interface VirtualGridProps {
  label: string;
  columns: GridColumn[];
  rowCount: number;
  selectedIndex: number;
  onSelect: (index: number) => void;
  renderCells: (index: number) => ComponentChildren;
}

export function makeFieldLabels(header: string[], fieldCount: number): string[] {
  return Array.from({ length: fieldCount }, (_, field) => header[field] || `Column ${field + 1}`);
}

/** Fits each column to its label and to `sampleRows`, within bounds. */
export function fitColumns(labels: string[], sampleRows: string[][]): GridColumn[] {
  return labels.map((label, index) => {
    const longest = Math.max(label.length, ...sampleRows.map((cells) => cells[index]?.length ?? 0));
    return { label, width: Math.min(Math.max(longest, 4), 36) };
  });
}

function getKeyTarget(key: string, index: number, rowCount: number): number | undefined {
  const targets: Record<string, number> = {
    ArrowDown: index + 1,
    ArrowUp: index - 1,
    PageDown: index + visibleRowCount,
    PageUp: index - visibleRowCount,
    Home: 0,
    End: rowCount - 1,
  };
  return targets[key];
}

export function VirtualGrid({ label, columns, rowCount, selectedIndex, onSelect, renderCells }: VirtualGridProps) {
  const id = useId();
  const viewport = useRef<HTMLDivElement>(null);
  const [topIndex, setTopIndex] = useState(0);
  const begin = Math.max(0, Math.min(topIndex, rowCount - 1) - overscanRowCount);
  const end = Math.min(rowCount, topIndex + visibleRowCount + overscanRowCount);
  const isSelectionRendered = selectedIndex >= begin && selectedIndex < end;
  const widths = columns.map(({ width }) => Math.round(width * 8.4) + 26);

  useLayoutEffect(() => {
    const element = viewport.current;
    if (!element) return;
    const top = selectedIndex * rowHeight;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + 2 * rowHeight - element.clientHeight));
    setTopIndex(Math.floor(element.scrollTop / rowHeight));
  }, [selectedIndex]);

  // In a wide table, scrolls sideways to the first invalid cell of the selected row.
  useLayoutEffect(() => {
    const element = viewport.current;
    const cell = element?.querySelector('[aria-selected="true"] > [aria-invalid]');
    if (!element || !cell) return;
    const [outer, inner] = [element.getBoundingClientRect(), cell.getBoundingClientRect()];
    const visibleLeft = outer.left + (widths[0] ?? 0);
    if (inner.left < visibleLeft || inner.right > outer.right) element.scrollLeft += inner.left - visibleLeft;
  }, [selectedIndex]);

  return (
    <div
      ref={viewport}
      class="grid"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rowCount + 1}
      aria-activedescendant={isSelectionRendered ? `${id}-${selectedIndex}` : undefined}
      style={{
        "--grid-columns": widths
          .map((width, index) => (index === 0 ? `${width}px` : `minmax(${width}px, ${width}fr)`))
          .join(" "),
        "--grid-width": `${widths.reduce((sum, width) => sum + width, 0)}px`,
        maxHeight: `${(visibleRowCount + 1) * rowHeight}px`,
      }}
      onScroll={(event) => setTopIndex(Math.floor(event.currentTarget.scrollTop / rowHeight))}
      onKeyDown={(event) => {
        const target = getKeyTarget(event.key, selectedIndex, rowCount);
        if (target === undefined) return;
        event.preventDefault();
        onSelect(Math.max(0, Math.min(target, rowCount - 1)));
      }}
    >
      <div class="grid-row grid-heading" role="row" aria-rowindex={1}>
        {columns.map((column) => (
          <span role="columnheader" title={column.label}>
            {column.label}
          </span>
        ))}
      </div>
      <div
        class="grid-body"
        role="rowgroup"
        style={{ height: `${rowCount * rowHeight}px`, paddingTop: `${begin * rowHeight}px` }}
      >
        {Array.from({ length: end - begin }, (_, offset) => {
          const index = begin + offset;
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              class="grid-row"
              role="row"
              aria-rowindex={index + 2}
              aria-selected={index === selectedIndex}
              onClick={() => onSelect(index)}
            >
              {renderCells(index)}
            </div>
          );
        })}
      </div>
    </div>
  );
}
