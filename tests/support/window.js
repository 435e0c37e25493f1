import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Key, remote } from "webdriverio";
import { freePort } from "./mock.js";
import * as page from "./page.js";
import { APP, REPOSITORY } from "./sandbox.js";
import { matches, PATIENCE_MS, until } from "./wait.js";

const SCREENSHOTS = join(REPOSITORY, "tests/screenshots");
const ROLES = "button link tab menuitem menuitemradio menuitemcheckbox option radio checkbox switch combobox row";
const CONTROLS = ["button,a,summary,input,select", ...ROLES.split(" ").map((role) => `[role=${role}]`)].join();
const TEXT_FIELDS = "input:not([type=checkbox],[type=radio]),textarea,.cm-content";
const CHOICES = "select,[role=combobox],[aria-haspopup]";
const LOCALES = { en: "en_US", ru: "ru_RU" };

/** The real binary on a display of its own, driven through WebKitWebDriver. */
export class Window {
  #box;
  #display;
  #driver;
  #options = { language: "en", theme: "light", size: [1440, 900] };

  constructor(box) {
    this.#box = box;
  }

  async open(options) {
    const { language, theme, size, env } = Object.assign(this.#options, options);
    if (!this.#display) {
      // By default the server resets when its last client leaves, and drops one that is just connecting.
      const flags = ["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1600x1000x24"];
      const screen = this.#box.start("Xvfb", flags);
      this.#display = `:${(await screen.waitFor(/^(\d+)\n/))[1]}`;
    }
    this.env = {
      DISPLAY: this.#display,
      LANGUAGE: LOCALES[language],
      GTK_THEME: theme === "dark" ? "Adwaita:dark" : "Adwaita",
      NO_AT_BRIDGE: "1",
      ...env,
    };
    const port = await freePort();
    const driverEnv = { ...this.env, TAURI_WEBVIEW_AUTOMATION: "true" };
    this.#driver = this.#box.start("WebKitWebDriver", [`--port=${port}`], { env: driverEnv });
    await until(() => fetch(`http://127.0.0.1:${port}/status`), "WebKitWebDriver");
    this.browser = await remote({
      hostname: "127.0.0.1",
      port,
      logLevel: "silent",
      connectionRetryCount: 0,
      connectionRetryTimeout: 2 * PATIENCE_MS,
      capabilities: {
        "wdio:enforceWebDriverClassic": true,
        "webkitgtk:browserOptions": { binary: APP, args: [] },
        timeouts: { script: PATIENCE_MS },
      },
    }).catch((cause) => {
      throw new Error(`${APP} did not open:\n${this.log}`, { cause });
    });
    await this.waitForText(/\S/);
    await this.resize(...size);
    return this;
  }

  /** What the app has printed. */
  get log() {
    return this.#driver.stdout + this.#driver.stderr;
  }

  /** Kills the app, as a crash would. */
  async close() {
    await this.#driver.stop();
  }

  /** Kills the app and opens it again, with any of `open`'s options changed. */
  async restart(options) {
    await this.close();
    await this.open(options);
  }

  /** Loads the page again, which shows what `command` has changed. */
  async reload() {
    await this.browser.refresh();
    await this.waitForText(/\S/);
  }

  async resize(width, height) {
    this.#options.size = [width, height];
    const [id] = await until(async () => (await this.nativeWindows()).length > 0 && this.nativeWindows(), "the window");
    await this.xdotool("windowmove", id, 0, 0, "windowsize", id, width, height, "windowfocus", id);
    await this.#until(() => this.execute((wanted) => window.innerWidth === wanted, width), `a width of ${width}`);
  }

  execute(script, ...args) {
    return this.browser.execute(script, ...args);
  }

  /** Runs one of the engine's commands from the page. A refusal throws an error that has `problem`. */
  async command(name, args = {}) {
    const { value, problem } = JSON.parse(
      await this.browser.executeAsync(page.invokeCommand, name, JSON.stringify(args)),
    );
    if (problem) throw Object.assign(new Error(`${name}: ${JSON.stringify(problem)}`), { problem });
    return value;
  }

  /** Waits for a control by its accessible name, or failing that for any element by its text. */
  find(name, options) {
    return this.#act(name, [CONTROLS, "*"], options, (element) => element);
  }

  /** Whether such a control is there now. */
  async has(name, options) {
    return (await this.#locate(name, [CONTROLS], options)) !== null;
  }

  async click(name, options) {
    await this.#act(name, [CONTROLS, "*"], options, async (element) => {
      if (!(await element.isEnabled())) return false;
      return this.#hit(element);
    });
  }

