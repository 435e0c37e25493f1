// The official MCP clients, for tests of `tooldesk serve`.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as InitializingClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as InitializingTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

export const info = { name: "test", version: "1" };

/** The official SDK's client of each lifecycle, connected to `tooldesk serve`. */
export const lifecycles = {
  async initialize(server, answer) {
    const client = new InitializingClient(info, { capabilities: answer ? { elicitation: { form: {} } } : {} });
    if (answer) client.setRequestHandler(ElicitRequestSchema, ({ params }) => answer(params));
    await client.connect(new InitializingTransport(server));
    return { client, call: (params, options) => client.callTool(params, undefined, options) };
  },
  async stateless(server, answer) {
    const capabilities = answer ? { elicitation: { form: {} } } : {};
    const client = new Client(info, { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } });
    if (answer) client.setRequestHandler("elicitation/create", ({ params }) => answer(params));
    await client.connect(new StdioClientTransport(server));
    assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    return { client, call: (params, options) => client.callTool(params, options) };
  },
};
