// Multipart and binary bodies, read back by Node's own parser and compared with real curl's.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, json, mock, needs, sandbox } from "../support/index.js";

const box = await sandbox();
const api = await mock(() => json({ stored: true }));
const file = { type: "string", format: "binary" };
const object = (properties) => ({ type: "object", properties });
const KEY = "canary-upload-key";

const upload = {
  name: "upload",
  url: "/files",
  input_schema: object({
    title: { type: "string" },
    tags: { type: "array", items: { type: "string" } },
    meta: object({ pages: { type: "integer" } }),
    file: { anyOf: [file, { type: "null" }] },
    extras: { type: "array", items: file },
    sheet: { type: "string" },
  }),
  http: {
    body: "multipart",
    arguments: { sheet: { place: "body", name: 'she"et', style: "file", content_type: "text/csv" } },
    fixed: [{ place: "body", name: "key" }],
  },
};
const put = {
  name: "put",
  url: "/blob",
  input_schema: object({ body: file }),
  http: { method: "PUT", body: "binary", arguments: { body: { place: "whole_body" } } },
};
const tools = [
  upload,
  put,
  { ...put, name: "guarded", permission: "needs_approval" },
  { name: "as_json", url: "/json", input_schema: object({ file }) },
];
await box.seed({ platform: "http", base_url: api.origin, tools });
await box.ok(["secret", "set", "shop", "--private", "key"], { stdin: KEY });

async function parts({ headers, body }) {
  const form = await new Response(body, { headers: { "content-type": headers["content-type"] } }).formData();
  const shown = async ([name, part]) =>
    typeof part === "string" ? [name, part] : [name, part.name, part.type, Buffer.from(await part.arrayBuffer())];
  return Promise.all([...form].map(shown));
}

const PHOTO = Buffer.from([0x89, 0x50, 0, 0xff, 0x0d, 0x0a, 0x2d, 0x2d]);
const photo = box.write("фото 1.png", PHOTO);
const notes = box.write("notes.txt", "one\r\ntwo\n");
const LARGE = randomBytes(6 * 1024 * 1024);
const large = box.write("scan.pdf", LARGE);

test("a multipart call has the parts that curl sends", async () => {
  const args = JSON.stringify({ title: "Чек\r\n--x", tags: ["a", "b"], meta: { pages: 2 } });
  const files = [`file=${photo}`, `extras=${notes}`, `extras=${photo}`].flatMap((it) => ["--attach", it]);
  await box.ok(["call", "shop/upload", "--args", args, ...files]);
  const ours = api.last;
  const fields = [`key=${KEY}`, "title=Чек\r\n--x", "tags=a", "tags=b", 'meta={"pages":2}'];
  await box.exec("curl", [
    ...fields.flatMap((it) => ["--form-string", it]),
    ...[`file=@${photo}`, `extras=@${notes}`, `extras=@${photo}`].flatMap((it) => ["-F", it]),
    api.url("/files"),
  ]);
  assert.notEqual(api.last, ours);
  assert.deepEqual(await parts(ours), await parts(api.last));
  assert.match(ours.text, /name="meta"\r\nContent-Type: application\/json\r\n/);
  box.assertNotOnDisk(KEY);
});

test("the copied curl command sends the same bytes", needs.shell, async () => {
  const call = await box.ok(["call", "shop/upload", "--attach", `file=${photo}`, "--curl"]);
  const ours = api.last;
  assert.doesNotMatch(call.output, /canary/);
  await box.exec("sh", ["-c", call.stdout], { env: { TOOLDESK_FILE: photo, TOOLDESK_PRIVATE_KEY: KEY } });
  assert.notEqual(api.last, ours);
  assert.deepEqual([api.last.headers["content-type"], api.last.body], [ours.headers["content-type"], ours.body]);
});

