import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { verifiesBridge } from "../../tests/support/index.js";

export const SECRET = "benchmark-signing-secret";

export const median = (values) => values.toSorted((one, other) => one - other)[Math.floor(values.length / 2)];
export const ms = (value) => `${value < 100 ? value.toFixed(1) : Math.round(value)} ms`;
export const mb = (value) => `${Math.round(value)} MB`;
export const times = (value) => `${value < 10 ? value.toFixed(2) : Math.round(value)}×`;

export function printTable(title, head, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  console.log([`\n### ${title}\n`, line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n"));
}

const quote = (word) => `'${String(word).replaceAll("'", "'\\''")}'`;

/** The median time of a whole process, and its peak memory. Every run must succeed. */
export async function timeCommand(box, command, { runs, env, cwd, prepare }) {
  const report = box.path("hyperfine.json");
  const line = (words) => words.map(quote).join(" ");
  const options = [
    "-N",
    "--output",
    box.path("output"),
    "--warmup",
    runs > 5 ? 5 : 1,
    "--runs",
    runs,
    "--export-json",
    report,
  ];
  if (prepare) options.push("--prepare", line(prepare));
  const timed = await box.exec("hyperfine", [...options, line(command)].map(String), { env, cwd });
  if (prepare) await box.exec(prepare[0], prepare.slice(1), { env });
  const sized = await box.exec("time", ["-f", "%M", "-o", box.path("peak"), ...command], { env, cwd });
  assert.deepEqual(
    [timed.code, sized.code],
    [0, 0],
    `${line(command)}\n${timed.stderr}\n${box.read("output").slice(-2000)}\n${sized.stderr.slice(-2000)}`,
  );
  return { ms: JSON.parse(box.read(report)).results[0].median * 1000, mb: Number(box.read("peak")) / 1024 };
}

/** Gives the origin of a server on loopback, which does not keep the benchmark running. */
export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** A BridgeMCP handler that verifies each signature and, unlike the tests' mocks, keeps nothing. */
export function verifyingEndpoint() {
  return listen((request, response) => {
    const chunks = [];
    request.on("data", (chunk) => chunks.push(chunk));
    request.on("end", () => {
      response.statusCode = verifiesBridge({ headers: request.headers, body: Buffer.concat(chunks) }, SECRET)
        ? 200
        : 401;
      response.setHeader("content-type", "application/json");
      response.end('{"content":"shipped"}');
    });
  });
}

/** A tool of the usual size, with texts in both languages. */
export function sampleTool(index, origin, cases = 0) {
  return {
    name: `lookup_${index}`,
    title: { en: `Look up order ${index}`, ru: `Найти заказ ${index}` },
    description: {
      en: `Returns the status and items of an order of shop ${index}.`,
      ru: `Возвращает заказ магазина ${index}.`,
    },
    url: `${origin}/tools/${index}`,
    input_schema: {
      type: "object",
      properties: {
        order_id: { type: "string", description: "Order number" },
        limit: { type: "integer", minimum: 1, description: "How many items to return" },
        detail: { type: "string", enum: ["short", "full"], description: "How much to say" },
      },
      required: ["order_id"],
    },
    cases: Array.from({ length: cases }, (_, number) => ({
      name: `order ${number}`,
      arguments: { order_id: `A-${number}` },
      expect: { contains: "shipped" },
    })),
  };
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);
