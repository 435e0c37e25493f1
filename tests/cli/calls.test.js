import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  bridgeMock,
  connectorMock,
  freePort,
  hang,
  json,
  mock,
  needs,
  sandbox,
  textRow,
  verifiesBridge,
} from "../support/index.js";

const box = await sandbox();
const SECRET = "canary-signing-secret";
const env = { TOOLDESK_SECRET: SECRET };
const schema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };

/** Calls the one tool of a toolset file, with no vault. */
async function callFile(tool, args = [], options = { env }, toolset = {}) {
  const file = await box.toolsetFile({ ...toolset, tools: [{ name: "t", ...tool }] });
  return box.run(["call", "t", "--file", file, ...args], options);
}

const codes = (result) => result.json.findings.map((finding) => finding.code);

test("digits and curly quotes reach the wire, the result and history unchanged", async () => {
  const endpoint = await bridgeMock(SECRET, () => ({ body: '{"content":"ok","id":9007199254740993}' }));
  await box.seed({ name: "digits", secret: SECRET, tools: [{ name: "t", url: endpoint.url() }] });
  const args = '{"id":9007199254740993,"price":1.10,"say":"“hi”"}';
  const { json: run } = await box.ok(["call", "digits/t", "--args", args, "--json"]);
  assert.match(endpoint.last.text, /"arguments":\{"id":9007199254740993,"price":1\.10,/);
  assert.equal(endpoint.last.json.arguments.say, "“hi”");
  const { json: kept } = await box.ok(["history", "--show", String(run.id), "--json"]);
  assert.equal(kept.calls[0].arguments, args);
  assert.match(kept.exchanges[0].outcome.reply.body, /9007199254740993/);
});

test("bad arguments exit 2 with their cause and are not sent, unless on purpose", async () => {
  const endpoint = await bridgeMock(SECRET);
  const tool = { url: endpoint.url(), input_schema: schema };
  const curly = await callFile(tool, ["--args", "{“flag”:1}"]);
  assert.equal(curly.code, 2);
  assert.match(curly.stderr, /curly quote “ at line 1, column 2/);
  const invalid = await callFile(tool, ["--args", '{"id":"7"}', "--json"]);
  assert.deepEqual([invalid.code, invalid.json.ok, invalid.json.findings[0].pointer], [2, false, "/id"]);
  assert.equal(endpoint.requests.length, 0);
  assert.equal((await callFile(tool, ["--args", '{"id":"7"}', "--no-validate"])).code, 0);
});

test("the headers shown are the headers sent, and the copied curl command verifies too", needs.shell, async () => {
  const endpoint = await bridgeMock(SECRET);
  const { json: run } = await callFile({ url: endpoint.url("/t?a[]=1") }, [
    "--args",
    `{"q":"café + <b> it's $(id)"}`,
    "--json",
  ]);
  const { headers, curl } = run.exchanges[0].request;
  assert.deepEqual(
    endpoint.last.rawHeaders,
    headers.flatMap(({ name, value }) => [name, value]),
  );
  const first = endpoint.last;
  assert.equal((await box.exec("sh", ["-c", curl])).code, 0);
  assert.deepEqual(
    endpoint.requests.map((request) => request.verified),
    [true, true],
  );
  assert.deepEqual([endpoint.last.url, endpoint.last.text], [first.url, first.text]);
});

test("curl takes sent secrets from the environment, however they are spelled", needs.shell, async () => {
  const value = `a "quoted" \\ 'токен' $HOME\t&=%`;
  const endpoint = await mock();
  const instances = [{ id: "i", private_keys: ["access-token"] }];
  for (const [toolset, tool, read] of [
    [{ platform: "senler" }, { configurable: true, instances }, (request) => request.json.private_data["access-token"]],
    [{ platform: "http", auth: { type: "api_key_query", name: "key" } }, {}, (request) => request.query.get("key")],
    [
      { platform: "http", auth: { type: "basic", username: "it's me" } },
      {},
      (request) => Buffer.from(request.headers.authorization.slice(6), "base64").toString().replace("it's me:", ""),
    ],
  ]) {
    const options = { env: { TOOLDESK_SECRET: value, TOOLDESK_PRIVATE_ACCESS_TOKEN: value } };
    const { stdout: curl } = await callFile({ url: endpoint.url(), ...tool }, ["--curl"], options, toolset);
    const sent = endpoint.last;
    assert.ok(!curl.includes("quoted"), curl);
    await box.exec("sh", ["-c", curl], options);
    assert.notEqual(endpoint.last, sent);
    assert.deepEqual([read(sent), read(endpoint.last), endpoint.last.text], [value, value, sent.text]);
  }
});

test("a piped secret loses its line end, and keeps other white space with a warning", async () => {
  const endpoint = await mock(() => json({}));
  await box.seed({ name: "piped", tools: [{ name: "t", url: endpoint.url() }] });
  for (const [typed, stored, warned] of [
    [`${SECRET}\n`, SECRET, false],
    [`${SECRET}\r\n`, SECRET, false],
    [` ${SECRET} \n`, ` ${SECRET} `, true],
  ]) {
    const set = await box.ok(["secret", "set", "piped/t", "--json"], { stdin: typed });
    assert.equal(codes(set).includes("secret-white-space"), warned);
    await box.ok(["call", "piped/t"]);
    assert.ok(verifiesBridge(endpoint.last, stored));
  }
  assert.equal((await box.run(["secret", "set", "piped/t"], { stdin: "\n" })).code, 2);
});

test("the environment's secret wins, then the tool's, then the toolset's", async () => {
  const endpoint = await mock(() => json({}));
  const environments = [{ name: "local", origin: endpoint.origin }];
  await box.seed({ name: "layers", environments, tools: [{ name: "t", url: "https://shop.invalid/tools/t" }] });
  for (const [owner, where] of [
    ["toolset", ["layers"]],
    ["tool", ["layers/t"]],
    ["environment", ["layers", "--env", "local"]],
  ]) {
    await box.ok(["secret", "set", ...where], { stdin: `secret-of-${owner}` });
    const { json: run, stderr } = await box.ok(["call", "layers/t", "--env", "local", "--json"]);
    assert.ok(verifiesBridge(endpoint.last, `secret-of-${owner}`));
    assert.equal(run.secret.owner.type, owner);
    assert.ok(stderr.includes(endpoint.url("/tools/t")));
  }
});

test("a file's secrets come from variables, and a signed tool is never called without one", async () => {
  const endpoint = await bridgeMock(SECRET);
  const tool = { url: endpoint.url(), signed: true };
  const missing = await callFile(tool, [], {});
  assert.deepEqual([missing.code, endpoint.requests.length], [2, 0]);
  assert.match(missing.stderr, /TOOLDESK_SECRET_T/);
  assert.equal(
    (await callFile(tool, [], { env: { TOOLDESK_SECRET: "the-wrong-one", TOOLDESK_SECRET_T: SECRET } })).code,
    0,
  );
  const unsigned = await callFile({ url: endpoint.url() }, ["--json"], {});
  assert.deepEqual([unsigned.code, unsigned.json.status, codes(unsigned).includes("call-unsigned")], [1, 401, true]);
});

test("an echoed key is in no output, history entry or file, and is not sent to a new origin unasked", async () => {
  const key = "canary-api-key-43";
  const echo = ({ headers }) => ({
    status: 401,
    headers: { "x-got": headers["x-api-key"] },
    body: `bad key ${headers["x-api-key"]}`,
  });
  const [home, other] = [await mock(echo), await mock(echo)];
  await box.seed({ name: "echo", platform: "agentblit", base_url: home.origin, secret: key, tools: [{ name: "t" }] });
  const called = await box.run(["call", "echo/t", "--json"]);
  assert.deepEqual([called.code, home.last.headers["x-api-key"]], [1, key]);
  assert.ok(codes(called).includes("reply-repeats-secret"));
  const shown = await box.ok(["history", "--show", String(called.json.id)]);
  assert.match(shown.output, /bad key \[secret hidden\]/);
  for (const { output } of [called, shown, await box.ok(["export", "echo"])]) assert.ok(!output.includes(key));
  assert.deepEqual((await box.ok(["history", "--search", key, "--json"])).json.runs, []);
  await box.assertNotOnDisk(key);

  const elsewhere = ["call", "echo/t", "--origin", other.origin];
  assert.deepEqual([(await box.run(elsewhere)).code, other.requests.length], [2, 0]);
  await box.run([...elsewhere, "--yes"]);
  await box.run(elsewhere);
  assert.equal(other.requests.length, 2, "it asks once");
});

test("localhost works whichever family the server listens on, and skips the proxy", async (context) => {
  const proxy = await mock();
  for (const host of ["127.0.0.1", "::1"]) {
    const endpoint = await bridgeMock(SECRET, undefined, { host }).catch(() => null);
    if (!endpoint) return context.skip(`this machine has no ${host}`);
    const options = { env: { ...env, http_proxy: proxy.origin, ALL_PROXY: proxy.origin } };
    assert.equal((await callFile({ url: `http://localhost:${endpoint.port}/t` }, [], options)).code, 0, host);
    assert.equal(proxy.requests.length, 0);
  }
});

test("other hosts go through the proxy", async () => {
  const proxy = await bridgeMock(SECRET);
  assert.equal(
    (await callFile({ url: "http://shop.invalid/t" }, [], { env: { ...env, http_proxy: proxy.origin } })).code,
    0,
  );
  assert.equal(proxy.last.url, "http://shop.invalid/t");
});

test("a redirect is shown and not followed", async () => {
  const target = await mock();
  for (const status of [301, 307]) {
    const endpoint = await mock(() => ({ status, headers: { location: target.url() } }));
    const { code, stderr } = await callFile({ url: endpoint.url() });
    assert.deepEqual([code, stderr.includes(`${status} and pointed to ${target.url()}`)], [1, true]);
  }
  assert.equal(target.requests.length, 0);
});

test("a byte order mark before a file or a reply is read past", async () => {
  const endpoint = await mock(() => ({ body: '\ufeff{"content":"read"}' }));
  const toolset = { tooldesk: 1, name: "s", platform: "bridgemcp", tools: [{ name: "t", url: endpoint.url() }] };
  await box.write("marked.json", `\ufeff${JSON.stringify(toolset)}`);
  const result = await box.ok(["call", "t", "--file", box.path("marked.json"), "--json"], { env });
  assert.deepEqual([result.json.model_text, codes(result).includes("reply-byte-order-mark")], ["read", true]);
});

test("a reply is read in the charset that it declares", async () => {
  const body = Buffer.from('{"content":"\xc4\xe0"}', "latin1");
  const endpoint = await mock(() => ({ headers: { "content-type": "application/json; charset=windows-1251" }, body }));
  assert.equal((await callFile({ url: endpoint.url() })).stdout, "Да\n");
});

test("a large reply is whole in the result and labelled as cut in history", async () => {
  const content = JSON.stringify(Array.from({ length: 200_000 }, (_, id) => ({ id, name: "я" })));
  const endpoint = await bridgeMock(SECRET, () => json({ content }));
  await box.seed({ name: "large", secret: SECRET, tools: [{ name: "t", url: endpoint.url() }] });
  assert.equal((await box.ok(["call", "large/t"])).stdout, `${content}\n`);
  const [{ id }] = (await box.ok(["history", "large", "--json"])).json.runs;
  const kept = await box.ok(["history", "--show", String(id), "--json"]);
  assert.ok(Buffer.byteLength(kept.json.model_text) <= 2 ** 20 && content.startsWith(kept.json.model_text));
  assert.ok(codes(kept).includes("history-cut"));
});

test("gzip is read, but not past the limit", async () => {
  const endpoint = await mock(({ index }) => ({
    headers: { "content-encoding": "gzip" },
    body: gzipSync(index === 0 ? '{"content":"small"}' : Buffer.alloc(33 * 2 ** 20, 32)),
  }));
  assert.equal((await callFile({ url: endpoint.url() })).stdout, "small\n");
  const bomb = await callFile({ url: endpoint.url() }, ["--json"]);
  assert.deepEqual([bomb.code, bomb.json.findings[0].code], [1, "send-too-large"]);
});

test("a failure names its step and exits 3", async () => {
  const plain = await mock();
  for (const [url, code] of [
    [`http://127.0.0.1:${await freePort()}/`, "send-connect"],
    [`https://127.0.0.1:${plain.port}/`, "send-tls"],
  ]) {
    const result = await callFile({ url }, ["--json"]);
    assert.deepEqual([result.code, result.json.status, result.json.findings[0].code], [3, null, code]);
  }
});

test("Ctrl-C cancels a call, which history keeps with an unknown outcome", needs.signals, async () => {
  const endpoint = await mock(hang);
  await box.seed({ name: "slow", tools: [{ name: "t", url: endpoint.url() }] });
  const running = await box.spawn(["call", "slow/t", "--json"]);
  await endpoint.request(1);
  process.kill(running.pid, "SIGINT");
  const { code, json: run } = await running.result();
  assert.deepEqual([code, run.state, run.exchanges[0].outcome.type], [1, "cancelled", "unknown"]);
  assert.equal((await box.ok(["history", "slow", "--json"])).json.runs[0].state, "cancelled");
});

test("history finds a call and sends it again with a new id, and a dry run sends nothing", async () => {
  const endpoint = await bridgeMock(SECRET);
  const environments = [{ name: "local", origin: endpoint.origin }];
  const tools = [{ name: "t", url: "https://shop.invalid/t", enabled: false }];
  await box.seed({ name: "again", secret: SECRET, environments, tools });
  const call = ["call", "again/t", "--env", "local", "--args", '{"q":"Иголка"}'];
  assert.match((await box.ok([...call, "--dry-run"])).stdout, /X-Bridge-Signature: sha256=/);
  assert.ok(codes(await box.ok([...call, "--json"])).includes("call-disabled"));
  const { runs } = (await box.ok(["history", "--search", "иголка", "--json"])).json;
  assert.equal(runs.length, 1);
  await box.ok(["history", "--again", String(runs[0].id)]);
  const [first, second] = endpoint.requests.map((request) => request.json);
  assert.equal(endpoint.requests.length, 2);
  assert.deepEqual([second.arguments, second.orgId], [first.arguments, first.orgId]);
  assert.ok(second.invocationId !== first.invocationId && second.timestamp > first.timestamp);
});

test("a connector's batches, permissions and questions", async () => {
  const ask = {
    elicitation_required: {
      message: "Phone?",
      requestedSchema: { type: "object", properties: { phone: { type: "string" } } },
    },
  };
  const connector = await connectorMock({
    key: SECRET,
    tools: [
      { name: "echo", call: ({ n }) => textRow(`n=${n}`) },
      { name: "book", call: (_, answer) => (answer ? textRow(JSON.stringify(answer)) : ask) },
    ],
  });
  const tools = [
    { name: "echo" },
    { name: "book", permission: "needs_approval" },
    { name: "wipe", permission: "blocked" },
  ];
  const file = await box.toolsetFile({ platform: "agentblit", base_url: connector.origin, tools });
  const call = (...args) => box.run(["call", "--file", file, "--json", ...args], { env });
  const texts = (result) => result.json.calls.map((one) => one.result.blocks[0].text);

  assert.deepEqual(
    [(await call("book")).code, (await call("wipe", "--yes")).code, connector.requests.length],
    [2, 2, 0],
  );
  assert.deepEqual(texts(await call("echo", "--args", '{"n":1}', "--and", 'echo={"n":2}')), ["n=1", "n=2"]);
  assert.equal(connector.requests.length, 1);
  for (const [answer, sent] of [
    [["--answer", '{"phone":"1"}'], '{"action":"accept","content":{"phone":"1"}}'],
    [["--answer", "decline"], '{"action":"decline"}'],
    [[], '{"action":"cancel"}'],
  ]) {
    assert.deepEqual(texts(await call("book", "--yes", ...answer)), [sent]);
  }
});

test("the demo verifies signatures on each of its platforms", async () => {
  assert.match((await box.ok(["demo", "--once"])).stdout, /shipped/);
  const demo = await box.spawn(["demo"]);
  await demo.waitFor("Ctrl-C");
  const refund = await box.ok([
    "call",
    "demo-senler/issue_refund",
    "--args",
    '{"order_id":"A-1042"}',
    "--fast-forward",
    "--json",
  ]);
  assert.deepEqual(
    refund.json.exchanges.map(({ outcome }) => outcome.reply.status),
    [503, 503, 200],
  );
  await box.ok(["call", "demo-senler/find_customer", "--args", '{"customer_id":"1"}']);
  await box.ok(["call", "demo-agentblit/list_slots", "--args", '{"day":"today"}']);
  assert.match((await box.ok(["resource", "demo-agentblit/list_slots"])).stdout, /<!doctype html>/);
  await box.ok(["secret", "set", "demo/lookup_order"], { stdin: "not-the-demo-secret" });
  assert.equal(
    (await box.run(["call", "demo/lookup_order", "--args", '{"order_id":"A-1042"}', "--json"])).json.status,
    401,
  );
  await demo.stop();
});

test("each command has examples in its help, and shells get completions", needs.shell, async () => {
  const commands = [...(await box.ok(["--help"])).stdout.matchAll(/^ {2}([a-z]+) {2,}[A-Z]/gm)].map(
    (match) => match[1],
  );
  assert.ok(commands.length > 15);
  for (const name of commands.filter((name) => name !== "help")) {
    assert.match((await box.ok([name, "--help"])).stdout, /Examples?:\n/, name);
  }
  const script = (await box.ok(["completions", "bash"])).stdout;
  assert.equal((await box.exec("bash", ["-n"], { stdin: script })).code, 0);
  assert.match(script, /--fast-forward/);
});
