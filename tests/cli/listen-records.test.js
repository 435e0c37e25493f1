// What the listener says of a request, what it keeps, and sending one again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { edit, rename } from "../support/editing.js";
import { freePort, json, mock, sandbox, senlerMock } from "../support/index.js";
import { agentRequest, curl, hmac, listen, verifiesAgent } from "../support/listening.js";

const SECRET = "the-platforms-secret-7731";
const box = await sandbox();
const handler = await mock(() => json({ output: "Shipped" }), { verify: (request) => verifiesAgent(SECRET, request) });
const open = await mock(() => json({ output: "Shipped" }));

const schema = { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] };
const lookup = { name: "lookup", description: "Finds one", url: "https://bot.invalid/hooks", input_schema: schema };
const agent = {
  platform: "custom",
  auth: { type: "signature" },
  signing: {
    headers: [
      { name: "X-Agent-Time", value: "{timestamp}" },
      { name: "X-Agent-Signature", value: "v1={signature}" },
    ],
    signed: "{timestamp}.{body}",
  },
  envelope: { body: { tool: "{tool}", call_id: "{id}", input: "{arguments}", version: 2 }, result: "/output" },
  environments: [{ name: "local", origin: handler.origin }],
  tools: [lookup],
};
const call = (more) => ({ tool: "lookup", call_id: "c_81f3", input: { order_id: "A-1042" }, version: 2, ...more });
const codes = (findings) => findings.map(({ code, pointer }) => [code, pointer].filter(Boolean).join(" "));
const listed = async (name) => (await box.ok(["history", name, "--incoming", "--json"])).json.requests;

async function listening(t, args, options) {
  const listener = await listen(box, args, options);
  t.after(() => listener.child.stop());
  return listener;
}

test("each request gets the verdict that it has earned", async (t) => {
  await box.seed({ ...agent, secret: SECRET });
  const { send } = await listening(t, ["shop", "--env", "local"]);
  const judged = async (body, secret = SECRET) => (await send("/hooks", agentRequest(secret, body))).event;

  const good = await judged(call());
  assert.deepEqual([good.fit, good.proof, good.model_text, good.ok], ["matches", "verified", "Shipped", true]);
  assert.deepEqual([good.received.differences, good.findings, good.calls[0].id], [[], [], "c_81f3"]);

  const forged = await judged(call(), "another-secret");
  assert.deepEqual([forged.fit, forged.proof, forged.status], ["wrong_signature", "wrong", 401]);
  const invalid = await judged(call({ input: { order_id: 7 } }));
  assert.deepEqual([invalid.fit, invalid.findings[0].pointer], ["bad_arguments", "/order_id"]);
  assert.equal((await judged(call({ tool: "other" }))).fit, "unknown_tool");
  assert.equal((await send("/favicon.ico")).event.fit, "not_call");
  assert.equal((await listed("shop")).length, 5);
  assert.deepEqual((await box.ok(["history", "shop", "--json"])).json.runs, []);
});

test("the differences are the platform's, and not a tunnel's or a call's own", async (t) => {
  const { send } = await listening(t, ["shop", "--env", "local"]);
  const request = agentRequest(SECRET, '{"tool":"lookup","call_id":7,"input":{"order_id":"\\u044f"},"tenant":"acme"}');
  const ofTunnel = { "X-Forwarded-For": "192.0.2.1", "Cf-Ray": "8a1", "Ngrok-Trace-Id": "1" };
  Object.assign(request.headers, ofTunnel, { "X-Agent-Region": "eu" });
  request.headers["X-Agent-Signature"] = request.headers["X-Agent-Signature"].replace("v1=", "");
  const { event } = await send("/v2/hooks?debug=1", request);
  assert.deepEqual([event.fit, event.proof], ["differs", "absent"]);
  assert.deepEqual(codes(event.received.differences), [
    "incoming-path",
    "incoming-header-form",
    "incoming-member-type /call_id",
    "incoming-member-ours /version",
    "incoming-member-theirs /tenant",
    "incoming-escapes",
    "incoming-query-theirs",
    "incoming-header-theirs",
  ]);
});

