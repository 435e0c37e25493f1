import assert from "node:assert/strict";
import { chmod, lstat, mkdir, readdir, stat, symlink, truncate } from "node:fs/promises";
import { test } from "node:test";
import { bridgeMock, json, mock, needs, sandbox } from "../support/index.js";

const box = await sandbox();

const functions = (...tools) =>
  JSON.stringify(
    tools.map(([name, description]) => ({
      type: "function",
      function: { name, description, parameters: { type: "object", properties: {} } },
    })),
  );
const exported = async (toolset) => (await box.ok(["export", toolset])).json;
const changes = (result) => result.json.tools.map(({ name, change }) => `${name} ${change}`);

test("a toolset moves to another machine whole, without its secret", async () => {
  const endpoint = await bridgeMock("canary-travelling");
  const tool = {
    name: "lookup",
    title: { en: "Look up", ru: "Найти" },
    description: "Looks an order up",
    url: endpoint.url(),
    cases: [{ name: "known", arguments: { id: "A-1" }, expect: { status: 200 } }],
  };
  await box.seed({ name: "moving", secret: "canary-travelling", tools: [tool] });
  const saved = await box.ok(["export", "moving", "-o", "moving.yaml"]);
  const text = await box.read("moving.yaml");
  assert.match(text, /^tooldesk: 1\nname: moving\n/);
  assert.doesNotMatch(text + saved.output, /canary/);

  const other = await sandbox({ keyring: false, env: { TOOLDESK_PASSPHRASE: "another machine" } });
  await other.ok(["import", box.path("moving.yaml")]);
  assert.equal((await other.ok(["export", "moving", "--yaml"])).stdout, text);
  assert.notEqual((await other.run(["call", "moving/lookup"])).code, 0);
  assert.equal(endpoint.requests.length, 0, "a signed tool is never called unsigned");
  await other.ok(["secret", "set", "moving/lookup"], { stdin: "canary-travelling\n" });
  await other.ok(["test", "moving"]);
  assert.ok(endpoint.last.verified);
});

test("a toolset's own export imports as unchanged", async () => {
  await box.seed({ name: "steady", secret: "a-steady-secret", tools: [{ name: "a", url: "https://example.com/a" }] });
  const again = await box.ok(["import", "-", "--json"], { stdin: (await box.ok(["export", "steady"])).stdout });
  assert.deepEqual([changes(again), again.json.settings_diff], [["a unchanged"], []]);
});

test("a changed file updates its tools, keeps secrets, cases and translations, and prunes only when asked", async () => {
  const endpoint = await bridgeMock("a-kept-secret");
  const find = { name: "find", description: { en: "Old", ru: "Ищет" }, url: endpoint.url(), cases: [{ name: "c" }] };
  await box.seed({ name: "again", secret: "a-kept-secret", tools: [find, { name: "gone" }] });
  await box.write("again.json", functions(["find", "New"], ["added", "Added"]));

  const before = await exported("again");
  const dry = await box.ok(["import", "again.json", "--dry-run", "--prune"]);
  assert.match(dry.stdout, /changed +find\nnew +added\nremoved +gone\n/);
  assert.match(dry.stdout, /- +en: Old\n\+ +en: New\n/);
  assert.deepEqual(await exported("again"), before);

  assert.match((await box.ok(["import", "again.json"])).stderr, /1 tool that the file does not\. Add --prune/);
  const { tools } = await exported("again");
  assert.deepEqual(
    tools.map(({ name }) => name),
    ["find", "gone", "added"],
  );
  assert.deepEqual([tools[0].description, tools[0].cases], [{ en: "New", ru: "Ищет" }, [{ name: "c" }]]);
  await box.ok(["call", "again/find"]);
  assert.ok(endpoint.last.verified);

  const pruned = await box.ok(["import", "again.json", "--prune", "--json"]);
  assert.deepEqual([changes(pruned), pruned.json.absent], [["find unchanged", "added unchanged"], ["gone"]]);
  assert.equal((await exported("again")).tools.length, 2);
});

test("a file that points a tool at another host does not take the stored secret there unasked", async () => {
  const [first, second] = [await mock(() => json({})), await mock(() => json({}))];
  const curl = (endpoint, token) =>
    ["/stock", "/orders"].map((path) => `curl ${endpoint.url(path)} -H 'Authorization: Bearer ${token}'`).join("\n");
  const imported = await box.ok(["import", "-", "--into", "stock", "--json"], { stdin: curl(first, "canary-43") });
  const tool = `stock/${imported.json.tools[0].name}`;
  await box.ok(["call", tool]);
  assert.equal(first.last.headers.authorization, "Bearer canary-43");

  const moved = await box.ok(["import", "-", "--into", "stock"], { stdin: curl(second, "canary-44") });
  assert.match(moved.stderr, /the stored secret, which stays/);
  assert.equal((await box.run(["call", tool])).code, 2);
  assert.equal(second.requests.length, 0);
  await box.ok(["call", tool, "--yes"]);
  assert.equal(second.last.headers.authorization, "Bearer canary-43");

  assert.doesNotMatch(imported.output + moved.output + (await box.ok(["export", "stock"])).output, /canary/);
  await box.assertNotOnDisk("canary-43", "canary-44");
});

test("two APIs in one toolset each keep their own address and token", async () => {
  const endpoints = [await mock(() => json({})), await mock(() => json({}))];
  for (const [index, endpoint] of endpoints.entries()) {
    const stdin = `curl ${endpoint.url(`/api${index}`)} -H 'Authorization: Bearer token-number-${index}'`;
    await box.ok(["import", "-", "--into", "two"], { stdin });
  }
  for (const { name } of (await exported("two")).tools) await box.ok(["call", `two/${name}`]);
  assert.deepEqual(
    endpoints.map(({ requests }) => requests.map(({ headers }) => headers.authorization)),
    [["Bearer token-number-0"], ["Bearer token-number-1"]],
  );
});

