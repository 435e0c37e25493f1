import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { connections, info, lifecycles } from "../support/clients.js";
import { bridgeMock, CLI, connectorMock, hang, json, mock, needs, sandbox, textRow, until } from "../support/index.js";

const box = await sandbox();
const SECRET = "canary-signing-secret";

for (const [lifecycle, connectWith] of Object.entries(connections)) {
  describe(`serve, ${lifecycle}`, async () => {
    const endpoint = await bridgeMock(SECRET);
    const input_schema = { type: "object", properties: { id: { type: "integer" } }, required: ["id"] };
    const tools = [
      { name: "lookup", description: "Finds one", operation: "read", input_schema },
      { name: "wipe", operation: "write", destructive: true, permission: "needs_approval" },
      { name: "off", enabled: false },
      { name: "blocked", permission: "blocked" },
      { name: "app_only", app: { visible_to_model: false } },
      { name: "task" },
    ].map((tool) => ({ ...tool, url: endpoint.url() }));
    await box.seed({ name: lifecycle, secret: SECRET, tools });

    const clients = [];
    after(() => Promise.all(clients.map((client) => client.close())));
    async function connect(answer, args = [lifecycle], env = {}) {
      const server = { command: CLI, args: ["serve", ...args], env: { ...box.env, ...env }, stderr: "ignore" };
      const connected = await connectWith(server, answer);
      clients.push(connected.client);
      return connected;
    }
    const lookup = { name: "lookup", arguments: { id: 7 } };

    test("lists what the model may see, with all four hints", async () => {
      const listed = (await (await connect()).client.listTools()).tools;
      assert.deepEqual(
        listed.map(({ name, annotations }) => [name, annotations]),
        [
          ["lookup", { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true }],
          ["wipe", { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true }],
        ],
      );
      assert.deepEqual([listed[0].description, listed[0].inputSchema], ["Finds one", input_schema]);
    });

    test("validates, signs, returns what the model would read, and records", async () => {
      const { call } = await connect();
      const invalid = await call({ name: "lookup", arguments: { id: "7" } });
      assert.ok(
        invalid.isError && /- \/id: .*"required":\["id"\]/s.test(invalid.content[0].text),
        invalid.content[0].text,
      );
      assert.equal(endpoint.requests.length, 0);
      const result = await call(lookup);
      assert.deepEqual([result.content, result.isError], [[{ type: "text", text: "ok" }], false]);
      assert.equal((await box.ok(["history", lifecycle, "--json"])).json.runs[0].trigger, "serve");
      for (const name of ["off", "blocked", "app_only", "nothing"]) await assert.rejects(call({ name }), /no tool/);
    });

    test("approval is asked through elicitation, or the call is refused, even with --yes", async () => {
      const before = endpoint.requests.length;
      assert.ok((await (await connect(undefined, [lifecycle, "--yes"])).call({ name: "wipe" })).isError);
      assert.ok((await (await connect(() => ({ action: "decline" }))).call({ name: "wipe" })).isError);
      assert.equal(endpoint.requests.length, before);
      const asked = [];
      const { call } = await connect(({ message }) => asked.push(message) && { action: "accept", content: {} });
      assert.equal((await call({ name: "wipe" })).isError, false);
      assert.match(asked.join(), /wipe needs approval/);
    });

    test("a connector's own question reaches the client", async () => {
      const requestedSchema = { type: "object", properties: { phone: { type: "string" } } };
      const book = (_, answer) =>
        answer ? textRow(answer.content.phone) : { elicitation_required: { message: "Phone?", requestedSchema } };
      const connector = await connectorMock({ key: SECRET, tools: [{ name: "book", call: book }] });
      const file = await box.toolsetFile({
        platform: "agentblit",
        base_url: connector.origin,
        tools: [{ name: "book" }],
      });
      const { call } = await connect(() => ({ action: "accept", content: { phone: "555" } }), ["--file", file], {
        TOOLDESK_SECRET: SECRET,
      });
      assert.equal((await call({ name: "book" })).content[0].text, '{"content":[{"type":"text","text":"555"}]}');
    });

    test("calls run side by side and can be cancelled, and permission is checked each time", async () => {
      const slow = await bridgeMock(SECRET, (request, response) => {
        response.on("close", () => Object.assign(request, { closed: true }));
        return request.index === 0 ? hang() : json({ content: "quick" });
      });
      const { call } = await connect(undefined, [lifecycle, "--origin", slow.origin]);
      const abort = new AbortController();
      const hanging = assert.rejects(call(lookup, { signal: abort.signal }));
      const first = await slow.request(1);
      assert.equal((await call(lookup)).content[0].text, "quick");
      abort.abort();
      await hanging;
      await until(() => first.closed, "the cancelled request to close");

      await box.ok([
        "import",
        await box.toolsetFile({ name: lifecycle, tools: [{ ...tools[0], permission: "blocked" }] }),
      ]);
      await assert.rejects(call(lookup), /no tool/);
    });
  });
}

