import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, IS_WINDOWS_BUILD, needs, sandbox, until } from "../support/index.js";
import { isRunning } from "../support/programs.js";
import { stdioServer } from "../support/stdio.js";

const box = await sandbox();
const KEY = "stdio-canary-7311";
const env = { TOOLDESK_PRIVATE_API_KEY: KEY };
const codes = ({ findings }) => findings.map(({ code }) => code);
const sent = ({ exchanges }) => exchanges.map(({ request }) => JSON.parse(request.body).method ?? "answer");
let files = 0;

function fileFor(server, ...tools) {
  return box.toolsetFile({ name: `file${++files}`, ...server.toolset, tools });
}

async function call(kind, name, ...args) {
  const server = stdioServer(box, kind);
  const words = ["call", name, "--file", fileFor(server, { name }), "--json", "--allow-run", ...args];
  const { code, json, stderr, output } = await box.run(words, { env });
  assert.ok(!output.includes(KEY), output);
  assert.deepEqual(server.noted("start").filter(isRunning), [], "no process is left");
  return { ...json, code, stderr, starts: server.noted("start").length, server };
}

describe("the handshake", { concurrency: true, ...needs.programs }, () => {
  test("a server with initialize is asked for its log, and each message is shown", async () => {
    const run = await call("initialize", "count");
    const handshake = ["server/discover", "initialize", "notifications/initialized", "logging/setLevel"];
    assert.deepEqual([run.model_text, run.status, sent(run)], ["1", null, [...handshake, "tools/call"]]);
    const { request, outcome } = run.exchanges.at(-1);
    assert.deepEqual([request.method, request.curl, outcome.reply.reason], ["STDIO", null, "result"]);
    assert.equal(JSON.parse(outcome.reply.body).result.content[0].text, "1");
  });

  for (const kind of ["stateless", "slow"]) {
    test(`a ${kind} server on 2026-07-28 alone is started once, and logs`, async () => {
      const run = await call(kind, "count");
      assert.deepEqual([run.model_text, run.starts], ["1", 1]);
      assert.deepEqual(sent(run).slice(-2), ["server/discover", "tools/call"]);
      assert.match(run.stderr, /^\[info\] Counting$/m);
    });
  }

  test("a server that refuses initialize before it answers discovery is asked again", async () => {
    const run = await call("disordered", "count");
    assert.deepEqual([run.model_text, run.starts], ["1", 1]);
  });

  test("a server that ignores discovery gets initialize", async () => {
    const run = await call("deaf", "count");
    assert.deepEqual([run.model_text, run.starts, run.exchanges[0].outcome.type], ["1", 1, "unknown"]);
  });

  test("a server that dies on discovery is started again without it", async () => {
    const run = await call("fragile", "count");
    assert.deepEqual([run.model_text, run.starts, codes(run)], ["1", 2, ["mcp-program-needs-initialize"]]);
  });

  test("an early exit gives its status and its last words, masked, and is not repeated", async () => {
    const run = await call("broken", "count");
    // Windows cannot tell whether it had read the first request, so there it gets a second start.
    assert.deepEqual([run.code, run.starts, codes(run)], [3, IS_WINDOWS_BUILD ? 2 : 1, ["program-ended"]]);
    assert.match(run.findings[0].message, /status 2\b[^\n]*\nCannot sign in with \[secret hidden\]$/);
  });

  test("a dry run shows the line and starts nothing", async () => {
    const run = await call("initialize", "count", "--dry-run");
    assert.deepEqual([run.state, run.starts, sent(run)], ["not_sent", 0, ["tools/call"]]);
  });
});

