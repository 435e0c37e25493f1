import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Keyring } from "./keyring.js";
import { Child } from "./process.js";
import { SYSTEM } from "./system.js";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));

const TARGET = process.env.CARGO_TARGET_DIR ?? "target";
const BINARIES = resolve(REPOSITORY, process.env.TOOLDESK_BIN_DIR ?? join(TARGET, "debug"));
export const CLI = join(BINARIES, SYSTEM === "windows" ? "tooldesk.exe" : "tooldesk");
export const APP = join(BINARIES, "tooldesk-app");

/** Other people's files, which are not in the repository. Give `needsTestData` as the options of a test that reads them. */
export const TEST_DATA = process.env.TOOLDESK_TEST_DATA && resolve(REPOSITORY, process.env.TOOLDESK_TEST_DATA);
export const needsTestData = { skip: !TEST_DATA && "TOOLDESK_TEST_DATA is not set" };

// It names no service folders, so the bus starts nothing by itself: no keyring means none.
const busConfiguration = (socket) => `<busconfig>
  <type>session</type>
  <listen>unix:path=${socket}</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`;

// Without these, programs on Windows find neither sockets nor each other.
const INHERITED = ["PATH", ...(SYSTEM === "windows" ? ["SystemRoot", "SystemDrive", "ComSpec", "PATHEXT"] : [])];

