import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox, until } from "../support/index.js";
import { methods, sessionServer } from "../support/mcp.js";
import { OUTCOME, openResultTab, openTool, runState } from "../support/panel.js";
import { isRunning } from "../support/programs.js";
import { stdioServer } from "../support/stdio.js";

const KEY = "window-canary-9034";
const LINE = { within: "[data-session]" };
const BUTTON = { role: "button" };

const box = await sandbox();
const program = stdioServer(box, "initialize");
const remote = await sessionServer();
const tools = ["count", "work", "wait", "ask", "grow", "crash"].map((name) => ({ name }));
const setKey = (value) => box.ok(["secret", "set", "Counter", "--private", "API_KEY"], { stdin: value });
await box.seed({ name: "Counter", ...program.toolset, tools });
await setKey(KEY);
for (const name of ["Remote", "Twin"]) {
  const forecast = { name: "fail", cases: [{ name: "fails", expect: { ok: false } }] };
  await box.seed({ name, platform: "mcp", base_url: remote.url("/mcp"), tools: [forecast] });
}
const app = await box.window();
const running = () => program.noted("start").filter(isRunning).length;
const handshakes = () => methods(remote).filter((method) => method === "initialize").length;

async function send(tool, shown) {
  if (tool) await openTool(app, tool);
  await app.click("Send", BUTTON);
  if (shown) await app.waitForText(shown, OUTCOME);
}

const counts = (number, tool = "count") => send(tool, new RegExp(`^${number}$`, "m"));

async function openToolset(name) {
  await app.click("Switch toolset");
  await app.click(name);
}

test("each Send goes to the same process, and Reconnect starts another", async () => {
  await openToolset("Counter");
  await openTool(app, "count");
  await app.waitForText("Not connected", LINE);
  await send(null);
  await app.click("Allow");
  await app.waitForText(/Connected · counter 1\.0\.0 · MCP 2025-11-25/, LINE);
  await runState(app, /succeeded/);
  await counts(2, null);
  await openResultTab(app, "Response");
  await app.waitForText("Line from its standard output", OUTCOME);
  await openResultTab(app, "Result");

  await app.click("Reconnect", LINE);
  await until(() => program.noted("start").length === 2, "a second start");
  await app.waitForText("Connected", LINE);
  await counts(1, null);
  assert.equal(running(), 1);
});

test("progress shows while a call runs, and Cancel keeps the session", async () => {
  await send("wait", "3/4 Holding secret hidden");
  assert.equal(await app.execute(() => document.querySelector("[data-outcome] progress").value), 75);
  await app.screenshot("session-progress");
  await app.click("Cancel", OUTCOME);
  await runState(app, /cancelled/);
  await counts(2);
});

test("work that waits for its turn says so, and a call that is cancelled there is never sent", async () => {
  await send("wait", "3/4");
  await send("count", "Waiting for an earlier call");
  await app.click("Cancel", OUTCOME);
  await app.waitForText("Cancelled before the call was sent", OUTCOME);
  await app.click("Live catalogue");
  await app.click("Preview");
  await app.waitForText("Waiting for an earlier call");
  await app.click("Cancel");
  await openTool(app, "wait");
  await app.click("Cancel", OUTCOME);
  await runState(app, /cancelled/);
});

test("a run keeps what the server said, masked", async () => {
  await send("work", "key is secret hidden");
  await runState(app, /succeeded/);
  await app.waitForText(/debug\s+db: \{"key":"secret hidden"\}/, { within: "[data-run]" });
  await app.screenshot("session-log");
  assert.ok(!(await app.text()).includes(KEY));
});

test("a question has its defaults, and its untouched required field is not accepted", async () => {
  await send("ask");
  await app.waitForText("Who books?");
  assert.equal(await app.value("seats"), "2");
  await app.click("Accept");
  await app.waitForText(/name[\s\S]*required/i, { within: "[role=dialog] [data-finding]" });
  await app.screenshot("session-question");
  await app.fill("name", "Ada");
  await app.click("Accept");
  await runState(app, /succeeded/);
  const [{ id }] = (await box.ok(["history", "Counter", "--json"])).json.runs;
  const answered = JSON.parse((await box.ok(["history", "--show", String(id), "--json"])).json.model_text);
  assert.deepEqual(answered, { name: "Ada", seats: 2, room: "garden", smoking: false });
});

test("a change of tools offers a Refresh, which is in the same session", async () => {
  await send("grow");
  await app.click("Tools changed", LINE);
  await app.waitForText("Read 8 tools");
  await app.waitForNoText("Tools changed", LINE);
  await app.waitForText("key is secret hidden", { within: "[data-server-log]" });
  await app.screenshot("session-catalogue");
  await counts(3);
});

test("a crash ends the session and says why, and the next Send starts afresh", async () => {
  await send("crash", /status 7[\s\S]+Out of cheese/);
  await app.waitForText(/Session ended.*status 7/, LINE);
  await app.screenshot("session-crash");
  await counts(1);
  assert.equal(program.noted("crash").length, 1);
});

test("Disconnect cuts a call short, and a new secret from a terminal ends the session", async () => {
  await send("wait", "3/4");
  await app.click("Disconnect", LINE);
  await app.waitForText("You disconnected", OUTCOME);
  await until(() => running() === 0, "the program's end");

  await counts(1);
  await setKey("another-canary-5512");
  await app.waitForText(/Session ended.*credentials/, LINE);
  await until(() => running() === 0, "the program's end");
});

test("a consent that is withdrawn in a terminal ends the window's program", async () => {
  await send(null);
  await app.click("Allow");
  await app.waitForText("Connected", LINE);
  await box.ok(["program", "Counter", "--withdraw"]);
  await app.waitForText(/Session ended.*withdrawn/, LINE);
  await until(() => running() === 0, "the program's end");
});

test("over HTTP, Send and cases keep one session for each toolset, and a forgotten one is replaced", async () => {
  await openToolset("Remote");
  await send("fail", "No luck");
  await send(null);
  await until(() => methods(remote).filter((method) => method === "tools/call").length === 2, "a second call");
  await app.click("Saved cases", { role: "tab" });
  await app.click("Run all");
  await until(() => methods(remote).filter((method) => method === "tools/call").length === 3, "the case");
  assert.equal(handshakes(), 1);

  remote.restart();
  await send(null, "no longer knew the earlier session");
  await openToolset("Twin");
  await send("fail", "No luck");
  assert.deepEqual([handshakes(), remote.sessions.size], [3, 2]);
});

test("a session ends with its toolset, and when the window closes", async () => {
  const { id } = (await app.command("toolsets")).find(({ name }) => name === "Remote");
  await app.command("delete_toolset", { id });
  await until(() => remote.sessions.size === 1, "the end of one session");
  await app.resize(1200, 740);
  await app.xdotool("key", "ctrl+q");
  await until(() => remote.sessions.size === 0, "the end of the other");
});
