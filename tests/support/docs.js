// Runs what a Markdown page shows, from the page's own text.
import assert from "node:assert/strict";
import { accessSync, constants, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CLI, REPOSITORY } from "./sandbox.js";

/** Commands that build or install, and so cannot run inside a test, with the script that is or runs each. */
const RUN_ELSEWHERE = [
  [/^scripts\/start$/, "scripts/start"],
  [/^scripts\/test$/, "scripts/test"],
  [/^cargo install --locked --git "[^"]+" tooldesk$/, "scripts/check-install"],
];

export function readPage(name) {
  return readFileSync(join(REPOSITORY, name), "utf8");
}

export const FENCED = /^ *```(\w*)\n(.*?)^ *```$/gms;

export function codeBlocks(text) {
  return [...text.matchAll(FENCED)].map(([, language, body]) => ({ language, body }));
}

/** Whether the command is one that a test cannot run. Then the test says so. */
export function isRunElsewhere(t, command) {
  const [, script] = RUN_ELSEWHERE.find(([pattern]) => pattern.test(command.replace(/\s+#.*/, ""))) ?? [];
  if (!script) return false;
  accessSync(join(REPOSITORY, script), constants.X_OK);
  t.diagnostic(`Left to ${script}: ${command}`);
  return true;
}

/** Starts a script as a reader's terminal would: `tooldesk` is on the path, and both streams come out together. */
export function startShell(box, script, env) {
  const PATH = `${dirname(CLI)}:${box.env.PATH}`;
  const shell = box.start("bash", ["-ec", `exec 2>&1\n${script}`], { env: { PATH, ...env } });
  shell.stdin.end();
  return shell;
}

/** The commands of a `console` block, each with a pattern for the output that is shown under it. */
export function transcript(body) {
  assert.match(body, /^\$ /, "a console block starts with a command");
  return [...body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)].map(([, command, shown]) => ({
    command,
    output: new RegExp(`^${shown.replace(/.*\n/g, linePattern)}$`),
  }));
}

/** `…` stands for any text, or alone for any lines, and a time for any time. */
function linePattern(line) {
  if (line === "…\n") return "(?:.*\n)*";
  const literal = line.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return literal.replaceAll("…", ".*").replace(/\d+ ms/g, "[\\d.]+ m?s");
}

/** Runs a `console` block. Each command must succeed and print what is shown. */
export async function runTranscript(box, body) {
  for (const { command, output } of transcript(body)) {
    const { code, stdout } = await startShell(box, command).result();
    assert.equal(code, 0, `${command} ended with ${code}:\n${stdout}`);
    assert.match(stdout, output, `${command} printed something else:\n${stdout}`);
  }
}

/** Applies a `diff` block to a text, which must have its old lines once. */
export function patched(text, diff) {
  const without = (sign) => diff.replace(/(.)(.*\n)/g, (_, mark, line) => (mark === sign ? "" : line));
  const around = text.split(without("+"));
  assert.equal(around.length, 2, `the file should have these lines once:\n${without("+")}`);
  return around.join(without("-"));
}