const boxes = [];
process.on("exit", () => {
  for (const { root, vault, env } of boxes) {
    // The Credential Manager is the real user's. A vault that gets a passphrase takes its items out of it.
    if (SYSTEM === "windows" && existsSync(vault)) spawnSync(CLI, ["vault", "passphrase"], { env, input: "discarded" });
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
});

/** A user's machine in a scratch folder. It inherits only PATH, so no proxy, vault or secret of the real user. */
class Sandbox {
  #children = [];

  constructor(env) {
    // As Tooldesk will name it: on macOS the folder is behind a link, and on Windows it may have a short name.
    this.root = realpathSync.native(mkdtempSync(join(tmpdir(), "tooldesk-")));
    boxes.push(this);
    this.home = join(this.root, "home");
    this.work = join(this.root, "work");
    this.vault = join(this.home, "vault");
    const folders = {
      HOME: this.home,
      TMPDIR: join(this.home, "tmp"),
      XDG_CONFIG_HOME: join(this.home, ".config"),
      XDG_DATA_HOME: join(this.home, ".local/share"),
      XDG_STATE_HOME: join(this.home, ".local/state"),
      XDG_CACHE_HOME: join(this.home, ".cache"),
      XDG_RUNTIME_DIR: join(this.root, "run"),
    };
    if (SYSTEM === "windows") {
      Object.assign(folders, { USERPROFILE: this.home, TEMP: folders.TMPDIR, TMP: folders.TMPDIR });
      // Python would read its input in the system's code page.
      env = { PYTHONUTF8: "1", ...env };
    }
    for (const folder of [this.work, ...Object.values(folders)]) mkdirSync(folder, { recursive: true, mode: 0o700 });
    this.env = {
      ...Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
      LANG: "C.UTF-8",
      TZ: "UTC",
      TOOLDESK_HOME: this.vault,
      DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(this.root, "run/bus")}`,
      ...folders,
      ...env,
    };
    this.keyring = new Keyring(this);
  }

  /** Starts any program in the sandbox. A variable set to `undefined` is left out. */
  start(program, args = [], { env, cwd = this.work } = {}) {
    const child = new Child(program, args, { env: { ...this.env, ...env }, cwd });
    this.#children.push(child);
    return child;
  }

  /** Runs any program to its end. */
  exec(program, args, { stdin, timeout, ...options } = {}) {
    const child = this.start(program, args, options);
    child.stdin.end(stdin);
    return child.result(timeout);
  }

  spawn(args, options) {
    return this.start(CLI, args, options);
  }

  run(args, options) {
    return this.exec(CLI, args, options);
  }

  /** Runs `tooldesk` within prlimit's `limits`. Other systems have no such limits, and check only the result. */
  runWithin(limits, args, options) {
    return SYSTEM === "linux" ? this.exec("prlimit", [...limits, CLI, ...args], options) : this.run(args, options);
  }

  /** Runs `tooldesk`, which must succeed. */
  async ok(args, options) {
    const result = await this.run(args, options);
    assert.equal(result.code, 0, `tooldesk ${args.join(" ")} ended with ${result.code}:\n${result.output}`);
    return result;
  }

  /** A path in the working folder, which is outside HOME. */
  path(name) {
    return resolve(this.work, name);
  }

  /** The same as Tooldesk prints it. */
  shownPath(name) {
    return SYSTEM === "wine" ? `Z:${this.path(name).replaceAll("/", "\\")}` : this.path(name);
  }

  /** Writes text or bytes as they are, and anything else as JSON. Returns the path. */
  write(name, content) {
    const path = this.path(name);
    mkdirSync(dirname(path), { recursive: true });
    const raw = typeof content === "string" || ArrayBuffer.isView(content);
    writeFileSync(path, raw ? content : JSON.stringify(content, null, 2));
    return path;
  }

  read(name) {
    return readFileSync(this.path(name), "utf8");
  }

  toolsetFile(toolset) {
    const file = { tooldesk: 1, name: "shop", platform: "bridgemcp", tools: [], ...toolset };
    return this.write(`${file.name}.tooldesk.json`, file);
  }

  /** Imports a toolset into the vault, and gives it `secret` if there is one. */
  async seed({ secret, ...toolset }) {
    await this.ok(["import", this.toolsetFile(toolset)]);
    if (secret) await this.ok(["secret", "set", toolset.name ?? "shop"], { stdin: secret });
  }

  /** The files under HOME that hold the text, as UTF-8 or as the UTF-16 of a webview's storage. */
  filesContaining(text) {
    const spellings = [Buffer.from(text), Buffer.from(text, "utf16le")];
    const holdsText = (path) => {
      const bytes = readFileSync(path);
      return spellings.some((spelling) => bytes.includes(spelling));
    };
    try {
      const files = readdirSync(this.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
      const paths = files.map((entry) => join(entry.parentPath, entry.name));
      return paths.filter(holdsText).map((path) => relative(this.home, path));
    } catch (error) {
      // A running program renamed or removed a file meanwhile, so the listing is out of date.
      if (error.code === "ENOENT") return this.filesContaining(text);
      throw error;
    }
  }

  assertNotOnDisk(...texts) {
    for (const text of texts) assert.deepEqual(this.filesContaining(text), [], `"${text}" is readable on disk`);
  }

  /** Opens the real window on this sandbox's vault. */
  async window(options) {
    // Loaded late, since WebdriverIO takes a second that tests of the command line need not pay.
    const { Window } = await import("./window.js");
    return new Window(this).open(options);
  }

  /** Ends its processes now. Otherwise they end with the test file. */
  async close() {
    await Promise.all(this.#children.splice(0).map((child) => child.stop()));
  }
}

async function startBus(box) {
  const configuration = box.write("../bus.conf", busConfiguration(join(box.root, "run/bus")));
  await box.start("dbus-daemon", ["--nofork", "--print-address", "--config-file", configuration]).waitFor("unix:");
}

/** macOS looks for the default keychain under HOME, so the sandbox has one of its own, or none. */
async function makeKeychain(box) {
  for (const name of ["Keychains", "Preferences"]) mkdirSync(join(box.home, "Library", name), { recursive: true });
  const keychain = join(box.home, "Library/Keychains/login.keychain-db");
  // Its first settings would lock it after five minutes.
  const steps = [["create-keychain", "-p", "login password"], ["set-keychain-settings"], ["default-keychain", "-s"]];
  for (const step of steps) {
    const { code, output } = await box.exec("security", [...step, keychain]);
    assert.equal(code, 0, output);
  }
}

/** Windows always has its Credential Manager, whatever `keyring` says. */
export async function sandbox({ keyring = true, env } = {}) {
  const box = new Sandbox(env);
  if (SYSTEM === "linux") await startBus(box);
  if (SYSTEM === "linux" && keyring) await box.keyring.start();
  if (SYSTEM === "macos" && keyring) await makeKeychain(box);
  return box;
}
