import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { json, mock, PATIENCE_MS, sandbox } from "../support/index.js";

const MIB = 1024 * 1024;
const box = await sandbox({ keyring: false, env: { TOOLDESK_SECRET: "canary-secret-of-limits" } });
const endpoint = await mock();

/** Runs `tooldesk` with at most that much memory. A debug build is slow over hundreds of megabytes. */
const within = (mebibytes, args) =>
  box.runWithin([`--data=${mebibytes * MIB}`], [...args], { timeout: 3 * PATIENCE_MS });
const convert = (path) => within(1024, ["convert", path, "--format", "mcp"]);
const zeros = (count) => `[${"0,".repeat(count - 1)}0]`;
/** The costliest shape: each value is an object of its own. */
const chains = (values) => `[${Array(values / 50).fill(`${'{"a":'.repeat(49)}0${"}".repeat(49)}`)}]`;
const catalogue = (rest) => `{"tools":[{"name":"a","inputSchema":{}}],"rest":${rest}}`;
const toolList = (count, prefix = "t") => Array.from({ length: count }, (_, index) => ({ name: `${prefix}${index}` }));

async function assertRefused(running, limit) {
  const { code, output } = await running;
  assert.ok([1, 2].includes(code), `exit ${code}: ${output.slice(0, 500)}`);
  assert.match(output, limit);
}

function folder(name, files) {
  mkdirSync(box.path(name));
  for (const [file, text] of Object.entries(files)) box.write(`${name}/${file}`, text);
  return box.path(name);
}

test("a file is read up to its limit on values, and refused past it", async () => {
  // The catalogue around the zeros has six values.
  assert.equal((await convert(box.write("edge.json", catalogue(zeros(999_994))))).code, 0);
  await assertRefused(convert(box.write("edge.json", catalogue(zeros(999_995)))), /1000000 values/);
  assert.equal((await convert(box.write("chains.json", catalogue(chains(999_950))))).code, 0);
  await assertRefused(convert(box.write("zeros.json", zeros(31 * MIB))), /1000000 values/);
  await assertRefused(convert(box.write("zeros.jsonc", `// zeros\n${zeros(31 * MIB)}`)), /1000000 values/);
  await assertRefused(convert(box.write("zeros.yaml", `a: ${zeros(31 * MIB)}`)), /1000000 values/);
});

test("YAML aliases count as the values that they expand to", async () => {
  const doubling = (levels) => {
    const lines = Array.from({ length: levels }, (_, level) => `a${level + 1}: &a${level + 1} [*a${level},*a${level}]`);
    return box.write("aliases.yaml", `a0: &a0 [x,x]\n${lines.join("\n")}\nname: t\ninput_schema: {type: object}`);
  };
  assert.equal((await convert(doubling(16))).code, 0);
  await assertRefused(within(128, ["convert", doubling(21), "--format", "mcp"]), /1000000 values/);
});

test("a folder's files count together", async () => {
  const half = catalogue(zeros(500_000));
  await assertRefused(convert(folder("values", { "a.json": half, "b.yaml": `# YAML\n${half}` })), /1000000 values/);
  const broken = JSON.stringify({ tooldesk: 1, name: "a", platform: "http", tools: Array(30_000).fill(0) });
  await assertRefused(convert(folder("tools", { "a.json": broken, "b.json": broken })), /50000 tools/);
});

test("tools, lines and a command's words are limited", async () => {
  const tools = toolList(50_001);
  await assertRefused(convert(box.toolsetFile({ tools })), /50000 tools/);
  await assertRefused(within(1024, ["lint", "--file", box.toolsetFile({ tools })]), /50000 tools/);
  const listed = JSON.stringify({ tools: tools.map((tool) => ({ ...tool, inputSchema: {} })) });
  await assertRefused(convert(box.write("listed.json", listed)), /50000 tools/);
  await assertRefused(convert(box.write("fences.md", "```\n".repeat(4_000_001))), /4000000 lines/);
  await assertRefused(convert(box.write("words.txt", `curl http://a.example${";a".repeat(MIB)}`)), /1000000 words/);
});

function fileOf(platform, more) {
  const place = ["mcp", "agentblit"].includes(platform)
    ? [{ base_url: endpoint.url() }, {}]
    : [{}, { url: endpoint.url() }];
  const tools = [{ name: "tool", description: "A tool", ...place[1], ...more }];
  return box.toolsetFile({ platform, ...place[0], tools });
}

