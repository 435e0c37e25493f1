import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { edit, exported, lastRun, rename, toolsByName } from "../support/editing.js";
import { bridgeMock, CLI, connectorMock, json, mock, needs, sandbox } from "../support/index.js";
import { bareServer } from "../support/mcp.js";

const box = await sandbox();
const KEY = "a-connector-key";
const codes = (findings) => findings.map(({ code }) => code);
const names = async (toolset) => Object.keys(await toolsByName(box, toolset));
const importing = async (input, ...args) =>
  (
    await box.ok(["import", "-", "--json", ...args], {
      stdin: typeof input === "string" ? input : JSON.stringify(input),
    })
  ).json;
const tally = ({ tools }) =>
  tools.reduce((all, { change }) => Object.assign(all, { [change]: (all[change] ?? 0) + 1 }), {});

function api(title, count, server = "https://api.example.com") {
  const parameters = () => ["tenant", "q"].map((name) => ({ name, in: "query", schema: { type: "string" } }));
  const path = (_, n) => [
    `/things/${n}`,
    { get: { operationId: `op${n}`, description: `About ${n}`, parameters: parameters() } },
  ];
  const paths = Object.fromEntries(Array.from({ length: count }, path));
  return { openapi: "3.1.0", info: { title }, servers: [{ url: server }], paths };
}

test("importing an API again leaves the picks, renames and edits alone, and takes what changed there", async () => {
  const document = api("curated", 65);
  await importing(document, "--only", "op0,op1,op2,op3,op4,op5");
  await edit(box, "curated", (file, { op0, op1, op2 }) => {
    file.tools.pop();
    file.base_url = "https://mine.example.com";
    file.tools.push({ name: "by_hand", url: "/hand" });
    rename(op0, "first");
    op1.description = "Mine";
    delete op2.input_schema.properties.tenant;
    op2.http.fixed = [{ place: "query", name: "tenant", value: "acme" }];
  });
  const before = await exported(box, "curated");
  assert.deepEqual(tally(await importing(document)), { unchanged: 5, left_out: 60 });
  assert.deepEqual(await exported(box, "curated"), before);

  const [zero, one, two] = Object.values(document.paths).map(({ get }) => get);
  Object.assign(zero, { operationId: "renamed_there", description: "Newer" });
  one.description = "Theirs";
  two.parameters[0].required = true;
  two.parameters.push({ name: "gift_note", in: "query", schema: { type: "string" } });
  const report = await importing(document);
  const { first, op1, op2 } = await toolsByName(box, "curated");
  assert.deepEqual([first.description, op1.description], ["Newer", "Mine"]);
  assert.deepEqual(
    [Object.keys(op2.input_schema.properties), op2.input_schema.required ?? []],
    [["q", "gift_note"], []],
  );
  const conflict = report.tools[1].fields.find(({ kind }) => kind === "conflict");
  assert.deepEqual(
    [conflict.mine, conflict.theirs, codes(report.tools[1].findings)],
    ["Mine", "Theirs", ["merge-conflict"]],
  );
  assert.deepEqual(tally(await importing(document, "--yes")), { unchanged: 5, left_out: 60 });

  await importing(document, "--theirs");
  const theirs = await toolsByName(box, "curated");
  assert.deepEqual([theirs.op1.description, theirs.op2.http.fixed], ["Theirs", undefined]);
  assert.deepEqual(Object.keys(theirs), ["first", "op1", "op2", "op3", "op4", "by_hand"]);
  assert.deepEqual(tally(await importing(document, "--only", "op5,op6")), {
    unchanged: 5,
    restored: 1,
    new: 1,
    left_out: 58,
  });
  assert.equal((await box.run(["import", "-", "--only", "nothing"], { stdin: JSON.stringify(document) })).code, 2);
});

