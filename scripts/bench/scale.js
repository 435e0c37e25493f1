// Each feature on a small, a large and a ten times larger input: cost must grow no faster than the input.
import { CLI, json, mock, sandbox } from "../../tests/support/index.js";
import { ms, printTable, range, SECRET, sampleTool, timeCommand, times, verifyingEndpoint } from "./measure.js";

const SIZES = [10, 1000, 10_000];
const FORMATS = [
  "tooldesk",
  "openai",
  "openai-strict",
  "anthropic",
  "gemini",
  "mcp",
  "agentblit",
  "senler",
  "vapi",
  "retell",
  "elevenlabs",
  "drupal",
  "openapi",
];
const env = { TOOLDESK_SECRET: SECRET, TOOLDESK_BACKUP_PASSPHRASE: "a benchmark passphrase" };

function session(calls) {
  const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "benchmark", version: "1" } };
  const call = { name: "lookup_0", arguments: { order_id: "A-1" } };
  const messages = [
    { id: "hello", method: "initialize", params: hello },
    { method: "notifications/initialized" },
    { id: "list", method: "tools/list" },
    ...range(calls).map((id) => ({ id, method: "tools/call", params: call })),
  ];
  return messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
}

async function timeServe(box, calls) {
  const started = performance.now();
  const server = box.spawn(["serve", "shop"]);
  server.stdin.write(session(calls));
  let replies = 0;
  await new Promise((resolve) =>
    server.process.stdout.on("data", (text) => {
      replies += text.split("\n").length - 1;
      if (replies === calls + 2) resolve();
    }),
  );
  const taken = performance.now() - started;
  await server.stop();
  return taken;
}

/** Each delivery fails once, and the runner is timed from when all are due. */
async function timeQueue(box, deliveries) {
  const endpoint = await mock(({ index }) => json({}, index < deliveries ? 503 : 200));
  const execution = { mode: "background", timeout_s: 10, retry: "5m" };
  await box.seed({
    name: "queued",
    platform: "senler",
    secret: SECRET,
    tools: [{ name: "t", url: endpoint.url(), execution }],
  });
  for (const _ of range(deliveries)) await box.run(["call", "queued/t"]);
  await box.exec("sleep", ["15"]);
  const started = performance.now();
  await box.ok(["queue", "run"]);
  return performance.now() - started;
}

async function measureAt(size, origin) {
  const box = await sandbox();
  const tools = range(size).map((index) => sampleTool(index, origin, 1));
  await box.seed({ secret: SECRET, tools });
  const file = box.toolsetFile({ tools });
  const taken = new Map();
  const time = async (work, args, options) =>
    taken.set(work, (await timeCommand(box, [CLI, ...args], { runs: 3, env, ...options })).ms);
  const spare = { env: { ...env, TOOLDESK_HOME: box.path("spare") }, prepare: ["rm", "-rf", box.path("spare")] };

  await time("list", ["list", "shop"]);
  await time("lint, every target", ["lint", "shop"]);
  await time("import into a new vault", ["import", file], spare);
  await time("import again, unchanged", ["import", file]);
  const changed = tools.map((tool) => ({ ...tool, description: "Changed" }));
  const [other, empty] = [changed, []].map((tools, index) =>
    box.write(`${index}.json`, { ...JSON.parse(box.read(file)), tools }),
  );
  await time("import again, every tool changed", ["import", other], { prepare: [CLI, "import", file, "--prune"] });
  await time("move every tool to Deleted", ["import", empty, "--prune"], { prepare: [CLI, "import", file, "--prune"] });
  await time("bring every tool back", ["import", file, "--prune"], { prepare: [CLI, "import", empty, "--prune"] });
  for (const format of FORMATS) {
    const exported = box.path(`exported-${format}`);
    await time(`export ${format}`, ["export", "shop", "--format", format, "-o", exported]);
    await time(`read ${format}`, [
      "convert",
      exported,
      "--format",
      "tooldesk",
      "-o",
      box.path("converted.json"),
      "--yes",
    ]);
  }
  await time("test, one case a tool", ["test", "shop"]);
  await time("backup", ["backup", box.path("backup"), "--yes"]);
  await time("restore into a new vault", ["restore", box.path("backup"), "--yes"], spare);
  taken.set("serve: list, and a call for every 10 tools", await timeServe(box, size / 10));
  taken.set("queue run: a delivery for every 10 tools", await timeQueue(box, size / 10));
  await box.close();
  return taken;
}

export async function measureScale() {
  const origin = await verifyingEndpoint();
  const columns = [];
  for (const size of SIZES) columns.push(await measureAt(size, origin));
  const rows = [...columns[0].keys()].map((work) => {
    const taken = columns.map((column) => column.get(work));
    return [work, ...taken.map(ms), times(taken.at(-1) / taken.at(-2))];
  });
  printTable("As the input grows", ["Work", ...SIZES.map((size) => `${size} tools`), "Growth for 10× the input"], rows);
}
