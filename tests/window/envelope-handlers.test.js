import assert from "node:assert/strict";
import { test } from "node:test";
import { ORDER_SCHEMA, SECRET } from "../support/checkup.js";
import { startHandler } from "../support/handlers.js";
import { sandbox } from "../support/index.js";

const box = await sandbox();
const signing = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{url}{body}" };
const envelope = { body: { tool: "{tool}", id: "{id}", at: "{timestamp}", input: "{arguments}" }, result: "/output" };
const TOOLSETS = {
  vapi: [{ auth: { type: "signature" }, ids: { org_id: "org-1" } }, "12 passed", "toolCallList"],
  retell: [{ tool: { retries: { count: 1 } } }, "9 passed", "x-retell-signature"],
  custom: [{ auth: { type: "signature" }, signing, envelope }, "10 passed", "PUBLIC_URL"],
};
for (const [platform, [{ tool, ...settings }]] of Object.entries(TOOLSETS)) {
  const { origin } = await startHandler(box, "node", { platform, tool, ...settings });
  const tools = [{ name: "lookup", url: origin, input_schema: ORDER_SCHEMA, operation: "read", ...tool }];
  await box.seed({ name: `shop-${platform}`, platform, secret: SECRET, tools, ...settings });
}
const broken = { ...envelope, result: "/error/text", error: "/error" };
await box.seed({
  name: "broken",
  platform: "custom",
  envelope: broken,
  tools: [{ name: "lookup", url: "http://localhost" }],
});
const app = await box.window();

async function open(toolset) {
  const shown = "aside button[aria-haspopup]";
  await app.waitForText(/\S/, { within: shown });
  await app.clickOn(shown);
  await app.click(toolset);
  await app.waitForText(toolset, { within: shown });
}

for (const [platform, [{ tool }, passed, inCode]] of Object.entries(TOOLSETS)) {
  test(`${platform}: the tabs give a handler, and that handler passes the checkup`, async () => {
    await open(`shop-${platform}`);
    await app.click("Checkup", { role: "tab" });
    await app.fill("order_id", "A-1042");
    await app.waitForText(/Sends \d+ real calls/);
    assert.equal(await app.has("Fast-forward through retries"), Boolean(tool));
    await app.click("Run checkup");
    await app.waitForText(passed);
    assert.doesNotMatch(await app.text("main"), /\d+ (failed|warning)/);
    await app.screenshot(`checkup-${platform}`);

    await app.click("Handler code", { role: "tab" });
    await app.waitForText(inCode);
    await app.screenshot(`handler-${platform}`);
  });
}

test("an envelope that allows no handler says why, and leads to the settings", async () => {
  await open("broken");
  await app.click("Handler code", { role: "tab" });
  await app.waitForText("so every call would fail");
  await app.screenshot("handler-broken-envelope");
  await app.click("Open the setting");
  await app.waitForText("Environments");
});
