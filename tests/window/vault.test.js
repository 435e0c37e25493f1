import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { sandbox } from "../support/index.js";
import {
  assertSecretsWork,
  BACKUP,
  endpoint,
  privateAuthority,
  REFUND_SECRET,
  SHOP_SECRET,
  secretUsed,
  shopMachine,
} from "../support/vault/shop.js";

async function choosePassphrase(app, passphrase, action, again = passphrase) {
  await app.fill("Passphrase", passphrase);
  await app.fill("Repeat the passphrase", again);
  await app.click(action);
}

describe("with a keyring", () => {
  let box;
  let app;
  let recoveryKey;
  before(async () => {
    box = await shopMachine();
    app = await box.window({ size: [1024, 700] });
  });
  after(() => box.close());

  test("the vault opens with no question, and a banner offers the recovery key until it is saved", async () => {
    await app.waitForText("Vault encrypted · key in the system keyring");
    await app.screenshot("vault-banner");
    await app.click("Show the recovery key");
    await app.waitForText(/[0-9A-F]{8}$/, { within: "[data-recovery-key]" });
    recoveryKey = await app.text("[data-recovery-key]");
    await app.screenshot("vault-recovery-key");
    await app.click("I have saved it");
    await app.waitForNoText("Save your recovery key");
  });

  test("a save by another process is kept as a version, which is compared and restored", async () => {
    await app.click("refund");
    await app.click("Versions", { role: "tab" });
    await app.waitForText("No earlier versions");
    await box.seed({ tools: [{ name: "refund", description: "Reworded", url: endpoint.url() }] });
    await app.waitForText("About refund", { within: "[data-diff=added]" });
    await app.screenshot("vault-versions");
    await app.click("Restore this version");
    await app.waitForText("Reworded", { within: "[data-diff=added]" });
    assert.match((await box.ok(["export", "shop"])).stdout, /About refund/);
  });

  test("a backup made in Settings is restored there, and a wrong passphrase is refused", async () => {
    const [file, passphrase] = [box.path("all.tooldesk-backup"), BACKUP.env.TOOLDESK_BACKUP_PASSPHRASE];
    await app.click("Settings");
    await app.click("Back up the vault…");
    await choosePassphrase(app, passphrase, "Save the file…");
    await app.answerFileDialog(file);
    await app.waitForText("tools: 2 · secrets: 2");
    await app.screenshot("vault-backup-saved");
    await app.click("Done");

    await app.click("Restore a backup…");
    await app.fill("File", file);
    await app.fill("Passphrase", "wrong");
    await app.click("Continue");
    await app.waitForText("That passphrase does not open this backup");
    await app.screenshot("vault-restore-refused");
    await app.fill("Passphrase", passphrase);
    await app.click("Continue");
    await app.waitForText("Already in this vault: shop");
    await app.screenshot("vault-restore");
    await app.click("Restore");
    await app.waitForText("shop-2");
    assert.equal(await secretUsed(box, "shop-2/refund", [REFUND_SECRET]), REFUND_SECRET);
  });

  test("a toolset is shared alone from its settings", async () => {
    await app.click("Toolset settings");
    await app.execute((button) => button.scrollIntoView(), await app.find("Share with secrets…"));
    await app.click("Share with secrets…");
    await choosePassphrase(app, BACKUP.env.TOOLDESK_BACKUP_PASSPHRASE, "Save the file…");
    await app.answerFileDialog(box.path("shared"));
    await app.click("Done");
    const { contents } = (await box.ok(["restore", "shared", "--dry-run", "--json"], BACKUP)).json;
    assert.deepEqual([contents.toolsets, contents.secrets, contents.runs], [["shop-2"], 2, 0]);
  });

  test("destroying a deleted tool, or deleting a toolset, removes its keyring items", async () => {
    const copy = (await app.command("toolsets")).find(({ name }) => name === "shop-2").id;
    const { rows } = await app.command("tools", { toolset: copy, search: "refund", offset: 0, limit: 1 });
    assert.equal((await box.keyring.items()).length, 6);
    await app.command("delete_tools", { ids: [rows[0].id] });
    assert.equal((await box.keyring.items()).length, 6);
    await app.command("destroy_tools", { ids: [rows[0].id] });
    assert.equal((await box.keyring.items()).length, 5);
    await app.command("delete_toolset", { id: copy });
    assert.equal((await box.keyring.items()).length, 4);
    await assertSecretsWork(box);
    await app.reload();
  });

  test("Settings limit and clear history, add an authority, and check health", async () => {
    await app.click("Settings");
    await app.waitForText("2 calls take");
    await app.screenshot("vault-settings");
    await app.choose("Size limit", "50 MiB");
    await app.click("Clear all history");
    await app.click("Delete");
    await app.waitForText("0 calls take");
    assert.deepEqual((await box.ok(["vault", "--json"])).json.history, {
      runs: 0,
      bytes: 0,
      limit_bytes: 50 * 2 ** 20,
    });

    await privateAuthority(box);
    await app.execute((last) => last.scrollIntoView(), await app.find("Run the check"));
    await app.openFile("Add a certificate…", box.path("ca.pem"), "1 certificate");
    await app.click("Run the check");
    await app.waitForText(/Extra certificates trusted from .*ca\.pem: 1/);
    await app.execute(() => document.querySelector("table").scrollIntoView());
    await app.screenshot("vault-health");
  });

  test("a locked keyring is retried, and a wiped one recovered with its lost secrets marked", async () => {
    await box.keyring.stop();
    await app.restart();
    await app.waitForText("No system keyring answers");
    await box.keyring.start();
    await box.keyring.lock();
    await app.click("Try again");
    await app.waitForText("The system keyring is locked");
    await box.keyring.wipe();
    await app.click("Try again");
    await app.waitForText("wiped or replaced");
    await app.screenshot("vault-key-missing");

    await app.click("Use the recovery key");
    await app.fill("Recovery key", recoveryKey);
    await app.screenshot("vault-recover");
    await app.click("Recover");
    await app.waitForText("The signing secret of shop/refund is unreadable");
    await app.screenshot("vault-lost-secrets");
    await app.fill("The signing secret of shop is unreadable. Enter it again.", SHOP_SECRET);
    await app.click("Save");
    await app.waitForNoText("The signing secret of shop is");
    await app.click("Later");
    await app.click("refund");
    await app.waitForText("The stored value cannot be read");
    await app.waitForText("Unreadable secrets: 1");
    await app.waitForText(/refund\s+secret unreadable/, { within: "[role=listbox]" });
    await app.waitForText("It needs the tool’s secret, which cannot be read");
    await app.screenshot("vault-unreadable-secret");
    await app.click("Enter them again");
    await app.type("The signing secret of shop/refund is unreadable. Enter it again.", REFUND_SECRET);
    await app.press("Enter");
    await app.click("Done");
    await app.waitForNoText("Unreadable secrets");
    await app.waitForText(/refund\s+signed/, { within: "[role=listbox]" });
    await assertSecretsWork(box);
  });

  test("the window goes on after the keyring restarts, and names a typed secret as the one that it will use", async () => {
    await app.waitForText("It will use the tool’s secret");
    await box.keyring.stop();
    await box.keyring.start();
    await app.click("Replace");
    await app.fill("Signing secret", "typed-and-not-saved");
    await app.waitForText("It will use the unsaved secret in the form");
    await app.click("Keep current");
    await app.waitForText("It will use the tool’s secret");

    await box.keyring.stop();
    await box.keyring.start();
    await app.click("Send", { role: "button" });
    await app.waitForText("Signed with the tool’s secret");
  });

  test("the vault moves to a passphrase and back", async () => {
    await app.click("Settings");
    await app.click("Use a passphrase…");
    await choosePassphrase(app, "from the window", "Set the passphrase");
    await app.waitForText("key behind your passphrase");
    assert.deepEqual(await box.keyring.items(), []);
    await assertSecretsWork(box, { env: { TOOLDESK_PASSPHRASE: "from the window" } });
    await app.click("Use the system keyring");
    await app.click("Move");
    await app.waitForText("key in the system keyring");
    await assertSecretsWork(box);
  });
});

