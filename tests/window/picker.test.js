// From a URL to a few chosen tools, and Refresh.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOCUMENT_TOKEN, describedService, operation } from "../support/described.js";
import { toolsByName } from "../support/editing.js";
import { hang, sandbox, until } from "../support/index.js";

const URL_FIELD = "URL of an API’s description";
const [MAIN, DETAIL, SOURCE] = ["main", "[data-import-detail]", "[data-source-line]"].map((within) => ({ within }));
const row = (name) => ({ within: `[data-import-row="${name}"]` });

const box = await sandbox();
const app = await box.window();
const service = await describedService("Shop API", { token: DOCUMENT_TOKEN });
const { paths } = service.document;

const names = async () => Object.keys(await toolsByName(box, "Shop API"));
const listed = () =>
  app.execute(() => [...document.querySelectorAll("[data-import-row]")].map((each) => each.dataset.importRow));
const expectRows = (...rows) => until(async () => `${await listed()}` === `${rows}`, `the rows ${rows}`);

async function edit(name, change) {
  const [{ id: toolset }] = await app.command("toolsets");
  const [{ id }] = (await app.command("tools", { toolset, search: name, offset: 0, limit: 1 })).rows;
  const { version, entry } = await app.command("tool", { id });
  await app.command("save_tool", { save: { toolset, id, version, tool: { ...entry.tool, ...change }, secrets: [] } });
}

test("the page's address leads to the document, which is fetched once and imported as it was previewed", async () => {
  await app.click("Import");
  await app.screenshot("picker-empty");
  await app.fill(URL_FIELD, service.url("/docs"));
  await app.press("Enter");
  await app.click("Try that address");
  await app.waitForText("answered 401: it needs a token");
  await app.fill("Token", DOCUMENT_TOKEN);
  await app.screenshot("picker-token");
  await app.press("Enter");
  await app.waitForText(/OpenAPI.*\s*7 operations/);
  const fetches = service.requests.length;
  paths["/orders"].get.description = "Changed after the preview.";

  await app.click("Choose all");
  await app.fill("Search by path, name or tag", "get ORDER");
  await expectRows("list_orders", "get_order", "get_shipment");
  await app.waitForText("3 of 7 match");
  await app.click("Choose the group Orders");
  await app.fill("Search by path, name or tag", "post /orders");
  await app.press("ArrowDown", " ");
  await app.waitForText(/POST \S+\/orders\s+Authorization: Bearer\s+secret[\s\S]+\{ customer_id, lines \}/, DETAIL);
  await app.waitForText(/Its secret is not set yet[\s\S]+Not carried[\s\S]+onShipped/, DETAIL);
  await app.fill("Search by path, name or tag", "");
  await app.waitForText(/Orders\s+3 of 4 chosen/);
  const tokensOfTicked = () =>
    app.execute(() =>
      [...document.querySelectorAll("[data-import-row]:has(:checked) [data-figure]")].reduce(
        (sum, it) => sum + Number(it.dataset.figure.slice(1)),
        0,
      ),
    );
  await until(tokensOfTicked, "the tools' tokens");
  await app.waitForText(new RegExp(`3 of 7 chosen\\s+about ${await tokensOfTicked()} tokens`));
  await app.screenshot("picker");

  await app.execute(() => document.querySelector("[role=grid]").focus());
  await app.press("ArrowLeft", "ArrowDown", " ");
  await expectRows("get_shipment", "list_carriers", "list_users");
  await app.click("Chosen", MAIN);
  await app.click("list_carriers", row("list_carriers"));
  await expectRows("list_orders", "create_order", "get_order", "get_shipment", "list_carriers");
  await app.click("Import 4 tools");
  await app.waitForText(/openapi\.json\s+Refresh/, SOURCE);
  await app.waitForText(/create_order[\s\S]+POST/, { within: "aside" });
  assert.equal(service.requests.length, fetches);
  assert.equal((await toolsByName(box, "Shop API")).list_orders.description, "List the orders.");
  await box.assertNotOnDisk(DOCUMENT_TOKEN);
});

