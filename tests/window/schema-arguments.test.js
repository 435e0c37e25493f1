import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox, until } from "../support/index.js";

const box = await sandbox();
const endpoint = await mock(({ text }) => json({ content: argumentsIn(text) }));

const FORM = { within: "[data-field=arguments]" };
const object = (properties, more) => ({ type: "object", properties, ...more });
const payment = (kind, own) =>
  object({ kind: { const: kind }, [own]: { type: "string" } }, { required: ["kind", own] });
const schemas = {
  digits: object({ id: { type: "integer" }, price: { type: "number" } }),
  optional: object({
    tags: { type: "array", items: { type: "string" } },
    limit: { type: "integer" },
    exact: { type: "boolean" },
  }),
  blanks: object(
    { note: { type: "string" }, count: { type: "integer" }, urgent: { type: "boolean" } },
    { required: ["note", "count", "urgent"] },
  ),
  nullable: object({ code: { anyOf: [{ type: "string" }, { type: "null" }], default: null } }),
  marked: object({ code: { type: "string", nullable: true } }),
  sized: object({ size: { $ref: "#/$defs/size" } }, { $defs: { size: { type: "integer", enum: [1, 5, 10] } } }),
  tree: object(
    {
      label: { type: "string", pattern: "^[A-Z]-\\d{4}$", description: "Such as A-1042" },
      pay: { oneOf: [payment("card", "number"), payment("bank", "iban")] },
      children: { type: "array", items: { $ref: "#" } },
    },
    { required: ["label"] },
  ),
};
await box.seed({
  tools: Object.entries(schemas).map(([name, input_schema]) => ({ name, input_schema, url: endpoint.url() })),
});
const app = await box.window();

/** The arguments as they are on the wire, less BridgeMCP's escaping. */
function argumentsIn(body) {
  const raw = /"arguments":(\{.*\})(,"\w+":"[^"]*")*\}$/.exec(body)[1];
  return raw.replace(/\\u([0-9A-F]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
}

async function open(name) {
  await app.click(name, { within: "aside" });
  await app.waitForText(name, { within: "h1" });
  await app.click("Form", FORM);
}

async function sent(send = () => app.click("Send", { role: "button" })) {
  const before = endpoint.requests.length;
  await send();
  await until(() => endpoint.requests.length > before, "the call");
  await app.waitForText(argumentsIn(endpoint.last.text).length > 2 ? "200 OK" : "{}", { within: "[data-outcome]" });
  return argumentsIn(endpoint.last.text);
}

test("digits survive the form, the JSON view and Format", async () => {
  const exact = '{"id":9007199254740993,"price":1.10}';
  await open("digits");
  await app.type("id", "9007199254740993", FORM);
  // The shortcut follows the last key at once, while the engine is still reading it.
  assert.equal(await sent(() => app.type("price", "1.10\uE009\uE007", FORM)), exact);
  await app.waitForText("9007199254740993", { within: "[data-outcome]" });

  await app.click("JSON", FORM);
  await app.fill("Arguments as JSON", '{"price":1.10,"id":9007199254740993}');
  await app.click("Format", FORM);
  await app.waitForText('"price": 1.10,', FORM);
  assert.equal(await sent(), '{"price":1.10,"id":9007199254740993}');
});

test("optional fields left alone, or typed in and emptied, are left out", async () => {
  await open("optional");
  assert.equal(await sent(), "{}");
  await app.type("tags 1", "a", FORM);
  await app.type("limit", "5", FORM);
  await app.choose("exact", "true", FORM);
  assert.equal(await sent(), '{"tags":["a"],"limit":5,"exact":true}');
  await app.type("tags 1", "\uE003", FORM);
  await app.type("limit", "\uE003", FORM);
  await app.choose("exact", "not sent", FORM);
  assert.equal(await sent(), "{}");
});

test("a blank required string, 0 and false are sent", async () => {
  await open("blanks");
  await app.click("Send", { role: "button" });
  await app.waitForText('"count" is required', { within: '[data-field="arguments/count"]' });
  await app.type("count", "0", FORM);
  assert.equal(await sent(), '{"note":"","count":0,"urgent":false}');
});

test("a required string that is not to be sent stays so", async () => {
  const isUnsent = () => app.execute(() => !!document.querySelector('textarea[placeholder="not sent"]'));
  await app.choose("What to send for note", "Do not send", FORM);
  await until(isUnsent, "the choice");
  await open("digits");
  await open("blanks");
  await app.type("count", "1", FORM);
  await app.click("Send", { role: "button" });
  await app.waitForText('"note" is required', { within: '[data-field="arguments/note"]' });
});

test("OpenAPI's nullable offers null", async () => {
  await open("marked");
  await app.choose("What to send for code", "Send null", FORM);
  assert.equal(await sent(), '{"code":null}');
});

test("a nullable string is a text field, and can be null, empty or not sent", async () => {
  await open("nullable");
  await app.type("code", "42", FORM);
  assert.equal(await sent(), '{"code":"42"}');
  for (const [choice, placeholder, expected] of [
    ["Send null", "null", '{"code":null}'],
    ["Send an empty string", "empty string", '{"code":""}'],
    ["Do not send", "not sent", "{}"],
  ]) {
    await app.choose("What to send for code", choice, FORM);
    await until(
      () => app.execute((text) => !!document.querySelector(`textarea[placeholder="${text}"]`), placeholder),
      choice,
    );
    assert.equal(await app.value("code", FORM), "");
    assert.equal(await sent(), expected);
  }
});

test("an integer enum behind $ref is a choice, and another value is flagged at its field", async () => {
  await open("sized");
  await app.choose("size", "5", FORM);
  assert.equal(await sent(), '{"size":5}');
  await app.click("JSON", FORM);
  await app.fill("Arguments as JSON", '{"size": 7}');
  await app.waitForText(/\/size\s+Choose one of: 1, 5, 10/, FORM);
  assert.equal(await app.text("[data-field=arguments] .cm-lintRange-error"), "7");
  await app.click("Form", FORM);
  await app.waitForText("Choose one of: 1, 5, 10", { within: '[data-field="arguments/size"]' });
});

test("curly quotes are named where they break JSON, and sent where they are text", async () => {
  await open("sized");
  await app.click("JSON", FORM);
  await app.fill("Arguments as JSON", "{“flag”:1}");
  await app.waitForText("curly quote “ at line 1, column 2", FORM);
  await app.fill("Arguments as JSON", '{"say":"“hi”"}');
  assert.equal(await sent(), '{"say":"“hi”"}');
});

test("an example is valid, unions switch, recursion opens, and the arguments are remembered", async () => {
  await open("tree");
  await app.click("Fill with an example");
  await until(async () => (await app.value("label", FORM)) === "A-1111", "the example");
  await app.choose("Variant of pay", "bank", FORM);
  await app.type("iban", "DE89", FORM);
  await app.click("Add children 1");
  await app.type("label", "B-2222", { within: '[data-field="arguments/children/0"]' });
  const expected = '{"label":"A-1111","pay":{"kind":"bank","iban":"DE89"},"children":[{"label":"B-2222"}]}';
  assert.equal(await sent(), expected);
  await app.screenshot("schema-arguments");

  await open("digits");
  await open("tree");
  assert.equal(await app.value("iban", FORM), "DE89");
  assert.equal(await sent(), expected);
});