test("the secret is the one that a call would use, and the previous one and none are told apart", async (t) => {
  await box.seed({ ...agent, name: "rotating" });
  const { send } = await listening(t, ["rotating", "--env", "local"]);
  const proofBy = async (secret) => (await send("/hooks", agentRequest(secret, call()))).event.proof;
  assert.equal(await proofBy(SECRET), "no_secret");
  await box.ok(["secret", "set", "rotating"], { stdin: SECRET });
  await box.ok(["secret", "set", "rotating"], { stdin: "the-next-secret-1" });
  assert.deepEqual([await proofBy(SECRET), await proofBy("the-next-secret-1")], ["previous", "verified"]);
  await box.ok(["secret", "set", "rotating", "--env", "local"], { stdin: "the-local-secret-1" });
  assert.deepEqual([await proofBy("the-next-secret-1"), await proofBy("the-local-secret-1")], ["wrong", "verified"]);
});

const byId = { type: "object", properties: { order_id: { type: "string" }, lines: { type: "integer" } } };
for (const [name, toolset] of Object.entries({
  bridgemcp: { platform: "bridgemcp" },
  senler: { platform: "senler" },
  vapi: { platform: "vapi", auth: { type: "bearer" }, envelope_variant: "nested-text" },
  retell: { platform: "retell" },
  "retell with arguments at the root": { platform: "retell", tool: { arguments_at_root: true } },
  "retell by GET": { platform: "retell", tool: { http: { method: "GET" } } },
  agentblit: { platform: "agentblit", base_url: "https://bot.invalid" },
  http: {
    platform: "http",
    auth: { type: "api_key_query", name: "k" },
    tool: { url: "https://bot.invalid/orders/{order_id}", http: { method: "GET" } },
  },
  "a signed URL": { ...agent, signing: { ...agent.signing, signed: "{url}{timestamp}{body}" } },
})) {
  test(`Tooldesk's own call has no difference from itself: ${name}`, async (t) => {
    const { tool, ...settings } = toolset;
    const tools = [{ ...lookup, input_schema: byId, ...tool }];
    const [file, env] = [box.toolsetFile({ ...settings, name: "own", tools }), { TOOLDESK_SECRET: SECRET }];
    const { address, stop, events } = await listening(t, ["--file", file, "--origin", open.origin], { env });
    const args = { order_id: "Я <1>", lines: 2 };
    await box.run(["call", "--file", file, "lookup", "--origin", address, "--args", JSON.stringify(args)], { env });
    await stop();
    const [{ fit, proof, received, calls }] = events("request");
    assert.deepEqual([fit, proof, received.differences], ["matches", "verified", []]);
    assert.deepEqual(JSON.parse(calls[0].arguments), args);
  });
}

test("each of Vapi's calls in one request gets its own row of the answer", async (t) => {
  const file = box.toolsetFile({ name: "voice", platform: "vapi", auth: { type: "bearer" }, tools: [lookup] });
  const rows = await mock(() => json({ results: [{ toolCallId: "b", result: "Second" }] }));
  const { send } = await listening(t, ["--file", file, "--origin", rows.origin], { env: { TOOLDESK_SECRET: SECRET } });
  const toolCallList = ["a", "b"].map((id) => ({ id, name: "lookup", arguments: { order_id: id } }));
  const body = JSON.stringify({ message: { type: "tool-calls", toolCallList } });
  const { event } = await send("/hooks", { headers: { Authorization: "Bearer not-the-key" }, body });
  assert.deepEqual(
    [event.fit, event.calls[0].result.ok, event.calls[1].result.model_text],
    ["wrong_key", false, "Second"],
  );
  assert.ok(codes(event.findings).includes("envelope-row-missing"));
  assert.ok(codes(event.received.differences).includes("incoming-variant"));
});

