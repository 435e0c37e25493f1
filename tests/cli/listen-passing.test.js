// What the listener passes on, and what it refuses.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { edit, rename } from "../support/editing.js";
import { deferred, freePort, hang, json, mock, needs, sandbox, until } from "../support/index.js";
import { curl, exchange, listen } from "../support/listening.js";

const SECRET = "the-toolsets-own-key-4471";
const MIB = 1024 * 1024;
const box = await sandbox();
const handler = await mock();
const other = await mock();
const tools = [{ name: "lookup", url: "https://tunnel.invalid/hooks", execution: { timeout_s: 30 } }];
const toolset = { platform: "custom", auth: { type: "bearer" }, tools };
await box.seed({ ...toolset, secret: SECRET, environments: [{ name: "local", origin: handler.origin }] });

async function listening(t, args = ["shop", "--env", "local"], options = undefined) {
  handler.handler = () => json({});
  const listener = await listen(box, args, options);
  t.after(() => listener.child.stop());
  return listener;
}

test("the handler gets what curl would have sent it, but for Host, and curl gets the handler's very answer", async (t) => {
  const listener = await listening(t);
  const compressed = gzipSync("Заказ отправлен");
  handler.handler = (_, response) => {
    const headers = ["content-ENCODING", "gzip", "Set-Cookie", "a=1", "Set-Cookie", "b=2", "Location", other.url()];
    response.sendDate = false;
    response.writeHead(307, "Over There", [...headers, "Content-Length", compressed.length]).end(compressed);
  };
  const path = "/a/../b//%2e%2E/{c}?name=O'Brien&x=%zz&x=a+b&";
  const request = { headers: { "x-ODD-case": "caf\u00e9", Accept: "", "User-Agent": "" }, body: randomBytes(70_000) };
  const lasting = ({ head }) => head.split("\r\n").filter((line) => !/^(connection|keep-alive):/i.test(line));

  const direct = await curl(box, handler.url(path), request);
  const expected = handler.last;
  const passed = await listener.send(path, request);
  assert.notEqual(handler.last, expected);
  assert.deepEqual(
    [handler.last.url, handler.last.rawHeaders, handler.last.body],
    [path, expected.rawHeaders, request.body],
  );
  assert.deepEqual([lasting(passed), passed.body], [lasting(direct), compressed]);
  assert.equal(passed.event.exchanges[0].outcome.reply.body, "Заказ отправлен");
  assert.equal(other.requests.length, 0);
});

test("headers about one connection stay behind, and a chunked body arrives whole", async (t) => {
  const listener = await listening(t);
  const headers = { Connection: "x-hop", "X-Hop": "1", "Proxy-Authorization": "Basic eDp5", Upgrade: "h2c" };
  await listener.send("/hooks", { headers: { ...headers, "Transfer-Encoding": "chunked" }, body: '{"a":1}' });
  const names = Object.keys(handler.last.headers).sort();
  assert.deepEqual(names, ["accept", "content-length", "content-type", "host", "user-agent"]);
  assert.equal(handler.last.text, '{"a":1}');
  assert.equal((await listener.send("/hooks", { options: ["--head"] })).status, 200);
  assert.equal(handler.last.method, "HEAD");
});

