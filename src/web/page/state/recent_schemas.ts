// The only persistent state: the names and texts of recent schemas.
import { signal } from "@preact/signals";

export interface RecentSchema {
  name: string;
  text: string;
  isDraft: boolean;
}

const storageKey = "rowcall.recent-schemas";
const maxSchemaCount = 8;

function isRecentSchema(value: unknown): value is RecentSchema {
  const schema = value as Partial<RecentSchema> | null;
  return typeof schema?.name === "string" && typeof schema.text === "string";
}

function readRecentSchemas(): RecentSchema[] {
  try {
    return (JSON.parse(localStorage.getItem(storageKey) ?? "[]") as unknown[]).filter(isRecentSchema);
  } catch {
    return []; // storage is disabled, or holds something else
  }
}

export const recentSchemas = signal(readRecentSchemas());

function writeRecentSchemas(schemas: RecentSchema[]): void {
  recentSchemas.value = schemas;
  try {
    if (schemas.length > 0) localStorage.setItem(storageKey, JSON.stringify(schemas));
    else localStorage.removeItem(storageKey);
  } catch {
    // Storage is disabled or full, so the list lasts until the page is closed.
  }
}

export function rememberSchema({ name, text, isDraft }: RecentSchema): void {
  const others = recentSchemas.value.filter((schema) => schema.name !== name);
  writeRecentSchemas([{ name, text, isDraft }, ...others].slice(0, maxSchemaCount));
}

export function forgetSchemas(): void {
  writeRecentSchemas([]);
}
