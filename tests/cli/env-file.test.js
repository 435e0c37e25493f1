import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { json, mock, needs, sandbox } from "../support/index.js";
import { program } from "../support/programs.js";

const box = await sandbox({ keyring: false });
const endpoint = await mock(({ headers }) => json({ heard: headers["x-key"] }));
const auth = { type: "api_key_header", name: "X-Key" };
const file = box.toolsetFile({ platform: "http", auth, tools: [{ name: "echo", url: endpoint.url() }] });

const call = (content, options) =>
  box.run(["call", "echo", "--file", file, "--yes", "--env-file", box.write(".env", content)], options);

async function keySent(content, options) {
  const { code, output } = await call(content, options);
  assert.equal(code, 0, output);
  const key = endpoint.last.headers["x-key"];
  assert.ok(!output.includes(key), "the reply repeats the key, which is masked");
  return key;
}

test("a value is what Node reads from the same file", async () => {
  const lines = [
    "TOOLDESK_SECRET=pa$$word-$HOME==",
    "export TOOLDESK_SECRET='it is # $all \\kept'",
    `TOOLDESK_SECRET='~/and-$\{NAME}'`,
    'TOOLDESK_SECRET="two # words $HOME" # a comment',
    "TOOLDESK_SECRET=first-of-two\nTOOLDESK_SECRET=second-of-two # a comment",
    'TOOLDESK_SECRET=the-real-one\nPEM="a\nTOOLDESK_SECRET=inside-a-value\nb"',
  ];
  for (const line of lines) {
    const sent = await keySent(`# The handler's\nPORT=3000\n\n${line}\n`);
    const node = await box.exec("node", ["--env-file", box.path(".env"), "-p", "process.env.TOOLDESK_SECRET"]);
    assert.equal(`${sent}\n`, node.stdout, line);
  }
});

test("a file is read as people save it, among other programs' lines", async () => {
  const own = "TOOLDESK_SECRET = a#long$secret";
  const files = [
    `\ufeff${own}\r\nA=1\r\n`,
    Buffer.from(`\ufeff${own}\r\n`, "utf16le"),
    Buffer.concat([Buffer.from([0x23, 0xea, 0xeb, 0x0a]), Buffer.from(own)]),
    `set -a\n[section]\nurl: a b\nNAME="a"b\nHTTP_PROXY=nonsense\nOPEN='never closed\n${own}`,
    `STRAY="not closed\n${own}\nNEXT="closed"\n`,
  ];
  for (const content of files) assert.equal(await keySent(content), "a#long$secret", String(content));
});

test("the real environment wins", async () => {
  const env = { TOOLDESK_SECRET: "of-the-environment" };
  assert.equal(await keySent("TOOLDESK_SECRET=of-the-file", { env }), "of-the-environment");
});

test("an error gives the line and none of its text, and nothing is sent", async () => {
  const before = endpoint.requests.length;
  const lines = ['TOOLDESK_SECRET="hunter2', "export TOOLDESK_SECRET='hunt'er2", "TOOLDESK_SECRET: hunter2"];
  const expanded = [`TOOLDESK_SECRET="$\{hunter2}"`, "TOOLDESK_HOME=~/hunter2"];
  for (const line of [...lines, ...expanded, Buffer.from("TOOLDESK_SECRET=hunt\xe9", "latin1")]) {
    const { code, output } = await call(Buffer.concat([Buffer.from('A="1\n2"\r\n'), Buffer.from(line)]));
    assert.equal(code, 2, output);
    assert.match(output, /\.env, line 3: /);
    assert.doesNotMatch(output, /hunt/);
  }
  const missing = await box.run(["--env-file", "nowhere.env", "--json", "call", "echo", "--file", file]);
  assert.deepEqual([missing.code, missing.json.error.code], [2, "file-unreadable"]);
  assert.equal(endpoint.requests.length, before);
});

test("the vault's folder, its passphrase and the language come from it too", async () => {
  const home = box.path("other-vault");
  const names = `TOOLDESK_HOME='${home}'\nTOOLDESK_PASSPHRASE=a long passphrase\nTOOLDESK_LANG=ru`;
  const env = { TOOLDESK_HOME: undefined, TOOLDESK_LANG: undefined };
  const { output } = await box.ok(["import", file, "--yes", "--env-file", box.write("vault.env", names)], { env });
  assert.ok(existsSync(`${home}/vault.db`));
  assert.match(output, /[а-я]/);
});

test("a toolset's program gets none of it", needs.programs, async () => {
  const teller = box.toolsetFile(program(box, "teller").toolset);
  const names = box.write("program.env", "TOOLDESK_SECRET=for-tooldesk-alone\nOTHER=for-the-handler");
  const told = await box.ok(["call", "tell", "--file", teller, "--allow-run", "--json", "--env-file", names]);
  assert.match(told.json.model_text, /"PATH"/);
  assert.doesNotMatch(told.json.model_text, /TOOLDESK_|OTHER/);
});
