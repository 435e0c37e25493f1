import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";

const box = await sandbox();
const properties = { q: { type: "string" }, tenant: { type: "string", description: "Never shown to the model" } };
const toolset = {
  platform: "http",
  base_url: "https://shop.example.com",
  tools: [
    { name: "ping", url: "/ping" },
    { name: "paused", url: "/paused", enabled: false },
    {
      name: "find",
      description: { en: 'Finds "it"', ru: "Находит товар по названию, артикулу или описанию" },
      url: "/find",
      input_schema: { type: "object", properties },
      http: { method: "GET", fixed: [{ place: "query", name: "tenant", value: "acme" }] },
    },
  ],
};

test("list --tokens ranks the definitions as the model gets them, and names the others", async () => {
  await box.seed(toolset);
  const { json } = await box.ok(["list", "shop", "--tokens", "--json"]);
  // As tiktoken counts it, in English and without the fixed parameter.
  assert.deepEqual(json.tools[0], { name: "find", tokens: 28 });
  assert.deepEqual([json.tools.length, json.tokens, json.tokenizer], [2, 28 + json.tools[1].tokens, "o200k_base"]);
  assert.match(`${json.left_out[0].name}: ${json.left_out[0].reason}`, /^paused: It is disabled/);

  const { stdout } = await box.ok(["list", "--tokens", "--file", box.toolsetFile({ ...toolset, language: "ru" })]);
  const [, inRussian] = stdout.match(
    /^find +(\d+)\nping +\d+\npaused +- +It is disabled.*\nAbout \d+ tokens.*o200k_base/,
  );
  assert.ok(inRussian > 28, stdout);
});
