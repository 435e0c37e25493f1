import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox, until } from "../support/index.js";

const box = await sandbox();
const app = await box.window();

const parameters = (properties) => ({ type: "object", properties });
const FUNCTIONS = [
  { name: "find_customer", description: "Finds a customer", parameters: parameters({ id: { type: "integer" } }) },
  {
    name: "orders.list",
    description: "Lists orders",
    parameters: parameters({ ids: { type: "array", items: { type: "string" } } }),
  },
  { name: "unwanted", description: "Stays behind", parameters: parameters({}) },
  { description: "Has no name", parameters: parameters({}) },
];
const exported = async (...args) => (await box.ok(["export", "shop", ...args])).json;

test("pasted OpenAI functions become complete Senler tools", async () => {
  await app.click("Import");
  await app.fill("Pasted text", "[{“name”: 1}]");
  await app.waitForText("curly quote “ at line 1, column 3");
  await app.fill("Pasted text", `\`\`\`json\n${JSON.stringify(FUNCTIONS)}\n\`\`\``);
  await app.waitForText("renamed from orders.list");
  await app.waitForText("The entry has no name");
  await app.fill("Toolset name", "shop");
  await app.click("Options");
  await app.choose("Platform", "Senler");
  await app.click("unwanted");
  await app.screenshot("import-preview");
  await app.click("Import 2 tools");
  await app.waitForText("2 new, 0 changed, 0 moved to Deleted, 1 skipped");
  await app.screenshot("import-done");

  await app.click("Fill in missing texts (2)");
  await app.click("Make English names from system names");
  await app.screenshot("texts");
  for (const name of ["find_customer", "orders_list"]) {
    await app.fill(`${name} · Name · Русский`, `Имя ${name}`);
    await app.fill(`${name} · Description · Русский`, `Описание ${name}`);
  }
  await app.click("Save");
  await app.click("Edit all tools together");

  await app.fill("URL for each tool", "https://shop.example.com/tools/{name}");
  await app.waitForText("The first tool gets https://shop.example.com/tools/find_customer");
  await app.choose("Execution mode", "Wait for result");
  await app.choose("Attempt timeout", "60 s");
  await app.choose("Retry window", "3 hours");
  await app.click("Pass arrays, objects and unions as JSON in a string");
  await app.screenshot("bulk");
  await app.click("Apply to 2 tools");
  await app.waitForText("Changed 2 tools");

  const { tools } = await exported("--format", "senler", "--strict");
  const { parameters: list, ...second } = tools[1];
  assert.deepEqual([tools.length, list[0].type], [2, "string"]);
  assert.deepEqual(second, {
    name: "orders_list",
    display_name: { ru: "Имя orders_list", en: "Orders list" },
    display_description: { ru: "Описание orders_list", en: "Lists orders" },
    agent_description_override: null,
    endpoint_url: "https://shop.example.com/tools/orders_list",
    execution_mode: "wait_result",
    request_timeout_ms: 60000,
    retry_policy: "3h",
    configurable: false,
    allow_multiple_bindings: false,
  });
});

test("an export is reported, saved and copied field by field", async () => {
  await app.click("Import and export");
  await app.click("Export");
  await app.choose("Format", "OpenAI strict mode");
  await app.waitForText("This format has no place for the URL");
  await app.screenshot("export");
  await app.click("Save as…");
  await app.answerFileDialog(box.path("strict.json"));
  await app.waitForText("Saved to");
  assert.deepEqual(JSON.parse(await box.read("strict.json")), await exported("--format", "openai-strict"));

  await app.choose("Format", "Senler: copy to console");
  await app.click("Next tool");
  await app.click("Copy: Handler URL");
  await until(async () => (await app.clipboard()) === "https://shop.example.com/tools/orders_list", "the copied URL");
  await app.screenshot("export-sheet");
});

test("an export asks before it replaces a toolset file that has changed, and keeps its comments", async () => {
  const theirs = `// Ours\n${JSON.stringify({ ...(await exported()), reserved_names: ["theirs"] }, null, 2)}`;
  const file = box.write("team.json", theirs);
  await app.choose("Format", "Tooldesk toolset file");
  await app.click("Save as…");
  await app.answerFileDialog(file);
  await app.waitForText("has changes that Tooldesk has not read");
  await app.screenshot("export-changed-file");
  assert.equal(box.read("team.json"), theirs);
  await app.click("Replace");
  await until(() => !box.read("team.json").includes("theirs"), "the export");
  assert.match(box.read("team.json"), /^\/\/ Ours\n/);
});

test("a chosen file shows its differences, is not imported once it has changed, and prunes after asking", async () => {
  const write = (description) => box.write("shop.json", JSON.stringify([{ ...FUNCTIONS[0], description }]));
  const file = await write("Finds a buyer");
  await app.click("Import");
  await app.openFile("Choose a file…", file, "shop.json");
  await app.waitForText(/Description \(English\)\s+Finds a customer\s+Finds a buyer/);
  await app.screenshot("import-changes");

  await write("Finds a client");
  await app.click("Update 1 tool");
  await app.waitForText("The file has changed since the preview");
  await app.waitForText("Finds a client");
  await app.click("Options");
  await app.click("Move what the source lacks to Deleted (1)");
  await app.waitForText("goes to Deleted", { within: '[data-import-row="orders_list"]' });
  await app.click("Update 1 tool");
  await app.click("Import and remove");
  await app.waitForText("0 new, 1 changed, 1 moved to Deleted");
  await app.click("Open Deleted");
  await app.waitForText("orders_list", { within: "[data-deleted]" });
  assert.deepEqual(
    (await exported()).tools.map(({ description }) => description),
    [{ en: "Finds a client", ru: "Описание find_customer" }],
  );
});
