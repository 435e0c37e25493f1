// What holds for the whole window, at its smallest size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox, until } from "../support/index.js";
import { movedControls, notePlaces } from "../support/moving.js";
import { centreOf } from "../support/page.js";

const box = await sandbox();
const app = await box.window({ size: [960, 600] });

const LONG = "the_identifiers_of_all_the_lines_of_this_order_that_are_to_ship";
const LINKS = [
  "What the model sees",
  "All cases",
  "History",
  "Serve to an agent",
  "Import and export",
  "Toolset settings",
];
const DIALOG = { within: "[role=dialog]" };

async function run(words) {
  await app.press("Ctrl+k");
  await app.fill("Command palette", words);
  await app.press("Enter");
  await app.waitForNoText(/\S/, { within: "[cmdk-root]" });
}

const focusedField = () => app.execute(() => document.activeElement.closest("[data-field]")?.dataset.field);

test("the welcome screen restores a backup", async () => {
  await app.click("Restore a backup");
  await app.waitForText("Passphrase", DIALOG);
  await app.press("Escape");
  const properties = { order: { type: "string" }, [LONG]: { type: "object" }, [`${LONG}_too`]: { type: "array" } };
  const tools = [{ name: "lookup", url: "/orders", input_schema: { type: "object", properties } }, { name: "refund" }];
  await box.seed({ name: "shop", platform: "http", tools });
  await box.seed({ name: "bot", platform: "senler", tools: [{ name: "find" }] });
  await box.seed({ name: "server", platform: "mcp", tools: [{ name: "echo" }] });
});

test("nothing moves while a finding comes or goes under the keys", async () => {
  const steps = [
    [
      "Description · English",
      ["a"],
      () => app.waitForNoText("no description", { within: "[data-field='description.en']" }),
    ],
    ["System name", ["!"], () => app.waitForText("A name cannot contain")],
    ["Name of parameter 1", ["Ctrl+a", "Backspace"], () => app.waitForText(/name/i, { within: "[data-side=top]" })],
  ];
  await app.waitForText("no description");
  for (const [label, keys, shown] of steps) {
    await app.click(label);
    await app.press("End");
    await app.execute(notePlaces);
    await app.press(...keys);
    await shown();
    assert.deepEqual(await app.execute(movedControls), [], label);
    await app.press("Ctrl+z", "Tab");
    // The undo's own findings arrive later, and may move the form.
    await app.waitForNoText("A name cannot contain");
    await app.waitForText("no description", { within: "[data-field='description.en']" });
  }
});

