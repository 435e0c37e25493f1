// A call's cost as the toolset's secrets grow in number, and many calls at once through `serve`.
import assert from "node:assert/strict";
import { CLI, json, mock, sandbox } from "../../tests/support/index.js";
import { callsAtOnce, toolsWithSecrets } from "../../tests/support/many-secrets.js";
import { mb, ms, printTable, timeCommand } from "./measure.js";

const COUNTS = [1, 200, 2000];
const AT_ONCE = 200;

async function measureAt(count, origin) {
  const box = await sandbox();
  await toolsWithSecrets(box, origin, count);
  const call = await timeCommand(box, [CLI, "call", "many/tool_0"], { runs: 20 });
  const served = count >= AT_ONCE && (await callsAtOnce(box, AT_ONCE));
  if (served) assert.deepEqual(new Set(served.results.map((result) => result.isError)), new Set([false]));
  await box.close();
  return [count, ms(call.ms), mb(call.mb), ...(served ? [ms(served.firstMs), ms(served.lastMs)] : ["", ""])];
}

export async function measureSecrets() {
  const { origin } = await mock(() => json({ state: "shipped" }));
  const rows = [];
  for (const count of COUNTS) rows.push(await measureAt(count, origin));
  const head = [
    "Tools, with a secret each",
    "One call",
    "Its memory",
    `${AT_ONCE} calls at once: first answer`,
    "Last",
  ];
  printTable("As the secrets grow in number", head, rows);
}
