import { test } from "node:test";
import { sandbox } from "../support/index.js";

const box = await sandbox();

test("a tool that serve leaves out is named, with the reason", async () => {
  const url = "http://127.0.0.1:9/";
  const broken = { name: "broken", url, input_schema: { type: "object", required: "id" } };
  await box.seed({ platform: "http", tools: [{ name: "fine", url }, broken] });
  const app = await box.window();
  await app.click("Serve to an agent");
  await app.waitForText(/Left out of the agent’s list[^\n]*\s+broken \/required/);
  await app.screenshot("serve-left-out");
});