test("a terminal asks about each conflict", needs.unix("terminals"), async () => {
  const file = (description) =>
    box.write(
      "asked.json",
      ["a", "b"].map((name) => ({ name, description })),
    );
  await box.ok(["import", file("Base")]);
  await edit(box, "asked", ({ tools }) => tools.map((tool) => Object.assign(tool, { description: "Mine" })));
  const drive = `import pty, sys; sys.exit(pty.spawn(sys.argv[1:]))`;
  const terminal = box.start("python3", ["-c", drive, CLI, "import", file("Theirs")]);
  for (const [name, answer] of Object.entries({ a: "t", b: "m" })) {
    await terminal.waitFor(new RegExp(`${name}: both you and the source changed description.en[^]*Theirs[^]*later:`));
    terminal.stdin.write(`${answer}\n`);
  }
  await terminal.waitFor("1 changed, 1 unchanged");
  const { a, b } = await toolsByName(box, "asked");
  assert.deepEqual([a.description, b.description], ["Theirs", "Mine"]);
  assert.doesNotMatch((await box.ok(["import", file("Theirs")])).output, /Both you/, "an answer is remembered");
});

test("each language is merged apart", async () => {
  await importing([{ name: "a", description: "Old" }], "--into", "languages");
  await edit(box, "languages", (_, { a }) => Object.assign(a, { description: { en: "Old", ru: "Моё" } }));
  const { tools } = await importing([{ name: "a", description: "New" }], "--into", "languages");
  assert.deepEqual(
    [(await toolsByName(box, "languages")).a.description, tools[0].findings],
    [{ en: "New", ru: "Моё" }, []],
  );
});

test("a toolset file is merged too, from what it said when it was last read or written", async () => {
  await box.seed({ name: "own", tools: [{ name: "a", description: "First" }, { name: "b" }] });
  await importing([{ name: "a", description: "From elsewhere" }], "--into", "own");
  await box.ok(["import", "own.tooldesk.json"]);
  assert.equal((await toolsByName(box, "own")).a.description, "From elsewhere");

  await box.ok(["export", "own", "-o", "own.tooldesk.json"]);
  box.write("own.tooldesk.json", box.read("own.tooldesk.json").replace("From elsewhere", "First"));
  await box.ok(["import", "own.tooldesk.json"]);
  assert.equal((await toolsByName(box, "own")).a.description, "First");
});

test("--prune mirrors a toolset file exactly, and renames keep their secrets", async () => {
  const endpoint = await mock(() => json({}));
  const staging = await mock(() => json({}));
  const tool = (name, more) => ({ name, description: { en: name, ru: "Текст" }, url: `/${name}`, ...more });
  const protectedHeader = { auth: { type: "bearer" }, fixed: [{ place: "header", name: "X-Key" }] };
  await box.seed({
    name: "mirror",
    platform: "http",
    base_url: endpoint.origin,
    auth: { type: "bearer" },
    environments: ["staging", "old"].map((name, index) => ({
      name,
      origin: index ? "http://127.0.0.1:1" : staging.origin,
    })),
    tools: [
      tool("with_id", { http: protectedHeader, cases: [{ name: "one" }, { name: "two" }] }),
      tool("by_hand", {
        http: { auth: { type: "bearer" } },
        configurable: true,
        instances: [{ id: "a" }, { id: "b" }],
      }),
      tool("plain", { http: { auth: { type: "none" } } }),
      tool("gone"),
    ],
  });
  const secrets = { mirror: [], "mirror/with_id": [], "mirror/by_hand": [] };
  for (const owner of Object.keys(secrets)) await box.ok(["secret", "set", owner], { stdin: `secret-of-${owner}` });
  await box.ok(["secret", "set", "mirror", "--env", "staging"], { stdin: "secret-of-staging" });
  await box.ok(["secret", "set", "mirror/with_id", "--private", "X-Key"], { stdin: "a-protected-value" });

  const file = await exported(box, "mirror");
  const [withId, byHand, plain] = file.tools;
  file.environments = [{ ...file.environments[0], name: "test" }];
  file.tools = [{ ...plain, signed: true, http: undefined }, byHand, withId];
  rename(withId, "by_hand_2");
  Object.assign(withId, { cases: [{ name: "second" }], description: "English only" });
  Object.assign(byHand, { name: "renamed", instances: [{ id: "c" }] });
  await importing(file, "--prune");

  const fresh = await sandbox({ keyring: false, env: { TOOLDESK_PASSPHRASE: "another machine" } });
  await fresh.ok(["import", "-"], { stdin: JSON.stringify(file) });
  assert.equal((await box.ok(["export", "mirror"])).stdout, (await fresh.ok(["export", "mirror"])).stdout);
  assert.deepEqual(tally(await importing(file, "--prune")), { unchanged: 3 });
  for (const [name, was] of Object.entries({ renamed: "by_hand", by_hand_2: "with_id" })) {
    await box.ok(["call", `mirror/${name}`]);
    assert.equal(endpoint.last.headers.authorization, `Bearer secret-of-mirror/${was}`);
  }
  assert.equal(endpoint.last.headers["x-key"], "a-protected-value");
  await box.ok(["call", "mirror/plain", "--env", "test"]);
  assert.equal(staging.last.headers.authorization, "Bearer secret-of-staging");
});

