import assert from "node:assert/strict";
import { test } from "node:test";
import { connectorMock, sandbox, textRow, until } from "../support/index.js";
import { INPUTS, OUTCOME, openTool, send, storedNote } from "../support/panel.js";

const KEY = "canary-api-key-4410";
const BACKUP = { env: { TOOLDESK_BACKUP_PASSPHRASE: "a backup passphrase" } };
const NAMES = ["book", "list_slots", "map"];
const BATCH = [
  ["book", "{}"],
  ["map", "{}"],
  ["list_slots", '{"day":"monday"}'],
];

const connector = await connectorMock({ key: KEY, tools: NAMES.map((name) => ({ name, call: () => textRow(name) })) });
const input_schema = { type: "object", properties: { day: { type: "string" } } };
const tools = NAMES.map((name) => ({ name, input_schema }));
const [here, there] = [await sandbox(), await sandbox()];
await here.seed({ platform: "agentblit", base_url: connector.origin, secret: KEY, tools });
await there.seed({ name: "other", tools: ["one", "two", "three", "four"].map((name) => ({ name })) });
let app = await here.window();

async function sendBatch(button) {
  const { json: body } = await send(app, connector, button);
  return body.tool_calls.map((call) => [call.function.name, call.function.arguments]);
}

test("Edit and send brings back a whole batch", async () => {
  await openTool(app, "book");
  for (const number of [2, 3]) {
    await app.click("Add a call to the batch");
    await app.choose(`Tool of call ${number}`, BATCH[number - 1][0]);
  }
  await app.fill("day", "monday", { within: "[data-batch-call='3']" });
  assert.deepEqual(await sendBatch(), BATCH);
  await app.click("Remove call 2");
  await app.click("Earlier calls");
  await app.click("Edit and send");
  await app.find("Tool of call 3", INPUTS);
  assert.deepEqual(await sendBatch(), BATCH);
});

test("a batch that is restored into a vault with other tools calls the same tools", async () => {
  await storedNote(app, { type: "tool", id: 1 }, "call", /"tool":3.*monday/);
  await app.close();
  await here.ok(["backup", here.path("shop.tooldesk-backup")], BACKUP);
  await there.ok(["restore", here.path("shop.tooldesk-backup"), "--yes"], BACKUP);
  app = await there.window();
  await app.press("Ctrl+k");
  await app.click("shop", { role: "option" });
  await openTool(app, "book");
  assert.deepEqual(await sendBatch(), BATCH);
});

test("a batch with a deleted tool is refused by its name, and works once that is restored", async () => {
  const toolset = (await app.command("toolsets")).find(({ name }) => name === "shop").id;
  const [{ id }] = (await app.command("tools", { toolset, search: "map", offset: 0, limit: 1 })).rows;
  await app.command("delete_tools", { ids: [id] });
  const before = connector.requests.length;
  await app.click("Send", { role: "button" });
  await app.waitForText('The batch calls "map", which was deleted', OUTCOME);
  await until(async () => (await app.value("Tool of call 2")) === "Deleted: map", "the deleted tool's name");
  await app.screenshot("call-batch-deleted");
  assert.equal(connector.requests.length, before);

  await there.ok(["deleted", "--restore", "shop/map"]);
  assert.deepEqual(await sendBatch(), BATCH);
});

async function renameParameter(tool, name) {
  await openTool(app, tool);
  await app.fill("Name of parameter 1", name);
  await app.waitForText(name, INPUTS);
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
}

test("a later call's values follow a parameter's rename, also after Edit and send", async () => {
  await renameParameter("list_slots", "weekday");
  await openTool(app, "book");
  await app.find("weekday", { within: "[data-batch-call='3']" });
  assert.deepEqual(JSON.parse((await sendBatch())[2][1]), { weekday: "monday" });

  await app.click("Earlier calls");
  await app.click("Edit and send");
  await app.find("Tool of call 3", INPUTS);
  await renameParameter("list_slots", "when");
  await openTool(app, "book");
  await app.find("when", { within: "[data-batch-call='3']" });
  assert.deepEqual(JSON.parse((await sendBatch())[2][1]), { when: "monday" });
});
