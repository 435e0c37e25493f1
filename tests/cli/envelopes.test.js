import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { freePort, json, mock, sandbox } from "../support/index.js";

const SECRET = "canary-envelope-secret-7731";
const box = await sandbox({ keyring: false, env: { TOOLDESK_SECRET: SECRET } });
const hmac = (text) => createHmac("sha256", SECRET).update(text).digest("hex");

const ENVELOPE = {
  body: { tool: "{tool}", call_id: "{id}", tenant: "{ids.tenant}", input: "{arguments}", version: 2 },
  result: "/output",
  error: "/error",
};
const SIGNING = { headers: [{ name: "X-Signature", value: "sha256={signature}" }], signed: "{body}" };

function fileOf(url, envelope = {}, rest = {}) {
  return box.toolsetFile({
    platform: "custom",
    ids: { tenant: "acme" },
    auth: { type: "signature" },
    signing: SIGNING,
    envelope: { ...ENVELOPE, ...envelope },
    tools: [{ name: "find_order", description: "Finds an order", url }],
    ...rest,
  });
}

const call = (file, args = "{}", ...more) =>
  box.run(["call", "find_order", "--file", file, "--args", args, "--json", ...more]);
const codes = (result) => result.json.findings.map(({ code }) => code);

test("the body is built as JSON, signed, and read at its pointers", async () => {
  const endpoint = await mock(() => json({ output: "Shipped", error: null }));
  const result = await call(fileOf(endpoint.url()), '{"order":12345678901234567890.10}');
  const { text, headers } = endpoint.last;
  const { call_id: id } = endpoint.last.json;
  assert.match(id, /^[0-9a-f-]{36}$/);
  assert.equal(
    text,
    `{"tool":"find_order","call_id":"${id}","tenant":"acme","input":{"order":12345678901234567890.10},"version":2}`,
  );
  assert.equal(headers["x-signature"], `sha256=${hmac(text)}`);
  assert.deepEqual([result.code, result.json.model_text, codes(result)], [0, "Shipped", []]);
});

test("arguments and ids that hold quotes or placeholders stay data", async () => {
  const endpoint = await mock(() => json({ output: "ok" }));
  const odd = '"},"admin":true,"x":{"{tool} {id} {arguments} {ids.tenant} \\ \n é 😀 {body}';
  const args = { [odd]: odd, "{tool}": ["{arguments_text}"] };
  for (const escapes of ["minimal", "ascii", "dotnet"]) {
    const body = { a: "{arguments}", text: "{arguments_text}", note: "for {ids.tenant}: {tool}", who: "{ids.tenant}" };
    await call(fileOf(endpoint.url(), { body, escapes }, { ids: { tenant: odd } }), JSON.stringify(args));
    const expected = { a: args, text: JSON.stringify(args), note: `for ${odd}: find_order`, who: odd };
    assert.deepEqual(endpoint.last.json, expected);
    assert.equal(endpoint.last.headers["x-signature"], `sha256=${hmac(endpoint.last.text)}`);
  }
});

test("ascii escapes are Python's", async () => {
  const endpoint = await mock(() => json({ output: "ok" }));
  await call(fileOf(endpoint.url(), { escapes: "ascii" }), JSON.stringify({ text: 'é😀 "\u007f\u0001\n/<' }));
  const script = "import json,sys; print(json.dumps(json.load(sys.stdin), separators=(',', ':')), end='')";
  assert.equal(endpoint.last.text, (await box.exec("python3", ["-c", script], { stdin: endpoint.last.text })).stdout);
});

test("a time is a number or a text, as its form says", async () => {
  const endpoint = await mock(() => json({ output: "ok" }));
  const body = { a: "{arguments}", s: "{timestamp}", ms: "{timestamp.milliseconds}", iso: "{timestamp.iso8601}" };
  await call(fileOf(endpoint.url(), { body }));
  const { s, ms, iso } = endpoint.last.json;
  assert.deepEqual([s, Date.parse(iso)], [Math.floor(ms / 1000), ms]);
  assert.ok(Math.abs(ms - Date.now()) < 600_000);
});

test("the body can be the arguments alone", async () => {
  const endpoint = await mock(() => ({ body: "plain words" }));
  const result = await call(fileOf(endpoint.url(), { body: "{arguments}", result: "" }), '{"a":1}');
  assert.deepEqual([endpoint.last.text, result.json.model_text], ['{"a":1}', "plain words"]);
});

