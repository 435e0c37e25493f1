import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, json, sandbox } from "../support/index.js";

const box = await sandbox({ keyring: false });

const tool = (name, input_schema) => ({ name, description: "Does it", url: "https://example.com/t", input_schema });
const lists = tool("lists", {
  type: "object",
  properties: { a: { type: "array", description: "A" }, b: { type: ["array", "null"], description: "B" } },
});
const union = tool("union", {
  type: "object",
  anyOf: [{ required: ["id"] }],
  properties: { id: { anyOf: [{ type: "string" }, { type: "integer" }], description: "Id" } },
});
const file = await box.toolsetFile({ tools: [lists, union] });
const lint = (...args) => box.run(["lint", "--file", file, ...args]);
const places = ({ findings }, code) =>
  findings.filter((one) => one.code === code).map(({ target, tool, pointer }) => `${target} ${tool} ${pointer}`);

test("every verdict is given, and only the own platform decides the exit code", async () => {
  const { code, json: report } = await lint("--json");
  assert.equal(code, 0);
  assert.deepEqual(
    report.verdicts.map(({ target, ok }) => `${target} ${ok}`),
    ["bridgemcp true", "openai false", "openai-strict false", "anthropic false", "gemini false", "mcp true"],
  );
  assert.ok(report.findings.every(({ code, severity, message }) => code && severity && typeof message === "string"));
});

test("an array without items is flagged for OpenAI and Gemini, by pointer", async () => {
  const { code, json: report } = await lint("--target", "openai,gemini", "--json");
  assert.equal(code, 1);
  assert.deepEqual(places(report, "lint-array-items"), [
    "openai lists /properties/a",
    "openai lists /properties/b",
    "gemini lists /properties/a",
    "gemini lists /properties/b",
  ]);
});

test("only the union at the root is flagged for Anthropic", async () => {
  const { json: report } = await lint("--target", "anthropic", "--json");
  assert.equal(report.findings.length, 1);
  assert.deepEqual(places(report, "lint-root-combinator"), ["anthropic union /anyOf"]);
});

test("a safe fix is shown as a diff", async () => {
  const { stdout } = await lint("lists", "--target", "openai");
  assert.match(stdout, /^error: openai lists \/properties\/a: OpenAI refuses an array without "items"/m);
  assert.match(stdout, /^\+ +"items": \{\}$/m);
});

test("another platform can be the target, and an unknown one is bad usage", async () => {
  const { code, json: report } = await lint("--target", "senler", "--json");
  assert.equal(code, 1);
  assert.equal(places(report, "schema-scalars-unsupported").length, 3);
  const unknown = await lint("--target", "claude");
  assert.equal(unknown.code, 2);
  assert.match(unknown.stderr, /no target "claude".*anthropic/);
});

test("a schema that does not compile fails the own platform", async () => {
  const broken = await box.toolsetFile({ name: "broken", tools: [tool("loop", { $ref: "#" })] });
  const { code, stdout } = await box.run(["lint", "--file", broken]);
  assert.equal(code, 1);
  assert.match(stdout, /bridgemcp loop: This schema refers to itself/);
});

test("arguments are validated by pointer, and sent with their digits", async () => {
  const endpoint = await bridgeMock("a-long-secret", () => json({ content: "done" }));
  const schema = { properties: { size: { $ref: "#/$defs/size" } }, $defs: { size: { type: "integer", enum: [1, 5] } } };
  const path = await box.toolsetFile({ name: "sizes", tools: [{ ...tool("buy", schema), url: endpoint.url() }] });
  const call = (args) =>
    box.run(["call", "buy", "--file", path, "--json", "--args", args], { env: { TOOLDESK_SECRET: "a-long-secret" } });

  const [{ code, pointer }] = (await call('{"size":3}')).json.findings;
  assert.deepEqual([code, pointer, endpoint.requests.length], ["schema-value-enum", "/size", 0]);
  assert.match((await call("{“flag”:1}")).stderr, /curly quote “ at line 1, column 2/);
  await call('{"id":9007199254740993,"price":1.10}');
  assert.match(endpoint.last.text, /"arguments":\{"id":9007199254740993,"price":1\.10\}/);
});
