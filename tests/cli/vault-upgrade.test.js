import assert from "node:assert/strict";
import { cpSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { toolsByName } from "../support/editing.js";
import { json, mock, sandbox, verifiesSenler } from "../support/index.js";
import { FIXTURE_ENV, USED } from "../support/vault/fixtures.js";
import { seededRandom } from "../support/vault/shop.js";

const { folder, host, port, secrets } = USED;
const server = await mock(() => json({}), { host, port });
const box = await sandbox({ keyring: false, env: FIXTURE_ENV });

function layOldVault() {
  rmSync(box.vault, { recursive: true, force: true });
  cpSync(join(folder, "vault"), box.vault, { recursive: true });
}

async function assertWhole(box) {
  await box.ok(["call", "shop/refund", "--env", "local", "--instance", "second"]);
  assert.ok(verifiesSenler(server.last, secrets.local));
  assert.equal(server.last.json.private_data.token, secrets.second);
  await box.ok(["call", "api/own_auth"]);
  assert.deepEqual([server.last.headers["x-key"], server.last.headers["x-tenant"]], [secrets.api, secrets.tenant]);
  const { runs } = (await box.ok(["history", "api", "--search", "/tool/", "-n", "99", "--json"])).json;
  assert.deepEqual(
    runs.map(({ tools }) => tools),
    Array.from({ length: 40 }, (_, index) => `tool_${39 - index}`),
  );
}

async function assertDeliveryGoesOn(box) {
  const [queued, ...others] = (await box.ok(["queue", "--json"])).json.deliveries;
  await box.ok(["queue", "retry", String(queued.id)]);
  const { event_id, tool_instance_id, private_data } = server.last.json;
  assert.deepEqual([event_id, tool_instance_id, private_data.token], [queued.calls[0].id, "second", secrets.second]);
  assert.deepEqual([verifiesSenler(server.last, secrets.local), others], [true, []]);
}

test("a format 1 vault opens with its secrets, history and queued delivery", async () => {
  layOldVault();
  await assertDeliveryGoesOn(box);
  await assertWhole(box);
  await box.ok(["test", "shop"]);
  const tokens = server.requests.slice(-2).map((request) => request.json.private_data.token);
  assert.deepEqual(tokens, [secrets.second, secrets.first], "two cases of one name stay apart");

  assert.match((await box.ok(["export", "shop"])).stderr, /refund: It has unsaved edits in the window/);

  await box.ok(["secret", "set", "api"], { stdin: "a-new-token" });
  await box.ok(["call", "api/own_auth"]);
  assert.equal(server.last.headers["x-key"], secrets.api, "its secret is now its own");
});

test("a format 1 backup restores the same, but for the delivery", async () => {
  const other = await sandbox({ env: { TOOLDESK_BACKUP_PASSPHRASE: FIXTURE_ENV.TOOLDESK_BACKUP_PASSPHRASE } });
  await other.ok(["restore", join(folder, "all.tooldesk-backup")]);
  await assertWhole(other);
  // The toolset and the tool name one keyring item, which must outlive either.
  await other.ok(["secret", "remove", "api"]);
  await other.ok(["call", "api/own_auth"]);
  assert.equal(server.last.headers["x-key"], secrets.api);
  assert.equal((await other.run(["doctor", "--json"])).json.checks.filter(({ result }) => result === "fail").length, 0);
});

test("a tool from format 1 takes what a file says once, and is merged from then on", async () => {
  layOldVault();
  const importing = (description) =>
    box.ok(["import", "-", "--into", "api"], { stdin: JSON.stringify([{ name: "own_auth", description }]) });
  await importing("From the file");
  assert.equal((await toolsByName(box, "api")).own_auth.description, "From the file");
  await box.ok(["vault", "versions", "api/own_auth", "--restore", "1"]);
  await importing("From the file");
  assert.equal((await toolsByName(box, "api")).own_auth.description, "Edited here");
});

const KILLS = Number(process.env.TOOLDESK_TEST_KILLS ?? 5);

test(`${KILLS} kills during the migration lose nothing`, async (context) => {
  const random = seededRandom(process.env.TOOLDESK_TEST_SEED ?? "migration");
  const tally = { kills: 0, old: 0, new: 0 };
  // The first round runs to its end, and shows how long a span the kills must cover.
  for (let span; tally.kills < KILLS; ) {
    layOldVault();
    let started;
    const child = box.spawn(["list"]);
    const watcher = watch(box.vault, (_, name) => {
      if (name !== "vault-format-1.db") return;
      watcher.close();
      started = performance.now();
      if (span === undefined) return;
      // Timers are too coarse for work that takes a few milliseconds.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, span * random());
      child.kill();
    });
    const { signal } = await child.result();
    span = signal ? span * 1.03 : (span ?? performance.now() - started) * 0.9;
    if (!signal) continue;

    // Only a migration that is still due copies the database.
    let isCopied = false;
    const copying = watch(box.vault, (_, name) => {
      isCopied ||= name === "vault-format-1.db";
    });
    await assertDeliveryGoesOn(box);
    copying.close();
    await assertWhole(box);
    const { checks } = (await box.run(["doctor", "--json"])).json;
    assert.deepEqual(
      checks.filter(({ result }) => result === "fail"),
      [],
    );
    tally[isCopied ? "old" : "new"]++;
    tally.kills++;
  }
  context.diagnostic(JSON.stringify(tally));
});
