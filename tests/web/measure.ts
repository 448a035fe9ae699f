// Measures build/rowcall.html in Chromium, from choosing a file to its verdict.
// Usage: node tests/web/measure.ts SCHEMA FILE [--papa-parse]
import { readFile } from "node:fs/promises";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import type { Browser, Page } from "playwright-core";
import { launchBrowser, pagePath, projectDirectory } from "./chromium.ts";

declare const Papa: { parse(file: File, options: { chunk(): void; complete(): void }): void };

const runCount = 5;

const { positionals, values } = parseArgs({ allowPositionals: true, options: { "papa-parse": { type: "boolean" } } });
const [schemaPath, filePath] = positionals;
if (!schemaPath || !filePath) throw new Error("usage: node tests/web/measure.ts SCHEMA FILE [--papa-parse]");

/** The seconds from the file input's event to the verdict's appearance. */
async function timeCheck(page: Page, file: string): Promise<number> {
  const timer = await page.evaluateHandle(() => ({
    seconds: new Promise<number>((resolve) => {
      const observeVerdict = () => {
        const start = performance.now();
        new MutationObserver(() => {
          if (document.querySelector(".status.good, .status.bad")) resolve((performance.now() - start) / 1000);
        }).observe(document.body, { subtree: true, childList: true, attributes: true });
      };
      addEventListener("change", observeVerdict, { capture: true, once: true });
    }),
  }));
  await page.locator("input[multiple]").setInputFiles(file);
  return timer.evaluate(({ seconds }) => seconds);
}

/** Papa Parse's fastest mode: it streams the file, and its rows are discarded. */
async function timePapaParse(page: Page, file: string): Promise<number> {
  await page.setContent('<input type="file">');
  await page.addScriptTag({ path: path.join(projectDirectory, "node_modules/papaparse/papaparse.min.js") });
  await page.locator("input").setInputFiles(file);
  return page.evaluate(async () => {
    const start = performance.now();
    await new Promise<void>((complete) => {
      for (const input of document.querySelector("input")?.files ?? [])
        Papa.parse(input, { chunk: () => undefined, complete });
    });
    return (performance.now() - start) / 1000;
  });
}

/** The largest peak resident size of a renderer, which is the process of the page and its workers. */
async function readPeakMemory(browser: Browser): Promise<string> {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const statuses = await Promise.all(renderers.map(({ id }) => readFile(`/proc/${id}/status`, "utf8")));
  const kibibytes = Math.max(...statuses.map((status) => Number(/VmHWM:\s*(\d+)/.exec(status)?.[1])));
  return `${(kibibytes / 1024).toFixed(0)} MiB`;
}

async function printTimes(label: string, measure: () => Promise<number>): Promise<void> {
  const times = [];
  for (let run = 0; run < runCount; ++run) times.push((await measure()).toFixed(3));
  console.log(`${label}: ${times.join(" ")} s`);
}

await using browser = await launchBrowser();
const page = await browser.newPage();
await page.goto(pathToFileURL(pagePath).href);
await page.locator("input[accept]").setInputFiles(schemaPath);
await page.locator(".task").waitFor({ state: "detached" });
console.log(`peak memory before: ${await readPeakMemory(browser)}`);
await printTimes("rowcall", () => timeCheck(page, filePath));
console.log(`peak memory after: ${await readPeakMemory(browser)}`);
console.log((await page.locator(".status-summary").innerText()).replace(/\s+/g, " "));
if (values["papa-parse"]) {
  const emptyPage = await browser.newPage();
  await printTimes("Papa Parse", () => timePapaParse(emptyPage, filePath));
}
