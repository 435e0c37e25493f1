// Nothing but the user's own yes starts a program.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { CLI, needs, sandbox } from "../support/index.js";
import { program } from "../support/programs.js";

const box = await sandbox();
const KEY = "canary-program-key-81723";
const PROTECTED = { place: "env", name: "API_KEY" };

async function seeded(name, settings) {
  const made = program(box, name, settings);
  await box.seed(made.toolset);
  return made;
}

const isAllowed = async (name, options) => (await box.ok(["program", name, "--json"], options)).json.allowed;
const setKey = (name, stdin) => box.ok(["secret", "set", name, "--private", "API_KEY"], { stdin });

test(
  "--yes starts nothing, and the refusal shows all that would run",
  needs.unix("shell and home folder"),
  async () => {
    const options = ["two words", "", "it's", "a\u202eb\n\x1b[2K"];
    const fixed = [PROTECTED, { place: "env", name: "MODE", value: "read only" }];
    const { pids } = await seeded("shown", { options, fixed });
    await setKey("shown", KEY);
    for (const args of [
      ["call", "shown/tell"],
      ["sync", "shown"],
      ["test", "shown"],
      ["check", "shown/tell"],
    ]) {
      const { code, stderr } = await box.run([...args, "--yes"]);
      assert.equal(code, 2, stderr);
      assert.ok(stderr.includes(String.raw`'two words' '' 'it'\''s' $'a\u202eb\n\u001b[2K'`), stderr);
      assert.ok(stderr.includes(`Folder:   ${box.home}\n`), stderr);
      assert.match(stderr, /API_KEY=\[secret hidden\]\n.*MODE='read only'\n.*--allow-run/);
      assert.equal(stderr.split("Folder:").length, 2, "it is asked once");
      assert.ok(!stderr.includes(KEY));
    }
    await box.ok(["call", "shown/tell", "--dry-run", "--allow-run"]);
    assert.deepEqual([pids(), await isAllowed("shown")], [[], false]);

    const { command } = (await box.ok(["program", "shown", "--json"])).json.program;
    const byBash = await box.exec("bash", ["-c", `printf '%s\\0' ${command.slice(3).join(" ")}`]);
    assert.deepEqual(byBash.stdout.split("\0").slice(0, -1), options);
  },
);

test(
  "a consent lasts through edits of tools, and in any working folder, until it is withdrawn",
  needs.programs,
  async () => {
    const { toolset, pids } = await seeded("kept");
    await box.ok(["sync", "kept", "--allow-run"]);
    await box.seed({ ...toolset, tools: [...toolset.tools, { name: "another" }] });
    await box.ok(["call", "kept/tell"], { cwd: box.root });
    assert.equal((await box.ok(["program", "kept", "--withdraw", "--json"])).json.withdrawn, true);
    assert.equal((await box.run(["call", "kept/tell"])).code, 2);
    assert.equal(pids().length, 2);
  },
);

test("any change to the command, the folder or a variable asks again", needs.programs, async () => {
  const mode = { place: "env", name: "MODE", value: "a" };
  let { toolset } = await seeded("changing", { fixed: [PROTECTED, mode] });
  const edit = (change) => () => {
    toolset = { ...toolset, ...change };
    return box.seed(toolset);
  };
  await setKey("changing", KEY);
  const changes = [
    edit({ command: [...toolset.command, "x y"] }),
    edit({ command: [...toolset.command, "x", "y"] }),
    edit({ folder: box.work }),
    edit({ fixed: [PROTECTED, { ...mode, value: "b" }] }),
    edit({ fixed: [PROTECTED, { ...mode, value: "b" }, { place: "env", name: "NODE_OPTIONS", value: "" }] }),
    () => setKey("changing", `${KEY}-next`),
  ];
  for (const [index, change] of changes.entries()) {
    assert.equal((await box.ok(["program", "changing", "--allow-run", "--json"])).json.allowed, true);
    await change();
    assert.equal(await isAllowed("changing"), false, `change ${index}`);
  }
  await box.ok(["program", "changing", "--allow-run"]);
  await setKey("changing", `${KEY}-next`);
  assert.equal(await isAllowed("changing"), true, "the same value is no change");
  box.assertNotOnDisk(KEY);
});

