// No number that is given becomes another.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";

const box = await sandbox({ keyring: false });

test("an option refuses a number that it cannot hold", async () => {
  const commands = [
    "history --limit 0.5",
    "test shop --jobs 1,5",
    "serve shop --port 65616",
    "login shop --timeout 0.5",
  ];
  for (const words of commands.map((command) => command.split(" "))) {
    const { code, stderr } = await box.run(words);
    assert.equal(code, 2, stderr);
    assert.ok(stderr.includes(`'${words.at(-1)}' for '${words.at(-2)}`), stderr);
  }
});

test("a toolset file's number that cannot be held is an error that names its key", async () => {
  const keys = {
    "execution.timeout_s": { execution: { timeout_s: 0.5 } },
    "retries.count": { retries: { count: 2 ** 32 + 1 } },
    "expect.max_ms": { cases: [{ name: "a", expect: { max_ms: 0.5 } }] },
    "expect.status": { cases: [{ name: "a", expect: { status: 2 ** 16 + 200 } }] },
  };
  for (const [key, tool] of Object.entries(keys)) {
    const file = box.toolsetFile({ tools: [{ name: "lookup", ...tool }] });
    const { code, output } = await box.run(["lint", "--file", file]);
    assert.equal(code, 2, output);
    assert.ok(output.includes(key), output);
  }
});
