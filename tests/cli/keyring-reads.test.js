// macOS may ask the user about each item that is read, so a command reads only what it needs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, needs, sandbox } from "../support/index.js";

test("each kind of command reads as few keyring items as it can", needs.keyringControl, async () => {
  const box = await sandbox();
  const endpoint = await mock(() => json({ ok: true }));
  const cases = ["one", "two"].map((name) => ({ name, arguments: {} }));
  const tool = (name) => ({
    name,
    url: `${endpoint.origin}/${name}`,
    http: { fixed: [{ place: "header", name: "X-Key", value: `sk_live_0123456789abcdef_${name}` }] },
    cases,
  });
  await box.seed({ name: "one", platform: "http", tools: [tool("a")] });
  await box.seed({ name: "five", platform: "http", tools: ["b", "c", "d", "e", "f"].map(tool) });
  const file = box.toolsetFile({ name: "file", platform: "http", tools: [{ name: "g", url: endpoint.url() }] });

  // The vault's key; then each secret that is sent; then the key of the other secrets' fingerprints.
  const expected = {
    [`call --file ${file} g`]: 0,
    list: 1,
    "list five": 1,
    "lint five": 1,
    history: 1,
    "serve five": 1,
    "call one/a": 2,
    "test one": 2,
    "export five": 2,
    "call five/b": 3,
    "test five/b": 3,
    "test five": 7,
  };
  const reads = {};
  for (const command of Object.keys(expected)) {
    const requests = await box.keyring.requestsDuring(() => box.run(command.split(" ")));
    reads[command] = requests.filter((name) => name.startsWith("GetSecret")).length;
  }
  assert.deepEqual(reads, expected);
  assert.equal(endpoint.requests.length, 17);
});

test("a command's first request opens no session, which can abort gnome-keyring", needs.keyringControl, async () => {
  const box = await sandbox();
  await box.seed({ tools: [] });
  const requests = await box.keyring.requestsDuring(() => box.ok(["list"]));
  assert.deepEqual(requests.slice(0, 2), ["ReadAlias", "OpenSession"]);
});

test("copies of an item are used while they agree, and named when they differ", needs.keyringControl, async () => {
  const box = await sandbox();
  const endpoint = await mock(() => json({}));
  const tools = [{ name: "get", url: endpoint.url() }];
  await box.seed({ platform: "http", auth: { type: "bearer" }, secret: "the-right-secret", tools });
  const { name } = (await box.keyring.items()).find((item) => item.secret === "the-right-secret");
  const copy = ["store", "--collection=session", "--label=copy", "service", "tooldesk", "username", name];

  await box.exec("secret-tool", copy, { stdin: "the-right-secret" });
  await box.ok(["call", "shop/get"]);
  await box.exec("secret-tool", copy, { stdin: "another-secret" });
  const refused = await box.run(["call", "shop/get"]);
  assert.ok(refused.stderr.includes(`${name} more than once`), refused.stderr);
  assert.equal(endpoint.requests.length, 1);
});
