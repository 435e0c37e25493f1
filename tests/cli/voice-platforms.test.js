import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { hang, json, mock, sandbox } from "../support/index.js";

const SECRET = "canary-voice-secret-9914";
const box = await sandbox({ keyring: false, env: { TOOLDESK_SECRET: SECRET } });
const hmac = (text) => createHmac("sha256", SECRET).update(text).digest("hex");
const codes = ({ json }) => json.findings.filter(({ severity }) => severity !== "note").map(({ code }) => code);
const notes = ({ json }) => json.findings.map(({ code }) => code);

function call(platform, endpoint, tool = {}, toolset = {}, ...more) {
  const file = box.toolsetFile({ platform, tools: [{ name: "book", url: endpoint.url(), ...tool }], ...toolset });
  return box.run(["call", "book", "--file", file, "--args", '{"day":"Mon & Tue"}', "--json", ...more]);
}

const idOf = (request) => request.json.message.toolCallList[0].id;
const rowWith = (row) => (request) => json({ results: [{ toolCallId: idOf(request), ...row }] });

test("Vapi's request lists the call twice, and says what is assumed until a variant is chosen", async () => {
  const endpoint = await mock(rowWith({ result: "Booked" }));
  const result = await call("vapi", endpoint);
  const { type, timestamp, toolCallList, toolWithToolCallList, call: conversation } = endpoint.last.json.message;
  const id = idOf(endpoint.last);
  const args = { day: "Mon & Tue" };
  assert.deepEqual(toolCallList, [{ id, type: "function", function: { name: "book", arguments: args } }]);
  assert.deepEqual([type, toolWithToolCallList[0].toolCall], ["tool-calls", toolCallList[0]]);
  assert.ok(Math.abs(timestamp - Date.now()) < 600_000 && conversation.id && conversation.orgId);
  assert.equal(result.json.model_text, "Booked");
  assert.ok(notes(result).includes("vapi-call-assumed"));

  const chosen = await call("vapi", endpoint, {}, { envelope_variant: "nested-text" });
  assert.equal(endpoint.last.json.message.toolCallList[0].function.arguments, JSON.stringify(args));
  assert.ok(!notes(chosen).includes("vapi-call-assumed"));
  await call("vapi", endpoint, {}, { envelope_variant: "flat" });
  assert.deepEqual(endpoint.last.json.message.toolCallList, [
    { id: idOf(endpoint.last), name: "book", arguments: args },
  ]);
  assert.match((await call("vapi", endpoint, {}, { envelope_variant: "round" })).output, /nested, nested-text, flat/);
});

test("Vapi sends a bearer token, its secret header or an HMAC", async () => {
  const endpoint = await mock(rowWith({ result: "ok" }));
  await call("vapi", endpoint, {}, { auth: { type: "bearer" } });
  assert.equal(endpoint.last.headers.authorization, `Bearer ${SECRET}`);
  await call("vapi", endpoint, {}, { auth: { type: "api_key_header", name: "X-Vapi-Secret" } });
  assert.equal(endpoint.last.headers["x-vapi-secret"], SECRET);
  await call("vapi", endpoint, {}, { auth: { type: "signature" } });
  const { headers, text } = endpoint.last;
  assert.match(headers["x-timestamp"], /^\d{13}$/);
  assert.equal(headers["x-signature"], hmac(`${headers["x-timestamp"]}.${text}`));
});

for (const [name, handler, ok, findings] of [
  ["an error row", rowWith({ error: "Full" }), false, []],
  [
    "status 201",
    (request) => ({ ...rowWith({ result: "x" })(request), status: 201 }),
    false,
    ["envelope-status-ignored"],
  ],
  ["an error with status 500", () => json({ error: "x" }, 500), false, ["envelope-rows-ignored"]],
  ["a bare result", () => json({ result: "x" }), false, ["envelope-rows-missing"]],
  ["a bare list", (request) => json([{ toolCallId: idOf(request), result: "x" }]), false, ["envelope-rows-missing"]],
  ["another id", rowWith({ toolCallId: "1", result: "x" }), false, ["envelope-row-missing", "envelope-row-stray"]],
  [
    "the id under another key",
    (request) => json({ results: [{ id: idOf(request), result: "x" }] }),
    false,
    ["envelope-row-missing", "envelope-row-without-id"],
  ],
  ["an empty row", rowWith({ output: "x" }), false, ["vapi-row-empty"]],
  ["a line break", rowWith({ result: "a\nb" }), true, ["vapi-line-break"]],
  ["an object", rowWith({ result: { a: 1 } }), true, ["vapi-not-string"]],
  ["a result and an error", rowWith({ result: "a", error: "b" }), false, ["vapi-result-and-error"]],
]) {
  test(`Vapi's reply with ${name}`, async () => {
    const result = await call("vapi", await mock(handler));
    assert.deepEqual([result.code, codes(result)], [ok ? 0 : 1, findings]);
  });
}