test("a handler behind TLS or a proxy is reached as a call would reach it", async (t) => {
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const files = ["-keyout", "tls.key", "-out", "tls.pem"];
  await box.exec("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, ...files]);
  const secure = await mock(() => json({}, 201), { tls: { key: box.read("tls.key"), cert: box.read("tls.pem") } });
  const toSecure = ["shop", "--origin", `https://localhost:${secure.port}`];
  assert.equal((await (await listening(t, toSecure)).send("/hooks")).status, 502);
  const trusting = await listening(t, toSecure, { env: { TOOLDESK_CA_FILE: "tls.pem" } });
  assert.equal((await trusting.send("/hooks")).status, 201);

  const proxy = await mock(() => json({}, 202));
  const proxied = await listening(t, ["shop", "--origin", "http://shop.invalid"], {
    env: { HTTP_PROXY: proxy.origin },
  });
  assert.equal((await proxied.send("//a/hooks?b=1", { body: "{ }" })).status, 202);
  assert.deepEqual([proxy.last.url, proxy.last.text], ["http://shop.invalid//a/hooks?b=1", "{ }"]);
});

test("nothing in a request chooses where it goes", async (t) => {
  const { port, address, send } = await listening(t);
  const [elsewhere, before] = [`127.0.0.1:${other.port}`, handler.requests.length];
  for (const line of [`GET ${other.url()}`, `CONNECT ${elsewhere}`, "OPTIONS *"]) {
    const answer = await exchange(port, `${line} HTTP/1.1\r\nHost: ${elsewhere}\r\nConnection: close\r\n\r\n`);
    assert.match(answer, /^HTTP\/1.1 400 [\s\S]+not a proxy/);
  }
  assert.equal((await curl(box, other.url(), { options: ["--proxy", address] })).status, 400);
  assert.equal(handler.requests.length, before);

  for (const path of [`//${elsewhere}/x`, `/@${elsewhere}/x`, `/\\${elsewhere}/x`]) {
    await send(path, { headers: { Host: elsewhere, "X-Forwarded-Host": elsewhere } });
    assert.deepEqual([handler.last.url, handler.last.headers.host], [path, `127.0.0.1:${handler.port}`]);
  }
  assert.equal(other.requests.length, 0);
});

test("a web page reaches neither the handler nor its answers, and a container does", async (t) => {
  const { port, address } = await listening(t);
  const before = handler.requests.length;
  const ofPages = [{ Origin: "https://a.example" }, { "Sec-Fetch-Site": "cross-site" }, { Host: `a.example:${port}` }];
  for (const headers of ofPages) {
    const { status, head } = await curl(box, address, { headers });
    assert.equal(status, 403);
    assert.doesNotMatch(head, /access-control/i);
  }
  assert.equal(handler.requests.length, before);
  assert.equal((await curl(box, address, { headers: { Host: `host.docker.internal:${port}` } })).status, 200);
});

test("it is not started on a port in use, towards itself, or for MCP", async () => {
  const port = await freePort();
  const mcp = box.toolsetFile({ name: "server", platform: "mcp", base_url: handler.url() });
  for (const [args, words] of [
    [["shop", "--port", other.port], /Port \d+ is in use/],
    [["shop", "--port", port, "--origin", `http://localhost:${port}`], /the listener itself/],
    [["shop", "--port", port, "--env", "nowhere"], /nowhere/],
    [["--file", mcp, "--port", port], /speak MCP/],
  ]) {
    const { code, stderr } = await box.run(["listen", ...args.map(String)]);
    assert.equal(code, 2);
    assert.match(stderr, words);
  }
});

test("a request that came through the address that it would go to is not passed round again", async (t) => {
  const tunnel = `tunnel.localhost:${other.port}`;
  const { address } = await listening(t, ["shop", "--origin", `http://${tunnel}`]);
  for (const name of ["Host", "X-Forwarded-Host"]) {
    assert.equal((await curl(box, address, { headers: { [name]: tunnel } })).status, 508);
  }
  assert.equal(other.requests.length, 0);
});

test("with no environment, a public URL is never called, and a local one is the handler", async (t) => {
  const recording = await listening(t, ["shop"]);
  const { status, event } = await recording.send("/hooks", { body: "{}" });
  assert.deepEqual([recording.origin, status, event.state], [null, 501, "not_sent"]);

  const file = box.toolsetFile({ ...toolset, name: "near", tools: [{ name: "lookup", url: handler.url() }] });
  assert.equal((await (await listening(t, ["--file", file])).send("/tool")).status, 200);
  assert.equal((await (await listening(t, ["--file", file, "--record-only"])).send("/tool")).status, 501);
});

test("a handler that is down gives 502 and a silent one 504, and only the record names it", async (t) => {
  const port = await freePort();
  const down = await (await listening(t, ["shop", "--origin", `http://127.0.0.1:${port}`])).send("/hooks");
  assert.equal(down.status, 502);
  assert.deepEqual(JSON.parse(down.body), { error: "Tooldesk: The handler did not accept the connection." });
  assert.match(down.event.findings[0].message, new RegExp(`127.0.0.1:${port}`));

  const file = box.toolsetFile({ ...toolset, name: "brief", tools: [{ ...tools[0], execution: { timeout_s: 1 } }] });
  const listener = await listening(t, ["--file", file, "--origin", handler.origin]);
  handler.handler = hang;
  assert.equal((await listener.send("/hooks")).status, 504);
  const abandoned = await listener.send("/hooks", { options: ["--max-time", "0.5"] });
  assert.equal(abandoned.event.findings[0].code, "incoming-hung-up");
});

test("a body or a head past its limit is refused, also before it is sent", async (t) => {
  const { port, address, send, events } = await listening(t);
  assert.equal((await send("/hooks", { body: "x".repeat(4 * MIB) })).status, 200);
  const before = handler.requests.length;
  const declared = await exchange(port, `POST / HTTP/1.1\r\nHost: x\r\nContent-Length: ${4 * MIB + 1}\r\n\r\n`);
  assert.match(declared, /^HTTP\/1.1 413 [\s\S]+larger than 4 MiB/);
  const chunked = { headers: { "Transfer-Encoding": "chunked" }, body: "x".repeat(4 * MIB + 1) };
  assert.equal((await curl(box, address, chunked)).status, 413);
  assert.equal((await curl(box, address, { headers: { "X-Long": "x".repeat(66_000) } })).status, 431);
  assert.equal(handler.requests.length, before);
  await until(() => events("refused").reduce((sum, { count }) => sum + count, 0) === 3, "the three refusals");
});

test("a body that never ends gets 408, and holds up nobody", async (t) => {
  const { port, send } = await listening(t);
  const slow = exchange(port, "POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 10\r\n\r\nab");
  assert.equal((await send("/hooks")).status, 200);
  assert.match(await slow, /^HTTP\/1.1 408 /);
});

test("past 32 requests at once, the next gets 429 without waiting for them", async (t) => {
  const { address, events } = await listening(t);
  const [released, before] = [deferred(), handler.requests.length];
  handler.handler = () => released.promise;
  const held = Array.from({ length: 32 }, () => fetch(address));
  await handler.request(before + 32);
  const refused = await fetch(address);
  assert.deepEqual([refused.status, refused.headers.get("retry-after")], [429, "1"]);
  released.resolve(json({}));
  assert.deepEqual(new Set((await Promise.all(held)).map(({ status }) => status)), new Set([200]));
  await until(() => events("request").length === 32, "each to be recorded");
});

test("the largest answers, all at once, are returned whole within 1 GiB", needs.linux("/proc"), async (t) => {
  const { address, child } = await listening(t);
  const body = Buffer.alloc(32 * MIB, "a ");
  handler.handler = () => ({ body });
  const length = async () => {
    let bytes = 0;
    for await (const chunk of (await fetch(address)).body) bytes += chunk.length;
    return bytes;
  };
  assert.deepEqual(await Promise.all(Array.from({ length: 32 }, length)), Array(32).fill(body.length));
  const peak = /VmHWM:\s+(\d+) kB/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1] / 1024;
  assert.ok(peak < 700, `${peak} MiB`);
});

