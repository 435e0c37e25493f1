import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, sandbox, until, verifiesBridge } from "../support/index.js";
import { centreOf } from "../support/page.js";
import { openTool, send, setArguments } from "../support/panel.js";

const box = await sandbox();
const endpoint = await bridgeMock("the-shop-secret");
const properties = { id: { type: "string" }, note: { type: "string" } };
const environments = ["local", "staging"].map((name) => ({ name, origin: `https://${name}.example.com` }));
await box.seed({
  secret: "the-shop-secret",
  environments,
  tools: ["lookup", "refund"].map((name) => ({
    name,
    description: { en: "Finds an order", ru: "Ищет заказ" },
    url: endpoint.url(),
    input_schema: { type: "object", properties },
  })),
});
const app = await box.window();
const [{ id: toolset }] = await app.command("toolsets");

const LIST = { within: "aside [role=listbox]" };
const CONFLICTS = { within: "[data-conflicts]" };
const exported = async () => (await box.ok(["export", "shop"])).json;
const savedTool = async (name) => (await exported()).tools.find((tool) => tool.name === name);
const shows = (label, text) => until(async () => (await app.value(label)) === text, `${label} to be ${text}`);

async function save() {
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
}

/** Changes the toolset from a terminal. */
async function elsewhere(change) {
  const file = await exported();
  change(file, file.tools[0]);
  await box.ok(["import", box.toolsetFile(file), "--into", "shop", "--theirs", "--yes"]);
}

async function fromMenu(item) {
  await app.click("More actions");
  await app.click(item, { role: "menuitem" });
}

async function discard() {
  await app.waitForText("Unsaved changes");
  await fromMenu("Discard changes");
  await app.click("Discard changes", { within: "[role=dialog]" });
  await app.waitForNoText("Unsaved changes");
}

async function pick(question, side) {
  const cards = await (await app.browser.$$("[data-conflicts] [role=radiogroup]"))[question].$$("label");
  await cards[side === "mine" ? 0 : 1].click();
}

function draftsStored(count) {
  const stored = async () => (await app.command("tools_with_note", { toolset, key: "draft" })).length === count;
  return until(stored, `${count} drafts`);
}

test("the other language and another parameter change under a draft with no conflict", async () => {
  await openTool(app, "lookup");
  await app.fill("Description · Russian", "Находит заказ");
  await app.fill("Description of id", "Mine");
  await elsewhere((_, tool) => {
    tool.description.en = "Looks up an order";
    tool.input_schema.properties.note.description = "Theirs";
  });
  await shows("Description · English", "Looks up an order");
  await shows("Description of note", "Theirs");
  assert.doesNotMatch(await app.text(), /changed elsewhere/);
  await save();
  const { description, input_schema } = await savedTool("lookup");
  assert.deepEqual(description, { en: "Looks up an order", ru: "Находит заказ" });
  assert.deepEqual(
    [input_schema.properties.id.description, input_schema.properties.note.description],
    ["Mine", "Theirs"],
  );
});

test("Save merges with a save that the form has not drawn", async () => {
  await app.fill("Description · Russian", "Ищет заказ по номеру");
  const { rows } = await app.command("tools", { toolset, search: "lookup", offset: 0, limit: 1 });
  const { id, entry } = await app.command("tool", { id: rows[0].id });
  const tool = { ...entry.tool, description: { ...entry.tool.description, en: "Unseen" } };
  await app.command("save_tool", { save: { toolset, id, version: null, tool, secrets: [] } });
  await save();
  assert.deepEqual((await savedTool("lookup")).description, { en: "Unseen", ru: "Ищет заказ по номеру" });
});

test("conflicts show both values, outlast a restart, stop Save, and are answered one by one", async () => {
  await app.fill("Description · English", "Finds an order by its number.");
  await app.fill("Endpoint URL", endpoint.url("/mine"));
  await elsewhere((_, tool) => {
    tool.description.en = "Returns the status of an order.";
    tool.url = endpoint.url("/theirs");
  });
  await app.waitForText(/by its number[\s\S]+status of an order[\s\S]+\/mine[\s\S]+\/theirs/, CONFLICTS);
  await app.press("Ctrl+s");
  await app.waitForText("Not saved yet");
  assert.doesNotMatch(await app.text("[role=status][aria-live=polite]"), /Saved\./);
  await app.screenshot("draft-conflict");
  assert.equal((await savedTool("lookup")).description.en, "Returns the status of an order.");

  await draftsStored(1);
  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.waitForText("Взять сохранённое", CONFLICTS);
  await app.screenshot("draft-conflict-ru");
  await app.restart({ language: "en", theme: "light", size: [1440, 900] });
  await app.waitForText("/theirs", CONFLICTS);
  await pick(1, "theirs");
  await app.click("Use the chosen values");
  await shows("Endpoint URL", endpoint.url("/theirs"));
  await save();
  const { description, url } = await savedTool("lookup");
  assert.deepEqual([description.en, url], ["Finds an order by its number.", endpoint.url("/theirs")]);
});