for (const [name, reply, envelope, ok, text, finding] of [
  ["an error", json({ output: "x", error: "No such order" }), {}, false, "No such order"],
  ["an error that is false", json({ output: "x", error: false }), {}, true, "x"],
  ["an error that is empty", json({ output: "x", error: "" }), {}, false, "", "envelope-error-empty"],
  ["an error that is an object", json({ error: { code: 7 } }), {}, false, '{"code":7}'],
  ["an error that is only true", json({ error: true, output: "Too late" }), {}, false, "Too late"],
  ["an error with a failing status", json({ error: "No such order" }, 404), {}, false, "No such order"],
  ["a failing status", { status: 503, body: "down" }, {}, false, "HTTP 503: down"],
  ["a failure flag", json({ output: "Sold out", bad: true }), { failed: "/bad" }, false, "Sold out"],
  ["a result that is not a string", { body: '{"output":{"n":1.10}}' }, {}, true, '{"n":1.10}'],
  ["a result deep in a list", json({ a: [{ "b/c": "deep" }] }), { result: "/a/0/b~1c" }, true, "deep"],
  ["a result cut through an emoji", json({ output: "Sent 😀".slice(0, 6) }), {}, true, /^Sent \uFFFD+$/],
  ["no pointer", json({ any: 1 }), { result: "" }, true, '{"any":1}'],
  ["no pointer, and an error", json({ error: "Nope" }), { result: "" }, false, "Nope"],
  ["a result elsewhere", json({ result: "x" }), {}, false, /no result/, "envelope-result-elsewhere"],
  ["text for JSON", { body: "OK" }, {}, false, /no result/, "envelope-reply-not-json"],
  ["another 2xx", json({ output: "x" }, 202), { success: [200] }, false, /202/, "envelope-status-ignored"],
  ["a long result", json({ output: "ééééé" }), { max_characters: 3 }, true, "ééé", "envelope-cut"],
]) {
  test(`a reply with ${name}`, async () => {
    const endpoint = await mock(() => reply);
    const result = await call(fileOf(endpoint.url(), envelope));
    assert.equal(result.code, ok ? 0 : 1);
    assert[typeof text === "string" ? "equal" : "match"](result.json.model_text, text);
    assert.deepEqual(codes(result), finding ? [finding] : []);
  });
}

test("a secret that the limit cuts through is not shown in part", async () => {
  const endpoint = await mock(() => json({ output: `key ${SECRET} end` }));
  const result = await call(fileOf(endpoint.url(), { max_characters: 24 }));
  assert.doesNotMatch(result.output, /canary-envelope/);
});

test("a row is matched by the id as the body has it", async () => {
  const endpoint = await mock(({ json: { calls } }) => json([{ ref: "other" }, { ref: calls[0].id, output: "mine" }]));
  const body = { calls: [{ id: "call_{id}", input: "{arguments}" }] };
  const result = await call(fileOf(endpoint.url(), { body, rows: { id: "/ref" }, id_form: "ulid" }));
  assert.match(endpoint.last.json.calls[0].id, /^call_[0-9A-Z]{26}$/);
  assert.deepEqual([result.json.model_text, codes(result)], ["mine", ["envelope-row-stray"]]);
});

test("calls of different tools share a request only if each names its tool", async () => {
  const endpoint = await mock(() => json({}, 500));
  const tools = [
    { name: "find_order", url: endpoint.url() },
    { name: "cancel_order", url: endpoint.url(), execution: { mode: "background" } },
  ];
  const item = { id: "{id}", input: "{arguments}" };
  const withBody = (body) => fileOf("", { body, rows: { id: "/id" }, success: [201] }, { tools });
  const oneName = withBody({ tool: "{tool}", calls: [item] });
  const refused = await call(oneName, "{}", "--and", "cancel_order");
  assert.deepEqual([refused.code, endpoint.requests.length], [2, 0]);
  assert.match(refused.output, /separate requests/);
  await call(oneName, "{}", "--and", "find_order");
  assert.equal(endpoint.last.json.calls.length, 2);

  const sent = await call(withBody({ calls: [{ ...item, tool: "{tool}" }] }), "{}", "--and", "cancel_order");
  assert.deepEqual(
    endpoint.last.json.calls.map(({ tool }) => tool),
    ["find_order", "cancel_order"],
  );
  assert.match(sent.output, /with status 201/);
});