test("a flood gets 429, and the vault keeps the newest 1000 requests beside the user's own calls", async (t) => {
  await box.seed({ ...toolset, name: "flooded", secret: SECRET });
  await box.ok(["call", "flooded/lookup", "--origin", handler.origin, "--yes"]);
  const { port, events, stop } = await listening(t, ["flooded"]);
  const flood = `${"GET / HTTP/1.1\r\nHost: x\r\n\r\n".repeat(400)}GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n`;
  let answers = "";
  await until(async () => {
    answers += await exchange(port, flood);
    return answers.match(/HTTP\/1.1 501/g).length > 1000;
  }, "more than 1000 requests to be taken");
  assert.match(answers, /HTTP\/1.1 429 [\s\S]+?More than 100 requests came in one second/);
  await stop();
  const { requests } = (await box.ok(["history", "flooded", "--incoming", "-n", "5000", "--json"])).json;
  assert.deepEqual([requests.length, requests[0].id], [1000, events("request").at(-1).id]);
  assert.equal((await box.ok(["history", "flooded", "--json"])).json.runs.length, 1);
});

test("it follows its environment through a rename and a move, and never falls back once that is removed", async (t) => {
  const moved = await mock(() => json({}, 201));
  const near = [{ name: "lookup", url: other.url() }];
  await box.seed({ ...toolset, name: "moving", tools: near, environments: [{ name: "a", origin: handler.origin }] });
  const { send, events } = await listening(t, ["moving", "--env", "a"]);
  await edit(box, "moving", ({ environments: [environment] }) => {
    rename(environment, "b");
    environment.origin = moved.origin;
  });
  await until(async () => (await send("/")).status === 201, "the new origin");
  assert.equal((await send("/")).event.destination.name, "b");

  await edit(box, "moving", (file) => file.environments.pop());
  assert.equal((await until(() => events("problem")[0], "the problem")).code, "environment-gone");
  assert.equal((await send("/")).status, 502);
  assert.equal(other.requests.length, 0);
});

test("a restore that replaces its toolset stops it", async (t) => {
  await box.seed({ ...toolset, name: "replaced" });
  const backup = box.path("replaced.backup");
  const env = { TOOLDESK_BACKUP_PASSPHRASE: "a long backup passphrase" };
  const { port, child, send } = await listening(t, ["replaced"]);
  await send("/kept");
  await box.ok(["backup", backup], { env });
  await box.ok(["restore", backup, "--yes"], { env });
  assert.equal((await child.result()).code, 2);
  await assert.rejects(new Promise((resolve, reject) => connect(port, "127.0.0.1", resolve).on("error", reject)));
  const { requests } = (await box.ok(["history", "replaced", "--incoming", "--json"])).json;
  assert.deepEqual(
    requests.map(({ path }) => path),
    ["/kept"],
  );
});
