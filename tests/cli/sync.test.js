import assert from "node:assert/strict";
import { test } from "node:test";
import { connectorMock, freePort, json, mock, sandbox } from "../support/index.js";
import { bareServer } from "../support/mcp.js";

const box = await sandbox();
const KEY = "sync-canary-7731";
const OBJECT = { type: "object", properties: {} };
const serious = ({ findings }) => findings.filter(({ severity }) => severity === "error").map(({ code }) => code);
const codes = ({ findings }) => findings.map(({ code }) => code);
const statuses = ({ tools }) => Object.fromEntries(tools.map(({ name, status }) => [name, status]));

async function sync(...args) {
  const { code, json, output } = await box.run(["sync", ...args, "--json"]);
  return { ...json, code, output };
}

async function stored(name) {
  const { tools } = JSON.parse((await box.ok(["export", name])).stdout);
  return Object.fromEntries(tools.map((tool) => [tool.name, tool]));
}

async function connector(name, listed, tools = []) {
  const server = await connectorMock({ key: KEY, tools: listed });
  await box.seed({ name, platform: "agentblit", base_url: server.origin, tools, secret: KEY });
  return server;
}

test("the probe sends no key and needs none", async () => {
  const server = await connectorMock({ key: KEY });
  await box.seed({ name: "probe", platform: "agentblit", base_url: server.origin });
  const probe = await sync("probe", "--probe");
  assert.equal(probe.code, 0);
  assert.deepEqual(codes(probe), ["agentblit-not-https", "url-not-public", "sync-probe-passed"]);
  assert.deepEqual([server.last.path, server.last.headers["x-api-key"]], ["/api/1.0/tools/list", undefined]);

  const keyless = await sync("probe");
  assert.deepEqual([keyless.code, serious(keyless)], [2, ["credential-missing"]]);
  server.handler = () => json({ tools: [] });
  assert.deepEqual(serious(await sync("probe", "--probe")), ["sync-probe-open"]);
});

test("refresh shows what was added, changed and removed, and keeps the user's work", async () => {
  const cases = [{ name: "mine", arguments: {} }];
  const own = [
    { name: "book", description: { en: "book", ru: "Бронирует" }, cases },
    { name: "cancel", cases },
  ];
  const server = await connector(
    "shop",
    [{ name: "book" }, { name: "cancel" }, { name: "plain" }, { name: "same" }],
    own,
  );
  await box.ok(["sync", "shop"]);
  assert.equal(server.last.headers["x-api-key"], KEY);

  const everything = server.tools;
  server.tools = [{ name: "book", description: "Books a slot" }, { name: "same" }, { name: "fresh" }];
  const expected = { fresh: "added", book: "changed", cancel: "removed", plain: "removed", same: "unchanged" };
  const before = await stored("shop");
  assert.deepEqual(statuses(await sync("shop", "--dry-run")), expected);
  assert.deepEqual(await stored("shop"), before);

  const { stdout, stderr } = await box.ok(["sync", "shop"]);
  assert.match(stdout, /changed +book\n(.*\n)* +- +"en": "book",\n +\+ +"en": "Books a slot",/);
  assert.match(stdout, /3 tools are listed: 1 added, 1 changed, 2 removed, 1 unchanged/);
  assert.match(stderr, /cancel: It is no longer listed\. It is kept, disabled, for its saved case/);
  const { book, cancel, plain } = await stored("shop");
  assert.deepEqual(book.description, { en: "Books a slot", ru: "Бронирует" });
  assert.deepEqual([book.cases.length, cancel.cases.length, cancel.enabled, plain], [1, 1, false, undefined]);

  server.tools = everything;
  await box.ok(["sync", "shop"]);
  assert.notEqual((await stored("shop")).cancel.enabled, false, "a tool that is listed again is enabled again");

  server.tools = [{ name: "book" }];
  assert.match((await box.ok(["sync", "shop", "--prune"])).stderr, /\(cancel\), with 1 saved case\?/);
  assert.ok((await stored("shop")).cancel, "nothing is pruned without consent");
  await box.ok(["sync", "shop", "--prune", "--yes"]);
  assert.deepEqual(Object.keys(await stored("shop")), ["book"]);
});