test("history sends a small file again, and keeps only the name of a large one", async () => {
  const small = (await box.ok(["call", "shop/put", "--attach", `body=${photo}`, "--json"])).json;
  const count = api.requests.length;
  await box.ok(["history", "--again", String(small.id)]);
  assert.deepEqual(
    [api.requests.length, api.last.headers["content-type"], api.last.body],
    [count + 1, "image/png", PHOTO],
  );

  const call = await box.ok(["call", "shop/put", "--attach", `body=${large}`, "--json"]);
  assert.ok(api.last.body.equals(LARGE));
  const kept = await box.ok(["history", "--show", String(call.json.id), "--json"]);
  assert.ok(call.stdout.length + kept.stdout.length < 10_000);
  const again = await box.run(["history", "--again", String(call.json.id)]);
  assert.match(again.stderr, /do not hold the content of "scan.pdf"/);
  assert.equal(api.requests.length, count + 2);
});

test("what cannot be attached is named, and nothing is sent", async () => {
  const count = api.requests.length;
  for (const [tool, more, complaint] of [
    ["upload", ["--attach", `title=${photo}`], /no file argument "title"/],
    ["upload", ["--attach", "file=missing.png"], /missing\.png/],
    ["upload", ["--attach", photo], /ARGUMENT=PATH/],
    ["upload", ["--attach", `file=${photo}`, "--attach", `file=${notes}`], /takes one file/],
    ["upload", ["--args", '{"file":"data:image/png;base64,@@"}'], /marked as base64/],
    ["upload", ["--args", '{"file":7}', "--no-validate"], /must be a string/],
    ["as_json", ["--attach", `file=${large}`], /only in a multipart or binary body/],
  ]) {
    const { code, stderr } = await box.run(["call", `shop/${tool}`, ...more]);
    assert.equal(code, 2, stderr);
    assert.match(stderr, complaint);
  }
  assert.equal(api.requests.length, count);
});

test("a model gives content, and whatever looks like a path is content too", async (t) => {
  let asked;
  const answer = ({ message }) => {
    asked = message;
    return { action: "accept", content: {} };
  };
  const { client, call } = await lifecycles.initialize({ command: CLI, args: ["serve", "shop"], env: box.env }, answer);
  t.after(() => client.close());
  const sent = async (args) => {
    assert.equal((await call({ name: "upload", arguments: args })).isError, false);
    return (await parts(api.last)).slice(1);
  };
  for (const text of [notes, `@${notes}`, `file://${notes}`, "data: {a, b}"]) {
    assert.deepEqual(await sent({ file: text }), [["file", "file", "text/plain", Buffer.from(text)]]);
  }
  const named = `data:image/png;name=..%2F..%2Fa%22%0D%0AX%3A 1.png;base64,${PHOTO.toString("base64")}`;
  assert.deepEqual(await sent({ file: named, sheet: "a,b" }), [
    ["file", 'a"\r\nX: 1.png', "image/png", PHOTO],
    ['she"et', 'she"et', "text/csv", Buffer.from("a,b")],
  ]);

  const count = api.requests.length;
  const pointing = await call({
    name: "upload",
    arguments: { file: `data:text/plain;picked=${notes};size=9;base64,` },
  });
  assert.deepEqual([pointing.isError, api.requests.length], [true, count]);

  const content = LARGE.subarray(0, 1_000_000);
  await call({
    name: "guarded",
    arguments: { body: `data:image/png;name=a.png;base64,${content.toString("base64")}` },
  });
  assert.ok(api.last.body.equals(content));
  assert.match(asked, /name=a\.png;size=1000000;/);
  assert.ok(asked.length < 1000);
});

test("a file that was given no place in a binary body is refused, and never goes into the URL", async () => {
  const tools = [{ ...put, http: { method: "PUT", body: "binary" } }];
  const path = box.toolsetFile({ name: "unplaced", platform: "http", base_url: api.origin, tools });
  const before = api.requests.length;
  const called = await box.run(["call", "put", "--file", path, "--attach", `body=${notes}`]);
  const linted = await box.run(["lint", "--file", path]);
  assert.deepEqual([called.code, linted.code, api.requests.length], [2, 1, before]);
  for (const { output } of [called, linted]) assert.match(output, /"body" would go into the URL/);
});
