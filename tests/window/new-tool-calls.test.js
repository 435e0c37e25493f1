import assert from "node:assert/strict";
import { test } from "node:test";
import { connectorMock, deferred, sandbox, textRow, until } from "../support/index.js";
import { INPUTS, OUTCOME, send, setArguments } from "../support/panel.js";

const KEY = "canary-api-key-4410";
const LIST = { within: "[aria-label=Calls]" };

const box = await sandbox();
const tools = ["ping", "first", "slow", "dropped", "next"].map((name) => ({
  name,
  call: () => textRow(`${name} ran`),
}));
const connector = await connectorMock({ key: KEY, tools });
await box.seed({ platform: "agentblit", base_url: connector.origin, secret: KEY, tools: [{ name: "ping" }] });
await box.ok(["call", "shop/ping"]);
const app = await box.window();

const called = ({ json: body }) => body.tool_calls.map((call) => [call.function.name, call.function.arguments]);
const listed = () =>
  app.execute(() => [...document.querySelectorAll("[aria-label=Calls] strong")].map((name) => name.textContent));

async function newTool(name) {
  await app.click("New tool");
  await app.waitForText("New tool", { within: "h1" });
  await app.fill("System name", name);
  await app.fill("Description · English", "Does a thing");
}

async function save() {
  await app.press("Ctrl+s");
  await until(async () => (await app.command("new_tool_id", { toolset: 1 })) === null, "the first save");
  await app.waitForNoText("Unsaved tool");
}

async function discard() {
  await app.click("More actions");
  await app.click("Discard changes");
  await app.click("Discard changes", { role: "button", within: "[role=dialog],[role=alertdialog]" });
}

/** Presses Send, and gives a way to let the reply go. */
async function sendHeld() {
  const [answer, held] = [connector.handler, deferred()];
  connector.handler = (...args) => held.promise.then(() => answer(...args));
  const number = connector.requests.length + 1;
  await app.click("Send", { role: "button" });
  await connector.request(number);
  connector.handler = answer;
  return held.resolve;
}

test("a new tool's calls are its own before and after its first save, in a batch too", async () => {
  const batch = [
    ["first", '{"n":1}'],
    ["ping", "{}"],
  ];
  await newTool("first");
  await setArguments(app, '{"n":1}');
  await app.click("Add a call to the batch");
  assert.deepEqual(called(await send(app, connector)), batch);
  await app.click("Earlier calls");
  await app.waitForText("first, ping", LIST);
  assert.deepEqual([await listed(), await app.value("Whose calls")], [["first, ping"], "The new tool"]);
  await app.click("Edit and send");
  await app.waitForText("Call this tool", OUTCOME);
  assert.deepEqual(called(await send(app, connector)), batch);

  await save();
  await app.waitForText("first ran", OUTCOME);
  assert.deepEqual(called(await send(app, connector)), batch);
  await app.click("Earlier calls");
  await until(async () => (await listed()).length === 3, "the three calls");
  await app.press("End");
  assert.deepEqual(called(await send(app, connector, "Send again")), batch);
});

test("a call that is under way during the first save ends in the saved tool's panel", async () => {
  await newTool("slow");
  const release = await sendHeld();
  await save();
  release();
  await app.waitForText("slow ran", OUTCOME);
});

test("the next new tool has nothing of a discarded one, whether its call had ended or not", async () => {
  for (const hasEnded of [true, false]) {
    await newTool("dropped");
    await setArguments(app, '{"left":"behind"}');
    const release = await sendHeld();
    if (hasEnded) {
      release();
      await app.waitForText("dropped ran", OUTCOME);
    }
    await discard();
    await newTool("next");
    release();
    await app.waitForText("Call this tool", OUTCOME);
    assert.equal(await app.has("Earlier calls", OUTCOME), false);
    assert.doesNotMatch(await app.text(INPUTS.within), /behind/);
    assert.deepEqual(called(await send(app, connector)), [["next", "{}"]]);
    await discard();
  }
});
