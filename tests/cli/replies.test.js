import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import * as zlib from "node:zlib";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { CLI, json, mock, sandbox } from "../support/index.js";
import { PIXEL, textResult } from "../support/mcp.js";

const box = await sandbox({ keyring: false, env: { TOOLDESK_SECRET: "canary-secret-of-replies" } });
const endpoint = await mock();
const PNG = Buffer.from(PIXEL, "base64");
const codes = (result) => result.json.findings.map(({ code }) => code);
const typed = (type, body, status = 200) => ({ status, headers: { "content-type": type }, body });

/** What each platform's endpoint answers when its tool has `text` to say. */
const successes = {
  http: (_, text) => text,
  senler: (_, text) => text,
  bridgemcp: (_, text) => JSON.stringify({ content: text }),
  agentblit: ({ json }, text) =>
    JSON.stringify({ results: [{ tool_call_id: json.tool_calls[0].id, result: textResult(text) }] }),
  mcp: ({ json }, text) => JSON.stringify({ jsonrpc: "2.0", id: json.id, result: textResult(text) }),
};

function fileOf(platform, more = {}) {
  const ownUrl = ["agentblit", "mcp"].includes(platform) ? {} : { url: endpoint.url("/v1/orders") };
  const tools = [{ name: "tool", description: "Orders", cases: [{ name: "one", arguments: {} }], ...ownUrl, ...more }];
  const base = ownUrl.url ? {} : { base_url: endpoint.url("/v1/") };
  return box.toolsetFile({ name: `${platform}${Object.keys(more).join("")}`, platform, tools, ...base });
}

/** MCP's handshake is answered, and everything else is left to `reply`. */
function answer(reply) {
  endpoint.handler = (request) => {
    const { id, method, params } = request.text ? request.json : {};
    if (method === "server/discover" || method?.startsWith("notifications/"))
      return { status: id === undefined ? 202 : 400 };
    if (method !== "initialize") return typeof reply === "function" ? reply(request) : reply;
    const result = {
      protocolVersion: params.protocolVersion,
      capabilities: {},
      serverInfo: { name: "s", version: "1" },
    };
    return json({ jsonrpc: "2.0", id, result });
  };
}

async function served(file) {
  const client = new Client({ name: "test", version: "1" });
  const args = ["serve", "--file", file];
  await client.connect(new StdioClientTransport({ command: CLI, args, env: box.env, stderr: "ignore" }));
  after(() => client.close());
  return () => client.callTool({ name: "tool", arguments: {} });
}