test("renames and skipped entries are listed, and only a file with no good entry fails", async () => {
  const tools = [{ name: "stock.list", parameters: {} }, { name: "stock_list", parameters: {} }, { parameters: {} }];
  const mixed = await box.ok(["import", "-", "--into", "mixed"], { stdin: JSON.stringify(tools) });
  assert.match(mixed.stdout, /new +stock_list_[0-9a-f]{6} +renamed from stock\.list\n/);
  assert.match(mixed.stderr, /skipped: #3: The entry has no name/);

  const bad = await box.run(["import", "-", "--into", "mixed", "--prune"], { stdin: '{"tools": [{"name": 1}]}' });
  assert.equal(bad.code, 2);
  assert.equal((await exported("mixed")).tools.length, 2);
});

test("a file saved by Windows gives the same result, and a broken one says where", async () => {
  const clean = JSON.stringify(JSON.parse(functions(["find", "Ищет"])), null, 2);
  const convert = async (content) => box.run(["convert", await box.write("w.json", content), "--format", "mcp"]);
  const expected = (await convert(clean)).stdout;
  const windows = `\ufeff${clean.replaceAll("\n", "\r\n")}`;
  assert.equal((await convert(windows)).stdout, expected);
  assert.equal((await convert(Buffer.from(windows, "utf16le"))).stdout, expected);

  const legacy = await convert(Buffer.from(clean.replace("Ищет", "caf\u00e9"), "latin1"));
  assert.match(legacy.stderr, /is not UTF-8 text: see line 6/);

  const broken = await convert(clean.replace('"function",', '"function"'));
  assert.deepEqual([broken.code, broken.stdout], [2, ""]);
  assert.match(broken.stderr, /line 3, column \d+: .*comma/);
});

test("convert needs no vault, and past the limits it refuses", async () => {
  const bare = await sandbox({ keyring: false });
  const stdin = functions(["find", "Finds"]);
  const result = await bare.ok(["convert", "-", "--format", "anthropic"], { stdin });
  assert.deepEqual(result.json, [
    { name: "find", description: "Finds", input_schema: { type: "object", properties: {} } },
  ]);
  await assert.rejects(stat(bare.vault));

  const strict = await bare.run(["convert", "-", "--format", "senler", "--strict", "--json"], { stdin });
  assert.deepEqual([strict.code, strict.json.ok, JSON.parse(strict.json.text).tools.length], [1, false, 1]);
  assert.ok(strict.json.findings.some(({ severity, tool }) => severity === "error" && tool === "find"));

  await truncate(await bare.write("huge.json", ""), 64 * 1024 * 1024 + 1);
  const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [${`*l${n},`.repeat(9)}]`);
  await bare.write("bomb.yaml", ["l0: &l0 x", ...levels].join("\n"));
  for (const file of ["huge.json", "bomb.yaml"]) {
    const refused = await bare.run(["convert", file, "--format", "mcp"]);
    assert.equal(refused.code, 2);
    assert.match(refused.stderr, file === "huge.json" ? /larger than 64 MiB/ : /more than 1000000 values/);
  }
});

test("Drupal config goes in from a folder and out under Drupal's file names", async () => {
  const name = (id) => `mcp_server_tool_bridge.mcp_tool_config.${id}.yml`;
  const config = (id) =>
    `langcode: en\nstatus: true\ndependencies: {  }\nid: ${id}\ntool_id: x\ndescription: null\nextra: 1\n`;
  await mkdir(box.path("sync"));
  await box.write("sync/system.site.yml", "name: A site\n");
  for (const id of ["load", "save", "Bad-Id"]) await box.write(`sync/${name(id)}`, config(id));
  const imported = await box.ok(["import", "sync", "--into", "site", "--json"]);
  assert.deepEqual([imported.json.platform, changes(imported)], ["drupal", ["load new", "save new"]]);
  assert.match(imported.json.skipped[0].reason, /not a valid Drupal id/);

  await box.ok(["export", "site", "--format", "drupal", "-o", "out"]);
  assert.deepEqual((await readdir(box.path("out"))).sort(), [name("load"), name("save")]);
  assert.equal(await box.read(`out/${name("save")}`), config("save"));
  const several = await box.ok(["import", `out/${name("load")}`, `out/${name("save")}`, "--into", "site", "--json"]);
  assert.deepEqual(changes(several), ["load unchanged", "save unchanged"]);
});

test(
  "an export replaces its file whole, through a link and with its permissions, or not at all",
  needs.unix("links and file modes"),
  async () => {
    await mkdir(box.path("atomic"));
    const target = await box.write("atomic/tools.json", "old");
    await chmod(target, 0o640);
    await symlink(target, box.path("link.json"));
    const before = await stat(target);
    const convert = (stdin, path) => box.run(["convert", "-", "--format", "openai", "-o", path], { stdin });

    assert.equal((await convert("{", "link.json")).code, 2);
    assert.equal(await box.read("atomic/tools.json"), "old");
    assert.equal((await convert(functions(["a", "A"]), "link.json")).code, 0);
    const after = await stat(target);
    assert.deepEqual([after.mode, (await lstat(box.path("link.json"))).isSymbolicLink()], [before.mode, true]);
    assert.notEqual(after.ino, before.ino, "a reader never sees half a file");
    assert.deepEqual(await readdir(box.path("atomic")), ["tools.json"]);
    assert.match((await convert(functions(["a", "A"]), "missing/tools.json")).stderr, /Cannot write missing/);
  },
);
