import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, json, sandbox, until } from "../support/index.js";
import { INPUTS, OUTCOME, send } from "../support/panel.js";

const SECRET = "canary-signing-secret-5521";
const DESCRIPTION = "Finds the canary parcel by its number";
const SCHEMA = '{"type":"object","properties":{"parcel":{"type":"string"}},"required":["parcel"]}';

const box = await sandbox();
const endpoint = await bridgeMock(SECRET, ({ json: body }) => json({ content: `${body.arguments.parcel} is in Riga` }));
const app = await box.window();

test("a tool is defined and called before it is saved", async () => {
  await app.click("New toolset");
  await app.fill("Name", "Canary depot");
  await app.click("BridgeMCP");
  await app.click("Create");
  await app.click("New tool");
  await app.fill("Name", "find_canary_parcel");
  await app.fill("Description · English", DESCRIPTION);
  await app.fill("Endpoint URL", endpoint.url("/canary-path"));
  await app.fill("Signing secret", SECRET);
  await app.click("JSON Schema");
  await app.fill("Input schema", SCHEMA);
  await app.fill("parcel", "canary-77", INPUTS);

  const request = await send(app, endpoint);
  assert.equal(request.verified, true);
  assert.equal(request.json.toolName, "find_canary_parcel");
  await app.waitForText("canary-77 is in Riga", OUTCOME);
  await app.waitForText("Signed with the unsaved secret in the form", OUTCOME);
});

test("saving keeps the arguments and the result, and puts the secret in the keyring", async () => {
  await app.press("Ctrl+s");
  await app.waitForText("in the system keyring", { within: "[data-field=secret]" });
  await app.waitForText("canary-77 is in Riga", OUTCOME);
  assert.equal(await app.value("parcel", INPUTS), "canary-77");
  assert.equal((await box.keyring.items()).filter(({ secret }) => secret.includes(SECRET)).length, 1);

  assert.equal((await send(app, endpoint)).verified, true);
  await app.waitForText("Signed with the tool’s secret", OUTCOME);
  await app.screenshot("first-tool");
});

test("after a restart the tool, its arguments and its history are there, and it is called again", async () => {
  const before = endpoint.last.json;
  const [{ id: toolset }] = await app.command("toolsets");
  await until(async () => (await app.command("tools_with_note", { toolset, key: "call" })).length, "stored arguments");
  await app.restart();
  assert.equal(await app.value("Description · English"), DESCRIPTION);

  const { verified, json: after } = await send(app, endpoint);
  assert.equal(verified, true);
  assert.deepEqual(after.arguments, { parcel: "canary-77" });
  assert.equal(after.agentId, before.agentId);
  assert.notEqual(after.invocationId, before.invocationId);

  await app.click("History");
  await app.waitForText(/(find_canary_parcel[\s\S]+){3}/, { within: "[aria-label=Calls]" });
});

test("neither the secret nor anything that the user wrote is readable under HOME", async () => {
  await app.close();
  assert.notDeepEqual(box.filesContaining(""), []);
  box.assertNotOnDisk(SECRET, DESCRIPTION, "find_canary_parcel", "Canary depot", "canary-path", "canary-77", "in Riga");
});
