import createCore, { type Core } from "rowcall-core";
import type { MethodName, WorkerRequest } from "../protocol.ts";
import { Host, postEvent } from "./host.ts";

/** Combines what a binding returned with what it passed to `host`. The other bindings return all of their output. */
const outputBuilders: Partial<Record<MethodName, (output: object, host: Host) => unknown>> = {
  checkFiles: (output, host) => ({ result: host.result, badRows: { ...output, ...host.badRowCollector.getRows() } }),
  exportFile: (_, host) => ({ content: host.getOutput("content"), report: host.getOutput("report") }),
  writeTemplate: (_, host) => host.getOutput("content"),
  reconcileFiles: (output, host) => ({ ...output, missingRows: host.getOutput("content") }),
};

let corePromise: Promise<Core> | undefined;

function instantiateCore(module: WebAssembly.Module): Promise<Core> {
  return new Promise((resolve, reject) => {
    createCore({
      instantiateWasm(imports, onInstance) {
        WebAssembly.instantiate(module, imports).then(onInstance, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}

async function handleRequest({ module, method, input }: WorkerRequest): Promise<void> {
  const core = await (corePromise ??= instantiateCore(module));
  const host = new Host();
  const response = core.callMethod(method, input, host);
  if ("failure" in response) {
    postEvent({ type: "failure", ...response.failure });
  } else {
    postEvent({
      type: "output",
      output: outputBuilders[method]?.(response.output, host) ?? response.output,
      heapSize: core.getHeapSize(),
    });
  }
}

onmessage = ({ data }: MessageEvent<WorkerRequest>) => {
  handleRequest(data).catch((error: unknown) => {
    const message = `The check stopped, probably because the file is too large for this browser's memory. Split the file, or use the command line. (${String(error)})`;
    postEvent({ type: "failure", kind: "fatal", message });
  });
};
