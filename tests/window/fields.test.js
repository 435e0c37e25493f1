// What is typed into a field is what is kept: numbers, variables, and `{{name}}` with its completion.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { json, mock, sandbox, until } from "../support/index.js";
import { openTool, send } from "../support/panel.js";

const DIALOG = { within: "[role=dialog]" };
const NAMES = { within: "[role=listbox][aria-label=Variables]" };
const OF_TOOLSET = { within: "[data-field=variables]" };
const OF_STAGING = { within: "[data-field='environments.0.variables']" };
const LONG = "12345678901234567890.10";

const box = await sandbox();
const endpoint = await mock(() => json({ id: 7 }));
const input_schema = { type: "object", properties: { count: { type: "integer" } } };
await box.seed({
  platform: "http",
  base_url: endpoint.url("/v1"),
  environments: [{ name: "staging", origin: endpoint.origin }],
  tools: [
    {
      name: "create",
      url: "/orders",
      cases: [{ name: "first", capture: { order: "/id" } }],
    },
    { name: "update", url: "/", input_schema, http: { fixed: [{ place: "body", name: "limit", value: "" }] } },
  ],
});
const app = await box.window();

const saved = async (name) => (await box.ok(["export", "shop"])).json.tools.find((tool) => tool.name === name);
const becomes = (label, text, options) => until(async () => (await app.value(label, options)) === text, text);
const focused = () => app.execute(() => document.activeElement.value);

/** What a screen reader says of the field with the cursor. */
const described = (pattern) =>
  until(async () => {
    const said = await app.execute(() =>
      (document.activeElement.getAttribute("aria-describedby") ?? "")
        .split(" ")
        .map((id) => document.getElementById(id)?.textContent)
        .join(" "),
    );
    return pattern.test(said.replace(/[\u2068\u2069]/g, ""));
  }, `a field described as ${pattern}`);

async function save() {
  await app.click("Save", { role: "button" });
  await app.waitForNoText("Unsaved", { within: "header" });
}

test("variables and an environment's base URL are edited in the settings", async () => {
  await app.click("Toolset settings");
  await app.click("Add a variable", OF_TOOLSET);
  await app.type("Name of the variable", "tenant", OF_TOOLSET);
  await app.type("Value of the variable tenant", "acme", OF_TOOLSET);
  await app.click("Add a variable", OF_TOOLSET);
  await app.type("Name of the variable", "tenant", { ...OF_TOOLSET, index: 1 });
  await app.click("Save", { role: "button" });
  await app.waitForText("a name of its own");
  await app.type("Name of the variable", "_limit", { ...OF_TOOLSET, index: 1 });
  await app.choose("Type of the variable tenant_limit", "JSON", OF_TOOLSET);
  await app.fill("Value of the variable tenant_limit", LONG, OF_TOOLSET);

  await app.click("Its own tenant", OF_STAGING);
  await app.fill("Value of the variable tenant", "a/b", OF_STAGING);
  await app.click("Give a path too");
  await app.type("Its base URL", "/v2");
  await save();
});

test("a name is completed by keyboard, shows its value, and is sent as that", async () => {
  await openTool(app, "update");
  await app.type("URL", "{{ten");
  await app.waitForText(/tenant\s+acme\s+tenant_limit\s+12345678901234567890\.10/, NAMES);
  await app.execute(axe.source);
  const violations = await app.browser.executeAsync((done) =>
    window.axe.run(document, { runOnly: ["cat.aria"] }).then((found) => done(found.violations.map(({ id }) => id))),
  );
  assert.deepEqual(violations, []);
  await app.press("Enter");
  await becomes("URL", "/{{tenant}}");
  await described(/acme/);
  await app.choose("Environment", "staging");
  await described(/a\/b, on staging/);

  await app.type("Fixed value", "{{nope}}");
  await described(/not defined/);
  await app.press("ArrowLeft", "ArrowLeft", "Backspace", "Backspace", "Backspace", "Backspace");
  await app.waitForText("captured by", NAMES);
  await app.click("tenant_limit", NAMES);
  await becomes("Fixed value", "{{tenant_limit}}");

  const request = await send(app, endpoint);
  assert.deepEqual([request.url, request.text], ["/v2/a%2Fb", `{"limit":${LONG}}`]);
  await save();
});

test("an integer's default of 0.5 is not saved as 0", async () => {
  await app.click("Options of count");
  await app.type("Default", "0.5");
  await app.waitForText("0.5 is not a value");
  await app.press("Ctrl+s");
  assert.equal(await focused(), "0.5");
  await app.click("Saved cases");
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved", { within: "header" });
  assert.deepEqual((await saved("update")).input_schema.properties.count, { type: "integer" });
});

test("a case is offered captured names, in the form and in JSON", async () => {
  await app.click("New case");
  await app.fill("Case name", "again", DIALOG);
  await app.fill("count", "", DIALOG);
  await app.type("count", "{{", DIALOG);
  await app.waitForText(/order\s+captured by create/, NAMES);
  assert.doesNotMatch(await app.text(DIALOG.within), /Expected integer/);
  await app.press("Escape");
  await app.waitForNoText(/\S/, NAMES);
  await app.press("Ctrl+Space");
  await app.waitForText("tenant", NAMES);
  await app.type("count", "or", DIALOG);
  await app.waitForNoText("tenant", NAMES);
  await app.waitForText("order", NAMES);
  await app.press("Tab");
  await becomes("count", "{{order}}", DIALOG);

  await app.click("JSON", DIALOG);
  await app.fill("Arguments as JSON", '{"count": "{{order}}", "note": ', DIALOG);
  await app.type("Arguments as JSON", "{{t", DIALOG);
  await app.waitForText("tenant_limit", NAMES);
  await app.press("ArrowDown", "Enter");
  await becomes("Arguments as JSON", '{"count": "{{order}}", "note": "{{tenant_limit}}"', DIALOG);
  await app.fill("Arguments as JSON", '{"{{order}}" : 1, "a\\":": "{{order}}"}', DIALOG);
  await described(/^order: in a key, so sent as text · order: captured by/);
  await app.fill("Arguments as JSON", '{"count": "{{order}}", "note": "{{tenant_limit}}"}', DIALOG);
  await described(/^order: captured by/);
  await app.waitForNoText("Show where", DIALOG);

  await app.type("The result contains", "{{order}}", DIALOG);
  await described(/captured by/);
});

test("a time limit of 0.5 is refused, and does not become 5", async () => {
  await app.type("Time limit", "0.5", DIALOG);
  await app.click("Save", DIALOG);
  await app.waitForText("Enter a whole number");
  assert.equal(await focused(), "0.5");
  assert.equal((await saved("update")).cases, undefined);

  await app.fill("Time limit", "1 500", DIALOG);
  await app.click("Save", DIALOG);
  await app.waitForNoText(/\S/, DIALOG);
  const [{ arguments: given, expect }] = (await saved("update")).cases;
  assert.deepEqual([given, expect.max_ms], [{ count: "{{order}}", note: "{{tenant_limit}}" }, 1500]);
});
