import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, deferred, hang, json, sandbox } from "../support/index.js";
import { openTool } from "../support/panel.js";

const SECRET = "a-signing-secret";
const LIST = { within: "[aria-label=Calls]" };
const DETAIL = { within: "[aria-label='The chosen call']" };
const UNKNOWN = /outcome unknown[\s\S]+may or may not have acted/;

const box = await sandbox();
const endpoint = await bridgeMock(SECRET, hang);
await box.seed({ secret: SECRET, tools: [{ name: "refund", url: endpoint.url() }] });
const app = await box.window();

async function sendFromPanel() {
  await openTool(app, "refund");
  await app.click("Send", { role: "button" });
}

test("a call that the window or a terminal is waiting on turns into its result", async () => {
  for (const [start, content] of [
    [sendFromPanel, "answered the window"],
    [() => void box.spawn(["call", "shop/refund"]), "answered the terminal"],
  ]) {
    const reply = deferred();
    endpoint.handler = () => reply.promise;
    const number = endpoint.requests.length + 1;
    await start();
    await endpoint.request(number);
    await app.click("History");
    await app.waitForText(UNKNOWN, DETAIL);
    reply.resolve(json({ content }));
    await app.waitForText(content, DETAIL);
    await app.waitForNoText("outcome unknown");
  }
  assert.equal((await app.command("history", { query: {} })).length, 2);
});

test("a call that a kill cut short is in Earlier calls, with its request", async () => {
  endpoint.handler = hang;
  await sendFromPanel();
  const { json: sent } = await endpoint.request(3);
  await app.restart();
  await app.click("Earlier calls");
  await app.waitForText("outcome unknown", LIST);
  await app.waitForText(UNKNOWN, DETAIL);
  await app.screenshot("history-unknown");
  await app.click("Request", { role: "tab" });
  await app.waitForText(sent.invocationId, DETAIL);
});
