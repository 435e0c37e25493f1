// What running trials adds to the model's own time, on a model that answers at once.
import { CLI, sandbox } from "../../tests/support/index.js";
import { listen, mb, ms, printTable, range, sampleTool, timeCommand } from "./measure.js";

const [TRIALS, RUNS] = [20, 5];

/** Unlike the tests' mock, it parses nothing. */
function instantModel() {
  const call = { id: "call_1", type: "function", function: { name: "lookup_0", arguments: '{"order_id":"A-1"}' } };
  const message = { role: "assistant", content: null, tool_calls: [call] };
  const reply = JSON.stringify({ choices: [{ index: 0, message, finish_reason: "tool_calls" }] });
  return listen((request, response) =>
    request.resume().on("end", () => response.setHeader("content-type", "application/json").end(reply)),
  );
}

export async function measureTrials() {
  const [box, origin] = [await sandbox(), await instantModel()];
  const env = { TOOLDESK_MODEL_URL: `${origin}/v1`, TOOLDESK_MODEL: "instant" };
  const trials = range(TRIALS).map((index) => ({ prompt: `Where is order ${index}?`, expect: { tool: "lookup_0" } }));
  const time = (...args) => timeCommand(box, [CLI, "try", ...args, "--yes"], { runs: 5, env });
  const rows = [];
  for (const count of [20, 1000]) {
    const name = `shop-${count}`;
    const file = box.toolsetFile({ name, tools: range(count).map((index) => sampleTool(index, origin)), trials });
    await box.ok(["import", file]);
    const one = await time("--file", file, "--prompt", "Where is order 1?");
    const [ofFile, kept] = [await time("--file", file, "--runs", RUNS), await time(name, "--runs", RUNS)];
    rows.push([count, ms(one.ms), ms(ofFile.ms), ms(kept.ms), ms(kept.ms / TRIALS / RUNS), mb(kept.mb)]);
  }
  const head = ["Tools", "One prompt", "From a file", "With results kept", "For each request", "Peak memory"];
  printTable(`${TRIALS} trials, ${RUNS} times each`, head, rows);
}
