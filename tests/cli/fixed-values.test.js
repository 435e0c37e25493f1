// Fixed values of any JSON type, for one tool or the toolset, and the parameters that they withhold from the model.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { edit, exported, toolsByName } from "../support/editing.js";
import { CLI, json, mock, sandbox } from "../support/index.js";
import { bareServer } from "../support/mcp.js";
import { BACKUP } from "../support/vault/shop.js";

const box = await sandbox();
const api = await mock(({ headers }) => json({ seen: headers["x-key"] }));
const KEY = "canary-toolset-key";
const string = { type: "string" };
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const toolset = (rest) => ({ platform: "http", base_url: api.origin, ...rest });
const call = (target, values = {}, ...more) => box.ok(["call", target, "--args", JSON.stringify(values), ...more]);

test("a value is any JSON with its digits, and a file of the release means what it did", async () => {
  const file = box.write(
    "typed.yaml",
    `tooldesk: 1
name: typed
platform: http
base_url: ${api.origin}
tools:
  - name: order
    url: /orders/{shop}
    input_schema: {type: object, properties: {shop: {type: string}, tags: {type: array}}}
    http:
      arguments: {tags: {place: query, style: pipeDelimited}}
      fixed:
        - {place: path, name: shop, value: a/b}
        - {place: query, name: tags, value: [a, b]}
        - {place: query, name: ids, value: [1, 2]}
        - {place: header, name: X-Version, value: 2.10}
        - {place: body, name: id, value: 12345678901234567890123}
        - {place: body, name: price, value: 1.50}
        - {place: body, name: text, value: "2"}
        - {place: body, name: /gift/wrap, value: {paper: true}}
        - {place: body, name: note, type: "null"}
        - {place: body, name: key, value: null}
        - {place: body, name: pin, type: json}
`,
  );
  const env = { TOOLDESK_PRIVATE_KEY: KEY, TOOLDESK_PRIVATE_PIN: "12345678" };
  await box.ok(["call", "order", "--file", file], { env });
  assert.equal(api.last.url, "/orders/a%2Fb?tags=a%7Cb&ids=1&ids=2");
  assert.equal(api.last.headers["x-version"], "2.10");
  const members = `"id":12345678901234567890123,"price":1.50,"text":"2","gift":{"wrap":{"paper":true}},"note":null`;
  const body = `{${members},"key":"${KEY}","pin":12345678}`;
  assert.equal(api.last.text, body);

  await box.ok(["import", file]);
  const written = (await box.ok(["export", "typed"])).stdout;
  assert.match(written, /"value": 12345678901234567890123\n[\s\S]*"value": 1\.50\n/);
  assert.doesNotMatch(written, /"json": true|"value": null/);
  await box.ok(["call", "order", "--file", box.write("again.json", written)], { env });
  assert.equal(api.last.text, body);

  const old = box.write("old.yaml", box.read("typed.yaml").replace("type: json", "json: true"));
  assert.match((await box.run(["lint", "--file", old])).output, /fixed\[10\].*json/);
});

