import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, json, mock, needs, sandbox } from "../support/index.js";
import { callsAtOnce, toolsWithSecrets } from "../support/many-secrets.js";
import { PIXEL } from "../support/mcp.js";

const HIDDEN = "[secret hidden]";
const box = await sandbox();
const codes = ({ findings }) => findings.map((finding) => finding.code ?? finding.message.code);

/** An `http` toolset whose one tool, `get`, sends a bearer token. */
async function seeded(name, secret, reply, tool = {}) {
  const endpoint = await mock(reply);
  const tools = [{ name: "get", description: "Gets it", url: endpoint.url(), ...tool }];
  await box.seed({ name, platform: "http", auth: { type: "bearer" }, secret, tools });
  return endpoint;
}

const call = async (tool, options) => (await box.run(["call", tool, "--json"], options)).json;

test("a stored Cookie header hides its session and nothing else", async () => {
  const reply = { user_id: 48151623, order: 4815162342, consent: "accepted", tz: "Europe/Berlin" };
  const endpoint = await seeded("cookie", "a-bearer-token", () => json(reply), {
    http: { fixed: [{ place: "header", name: "Cookie" }] },
  });
  const cookie = "sid=9f8e7d6c5b4a; user_id=48151623; consent=accepted; tz=Europe/Berlin";
  await box.ok(["secret", "set", "cookie/get", "--private", "Cookie"], { stdin: cookie });
  const plain = await call("cookie/get");
  assert.deepEqual([JSON.parse(plain.model_text), codes(plain)], [reply, []]);

  endpoint.handler = () => json({ ...reply, session: "9f8e7d6c5b4a" });
  const echoed = await call("cookie/get");
  assert.deepEqual(JSON.parse(echoed.model_text), { ...reply, session: HIDDEN });
  assert.deepEqual(codes(echoed), ["reply-repeats-protected", "model-text-masked"]);
});

test("a case is judged on the reply as it came, and reported masked", async () => {
  const cases = [
    { name: "text", expect: { contains: "key 12345678" } },
    { name: "number", expect: { json: { "/key": 12345678, "/total": 1234567890 } } },
    { name: "the mask", expect: { contains: HIDDEN } },
    { name: "wrong", expect: { json: { "/note": "other" } } },
  ];
  await seeded("judged", "12345678", () => json({ key: 12345678, total: 1234567890, note: "key 12345678" }), { cases });
  const { json: report, output } = await box.run(["test", "judged", "--json", "--junit", "judged.xml"]);
  assert.deepEqual(
    report.cases.map(({ result }) => result),
    ["pass", "pass", "fail", "fail"],
  );
  assert.deepEqual(JSON.parse(report.cases[3].model_text), { key: HIDDEN, total: 1234567890, note: `key ${HIDDEN}` });
  const { runs } = (await box.ok(["history", "judged", "--json"])).json;
  const stored = await Promise.all(runs.map(({ id }) => box.ok(["history", "--show", String(id), "--json"])));
  assert.equal(stored.length, 4);
  for (const text of [output, box.read("judged.xml"), ...stored.map((run) => run.output)]) {
    assert.doesNotMatch(text, /12345678\b/);
  }
});

test("a secret at the point where a quotation is cut shows no more than any other", async () => {
  const secret = "sk_live_Zq7Xw9k3Jv5Hn8Lm2Pb6Rt4";
  const properties = { key: { type: "string", maxLength: 5 } };
  await seeded("cut", secret, () => json({ note: `${"a ".repeat(90)}${secret}` }), {
    input_schema: { type: "object", properties },
    cases: [{ expect: { json: { "/note": "other" } } }],
  });
  const refused = await box.run(["call", "cut/get", "--args", JSON.stringify({ key: `${"a ".repeat(48)}${secret}` })]);
  const failed = await box.run(["test", "cut"]);
  for (const { output, code } of [refused, failed]) assert.deepEqual([code > 0, /Zq7/.test(output)], [true, false]);
});

