import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { until } from "./wait.js";

export const SERVER = fileURLToPath(new URL("program-server.js", import.meta.url));

/** An orphan that has ended stays a zombie where nothing reaps it, as in a container. */
export function isRunning(pid) {
  try {
    if (process.platform !== "linux") return process.kill(pid, 0);
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

/** A toolset whose command is `program-server.js`, and what has become of that program's processes. */
export function program(box, name, { options = [], ...settings } = {}) {
  const notes = box.path(`${name}.pids`);
  const pids = () => (existsSync(notes) ? readFileSync(notes, "utf8").trim().split("\n").map(Number) : []);
  const cases = ["one", "two", "three"].map((name) => ({ name, arguments: {} }));
  const tools = [{ name: "tell", cases }, { name: "hang" }];
  return {
    toolset: { name, platform: "mcp", command: ["node", SERVER, notes, ...options], tools, ...settings },
    pids,
    hanging: () => until(() => existsSync(`${notes}.hanging`), "the call to reach the program"),
    gone: () =>
      until(
        () => !pids().some(isRunning),
        () => `the end of the processes ${pids().filter(isRunning)}`,
      ),
  };
}
