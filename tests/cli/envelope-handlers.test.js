// Handler code and the checkup, held against each other on every kind of envelope.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { OLD_SECRET, ORDER_SCHEMA, SECRET, unpassed } from "../support/checkup.js";
import { HOSTILE, RUNTIMES, startHandler } from "../support/handlers.js";
import { json, mock, sandbox } from "../support/index.js";

const box = await sandbox({ keyring: false });
const start = (lang, toolset) => startHandler(box, lang, toolset);

const hmac = (text, secret = SECRET) => createHmac("sha256", secret).update(text).digest("hex");
const skips = (...ids) => Object.fromEntries(ids.map((id) => [id, "skip"]));
const recipe = (signed, headers, more) => ({
  auth: { type: "signature" },
  signing: { signed, headers: Object.entries(headers).map(([name, value]) => ({ name, value })), ...more },
});
const custom = (envelope, more) => ({ platform: "custom", envelope, ...more });

const OF_BODY = recipe("{body}", { "X-Signature": "sha256={signature}" });
const STRIPE = recipe("{timestamp}.{body}", { "Stripe-Signature": "t={timestamp},v1={signature}" });
const VAPI = { platform: "vapi", auth: { type: "signature" }, ids: { org_id: "org-1" } };
const UNSIGNED = skips("tampered", "stale", "raw-bytes", "old-secret");
const PLAIN = { tool: "{tool}", id: "{id}", input: "{arguments}" };
// Braces around a word would be a placeholder.
const ODD = HOSTILE.replace("{{ schema }}", "{{ 6 * 7 }}");
const pointerTo = (...keys) => keys.map((key) => `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");

/** Each has the toolset, and the probes that cannot apply to it. */
const TOOLSETS = {
  Vapi: [VAPI, {}],
  "Vapi with a bearer token and retries": [
    { ...VAPI, auth: { type: "bearer" }, tool: { retries: { count: 2 } } },
    UNSIGNED,
  ],
  Retell: [{ platform: "retell", tool: { retries: { count: 2 } } }, skips("replay")],
  "Retell's PUT with the arguments at the root": [
    { platform: "retell", tool: { arguments_at_root: true, http: { method: "PUT" } } },
    skips("replay"),
  ],
  "Retell's DELETE": [
    { platform: "retell", tool: { http: { method: "DELETE" } } },
    skips("tampered", "raw-bytes", "replay"),
  ],
  "values inside longer strings, and the time in the body alone": [
    custom(
      {
        body: {
          meta: [{ route: "{ids.tenant}_{tool}" }, "sent at {timestamp.iso8601}"],
          0: { "call/id": "call_{id}" },
          input: "json:{arguments_text}",
        },
        result: "/choices/1/text",
        error: "/problem/detail",
        success: [201],
        retry: { waits_s: [5, 60] },
      },
      { ids: { tenant: "big_shop" }, ...recipe("{id}{body}", { "X-Id": "{id}", "X-Signature": "{signature}" }) },
    ),
    {},
  ],
  "a list of calls, answered by a list of rows": [
    custom(
      {
        body: [{ jsonrpc: "2.0", id: "{id}", method: "tools.{tool}", params: "{arguments}", for: "{ids.tenant}" }],
        rows: { id: "/id" },
        result: "/result",
        failed: "/failed",
        id_form: "number",
      },
      { ids: { tenant: "acme" }, ...STRIPE },
    ),
    {},
  ],
  "the arguments alone, with the URL and an id signed in headers": [
    custom(
      { body: "{arguments}" },
      recipe(
        "{method} {url} {path} {id}.{timestamp}.{body}",
        { "X-Id": "{id}", "X-Signature": "{timestamp}:{signature}" },
        { timestamp: "iso8601", encoding: "base64" },
      ),
    ),
    {},
  ],
  "rows that name no tool and have no place for an error": [
    custom(
      { body: { calls: [["{id}", "{arguments}"]] }, rows: { list: "/data/0/rows", id: "/0" }, result: "/1" },
      { auth: { type: "basic", username: ODD } },
    ),
    UNSIGNED,
  ],
  "one call in a row, and a key in the query": [
    custom({ body: PLAIN, rows: { list: "/rows", id: "/id" } }, { auth: { type: "api_key_query", name: "the key" } }),
    UNSIGNED,
  ],
  "no id and no time, and a key in a header": [
    custom(
      { body: { name: "{tool}", input: "{arguments}" }, failed: "/failed" },
      { auth: { type: "api_key_header", name: "X-Key" } },
    ),
    { ...UNSIGNED, replay: "skip" },
  ],
  "hostile keys, constants and ids": [
    custom(
      {
        body: {
          [ODD]: { ["__proto__"]: `${ODD}{tool}${ODD}`, constructor: "{arguments}", [ODD]: `${ODD}{id}` },
          constant: ODD,
          who: `{ids.tenant}${ODD}`,
        },
        result: pointerTo(ODD, "__proto__"),
        error: pointerTo("__proto__", ODD),
      },
      { ids: { tenant: ODD }, ...recipe("{id}{body}", { "X-Signature": "{signature}" }) },
    ),
    skips("stale"),
  ],
};

for (const [name, [toolset, cannotPass]] of Object.entries(TOOLSETS)) {
  for (const lang of Object.keys(RUNTIMES)) {
    test(`${lang}: the handler passes the checkup: ${name}`, async () => {
      const { tooldesk, server, stop } = await start(lang, toolset);
      assert.deepEqual(unpassed(await tooldesk("check", "lookup")), cannotPass);
      const order_id = 'A "1" {tool} é';
      const { model_text } = await tooldesk("call", "lookup", "--args", JSON.stringify({ order_id }));
      const read = JSON.parse(model_text);
      assert.deepEqual((read.result ?? read).received, { order_id });
      await stop();
      assert.ok(!server.stderr.includes(SECRET) && !existsSync(box.path("broken")));
    });
  }
}

/** The generated handler with every refusal and its validation taken out. */
const gut = (code) =>
  code.replace(/^ *if .* return \[4\d\d, .*\n/gm, "").replace("function validate(args) {", "$& return args;");

for (const [name, [toolset, cannotPass]] of Object.entries({
  ...TOOLSETS,
  BridgeMCP: [{ platform: "bridgemcp" }, {}],
  Senler: [{ platform: "senler" }, {}],
})) {
  test(`a handler that checks nothing fails the checkup: ${name}`, async () => {
    const { tooldesk, stop } = await start("node", { ...toolset, edit: gut });
    const report = await tooldesk("check", "lookup");
    const failed = report.probes.filter(({ result }) => result === "fail").map(({ id }) => id);
    const mustFail = ["unsigned", "wrong-secret", "tampered", "stale", "bad-arguments"].filter((id) => !cannotPass[id]);
    assert.deepEqual(
      failed.filter((id) => id !== "event-id"),
      mustFail,
    );
    assert.equal(report.ok, false);
    await stop();
  });
}

const COUNTING = {
  node: 'globalThis.runs = (globalThis.runs ?? 0) + 1; return "run\\r\\n" + globalThis.runs;',
  python: 'run.count = getattr(run, "count", 0) + 1; return f"run\\r\\n{run.count}"',
};
const counting = (lang) => (code) => code.replace(/return .*received.*/, COUNTING[lang]);

async function post(url, body, headers) {
  const response = await fetch(url, { method: "POST", body, headers });
  return [response.status, await response.json()];
}

for (const lang of Object.keys(RUNTIMES)) {
  test(`${lang}: Vapi's handler takes every shape of a call and either unit, and answers in single lines`, async () => {
    const { origin, stop } = await start(lang, { ...VAPI, edit: counting(lang) });
    const input = { order_id: "A-1" };
    const toolCallList = [
      { id: "a", function: { name: "lookup", arguments: input } },
      { id: "b", function: { name: "lookup", arguments: JSON.stringify(input) } },
      { id: "c", name: "lookup", arguments: input },
      { id: "d", name: "lookup", arguments: "{" },
    ];
    const body = JSON.stringify({ message: { toolCallList, call: { orgId: "org-1" } } });
    const send = (time) => post(origin, body, { "x-timestamp": time, "x-signature": hmac(`${time}.${body}`) });
    const results = [
      ...["a", "b", "c"].map((toolCallId, index) => ({ toolCallId, result: `run ${index + 1}` })),
      { toolCallId: "d", error: "arguments must be of type object" },
    ];
    const seconds = Math.floor(Date.now() / 1000);
    assert.deepEqual(await send(Date.now()), [200, { results }]);
    assert.deepEqual(await send(seconds), [200, { results }], "a retry gets the first results");
    for (const time of [seconds - 3600, "soon"]) assert.equal((await send(time))[0], 401);
    await stop();
  });

  test(`${lang}: Retell's handler runs two identical calls, since nothing tells them from a repeat`, async () => {
    const { origin, findings, stop } = await start(lang, { platform: "retell", edit: counting(lang) });
    const [body, time] = [JSON.stringify({ name: "lookup", args: { order_id: "A-1" }, call: {} }), Date.now()];
    const send = () => post(origin, body, { "x-retell-signature": `v=${time},d=${hmac(body + time)}` });
    assert.deepEqual([await send(), await send()].flat(), [200, "run\r\n1", 200, "run\r\n2"]);
    assert.match(findings.at(-1).message, /cannot recognise a repeat/);
    await stop();
  });

  test(`${lang}: a GET's arguments get their types back from the schema`, async () => {
    const sent = { code: "12", count: 3, gift: false, tags: ["1"], sizes: [1, 2], note: "", box: { width: 2.5 } };
    const of = (type, more) => ({ type, ...more });
    const properties = {
      code: { anyOf: [of("string"), of("null")] },
      count: of("integer"),
      gift: of("boolean"),
      tags: of("array", { items: of("string") }),
      sizes: of("array", { items: of("integer") }),
      note: of("string"),
      box: of("object", { properties: { width: of("number") } }),
      absent: true,
    };
    const tool = { http: { method: "GET" }, input_schema: of("object", { properties, additionalProperties: false }) };
    const { tooldesk, findings, stop } = await start(lang, { platform: "retell", tool });
    const { model_text } = await tooldesk("call", "lookup", "--args", JSON.stringify(sent));
    assert.deepEqual(JSON.parse(model_text).received, sent);
    assert.match(findings[0].message, /does not cover the arguments/);
    await stop();
  });

  test(`${lang}: a header may list several signatures, and one that is right will do`, async () => {
    const { origin, stop } = await start(lang, custom({ body: "{arguments}" }, STRIPE));
    const [body, time] = ['{"order_id":"A-1"}', Math.floor(Date.now() / 1000)];
    const [right, wrong] = [OLD_SECRET, "another"].map((secret) => hmac(`${time}.${body}`, secret));
    const status = async (list) => (await post(origin, body, { "stripe-signature": `t=${time},${list}` }))[0];
    assert.equal(await status(`v1=${wrong},v1=${right},v0=${wrong}`), 200);
    assert.equal(await status(`v1=${wrong},v0=${right}`), 401);
    await stop();
  });

  test(`${lang}: behind a tunnel, a signed URL comes from the proxy's headers or from PUBLIC_URL`, async () => {
    const toolset = custom({ body: "{arguments}" }, recipe("{url}{body}", { "X-Signature": "{signature}" }));
    const body = '{"order_id":"A-1"}';
    const forwarded = { "x-forwarded-proto": "https", "x-forwarded-host": "tunnel.example" };
    const statuses = async (env) => {
      const { origin, stop } = await start(lang, { ...toolset, env });
      const send = async (base) =>
        (await post(`${origin}/a?b=1`, body, { ...forwarded, "x-signature": hmac(`${base}/a?b=1${body}`) }))[0];
      const found = [await send("https://tunnel.example"), await send("https://shop.example/hooks")];
      await stop();
      return found;
    };
    assert.deepEqual(await statuses({}), [200, 401]);
    assert.deepEqual(await statuses({ PUBLIC_URL: "https://shop.example/hooks/" }), [401, 200]);
  });

  test(`${lang}: with no authentication the handler needs no secret, and both it and the checkup warn`, async () => {
    const { command, findings, tooldesk, stop } = await start(lang, custom({ body: PLAIN }, { secrets: ["", ""] }));
    assert.doesNotMatch(command, /SECRET/);
    assert.match(findings[0].message, /takes a call from anyone/);
    const expected = { ...UNSIGNED, unsigned: "warn", "wrong-secret": "skip" };
    assert.deepEqual(unpassed(await tooldesk("check", "lookup")), expected);
    await stop();
  });
}

