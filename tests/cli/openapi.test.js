// OpenAPI as people have it: Swagger 2, in several files, with OAuth, and with generated names.
import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, json, mock, needs, sandbox } from "../support/index.js";

const box = await sandbox();
const api = await mock(({ path }) =>
  json(path.endsWith("/token") ? { access_token: "a-fetched-token", token_type: "Bearer" } : {}),
);

const to = ($ref) => ({ $ref });
const described = (paths, rest) => ({ openapi: "3.0.3", servers: [{ url: api.url("/v1") }], paths, ...rest });
const items = {
  get: { operationId: "list_items", parameters: [{ name: "q", in: "query", schema: { type: "string" } }] },
};
const posting = (properties) => ({
  post: { operationId: "add", requestBody: { content: { "application/json": { schema: { properties } } } } },
});
const exported = async (name) => (await box.ok(["export", name, "--format", "tooldesk"])).json;

function writeAll(files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(box.path(name)), { recursive: true });
    box.write(name, content);
  }
}

async function listsItems(toolset) {
  await box.ok(["call", `${toolset}/list_items`, "--args", '{"q":"a b"}']);
  assert.equal(api.last.url, "/v1/items?q=a%20b");
}

test("Swagger 2 is imported and called", async () => {
  const paths = { "/items": { get: { ...items.get, parameters: [{ name: "q", in: "query", type: "string" }] } } };
  const host = new URL(api.origin).host;
  await box.ok(["import", box.write("old.json", { swagger: "2.0", host, basePath: "/v1", paths })]);
  await listsItems("old");
});

test("a description in several files is read by its file or its folder, whose parts are not strays", async () => {
  writeAll({
    "split/openapi.json": described({ "/items": to("paths/items.json"), "/add": posting({ a: to("Thing.yaml") }) }),
    "split/paths/items.json": items,
    "split/Thing.yaml": "name: looks like a tool\ndescription: A thing\ntype: object\n",
  });
  for (const [toolset, path] of Object.entries({ by_file: "split/openapi.json", by_folder: "split" })) {
    const { output } = await box.ok(["import", path, "--into", toolset]);
    assert.doesNotMatch(output, /Thing|items\.json|[1-9] skipped/i);
    assert.equal((await exported(toolset)).tools.length, 2);
    await listsItems(toolset);
  }

  box.write("split/paths/items.json", "{");
  const { output } = await box.run(["import", "split", "--into", "by_folder", "--prune", "--yes"]);
  assert.match(output, /paths\/items\.json/);
  assert.equal((await exported("by_folder")).tools.length, 2, "a part that is broken prunes nothing");
});

test("nothing outside the folder is read or fetched", needs.unix("symbolic links"), async () => {
  const other = await mock(() => json({ description: "canary-outside" }));
  const outside = { description: "canary-outside" };
  writeAll({ "secret.json": outside, "held-beside/a.json": outside, "held/.hidden/a.json": outside });
  symlinkSync(box.path("secret.json"), box.path("held/link.json"));
  symlinkSync(box.path("held-beside"), box.path("held/linked"));
  const references = [
    "../secret.json",
    "a/../../secret.json",
    "%2e%2e/secret.json",
    "..%2Fsecret.json",
    "../held-beside/a.json",
    box.path("secret.json"),
    `file://${box.path("secret.json")}`,
    "link.json",
    "linked/a.json",
    ".hidden/a.json",
    other.url("/a.json"),
  ];
  for (const reference of references) {
    box.write("held/openapi.json", described({ "/add": posting({ a: to(reference) }) }));
    const { output } = await box.ok(["convert", "held/openapi.json", "--format", "mcp"]);
    assert.match(output, /Not read: only files inside/, reference);
    assert.doesNotMatch(output, /canary-outside/, reference);
  }
  const stdin = JSON.stringify(described({ "/add": posting({ a: to("secret.json") }) }));
  assert.doesNotMatch((await box.ok(["convert", "-", "--format", "mcp"], { stdin })).output, /canary-outside/);
  assert.equal(other.requests.length, 0);
});

test("from a URL, parts come from the same origin with the token, and from nowhere else", async () => {
  const other = await mock(() => json({ type: "string" }));
  const members = { a: to(other.url("/a.json")), b: to("moved.json"), c: to("gone.json") };
  const files = {
    "/docs/openapi.json": json(described({ "/items": to("../paths/items.json"), "/add": posting(members) })),
    "/paths/items.json": json(items),
    "/docs/moved.json": { status: 302, headers: { location: other.url("/b.json") } },
  };
  const docs = await mock(({ path }) => files[path] ?? json({}, 404));
  const env = { TOOLDESK_SOURCE_TOKEN: "a-token-for-the-docs" };
  const { output } = await box.ok(["import", docs.url("/docs/openapi.json"), "--into", "served"], { env });
  assert.equal(output.match(/Not fetched: only files from/g).length, 2);
  assert.match(output, /gone\.json/);
  assert.equal(other.requests.length, 0);
  assert.ok(docs.requests.every(({ headers }) => headers.authorization === "Bearer a-token-for-the-docs"));
  await listsItems("served");

  files["/paths/items.json"] = json({ get: { ...items.get, summary: "Changed in a part" } });
  await box.ok(["sync", "served"]);
  const synced = await exported("served");
  assert.equal(synced.tools[0].title, "Changed in a part");
  files["/paths/items.json"] = json({}, 503);
  assert.notEqual((await box.run(["sync", "served"])).code, 0);
  assert.deepEqual(await exported("served"), synced);
});