test("what is fixed, protected or never sent reaches no model, and is refused from one", async () => {
  const search = {
    name: "search",
    description: "Searches",
    url: "/search",
    input_schema: object(
      {
        q: { ...string, description: "Words" },
        hidden_limit: { $ref: "#/$defs/HiddenLimit" },
        hidden_key: string,
        hidden_debug: { type: "boolean" },
        hidden_tenant: string,
        filter: object({ city: { ...string, description: "City" }, hidden_owner: string }, { description: "Filter" }),
      },
      { required: ["q", "hidden_limit"], additionalProperties: true, $defs: { HiddenLimit: { type: "integer" } } },
    ),
    http: {
      arguments: { hidden_key: { place: "header", name: "X-Key" }, hidden_tenant: { place: "query" } },
      fixed: [
        { place: "body", name: "hidden_limit", value: 20 },
        { place: "header", name: "x-key" },
        { place: "body", name: "hidden_debug", omit: true },
        { place: "body", name: "/filter/hidden_owner", omit: true },
      ],
    },
  };
  const fixed = [{ place: "query", name: "hidden_tenant", value: "acme" }];
  await box.seed(toolset({ name: "curated", fixed, tools: [search] }));
  await box.ok(["secret", "set", "curated", "--private", "x-key"], { stdin: KEY });

  for (const format of ["openai", "openai-strict", "anthropic", "gemini", "mcp"]) {
    assert.doesNotMatch((await box.ok(["export", "curated", "--format", format])).stdout, /hidden/i, format);
  }
  assert.doesNotMatch((await box.run(["lint", "curated", "--json"])).stdout, /hidden/i);
  const operation = (await box.ok(["export", "curated", "--format", "openapi"])).json.paths["/search"].post;
  assert.deepEqual(operation.parameters[0].schema, { type: "string", const: "acme" });
  assert.doesNotMatch(JSON.stringify(operation), /hidden_debug|hidden_owner|hidden_key/);

  const { client, call: ask } = await lifecycles.initialize({ command: CLI, args: ["serve", "curated"], env: box.env });
  try {
    const [{ inputSchema }] = (await client.listTools()).tools;
    assert.deepEqual([Object.keys(inputSchema.properties), inputSchema.required], [["q", "filter"], ["q"]]);
    assert.doesNotMatch(JSON.stringify(inputSchema), /hidden/i);
    assert.ok(!(await ask({ name: "search", arguments: { q: "lamp" } })).isError);
    const { url, json: body, headers } = api.last;
    assert.deepEqual(
      [url, body, headers["x-key"]],
      ["/search?hidden_tenant=acme", { hidden_limit: 20, q: "lamp" }, KEY],
    );

    const sent = api.requests.length;
    const given = [{ hidden_limit: 9 }, { hidden_key: "k" }, { hidden_debug: true }, { hidden_tenant: "other" }];
    for (const values of [...given, { filter: { hidden_owner: "me" } }]) {
      const all = { q: "lamp", ...values };
      assert.ok((await ask({ name: "search", arguments: all })).isError, JSON.stringify(values));
      const unchecked = await box.run(["call", "curated/search", "--args", JSON.stringify(all), "--no-validate"]);
      assert.match(unchecked.output, /already has|fixed or never sent/);
    }
    assert.equal(api.requests.length, sent);
  } finally {
    await client.close();
  }
});

test("a member of a shared definition is withheld from the one parameter where it is fixed", async () => {
  const ref = (name) => ({ $ref: `#/$defs/${name}` });
  const $defs = {
    Party: object({ name: string, address: ref("Address") }),
    Address: object({ city: string, country: string, zone: string }, { required: ["city", "country"] }),
  };
  const ship = {
    name: "ship",
    url: "/ship",
    input_schema: object({ from: { anyOf: [ref("Party"), { type: "null" }] }, to: ref("Party") }, { $defs }),
    http: {
      fixed: [
        { place: "body", name: "/from/address/country", value: "NL" },
        { place: "body", name: "/from/address/zone", omit: true },
      ],
    },
  };
  await box.seed(toolset({ name: "shared", tools: [ship] }));
  const [{ input_schema: seen }] = (await box.ok(["export", "shared", "--format", "anthropic"])).json;
  const target = ({ $ref }) => seen.$defs[$ref.split("/").pop()];
  const address = (party) => target(target(party).properties.address);
  assert.deepEqual(address(seen.properties.from.anyOf[0]), object({ city: string }, { required: ["city"] }));
  assert.deepEqual([address(seen.properties.to), Object.keys(seen.$defs).length], [$defs.Address, 4]);

  const to = { address: { city: "Lyon", country: "FR" } };
  await call("shared/ship", { from: { address: { city: "Delft" } }, to });
  assert.deepEqual(api.last.json, { from: { address: { city: "Delft", country: "NL" } }, to });
});