test("Vapi reads nothing of an async tool's reply", async () => {
  const result = await call("vapi", await mock(() => ({ body: "queued" })), { execution: { mode: "background" } });
  assert.deepEqual([result.code, result.json.model_text, codes(result)], [0, null, []]);
  const failed = await call("vapi", await mock(() => json({}, 500)), { execution: { mode: "background" } });
  assert.deepEqual([failed.code, codes(failed)], [1, []]);
});

test("a queued batch of async calls keeps each call's tool, through a retry and when it is sent again", async () => {
  const desk = await sandbox();
  const endpoint = await mock(({ index }) => json({}, index === 0 ? 503 : 200));
  const retries = { count: 1, delay_s: 600, except_statuses: [200, 404] };
  const tool = (name) => ({ name, url: endpoint.url(), execution: { mode: "background" }, retries });
  await desk.seed({ name: "reception", platform: "vapi", tools: [tool("book"), tool("notify")] });
  await desk.run(["call", "reception/book", "--and", "notify"]);
  await desk.ok(["queue", "retry", "1"]);
  assert.match((await desk.ok(["history", "reception/notify"])).stdout, /book, notify/);
  await desk.ok(["history", "--again", "1"]);
  const names = endpoint.requests.map(({ json }) => json.message.toolCallList.map((it) => it.function.name).join());
  assert.deepEqual(names, Array(3).fill("book,notify"));
});

test("Vapi retries by its backoff plan, and not by default", async () => {
  const endpoint = await mock(({ index }) => json({}, index < 3 ? 500 : 409));
  await call("vapi", endpoint);
  assert.equal(endpoint.requests.length, 1);
  await call("vapi", endpoint, { retries: { count: 5, delay_s: 0, except_statuses: [409] } });
  assert.equal(endpoint.requests.length, 4);
});

test("Retell's request is signed over the body and then the time", async () => {
  const endpoint = await mock(() => json({ booked: true }, 201));
  const result = await call("retell", endpoint);
  const { json: body, headers, text } = endpoint.last;
  const [, time, digest] = headers["x-retell-signature"].match(/^v=(\d{13}),d=(\w+)$/);
  assert.equal(digest, hmac(text + time));
  assert.deepEqual([Object.keys(body), body.name, body.args], [["name", "call", "args"], "book", { day: "Mon & Tue" }]);
  assert.ok(body.call.call_id);
  assert.deepEqual([result.code, result.json.model_text, codes(result)], [0, '{"booked":true}', []]);
});

test("Retell sends the arguments alone, or in the query of a GET", async () => {
  const endpoint = await mock();
  await call("retell", endpoint, { arguments_at_root: true, http: { method: "PUT" } });
  assert.deepEqual([endpoint.last.method, endpoint.last.text], ["PUT", '{"day":"Mon & Tue"}']);
  const result = await call("retell", endpoint, { http: { method: "GET" } });
  assert.deepEqual(
    [endpoint.last.method, endpoint.last.query.get("day"), endpoint.last.text],
    ["GET", "Mon & Tue", ""],
  );
  assert.ok(notes(result).includes("retell-query-assumed"));
});

test("Retell retries any failure, a timeout too, and each attempt has its whole timeout", async () => {
  const endpoint = await mock(({ index }) => [hang(), json({}, 400), json("done")][index]);
  const tool = { retries: { count: 2 }, execution: { timeout_s: 1 } };
  const result = await call("retell", endpoint, tool, {}, "--fast-forward");
  assert.deepEqual([result.code, endpoint.requests.length], [0, 3]);
});

test("history has an attempt's reply though the caller is killed before the retry", async () => {
  const desk = await sandbox();
  const endpoint = await mock(() => ({ status: 503, body: "down for repairs" }));
  const tools = [{ name: "book", url: endpoint.url(), retries: { count: 1, delay_s: 600 } }];
  await desk.seed({ name: "reception", platform: "vapi", tools });
  const caller = desk.spawn(["call", "reception/book"]);
  await caller.waitFor("The next is due");
  await caller.stop("SIGKILL");
  assert.match((await desk.run(["history", "--show", "1"])).output, /down for repairs/);
});

test("Retell's model reads the start of a long reply", async () => {
  const result = await call("retell", await mock(() => ({ body: "я".repeat(15_001) })));
  assert.deepEqual([result.json.model_text.length, codes(result)], [15_000, ["retell-cut-assumed"]]);
});

test("lint holds a Retell tool to its console's limits", async () => {
  const tool = { name: "book", url: "https://example.com/", execution: { timeout_s: 601 }, retries: { count: 6 } };
  const file = box.toolsetFile({ platform: "retell", tools: [{ ...tool, http: { method: "HEAD" } }] });
  const { code, output } = await box.run(["lint", "--file", file]);
  assert.equal(code, 1);
  for (const cause of [/600 s/, /5 retries/, /no method HEAD/]) assert.match(output, cause);
});
