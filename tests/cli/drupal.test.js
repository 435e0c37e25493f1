import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";
import { bareServer, bridgedTool, textResult } from "../support/mcp.js";

const box = await sandbox();
const codes = ({ findings }) => findings.map(({ code }) => code).filter((code) => code.startsWith("drupal-"));
const config = (name, rest) => ({ name, drupal: { tool_id: `belt:${name}` }, ...rest });

const properties = {
  title: { type: ["string", "null"] },
  node: { type: "string", description: "Node: The node to change. (pass a handle from a previous tool call)" },
};
const site = await bareServer({
  tools: [
    bridgedTool("save", { properties }),
    bridgedTool("overridden", { description: "Our words" }),
    bridgedTool("stale", { description: "Old words" }),
    bridgedTool("cached"),
    bridgedTool("purge", { destructive: true }),
    bridgedTool("extra"),
    bridgedTool("Hand-Made"),
    { name: "native", inputSchema: { type: "object" } },
  ],
});
await box.seed({
  name: "site",
  platform: "drupal",
  base_url: site.origin,
  tools: [
    config("save"),
    config("overridden", { agent_description: "Our words" }),
    config("stale", { agent_description: "New words" }),
    config("cached", { enabled: false }),
    config("purge"),
    config("missing"),
    config("off", { enabled: false }),
  ],
});

test("sync explains each difference between the configs and the site", async () => {
  const { json: report } = await box.run(["sync", "site", "--json"]);
  assert.ok(codes(report).includes("drupal-listed-to-all"));
  assert.deepEqual(Object.fromEntries(report.tools.map((tool) => [tool.name, [tool.status, ...codes(tool)]])), {
    save: ["changed"],
    overridden: ["changed"],
    stale: ["changed", "drupal-override-differs"],
    cached: ["changed", "drupal-disabled-but-listed"],
    purge: ["changed", "drupal-destructive"],
    missing: ["unlisted", "drupal-not-listed"],
    off: ["unlisted", "drupal-disabled-agrees"],
    extra: ["added", "drupal-no-config"],
    "Hand-Made": ["skipped", "drupal-id-bypasses-rule"],
    native: ["skipped", "drupal-not-bridged"],
  });
});

test("the site gives title, schema and hints, and the config stays the user's", async () => {
  const listed = site.tools;
  site.tools = [];
  await box.ok(["sync", "site"]);
  site.tools = listed;
  const { tools } = JSON.parse((await box.ok(["export", "site"])).stdout);
  const [save, overridden, stale, cached] = tools;
  assert.equal(tools.length, 8, "no config is deleted");
  assert.match(JSON.stringify(save.title), /Label of save/);
  assert.deepEqual(save.input_schema.properties, properties);
  assert.deepEqual(save.hints, { read_only: true, destructive: false, idempotent: true, open_world: true });
  assert.equal(save.drupal.tool_id, "belt:save");
  assert.deepEqual([overridden.description, stale.agent_description, cached.enabled], [undefined, "New words", false]);
});

test("a call uses the wire name at /mcp, and says which arguments would go astray", async () => {
  const args = '{"title":null,"colour":"red","node":"42"}';
  const run = (await box.ok(["call", "site/save", "--args", args, "--no-validate", "--json"])).json;
  assert.deepEqual([site.last.path, site.last.json.params.name], ["/mcp", "tool_api__save"]);
  assert.deepEqual(
    run.findings.map(({ pointer, code }) => [pointer, code]),
    [
      ["/title", "drupal-drops-null"],
      ["/colour", "drupal-drops-undeclared"],
      ["/node", "drupal-needs-handle"],
    ],
  );
  assert.deepEqual(codes((await box.ok(["call", "site/save", "--args", '{"node":"handle:1f"}', "--json"])).json), []);
});

test("a refusal and an unknown tool are explained", async () => {
  site.call = () => ({ ...textResult("Tool plugin access denied: no permission"), isError: true });
  assert.deepEqual(codes((await box.run(["call", "site/save", "--json"])).json), ["drupal-access-denied"]);
  site.call = ({ name }) => ({ error: { code: -32601, message: `Tool not found: "${name}".` } });
  assert.deepEqual(codes((await box.run(["call", "site/missing", "--json"])).json), ["drupal-not-listed"]);
});

test("lint finds the mistakes that a config shows", async () => {
  const other_keys = { dependencies: { module: ["mcp_server"] } };
  const mistakes = [
    [config("sound"), undefined],
    [config("a".repeat(54)), undefined],
    [{ name: "aimless" }, "drupal-plugin-missing"],
    [config("spaced", { drupal: { tool_id: "belt:save " } }), "drupal-plugin-white-space"],
    [config("hidden", { permission: "blocked" }), "drupal-not-hidden"],
    [config("wipes", { destructive: true }), "drupal-destructive"],
    [config("old", { drupal: { tool_id: "belt:old", other_keys } }), "drupal-old-config"],
    [config("a".repeat(55)), "drupal-id-too-long"],
    [config("Hand-Made"), "drupal-id-bypasses-rule"],
  ];
  const tools = mistakes.map(([tool]) => tool);
  const file = box.toolsetFile({ name: "lint", platform: "drupal", base_url: site.origin, tools });
  const { findings } = (await box.run(["lint", "--file", file, "--json"])).json;
  for (const [{ name }, code] of mistakes) {
    assert.deepEqual(codes({ findings: findings.filter(({ tool }) => tool === name) }), code ? [code] : [], name);
  }
});
