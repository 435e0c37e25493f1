import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox, until } from "../support/index.js";

const box = await sandbox();

const SECTION = { within: "[data-field=input_schema]" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const text = (description) => ({ type: "string", description });
const rich = object(
  { code: { pattern: "^a", ...text("Old"), "x-own": [1] }, place: { $ref: "#/$defs/place" }, tags: { type: "array" } },
  { $defs: { place: { anyOf: [{ type: "string" }, { type: "number" }] } }, required: ["code"] },
);
const wide = object(Object.fromEntries(Array.from({ length: 200 }, (_, index) => [`field_${index}`, text("A")])));
const tool = (name, input_schema, more) => ({
  name,
  description: "Does it",
  url: "https://example.com/t",
  input_schema,
  ...more,
});
await box.seed({
  tools: [
    tool("blank", {}),
    tool("rich", rich),
    tool("wide", wide),
    tool("written", {}),
    tool("vendor", object({ tags: { type: "array", description: "Tags" } })),
    tool("paused", {}, { enabled: false }),
    tool("skill", {}),
  ],
});
const app = await box.window();

async function open(name, view = "List") {
  await app.click(name, { within: "aside" });
  await app.waitForText(name, { within: "h1" });
  await app.click("Definition", { role: "tab" });
  await app.click(view, { within: "[aria-label='Parameters view']" });
}

async function stored(name) {
  const { tools } = (await box.ok(["export", "shop"])).json;
  return tools.find((one) => one.name === name).input_schema;
}

async function saved(name) {
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
  return stored(name);
}

test("a parameter list is built, reordered and saved", async () => {
  await open("blank");
  await app.click("Add parameter");
  await app.fill("Name of parameter 1", "status");
  await app.type("Description of status", "Order status");
  await app.click("status is required");
  await app.click("Options of status");
  await app.type("Allowed values", "new\uE007shipped");
  await app.type("Default", "new", SECTION);
  await app.click("Add parameter");
  await app.fill("Name of parameter 2", "lines");
  await app.choose("Type of lines", "array");
  await app.choose("Item type", "object");
  await app.click("Add a field to lines");
  await app.fill("Name of parameter 2.1", "sku");
  await app.find("Type of sku");
  await app.screenshot("schema-list");
  await app.click("Options of status");
  await app.click("Move lines");
  await app.press("ArrowUp");
  await app.waitForText("Item type", { within: "[data-parameter=lines][data-index='0']" });
  await app.waitForNoText("Allowed values", SECTION);

  const status = { ...text("Order status"), enum: ["new", "shipped"], default: "new" };
  const lines = { type: "array", items: object({ sku: { type: "string" } }) };
  assert.equal(
    JSON.stringify(await saved("blank")),
    JSON.stringify(object({ lines, status }, { required: ["status"] })),
  );
});

test("editing a row and switching views keeps what the list cannot show", async () => {
  await open("rich");
  await app.type("Description of code", " and new");
  await app.click("JSON Schema", { within: "[aria-label='Parameters view']" });
  await app.waitForText("Old and new", SECTION);
  await app.click("List", { within: "[aria-label='Parameters view']" });
  assert.equal(JSON.stringify(await saved("rich")), JSON.stringify(rich).replace("Old", "Old and new"));
});

test("a taken name is refused, and the old one comes back", async () => {
  await open("rich");
  await app.type("Name of parameter 1", `${"\uE003".repeat(4)}tags`);
  await app.waitForText('already a parameter "tags"');
  await app.press("Tab");
  await until(async () => (await app.value("Name of parameter 1")) === "code", "the old name");
  await app.waitForNoText("Unsaved changes");
});

test("removing asks first, and changes only the form until Save", async () => {
  await open("rich");
  await app.click("Remove code", SECTION);
  await app.click("Remove", { role: "button" });
  await app.waitForText("Unsaved changes");
  assert.ok((await stored("rich")).properties.code);
  const { properties, required } = await saved("rich");
  assert.deepEqual([Object.keys(properties), required], [["place", "tags"], undefined]);
});

test("a row is moved by dragging its handle", async () => {
  await open("rich");
  const [handle, below] = [await app.find("Move place"), await app.find("Move tags")];
  await app.execute((element) => element.scrollIntoView({ block: "center" }), handle);
  await app.browser.action("pointer").move({ origin: handle }).down().move({ origin: below }).up().perform();
  await app.waitForText("Unsaved changes");
  assert.deepEqual(Object.keys((await saved("rich")).properties), ["tags", "place"]);
});

test("fast typing among 200 properties loses no key, and draws only the rows near the view", async () => {
  const sentence = "The quick brown fox jumps over the lazy dog, twice over.";
  await open("wide");
  await app.find("Description of field_0");
  await app.execute(() => document.querySelector("[data-rows]").children[12].scrollIntoView({ block: "center" }));
  await app.find("Description of field_150");
  await app.type("Description of field_150", `${sentence}\uE009s`);
  await until(async () => (await stored("wide")).properties.field_150.description === `A${sentence}`, "every key");
  assert.ok(
    (await app.execute(() => document.querySelectorAll("[data-parameter], [data-field^='arguments/']").length)) < 100,
  );
});

test("the JSON Schema view underlines, completes, formats and starts from an example", async () => {
  await open("written", "JSON Schema");
  await app.fill("Input schema", '{"title":"😀","properties":{"n":{"type":"int","maximum":9223372036854775807}}}');
  await app.waitForText('"int" is not a type', SECTION);
  assert.equal(await app.text("[data-field=input_schema] .cm-lintRange-error"), '"int"');
  await app.click("Format", SECTION);
  await app.waitForText('"maximum": 9223372036854775807', SECTION);

  await app.fill("Input schema", "");
  await app.type("Input schema", '{"ty');
  await app.click("kind of value", { role: "option" });
  await app.find("boolean", { role: "option" });
  await app.screenshot("schema-completion");
  await app.click("object", { role: "option" });
  assert.equal(await app.value("Input schema"), '{"type": "object"}');

  await app.click("From example JSON");
  await app.fill("Example arguments", '{"id": 7}');
  await app.click("Replace the schema");
  await app.waitForText('"integer"', SECTION);
  assert.deepEqual(await saved("written"), object({ id: { type: "integer" } }, { required: ["id"] }));
});

test("Compatibility gives each verdict, and applies a fix that it has shown as a diff", async () => {
  await open("vendor");
  await app.click("Compatibility", { role: "tab" });
  await app.click("OpenAI", { within: "[data-target=openai]" });
  await app.waitForText(/accepted on export[\s\S]*\/properties\/tags\s+OpenAI refuses an array/, {
    within: "[data-target=openai]",
  });
  await app.waitForText("Rule: documented", { within: "[data-target=openai]" });
  await app.waitForText("accepted as it is", { within: "[data-target=anthropic]" });
  await app.screenshot("schema-compatibility");
  await app.click("Show fix", { within: "[data-target=openai]" });
  await app.waitForText('"items": {}', { within: "[role=dialog]" });
  await app.waitForText(/Gemini\s+accepted on export\s+accepted as it is/, { within: "[role=dialog]" });
  await app.click("Apply");
  await app.waitForText("accepted as it is", { within: "[data-target=openai]" });
  assert.deepEqual((await saved("vendor")).properties.tags.items, {});
});

test("Compatibility opens on a refusal, with the gravest findings first", async () => {
  await open("vendor", "JSON Schema");
  await app.fill("Input schema", JSON.stringify(object({ "a[0]": { type: "string" }, next: { $ref: "#" } })));
  await app.click("Compatibility", { role: "tab" });
  await app.waitForText(/refused[\s\S]*itself[\s\S]*a\[0\][\s\S]*additionalProperties/, {
    within: "[data-target=anthropic-strict]",
  });
  assert.doesNotMatch(await app.text("[data-target=platform]"), /no description/);
  await saved("vendor");
});

test("the model's view lists what is loaded, and why the rest is not", async () => {
  await app.click("What the model sees");
  await app.waitForText("It is disabled", { within: "[data-left-out=paused]" });
  await app.waitForText("built-in tool", { within: "[data-left-out=skill]" });
  await app.waitForText(/Loaded: 5/);
  await app.waitForText(/Does it[\s\S]*"sku"/, { within: "[data-seen=blank]" });
  const { tools } = (await box.ok(["list", "shop", "--tokens", "--json"])).json;
  const { tokens } = tools.find(({ name }) => name === "blank");
  await app.waitForText(`about ${tokens} tokens`, { within: "[data-seen=blank]" });
  await app.screenshot("schema-model-view");

  await app.click(`blank: about ${tokens} tokens`);
  await app.waitForText(`about ${tokens} tokens in each prompt`);
  await app.fill("Description · English", "Does it very well");
  await app.waitForText(`about ${tokens + 2} tokens in each prompt`);
});
