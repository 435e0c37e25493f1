// The real window on a vault of 10,000 tools and 100,000 calls.
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { catalogue } from "../../tests/support/catalogue.js";
import { APP, json, mock, sandbox } from "../../tests/support/index.js";
import { agentRequest, listen } from "../../tests/support/listening.js";
import { openApi } from "./api.js";
import { mb, ms, printTable, range, SECRET, sampleTool, times, verifyingEndpoint } from "./measure.js";
import { timeLargeToolset, timeOtherToolsets } from "./screens.js";
import { timeStarts } from "./start.js";
import { ACTION_COLUMNS, press, SETTLE_MS, shows, timedWindow, WITHOUT_GPU } from "./timed-window.js";

const TOOLS = 10_000;
const CALLS = 100_000;
/** From reaching a row to the end of a quick click. */
const POINTER_MS = 150;

async function queueDeliveries(box) {
  const endpoint = await mock(() => json({}, 503));
  const tools = [{ name: "t", url: endpoint.url(), execution: { mode: "background", timeout_s: 10, retry: "1d" } }];
  await box.seed({ name: "queued", platform: "senler", secret: SECRET, tools });
  for (const _ of range(1000)) await box.run(["call", "queued/t"]);
}

async function receiveRequests(box) {
  const endpoint = await mock();
  const signing = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{body}" };
  const toolset = { name: "own platform", platform: "custom", auth: { type: "signature" }, signing };
  await box.seed({ ...toolset, secret: SECRET, tools: [sampleTool(0, endpoint.origin)] });
  const listener = await listen(box, [toolset.name]);
  for (const id of range(1000)) {
    const request = agentRequest(SECRET, { action: "lookup_0", request_id: `r_${id}`, input: { order_id: "A-1" } });
    await (await fetch(`${listener.address}/tools/0`, { method: "POST", ...request })).text();
    // Under the listener's limit on their rate.
    await sleep(12);
  }
  await listener.stop();
}

