// A linked file: calls from it, an edit from outside, and Save.
import { setTimeout as sleep } from "node:timers/promises";
import { CLI, sandbox } from "../../tests/support/index.js";
import { ms, printTable, range, SECRET, sampleTool, timeCommand, verifyingEndpoint } from "./measure.js";
import { ACTION_COLUMNS, timedWindow } from "./timed-window.js";

const SIZES = [20, 1000, 10_000];

/** YAML with a comment over each tool, as a team would keep it. */
async function commentedFile(box, name, count, origin) {
  const tools = range(count).map((index) => sampleTool(index, origin, 1));
  const path = box.path(`${name}.yaml`);
  await box.ok(["export", "--file", box.toolsetFile({ name, tools }), "-o", path]);
  return box.write(path, box.read(path).replace(/^ *- name: lookup_/gm, "# Reviewed\n$&"));
}

async function timeCalls(box, { name, path, count }) {
  const call = [CLI, "call", `${name}/lookup_0`, "--args", '{"order_id":"A-1"}'];
  const edit = ["sh", "-c", 'sed -i "s/of shop 1[.]/of shop 1.x/" "$0" && sleep 0.2', path];
  const unchanged = await timeCommand(box, call, { runs: 20 });
  const edited = await timeCommand(box, call, { runs: 3, prepare: edit });
  return [count.toLocaleString("en"), ms(unchanged.ms), ms(edited.ms)];
}

async function timeEdits(box, { app, time, openToolset }, { name, path, count }) {
  const tools = count.toLocaleString("en");
  await openToolset(name);
  await app.click("lookup_0", { role: "option" });

  await time(`Show an outside edit of a linked file of ${tools} tools`, 5, async (index) => {
    // So that the edits fall at different moments between two looks at the file.
    await sleep(53 * index);
    const text = `Edited ${index}`;
    box.write(path, box.read(path).replace(/Look up order 0|Edited \d/, text));
    return [
      { kind: "wait", selector: "body", since: Date.now() },
      { selector: "main input[lang=en]", text },
    ];
  });
  await time("Save a tool into it", 5, async (index) => {
    await app.fill("Description · English", `Saved ${index}`);
    await app.waitForText("Unsaved changes");
    return [
      { kind: "press", selector: "main header button", value: "Save" },
      { selector: "main header [role=status]" },
    ];
  });
}

export async function measureLinked() {
  const [box, origin, files, calls] = [await sandbox(), await verifyingEndpoint(), [], []];
  for (const count of SIZES) {
    const name = `linked-${count}`;
    files.push({ name, count, path: await commentedFile(box, name, count, origin) });
    await box.ok(["link", files.at(-1).path]);
    await box.ok(["secret", "set", name], { stdin: SECRET });
    calls.push(await timeCalls(box, files.at(-1)));
  }
  printTable("Calls from a linked file", ["Tools", "One call", "The first after an outside edit"], calls);

  const window = await timedWindow(box, "lookup_1");
  for (const file of files) await timeEdits(box, window, file);
  printTable("A linked file in the window", ACTION_COLUMNS, window.rows);
  await box.close();
}