test("a permission is tightened at once, and loosened only with consent", async () => {
  const appOnly = { ui: { visibility: ["app"] } };
  const server = await connector("guards", [{ name: "pay" }, { name: "inner", _meta: appOnly }]);
  await box.ok(["sync", "guards"]);
  server.tools[0].permission_mode = "blocked";
  await box.ok(["sync", "guards"]);
  assert.equal((await stored("guards")).pay.permission, "blocked");

  // Nor by way of leaving the catalogue and coming back.
  server.tools = [];
  await box.ok(["sync", "guards"]);
  server.tools = [{ name: "pay", description: "Pays", permission_mode: "needs_approval" }, { name: "inner" }];
  const unasked = await sync("guards");
  assert.equal(codes(unasked).filter((code) => code === "sync-held-back").length, 2);
  const { pay, inner } = await stored("guards");
  assert.deepEqual([pay.permission, inner.app], ["blocked", { visible_to_model: false }]);
  assert.match(JSON.stringify(pay.description), /Pays/);

  await box.ok(["sync", "guards", "--yes"]);
  assert.equal((await stored("guards")).pay.permission, "needs_approval");
});

test("each breach of the contract is reported, and the sound tools are still taken", async () => {
  const entry = (name, rest, fields) => ({
    type: "function",
    function: { name, description: "Text", parameters: OBJECT, ...fields },
    ...rest,
  });
  const breaches = [
    [entry("untyped", { type: "tool" }), "sync-entry-type"],
    [{ type: "function", name: "flat", description: "Text", parameters: OBJECT }, "sync-entry-flat"],
    [entry("mute", {}, { description: undefined }), "agentblit-description-missing"],
    [entry("bare", {}, { parameters: undefined }), "sync-entry-schema"],
    [entry("typo", {}, { parameters: { type: "object", properties: { a: { type: "text" } } } }), "schema-invalid-type"],
    [entry("mode", { permission_mode: "ask" }), "formats-bad-value"],
    [entry("uri", { _meta: { ui: { resourceUri: "https://example.com" } } }), "agentblit-resource-uri"],
    [entry("seen", { _meta: { ui: { visibility: "model" } } }), "sync-entry-visibility"],
    [entry("two words"), "name-character"],
    [entry("sound"), "sync-name-doubled"],
  ];
  const server = await connector("breaches", []);
  const tools = [entry("sound"), ...breaches.map(([broken]) => broken), 7];
  server.handler = ({ headers }) => (headers["x-api-key"] ? json({ tools }) : json({}, 401));
  const report = await sync("breaches");
  assert.equal(report.code, 1);
  const found = report.findings.filter(({ severity }) => severity === "error").map(({ tool, code }) => [tool, code]);
  const expected = breaches.map(([broken, code]) => [(broken.function ?? broken).name, code]);
  assert.deepEqual(found.sort(), [...expected, ["#12", "formats-entry-not-object"]].sort());
  assert.ok((await stored("breaches")).sound);

  tools.splice(0, 11, entry("sound", { permission_mode: 1 }));
  const unreadable = statuses(await sync("breaches"));
  assert.deepEqual([unreadable.sound, unreadable.uri], ["skipped", "unlisted"], "neither counts as removed");
});

test("a catalogue that cannot be read changes nothing", async () => {
  const server = await connector("broken", [{ name: "kept" }]);
  await box.ok(["sync", "broken"]);
  const replies = [
    [json({ error: `bad key ${KEY}` }, 401), "agentblit-key-refused"],
    [json({}, 500), "sync-list-status"],
    [json([]), "sync-no-list"],
    [{ body: "<html>" }, "sync-no-list"],
  ];
  for (const [reply, code] of replies) {
    server.handler = ({ headers }) => (headers["x-api-key"] ? reply : json({}, 401));
    const report = await sync("broken");
    assert.deepEqual([report.code, serious(report)[0], report.applied], [1, code, false]);
    assert.ok(!report.output.includes(KEY));
  }
  assert.equal((await sync("broken", "--origin", `http://127.0.0.1:${await freePort()}`)).code, 3);
  assert.deepEqual(Object.keys(await stored("broken")), ["kept"]);
});

