import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, json, sandbox } from "../support/index.js";
import { openTool, send } from "../support/panel.js";

const SECRET = "the-tools-own-secret";
const DIALOG = { within: "[role=dialog]" };
const SIDEBAR = { within: "aside" };
const row = (name) => ({ within: `[data-deleted="${name}"]` });

const box = await sandbox();
const endpoint = await bridgeMock(SECRET, () => json({ content: "shipped" }));
const tool = (name) => ({ name, description: `Runs ${name}`, url: endpoint.url(), cases: [{ name: "usual" }] });
await box.seed({ tools: ["alpha", "beta", "gamma"].map(tool) });
await box.ok(["secret", "set", "shop/beta"], { stdin: SECRET });
const app = await box.window();

const names = async () => (await box.ok(["export", "shop"])).json.tools.map(({ name }) => name);

async function deleteMarked() {
  await app.execute(() => document.querySelector("[role=listbox]").focus());
  await app.press("Delete");
  await app.waitForText("for 30 days", DIALOG);
  await app.click("Delete", DIALOG);
}

test("Undo reopens the tool with its unsaved edits, and survives a double click", async () => {
  await openTool(app, "beta");
  assert.doesNotMatch(await app.text("aside"), /Deleted/);
  await app.fill("Description", "Saved later");
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
  await app.fill("Description", "Never saved");
  await deleteMarked();
  await app.waitForText("Deleted · 1", SIDEBAR);
  await app.waitForText("alpha", { within: "h1" });
  await app.screenshot("deleted-undo");
  await app.doubleClick("Undo");
  await app.waitForText("beta", { within: "h1" });
  await app.waitForNoText("Deleted", SIDEBAR);
  assert.equal(await app.value("Description"), "Never saved");
  assert.deepEqual(await names(), ["alpha", "beta", "gamma"]);
});

test("after a restart a tool comes back with its secret, cases, draft and versions", async () => {
  await deleteMarked();
  await app.waitForText("Moved beta to Deleted.");
  await app.restart();
  await app.click("Deleted · 1");
  await app.waitForText(/Saved later\s+Deleted .+ · 30 days left · 1 case · 1 secret/, row("beta"));
  await app.click("Restore", row("beta"));
  await app.waitForText("Nothing is in Deleted");
  await openTool(app, "beta");
  assert.equal(await app.value("Description"), "Never saved");
  assert.equal((await send(app, endpoint)).verified, true);
  await app.click("Saved cases", { role: "tab" });
  await app.waitForText("usual");
  await app.click("Versions", { role: "tab" });
  await app.waitForText("Earlier versions");
});

test("a selection is deleted and undone, and a taken name gets a number", async () => {
  await openTool(app, "alpha");
  await app.press("Shift+ArrowDown");
  await app.waitForText("2 tools selected");
  await app.click("Delete", { role: "button", within: "main" });
  await app.click("Delete", DIALOG);
  await app.waitForText("Moved 2 tools to Deleted.");
  const [{ id: toolset }] = await app.command("toolsets");
  const namesake = { ...(await app.command("blank_tool")), name: "alpha", url: endpoint.url() };
  await app.command("save_tool", { save: { toolset, id: null, version: null, tool: namesake, secrets: [] } });
  await app.click("Undo");
  await app.waitForText("alpha is back as alpha_2");
  await app.waitForText("alpha_2", { within: "h1" });
  assert.deepEqual(await names(), ["alpha_2", "beta", "gamma", "alpha"]);
});

test("deleting a toolset says that its Deleted goes too", async () => {
  await app.click("Switch toolset");
  await app.click("Delete toolset");
  await app.waitForText("So do the tools in its Deleted. This cannot be undone.", DIALOG);
  await app.click("Cancel", DIALOG);
});

test("Delete for good and Empty ask first", async () => {
  await openTool(app, "alpha_2");
  await app.press("Shift+ArrowDown", "Shift+ArrowDown");
  await app.waitForText("3 tools selected");
  await deleteMarked();
  await app.waitForText("Deleted · 3", SIDEBAR);
  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.press("Ctrl+k");
  await app.click("Удалённые");
  await app.waitForText("ещё 30 дней · 1 сценарий · 1 секрет", row("beta"));
  await app.screenshot("deleted-ru");

  await app.click("Удалить навсегда", row("beta"));
  await app.waitForText("Удалить «beta» навсегда?", DIALOG);
  await app.click("Удалить навсегда", DIALOG);
  await app.waitForText("Удалённые · 2", SIDEBAR);
  await app.click("Очистить");
  await app.click("Отмена", DIALOG);
  assert.equal((await app.command("deleted_tools", { toolset: null })).length, 2);
  await app.click("Очистить");
  await app.click("Удалить навсегда", DIALOG);
  await app.waitForText("В «Удалённых» пусто");
  assert.deepEqual([await app.command("deleted_tools", { toolset: null }), await names()], [[], ["alpha"]]);
});