test("Refresh, after a restart, shows what changed and keeps the curation", async () => {
  await edit("get_order", { name: "find_order" });
  await edit("create_order", { description: { en: "Places an order. Confirm the address first.", ru: "" } });
  paths["/orders"].post.description = "Create a new order for a customer.";
  paths["/orders"].post.requestBody.content["application/json"].schema.properties.gift_note = { type: "string" };
  paths["/files"] = { post: operation("upload_file", "Orders", "Upload a file.") };
  await app.restart();
  await app.click("Refresh", SOURCE);
  await app.waitForText("new in the source", row("upload_file"));
  await app.click("find_order", { role: "gridcell", ...row("find_order") });
  await app.waitForText(/Yours, and kept\s+The name/, DETAIL);
  await app.click("create_order", { role: "gridcell", ...row("create_order") });
  await app.waitForText(/gift_note[\s\S]+Keep mine\s+Places an order/, DETAIL);
  await app.screenshot("picker-refresh");
  await app.click("Changed", MAIN);
  await expectRows("list_orders", "create_order", "upload_file");
  await app.click("Update 2 tools");
  await app.waitForText("0 new, 2 changed");
  assert.deepEqual(await names(), ["list_orders", "create_order", "find_order", "get_shipment"]);

  await app.click("Refresh", SOURCE);
  await app.waitForText("Nothing changes");
  await app.waitForText("left out", row("upload_file"));
});

test("a Refresh opens on the first row that changed", async () => {
  const { get } = paths["/orders/{id}/shipment"];
  const { description } = get;
  get.description = "Track a shipment.";
  await app.click("Refresh", SOURCE);
  await app.waitForText(/get_shipment[\s\S]+Track a shipment/, DETAIL);
  get.description = description;
});

test("a Refresh can be cancelled, and a token that has run out is replaced", async () => {
  const { handler } = service;
  service.handler = hang;
  await app.click("Refresh", SOURCE);
  await app.click("Cancel", MAIN);
  await app.waitForNoText("Reading the source");

  Object.assign(service, { handler, token: "the-next-token-8830" });
  await app.click("Refresh", SOURCE);
  await app.waitForText("it did not accept the token");
  await app.fill("Token", service.token);
  await app.click("Fetch with the token");
  await app.click("Remember this source");
  await app.waitForText("Imported into Shop API");
  await box.ok(["sync", "Shop API"]);
});

test("a token that one server was given is not sent to the next, and a key in the URL is hidden", async () => {
  const other = await describedService("Other API");
  await app.fill(URL_FIELD, service.location);
  await app.click("This URL needs a token");
  await app.fill("Token", service.token);
  await app.press("Enter");
  await app.waitForText("4 of 8 chosen");
  await app.fill(URL_FIELD, `${other.location}?api_key=k-77120-of-the-query`);
  await app.click("Fetch", MAIN);
  await app.waitForText("7 of 7 chosen");
  assert.deepEqual(
    [other.last.headers.authorization, await app.value(URL_FIELD)],
    [undefined, `${other.location}?api_key=***`],
  );
});

test("the picker fits a small window in Russian, and a source can be forgotten", async () => {
  paths["/orders"].post.description = "Open a new order.";
  paths["/coupons"] = { get: operation("list_coupons", "Orders", "List the coupons.") };
  await app.restart({ language: "ru", theme: "dark", size: [1024, 700] });
  await app.click("Обновить", SOURCE);
  await app.click("create_order", { role: "gridcell", ...row("create_order") });
  await app.waitForText("Оставить моё", DETAIL);
  await app.screenshot("picker-ru");
  await app.click("Опции");
  await app.screenshot("picker-options-ru");
  assert.doesNotMatch(await app.text(), /⟦/);
  const overflows = () =>
    [...document.querySelectorAll("main [tabindex='0']")].some((pane) => pane.scrollWidth > pane.clientWidth + 1);
  assert.equal(await app.execute(overflows), false);

  await app.click("openapi.json", SOURCE);
  await app.click("Забыть openapi.json");
  await app.click("Забыть", { within: "[role=dialog],[role=alertdialog]" });
  await app.waitForNoText("openapi.json", { within: "aside" });
  assert.equal((await names()).length, 4);
});