test("a case finds the words that escapes spell", async () => {
  const body = String.raw`{"status":"\u0434\u043e\u043c\u0430","at":"a\/b","inner":"{\"k\":\"\\u044f\"}"}`;
  const cases = ["дома", '"status": "дома"', "a/b", '"k":"я"', "\\u0434", "дом\u0430!"].map((contains) => ({
    expect: { contains },
  }));
  await seeded("escapes", "a-bearer-token", () => ({ headers: { "content-type": "application/json" }, body }), {
    cases,
  });
  assert.deepEqual(
    (await box.run(["test", "escapes", "--json"])).json.cases.map(({ result }) => result),
    ["pass", "pass", "pass", "pass", "pass", "fail"],
  );
});

test("a definition is exported as written, or not at all", async () => {
  const endpoint = await mock(() => json({ error: "Wrong password" }));
  const tools = [{ name: "forgot", description: "Use key-4711-canary", url: endpoint.url("/password/forgot") }];
  await box.seed({ name: "words", platform: "http", auth: { type: "bearer" }, secret: "password", tools });
  assert.equal((await box.ok(["export", "words"])).json.tools[0].url, tools[0].url);
  assert.ok((await box.ok(["call", "words/forgot", "--dry-run", "--curl"])).output.includes(tools[0].url));

  await box.ok(["secret", "set", "words"], { stdin: "key-4711-canary" });
  const file = box.write("words.json", "as it was");
  for (const format of ["tooldesk", "openai", "bridgemcp-console"]) {
    const { code, output } = await box.run(["export", "words", "--format", format, "-o", file]);
    assert.equal(code, 2);
    assert.match(output, /description\.en.*"forgot"/);
    assert.doesNotMatch(output, /canary/);
  }
  assert.equal(box.read("words.json"), "as it was");

  const server = box.spawn(["serve", "words"]);
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  for (const message of [
    { id: 1, method: "initialize", params: hello },
    { id: 2, method: "tools/list" },
  ]) {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  }
  await server.waitFor('"tools":[]');
  assert.match((await server.stop()).stderr, /description\.en of "forgot"/);
});

test("a short password in a Basic header, and a key in HTML, are hidden", async () => {
  const endpoint = await mock(({ headers }) => json({ got: headers.authorization }));
  const tools = [{ name: "get", url: endpoint.url() }];
  await box.seed({ name: "basic", platform: "http", auth: { type: "basic", username: "bob" }, secret: "pw1", tools });
  assert.deepEqual(JSON.parse((await call("basic/get")).model_text), { got: `Basic ${HIDDEN}` });

  await seeded("html", `k&y<7>'canary"`, () => ({ body: "<p>Bad key k&amp;y&lt;7&gt;&#39;canary&quot;</p>" }));
  assert.equal((await call("html/get")).model_text, `<p>Bad key ${HIDDEN}</p>`);
});

test("an image is whole whatever its base64 spells, unless it holds a secret", async () => {
  const image = (...more) => ({
    headers: { "content-type": "image/png" },
    body: Buffer.concat([Buffer.from(PIXEL, "base64"), ...more]),
  });
  const endpoint = await seeded("image", "QVR4", () => image());
  assert.ok(JSON.stringify(await call("image/get")).includes(PIXEL));

  await box.ok(["secret", "set", "image"], { stdin: "key-4711-canary" });
  endpoint.handler = () => image(Buffer.from("key-4711-canary"));
  const run = await call("image/get");
  assert.doesNotMatch(JSON.stringify(run), /iVBOR/);
  assert.ok(codes(run).includes("reply-repeats-secret"));
});

test(
  "every tool's secret is hidden in any tool's reply, through changes and a wiped keyring",
  needs.keyringControl,
  async () => {
    const own = await sandbox();
    let echo = "";
    const endpoint = await mock(() => json({ echo }));
    const secrets = await toolsWithSecrets(own, endpoint.origin, 210);
    const shown = async (text, options) => {
      echo = text;
      return JSON.parse((await own.ok(["call", "many/tool_0", "--json"], options)).json.model_text).echo;
    };
    assert.equal(await shown(secrets.join(" ")), secrets.map(() => HIDDEN).join(" "));

    await own.ok(["secret", "set", "many/tool_209", "--private", "X-Key"], { stdin: "pw9" });
    assert.equal(await shown(`pw9 ${secrets[208]} ${secrets[209]}`), `${HIDDEN} ${HIDDEN} ${secrets[209]}`);
    assert.match((await own.ok(["doctor"])).output, /no leftover items/);

    const { id } = JSON.parse(readFileSync(join(own.vault, "vault.json")));
    await own.keyring.remove(`${id}/fingerprints`);
    assert.equal(await shown(secrets[205]), HIDDEN);

    const env = { TOOLDESK_PASSPHRASE: "a long passphrase" };
    await own.ok(["vault", "passphrase"], { stdin: env.TOOLDESK_PASSPHRASE });
    assert.deepEqual(await own.keyring.items(), []);
    assert.equal(await shown(secrets[205], { env }), HIDDEN);
  },
);