for (const [platform, success] of Object.entries(successes)) {
  describe(`on ${platform}`, async () => {
    const file = fileOf(platform);
    const call = () => box.run(["call", "tool", "--file", file, "--json"]);
    const serve = await served(file);

    test("a redirect fails a call, a case and a served call, and each names the new URL", async () => {
      const moved = endpoint.url("/v2/orders");
      for (const status of [302, 307]) {
        answer((request) => ({ status, headers: { location: "/v2/orders" }, body: success(request, "done") }));
        const called = await call();
        assert.deepEqual([called.code, called.json.ok], [1, false]);
        assert.ok(called.json.model_text.includes(moved), called.json.model_text);
        const tested = await box.run(["test", "--file", file]);
        assert.ok(tested.code === 1 && tested.stdout.includes(moved), tested.output);
        const { isError, content } = await serve();
        assert.ok(isError && content[0].text.includes(moved));
      }
      assert.ok(endpoint.requests.every(({ path }) => path !== "/v2/orders"));
    });

    test("only a 2xx succeeds, and an error with no body tells its status", async () => {
      for (const status of [304, 404, 500]) {
        answer({ status });
        const { isError, content } = await serve();
        assert.ok(isError && content[0].text.includes(`HTTP ${status}`), content[0].text);
      }
      answer((request) => typed("application/json", success(request, "done"), 500));
      assert.equal((await call()).code, 1);
    });

    test("each content encoding is undone, and is still shown", async () => {
      const halves = (text) => Buffer.concat([zlib.gzipSync(text.slice(0, 3)), zlib.gzipSync(text.slice(3))]);
      const encodings = [
        ["gzip", halves],
        ["X-GZIP", zlib.gzipSync],
        ["deflate", zlib.deflateSync],
        ["deflate", zlib.deflateRawSync],
        ["deflate", (text) => zlib.deflateRawSync(text, { level: 0 })],
        ["deflate, gzip", (text) => zlib.gzipSync(zlib.deflateRawSync(text))],
        ["none", (text) => text],
        ["UTF-8", (text) => text],
        ["br", zlib.brotliCompressSync],
        ["zstd", storedZstd],
        ["identity", (text) => text],
        ["deflate, br", (text) => zlib.brotliCompressSync(zlib.deflateSync(text))],
      ];
      for (const [name, encode] of encodings) {
        answer((request) => ({ headers: { "content-encoding": name }, body: encode(success(request, "shipped")) }));
        const { json } = await call();
        assert.ok(json.ok && json.model_text.includes("shipped"), `${name}: ${JSON.stringify(json.findings)}`);
        assert.ok(json.exchanges.at(-1).outcome.reply.headers.some(({ value }) => value === name));
      }
    });

    test("an unknown or broken encoding is a failure that names it", async () => {
      const faults = [
        ["compress", (text) => text, "send-encoding-unknown"],
        ["gzip", (text) => text, "send-encoding-broken"],
        ["gzip", (text) => zlib.gzipSync(text).subarray(0, -6), "send-encoding-broken"],
        ["deflate", (text) => text, "send-encoding-broken"],
        ["deflate", (text) => zlib.deflateRawSync(text).subarray(0, -3), "send-encoding-broken"],
        ["br", (text) => zlib.brotliCompressSync(text).subarray(0, -3), "send-encoding-broken"],
        ["zstd", (text) => storedZstd(text).subarray(0, -3), "send-encoding-broken"],
      ];
      for (const [name, encode, code] of faults) {
        answer((request) => ({ headers: { "content-encoding": name }, body: encode(success(request, "shipped")) }));
        const called = await call();
        assert.deepEqual([called.code, codes(called)[0]], [1, code], name);
        assert.match(called.json.model_text, /content encoding/);
      }
    });

    test("an error or a redirect whose body cannot be decompressed still tells its status", async () => {
      for (const [status, name, told] of [
        [502, "gzip", /HTTP 502/],
        [404, "compress", /HTTP 404/],
        [307, "gzip", /HTTP 307.*\/v2/],
      ]) {
        answer({ status, headers: { "content-encoding": name, location: "/v2" }, body: "<h1>Not here</h1>" });
        const called = await call();
        assert.match(called.json.model_text, told);
        assert.ok(called.code === 1 && codes(called).some((code) => code.startsWith("send-encoding")), called.stdout);
      }
    });

    test("text is read in its charset, and is never damaged", async () => {
      const reply = (type) => (request) => typed(type, Buffer.from(success(request, "café"), "latin1"));
      for (const readable of [
        reply("application/json; charset=ISO-8859-1"),
        reply("application/json ; charset=ISO-8859-1"),
        (request) => typed("application/json; charset=utf8mb4", success(request, "café")),
      ]) {
        answer(readable);
        assert.match((await call()).json.model_text, /café/);
      }
      for (const [type, code] of [
        ["application/json", "reply-charset-broken"],
        ["text/plain; charset=klingon", "reply-charset-unknown"],
      ]) {
        answer(reply(type));
        const called = await call();
        assert.ok(called.code === 1 && codes(called).includes(code), called.stdout);
        assert.match(called.json.exchanges.at(-1).outcome.reply.body, /caf\\xe9/);
        assert.ok(!called.stdout.includes("\ufffd"));
      }
    });

    test("an image or other binary data is told by its type, and succeeds where the model reads the body", async () => {
      const readsBody = ["http", "senler"].includes(platform);
      for (const type of ["image/png", "audio/mpeg", "application/pdf", "application/octet-stream"]) {
        answer(typed(type, PNG));
        const called = await call();
        assert.equal(called.json.ok, readsBody);
        assert.ok(called.json.model_text.includes(`${PNG.length} bytes of ${type}`), called.json.model_text);
        const { body, media } = called.json.exchanges.at(-1).outcome.reply;
        assert.deepEqual([body, media], ["", { mime_type: type, base64: type === "image/png" ? PIXEL : null }]);
        const isImage = readsBody && type === "image/png";
        const block = isImage
          ? { type: "image", mimeType: type, data: PIXEL }
          : textResult(called.json.model_text).content[0];
        assert.deepEqual((await serve()).content, [block]);
      }
    });

    test("a repeated key is a finding", async () => {
      const repeating = (body) =>
        (body.startsWith("{") ? body : "{}").replace("{", '{"n":1,\n"n":2,').replace(",}", "}");
      answer((request) => typed("application/json", repeating(success(request, "shipped"))));
      const { json } = await call();
      const { severity, message } = json.findings.find(({ code }) => code === "reply-repeated-key");
      assert.deepEqual([json.ok, severity], [true, "warning"]);
      assert.match(message, /"n" at line 2/);
    });
  });
}

