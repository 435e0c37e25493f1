import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, freePort, hang, json, sandbox } from "../support/index.js";
import { INPUTS, OUTCOME, openResultTab, openTool, runState, send, setArguments } from "../support/panel.js";

const SECRET = "the-toolset-secret";
const LOCAL_SECRET = "the-local-secret";

const box = await sandbox();
const endpoint = await bridgeMock(SECRET, ({ path }) =>
  path === "/slow" ? hang() : json({ content: "from the URL" }),
);
const local = await bridgeMock(LOCAL_SECRET, () => json({ content: "from the environment" }));
const counted = { type: "object", properties: { count: { type: "integer", maximum: 5 } } };
await box.seed({
  secret: SECRET,
  environments: [{ name: "local", origin: local.origin }],
  tools: [
    { name: "counted", url: endpoint.url("/counted"), input_schema: counted },
    { name: "dead", url: `http://127.0.0.1:${await freePort()}/tool` },
    { name: "slow", url: endpoint.url("/slow") },
    { name: "switched_off", url: endpoint.url(), enabled: false },
  ],
});
await box.ok(["secret", "set", "shop", "--env", "local"], { stdin: LOCAL_SECRET });
const app = await box.window();

test("a preview shows the signed request and sends nothing", async () => {
  await openTool(app, "counted");
  await app.waitForText("It will use the toolset’s secret", OUTCOME);
  await app.click("Preview the request");
  await app.waitForText(/not sent[\s\S]+X-Bridge-Signature: sha256=/, OUTCOME);
  assert.equal(endpoint.requests.length, 0);
});

test("Ctrl+Enter straight after a key sends that key, and the tabs show what went over the wire", async () => {
  await app.type("count", "4", INPUTS);
  await app.press("Ctrl+Enter");
  const request = await endpoint.request(1);
  assert.deepEqual(request.json.arguments, { count: 4 });
  await app.waitForText(/Signed with the toolset’s secret[\s\S]+from the URL[\s\S]+First byte/, OUTCOME);

  await openResultTab(app, "Request");
  await app.waitForText(request.text, OUTCOME);
  const shown = (await app.text("[data-run] pre")).split("\n").slice(1).filter(Boolean);
  const sent = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}`);
  const tidy = (lines) => lines.map((line) => line.toLowerCase()).sort();
  assert.deepEqual(tidy(shown), tidy(sent));

  await openResultTab(app, "Signature");
  await app.waitForText(`the body’s ${request.body.length} bytes`, OUTCOME);
  await app.waitForText(request.headers["x-bridge-signature"].replace("sha256=", ""), OUTCOME);
  assert.doesNotMatch(await app.text("[data-run]"), /assumed/);
});

test("invalid arguments are held back until Send anyway", async () => {
  const before = endpoint.requests.length;
  await setArguments(app, '{"count":9}');
  await app.click("Send", { role: "button" });
  await app.waitForText(/do not fit the schema[\s\S]+\/count/, OUTCOME);
  assert.equal(endpoint.requests.length, before);
  await app.screenshot("call-invalid");
  assert.deepEqual((await send(app, endpoint, "Send anyway")).json.arguments, { count: 9 });
});

test("the next result opens on the tab that was being read", async () => {
  await app.waitForText("How it was made", OUTCOME);
  await openResultTab(app, "Result");
});

test("an environment replaces the origin and brings its own secret", async () => {
  await setArguments(app, '{"count":1}');
  await app.choose("Environment", "local");
  const { path, verified } = await send(app, local);
  assert.deepEqual({ path, verified }, { path: "/counted", verified: true });
  await app.waitForText(/the secret of environment local[\s\S]+from the environment/, OUTCOME);
  await app.choose("Environment", "Tool’s URL");
});

test("a call goes on while another tool is open, and can be cancelled", async () => {
  await openTool(app, "slow");
  const number = endpoint.requests.length + 1;
  await app.click("Send", { role: "button" });
  await endpoint.request(number);
  await openTool(app, "counted");
  await app.waitForText("from the environment", OUTCOME);
  await openTool(app, "slow");
  await app.click("Cancel", OUTCOME);
  await runState(app, /cancelled/);
  await app.waitForText("The endpoint may have acted", OUTCOME);
});

test("a disabled tool is called, with a note", async () => {
  await openTool(app, "switched_off");
  await app.waitForText("This tool is disabled", INPUTS);
  assert.equal((await send(app, endpoint)).verified, true);
});

test("a dead endpoint names the step that failed", async () => {
  await openTool(app, "dead");
  await app.click("Send", { role: "button" });
  await app.waitForText(/no connection[\s\S]+Connect: could not reach 127\.0\.0\.1/, OUTCOME);
  await app.screenshot("call-dead-endpoint");
});
