// The Emscripten module that `bindings/` builds, and the browser API that exists only in workers.
declare module "rowcall-core" {
  export interface Core {
    callMethod(
      method: string,
      input: unknown,
      host: import("./host.ts").Host,
    ): { output: object } | { failure: { kind: import("../protocol.ts").FailureKind; message: string } };
    getHeapSize(): number;
  }

  export default function createCore(options: {
    instantiateWasm(imports: WebAssembly.Imports, onInstance: (instance: WebAssembly.Instance) => void): object;
  }): Promise<Core>;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
