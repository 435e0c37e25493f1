import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { freePort, hang, json, mock, needs, sandbox, until } from "../support/index.js";
import { APP_URI, bareServer, methods, PIXEL, sessionServer, statelessServer, textResult } from "../support/mcp.js";

const box = await sandbox();
const SECRET = "mcp-canary-5150";
const codes = ({ findings }) => findings.map(({ code }) => code);
let files = 0;

function fileFor(server, tool, toolset) {
  const base_url = typeof server === "string" ? server : server.url("/mcp");
  return box.toolsetFile({ name: `file${++files}`, platform: "mcp", base_url, tools: [tool], ...toolset });
}

/** Calls one tool of a toolset file. */
async function call(server, tool, { args = [], toolset, env } = {}) {
  const { code, json, output } = await box.run(
    ["call", tool.name, "--file", fileFor(server, tool, toolset), "--json", ...args],
    { env },
  );
  return { ...json, code, output };
}

const SERVERS = {
  initialize: [sessionServer, "2025-11-25"],
  "initialize with JSON replies": [() => sessionServer({ jsonReplies: true }), "2025-11-25"],
  stateless: [statelessServer, "2026-07-28"],
};
for (const [lifecycle, [start, revision]] of Object.entries(SERVERS)) {
  describe(`the official SDK's server, ${lifecycle}`, async () => {
    const server = await start();
    const name = lifecycle.replaceAll(" ", "-");

    test("sync brings schemas and hints", async () => {
      await box.seed({ name, platform: "mcp", base_url: server.url("/mcp") });
      const report = (await box.ok(["sync", name, "--json"])).json;
      assert.match(report.server, new RegExp(`^weather .* · MCP ${revision}$`));
      const [forecast, fail] = JSON.parse((await box.ok(["export", name])).stdout).tools;
      assert.deepEqual(forecast.input_schema.required, ["city"]);
      assert.equal(forecast.output_schema.properties.degrees.type, "number");
      assert.deepEqual(forecast.hints, { read_only: true, open_world: false });
      assert.deepEqual(fail.hints, { destructive: true }, "MCP's default is written out");
    });

    test("an app's resource is read, and a missing one is a failure", async () => {
      const read = (resource_uri) =>
        box.run(["resource", "map", "--file", fileFor(server, { name: "map", app: { resource_uri } })]);
      const [found, missing] = [await read(APP_URI), await read("ui://weather/none")];
      assert.deepEqual([found.code, missing.code], [0, 1], found.output + missing.output);
      assert.match(found.stdout, /<p>Weather map<\/p>/);
    });

    test("a call shows text, image and structure, and records what was sent", async () => {
      server.requests.length = 0;
      const run = (await box.ok(["call", `${name}/forecast`, "--args", '{"city":"Tula"}', "--json"])).json;
      assert.equal(run.model_text, "Sunny in Tula\n[image/png]");
      assert.deepEqual(run.calls[0].result.blocks, [
        { type: "text", text: "Sunny in Tula" },
        { type: "image", mime_type: "image/png", base64: PIXEL },
        { type: "structured", json: '{"degrees":21.5}' },
      ]);
      const handshake = revision === "2026-07-28" ? [] : ["initialize", "notifications/initialized", "GET"];
      const beforeGoodbye = methods(server).filter((method) => method !== "DELETE");
      assert.deepEqual(beforeGoodbye, ["server/discover", ...handshake, "tools/call"]);
      assert.equal(run.exchanges.length, beforeGoodbye.length);
      const [shown, sent] = [run.exchanges.at(-1).request, server.requests[beforeGoodbye.length - 1]];
      assert.equal(shown.body, sent.text);
      assert.deepEqual(Object.fromEntries(shown.headers.map((it) => [it.name.toLowerCase(), it.value])), sent.headers);
      assert.equal(server.sessions?.size ?? 0, 0, "the session is ended");
      assert.match((await box.ok(["history", name])).stdout, /forecast/);
    });

    test("isError fails the call", async () => {
      const { code, stdout } = await box.run(["call", `${name}/fail`]);
      assert.deepEqual([code, stdout], [1, "No luck\n"]);
    });

    test("a question is accepted, declined, or cancelled where nobody can answer", async () => {
      const answers = [
        [["--answer", '{"seats":4}'], "accept 4"],
        [["--answer", "decline"], "decline"],
        [[], "cancel"],
      ];
      for (const [args, expected] of answers) {
        const { json: run, stderr } = await box.ok(["call", `${name}/book`, "--json", ...args]);
        assert.equal(run.model_text, expected);
        assert.match(stderr, /book asks: For how many\?/);
        assert.equal(JSON.parse(run.exchanges.at(-1).request.body).method, "tools/call");
      }
    });
  });
}

