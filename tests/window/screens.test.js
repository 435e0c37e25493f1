// Walks every view, tab and dialog that the features register, on every platform.
// With TOOLDESK_SCREENSHOTS=1 it does so in both languages, themes and sizes, and saves a picture of each.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { sandbox, until } from "../support/index.js";

const PICTURES = Boolean(process.env.TOOLDESK_SCREENSHOTS);
const LOOKS = [
  { language: "en", theme: "light", size: [1440, 900] },
  { language: "ru", theme: "dark", size: [1024, 700], onEachPlatform: true },
  ...(PICTURES
    ? [
        { language: "ru", theme: "light", size: [1440, 900] },
        { language: "en", theme: "dark", size: [1024, 700] },
      ]
    : []),
];
const PASTE_LABELS = { en: "Pasted text", ru: "Вставленный текст" };
const PASTED_REQUEST = `POST /hooks HTTP/1.1
Authorization: Bearer a-token-8841
X-Webhook-Signature: ${"5a".repeat(32)}

{"tool_name":"find_customer","arguments":{"customer_id":7},"private_data":{"token":"a-token-2210"}}`;
const DIALOG_COMMANDS = [
  "new-toolset",
  "link-file",
  "delete-toolset",
  "shortcuts",
  "back-up",
  "restore",
  "share",
  "recovery-key",
];

const box = await sandbox();
const app = await box.window();

/** Runs in the page: missing words, and text or panes that do not fit. */
function visibleFaults() {
  const faults = document.body.textContent.match(/⟦.*?⟧|\{\$\w+\}|\[object \w+\]/g) ?? [];
  for (const element of document.querySelectorAll(
    "button, label, h1, h2, th, [role=tabpanel], main, [data-pane], [tabindex='0']",
  )) {
    const meantToBeCut = element.matches(".truncate, .visually-hidden, .cm-content");
    if (!meantToBeCut && element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1) {
      faults.push(`too wide: ${element.tagName} ${element.textContent.slice(0, 60)}`);
    }
  }
  if (!document.querySelector("[role=tabpanel], main")?.textContent.trim()) faults.push("a blank pane");
  return faults;
}

