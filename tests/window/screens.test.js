// Walks every view, tab and dialog that the features register, on every platform.
// With TOOLDESK_SCREENSHOTS=1 it does so in both languages, themes and sizes, and saves a picture of each.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { sandbox, until } from "../support/index.js";

const PICTURES = Boolean(process.env.TOOLDESK_SCREENSHOTS);
const LOOKS = [
  { language: "en", theme: "light", size: [1440, 900] },
  { language: "ru", theme: "dark", size: [1024, 700] },
  ...(PICTURES
    ? [
        { language: "ru", theme: "light", size: [1440, 900] },
        { language: "en", theme: "dark", size: [1024, 700] },
      ]
    : []),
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

async function clickOn(selector) {
  await (await app.browser.$(selector)).click();
}

/** Loads the page anew with that look, on that toolset. */
async function load({ language, theme }, toolset) {
  await app.execute(
    (preferences, place) => {
      localStorage.setItem("preferences", JSON.stringify({ state: preferences, version: 0 }));
      localStorage.setItem("place", JSON.stringify({ state: place, version: 0 }));
    },
    { language, theme },
    { toolset, tool: null },
  );
  await app.reload();
  await app.execute(axe.source);
}

function inspector(look) {
  const faults = [];
  async function inspect(screen) {
    await settled();
    const found = [...(await app.execute(visibleFaults)), ...(await app.browser.executeAsync(seriousViolations))];
    faults.push(...found.map((fault) => `${screen}: ${fault}`));
    if (PICTURES) await app.screenshot(`${look.language}-${look.theme}-${screen}`);
  }
  return { faults, inspect };
}

test("the screens before the first toolset", async () => {
  for (const look of LOOKS) {
    const { faults, inspect } = inspector(look);
    await app.resize(...look.size);
    await load(look, null);
    await inspect("welcome");
    for (const [keys, screen] of [
      ["Ctrl+Shift+n", "new-toolset"],
      ["Ctrl+k", "palette"],
      ["F1", "shortcuts"],
    ]) {
      await app.press(keys);
      await app.waitForText(/\S/, { within: "[role=dialog]" });
      await inspect(screen);
      await app.press("Escape");
    }
    await app.press("Ctrl+,");
    await inspect("settings");
    assert.deepEqual(faults, []);
  }
});

test("sample toolsets exist for every platform", async () => {
  await app.command("start_demo");
  const sampled = (await app.command("toolsets")).map((toolset) => toolset.platform);
  const platforms = (await app.command("platforms")).map((profile) => profile.id);
  for (const platform of platforms.filter((id) => !sampled.includes(id))) {
    const input_schema = { type: "object", properties: { order: { type: "string" } }, required: ["order"] };
    await box.seed({
      name: platform,
      platform,
      tools: [{ name: "lookup", description: "Finds an order", input_schema }],
    });
  }
  assert.deepEqual(new Set((await app.command("toolsets")).map((toolset) => toolset.platform)), new Set(platforms));
});

for (const look of LOOKS) {
  test(`every screen in ${look.language}, ${look.theme}, ${look.size.join("×")}`, async () => {
    const { faults, inspect } = inspector(look);
    const seen = new Set();
    await app.resize(...look.size);
    for (const { id, platform } of await app.command("toolsets")) {
      await load(look, id);
      await app.waitForText(/\S/, { within: "[role=tabpanel]" });
      // Only the two forms differ enough between platforms to be looked at on each.
      const wanted = (screen) => !seen.has(screen) || screen === "definition" || screen === "toolset";
      const visit = async (attribute, scope) => {
        for (const screen of (await idsOf(attribute, scope)).filter(wanted)) {
          seen.add(screen);
          await clickOn(`${scope} [${attribute}="${screen}"]`);
          await inspect(`${platform}-${screen}`);
        }
      };
      if (seen.size === 0) {
        await settled();
        await app.press("Ctrl+Enter");
        await app.waitForText("200 OK");
        await visit("data-tab", "section[data-pane]");
      }
      await visit("data-tab", "main div[data-pane]");
      await visit("data-view", "nav");
    }
    assert.deepEqual(faults, []);
    assert.ok(seen.size >= 12, `only ${[...seen]} were found`);
  });
}