describe("when the keyring is wiped while the window is open", () => {
  async function wiped() {
    const box = await shopMachine();
    const app = await box.window();
    await app.click("refund");
    await app.waitForText("in the system keyring", { within: "[data-field=secret]" });
    await box.keyring.wipe();
    return { box, app };
  }

  test("entering a secret again writes the vault's key back, and a banner counts the others", async () => {
    const { box, app } = await wiped();
    await app.click("Replace");
    await app.fill("Signing secret", REFUND_SECRET);
    await app.press("Ctrl+s");
    await app.waitForNoText("Unsaved changes");
    await app.waitForText("Unreadable secrets: 1");
    await app.restart();
    await app.waitForText("About refund");
    await app.waitForText("Unreadable secrets: 1");
    assert.equal(await secretUsed(box, "shop/refund", [REFUND_SECRET]), REFUND_SECRET);
    await box.close();
  });

  test("Health check writes it back, and names the lost secrets", async () => {
    const { box, app } = await wiped();
    await app.click("Settings");
    await app.click("Run the check");
    await app.waitForText(/it has been put back[\s\S]+shop\/refund is unreadable/);
    await app.restart();
    await app.waitForText("Unreadable secrets: 2");
    await box.ok(["list", "shop"]);
    await box.close();
  });
});

test("with no keyring the window asks for a passphrase, and for it again at the next start", async () => {
  const box = await sandbox({ keyring: false });
  const app = await box.window({ size: [1024, 700] });
  await choosePassphrase(app, "four unrelated words here", "Create the vault", "mistyped");
  await app.waitForText("The two passphrases differ");
  await app.screenshot("vault-create");
  await choosePassphrase(app, "four unrelated words here", "Create the vault");
  await app.waitForText("key behind your passphrase");

  await app.restart({ language: "ru", theme: "dark" });
  await app.fill("Парольная фраза", "wrong");
  await app.click("Открыть");
  await app.waitForText("Эта парольная фраза не подходит");
  await app.screenshot("vault-unlock-ru");
  await app.click("Ввести ключ восстановления");
  await app.waitForText("Новая парольная фраза");
  await app.screenshot("vault-recover-ru");
  await app.click("Назад");
  await app.fill("Парольная фраза", "four unrelated words here");
  await app.press("Enter");
  await app.click("Настройки");
  await app.waitForText("Сменить парольную фразу");
  await app.screenshot("vault-settings-ru");
  box.assertNotOnDisk("four unrelated words here");
});
