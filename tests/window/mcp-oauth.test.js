import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";
import { guardedServer, sdkProvider } from "../support/mcp-oauth.js";
import { browser } from "../support/oauth.js";
import { OUTCOME, openTool } from "../support/panel.js";

const box = await sandbox();
const idp = await sdkProvider({ methods: ["client_secret_post"] });
const mcp = await guardedServer(idp);
await box.seed({ name: "guarded", platform: "mcp", base_url: mcp.url });
const app = await box.window({ env: { BROWSER: browser(box) } });

async function assertNoTokenShown() {
  const page = await app.execute(() => document.documentElement.outerHTML);
  for (const token of idp.issued) assert.ok(!page.includes(token) && !`${app.log}`.includes(token));
  box.assertNotOnDisk(...idp.issued);
}

async function openStep(purpose) {
  await app.clickOn(`[data-token-step=${purpose}] summary`);
}

test("Connect offers a sign-in, which can be declined, cancelled and made, and shows its steps", async () => {
  await app.click("Connect");
  await app.waitForText("have not been read yet");
  await app.click("Connect", { within: "main" });
  await app.waitForText("The server needs a sign-in");
  await app.click("Cancel");
  await app.waitForText("You are not signed in");

  idp.waits = true;
  await app.click("Sign in");
  await app.waitForText("Waiting at");
  await app.click("Cancel");
  await app.waitForNoText("Waiting at");

  idp.waits = false;
  await app.click("Connect", { within: "main" });
  await app.waitForText("The server needs a sign-in");
  await app.click("Sign in");
  await app.waitForText("authentication is now OAuth 2");
  await app.waitForText("Connected · guarded");
  await openStep("authorization");
  await app.waitForText("code_challenge_method");
  await openStep("request");
  await app.waitForText("grant_type=authorization_code");
  await assertNoTokenShown();
});

test("a tool that needs another scope asks for it, and Sign out revokes the tokens", async () => {
  await openTool(app, "write");
  await app.click("Send");
  await app.waitForText("The server needs more access");
  await app.click("Cancel");
  await app.click("Sign in", OUTCOME);
  await app.waitForText("Send the call again");
  await app.click("Send");
  await app.waitForText("done with");
  await assertNoTokenShown();

  await app.waitForText(`signed in at ${idp.issuer}`);
  await app.click("Sign out");
  await app.waitForText("not signed in");
  await app.waitForText("Session ended");
  await app.click("Toolset settings");
  assert.equal(idp.revoked.length, 2);
  idp.metadata = { issuer: mcp.server.origin };
  await app.click("Sign in");
  await app.waitForText(/They must match.*Provider metadata/s);
});
