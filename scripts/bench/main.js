// Prints each measurement as a Markdown table. docs/contributing/benchmarks.md explains the method.
import { cpus } from "node:os";
import { measureApi } from "./api.js";
import { measureBackup } from "./backup.js";
import { measureHistory } from "./history.js";
import { measureLinked } from "./linked.js";
import { measureListener } from "./listener.js";
import { measureMcp } from "./mcp.js";
import { comparePeers } from "./peers.js";
import { measurePlatforms } from "./platforms.js";
import { measureReplies } from "./replies.js";
import { measureScale } from "./scale.js";
import { measureSecrets } from "./secrets.js";
import { compareServing } from "./serving.js";
import { measureTokens } from "./tokens.js";
import { measureTrials } from "./trials.js";
import { measureWindow } from "./window.js";

const parts = {
  peers: comparePeers,
  window: measureWindow,
  replies: measureReplies,
  scale: measureScale,
  secrets: measureSecrets,
  history: measureHistory,
  backup: measureBackup,
  platforms: measurePlatforms,
  api: measureApi,
  mcp: measureMcp,
  serving: compareServing,
  listener: measureListener,
  linked: measureLinked,
  tokens: measureTokens,
  trials: measureTrials,
};
const wanted = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
const unknown = wanted.find((name) => !parts[name]);
if (unknown) throw new Error(`There is no part "${unknown}". Choose from: ${Object.keys(parts).join(", ")}`);

// The harness's processes and servers do not keep Node running by themselves.
setInterval(() => {}, 60_000);
console.log(`${cpus().length} cores, ${cpus()[0].model}`);
for (const name of wanted) await parts[name]();
process.exit(0);
