import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";

const box = await sandbox();
const app = await box.window();

const book = {
  type: "function",
  function: { name: "book", description: "Books a visit" },
  messages: [{ type: "request-start", content: "One moment." }],
  server: { url: "https://clinic.example.com/book", headers: { "X-Caller": "{{customer.number}}" } },
};
const ping = { type: "apiRequest", name: "ping", method: "GET", url: "https://clinic.example.com/ping" };
const assistant = (tool) =>
  JSON.stringify({
    name: "clinic",
    model: { provider: "openai", toolIds: ["stored-1"], tools: [tool, ping, { type: "endCall" }] },
  });

test("a Vapi assistant comes in with a report, and its tool goes out as it came", async () => {
  await app.click("Import");
  await app.fill("Pasted text", assistant(book));
  for (const said of ["stored-1", "endCall", "skipped"]) await app.waitForText(said);
  await app.screenshot("voice-import");
  await app.click("Import 1 tool");
  await app.waitForText("1 new, 0 changed, 0 moved to Deleted, 1 skipped");

  await app.click("Export");
  await app.choose("Format", "Vapi");
  await app.waitForText("Everything that is saved is carried as it is.");
  await app.click("Copy all");
  assert.deepEqual(JSON.parse(await app.clipboard()), [book]);
  await app.choose("Format", "Retell");
  await app.waitForText("Requests from Retell are different");
  await app.screenshot("voice-export");
});

test("a second import names what changed in the form's words", async () => {
  const backoffPlan = { type: "fixed", maxRetries: 2, baseDelaySeconds: 1 };
  const changed = {
    ...book,
    function: { ...book.function, strict: true },
    messages: [],
    server: { ...book.server, backoffPlan },
  };
  await app.click("Import");
  await app.fill("Pasted text", assistant(changed));
  for (const label of ["Strict mode", "Retries", "Kept from Vapi"]) await app.waitForText(label);
  await app.screenshot("voice-import-again");
});
