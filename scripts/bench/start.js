// Times a window's start from outside, by watching the X server's frame buffer.
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { median, range } from "./measure.js";

const SCREEN = { width: 1600, height: 1000 };
/** Where the tool list has its names, and the empty window its text. */
const WATCHED = { left: 15, width: 120, top: 240, rows: 60 };
const SETTLE_MS = 3000;
const STARTS = 7;

function pixelReader(path) {
  const file = openSync(path, "r");
  const header = Buffer.alloc(100);
  readSync(file, header, 0, header.length, 0);
  // The file is an X window dump: a header, a colour map of 12 bytes an entry, then the rows.
  const [pixels, stride] = [header.readUInt32BE(0) + 12 * header.readUInt32BE(76), header.readUInt32BE(48)];
  const rows = Buffer.alloc(stride * WATCHED.rows);
  const part = (row) =>
    rows.subarray(row * stride + WATCHED.left * 4, row * stride + (WATCHED.left + WATCHED.width) * 4);
  const read = () => {
    readSync(file, rows, 0, rows.length, pixels + stride * WATCHED.top);
    return Buffer.concat(range(WATCHED.rows).map(part));
  };
  return { read, close: () => closeSync(file) };
}

/** The proportional set size of a process group, in MB. */
function groupMemory(group) {
  let kilobytes = 0;
  for (const pid of readdirSync("/proc").filter((name) => /^\d+$/.test(name))) {
    try {
      if (Number(readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ")[2]) !== group) continue;
      kilobytes += Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))[1]);
    } catch {
      // It ended meanwhile.
    }
  }
  return kilobytes / 1024;
}

/** From starting the program to the last change of the watched pixels, and its memory once settled. */
export async function timeStarts(box, programs) {
  const size = `${SCREEN.width}x${SCREEN.height}x24`;
  const screen = box.start("Xvfb", [
    "-displayfd",
    "1",
    "-nolisten",
    "tcp",
    "-noreset",
    "-screen",
    "0",
    size,
    "-fbdir",
    box.work,
  ]);
  const env = { DISPLAY: `:${(await screen.waitFor(/^(\d+)\n/))[1]}`, NO_AT_BRIDGE: "1" };
  const pixels = pixelReader(join(box.work, "Xvfb_screen0"));

  async function startOnce({ program, env: own }) {
    let [shown, changedAt] = [pixels.read(), 0];
    const started = performance.now();
    const running = box.start(program, [], { env: { ...env, ...own } });
    while (performance.now() - started < changedAt + SETTLE_MS) {
      await sleep(4);
      const now = pixels.read();
      if (!now.equals(shown)) [shown, changedAt] = [now, performance.now() - started];
    }
    if (new Set(shown).size < 8) throw new Error(`${program} drew no text:\n${running.stderr}`);
    const mb = groupMemory(running.pid);
    await running.stop();
    await sleep(300);
    return { ms: changedAt, mb };
  }

  const samples = programs.map(() => []);
  for (const _ of range(STARTS)) {
    for (const [index, program] of programs.entries()) samples[index].push(await startOnce(program));
  }
  pixels.close();
  await screen.stop();
  return samples.map((all) => ({ ms: median(all.map((one) => one.ms)), mb: median(all.map((one) => one.mb)) }));
}