async function timeActions(box) {
  const window = await timedWindow(box, "lookup_1");
  const { app, rows, time, once, openToolset } = window;
  const [list, calls] = ["aside [role=listbox]", "main [role=listbox]"];
  const view = (name) => press(name, "aside button");

  const opening = (number) => [
    { kind: "click", selector: `${list} #tool-row-${number + 2}` },
    { selector: "main h1", text: `lookup_${number}`, beside: ["[data-parameter]", "[data-field='arguments/limit']"] },
  ];
  await time("Open the next tool", 9, opening);
  await time("Open a tool further down", 9, (index) => opening(10 + 2 * index));
  await time("Open one that the pointer has come to", 9, async (index) => {
    const [action, expected] = opening(28 + 2 * index);
    const row = await app.browser.$(action.selector);
    await app.execute((element) => element.scrollIntoView({ block: "center" }), row);
    await sleep(SETTLE_MS);
    await row.moveTo();
    await sleep(POINTER_MS);
    return [action, expected];
  });
  await time("Search the tools", 9, (index) => [
    { kind: "type", selector: "aside input", value: `order ${991 + index}` },
    { selector: list, text: `lookup_${991 + index}` },
  ]);
  await app.fill("Search", "wide_schema", { within: "aside" });
  await app.click("wide_schema", { role: "option" });
  const key = (value) => () => [{ kind: "key", selector: ":focus", value }, { selector: ":focus" }];
  await app.type("Description of field_5", "x");
  await time("Type in a list of 200 parameters", 15, key("x"));
  await app.type("field_1", "x", { within: "[data-field=arguments]" });
  await time("Type in their argument form", 15, key("x"));
  await app.click("JSON Schema");
  await app.type("Input schema", " ");
  await time("Type in their JSON Schema", 15, key(" "));
  await once("Lint them for every target", press("Compatibility", "[role=tab]"), shows("Anthropic"));
  const history = [view("History"), { selector: calls, text: "lookup_" }];
  await once("Open History for the first time", ...history);
  await time("Open History", 9, async () => {
    await app.click("wide_schema", { role: "option" });
    await sleep(SETTLE_MS);
    return history;
  });
  await time("Scroll History by a screen", 30, () => [
    { kind: "scroll", selector: `${calls} [role=option]`, value: 700 },
    { selector: calls },
  ]);
  await time("Search History", 9, (index) => [
    { kind: "type", selector: "main input", value: `lookup_${991 + index}` },
    { selector: `${calls} [role=option]`, text: `lookup_${991 + index}` },
  ]);
  await timeLargeToolset(window);
  await once("Open What the model sees", view("What the model sees"), shows("lookup_1"));
  await once("Open Import and export", view("Import and export"), shows("Pasted text"));
  const pasted = JSON.stringify(
    range(1000).map((index) => ({ name: `new_${index}`, parameters: sampleTool(index).input_schema })),
    null,
    2,
  );
  await once(
    "Preview 1,000 pasted tools",
    { kind: "paste", selector: "main .cm-content", value: pasted },
    shows("Import 1,000 tools"),
  );
  await once("Preview the export of every tool", press("Export", "main [role=tab]"), shows('"tooldesk"'));
  await app.reload();
  await app.click("Import and export", { within: "aside" });
  await app.fill("Pasted text", "");
  await sleep(SETTLE_MS);
  const changed = range(1000).map((index) => ({ name: `lookup_${index}`, description: "Changed" }));
  const file = JSON.stringify({ tooldesk: 1, name: "shop", platform: "bridgemcp", tools: changed }, null, 2);
  await once(
    "Preview a merge that changes 1,000 of the tools",
    { kind: "paste", selector: "main .cm-content", value: file },
    shows("Update 1,000 tools"),
  );
  await once("Open All cases", view("All cases"), shows("Run all"));
  await once("Run 10,000 cases", press("Run all"), shows("passed"));

  await app.click("Settings", { within: "footer" });
  await app.click("Back up the vault");
  for (const label of ["Passphrase", "Repeat the passphrase"]) await app.fill(label, "a benchmark passphrase");
  await app.click("Save the file");
  await app.answerFileDialog(box.path("backup"));
  await once("Back up the vault", { kind: "wait", selector: "body" }, { selector: "[role=dialog]", text: "Done" });
  await app.click("Done");

  await queueDeliveries(box);
  await openToolset("queued");
  await app.click("History", { within: "aside" });
  await app.find("Queue", { role: "tab" });
  await once("Open a queue of 1,000 deliveries", press("Queue", "main [role=tab]"), shows("Retry now"));

  await openToolset("shop");
  await box.ok(["import", box.toolsetFile({ tools: [] }), "--prune", "--yes"]);
  await app.waitForText("Deleted", { within: "aside" });
  await sleep(SETTLE_MS);
  await once("Open Deleted, with every tool in it", view("Deleted"), shows("lookup_"));
  await once("Restore them all", press("Restore all"), { selector: list, text: "lookup_" });

  await receiveRequests(box);
  await openToolset("own platform");
  await app.click("History", { within: "aside" });
  await app.find("Incoming", { role: "tab" });
  await sleep(SETTLE_MS);
  await once(
    "Open Incoming with 1,000 requests, to its lesson",
    press("Incoming", "main [role=tab]"),
    shows("Tool name"),
  );
  await once("Open an envelope's settings, to its preview", view("Toolset settings"), shows("sample secret"));
  await app.type("Body", " ");
  await time("Type in its body", 15, key(" "));

  const replies = { "/openapi.json": json(openApi(1000)), "/": catalogue(380) };
  const api = await mock(({ path }) => replies[path]);
  const tools = [{ name: "search", url: api.url("/"), http: { method: "GET" } }];
  await box.seed({ name: "api", platform: "http", tools });
  await openToolset("api");
  await app.click("search", { role: "option" });
  await app.click("Send", { role: "button" });
  await app.waitForText("LAMP-0");
  await once("Open Choose fields on a 210 kB reply", press("Choose fields"), shows("in 190 of 380"));
  await time("Tick a field", 5, () => [
    { kind: "click", selector: "[aria-label='/items/*/html']" },
    { selector: "[data-sizes]" },
  ]);
  await app.click("Import and export", { within: "aside" });
  await app.fill("URL of an API’s description", api.url("/openapi.json"));
  await once("Fetch and list 1,000 operations", press("Fetch"), shows("order_0"));
  await time("Search them", 9, (index) => [
    { kind: "type", selector: "[aria-label='Search by path, name or tag']", value: `shop_${991 + index}` },
    { selector: "[data-import-row]", text: `order_${991 + index}` },
  ]);

  const command = ["node", join(import.meta.dirname, "../../tests/support/stdio-server.js"), "initialize"];
  await box.seed({ name: "counter", platform: "mcp", command, tools: [{ name: "count" }] });
  await box.ok(["program", "counter", "--allow-run"]);
  await openToolset("counter");
  await app.click("count", { role: "option" });
  await app.find("Fill with an example");
  await sleep(SETTLE_MS);
  const counted = (number) => ({ selector: "[data-run] .cm-line", text: String(number) });
  await once("Send, starting a server on the TypeScript SDK", press("Send"), counted(1));
  await time("Send in its kept session", 9, (index) => [press("Send"), counted(index + 2)]);
  await timeOtherToolsets(box, window);
  await app.close();
  return rows;
}

export async function measureWindow() {
  const box = await sandbox();
  const origin = await verifyingEndpoint();
  const tools = range(TOOLS).map((index) => sampleTool(index, origin, 1));
  const fields = range(200).map((index) => [`field_${index}`, { type: "string", description: "Some text about it" }]);
  const wide = {
    name: "wide_schema",
    url: origin,
    input_schema: { type: "object", properties: Object.fromEntries(fields) },
  };
  await box.seed({ secret: SECRET, tools: [wide, ...tools] });
  for (const _ of range(CALLS / TOOLS)) await box.ok(["test", "shop"]);

  const empty = join(dirname(APP), "empty-window");
  const starters = {
    "An empty Tauri window": { program: empty },
    "Tooldesk, to its tool list": { program: APP },
    "An empty window, with no emulated GPU": { program: empty, env: WITHOUT_GPU },
    "Tooldesk, with an emulated GPU": { program: APP, env: { WEBKIT_DISABLE_COMPOSITING_MODE: "0" } },
  };
  const starts = await timeStarts(box, Object.values(starters));
  const row = (name, index) => {
    const [first, start] = [starts[0], starts[index]];
    return [name, ms(start.ms), times(start.ms / first.ms), mb(start.mb), times(start.mb / first.mb)];
  };
  printTable(
    "Starting the window",
    ["Program", "Time", "÷ the first", "Memory", "÷ the first"],
    Object.keys(starters).map(row),
  );
  printTable("In the window", ACTION_COLUMNS, await timeActions(box));
  await box.close();
}
