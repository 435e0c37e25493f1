import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import {
  bridgeHandler,
  connectorHandler,
  IDS,
  OLD_SECRET,
  ORDER_SCHEMA,
  SECRET,
  senlerHandler,
  unpassed,
} from "../support/checkup.js";
import { freePort, hang, json, mock, sandbox } from "../support/index.js";
import { sessionServer } from "../support/mcp.js";

const box = await sandbox();
const SECRETS = { TOOLDESK_SECRET: SECRET, TOOLDESK_PREVIOUS_SECRET: OLD_SECRET };
const SENLER_RECIPE = {
  headers: [
    { name: "X-Webhook-Event-Id", value: "{id}" },
    { name: "X-Webhook-Timestamp", value: "{timestamp}" },
    { name: "X-Webhook-Signature", value: "{signature}" },
  ],
  signed: "{timestamp}.{body}",
};

function check(endpoint, { tool, flags = ["--yes", "--json"], env = SECRETS, ...toolset } = {}) {
  const tools = [{ name: "lookup", url: endpoint.url(), input_schema: ORDER_SCHEMA, ...tool }];
  const file = box.toolsetFile({ ids: IDS, base_url: endpoint.origin, tools, ...toolset });
  return box.run(["check", tools[0].name, "--file", file, ...flags], { env });
}

const probe = (report, id) => report.probes.find((one) => one.id === id);
const each = (ids, result) => Object.fromEntries(ids.map((id) => [id, result]));
const REFUSALS = ["unsigned", "wrong-secret", "tampered", "stale", "wrong-tenant"];
const AFTER_VALID = [...REFUSALS, "raw-bytes", "replay", "bad-arguments", "old-secret", "latency", "leak"];

const FAULTS = [
  [
    bridgeHandler,
    { platform: "bridgemcp" },
    {
      none: {},
      "wrong-shape": { valid: "fail", ...each(AFTER_VALID, "skip") },
      "no-content": { valid: "warn" },
      "checks-only-if-present": { unsigned: "fail" },
      "checks-only-presence": { "wrong-secret": "fail", tampered: "fail" },
      "trusts-known-signatures": { tampered: "fail" },
      "ignores-time": { stale: "fail" },
      "drops-spaces": { "raw-bytes": "fail" },
      reserialises: { valid: "fail", ...each(AFTER_VALID, "skip"), "raw-bytes": "fail" },
      "acts-twice": { replay: "warn" },
      "ignores-tenant": { "wrong-tenant": "warn" },
      "accepts-anything": { "bad-arguments": "fail" },
      "crashes-on-arguments": { "bad-arguments": "fail" },
      "says-nothing": { "bad-arguments": "warn" },
      "forgets-old-secret": { "old-secret": "fail" },
      "shows-secret": { leak: "fail" },
      "shows-trace": { leak: "fail" },
      "shows-signature": { leak: "fail" },
      "refuses-with-500": each(REFUSALS, "warn"),
      "refuses-inside-200": each(REFUSALS, "warn"),
    },
  ],
  [
    senlerHandler,
    { platform: "senler", signing: SENLER_RECIPE },
    {
      none: {},
      "errs-in-200": {},
      "ignores-time": { stale: "fail" },
      "ignores-event-id": { "event-id": "fail" },
      "refuses-redelivery": { replay: "fail" },
    },
  ],
  [
    connectorHandler,
    { platform: "agentblit" },
    {
      none: {},
      asks: {},
      "refuses-with-403": { unsigned: "warn", "wrong-secret": "warn" },
      "fails-whole-batch": { batch: "fail" },
      "crashes-on-body": { batch: "fail" },
    },
  ],
];

for (const [handler, toolset, faults] of FAULTS) {
  for (const [fault, expected] of Object.entries(faults)) {
    test(`${toolset.platform}, fault "${fault}": only its own probes object`, async () => {
      const { code, json: report, output } = await check(await handler(fault), toolset);
      assert.deepEqual(unpassed(report), expected);
      assert.equal(code, Object.values(expected).includes("fail") ? 1 : 0);
      for (const { id, result, fix, calls } of report.probes) {
        assert.equal(Boolean(fix), result === "warn" || result === "fail", id);
        assert.equal(calls.length > 0, result !== "skip", id);
      }
      for (const secret of [SECRET, OLD_SECRET, btoa(SECRET)]) assert.ok(!output.includes(secret));
    });
  }
}

test("it says how many real calls it makes, and sends none without consent", async () => {
  const endpoint = await bridgeHandler();
  const refused = await check(endpoint, { flags: [] });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /11 real calls to http:\/\/127\.0\.0\.1/);
  assert.equal(endpoint.requests.length, 0);

  const readOnly = await check(endpoint, { flags: [], tool: { operation: "read" } });
  assert.equal(readOnly.code, 0);
  assert.equal(endpoint.requests.length, 11);
  assert.match(readOnly.stderr, /doubled side effect cannot be seen/);

  for (const tool of [{ destructive: true }, { permission: "needs_approval" }, { permission: "blocked" }]) {
    assert.equal((await check(endpoint, { flags: [], tool: { operation: "read", ...tool } })).code, 2);
  }
  assert.equal((await check(endpoint, { flags: ["--yes", "--args", '{"order_id":1}'] })).code, 2);
  assert.equal((await check(endpoint, { tool: { signed: true }, env: {} })).code, 2);
  assert.equal(endpoint.requests.length, 11);
});

