import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { freePort, hang, mock, needs, sandbox, until } from "../support/index.js";
import { APIS, modelMock } from "../support/models.js";

const KEY = "sk-trials-0123456789abcdef";
const box = await sandbox({ keyring: false });
const endpoint = await mock(() => ({ body: "never" }));
const input_schema = {
  type: "object",
  properties: { id: { type: "string" }, n: { type: "number" } },
  required: ["id"],
};
const tools = ["get_order", "get_shipment"].map((name) => ({
  name,
  description: { en: `Does ${name}`, ru: `Делает ${name}` },
  url: endpoint.url(),
  input_schema,
}));

const call = (name, given = { id: "A-1" }) => ({ name, arguments: given });
const calls = (...all) => ({ calls: all });
const order = (prompt, more) => ({ prompt, expect: { tool: "get_order" }, ...more });
const argsFor = (trials, flags) => ["try", "--file", box.toolsetFile({ tools, trials }), ...flags];
const run = (model, trials, ...flags) => box.run(argsFor(trials, flags), { env: model.env("openai") });
const results = ({ json }) => json.trials.map((trial) => trial.result);

function junit(name) {
  assert.equal(XMLValidator.validate(box.read(name)), true);
  return new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(box.read(name)).testsuites;
}

test("each kind of choice has its verdict, and no tool is called", async () => {
  const expect = { tool: "get_order", arguments: { n: 1 } };
  const table = [
    ["right", calls(call("get_order", '{"id":"free","n":1.0}'))],
    ["wrong_tool", calls(call("get_shipment"))],
    ["wrong_tool", calls(call("made_up"))],
    ["no_tool", { text: "I cannot." }],
    ["extra_call", calls(call("get_shipment"), call("get_order", { id: "A-1", n: 1 }))],
    ["invalid_arguments", calls(call("get_order", { n: 1 }))],
    ["other_arguments", calls(call("get_order", '{"id":"A-1","n":1.0000000000000000001}'))],
    ["other_arguments", calls(call("get_order"))],
    ["not_json", calls(call("get_order", '{"id":'))],
    ["error", { text: "Let me", cutOff: true }],
    ["right", { text: "Welcome." }, {}],
    ["unwanted_tool", calls(call("get_order")), {}],
  ];
  const model = await modelMock(({ prompt }) => table[Number(prompt)][1], { key: KEY });
  const trials = table.map((row, index) => ({ prompt: String(index), expect: row[2] ?? expect }));
  const { code, json, output } = await run(model, trials, "--json", "--junit", "out/all.xml");
  assert.deepEqual(
    json.trials.map((trial) => trial.runs[0].verdict),
    table.map(([verdict]) => verdict),
  );
  assert.deepEqual([code, json.summary], [1, { passed: 2, failed: 9, errors: 1, skipped: 0 }]);
  assert.deepEqual(json.totals[0].score, { right: 2, judged: 11, errors: 1 });
  assert.equal(json.totals[0].confusions[0].message, "The model took get_shipment for get_order in 1 of 9 runs.");
  const { tests, failures, errors } = junit("out/all.xml");
  assert.deepEqual([tests, failures, errors], ["12", "9", "1"]);
  assert.ok(!(output + box.read("out/all.xml")).includes(KEY));
  assert.deepEqual([endpoint.requests.length, existsSync(box.vault)], [0, false]);
});

test("a lower share is met exactly, and never by a trial with an error", async () => {
  const seen = {};
  const model = await modelMock(({ prompt }) => {
    seen[prompt] = (seen[prompt] ?? 0) + 1;
    if (prompt === "cut" && seen[prompt] === 1) return { cutOff: true };
    return calls(call(seen[prompt] > 7 ? "get_shipment" : "get_order"));
  });
  const trials = [order("a", { share: 0.7 }), order("b", { share: 0.71 }), order("c"), order("cut", { share: 0.1 })];
  assert.deepEqual(results(await run(model, trials, "--runs", "10", "--json")), [
    "passed",
    "failed",
    "failed",
    "error",
  ]);
});

test("two trials with one prompt have the same two names in the terminal and in JUnit", async () => {
  const model = await modelMock(({ system }) => calls(call(system ? "get_shipment" : "get_order")));
  const { stdout } = await run(model, [order("a"), order("a", { system: "Be brief" })], "--junit", "twice.xml");
  assert.match(stdout, /^pass {2}a {2}.*\nFAIL {2}a \(2\) /);
  assert.deepEqual(
    junit("twice.xml").testsuite.testcase.map(({ name }) => name),
    ["a", "a (2)"],
  );
});

