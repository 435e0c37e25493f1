// Long replies in the window, from their last byte to the paint.
import { setTimeout as sleep } from "node:timers/promises";
import { sandbox } from "../../tests/support/index.js";
import { listen, median, ms, printTable, range, SECRET } from "./measure.js";
import { press, SETTLE_MS, timedWindow } from "./timed-window.js";

/** The last is just under the limit of 32 MiB. */
const SIZES = { "100 kB": 100_000, "5 MB": 5_000_000, "33 MB": 33_500_000 };
const SAMPLES = 5;
const [TREE, TEXT] = ["[data-run] [role=tree]", "[data-run] .cm-content"];
const JSON_TYPE = "application/json";

/** As many items as fit, where `size` gives the bytes that a piece takes in the reply. */
function filled(bytes, item, size = (text) => text.length) {
  const items = [];
  for (let room = bytes; room > 0; room -= size(items.at(-1))) items.push(item(items.length));
  return items.join("");
}

const quoted = (text) => JSON.stringify(text);
const sizeQuoted = (text) => quoted(text).length - 2;
const list = (bytes, size) => `["MARK"${filled(bytes, (id) => `,{"id":${id},"state":"ok"}`, size)}]`;
const log = (bytes, size) => `MARK\n${filled(bytes, (id) => `Order ${id} left the warehouse on time\n`, size)}`;
const page = (bytes) => `MARK\n${filled(bytes, (id) => `<p><a href="/o?n=${id}&amp;q=a%20b">Order ${id}</a></p>\n`)}`;

/** Each reply starts with a number in place of `MARK`, by which the page is seen to show it. */
const KINDS = {
  "JSON, a list of small objects": { platform: "http", type: JSON_TYPE, shown: TREE, body: list },
  "The same inside BridgeMCP's string": {
    platform: "bridgemcp",
    type: JSON_TYPE,
    shown: TREE,
    body: (bytes) => `{"content":${quoted(list(bytes, sizeQuoted))}}`,
  },
  Text: { platform: "http", type: "text/plain", shown: TEXT, body: log },
  "HTML with escapes": { platform: "http", type: "text/html", shown: TEXT, body: page },
  "One long line": {
    platform: "http",
    type: "text/plain",
    shown: TEXT,
    body: (bytes) => `MARK${"x ".repeat(bytes / 2)}`,
  },
  "An MCP result": {
    platform: "mcp",
    type: JSON_TYPE,
    shown: TEXT,
    body: (bytes) => `{"content":[{"type":"text","text":${quoted(log(bytes, sizeQuoted))}}]}`,
  },
};

function mcpAnswer({ id, method, params }) {
  const result = {
    protocolVersion: params?.protocolVersion,
    capabilities: {},
    serverInfo: { name: "s", version: "1" },
  };
  const said = method === "initialize" ? { result } : { error: { code: -32601, message: "Method not found" } };
  return JSON.stringify({ jsonrpc: "2.0", id, ...said });
}

/** Gives `reply` to any call, and notes when the socket has taken its last byte. */
async function endpoint() {
  const self = { calls: 0 };
  const origin = await listen(async (request, response) => {
    const message = JSON.parse(Buffer.concat(await request.toArray()).toString() || "{}");
    response.setHeader("content-type", message.jsonrpc ? JSON_TYPE : self.reply.type);
    if (message.jsonrpc && message.id === undefined) return response.writeHead(202).end();
    if (message.jsonrpc && message.method !== "tools/call") return response.end(mcpAnswer(message));
    const envelope = message.jsonrpc ? [`{"jsonrpc":"2.0","id":${quoted(message.id)},"result":`, "}"] : ["", ""];
    response.write(`${envelope[0]}${self.reply.before}reply-${++self.calls}-`);
    response.write(self.reply.after);
    response.end(envelope[1], () => Object.assign(self, { sentAt: Date.now() }));
  });
  return Object.assign(self, { origin });
}

export async function measureReplies() {
  const [box, api, rows] = [await sandbox(), await endpoint(), []];
  // With a secret, so that each reply is searched for it.
  const bearer = { base_url: api.origin, auth: { type: "bearer" }, secret: SECRET };
  await box.seed({ name: "http", platform: "http", ...bearer, tools: [{ name: "find", url: "/" }] });
  await box.seed({ name: "mcp", platform: "mcp", ...bearer, tools: [{ name: "find" }] });
  await box.seed({ name: "bridgemcp", secret: SECRET, tools: [{ name: "find", url: api.origin }] });
  const { app, act, openToolset } = await timedWindow(box, "find");
  const cell = (samples) =>
    `${ms(median(samples.map(({ paint }) => paint)))}, ${Math.round(median(samples.map(({ bytes }) => bytes)) / 1000)} kB`;

  const [ofHistory, freezes] = [["The JSON, opened in History"], []];
  for (const [name, { platform, type, shown, body }] of Object.entries(KINDS)) {
    await openToolset(platform);
    await app.waitForText("Preview the request");
    const row = [name];
    for (const bytes of Object.values(SIZES)) {
      const [before, after] = body(bytes).split("MARK");
      api.reply = { type, before, after: Buffer.from(after) };
      const samples = [];
      for (const _ of range(SAMPLES)) {
        const sample = await act(press("Send"), { selector: shown, text: `reply-${api.calls + 1}-`, counted: true });
        samples.push({ ...sample, paint: sample.paintedAt - api.sentAt });
        // Its tokens are still being counted.
        await app.waitForText(/about [\d,]+ tokens/, { within: "[data-run]" });
      }
      row.push(cell(samples));
      freezes.push(...samples.map(({ freeze }) => freeze));
      if (rows.length === 0) ofHistory.push(cell(await timeHistory(app, act, api.calls)));
    }
    rows.push(row);
  }
  printTable("From a reply's last byte to the paint", ["Reply", ...Object.keys(SIZES)], [...rows, ofHistory]);
  console.log(`\nThe longest freeze was ${ms(Math.max(...freezes))}.`);
  await box.close();
}

/** From a click on each of the last calls. The newest is open from the start. */
async function timeHistory(app, act, last) {
  await app.click("History", { within: "aside" });
  await app.waitForText(`reply-${last}-`);
  await sleep(SETTLE_MS);
  const samples = [];
  for (const age of range(SAMPLES).slice(1)) {
    const row = { kind: "click", selector: `main [data-index="${age}"] [role=option]` };
    samples.push(await act(row, { selector: "[data-run]", text: `reply-${last - age}-`, counted: true }));
  }
  await app.click("find", { role: "option", within: "aside" });
  await app.find("Fill with an example");
  await sleep(SETTLE_MS);
  return samples;
}
