// The one long operation that may run at a time, with its progress and its cancellation.
import { signal } from "@preact/signals";
import type { CallOptions } from "../core_client.ts";
import { getErrorMessage } from "../format.ts";

export interface Task extends CallOptions {
  signal: AbortSignal;
  setLabel: (label: string) => void;
}

export interface Notification {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

export const progress = signal<{ label: string; fraction: number } | null>(null);
export const notification = signal<Notification | null>(null);

let controller: AbortController | null = null;

export function cancelTask(): void {
  controller?.abort();
  controller = null;
  progress.value = null;
}

export function notifyError(error: unknown): void {
  notification.value = { text: getErrorMessage(error), isError: true };
}

/** Cancels the running task and runs `work`. `onCancel` runs synchronously if `work` is cancelled in turn. */
export function runTask(
  label: string,
  work: (task: Task) => Promise<void>,
  { onError = notifyError, onCancel }: { onError?: (error: unknown) => void; onCancel?: () => void } = {},
): void {
  cancelTask();
  notification.value = null;
  const { signal: abortSignal } = (controller = new AbortController());
  if (onCancel) abortSignal.addEventListener("abort", onCancel);
  const setLabel = (text: string) => (progress.value = { label: text, fraction: 0 });
  const onProgress = (fraction: number) => (progress.value = progress.value && { ...progress.value, fraction });
  setLabel(label);
  work({ signal: abortSignal, setLabel, onProgress })
    .catch((error: unknown) => {
      if (!abortSignal.aborted) onError(error);
    })
    .finally(() => {
      if (!abortSignal.aborted) controller = progress.value = null;
    });
}
