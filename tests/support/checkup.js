// Handlers that are right but for one chosen fault, and what tests of the checkup share.
import { createHmac } from "node:crypto";
import { json, mock } from "./mock.js";
import { textRow } from "./platforms.js";

export const SECRET = "checkup-secret-now";
export const OLD_SECRET = "checkup-secret-before";
export const IDS = { org_id: "01JQ3A8C5E1G7J2K9M4N6P0R3S", project_id: "project-7" };
export const ORDER_SCHEMA = {
  type: "object",
  properties: { order_id: { type: "string" } },
  required: ["order_id"],
};

/** The probes that did not pass, as `{ id: result }`. */
export function unpassed({ probes }) {
  return Object.fromEntries(probes.filter(({ result }) => result !== "pass").map(({ id, result }) => [id, result]));
}

const hmac = (secret, text) => createHmac("sha256", secret).update(text).digest("hex");
const isOld = (ms) => Math.abs(Date.now() - ms) > 300_000;

export function bridgeHandler(fault) {
  const [ids, signatures] = [new Set(), new Set()];
  return mock(({ headers, text, json: call }) => {
    const refuse = (status, body = "no") => {
      if (fault === "refuses-with-500") return { status: 500 };
      return fault === "refuses-inside-200" ? json({ content: body, isError: true }) : { status, body };
    };
    const given = headers["x-bridge-signature"];
    const signed = { reserialises: JSON.stringify(call), "drops-spaces": text.replaceAll(" : ", ":") }[fault] ?? text;
    const secrets = fault === "forgets-old-secret" ? [SECRET] : [SECRET, OLD_SECRET];
    const expected = secrets.map((secret) => `sha256=${hmac(secret, signed)}`);
    const excused = {
      "checks-only-if-present": given === undefined,
      "checks-only-presence": given !== undefined,
      "trusts-known-signatures": signatures.has(given),
    }[fault];
    if (!expected.includes(given) && !excused) return refuse(401, fault === "shows-signature" ? expected[0] : "no");
    signatures.add(given);
    if (isOld(Date.parse(call.timestamp)) && fault !== "ignores-time") return refuse(401);
    if (call.orgId !== IDS.org_id && fault !== "ignores-tenant") return refuse(403);
    const repeated = ids.has(call.invocationId);
    ids.add(call.invocationId);
    if (repeated) return fault === "acts-twice" ? json({ content: "refunded again" }) : { status: 409 };
    if (typeof call.arguments.order_id !== "string" && fault !== "accepts-anything") {
      if (fault === "crashes-on-arguments") return { status: 500 };
      if (fault === "says-nothing") return json({ isError: true });
      return json({ content: fault === "shows-trace" ? new Error("bad").stack : "order_id?", isError: true });
    }
    if (fault === "wrong-shape") return { body: "shipped" };
    if (fault === "no-content") return json({ status: "shipped" });
    return json({ content: fault === "shows-secret" ? btoa(SECRET) : "shipped at 2030-01-15 09:30:00" });
  });
}

export function senlerHandler(fault) {
  const events = new Map();
  return mock(({ headers, text, json: event }) => {
    const timestamp = headers["x-webhook-timestamp"];
    const expected = [SECRET, OLD_SECRET].map((secret) => hmac(secret, `${timestamp}.${text}`));
    if (!expected.includes(headers["x-webhook-signature"])) return json({ error: "signature" }, 401);
    if (isOld(timestamp * 1000) && fault !== "ignores-time") return json({ error: "stale" }, 401);
    if (headers["x-webhook-event-id"] !== event.event_id && fault !== "ignores-event-id") return json({}, 400);
    if (event.project_id !== IDS.project_id) return json({ error: "project" }, 403);
    if (typeof event.arguments.order_id !== "string")
      return json({ error: "order_id?" }, fault === "errs-in-200" ? 200 : 400);
    const count = (events.get(event.event_id) ?? 0) + 1;
    events.set(event.event_id, count);
    if (count > 1 && fault === "refuses-redelivery") return json({ error: "duplicate" }, 409);
    if (count === 1 && fault === "busy-at-first") return json({ error: "busy" }, 503);
    return json({ status: "shipped" });
  });
}

export function connectorHandler(fault) {
  return mock((request) => {
    if (request.headers["x-api-key"] !== SECRET)
      return json({ error: "key" }, fault === "refuses-with-403" ? 403 : 401);
    if (!request.text.startsWith('{"tool_calls":['))
      return json({ error: "body" }, fault === "crashes-on-body" ? 500 : 400);
    const results = request.json.tool_calls.map(({ id, function: { name, arguments: text } }) => {
      if (name !== "lookup") return { tool_call_id: id, error: "no such tool" };
      if (typeof JSON.parse(text).order_id !== "string") return { tool_call_id: id, error: "order_id?" };
      return {
        tool_call_id: id,
        ...(fault === "asks" ? { elicitation_required: { message: "Sure?" } } : textRow("ok")),
      };
    });
    const failed = results.find((row) => row.error);
    return failed && fault === "fails-whole-batch" ? json({ error: failed.error }, 422) : json({ results });
  });
}
