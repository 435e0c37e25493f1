// scripts/check-install also runs this on the installed package.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";

const box = await sandbox();
const app = await box.window();

test("a new user's first signed call takes two clicks", async () => {
  await app.click("Try the demo");
  await app.click("Send", { role: "button" });
  await app.waitForText("200 OK", { within: "[data-outcome]" });
  await app.waitForText("shipped", { within: "[data-outcome]" });
  if (process.env.TOOLDESK_SCREENSHOTS) await app.portrait("main-window");

  await app.click("Request", { role: "tab" });
  await app.waitForText(/X-Bridge-Signature: sha256=[0-9a-f]{64}/);
});

test("the schema editor keeps its styles under the real content security policy", async () => {
  await app.click("JSON Schema");
  const editor = await app.find("Input schema", { within: "[data-field=input_schema] .cm-editor" });
  await app.execute((content) => content.scrollIntoView({ block: "center" }), editor);
  await app.screenshot("demo-schema-editor");
  const style = await app.execute((content) => {
    const { display, fontFamily } = getComputedStyle(content.closest(".cm-scroller"));
    return { display, fontFamily };
  }, editor);
  assert.equal(style.display, "flex");
  assert.match(style.fontFamily, /JetBrains Mono/);
});