test("settings from which no handler can be made give their own error", async () => {
  const refusals = [
    [custom({ body: { input: "{argumnets}" } }), /\{argumnets\}/],
    [custom({ body: PLAIN, result: "output" }), /\/output/],
    [custom({ body: PLAIN, result: "/state/text", failed: "/state" }), /No reply can have a value at "\/state\/text"/],
    [
      custom({ body: "{arguments}" }, recipe("{id}{body}", { "X-Signature": "{signature}" })),
      /signs an id that neither/,
    ],
    [custom({ body: PLAIN }, recipe("{body}", { "X-Signature": "none" })), /\{signature\}/],
  ];
  for (const [toolset, why] of refusals) {
    const file = box.toolsetFile({ ...toolset, tools: [{ name: "a", url: "https://shop.example" }] });
    const { code, stdout, stderr } = await box.run(["handler", "a", "--file", file]);
    assert.deepEqual([code, stdout], [2, ""]);
    assert.match(stderr, why);
  }
});

async function check(endpoint, { tool, flags = [], ...toolset }) {
  const tools = [{ name: "lookup", url: endpoint.url(), input_schema: ORDER_SCHEMA, ...tool }];
  const env = { TOOLDESK_SECRET: SECRET };
  const args = ["check", "lookup", "--file", box.toolsetFile({ ...toolset, tools }), "--yes", "--json", ...flags];
  const { json: report } = await box.run(args, { env });
  return { report, probe: (id) => report.probes.find((one) => one.id === id) };
}