test(
  "progress, log messages and standard error are shown as they come, and kept in history, masked",
  needs.programs,
  async () => {
    await box.seed({ name: "kept", ...stdioServer(box, "initialize").toolset });
    await box.ok(["secret", "set", "kept", "--private", "API_KEY"], { stdin: KEY });
    assert.match((await box.ok(["sync", "kept", "--allow-run", "--json"])).json.server, /^counter 1.0.0 · MCP 2025/);
    const { json: run, stderr } = await box.ok(["call", "kept/work", "--json"]);
    const shown = (await box.ok(["history", "--show", String(run.id)])).stderr;
    for (const line of [
      "[stderr] key is [secret hidden]",
      '[debug] db: {"key":"[secret hidden]"}',
      "[progress] 1/4 Copying",
    ]) {
      assert.ok(stderr.includes(line) && shown.includes(line), `${line} in ${stderr} and ${shown}`);
    }
    assert.equal(run.server_log.find(({ kind }) => kind === "progress").percent, 25);
    box.assertNotOnDisk(KEY);
  },
);

test("Ctrl-C after the first progress tells the server to stop", needs.unix("signals"), async () => {
  const server = stdioServer(box, "initialize");
  const running = box.spawn(["call", "wait", "--file", fileFor(server, { name: "wait" }), "--json", "--allow-run"], {
    env,
  });
  await running.waitFor("[progress] 3/4 Holding [secret hidden]");
  process.kill(running.pid, "SIGINT");
  assert.equal((await running.result()).json.state, "cancelled");
  assert.equal(server.noted("cancelled").length, 1);
});

test("text on standard output is shown with what to do, and the call goes on", needs.programs, async () => {
  const run = await call("plain", "chatter");
  assert.deepEqual([run.model_text, codes(run)], ["heard", ["mcp-stray-output"]]);
  assert.match(run.findings[0].message, /"Connecting with \[secret hidden\]".*standard error/);
  assert.deepEqual(
    run.server_log.map(({ kind }) => kind),
    ["stray_output", "stray_output"],
  );
});

test(
  "a flood of messages is kept in part, and a line past the reply limit fails the call",
  needs.programs,
  async () => {
    const [flood, endless] = await Promise.all([call("plain", "flood"), call("plain", "endless")]);
    assert.deepEqual([flood.model_text, codes(flood), flood.server_log.length], ["drained", ["mcp-log-cut"], 200]);
    assert.match(flood.server_log.at(-1).text, /^5000 x{1995}…$/);
    assert.deepEqual([endless.code, codes(endless)], [1, ["send-too-large"]]);
  },
);

test("--answer takes the form's defaults for what it leaves out", needs.programs, async () => {
  const run = await call("initialize", "ask", "--answer", '{"name":"Ada","seats":0}');
  assert.deepEqual(JSON.parse(run.model_text), { name: "Ada", seats: 0, room: "garden", smoking: false });
  assert.match((await call("initialize", "ask", "--answer", "accept")).stderr, /name/);
});

test("parallel cases share one process, which an error response does not end", needs.programs, async () => {
  const server = stdioServer(box, "plain");
  const cases = (count, expect) => Array.from({ length: count }, (_, at) => ({ name: `case ${at}`, expect }));
  const file = fileFor(server, { name: "refuse", cases: cases(2, { ok: false }) }, { name: "count", cases: cases(20) });
  await box.ok(["test", "--file", file, "--jobs", "16", "--allow-run"], { env });
  assert.equal(server.noted("start").length, 1);
});

test("serve keeps one process, and replaces one that died without repeating its call", needs.programs, async () => {
  const server = stdioServer(box, "initialize");
  const args = ["serve", "--file", fileFor(server, { name: "count" }, { name: "crash" }), "--allow-run"];
  const agent = await lifecycles.initialize({ command: CLI, args, env: { ...box.env, ...env }, stderr: "ignore" });
  const said = async (name) => (await agent.call({ name, arguments: {} })).content[0].text;
  try {
    const counted = await Promise.all(Array.from({ length: 8 }, () => said("count")));
    assert.deepEqual(counted.sort(), ["1", "2", "3", "4", "5", "6", "7", "8"]);
    assert.match(await said("crash"), /broke off/);
    assert.equal(await said("count"), "1");
    assert.deepEqual([server.noted("start").length, server.noted("crash").length], [2, 1]);
  } finally {
    await agent.client.close();
  }
  await until(() => !server.noted("start").some(isRunning), "the server's end");
});
