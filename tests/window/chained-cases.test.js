import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";
import { OUTCOME, send, showsCases } from "../support/panel.js";

const BIG = "9007199254740993";
const created = () => ({
  status: 201,
  headers: { "content-type": "application/json" },
  body: `{"id":${BIG},"status":"new","a/b~":1.10,"note":null}`,
});
const answers = { "/orders": created };
const endpoint = await mock(({ path }) => answers[path]?.() ?? json({ status: "new" }));
const input_schema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
const fetchCase = { name: "fetch", arguments: { id: "{{order_id}}" }, expect: { json: { "/status": "new" } } };
const tools = [
  { name: "create_order", url: "/orders" },
  { name: "get_order", url: "/orders/{id}", http: { method: "GET" }, input_schema, cases: [fetchCase] },
];
const box = await sandbox();
await box.seed({ platform: "http", base_url: endpoint.origin, tools });
const app = await box.window();

const savedCases = async () => (await app.command("tool", { id: 1 })).entry.cases;
async function pickId() {
  await app.waitForText(BIG, { within: "[role=tree]" });
  await app.clickOn("[role=treeitem]");
  await app.waitForText("/id", { within: "[data-chosen]" });
}

async function save() {
  await app.click("Save");
  await app.waitForNoText("What to expect");
}

async function openCases(name) {
  await app.click(name, { role: "option" });
  await app.waitForText(name, { within: "h1" });
  await app.click("Saved cases", { role: "tab" });
}

test("Save as case suggests the status and a schema, and refuses a bad one", async () => {
  await app.click("create_order", { role: "option" });
  await send(app, endpoint);
  await app.click("Save as case", { role: "button" });
  assert.equal(await app.value("HTTP status"), "201");
  assert.deepEqual(JSON.parse(await app.value("Schema of the result")).required, ["id", "status", "a/b~"]);
  await app.fill("Case name", "bad");
  await app.fill("Schema of the result", '{"type": "text"}');
  await app.click("Save");
  await app.waitForText(/"text"/, { within: '[data-field="expect.schema"] [data-finding]' });
  await app.click("Cancel");
});

test("a value in the tree becomes a capture or an expectation, by mouse and by keyboard", async () => {
  await pickId();
  await app.screenshot("cases-pick");
  await app.click("Capture", OUTCOME);
  await app.waitForText("{{order_id}}");
  await app.fill("Case name", "create");
  await app.screenshot("cases-capture-dialog");
  await save();

  await pickId();
  await app.press("ArrowDown", "ArrowDown", "e");
  await app.waitForText("expects 1.10");
  await save();
  const [only, ...others] = await savedCases();
  assert.deepEqual([only.capture, only.expect.json, others], [{ order_id: "/id" }, { "/a~1b~0": "1.10" }, []]);
});

test("a case that runs alone runs after the one that it needs, and goes stale with it", async () => {
  await openCases("get_order");
  assert.notEqual(await app.value("id"), "{{order_id}}");
  await app.click("Run fetch");
  await showsCases(app, "create pass, fetch pass");
  assert.equal(endpoint.last.path, `/orders/${BIG}`);
  await app.waitForText(`order_id = ${BIG}`);

  const [old] = await savedCases();
  await app.command("save_case", { tool: 1, replaces: old, case: { ...old, arguments: '{"rush":true}' } });
  await app.reload();
  await openCases("get_order");
  await app.waitForText("2 outdated");
});

test("a failed case shows the handler's words and a diff without a click", async () => {
  answers["/orders"] = () => json({ error: "The warehouse is closed" }, 503);
  await app.click("Run fetch");
  await showsCases(app, "create fail, fetch skip");
  await app.waitForText("The warehouse is closed", { within: '[data-case="create"]' });
  await app.waitForText("status: 201", { within: '[data-diff="removed"]' });
  await app.waitForText("status: 503", { within: '[data-diff="added"]' });
  await app.waitForText(/needs "order_id" from the case "create_order: create", which failed/);
  await app.screenshot("cases-failed");

  answers["/orders"] = created;
  await openCases("create_order");
  await app.click("Run create");
  await showsCases(app, "create pass");
  await openCases("get_order");
  await showsCases(app, "create pass, fetch -");
});

test("a value picked in History goes into the case that made the call", async () => {
  await app.click("Run fetch");
  await showsCases(app, "create pass, fetch pass");
  await app.click("History", { within: "aside" });
  await app.click("get_order", { role: "option", within: "main" });
  await app.click("new", { within: "[role=tree]" });
  await app.click("Capture", { role: "button" });
  assert.equal(await app.value("Case name"), "fetch");
  await app.click("Cancel");
});

test("a name keeps one case that captures it", async () => {
  const [old] = await savedCases();
  await assert.rejects(app.command("save_case", { tool: 2, replaces: null, case: old }), (error) =>
    `${error.message} ${JSON.stringify(error)}`.includes("proof-capture-taken"),
  );
  await app.command("duplicate_tool", { id: 1, unsaved: null });
  assert.equal((await box.run(["test", "shop/get_order"])).code, 0);
});
