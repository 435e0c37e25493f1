import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";

const box = await sandbox();
const SECRET = "canary-signing-secret";
const BODY = '{"event_id":"e1","arguments":{"q":"café </b>","price":1.10},"private_data":{"token":"canary-private"}}';
const TIME = "1790000000";

function hmac(text, { key = SECRET, algorithm = "sha256", encoding = "hex" } = {}) {
  return createHmac(algorithm, key).update(text).digest(encoding);
}

function raw(headers, body = BODY) {
  const all = { Host: "shop.test", "X-Request-Id": "r-1", ...headers, "Content-Length": Buffer.byteLength(body) };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
  return ["POST /hook?a=1 HTTP/1.1", ...lines, "", body].join("\r\n");
}

function senler(signature, body) {
  return raw({ "X-Webhook-Event-Id": "e1", "X-Webhook-Timestamp": TIME, "X-Webhook-Signature": signature }, body);
}

async function examine(request, { platform = "senler", secret = SECRET, env } = {}) {
  const file = box.toolsetFile({ platform, tools: [] });
  const options = { stdin: request, env: { TOOLDESK_SECRET: secret, ...env } };
  const result = await box.run(["signature", "--file", file, "--json"], options);
  assert.doesNotMatch(result.output, /canary/);
  return { ...result.json, exit: result.code };
}

test("every preset is recovered", async () => {
  const webhooks = {
    "webhook-id": "msg_1",
    "webhook-timestamp": TIME,
    "webhook-signature": "v1,SqIq5zvviWXfmljpSWhWC9P8Acg2hqHlpjjcVzfWQY4=",
  };
  const retell = "v=1790000000000,d=7f0b07a6c4b7c22fad4321ada4fe3f9e5e1ca65167884965ffa4626ba790982d";
  const retellBody = '{"name":"lookup_order","call":{"call_id":"call_1"},"args":{"orderId":"A-1042"}}';
  for (const [preset, secret, request] of [
    ["bridgemcp", SECRET, raw({ "X-Bridge-Signature": `sha256=${hmac(BODY)}` })],
    ["senler", SECRET, senler(hmac(`${TIME}.${BODY}`))],
    ["standard-webhooks", "whsec_ZXhhbXBsZS1zaWduaW5nLXNlY3JldC0yNA==", raw(webhooks, '{"note":"café"}')],
    ["retell", "key_example", raw({ "X-Retell-Signature": retell }, retellBody)],
  ]) {
    const found = await examine(request, { platform: "http", secret });
    assert.deepEqual([found.exit, found.verdict, found.preset, found.recipe.assumed], [0, "found", preset, false]);
  }
});

test("other common recipes are recovered", async () => {
  const [iso, hexKey] = ["2026-09-21T14:13:20.000Z", "00ff".repeat(8)];
  const canonical = hmac(`POST\n/hook?a=1\n${iso}\n${BODY}`, { key: Buffer.from(hexKey, "hex"), algorithm: "sha512" });
  const cases = [
    {
      sent: { "Stripe-Signature": `t=${TIME},v1=${hmac("old")},v1=${hmac(`${TIME}.${BODY}`)},v0=${hmac("test")}` },
      headers: { "Stripe-Signature": "t={timestamp},v1={signature}" },
      recipe: { signed: "{timestamp}.{body}" },
    },
    {
      sent: { "X-GitHub-Delivery": "72d3162e-cc78", "X-Hub-Signature": `sha1=${hmac(BODY, { algorithm: "sha1" })}` },
      headers: { "X-Hub-Signature": "sha1={signature}" },
      recipe: { signed: "{body}", algorithm: "hmac-sha1" },
    },
    {
      sent: { "X-Slack-Request-Timestamp": TIME, "X-Slack-Signature": `v0=${hmac(`v0:${TIME}:${BODY}`)}` },
      headers: { "X-Slack-Request-Timestamp": "{timestamp}", "X-Slack-Signature": "v0={signature}" },
      recipe: { signed: "v0:{timestamp}:{body}" },
    },
    {
      sent: { "X-Shopify-Hmac-Sha256": hmac(BODY, { encoding: "base64" }) },
      headers: { "X-Shopify-Hmac-Sha256": "{signature}" },
      recipe: { signed: "{body}", encoding: "base64" },
    },
    {
      secret: hexKey,
      sent: { "X-Date": iso, Authorization: `HMAC ${canonical.toUpperCase()}` },
      headers: { "X-Date": "{timestamp}", Authorization: "HMAC {signature}" },
      recipe: {
        signed: "{method}\n{path}\n{timestamp}\n{body}",
        encoding: "hex-upper",
        key: "hex",
        timestamp: "iso8601",
      },
    },
    {
      sent: { "X-Nonce": "n7", "X-Sig": hmac(`n7|${BODY}`, { algorithm: "sha384", encoding: "base64url" }) },
      headers: { "X-Nonce": "{id}", "X-Sig": "{signature}" },
      recipe: { signed: "{id}|{body}", algorithm: "hmac-sha384" },
    },
  ];
  for (const { sent, headers, recipe, secret } of cases) {
    const found = (await examine(raw(sent), { secret })).recipe;
    assert.deepEqual(Object.fromEntries(found.headers.map(({ name, value }) => [name, value])), headers);
    assert.deepEqual(found, { ...found, ...recipe });
  }
});

