import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { execFileSync } from "node:child_process";
import { type InputFile, readSample, readText, testPage } from "./page_driver.ts";

const ledgerSchema = await readSample("ledger/schema.toml");
const goodLedger = await readSample("ledger/good.csv");
const badLedger = await readSample("ledger/rewritten-dates.csv");

const paymentSchema = {
  name: "payments.toml",
  content:
    '[[column]]\nname = "date"\ntype = "date"\n[[column]]\nname = "payee"\n[[column]]\nname = "amount"\ntype = "money"\n',
};

function makePayments(name: string, ...rows: string[]): InputFile {
  return { name, content: `date,payee,amount\n${rows.join("\n")}\n` };
}

function computeSha256({ content }: InputFile): string {
  return createHash("sha256").update(content).digest("hex");
}

testPage("a rejected file shows both counts, its cause, its bad cells and its figures", async (driver) => {
  await driver.dropFiles(badLedger, ledgerSchema);
  assert.match(await driver.waitForVerdict("Rejected"), /Rows in file 120 Rows accepted 0/);
  assert.match(await readText(driver.getCard("Causes")), /5 cells are not a date.*bad-date.*4,274\.45/);
  assert.match(
    await readText(driver.page.getByRole("grid").getByRole("row").nth(1)),
    /^113 6\/13\/2026 Van fuel 06530 110\.63/,
  );
  assert.equal(await driver.page.locator("[aria-invalid]").count(), 5);
  assert.match(await readText(driver.getCard("Every line accounted for")), /121 lines = 1 header \+ 120 rows/);
  assert.match(await readText(driver.getCard("By month")), /No readable date 5 1,175\.16 3,099\.29/);
  assert.equal(await driver.getButton("Clean CSV").count(), 0);
});

testPage("the corrected file is checked again, and its downloads carry the audit record", async (driver) => {
  await driver.dropFiles(badLedger, ledgerSchema);
  await driver.waitForVerdict("Rejected");
  const report = await driver.downloadFile("HTML report");
  assert.ok(report.content.includes(computeSha256(badLedger)) && report.content.includes(computeSha256(ledgerSchema)));
  const marked = await driver.downloadFile("Marked workbook");
  assert.ok(execFileSync("unzip", ["-p", marked.path]).includes(computeSha256(badLedger)));

  await driver.dropFiles({ ...goodLedger, name: badLedger.name });
  assert.match(await driver.waitForVerdict("Accepted"), /Rows in file 120 Rows accepted 120/);
  assert.equal((await driver.downloadFile("Clean CSV")).content.toString().trimEnd().split("\n").length, 121);
  assert.ok((await driver.downloadFile("Save its audit record")).content.includes(computeSha256(goodLedger)));

  await driver.dropFiles(marked);
  assert.match(await driver.waitForVerdict("Rejected"), /5 rows are bad/);
  await driver.dropFiles(await driver.downloadFile("Blank template"));
  await driver.getCard("Causes").getByText("sample-row").waitFor();
});

testPage("it asks for the master list and the baseline", async (driver) => {
  await driver.dropFiles(await readSample("journal/good.csv"), await readSample("journal/schema.toml"));
  await driver.waitForVerdict("No verdict yet");
  await driver.chooseFiles("Choose accounts.csv", await readSample("journal/accounts.csv"));
  await driver.waitForVerdict("Accepted");

  await driver.dropFiles(await readSample("prices/march-drifted.csv"), await readSample("prices/schema.toml"));
  await driver.waitForVerdict("No verdict yet");
  await driver.chooseFiles("Choose Baseline", await readSample("prices/february.csv"));
  await driver.waitForVerdict("Rejected");
  assert.match(await readText(driver.getCard("Rows with findings")), /484\.50/);
});

testPage("control totals decide the verdict", async (driver) => {
  await driver.dropFiles(makePayments("march.csv", "2026-03-02,Oak,10.25", "2026-03-03,Ash,5.00"), paymentSchema);
  await driver.waitForVerdict("Accepted");
  await driver.page.getByText("Control totals", { exact: true }).click();
  const form = driver.page.getByRole("form", { name: "Control totals" });
  await form.getByLabel("Number of rows").fill("2");
  for (const [sum, verdict] of [
    ["15.26", "Rejected"],
    ["15,25", "Not checked"],
    ["15.25", "Accepted"],
  ] as const) {
    await form.getByLabel("Sum of amount").fill(sum);
    await form.getByRole("button").click();
    await driver.waitForVerdict(verdict);
  }
});

