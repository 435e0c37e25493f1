// A result that cannot be written is an error, and a value that was never handed over changes nothing.
import assert from "node:assert/strict";
import { lstatSync, readdirSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { bridgeMock, CLI, needs, sandbox } from "../support/index.js";

const SECRET = "the-first-secret";
const box = await sandbox({ env: { TOOLDESK_BACKUP_PASSPHRASE: "a backup passphrase" } });
const endpoint = await bridgeMock(SECRET);
const tools = [{ name: "lookup", description: "Finds one", url: endpoint.url(), cases: [{ name: "one" }] }];
await box.seed({ secret: SECRET, tools });
const file = await box.toolsetFile({ tools });

const shell = (script, args, options) => box.exec("bash", ["-c", script, "bash", CLI, ...args], options);
const intoFullDisk = (args, options) => shell('"$@" >/dev/full', args, options);
/** The reader has gone before the command starts. */
const intoClosedPipe = (args) => shell('exec 3> >(:); wait $!; "$@" >&3', args);

test("every command reports a full standard output", needs.linux("/dev/full"), async () => {
  for (const args of [
    ["export", "shop"],
    ["convert", file, "--format", "openai"],
    ["list"],
    ["call", "shop/lookup"],
    ["test", "shop"],
    ["handler", "shop/lookup"],
    ["history"],
    ["doctor"],
    ["vault"],
    ["completions", "bash"],
    ["--help"],
    ["--version"],
  ]) {
    for (const more of [[], ["--json"]]) {
      const { code, stderr } = await intoFullDisk([...args, ...more]);
      assert.match(stderr, /could not be written to standard output: No space left/, args.join(" "));
      assert.equal(code, 2, args.join(" "));
    }
  }
  const served = await intoFullDisk(["serve", "shop"], { stdin: '{"jsonrpc":"2.0","id":1,"method":"ping"}\n' });
  assert.deepEqual([served.code, /No space left/.test(served.stderr)], [2, true]);
});

test("a reader that has had enough is no error", needs.linux("bash, which can wait for a closed pipe"), async () => {
  for (const args of [["list"], ["export", "shop"], ["history", "--json"], ["--help"]]) {
    const { code, stderr } = await intoClosedPipe(args);
    assert.deepEqual([code, /error/.test(stderr)], [0, false], stderr);
  }
});

test("a secret or a recovery key that was not handed over changes nothing", needs.linux("/dev/full"), async () => {
  const items = await box.keyring.items();
  for (const into of [intoFullDisk, intoClosedPipe]) {
    for (const args of [
      ["secret", "set", "shop", "--generate"],
      ["secret", "set", "shop", "--generate", "--json"],
      ["vault", "recovery-key"],
    ]) {
      const { code, stderr } = await into(args);
      assert.match(stderr, /nothing was changed/);
      assert.equal(code, 2);
    }
  }
  assert.deepEqual(await box.keyring.items(), items);
  await box.ok(["call", "shop/lookup"]);
  assert.equal(endpoint.last.verified, true);
  const isSaved = async () => (await box.ok(["vault", "--json"])).json.recovery_key_saved;
  assert.equal(await isSaved(), false);
  await box.ok(["vault", "recovery-key"]);
  assert.equal(await isSaved(), true);
});

test("a file that cannot be written is an error, and what was there stays", needs.unix("ulimit"), async () => {
  const big = await box.toolsetFile({ tools: [{ ...tools[0], description: "long ".repeat(2000) }] });
  box.write("kept.json", "as it was");
  const limited = await shell('trap "" XFSZ; ulimit -f 2; "$@"', ["export", "--file", big, "-o", "kept.json"]);
  assert.deepEqual([limited.code, box.read("kept.json")], [2, "as it was"]);
  assert.equal((await box.run(["test", "shop", "--junit", "kept.json/report.xml"])).code, 2);

  const configs = (id) => [id, id.repeat(2000)].map((tool_id, at) => ({ name: `tool_${at}`, drupal: { tool_id } }));
  const site = (id) => box.toolsetFile({ platform: "drupal", base_url: endpoint.origin, tools: configs(id) });
  const toFolder = ["--format", "drupal", "-o", "config"];
  await box.ok(["export", "--file", await site("old"), ...toFolder]);
  const contents = () => readdirSync(box.path("config")).map((name) => box.read(`config/${name}`));
  const before = contents();
  const { code } = await shell('trap "" XFSZ; ulimit -f 2; "$@"', ["export", "--file", await site("new"), ...toFolder]);
  assert.deepEqual([code, before.length, contents()], [2, 2, before]);
});

test("a backup goes through a link or a pipe, and replaces neither", needs.unix("links and named pipes"), async () => {
  box.write("real.backup", "");
  symlinkSync("real.backup", box.path("link"));
  await box.ok(["backup", "link", "--yes"]);
  assert.ok(lstatSync(box.path("link")).isSymbolicLink());
  await box.ok(["restore", "real.backup", "--dry-run"]);

  const piped = await shell('mkfifo pipe; cat pipe >piped.backup & "$@" && wait', ["backup", "pipe", "--yes"]);
  assert.deepEqual([piped.code, lstatSync(box.path("pipe")).isFIFO()], [0, true]);
  await box.ok(["restore", "piped.backup", "--dry-run"]);
});
