// A made-up agent platform and a handler for it, for the tests of learning.

import { createHmac, randomUUID } from "node:crypto";
import { json, mock } from "./mock.js";

export const AGENT_SECRET = "canary-agent-secret";

export const AGENT_TOOLS = [
  { name: "lookup_order", input_schema: { type: "object", properties: { order_id: { type: "string" } } } },
  { name: "issue_refund", input_schema: { type: "object", properties: { amount: { type: "number" } } } },
];

function signature(time, body) {
  return `v1=${createHmac("sha256", AGENT_SECRET).update(`${time}.${body}`).digest("hex")}`;
}

export function rawRequest(headers, body, target = "/hooks/tools") {
  const all = { "Content-Type": "application/json", ...headers, "Content-Length": Buffer.byteLength(body) };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}`);
  return [`POST ${target} HTTP/1.1`, ...lines, "", body].join("\n");
}

/** One call of the platform: its headers, its body, and both as raw HTTP. */
export function agentCall() {
  const time = Date.now();
  const body = JSON.stringify({
    tool: "lookup_order",
    call_id: `c_${randomUUID()}`,
    session_ref: randomUUID(),
    tenant: "acme",
    sent_at: time,
    input: { order_id: "A-1042" },
    transcript: "This is Canary speaking. Where is my order?",
  });
  const headers = { "X-Agent-Time": time, "X-Agent-Signature": signature(time, body) };
  return { headers, body, raw: rawRequest(headers, body) };
}

/** It refuses a wrong signature, a stale or unequal time, another tenant and a repeated id. */
export function agentHandler() {
  const seen = new Set();
  const verify = ({ headers, text }) => headers["x-agent-signature"] === signature(headers["x-agent-time"], text);
  const answer = ({ headers, json: call }) => {
    const isFresh = call.sent_at === Number(headers["x-agent-time"]) && Date.now() - call.sent_at < 300_000;
    const isNew = /^c_[0-9a-f-]{36}$/.test(call.call_id) && !seen.has(call.call_id);
    seen.add(call.call_id);
    if (!isFresh || !isNew || call.tenant !== "acme") return json({ error: "refused" }, 400);
    return json({ output: `${call.tool} ran with ${JSON.stringify(call.input)}`, trace: "t-5521" });
  };
  return mock(answer, { verify });
}
