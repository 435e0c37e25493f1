import assert from "node:assert/strict";
import { test } from "node:test";
import { edit, exported, rename } from "../support/editing.js";
import { freePort, json, mock, sandbox, until } from "../support/index.js";
import { agentRequest, curl, verifiesAgent } from "../support/listening.js";

const SECRET = "the-platforms-secret-7731";
const TOKEN = "a-token-never-stored-5512";
const LIST = { within: "[role=listbox][aria-label='Incoming requests']" };
const DETAIL = { within: "[aria-label='The chosen request']" };
const DIALOG = { within: "[role=dialog]" };
const FOOTER = { within: "footer" };
const PICKER = "Pass requests on to";

const box = await sandbox();
const handler = await mock(({ method }) =>
  method === "POST" ? json({ output: "Shipped on Monday", trace: "t-5521" }) : { status: 404 },
);
const input_schema = { type: "object", properties: { order_id: { type: "string" } }, required: ["order_id"] };
const tool = (name, description) => ({ name, description, url: "https://bot.invalid/hooks/tools", input_schema });
await box.seed({
  name: "support",
  platform: "custom",
  auth: { type: "signature" },
  signing: { headers: [{ name: "X-Signature", value: "sha256={signature}" }], signed: "{body}" },
  environments: [{ name: "Local", origin: handler.origin }],
  tools: [tool("lookup_order", "Look up an order"), tool("issue_refund", "Refund a payment")],
});
const app = await box.window();
const port = await freePort();
const address = `http://127.0.0.1:${port}`;
const call = (tool) => ({ tool, call_id: "c_81f3", tenant: "acme", input: { order_id: "A-1042" } });
const platformCalls = (tool) => curl(box, `${address}/hooks/tools`, agentRequest(SECRET, call(tool)));
const isClosed = async () => (await curl(box, address)).code === 7;

async function openIncoming() {
  await app.click("History");
  await app.click("Incoming", { role: "tab" });
}

test("it is off at first, and says why it cannot start on a port that is in use", async () => {
  await openIncoming();
  await app.waitForText(/Not listening[\s\S]+gives port 4040 a public URL/);
  assert.equal(await app.has("Queue", { role: "tab" }), false);
  await app.screenshot("incoming-empty");
  await app.fill("Port", "70000");
  await app.click("Start listening");
  await app.waitForText("from 1 to 65535");
  await app.fill("Port", String(handler.port));
  await app.click("Start listening");
  await app.waitForText(`Port ${handler.port} is in use`);
});

test("a double click starts one listener, which records without a handler and then passes on to the chosen one", async () => {
  await app.fill("Port", String(port));
  await app.doubleClick("Start listening");
  await app.waitForText(`Listening on ${port}`, FOOTER);
  assert.equal((await app.command("listeners")).length, 1);
  await app.click("Copy");
  assert.equal(await app.clipboard(), address);
  assert.equal((await curl(box, address)).status, 501);
  await app.waitForText(/GET \/\s+not a tool call\s+recorded/, LIST);

  await app.choose(PICKER, `Local · 127.0.0.1:${handler.port}`);
  await until(async () => (await app.command("listeners"))[0].origin === handler.origin, "the new handler");
  await platformCalls("issue_refund");
  await platformCalls("lookup_order");
  await app.waitForText(/lookup_order\s+differs\s+POST \/hooks\/tools\s+· 200[\s\S]+issue_refund/, LIST);
  await app.waitForText(/X-Agent-Signature: v1=[\s\S]+"order_id": "A-1042"[\s\S]+"Shipped on Monday"/, DETAIL);
});

test("a secret that is entered afterwards proves the recipe, and one press makes the requests match", async () => {
  await box.ok(["secret", "set", "support"], { stdin: SECRET });
  await app.waitForText("reproduced with your secret", DETAIL);
  const marked = () => app.execute(() => [...document.querySelectorAll("[data-marked]")].map((it) => it.textContent));
  const values = ['"lookup_order"', '"c_81f3"', '{ "order_id": "A-1042" }', '"Shipped on Monday"'];
  assert.deepEqual(await marked(), values);
  await app.screenshot("incoming-differs");
  await app.click("Use for this toolset");
  await app.waitForText(/lookup_order\s+matches[\s\S]+issue_refund\s+matches/, LIST);
  await app.waitForText(/verifies with your secret[\s\S]+The model reads[\s\S]+Shipped on Monday/, DETAIL);
  assert.deepEqual(await marked(), values);
  await app.screenshot("incoming-matches");
});

