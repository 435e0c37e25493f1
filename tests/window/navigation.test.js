import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, json, sandbox, senlerMock, until } from "../support/index.js";
import { APP } from "../support/sandbox.js";

const TOOLS = 2000;
const LIST = { within: "aside [role=listbox]" };
const TITLE = { within: "h1" };

const box = await sandbox();
await box.seed({ name: "large", tools: Array.from({ length: TOOLS }, (_, index) => ({ name: `tool_${index}` })) });
const app = await box.window();

/** Types wherever the focus is. */
async function type(text) {
  await app.browser.elementSendKeys(Object.values(await app.browser.getActiveElement())[0], text);
}

async function runFromPalette(text) {
  await app.press("Ctrl+k");
  await app.waitForText("Commands");
  await type(text);
  await app.waitForText(text, { within: "[cmdk-item][data-selected=true]" });
  await app.press("Enter");
}

async function tabTo(selector) {
  for (let presses = 0; presses < 40; presses++) {
    if (await app.execute((wanted) => document.activeElement.matches(wanted), selector)) return;
    await app.press("Tab");
  }
  assert.fail(`Tab never reached ${selector}`);
}

test("a long list draws only the rows in view, and the keyboard reaches its end", async () => {
  await app.click("tool_1", LIST);
  await app.press("End");
  await app.waitForText(`tool_${TOOLS - 1}`, TITLE);
  await app.waitForText(`tool_${TOOLS - 1}`, LIST);
  await app.press("ArrowUp");
  await app.waitForText(`tool_${TOOLS - 2}`, TITLE);
  assert.ok((await app.execute(() => document.querySelectorAll("[role=option]").length)) < 50);
});

test("the palette opens a tool, and the list scrolls to it", async () => {
  await runFromPalette("tool_777");
  await app.waitForText("tool_777", TITLE);
  await app.waitForText("tool_777", { within: "[role=option][aria-selected=true]" });
});

test("search narrows the list, and all that it found can be changed at once", async () => {
  await app.press("Ctrl+p");
  await type("TOOL_19");
  await app.waitForText(/Tools · 111\b/i);
  await app.press("Enter", "Ctrl+a");
  await app.waitForText("111 tools selected");
  await app.click("Disable", { role: "button" });
  await app.waitForText("disabled", LIST);
  const { tools } = JSON.parse((await box.ok(["export", "large"])).stdout);
  assert.equal(tools.filter((tool) => tool.enabled === false).length, 111);
});

test("the main job is done by keyboard alone", async () => {
  const endpoint = await bridgeMock("typed-by-hand", ({ json: call }) => json({ content: `Found ${call.toolName}` }));
  await app.press("Ctrl+Shift+n");
  await app.waitForText("Platform");
  await type("keys");
  await app.press("Tab", ...Array(5).fill("ArrowDown"));
  await app.waitForText("BridgeMCP", { within: "label:has(:checked)" });
  await app.press("Enter");
  await app.waitForText("This toolset has no tools yet");

  await app.press("Ctrl+n");
  await app.waitForText("New tool", TITLE);
  await type("lookup");
  await tabTo("[data-field=url] input");
  await type(endpoint.url());
  await tabTo("[data-field=secret] input");
  await type("typed-by-hand");
  await app.press("Ctrl+s");
  await app.waitForText("signed", LIST);
  await app.press("Ctrl+Enter");
  await app.waitForText("Found lookup");
  assert.ok(endpoint.last.verified);
});

test("a menu opens by key and by pointer, closes by its button, and gives the focus back", async () => {
  const menu = { within: "[role=menu]" };
  const focused = () => app.execute(() => document.activeElement.role ?? document.activeElement.title);
  await app.execute((button) => button.focus(), await app.find("Switch toolset"));
  await app.press("Enter");
  await app.waitForText("New toolset", menu);
  await app.press("Escape");
  await until(async () => (await focused()) === "Switch toolset", "its button");
  await app.press("ArrowDown");
  await until(async () => (await focused()) === "menuitem", "its first item");
  await app.press("Escape");
  await app.waitForNoText(/\S/, menu);
  await app.click("Switch toolset");
  await app.waitForText("New toolset", menu);
  await app.click("Switch toolset", { within: "aside" });
  await app.waitForNoText(/\S/, menu);
});

test("the language and the theme change at once", async () => {
  await runFromPalette("Switch language");
  await app.waitForText("Настройки набора");
  await app.click("Настройки", { within: "footer" });
  await app.click("Тёмная");
  assert.equal(await app.execute(() => getComputedStyle(document.documentElement).colorScheme), "dark");
  await app.click("English", { within: "main" });
  await app.waitForText("Toolset settings");
});

test("a second start leaves one window", async () => {
  assert.equal((await box.exec(APP, [], { env: app.env })).code, 0);
  const { stdout } = await app.xdotool("search", "--onlyvisible", "--name", "^Tooldesk$");
  assert.equal(stdout.match(/\d+/g).length, 1);
});

test("the page may call nothing of Tauri's own", async () => {
  const refusal = await app.browser.executeAsync((done) => {
    window.__TAURI_INTERNALS__.invoke("plugin:window|title").then(done, (error) => done(String(error)));
  });
  assert.match(refusal, /not allowed/);
});

test("quitting from the native menu warns of a queued delivery", async () => {
  const handler = await senlerMock("a-long-secret", () => json({}, 503));
  const execution = { mode: "background", timeout_s: 10, retry: "1d" };
  const tools = [{ name: "refund", url: handler.url(), execution }];
  await box.seed({ name: "queued", platform: "senler", secret: "a-long-secret", tools });
  await box.run(["call", "queued/refund"]);

  await app.resize(1200, 740);
  await app.xdotool("key", "ctrl+q");
  await app.waitForText("Quit with a delivery still queued?");
  await app.click("Cancel");
  await app.xdotool("key", "ctrl+q");
  await app.waitForText("Quit with a delivery still queued?");
  await app.xdotool("key", "Tab", "Return");
  await until(async () => (await app.nativeWindows()).length === 0, "the window to close");
});

test("the window opens again at the size that it had", async () => {
  await until(() => box.filesContaining('"width": 1200').length > 0, "the window's state to be stored");
  box.start(APP, [], { env: app.env });
  await until(async () => {
    const [window] = await app.nativeWindows();
    return window && /Geometry: 1200x7\d\d/.test((await app.xdotool("getwindowgeometry", window)).stdout);
  }, "a window of that size");
});