test("tools can swap names in a file, and a mirror loosens only with --yes", async () => {
  const endpoint = await bridgeMock("secret-of-a");
  await box.seed({
    name: "swap",
    tools: ["a", "b"].map((name) => ({ name, url: endpoint.url(), permission: "blocked" })),
  });
  await box.ok(["secret", "set", "swap/a"], { stdin: "secret-of-a" });
  const tools = [
    { name: "b", id: "a", url: endpoint.url() },
    { name: "a", id: "b", url: endpoint.url() },
  ];
  const file = box.toolsetFile({ name: "swap", tools });
  const unasked = await box.run(["import", file, "--prune"]);
  assert.deepEqual([unasked.code, /loosens/.test(unasked.stderr)], [2, true]);
  assert.equal((await toolsByName(box, "swap")).b.permission, "blocked");
  await box.ok(["import", file, "--prune", "--yes"]);
  await box.ok(["call", "swap/b"]);
  assert.ok(endpoint.last.verified);
});

test("another tool on a shared webhook is not taken for a renamed one", async () => {
  const schema = { type: "object", properties: { order_id: { type: "string" } } };
  const tool = (name) => ({ name, description: name, url: "https://example.com/hook", input_schema: schema });
  for (const others of [[], [tool("ping")]]) {
    const name = `hook_${others.length}`;
    await box.seed({ name, tools: [tool("get_order"), ...others] });
    const report = await importing(
      { tooldesk: 1, name, platform: "bridgemcp", tools: [tool("cancel_order"), ...others] },
      "--prune",
      "--yes",
    );
    assert.deepEqual([report.tools[0].change, report.absent], ["new", ["get_order"]]);
  }
});

test("a folder of toolset files makes a toolset of each, and a recipe is kept or refused", async () => {
  mkdirSync(box.path("folder"));
  const signed = (name, header) => ({
    tooldesk: 1,
    name,
    platform: "http",
    auth: { type: "signature" },
    signing: { headers: [{ name: header, value: "{signature}" }], signed: "{body}" },
    tools: [{ name: `of_${name}`, url: "https://example.com/hook" }],
  });
  box.write("folder/one.json", { tooldesk: 1, name: "one", platform: "senler", tools: [{ name: "a" }] });
  box.write("folder/two.json", signed("two", "X-Two"));
  const { json: report } = await box.ok(["import", "folder", "--json"]);
  assert.deepEqual(
    [report, ...report.more].map(({ toolset, platform }) => `${toolset} ${platform}`),
    ["one senler", "two http"],
  );
  assert.equal((await exported(box, "two")).signing.headers[0].name, "X-Two");
  assert.equal(
    (await box.run(["import", "folder", "--into", "both", "--json"])).json.error.code,
    "formats-two-platforms",
  );

  await importing(api("host", 1));
  await importing(signed("guest", "X-Guest"), "--into", "host");
  const host = await exported(box, "host");
  assert.deepEqual(
    [host.auth, host.signing.headers[0].name, host.tools[1].http.auth.type],
    [undefined, "X-Guest", "signature"],
  );
  const refused = await box.run(["import", "folder/two.json", "--into", "host", "--json"]);
  assert.deepEqual([refused.json.error.code, await exported(box, "host")], ["formats-other-recipe", host]);
});

