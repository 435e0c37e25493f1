import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";
import { modelMock } from "../support/models.js";

const KEY = "sk-Zq81LmPx0aT4vB7nYc2WdK9e";

test("a model's key is kept, moved, missed and deleted as other secrets are", async () => {
  const box = await sandbox();
  const [model, other] = [await modelMock(undefined, { key: KEY }), await modelMock()];
  await box.seed({ tools: [{ name: "find", description: "Finds an order", url: "https://shop.example.com/find" }] });
  const items = async () => (await box.keyring.items()).filter(({ secret }) => secret === KEY);
  const ask = (env) => box.run(["try", "shop", "--prompt", "Hello"], { env });

  const app = await box.window();
  await app.click("Settings");
  await app.click("Add a model");
  await app.click("llama.cpp");
  await app.fill("Base URL", model.url(`/v1/chat/completions?key=${KEY}`));
  await app.fill("Model name", "small");
  await app.waitForText("will be taken out of it");
  await app.waitForText(`definitions to ${model.origin}, on this computer`);
  await app.click("Save");
  await app.waitForText(`small · ${model.baseUrl()}`);
  assert.deepEqual([model.requests.length, (await items()).length], [0, 1]);

  await ask(other.env());
  assert.equal(other.last.headers.authorization, undefined);
  await app.command("protect_vault", { passphrase: "four unrelated words here" });
  assert.equal((await items()).length, 0);
  box.assertNotOnDisk(KEY);
  await app.command("protect_vault", { passphrase: null });
  await box.ok(["doctor", "--fix"]);
  assert.equal((await ask()).code, 0);

  await box.keyring.remove((await items())[0].name);
  assert.match((await ask()).stderr, /The key of the model "llama.cpp" is unreadable/);
  await app.click("Run the check");
  await app.click("Enter them again");
  await app.type('The key of the model "llama.cpp" is unreadable. Enter it again.', KEY);
  await app.press("Enter");
  await app.click("Done");
  assert.deepEqual([(await ask()).code, model.asked.length], [0, 2]);

  await app.click("Delete llama.cpp");
  await app.click("Delete");
  await app.waitForNoText(model.origin);
  assert.equal((await items()).length, 0);
});