test("a fixed cookie, or a list's member that is never sent, cannot be given in another way", async () => {
  const tool = (name, place, fixed) => ({
    name,
    url: "/",
    input_schema: object({ given: {} }),
    http: { arguments: { given: place }, fixed: [fixed] },
  });
  const tools = [
    tool("whole", { place: "header", name: "Cookie" }, { place: "cookie", name: "shop", value: "acme" }),
    tool("alone", { place: "cookie" }, { place: "header", name: "Cookie", value: "a=1; shop=acme" }),
    tool("listed", { place: "body" }, { place: "body", name: "/given/0/shop", omit: true }),
  ];
  await box.seed(toolset({ name: "ways", tools }));
  await call("ways/whole", { given: "theme=dark" });
  assert.equal(api.last.headers.cookie, "theme=dark; shop=acme");
  const sent = api.requests.length;
  const others = { whole: "a=1; shop=other", alone: { shop: "other" }, listed: [{ shop: "other" }] };
  for (const [name, given] of Object.entries(others)) {
    assert.match((await box.run(["call", `ways/${name}`, "--args", JSON.stringify({ given })])).stderr, /"shop"/, name);
  }
  assert.equal(api.requests.length, sent);
});

test("a toolset's value goes to each tool that has its place, unless the tool has its own", async () => {
  const fixed = [
    { place: "header", name: "X-Tenant", value: "acme" },
    { place: "path", name: "org", value: 7 },
    { place: "body", name: "source", value: "agent" },
  ];
  const own = (...values) => ({ fixed: values });
  const tools = [
    { name: "post", url: "/orgs/{org}/orders" },
    { name: "get", url: "/orders", http: { method: "GET" } },
    { name: "own", url: "/own", http: own({ place: "header", name: "x-tenant", value: "mine" }) },
    { name: "without", url: "/none", http: own({ place: "header", name: "X-Tenant", omit: true }) },
    {
      name: "list",
      url: "/list",
      input_schema: object({ items: { type: "array" } }),
      http: { arguments: { items: { place: "whole_body" } } },
    },
  ];
  await box.seed(toolset({ name: "places", fixed, tools }));
  const sent = async (name, values) => {
    await call(`places/${name}`, values);
    return [api.last.url, api.last.headers["x-tenant"], api.last.text];
  };
  assert.deepEqual(await sent("post"), ["/orgs/7/orders", "acme", '{"source":"agent"}']);
  assert.deepEqual(await sent("get"), ["/orders", "acme", ""]);
  assert.deepEqual(await sent("own"), ["/own", "mine", '{"source":"agent"}']);
  assert.deepEqual(await sent("without"), ["/none", undefined, '{"source":"agent"}']);
  assert.deepEqual(await sent("list", { items: [1] }), ["/list", "acme", "[1]"]);
  assert.deepEqual((await exported(box, "places")).fixed, fixed);

  await box.seed(toolset({ name: "host", tools: [{ name: "stays", url: "/stays" }] }));
  await box.ok(["import", box.write("places.json", (await box.ok(["export", "places"])).stdout), "--into", "host"]);
  await call("host/post");
  assert.equal(api.last.headers["x-tenant"], "acme");
  await call("host/stays");
  assert.equal(api.last.headers["x-tenant"], undefined);
});

