// Bundles the page, its worker and the WebAssembly core into one HTML file.
// Usage: node build.ts WASM_BUILD_DIRECTORY OUTPUT_FILE
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import * as esbuild from "esbuild";

/** An unoptimised core is only for tests. */
const maxPageSize = process.env.ROWCALL_OPTIMIZATION === "-O0" ? Infinity : 3_000_000;
const bundledPackages = ["preact", "@preact/signals", "@preact/signals-core"];

const projectDirectory = path.join(import.meta.dirname, "../..");

const [wasmBuildDirectory, outputFile] = process.argv.slice(2);
if (!wasmBuildDirectory || !outputFile) throw new Error("usage: node build.ts WASM_BUILD_DIRECTORY OUTPUT_FILE");
const corePath = path.resolve(wasmBuildDirectory, "src/web/rowcall_web");

async function readVersion(): Promise<string> {
  const version = /project\(rowcall VERSION (\S+)/.exec(
    await readFile(path.join(projectDirectory, "CMakeLists.txt"), "utf8"),
  )?.[1];
  if (!version) throw new Error("CMakeLists.txt declares no project version");
  return version;
}

async function bundleEntry(entry: string, options: esbuild.BuildOptions = {}): Promise<string> {
  const { outputFiles } = await esbuild.build({
    entryPoints: [path.join(import.meta.dirname, entry)],
    target: ["chrome123", "firefox124", "safari17.4"],
    format: "iife",
    bundle: true,
    minify: true,
    ...options,
    write: false,
  });
  return outputFiles.map(({ text }) => text).join("");
}

function embedWorker(source: string): esbuild.Plugin {
  return {
    name: "embed-worker",
    setup(build) {
      build.onResolve({ filter: /^embedded:worker$/ }, () => ({ path: "worker", namespace: "embedded" }));
      build.onLoad({ filter: /^/, namespace: "embedded" }, () => ({ contents: source, loader: "text" }));
    },
  };
}

function formatHashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

async function readLicense(name: string): Promise<string> {
  return `${name}\n\n${await readFile(path.join(projectDirectory, "node_modules", name, "LICENSE"), "utf8")}`;
}

const worker = await bundleEntry("worker/worker.ts", { alias: { "rowcall-core": `${corePath}.cjs` } });
const style = await bundleEntry("page/styles/index.css");
const script = await bundleEntry("page/main.tsx", {
  plugins: [embedWorker(worker)],
  loader: { ".csv": "text", ".toml": "text" },
  define: { ROWCALL_VERSION: JSON.stringify(await readVersion()) },
});
const policy = [
  "default-src 'none'",
  `script-src ${formatHashSource(script)} 'wasm-unsafe-eval'`,
  `style-src ${formatHashSource(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const core = gzipSync(await readFile(`${corePath}.wasm`), { level: 9 }).toString("base64");

const parts: Record<string, string> = { policy, style, script, core };
const template = await readFile(path.join(import.meta.dirname, "page/index.html"), "utf8");
const page = template.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => parts[name] ?? placeholder);
const pageSize = Buffer.byteLength(page);
if (pageSize > maxPageSize) throw new Error(`the page has ${pageSize} bytes, and the limit is ${maxPageSize}`);

await writeFile(outputFile, page);
await writeFile(
  path.join(wasmBuildDirectory, "page-licenses.txt"),
  (await Promise.all(bundledPackages.map(readLicense))).join("\n"),
);
