import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { AGENT_SECRET, AGENT_TOOLS, agentCall, agentHandler, rawRequest } from "../support/agents.js";
import { json, mock, needs, sandbox } from "../support/index.js";

const box = await sandbox();
const SIGNED = {
  auth: { type: "signature" },
  signing: { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{body}" },
};

function seed(name, endpoint, more) {
  const tools = AGENT_TOOLS.map((tool) => ({ ...tool, url: endpoint.url("/hooks/tools") }));
  return box.seed({ name, platform: "custom", ...SIGNED, secret: AGENT_SECRET, tools, ...more });
}

const exported = async (name) => (await box.ok(["export", name])).json;
const line = ({ lesson }, subject) => lesson.items.find((item) => item.subject === subject);

test("one captured call and its reply teach a toolset to send what the handler accepts", async () => {
  const handler = await agentHandler();
  await seed("bot", handler);
  const refund = ["call", "bot/issue_refund", "--args", '{"amount":5}', "--json"];
  assert.equal((await box.run(refund)).code, 1);

  const { headers, body, raw } = agentCall();
  const reply = await (await fetch(handler.url("/hooks/tools"), { method: "POST", headers, body })).text();
  const learn = ["signature", "bot", "--request", box.write("in.txt", raw), "--reply", box.write("out.txt", reply)];
  const before = await exported("bot");
  const shown = await box.ok(learn);
  assert.match(shown.stdout, /Tool name +\/tool +proved: a tool of yours/);
  assert.match(shown.stdout, /New for each call +\/call_id +a guess/);
  assert.match(shown.stdout, /"call_id": "c_\{id\}"/);
  assert.doesNotMatch(shown.output, /canary|A-1042/i);
  assert.deepEqual(await exported("bot"), before);

  const { ok, adopted, verdict, tool } = (await box.ok([...learn, "--adopt", "--json"])).json;
  assert.deepEqual([ok, adopted, verdict, tool], [true, true, "found", "lookup_order"]);
  for (const _ of [1, 2]) assert.equal((await box.ok(refund)).json.model_text, 'issue_refund ran with {"amount":5}');
  const after = await exported("bot");
  assert.doesNotMatch(JSON.stringify(after), /canary|"assumed":true/i);

  const again = (await box.ok([...learn, "--adopt", "--json"])).json;
  assert.deepEqual([again.verdict, again.adopted, await exported("bot")], ["matches", false, after]);
});

test("a place can be corrected, and one that is not there changes nothing", async () => {
  await seed("places", await mock());
  const learn = (place) => box.run(["signature", "places", "--adopt", "--place", place], { stdin: agentCall().raw });
  const refused = await learn("id=/nowhere");
  assert.deepEqual([refused.code, (await exported("places")).envelope], [2, undefined]);
  assert.match(refused.stderr, /"\/call_id"/);
  assert.equal((await learn("colour=/tool")).code, 2);

  assert.equal((await learn("id=/session_ref")).code, 0);
  const { session_ref, call_id } = (await exported("places")).envelope.body;
  assert.deepEqual([session_ref, call_id], ["{id}", "{ids.call_id}"]);
});

test("the envelope is learned without a secret, and a wrong secret still fails", async () => {
  const handler = await agentHandler();
  await seed("early", handler, { secret: undefined });
  const learn = (...more) => box.run(["signature", "early", "--json", ...more], { stdin: agentCall().raw });
  const unproved = await learn();
  assert.deepEqual([unproved.code, unproved.json.verdict], [1, "no_secret"]);
  assert.equal(line(unproved.json, "signature").standing, "in_doubt");

  await box.ok(["secret", "set", "early"], { stdin: "not-the-platform-secret" });
  const wrong = await learn("--adopt");
  assert.deepEqual([wrong.code, wrong.json.verdict, wrong.json.adopted], [1, "no_match", true]);
  assert.equal((await exported("early")).signing.signed, "{body}");

  await box.ok(["secret", "set", "early"], { stdin: AGENT_SECRET });
  assert.equal((await learn("--adopt")).code, 0);
  await box.ok(["call", "early/lookup_order"]);
});

test("a secret that the platform sends as a token becomes the credential", async () => {
  const Authorization = `Bearer ${AGENT_SECRET}`;
  const handler = await mock(() => json({}), { verify: ({ headers }) => headers.authorization === Authorization });
  await seed("token", handler);
  const learn = () =>
    box.ok(["signature", "token", "--adopt", "--json"], { stdin: rawRequest({ Authorization }, agentCall().body) });
  const first = await learn();
  assert.deepEqual([first.json.verdict, first.json.adopted], ["credential", true]);
  assert.doesNotMatch(first.output, /canary/i);
  await box.ok(["call", "token/lookup_order"]);
  assert.equal((await learn()).json.adopted, false);
  box.assertNotOnDisk(AGENT_SECRET);
});

test("a recipe that would hold a secret is refused with all the rest", async () => {
  await seed("leaky", await mock());
  const { headers, body } = agentCall();
  headers["X-Agent-Signature"] += `;key=${AGENT_SECRET}`;
  const before = await exported("leaky");
  const refused = await box.run(["signature", "leaky", "--adopt", "--json"], { stdin: rawRequest(headers, body) });
  assert.equal(refused.json.error.code, "signature-recipe-holds-secret");
  assert.doesNotMatch(refused.output, /canary/i);
  assert.deepEqual(await exported("leaky"), before);
});

test(
  "a signed URL holds its secret on the wire and in the copied command, and never in the trace",
  needs.shell,
  async () => {
    const token = "canary tøken/1~";
    const verify = ({ headers, url, text }) =>
      headers["x-signature"] ===
      createHmac("sha256", AGENT_SECRET).update(`http://${headers.host}${url}|${text}`).digest("hex");
    const handler = await mock(() => json({}), { verify });
    const tools = [
      { name: "find", url: handler.url("/a b?v=1"), http: { fixed: [{ place: "query", name: "token" }] } },
    ];
    const signing = { ...SIGNED.signing, signed: "{url}|{body}" };
    const file = box.toolsetFile({ platform: "custom", ...SIGNED, signing, tools });
    const env = { TOOLDESK_SECRET: AGENT_SECRET, TOOLDESK_PRIVATE_TOKEN: token };

    const sent = await box.ok(["call", "find", "--file", file, "--json"], { env });
    assert.equal(handler.last.query.get("token"), token);
    assert.doesNotMatch(sent.output, /canary/);
    await box.exec("sh", ["-c", sent.json.exchanges[0].request.curl], { env });
    assert.deepEqual(
      handler.requests.map(({ verified }) => verified),
      [true, true],
    );
  },
);

test("a capture past the limit is refused", async () => {
  await seed("large", await mock());
  const stdin = rawRequest({}, JSON.stringify({ tool: "lookup_order", input: { text: "x".repeat(5 * 2 ** 20) } }));
  const { json: refused } = await box.run(["signature", "large", "--json"], { stdin });
  assert.equal(refused.error.code, "signature-capture-too-large");
});
