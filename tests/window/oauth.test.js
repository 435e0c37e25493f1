import assert from "node:assert/strict";
import { test } from "node:test";
import { mock, sandbox } from "../support/index.js";
import { browser, CLIENT_SECRET, provider } from "../support/oauth.js";
import { OUTCOME, openTool, send } from "../support/panel.js";

const box = await sandbox();
const idp = await provider();
const api = await mock(idp.guard);
const tools = [{ name: "list_orders", url: "/orders", http: { method: "GET" } }];
await box.seed({ name: "shop", platform: "http", base_url: api.origin, tools });
const app = await box.window({ env: { BROWSER: browser(box) } });

async function assertNoTokenShown() {
  const page = await app.execute(() => document.documentElement.outerHTML);
  for (const token of idp.issued) assert.ok(!page.includes(token) && !`${app.log}`.includes(token));
}

test("client credentials are set up in the settings, and the run shows the token request", async () => {
  await app.click("Toolset settings");
  await app.choose("Authentication", "OAuth 2");
  await app.waitForText("OAuth needs a client id");
  await app.fill("Token URL", idp.auth.token_url);
  await app.fill("Client id", "shop");
  await app.type("Scopes", "orders items");
  await app.fill("Client secret", "a wrong secret");
  await app.click("Save and get a token");
  await app.waitForText("invalid_client");
  await box.ok(["secret", "set", "shop"], { stdin: CLIENT_SECRET });

  await openTool(app, "list_orders");
  await app.waitForText("OAuth 2, client credentials · the next call gets a token");
  await send(app, api);
  await app.waitForText("OAuth 2, client credentials · the token renews in 4 min");
  assert.equal(idp.grants.at(-1).scope, "orders items");
  await app.clickOn("[data-token-step=request] summary");
  await app.waitForText("grant_type=client_credentials");
  await app.waitForText("expires_in");
  await assertNoTokenShown();
});

test("a call without a sign-in offers one, which can be refused, cancelled, made and ended", async () => {
  await app.click("Toolset settings");
  await app.choose("Grant", "Authorisation code, with PKCE");
  await app.fill("Authorisation URL", idp.byCode.authorize_url);
  idp.refuses = "access_denied";
  await app.click("Save and sign in");
  await app.waitForText("access_denied");
  idp.refuses = undefined;

  idp.server.handler = () => ({ body: "Who are you?" });
  await app.click("Sign in");
  await app.waitForText(/Waiting at http:\/\/127\.0\.0\.1:\d+\/callback/);
  const [waitingAt] = /http:\S+callback/.exec(await app.text("[role=dialog]"));
  await app.click("Cancel");
  await app.waitForNoText("Waiting at");
  await assert.rejects(fetch(waitingAt));
  idp.server.handler = idp.handle;

  await openTool(app, "list_orders");
  const calls = api.requests.length;
  await app.click("Send");
  await app.waitForText("The API was not called");
  assert.equal(api.requests.length, calls);
  await app.click("Sign in", OUTCOME);
  await app.waitForText("OAuth 2, authorisation code · signed in");
  await send(app, api);
  assert.ok(idp.live.has(api.last.headers.authorization.slice(7)));
  await assertNoTokenShown();
  await app.click("Sign out");
  await app.waitForText("not signed in");
  box.assertNotOnDisk(...idp.issued, CLIENT_SECRET);
});

test("an import that lacks a client id links to the setting", async () => {
  const auth = { type: "oauth2", token_url: idp.auth.token_url };
  const file = box.toolsetFile({
    name: "other",
    platform: "http",
    base_url: api.origin,
    auth,
    tools: [{ name: "a", url: "/a" }],
  });
  await app.click("Import and export");
  await app.openFile("Choose a file…", file, "OAuth needs a client id");
  await app.click("Import 1 tool");
  await app.click("Open the setting");
  await app.waitForText("Connection");
  assert.deepEqual([await app.value("Name"), await app.value("Client id")], ["other", ""]);
});
