// Calls the WebAssembly core in a worker. A call is cancelled by terminating that worker.
import workerSource from "embedded:worker";
import type { CheckResult, MethodInput, MethodName, MethodOutput, WorkerEvent, WorkerRequest } from "../protocol.ts";
import { decodeBase64 } from "./base64.ts";

/** A WebAssembly heap never shrinks, so a worker whose heap has grown past this is replaced. */
const maxIdleHeapSize = 256 << 20;

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (fraction: number) => void;
  onVerdict?: (result: CheckResult) => void;
}

async function compileCore(): Promise<WebAssembly.Module> {
  try {
    const compressed = new Blob([decodeBase64(document.getElementById("core")?.textContent ?? "")]);
    const response = new Response(compressed.stream().pipeThrough(new DecompressionStream("gzip")));
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    throw new Error("This browser cannot run rowcall. Open the page in a current Chrome, Edge or Firefox.", {
      cause: error,
    });
  }
}

const compiledModule = compileCore();
const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));

/** Drafts have their own worker, so that cancelling a check does not discard the cached draft. */
type Pool = "draft" | "other";
const idleWorkers = new Map<Pool, Worker>();

function releaseWorker(pool: Pool, worker: Worker, isReusable: boolean): void {
  if (isReusable && !idleWorkers.has(pool)) idleWorkers.set(pool, worker);
  else worker.terminate();
}

/** Runs `method` in the idle worker, or in a new one if that is busy. No result depends on earlier calls. */
export async function callCore<Name extends MethodName>(
  method: Name,
  input: MethodInput<Name>,
  { signal, onProgress, onVerdict }: CallOptions = {},
): Promise<MethodOutput<Name>> {
  const module = await compiledModule;
  signal?.throwIfAborted();
  const pool = method === "draftSchema" ? "draft" : "other";
  const worker = idleWorkers.get(pool) ?? new Worker(workerUrl);
  idleWorkers.delete(pool);

  return new Promise((resolve, reject) => {
    const finishCall = (isReusable: boolean) => {
      signal?.removeEventListener("abort", abortCall);
      worker.onmessage = worker.onerror = null;
      releaseWorker(pool, worker, isReusable);
    };
    const abortCall = () => {
      finishCall(false);
      reject(signal?.reason as Error);
    };
    signal?.addEventListener("abort", abortCall);
    worker.onerror = (event) => {
      finishCall(false);
      reject(new Error(`The check stopped unexpectedly: ${event.message}`));
    };
    worker.onmessage = ({ data: event }: MessageEvent<WorkerEvent>) => {
      switch (event.type) {
        case "progress":
          onProgress?.(event.fraction);
          break;
        case "verdict":
          onVerdict?.(event.result);
          break;
        case "output":
          finishCall(event.heapSize <= maxIdleHeapSize);
          resolve(event.output as MethodOutput<Name>);
          break;
        case "failure":
          finishCall(event.kind !== "fatal");
          reject(new Error(event.message));
      }
    };
    worker.postMessage({ module, method, input } satisfies WorkerRequest<Name>);
  });
}
