import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { ORDER_SCHEMA, SECRET } from "../support/checkup.js";
import {
  bridgeMock,
  connectorMock,
  freePort,
  hang,
  json,
  mock,
  needs,
  sandbox,
  senlerMock,
  textRow,
  until,
} from "../support/index.js";

const bare = await sandbox({ keyring: false, env: { TOOLDESK_SECRET: SECRET } });
const ORDER = '{"id":9007199254740993,"total":1.10,"tier":"gold","items":[{"a/b":null}]}';
const known = { order_id: "A-1" };

const shop = () =>
  bridgeMock(SECRET, ({ json: call }) => {
    const id = call.arguments.order_id;
    if (id === "slow") return sleep(60, json({ content: "late" }));
    if (id === "stuck") return hang();
    return id === "A-1" ? json({ content: ORDER }) : json({ content: `No <order> & \u001b${SECRET}`, isError: true });
  });

function file(url, cases, tool, toolset) {
  const tools = [{ name: "lookup", url, signed: true, input_schema: ORDER_SCHEMA, cases, ...tool }];
  return bare.toolsetFile({ tools, ...toolset });
}

const run = (path, ...flags) => bare.run(["test", "--file", path, "--json", ...flags]);
const results = ({ json: report }) => report.cases.map((one) => one.result);
const numbered = (count) => Array.from({ length: count }, (_, index) => ({ arguments: { order_id: String(index) } }));

test("each kind of expectation passes and fails by itself, with no vault", async () => {
  const expectations = [
    [{}, null],
    [{ ok: false }, /Expected a failure/],
    [{ status: 200, contains: "gold", max_ms: 60000 }, null],
    [{ status: 201 }, /Expected status 201, got 200/],
    [{ contains: "silver" }, /does not contain "silver"/],
    [{ json: { "/id": "BIG3", "/total": 1.1, "/items/0/a~1b": null, "/content": ORDER } }, null],
    [{ json: { "/id": "BIG2" } }, /Expected 9007199254740992 at "\/id", got 9007199254740993/],
    [{ json: { "/total": "1.10" } }, /got 1\.10/],
    [{ json: { "/absent": null } }, /nothing there/],
  ];
  const cases = [
    ...expectations.map(([expect, reason]) => [{ arguments: known, expect }, reason]),
    [{ arguments: { order_id: "slow" }, expect: { max_ms: 20 } }, /within 20 ms/],
    [{ arguments: { order_id: "B" } }, /Expected a success/],
    [{ arguments: {}, expect: { ok: false } }, /schema refuses/],
    [{ arguments: {}, validate: false, expect: { ok: false, contains: "No <order>" } }, null],
  ];
  const endpoint = await shop();
  const path = file(
    endpoint.url(),
    cases.map(([one]) => one),
  );
  bare.write(path, bare.read(path).replace(/"BIG(\d)"/g, "900719925474099$1"));
  const { code, json: report, output } = await run(path);
  assert.equal(code, 1);
  for (const [index, [, reason]] of cases.entries()) {
    const { result, reasons } = report.cases[index];
    assert.equal(result, reason ? "fail" : "pass", `case ${index}: ${reasons}`);
    if (reason) assert.match(reasons[0], reason);
  }
  assert.equal(endpoint.requests.length, cases.length - 1);
  assert.ok(!output.includes(SECRET));
  assert.ok(!existsSync(bare.vault));
});

test("pointers and text reach into the parts of a connector's result", async () => {
  const connector = await connectorMock({ key: SECRET, tools: [{ name: "lookup", call: () => textRow(ORDER) }] });
  const cases = [{ arguments: known, expect: { contains: '"tier":"gold"', json: { "/tier": "gold" } } }];
  assert.equal((await run(file("", cases, {}, { platform: "agentblit", base_url: connector.origin }))).code, 0);
});

test("bad input exits 2 before anything is sent", async () => {
  const endpoint = await shop();
  const good = { name: "good", arguments: known };
  const refuses = async (pending, pattern) => {
    const { code, stderr } = await pending;
    assert.equal(code, 2, stderr);
    assert.match(stderr, pattern);
  };
  await refuses(run(file(endpoint.url(), [good, { expect: { contain: "x" } }])), /expect\.contain\b/);
  await refuses(run(file(endpoint.url(), [good, { expect: { json: { tier: 1 } } }])), /lookup.*not a JSON pointer/);
  await refuses(run(file(endpoint.url(), [{ instance: "gone" }])), /gone/);
  await refuses(run(file(endpoint.url(), [])), /no saved cases/);
  await refuses(run(file(endpoint.url(), [good]), "--case", "other"), /no case named "other"/);
  await refuses(run(file(endpoint.url(), [good]), "--jobs", "0"), /--jobs/);
  await refuses(run(file(endpoint.url(), [good], { permission: "needs_approval" })), /needs approval/);
  await refuses(run(file(endpoint.url(), [good], { permission: "blocked" })), /blocked/);
  const tools = ["first", "second"].map((name) => ({ name, url: endpoint.url(), signed: true, cases: [good] }));
  const env = { TOOLDESK_SECRET: undefined };
  await refuses(bare.run(["test", "--file", bare.toolsetFile({ tools })], { env }), /TOOLDESK_SECRET_FIRST/);
  assert.equal(endpoint.requests.length, 0);
});

