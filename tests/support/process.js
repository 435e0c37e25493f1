import { spawn } from "node:child_process";
import { once } from "node:events";
import { matches, PATIENCE_MS, until } from "./wait.js";

const running = new Set();

// Windows has no process groups, and there Node itself ends its children when it ends.
const HAS_GROUPS = process.platform !== "win32";

// It kills the process groups on the last line that it read once its input ends, so even a killed test leaves nothing.
const REAP = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";
const reaper = HAS_GROUPS ? spawn("sh", ["-c", REAP], { detached: true, stdio: ["pipe", "ignore", "ignore"] }) : null;
reaper?.unref();
reaper?.stdin.unref();

function tellReaper() {
  reaper?.stdin.write(`${[...running].map((child) => `-${child.pid}`).join(" ")}\n`);
}

process.on("exit", () => {
  for (const child of running) child.kill();
});
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** A program in a process group of its own. It never keeps the test file from ending, and ends with it. */
export class Child {
  stdout = "";
  stderr = "";
  #closed;

  constructor(program, args, { env, cwd } = {}) {
    this.command = [program, ...args].join(" ");
    this.process = spawn(program, args, { env, cwd, detached: HAS_GROUPS });
    this.#closed = once(this.process, "close");
    this.pid = this.process.pid;
    if (this.pid === undefined) {
      this.#closed.catch(() => {});
      throw new Error(`Cannot start ${program}. scripts/test builds and installs what the tests need.`);
    }
    this.stdin = this.process.stdin.on("error", () => {});
    for (const name of ["stdout", "stderr"]) {
      this.process[name].setEncoding("utf8").on("data", (text) => {
        this[name] += text;
      });
    }
    for (const handle of [this.process, ...this.process.stdio]) handle.unref();
    running.add(this);
    tellReaper();
    this.process.once("exit", () => {
      this.kill();
      running.delete(this);
      tellReaper();
    });
  }

  get alive() {
    return running.has(this);
  }

  /** Signals the program and everything that it started. */
  kill(signal = "SIGKILL") {
    try {
      if (!HAS_GROUPS) this.process.kill();
      else if (this.alive) process.kill(-this.pid, signal);
    } catch (error) {
      // macOS says EPERM of a group that has only ended processes left.
      if (error.code !== "ESRCH" && error.code !== "EPERM") throw error;
    }
  }

  stop(signal) {
    this.kill(signal);
    return this.result();
  }

  /** Waits for text on either stream. A regular expression gives its match. */
  async waitFor(pattern) {
    const output = () => `${this.stdout}\n${this.stderr}`;
    const report = () => `${pattern} from ${this.command}, which printed:\n${output()}`;
    await until(() => matches(output(), pattern) || this.process.stdout.closed, report);
    if (!matches(output(), pattern)) throw new Error(`It ended without ${report()}`);
    return pattern instanceof RegExp ? pattern.exec(output()) : pattern;
  }

  /** Waits for the end. `json` is standard output, parsed when it is asked for. */
  async result(timeout = PATIENCE_MS) {
    let timer;
    const late = new Promise((_, reject) => {
      timer = setTimeout(() => {
        this.kill();
        reject(new Error(`${this.command} did not end. It printed:\n${this.stdout}\n${this.stderr}`));
      }, timeout);
    });
    const [code, signal] = await Promise.race([this.#closed, late]).finally(() => clearTimeout(timer));
    const { command, stdout, stderr } = this;
    const parse = () => {
      try {
        return JSON.parse(stdout);
      } catch {
        throw new Error(`${command} (exit ${code}) did not print JSON:\n${stdout}\n${stderr}`);
      }
    };
    return Object.defineProperty({ code, signal, stdout, stderr, output: stdout + stderr }, "json", { get: parse });
  }
}