test("no import, copy, backup or shared toolset carries a consent", needs.programs, async () => {
  const { pids } = await seeded("travels");
  await box.ok(["program", "travels", "--allow-run"]);
  await box.ok(["export", "travels", "-o", "travels.yaml"]);
  await box.ok(["import", "travels.yaml", "--into", "copy", "--yes", "--allow-run"]);
  assert.equal(await isAllowed("copy"), false);

  const env = { TOOLDESK_BACKUP_PASSPHRASE: "a long backup passphrase" };
  for (const [name, only] of Object.entries({ whole: [], shared: ["--toolset", "travels"] })) {
    await box.ok(["backup", `${name}.backup`, ...only, "--yes"], { env });
    const elsewhere = { env: { ...env, TOOLDESK_HOME: box.path(name) } };
    await box.ok(["restore", `${name}.backup`, "--yes", "--allow-run"], elsewhere);
    assert.equal(await isAllowed("travels", elsewhere), false, name);
  }
  assert.deepEqual([pids(), await isAllowed("travels")], [[], true]);
});

test("with --file it lasts for one run, and cases at once ask once", needs.programs, async () => {
  const { toolset, pids } = program(box, "filed");
  const file = box.toolsetFile(toolset);
  const { stderr } = await box.ok(["test", "--file", file, "--allow-run", "--jobs", "3"]);
  assert.equal(stderr.split("Folder:").length, 2);
  const started = pids().length;
  assert.equal((await box.run(["call", "tell", "--file", file, "--yes"])).code, 2);
  assert.equal(pids().length, started);
});

test("a terminal is asked, also with --yes", needs.linux("script(1), for a terminal"), async () => {
  const { pids } = await seeded("asked");
  for (const [answer, code] of [
    ["", 2],
    ["y", 0],
  ]) {
    const terminal = box.start("script", ["-qec", `${CLI} call asked/tell --yes`, "/dev/null"]);
    await terminal.waitFor(/Folder:[\s\S]*\[y\/N\]/i);
    assert.deepEqual(pids(), []);
    terminal.stdin.write(`${answer}\n`);
    assert.equal((await terminal.result()).code, code);
  }
  assert.equal(await isAllowed("asked"), true);
});

test(
  "an MCP client cannot agree, and serve's --allow-run is only for the command of that moment",
  needs.programs,
  async (t) => {
    const { toolset, pids } = await seeded("served");
    async function caller(...options) {
      const client = new Client({ name: "eager", version: "1" }, { capabilities: { elicitation: { form: {} } } });
      client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: {} }));
      const args = ["serve", "served", ...options];
      await client.connect(new StdioClientTransport({ command: CLI, args, env: box.env, stderr: "ignore" }));
      t.after(() => client.close());
      return async () => (await client.callTool({ name: "tell", arguments: {} })).content[0].text;
    }
    assert.match(await (await caller("--yes"))(), /not allowed on this computer/);
    assert.deepEqual(pids(), []);

    const call = await caller("--allow-run");
    assert.deepEqual(JSON.parse(await call()).options, []);
    await box.ok(["program", "served", "--withdraw"]);
    assert.match(await call(), /not allowed on this computer/);
    await box.seed({ ...toolset, command: [...toolset.command, "other"] });
    assert.match(await call(), /not allowed on this computer/);
    assert.equal(pids().length, 1);
  },
);

test("what a hidden value could change is said", async () => {
  await seeded("hidden", { options: [KEY], fixed: [{ place: "env", name: "NODE_OPTIONS" }] });
  await box.ok(["secret", "set", "hidden", "--private", "NODE_OPTIONS"], { stdin: KEY });
  const { json, output } = await box.ok(["program", "hidden", "--json"]);
  const codes = json.program.findings.map((finding) => finding.code);
  assert.deepEqual(codes, ["program-hidden-argument", "program-hidden-loader"]);
  assert.ok(!output.includes(KEY));
  assert.equal((await box.run(["export", "hidden", "--yes", "--json"])).json.error.code, "formats-secret-in-toolset");
});