test("the stateless lifecycle returns the request state, and repeats marked arguments in headers", async () => {
  const server = await statelessServer();
  await call(server, { name: "book" }, { args: ["--answer", '{"seats":2}'] });
  assert.equal(server.last.json.params.requestState, "round-1");

  const input_schema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
  const run = await call(server, { name: "route", input_schema }, { args: ["--args", '{"region":"Урал"}'] });
  assert.equal(run.model_text, "Урал");
  assert.equal(server.last.headers["mcp-param-region"], `=?base64?${Buffer.from("Урал").toString("base64")}?=`);
});

test("a dry run sends nothing, and its curl command works", needs.shell, async () => {
  const server = await statelessServer();
  const run = await call(server, { name: "forecast" }, { args: ["--dry-run", "--args", '{"city":"Oslo"}'] });
  assert.deepEqual([run.code, run.state, server.requests.length], [0, "not_sent", 0]);
  assert.match((await box.exec("sh", ["-c", run.exchanges[0].request.curl])).stdout, /Sunny in Oslo/);
});

test("every older revision is spoken", async () => {
  for (const revision of ["2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"]) {
    const server = await bareServer({ revision });
    assert.equal((await call(server, { name: "any" })).model_text, "ok");
    assert.equal(server.last.headers["mcp-protocol-version"], revision);
  }
  assert.deepEqual(codes(await call(await bareServer({ revision: "1999-01-01" }), { name: "any" })), ["mcp-handshake"]);
});

test("each kind of authentication is on every request, and in no output", async () => {
  const basic = `Basic ${Buffer.from(`ann:${SECRET}`).toString("base64")}`;
  const kinds = [
    [{ type: "none" }, ({ headers }) => !headers.authorization],
    [{ type: "bearer" }, ({ headers }) => headers.authorization === `Bearer ${SECRET}`],
    [{ type: "basic", username: "ann" }, ({ headers }) => headers.authorization === basic],
    [{ type: "api_key_header", name: "X-Key" }, ({ headers }) => headers["x-key"] === SECRET],
    [{ type: "api_key_query", name: "key" }, ({ query }) => query.get("key") === SECRET],
  ];
  for (const [auth, admits] of kinds) {
    const server = await sessionServer({ admits });
    const run = await call(server, { name: "fail" }, { toolset: { auth }, env: { TOOLDESK_SECRET: SECRET } });
    assert.equal(run.model_text, "No luck", auth.type);
    assert.ok(server.requests.every(admits));
    assert.ok(!run.output.includes(SECRET) && !run.output.includes(basic));
  }
});

test("a 401 is shown with its body, and the secret in it is hidden", async () => {
  const server = await sessionServer({ admits: () => false });
  const options = { toolset: { auth: { type: "bearer" } }, env: { TOOLDESK_SECRET: SECRET } };
  const run = await call(server, { name: "fail" }, options);
  assert.deepEqual([run.code, run.status, server.requests.length], [1, 401, 1]);
  assert.deepEqual(codes(run), ["mcp-unauthorized", "reply-repeats-secret", "model-text-masked"]);
  assert.match(run.exchanges[0].outcome.reply.body, /Bearer \[secret hidden\]/);
  assert.ok(!run.output.includes(SECRET));
});

test("digits and key order survive both ways", async () => {
  const exact = '{"z":9007199254740993,"a":1.10}';
  const server = await bareServer({ call: () => `{"content":[],"structuredContent":${exact}}` });
  const run = await call(server, { name: "echo" }, { args: ["--args", exact] });
  assert.ok(server.last.text.includes(`"arguments":${exact}`));
  assert.equal(run.model_text, exact);
});

test("a structured result is checked against the output schema", async () => {
  const tool = { name: "count", output_schema: { type: "object", properties: { total: { type: "integer" } } } };
  const server = await bareServer({ call: () => ({ ...textResult("many"), structuredContent: { total: "many" } }) });
  const wrong = await call(server, tool);
  assert.deepEqual([wrong.code, codes(wrong)], [1, ["mcp-output-mismatch", "schema-value-type"]]);
  assert.equal(wrong.findings[1].pointer, "/structuredContent/total");
  server.call = () => textResult("3");
  assert.deepEqual(codes(await call(server, tool)), ["mcp-output-missing"]);
  server.call = () => ({ ...textResult("broken"), isError: true });
  assert.deepEqual(codes(await call(server, tool)), []);
});

