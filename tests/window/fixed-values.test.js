// The HTTP form's table: who sets each parameter, for one tool and for the toolset.
import assert from "node:assert/strict";
import { test } from "node:test";
import { exported, toolsByName } from "../support/editing.js";
import { json, mock, sandbox, until } from "../support/index.js";
import { INPUTS, openTool, send } from "../support/panel.js";

const box = await sandbox();
const api = await mock(() => json({ done: true }));
const object = (properties, required) => ({ type: "object", properties, required });
const tenant = { type: "string", description: "Whose shop" };
const schema = object(
  {
    q: { type: "string", description: "Words from the product's name" },
    limit: { type: "integer", description: "How many", maximum: 50 },
    tenant,
    debug: { type: "boolean", description: "Adds a trace" },
  },
  ["q", "limit"],
);
const cases = [{ name: "lamp", arguments: { q: "lamp", limit: 5, tenant: "old" } }];
await box.seed({
  platform: "http",
  base_url: api.url("/v1"),
  tools: [
    { name: "search", description: "Searches", url: "/search", http: { method: "GET" }, input_schema: schema, cases },
    { name: "orders", description: "Lists", url: "/orders", http: { method: "GET" }, input_schema: object({ tenant }) },
    { name: "upload", description: "Stores", url: "/files", input_schema: object({ scan: { type: "string" } }) },
  ],
});
const app = await box.window();
const search = async () => (await toolsByName(box, "shop")).search;
const inPanel = (name, isShown = true) =>
  until(async () => (await app.text(INPUTS.within)).includes(name) === isShown, `${name} in the test panel`);

async function save() {
  await app.click("Save");
  await app.waitForNoText("Unsaved");
}

test("a parameter is fixed in one action, and comes back whole after a restart", async () => {
  await openTool(app, "search");
  await app.waitForText(api.url("/v1"));
  await app.fill("q", "lamp", INPUTS);
  await app.fill("limit", "7", INPUTS);
  await app.choose("Who sets limit", "Fixed");
  await app.fill("Fixed value of limit", "20");
  await app.choose("Who sets debug", "Never sent");
  await inPanel("debug", false);
  await send(app, api);
  assert.equal(api.last.url, "/v1/search?limit=20&q=lamp&tenant=old");

  await app.choose("Who sets limit", "Model");
  await until(async () => (await app.value("limit", INPUTS)) === "7", "the typed limit");
  await app.choose("Who sets limit", "Fixed");
  await app.fill("Fixed value of limit", "20");
  await app.choose("Where limit goes", "Header");
  await save();
  const saved = await search();
  assert.deepEqual(saved.http.fixed, [
    { place: "query", name: "debug", omit: true },
    { place: "header", name: "limit", value: 20 },
  ]);
  assert.deepEqual(saved.cases[0].arguments, { q: "lamp", tenant: "old" });

  await app.restart();
  await openTool(app, "search");
  await app.choose("Who sets limit", "Model");
  assert.equal(await app.value("Description of limit"), "How many");
  await save();
  const back = await search();
  assert.deepEqual([back.input_schema, back.cases[0].arguments.limit], [schema, 20]);
});

test("one action fixes it for the toolset, where its secret follows a rename", async () => {
  await app.choose("Who sets tenant", "Fixed for all tools…");
  await app.click("Protected");
  await app.fill("Value of tenant", "canary-tenant");
  await app.click("Fix for all tools");
  await inPanel("tenant", false);
  assert.deepEqual((await search()).cases[0].arguments, { q: "lamp", limit: 20 });
  await openTool(app, "orders");
  await send(app, api);
  assert.equal(api.last.url, "/v1/orders?tenant=canary-tenant");

  await app.click("Toolset settings");
  await app.fill("Name of the fixed value", "shop");
  await save();
  assert.deepEqual((await exported(box, "shop")).fixed, [{ place: "query", name: "shop" }]);
  await box.ok(["call", "shop/orders"]);
  assert.equal(api.last.url, "/v1/orders?shop=canary-tenant");
  box.assertNotOnDisk("canary-tenant");
});

test("in a multipart body a parameter can be a file", async () => {
  await openTool(app, "upload");
  await app.choose("Body", "Multipart (with files)");
  await app.choose("Type of scan", "file");
  await save();
  await box.ok(["call", "shop/upload", "--attach", `scan=${box.write("scan.txt", "a scan")}`]);
  assert.match(api.last.text, /name="scan"; filename="scan.txt"[\s\S]*a scan/);

  await app.choose("Type of scan", "string");
  await save();
  const { input_schema, http } = (await toolsByName(box, "shop")).upload;
  assert.deepEqual([input_schema.properties.scan, http.arguments], [{ type: "string" }, undefined]);
});

test("the second language is one link away, and a wrong URL moves nothing", async () => {
  assert.ok(!(await app.has("Description · Russian")));
  const link = await app.find("In Russian");
  const before = await link.getLocation();
  await app.type("URL", "/{missing}/{other}");
  await app.waitForText("which is not a parameter");
  assert.deepEqual(await link.getLocation(), before);
  await app.click("In Russian");
  await app.fill("Description · Russian", "Сохраняет");
});
