import assert from "node:assert/strict";
import {
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, needs, sandbox } from "../support/index.js";
import {
  assertRefused,
  assertSecretsWork,
  complaints,
  endpoint,
  fingerprint,
  REFUND_SECRET,
  SHOP_SECRET,
  secretUsed,
  shopMachine,
} from "../support/vault/shop.js";

const withPassphrase = (passphrase) => ({ env: { TOOLDESK_PASSPHRASE: passphrase } });
const recoveryKey = async (box, options) => (await box.ok(["vault", "recovery-key"], options)).stdout;
const storeItem = (box, name, secret) =>
  box.exec("secret-tool", ["store", "--label=test", "service", "tooldesk", "username", name], { stdin: secret });

test("secrets are keyring items, and the files are unreadable and private", needs.keyringControl, async () => {
  const box = await shopMachine();
  await assertSecretsWork(box);
  const stored = (await box.keyring.items()).filter(({ name }) => name.includes("/secret/"));
  assert.deepEqual(stored.map(({ secret }) => secret).sort(), [REFUND_SECRET, SHOP_SECRET]);
  box.assertNotOnDisk(SHOP_SECRET, REFUND_SECRET, "About lookup", "shipped", "SQLite format");
  for (const name of ["", ...readdirSync(box.vault)])
    assert.equal(statSync(join(box.vault, name)).mode & 0o077, 0, name);

  const tooLong = "long-".repeat(600);
  await box.ok(["secret", "remove", "shop/refund"]);
  await box.ok(["secret", "set", "shop/refund"], { stdin: tooLong });
  assert.equal(await secretUsed(box, "shop/refund", [tooLong]), tooLong);
  assert.equal((await box.keyring.items()).length, 3, "only the two keys and the toolset's secret are left");
});

test(
  "a locked, absent, replaced or tampered keyring is named, and nothing is touched",
  needs.keyringControl,
  async () => {
    const box = await shopMachine();
    const before = fingerprint(box);
    const refusal = (code) => assertRefused(box.run(["list", "--json"]), 4, code);

    await box.keyring.lock();
    await refusal("vault-keyring-locked");
    await box.keyring.stop();
    await refusal("vault-keyring-absent");
    await box.keyring.start();
    const { name } = (await box.keyring.items()).find((item) => item.name.endsWith("/key"));
    await box.keyring.swap("other");
    await refusal("vault-key-missing");
    assert.deepEqual(await box.keyring.items(), [], "no new key is made");
    await storeItem(box, name, "ab".repeat(32));
    await refusal("vault-key-swapped");
    assert.equal((await box.run(["doctor"])).code, 4);
    assert.deepEqual(fingerprint(box), before);

    await box.keyring.swap("first");
    await assertSecretsWork(box);
  },
);

test(
  "after a wipe the recovery key brings back every tool, and lost secrets are entered again",
  needs.keyringControl,
  async () => {
    const box = await shopMachine();
    const [key, exported] = [await recoveryKey(box), (await box.ok(["export", "shop"])).stdout];
    await box.keyring.wipe();
    await assertRefused(box.run(["recover", "--json"], { stdin: "0".repeat(64) }), 4, "vault-recovery-key-wrong");

    const { findings } = (await box.ok(["recover", "--json"], { stdin: key })).json;
    assert.deepEqual(findings.map(({ message }) => / of (\S+) /.exec(message)[1]).sort(), ["shop", "shop/refund"]);
    assert.equal((await box.ok(["export", "shop"])).stdout, exported);

    await box.ok(["secret", "set", "shop"], { stdin: SHOP_SECRET });
    const sent = endpoint.requests.length;
    assert.equal((await box.run(["call", "shop/refund"])).code, 4, "it does not fall back to the toolset's secret");
    assert.equal(endpoint.requests.length, sent);
    assert.deepEqual(await complaints(box), ["health-lost-signing"]);

    await box.ok(["secret", "set", "shop/refund"], { stdin: REFUND_SECRET });
    await assertSecretsWork(box);
    assert.deepEqual(await complaints(box), []);
  },
);

test("a vault moves to a passphrase, changes it, and moves back", needs.keyringControl, async () => {
  const box = await shopMachine();
  const key = await recoveryKey(box);
  await box.ok(["vault", "passphrase"], { stdin: "первая фраза\n" });
  assert.deepEqual(await box.keyring.items(), []);
  box.assertNotOnDisk(SHOP_SECRET, "первая фраза");
  await box.keyring.stop();
  await assertRefused(box.run(["list", "--json"]), 4, "vault-passphrase-needed");

  await box.ok(["vault", "passphrase"], { stdin: "second", ...withPassphrase("первая фраза") });
  await assertRefused(box.run(["list", "--json"], withPassphrase("первая фраза")), 4, "vault-passphrase-wrong");
  await assertRefused(box.run(["vault", "keyring", "--json"], withPassphrase("second")), 4, "vault-keyring-absent");
  await box.ok(["recover"], { stdin: key, ...withPassphrase("third") });
  await assertSecretsWork(box, withPassphrase("third"));

  await box.keyring.start();
  await box.ok(["vault", "keyring"], withPassphrase("third"));
  assert.equal((await box.keyring.items()).length, 3);
  await assertSecretsWork(box);
  assert.equal(await recoveryKey(box), key);
});