test("secrets that Tooldesk never stored are hidden by their place, and wherever the answer repeats them", async (t) => {
  const planted = {
    protectedValue: "velvet-otter-9921",
    repeatedKey: "first-of-two-3318",
    nested: "deep inside 5541",
    number: "884213907",
    bearer: "plain-bearer-6610",
    header: "header-key-2207",
    cookie: "cookie-value-7784",
    query: "query/key 4105",
    member: "member-token-1193",
    own: "handlers-cookie-8852",
  };
  const { protectedValue, repeatedKey, nested, number, bearer, header, cookie, query, member, own } = planted;
  const echo = await mock(({ text, headers, url }) => ({
    headers: { "Set-Cookie": `sid=${own}; Path=/`, "X-Echo": protectedValue },
    body: JSON.stringify({ text, headers, url, secret: SECRET, coded: btoa(protectedValue) }),
  }));
  await box.seed({ name: "guarded", platform: "senler", secret: SECRET, tools: [lookup] });
  const { send, stop } = await listening(t, ["guarded", "--origin", echo.origin]);
  const body = `{"tool_name":"lookup","arguments":{"order_id":"A-1042"},"private_data":{"a":"${repeatedKey}"},
    "access_token":"${member}","private_data":{"shop":"${protectedValue}","more":[{"x":"${nested}"}],"n":${number}}}`;
  const headers = { Authorization: `Bearer ${bearer}`, "X-Api-Key": header, Cookie: `theme=dark; session=${cookie}` };
  const { event, body: answer } = await send(`/hooks?api_key=${encodeURIComponent(query)}`, { headers, body });
  assert.ok(answer.includes(protectedValue) && echo.last.text === body, "the traffic itself is not masked");
  await send("/hooks", { headers: { "Content-Type": "application/json" }, body: body.slice(0, -2) });

  const shown = [(await stop()).output, (await box.ok(["history", "--show", String(event.id)])).output];
  shown.push(
    JSON.stringify(await listed("guarded")),
    (await box.ok(["history", "--show", `${event.id}`, "--json"])).output,
  );
  for (const secret of [...Object.values(planted), encodeURIComponent(query), SECRET, btoa(protectedValue)]) {
    for (const text of shown) assert.ok(!text.includes(secret), `${secret} is shown in ${text}`);
  }
  assert.match(shown[1], /Authorization: Bearer \[secret hidden\][\s\S]+"order_id":"A-1042"/);
  box.assertNotOnDisk(...Object.values(planted));
});