testPage("the grid filters 200,000 findings by cause, and renders only the visible rows", async (driver) => {
  const rows = Array.from({ length: 100_000 }, (_, index) => `day ${index},Oak,${index}x`).join("\n");
  await driver.dropFiles(makePayments("dirty.csv", rows, "2026-03-02,,1.00"), paymentSchema);
  await driver.waitForVerdict("Rejected");
  assert.match(await readText(driver.getCard("Rows with findings")), /200,001 findings/);
  const grid = driver.page.getByRole("grid");
  await grid.press("End");
  await grid.press("ArrowUp");
  assert.match(await readText(grid.getByRole("row", { selected: true })), /^100001 day 99999 Oak 99999x/);
  assert.ok((await grid.getByRole("row").count()) < 50);

  const filter = driver.page.getByRole("combobox", { name: "Cause" });
  await filter.selectOption({ label: (await filter.getByText(/^payee/).textContent()) ?? "" });
  assert.deepEqual(await grid.getByRole("rowheader").allInnerTexts(), ["100002"]);
});

testPage("several files are a series, with a timeline of gaps and overlaps", async (driver) => {
  await driver.dropFiles(
    makePayments("april.csv", "2026-04-01,Oak,3.00", "2026-04-20,Ash,4.00"),
    makePayments("january.csv", "2026-01-05,Oak,1.00", "2026-01-30,Ash,2.00"),
    makePayments("late-april.csv", "2026-04-10,Elm,5.00", "2026-04-30,Fir,six"),
    paymentSchema,
  );
  assert.match(await driver.waitForVerdict("Rejected"), /Rows in files 6/);
  const timeline = driver.getCard("Timeline");
  assert.match(await readText(timeline), /january\.csv april\.csv late-april\.csv.*Gap: 2026-02-01 to 2026-03-31/);
  await timeline.getByRole("img", { name: "2026-04-10 to 2026-04-30, overlapping until 2026-04-20" }).waitFor();
  assert.match(await readText(driver.page.getByRole("grid")), /late-april\.csv: 3 2026-04-30 Fir six/);

  await driver.page.getByRole("combobox", { name: "Files" }).selectOption({ label: "Only april.csv" });
  assert.match(await driver.waitForVerdict("Accepted"), /Rows in file 2/);
});

testPage("totals go by currency", async (driver) => {
  await driver.dropFiles(
    { name: "cards.csv", content: "ccy,amount\nEUR,1.50\nUSD,20.00\nEUR,3.25\n" },
    {
      name: "cards.toml",
      content:
        '[[column]]\nname = "ccy"\ntype = "currency"\n[[column]]\nname = "amount"\ntype = "money"\ncurrency = { column = "ccy" }\n',
    },
  );
  await driver.waitForVerdict("Accepted");
  assert.match(await readText(driver.getCard("Totals and rules")), /EUR 2 4\.75 USD 1 20\.00/);
});

testPage("reconcile lists the rows that did not arrive", async (driver) => {
  await driver.dropFiles(goodLedger, ledgerSchema);
  await driver.waitForVerdict("Accepted");
  await driver.getButton("Reconcile").click();
  await driver.chooseFiles("Choose Imported rows", await readSample("ledger/imported.csv"));
  await driver.getButton("Compare").click();
  assert.match(await driver.waitForVerdict("Different"), /5 missing, 0 unexpected, 0 changed.*120.*115/);
  assert.match(await readText(driver.getCard("Missing rows")), /113 2026-06-13 Van fuel/);
  assert.match(
    (await driver.downloadFile("Missing rows")).content.toString(),
    /^date,description.*\r?\n2026-06-13,Van fuel/,
  );
});

testPage("a file is mapped to a built-in target, converted, and accepted by that target", async (driver) => {
  await driver.dropFiles(await readSample("bank/good.csv"), await readSample("bank/schema.toml"));
  await driver.waitForVerdict("Accepted");
  await driver.getButton("Convert").click();
  await driver.page.getByRole("combobox", { name: "Target" }).selectOption("xero-bank-dmy");
  await driver.getButton("Convert the file").click();
  assert.match(await driver.waitForVerdict("Not converted"), /Amount/);

  await driver.page.getByLabel("Source of *Amount").selectOption({ label: "One column minus another…" });
  assert.ok(await driver.getButton("Convert the file").isDisabled());
  await driver.page.getByLabel("Column to add for *Amount").selectOption("paid in");
  await driver.page.getByLabel("Column to subtract for *Amount").selectOption("paid out");
  await driver.page.getByLabel("Source of Description").selectOption({ label: "details" });
  await driver.page.getByLabel("Source of Reference").selectOption({ label: "Fixed text…" });
  await driver.page.getByLabel("Text of Reference").fill("March's import");
  await driver.getButton("Convert the file").click();
  await driver.waitForVerdict("Converted");
  const converted = await driver.downloadFile("Converted file");
  assert.match(converted.content.toString(), /^30\/03\/2026,-12\.00,,Account fee,March's import/m);

  await driver.getButton("Start again").click();
  const picker = driver.page.getByRole("combobox", { name: "Check against" });
  await picker.selectOption({ label: (await picker.getByText(/^xero-bank-dmy/).textContent()) ?? "" });
  await driver.dropFiles(converted);
  assert.match(await driver.waitForVerdict("Accepted"), /Rows accepted 6/);
});