function seriousViolations(done) {
  const scope = document.querySelector("[role=dialog]") ?? document;
  window.axe.run(scope, { resultTypes: ["violations"], preload: false, iframes: false }).then(({ violations }) => {
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    done(serious.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 160)}`)));
  });
}

/** Waits until the page has stopped changing. */
async function settled() {
  let last;
  await until(async () => {
    const before = last;
    last = await app.execute(() => !document.querySelector("[data-loading]") && document.querySelectorAll("*").length);
    return last && last === before;
  }, "the screen to settle");
}

const idsOf = (attribute, scope) =>
  app.execute(
    (name, within) => [...document.querySelectorAll(`${within} [${name}]`)].map((each) => each.getAttribute(name)),
    attribute,
    scope,
  );

/** Loads the page anew with that look. */
async function load({ language, theme, size }) {
  const preferences = JSON.stringify({ state: { language, theme }, version: 0 });
  await app.execute((stored) => localStorage.setItem("preferences", stored), preferences);
  await app.resize(...size);
  await app.reload();
  await app.execute(axe.source);
}

async function runCommand(id) {
  await app.press("Ctrl+k");
  await app.clickOn(`[cmdk-item][data-value="${id}"]`);
  await app.waitForNoText(/\S/, { within: "[cmdk-root]" });
}

/** Runs in the page: scrolls the main pane on by its height, and says whether there was more. */
function scrollOn() {
  const pane = [...document.querySelectorAll("main [tabindex='0']:not(section[data-pane] *)")].find(
    (each) => each.scrollHeight > each.clientHeight + 40,
  );
  const before = pane?.scrollTop;
  pane?.scrollBy(0, pane.clientHeight - 30);
  return pane?.scrollTop !== before;
}

function inspector(look) {
  const faults = [];
  async function inspect(screen) {
    await settled();
    const found = [...(await app.execute(visibleFaults)), ...(await app.browser.executeAsync(seriousViolations))];
    faults.push(...found.map((fault) => `${screen}: ${fault}`));
    for (let page = 0; PICTURES && page < 4 && (page === 0 || (await app.execute(scrollOn))); page++) {
      await app.screenshot(`${look.language}-${look.theme}-${screen}${page ? `-${page}` : ""}`);
    }
  }
  async function inspectDialog(screen) {
    await app.waitForText(/\S/, { within: "[role=dialog]" });
    await inspect(screen);
    await app.press("Escape");
  }
  return { faults, inspect, inspectDialog };
}

test("the screens before the first toolset", async () => {
  for (const look of LOOKS) {
    const { faults, inspect, inspectDialog } = inspector(look);
    await load(look);
    await inspect("welcome");
    await app.press("Ctrl+k");
    await inspectDialog("palette");
    await runCommand("view-settings");
    await inspect("settings");
    assert.deepEqual(faults, []);
  }
});

test("the inspection notices a nameless button and a missing word", async () => {
  const { faults, inspect } = inspector(LOOKS[0]);
  await load(LOOKS[0]);
  await app.waitForText("Try the demo");
  await app.execute(() =>
    document.querySelector("main").insertAdjacentHTML("afterbegin", "<button style='padding:9px'></button>⟦lost⟧"),
  );
  await inspect("spoiled");
  assert.match(faults.join(), /⟦lost⟧.*button-name/);
});

for (const look of LOOKS) {
  test(`every screen in ${look.language}, ${look.theme}, ${look.size.join("×")}`, async () => {
    const { faults, inspect, inspectDialog } = inspector(look);
    const seen = new Set();
    const toolsets = await sampleToolsets();
    await load(look);

    async function visit(platform, attribute, scope) {
      // Only the two forms differ enough between platforms to be looked at on each.
      const again = PICTURES || look.onEachPlatform ? ["definition", "toolset"] : [];
      const wanted = (screen) => !seen.has(scope + screen) || again.includes(screen);
      for (const screen of (await idsOf(attribute, scope)).filter(wanted)) {
        seen.add(scope + screen);
        await app.clickOn(`${scope} [${attribute}="${screen}"]`);
        await inspect(`${platform}-${attribute.slice(5)}-${screen}`);
      }
    }

    async function inspectIncoming(toolset) {
      await runCommand("view-queue");
      await inspect("queue");
      await runCommand("view-incoming");
      await inspect("incoming-empty");
      await app.command("listen", { toolset, port: 0, pass_to: null });
      await app.command("paste_request", { toolset, text: PASTED_REQUEST, pass_to: null });
      await load(look);
      await app.waitForText(/\S/, { within: "[role=tabpanel]" });
      await runCommand("view-incoming");
      await app.waitForText(/\S/, { within: "[data-lesson]" });
      await inspect("incoming");
      await app.command("stop_listening", { toolset });
      await app.command("delete_incoming", { toolset, only: null });
    }

    for (const { id, name, platform } of toolsets) {
      if ((await app.text("aside button[aria-haspopup] > .truncate")) !== name) await runCommand(`toolset-${id}`);
      await app.waitForText(name, { within: "aside" });
      await app.waitForText(/\S/, { within: "[role=tabpanel]" });
      await settled();
      if (seen.size === 0) {
        await app.press("Ctrl+Enter");
        await app.waitForText("200 OK");
        await visit(platform, "data-tab", "section[data-pane]");
        await app.clickOn("[role=option]");
        await app.press("Ctrl+a");
        await inspect("selection");
        await app.press("Escape");
        await app.waitForText(/\S/, { within: "[role=tabpanel]" });
      }
      await visit(platform, "data-tab", "main div[data-pane]");
      await visit(platform, "data-view", "nav");
      if (id === toolsets[0].id) {
        await runCommand("view-trials");
        await inspect("trials");
        await runCommand("new-trial");
        await inspectDialog("new-trial");
      }
      if (platform === "senler") await inspectIncoming(id);
    }
    await runCommand("view-deleted");
    await inspect("deleted");
    await runCommand("view-import");
    const { name, platform } = toolsets.at(-1);
    const tools = [{ name: "added" }, { name: "lookup", description: "Finds a parcel" }, {}];
    await app.fill(PASTE_LABELS[look.language], JSON.stringify({ tooldesk: 1, name, platform, tools }));
    await app.waitForText(/\S/, { within: "[data-import-detail]" });
    await inspect("import-preview");
    for (const command of DIALOG_COMMANDS) {
      await runCommand(command);
      await inspectDialog(command);
    }
    assert.deepEqual(faults, []);
    assert.ok(seen.size >= 15, `only ${[...seen]} were found`);
  });
}

/** The demo's toolsets, and one for each platform that it lacks. */
async function sampleToolsets() {
  await app.command("start_demo");
  const sampled = (await app.command("toolsets")).map((toolset) => toolset.platform);
  const input_schema = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
  for (const { id } of await app.command("platforms")) {
    const tools = [{ name: "lookup", description: "Finds an order", input_schema }];
    if (!sampled.includes(id)) await box.seed({ name: `sample-${id}`, platform: id, tools });
  }
  return app.command("toolsets");
}