test("retries send the same body after each pause, for the statuses that are named", async () => {
  const statuses = [503, 429, 404];
  const endpoint = await mock(({ index }) => json({}, statuses[index]));
  const result = await call(fileOf(endpoint.url(), { retry: { waits_s: [0, 0, 0, 0], statuses: ["5xx", 429] } }));
  assert.deepEqual([result.code, endpoint.requests.length], [1, 3]);
  assert.equal(new Set(endpoint.requests.map(({ text }) => text)).size, 1);
});

test("a key, fixed values and {url} reach the request", async () => {
  const endpoint = await mock(() => json({ output: "ok" }));
  const fixed = [
    { place: "header", name: "X-Team", value: "blue" },
    { place: "query", name: "v", value: "a b" },
  ];
  const tools = [{ name: "find_order", url: endpoint.url("/hook?x=1"), http: { fixed } }];
  await call(fileOf("", {}, { tools, auth: { type: "bearer" }, signing: undefined }));
  const { headers, url } = endpoint.last;
  assert.deepEqual([headers.authorization, headers["x-team"], url], [`Bearer ${SECRET}`, "blue", "/hook?x=1&v=a%20b"]);

  await call(fileOf("", {}, { tools, signing: { ...SIGNING, signed: "{url}\n{body}" } }));
  assert.equal(
    endpoint.last.headers["x-signature"],
    `sha256=${hmac(`${endpoint.origin}${url}\n${endpoint.last.text}`)}`,
  );
});

test("a body that its values would blow up is refused", async () => {
  const ids = { tenant: "x".repeat(1_000_000) };
  for (const many of [Array(100_000).fill("{ids.tenant}"), "{ids.tenant}".repeat(100_000)]) {
    const result = await call(
      fileOf("http://127.0.0.1:1/", { body: { input: "{arguments}", many } }, { ids }),
      "{}",
      "--dry-run",
    );
    assert.deepEqual([result.code, /over 64 MiB/.test(result.output)], [2, true]);
  }
});

const withBody = (more) => ({ body: { input: "{arguments}", ...more } });
for (const [envelope, place, cause] of [
  [withBody({ meta: [{ who: "{user}" }] }), /envelope\.body.*\/meta\/0\/who/, /\{user\} is not a placeholder/],
  [withBody({ t: "{ids.team}" }), /envelope\.body.*\/t\b/, /"team"/],
  [withBody({ t: "{instance.id}" }), /envelope\.body.*\/t\b/, /not a placeholder/],
  [withBody({ t: "args: {arguments}" }), /envelope\.body.*\/t\b/, /arguments_text/],
  [withBody({ t: { tool: null } }), /envelope\.body.*\/t\b/, /without quotes/],
  [withBody({ t: { "{tool}": 1 } }), /envelope\.body.*\/t\b/, /key cannot/],
  [{ body: { tool: "{tool}" } }, /envelope\.body/, /no place for the arguments/],
  [{ body: '{"a": ' }, /envelope\.body/, /line 1/],
  [{ result: "data.output" }, /envelope\.result/, /\/data\/output/],
  [{ result: "/error/text" }, /envelope\.error/, /inside it/],
  [{ error: "/output" }, /envelope\.error/, /same place/],
  [{ ...withBody(), rows: { id: "/id" } }, /envelope\.rows/, /needs "\{id\}"/],
  [{ success: [404] }, /envelope\.success/, /200 to 299/],
  [{ retry: { statuses: ["6xx"] } }, /envelope\.retry\.statuses/, /5xx/],
  [{ retry: { waits_s: [999999] } }, /envelope\.retry\.waits_s/, /3600/],
  [{ content_type: "a\r\nX: y" }, /envelope\.content_type/, /Content-Type/],
  [{ reslut: "/x" }, /envelope\.reslut/, /result/],
]) {
  test(`a bad envelope is refused at its place: ${cause.source}`, async () => {
    const file = fileOf(`http://127.0.0.1:${await freePort()}/`, envelope);
    const called = await box.run(["call", "find_order", "--file", file]);
    const linted = await box.run(["lint", "--file", file]);
    assert.equal(called.code, 2);
    assert.notEqual(linted.code, 0);
    for (const { output } of [called, linted]) {
      assert.match(output, place);
      assert.match(output, cause);
    }
  });
}
