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
    report.verdicts.map(({ target, ok, verdict }) => `${target} ${ok} ${verdict}`),
    [
      "bridgemcp true as_it_is",
      "openai false on_export",
      "openai-strict false on_export",
      "anthropic false on_export",
      "anthropic-strict false on_export",
      "gemini false on_export",
      "mcp true as_it_is",
    ],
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

test("a fix says what it does to the other verdicts", async () => {
  const plain = tool("plain", { type: "object", properties: { note: { type: "string", description: "Note" } } });
  const path = await box.toolsetFile({ name: "plain", tools: [plain] });
  const args = ["lint", "--file", path, "--target", "openai-strict"];
  assert.match((await box.run(args)).stdout, /gemini goes from "accepted as it is" to "accepted on export"/);
  const { effects } = (await box.run([...args, "--json"])).json.fixes[0];
  assert.deepEqual(effects.at(-1), { target: "gemini", label: "Gemini", before: "as_it_is", after: "on_export" });
});

test("each tool has one of three verdicts, and only the first is exit code 0", async () => {
  const closed = (properties) => ({ type: "object", properties, additionalProperties: false });
  const tools = [
    tool("fine", closed({ a: { type: "string" } })),
    tool("odd", closed({ "filter[id]": { type: "string" } })),
    tool("tree", closed({ child: { $ref: "#" } })),
  ];
  const path = await box.toolsetFile({ name: "three", tools });
  const strict = (...args) => box.run(["lint", "--file", path, "--target", "anthropic-strict", ...args]);
  const report = (await strict("--json")).json;
  assert.deepEqual(
    report.tools.map(({ verdict }) => verdict),
    ["as_it_is", "on_export", "refused"],
  );
  assert.deepEqual(
    report.findings.map(({ basis }) => basis),
    ["reported", "docs"],
  );
  assert.deepEqual(report.verdicts[0].tools, { as_it_is: 1, on_export: 1, refused: 1 });
  for (const [name, code, words] of [
    ["fine", 0, /anthropic-strict +accepted as it is/],
    ["odd", 1, /\[reported by users\]\n {2}on export: .*"filter_id"[\s\S]*anthropic-strict +accepted on export/],
    ["tree", 1, /anthropic-strict +refused/],
  ]) {
    const result = await strict(name);
    assert.equal(result.code, code);
    assert.match(result.stdout, words);
  }
  const exported = (await box.run(["export", "--file", path, "--format", "anthropic-strict", "--json"])).json;
  assert.deepEqual(
    exported.findings.filter(({ tool }) => tool).map(({ tool, severity }) => `${tool} ${severity}`),
    ["odd warning", "tree error"],
  );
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

test("look-alikes and a vendor's limit are warnings, and a trial's unknown tool is an error", async () => {
  const described = (name, description) => ({ ...tool(name), description });
  const reports = Array.from({ length: 127 }, (_, index) => described(`report_${index}`, `Makes report ${index}`));
  const tools = [described("get_order", "Gets an order"), described("get_parcel", "Returns the order."), ...reports];
  const file = await box.toolsetFile({ tools });
  const { findings } = (await box.ok(["lint", "--file", file, "--json"])).json;
  const found = (code) => findings.filter((finding) => finding.code === code);
  assert.equal(found("lint-look-alike").length, 1);
  assert.match(found("lint-look-alike")[0].message, /take get_parcel for get_order/);
  assert.deepEqual(
    found("lint-tool-count").map(({ target, basis }) => `${target} ${basis}`),
    ["openai reported", "openai-strict reported", "anthropic-strict reported"],
  );
  assert.match((await box.ok(["lint", "get_order", "--file", file])).stdout, /take get_parcel for get_order/);

  const trials = [{ prompt: "Where is it?", expect: { tool: "get_odrer" } }];
  const slip = await box.run(["lint", "--file", await box.toolsetFile({ tools: tools.slice(0, 1), trials })]);
  assert.equal(slip.code, 1);
  assert.match(slip.stdout, /"Where is it\?" expects get_odrer, and the toolset has no such tool/);
});
