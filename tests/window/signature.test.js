import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";
import { OUTCOME, openTool, runState, send } from "../support/panel.js";

const box = await sandbox();
const SECRET = "canary-signing-secret";
const BODY = '{"event_id":"e1","private_data":{"token":"canary-private"}}';

await box.seed({ platform: "senler", secret: SECRET, tools: [{ name: "find" }] });
const app = await box.window();

function captured(signed) {
  const signature = createHmac("sha256", SECRET).update(signed).digest("base64");
  const headers = ["X-Webhook-Event-Id: e1", "X-Webhook-Timestamp: 1790000000", `X-Webhook-Signature: v1=${signature}`];
  return ["POST /hook HTTP/1.1", ...headers, `Content-Length: ${BODY.length}`, "", BODY].join("\n");
}

async function savedRecipe() {
  return (await box.ok(["export", "shop"])).json.signing;
}

test("the doctor names a mistake, then finds the recipe and confirms it", async () => {
  await app.click("History");
  await app.click("Signature doctor");
  await app.waitForText("assumed");
  await app.fill("Captured request", captured(`e1.1790000000.${BODY}\n`));
  await app.click("Examine");
  await app.waitForText("A line end was added to the body before signing");
  assert.equal(await app.has("Use for this toolset"), false);

  await app.click("Examine another");
  await app.fill("Captured request", captured(`e1.1790000000.${BODY}`));
  await app.click("Examine");
  await app.waitForText("{id}.{timestamp}.{body}");
  assert.doesNotMatch(await app.text(), /canary/);
  await app.screenshot("signature-found");

  await app.click("Use for this toolset");
  await app.waitForText("The signature matches");
  await app.waitForNoText("assumed");
  const { signed, encoding, assumed = false } = await savedRecipe();
  assert.deepEqual([signed, encoding, assumed], ["{id}.{timestamp}.{body}", "base64", false]);
  box.assertNotOnDisk("canary");
});

test("an edited recipe is assumed again, and a preset fills every field", async () => {
  await app.click("Toolset settings");
  await app.fill("Signed text", "{timestamp}\\n{id}");
  await app.waitForText("anyone could change the body");
  await app.waitForText("No real request has confirmed this recipe");

  await app.choose("Preset", "Retell");
  await app.waitForNoText("anyone could change the body");
  assert.equal(await app.value("Signed text"), "{body}{timestamp}");
  await app.choose("Algorithm", "HMAC-SHA512");
  await app.screenshot("signature-recipe");
  await app.click("Save");
  await app.waitForNoText("Unsaved changes");
  const { algorithm, timestamp, assumed } = await savedRecipe();
  assert.deepEqual([algorithm, timestamp, assumed], ["hmac-sha512", "milliseconds", true]);
});

test("a delivery that waits is signed by the recipe adopted since, over its URL", async () => {
  const endpoint = await mock(({ headers, url, text }) => {
    const signed = `http://${headers.host}${url}.${headers["x-webhook-timestamp"]}.${text}`;
    const expected = `v1=${createHmac("sha256", SECRET).update(signed).digest("base64")}`;
    return headers["x-webhook-signature"] === expected ? json({ ok: true }) : json({ error: "signature" }, 503);
  });
  const execution = { mode: "wait_result", timeout_s: 30, retry: "3h" };
  await box.seed({ platform: "senler", tools: [{ name: "refund", url: endpoint.url(), execution }] });
  await openTool(app, "refund");
  await send(app, endpoint);
  await runState(app, /queued/);

  await app.click("History");
  await app.click("Signature doctor");
  await app.fill("Captured request", captured(`${endpoint.url("/hook")}.1790000000.${BODY}`));
  await app.click("Examine");
  await app.click("Use for this toolset");
  await app.waitForText("The signature matches");
  await openTool(app, "refund");
  await app.click("Retry now", OUTCOME);
  await runState(app, /succeeded/);
  assert.equal(endpoint.requests.length, 2);
});
