import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { bridgeHandler, IDS, ORDER_SCHEMA, SECRET } from "../support/checkup.js";
import { bridgeMock, hang, json, sandbox, until } from "../support/index.js";
import { showsCases } from "../support/panel.js";

const box = await sandbox();
const careless = await bridgeHandler("ignores-time");
const stock = await bridgeMock(SECRET, () => json({ content: '{"left":12}' }));
const tools = [
  { name: "lookup", url: careless.url(), input_schema: ORDER_SCHEMA },
  { name: "stock", url: stock.url(), cases: ["north", "south"].map((name) => ({ name })) },
];
await box.seed({ ids: IDS, secret: SECRET, tools });
const app = await box.window();

const results = (attribute) =>
  app.execute(
    (name) =>
      Object.fromEntries(
        [...document.querySelectorAll(`[data-${name}]`)].map(({ dataset }) => [dataset[name], dataset.result ?? null]),
      ),
    attribute,
  );

test("a checkup asks first, finds the fault, and shows its request and how to mend it", async () => {
  await app.click("Checkup", { role: "tab" });
  await app.fill("order_id", "A-1042");
  await app.waitForText("Sends 10 real calls to");
  await app.screenshot("checkup-plan");
  await app.click("Run checkup");
  await app.waitForText("Send real calls?");
  await app.click("Cancel");
  await app.waitForNoText("Send real calls?");
  assert.equal(careless.requests.length, 0);

  await app.click("Run checkup");
  await app.waitForText("Send real calls?");
  await app.click("Allow");
  await app.waitForText("1 failed");
  const probes = await results("probe");
  assert.deepEqual(
    [probes.valid, probes.unsigned, probes.stale, probes["old-secret"]],
    ["pass", "pass", "fail", "skip"],
  );
  assert.deepEqual([careless.requests.length, careless.requests[0].json.arguments], [10, { order_id: "A-1042" }]);
  await app.waitForText(/To mend: .*timestamp/, { within: '[data-probe="stale"]' });
  await app.screenshot("checkup-report");

  await app.click("Request and reply: An hour-old call is refused");
  await app.click("Request", { role: "tab", within: '[data-probe="stale"]' });
  await app.waitForText("X-Bridge-Signature", { within: '[data-probe="stale"]' });
  await app.screenshot("checkup-request");
});

test("a call is saved as a case, which runs, and fails once it expects something else", async () => {
  await app.click("Saved cases", { role: "tab" });
  await app.click("Send", { role: "button" });
  await app.click("Save as case", { role: "button" });
  await app.find("Case name");
  await app.click("Save");
  await app.waitForText("Give the case a name");
  await app.fill("Case name", "known order");
  await app.fill("The result contains", "shipped");
  await app.click("+ Add value");
  await app.fill("JSON pointer", "/content");
  await app.fill("Expected JSON", "shipped");
  await app.click("Save");
  await app.waitForText("Put text in double quotes");
  await app.screenshot("case-dialog");
  await app.click("Remove");
  await app.click("Save");
  await app.waitForText("Case saved");

  await app.click("Run all");
  await app.waitForText("1 passed");
  assert.deepEqual(await results("case"), { "known order": "pass" });

  await app.click("Edit known order");
  await app.fill("The result contains", "delivered");
  await app.click("Save");
  await until(async () => (await results("case"))["known order"] === null, "the old result to go");
  await app.click("Run known order");
  await app.waitForText('The result does not contain "delivered"');
  await app.screenshot("cases-tab");
  const exported = JSON.parse((await box.ok(["export", "shop"])).stdout).tools[0].cases;
  assert.deepEqual(exported, [
    { name: "known order", arguments: { order_id: "A-1042" }, expect: { status: 200, contains: "delivered" } },
  ]);
});

test("a case cannot hold a secret, take a name twice, or overwrite a change made elsewhere", async () => {
  const blank = await app.command("new_case", { tool: 1, arguments: null });
  const save = (change, replaces = null) =>
    app.command("save_case", { tool: 1, replaces, case: { ...blank, name: "new", ...change } });
  const because = (code) => (error) => `${error.message} ${JSON.stringify(error)}`.includes(code);
  await assert.rejects(save({ arguments: JSON.stringify({ order_id: SECRET }) }), because("proof-case-secret"));
  await assert.rejects(save({ name: "known order" }), because("proof-case-name-taken"));
  await assert.rejects(save({}, { ...blank, name: "known order" }), because("proof-case-changed"));
});

test("a toolset's cases run with progress, and Cancel skips the rest", async () => {
  await app.click("All cases");
  await app.click("Run all");
  await app.waitForText("2 passed");
  assert.deepEqual(await results("case"), { "known order": "fail", north: "pass", south: "pass" });
  await app.screenshot("cases-all");

  const answering = stock.handler;
  stock.handler = hang;
  await app.click("Run all");
  await app.waitForText("1 of 3");
  await app.click("Cancel");
  await app.waitForText("2 skipped");
  assert.equal(stock.requests.length, 3);
  stock.handler = answering;
});

test("history charts a tool's latency and failures", async () => {
  await box.run(["call", "shop/lookup", "--no-validate"]);
  await app.click("History");
  await app.waitForText("1 of the last 6 calls failed", { within: "[data-trend]" });
  await app.screenshot("history-trend");
});

test("handler code is shown in both languages, and saved to a file", async () => {
  await app.click("lookup");
  await app.click("Handler code", { role: "tab" });
  await app.waitForText('from "node:crypto"');
  await app.click("Python");
  await app.waitForText("import hmac");
  await app.screenshot("handler-code");
  await app.click("Save as file…");
  await app.answerFileDialog(box.path("saved.py"));
  await until(() => existsSync(box.path("saved.py")), "the saved handler");
  assert.equal(box.read("saved.py"), (await box.ok(["handler", "shop/lookup", "--lang", "python"])).stdout);
});

test("a result stays with its case through a rename and a move, and two cases of one name stay apart", async () => {
  const cases = [{ name: "twin" }, { name: "twin", expect: { contains: "never" } }];
  await box.ok([
    "import",
    box.toolsetFile({ ids: IDS, tools: [{ name: "twins", url: stock.url("/twins"), cases }] }),
    "--into",
    "shop",
  ]);
  const shows = (expected) => showsCases(app, expected);
  await app.click("twins");
  await app.click("Saved cases", { role: "tab" });
  await app.click("Run twin", { index: 1 });
  await shows("twin -, twin fail");
  await app.click("Run twin");
  await shows("twin pass, twin fail");

  await app.click("More actions for twin");
  await app.click("Move down");
  await shows("twin fail, twin pass");
  await app.click("Edit twin", { index: 1 });
  await app.fill("Case name", "renamed");
  await app.click("Save");
  await shows("twin fail, renamed pass");
  await app.click("More actions for twin");
  await app.click("Delete");
  await app.waitForText("Delete the case");
  await app.click("Delete");
  await shows("renamed pass");
  assert.equal((await app.command("tool", { id: 3 })).entry.cases.length, 1);
});
