// What the bindings call: reading the user's files, collecting outputs, and reporting progress.
import type { CheckResult, WorkerEvent } from "../protocol.ts";
import { BadRowCollector } from "./bad_row_collector.ts";

const progressIntervalMilliseconds = 100;
const pressureFactor = 16;

export function postEvent(event: WorkerEvent): void {
  postMessage(event);
}

/** The services of one call. An exception from a method is fatal to the worker. */
export class Host {
  readonly #reader = new FileReaderSync();
  readonly #outputs = new Map<string, Blob[]>();
  readonly badRowCollector = new BadRowCollector();
  result: CheckResult | null = null;
  /**
   * Chromium frees a read's buffer only in a full garbage collection, which it schedules by the size of all buffers.
   * This one is never written, so it brings that collection forward and takes no physical memory.
   */
  pressureBuffer: ArrayBuffer | null = null;
  #lastProgressTime = 0;

  /** Fills `target`, a view of the heap, with the bytes at `offset`. Returns false if the file is unreadable. */
  readFile(file: File, offset: number, target: Uint8Array): boolean {
    try {
      const buffer = this.#reader.readAsArrayBuffer(file.slice(offset, offset + target.length));
      const isComplete = buffer.byteLength === target.length;
      target.set(new Uint8Array(buffer));
      this.pressureBuffer = new ArrayBuffer(pressureFactor * target.length);
      return isComplete;
    } catch {
      return false;
    }
  }

  writeOutput(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const parts = this.#outputs.get(name) ?? [];
    parts.push(new Blob([bytes]));
    this.#outputs.set(name, parts);
  }

  getOutput(name: string): Blob {
    return new Blob(this.#outputs.get(name));
  }

  reportProgress(fraction: number): void {
    if (performance.now() - this.#lastProgressTime < progressIntervalMilliseconds) return;
    this.#lastProgressTime = performance.now();
    postEvent({ type: "progress", fraction });
  }

  reportVerdict(result: CheckResult): void {
    this.result = result;
    postEvent({ type: "verdict", result });
  }

  addFinding(
    file: number,
    row: number,
    cause: number,
    field: number,
    cell: string,
    value: string | null,
    message: string,
  ): void {
    this.badRowCollector.addFinding(file, row, { cause, field, cell, value, message });
  }

  /** A tab follows each cell of `text`. */
  addCells(file: number, row: number, text: string): void {
    this.badRowCollector.setCells(file, row, text.split("\t").slice(0, -1));
  }
}
