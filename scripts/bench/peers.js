// The same work for Tooldesk and for each peer that is on the PATH.
import { createHmac } from "node:crypto";
import { join } from "node:path";
import { CLI, sandbox, TEST_DATA } from "../../tests/support/index.js";
import {
  mb,
  median,
  ms,
  printTable,
  range,
  SECRET,
  sampleTool,
  timeCommand,
  times,
  verifyingEndpoint,
} from "./measure.js";

const CASES = 200;
const ROUNDS = 5;

/** A request like BridgeMCP's. Peers get its signature ready-made, so they do less work than Tooldesk. */
function signed(number) {
  const id = "01JR7M2K9Q4X8T6V3N5B1C0D2E";
  const call = { agentId: id, arguments: { order_id: `A-${number}` }, invocationId: id, jobId: id, orgId: id };
  const body = JSON.stringify({ ...call, timestamp: new Date().toISOString(), toolName: "lookup_0" });
  return { body, signature: `sha256=${createHmac("sha256", SECRET).update(body).digest("hex")}` };
}

function hurlFile(box, url, count) {
  const entry = ({ body, signature }) =>
    `POST ${url}\nContent-Type: application/json\nX-Bridge-Signature: ${signature}\n\`${body}\`\n` +
    'HTTP 200\n[Asserts]\njsonpath "$.content" contains "shipped"\n';
  return box.write(`${count}.hurl`, range(count).map(signed).map(entry).join("\n"));
}

function brunoFolder(box, url, count) {
  for (const number of range(count)) {
    const { body, signature } = signed(number);
    const blocks = [
      `meta {\n  name: order ${number}\n  type: http\n  seq: ${number + 1}\n}`,
      `post {\n  url: ${url}\n  body: text\n  auth: none\n}`,
      `headers {\n  X-Bridge-Signature: ${signature}\n}`,
      `body:text {\n  ${body}\n}`,
      "assert {\n  res.status: eq 200\n  res.body.content: contains shipped\n}",
    ];
    box.write(`bruno-${count}/${number}.bru`, `${blocks.join("\n\n")}\n`);
  }
  box.write(`bruno-${count}/bruno.json`, { version: "1", name: "orders", type: "collection" });
  return box.path(`bruno-${count}`);
}

export async function comparePeers() {
  const box = await sandbox();
  const origin = await verifyingEndpoint();
  const tool = sampleTool(0, origin, CASES);
  await box.seed({ secret: SECRET, tools: [tool] });
  const one = box.toolsetFile({ name: "one", tools: [sampleTool(0, origin)] });
  const many = box.toolsetFile({ name: "many", tools: [tool] });
  const env = { TOOLDESK_SECRET: SECRET };
  const args = ["--args", '{"order_id":"A-0"}'];
  const { body, signature } = signed(0);
  const curl = [
    "curl",
    "-fsS",
    tool.url,
    "-H",
    "Content-Type: application/json",
    "-H",
    `X-Bridge-Signature: ${signature}`,
    "-d",
    body,
  ];

  const rows = [];
  async function compare(work, ours, runs, peers) {
    const programs = [[[CLI, ...ours], { env }]];
    for (const peer of peers) {
      if ((await box.exec("sh", ["-c", 'command -v "$0"', peer[0][0]])).code === 0) programs.push(peer);
      else rows.push([work, peer[0][0], "not installed", "", "", ""]);
    }
    // In turns, so that a change in the machine's own speed meets all alike.
    const samples = programs.map(() => []);
    for (const _ of range(ROUNDS)) {
      for (const [index, [command, options]] of programs.entries()) {
        samples[index].push(await timeCommand(box, command, { runs: command[0] === "bru" ? 1 : runs, ...options }));
      }
    }
    const of = (index, what) => median(samples[index].map((sample) => sample[what]));
    for (const [index, [[program]]] of programs.entries()) {
      const ratios = ["ms", "mb"].map((what) => (index === 0 ? "" : times(of(index, what) / of(0, what))));
      const names = index === 0 ? [work, "Tooldesk"] : ["", program];
      rows.push([...names, ms(of(index, "ms")), mb(of(index, "mb")), ...ratios]);
    }
  }
  const hurlAndBruno = (count) => [
    [["hurl", "--no-output", hurlFile(box, tool.url, count)]],
    [["bru", "run", "--sandbox", "developer"], { cwd: brunoFolder(box, tool.url, count) }],
  ];

  // Lets the endpoint's compiler settle, so that whoever goes first is not the one to pay for it.
  await timeCommand(box, [CLI, "test", "--file", many], { runs: 30, env });
  await compare("One signed call, `--file`", ["call", tool.name, "--file", one, ...args], 40, [
    [curl],
    ...hurlAndBruno(1),
  ]);
  await compare("The same from the vault", ["call", `shop/${tool.name}`, ...args], 40, [[curl]]);
  await compare(`${CASES} signed cases, in order`, ["test", "--file", many], 20, [
    ...hurlAndBruno(CASES),
    [[...curl, ...Array(CASES - 1).fill(tool.url)]],
  ]);
  for (const name of TEST_DATA ? ["large-discord.json", "traq-japanese.yaml"] : []) {
    const source = join(TEST_DATA, "corpus/openapi", name);
    const bruno = ["bru", "import", "openapi", "--source", source, "--output-file", box.path("bruno.json")];
    await compare(
      `Convert ${name}`,
      ["convert", source, "--format", "tooldesk", "-o", box.path("out.json"), "--yes"],
      10,
      [[bruno]],
    );
  }
  if (!TEST_DATA) rows.push(["Convert", "skipped: TOOLDESK_TEST_DATA is not set", "", "", "", ""]);
  printTable(
    "Beside the peers",
    ["Work", "Program", "Time", "Peak memory", "Its time ÷ ours", "Its memory ÷ ours"],
    rows,
  );
  await box.close();
}
