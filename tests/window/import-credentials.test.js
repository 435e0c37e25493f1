import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox, until } from "../support/index.js";

const box = await sandbox();
const JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJlLW9mLXRlc3Q";
const api = await mock(() => json({}));
const COOKIES = "sid=canary-session-1; user_id=48151623; tz=Europe/Berlin";
const COMMAND = `curl '${api.url("/orders")}?sig=version-22&limit=5' -H 'X-Ctx: ${JWT}' -H 'X-Tenant: acme' -b '${COOKIES}'`;
const DETAIL = "[data-import-detail]";

test("the preview lists each credential, and the user overrules it both ways", async () => {
  const app = await box.window();
  const valueText = (key) => app.text(`[data-import-value="${key}"]`);
  const shows = (key, pattern) => until(async () => pattern.test(await valueText(key)), `${key} to show ${pattern}`);
  await app.click("Import");
  await app.fill("Pasted text", `curl ${api.url("/demo")} -H 'X-Ctx: Bearer demo-1'`);
  await app.click("Not a secret: X-Ctx");
  await shows("header:x-ctx", /not a secret/);
  // That was said of another text.
  await app.fill("Pasted text", COMMAND);
  await app.waitForText("3 found");
  assert.match(await valueText("header:x-ctx"), /eyJhbG….*secret.*it is a JWT/s);
  assert.doesNotMatch(await app.text(DETAIL), /canary|version-22|c2lnbmF0/);

  await app.click("Not a secret: sig");
  await shows("query:sig", /not a secret.*you said so/s);
  await app.click("Show 5 other values");
  await app.click("Make secret: X-Tenant");
  await shows("header:x-tenant", /secret.*you said so/s);
  await app.screenshot("import-credentials");
  await app.click("Import 1 tool");
  await app.waitForText("1 new");

  const exported = (await box.ok(["export", "curl"])).stdout;
  assert.doesNotMatch(exported, /canary|acme|eyJ/);
  assert.match(exported, /version-22/);
  await box.ok(["test", "curl"]);
  const { headers, query } = api.last;
  assert.deepEqual([headers.cookie, headers["x-tenant"], query.get("sig")], [COOKIES, "acme", "version-22"]);

  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("Импорт и экспорт");
  await app.fill("Вставленный текст", COMMAND);
  await shows("query:sig", /не секрет.*так решили вы/s);
  await app.clickOn('[data-import-row="Учётные данные"]');
  await app.waitForText("Набор запомнит ваш выбор");
  await app.screenshot("import-credentials-ru");
});

test("the same command with a fresh token asks whether to take it", async () => {
  const own = await sandbox();
  const command = (token) => `curl ${api.url("/me")} -H 'Authorization: Bearer ${token}'`;
  await own.ok(["import", "-"], { stdin: command("old-canary-Vb7Kq2Lx9Zr4") });
  const app = await own.window();
  await app.click("Import and export");
  await app.fill("Pasted text", command("new-canary-Tm8Wc3YnAa1B"));
  await app.click("Show the first");
  await app.click("Take the source’s");
  assert.doesNotMatch(await app.text(DETAIL), /canary/);
  await app.screenshot("import-fresh-token");
  await app.click("Apply the changes");
  await app.waitForText("0 new");
  await own.ok(["call", "curl/get_me"]);
  assert.equal(api.last.headers.authorization, "Bearer new-canary-Tm8Wc3YnAa1B");

  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("Импорт и экспорт");
  await app.fill("Вставленный текст", command("third-canary-Zr4Tm8Wc3Y"));
  await app.click("Показать первую");
  await app.waitForText("Секрет во всех инструментах");
  await app.screenshot("import-fresh-token-ru");
});
