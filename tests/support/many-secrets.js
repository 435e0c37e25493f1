// A toolset, `many`, in which each tool has a secret of its own.
import { createHash } from "node:crypto";
import { until } from "./wait.js";

const numbers = (count) => [...Array(count).keys()];

/** Gives the secrets, which the tools send as `X-Key`. */
export async function toolsWithSecrets(box, origin, count) {
  const secrets = numbers(count).map((index) => `sk_live_${createHash("md5").update(String(index)).digest("hex")}`);
  const tools = secrets.map((value, index) => ({
    name: `tool_${index}`,
    url: `${origin}/${index}`,
    http: { fixed: [{ place: "header", name: "X-Key", value }] },
  }));
  await box.seed({ name: "many", platform: "http", tools });
  return secrets;
}

/** Calls each tool through `serve` without waiting for any. The times are from the moment that the calls are written. */
export async function callsAtOnce(box, count) {
  const server = box.spawn(["serve", "many", "--yes"]);
  const line = (message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`;
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  server.stdin.write(line({ id: "hello", method: "initialize", params: hello }));
  await server.waitFor('"hello"');

  const calls = numbers(count).map((id) => ({ id, method: "tools/call", params: { name: `tool_${id}` } }));
  const started = performance.now();
  const times = [];
  server.process.stdout.on("data", (text) => {
    times.push(
      ...text
        .split("\n")
        .slice(1)
        .fill(performance.now() - started),
    );
  });
  server.stdin.write([{ method: "notifications/initialized" }, ...calls].map(line).join(""));
  await until(() => times.length >= count, "every answer");
  const answers = (await server.stop()).stdout.trim().split("\n").slice(1).map(JSON.parse);
  const results = answers.sort((one, other) => one.id - other.id).map((answer) => answer.result);
  return { results, firstMs: times[0], lastMs: times.at(-1) };
}
