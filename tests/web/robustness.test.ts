import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import axe from "axe-core";
import { type PageDriver, readSample, readText, testPage } from "./page_driver.ts";

const schema = await readSample("ledger/schema.toml");
const ledger = await readSample("ledger/good.csv");

async function assertUsable(driver: PageDriver): Promise<void> {
  await driver.dropFiles(ledger, schema);
  await driver.waitForVerdict("Accepted");
}

async function waitForSchema({ page }: PageDriver): Promise<void> {
  await page.locator('option[value="current"]').waitFor({ state: "attached" });
}

/** Drops a file of `header` and `blockCount` copies of `block`, which share their memory. */
async function dropRepeatedText(driver: PageDriver, header: string, block: string, blockCount: number): Promise<void> {
  await driver.page.evaluate(
    (input) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([input.header, ...Array<Blob>(input.blockCount).fill(new Blob([input.block]))], "large.csv"),
      );
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    { header, block, blockCount },
  );
}

testPage("a PDF and a broken schema get a message, and the page stays usable", async (driver) => {
  await driver.dropFiles({
    name: "statement.pdf",
    content: Buffer.from("%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", "latin1"),
  });
  assert.match(await driver.waitForVerdict("Not checked"), /PDF/);
  await driver.dropFiles(ledger, { name: "typo.toml", content: '[[column]]\nname = "sku"\nuniqe = true\n' });
  await driver
    .getCard("Verdict")
    .getByText(/typo\.toml, line 3.*Did you mean "unique"/)
    .waitFor();
  await assertUsable(driver);
});

testPage("a long check shows progress, and can be cancelled", async (driver) => {
  await driver.dropFiles({ name: "amounts.toml", content: '[[column]]\nname = "amount"\ntype = "money"\n' });
  await waitForSchema(driver);
  await dropRepeatedText(driver, "amount\n", "12.50\n".repeat(200_000), 4_000);
  await driver.page.waitForFunction(() => (document.querySelector("progress")?.value ?? 0) > 0);
  await driver.getButton("Cancel").click();
  assert.match(await driver.waitForVerdict("Not checked"), /cancelled/);
  await assertUsable(driver);
});

testPage("a check that runs out of memory gets a message, and the page stays usable", async (driver) => {
  // Simulates a computer with little memory: the heap of each worker cannot grow past 80 MiB.
  await driver.page.addInitScript(() => {
    const createUrl = URL.createObjectURL.bind(URL);
    const prefix = `{
      const { grow } = WebAssembly.Memory.prototype;
      WebAssembly.Memory.prototype.grow = function (pageCount) {
        if (this.buffer.byteLength + pageCount * 65536 > 80 << 20) throw new RangeError();
        return grow.call(this, pageCount);
      };
    }`;
    URL.createObjectURL = (blob) => createUrl(new Blob([prefix, blob as Blob], { type: "text/javascript" }));
  });
  await driver.openPage();
  await driver.dropFiles({ name: "keys.toml", content: '[[column]]\nname = "key"\nunique = true\n' });
  await waitForSchema(driver);
  await driver.page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    const rows = Array.from({ length: 60_000 }, (_, index) => `${"k".repeat(1000)}${index}\n`);
    dataTransfer.items.add(new File(["key\n", rows.join("")], "keys.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  assert.match(await driver.waitForVerdict("Not checked"), /memory/);
  await assertUsable(driver);
});

testPage("cell text, file names and schema text are never markup", async (driver) => {
  const markup = "<img src=x onerror=alert(1)>";
  await driver.dropFiles(
    { name: `${markup}.csv`, content: `${markup},note\n<b>1</b>,${markup}\n` },
    { name: "markup.toml", content: `[[column]]\nname = "${markup}"\ntype = "money"\n[[column]]\nname = "note"\n` },
  );
  await driver.waitForVerdict("Rejected");
  assert.deepEqual(await driver.page.getByRole("gridcell").allInnerTexts(), ["<b>1</b>", markup]);
  assert.ok((await readText(driver.getCard("Causes"))).includes(markup));
  assert.equal(await driver.page.locator("img, b").count(), 0);
});

testPage(
  "the content security policy refuses a request",
  async (driver) => {
    let requestCount = 0;
    await using server = createServer((_, response) => response.end(String(++requestCount))).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const outcome = await driver.page.evaluate(
      (target) =>
        fetch(target, { mode: "no-cors" }).then(
          () => "sent",
          () => "refused",
        ),
      url,
    );
    assert.equal(outcome, "refused");
    assert.equal(requestCount, 0);
  },
  /Content Security Policy/,
);

async function assertAccessible({ page }: PageDriver): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ preload: false })");
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
    [],
  );
  assert.ok(
    await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
    "the page is wider than the window",
  );
}

testPage("the views pass the accessibility checks, and fit a narrow window", async (driver) => {
  await driver.page.setViewportSize({ width: 360, height: 740 });
  await assertAccessible(driver);
  await driver.dropFiles(await readSample("ledger/rewritten-dates.csv"));
  await driver.waitForVerdict("Rejected");
  await assertAccessible(driver);
  await driver.page.emulateMedia({ colorScheme: "dark" });
  for (const view of ["Check", "Schema", "Convert", "Reconcile"]) {
    await driver.getButton(view).press("Enter");
    await assertAccessible(driver);
  }
});