/** Right but for one chosen fault. */
function vapiHandler(fault) {
  const ids = new Set();
  return mock(({ headers, text }) => {
    const sentAt = headers["x-timestamp"] * (fault === "expects-seconds" ? 1000 : 1);
    const isSigned = headers["x-signature"] === hmac(`${headers["x-timestamp"]}.${text}`);
    if (!isSigned || Math.abs(Date.now() - sentAt) > 300_000) return json({}, 401);
    if (!text.includes("toolCallList")) return json({ results: [] }, fault === "crashes-on-body" ? 500 : 200);
    const { toolCallList, call } = JSON.parse(text).message;
    if (call.orgId !== "org-1") return json({}, 403);
    if (fault === "acknowledges") return { status: 202 };
    const results = toolCallList.map(({ id: toolCallId, function: { name, arguments: input } }) => {
      if (ids.has(toolCallId) && fault === "refuses-repeats") return { toolCallId, error: "Seen before" };
      ids.add(toolCallId);
      if (name === "lookup" && typeof input.order_id === "string") return { toolCallId, result: "shipped" };
      return fault === "errs-without-id"
        ? { error: "order_id?" }
        : { toolCallId, error: fault === "says-nothing" ? "" : "?" };
    });
    return json({ results }, fault === "errs-with-400" && results.some((row) => row.error) ? 400 : 200);
  });
}