/** One Zstandard frame with one raw block (RFC 8878), since Node 20 has no compressor. */
function storedZstd(text) {
  const head = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x50, 0, 0, 0]);
  head.writeUIntLE((Buffer.byteLength(text) << 3) | 1, 6, 3);
  return Buffer.concat([head, Buffer.from(text)]);
}

test("a repeated key in an MCP server's event is a finding too", async () => {
  answer(({ json: { id } }) =>
    typed(
      "text/event-stream",
      `event: message\ndata: {"jsonrpc":"2.0","id":${id},"result":{"content":1,"content":[]}}\n\n`,
    ),
  );
  const { json } = await box.ok(["call", "tool", "--file", fileOf("mcp"), "--json"]);
  assert.match(json.findings[0].message, /"content" at line 2/);
});

test("text under another type stays text, and a reply with no body has nothing to decode", async () => {
  const call = async () => (await box.ok(["call", "tool", "--file", fileOf("http"), "--json"])).json.model_text;
  for (const type of ["application/octet-stream", "image/svg+xml", "application/x-ndjson", "nonsense"]) {
    answer(typed(type, "<svg>я</svg>"));
    assert.equal(await call(), "<svg>я</svg>");
  }
  answer({ status: 204, headers: { "content-encoding": "gzip", "content-type": "image/png" } });
  assert.equal(await call(), "");
});

test("a document may name its own charset, and control codes under an unknown type are not text", async () => {
  const call = async () => (await box.ok(["call", "tool", "--file", fileOf("http"), "--json"])).json.model_text;
  for (const [type, head] of [
    ["application/xml", '<?xml version="1.0" encoding="windows-1251"?>'],
    ["text/html", '<META http-equiv="Content-Type" content="text/html; charset=windows-1251">'],
  ]) {
    for (const word of [Buffer.from([0xe4, 0xe0]), Buffer.from("да")]) {
      answer(typed(type, Buffer.concat([Buffer.from(head), word])));
      assert.equal(await call(), `${head}да`);
    }
  }
  answer(typed("application/x-protobuf", Buffer.from("\b\x01\x12\x02hi")));
  assert.match(await call(), /6 bytes of application\/x-protobuf/);
});

test("a served background operation that has failed for good is no success", async () => {
  const serve = await served(fileOf("senler", { execution: { mode: "background", retry: "5m" } }));
  answer({ status: 308, headers: { location: "https://shop.example.com/hook" } });
  const { isError, content } = await serve();
  assert.ok(isError && /HTTP 308.*shop\.example\.com\/hook/s.test(content[0].text), content[0]?.text);
});

test("an MCP server's audio is told by its type, and a result with a mistyped isError fails", async () => {
  const call = (result) => {
    answer(({ json: { id } }) => json({ jsonrpc: "2.0", id, result }));
    return box.run(["call", "tool", "--file", fileOf("mcp"), "--json"]);
  };
  const content = [
    { type: "audio", mimeType: "audio/wav", data: PIXEL },
    { type: "resource", resource: { uri: "file:///a.pdf", mimeType: "application/pdf", blob: PIXEL } },
  ];
  assert.equal((await call({ content })).json.model_text, "[audio/wav]\n[application/pdf]");
  const mistyped = await call({ ...textResult("No luck"), isError: "true" });
  assert.deepEqual([mistyped.code, codes(mistyped)], [1, ["mcp-is-error-not-boolean"]]);
});

test("a sync that is redirected fails and names the new URL, and a compressed catalogue is read", async () => {
  const vault = await sandbox();
  const catalogues = {
    agentblit: () => ({ tools: [{ type: "function", function: { name: "a", description: "A", parameters: {} } }] }),
    mcp: ({ json: { id } }) => ({
      jsonrpc: "2.0",
      id,
      result: { tools: [{ name: "a", inputSchema: { type: "object" } }] },
    }),
  };
  for (const [platform, catalogue] of Object.entries(catalogues)) {
    const secret = platform === "agentblit" ? "canary-secret-of-replies" : undefined;
    await vault.seed({ name: platform, platform, secret, base_url: endpoint.url("/v1"), tools: [] });
    answer({ status: 307, headers: { location: "/v2" } });
    const redirected = await vault.run(["sync", platform, "--yes"]);
    assert.ok(redirected.code === 1 && redirected.output.includes(endpoint.url("/v2")), redirected.output);
    answer((request) =>
      secret && !request.headers["x-api-key"]
        ? { status: 401 }
        : { headers: { "content-encoding": "br" }, body: zlib.brotliCompressSync(JSON.stringify(catalogue(request))) },
    );
    await vault.run(["sync", platform, "--yes"]);
    assert.match((await vault.ok(["list", platform])).stdout, /^a\b/m);
  }
});