test("a finding that goes just after a click leaves what was clicked in its place", async () => {
  const DESCRIPTION = { within: "[data-field='description.en']" };
  await app.click("Description · English");
  const target = await app.find("Name of parameter 1");
  const centre = await app.execute(centreOf, target);
  const top = () => app.execute((element) => element.getBoundingClientRect().top, target);
  const before = await top();
  // From the page, since a real key would scroll back to its field.
  await app.execute(() => {
    const field = document.activeElement;
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
    const type = () => {
      Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value").set.call(field, "a");
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
    window.addEventListener("pointerup", type, { once: true });
  });
  await app.xdotool("mousemove", ...centre, "click", 1);
  await app.waitForNoText("no description", DESCRIPTION);
  await until(async () => Math.abs((await top()) - before) <= 1, "the field to be where it was clicked");
  await app.fill("Description · English", "");
  await app.waitForText("no description", DESCRIPTION);
});

test("Ctrl+Z undoes typing in a plain field, and Ctrl+Shift+Z redoes it", async () => {
  await app.type("Title · English", "Find");
  await app.press("Ctrl+z");
  assert.equal(await app.value("Title · English"), "");
  await app.press("Ctrl+Shift+z");
  assert.equal(await app.value("Title · English"), "Find");
});

test("Ctrl+Z in a dialog leaves the form under it alone", async () => {
  await app.press("End", "s", "Ctrl+k");
  await app.waitForText("Commands", DIALOG);
  await app.press("Ctrl+z", "Escape");
  assert.equal(await app.value("Title · English"), "Finds");
});

test("nothing moves after a paste by mouse", async () => {
  await app.fill("Title · English", "!?");
  await app.click("Title · English");
  await app.press("Ctrl+a");
  await app.execute(notePlaces);
  await app.xdotool("mousemove", ...(await app.execute(centreOf, await app.find("System name"))), "click", 2);
  await app.waitForText("A name cannot contain");
  assert.deepEqual(await app.execute(movedControls), []);
  await app.press("Ctrl+z", "Tab");
});

test("of two quick clicks in the sidebar, the later one counts", async () => {
  await app.execute(() => {
    document.querySelector("nav [data-view=history]").click();
    document.querySelector("nav [data-view=toolset]").click();
  });
  await app.waitForText("Environments", { within: "main" });
  await app.command("toolsets");
  assert.equal(await app.text("main h1"), "Toolset settings");
  await app.click("lookup", { within: "aside" });
  await app.find("System name");
});

test("long names stay in their panes, and the tabs on one line", async () => {
  const { overflowing, lines } = await app.execute(() => ({
    overflowing: [...document.querySelectorAll("[data-inputs], [role=tabpanel]")].filter(
      (pane) => pane.scrollWidth > pane.clientWidth,
    ).length,
    lines: new Set([...document.querySelectorAll("div[data-pane] [role=tab]")].map((tab) => tab.offsetTop)).size,
  }));
  assert.deepEqual({ overflowing, lines }, { overflowing: 0, lines: 1 });
  await app.click("All tabs");
  await app.click("Saved cases", { role: "menuitem" });
});

test("the open tab stays whole when the window narrows", async () => {
  await app.resize(1440, 900);
  await app.click("Versions", { role: "tab" });
  await app.resize(960, 600);
  const isWhole = () => {
    const tab = document.querySelector("[data-tab=versions]");
    return tab.getBoundingClientRect().right <= tab.parentElement.parentElement.getBoundingClientRect().right + 1;
  };
  await until(() => app.execute(isWhole), "the whole tab");
  await app.click("Saved cases", { role: "tab" });
});

test("a case's expectations and captures are in view at once", async () => {
  await app.click("New case");
  await app.waitForText("Captured values", DIALOG);
  const bottomOf = (selector) =>
    app.execute((it) => document.querySelector(it).getBoundingClientRect().bottom, selector);
  assert.ok((await bottomOf("[data-field=capture]")) <= (await bottomOf("[data-dialog-body]")));
  await app.press("Escape");
});

test("a message about a setting leads to that field", async () => {
  await app.click("Definition");
  await app.click("Open the setting");
  await until(async () => (await focusedField()) === "base_url", "the base URL");
});

test("an environment that is added from the test call is chosen once it is saved", async () => {
  await app.click("lookup");
  await app.choose("Environment", "Add an environment…");
  await until(async () => (await focusedField()) === "environments.0.name", "the new environment");
  await app.click("Save");
  await app.waitForNoText("Unsaved changes");
  await app.click("lookup");
  await until(async () => (await app.value("Environment")) === "local · localhost:3000", "it to be chosen");
});

test("Enter in the palette waits for the tools", async () => {
  await app.press("Ctrl+k");
  await app.waitForText("Commands", DIALOG);
  await app.execute(() => {
    document.execCommand("insertText", false, "refund");
    queueMicrotask(() =>
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { key: "Enter", bubbles: true, cancelable: true }),
      ),
    );
  });
  await app.waitForText("refund", { within: "main h1" });
});

test("unsaved texts have a line under the tool list", async () => {
  await run("Names and descriptions");
  await app.clickOn("main textarea");
  await app.press("x");
  await app.click("History");
  await app.click("Unsaved texts");
  await app.waitForText("Discard");
});

test("there are six links, and only what the platform has", async () => {
  for (const [toolset, tool, hasConsole, tabs] of [
    ["server", "echo", false, []],
    ["bot", "find", true, ["Calls", "Queue", "Incoming", "Signature doctor"]],
  ]) {
    await run(toolset);
    await app.waitForText(tool, { within: "main h1" });
    await app.waitForText("Permission");
    assert.equal((await app.text("main")).includes("stays in Tooldesk"), hasConsole);
    const texts = (selector) =>
      app.execute((it) => [...document.querySelectorAll(it)].map((one) => one.textContent), selector);
    assert.deepEqual(await texts("nav button"), LINKS);
    await app.click("History");
    await app.waitForText("History", { within: "main h1" });
    assert.deepEqual(await texts("main [role=tab]"), tabs);
  }
});

test("a key that the platform issues is not generated, and its saving is said in the status bar", async () => {
  await box.seed({ name: "voice", platform: "retell", tools: [{ name: "hold" }] });
  // The window learns of another process's toolset a moment later.
  await app.press("Ctrl+k");
  await app.click("voice", { role: "option", ...DIALOG });
  await app.waitForText("Retell issues it");
  assert.equal(await app.has("Generate"), false);
  await app.fill("API key", "a-key-from-retell-4471");
  await app.click("Save");
  await app.waitForText("Saved.");
  const topOf = (selector) => app.execute((it) => document.querySelector(it).getBoundingClientRect().top, selector);
  const isInBar = async () => (await topOf("[aria-live=polite][role=status]:has(button)")) >= (await topOf("footer"));
  await until(isInBar, "the notice to be in the status bar");
});

test("the shortcuts include Send and Save where no tool is open", async () => {
  await app.click("History");
  await app.waitForText("History", { within: "main h1" });
  await app.press("F1");
  await app.waitForText(/Send the test call[^$]+Save/, DIALOG);
  await app.press("Escape");
});

test("a change of language keeps what is on the screen", async () => {
  await run("Signature doctor");
  await app.fill("Captured request", "POST /kept HTTP/1.1");
  await run("Switch language");
  assert.equal(await app.value("Перехваченный запрос"), "POST /kept HTTP/1.1");
});
