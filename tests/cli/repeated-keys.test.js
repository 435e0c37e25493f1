import assert from "node:assert/strict";
import { test } from "node:test";
import { mock, sandbox } from "../support/index.js";

const box = await sandbox({ keyring: false });
const endpoint = await mock();

const toolset = (members) =>
  box.write(
    "shop.json",
    `{"tooldesk": 1, "name": "shop", "platform": "http", "tools": [{"name": "tool", "url": "${endpoint.url()}",\n${members}}]}`,
  );

async function assertRefused(args, key, line) {
  const { code, stderr } = await box.run(args);
  assert.equal(code, 2, stderr);
  assert.ok(stderr.includes(`"${key}" is repeated at line ${line},`), stderr);
  assert.equal(endpoint.requests.length, 0);
}

test("a toolset file that repeats a key runs no case", async () => {
  const twice = '"cases": [{"expect": {"contains": "a",\n"contains": "b"}}]';
  await assertRefused(["test", "--file", toolset(twice)], "contains", 3);
  await assertRefused(["test", "--file", toolset('"cases": [{}]}], "tools": [{"name": "b"')], "tools", 2);
  const asText = `"cases": [{"arguments": ${JSON.stringify('{"id": 1, "id": 2}')}}]`;
  await assertRefused(["test", "--file", toolset(asText)], "id", 1);
});

test("arguments that repeat a key are not sent, however the key is spelled", async () => {
  const call = (text) => ["call", "tool", "--file", toolset('"description": ""'), "--args", text];
  await assertRefused(call('{"a": [{"id": 1,\n"\\u0069d": 2}]}'), "id", 2);
});

test("every kind of import refuses a repeated key, and names the first", async () => {
  const inputs = [
    ['{"name": "a", "name": "b", "input_schema": {"type": "object",\n"type": "string"}}', "name", 1],
    ['// A comment\n{name: \'a\', input_schema: {},\n"name": "b",}', "name", 3],
    ['Some words\n```json\n{"openapi": "3.1.0", "paths": {"/a": {},\n"/a": {}}}\n```', "/a", 4],
    ['{"name": "a", "input_schema": {}}\n{"name": "b", "input_schema": {}, "name": "c"}', "name", 2],
    [`curl https://shop.example.com/orders --json '{"id": 1, "id": 2}'`, "id", 1],
  ];
  for (const [text, key, line] of inputs) {
    await assertRefused(["convert", box.write("input.txt", text), "--format", "mcp"], key, line);
  }
});

test("one key in two objects, or as a value, is no repeat", async () => {
  const text = '{"id":"id","a":{"id":1},"b":[{"id":2},{"id":"\\"id\\":"}]}';
  await box.ok(["call", "tool", "--file", toolset('"description": ""'), "--args", text]);
  assert.equal(endpoint.last.text, text);
});