test("200 calls at once, on tools with a secret each, all succeed", async () => {
  const own = await sandbox();
  const endpoint = await mock(({ headers }) => json({ key: headers["x-key"] }));
  const secrets = await toolsWithSecrets(own, endpoint.origin, 200);
  const { results } = await callsAtOnce(own, 200);
  assert.deepEqual(
    results.map(({ isError, content }) => [isError, content[0].text]),
    secrets.map(() => [false, JSON.stringify({ key: HIDDEN })]),
  );
  assert.deepEqual(endpoint.requests.map(({ headers }) => headers["x-key"]).sort(), secrets.toSorted());
});

test("a model that gets its arguments wrong reads the schema as it is written", async () => {
  const password = { type: "string", description: "The new password" };
  const input_schema = { type: "object", properties: { password, kind: { enum: ["a"] } }, required: ["password"] };
  await seeded("schema", "password", () => json({}), { input_schema });
  assert.match((await box.run(["call", "schema/get"])).stderr, /"password" is required/);

  const { client, call } = await lifecycles.initialize({ command: CLI, args: ["serve", "schema"], env: box.env });
  const told = async (given) => (await call({ name: "get", arguments: given })).content[0].text;
  const [missing, quoted] = [await told({}), await told({ kind: "password" })];
  await client.close();
  assert.match(missing, /- \/password: "password" is required/);
  for (const text of [missing, quoted]) assert.ok(text.endsWith(JSON.stringify(input_schema)), text);
});

test("a key is hidden in another case, and in UTF-16 that nothing declares", async () => {
  const key = "sk_live_Zq7Xw9k3Jv5Hn8Lm2Pb6Rt4";
  const endpoint = await seeded("spelled", key, () => json({}));
  for (const reply of [
    { headers: { [key]: "1" } },
    { headers: { "content-type": `application/${key}` }, body: Buffer.from([0, 1, 255]) },
    { body: key.toUpperCase() },
    { headers: { "content-type": "text/plain" }, body: Buffer.from(`Bad ${key}`, "utf16le") },
  ]) {
    endpoint.handler = () => reply;
    assert.doesNotMatch(JSON.stringify(await call("spelled/get")).replaceAll("\\u0000", ""), /zq7x/i);
  }
});

test("a reply of nothing but secrets is hidden whole, in 1 GiB", async () => {
  const body = `[${"7,".repeat(15 * 2 ** 20)}7]`;
  await seeded("dense", "7", () => ({ headers: { "content-type": "application/json" }, body }));
  const { json: run } = await box.runWithin([`--data=${2 ** 30}`], ["call", "dense/get", "--json"]);
  assert.equal(JSON.parse(run.model_text), HIDDEN);
  assert.ok(codes(run).includes("reply-repeats-too-often"));
});

test("a key in a URL that the platform needs whole is exported only after a yes", async () => {
  const url = "https://hooks.example.com/tool?api_key=Zq7Xw9k3Jv5Hn8Lm2Pb6";
  await box.seed({ name: "hook", tools: [{ name: "notify", url }] });
  const file = box.toolsetFile({ platform: "mcp", base_url: url, tools: [{ name: "notify" }] });
  for (const args of [
    ["export", "hook"],
    ["export", "--file", file],
    ["convert", box.toolsetFile({ name: "other", tools: [{ name: "notify", url }] }), "--format", "tooldesk"],
  ]) {
    const { code, output } = await box.run(args);
    assert.deepEqual([code, /Zq7Xw9k3/.test(output), /at "api_key"/.test(output)], [2, false, true], output);
    assert.ok((await box.ok([...args, "--yes"])).stdout.includes(url));
  }
  assert.match((await box.ok(["export", "hook", "--format", "openai"])).stdout, /notify/);
});