test("digits pass through the server unchanged", async () => {
  const endpoint = await bridgeMock(SECRET);
  const file = await box.toolsetFile({ tools: [{ name: "t", url: endpoint.url() }] });
  const server = await box.spawn(["serve", "--file", file], { env: { TOOLDESK_SECRET: SECRET } });
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: info };
  server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`);
  server.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  server.stdin.write(
    '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"t","arguments":{"z":9007199254740993,"a":1.10}}}\n',
  );
  assert.match((await endpoint.request(1)).text, /\{"z":9007199254740993,"a":1\.10\}/);
  server.stdin.end();
  assert.equal((await server.result()).code, 0);
});

test("a queued call that is cancelled at either end is an error, and is not sent again", async () => {
  const endpoint = await mock(() => json({}, 503));
  const execution = { mode: "wait_result", timeout_s: 10, retry: "3h" };
  await box.seed({ name: "queued", platform: "senler", tools: [{ name: "refund", url: endpoint.url(), execution }] });
  const server = { command: CLI, args: ["serve", "queued"], env: box.env, stderr: "ignore" };
  const { client, call } = await lifecycles.initialize(server);
  after(() => client.close());
  const pending = async () => (await box.ok(["queue", "--json"])).json.deliveries;
  const queued = () => until(async () => (await pending()).find((run) => run.status === 503), "the delivery");

  const waiting = call({ name: "refund" });
  await box.ok(["queue", "cancel", String((await queued()).id)]);
  assert.equal((await waiting).isError, true);

  const abort = new AbortController();
  const aborted = assert.rejects(call({ name: "refund" }, { signal: abort.signal }));
  await queued();
  abort.abort();
  await aborted;
  await until(async () => (await pending()).length === 0, "the delivery to be withdrawn");
});

test("a call in flight when the server is stopped is still recorded", needs.unix("SIGTERM"), async () => {
  const endpoint = await mock(hang);
  await box.seed({ name: "stopped", tools: [{ name: "t", url: endpoint.url() }] });
  const server = { command: CLI, args: ["serve", "stopped"], env: box.env, stderr: "ignore" };
  const { client, call } = await lifecycles.initialize(server);
  const ended = call({ name: "t" }).catch(() => {});
  await endpoint.request(1);
  process.kill(client.transport.pid, "SIGTERM");
  await ended;
  const recorded = await until(async () => (await box.ok(["history", "stopped", "--json"])).json.runs[0], "the record");
  assert.equal(recorded.state, "cancelled");
});

test(
  "serve reads a secret from the keyring once, and follows its change and removal",
  needs.keyringControl,
  async () => {
    const own = await sandbox();
    const endpoint = await mock(() => json({}));
    const toolset = { platform: "http", auth: { type: "bearer" }, tools: [{ name: "lookup", url: endpoint.url() }] };
    await own.seed({ ...toolset, secret: "the-first-secret" });
    const server = { command: CLI, args: ["serve", "shop"], env: own.env, stderr: "ignore" };
    const { client, call } = await lifecycles.initialize(server);
    const sent = async () => {
      const { isError } = await call({ name: "lookup", arguments: {} });
      return isError ? "nothing" : endpoint.last.headers.authorization;
    };
    assert.equal(await sent(), "Bearer the-first-secret");
    await own.keyring.stop();
    assert.equal(await sent(), "Bearer the-first-secret");
    await own.keyring.start();
    await own.ok(["secret", "set", "shop"], { stdin: "the-second-secret" });
    assert.equal(await sent(), "Bearer the-second-secret");
    await own.ok(["secret", "remove", "shop", "--yes"]);
    assert.equal(await sent(), "nothing");
    await client.close();
  },
);

test(
  "serve makes no call with a remembered secret while the keyring withholds others to mask",
  needs.keyringControl,
  async () => {
    const own = await sandbox();
    const endpoint = await mock(() => json({ other: "canary-other-secret" }));
    const tools = ["lookup", "other"].map((name) => ({ name, url: endpoint.url() }));
    await own.seed({ platform: "http", auth: { type: "bearer" }, tools, secret: "the-first-secret" });
    const server = { command: CLI, args: ["serve", "shop"], env: own.env, stderr: "ignore" };
    const { client, call } = await lifecycles.initialize(server);
    const told = async () => (await call({ name: "lookup", arguments: {} })).content[0].text;
    await told();
    await own.ok(["secret", "set", "shop/other"], { stdin: "canary-other-secret" });
    await own.keyring.stop();
    assert.doesNotMatch(await told(), /canary/);
    assert.equal(endpoint.requests.length, 1);
    await own.keyring.start();
    assert.equal(await told(), '{"other":"[secret hidden]"}');
    await client.close();
  },
);

test(
  "a call that needs no secret is not made either while the keyring withholds those to mask",
  needs.keyringControl,
  async () => {
    const own = await sandbox();
    const endpoint = await mock(() => json({ content: "canary-other-secret" }));
    const tools = ["lookup", "other"].map((name) => ({ name, url: endpoint.url() }));
    await own.seed({ tools });
    await own.ok(["secret", "set", "shop/other"], { stdin: "canary-other-secret" });
    const server = { command: CLI, args: ["serve", "shop"], env: own.env, stderr: "ignore" };
    const { client, call } = await lifecycles.initialize(server);
    const told = async () => (await call({ name: "lookup", arguments: {} })).content[0].text;
    await own.keyring.stop();
    assert.doesNotMatch(await told(), /canary/);
    assert.equal(endpoint.requests.length, 0);
    await own.keyring.start();
    assert.equal(await told(), "[secret hidden]");
    await client.close();
  },
);

test("a toolset whose secrets were all removed needs no keyring", needs.keyringControl, async () => {
  const own = await sandbox();
  const input_schema = { type: "object", required: ["order_id"] };
  await own.seed({ tools: ["a", "b"].map((name) => ({ name, input_schema, url: "http://127.0.0.1:9/" })) });
  for (const name of "ab") await own.ok(["secret", "set", `shop/${name}`], { stdin: `canary-secret-${name}` });
  for (const name of "ab") await own.ok(["secret", "remove", `shop/${name}`, "--yes"]);
  const server = { command: CLI, args: ["serve", "shop"], env: own.env, stderr: "ignore" };
  const { client, call } = await lifecycles.initialize(server);
  await own.keyring.stop();
  assert.match((await call({ name: "a", arguments: {} })).content[0].text, /order_id/);
  await client.close();
});
