// Changing a toolset's platform while its tools have unsaved edits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { toolsByName } from "../support/editing.js";
import { json, mock, sandbox, verifiesSenler } from "../support/index.js";
import { openTool, send } from "../support/panel.js";

const SHARED = "the-shared-secret";
const TYPED = "a-secret-for-one-tool";

const box = await sandbox();
const endpoint = await mock(() => json({ content: "shipped" }));
await box.seed({
  platform: "senler",
  secret: SHARED,
  tools: ["lookup", "refund"].map((name) => ({ name, description: `Runs ${name}`, url: endpoint.url() })),
});
const app = await box.window();

async function save() {
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
}

async function switchTo(platform) {
  await app.click("Toolset settings");
  await app.choose("Platform", platform);
  await app.waitForText("Unsaved changes");
  await save();
}

test("an edit of a field that the other platform lacks is there on the way back", async () => {
  await openTool(app, "lookup");
  await app.fill("Name · English", "Look up");
  await switchTo("MCP");
  await openTool(app, "lookup");
  await app.waitForText("Unsaved changes");
  await switchTo("Senler");
  await openTool(app, "lookup");
  assert.equal(await app.value("Name · English"), "Look up");
  await save();
  assert.match(JSON.stringify((await toolsByName(box, "shop")).lookup.title), /Look up/);
});

test("a secret typed for one tool is neither sent nor saved where the platform has one for all", async () => {
  await switchTo("BridgeMCP");
  await openTool(app, "refund");
  await app.fill("Signing secret", TYPED);
  await switchTo("Senler");
  await openTool(app, "refund");
  assert.ok(verifiesSenler(await send(app, endpoint), SHARED));
  await save();
  await app.waitForText("was left out");
  assert.ok(verifiesSenler(await send(app, endpoint), SHARED));
});
