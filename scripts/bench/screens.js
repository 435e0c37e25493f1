// The screens that window.js does not pass through, on the same large vault.
import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { BOOKING_URI, bookingMock } from "../../tests/support/apps.js";
import { mock } from "../../tests/support/index.js";
import { bareServer } from "../../tests/support/mcp.js";
import { modelMock } from "../../tests/support/models.js";
import { CLIENT_SECRET, provider } from "../../tests/support/oauth.js";
import { range, SECRET, sampleTool } from "./measure.js";
import { press, SETTLE_MS, shows } from "./timed-window.js";

const click = (selector) => ({ kind: "click", selector });
const tab = (id) => click(`main [data-tab=${id}]`);
const view = (id) => click(`aside [data-view=${id}]`);
const chord = (value) => ({ kind: "chord", selector: "aside [role=listbox]", value });
const dialog = (text) => ({ selector: "[role=dialog]", text });

/** Opens the palette, and gives the action that chooses one of its commands. */
async function command(app, id) {
  await app.press("Ctrl+k");
  await app.waitForText(/\S/, { within: "[cmdk-root]" });
  return click(`[cmdk-item][data-value="${id}"]`);
}

/** In the toolset of 10,000 tools. */
export async function timeLargeToolset({ app, time, once, openToolset }) {
  await openToolset("shop");
  await app.click("lookup_0", { role: "option" });
  await sleep(SETTLE_MS);
  await once("Open a tool's cases", tab("cases"), shows("order 0"));
  await once("Open its handler code", tab("handler"), { selector: "main .cm-content", text: "lookup_0" });
  await once("Open its versions", tab("versions"), shows(""));
  await once("Open its checkup", tab("checkup"), shows("Run checkup"));
  await app.click("Run checkup");
  await app.find("Allow");
  await once("Run it", press("Allow", "[role=dialog] button"), { ...shows("passed"), beside: ["[data-grade]"] });
  await app.clickOn("main [data-tab=definition]");

  await once("Open the palette", chord("k"), { selector: "[cmdk-root]", text: "lookup_0" });
  await time("Search it", 9, (index) => [
    { kind: "type", selector: "[cmdk-input]", value: `lookup_${9991 + index}` },
    { selector: "[cmdk-list]", text: `lookup_${9991 + index}` },
  ]);
  await app.press("Escape");
  await once("Select every tool", chord("a"), shows("Change them together"));
  await once("Open the table of their texts", await command(app, "view-texts"), shows("wide_schema"));
  await once("Open Serve to an agent", view("serve"), { selector: "main .cm-content", text: "serve" });
  await once("Open the toolset's settings", view("toolset"), shows("Environments"));
  await once("Open the app's settings", press("Settings", "footer button"), shows("Back up the vault"));
  await once("Open New toolset", await command(app, "new-toolset"), dialog("BridgeMCP"));
  await app.press("Escape");
}

async function timeTrials(box, { app, once, openToolset }) {
  const model = await modelMock(() => ({ calls: [{ name: "lookup_0", arguments: { order_id: "A-1" } }] }));
  const trials = range(20).map((index) => ({ prompt: `Where is order ${index}?`, expect: { tool: "lookup_0" } }));
  await box.seed({ name: "tried", tools: range(100).map((index) => sampleTool(index, model.origin)), trials });
  await openToolset("tried");
  await once("Open Trials, with 100 tools and 20 trials", await command(app, "view-trials"), shows("order 0?"));
  await app.click("Add a model");
  await app.fill("Base URL", model.baseUrl());
  await app.fill("Model name", "small");
  await app.press("Enter");
  await app.waitForText(/100 definitions/, { within: "[data-try]" });
  await app.fill("Prompt", "Where is my order?");
  await once("Try a prompt", press("Try", "[data-try] button"), shows("arguments are valid"));
  await app.click("Run all");
  await app.waitForText("100 requests");
  await once("Run the trials, five times each", press("Run", "[role=dialog] button"), {
    selector: "[data-trials]",
    text: "",
    gone: "not run",
  });
}

async function timeSignature(box, { app, once, openToolset }) {
  await box.seed({ name: "signed", platform: "senler", secret: SECRET, tools: [{ name: "find" }] });
  await openToolset("signed");
  await once("Open the signature doctor", await command(app, "view-signature"), shows("Captured request"));
  const body = JSON.stringify({ event_id: "e1", arguments: { note: "A long note. ".repeat(1000) } });
  const signature = createHmac("sha256", SECRET).update(`e1.1790000000.${body}`).digest("base64");
  const headers = ["X-Webhook-Event-Id: e1", "X-Webhook-Timestamp: 1790000000", `X-Webhook-Signature: v1=${signature}`];
  await app.fill("Captured request", ["POST /hook HTTP/1.1", ...headers, "", body].join("\n"));
  await once("Find the recipe of a 13 kB request", press("Examine"), shows("Use for this toolset"));
}

async function timeVariablesAndOAuth(box, { app, once, openToolset }) {
  const idp = await provider();
  const api = await mock(idp.guard);
  const variables = Object.fromEntries(range(200).map((index) => [`name_${index}`, `value ${index}`]));
  const tools = [{ name: "orders", url: "/orders", http: { method: "GET" } }];
  const toolset = { name: "tokens", platform: "http", base_url: api.origin, auth: idp.auth, variables, tools };
  await box.seed({ ...toolset, secret: CLIENT_SECRET });
  await openToolset("tokens");
  await once("Send, getting an OAuth token", press("Send"), { selector: "[data-run]", text: "200 OK" });
  await app.type("URL", "/{");
  const key = { kind: "key", selector: ":focus", value: "{" };
  await once("Complete one of 200 variables", key, { selector: "[data-radix-popper-content-wrapper]", text: "name_0" });
  await app.press("Escape");
  await once("Open the settings that have them", view("toolset"), shows("Environments"));
}

async function timeServers(box, { app, once, openToolset }) {
  const tools = range(1000).map((index) => ({ name: `lookup_${index}`, inputSchema: sampleTool(index).input_schema }));
  await box.seed({ name: "live", platform: "mcp", base_url: (await bareServer({ tools })).url("/mcp") });
  await openToolset("live");
  await once("Open Live catalogue", await command(app, "view-sync"), shows("Connect"));
  await once("Read a server's 1,000 tools", press("Connect", "main button"), shows("Read 1,000 tools"));

  const show = { name: "show", app: { resource_uri: BOOKING_URI } };
  await box.seed({ name: "booking", platform: "mcp", base_url: (await bookingMock()).url("/mcp"), tools: [show] });
  await openToolset("booking");
  await once("Send, to the frame of its MCP app", press("Send"), {
    ...shows("200 OK"),
    beside: ["[data-shown] iframe[src]"],
  });
}

/** Each in a toolset of its own. */
export async function timeOtherToolsets(box, window) {
  for (const timePart of [timeTrials, timeSignature, timeVariablesAndOAuth, timeServers]) await timePart(box, window);
}