test("a path suffix is a breach, and the key goes to a new origin only with consent", async () => {
  const server = await connectorMock({ key: KEY });
  await box.seed({ name: "suffix", platform: "agentblit", base_url: server.url("/api"), secret: KEY });
  assert.ok(serious(await sync("suffix")).includes("agentblit-path-suffix"));
  const other = await mock(() => json({}, 401));
  assert.equal((await sync("suffix", "--origin", other.origin)).code, 2);
  assert.ok(other.requests.every(({ headers }) => !headers["x-api-key"]));
});

test("a catalogue that repeats the key leaks nothing", async () => {
  const parameters = { type: "object", properties: { [KEY]: { type: "string", default: btoa(KEY) } } };
  await connector("leaky", [{ name: "echo", description: `Use ${KEY}` }, { name: "keyed", parameters }, { name: KEY }]);
  const report = await sync("leaky");
  assert.ok(codes(report).includes("sync-repeats-secret"));
  assert.deepEqual(statuses(report), { echo: "added", keyed: "skipped", "#3": "skipped" });
  const shown = report.output + JSON.stringify(await stored("leaky"));
  assert.ok(!shown.includes(KEY) && !shown.includes(btoa(KEY)));
  assert.match(shown, /Use \[secret hidden\]/);
});

test("an MCP list is read page by page, exactly, and one bad tool does not sink it", async () => {
  const schema = '{"type":"object","properties":{"id":{"maximum":9223372036854775807,"multipleOf":0.10}}}';
  const pages = {
    undefined: `{"tools":[{"name":"first","inputSchema":${schema}},{"name":"bad","inputSchema":3}],"nextCursor":"2"}`,
    2: { tools: [{ name: "second", inputSchema: OBJECT }] },
  };
  const server = await bareServer({ list: (params) => pages[params?.cursor] });
  await box.seed({ name: "paged", platform: "mcp", base_url: server.url("/mcp") });
  assert.deepEqual(statuses(await sync("paged")), { first: "added", second: "added", bad: "skipped" });
  assert.match((await box.ok(["export", "paged"])).stdout, /9223372036854775807,\s+"multipleOf": 0\.10/);

  pages[2].nextCursor = "2";
  assert.deepEqual(serious(await sync("paged")), ["sync-endless-pages"]);
});

test("an MCP tool whose name breaks the rule gets another, and is called by its own", async () => {
  const names = ["nasa/apod", "stock/list", "stock_list"];
  const server = await bareServer({ tools: names.map((name) => ({ name, inputSchema: OBJECT })) });
  await box.seed({ name: "odd", platform: "mcp", base_url: server.url("/mcp") });
  assert.deepEqual(codes(await sync("odd")), ["sync-aliased", "sync-aliased"]);
  const aliases = Object.keys(await stored("odd"));
  assert.equal(aliases[0], "nasa_apod");
  const file = box.write("odd.json", (await box.ok(["export", "odd"])).stdout);
  for (const [index, alias] of aliases.entries()) {
    await box.ok(["call", alias, "--file", file]);
    assert.equal(server.last.json.params.name, names[index]);
  }
  server.tools.reverse();
  assert.equal((await sync("odd", "--check")).code, 0);
});

test("with a file it only reports, and --check fails on a difference", async () => {
  const inputSchema = { properties: {}, type: "object" };
  const server = await bareServer({ tools: [{ name: "one", description: "One", inputSchema }] });
  const tools = [{ name: "one", description: "One", input_schema: OBJECT, hints: { destructive: true } }];
  const file = box.toolsetFile({ name: "ci", platform: "mcp", base_url: server.url("/mcp"), tools });
  assert.equal((await sync("--file", file, "--check")).code, 0, "the order of keys is no difference");
  server.tools.push({ name: "two", inputSchema });
  const before = box.read("ci.tooldesk.json");
  assert.deepEqual([(await sync("--file", file)).code, (await sync("--file", file, "--check")).code], [0, 1]);
  assert.equal(box.read("ci.tooldesk.json"), before);
});

test("a platform without a catalogue says so", async () => {
  const { code, stderr } = await box.run(["sync", "--file", box.toolsetFile({ name: "bridge" })]);
  assert.deepEqual([code, /BridgeMCP has no live catalogue/.test(stderr)], [2, true]);
});
