import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox, until } from "../support/index.js";
import { INPUTS, openTool, send } from "../support/panel.js";

const box = await sandbox();

test("the test pane starts from a case's values, and follows the environment", async () => {
  const api = await mock(() => json({}));
  const input_schema = { type: "object", properties: { count: { type: "integer" } } };
  await box.seed({
    platform: "http",
    base_url: api.url("/v1"),
    variables: { count: 1 },
    environments: [{ name: "staging", base_url: api.url("/v2"), variables: { count: 2 } }],
    tools: [
      { name: "order", url: "/orders", input_schema, cases: [{ name: "one", arguments: { count: "{{count}}" } }] },
    ],
  });
  const app = await box.window();
  await openTool(app, "order");
  const own = await send(app, api);
  await app.choose("Environment", "staging");
  await until(async () => (await app.value("count", INPUTS)) === "2", "the value in staging");
  const staged = await send(app, api);
  assert.deepEqual(
    [own.path, own.json, staged.path, staged.json],
    ["/v1/orders", { count: 1 }, "/v2/orders", { count: 2 }],
  );
});
