import assert from "node:assert/strict";
import { test } from "node:test";
import { hang, json, mock, sandbox, until } from "../support/index.js";
import { modelMock } from "../support/models.js";

const PARCEL = "Where is my parcel, order A-1042?";
const CONTENTS = "What is in order A-1042?";
const THANKS = "Thanks, that is all";
const pane = { within: "section[data-pane]" };
const table = { within: "[data-trials]" };

/** It takes get_order for get_shipment on every other asking, for as long as get_order's description has "status". */
function chooser() {
  let parcels = 0;
  return ({ prompt, tools, results }) => {
    if (results.length > 0) return { text: `<b>It is ${JSON.parse(results[0].text).state}</b>` };
    if (prompt === THANKS) return { text: "You are welcome." };
    const isVague = tools.find(({ name }) => name === "get_order").description.includes("status");
    const isShipment = prompt === PARCEL && (!isVague || ++parcels % 2 === 0);
    return { calls: [{ name: isShipment ? "get_shipment" : "get_order", arguments: { id: "A-1042" } }] };
  };
}

const box = await sandbox();
const shop = await mock(() => json({ state: "packed" }));
const model = await modelMock(chooser());
const input_schema = {
  type: "object",
  properties: { id: { type: "string" }, note: { type: "string" } },
  required: ["id"],
};
const getter = (name, description) => ({
  name,
  description,
  url: `/${name}/{id}`,
  http: { method: "GET" },
  input_schema,
});
await box.seed({
  platform: "http",
  base_url: shop.origin,
  tools: [
    getter("get_order", "Gets the status and contents of an order."),
    getter("get_shipment", "Gets the status of an order's shipment."),
  ],
  trials: [{ prompt: PARCEL, expect: { tool: "get_shipment" } }, { prompt: THANKS }],
});
const twins = ["get_stock", "read_stock"].map((name) => getter(name, "Says how many units of a product are in stock."));
await box.seed({ name: "warehouse", platform: "http", base_url: shop.origin, tools: twins });
const app = await box.window();

async function openFromPalette(name) {
  await app.press("Ctrl+k");
  await app.fill("Command palette", name);
  await app.click(name, { role: "option" });
  await app.waitForNoText(/\S/, { within: "[cmdk-root]" });
}

test("Try says what goes where, and calls no tool until the press", async () => {
  await openFromPalette("Try a prompt on the model");
  await app.waitForText("Try needs a model");
  await app.click("Add a model");
  await app.fill("Base URL", model.baseUrl());
  await app.fill("Model name", "small");
  await app.press("Enter");
  await app.waitForText(/2 definitions.*about \d+ tokens.*127\.0\.0\.1/, { within: "[data-try]" });
  assert.equal(model.asked.length, 0);

  await app.fill("Prompt", CONTENTS);
  await app.press("Enter");
  await app.waitForText(/get_order\s+arguments are valid[^$]*Nothing has been sent/, pane);
  assert.equal(shop.requests.length, 0);
  await app.doubleClick("Send the call");
  await app.waitForText("<b>It is packed</b>", pane);
  await app.screenshot("trials-answer");
  assert.deepEqual(
    shop.requests.map(({ path }) => path),
    ["/get_order/A-1042"],
  );

  await app.click("Save as trial");
  assert.equal(await app.value("Should pick"), "get_order");
  await app.click("Save", { role: "button" });
  await app.waitForText(CONTENTS, table);
});

test("a confusion is seen, mended and shown to be gone", async () => {
  await app.click("Run all, 5 times");
  await app.waitForText("12 of 15 right", table);
  await app.click("took get_order for get_shipment", { within: "[data-confusions]" });
  await app.waitForText(/wrong tool[^$]*in 3 of 5 runs[^$]*status and contents[^$]*order's shipment/, pane);
  await app.screenshot("trials-confusion");

  await app.click("Edit get_order", { within: "[data-described=get_order]" });
  await app.fill("Description", "Lists the goods in an order.");
  await app.click("What the model sees");
  await app.waitForText("get_order", { within: "[data-unsaved-edits]" });
  assert.equal(await app.value("Prompt"), CONTENTS);
  await app.click("Save", { within: "[data-unsaved-edits]" });
  await app.waitForText("out of date", table);
  await app.waitForNoText("unsaved edits");

  await app.click("Edit get_order", pane);
  await app.fill("Description", "Lists what is in an order.");
  await app.click("Save and run the trials");
  await app.waitForText(/15 of 15 right\s+was 12 before you edited get_order[^$]*\+3/, table);
});

test("runs go on out of sight, stay in their toolset, and can be cancelled", async () => {
  model.answer = () => hang();
  await app.click("Run this trial");
  await app.waitForText("0 of 5 runs", table);
  await openFromPalette("warehouse");
  await app.click("What the model sees");
  await app.waitForText("A trial is a prompt", table);
  assert.equal(await app.value("Prompt"), "");
  assert.equal(await app.has("Cancel the runs"), false);
  await app.click("Tools", { role: "tab" });
  await app.waitForText(/get_stock[^$]*read_stock/, { within: "[data-advice]" });
  await openFromPalette("shop");
  await app.click("Trials: 0 of 5");
  await app.click("Cancel the runs");
  await app.waitForText("15 of 15 right", table);
});

test("a stop leads to its cause, and goes when that may be mended", async () => {
  model.answer = () => ({ error: "key" });
  await app.click("Run all, 5 times");
  await app.click("Show the details");
  await app.waitForText(/key/, pane);
  await app.click("Edit small", pane);
  await app.click("Save", { role: "button" });
  await app.waitForNoText("The runs stopped");

  model.answer = () => ({ error: "definition", name: "get_order", argument: "note" });
  await app.click("Try", { role: "button" });
  await app.click("Edit get_order", pane);
  await until(() => app.execute(() => document.activeElement.value === "note"), "the focus on the refused parameter");
  await app.click("Back to Trials");
});

test("results outlast a deletion and a reload", async () => {
  await app.click(THANKS, table);
  await app.press("Delete");
  await app.waitForNoText(THANKS, table);
  await app.click("Undo");
  await app.waitForText(THANKS, table);

  await app.reload();
  await openFromPalette("Trials");
  await app.waitForText(/15 of 15 right\s+was 12/, table);
  assert.equal(await app.value("Prompt"), CONTENTS);
  model.answer = chooser();
  await app.click("Run 2: right", table);
  await app.waitForText(/Run 2 of 5[^$]*get_shipment/, pane);
  await app.click("Send the call");
  await app.waitForText("It is packed", pane);
  assert.equal(shop.last.path, "/get_shipment/A-1042");
});