test(
  "with no keyring nothing is stored until there is a passphrase, which a terminal asks for",
  needs.keyringControl,
  async () => {
    const box = await sandbox({ keyring: false });
    await assertRefused(box.run(["list", "--json"]), 4, "vault-no-keyring-variable");
    assert.deepEqual(await complaints(box), ["health-keyring-none"]);
    assert.deepEqual(readdirSync(box.vault), ["vault.lock"]);

    async function converse(...turns) {
      const terminal = box.start("script", ["--quiet", "--return", "--command", `'${CLI}' vault`, "/dev/null"]);
      for (const [prompt, answer] of turns) {
        await terminal.waitFor(prompt);
        terminal.stdin.write(`${answer}\n`);
      }
      return terminal.result();
    }
    assert.equal((await converse(["New passphrase:", "one"], ["Again:", "two"])).code, 2);
    assert.equal((await converse(["New passphrase:", "typed"], ["Again:", "typed"])).code, 0);
    const unlocked = await converse(["Vault passphrase:", "mistyped"], [/does not open[\s\S]*passphrase:/, "typed"]);
    assert.match(unlocked.stdout, /key behind your passphrase/);
  },
);

test(
  "a copy of a vault gets keyring items of its own, and a moved one keeps its items",
  needs.keyringControl,
  async () => {
    const box = await shopMachine();
    const at = (name) => ({ env: { TOOLDESK_HOME: join(box.home, name) } });
    cpSync(box.vault, join(box.home, "copy"), { recursive: true });
    await assertSecretsWork(box, at("copy"));
    assert.equal((await box.keyring.items()).length, 8);
    await box.ok(["secret", "remove", "shop"], at("copy"));
    await box.ok(["doctor", "--fix"], at("copy"));
    await assertSecretsWork(box);

    renameSync(box.vault, join(box.home, "moved"));
    await assertSecretsWork(box, at("moved"));
    // The folder that the key's item names is then this one under another name, not an original.
    renameSync(join(box.home, "moved"), join(box.home, "linked"));
    symlinkSync("linked", join(box.home, "moved"));
    await assertSecretsWork(box, at("moved"));
    assert.equal((await box.keyring.items()).length, 7);
  },
);

test("the doctor finds orphans, open files, bad settings and a changed byte", needs.keyringControl, async () => {
  const box = await shopMachine();
  const [id] = (await box.keyring.items())[0].name.split("/");
  await storeItem(box, `${id}/secret/left-behind`, "orphan");
  await storeItem(box, "another-vault/key", "not ours");
  const database = join(box.vault, "vault.db");
  chmodSync(database, 0o644);
  const env = {
    HTTPS_PROXY: "http://me:proxy-password@127.0.0.1:9",
    ALL_PROXY: "ftp://127.0.0.1:9",
    TOOLDESK_CA_FILE: "none.pem",
  };
  assert.deepEqual(await complaints(box, { env }), [
    "health-file-open",
    "health-orphans",
    "health-proxy-invalid",
    "health-roots-variable",
  ]);
  const { output } = await box.run(["doctor", "--fix"], { env });
  assert.match(output, /through 127\.0\.0\.1:9/);
  assert.doesNotMatch(output, /proxy-password/);
  assert.equal((await box.keyring.items()).length, 5);
  await assertSecretsWork(box);

  const bytes = readFileSync(database);
  bytes[bytes.length - 2000] ^= 1;
  writeFileSync(database, bytes);
  assert.match((await complaints(box)).join(), /damaged/);
});

test(
  "a vault from a newer release is refused untouched, and one that cannot open is only set aside",
  needs.keyringControl,
  async () => {
    const box = await shopMachine();
    await assertRefused(box.run(["recover", "--start-over", "--yes", "--json"]), 2, "vault-start-over-needless");
    const header = join(box.vault, "vault.json");
    const original = readFileSync(header, "utf8");
    writeFileSync(header, JSON.stringify({ format: 2 }));
    const before = fingerprint(box);
    await assertRefused(box.run(["list", "--json"]), 4, "vault-newer");
    assert.deepEqual(fingerprint(box), before);

    writeFileSync(header, original);
    await box.keyring.swap("other");
    const { folder } = (await box.ok(["recover", "--start-over", "--yes", "--json"])).json;
    assert.doesNotMatch((await box.ok(["list"])).stdout, /shop/);
    await box.keyring.swap("first");
    await assertSecretsWork(box, { env: { TOOLDESK_HOME: folder } });
  },
);

test("an earlier version is compared and restored", async () => {
  const box = await shopMachine();
  await box.seed({ tools: [{ name: "refund", description: "Reworded", url: endpoint.url() }] });
  const { stdout } = await box.ok(["vault", "versions", "shop/refund", "--diff", "1"]);
  assert.match(stdout, /^- .*Reworded.*\n\+ .*About refund/m);
  await box.ok(["vault", "versions", "shop/refund", "--restore", "1"]);
  assert.match((await box.ok(["export", "shop"])).stdout, /About refund/);
  const { versions } = (await box.ok(["vault", "versions", "shop/refund", "--json"])).json;
  assert.deepEqual(
    versions.map(({ version }) => version),
    [2, 1],
  );
  await assertSecretsWork(box);
});
