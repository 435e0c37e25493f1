// Toolsets whose program is stdio-server.js.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

let journals = 0;

/** The `toolset` keys for a server of that kind, and what it has noted: `noted("start")` gives its pids. */
export function stdioServer(box, kind) {
  const journal = box.path(`journal-${++journals}`);
  const command = [process.execPath, join(import.meta.dirname, "stdio-server.js"), kind, journal];
  const lines = () => (existsSync(journal) ? readFileSync(journal, "utf8").split("\n") : []);
  return {
    toolset: { platform: "mcp", command, fixed: [{ place: "env", name: "API_KEY" }] },
    noted: (word) => lines().flatMap((line) => (line.startsWith(word) ? line.slice(word.length + 1) : [])),
  };
}