test("a file of another name that gives the toolset its settings gives it its values, and leaves the tools alone", async () => {
  const tenant = (value) => ({ place: "header", name: "X-Tenant", value });
  const [key, tools] = [{ place: "header", name: "X-Key" }, [{ name: "ping", url: "/ping" }]];
  const own = { place: "query", name: "v", value: "2" };
  await box.seed(toolset({ name: "renamed", fixed: [tenant("old"), key, own], tools }));
  await box.ok(["secret", "set", "renamed", "--private", "X-Key"], { stdin: KEY });

  const file = box.toolsetFile(toolset({ name: "copy", fixed: [key, tenant("new")], tools }));
  for (const _ of ["first", "second"]) {
    await box.ok(["import", file, "--into", "renamed"]);
    const after = await exported(box, "renamed");
    assert.deepEqual(new Set(after.fixed), new Set([tenant("new"), key, own]));
    assert.deepEqual(after.tools, tools);
  }
  await call("renamed/ping");
  assert.deepEqual([api.last.url, api.last.headers["x-tenant"], api.last.headers["x-key"]], ["/ping?v=2", "new", KEY]);

  const fresh = box.toolsetFile(toolset({ name: "copy", fixed: [{ ...key, value: "FRESHKEY2222" }], tools }));
  assert.match((await box.ok(["import", fresh, "--into", "renamed"])).output, /another credential for X-Key than/);
});