test("different environments merge, and a new one keeps its secret through later edits", async () => {
  await app.click("Toolset settings");
  await app.fill("Origin", "http://localhost:4000");
  await app.click("Add an environment");
  await app.fill("Environment name", "third", { index: 2 });
  await app.fill("Origin", endpoint.origin, { index: 2 });
  await app.fill("Own secret", "the-third-secret", { index: 2 });
  await elsewhere((file) => {
    file.environments[1].origin = "https://moved.example.com";
  });
  await until(async () => (await app.value("Origin", { index: 1 })).includes("moved"), "the other origin");
  // One task, so that the edit is certain to fall inside the save.
  const name = await app.find("Environment name", { index: 2 });
  const button = await app.find("Save", { role: "button" });
  await app.execute(
    (button, input) => {
      button.click();
      Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, "laptop");
      input.dispatchEvent(new Event("input", { bubbles: true }));
    },
    button,
    name,
  );
  await app.waitForText("in the system keyring", { within: "section:has([data-field^=environments])" });
  assert.equal((await exported()).environments[2].name, "third");
  await save();
  assert.deepEqual(
    (await exported()).environments.map(({ name, origin }) => `${name} ${origin}`),
    ["local http://localhost:4000", "staging https://moved.example.com", `laptop ${endpoint.origin}`],
  );
  await box.run(["call", "shop/lookup", "--env", "laptop"]);
  assert.ok(verifiesBridge(endpoint.last, "the-third-secret"));
});

test("the table of texts asks about a cell that changed elsewhere, and merges the rest", async () => {
  await app.press("Ctrl+k");
  await app.press(..."Names");
  await app.click("Names and descriptions", { role: "option" });
  await app.click("All tools · 2");
  await app.fill("lookup · Description · English", "From the table");
  await app.fill("lookup · Description · Русский", "Из таблицы");
  await elsewhere((_, tool) => {
    tool.description.en = "From a terminal";
  });
  await app.waitForText(/lookup was changed[\s\S]+\(English\)[\s\S]+From the table[\s\S]+From a terminal/, CONFLICTS);
  await app.screenshot("draft-conflict-texts");
  await pick(0, "theirs");
  await app.click("Save", { role: "button" });
  await app.waitForNoText("changed elsewhere");
  assert.deepEqual((await savedTool("lookup")).description, { en: "From a terminal", ru: "Из таблицы" });
});

test("Duplicate copies the form with its typed secret, and leaves the draft", async () => {
  await openTool(app, "refund");
  await app.fill("Description · English", "Not saved");
  await app.fill("Signing secret", "canary-typed-secret");
  await fromMenu("Duplicate tool");
  await app.waitForText("refund_copy", { within: "h1" });
  assert.equal((await savedTool("refund_copy")).description.en, "Not saved");
  await box.run(["call", "shop/refund_copy"]);
  assert.ok(verifiesBridge(endpoint.last, "canary-typed-secret"));
  await box.ok(["call", "shop/refund"]);
  await draftsStored(1);
});

test("a stored draft is duplicated from the list", async () => {
  await app.restart();
  // The driver's own right click leaves the button held, and no menu opens after it.
  await app.xdotool("mousemove", ...(await app.execute(centreOf, await app.find("refund", LIST))), "click", 3);
  await app.click("Duplicate tool", { role: "menuitem" });
  await app.waitForText("refund_copy_2", { within: "h1" });
  assert.equal((await savedTool("refund_copy_2")).description.en, "Not saved");
  await openTool(app, "refund");
  await discard();
  await draftsStored(0);
});

test("after a crash the form asks again for a secret that was generated and not saved", async () => {
  await app.click("Generate");
  await draftsStored(1);
  const generated = await app.value("Signing secret");
  const [id] = await app.command("tools_with_note", { toolset, key: "draft" });
  assert.ok(!(await app.command("note", { scope: { type: "tool", id }, key: "draft" })).includes(generated));
  await app.restart({ language: "ru", theme: "dark" });
  await app.waitForText("Введите заново: Секрет подписи");
  await app.screenshot("draft-lost-secret-ru");
  await app.restart({ language: "en", theme: "light" });
  await app.waitForText("Enter again: Signing secret");
  await app.fill("Signing secret", generated);
  await app.waitForText("Save to keep it");
  await save();
  await app.waitForNoText("never saved");
  await draftsStored(0);
});

test("a new tool's arguments go with its first save, or with Discard, and never to the next one", async () => {
  const leftOver = () => app.command("note", { scope: { type: "toolset", id: toolset }, key: "call" });
  async function start(name) {
    await app.click("New tool");
    await app.waitForText("New tool", { within: "h1" });
    await app.fill("Name", name, { within: "[data-field=name]" });
    await app.fill("Endpoint URL", endpoint.url());
    assert.doesNotMatch((await send(app, endpoint)).text, /typed-for/);
    await setArguments(app, `{"id": "typed-for-${name}"}`);
  }
  await start("dropped");
  await discard();
  await until(async () => (await app.command("new_tool_id", { toolset })) === null, "another new tool");
  await start("kept");
  await save();
  await app.find("kept", LIST);
  assert.match((await send(app, endpoint)).text, /typed-for-kept/);
  assert.equal(await leftOver(), null);
  await app.restart();
  await openTool(app, "kept");
  assert.match((await send(app, endpoint)).text, /typed-for-kept/);
  await start("third");
});
