// What `serve --port` adds to the promises that serve.test.js and serve-boundary.test.js hold on both transports.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { info, lifecycles, servingOnPort } from "../support/clients.js";
import { CLI, deferred, hang, json, mock, needs, sandbox, until } from "../support/index.js";

const box = await sandbox();
const api = await mock((request) => (request.path === "/slow" ? hang() : json({ done: true })));
const region = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
const tools = [
  { name: "echo", url: "/echo" },
  { name: "slow", url: "/slow" },
  { name: "route", url: "/route", input_schema: region },
  { name: "wipe", url: "/wipe", permission: "needs_approval" },
];
await box.seed({ platform: "http", base_url: api.origin, tools });

const start = (env) => servingOnPort({ command: CLI, args: ["serve", "shop"], env: { ...box.env, ...env } });
const server = await start();
const history = async () => (await box.ok(["history", "shop", "--json"])).json.runs;

const clients = [];
after(() => Promise.all(clients.map((client) => client.close())));
async function connect(lifecycle, answer, to = server) {
  const connected = await lifecycles[lifecycle](to, answer);
  clients.push(connected.client);
  return connected;
}

const request = (id, method, params) => `{"jsonrpc":"2.0","id":${id},"method":"${method}","params":${params}}`;
const INITIALIZE = request(
  0,
  "initialize",
  JSON.stringify({ protocolVersion: "2025-11-25", capabilities: {}, clientInfo: info }),
);

