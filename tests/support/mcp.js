// MCP servers for tests of the client: the official SDK's on each lifecycle, and a bare one that can misbehave.
import { randomUUID } from "node:crypto";
import { json, mock } from "./mock.js";

/** One transparent pixel. */
export const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==";
export const APP_URI = "ui://weather/map";
export const TABLE_FORM = { type: "object", properties: { seats: { type: "integer" } }, required: ["seats"] };

export function textResult(text) {
  return { content: [{ type: "text", text }] };
}

/** The JSON-RPC method of each request that a mock received, or else its HTTP method. */
export function methods(server) {
  return server.requests.map((request) => (request.text ? (request.json.method ?? "answer") : request.method));
}

async function addCommonTools(server) {
  const { z } = await import("zod");
  const forecast = {
    title: "Forecast",
    description: "Tells the weather in a city.",
    inputSchema: z.object({ city: z.string() }),
    outputSchema: z.object({ degrees: z.number() }),
    annotations: { readOnlyHint: true, openWorldHint: false },
  };
  const app = { uri: APP_URI, mimeType: "text/html;profile=mcp-app", text: "<!doctype html><p>Weather map</p>" };
  server.registerResource("map", APP_URI, { mimeType: app.mimeType }, () => ({ contents: [app] }));
  server.registerTool("forecast", forecast, ({ city }) => ({
    content: [
      { type: "text", text: `Sunny in ${city}` },
      { type: "image", mimeType: "image/png", data: PIXEL },
    ],
    structuredContent: { degrees: 21.5 },
  }));
  server.registerTool("fail", { description: "Always fails." }, () => ({ ...textResult("No luck"), isError: true }));
}

/** SDK 1.x, with `initialize` and sessions. `restart()` makes it forget them; `cancelled` counts aborted calls. */
export async function sessionServer({ jsonReplies = false, admits = () => true } = {}) {
  const { McpServer } = await import("@modelcontextprotocol/sdk/server/mcp.js");
  const { StreamableHTTPServerTransport } = await import("@modelcontextprotocol/sdk/server/streamableHttp.js");
  const sessions = new Map();

  async function open() {
    const server = new McpServer({ name: "weather", version: "1.2.3" });
    await addCommonTools(server);
    server.registerTool("book", { description: "Books a table." }, async ({ requestId }) => {
      // With JSON replies a question can only go on the server's own stream.
      const options = jsonReplies ? {} : { relatedRequestId: requestId };
      const answer = await server.server.elicitInput(
        { message: "For how many?", requestedSchema: TABLE_FORM },
        options,
      );
      return textResult(`${answer.action} ${answer.content?.seats ?? ""}`.trim());
    });
    server.registerTool("wait", { description: "Never ends." }, ({ signal }) => {
      signal.addEventListener("abort", () => self.cancelled++);
      return new Promise(() => {});
    });
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      enableJsonResponse: jsonReplies,
      onsessioninitialized: (id) => sessions.set(id, transport),
      onsessionclosed: (id) => sessions.delete(id),
    });
    await server.connect(transport);
    return transport;
  }

  const self = await mock(async (request, response) => {
    if (!admits(request)) return json({ error: "refused", saw: request.headers.authorization }, 401);
    const body = request.text ? request.json : undefined;
    const transport = body?.method === "initialize" ? await open() : sessions.get(request.headers["mcp-session-id"]);
    if (!transport)
      return json({ jsonrpc: "2.0", id: null, error: { code: -32000, message: "No valid session" } }, 400);
    await transport.handleRequest(response.req, response, body);
  });
  return Object.assign(self, { sessions, cancelled: 0, restart: () => sessions.clear() });
}

/** SDK 2.x, on 2026-07-28 alone. */
export async function statelessServer() {
  const { acceptedContent, createMcpHandler, fromJsonSchema, inputRequired, McpServer } = await import(
    "@modelcontextprotocol/server"
  );
  async function build() {
    const server = new McpServer({ name: "weather", version: "2.0.0" });
    await addCommonTools(server);
    server.registerTool("book", { description: "Books a table." }, ({ mcpReq: { inputResponses } }) => {
      if (inputResponses?.table) {
        const seats = acceptedContent(inputResponses, "table")?.seats ?? "";
        return textResult(`${inputResponses.table.action} ${seats}`.trim());
      }
      const table = inputRequired.elicit({ message: "For how many?", requestedSchema: TABLE_FORM });
      return inputRequired({ inputRequests: { table }, requestState: "round-1" });
    });
    const inputSchema = fromJsonSchema({
      type: "object",
      properties: { region: { type: "string", "x-mcp-header": "Region" } },
    });
    server.registerTool("route", { description: "Routes.", inputSchema }, ({ region }) => textResult(region));
    return server;
  }
  const handler = createMcpHandler(build, { legacy: "reject" });
  return mock(async ({ method, url, headers, text }) => {
    const reply = await handler.fetch(new Request(`http://localhost${url}`, { method, headers, body: text || null }));
    return { status: reply.status, headers: Object.fromEntries(reply.headers), body: await reply.text() };
  });
}

/**
 * A server with `initialize`, plain JSON replies and no stream of its own, as PHP gives. `list(params)` and
 * `call(params)` return a result, its JSON text, or `{ error }`. Both, and `tools`, can be changed on the mock.
 */
export async function bareServer({ tools = [], revision = "2025-06-18", ...handlers } = {}) {
  const self = await mock((request) => {
    if (request.path !== "/mcp") return { status: 404, body: "Page not found" };
    if (request.method !== "POST") return { status: 405 };
    const { id, method, params } = request.json;
    if (id === undefined) return { status: 202 };
    const initialize = () => ({
      protocolVersion: revision,
      capabilities: {},
      serverInfo: { name: "bare", version: "1" },
    });
    const handler = { initialize, "tools/list": self.list, "tools/call": self.call }[method];
    if (!handler) return { status: 400, body: "A session is required" };
    const result = handler(params, request);
    if (result.error) return json({ jsonrpc: "2.0", id, error: result.error });
    const text = typeof result === "string" ? result : JSON.stringify(result);
    return { ...json({}), body: `{"jsonrpc":"2.0","id":${id},"result":${text}}` };
  });
  return Object.assign(self, { tools, list: () => ({ tools: self.tools }), call: () => textResult("ok") }, handlers);
}

/** A tool as Drupal's bridge lists it. */
export function bridgedTool(id, { properties = {}, destructive = false, ...rest } = {}) {
  return {
    name: `tool_api__${id}`,
    title: `Label of ${id}`,
    description: `Plugin text of ${id}`,
    inputSchema: { type: "object", properties, additionalProperties: false },
    annotations: {
      readOnlyHint: !destructive,
      destructiveHint: destructive,
      idempotentHint: !destructive,
      openWorldHint: true,
    },
    ...rest,
  };
}
