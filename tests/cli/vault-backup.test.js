import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { IS_WINDOWS_BUILD, needs, sandbox } from "../support/index.js";
import {
  assertRefused,
  assertSecretsWork,
  BACKUP,
  fingerprint,
  SHOP_SECRET,
  seededRandom,
  shopMachine,
} from "../support/vault/shop.js";

const box = await shopMachine();
await box.seed({ name: "other", secret: "the-other-secret", tools: [{ name: "ping" }] });
await box.ok(["call", "shop/lookup", "--args", '{"id":9007199254740993}']);
const file = box.path("all.tooldesk-backup");
await box.ok(["backup", file], BACKUP);

const toolsets = async (machine) => (await machine.ok(["list"])).stdout.match(/^(shop|other)\S*/gm).sort();

test("a backup is private and unreadable, and restores everything on a machine with no keyring", async () => {
  if (!IS_WINDOWS_BUILD) assert.equal(statSync(file).mode & 0o077, 0);
  for (const text of [SHOP_SECRET, "lookup"]) assert.ok(!readFileSync(file).includes(text));

  const there = await sandbox({ keyring: false, env: { TOOLDESK_PASSPHRASE: "another" } });
  await there.ok(["restore", file], { stdin: `${BACKUP.env.TOOLDESK_BACKUP_PASSPHRASE}\r\n` });
  for (const args of [
    ["export", "shop"],
    ["export", "other"],
    ["history", "--search", "9007199254740993"],
  ]) {
    assert.equal((await there.ok(args)).stdout, (await box.ok(args)).stdout);
  }
  await assertSecretsWork(there);
});

test("a wrong passphrase or a changed byte is refused, and changes nothing", needs.keyringControl, async () => {
  const [files, items] = [fingerprint(box), await box.keyring.items()];
  await assertRefused(box.run(["restore", file, "--yes", "--json"], { stdin: "wrong" }), 2, "backup-passphrase-wrong");
  const random = seededRandom("changed bytes");
  for (let round = 0; round < 6; round++) {
    const bytes = readFileSync(file);
    bytes[Math.floor(random() ** 2 * bytes.length)] ^= 1;
    const refused = await box.run(["restore", box.write("changed", bytes), "--yes", "--json"], BACKUP);
    assert.equal(refused.code, 2, refused.output);
    assert.match(refused.json.error.code, /^backup-/);
  }
  await assertRefused(box.run(["restore", "missing", "--json"], BACKUP), 2, "vault-file-missing");
  assert.deepEqual([fingerprint(box), await box.keyring.items()], [files, items]);
});

test(
  "a backup replaces neither a file without consent nor the vault, and omits no secret silently",
  needs.keyringControl,
  async () => {
    const before = readFileSync(file);
    assert.equal((await box.run(["backup", file], BACKUP)).code, 2);
    await assertRefused(
      box.run(["backup", join(box.vault, "vault.db"), "--yes", "--json"], BACKUP),
      2,
      "backup-over-vault",
    );
    await assertRefused(box.run(["backup", "new", "--json"], { stdin: "\n" }), 2, "vault-passphrase-empty");
    assert.deepEqual(readFileSync(file), before);

    const damaged = await shopMachine();
    await damaged.keyring.remove((await damaged.keyring.items()).find(({ secret }) => secret === SHOP_SECRET).name);
    assert.match((await damaged.ok(["backup", "partial"], BACKUP)).stderr, /One secret was unreadable/);
  },
);

test("one toolset is shared with its secrets, beside or instead of one of its name", needs.keyringControl, async () => {
  const shared = box.path("shop.tooldesk-backup");
  await box.ok(["backup", shared, "--toolset", "shop"], BACKUP);
  const colleague = await sandbox();
  await colleague.seed({ secret: "the-colleagues-own", tools: [{ name: "theirs" }] });

  assert.equal((await colleague.run(["restore", shared], BACKUP)).code, 2, "replacing needs consent");
  const { contents } = (await colleague.ok(["restore", shared, "--keep-both", "--json"], BACKUP)).json;
  assert.deepEqual([contents.toolsets, contents.secrets, contents.runs], [["shop"], 2, 0]);
  assert.match((await colleague.ok(["list", "shop"])).stdout, /theirs/);

  await colleague.ok(["restore", shared, "--yes"], BACKUP);
  assert.deepEqual(await toolsets(colleague), ["shop", "shop-2"]);
  await assertSecretsWork(colleague);
  assert.ok(!(await colleague.keyring.items()).some(({ secret }) => secret === "the-colleagues-own"));
});