test("each usual mistake is named", async () => {
  const bridge = (signature, body) => raw({ "X-Bridge-Signature": `sha256=${signature}` }, body);
  const python = '{"a": "caf\\u00e9", "b": [1, 2]}';
  for (const [code, request, options] of [
    ["reserialised", bridge(hmac(JSON.stringify(JSON.parse(BODY))))],
    ["reserialised", bridge(hmac(JSON.stringify(JSON.parse(BODY), null, 2)))],
    ["reserialised", bridge(hmac(python), '{"b":[1,2],"a":"café"}')],
    ["line-end-signed", bridge(hmac(`${BODY}\n`))],
    ["line-end-sent", bridge(hmac(BODY), `${BODY}\n`)],
    ["wrong-encoding", bridge(hmac(BODY, { encoding: "base64" }))],
    ["encoded-twice", bridge(btoa(hmac(BODY)))],
    ["secret-line-end", bridge(hmac(BODY, { key: `${SECRET}\n` }))],
    ["secret-white-space", bridge(hmac(BODY, { key: ` ${SECRET}` }))],
    ["secret-white-space-stored", bridge(hmac(BODY)), { secret: `${SECRET} ` }],
    ["previous-secret", bridge(hmac(BODY, { key: "old-one" })), { env: { TOOLDESK_PREVIOUS_SECRET: "old-one" } }],
    ["other-recipe", raw({ "X-Signature": hmac(BODY) })],
    ["reserialised", senler(hmac(`e1.${TIME}.${JSON.stringify(JSON.parse(BODY))}`)), { platform: "senler" }],
  ]) {
    const { exit, verdict, adoptable, ...found } = await examine(request, { platform: "bridgemcp", ...options });
    assert.deepEqual([exit, verdict, found.code, adoptable], [1, "mistake", `signature-${code}`, false]);
  }
});

test("hex for base64, and a key that was not decoded, are mistakes against a published recipe", async () => {
  const key = Buffer.from("example-signing-secret-24");
  const secret = `whsec_${key.toString("base64")}`;
  const webhook = (options) => {
    const signature = `v1,${hmac(`m.${TIME}.${BODY}`, options)}`;
    return examine(raw({ "webhook-id": "m", "webhook-timestamp": TIME, "webhook-signature": signature }), { secret });
  };
  assert.match((await webhook({ key })).message, /written in hex, where the recipe has base64/);
  assert.equal((await webhook({ key: secret, encoding: "base64" })).code, "signature-wrong-key-form");
});

test("it says so when nothing fits, or nothing is signed", async () => {
  const wrong = await examine(senler(hmac(`${TIME}.${BODY}`, { key: "another-secret" })));
  assert.deepEqual([wrong.exit, wrong.verdict, wrong.recipe], [1, "no_match", undefined]);
  assert.equal((await examine(raw({}))).verdict, "no_signature");
  assert.equal((await examine(BODY)).error.code, "signature-capture-unreadable");
  assert.equal((await examine(senler("x"), { secret: "" })).error.code, "signature-variable-missing");
});

test("a request means the same however it was captured", async () => {
  const body = '{\r\n"a": "it\'s"\r\n}';
  const signature = `sha256=${hmac(body)}`;
  const request = raw({ "X-Bridge-Signature": signature }, body);
  const header = `x-bridge-signature: ${signature}`;
  const chunks = `3\r\n${body.slice(0, 3)}\r\ne\r\n${body.slice(3)}\r\n0\r\n\r\n`;
  for (const text of [
    `\ufeff${request}\n`,
    `${request.replaceAll("\r\n", "\n")}\n\n`,
    `\`\`\`http\n${request}\n\`\`\`\n`,
    `POST https://shop.test/hook HTTP/2\n${header}\n\n${body}\n`,
    `${header}\n\n${body}`,
    `POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n${header}\r\n\r\n${chunks}`,
    `curl https://shop.test \\\n -H '${header}' --data-raw $'{\\r\\n"a": "it\\'s"\\r\\n}'`,
  ]) {
    assert.equal((await examine(text, { platform: "bridgemcp" })).verdict, "matches", text);
  }
});

test("adopting a recipe confirms it, and calls are then signed that way", async () => {
  const endpoint = await mock(() => json({}));
  await box.seed({ name: "app", platform: "senler", secret: SECRET, tools: [{ name: "find", url: endpoint.url() }] });
  const isAssumed = async () => {
    const { findings } = (await box.ok(["call", "app/find", "--json"])).json;
    return findings.some(({ code }) => code === "senler-recipe-assumed");
  };
  const stdin = senler(`sha256=${hmac(`e1:${TIME}:${BODY}`, { encoding: "base64" })}`);

  const offered = await box.ok(["signature", "app"], { stdin });
  assert.match(offered.stdout, /X-Webhook-Signature: sha256=\{signature\}/);
  assert.match(offered.stderr, /--adopt/);
  assert.equal(await isAssumed(), true);

  await box.ok(["signature", "app", "--adopt"], { stdin });
  assert.equal(await isAssumed(), false);
  const { headers, text } = endpoint.last;
  const signed = `${headers["x-webhook-event-id"]}:${headers["x-webhook-timestamp"]}:${text}`;
  assert.equal(headers["x-webhook-signature"], `sha256=${hmac(signed, { encoding: "base64" })}`);
  box.assertNotOnDisk("canary");
});

test("the secret of the tool that the request names is tried", async () => {
  await box.seed({ name: "agent", tools: [{ name: "lookup" }] });
  await box.ok(["secret", "set", "agent/lookup"], { stdin: SECRET });
  const body = '{"toolName":"lookup"}';
  const stdin = raw({ "X-Bridge-Signature": `sha256=${hmac(body)}` }, body);
  const { verdict, tool } = (await box.ok(["signature", "agent", "--json"], { stdin })).json;
  assert.deepEqual([verdict, tool], ["matches", "lookup"]);
});
