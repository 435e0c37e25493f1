import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { CLI, needs, SYSTEM, sandbox } from "../support/index.js";
import {
  assertSecretsWork,
  BACKUP,
  complaints,
  endpoint,
  fingerprint,
  secretUsed,
  shopMachine,
} from "../support/vault/shop.js";

const UNSHARE = ["--user", "--map-root-user", "--mount"];
const needsMounts = {
  skip:
    needs.linux("mounts").skip ||
    (spawnSync("unshare", [...UNSHARE, "mount", "-t", "tmpfs", "none", "/tmp"]).status !== 0 &&
      "this user may not mount in a namespace"),
};

/** Runs a script whose mounts only it can see. `tooldesk` in it runs the command as the real user. */
function withMounts(box, script, args, options = {}) {
  const tooldesk = `tooldesk() { unshare --map-user=${process.getuid()} "$CLI" "$@"; }`;
  const env = { CLI, ...BACKUP.env };
  return box.exec("unshare", [...UNSHARE, "sh", "-c", `${tooldesk}\n${script}`, "sh", ...args, "--json"], {
    ...options,
    env,
  });
}

/** Runs the command with the vault on a disk that has this many KiB free, and keeps what it leaves. */
const onSmallDisk = (free) => `
  set -e; kept=$(mktemp -d); cp -a "$TOOLDESK_HOME/." "$kept"
  mount -t tmpfs -o size=$(( $(cat "$kept"/* | wc -c) / 1024 + 4 + ${free} ))k,mode=700 none "$TOOLDESK_HOME"
  cp -a "$kept/." "$TOOLDESK_HOME"; code=0; tooldesk "$@" || code=$?
  rm -r "$kept"/*; cp -a "$TOOLDESK_HOME/." "$kept"; umount "$TOOLDESK_HOME"
  rm -r "$TOOLDESK_HOME"/*; cp -a "$kept/." "$TOOLDESK_HOME"; exit $code`;

test("a full disk gives a clear error and loses nothing, at whichever point it fills", needsMounts, async () => {
  const box = await shopMachine();
  const before = (await box.ok(["export", "shop"])).stdout;
  const tools = Array.from({ length: 300 }, (_, index) => ({
    name: `tool_${index}`,
    description: "words ".repeat(150),
  }));
  const importing = ["import", box.toolsetFile({ tools })];
  const attempts = [
    [0, importing],
    [40, importing],
    [300, importing],
    [36, ["secret", "set", "shop"]],
    [0, ["vault", "passphrase"]],
  ];
  for (const [free, args] of attempts) {
    const result = await withMounts(box, onSmallDisk(free), args, { stdin: "a-value-that-does-not-fit" });
    assert.equal(result.code, 4, result.output);
    assert.match(result.json.error.message, /disk.* full/);
    assert.equal((await box.ok(["export", "shop"])).stdout, before);
    await assertSecretsWork(box);
  }
  assert.deepEqual(await complaints(box), []);
});

test("a call is still reported when history has no room for it", needsMounts, async () => {
  const box = await shopMachine();
  const result = await withMounts(box, onSmallDisk(36), ["call", "shop/lookup"]);
  assert.equal(result.json.model_text, "shipped", result.output);
  assert.match(result.output, /disk.* full/);
});

test("on a full disk history has the latest calls too, and clearing leaves none", needsMounts, async () => {
  const box = await shopMachine();
  await box.ok(["history", "--clear", "--yes"]);
  for (let count = 0; count < 3; count++) await box.ok(["call", "shop/lookup"]);
  const onFullDisk = async (free, ...args) => (await withMounts(box, onSmallDisk(free), ["history", ...args])).json;
  const { runs } = await onFullDisk(36);
  assert.equal(runs.length, 3);
  assert.equal((await onFullDisk(36, "--search", "shipped")).runs.length, 3);
  assert.equal((await onFullDisk(36, "--show", `${runs[0].id}`)).error, undefined);
  assert.equal((await onFullDisk(64, "--clear", "--yes")).error, undefined);
  assert.deepEqual((await box.ok(["history", "--json"])).json.runs, []);
});

test("a backup that does not fit leaves the earlier one whole", needsMounts, async () => {
  const box = await shopMachine();
  const script = `mkdir small; mount -t tmpfs -o size=4k none small; echo earlier > small/backup
    tooldesk "$@"; code=$?; cat small/backup >&2; ls -A small >&2; exit $code`;
  const result = await withMounts(box, script, ["backup", "small/backup", "--yes"]);
  assert.equal(result.json.error.code, "vault-disk-full");
  assert.match(result.stderr, /\nearlier\nbackup\n$/);
  assert.ok(!existsSync(box.path("small/backup")));
});

test("a read-only folder gives a clear error and is not changed", needsMounts, async () => {
  const box = await shopMachine();
  const before = [fingerprint(box), await box.keyring.items()];
  const script = 'mount --bind -o ro "$TOOLDESK_HOME" "$TOOLDESK_HOME" && tooldesk "$@"';
  for (const args of [
    ["secret", "set", "shop"],
    ["import", box.toolsetFile({ tools: [{ name: "added" }] })],
  ]) {
    const result = await withMounts(box, script, args, { stdin: "a-value-that-is-refused" });
    assert.equal(result.code, 4, result.output);
    assert.match(result.json.error.message, /read-only/);
  }
  assert.deepEqual([fingerprint(box), await box.keyring.items()], before);
  await assertSecretsWork(box);
});

test(
  "eight processes create one vault and write to it at once, and no write is lost",
  needs.credentialRaces,
  async () => {
    const box = await sandbox();
    const rounds = Number(process.env.TOOLDESK_TEST_WRITES ?? 2);
    const writers = Array.from({ length: 8 }, (_, writer) => writer);
    await Promise.all(writers.map((writer) => box.seed({ name: `own_${writer}` })));
    if (SYSTEM === "linux") assert.equal((await box.keyring.items()).length, 1, "only one of them made a key");
    await box.seed({ secret: "shared-secret-0", tools: [{ name: "common", url: endpoint.url() }] });

    await Promise.all(
      writers.map(async (writer) => {
        for (let round = 0; round < rounds; round++) {
          const name = `tool_${writer}_${round}`;
          const file = box.toolsetFile({ name, tools: [{ name, url: endpoint.url() }] });
          await box.ok(["import", file, "--into", "shop"]);
          await box.ok(["secret", "set", `shop/${name}`], { stdin: `secret-of-${name}` });
          await box.ok(["secret", "set", "shop"], { stdin: `shared-secret-${writer}` });
          await box.ok(["call", "shop/common"]);
        }
      }),
    );

    const writes = writers.length * rounds;
    assert.equal((await box.ok(["list"])).stdout.match(/^own_/gm).length, writers.length);
    assert.equal((await box.ok(["export", "shop"])).json.tools.length, writes + 1);
    assert.equal((await box.ok(["vault", "--json"])).json.history.runs, writes);
    assert.ok(
      await secretUsed(
        box,
        "shop/common",
        writers.map((writer) => `shared-secret-${writer}`),
      ),
    );
    for (const { name } of (await box.ok(["export", "shop"])).json.tools.filter((tool) => tool.name !== "common")) {
      assert.ok(await secretUsed(box, `shop/${name}`, [`secret-of-${name}`]), name);
    }
    assert.deepEqual(await complaints(box), []);
  },
);
