// What an envelope costs: each webhook platform's work from a toolset file, beside curl sending a ready-made request.
import { CLI, json, mock, sandbox } from "../../tests/support/index.js";
import { ms, printTable, range, SECRET, sampleTool, timeCommand } from "./measure.js";

const PLATFORMS = ["bridgemcp", "senler", "vapi", "retell", "custom"];
const SIGNING = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{body}" };
const OWN = { vapi: { auth: { type: "signature" } }, custom: { auth: { type: "signature" }, signing: SIGNING } };
const env = { TOOLDESK_SECRET: SECRET };

export async function measurePlatforms() {
  const box = await sandbox({ keyring: false });
  const endpoint = await mock(({ text }) => {
    endpoint.requests.splice(0, endpoint.requests.length - 1);
    return json({ content: "shipped", results: [{ toolCallId: text.match(/"id":"(.*?)"/)?.[1], result: "shipped" }] });
  });
  const time = async (command, runs = 50) => ms((await timeCommand(box, command, { runs, env })).ms);
  const order = { order_id: "A-1" };
  const large = box.write("large.json", {
    ...order,
    lines: range(20_000).map((id) => ({ id, note: "Заказ «é» ".repeat(3) })),
  });
  const rows = [];
  for (const platform of PLATFORMS) {
    const file = ["--file", box.toolsetFile({ platform, ...OWN[platform], tools: [sampleTool(0, endpoint.origin)] })];
    const call = (args) => [CLI, "call", "lookup_0", ...file, "--args", args];
    const small = await time(call(JSON.stringify(order)));
    const { headers, text } = endpoint.last;
    const head = Object.entries(headers).map((header) => header.join(": "));
    const request = box.write("request.txt", ["POST /tools/0 HTTP/1.1", ...head, "", text].join("\r\n"));
    rows.push([
      platform,
      small,
      await time(["curl", "-s", ...head.flatMap((line) => ["-H", line]), "-d", text, endpoint.url()]),
      await time(call(`@${large}`), 9),
      await time([CLI, "handler", "lookup_0", ...file, "--lang", "python"]),
      await time([CLI, "signature", ...file, "--request", request]),
    ]);
  }
  const head = [
    "Platform",
    "One call",
    "curl",
    "With a list of 20,000 objects",
    "Handler code",
    "Learning from its request",
  ];
  printTable("On each webhook platform", head, rows);
}
