// Writes a format 1 vault that has been in use, and its backup. Run it with that release's binaries:
// TOOLDESK_BIN_DIR=… node tests/support/vault/make-used-vault.js
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { mock, sandbox } from "../index.js";
import { FIXTURE_ENV, USED } from "./fixtures.js";

const { folder, host, port, origin, secrets } = USED;
mkdirSync(folder);
await mock(({ path }) => ({ status: path === "/busy" ? 503 : 200, body: "{}" }), { host, port });
const box = await sandbox({ keyring: false, env: FIXTURE_ENV });
const set = (owner, value, ...more) => box.ok(["secret", "set", owner, ...more], { stdin: value });
const environments = [{ name: "local", origin }];

const refund = {
  name: "refund",
  url: `${origin}/busy`,
  execution: { mode: "background", timeout_s: 10, retry: "1d" },
  configurable: true,
  instances: ["first", "second"].map((id) => ({ id, private_keys: ["token"] })),
  cases: [{ name: "twin", instance: "second" }, { name: "twin" }],
};
await box.seed({ name: "shop", platform: "senler", environments, tools: [refund], secret: secrets.signing });
await set("shop", secrets.local, "--env", "local");
for (const id of ["first", "second"]) await set("shop/refund", secrets[id], "--private", "token", "--instance", id);
await box.run(["call", "shop/refund", "--env", "local", "--instance", "second"]);

const tools = Array.from({ length: 40 }, (_, index) => ({ name: `tool_${index}`, url: `/tool/${index}`, cases: [{}] }));
const own = { auth: { type: "api_key_header", name: "X-Key" }, fixed: [{ place: "header", name: "X-Tenant" }] };
tools.push({ name: "own_auth", url: "/own", description: "Edited here", http: own });
await box.seed({
  name: "api",
  platform: "http",
  base_url: origin,
  auth: { type: "bearer" },
  tools,
  secret: secrets.api,
});
await set("api/own_auth", secrets.tenant, "--private", "X-Tenant");
await box.ok(["test", "api"]);
await box.seed({ name: "connector", platform: "agentblit", base_url: origin, tools: [{ name: "a" }, { name: "b" }] });

// What only the window writes: a draft that renames an instance, the chosen environment, and a batch.
const app = await box.window();
const [shop, , connector] = await app.command("toolsets", {});
const rows = async ({ id }) => (await app.command("tools", { toolset: id, search: "", offset: 0, limit: 2 })).rows;
const [[{ id }], [a, b]] = [await rows(shop), await rows(connector)];
const note = (scope, key, value) => app.command("set_note", { scope, key, value: JSON.stringify(value) });
const { instances } = (await app.command("tool", { id })).entry.tool;
const changes = { instances: [instances[0], { ...instances[1], id: "renamed" }] };
await note({ type: "tool", id }, "draft", { changes, base: { instances }, rowKeys: ["first", "second"] });
await note({ type: "tool", id }, "call", { changes: { instance: "second" }, base: { instance: null } });
await note({ type: "toolset", id: shop.id }, "destination", {
  changes: { environment: "local" },
  base: { environment: null },
});
await note({ type: "tool", id: a.id }, "call", {
  changes: { batch: [{ tool: b.id, arguments: "{}" }] },
  base: { batch: [] },
});
await app.close();

await box.ok(["backup", join(folder, "all.tooldesk-backup")]);
for (const name of ["vault.db", "vault.json"]) cpSync(join(box.vault, name), join(folder, "vault", name));