test("what is not a result says what it is", async () => {
  const server = await bareServer({ call: () => ({ error: { code: -32602, message: "Unknown tool" } }) });
  const refused = await call(server, { name: "gone" });
  assert.deepEqual([refused.code, refused.model_text], [1, "MCP error -32602: Unknown tool"]);
  assert.deepEqual(codes(await call(server.url("/sse"), { name: "any" })), ["mcp-not-here"]);
  assert.deepEqual(codes(await call(await mock(() => ({ body: "<html>" })), { name: "any" })), ["mcp-no-response"]);
  assert.deepEqual(codes(await call(await mock(() => json({}, 500)), { name: "any" })), ["mcp-status"]);
  const stream = { headers: { "content-type": "text/event-stream" }, body: ": nothing\n\n" };
  assert.deepEqual(codes(await call(await mock(() => stream), { name: "any" })), ["mcp-no-response"]);

  server.requests.length = 0;
  const moved = await mock(() => ({ status: 307, headers: { location: server.url("/mcp") } }));
  assert.deepEqual(codes(await call(moved, { name: "any" })), ["reply-redirect", "mcp-status"]);
  assert.equal(server.requests.length, 0);
});

test("a server that never stops asking, or asks for a model, fails the call", async () => {
  const server = await bareServer({ call: () => ({ resultType: "input_required", requestState: "again" }) });
  assert.deepEqual(codes(await call(server, { name: "any" })), ["elicitation-endless"]);
  assert.equal(methods(server).filter((method) => method === "tools/call").length, 11);
  server.call = () => ({ resultType: "input_required", inputRequests: { a: { method: "sampling/createMessage" } } });
  assert.deepEqual(codes(await call(server, { name: "any" })), ["mcp-asks-unsupported"]);
});

test("a failure names its step", async () => {
  const stepOf = (run) => [run.code, run.exchanges.at(-1).outcome.failure.step];
  assert.deepEqual(stepOf(await call(`http://127.0.0.1:${await freePort()}/mcp`, { name: "any" })), [3, "connect"]);
  const tool = { name: "wait", execution: { timeout_s: 1 } };
  const [silent, slow] = [await mock(hang), await sessionServer()];
  for (const run of await Promise.all([call(silent, tool), call(slow, tool)])) {
    assert.deepEqual(stepOf(run), [3, "timeout"]);
  }
});

test("Ctrl-C tells the server to stop", needs.signals, async () => {
  const server = await sessionServer();
  const running = box.spawn(["call", "wait", "--file", fileFor(server, { name: "wait" }), "--json"]);
  await until(() => methods(server).includes("tools/call"), "the call");
  process.kill(running.pid, "SIGINT");
  assert.equal((await running.result()).json.state, "cancelled");
  assert.deepEqual(methods(server).slice(-2), ["notifications/cancelled", "DELETE"]);
  assert.equal(server.cancelled, 1);
});

test("cases share one session, and a forgotten one is renewed", async () => {
  const server = await sessionServer({
    admits(request) {
      if (request.text.includes("Restart") && !server.restarted) server.restarted = server.restart() ?? true;
      return true;
    },
  });
  const cases = ["A", "B", "Restart", "C"].map((city) => ({ name: city, arguments: { city } }));
  await box.ok(["test", "--file", fileFor(server, { name: "forecast", cases }), "--jobs", "1"]);
  const count = (name) => methods(server).filter((method) => method === name).length;
  assert.deepEqual([count("initialize"), count("tools/call"), server.sessions.size], [2, 5, 0]);
});

test("the checkup calls a server without its credential, and with a wrong one", async () => {
  const server = await sessionServer({ admits: ({ headers }) => headers.authorization === `Bearer ${SECRET}` });
  const input_schema = { type: "object", properties: { city: { type: "string" } }, required: ["city"] };
  const file = fileFor(server, { name: "forecast", input_schema, operation: "read" }, { auth: { type: "bearer" } });
  const { probes } = (
    await box.ok(["check", "forecast", "--file", file, "--json"], { env: { TOOLDESK_SECRET: SECRET } })
  ).json;
  const results = Object.fromEntries(probes.map(({ id, result }) => [id, result]));
  assert.deepEqual([results.valid, results.unsigned, results["wrong-secret"]], ["pass", "pass", "pass"]);
  assert.ok(server.requests.some(({ headers }) => !headers.authorization));
});
