// Refreshing a toolset that the user has worked on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { edit } from "../support/editing.js";
import { connectorMock, sandbox } from "../support/index.js";
import { bareServer } from "../support/mcp.js";
import { openTool } from "../support/panel.js";

const KEY = "a-connector-key-4471";
const REPORT = { within: "[data-sync-summary]" };
const row = (name) => ({ within: `[data-synced="${name}"]` });
const listed = (name) => ({ name, description: `Does ${name}`, inputSchema: { type: "object" } });
const guarded = (name) => ({ name, permission_mode: "needs_approval" });

const box = await sandbox();
const connector = await connectorMock({ key: KEY, tools: [guarded("book"), guarded("cancel"), { name: "list" }] });
const server = await bareServer({ tools: ["files/delete", "drafted", "plain", "simple", "own"].map(listed) });
await box.seed({ name: "visits", platform: "agentblit", base_url: connector.origin, secret: KEY });
await box.seed({ name: "files", platform: "mcp", base_url: server.url("/mcp"), tools: [{ name: "own" }] });
for (const toolset of ["visits", "files"]) await box.run(["sync", toolset]);
const app = await box.window();

const tools = async (toolset) => (await box.ok(["export", toolset])).json.tools;
const permissions = async (toolset) =>
  Object.fromEntries((await tools(toolset)).map(({ name, permission }) => [name, permission ?? "always_allow"]));

async function openToolset(name) {
  await app.click("Switch toolset");
  await app.click(name, { role: "menuitem" });
}

async function refresh(expected) {
  await app.click("Live catalogue");
  await app.click("Refresh", { role: "button" });
  await app.waitForText(expected, REPORT);
}

async function block(name) {
  await openTool(app, name);
  await app.choose("Permission", "Blocked");
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
}

test("a blocked tool raises no question, and each loosening is answered apart", async () => {
  await openToolset("visits");
  await block("list");
  await refresh("3 unchanged");
  await app.waitForText("The toolset matches the catalogue.");

  connector.tools = [
    { name: "book", description: "Books a visit." },
    { name: "cancel" },
    { name: "list" },
    { name: "move" },
  ];
  await refresh("2 need a choice");
  await app.click("Take the source’s", row("book"));
  await app.click("Take the source’s", row("cancel"));
  await app.screenshot("sync-questions");
  await app.click("Apply the answers", row("book"));
  await app.waitForText("1 needs a choice", REPORT);
  await app.waitForText("added", row("move"));
  const expected = { book: "always_allow", cancel: "needs_approval", list: "blocked", move: "always_allow" };
  assert.deepEqual(await permissions("visits"), expected);

  await app.click("Keep mine", row("cancel"));
  await app.click("Apply the answers", row("cancel"));
  await app.waitForText(/Yours, and kept\s+Permission/, row("cancel"));
  await refresh("4 unchanged");
  await app.waitForText("The toolset matches the catalogue.");
  assert.deepEqual(await permissions("visits"), expected);
});

test("a deleted tool stays out until it is taken back", async () => {
  await openTool(app, "move");
  await app.press("Delete");
  await app.click("Delete", { within: "[role=dialog]" });
  await app.waitForText("Moved move to Deleted.");
  await refresh("1 left out");
  await app.click("Take it back", row("move"));
  await app.waitForText("added", row("move"));
  assert.ok("move" in (await permissions("visits")));
});

test("a block stays on its tool when the server adds one with the same valid name", async () => {
  await openToolset("files");
  await block("files_delete");
  server.tools.unshift(listed("files_delete"));
  await refresh("1 added");
  const blocked = (await tools("files")).filter(({ permission }) => permission === "blocked");
  assert.equal(blocked.length, 1);
  assert.match(JSON.stringify(blocked[0].description), /Does files\/delete/);
});