const RETRIED = { retries: { count: 2 } };
const ASYNC = { execution: { mode: "background" } };
for (const [fault, tool, expected] of [
  ["none", {}, {}],
  ["errs-with-400", {}, { "bad-arguments": "warn", batch: "fail" }],
  ["errs-without-id", {}, { "bad-arguments": "warn" }],
  ["says-nothing", {}, { "bad-arguments": "warn" }],
  ["crashes-on-body", {}, { batch: "warn" }],
  ["refuses-repeats", {}, {}],
  ["refuses-repeats", RETRIED, { replay: "fail" }],
  ["acknowledges", ASYNC, skips("bad-arguments", "batch")],
]) {
  test(`Vapi, fault "${fault}" with ${JSON.stringify(tool)}: only its own probes object`, async () => {
    const { report } = await check(await vapiHandler(fault), { ...VAPI, tool });
    assert.deepEqual(unpassed(report), { ...expected, "old-secret": "skip" });
  });
}

test("a refused correct call is explained by how the toolset authenticates", async () => {
  const seconds = await check(await vapiHandler("expects-seconds"), VAPI);
  assert.match(seconds.probe("valid").fix, /assumed to count milliseconds/);
  const keyed = await check(await vapiHandler(), { ...VAPI, auth: { type: "bearer" } });
  assert.match(keyed.probe("valid").fix, /the same key/);
});

test("a tool with retries is probed with one attempt, unless it is fast-forwarded", async () => {
  const busy = await mock(() => json({}, 503));
  await check(busy, { platform: "retell", tool: RETRIED });
  assert.equal(busy.requests.length, 1);
  await check(busy, { platform: "retell", tool: RETRIED, flags: ["--fast-forward"] });
  assert.equal(busy.requests.length, 1 + 3);
});

test("only a signed time counts: an old body comes with a renewed header, and without one stale is skipped", async () => {
  const unsignedTime = recipe("{body}", { "X-Time": "{timestamp}", "X-Signature": "{signature}" });
  const trustsHeader = await mock(({ headers }) => json({}, Date.now() / 1000 - headers["x-time"] > 300 ? 401 : 200));
  const stale = async (envelope, signing = unsignedTime) =>
    (await check(trustsHeader, custom(envelope, signing))).probe("stale");
  const timed = { ...PLAIN, at: "{timestamp}" };
  assert.equal((await stale({ body: timed })).result, "fail");
  assert.match((await stale({ body: PLAIN })).message, /does not cover the timestamp/);
  assert.match((await stale({ body: timed, retry: { waits_s: [3600] } })).message, /an honest retry/);
  assert.match((await stale({ body: PLAIN }, OF_BODY)).message, /carries no timestamp/);
});

test("a recipe that leaves the body out is blamed for a changed body, and the handler is not", async () => {
  const { tooldesk, stop } = await start("node", custom({ body: PLAIN }, recipe("{path}", { "X-S": "{signature}" })));
  const tampered = (await tooldesk("check", "lookup")).probes.find(({ id }) => id === "tampered");
  assert.equal(tampered.result, "fail");
  assert.match(tampered.fix, /recipe leaves the body out/);
  await stop();
});
