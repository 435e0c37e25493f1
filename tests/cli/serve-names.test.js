// `serve` lists names that every vendor takes, and the API still gets its own.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { edit } from "../support/editing.js";
import { CLI, json, mock, sandbox } from "../support/index.js";

const box = await sandbox();
const api = await mock(() => json({ done: true }));
const input_schema = {
  type: "object",
  properties: { "app-id": { type: "string" }, "filter[id]": { type: "string" }, $top: { type: "integer" } },
  required: ["app-id"],
};
const tools = [
  { name: "3d_views", url: "/apps/{app-id}/views", http: { method: "GET" }, input_schema },
  { name: "plain", url: "/plain" },
];

const clients = [];
after(() => Promise.all(clients.map((client) => client.close())));

async function serve(name) {
  await box.seed({ name, platform: "http", base_url: api.origin, tools });
  const connected = await Object.values(lifecycles)[0]({ command: CLI, args: ["serve", name], env: box.env });
  clients.push(connected.client);
  return { client: connected.client, call: (name, args) => connected.call({ name, arguments: args }) };
}

test("listed names and stored names make the same request, and history has the stored ones", async () => {
  const { client, call } = await serve("both");
  const [views, plain] = (await client.listTools()).tools;
  assert.deepEqual(
    [views.name, plain.name, Object.keys(views.inputSchema.properties), views.inputSchema.required],
    ["_3d_views", "plain", ["app_id", "filter_id", "top"], ["app_id"]],
  );
  const stored = { "app-id": "a", "filter[id]": "7", $top: 2 };
  for (const [name, args] of [
    ["3d_views", stored],
    ["_3d_views", { app_id: "a", filter_id: "7", top: 2 }],
  ]) {
    assert.notEqual((await call(name, args)).isError, true);
    assert.equal(decodeURIComponent(api.last.url), "/apps/a/views?filter[id]=7&$top=2");
  }
  const [{ id }] = (await box.ok(["history", "both", "--json"])).json.runs;
  const [recorded] = (await box.ok(["history", "--show", String(id), "--json"])).json.calls;
  assert.deepEqual([recorded.tool, JSON.parse(recorded.arguments)], ["3d_views", stored]);
});

test("a refusal speaks of the listed names, and one argument cannot come under two", async () => {
  const { call } = await serve("refusals");
  const sent = api.requests.length;
  const { text } = (await call("_3d_views", { app_id: "a", top: "many" })).content[0];
  assert.match(text, /- \/top: [\s\S]*"filter_id"/);
  assert.doesNotMatch(text, /\$top|filter\[id\]/);
  assert.equal((await call("_3d_views", { app_id: "a", "app-id": "b" })).isError, true);
  assert.equal(api.requests.length, sent);
});

test("a listed name keeps its tool until the next list, and a blocked tool has no name", async () => {
  const { client, call } = await serve("changes");
  await client.listTools();
  await edit(box, "changes", (file) => file.tools.push({ name: "_3d_views", url: "/newcomer" }));
  await call("_3d_views", { app_id: "a" });
  assert.equal(api.last.path, "/apps/a/views");

  const [{ name }] = (await client.listTools()).tools;
  assert.match(name, /^_3d_views_[0-9a-f]{6}$/);
  await call("_3d_views", {});
  assert.equal(api.last.path, "/newcomer");
  await edit(box, "changes", (file) => Object.assign(file.tools[0], { permission: "blocked" }));
  await assert.rejects(call(name, { app_id: "a" }), /no tool/i);
});

test("an imported argument has a portable name, and is sent under the API's", async () => {
  const command = `curl -g '${api.url("/apps")}?filter[id]=7'`;
  await box.ok(["import", await box.write("apps.txt", command), "--into", "imported"]);
  await box.ok(["call", "imported/get_apps", "--args", '{"filter_id":"9"}']);
  assert.equal(decodeURIComponent(api.last.url), "/apps?filter[id]=9");
});