test("an unrelated file of a toolset's name, and a captured call, change nothing unasked", async () => {
  const schema = { type: "object", properties: { id: { type: "string", description: "Mine" } } };
  await box.seed({ name: "taken", tools: [{ name: "mine", url: "https://example.com/hook", input_schema: schema }] });
  const before = await exported(box, "taken");
  const strangers = [{ tooldesk: 1, name: "taken", platform: "mcp", tools: [{ name: "other" }] }, api("taken", 2)];
  for (const stranger of strangers) {
    const refused = await box.run(["import", "-"], { stdin: JSON.stringify(stranger) });
    assert.deepEqual([refused.code, /under another name/.test(refused.stderr)], [2, true]);
  }
  const captured = `curl https://example.com/hook -H 'X-Bridge-Signature: sha256=00' --json '{"input": {"id": "1"}}'`;
  for (const _again of [1, 2]) {
    const [row] = (await importing(captured, "--into", "taken", "--yes")).tools;
    assert.deepEqual([row.name, codes(row.findings).includes("merge-conflict")], ["mine", true]);
  }
  assert.deepEqual(await exported(box, "taken"), before);
  assert.equal((await importing(strangers[0], "--yes")).platform, "mcp");
});

test("a second API with an operation of the same name does not redirect the first one's tools", async () => {
  await importing(api("pair", 6, "https://a.example.com"));
  await importing(api("second", 1, "https://b.example.com"), "--into", "pair");
  const { base_url, tools } = await exported(box, "pair");
  assert.deepEqual([base_url, tools[0].url], ["https://a.example.com", "/things/0"]);
  assert.deepEqual([tools[6].name, tools[6].url], ["op0_2", "https://b.example.com/things/0"]);
  assert.deepEqual(tally(await importing(api("second", 1, "https://b.example.com"), "--into", "pair")), {
    unchanged: 1,
  });
  assert.deepEqual(tally(await importing(api("pair", 6, "https://a.example.com"))), { unchanged: 6 });
});

test("an API that shares half of another's operations is still another API", async () => {
  await importing(api("FastAPI", 2, "https://a.example.com"), "--into", "half");
  const other = api("FastAPI", 4, "https://b.example.com");
  delete other.paths["/things/1"];
  await importing(other, "--into", "half");
  const { base_url, tools } = await exported(box, "half");
  assert.deepEqual([base_url, tools.length], ["https://a.example.com", 5]);
});

test("a tool that another API's prune removed keeps its server, and comes back with its own API", async () => {
  const [first, second] = [api("first", 1, "https://a.example.com"), api("second", 2, "https://b.example.com")];
  delete second.paths["/things/0"];
  const urls = async () => (await box.ok(["list", "turns", "--json"])).json.tools.map(({ url }) => url);
  for (const document of [first, second, first]) await importing(document, "--into", "turns", "--prune");
  assert.deepEqual(await urls(), ["https://a.example.com/things/0"]);
  await box.ok(["deleted", "--restore", "turns/op1"]);
  assert.deepEqual(await urls(), ["https://a.example.com/things/0", "https://b.example.com/things/1"]);
});

test("only the same file removes what it no longer has, and an export elsewhere is not that file", async () => {
  const tools = [{ name: "a", url: "/a", cases: [{ name: "one" }] }];
  const whole = { name: "parts", platform: "http", base_url: "https://example.com", auth: { type: "bearer" }, tools };
  await box.seed(whole);
  const before = await exported(box, "parts");
  await importing({ tooldesk: 1, name: "parts", platform: "http", tools: [{ name: "a", description: "Better" }] });
  before.tools[0].description = "Better";
  assert.deepEqual(await exported(box, "parts"), before);

  await box.ok(["export", "parts", "-o", "snapshot.json"]);
  await box.seed(whole);
  await box.seed({ ...whole, tools: [{ name: "a", url: "/a" }] });
  assert.deepEqual((await exported(box, "parts")).tools, [{ name: "a", description: "Better", url: "/a" }]);
});

test("an id that is written out wins over a name, and a renamed environment is known by its origin", async () => {
  const endpoint = await bridgeMock("the-old-secret");
  const old = { name: "lookup", url: endpoint.url("/old") };
  await box.seed({ name: "reused", environments: [{ name: "local", origin: endpoint.origin }], tools: [old] });
  await box.ok(["secret", "set", "reused/lookup"], { stdin: "the-old-secret" });
  await box.ok(["call", "reused/lookup", "--env", "local"]);
  const tools = [
    { name: "lookup", url: endpoint.url("/new") },
    { ...old, name: "lookup_v1", id: "lookup" },
  ];
  await box.seed({ name: "reused", environments: [{ name: "dev", origin: endpoint.origin }], tools });
  await box.ok(["history", "--again", String((await lastRun(box, "reused")).id)]);
  assert.deepEqual(
    [endpoint.last.json.toolName, endpoint.last.path, endpoint.last.verified],
    ["lookup_v1", "/old", true],
  );
});