test("a failure is printed with what was sent, the reply and how to mend it", async () => {
  const { stdout } = await check(await bridgeHandler("ignores-time"), { flags: ["--yes"] });
  assert.match(
    stdout,
    /FAIL +stale +Accepted.*\n +Sent: .*an hour old\n +Reply: 200 .*shipped.*\n +To mend: .*timestamp/,
  );
});

test("no probe makes up a value for an argument: each sends the user's own, none, or the wrong type", async () => {
  const endpoint = await bridgeHandler();
  await check(endpoint, { tool: { cases: [{ name: "known", arguments: { order_id: "A-1042" } }] } });
  const sent = new Set(endpoint.requests.map((request) => JSON.stringify(request.json.arguments)));
  assert.deepEqual([...sent], ['{"order_id":"A-1042"}', "{}", '{"order_id":["wrong type"]}']);
});

test("while Senler's recipe is assumed, its signature probes warn, and a real fault still fails", async () => {
  const signature = each(["unsigned", "wrong-secret", "tampered", "stale", "raw-bytes", "old-secret"], "warn");
  assert.deepEqual(unpassed((await check(await senlerHandler(), { platform: "senler" })).json), signature);
  const faulty = await check(await senlerHandler("ignores-time"), { platform: "senler" });
  assert.deepEqual(unpassed(faulty.json), { ...signature, stale: "fail" });
});

test("a redelivered event has the same body under a new signature, with its protected values intact", async () => {
  const endpoint = await senlerHandler();
  const token = 'to"ken, {a}: \\ b';
  const tool = { configurable: true, instances: [{ id: "main", private_keys: ["token"] }] };
  const env = { ...SECRETS, TOOLDESK_PRIVATE_TOKEN: token };
  assert.deepEqual(
    unpassed((await check(endpoint, { platform: "senler", signing: SENLER_RECIPE, tool, env })).json),
    {},
  );
  const same = endpoint.requests.filter(({ text }) => text === endpoint.requests[0].text);
  assert.equal(same.length, 3);
  assert.equal(new Set(same.map(({ headers }) => headers["x-webhook-signature"])).size, 2);
  for (const request of endpoint.requests) assert.equal(request.json.private_data.token, token);
});

test("probes make one attempt unless fast-forwarded", async () => {
  const toolset = {
    platform: "senler",
    signing: SENLER_RECIPE,
    tool: { execution: { mode: "wait_result", retry: "5m" } },
  };
  const endpoint = await senlerHandler("busy-at-first");
  assert.equal(unpassed((await check(endpoint, toolset)).json).valid, "fail");
  assert.equal(endpoint.requests.length, 1);
  assert.deepEqual(
    unpassed((await check(endpoint, { ...toolset, flags: ["-y", "--json", "--fast-forward"] })).json),
    {},
  );
});

test("a dead endpoint exits 3, and nothing passes", async () => {
  const origin = `http://127.0.0.1:${await freePort()}`;
  const { code, json: report } = await check({ origin, url: () => origin });
  assert.equal(code, 3);
  assert.deepEqual(unpassed(report), { valid: "fail", ...each(AFTER_VALID, "skip") });
});

test("probes that cannot apply are skipped with the reason", async () => {
  const { json: report } = await check(await mock(() => json({ content: "ok" })), {
    env: {},
    tool: { input_schema: {} },
  });
  const skipped = each([...REFUSALS, "raw-bytes", "bad-arguments", "old-secret"], "skip");
  assert.deepEqual(unpassed(report), { ...skipped, unsigned: "warn" });
  assert.match(probe(report, "wrong-secret").message, /No secret is set/);
  assert.match(probe(report, "bad-arguments").message, /No argument is required/);
});

test("with no secret, a handler that checks nothing gets a warning that anyone can call it", async () => {
  const open = await mock(() => json({ content: "ok" }));
  for (const platform of ["bridgemcp", "senler", "http"]) {
    const { result, message } = probe((await check(open, { platform, env: {} })).json, "unsigned");
    assert.ok(result === "warn" && /anyone who knows the URL can call/.test(message), `${platform}: ${message}`);
  }
  const guarded = await check(await bridgeHandler(), { env: {} });
  assert.equal(probe(guarded.json, "unsigned").result, "skip");
  assert.match(probe(guarded.json, "valid").fix, /carried no signature or key/);
  const tool = { http: { fixed: [{ place: "header", name: "X-Token" }] } };
  const keyed = await check(open, { platform: "http", tool, env: { TOOLDESK_PRIVATE_X_TOKEN: SECRET } });
  assert.equal(probe(keyed.json, "unsigned").result, "skip");
});

