import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";

const box = await sandbox();

test("a search says how far it looked", async () => {
  const endpoint = await mock(() => json({ content: `near ${"x".repeat(17_000)} beyond` }));
  await box.seed({ tools: [{ name: "long", url: endpoint.url() }] });
  await box.ok(["call", "shop/long"]);
  for (const [text, found, reach] of [
    ["near", 1, 16384],
    ["beyond", 0, 16384],
    ["yo", 0, 200],
  ]) {
    const { json: result, stderr } = await box.ok(["history", "--search", text, "--json"]);
    assert.deepEqual([result.runs.length, result.searched_characters], [found, reach]);
    assert.match(stderr, new RegExp(`read the first ${reach} characters`));
  }
  assert.equal((await box.ok(["history"])).stderr, "");
});
