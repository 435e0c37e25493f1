import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mock, sandbox } from "../support/index.js";
import { send } from "../support/panel.js";
import { FIXTURE_ENV, USED } from "../support/vault/fixtures.js";

const box = await sandbox({ keyring: false, env: FIXTURE_ENV });
const endpoint = await mock(() => ({ body: "{}" }));

test("a format 1 draft keeps its renamed instance's value, and the choices in the test panel hold", async () => {
  cpSync(join(USED.folder, "vault"), box.vault, { recursive: true });
  const [{ id }] = (await box.ok(["queue", "--json"])).json.deliveries;
  await box.ok(["queue", "cancel", String(id)]);
  const environments = [{ name: "moved", id: "local", origin: endpoint.origin }];
  await box.seed({ platform: "senler", environments });

  const app = await box.window();
  await app.click("refund");
  assert.match(await app.value("Environment"), /^moved/);
  await app.press("Ctrl+s");
  await app.waitForText("Saved.");
  await box.ok(["call", "shop/refund", "--env", "moved", "--instance", "renamed", "--yes"]);

  const { json } = await send(app, endpoint);
  assert.deepEqual([json.tool_instance_id, json.private_data.token], ["renamed", USED.secrets.second]);
});
