import assert from "node:assert/strict";
import { test } from "node:test";
import { codeBlocks, isRunElsewhere, readPage, runTranscript } from "../support/docs.js";
import { needs, sandbox } from "../support/index.js";

const README = readPage("README.md");
const box = await sandbox();

async function follow(t, page) {
  for (const { language, body } of codeBlocks(page)) {
    if (language === "console") await runTranscript(box, body);
    else for (const line of body.trim().split("\n")) assert.ok(isRunElsewhere(t, line), `Nothing runs ${line}`);
  }
}

test("the README's commands print what it shows", needs.shell, (t) => follow(t, README));

test("a wrong command, wrong output or a command that nothing runs is noticed", needs.shell, async () => {
  const quiet = { diagnostic() {} };
  const faults = [
    ["demo --once", "demo --twice", /ended with 2/],
    ['"shipped"', '"lost"', /printed something else/],
    ["200 OK", "200 OK\nA line that is never printed", /printed something else/],
    ["\nscripts/start ", "\nscripts/begin ", /Nothing runs scripts\/begin/],
  ];
  for (const [right, wrong, error] of faults) await assert.rejects(follow(quiet, README.replace(right, wrong)), error);
});
