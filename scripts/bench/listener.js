// The time that `tooldesk listen` adds to a signed request, while it also judges and stores each.
import assert from "node:assert/strict";
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox } from "../../tests/support/index.js";
import { hmac, listen } from "../../tests/support/listening.js";
import { median, printTable, SECRET, sampleTool, verifyingEndpoint } from "./measure.js";

const REQUESTS = 300;
/** Keeps them under the listener's limit on their rate. */
const PAUSE_MS = 12;
const agent = new Agent({ keepAlive: true });

async function timeRequest(origin, body) {
  const headers = { "content-type": "application/json", "x-bridge-signature": `sha256=${hmac(SECRET, body)}` };
  const start = performance.now();
  const [response] = await once(request(`${origin}/tools/0`, { method: "POST", headers, agent }).end(body), "response");
  await text(response);
  assert.equal(response.statusCode, 200);
  return performance.now() - start;
}

export async function measureListener() {
  const [box, origin, rows] = [await sandbox(), await verifyingEndpoint(), []];
  await box.seed({ secret: SECRET, tools: [sampleTool(0, origin)] });
  const listener = await listen(box, ["shop"]);
  for (const kilobytes of [1, 100]) {
    const body = JSON.stringify({
      toolName: "lookup_0",
      arguments: { order_id: "A-1" },
      note: "word ".repeat(200 * kilobytes),
    });
    const [direct, through] = [[], []];
    while (through.length < REQUESTS) {
      direct.push(await timeRequest(origin, body));
      // Before each, or the second would find the machine awake.
      await sleep(PAUSE_MS);
      through.push(await timeRequest(listener.address, body));
      await sleep(PAUSE_MS);
    }
    const times = [median(direct), median(through), median(through) - median(direct)];
    rows.push([`${kilobytes} kB`, ...times.map((time) => `${time.toFixed(2)} ms`)]);
  }
  await listener.stop();
  assert.equal(listener.events("request").filter(({ id, proof }) => id && proof === "verified").length, 2 * REQUESTS);
  printTable("Through the listener", ["Request", "Direct", "Through the listener", "Added"], rows);
}
