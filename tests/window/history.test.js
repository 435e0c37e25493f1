import assert from "node:assert/strict";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { bridgeMock, CLI, json, mock, sandbox, until } from "../support/index.js";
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

test("a search says how far it looked", async () => {
  await app.click("History");
  await app.fill("Search names, arguments, results and ids", "nowhere to be found");
  await app.waitForText(/No call matches\s+The search read the first 16,?384 characters/);
  await app.screenshot("history-search-reach");
  await app.fill("Search names, arguments, results and ids", "or");
  await app.waitForText("The search read the first 200 characters");
});

test("calls that serve did not send say why, and are not sent by Send again", async (t) => {
  const api = await mock(() => json({}));
  const order = { type: "object", properties: { order_id: { type: "string" }, reason: { type: "string" } } };
  const tool = { name: "cancel_order", url: "/orders/{order_id}", permission: "needs_approval", input_schema: order };
  await box.seed({ name: "served", platform: "http", base_url: api.origin, tools: [tool] });
  const server = { command: CLI, args: ["serve", "served"], env: box.env, stderr: "ignore" };
  const agent = await lifecycles.initialize(server, () => ({ action: "decline" }));
  t.after(() => agent.client.close());
  await agent.call({ name: "cancel_order", arguments: { order_id: "A-7", reason: "too late" } });
  await agent.call({ name: "cancel_order", arguments: { order_id: "A-8", refund: 100 } });
  await assert.rejects(agent.call({ name: "erase_orders" }));

  await app.restart();
  await app.click("History");
  await app.choose("Whose calls", "All toolsets");
  await app.waitForText(/erase_orders\s+refused[\s\S]+invalid arguments[\s\S]+declined/, LIST);
  await app.waitForText("The toolset has no tool of this name", DETAIL);
  assert.equal(await app.has("Send again"), false);
  await app.click("invalid arguments", LIST);
  await app.waitForText(/do not fit[\s\S]+The schema has no "refund"/, DETAIL);
  await app.screenshot("history-invalid");
  await app.click("Send again");
  await app.waitForText(/no "refund"[\s\S]+do not fit/, DETAIL);

  await app.click("declined", LIST);
  await app.waitForText("the user did not agree", DETAIL);
  await app.screenshot("history-declined");
  await app.click("Send again");
  await app.waitForText(/POST http:\S+\/orders\/A-7[\s\S]+"reason": "too late"/, { within: "[role=dialog]" });
  await app.screenshot("history-approval");
  assert.equal(api.requests.length, 0);
  await app.click("Allow");
  assert.deepEqual([(await api.request(1)).path, api.last.json], ["/orders/A-7", { reason: "too late" }]);

  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("История");
  await app.choose("Чьи вызовы", "Все наборы");
  await app.fill("Имя, аргументы, результат или id", "order");
  await app.click("не одобрен");
  await app.waitForText("пользователь не дал согласия");
  await app.screenshot("history-declined-ru");
});
