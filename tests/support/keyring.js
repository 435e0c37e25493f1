import { existsSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { until } from "./wait.js";

const SERVICE = ["--dest=org.freedesktop.secrets", "/org/freedesktop/secrets"];

/** A real gnome-keyring on the sandbox's bus. Nothing answers its prompts, so a locked one stays locked. */
export class Keyring {
  #box;
  #daemon;
  #folder;
  #name = "first";

  constructor(box) {
    this.#box = box;
    this.#folder = join(box.env.XDG_DATA_HOME, "keyrings");
  }

  async start() {
    this.#daemon = this.#box.start("gnome-keyring-daemon", ["--foreground", "--unlock", "--components=secrets"]);
    this.#daemon.stdin.end("login password");
    const readAlias = [...SERVICE, "org.freedesktop.Secret.Service.ReadAlias", "string:default"];
    await until(async () => (await this.#send(readAlias)).stdout.includes("/collection/"), "the keyring");
  }

  /** Starts the daemon again if it has crashed, as a desktop's session bus would, and says whether it had. */
  async revive() {
    const crashed = (await this.#send([...SERVICE, "org.freedesktop.DBus.Peer.Ping"])).code !== 0;
    if (crashed) await this.start();
    return crashed;
  }

  /** Leaves the session with no keyring service. */
  async stop() {
    await this.#daemon?.stop();
    const ping = [...SERVICE, "org.freedesktop.DBus.Peer.Ping"];
    await until(async () => (await this.#send(ping)).code !== 0, "the keyring to leave the bus");
  }

  async lock() {
    const login = "array:objpath:/org/freedesktop/secrets/collection/login";
    const { code, stderr } = await this.#send([...SERVICE, "org.freedesktop.Secret.Service.Lock", login]);
    if (code !== 0) throw new Error(stderr);
  }

  unlock() {
    return this.#restart(() => {});
  }

  /** Loses every item, as a reinstalled system would. */
  wipe() {
    return this.#restart(() => rmSync(this.#folder, { recursive: true, force: true }));
  }

  /** Changes to the keyring of that name, which starts empty. The one that the sandbox began with is "first". */
  swap(name) {
    const shelf = (key) => join(this.#box.root, `keyring-${key}`);
    return this.#restart(() => {
      renameSync(this.#folder, shelf(this.#name));
      if (existsSync(shelf(name))) renameSync(shelf(name), this.#folder);
      this.#name = name;
    });
  }

  /** Tooldesk's items, each as `{ name, secret }`. */
  async items() {
    // secret-tool prints attributes on standard error; one stream keeps them beside their item.
    const { stdout } = await this.#box.exec("sh", ["-c", "secret-tool search --all service tooldesk 2>&1"]);
    const items = stdout.split(/^\[\/.*\]\n/m).slice(1);
    return items.map((item) => ({
      name: /^attribute\.username = (.*)$/m.exec(item)?.[1],
      secret: /^secret = (.*)$/m.exec(item)?.[1],
    }));
  }

  /** The names of the requests that the keyring got during `work`, as the bus itself saw them. */
  async requestsDuring(work) {
    const monitor = this.#box.start("dbus-monitor", ["--session", "--profile", "type=method_call"]);
    await monitor.waitFor("NameLost");
    await work();
    await this.#send([...SERVICE, "org.freedesktop.DBus.Peer.GetMachineId"]);
    await monitor.waitFor("GetMachineId");
    const lines = (await monitor.stop()).stdout.split("\n");
    return lines.filter((line) => line.includes("\t/org/freedesktop/secrets")).map((line) => line.split("\t").at(-1));
  }

  async remove(name) {
    const { code, stderr } = await this.#box.exec("secret-tool", ["clear", "service", "tooldesk", "username", name]);
    if (code !== 0) throw new Error(`The keyring has no item ${name}. ${stderr}`);
  }

  #send(args) {
    return this.#box.exec("dbus-send", ["--session", "--print-reply", ...args]);
  }

  async #restart(meanwhile) {
    await this.stop();
    meanwhile();
    await this.start();
  }
}
