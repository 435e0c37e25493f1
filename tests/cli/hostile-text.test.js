import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { needs, sandbox } from "../support/index.js";
import { echoEndpoint, echoToolset } from "../support/vault/echo.js";
import { BACKUP } from "../support/vault/shop.js";

const box = await sandbox();

/** A window title, a cleared screen, a clipboard write, an 8-bit CSI, an overwritten line and reversed text. */
const CONTROLS = "\x1b]0;title\x07\x1b[2J\x1b]52;c;eA==\x07\x9b31m\rover\b\x7f\u202eMARK";
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what it looks for.
const ACTS_ON_A_TERMINAL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e]/;
const MARKUP = `]]></failure><injected a="1"/>&amp; '$(touch ran)' \`touch ran\`; touch ran #`;

test("control characters in names, descriptions and replies do not reach the terminal", async () => {
  const endpoint = await echoEndpoint(CONTROLS, "plain");
  const cases = [{ name: CONTROLS, arguments: { [CONTROLS]: CONTROLS }, expect: { contains: `not ${CONTROLS}` } }];
  const input_schema = { type: "object", properties: { [CONTROLS]: { type: "array" } } };
  await box.seed(echoToolset("agentblit", endpoint, { title: CONTROLS, description: CONTROLS, cases, input_schema }));
  await box.ok(["secret", "set", "agentblit"], { stdin: "an-api-key-value" });
  const badNames = box.toolsetFile({ name: "bad", tools: [{ name: CONTROLS }, { name: "fine", [CONTROLS]: 1 }] });
  const tool = "agentblit/echo";

  const commands = [
    ["list", "agentblit"],
    ["call", tool, "--verbose"],
    ["call", tool, "--args", JSON.stringify({ [CONTROLS]: 1 })],
    ["call", tool, "--no-validate", "--curl", "--args", JSON.stringify({ text: CONTROLS })],
    ["call", `agentblit/${CONTROLS}`],
    ["test", "agentblit"],
    ["lint", "agentblit"],
    ["history"],
    ["history", "--show", "1"],
    ["export", "agentblit"],
    ["export", "agentblit", "--format", "senler-console"],
    ["import", badNames, "--dry-run"],
    ["resource", tool],
    ["sync", "agentblit", "--yes"],
    ["vault", "versions", tool, "--diff", "1"],
    ["restore", CONTROLS],
  ];
  for (const args of commands) {
    const [plain, asJson] = await Promise.all([box.run(args, BACKUP), box.run([...args, "--json"], BACKUP)]);
    const output = plain.output + asJson.output;
    assert.doesNotMatch(output, ACTS_ON_A_TERMINAL, `${args[0]}: ${JSON.stringify(output)}`);
    assert.match(output, /MARK/, `${JSON.stringify(args)} must have shown the text`);
  }
  assert.equal((await box.ok(["call", tool, "--json"])).json.calls[0].result.blocks[0].text, CONTROLS);
});

test("markup stays text in a JUnit report", async () => {
  const endpoint = await echoEndpoint(MARKUP + CONTROLS, "plain");
  const cases = [{ name: MARKUP + CONTROLS, arguments: {}, expect: { contains: `not ${MARKUP}` } }];
  const file = box.toolsetFile(echoToolset("bridgemcp", endpoint, { cases }));
  assert.equal((await box.run(["test", "--file", file, "--junit", "report.xml"])).code, 1);
  const report = box.read("report.xml");
  assert.deepEqual([report.match(/<testcase\b/g).length, report.match(/<\/failure>/g).length], [1, 1]);
  assert.match(report, /&lt;injected/);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: XML 1.0 forbids them.
  assert.doesNotMatch(report, /<injected|[\x00-\x08\x0b\x0c\x0e-\x1f]/);
});

test("shell syntax and control characters stay data in a curl command", needs.shell, async () => {
  const endpoint = await echoEndpoint("ok");
  const http = { arguments: { header: { place: "header", name: "X-Note" }, query: { place: "query" } } };
  const file = box.toolsetFile({ ...echoToolset("http", endpoint, { http }), auth: undefined });
  const args = { header: MARKUP, query: MARKUP + CONTROLS, body: MARKUP + CONTROLS };
  const { stdout } = await box.ok([
    "call",
    "echo",
    "--file",
    file,
    "--dry-run",
    "--curl",
    "--args",
    JSON.stringify(args),
  ]);
  assert.equal((await box.exec("sh", ["-c", stdout])).code, 0);
  const { headers, query, json } = endpoint.last;
  assert.deepEqual({ header: headers["x-note"], query: query.get("query"), body: json.body }, args);
  assert.ok(!existsSync(box.path("ran")));
});