  /** Clicks what has no name of its own. */
  async clickOn(selector, index = 0) {
    await this.#until(async () => {
      const element = (await this.browser.$$(selector))[index];
      return element && this.#hit(element);
    }, selector);
  }

  /** Two real clicks in one place, far enough apart for the first to have its effect. */
  async doubleClick(name, options) {
    const centre = await this.execute(page.centreOf, await this.find(name, options));
    // A pause first, so that neither is taken for the repeat of an earlier click.
    await this.xdotool("mousemove", ...centre, "sleep", 0.6, "click", "--repeat", 2, "--delay", 250, 1);
  }

  /** Replaces the text of the input, text area or code editor with that label. */
  async fill(label, text, options) {
    await this.#act(label, [TEXT_FIELDS], options, (field) =>
      this.execute(page.replaceText, field, text).then(() => true),
    );
  }

  /** Types at the end of a field, key by key. */
  async type(label, text, options) {
    await this.#act(label, [TEXT_FIELDS], options, (field) => this.#hit(field));
    await this.press("Ctrl+End");
    await this.browser.elementSendKeys(Object.values(await this.browser.getActiveElement())[0], text);
  }

  async choose(label, option, options) {
    const control = await this.#act(label, [CHOICES], options, (element) => element);
    if ((await control.getTagName()) === "select") {
      await this.#until(() => this.execute(page.selectOption, control, option), `the option "${option}"`);
    } else {
      await control.click();
      await this.click(option, { within: "[role=listbox],[role=menu]" });
    }
  }

  /** A field's text, a list's chosen option, or whether a switch is on. */
  async value(label, options) {
    const kinds = [`${TEXT_FIELDS},${CHOICES},input,[aria-checked]`];
    return this.execute(page.fieldValue, await this.#act(label, kinds, options, (element) => element));
  }

  /** Presses each chord in turn: `press("Ctrl+k", "ArrowDown", "Enter")`. */
  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split("+").map((key) => (key === "Ctrl" ? Key.Control : (Key[key] ?? key)));
      const action = this.browser.action("key");
      for (const key of keys) action.down(key);
      for (const key of keys.toReversed()) action.up(key);
      await action.perform();
    }
  }

  text(selector = "body") {
    return this.execute(page.visibleText, selector);
  }

  async waitForText(pattern, { within } = {}) {
    await this.#until(async () => matches(await this.text(within), pattern), `the text ${pattern}`);
  }

  async waitForNoText(pattern, { within } = {}) {
    await this.#until(async () => !matches(await this.text(within), pattern), `the text ${pattern} to go`);
  }

  clipboard() {
    // A copy goes through the shell, so the first paste may come before it.
    return this.#until(async () => {
      await this.execute(page.catchNextPaste);
      await this.press("Ctrl+v");
      await this.#until(() => this.execute(() => window.pasted !== undefined), "a paste");
      return this.execute(() => window.pasted);
    }, "text on the clipboard");
  }

  /** Answers the native dialog for opening or saving a file, or with no path cancels it. */
  async answerFileDialog(path) {
    const dialog = await this.#until(async () => (await this.nativeWindows())[1], "a file dialog");
    await this.xdotool("windowfocus", "--sync", dialog);
    if (path) {
      await this.xdotool("key", "ctrl+l", "ctrl+a");
      await this.xdotool("type", path);
    }
    // GTK ignores Return while it is still looking the path up, and drops keys that come before it is ready.
    let tries = 0;
    await this.#until(async () => {
      if (!(await this.nativeWindows()).includes(dialog)) return true;
      if (path && ++tries % 6 === 0) await this.xdotool("key", "ctrl+a", "type", path);
      await this.xdotool("key", path ? "Return" : "Escape", "sleep", 0.5);
    }, "the file dialog to close");
    await this.xdotool("windowfocus", (await this.nativeWindows())[0]);
  }

  /** Opens a file through a control's dialog. On a busy machine GTK can close it with nothing chosen, so it tries again. */
  async openFile(control, path, shown) {
    await this.#until(async () => {
      if (matches(await this.text(), shown)) return true;
      // The control may have gone with its screen while the file is still being read.
      if (!(await this.has(control))) return false;
      await this.click(control);
      await this.answerFileDialog(path);
      await this.xdotool("sleep", 1);
    }, `the text ${shown}`);
  }

  /** The ids of the app's X windows, the main one first. */
  async nativeWindows() {
    const { stdout } = await this.xdotool("search", "--onlyvisible", "--maxdepth", 1, "--class", "tooldesk");
    return (stdout.match(/\d+/g) ?? []).sort((one, other) => one - other);
  }

  xdotool(...args) {
    return this.#box.exec("xdotool", args.map(String), { env: this.env });
  }

  /** Saves tests/screenshots/NAME.png and returns its path. */
  async screenshot(name) {
    mkdirSync(SCREENSHOTS, { recursive: true });
    const path = join(SCREENSHOTS, `${name}.png`);
    await this.browser.executeAsync(page.afterPainting);
    // WebDriver's own would wait for ever where there is no GPU. This one is of the display, with any native dialog.
    const area = [0, 0, ...this.#options.size].join();
    const options = ["--overwrite", "--silent", "--autoselect", area];
    const { code, stderr } = await this.#box.exec("scrot", [...options, path], { env: this.env });
    if (code !== 0) throw new Error(`No screenshot was taken: ${stderr}`);
    return path;
  }

  /** A screenshot for the docs: with no reminder, toast or pointer in the way. */
  async portrait(name) {
    if (await this.has("Later")) await this.click("Later");
    await this.xdotool("mousemove", 1599, 999);
    await this.waitForNoText(/\S/, { within: "[role=status][aria-live=polite]" });
    return this.screenshot(name);
  }

  /** Clicks, and says whether the click landed: findings come and go a moment after typing, and move the controls. */
  async #hit(element) {
    await this.execute(page.aimAt, element);
    let missed;
    try {
      await this.browser.elementClick(element.elementId);
    } finally {
      missed = await this.execute(page.stopAiming);
    }
    return !missed;
  }

  async #locate(name, kinds, { role, within = null, index = 0 } = {}) {
    const ofRole = role && [role === "button" ? "button:not([role]),[role=button]" : `[role=${role}]`];
    const found = await this.execute(page.findByName, name, ofRole ?? kinds, within, index);
    return found && this.browser.$(found);
  }

  /** Finds the element anew for each try, since React may replace it or a closing dialog may still cover it. */
  #act(name, kinds, options, action) {
    return this.#until(async () => {
      const element = await this.#locate(name, kinds, options);
      return element && action(element);
    }, `"${name}"`);
  }

  #until(probe, what) {
    return until(probe, async () => {
      const picture = await this.screenshot(`failure-${process.pid}`).catch(() => "no screenshot");
      const text = await this.text().catch(() => this.log);
      return `${what} (${picture}). The window shows:\n${text.slice(0, 3000)}`;
    });
  }
}
