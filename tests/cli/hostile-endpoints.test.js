import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { hang, json, mock, needs, sandbox } from "../support/index.js";
import { privateAuthority } from "../support/vault/shop.js";

const MIB = 1024 * 1024;
const box = await sandbox();

/** Runs `tooldesk` with at most 1 GiB of memory and 60 s of processor time. */
const capped = (args) => box.runWithin([`--data=${1024 * MIB}`, "--cpu=60"], [...args, "--json"]);
const codes = (result) => result.json.findings.map(({ code }) => code);

let files = 0;

/** Calls a tool at `url` from a file, on a platform whose tools choose their own timeout. */
function call(url, { timeout_s = 30, args = [], input_schema } = {}) {
  const tools = [{ name: "tool", url, input_schema, execution: { timeout_s } }];
  return capped([
    "call",
    "tool",
    "--file",
    box.toolsetFile({ name: `file_${files++}`, platform: "http", tools }),
    ...args,
  ]);
}

function assertUnreachable(result, step) {
  assert.equal(result.code, 3, result.output.slice(0, 2000));
  assert.equal(result.json.exchanges[0].outcome.failure.step, step);
}

describe("an endpoint that", { concurrency: true }, () => {
  test("hangs is given up at the timeout", async () => {
    assertUnreachable(await call((await mock(hang)).url(), { timeout_s: 1 }), "timeout");
  });

  for (const [part, opening] of [
    ["headers", "HTTP/1.1 200 OK\r\nX-Slow: "],
    ["body", "HTTP/1.1 200 OK\r\n\r\n"],
  ]) {
    test(`drips its ${part} does not outlast the timeout`, async () => {
      const endpoint = await mock((_, { socket }) => {
        socket.write(opening);
        const dripping = setInterval(() => socket.write("a"), 100).unref();
        socket.on("close", () => clearInterval(dripping));
      });
      assertUnreachable(await call(endpoint.url(), { timeout_s: 1 }), "timeout");
    });
  }

  const breaks = {
    "resets before answering": (socket) => socket.resetAndDestroy(),
    "ends half way through its body": (socket) => socket.end("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nhalf"),
    "does not speak HTTP": (socket) => socket.end("SSH-2.0-OpenSSH\r\n"),
    "ends half way through its gzip": (socket) => {
      socket.write("HTTP/1.1 200 OK\r\nContent-Encoding: gzip\r\nContent-Length: 100\r\n\r\n");
      socket.end(gzipSync("half").subarray(0, 12));
    },
  };
  for (const [behaviour, answer] of Object.entries(breaks)) {
    test(`${behaviour} fails, and is not sent the call again`, async () => {
      const endpoint = await mock((_, { socket }) => void answer(socket));
      assertUnreachable(await call(endpoint.url()), "transfer");
      assert.equal(endpoint.requests.length, 1);
    });
  }

  test("never ends is cut off at the limit", async () => {
    const chunk = Buffer.alloc(MIB, "a");
    const endless = () =>
      new Readable({
        read() {
          this.push(chunk);
        },
      });
    const endpoint = await mock((_, response) => void endless().pipe(response));
    const result = await call(endpoint.url());
    assert.notEqual(result.code, 0);
    assert.ok(codes(result).includes("send-too-large"));
  });
});

test(
  "an untrusted certificate is refused before anything is sent, and works once its authority is added",
  needs.certificateChains,
  async () => {
    const endpoint = await mock(() => json({ content: "trusted" }), { tls: await privateAuthority(box) });
    await box.seed({ tools: [{ name: "secure", url: endpoint.url() }] });
    const secure = () => box.run(["call", "shop/secure", "--json"]);
    assertUnreachable(await secure(), "tls");
    assert.equal(endpoint.requests.length, 0);

    assert.equal((await box.run(["vault", "ca", "--add", "ca.key"])).code, 2);
    box.write("saved-on-windows.pem", `\ufeff${box.read("ca.pem")}${box.read("ca.key")}`.replaceAll("\n", "\r\n"));
    await box.ok(["vault", "ca", "--add", "saved-on-windows.pem"]);
    assert.equal((await secure()).json.model_text, "trusted");
    await box.ok(["vault", "ca", "--remove", "saved-on-windows.pem"]);
    assertUnreachable(await secure(), "tls");
  },
);

describe("just under and just over the limit of", () => {
  const nested = (depth) => `${'{"a":'.repeat(depth - 1)}{}${"}".repeat(depth - 1)}`;
  const sized = (bytes) => `{"description":"${"a".repeat(bytes - 18)}"}`;
  const limits = [
    ["size", sized(4 * MIB), sized(4 * MIB + 1), "json-too-large"],
    ["depth", nested(100), nested(101), "json-too-deep"],
    ["depth, by far", nested(100), nested(100_000), "json-too-deep"],
  ];

  for (const [what, under, over, code] of limits) {
    test(`the arguments' ${what}`, async () => {
      const endpoint = await mock();
      const send = (text) => call(endpoint.url(), { args: ["--args", `@${box.write("arguments.json", text)}`] });
      assert.equal((await send(under)).code, 0);
      assert.equal(endpoint.last.text, under);
      const refused = await send(over);
      assert.deepEqual([refused.code, codes(refused), endpoint.requests.length], [2, [code], 1]);
    });

    test(`a schema's ${what}`, async () => {
      const file = (schema) =>
        `{"tooldesk":1,"name":"limits","platform":"http","tools":[{"name":"tool","input_schema":${schema}}]}`;
      const load = (schema) => capped(["import", box.write("schema.json", file(schema))]);
      const accepted = await load(under);
      assert.equal(accepted.code, 0, accepted.output.slice(0, 2000));
      const refused = await load(over);
      assert.notEqual(refused.code, 0);
      assert.match(refused.output, /4 MiB|levels deep/);
    });
  }

  test("an imported file", async () => {
    const padded = (bytes) =>
      box.write(
        "large.json",
        '{"tooldesk":1,"name":"large","platform":"http","tools":[{"name":"tool"}]}'.padEnd(bytes),
      );
    assert.equal((await capped(["import", padded(64 * MIB)])).code, 0);
    const refused = await capped(["import", padded(64 * MIB + 1)]);
    assert.deepEqual([refused.code, codes(refused)], [2, ["file-too-large"]]);
  });

  test("a reply after decompression, of which history keeps a labelled start", async () => {
    const endpoint = await mock();
    await box.seed({ name: "replies", platform: "http", tools: [{ name: "tool", url: endpoint.url() }] });
    const receive = (bytes) => {
      endpoint.handler = () => ({ headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(bytes, "a")) });
      return capped(["call", "replies/tool"]);
    };
    const whole = (await receive(32 * MIB)).json;
    assert.equal(whole.model_text.length, 32 * MIB);
    const kept = await capped(["history", "--show", String(whole.id)]);
    assert.equal(kept.json.model_text.length, MIB);
    assert.ok(codes(kept).includes("history-cut"));
    assert.ok(codes(await receive(32 * MIB + 1)).includes("send-too-large"));
  });
});
