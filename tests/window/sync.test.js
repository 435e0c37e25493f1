import assert from "node:assert/strict";
import { test } from "node:test";
import { connectorMock, hang, sandbox } from "../support/index.js";
import { bareServer, bridgedTool, sessionServer, statelessServer } from "../support/mcp.js";
import { INPUTS, OUTCOME } from "../support/panel.js";

const KEY = "window-canary-2291";
const REPORT = { within: "[data-sync-summary]" };
const BUTTON = { role: "button" };
const row = (name) => ({ within: `[data-synced="${name}"]` });

const box = await sandbox();
const connector = await connectorMock({
  key: KEY,
  tools: [{ name: "list_entities" }, { name: "book", permission_mode: "needs_approval" }, { name: "cancel" }],
});
const site = await bareServer({
  tools: [bridgedTool("purge", { destructive: true, properties: { days: { type: "integer" } } })],
});
await box.seed({ name: "Appointments", platform: "agentblit", tools: [{ name: "cancel", cases: [{ name: "mine" }] }] });
await box.seed({ name: "Sessions", platform: "mcp", base_url: (await sessionServer()).url("/mcp") });
await box.seed({ name: "Stateless", platform: "mcp", base_url: (await statelessServer()).url("/mcp") });
await box.seed({
  name: "Site",
  platform: "drupal",
  base_url: site.origin,
  tools: [
    { name: "purge", drupal: { tool_id: "belt:purge" } },
    { name: "missing", drupal: { tool_id: "belt:gone" } },
  ],
});
const app = await box.window();

async function openCatalogue(toolset) {
  await app.click("Switch toolset");
  await app.click(toolset);
  await app.click("Live catalogue");
}

async function storedTool(toolset, name) {
  return JSON.parse((await box.ok(["export", toolset])).stdout).tools.find((tool) => tool.name === name);
}

test("a connector is probed without a key, refuses a wrong one, and connects", async () => {
  await openCatalogue("Appointments");
  await app.fill("Base URL", connector.origin);
  await app.click("Probe without a key");
  await app.waitForText(/The connector is reachable[\s\S]+requires an https base URL/, REPORT);
  assert.equal(connector.last.headers["x-api-key"], undefined);

  await app.fill("API key", "not-the-right-key");
  await app.click("Connect", BUTTON);
  await app.waitForText(/could not be read[\s\S]+refused the API key/, REPORT);
  await app.screenshot("sync-refused");

  await app.click("Replace");
  await app.fill("API key", KEY);
  await app.click("Connect", BUTTON);
  await app.waitForText(/Read 3 tools[\s\S]+2 added/, REPORT);
  assert.ok(!(await app.text()).includes(KEY));
});

test("Refresh shows changes and breaches, asks before loosening, and keeps a removed tool's cases", async () => {
  connector.tools = [
    { name: "list_entities", description: "Lists what can be booked." },
    { name: "book" },
    { name: "slots", _meta: { ui: { resourceUri: "slots.html" } } },
  ];
  await app.click("Refresh", BUTTON);
  await app.waitForText(/loosens\s+Permission\s+Keep mine\s+Needs approval[\s\S]+Always allow/, row("book"));
  await app.waitForText("Lists what can be booked.", row("list_entities"));
  await app.waitForText("must start with ui://", row("slots"));
  await app.waitForText("kept, disabled, for its saved case", row("cancel"));
  await app.screenshot("sync-changes");
  assert.equal((await storedTool("Appointments", "book")).permission, "needs_approval");
  assert.equal((await storedTool("Appointments", "cancel")).cases.length, 1);

  await app.click("Delete…", row("cancel"));
  await app.click("Delete", BUTTON);
  await app.waitForText("Show in Deleted", row("cancel"));
  assert.equal(await storedTool("Appointments", "cancel"), undefined);
});

test("a sync that hangs can be cancelled", async () => {
  const answering = connector.handler;
  connector.handler = hang;
  await app.click("Live catalogue");
  await app.click("Refresh", BUTTON);
  await app.click("Cancel", BUTTON);
  await app.waitForText("Refresh to see what has changed");
  connector.handler = answering;
});

for (const toolset of ["Sessions", "Stateless"]) {
  test(`${toolset}: an MCP tool is synced, called and answered`, async () => {
    await openCatalogue(toolset);
    await app.click("Connect", BUTTON);
    await app.click("Open", row("forecast"));
    await app.fill("city", "Oslo", INPUTS);
    await app.click("Send", BUTTON);
    await app.waitForText(/Sunny in Oslo[\s\S]+21\.5/, OUTCOME);
    assert.equal(await app.execute(() => document.querySelector("[data-outcome] img").naturalWidth), 1);
    await app.screenshot(`mcp-result-${toolset}`);

    await app.click("Live catalogue");
    await app.click("Open", row("book"));
    await app.waitForNoText("Sunny in Oslo");
    await app.click("Send", BUTTON);
    await app.fill("seats", "4");
    await app.click("Accept");
    await app.waitForText("accept 4", OUTCOME);
  });
}

test("Drupal: sync explains a difference, and the form mirrors the config", async () => {
  await openCatalogue("Site");
  await app.click("Connect", BUTTON);
  await app.waitForText("drush cache:rebuild", row("missing"));
  await app.screenshot("drupal-sync");
  await app.click("Open", row("purge"));
  await app.waitForText(/Let only dedicated accounts call it[\s\S]+lists every enabled tool/);
  assert.equal(await app.value("Wire name"), "tool_api__purge");
  const title = await app.find("Title · English");
  assert.deepEqual([await title.getValue(), await title.getProperty("readOnly")], ["Label of purge", true]);
  await app.screenshot("drupal-form");

  await app.fill("Tool API plugin", "gon");
  const offered = (input) => [...input.list.options].map(({ value }) => value);
  assert.deepEqual(await app.execute(offered, await app.find("Tool API plugin")), ["belt:gone"]);
  await app.fill("Tool API plugin", "belt:purge_all");
  await app.click("Save", BUTTON);
  await app.waitForNoText("Unsaved changes");
  assert.equal((await storedTool("Site", "purge")).drupal.tool_id, "belt:purge_all");
});

test("the settings and the palette both start a refresh", async () => {
  await app.click("Toolset settings");
  site.tools.push(bridgedTool("second"));
  await app.click("Refresh", BUTTON);
  await app.waitForText("Read 2 tools", REPORT);

  site.tools.push(bridgedTool("third"));
  await app.press("Ctrl+k");
  await app.click("Refresh the tools from the live catalogue");
  await app.waitForText("Read 3 tools", REPORT);
});

test("the report fits a small window in Russian", async () => {
  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("missing", { role: "option" });
  await app.find("Плагин Tool API");
  await app.screenshot("drupal-form-ru");
  await app.click("Сменить набор");
  await app.click("Appointments");
  await app.click("Каталог сервера");
  await app.click("Сравнить");
  await app.waitForText("Ничего не сохранено", REPORT);
  await app.screenshot("sync-ru");
  assert.ok(await app.execute(() => document.documentElement.scrollWidth <= window.innerWidth));
});