async function connector(name, listed, tools = []) {
  const server = await connectorMock({ key: KEY, tools: listed.map((tool) => ({ name: tool })) });
  await box.seed({ name, platform: "agentblit", base_url: server.origin, tools, secret: KEY });
  await box.ok(["sync", name]);
  return server;
}

test("a catalogue that drops tools destroys none, and gets the same ones back", async () => {
  const server = await connector("drops", ["plain", "written", "wanted"], [{ name: "written" }]);
  const listed = server.tools;
  server.tools = [];
  await box.ok(["sync", "drops"]);
  assert.deepEqual(await names("drops"), ["written"]);
  await box.ok(["deleted", "--restore", "drops/wanted"]);
  await box.ok(["sync", "drops"]);
  assert.deepEqual(await names("drops"), ["written", "wanted"], "what the user restored stays");

  server.tools = listed;
  await box.ok(["sync", "drops"]);
  assert.deepEqual(
    [await names("drops"), (await box.ok(["deleted", "drops", "--json"])).json.deleted],
    [["written", "plain", "wanted"], []],
  );
});

test("a sync keeps a block, an edit, a rename and a deletion without a question", async () => {
  const server = await connector("kept", ["pay", "find", "unwanted"]);
  await edit(box, "kept", (file, { pay, find }) => {
    pay.permission = "blocked";
    rename(Object.assign(find, { description: "Mine" }), "search");
    file.tools.pop();
  });
  await box.ok(["call", "kept/search"]);
  assert.equal(server.last.json.tool_calls[0].function.name, "find");
  const { stderr } = await box.ok(["sync", "kept", "--yes"]);
  const { pay, search, ...others } = await toolsByName(box, "kept");
  assert.deepEqual(
    [pay.permission, search.description, others, /loosens/.test(stderr)],
    ["blocked", "Mine", {}, false],
  );
  await box.ok(["call", "kept/search"]);
  assert.equal(server.last.json.tool_calls[0].function.name, "find");
  assert.equal((await box.run(["sync", "kept", "--check"])).code, 1, "the two sides still differ");

  await box.ok(["sync", "kept", "--theirs"]);
  const theirs = await toolsByName(box, "kept");
  assert.deepEqual([theirs.pay.permission, theirs.search.description, "unwanted" in theirs], ["blocked", "find", true]);
});

test("a tool follows a rename on both sides, and never takes the place of one that was deleted", async () => {
  const server = await connector("follows", ["find", "old", "pay"]);
  await edit(box, "follows", (file, { find, old }) => {
    rename(find, "search");
    file.tools.pop();
    rename(old, "spare");
  });
  await edit(box, "follows", (_, { spare }) => rename(spare, "pay"));
  server.tools = [{ name: "search" }, { name: "pay" }];
  await box.ok(["sync", "follows"]);
  const tools = (await exported(box, "follows")).tools.map((tool) => [tool.name, tool.listed_name]);
  assert.deepEqual(tools, [
    ["search", undefined],
    ["pay", "old"],
  ]);
});

test("a block stays on its tool when the server adds one with that tool's alias", async () => {
  const entry = (name) => ({ name, inputSchema: { type: "object" } });
  const server = await bareServer({ tools: [entry("files/delete")] });
  await box.seed({ name: "files", platform: "mcp", base_url: server.url("/mcp") });
  await box.ok(["sync", "files"]);
  await edit(box, "files", (_, { files_delete }) => Object.assign(files_delete, { permission: "blocked" }));
  server.tools.push(entry("files_delete"));
  await box.ok(["sync", "files"]);
  const tools = (await exported(box, "files")).tools.map((tool) => [tool.name, tool.listed_name, tool.permission]);
  assert.deepEqual(tools, [
    ["files_delete", "files/delete", "blocked"],
    ["files_delete_2", "files_delete", undefined],
  ]);
  await box.ok(["sync", "files", "--check"]);
});
