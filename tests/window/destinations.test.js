import assert from "node:assert/strict";
import { test } from "node:test";
import { json, sandbox, senlerMock, until } from "../support/index.js";
import { INPUTS, OUTCOME, openTool, send, storedNote } from "../support/panel.js";

const SECRET = "the-application-secret";
const TOKEN = "protected-token-8841";
const DETAIL = { within: "[aria-label='The chosen call']" };
const ENVIRONMENT_GONE = /The environment "\w+" has been removed/;
const INSTANCE_GONE = "The chosen instance has been removed";

const box = await sandbox();
const [production, local, other] = await Promise.all([1, 2, 3].map(() => senlerMock(SECRET, () => json({ ok: 1 }))));
const input_schema = { type: "object", properties: { order: { type: "string" }, token: { type: "string" } } };
const instances = [
  { id: "north", configuration: {}, private_keys: [] },
  { id: "south", configuration: {}, private_keys: ["token"] },
];
const cases = [{ name: "southern", instance: "south" }];
await box.seed({
  platform: "senler",
  secret: SECRET,
  environments: [{ name: "local", origin: local.origin }],
  tools: [
    { name: "whoami", url: production.url(), input_schema, configurable: true, allow_multiple: true, instances, cases },
    { name: "refund", url: production.url("/refund") },
  ],
});
await box.ok(["secret", "set", "shop/whoami", "--private", "token", "--instance", "south"], { stdin: TOKEN });
const app = await box.window();
const sentCount = () => production.requests.length + local.requests.length + other.requests.length;

async function changeTool(change) {
  const { tool } = (await app.command("tool", { id: 1 })).entry;
  const save = { toolset: 1, id: 1, version: null, tool: { ...tool, ...change(tool) }, secrets: [] };
  await app.command("save_tool", { save });
}

async function changeEnvironments(change) {
  const { toolset } = await app.command("toolset", { id: 1 });
  const changed = { ...toolset, environments: change(toolset.environments) };
  await app.command("save_toolset", { id: 1, version: null, toolset: changed, secrets: [] });
}

async function reloadWithChoices() {
  await storedNote(app, { type: "toolset", id: 1 }, "destination", /"local"/);
  await storedNote(app, { type: "tool", id: 1 }, "call", /"south"/);
  await app.reload();
}

async function openCall(row) {
  const [newest] = await app.command("history", { query: {} });
  await app.click("History");
  // The list may be drawn as it last was, and move down.
  await app.waitForText(/\S/, { within: `#run-${newest.id}` });
  await app.click(row, { within: "[aria-label=Calls]" });
  await app.waitForText(row, DETAIL);
}

async function editAndSend(row) {
  await openCall(row);
  await app.click("Edit and send");
  await app.find("Fill with an example", INPUTS);
}

test("the chosen environment and instance follow a rename, and so do Send again and a case", async () => {
  await openTool(app, "whoami");
  await app.choose("Environment", "local");
  await app.choose("Instance", "south", INPUTS);
  await app.fill("order", "first-order", INPUTS);
  await app.click("Send", { role: "button" });
  await send(app, local, "Allow");
  await changeEnvironments(([one]) => [{ ...one, name: "laptop" }]);
  await changeTool(({ instances: [north, south] }) => ({ instances: [north, { ...south, id: "coast" }] }));
  await reloadWithChoices();

  await until(async () => (await app.value("Environment")).startsWith("laptop"), "the new name");
  assert.equal(await app.value("Instance", INPUTS), "coast");
  await app.fill("order", "second-order", INPUTS);
  await send(app, local);
  await app.click("Saved cases", { role: "tab" });
  await app.waitForText("instance coast", { within: "[data-case=southern]" });
  await app.click("Run southern");
  await app.waitForText("1 passed");
  await openCall("first-order");
  await app.waitForText("instance south", DETAIL);
  await send(app, local, "Send again");

  const sent = local.requests.slice(1).map(({ json: body }) => [body.tool_instance_id, body.private_data.token]);
  assert.deepEqual(sent, Array(3).fill(["coast", TOKEN]));
  assert.equal(production.requests.length, 0);
});