test("arguments are sent up to their limit on values, and a schema has the same", async () => {
  endpoint.handler = () => json({});
  const send = (text) =>
    within(1024, ["call", "tool", "--file", fileOf("http"), "--args", `@${box.write("a.json", text)}`]);
  assert.equal((await send(`{"a":${chains(249_950)}}`)).code, 0);
  await assertRefused(send(`{"a":${zeros(249_999)}}`), /250000 values/);
  const input_schema = { enum: Array(250_000).fill(0) };
  await assertRefused(within(1024, ["lint", "--file", fileOf("http", { input_schema })]), /250000 values/);
});

test("30 MiB of zeros is a reply like any other where the platform does not need all of it", async () => {
  const data = zeros(15 * MIB);
  for (const [platform, body, read] of [
    ["http", data, data],
    ["senler", data, data],
    ["bridgemcp", `{"data":${data},"content":"done"}`, "done"],
  ]) {
    endpoint.handler = () => ({ body });
    const { code, stdout, stderr } = await within(384, ["call", "tool", "--file", fileOf(platform)]);
    assert.ok(code === 0 && stdout === `${read}\n`, `${platform}: ${stderr}`);
  }
});

test("a dozen attempts with long replies, and a checkup of as many, fit in memory", async () => {
  const [body, headers] = [Buffer.alloc(32 * MIB, "a"), { "content-type": "text/plain" }];
  endpoint.handler = () => ({ status: 503, headers, body });
  const retried = fileOf("senler", { execution: { mode: "wait_result", retry: "1d" } });
  const before = endpoint.requests.length;
  const called = await within(512, ["call", "tool", "--file", retried, "--fast-forward"]);
  assert.deepEqual([called.code, endpoint.requests.length - before], [1, 12]);
  assert.ok(called.stdout.length > body.length);

  endpoint.handler = () => ({ headers, body });
  const checked = await within(768, ["check", "tool", "--file", fileOf("senler"), "--yes", "--json"]);
  assert.match(checked.json.probes[0].message, /would read 32 MiB/);
});

test("an expectation builds only the value that it points to", async () => {
  endpoint.handler = () => ({ body: `{"rows":${zeros(13 * MIB)},"a/b":[1,{"total":2.50}]}` });
  const cases = [
    { name: "right", expect: { json: { "/a~1b/1": { total: 2.5 } } } },
    { name: "absent", expect: { json: { "/a~1b/01": 1 } } },
    { name: "too large to be equal", expect: { json: { "/rows": [0] } } },
  ];
  const { json: report } = await within(384, ["test", "--file", fileOf("http", { cases }), "--json"]);
  assert.deepEqual(
    report.cases.map(({ result }) => result),
    ["pass", "fail", "fail"],
  );
  assert.match(report.cases[2].reasons[0], /\[0,0,0,0/);
});

function answerMcp(respond) {
  endpoint.handler = ({ json: { id, method, params } }) => {
    if (id === undefined) return { status: 202 };
    if (method === "server/discover") return { status: 400 };
    if (method !== "initialize") return respond(id, params);
    const result = {
      protocolVersion: params.protocolVersion,
      capabilities: {},
      serverInfo: { name: "s", version: "1" },
    };
    return json({ jsonrpc: "2.0", id, result });
  };
}

test("a reply that has to be parsed whole is read up to the limit on values, and refused past it", async () => {
  const call = (platform) => within(1024, ["call", "tool", "--file", fileOf(platform)]);
  const response = (id, data) => `{"jsonrpc":"2.0","id":${id},"result":{"structuredContent":{"data":${data}}}}`;
  answerMcp((id) => ({ body: response(id, chains(999_950)) }));
  assert.equal((await call("mcp")).code, 0);
  const data = zeros(15 * MIB);
  answerMcp((id) => ({ body: response(id, data) }));
  await assertRefused(call("mcp"), /1000000 values/);
  answerMcp((id) => ({ headers: { "content-type": "text/event-stream" }, body: `data: ${response(id, data)}\n\n` }));
  await assertRefused(call("mcp"), /1000000 values/);
  endpoint.handler = () => ({ body: `{"results":${data}}` });
  await assertRefused(call("agentblit"), /1000000 values/);
});

test("a catalogue's pages count together", async () => {
  const vault = await sandbox();
  await vault.seed({ name: "paged", platform: "mcp", base_url: endpoint.url(), tools: [] });
  const sync = (page) => {
    answerMcp((id) => json({ jsonrpc: "2.0", id, result: { tools: page(id), nextCursor: `after-${id}` } }));
    return vault.run(["sync", "paged", "--yes"]);
  };
  await assertRefused(
    sync((id) => toolList(20_000, `page${id}_`)),
    /50000 tools/,
  );
  await assertRefused(
    sync((id) => [{ name: `t${id}`, rest: Array(400_000).fill(0) }]),
    /1000000 values/,
  );
});
