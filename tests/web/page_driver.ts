// Drives build/rowcall.html from file:// in Chromium. Every test fails on a request or a console error.
import assert from "node:assert/strict";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Browser, Locator, Page } from "playwright-core";
import { launchBrowser, pagePath, projectDirectory } from "./chromium.ts";

export interface InputFile {
  name: string;
  content: string | Buffer;
}

export interface Download extends InputFile {
  content: Buffer;
  path: string;
}

/** The page, as a user operates it. */
export class PageDriver {
  readonly page: Page;
  readonly #downloadDirectory: string;

  constructor(page: Page, downloadDirectory: string) {
    this.page = page;
    this.#downloadDirectory = downloadDirectory;
  }

  async openPage(file = pagePath): Promise<void> {
    await this.page.goto(pathToFileURL(file).href);
  }

  getButton(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  getCard(name: string): Locator {
    return this.page.getByRole("region", { name, exact: true });
  }

  async dropFiles(...files: InputFile[]): Promise<void> {
    const encodedFiles = files.map(({ name, content }) => ({ name, base64: Buffer.from(content).toString("base64") }));
    await this.page.evaluate((dropped) => {
      const dataTransfer = new DataTransfer();
      for (const { name, base64 } of dropped) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, encodedFiles);
  }

  async chooseFiles(buttonName: string | RegExp, ...files: InputFile[]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.getButton(buttonName).click()]);
    await chooser.setFiles(files.map(({ name, content }) => ({ name, mimeType: "", buffer: Buffer.from(content) })));
  }

  async downloadFile(buttonName: string): Promise<Download> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.getButton(buttonName).click()]);
    const name = download.suggestedFilename();
    const savedPath = path.join(this.#downloadDirectory, name);
    await download.saveAs(savedPath);
    return { name, path: savedPath, content: await readFile(savedPath) };
  }

  /** Waits until no task runs and the verdict has the heading `title`. Returns the verdict's text. */
  async waitForVerdict(title: string): Promise<string> {
    const verdict = this.getCard("Verdict").filter({
      has: this.page.getByRole("heading", { name: title, exact: true }),
    });
    await verdict.waitFor();
    await this.page.locator(".task").waitFor({ state: "detached" });
    return readText(verdict);
  }
}

/** The visible text, with each run of white space as one space. */
export async function readText(locator: Locator): Promise<string> {
  return (await locator.innerText()).replace(/\s+/g, " ");
}

export async function readSample(name: string): Promise<InputFile> {
  return { name: path.basename(name), content: await readFile(path.join(projectDirectory, "samples", name)) };
}

let browserPromise: Promise<Browser> | undefined;

after(async () => (await browserPromise)?.close());

export function testPage(name: string, run: (driver: PageDriver) => Promise<void>, allowedError?: RegExp): void {
  test(name, async (testContext) => {
    const context = await (await (browserPromise ??= launchBrowser())).newContext();
    context.setDefaultTimeout(60_000);
    const downloadDirectory = await mkdtemp(path.join(tmpdir(), "rowcall-web-"));
    testContext.after(() => Promise.all([context.close(), rm(downloadDirectory, { recursive: true })]));

    const requests: string[] = [];
    const errors: string[] = [];
    context.on("request", (request) => {
      const isPageItself = request.isNavigationRequest() && request.url().startsWith("file:");
      if (!isPageItself && !request.url().startsWith("blob:")) requests.push(request.url());
    });
    context.on("weberror", (error) => errors.push(error.error().message));
    context.on("console", (message) => {
      if (message.type() === "error" && !allowedError?.test(message.text())) errors.push(message.text());
    });

    const driver = new PageDriver(await context.newPage(), downloadDirectory);
    await driver.openPage();
    await run(driver);
    assert.deepEqual(requests, []);
    assert.deepEqual(errors, []);
  });
}