test("a protected value of the toolset is a secret of it or of an environment", async () => {
  const staging = await mock(() => json({}));
  const settings = toolset({
    name: "keyed",
    fixed: [{ place: "header", name: "X-Key" }],
    environments: [{ name: "staging", origin: staging.origin }],
    tools: [{ name: "ping", url: "/ping" }],
  });
  await box.ok(["call", "ping", "--file", box.toolsetFile(settings)], {
    env: { TOOLDESK_PRIVATE_X_KEY: "from-variable" },
  });
  assert.equal(api.last.headers["x-key"], "from-variable");

  await box.seed(settings);
  assert.match((await box.run(["call", "keyed/ping"])).output, /X-Key/);
  await box.ok(["secret", "set", "keyed", "--private", "X-Key"], { stdin: KEY });
  await box.ok(["secret", "set", "keyed", "--private", "X-Key", "--env", "staging"], { stdin: "canary-staging-key" });
  const run = await call("keyed/ping");
  assert.equal(api.last.headers["x-key"], KEY);
  assert.doesNotMatch(run.output, /canary/);
  await call("keyed/ping", {}, "--env", "staging");
  assert.equal(staging.last.headers["x-key"], "canary-staging-key");
  assert.match((await call("keyed/ping", {}, "--curl")).stdout, /X-Key: .*\$\{?TOOLDESK_PRIVATE_X_KEY/);

  await edit(box, "keyed", (file) => file.fixed.unshift({ place: "query", name: "v", value: 2 }));
  await call("keyed/ping");
  assert.deepEqual([api.last.url, api.last.headers["x-key"]], ["/ping?v=2", KEY]);
  const vapi = await box.ok(["export", "keyed", "--format", "vapi"]);
  assert.match(vapi.stdout, /X-Key/);
  assert.doesNotMatch(vapi.output, /canary/);
  box.assertNotOnDisk(KEY, "canary-staging-key");

  const other = await sandbox();
  await box.ok(["backup", "keyed.backup"], BACKUP);
  await other.ok(["restore", box.path("keyed.backup")], BACKUP);
  await other.ok(["call", "keyed/ping", "--env", "staging"]);
  assert.deepEqual([staging.last.url, staging.last.headers["x-key"]], ["/ping?v=2", "canary-staging-key"]);
});

test("a pasted command again keeps what was fixed in its body", async () => {
  const paste = (quantity) =>
    box.ok(["import", "-", "--into", "pasted"], {
      stdin: `curl ${api.url("/orders")} --json '{"sku":"A","quantity":${quantity}}'`,
    });
  await paste(1);
  await edit(box, "pasted", (file) => (file.tools[0].http.fixed = [{ place: "body", name: "quantity", value: 5 }]));
  assert.doesNotMatch((await paste(2)).output, /warning/i);
  const { tools } = await exported(box, "pasted");
  assert.equal(tools.length, 1);
  await call(`pasted/${tools[0].name}`, { sku: "B" }, "--yes");
  assert.deepEqual(api.last.json, { quantity: 5, sku: "B" });
});

test("a key written into the toolset's values becomes a secret on import", async () => {
  const key = "canary-0a1b2c3d4e5f6a7b8c9d";
  const fixed = [{ place: "header", name: "X-Api-Key", value: key }];
  await box.seed(toolset({ name: "swept", fixed, tools: [{ name: "ping", url: "/ping" }] }));
  assert.deepEqual((await exported(box, "swept")).fixed, [{ place: "header", name: "X-Api-Key" }]);
  await call("swept/ping");
  assert.equal(api.last.headers["x-api-key"], key);
});

test("an MCP server gets the toolset's values with its catalogue requests too, and a webhook with its calls", async () => {
  const server = await bareServer({ tools: [{ name: "ping", inputSchema: object({}) }] });
  const fixed = [
    { place: "header", name: "X-Key" },
    { place: "query", name: "v", value: 2 },
  ];
  await box.seed({ name: "server", platform: "mcp", base_url: server.url("/mcp"), fixed, tools: [] });
  await box.ok(["secret", "set", "server", "--private", "X-Key"], { stdin: KEY });
  await box.ok(["sync", "server"]);
  await call("server/ping");
  assert.ok(["tools/list", "tools/call"].every((method) => server.requests.some((it) => it.json?.method === method)));
  for (const { url, headers } of server.requests) assert.deepEqual([url, headers["x-key"]], ["/mcp?v=2", KEY]);

  const hook = box.toolsetFile({
    name: "hook",
    platform: "custom",
    fixed,
    tools: [{ name: "ping", url: api.url("/hook") }],
  });
  await box.ok(["call", "ping", "--file", hook], { env: { TOOLDESK_PRIVATE_X_KEY: KEY } });
  assert.deepEqual([api.last.url, api.last.headers["x-key"]], ["/hook?v=2", KEY]);
});

test("a second import keeps what was fixed, asks nothing, and hides it in a tool that comes later", async () => {
  const parameter = (name, place, schema, rest) => ({ name, in: place, schema, ...rest });
  const tenant = parameter("X-Tenant", "header", string, { required: true });
  const get = (operationId, ...parameters) => ({ get: { operationId, parameters, responses: {} } });
  const importing = (paths) => {
    const document = { openapi: "3.1.0", info: { title: "api", version: "1" }, servers: [{ url: api.origin }], paths };
    return box.ok(["import", box.write("openapi.json", JSON.stringify(document)), "--into", "api"]);
  };
  const limit = parameter("limit", "query", { type: "integer" }, { description: "How many", required: true });
  await importing({ "/search": get("search", limit, parameter("debug", "query", string), tenant) });
  await edit(box, "api", (file) => {
    file.fixed = [{ place: "header", name: "x-tenant", value: "acme" }];
    file.tools[0].http.fixed = [
      { place: "query", name: "limit", value: 20 },
      { place: "query", name: "debug", omit: true },
    ];
  });

  const changed = { ...limit, in: "header", description: "At most 50", schema: { type: "integer", maximum: 50 } };
  const second = await importing({
    "/search": get("search", changed, parameter("debug", "query", { type: "boolean" }), tenant),
    "/orders": get("orders", tenant, parameter("page", "query", string)),
  });
  assert.doesNotMatch(second.output, /warning/i);
  const seen = (await box.ok(["export", "api", "--format", "anthropic"])).json;
  assert.deepEqual(
    seen.map((tool) => Object.keys(tool.input_schema.properties)),
    [[], ["page"]],
  );
  await call("api/search");
  assert.deepEqual([api.last.url, api.last.headers.limit, api.last.headers["x-tenant"]], ["/search", "20", "acme"]);

  const { input_schema } = (await toolsByName(box, "api")).search;
  assert.deepEqual(input_schema.properties.limit, { type: "integer", maximum: 50, description: "At most 50" });
  assert.ok(input_schema.required.includes("limit"));
});
