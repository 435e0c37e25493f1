import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { SECRET, unpassed } from "../support/checkup.js";
import { json, mock, needs, sandbox } from "../support/index.js";
import { bareServer, methods, sessionServer, statelessServer, textResult } from "../support/mcp.js";
import { guardedServer, sdkProvider } from "../support/mcp-oauth.js";
import { browser } from "../support/oauth.js";

const box = await sandbox();
const SERVER = fileURLToPath(new URL("../support/checked-server.js", import.meta.url));
const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
const FORECAST = { name: "forecast", input_schema };
const isAdmitted = ({ headers }) => headers.authorization === `Bearer ${SECRET}`;
const isCall = ({ text }) => text.includes('"tools/call"');
const probe = (report, id) => report.probes.find((one) => one.id === id);
const said = (report, id) => `${probe(report, id).result}: ${probe(report, id).message}`;

async function check(server, { tool = FORECAST, env = { TOOLDESK_SECRET: SECRET }, ...settings } = {}) {
  const address = server ? { base_url: server.url("/mcp"), auth: { type: "bearer" } } : {};
  const file = box.toolsetFile({ platform: "mcp", tools: [tool], ...address, ...settings });
  const { code, json } = await box.run(["check", tool.name, "--file", file, "--yes", "--allow-run", "--json"], { env });
  return { ...json, code };
}

test("servers are told apart by where they check the key", async () => {
  const refusals = { unsigned: "fail", "wrong-secret": "fail" };
  const right = await sessionServer({ admits: isAdmitted });
  assert.deepEqual(unpassed(await check(right)), {});
  assert.equal(right.sessions.size, 0, "each probe ends its session, with the right key");

  const once = await check(await sessionServer({ admits: (it) => isAdmitted(it) || "mcp-session-id" in it.headers }));
  assert.deepEqual([unpassed(once), once.code], [refusals, 1]);
  assert.match(said(once, "unsigned"), /only at the handshake/);

  const open = await check(await sessionServer());
  assert.deepEqual(unpassed(open), refusals);
  assert.match(said(open, "wrong-secret"), /anyone who knows the URL/);

  const atCall = await check(await sessionServer({ admits: (it) => isAdmitted(it) || !isCall(it) }));
  assert.deepEqual(unpassed(atCall), {});
  assert.match(said(atCall, "unsigned"), /handshake is open.*401/);

  const anyKey = await check(await sessionServer({ admits: ({ headers }) => "authorization" in headers }));
  assert.deepEqual(unpassed(anyKey), { "wrong-secret": "fail" });
});

test("a stateless server is probed with its API key, and one that needs none is a warning", async () => {
  const server = await statelessServer();
  const keyless = await check(server, { auth: { type: "none" }, env: {} });
  assert.deepEqual(unpassed(keyless), { unsigned: "warn", "wrong-secret": "skip" });
  const answer = server.handler;
  server.handler = (request) => (request.query.get("key") === SECRET ? answer(request) : json({}, 403));
  assert.deepEqual(unpassed(await check(server, { auth: { type: "api_key_query", name: "key" } })), {});
});

test("on HTTP+SSE, a key that only the stream needs is found, and so is a secret in a result", async () => {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  const { SSEServerTransport } = await import("@modelcontextprotocol/sdk/server/sse.js");
  const streams = new Map();
  const server = await mock(async (request, response) => {
    const stream = streams.get(request.query.get("sessionId"));
    if (stream) return void (await stream.handlePostMessage(response.req, response, request.json));
    if (!isAdmitted(request) || request.method !== "GET") return { status: isAdmitted(request) ? 405 : 401 };
    const [weather, transport] = [
      new McpServer({ name: "old", version: "1" }),
      new SSEServerTransport("/say", response),
    ];
    weather.registerTool("forecast", {}, () => textResult(`Sunny, says ${SECRET}`));
    streams.set(transport.sessionId, transport);
    await weather.connect(transport);
  });
  const report = await check(server, { tool: { name: "forecast" } });
  assert.deepEqual(unpassed(report), {
    unsigned: "fail",
    "wrong-secret": "fail",
    "bad-arguments": "skip",
    leak: "fail",
  });
  assert.match(said(report, "unsigned"), /only at the handshake/);
});

