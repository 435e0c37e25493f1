import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { edit } from "../support/editing.js";
import { CLI, needs, sandbox } from "../support/index.js";

const box = await sandbox();

const commented = (name, description = "Finds an order") => `# Kept beside the handler
tooldesk: 1
name: ${name}
platform: http

tools:
  # Support asked for this one
  - name: find
    description: "${description}"   # the model reads this
    url: https://shop.example.com/find
`;

async function imported(name) {
  box.write(`${name}.yaml`, commented(name));
  await box.ok(["import", `${name}.yaml`]);
  return ["export", name, "-o", `${name}.yaml`];
}

const describe = (name, description) => edit(box, name, (_, { find }) => Object.assign(find, { description }));

async function assertRefused(args, reason) {
  const file = args.at(-1);
  const before = box.read(file);
  const { code, stderr } = await box.run(args);
  assert.notEqual(code, 0);
  assert.match(stderr, reason);
  assert.match(stderr, /--yes/);
  assert.equal(box.read(file), before);
}

test("a file that was last read or written is changed with no question, in one line", async () => {
  const exporting = await imported("calm");
  for (const description of ["Finds a parcel", "Finds a letter"]) {
    await describe("calm", description);
    await box.ok(exporting);
    assert.equal(box.read("calm.yaml"), commented("calm", description));
  }
  assert.deepEqual(readdirSync(box.work), ["calm.yaml"]);
});

test("a colleague's edit is not overwritten unasked", async () => {
  const exporting = await imported("shared");
  box.write("shared.yaml", commented("shared", "Theirs"));
  await assertRefused(exporting, /shared\.yaml has changes that Tooldesk has not read/);
  await box.ok(["import", "shared.yaml", "--dry-run"]);
  await assertRefused(exporting, /has not read/);
  await assertRefused(["export", "shared", "--format", "openai", "-o", "shared.yaml"], /its comments too/);
  await box.ok([...exporting, "--yes"]);
  assert.equal(box.read("shared.yaml"), commented("shared"));

  box.write("shared.yaml", commented("shared", "Theirs"));
  await box.ok(["import", "shared.yaml"]);
  await describe("shared", "Ours");
  await box.ok(exporting);
  assert.equal(box.read("shared.yaml"), commented("shared", "Ours"));
});

test("a file that was never seen counts as changed, unless it says the same", async () => {
  await imported("fresh");
  box.write("same.yaml", `${commented("fresh")}# A new comment\n`);
  await box.ok(["export", "fresh", "-o", "same.yaml"]);
  assert.match(box.read("same.yaml"), /A new comment/);
  box.write("toolset", commented("fresh"));
  await box.ok(["export", "fresh", "-o", "toolset"]);
  assert.equal(box.read("toolset"), commented("fresh"));
  box.write("other.yaml", commented("fresh", "Another"));
  await assertRefused(["export", "fresh", "-o", "other.yaml"], /has not read/);
});

test("a yes at a terminal is for the file as it was then", needs.linux("script(1), for a terminal"), async () => {
  await imported("asked");
  box.write("asked.yaml", commented("asked", "First"));
  const terminal = box.start("script", ["-qec", `${CLI} export asked -o asked.yaml`, "/dev/null"]);
  await terminal.waitFor("[y/N]");
  box.write("asked.yaml", commented("asked", "Second"));
  terminal.stdin.write("y\n");
  await terminal.waitFor(/\[y\/N\][\s\S]*\[y\/N\]/);
  terminal.stdin.write("n\n");
  assert.notEqual((await terminal.result()).code, 0);
  assert.equal(box.read("asked.yaml"), commented("asked", "Second"));
});

test("with no vault, only a toolset file that would change is asked about", async () => {
  const bare = await sandbox({ keyring: false });
  const exporting = ["export", "--file", "ci.yaml", "-o"];
  bare.write("ci.yaml", commented("ci"));
  for (const output of ["ci.json", "ci.json", "ci.yaml"]) await bare.ok([...exporting, output]);
  await bare.ok([...exporting, "openai.json", "--format", "openai"]);
  assert.equal(bare.read("ci.yaml"), commented("ci"));

  bare.write("ci.yaml", commented("ci", "Newer"));
  await bare.ok([...exporting, "openai.json", "--format", "openai"]);
  assert.match((await bare.run([...exporting, "ci.json"])).stderr, /without a vault[\s\S]*--yes/);
  await bare.ok([...exporting, "ci.json", "--yes"]);
  assert.equal(JSON.parse(bare.read("ci.json")).tools[0].description, "Newer");
});

test("convert asks before it changes a toolset file", async () => {
  const converting = ["convert", box.write("from.yaml", commented("made", "Newer")), "--format", "tooldesk", "-o"];
  box.write("made.yaml", commented("made"));
  await assertRefused([...converting, "made.yaml"], /differs from this export/);
  await box.ok([...converting, "made.yaml", "--yes"]);
  await box.ok([...converting, "made.yaml"]);
  assert.equal(box.read("made.yaml"), commented("made", "Newer"));
});

test("a broken file is named with its line, and replaced only with a yes", async () => {
  const exporting = await imported("broken");
  box.write("broken.yaml", `${commented("broken")}    colour: red\n`);
  assert.match((await box.run(["list", "--file", "broken.yaml"])).stderr, /Line 11: Unknown key tools\[find\]\.colour/);
  const inRussian = await box.run(["import", "broken.yaml"], { env: { TOOLDESK_LANG: "ru" } });
  assert.match(inRussian.stderr, /Строка 11\. Неизвестный ключ/);

  box.write("broken.yaml", `${commented("broken")}<<<<<<< HEAD\n=======\n    enabled: false\n>>>>>>> topic\n`);
  assert.match((await box.run(["import", "broken.yaml"])).stderr, /Line 11 has a conflict marker/);
  await assertRefused(exporting, /error at line 11/);
  await box.ok([...exporting, "--yes"]);
  assert.match(box.read("broken.yaml"), /^tooldesk: 1\n/);
});

test("no export changes a linked file", async () => {
  await imported("stranger");
  const blocked = `${commented("tied")}    permission: blocked\n`;
  box.write("tied.yaml", blocked);
  await box.ok(["link", "tied.yaml"]);
  // The looser permission waits for consent, so the vault and the file differ.
  box.write("tied.yaml", commented("tied"));
  const own = await box.run(["export", "tied", "-o", "tied.yaml", "--yes"]);
  assert.equal(own.code, 2);
  assert.match(own.stderr, /every save is written to it already. Nothing was exported/);
  for (const other of [["stranger"], ["tied", "--format", "openai"]]) {
    const { stderr } = await box.run(["export", ...other, "-o", "./tied.yaml", "--yes"]);
    assert.match(stderr, /is the linked file of the toolset "tied"/);
  }
  assert.equal(box.read("tied.yaml"), commented("tied"));

  box.write("tied.yaml", `${blocked}<<<<<<< HEAD\n`);
  const broken = await box.run(["export", "tied", "-o", "tied.yaml", "--yes"]);
  assert.deepEqual([broken.code, box.read("tied.yaml")], [2, `${blocked}<<<<<<< HEAD\n`]);

  box.write("tied.yaml", blocked);
  await box.ok(["link", "--remove", "tied"]);
  await describe("tied", "Unlinked");
  await box.ok(["export", "tied", "-o", "tied.yaml"]);
  assert.equal(box.read("tied.yaml"), blocked.replace("Finds an order", "Unlinked"));
});
