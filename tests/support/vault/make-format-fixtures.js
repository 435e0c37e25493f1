// Writes a vault, a backup and toolset files with the built `tooldesk`, for every later release to open.
// Run it once for each new format: node tests/support/vault/make-format-fixtures.js 2
import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sandbox } from "../index.js";
import { FIXTURE_ENV, FIXTURES } from "./fixtures.js";
import { addDepot, leaveUnfiledCall } from "./format-2.js";
import { endpoint, SHOP_SECRET } from "./shop.js";

const folder = join(FIXTURES, `format-${Number.parseInt(process.argv[2], 10)}`);
mkdirSync(FIXTURES, { recursive: true });
// Fails if it exists: a format's fixtures never change.
mkdirSync(folder);

const tool = (description) => ({
  name: "find_customer",
  title: { en: "Find a customer", ru: "Найти клиента" },
  description: { en: description, ru: "Ищет клиента по номеру" },
  url: "https://shop.example.com/tools/find-customer",
  input_schema: { type: "object", properties: { customer_id: { type: "string" } }, required: ["customer_id"] },
  execution: { mode: "wait_result", timeout_s: 10, retry: "5m" },
  configurable: true,
  instances: [{ id: "main", configuration: { region: "eu" }, private_keys: ["token"] }],
  cases: [{ name: "known", arguments: { customer_id: "123" }, expect: { contains: "shipped" } }],
});

const box = await sandbox({ keyring: false, env: FIXTURE_ENV });
const settings = { platform: "senler", environments: [{ name: "local", origin: "http://localhost:3000" }] };
await box.seed({ ...settings, tools: [tool("The first wording")] });
await box.seed({ ...settings, tools: [tool("Finds a customer by number")], secret: SHOP_SECRET });
await box.ok(["secret", "set", "shop/find_customer", "--private", "token"], { stdin: "a-protected-value" });
await box.ok([
  "call",
  "shop/find_customer",
  "--args",
  '{"customer_id":"past-call"}',
  "--origin",
  endpoint.origin,
  "--yes",
]);
await addDepot(box);
await leaveUnfiledCall(box);

await box.ok(["backup", join(folder, "all.tooldesk-backup")]);
for (const name of ["shop", "depot"]) {
  writeFileSync(join(folder, `${name}.tooldesk.json`), (await box.ok(["export", name])).stdout);
}
for (const name of ["vault.db", "vault.json"]) cpSync(join(box.vault, name), join(folder, "vault", name));
