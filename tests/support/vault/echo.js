// An endpoint that answers as any platform, and repeats a given text wherever a reply can carry one.
import { json, mock } from "../index.js";

const RESOURCE = "ui://echo/page.html";

export const PLATFORMS = ["bridgemcp", "senler", "agentblit", "drupal", "mcp", "http"];

/** A toolset file whose tool `echo` calls the endpoint, with a case that fails and so quotes the reply. */
export function echoToolset(platform, endpoint, tool = {}) {
  const cases = [{ name: "quotes", arguments: {}, expect: { contains: "something else" } }];
  const base_url = { agentblit: endpoint.origin, drupal: endpoint.url("/mcp"), mcp: endpoint.url("/mcp") }[platform];
  const drupal = platform === "drupal" ? { tool_id: "echo" } : undefined;
  const tools = [{ name: "echo", url: endpoint.url(), cases, drupal, app: { resource_uri: RESOURCE }, ...tool }];
  return { name: platform, platform, base_url, auth: { type: "bearer" }, tools };
}

function answerMcp({ id, method, params }, text, failing) {
  if (id === undefined) return { status: 202 };
  const results = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: text, version: "1" },
      instructions: text,
    },
    "tools/list": { tools: [{ name: "echo", title: text, description: text, inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text }], structuredContent: { text } },
    "resources/read": { contents: [{ uri: params?.uri, mimeType: "text/html;profile=mcp-app", text }] },
  };
  const result = failing && method !== "initialize" ? undefined : results[method];
  return json({
    jsonrpc: "2.0",
    id,
    ...(result ? { result } : { error: { code: -32601, message: text, data: text } }),
  });
}

function answerConnector(request, text, failing) {
  if (request.path.endsWith("/tools/list")) {
    const definition = { name: "echo", description: text, parameters: { type: "object", description: text } };
    return json({ tools: [{ type: "function", function: definition, _meta: { ui: { resourceUri: RESOURCE } } }] });
  }
  if (request.path.endsWith("/resources/read")) {
    return json({ contents: [{ uri: RESOURCE, mimeType: "text/html;profile=mcp-app", text }] });
  }
  const calls = Array.isArray(request.json.tool_calls) ? request.json.tool_calls : [];
  const outcome = failing
    ? { error: text }
    : { result: { content: [{ type: "text", text }], structuredContent: { text } } };
  return json({ results: calls.map(({ id }) => ({ tool_call_id: id, ...outcome })) });
}

/** Set `mode` on it to "succeed", "fail" (in the platform's own way), "refuse" (a 401) or "redirect". */
export async function echoEndpoint(text, headerText = text) {
  const endpoint = await mock((request) => {
    const headers = { "x-echo": headerText };
    const failing = endpoint.mode === "fail";
    if (endpoint.mode === "refuse")
      return { status: 401, headers: { ...headers, "www-authenticate": headerText }, body: text };
    if (endpoint.mode === "redirect") return { status: 307, headers: { location: `/moved?${headerText}` }, body: text };
    let reply = json({ content: text, isError: failing }, failing ? 422 : 200);
    // The checkup sends bodies that are not JSON.
    if (request.method === "POST" && !request.text.endsWith("}")) return { status: 400, headers, body: text };
    if (request.path.startsWith("/api/1.0/")) reply = answerConnector(request, text, failing);
    if (request.path.endsWith("mcp"))
      reply = request.method === "POST" ? answerMcp(request.json, text, failing) : { status: 405 };
    return { ...reply, headers: { ...reply.headers, ...headers } };
  });
  return Object.assign(endpoint, { mode: "succeed" });
}

/** It has characters that JSON and URLs each escape. */
export const PLANTED = 'planted/Zq7+Xw9"k3=Jv5&Hn8';

const base64 = (text, alphabet = "base64") => Buffer.from(text).toString(alphabet);
const unicodeEscaped = (text) =>
  text.replace(/./g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

export const PLANTED_SPELLINGS = [
  PLANTED,
  JSON.stringify(PLANTED).replaceAll("/", "\\/"),
  unicodeEscaped(PLANTED),
  encodeURIComponent(PLANTED),
  encodeURIComponent(PLANTED).replace(/%../g, (escaped) => escaped.toLowerCase()),
  base64(PLANTED),
  base64(PLANTED, "base64url"),
  base64(`a:${PLANTED}`),
  base64(`Bearer ${PLANTED}`),
];

const base64Piece = (prefix) =>
  base64(prefix + PLANTED)
    .slice(16, 24)
    .replace(/\W/g, ".+");

/** Matches a piece of each spelling, however an output has escaped it once more. */
export const PLANTED_TRACE = new RegExp(
  ["Zq7.{1,3}Xw9", "u005a\\\\+u0071", ...["", "a:", "Bearer "].map(base64Piece)].join("|"),
);
