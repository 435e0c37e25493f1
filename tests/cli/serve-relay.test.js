// What an MCP server behind `serve` says reaches the client as it was said.
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { LoggingMessageNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { connections, lifecycles, servingOnPort } from "../support/clients.js";
import { CLI, hang, needs, sandbox, until } from "../support/index.js";
import { bareServer } from "../support/mcp.js";
import { EVERY_BLOCK, FORMS, LOG, PROGRESS, relayedServer } from "../support/relayed.js";
import { stdioServer } from "../support/stdio.js";

const SECRET = "canary-upstream-key";
const box = await sandbox();
await box.seed({
  platform: "mcp",
  base_url: (await relayedServer()).url("/mcp"),
  auth: { type: "bearer" },
  secret: SECRET,
});
await box.ok(["sync", "shop"]);

const clients = [];
after(() => Promise.all(clients.map((client) => client.close())));
async function connect(connection, answer, args = ["shop"]) {
  const server = { command: CLI, args: ["serve", ...args], env: box.env, stderr: "ignore" };
  const connected = await connections[connection](server, answer);
  clients.push(connected.client);
  return connected;
}

for (const connection of Object.keys(connections)) {
  describe(connection, async () => {
    const asked = [];
    const content = { username: "ann", email: "ann@example.com", score: 0.25, titledMulti: ["value2"] };
    const { client, call } = await connect(connection, (form) => asked.push(form) && { action: "accept", content });
    const isStateless = connection.startsWith("stateless");

    test("every kind of block", async () => {
      const result = await call({ name: "test_multiple_content_types" });
      assert.deepEqual([result.content, result.structuredContent], [EVERY_BLOCK, { count: 6 }]);
    });

    test("progress", async () => {
      const heard = [];
      // The 1.x client drops progress that it reads together with the result, so this listens below it.
      const { onmessage } = client.transport;
      client.transport.onmessage = (message, extra) => {
        if (message.method === "notifications/progress") heard.push(message.params);
        else onmessage(message, extra);
      };
      await call({ name: "test_tool_with_progress" });
      await call({ name: "test_tool_with_progress", _meta: { progressToken: "mine" } });
      assert.deepEqual(
        heard,
        PROGRESS.map((step) => ({ progressToken: "mine", ...step })),
      );
    });

    test("log messages from the level that the client asks for, masked", async () => {
      const heard = [];
      const kind = isStateless ? "notifications/message" : LoggingMessageNotificationSchema;
      client.setNotificationHandler(kind, ({ params }) => void heard.push(params));
      await call({ name: "test_tool_with_logging" });
      assert.deepEqual(heard.splice(0), isStateless ? [] : LOG);

      if (!isStateless) await client.setLoggingLevel("info");
      const _meta = isStateless ? { "io.modelcontextprotocol/logLevel": "info" } : {};
      await call({ name: "test_tool_with_logging", arguments: { also: `key ${SECRET}` }, _meta });
      assert.deepEqual(heard.slice(0, -1), LOG.slice(1));
      assert.match(heard.at(-1).data, /^key (?!canary)/);
    });

    test("forms and their answers", async () => {
      for (const [name, form] of Object.entries(FORMS)) {
        const result = await call({ name });
        assert.deepEqual([asked.at(-1).message, asked.at(-1).requestedSchema], ["Fill this in", form]);
        assert.deepEqual(JSON.parse(result.content[0].text), { action: "accept", content });
      }
    });
  });
}

test("a form is withdrawn when its call is cancelled", async () => {
  const signals = [];
  const { call } = await connect("initialize", (_, { signal }) => {
    // The 1.x client does not hear the withdrawal of a request whose id is 0.
    return signals.push(signal) === 1 ? { action: "decline" } : hang();
  });
  await call({ name: "test_elicitation" });
  const abort = new AbortController();
  const cancelled = assert.rejects(call({ name: "test_elicitation" }, { signal: abort.signal }));
  await until(() => signals.length === 2, "the form");
  abort.abort();
  await cancelled;
  await until(() => signals[1].aborted, "the form to be withdrawn");
});

test(
  "a form that its client has left, or its server has given up, holds up no other call of a program",
  needs.programs,
  async () => {
    const tools = ["ask", "ask_briefly", "count"].map((name) => ({ name }));
    const file = await box.toolsetFile({ ...stdioServer(box, "initialize").toolset, fixed: [], tools });
    const server = await servingOnPort({ command: CLI, args: ["serve", "--file", file, "--allow-run"], env: box.env });
    const forms = [];
    const neverAnswer = (_, extra) => forms.push(extra) && hang();
    const [leaving, staying] = await Promise.all([0, 1].map(() => lifecycles.initialize(server, neverAnswer)));
    clients.push(staying.client);

    const left = assert.rejects(leaving.call({ name: "ask" }));
    await until(() => forms.length === 1, "the form");
    await leaving.client.close();
    await left;
    assert.equal((await staying.call({ name: "count" })).content[0].text, "1");

    assert.match((await staying.call({ name: "ask_briefly" })).content[0].text, /timed out/);
    assert.equal((await staying.call({ name: "count" })).content[0].text, "2");
  },
);

test("a block that MCP does not define comes as text, and costs no other", async () => {
  const content = [{ type: "video", url: "test://clip" }, EVERY_BLOCK[0]];
  const upstream = await bareServer({ call: () => ({ content }) });
  const file = await box.toolsetFile({ platform: "mcp", base_url: upstream.url("/mcp"), tools: [{ name: "t" }] });
  const result = await (await connect("initialize", undefined, ["--file", file])).call({ name: "t" });
  assert.deepEqual(result.content, [{ type: "text", text: JSON.stringify(content[0]) }, content[1]]);
});