test("a dead endpoint fails even a case that expects failure, and exits 3", async () => {
  const outcome = await run(
    file(`http://127.0.0.1:${await freePort()}/`, [{ arguments: known, expect: { ok: false } }]),
  );
  assert.deepEqual([outcome.code, results(outcome)], [3, ["fail"]]);
});

test("cases go in order over one connection, or several at once with --jobs", async () => {
  const ports = new Set();
  const endpoint = await bridgeMock(SECRET, (_, response) => {
    ports.add(response.socket.remotePort);
    return json({});
  });
  const cases = numbered(50);
  assert.equal((await run(file(endpoint.url(), cases))).code, 0);
  assert.deepEqual(
    endpoint.requests.map((request) => ({ arguments: request.json.arguments })),
    cases,
  );
  assert.equal(ports.size, 1);

  // It answers nobody until all four have arrived.
  const gate = await bridgeMock(SECRET, () => gate.request(4).then(() => json({})));
  const { json: report } = await run(file(gate.url(), numbered(4)), "--jobs", "4");
  assert.deepEqual(
    report.cases.map(({ name, result }) => `${name} ${result}`),
    ["#1 pass", "#2 pass", "#3 pass", "#4 pass"],
  );
});

test("a case makes one attempt unless fast-forwarded", async () => {
  const endpoint = await senlerMock(SECRET, ({ index }) => json({ tier: "gold" }, index < 2 ? 503 : 200));
  const execution = { mode: "background", retry: "5m" };
  const path = file(
    endpoint.url(),
    [{ arguments: known, expect: { contains: "gold" } }],
    { execution },
    { platform: "senler" },
  );
  assert.deepEqual([(await run(path)).code, endpoint.requests.length], [1, 1]);
  assert.deepEqual([(await run(path, "--fast-forward")).code, endpoint.requests.length], [0, 3]);
});

test("the JUnit report is valid XML whatever the texts hold, and has no secret", async () => {
  const endpoint = await shop();
  const cases = [
    { name: 'a "<b>" & ]]>', arguments: known },
    { name: "unknown", arguments: { order_id: "B" } },
  ];
  const tools = [
    { name: "lookup", url: endpoint.url(), cases },
    { name: "closed", url: endpoint.url(), permission: "blocked", cases },
  ];
  const { code, stdout } = await bare.run(["test", "--file", bare.toolsetFile({ tools }), "--junit", "out/junit.xml"]);
  assert.equal(code, 1);
  assert.match(stdout, /Passed: 1 · Failed: 1 · Skipped: 2/);
  const xml = bare.read("out/junit.xml");
  assert.equal(XMLValidator.validate(xml), true);
  assert.ok(!xml.includes(SECRET) && !xml.includes("\u001b"));
  const { testsuites } = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" }).parse(xml);
  assert.deepEqual([testsuites.tests, testsuites.failures, testsuites.skipped], ["4", "1", "2"]);
  const [passed, failed] = testsuites.testsuite[0].testcase;
  assert.equal(passed.name, cases[0].name);
  assert.match(failed.failure["#text"], /No <order> &/);
  assert.equal(endpoint.requests.length, 2);
});

test("results appear as they come, and Ctrl-C skips the rest", needs.signals, async () => {
  const endpoint = await shop();
  const cases = ["A-1", "stuck", "A-1"].map((order_id) => ({ arguments: { order_id } }));
  const running = bare.spawn(["test", "--file", file(endpoint.url(), cases)]);
  await running.waitFor("pass  lookup: #1");
  await until(() => endpoint.requests.length === 2, "the second case");
  const { code, stdout } = await running.stop("SIGINT");
  assert.equal(code, 1);
  assert.match(stdout, /Passed: 1 · Failed: 0 · Skipped: 2/);
  assert.equal(endpoint.requests.length, 2);
});

test("from a vault, one tool's or one case's runs go into history", async () => {
  const [box, endpoint] = await Promise.all([sandbox(), shop()]);
  const cases = ["one", "two"].map((name) => ({ name, arguments: known }));
  await box.seed({ secret: SECRET, tools: ["first", "second"].map((name) => ({ name, url: endpoint.url(), cases })) });
  const names = async (...args) =>
    (await box.ok(["test", ...args, "--json"])).json.cases.map(({ tool, name, run }) => `${tool} ${name} ${run}`);
  assert.deepEqual(await names("shop/second"), ["second one 1", "second two 2"]);
  assert.deepEqual(await names("shop", "--case", "two"), ["first two 3", "second two 4"]);
});

test("a tool with no URL or no secret fails alone, in the JUnit report too", async () => {
  const endpoint = await mock(() => json({ content: "ok" }));
  const cases = [{ name: "one" }];
  const tools = [
    { name: "nowhere", cases },
    { name: "keyless", url: endpoint.url("/keyless"), signed: true, cases },
    { name: "whole", url: endpoint.url("/whole"), cases },
  ];
  const { code, stdout } = await bare.run(["test", "--file", bare.toolsetFile({ tools }), "--junit", "alone.xml"], {
    env: { TOOLDESK_SECRET: undefined },
  });
  assert.equal(code, 1);
  assert.match(stdout, /FAIL +nowhere: one\n.*no URL.*\nFAIL +keyless: one\n.*TOOLDESK_SECRET.*\npass +whole: one/i);
  assert.deepEqual(
    endpoint.requests.map(({ path }) => path),
    ["/whole"],
  );
  assert.match(bare.read("alone.xml"), /<testsuites [^>]*tests="3" failures="2"/);
});
