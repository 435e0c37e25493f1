import assert from "node:assert/strict";
import { test } from "node:test";
import { AGENT_SECRET, AGENT_TOOLS, agentCall, agentHandler } from "../support/agents.js";
import { sandbox } from "../support/index.js";
import { openResultTab, openTool, runState, send } from "../support/panel.js";

const box = await sandbox();
const handler = await agentHandler();
const tools = AGENT_TOOLS.map((tool) => ({ ...tool, url: handler.url("/hooks/tools") }));
await box.seed({ platform: "custom", auth: { type: "signature" }, tools });
const app = await box.window();

const saved = async () => (await box.ok(["export", "shop"])).json;
const line = (subject) => app.text(`[data-subject="${subject}"]`);

async function examine() {
  await app.click("History");
  await app.click("Signature doctor");
  await app.fill("Captured request", agentCall().raw);
  await app.fill("Your handler’s reply", '{"output": "Shipped on Monday", "trace": "t-5521"}');
  await app.click("Examine");
}

test("a pasted request is proved once there is a secret, and a place can be changed", async () => {
  await examine();
  await app.waitForText("needs your secret");
  assert.match(await line("tool"), /\/tool.*a tool of yours/s);
  await box.ok(["secret", "set", "shop"], { stdin: AGENT_SECRET });
  await app.waitForText("reproduced with your secret");
  assert.match(await line("result"), /\/output.*a guess/s);
  await app.execute(() => document.querySelector("[data-lesson] summary").click());
  await app.waitForText('"call_id": "c_{id}"');
  assert.doesNotMatch(await app.text(), /canary|A-1042/i);
  await app.screenshot("learning-lesson");

  await app.click("The model reads: /output");
  await app.click("/trace");
  await app.waitForText("your choice");
  assert.equal((await saved()).envelope, undefined);
});

test("one press adopts it, beside unsaved edits, and the handler then accepts a call", async () => {
  await app.click("Toolset settings");
  await app.fill("Name", "renamed");
  await examine();
  await app.waitForText("settings have unsaved edits");
  await app.doubleClick("Use for this toolset");
  await app.waitForText("Tooldesk already sends this");
  assert.equal(await app.has("Use for this toolset"), false);

  await app.click("Toolset settings");
  assert.equal(await app.value("Name"), "renamed");
  await app.fill("Name", "shop");
  assert.equal(await app.value("Signed text"), "{timestamp}.{body}");
  const { envelope, ids } = await saved();
  assert.deepEqual([envelope.body.call_id, envelope.result, ids.tenant], ["c_{id}", "/output", "acme"]);

  await openTool(app, "issue_refund");
  await send(app, handler);
  await runState(app, /succeeded/);
  await app.waitForText("issue_refund ran with");
  box.assertNotOnDisk("Canary", AGENT_SECRET);
});

test("a signature's trace shows the URL that was signed, less its secret", async () => {
  const signing = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{url}{body}" };
  const find = { name: "find", url: handler.url("/find"), http: { fixed: [{ place: "query", name: "token" }] } };
  const file = box.toolsetFile({ platform: "custom", auth: { type: "signature" }, signing, tools: [find] });
  await box.ok(["import", file, "--theirs", "--yes"]);
  await box.ok(["secret", "set", "shop/find", "--private", "token"], { stdin: "canary-token" });
  await openTool(app, "find");
  assert.equal((await send(app, handler)).query.get("token"), "canary-token");
  await openResultTab(app, "Signature");
  await app.waitForText(/\{url\}\s+http:\S+\/find\?token=/);
  assert.doesNotMatch(await app.text(), /canary/);
});

test("an unsaved edit of what a lesson changes is asked about, and never saved over it", async () => {
  await app.click("Toolset settings");
  await app.fill("Signed text", "{body}!");
  await examine();
  await app.click("Use for this toolset");
  await app.waitForText("Saved in the toolset’s settings");
  await app.click("Toolset settings");
  await app.waitForText("{timestamp}.{body}", { within: "[data-conflicts]" });
  assert.equal((await saved()).signing.signed, "{timestamp}.{body}");
});

test("once only a masked copy is left, a signature in Authorization is not taken for a key", async () => {
  const [{ id: toolset }] = await app.command("toolsets");
  const text = `POST /hooks/tools HTTP/1.1\nAuthorization: HMAC ${"5a".repeat(32)}\n\n{"tool":"issue_refund","input":{}}`;
  const { id } = await app.command("paste_request", { toolset, text, pass_to: null });
  const lesson = () => app.command("incoming_lesson", { id, choices: {} });
  assert.equal((await lesson()).lesson.adoption.auth, null);
  await app.restart();
  assert.equal(await lesson(), null);
});
