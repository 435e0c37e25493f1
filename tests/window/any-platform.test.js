import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";
import { INPUTS, OUTCOME, openTool, runState, send, storedNote } from "../support/panel.js";

const SECRET = "canary-own-service-4410";
const hmac = (secret, text) => createHmac("sha256", secret).update(text).digest("hex");
const REQUEST = { within: "[data-preview=request]" };
const READING = { within: "[data-preview=reading]" };

const box = await sandbox();
const service = await mock(() => json({ output: "Shipped" }), {
  verify: ({ headers, body }) =>
    headers["x-signature"] === hmac(SECRET, body) || headers["x-hub-signature-256"] === `sha256=${hmac(SECRET, body)}`,
});
const app = await box.window();

/** Takes the steps as a user with a mouse would: a field costs a click unless it has the focus, and a list two. */
async function countClicks(steps) {
  let clicks = 0;
  for (const [action, name, value] of steps) {
    const hasFocus =
      action === "fill" && (await app.execute((it) => it === document.activeElement, await app.find(name)));
    clicks += hasFocus ? 0 : { click: 1, fill: 1, choose: 2, waitForText: 0 }[action];
    await app[action](name, value);
  }
  await runState(app, /succeeded/);
  assert.equal(service.last.verified, true);
  return clicks;
}

const firstCall = (name) => [
  ["click", "Create"],
  ["waitForText", "no tools yet"],
  ["click", "New tool"],
  ["fill", "System name", name],
  ["fill", "URL", service.url()],
  ["fill", "Signing secret", SECRET],
  ["click", "Send"],
];

test("from an empty window, a signed 200 from one's own service takes at most ten clicks", async () => {
  const clicks = await countClicks([
    ["click", "New toolset"],
    ["fill", "Name", "Support bot"],
    ["choose", "Preset", "GitHub"],
    ...firstCall("find_order"),
  ]);
  assert.ok(clicks <= 10, `${clicks} clicks`);
  assert.equal(service.last.json.tool, "find_order");
  await app.waitForText("GitHub · X-Hub-Signature-256");
  await app.screenshot("custom-tool");
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved");
});

test("the envelope's preview follows each edit, and a bad one cannot be saved", async () => {
  await app.click("Toolset settings");
  await app.waitForText('"tool":"find_order"', REQUEST);
  await app.fill("Body", '{"input": "{arguments}", "meta": {"who": "{user}"}}');
  await app.waitForText(/\/meta\/who\s+\{user\} is not a placeholder/, { within: "[data-field='envelope.body']" });
  await app.click("Save");
  const [{ id }] = await app.command("toolsets");
  assert.equal((await app.command("toolset", { id })).toolset.envelope, null);

  await app.fill("Body", '{"name": "{tool}", "tenant": "{ids.tenant}", "input": "{arguments}"}');
  await app.fill("ids.tenant", 'ac"me');
  const body = '{"name":"find_order","tenant":"ac\\"me","input":{}}';
  await app.waitForText(body, REQUEST);
  const [, sampleSecret] = (await app.text(REQUEST.within)).match(/sample secret (\w+)/);
  await app.waitForText(hmac(sampleSecret, body), REQUEST);

  await app.fill("Result at", "/output");
  await app.fill("Error at", "/error");
  await app.waitForText(/succeeds\s+Shipped on Monday/, READING);
  await app.screenshot("envelope");
  await app.fill("Sample reply", '{"error": "No such order"}');
  await app.waitForText(/fails\s+No such order/, READING);
  await app.fill("Sample reply", '{"text": "hello"}');
  await app.waitForText('has "text", but nothing at /output', READING);
});

test("an unsaved envelope survives a restart, and is sent once it is saved", async () => {
  await app.click("Rows, statuses, retries and a limit");
  await app.click("The reply has a row for each call");
  await app.find("Rows at");
  await app.waitForText('the body needs "{id}"', { within: "[data-finding=envelope-rows-need-id]" });
  await app.click("The reply has a row for each call");
  await app.fill("Seconds before each retry", "1, 1");
  await app.waitForText("Retry only");
  await app.screenshot("envelope-details");
  const [{ id }] = await app.command("toolsets");
  await storedNote(app, { type: "toolset", id }, "draft", /waits_s\W+1,1/);
  await app.restart();
  await app.click("Toolset settings");
  assert.equal(await app.value("Seconds before each retry"), "1, 1");
  await app.click("Save");
  await app.waitForNoText("Unsaved");

  await openTool(app, "find_order");
  const first = service.requests.length;
  service.handler = ({ index }) => (index === first ? json({}, 503) : json({ output: "Second time" }));
  await app.click("Send", { role: "button" });
  await app.waitForText("Second time", OUTCOME);
  assert.deepEqual(service.last.json, { name: "find_order", tenant: 'ac"me', input: {} });
});

