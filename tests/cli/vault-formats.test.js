import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { sandbox, verifiesSenler } from "../support/index.js";
import { FIXTURE_ENV, FIXTURES } from "../support/vault/fixtures.js";
import { assertHoldsDepot } from "../support/vault/format-2.js";
import { endpoint, SHOP_SECRET } from "../support/vault/shop.js";

const machine = () => sandbox({ keyring: false, env: FIXTURE_ENV });

for (const format of readdirSync(FIXTURES)) {
  const fixture = (name) => join(FIXTURES, format, name);

  async function assertHoldsEverything(box) {
    if (format !== "format-1") await assertHoldsDepot(box, fixture("depot.tooldesk.json"));
    const file = await box.ok(["export", "--file", fixture("shop.tooldesk.json")]);
    assert.equal(file.json.tools[0].title.ru, "Найти клиента");
    assert.deepEqual((await box.ok(["export", "shop"])).json, file.json);
    assert.match(
      (await box.ok(["vault", "versions", "shop/find_customer", "--diff", "1"])).stdout,
      /The first wording/,
    );

    const [{ id }] = (await box.ok(["history", "shop/find_customer", "--search", "past-call", "--json"])).json.runs;
    assert.match((await box.ok(["history", "--show", String(id)])).stdout, /shipped/);

    await box.ok(["call", "shop/find_customer", "--args", '{"customer_id":"1"}', "--origin", endpoint.origin, "--yes"]);
    assert.ok(verifiesSenler(endpoint.last, SHOP_SECRET));
    assert.match(endpoint.last.text, /a-protected-value/);
  }

  test(`the vault and the toolset file of ${format} open`, async () => {
    const box = await machine();
    cpSync(fixture("vault"), box.vault, { recursive: true });
    await assertHoldsEverything(box);
  });

  test(`the backup of ${format} restores`, async () => {
    const box = await machine();
    await box.ok(["restore", fixture("all.tooldesk-backup")]);
    await assertHoldsEverything(box);
  });
}
