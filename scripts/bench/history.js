// Deleting a history of 1 GB, while calls are being made.
import { cpSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { CLI, json, mock, sandbox } from "../../tests/support/index.js";

const TARGET = Number(process.env.TOOLDESK_BENCH_HISTORY_MB ?? 1000) * 1e6;
const CASES = 250;
const HOUR = 3_600_000;

const onDisk = (box) => readdirSync(box.vault).reduce((sum, name) => sum + statSync(join(box.vault, name)).size, 0);
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;

export async function measureHistory() {
  const box = await sandbox();
  const rows = (count) => Array.from({ length: count }, () => ({ id: crypto.randomUUID(), total: Math.random() }));
  const endpoint = await mock((request) => json(rows(request.path === "/large" ? 600 : 1)));
  const cases = Array.from({ length: CASES }, (_, n) => ({ name: `case ${n}` }));
  const tools = [
    { name: "large", url: endpoint.url("/large"), cases },
    { name: "small", url: endpoint.url("/small") },
  ];
  await box.seed({ platform: "http", tools });
  while (onDisk(box) < TARGET) {
    await box.ok(["test", "shop/large"], { timeout: HOUR });
    endpoint.requests.length = 0;
  }
  const { runs } = (await box.ok(["vault", "--json"])).json.history;
  console.log(`\n${runs} calls, ${megabytes(onDisk(box))} on disk\n`);
  console.log("| Command | Time | Peak memory | Calls meanwhile | Their median | The slowest | On disk after |");
  console.log("|---|---|---|---|---|---|---|");
  cpSync(box.vault, box.path("full"), { recursive: true });

  for (const command of ["history --clear", "vault history-limit 500", "vault history-limit 5"]) {
    rmSync(box.vault, { recursive: true });
    cpSync(box.path("full"), box.vault, { recursive: true });
    await box.exec("sync", []);
    let ended;
    const timed = ["-f", "%e %M", CLI, ...command.split(" "), "--yes"];
    const work = box.exec("/usr/bin/time", timed, { timeout: HOUR }).then((result) => (ended = result));
    const times = [];
    while (!ended) {
      const start = performance.now();
      await box.ok(["call", "shop/small"]);
      times.push(Math.round(performance.now() - start));
      await Promise.race([work, new Promise((resolve) => setTimeout(resolve, 200))]);
    }
    if (ended.code !== 0) throw new Error(ended.output);
    const [seconds, kibibytes] = ended.stderr.trim().split("\n").at(-1).split(" ");
    times.sort((first, second) => first - second);
    const calls = `${times.length} | ${times[times.length >> 1]} ms | ${times.at(-1)} ms`;
    console.log(
      `| \`${command}\` | ${seconds} s | ${megabytes(kibibytes * 1024)} | ${calls} | ${megabytes(onDisk(box))} |`,
    );
  }
}