test("a wrong key stops the run after one request, and every trial is an error", async () => {
  const model = await modelMock(() => calls(call("get_order")), { key: KEY });
  const args = argsFor([order("a"), order("b")], ["--runs", "5", "--junit", "key.xml"]);
  const { code, stderr } = await box.run(args, {
    env: { ...model.env("openai"), TOOLDESK_MODEL_KEY: "sk-another-key" },
  });
  assert.deepEqual([code, model.requests.length], [3, 1]);
  assert.match(stderr, /key/);
  assert.deepEqual([junit("key.xml").errors, junit("key.xml").failures], ["2", "0"]);
  const env = { ...model.env("openai"), TOOLDESK_MODEL_URL: `http://127.0.0.1:${await freePort()}/v1` };
  assert.equal((await box.run(args, { env })).code, 3);
});

test("what cannot be run is bad input, and nothing is sent", async () => {
  const model = await modelMock();
  for (const [trials, flags, words] of [
    [[], [], /no saved trials/],
    [[order("a")], ["--runs", "0"], /from 1 to 100/],
    [[order("a")], ["--runs", "101"], /from 1 to 100/],
    [[order("a"), { prompt: "b", expect: { tool: "get_ordre" } }], [], /get_ordre/],
    [[], ["--prompt", " "], /needs a prompt/],
    [[order("a")], ["--junit", "."], /Cannot write/],
    [[order("a")], ["--junit", `${box.write("a-file", "")}/report.xml`], /Cannot write/],
  ]) {
    const { code, stderr } = await run(model, trials, ...flags);
    assert.equal(code, 2, stderr);
    assert.match(stderr, words);
  }
  assert.equal(model.requests.length, 0);
});

test("one prompt prints the choice on every API, safe for a terminal", async () => {
  const model = await modelMock(() => ({ text: "\u001b[2JHi\n::error::x", ...calls(call("get_order")) }));
  for (const api of APIS) {
    const { stdout } = await box.ok(argsFor([], ["--prompt", "Where?", "--system", "Be brief"]), {
      env: model.env(api),
    });
    assert.ok(stdout.startsWith('→ get_order {"id":"A-1"}\n      > \\u001b[2JHi\n      > ::error::x\n'), stdout);
    assert.deepEqual([model.asked.at(-1).prompt, model.asked.at(-1).system], ["Where?", "Be brief"]);
  }
  model.answer = () => calls(call("get_order", {}));
  assert.equal((await run(model, [], "--prompt", "Where?")).code, 1);
});

test("both languages are compared, and a large run is announced without waiting for an answer", async () => {
  const model = await modelMock((asked) =>
    calls(call(/Does/.test(asked.tools[0].description) ? "get_order" : "get_shipment")),
  );
  const { code, stdout, stderr } = await run(model, [order("a")], "--language", "both", "--runs", "51");
  assert.deepEqual([code, model.requests.length], [1, 102]);
  assert.match(stderr, /102 requests, about \d\d0{2,3} tokens/);
  assert.match(stdout, /English descriptions: 51 of 51 right\. Russian: 0 of 51\./);
});

test("a tool that is renamed by hand in a linked file keeps its trial, and lint says that CI will not", async () => {
  const [own, model] = [await sandbox(), await modelMock(() => calls(call("find_order")))];
  const path = own.toolsetFile({ tools, trials: [order("a")] });
  await own.ok(["link", path]);
  own.write(path, own.read(path).replace('"name": "get_order"', '"name": "find_order"'));
  await own.ok(["try", "shop"], { env: model.env("openai") });
  assert.match((await own.run(["lint", "shop"])).stdout, /still expects get_order, which is now find_order/);
  assert.equal((await own.run(["try", "--file", path], { env: model.env("openai") })).code, 2);
});

test("Ctrl+C reports what has ended, and a killed run leaves errors in its report", needs.signals, async () => {
  const model = await modelMock(({ prompt }) => (prompt === "quick" ? calls(call("get_order")) : hang()));
  const args = argsFor([order("quick"), order("stuck")], ["--junit", "cut.xml"]);
  const process = box.spawn(args, { env: model.env("openai") });
  await process.waitFor("pass  quick");
  await until(() => model.requests.length === 2, "the second request");
  assert.equal(junit("cut.xml").errors, "1");
  const { code, stdout } = await process.stop("SIGINT");
  assert.deepEqual([code, junit("cut.xml").errors, junit("cut.xml").skipped], [1, "0", "1"]);
  assert.match(stdout, /skip {2}stuck/);
});
