import assert from "node:assert/strict";
import { test } from "node:test";
import { bridgeMock, json, sandbox, until } from "../support/index.js";
import { INPUTS } from "../support/panel.js";

const SECRET = "a-signing-secret";
const LIST = { within: "[aria-label=Calls]" };
const DETAIL = { within: "[aria-label='The chosen call']" };
const CASES = 450;
const BACKUP = { env: { TOOLDESK_BACKUP_PASSPHRASE: "a backup passphrase" } };

const box = await sandbox();
const endpoint = await bridgeMock(SECRET, ({ json: { arguments: args } }) =>
  json({ content: `order ${args.order} is packed`, isError: args.order === "lost" }),
);
const cases = Array.from({ length: CASES }, (_, n) => ({ name: `case ${n}`, arguments: { order: `n${n}` } }));
const input_schema = { type: "object", properties: { order: { type: "string" } } };
await box.seed({
  secret: SECRET,
  environments: [{ name: "local", origin: endpoint.origin }],
  tools: [{ name: "find_order", url: "https://shop.invalid/find", input_schema, cases }],
});
const earlier = await sandbox();
await earlier.seed({ name: "archive", secret: SECRET, tools: [{ name: "find_old", url: endpoint.url() }] });
await earlier.ok(["call", "archive/find_old", "--args", '{"order":"long-ago"}']);
await earlier.ok(["backup", earlier.path("old.tooldesk-backup")], BACKUP);
const call = (order) => box.run(["call", "shop/find_order", "--env", "local", "--args", JSON.stringify({ order })]);
const app = await box.window();
const rowsDrawn = () => app.execute(() => document.querySelectorAll("[aria-label=Calls] [role=option]").length);

test("calls from the terminal appear while History is open", async () => {
  await app.click("History");
  await app.waitForText("No calls yet");
  await call("Заказ-1");
  await call("lost");
  await app.waitForText(/lost[\s\S]+Заказ-1/, LIST);
  await app.waitForText(/from the terminal[\s\S]+order lost is packed/, DETAIL);
});

test("a long history is drawn a screen at a time, and the keyboard reaches its oldest call", async () => {
  await box.ok(["test", "shop", "--env", "local"]);
  await app.waitForText(`n${CASES - 1}`, LIST);
  await app.screenshot("history");
  await app.click(`n${CASES - 1}`, LIST);
  await until(async () => {
    await app.press("End");
    return (await app.text(DETAIL.within)).includes("order Заказ-1 is packed");
  }, "the oldest call");
  assert.ok((await rowsDrawn()) < 40);
});

test("an old backup's calls go to the end of the list, also while that is in view", async () => {
  await app.choose("Whose calls", "All toolsets");
  await app.click(`n${CASES - 1}`, LIST);
  await until(async () => {
    await app.press("End");
    return (await app.text(DETAIL.within)).includes("order Заказ-1 is packed");
  }, "the oldest call");
  await box.ok(["restore", earlier.path("old.tooldesk-backup"), "--yes"], BACKUP);
  await app.waitForText(/n0[\s\S]+lost[\s\S]+Заказ-1[\s\S]+long-ago/, LIST);
  await app.press("Home");
  await app.waitForText(`order n${CASES - 1} is packed`, DETAIL);
  await app.choose("Whose calls", "Toolset shop");
});

test("search and the failure filter narrow the list", async () => {
  await app.click("Failed only");
  await until(async () => (await rowsDrawn()) === 1, "one failed call");
  await app.waitForText("lost", LIST);
  await app.click("Failed only");

  await app.fill("Search names", "no such text");
  await app.waitForText("No call matches");
  await app.fill("Search names", "ЗАКАЗ");
  await app.waitForText("order Заказ-1 is packed", DETAIL);
  assert.equal(await rowsDrawn(), 1);
});

test("Send again keeps the arguments and the environment, with a new time and id", async () => {
  const first = endpoint.requests.find(({ json: body }) => body.arguments.order === "Заказ-1").json;
  const number = endpoint.requests.length + 1;
  await app.click("Send again");
  const { verified, json: again } = await endpoint.request(number);
  assert.equal(verified, true);
  assert.deepEqual(again.arguments, first.arguments);
  assert.notEqual(again.invocationId, first.invocationId);
  assert.ok(again.timestamp > first.timestamp);
  await app.waitForText("local · from the window", DETAIL);
  assert.equal(await rowsDrawn(), 2);
});

test("Edit and send puts the arguments in the test panel", async () => {
  await app.click("Edit and send");
  assert.equal(await app.value("order", INPUTS), "Заказ-1");
});

test("Clear asks first, then empties the history", async () => {
  await app.click("History");
  await app.click("Clear…");
  await app.waitForText("Delete the history of “shop”?");
  await app.click("Delete");
  await app.waitForText("No calls yet");
});
