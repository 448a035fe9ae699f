export function formatInteger(value: number): string {
  return value.toLocaleString("en-US");
}

/** "1 row", "1,412 rows" */
export function formatCount(count: number, noun: string): string {
  return `${formatInteger(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatSize(byteCount: number): string {
  if (byteCount < 1e3) return formatCount(byteCount, "byte");
  return byteCount < 1e6 ? `${(byteCount / 1e3).toFixed(1)} kB` : `${(byteCount / 1e6).toFixed(1)} MB`;
}

export function formatPercentage(part: number, whole: number): string {
  return `${whole > 0 ? ((100 * part) / whole).toFixed(3) : 0}%`;
}

export function capitalizeText(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function getBaseName(path: string): string {
  return path.replace(/^.*[/\\]/, "");
}

export function removeExtension(name: string): string {
  return name.replace(/\.[^.]*$/, "");
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
