import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { exported } from "../support/editing.js";
import { sandbox } from "../support/index.js";
import { sessionServer } from "../support/mcp.js";
import { openTool } from "../support/panel.js";

const box = await sandbox();
const weather = await sessionServer({
  admits: ({ headers }) => headers.authorization === "Bearer canary-token-1" || "mcp-session-id" in headers,
});
const mcpServers = {
  weather: { type: "http", url: weather.url("/mcp"), headers: { Authorization: "Bearer canary-token-1" } },
  search: {
    command: "uvx",
    args: ["search-mcp", "--api-key", "canary-key-2"],
    env: { SEARCH_TOKEN: "YOUR_TOKEN", LEVEL: "debug" },
    autoApprove: ["find"],
  },
  unwanted: { command: "npx", args: ["-y", "unwanted-mcp"] },
  off: { url: "https://off.example.test/mcp", disabled: true },
};
const app = await box.window();
const showRow = (name) => app.clickOn(`[data-import-row="${name}"]`);

test("a pasted configuration gives a toolset for each ticked server, and leads to Connect", async () => {
  await app.click("Import");
  await app.fill("Pasted text", JSON.stringify({ mcpServers }));
  await app.waitForText("4 servers");
  await app.click("unwanted");
  await showRow("search");
  await app.waitForText(/SEARCH_TOKEN.*not set/s);
  assert.doesNotMatch(await app.text("[data-import-detail]"), /canary/);
  await app.screenshot("import-servers");
  await app.click("Import 2 servers");
  await app.waitForText("Not set: SEARCH_TOKEN");
  await app.screenshot("import-servers-done");
  assert.deepEqual((await app.command("toolsets", {})).map(({ name }) => name).sort(), ["search", "weather"]);
  assert.equal(weather.requests.length, 0);

  await app.click("Go to Connect: weather");
  await app.click("Connect", { role: "button" });
  await app.waitForText("forecast");
});

test("the checkup finds that the imported server checks its key only at the handshake", async () => {
  await openTool(app, "forecast");
  await app.click("Checkup", { role: "tab" });
  await app.fill("city", "Oslo");
  await app.waitForText("Sends 7 real calls to");
  const kept = [...weather.sessions.keys()];
  await app.click("Run checkup");
  await app.click("Allow", { role: "button" });
  await app.waitForText("2 failed");
  await app.waitForText("checked only at the handshake", { within: '[data-probe="unsigned"]' });
  await app.screenshot("checkup-mcp");
  assert.deepEqual([kept.length, [...weather.sessions.keys()]], [1, kept]);
});

test("a program is checked once it is allowed", async () => {
  const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
  const command = ["node", fileURLToPath(new URL("../support/checked-server.js", import.meta.url)), "crashes"];
  const tools = [{ name: "forecast", input_schema, operation: "read" }];
  await box.seed({ name: "local", platform: "mcp", command, tools });
  await app.reload();
  await app.click("Switch toolset");
  await app.click("local", { role: "menuitem" });
  await openTool(app, "forecast");
  await app.click("Checkup", { role: "tab" });
  await app.fill("city", "Oslo");
  await app.waitForText("Sends 3 real calls to");
  await app.click("Run checkup");
  await app.click("Allow", { role: "button" });
  await app.waitForText("1 failed");
  await app.waitForText("a program on this computer", { within: '[data-probe="unsigned"]' });
  await app.click("Request and reply: Bad arguments get a readable error");
  await app.screenshot("checkup-program");
});

test("a file that is read again after a rename changes the same toolset", async () => {
  const { id } = (await app.command("toolsets", {})).find(({ name }) => name === "search");
  const file = box.write("mcp.json", { mcpServers: { search: mcpServers.search } });
  await box.ok(["import", file]);
  const { toolset, version } = await app.command("toolset", { id });
  await app.command("save_toolset", { id, version, toolset: { ...toolset, name: "finder" }, secrets: [] });
  box.write("mcp.json", {
    mcpServers: { ...mcpServers, weather: undefined, search: { ...mcpServers.search, command: "pipx" } },
  });

  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("Импорт и экспорт");
  await app.openFile("Файл…", file, "Выбрано 2 из 3");
  await showRow("finder");
  await app.screenshot("import-servers-ru");
  await app.click("Импортировать 2 сервера");
  await app.waitForText("Импортировано серверов: 2");
  await app.screenshot("import-servers-done-ru");
  assert.equal((await exported(box, "finder")).command[0], "pipx");
});
