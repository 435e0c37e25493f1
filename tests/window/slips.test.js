// A slip of the hand loses nothing: a double click, a key on hidden tools, a click beside a dialog, an early export.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, sandbox, senlerMock, until } from "../support/index.js";
import { openTool, send } from "../support/panel.js";

const SECRET = "the-application-secret";
const DIALOG = { within: "[role=dialog]" };
const UNSAVED = { within: "[data-unsaved-edits]" };
const SEARCH = "Search";

const box = await sandbox();
const endpoint = await senlerMock(SECRET, () => json({ error: "busy" }, 503));
const tool = (name) => ({
  name,
  url: endpoint.url(),
  execution: { mode: "background", timeout_s: 30, retry: "1d" },
  input_schema: { type: "object", properties: { note: { type: "string" } } },
});
await box.seed({ platform: "senler", secret: SECRET, tools: ["alpha", "beta", "gamma"].map(tool) });
const fixed = ["X-A", "X-B", "X-C"].map((name) => ({ place: "header", name, value: "1" }));
await box.seed({ name: "web", platform: "http", tools: [{ name: "get", url: endpoint.url(), http: { fixed } }] });
const app = await box.window();

const dialogs = () => app.execute(() => document.querySelectorAll("[role=dialog]").length);
const settle = () => app.xdotool("sleep", 1);
const clickOutside = () => app.xdotool("mousemove", 20, 500, "sleep", 0.6, "click", 1);
const focusList = () => app.execute(() => document.querySelector("[role=listbox]").focus());

test("a double click on Cancel gives up one delivery", async () => {
  for (const name of ["alpha", "beta", "gamma"]) {
    await openTool(app, name);
    await send(app, endpoint);
  }
  await app.click("History");
  await app.click("Queue");
  await app.waitForText("gamma", { within: "[data-delivery]" });
  await app.doubleClick("Cancel", { within: "main" });
  await settle();
  assert.equal((await app.command("queue")).length, 2);
});

test("a double click does not close the question that it opened", async () => {
  await openTool(app, "alpha");
  await app.doubleClick("Remove note");
  await settle();
  await app.click("Cancel", DIALOG);
});

test("Delete reaches only the tools that the list marks, and names them", async () => {
  await openTool(app, "alpha");
  await app.press("Shift+ArrowDown");
  await app.waitForText(/2 tools selected\s+alpha, beta/);
  await app.press("Delete");
  await app.waitForText(/Delete 2 tools\?\s+alpha, beta/, DIALOG);
  await app.screenshot("delete-several");
  await app.click("Cancel", DIALOG);

  await app.fill(SEARCH, "gamma");
  await app.waitForNoText("2 tools selected");
  await app.waitForNoText("alpha", { within: "[role=listbox]" });
  await focusList();
  await app.press("Delete");
  await app.fill(SEARCH, "");
  await app.click("History");
  await focusList();
  await app.press("Delete");
  await settle();
  assert.equal(await dialogs(), 0);
});

test("of two quick steps that extend the selection, neither is lost", async () => {
  await openTool(app, "alpha");
  await app.browser.executeAsync(async (done) => {
    const step = { key: "ArrowDown", shiftKey: true, bubbles: true };
    for (const _ of [1, 2]) {
      document.querySelector("aside [role=listbox]").dispatchEvent(new KeyboardEvent("keydown", step));
      await new Promise((resolve) => setTimeout(resolve));
    }
    done();
  });
  await app.waitForText("3 tools selected");
  await app.click("Clear selection");
});

test("a dialog asks before it drops what was typed", async () => {
  await openTool(app, "alpha");
  await app.click("Saved cases", { role: "tab" });
  await app.click("New case");
  await app.find("Fill with an example", DIALOG);
  await app.press("Escape");
  await until(async () => (await dialogs()) === 0, "the untouched dialog to close");

  await app.click("New case");
  await app.click("JSON");
  await app.fill("Arguments as JSON", '{"note": "pasted"}');
  for (const dismiss of [clickOutside, () => app.press("Escape"), () => app.click("Close")]) {
    await dismiss();
    await app.waitForText("Discard what you typed?");
    await app.screenshot("dialog-discard");
    await app.click("Keep editing");
    assert.match(await app.value("Arguments as JSON"), /pasted/);
  }
  await app.press("Escape");
  await app.click("Discard");
  await until(async () => (await dialogs()) === 0, "both dialogs to close");

  await app.press("Ctrl+Shift+N");
  await app.type("Name", "draft");
  await app.press("Escape");
  await app.click("Keep editing");
  await app.click("Cancel");
  await until(async () => (await dialogs()) === 0, "Cancel to close it without a question");
});

test("exporting and sharing name what has unsaved edits, and open it", async () => {
  await app.click("Toolset settings");
  await app.fill("Name", "shop_2");
  await openTool(app, "beta");
  await app.click("Definition", { role: "tab" });
  await app.fill("Description of note", "Not saved");
  await app.press("Ctrl+Shift+E");
  await app.waitForText(/Unsaved edits are left out[\s\S]+beta\s+Toolset settings/, UNSAVED);
  await app.screenshot("export-unsaved");
  await app.click("Toolset settings", UNSAVED);
  await app.click("Share with secrets");
  await app.waitForText("beta", UNSAVED);
  await app.screenshot("share-unsaved");
  await app.click("beta", UNSAVED);
  await app.waitForText("beta", { within: "h1" });
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
  await app.press("Ctrl+Shift+E");
  await app.waitForText(/save it\.\s+Toolset settings/, UNSAVED);
});

test("a double click removes one fixed value, though the next row gets the same button", async () => {
  await app.click("Switch toolset");
  await app.click("web", { role: "menuitem" });
  await app.doubleClick("Remove this fixed value");
  await settle();
  assert.equal(await app.value("Name of the fixed value"), "X-B");
});