test("a result is judged by MCP's own signs", async () => {
  const server = await bareServer();
  const judged = async (id, call, tool) => {
    server.call = call;
    const report = await check(server, { auth: { type: "none" }, env: {}, tool });
    return said(report, id);
  };
  const ifBad = (result) => (params) => (typeof params.arguments.city === "string" ? textResult("ok") : result);
  const error = (code) => ({ error: { code, message: "No" } });
  for (const [result, expected] of [
    [{ content: [], isError: true }, /^warn: .*no text/],
    [error(-32602), /^warn: .*-32602/],
    [error(-32603), /^fail: .*-32603/],
    [textResult("Sunny in undefined"), /^fail: Accepted/],
  ]) {
    assert.match(await judged("bad-arguments", ifBad(result)), expected);
  }
  const typed = { ...FORECAST, output_schema: { type: "object", properties: { degrees: { type: "number" } } } };
  const mistyped = () => ({ content: [], structuredContent: { degrees: "warm" } });
  assert.match(await judged("valid", mistyped, typed), /^fail: .*output schema/);
  assert.match(await judged("valid", () => ({ ...textResult("No"), isError: true })), /^fail: .*isError: No/);
});

test("a tool's question is not answered, and counts as a call that got through", async () => {
  for (const server of [await sessionServer(), await statelessServer()]) {
    const report = await check(server, { tool: { name: "book" }, auth: { type: "none" }, env: {} });
    assert.match(said(report, "valid"), /^pass: .*question/);
    assert.ok(methods(server).includes("tools/call"));
    assert.ok(server.requests.every(({ text }) => !text.includes('"accept"')));
  }
});

test("a program is probed without the probes of a key", needs.programs, async () => {
  const skipped = { unsigned: "skip", "wrong-secret": "skip" };
  const fixed = [{ place: "env", name: "WEATHER_KEY" }];
  const run = (fault) =>
    check(null, { command: ["node", SERVER, fault], fixed, env: { TOOLDESK_PRIVATE_WEATHER_KEY: SECRET } });
  const right = await run("none");
  assert.deepEqual([unpassed(right), right.code], [skipped, 0]);
  assert.match(said(right, "unsigned"), /a program on this computer/);
  assert.deepEqual(unpassed(await run("leaks")), { ...skipped, leak: "fail" });
  assert.deepEqual(unpassed(await run("crashes")), { ...skipped, "bad-arguments": "fail" });
  assert.deepEqual(unpassed(await run("prints")), { ...skipped, valid: "warn" });
  const missing = await check(null, { command: ["tooldesk-no-such-program"], env: {} });
  assert.equal(missing.code, 3);
  assert.match(said(missing, "valid"), /^fail: .*tooldesk-no-such-program/);
});

test("with OAuth, no probe's 401 brings a sign-in or a new token, and a 401 needs its challenge", async () => {
  const provider = await sdkProvider();
  const { server, url } = await guardedServer(provider);
  await box.seed({
    name: "guarded",
    platform: "mcp",
    base_url: url,
    auth: { type: "oauth2" },
    tools: [{ name: "read" }],
  });
  const env = { BROWSER: browser(box) };
  const run = () => box.run(["check", "guarded/read", "--yes", "--json"], { env });
  assert.match((await run()).output, /tooldesk login guarded/);
  assert.equal(provider.visits.length, 0);

  await box.ok(["login", "guarded", "--yes"], { env });
  const asked = provider.paths.length;
  // This server repeats its token in each result.
  const others = { "bad-arguments": "skip", leak: "fail" };
  assert.deepEqual(unpassed((await run()).json), others);
  const answer = server.handler;
  server.handler = async (request) =>
    ((reply) => (reply.status === 401 ? { status: 401 } : reply))(await answer(request));
  assert.deepEqual(unpassed((await run()).json), { ...others, unsigned: "warn", "wrong-secret": "warn" });
  assert.equal(provider.paths.length, asked);
});