test("a change in a part changes the preview's fingerprint", async () => {
  writeAll({ "watched/openapi.json": described({ "/items": to("items.json") }), "watched/items.json": items });
  const fingerprint = async () =>
    (await box.ok(["import", "watched/openapi.json", "--dry-run", "--json"])).stdout.match(
      /"fingerprint": ?"(\w+)"/,
    )[1];
  const first = await fingerprint();
  assert.equal(await fingerprint(), first);
  box.write("watched/items.json", { get: { operationId: "list_items" } });
  assert.notEqual(await fingerprint(), first);
});

const secured = (scheme) =>
  described({ "/items": items }, { security: [{ s: ["read"] }], components: { securitySchemes: { s: scheme } } });
const withOauth = secured({
  type: "oauth2",
  flows: { clientCredentials: { tokenUrl: "token", scopes: { read: "" } } },
});

test("client credentials are filled in, and work once the client is", async () => {
  await box.ok(["import", box.write("oauth.json", withOauth)]);
  const toolset = await exported("oauth");
  assert.deepEqual(toolset.auth, { type: "oauth2", token_url: api.url("/v1/token"), scopes: ["read"] });
  await box.ok(["import", box.write("mine.json", { ...toolset, auth: { ...toolset.auth, client_id: "me" } })]);
  await box.ok(["secret", "set", "oauth"], { stdin: "the-clients-secret" });
  await box.ok(["import", "oauth.json"]);
  await listsItems("oauth");
  assert.match(api.requests.at(-2).text, /grant_type=client_credentials.*scope=read/);
  assert.equal(api.last.headers.authorization, "Bearer a-fetched-token");
});

test("a token that was set by hand goes on being sent, and never as a client's secret", async () => {
  await box.ok(["import", box.write("by_hand.json", secured({ type: "http", scheme: "bearer" }))]);
  await box.ok(["secret", "set", "by_hand"], { stdin: "a-token-by-hand" });
  box.write("by_hand.json", withOauth);
  for (const flags of [[], ["--theirs", "--yes"]]) {
    assert.match((await box.ok(["import", "by_hand.json", ...flags])).output, /a token is already set here/);
    const before = api.requests.length;
    await listsItems("by_hand");
    assert.deepEqual([api.requests.length, api.last.headers.authorization], [before + 1, "Bearer a-token-by-hand"]);
  }
  await box.ok(["secret", "remove", "by_hand"]);
  await box.ok(["import", "by_hand.json"]);
  assert.equal((await exported("by_hand")).auth.type, "oauth2");
});

test("FastAPI's names are served short, with hints from the method", async () => {
  const operation = (name, method) => [method, { operationId: `${name}_order_v1_orders__order_id__${method}` }];
  const names = { get: "get", post: "pay", put: "replace", delete: "cancel" };
  const item = Object.fromEntries(Object.entries(names).map(([method, name]) => operation(name, method)));
  await box.ok(["import", box.write("fast.json", described({ "/v1/orders/{order_id}": item }))]);
  await box.ok(["import", "-", "--into", "fast"], { stdin: `curl ${api.url("/ping")}` });
  const byHand = [{ name: "by_hand" }, { name: "said_to_write", operation: "write" }];
  const tools = byHand.map((tool) => ({ ...tool, url: api.url(`/${tool.name}`), http: { method: "GET" } }));
  await box.ok(["import", box.toolsetFile({ name: "more", platform: "http", tools }), "--into", "fast"]);

  const { client } = await lifecycles.stateless({
    command: CLI,
    args: ["serve", "fast"],
    env: box.env,
    stderr: "ignore",
  });
  const listed = (await client.listTools().finally(() => client.close())).tools;
  assert.deepEqual(
    listed.map(({ name, annotations: it }) => [name, it.readOnlyHint, it.destructiveHint, it.idempotentHint]),
    [
      ["get_order", true, false, true],
      ["pay_order", false, false, false],
      ["replace_order", false, true, true],
      ["cancel_order", false, true, true],
      ["get_ping", true, false, true],
      ["by_hand", true, false, true],
      ["said_to_write", false, false, false],
    ],
  );
});