test("Edit and send returns to the call's environment and instance, its own URL, or a terminal's origin", async () => {
  await box.ok(["call", "shop/whoami", "--origin", other.origin, "--args", '{"order":"by-origin"}']);
  await box.ok(["call", "shop/whoami", "--args", '{"order":"by-own-url"}']);
  for (const [order, endpoint, instance, shown] of [
    ["by-origin", other, "north", `127.0.0.1:${other.port}`],
    ["by-own-url", production, "north", "Tool’s URL"],
    ["second-order", local, "coast", `laptop · 127.0.0.1:${local.port}`],
  ]) {
    await editAndSend(order);
    assert.equal(await app.value("Environment"), shown);
    const { json: body } = await send(app, endpoint);
    assert.deepEqual([body.arguments, body.tool_instance_id], [{ order }, instance]);
  }
});

test("a masked value is asked for, and Send waits until it is entered or left out", async () => {
  await app.fill("order", "with-a-secret", INPUTS);
  await app.fill("token", TOKEN, INPUTS);
  await app.choose("Environment", "Tool’s URL");
  await send(app, production);
  const before = sentCount();

  await editAndSend("with-a-secret");
  await app.waitForText("Enter again: token", OUTCOME);
  assert.equal(await app.value("token", INPUTS), "");
  await app.press("Ctrl+Enter");
  await app.screenshot("call-hidden-value");
  await app.fill("token", TOKEN, INPUTS);
  await app.waitForNoText("Enter again");
  assert.deepEqual((await send(app, production)).json.arguments, { order: "with-a-secret", token: TOKEN });

  await editAndSend("with-a-secret");
  await app.click("Go on without it");
  assert.deepEqual((await send(app, production)).json.arguments, { order: "with-a-secret" });
  assert.equal(sentCount(), before + 2);
});

test("a removed environment stays chosen, and everything refuses it until another is chosen", async () => {
  await editAndSend("first-order");
  await changeEnvironments(() => []);
  await reloadWithChoices();
  const before = sentCount();
  await until(async () => /^Removed: /.test(await app.value("Environment")), "the removed environment");
  await app.click("Checkup", { role: "tab" });
  await app.waitForText(ENVIRONMENT_GONE);
  await app.click("Saved cases", { role: "tab" });
  await app.click("Run all");
  await app.waitForText(ENVIRONMENT_GONE);
  await app.click("Send", { role: "button" });
  await app.waitForText(ENVIRONMENT_GONE, OUTCOME);
  await app.screenshot("call-environment-removed");

  await app.click("Serve to an agent");
  await app.waitForText(ENVIRONMENT_GONE);
  assert.equal(await app.has("Copy configuration"), false);
  await app.choose("Environment", "Tool’s URL");
  await app.waitForText("mcpServers");
  assert.equal(sentCount(), before);
});

test("a removed instance is refused too, also once the tool has no instances, and there is a way out", async () => {
  await storedNote(app, { type: "toolset", id: 1 }, "destination", /^(?!.*"local")/);
  const before = sentCount();
  for (const change of [({ instances: [north] }) => ({ instances: [north] }), () => ({ configurable: false })]) {
    await changeTool(change);
    await app.reload();
    assert.equal(await app.value("Instance", INPUTS), "A removed instance");
    await app.click("Checkup", { role: "tab" });
    await app.click("Run checkup");
    await app.waitForText(INSTANCE_GONE);
    await app.click("Saved cases", { role: "tab" });
    await app.waitForText("A removed instance", { within: "[data-case=southern]" });
    await app.click("Run all");
    await app.waitForText(INSTANCE_GONE);
    await app.click("Send", { role: "button" });
    await app.waitForText(INSTANCE_GONE, OUTCOME);
  }
  assert.equal(sentCount(), before);
  await app.choose("Instance", "No instance", INPUTS);
  assert.equal((await send(app, production)).verified, true);

  await app.click("Edit southern");
  await app.choose("Instance", "No instance");
  await app.click("Save");
  await app.waitForText("Case saved");
  await app.click("Run all");
  await app.waitForText("1 passed");
});

test("a deleted tool's call opens and calls no other tool, not even one with its name", async () => {
  await box.ok(["call", "shop/refund"]);
  await app.command("delete_tools", { ids: [2] });
  await changeTool(() => ({ name: "refund" }));
  const before = sentCount();
  for (const button of ["Edit and send", "Send again"]) {
    await app.reload();
    await app.click("History");
    await app.click(button);
    await app.waitForText('The tool "refund" that made this call was deleted', DETAIL);
  }
  assert.equal(sentCount(), before);
});