test("an empty list keeps what is unsaved or hand-written, and the rest can be restored", async () => {
  const before = Object.keys(await permissions("files"));
  await openTool(app, "drafted");
  await app.choose("Permission", "Needs approval");
  server.tools = [];
  await refresh("Read 0 tools");
  for (const name of ["drafted", "own"]) await app.waitForText("It is kept, disabled", row(name));
  await app.screenshot("sync-emptied");
  await app.click("Show in Deleted", row("plain"));
  await app.click("Restore all");
  await app.waitForText("Nothing is in Deleted");
  assert.deepEqual(Object.keys(await permissions("files")), before);
  await openTool(app, "drafted");
  assert.equal(await app.value("Permission"), "Needs approval");
});

test("a removed environment is refused, by Refresh and by an answer to its report", async () => {
  const local = await connectorMock({ key: KEY, tools: [{ name: "book" }] });
  const shop = await connectorMock({ key: KEY, tools: [{ name: "book" }] });
  const environments = [{ name: "local", origin: local.origin }];
  const toolset = { name: "clinic", platform: "agentblit", base_url: shop.origin, environments };
  await box.seed({ ...toolset, secret: KEY, tools: [{ name: "book", permission: "needs_approval" }] });
  await box.ok(["secret", "set", "clinic", "--env", "local"], { stdin: KEY });
  await openToolset("clinic");
  await app.click("Live catalogue");
  await app.choose("Environment", `local · 127.0.0.1:${local.port}`);
  await app.click("Connect", { role: "button" });
  await app.click("Take the source’s", row("book"));
  const asked = local.requests.length;

  await edit(box, "clinic", (file) => delete file.environments);
  await app.click("Apply the answers", row("book"));
  await app.waitForText(/"local".+removed/, { within: "[role=alert]" });
  await app.click("Refresh", { role: "button" });
  await app.waitForNoText("Take the source’s");
  await app.waitForText(/"local".+removed/, { within: "[role=alert]" });
  assert.deepEqual([local.requests.length, shop.requests.length], [asked, 0]);
  assert.equal((await permissions("clinic")).book, "needs_approval");

  await app.choose("Environment", "Base URL");
  await refresh("Read 1 tool");
  assert.equal(local.requests.length, asked);
});

test("a sync saves no edit that its screen does not show, unless the user agrees", async () => {
  const saved = async () => (await app.command("toolsets")).find(({ name }) => name.startsWith("spa")).name;
  await box.seed({ name: "spa", platform: "agentblit", base_url: connector.origin, secret: KEY });
  await openToolset("spa");
  await app.click("Toolset settings");
  await app.fill("Name", "spa-renamed");
  await app.click("Live catalogue");
  await app.click("Preview");
  await app.waitForText("book", row("book"));
  assert.equal(await saved(), "spa");

  await app.fill("Base URL", `${connector.origin}/`);
  await app.click("Connect", { role: "button" });
  await app.click("Cancel", { within: "[role=dialog]" });
  await app.waitForNoText("Save the other settings too?");
  assert.equal(await saved(), "spa");
  await app.click("Connect", { role: "button" });
  await app.click("Save", { within: "[role=dialog]" });
  await app.waitForText("Last refreshed");
  assert.equal(await saved(), "spa-renamed");
});

test("a card clicked in a preview is applied by Refresh, in a small window in Russian", async () => {
  connector.tools[0] = guarded("book");
  await box.run(["sync", "visits"]);
  connector.tools[0] = { name: "book", description: "Books a visit to the clinic." };
  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("Сменить набор");
  await app.click("visits", { role: "menuitem" });
  await app.click("Каталог сервера");
  await app.click("Сравнить");
  await app.click("Взять из источника", row("book"));
  await app.screenshot("sync-questions-ru");
  assert.equal((await permissions("visits")).book, "needs_approval");
  await app.click("Обновить", { role: "button" });
  await app.waitForText("Прочитано инструментов: 4", REPORT);
  assert.equal((await permissions("visits")).book, "always_allow");
});
