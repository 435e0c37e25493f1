// A platform's side of Incoming: requests made by curl or over a bare socket, and the listener's report of each.

import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { needs } from "./system.js";
import { until } from "./wait.js";

export const hmac = (secret, signed) => createHmac("sha256", secret).update(signed).digest("hex");

/** A request in the form of a platform that Tooldesk does not know. */
export function agentRequest(secret, body, time = Math.floor(Date.now() / 1000)) {
  const text = typeof body === "string" ? body : JSON.stringify(body);
  const signature = `v1=${hmac(secret, `${time}.${text}`)}`;
  return {
    headers: { "Content-Type": "application/json", "X-Agent-Time": String(time), "X-Agent-Signature": signature },
    body: text,
  };
}

/** What a handler for that platform checks. */
export function verifiesAgent(secret, { headers, text }) {
  const time = headers["x-agent-time"];
  const isFresh = Math.abs(Date.now() / 1000 - time) < 300;
  return isFresh && headers["x-agent-signature"] === `v1=${hmac(secret, `${time}.${text}`)}`;
}

let requests = 0;

/** Gives `{ status, head, body }`, with the body's bytes as they came. */
export async function curl(box, url, { headers = {}, body, options = [] } = {}) {
  const [sent, answer] = ["sent", "answer"].map((name) => `${name}-${++requests}`);
  const args = ["--silent", "--globoff", "--path-as-is", "--dump-header", "-", "--output", box.write(answer, "")];
  for (const [name, value] of Object.entries(headers)) args.push("--header", `${name}: ${value}`.trim());
  if (body !== undefined) args.push("--data-binary", `@${box.write(sent, body)}`);
  const { code, stdout } = await box.exec("curl", [...args, ...options, url]);
  const head = stdout.trim().split("\r\n\r\n").at(-1);
  return { code, status: Number(head.split(" ")[1]), head, body: readFileSync(box.path(answer)) };
}

/** Writes exactly this, and gives all that comes back until the connection ends. */
export function exchange(port, request) {
  const socket = connect(port, "127.0.0.1");
  socket.write(request);
  return text(socket);
}

/** Starts `tooldesk listen --json` on a free port. `send` makes a request, and adds the listener's `event` about it. */
export async function listen(box, args, options) {
  const child = box.spawn(["listen", ...args, "--port", "0", "--json"], options);
  const events = (name) => {
    const lines = child.stdout.split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line)).filter(({ event }) => event === name);
  };
  const started = await until(() => events("listening")[0], "the listener to start");
  return {
    ...started,
    child,
    events,
    async send(path, request) {
      const known = events("request").length;
      const answer = await curl(box, started.address + path, request);
      return { ...answer, event: await until(() => events("request")[known], `the record of ${path}`) };
    },
    async stop() {
      const result = await child.stop("SIGINT");
      if (!needs.signals.skip) assert.equal(result.code, 0, result.output);
      return result;
    },
  };
}
