// The receiving side of each platform, written from its contract and sharing nothing with Tooldesk's own code.
import { createHmac } from "node:crypto";
import { json, mock } from "./mock.js";

function hmacHex(secret, ...parts) {
  return parts.reduce((hmac, part) => hmac.update(part), createHmac("sha256", secret)).digest("hex");
}

export function verifiesBridge({ headers, body }, secret) {
  return headers["x-bridge-signature"] === `sha256=${hmacHex(secret, body)}`;
}

/** By the assumed rule: Senler does not publish its own. */
export function verifiesSenler({ headers, body }, secret) {
  return headers["x-webhook-signature"] === hmacHex(secret, `${headers["x-webhook-timestamp"]}.`, body);
}

/** Answers 401 unless the signature verifies. Each recorded request has `verified`. */
export function bridgeMock(secret, handler = () => json({ content: "ok" }), options = {}) {
  return mock(handler, { ...options, verify: (request) => verifiesBridge(request, secret) });
}

export function senlerMock(secret, handler = () => json({ ok: true }), options = {}) {
  return mock(handler, { ...options, verify: (request) => verifiesSenler(request, secret) });
}

/** A connector's result row with one text block. */
export function textRow(text) {
  return { result: { content: [{ type: "text", text }] } };
}

/**
 * An AgentBlit connector. A tool is `{ name, description, parameters, permission_mode, _meta, call }`, where
 * `call(args, elicitationResult)` returns its row without the id. `tools` can be changed on the returned mock.
 */
export async function connectorMock({ key, tools = [], resources = {} }, options) {
  const entry = ({ name, description = name, parameters = { type: "object", properties: {} }, call: _, ...rest }) => ({
    type: "function",
    function: { name, description, parameters },
    ...rest,
  });
  const row = async ({ id, function: { name, arguments: args } }, answer) => {
    const tool = connector.tools.find((candidate) => candidate.name === name);
    if (!tool) return { tool_call_id: id, error: `No tool ${name}` };
    return { tool_call_id: id, ...(tool.call ? await tool.call(JSON.parse(args), answer) : textRow("ok")) };
  };
  const connector = await mock(async (request) => {
    if (request.headers["x-api-key"] !== key) return json({ error: "bad key" }, 401);
    switch (`${request.method} ${request.path}`) {
      case "GET /api/1.0/tools/list":
        return json({ tools: connector.tools.map(entry) });
      case "POST /api/1.0/tools/call": {
        const { tool_calls: calls, elicitation_result: answer } = request.json;
        // Reversed, so that a caller that matches rows by position gets them wrong.
        return json({ results: (await Promise.all(calls.map((call) => row(call, answer)))).reverse() });
      }
      case "GET /api/1.0/resources/read": {
        const uri = request.query.get("uri");
        if (!resources[uri]) return json({ error: "no such resource" }, 404);
        return json({ contents: [{ uri, mimeType: "text/html;profile=mcp-app", ...resources[uri] }] });
      }
      default:
        return json({ error: "not found" }, 404);
    }
  }, options);
  return Object.assign(connector, { tools });
}