/** Real curl. A header whose value is empty is not sent. */
async function curl(body, headers = {}, url = server.url) {
  const all = { "Content-Type": "application/json", Expect: "", ...server.headers, ...headers };
  const args = Object.entries(all).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const { stdout } = await box.exec("curl", ["-si", "--noproxy", "*", ...args, "--data-binary", "@-", url], {
    stdin: body,
  });
  const [, status, head, text] = /^HTTP\/1.1 (\d+)(.*?)\r\n\r\n(.*)$/s.exec(stdout);
  const answer = JSON.parse(/^(?:data: )?([{[].*)$/m.exec(text)?.[1] ?? "null");
  return { status: Number(status), head, answer, session: /mcp-session-id: (\S+)/.exec(head)?.[1] };
}

function post(to, body, headers) {
  return fetch(to.url, {
    method: "POST",
    body,
    headers: { "Content-Type": "application/json", ...to.headers, ...headers },
  });
}

function statelessCall(name, args, headers) {
  const meta = JSON.stringify({
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": info,
    "io.modelcontextprotocol/clientCapabilities": {},
  });
  const own = { "Mcp-Protocol-Version": "2026-07-28", "Mcp-Method": "tools/call", "Mcp-Name": name };
  const params = `{"name":"${name}","arguments":${args},"_meta":${meta}}`;
  return curl(request(1, "tools/call", params), { ...own, ...headers });
}

test("only the token lets a request in, and never one of a web page", async () => {
  const { port, token } = server;
  for (const [headers, status] of [
    [{}, 200],
    [{ Authorization: `bearer ${token}`, Host: `localhost:${port}`, Origin: `http://localhost:${port}` }, 200],
    [{ Authorization: "" }, 401],
    [{ Authorization: "Bearer" }, 401],
    [{ Authorization: `Bearer ${token.slice(0, -1)}` }, 401],
    [{ Authorization: `Bearer ${token}0` }, 401],
    [{ Authorization: `Basic ${token}` }, 401],
    [{ Host: `page.example:${port}` }, 403],
    [{ Host: `localhost.page.example:${port}` }, 403],
    [{ Host: "" }, 403],
    [{ Origin: "https://page.example" }, 403],
    [{ Origin: "http://127.0.0.1:1" }, 403],
    [{ Origin: "null" }, 403],
    [{ Host: `host.docker.internal:${port}` }, 200],
    [{ Host: `host.docker.internal:${port}`, Origin: `http://host.docker.internal:${port}` }, 403],
  ]) {
    const reply = await curl(INITIALIZE, headers);
    assert.equal(reply.status, status, JSON.stringify(headers));
    assert.equal(/www-authenticate: Bearer/.test(reply.head), status === 401);
    assert.equal("error" in reply.answer, status !== 200);
  }
  assert.equal((await curl(INITIALIZE, { Authorization: "" }, `${server.url}?access_token=${token}`)).status, 401);
  assert.match((await curl(INITIALIZE, {}, new URL("/", server.url).href)).answer.error.message, /is at \/mcp/);

  const inSession = { "Mcp-Session-Id": (await curl(INITIALIZE)).session };
  for (const method of ["GET", "DELETE"]) {
    assert.equal((await fetch(server.url, { method, headers: inSession })).status, 401);
  }
  assert.equal(server.child.stderr.match(/The Host header must/g).length, 1);
});

test("digits and key order survive in both lifecycles", async () => {
  const args = '{"z":9007199254740993,"a":1.10}';
  const { session } = await curl(INITIALIZE);
  await curl(request(1, "tools/call", `{"name":"echo","arguments":${args}}`), { "Mcp-Session-Id": session });
  assert.equal((await statelessCall("echo", args)).answer.result.isError, false);
  assert.deepEqual(
    api.requests.slice(-2).map(({ text }) => text),
    [args, args],
  );
});

test("an argument's header must agree with the argument", async () => {
  const before = api.requests.length;
  for (const headers of [{}, { "Mcp-Param-Region": "us" }]) {
    assert.equal((await statelessCall("route", '{"region":"eu"}', headers)).status, 400);
  }
  assert.equal(api.requests.length, before);
  const { client, call } = await connect("stateless");
  await client.listTools();
  assert.equal((await call({ name: "route", arguments: { region: "Осло" } })).isError, false);
});

test("each bad message is answered, and the session goes on", async () => {
  const headers = { "Mcp-Session-Id": (await curl(INITIALIZE)).session };
  const before = api.requests.length;
  for (const [body, status, id, code] of [
    ["", 400, null, -32600],
    ["hello", 400, null, -32700],
    ['{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":', 400, 2, -32700],
    [request("1.5", "ping", "{}"), 400, 1.5, -32600],
    [request('"four"', "no/such", "{}"), 200, "four", -32601],
    [request(5, "tools/call", '{"name":7}'), 200, 5, -32602],
  ]) {
    const { answer, ...reply } = await curl(body, headers);
    assert.deepEqual([reply.status, answer.id, answer.error.code], [status, id, code], body);
  }
  const batch = await curl(`[${request(6, "ping", "{}")},${request(7, "ping", "{}")}]`, headers);
  assert.deepEqual(
    batch.answer.map(({ id }) => id),
    [6, 7],
  );
  const notUtf8 = Buffer.from(request(8, "tools/call", '{"name":"echo","arguments":{"a":"\xff"}}'), "latin1");
  assert.match((await curl(notUtf8, headers)).answer.result.content[0].text, /not valid UTF-8/);
  assert.equal((await curl("{}", { ...headers, "Content-Length": 33 << 20 })).status, 413);
  assert.equal(api.requests.length, before);

  const slow = request(9, "tools/call", '{"name":"slow"}');
  const first = await post(server, slow, headers);
  assert.match((await curl(slow, headers)).answer.error.message, /still being answered/);
  await curl('{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":9}}', headers);
  await first.text();
  assert.deepEqual((await curl(request(9, "ping", "{}"), headers)).answer.result, {});
});

test("clients at once are each asked about their own calls", async () => {
  const everyoneAsked = deferred();
  const asked = [];
  const ways = ["initialize", "initialize", "stateless", "stateless"];
  const results = ways.map(async (lifecycle, index) => {
    const { call } = await connect(lifecycle, async ({ message }) => {
      if (asked.push([index, Number(/"client": (\d)/.exec(message)[1])]) === ways.length) everyoneAsked.resolve();
      await everyoneAsked.promise;
      return index % 2 ? { action: "decline" } : { action: "accept", content: {} };
    });
    return (await call({ name: "wipe", arguments: { client: index } })).isError;
  });
  assert.deepEqual(await Promise.all(results), [false, true, false, true]);
  assert.ok(asked.every(([client, about]) => client === about));
  const sent = api.requests.filter(({ path }) => path === "/wipe").map((request) => request.json.client);
  assert.deepEqual(sent.sort(), [0, 2]);
});

test("the session that has been idle longest makes way, and one in use never does", needs.signals, async () => {
  const own = await start();
  async function open() {
    const reply = await post(own, INITIALIZE);
    await reply.text();
    return { status: reply.status, headers: { "Mcp-Session-Id": reply.headers.get("mcp-session-id") } };
  }
  const streams = [];
  const listen = async ({ headers }) => streams.push(await fetch(own.url, { headers: { ...own.headers, ...headers } }));
  const ping = async ({ headers }) => (await post(own, request(1, "ping", "{}"), headers)).status;
  const sessions = [];
  for (let count = 0; count < 101; count++) {
    sessions.push(await open());
    if (count === 0) await listen(sessions[0]);
  }
  assert.deepEqual(await Promise.all(sessions.slice(0, 3).map(ping)), [200, 404, 200]);
  await Promise.all(sessions.slice(2).map(listen));
  assert.equal((await open()).status, 503);
  assert.equal((await own.child.stop("SIGINT")).code, 0);
  await Promise.all(streams.map((stream) => stream.text()));
});

test(
  "SIGTERM ends it at once, with every open call in history and the token nowhere",
  needs.unix("SIGTERM"),
  async () => {
    const TOOLDESK_SERVE_TOKEN = "canary-serve-token";
    const own = await start({ TOOLDESK_SERVE_TOKEN });
    const [before, recorded] = [api.requests.length, (await history()).length];
    let questions = 0;
    const neverAnswers = () => ++questions && hang();
    for (const lifecycle of Object.keys(lifecycles)) {
      const { call } = await connect(lifecycle, neverAnswers, own);
      for (const name of ["slow", "wipe"]) call({ name }).catch(() => {});
    }
    await until(() => questions === 2 && api.requests.length === before + 2, "the calls and the questions");
    const stoppedAt = Date.now();
    const { code, output } = await own.child.stop("SIGTERM");
    assert.ok(Date.now() - stoppedAt < 4000);
    assert.equal(code, 0);
    const runs = (await history()).slice(0, -recorded || undefined);
    assert.deepEqual(
      runs.map(({ state }) => state),
      Array(4).fill("cancelled"),
    );
    const shown = await Promise.all(runs.map(({ id }) => box.ok(["history", "--show", String(id), "--json"])));
    assert.ok(![output, ...shown.map(({ stdout }) => stdout)].join().includes(TOOLDESK_SERVE_TOKEN));
    await box.assertNotOnDisk(TOOLDESK_SERVE_TOKEN, server.token);
  },
);

test("a token that is made is printed once, and a bad start says why", async () => {
  const plain = await box.spawn(["serve", "shop", "--port", "0"]);
  const [, token] = await plain.waitFor(/^TOOLDESK_SERVE_TOKEN=([0-9a-f]{64})\n/);
  const [url] = await plain.waitFor(/http:\/\/127\.0\.0\.1:\d+\/mcp/);
  assert.equal((await curl(INITIALIZE, { Authorization: `Bearer ${token}` }, url)).status, 200);
  assert.equal((await curl(INITIALIZE, {}, url)).status, 401);
  assert.equal((await plain.stop("SIGINT")).output.split(token).length, 2);

  const taken = await box.run(["serve", "shop", "--port", String(server.port)]);
  assert.deepEqual([taken.code, taken.stdout], [2, ""]);
  assert.match(taken.stderr, /is in use/);
  for (const TOOLDESK_SERVE_TOKEN of ["", "two words"]) {
    const refused = await box.run(["serve", "shop", "--port", "0"], { env: { TOOLDESK_SERVE_TOKEN } });
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, /TOOLDESK_SERVE_TOKEN must be/);
  }
});