test("bodies that are made to be costly or odd are answered and recorded", async (t) => {
  await box.seed({ name: "pressed", platform: "vapi", auth: { type: "bearer" }, secret: SECRET, tools: [lookup] });
  const { send } = await listening(t, ["pressed", "--origin", open.origin]);
  const one = { id: "1", name: "lookup", arguments: {} };
  for (const body of [
    JSON.stringify({ ["k".repeat(500_000)]: Array(50_000).fill("a") }),
    JSON.stringify({
      private_data: Array.from({ length: 300 }, (_, n) => `${"a".repeat(n + 8)}b`),
      x: "a".repeat(200_000),
    }),
    JSON.stringify({ message: { toolCallList: Array(20_000).fill(one) } }),
    `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
    `${"[".repeat(120)}"я"${"]".repeat(120)}`,
    '\ufeff {"private_data":{"":"\\ud800"},"":1e999}',
    Buffer.from(`\ufeff${JSON.stringify({ message: { toolCallList: [one] } })}`, "utf16le"),
    "null",
  ]) {
    const { status, event } = await send("/hooks?%ff=%&=", { headers: { "-": "x", Cookie: ";=;" }, body });
    assert.ok(status === 200 && event.id && event.calls.length <= 100);
  }
});

test("a record follows its tool's rename, and goes with the toolset's history", async (t) => {
  await box.seed({ ...agent, name: "renamed", secret: SECRET });
  const { send } = await listening(t, ["renamed", "--env", "local"]);
  await send("/hooks", agentRequest(SECRET, call()));
  await edit(box, "renamed", (_, tools) => rename(tools.lookup, "find"));
  assert.deepEqual((await listed("renamed"))[0].tools, ["find"]);
  await box.ok(["history", "renamed", "--clear", "--yes"]);
  assert.deepEqual(await listed("renamed"), []);
});

test("sent again, an old request has a new time, id and signature, and a stranger's gets no signature", async (t) => {
  const { send } = await listening(t, ["shop", "--env", "local"]);
  const stale = await send("/hooks", agentRequest(SECRET, call({ context: { caller: 5 } }), 1_700_000_000));
  assert.deepEqual([stale.status, stale.event.proof], [401, "verified"]);
  const again = await box.ok(["history", "--again", String(stale.event.id), "--json"]);
  assert.deepEqual([again.json.model_text, again.json.received.arrival], ["Shipped", "sent_again"]);
  assert.notEqual(handler.last.json.call_id, "c_81f3");
  assert.deepEqual({ ...handler.last.json, call_id: "c_81f3" }, call({ context: { caller: 5 } }));

  const forged = agentRequest("a-strangers-secret", call());
  const refused = await box.run(["history", "--again", String((await send("/hooks", forged)).event.id)]);
  assert.match(refused.stderr, /not signed anew/);
  assert.equal(handler.last.headers["x-agent-signature"], forged.headers["X-Agent-Signature"]);
});

test("sending again obeys the tool's permission, and needs a handler", async (t) => {
  await box.seed({ ...agent, name: "careful", secret: SECRET, tools: [{ ...lookup, permission: "needs_approval" }] });
  const { event } = await (await listening(t, ["careful"])).send("/hooks", agentRequest(SECRET, call()));
  const [again, before] = [["history", "--again", String(event.id)], handler.requests.length];
  assert.match((await box.run([...again, "--yes"])).stderr, /no handler to send it to/);
  assert.equal((await box.run([...again, "--env", "local"])).code, 2);
  assert.equal(handler.requests.length, before);
  await box.ok([...again, "--env", "local", "--yes"]);
  await edit(box, "careful", (_, tools) => Object.assign(tools.lookup, { permission: "blocked" }));
  assert.match((await box.run([...again, "--env", "local", "--yes"])).stderr, /blocked/);
  assert.equal(handler.requests.length, before + 1);
});

test("a mask is never sent: a masked call is made anew with Tooldesk's own values", async (t) => {
  const endpoint = await senlerMock(SECRET, () => json({ status: "shipped" }));
  const { send } = await listening(t, ["guarded", "--origin", endpoint.origin]);
  const body = JSON.stringify({
    tool_name: "lookup",
    arguments: { order_id: "B-7" },
    private_data: { k: "value-5512" },
  });
  const headers = { "X-Webhook-Timestamp": "1", "X-Webhook-Signature": hmac(SECRET, `1.${body}`) };
  const { stderr } = await box.ok(["history", "--again", String((await send("/hooks", { headers, body })).event.id)]);
  assert.match(stderr, /made as Tooldesk makes them/);
  assert.deepEqual([endpoint.last.json.arguments, endpoint.last.json.private_data], [{ order_id: "B-7" }, {}]);

  const forged = await send("/hooks", { headers: { ...headers, "X-Webhook-Timestamp": "2" }, body });
  const before = endpoint.requests.length;
  assert.match((await box.run(["history", "--again", String(forged.event.id)])).stderr, /does not get your secret/);
  assert.equal(endpoint.requests.length, before);

  const { event } = await send("/status?token=a-token-77123");
  assert.match((await box.run(["history", "--again", String(event.id)])).stderr, /cannot be sent again/);
});

test("--capture hands one request to `signature --adopt`, after which Tooldesk's calls are accepted and the platform's match", async (t) => {
  const about = (name) => ({
    user: { name, age: 41 },
    messages: [{ text: "Hello" }],
    callback_token: `t-${name}-7731`,
  });
  await box.seed({
    name: "new",
    platform: "custom",
    auth: { type: "signature" },
    signing: agent.signing,
    tools: [lookup],
    secret: SECRET,
  });
  await edit(box, "new", (file) => Object.assign(file.signing, { signed: "{body}" }));
  const port = String(await freePort());
  const capturing = box.spawn(["listen", "new", "--port", port, "--origin", handler.origin, "--capture"]);
  await capturing.waitFor("Listening on");
  await curl(box, `http://127.0.0.1:${port}/`);
  assert.equal(
    (await curl(box, `http://127.0.0.1:${port}/hooks`, agentRequest(SECRET, call(about("Ann"))))).status,
    200,
  );
  const { code, stdout } = await capturing.result();
  assert.equal(code, 0);
  await box.ok(["signature", "new", "--adopt"], { stdin: stdout });
  await box.ok(["call", "new/lookup", "--origin", handler.origin, "--args", '{"order_id":"A-1"}']);
  assert.deepEqual(handler.last.json.input, { order_id: "A-1" });
  const { send } = await listening(t, ["new", "--origin", handler.origin]);
  const { event } = await send("/hooks", agentRequest(SECRET, call(about("Bob"))));
  assert.deepEqual([event.fit, event.received.differences], ["matches", []]);
});