test("plain HTTP is signed within ten clicks too", async () => {
  await app.press("Ctrl+k");
  await app.click("New toolset");
  await app.waitForText("What will call these tools?");
  await app.screenshot("new-toolset");
  const clicks = await countClicks([
    ["fill", "Name", "Shop API"],
    ["click", "Plain requests"],
    ["choose", "Authentication", "Signature"],
    ...firstCall("list_orders"),
  ]);
  assert.ok(clicks + 1 <= 10, `${clicks + 1} clicks`);
});

async function open(toolset) {
  await box.seed(toolset);
  await app.press("Ctrl+k");
  await app.click(toolset.name);
}

test("choosing Signature in the settings brings a recipe with it", async () => {
  await open({ name: "unsigned", platform: "http", tools: [{ name: "ping", url: service.url() }] });
  await app.click("Toolset settings");
  await app.choose("Authentication", "Signature");
  await app.fill("Signing secret", SECRET);
  assert.equal(await app.value("Preset"), "HMAC-SHA256 of the body");
  await app.click("Save");
  await app.waitForNoText("Unsaved");
  await openTool(app, "ping");
  assert.equal((await send(app, service)).verified, true);
});

test("a change of platform says that the recipe stays in place of that platform's own", async () => {
  await app.click("Toolset settings");
  await app.choose("Platform", "Vapi");
  await app.waitForText("in place of Vapi’s own");
  await app.choose("Platform", "HTTP");
  await app.waitForNoText("Unsaved");
});

test("a call that a setting stops links to the settings", async () => {
  const tools = [{ name: "ping", url: service.url() }];
  await open({ name: "recipeless", platform: "http", auth: { type: "signature" }, tools });
  await openTool(app, "ping");
  await app.click("Send", { role: "button" });
  await app.click("Open the setting", OUTCOME);
  await app.waitForText("Signing recipe");
});

test("Vapi's form has its console's fields, and several calls share a request", async () => {
  const server = await mock(({ json: { message } }) => {
    const rows = message.toolCallList.map(({ id, function: { name } }) => ({ toolCallId: id, result: `${name} done` }));
    return json({ results: rows.reverse() });
  });
  const tools = ["book", "cancel"].map((name) => ({ name, description: name, url: server.url() }));
  await open({ name: "reception", platform: "vapi", tools: [...tools, { name: "apart", url: server.url("/other") }] });
  await openTool(app, "book");
  assert.equal(await app.value("Server URL"), server.url());
  await app.fill("Max retries", "3");
  await app.choose("Backoff", "Exponential");
  await app.waitForText(/again after 1 s, 2 s,? and 4 s/);
  await app.click("Add a call", INPUTS);
  await app.choose("Tool of call 2", "cancel");
  const request = await send(app, server);
  assert.deepEqual(
    request.json.message.toolCallList.map((call) => call.function.name),
    ["book", "cancel"],
  );
  await app.waitForText(/book done[\s\S]+cancel done/, OUTCOME);
  await app.screenshot("vapi-tool");

  await app.choose("Tool of call 2", "apart");
  await app.click("Send", { role: "button" });
  await app.waitForText("separate requests", OUTCOME);
  await app.click("New tool");
  await app.waitForText("New tool", { within: "h1" });
  assert.equal(await app.value("Timeout"), "20");
});

test("Retell's form sets the method and the payload", async () => {
  const server = await mock();
  await open({ name: "clinic", platform: "retell", tools: [{ name: "book", url: server.url() }] });
  await openTool(app, "book");
  await app.choose("Method", "PATCH");
  await app.click("Payload: args only");
  const request = await send(app, server);
  assert.deepEqual([request.method, request.text], ["PATCH", "{}"]);
  await app.screenshot("retell-tool");
  await app.click("New tool");
  await app.waitForText("New tool", { within: "h1" });
  assert.equal(await app.value("Timeout"), "120");
});