test("a request is saved as a case, and sent again with a signature that the handler accepts", async () => {
  await app.click("Save as case");
  await app.fill("Case name", "from the platform");
  await app.click("Save", DIALOG);
  const cases = await until(async () => (await exported(box, "support")).tools[0].cases, "the case");
  assert.deepEqual(cases[0].arguments, { order_id: "A-1042" });

  const before = handler.requests.length;
  await app.doubleClick("Send again");
  await app.waitForText("Tooldesk sent again", DETAIL);
  assert.deepEqual([handler.requests.length, verifiesAgent(SECRET, handler.last)], [before + 1, true]);
});

test("a pasted curl command joins the list, masked, and is not sent", async () => {
  const before = handler.requests.length;
  const { headers, body } = agentRequest("another-secret", call("issue_refund"));
  const options = Object.entries({ ...headers, Authorization: `Bearer ${TOKEN}` }).map(
    ([name, value]) => `-H '${name}: ${value}'`,
  );
  await app.click("Paste a request");
  await app.fill(
    "Raw HTTP, or a curl command",
    `curl https://bot.invalid/hooks/tools ${options.join(" ")} -d '${body}'`,
  );
  await app.screenshot("incoming-paste");
  await app.click("Add to the list");
  await app.waitForText(/issue_refund\s+wrong signature[\s\S]+pasted/, LIST);
  await app.waitForText(/Authorization: Bearer\s+secret hidden/, DETAIL);
  assert.equal(handler.requests.length, before);
  assert.ok(!(await app.text("body")).includes(TOKEN));
  box.assertNotOnDisk(TOKEN);
  await app.screenshot("incoming-pasted");
});

test("a burst is listed while the chosen request stays, and what was refused is counted", async () => {
  for (let sent = 0; sent < 60; sent += 20) await Promise.all(Array.from({ length: 20 }, () => fetch(address)));
  await app.waitForText(/Incoming\s+65/);
  await app.waitForText("A pasted request is not sent by itself", DETAIL);
  await curl(box, address, { headers: { Origin: "https://a.invalid" } });
  await app.waitForText("Refused: 1. A web page made the request");
  await app.click("Delete this one");
  await app.waitForText(/Incoming\s+64/);
});

test("the picker follows a rename, and a removed environment is an error", async () => {
  await edit(box, "support", ({ environments }) => rename(environments[0], "Laptop"));
  await until(
    () => app.execute(() => document.querySelector("main select").selectedOptions[0].text.includes("Laptop")),
    "the new name",
  );
  await edit(box, "support", (file) => file.environments.pop());
  await app.waitForText("Laptop", { within: "[role=alert]" });
  assert.equal((await curl(box, address)).status, 502);
  await app.waitForText(/GET \/\s+not a tool call\s+no answer/, LIST);
});

test("a restart keeps the requests and the port, and starts nothing", async () => {
  await app.restart();
  await openIncoming();
  await app.waitForText(/Incoming\s+65[\s\S]+Not listening/);
  assert.deepEqual([await app.value("Port"), await isClosed()], [String(port), true]);
  await app.click("Clear…");
  await app.click("Delete", DIALOG);
  await app.waitForText("See what the platform really sends");
});

test("Stop frees the port, and so does deleting the toolset", async () => {
  await app.choose(PICKER, "Nobody: only record");
  await app.click("Start listening");
  await app.click("Stop");
  await app.waitForNoText("Listening on", FOOTER);
  assert.equal(await isClosed(), true);

  await app.click("Start listening");
  await app.waitForText(`Listening on ${port}`, FOOTER);
  await app.command("delete_toolset", { id: (await app.command("toolsets"))[0].id });
  await app.waitForNoText("Listening on", FOOTER);
  await until(isClosed, "the port to close");
});

test("an MCP toolset has no Incoming tab, and the palette still opens Queue", async () => {
  await box.seed({ name: "server", platform: "mcp", base_url: handler.url() });
  await app.click("History");
  await app.waitForText("No calls yet");
  assert.equal(await app.has("Incoming", { role: "tab" }), false);
  await app.press("Ctrl+K");
  await app.press(..."queue", "Enter");
  await app.waitForText("Nothing is waiting");
});