test("with a recipe that the user wrote, the signature probes pass or fail for real", async () => {
  const signing = { ...SENLER_RECIPE, headers: SENLER_RECIPE.headers.toReversed(), assumed: true };
  assert.deepEqual(unpassed((await check(await senlerHandler(), { platform: "senler", signing })).json), {});
  const open = await check(await mock(), { platform: "http", auth: { type: "signature" }, signing });
  assert.deepEqual(
    ["unsigned", "tampered", "raw-bytes"].map((id) => probe(open.json, id).result),
    ["fail", "fail", "pass"],
  );
});

const NOT_SIGNED = each(["tampered", "stale", "raw-bytes", "old-secret"], "skip");

test("plain HTTP with a key in the query: text in a query is never called mistyped", async () => {
  const endpoint = await mock(({ query }) => {
    if (query.get("key") !== SECRET) return json({ error: "key" }, 401);
    return query.has("order_id") ? json({ status: "shipped" }) : json({ error: "order_id?" }, 400);
  });
  const toolset = { platform: "http", auth: { type: "api_key_query", name: "key" } };
  const { json: report } = await check(endpoint, { ...toolset, tool: { http: { method: "GET", body: "none" } } });
  assert.deepEqual(unpassed(report), NOT_SIGNED);
  assert.equal(endpoint.requests[1].url, "/tool?order_id=123");
  assert.equal(endpoint.requests.length, 4);
});

test("plain HTTP: a recipe that leaves the body out is caught, and one with no timestamp skips stale", async () => {
  const signature = createHmac("sha256", SECRET).update("/tool").digest("hex");
  const endpoint = await mock(({ headers }) => json({}, headers["x-signature"] === signature ? 200 : 401));
  const signing = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{path}" };
  const toolset = { platform: "http", auth: { type: "signature" }, signing, env: { TOOLDESK_SECRET: SECRET } };
  const { json: report } = await check(endpoint, { ...toolset, tool: { input_schema: {} } });
  assert.deepEqual(unpassed(report), { tampered: "fail", ...each(["stale", "bad-arguments", "old-secret"], "skip") });
});

test("a slow reply warns, and a timeout fails the probe that met it", async () => {
  const toolset = {
    platform: "http",
    auth: { type: "bearer" },
    tool: { input_schema: {}, execution: { timeout_s: 3 } },
  };
  const skipped = { ...NOT_SIGNED, "bad-arguments": "skip" };
  const isRight = ({ headers }) => headers.authorization === `Bearer ${SECRET}`;
  const slow = await mock((request) => (isRight(request) ? sleep(1100, json({})) : json({}, 401)));
  assert.deepEqual(unpassed((await check(slow, toolset)).json), { ...skipped, latency: "warn" });
  const stuck = await mock((request) =>
    request.headers.authorization ? json({}, isRight(request) ? 200 : 401) : hang(),
  );
  assert.deepEqual(unpassed((await check(stuck, toolset)).json), { ...skipped, unsigned: "fail", latency: "fail" });
});

test("an MCP server is probed with a handshake for each call", async () => {
  const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
  const toolset = { platform: "mcp", auth: { type: "bearer" }, tool: { name: "forecast", input_schema } };
  const guarded = await sessionServer({ admits: ({ headers }) => headers.authorization === `Bearer ${SECRET}` });
  assert.deepEqual(unpassed((await check(guarded, toolset)).json), {});
  const open = await check(await sessionServer(), toolset);
  assert.deepEqual(unpassed(open.json), { unsigned: "fail", "wrong-secret": "fail" });
});

test("in a vault, the previous secret is probed until the rotation is ended", async () => {
  const endpoint = await bridgeHandler("forgets-old-secret");
  const tools = [{ name: "lookup", url: endpoint.url(), input_schema: ORDER_SCHEMA }];
  await box.seed({ name: "rotating", ids: IDS, tools, secret: OLD_SECRET });
  await box.ok(["secret", "set", "rotating"], { stdin: SECRET });
  const results = async () => unpassed((await box.run(["check", "rotating/lookup", "--yes", "--json"])).json);
  assert.deepEqual(await results(), { "old-secret": "fail" });
  await box.ok(["secret", "end-rotation", "rotating"]);
  assert.deepEqual(await results(), { "old-secret": "skip" });
});

test("the demo endpoint passes the checkup and its own cases", async () => {
  const demo = box.spawn(["demo"]);
  await demo.waitFor(/http:\/\/127\.0\.0\.1:\d+/);
  const signature = each(["unsigned", "wrong-secret", "tampered", "stale", "raw-bytes"], "warn");
  const expected = {
    "demo/lookup_order": { "old-secret": "skip" },
    "demo-senler/find_customer": { ...signature, "old-secret": "skip" },
    "demo-agentblit/list_slots": {},
  };
  for (const [tool, results] of Object.entries(expected)) {
    assert.deepEqual(unpassed((await box.ok(["check", tool, "--json"])).json), results, tool);
    await box.ok(["test", tool.split("/")[0]]);
  }
});
