import assert from "node:assert/strict";
import { readSample, readText, testPage } from "./page_driver.ts";

testPage("a draft has no verdict until its question is answered, and then says that it is a draft", async (driver) => {
  await driver.chooseFiles("Choose a file", {
    name: "two-ways.csv",
    content: "date,amount\n01/02/2026,5.00\n03/04/2026,7.50\n",
  });
  await driver.waitForVerdict("No verdict yet");
  assert.match(await readText(driver.getCard("Drafted schema")), /01\/02\/2026.*7\.50/);
  await driver
    .getCard("Questions")
    .getByRole("radio", { name: /mm\/dd\/yyyy/ })
    .check();
  assert.match(await driver.waitForVerdict("Accepted"), /This verdict is from a draft/);
  assert.equal(
    (await driver.downloadFile("Clean CSV")).content.toString(),
    "date,amount\n2026-01-02,5.00\n2026-03-04,7.50\n",
  );

  await driver.page.getByLabel("Type of date").selectOption("text");
  await driver.waitForVerdict("Accepted");
  assert.match((await driver.downloadFile("Clean CSV")).content.toString(), /^01\/02\/2026,5\.00$/m);
});

testPage("a proposed rule can be dropped", async (driver) => {
  await driver.dropFiles(await readSample("bank/good.csv"));
  await driver.waitForVerdict("Accepted");
  await driver.dropFiles(await readSample("bank/missing-line.csv"));
  await driver.waitForVerdict("Rejected");
  for (const rule of await driver.getCard("Drafted schema").getByRole("checkbox").all()) await rule.uncheck();
  await driver.page.locator(".task").waitFor({ state: "detached" });
  await driver.getButton("Schema").click();
  assert.doesNotMatch(await driver.page.getByLabel("Schema text").inputValue(), /^kind = "running-balance"/m);
});

testPage("an encoding is picked from a list, with a preview", async (driver) => {
  await driver.dropFiles({
    name: "latin.csv",
    content: Buffer.from("payee,amount\nM\xfcller,5.00\nOak,7.50\n", "latin1"),
  });
  const card = driver.getCard("Which encoding is it?");
  await card.getByRole("combobox").selectOption("windows-1251");
  await card.getByText("Mьller").waitFor();
  await card.getByRole("combobox").selectOption("windows-1252");
  await card.getByText("Müller").waitFor();
  await driver.getButton("Use this encoding").click();
  await driver.waitForVerdict("Accepted");
  assert.match((await driver.downloadFile("Clean CSV")).content.toString(), /Müller/);
});

testPage("a schema is edited, saved and remembered, and no cell is stored", async (driver) => {
  const ledger = await readSample("ledger/rewritten-dates.csv");
  await driver.dropFiles(ledger);
  await driver.waitForVerdict("Rejected");
  await driver.getButton("Schema").click();
  const editor = driver.page.getByLabel("Schema text");
  const text = (await editor.inputValue()).replace('format = "yyyy-mm-dd"', 'format = ["yyyy-mm-dd", "m/d/yyyy"]');
  await editor.fill(text);
  assert.equal((await driver.downloadFile("Save the schema")).content.toString(), text);
  assert.doesNotMatch(await driver.page.evaluate(() => JSON.stringify(localStorage)), /6\/13\/2026|Van fuel/);

  await driver.openPage();
  await driver.page.getByRole("combobox", { name: "Check against" }).selectOption({ label: "rewritten-dates.toml" });
  await driver.dropFiles(ledger);
  await driver.waitForVerdict("Accepted");
  await driver.getButton("Schema").click();
  await driver.getButton("Forget them").click();
  assert.equal(await driver.page.evaluate(() => localStorage.length), 0);
});

testPage("a checker for the sender holds the schema and its master list, and only asks for a file", async (driver) => {
  const schema = await readSample("journal/schema.toml");
  const unbalanced = await readSample("journal/unbalanced.csv");
  const comment = "# </script><script>console.error('markup')</script> <!--\n";
  await driver.dropFiles(unbalanced, await readSample("journal/accounts.csv"), {
    ...schema,
    content: comment + schema.content.toString(),
  });
  await driver.waitForVerdict("Rejected");
  await driver.getButton("Schema").click();
  await driver.getButton("Save a checker for the sender").click();
  assert.match(await readText(driver.page.getByRole("dialog")), /schema\.toml.*All of accounts\.csv/);
  await driver.page.getByLabel("Heading that the sender sees").fill("Journals for <b>Oak</b>");
  const checker = await driver.downloadFile("Save");
  assert.ok(!checker.content.includes(unbalanced.name));

  await driver.openPage(checker.path);
  assert.equal(await readText(driver.page.getByRole("heading")), "Journals for <b>Oak</b>");
  assert.equal(await driver.page.getByRole("combobox").or(driver.page.getByRole("navigation")).count(), 0);
  await driver.chooseFiles("Choose a file", unbalanced);
  await driver.waitForVerdict("Rejected");
  assert.match(await readText(driver.getCard("Causes")), /unknown-code/);
  await driver.dropFiles(await readSample("journal/good.csv"));
  await driver.waitForVerdict("Accepted");
});
