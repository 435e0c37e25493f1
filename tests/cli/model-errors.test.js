import assert from "node:assert/strict";
import { test } from "node:test";
import { hang, sandbox } from "../support/index.js";
import { APIS, modelMock } from "../support/models.js";

const KEY = "sk-test-4f9Xq2LmZ8rT";
const box = await sandbox({ keyring: false });
const input_schema = { type: "object", properties: { id: { type: "string" } } };
const tools = ["find", "track"].map((name) => ({ name, url: "https://shop.example.com/", input_schema }));
const file = box.toolsetFile({ tools, trials: [{ prompt: "Hello" }] });
const run = (model, api, ...flags) => box.run(["try", "--file", file, ...flags], { env: model.env(api) });

test("a refused definition is told with its tool, its field and the vendor's words", async () => {
  const model = await modelMock(() => ({ error: "definition", index: 1, name: "track" }));
  for (const api of APIS) {
    const { code, output } = await run(model, api, "--junit", "report.xml");
    assert.equal(code, 3);
    for (const text of [output, box.read("report.xml")]) assert.match(text, /track.*(missing|Input is invalid)/);
    assert.match(output, /track.*\/properties\/id/);
  }
});

test("a wait is said, and a timeout and an echoed key's refusal are named", async () => {
  const answers = [{ error: "rate_limit" }, { text: "Hello." }, { error: "key" }, hang()];
  const model = await modelMock(({ index }) => answers[index], { key: KEY });
  const waited = await run(model, "gemini");
  assert.equal(waited.code, 0);
  assert.match(waited.stderr, /rate limit is reached\. Waiting 0 s before attempt 2 of 4/);
  assert.match((await run(model, "openai")).output, /refused the key: Incorrect API key provided: \[secret hidden\]/);
  const late = await run(model, "anthropic", "--timeout", "1");
  assert.equal(late.code, 3);
  assert.match(late.output, /timed out after 1 s/);
});
