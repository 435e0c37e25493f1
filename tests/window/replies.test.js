import assert from "node:assert/strict";
import { test } from "node:test";
import { catalogue, LONG_ID } from "../support/catalogue.js";
import { mock, sandbox, until } from "../support/index.js";
import { OUTCOME, openResultTab, send } from "../support/panel.js";

const box = await sandbox();
const SECRET = "canary-token-4471";
const endpoint = await mock(() => catalogue(380, `"token": "${SECRET}", `));
const tools = ["search", "typed"].map((name) => ({ name, description: "Finds", url: "/", http: { method: "GET" } }));
await box.seed({ platform: "http", base_url: endpoint.origin, auth: { type: "bearer" }, secret: SECRET, tools });
const app = await box.window();

const TREE = { within: "[role=tree]" };
const FIELDS = { within: "[data-reply-fields]" };
const CHOSEN = { within: "[role=treeitem][aria-selected=true]" };
const clickRow = (index) => app.clickOn("[role=treeitem]", index);
const figures = () =>
  app.execute(() => [...document.querySelectorAll("[role=tree] [data-figure]")].map((it) => it.dataset.figure));
const savedFields = async (index) => JSON.parse((await box.ok(["export", "shop"])).stdout).tools[index].reply?.keep;

test("a JSON reply is a tree to fold, search and copy from, with its digits and no secret", async () => {
  await app.click("search", { role: "option" });
  await send(app, endpoint);
  await app.waitForText(new RegExp(`id ${LONG_ID}\\s+token "secret hidden"\\s+items 380 items[^]+price 49.90`), TREE);

  await clickRow(0);
  await app.click("Copy value");
  assert.equal(await app.clipboard(), LONG_ID);
  await clickRow(1);
  await app.press("ArrowDown");
  await app.waitForText("items", CHOSEN);
  await app.press("ArrowLeft");
  await app.waitForText(/380 items\s+links 1 field/, TREE);

  await app.fill("Find in the reply", "canary");
  await app.waitForText("Not found", OUTCOME);
  await app.fill("Find in the reply", "lamp-37");
  await app.waitForText("1 of 11", OUTCOME);
  await app.press("Shift+Enter");
  await app.waitForText('sku "LAMP-379"', CHOSEN);
  await app.click("Copy pointer");
  assert.equal(await app.clipboard(), "/items/379/sku");
  await app.waitForText(/about 4\d,\d{3} tokens/, OUTCOME);
  await until(async () => /^≈\d+$/.test((await figures())[0]), "the tokens of a row");
  await app.screenshot("reply-tree");

  await app.click("Text", OUTCOME);
  await app.waitForText(`{"id": ${LONG_ID}, "token"`, OUTCOME);
  await app.click("Tree", OUTCOME);
});

test("a large reply leads to its fields, whose ticks edit the draft and show the size without a new call", async () => {
  await app.click("Choose fields", { within: "[data-finding=reply-large]" });
  await app.waitForText(/sale true\s+in 190 of 380/, TREE);
  await app.click("/items/*/html");
  await app.waitForText("/items/*/sku", FIELDS);
  await app.waitForText(/^about \d,\d{3} tokens of 4\d,\d{3}/, { within: "[data-sizes]" });
  await until(async () => /^≈4\d,\d{3}$/.test((await figures())[2]), "the tokens of the items");
  await app.screenshot("reply-fields");

  await app.click("Untick all");
  await app.waitForText("The model gets no fields", FIELDS);
  await clickRow(0);
  await app.press("Space", "End", "Space");
  await app.waitForText(/gets\s+\/id\s+\/links\/next/, FIELDS);
  await app.click("Text", OUTCOME);
  const kept = `{"id":${LONG_ID},"links":{"next":"/page/2"}}`;
  await app.waitForText(kept, OUTCOME);
  assert.deepEqual([endpoint.requests.length, await savedFields(0)], [1, undefined]);

  await app.press("Ctrl+S");
  await until(async () => String(await savedFields(0)) === "/id,/links/next", "the saved fields");
  await send(app, endpoint);
  await app.waitForNoText("outdated", OUTCOME);
  await app.waitForText(kept, OUTCOME);
  await app.click("Tree", OUTCOME);
  await openResultTab(app, "Response");
  await app.waitForText("items 380 items", TREE);
  await app.click("Choose", FIELDS);
  await app.find("Untick all");

  await app.click("History");
  await app.waitForText(new RegExp(`id ${LONG_ID}\\s+links 1 field`), TREE);
});

test("fields can be typed before any call", async () => {
  await app.click("typed", { role: "option" });
  await app.waitForText("The model gets the whole reply", FIELDS);
  await app.click("Type a field");
  await app.type("Pointer to a field", "id");
  await app.press("Enter");
  await app.waitForText('"id" is not a pointer');
  await app.type("Pointer to a field", "/gone");
  await app.press("Enter");
  await app.click("Remove id");
  await app.waitForNoText("is not a pointer");
  await send(app, endpoint);
  await app.waitForText("none of the chosen fields (/gone)", OUTCOME);
  await app.click("Whole reply");
});

test("a reply of many megabytes stays in the engine, and its last row is in reach", async () => {
  endpoint.handler = () => ({ body: `[${"7,".repeat(1_500_000)}"the end"]` });
  await send(app, endpoint);
  await app.waitForText(/\[0\] 7\s+\[1\] 7/, TREE);
  await clickRow(0);
  await app.press("End");
  await app.waitForText('[1500000] "the end"', CHOSEN);
  await app.press("ArrowUp");
  await app.waitForText("[1499999] 7", CHOSEN);
  await app.execute(() => {
    const tree = document.querySelector("[role=tree]");
    tree.scrollTop = tree.scrollHeight / 2;
  });
  await app.waitForText(/\[7500\d\d\] 7/, TREE);
  await app.click("Text", OUTCOME);
  await app.waitForText("of 3,000,011 characters", OUTCOME);

  const sizeOf = (id) => app.command("text_part", { id, indented: false, characters: 1 }).catch(() => null);
  const countHeld = async () => {
    let count = 0;
    for (let id = 1; id < 60; id++) if ((await sizeOf(id))?.characters === 3_000_011) count++;
    return count;
  };
  assert.equal(await countHeld(), 1);
  endpoint.handler = () => ({ body: "short" });
  await send(app, endpoint);
  await until(async () => (await countHeld()) === 0, "the engine to let the old reply go");
});
