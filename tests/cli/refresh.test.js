// `sync` of a toolset that came from a URL or a file.
import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { DOCUMENT_TOKEN, describedService, operation, shopDocument } from "../support/described.js";
import { edit, exported, rename, toolsByName } from "../support/editing.js";
import { json, mock, sandbox } from "../support/index.js";
import { browser, provider } from "../support/oauth.js";

const box = await sandbox();
const WITH_TOKEN = { env: { TOOLDESK_SOURCE_TOKEN: DOCUMENT_TOKEN } };
const names = async (toolset) => Object.keys(await toolsByName(box, toolset));
const sync = (...args) => box.run(["sync", ...args, "--json"]);
const upload = { post: operation("upload_file", "Orders", "Upload a file.") };

test("a refresh keeps the curation, and shows what is new until it is taken", async () => {
  const service = await describedService("curated");
  const { paths } = service.document;
  await box.ok(["import", service.location, "--only", "list_orders,create_order,get_order"]);
  await edit(box, "curated", (file, { list_orders, create_order, get_order }) => {
    rename(get_order, "find_order");
    create_order.description = "Mine";
    delete list_orders.input_schema.properties.status;
    list_orders.http.fixed = [{ place: "query", name: "status", value: "open" }];
    list_orders.cases = [{ name: "all", arguments: {} }];
    file.tools.push({ name: "by_hand", url: "/hand" });
  });
  assert.equal((await sync("curated", "--check")).code, 0);

  paths["/files"] = upload;
  paths["/orders/{id}"].get.description = "Newer";
  paths["/orders"].post.description = "Theirs";
  const before = await exported(box, "curated");
  assert.equal((await sync("curated", "--check")).code, 1);
  assert.deepEqual(await exported(box, "curated"), before);
  for (const _ of ["first", "again"]) {
    const { output } = await box.ok(["sync", "curated"]);
    assert.match(output, /new in the source +upload_file +POST +\/files/);
    assert.doesNotMatch(output, /by_hand|list_users/);
  }
  before.tools.find(({ name }) => name === "find_order").description = "Newer";
  assert.deepEqual(await exported(box, "curated"), before);

  await box.ok(["sync", "curated", "--theirs", "--only", "POST /files"]);
  const tools = await toolsByName(box, "curated");
  assert.deepEqual(Object.keys(tools), ["list_orders", "create_order", "find_order", "by_hand", "upload_file"]);
  assert.deepEqual([tools.create_order.description, tools.list_orders.cases.length], ["Theirs", 1]);
});

test("a whole API gets its new tools, and --prune removes only what its own source has dropped", async () => {
  const [service, other] = [await describedService("whole"), await describedService("other")];
  other.document.paths = { "/ping": { get: operation("ping", "Other", "Ping.") } };
  await box.ok(["import", service.location]);
  await box.ok(["import", other.location, "--into", "whole"]);
  service.document.paths["/files"] = upload;
  delete service.document.paths["/users"];
  assert.match((await box.ok(["sync", "whole"])).stdout, /not in the source +list_users/);
  await box.ok(["sync", "whole", "--prune"]);
  assert.deepEqual((await names("whole")).slice(-3), ["list_carriers", "ping", "upload_file"]);
  assert.equal((await exported(box, "whole")).base_url, service.origin);

  service.handler = () => json({}, 503);
  other.document.paths["/ping"].get.description = "Pong.";
  const { code, json: result } = await sync("whole");
  assert.deepEqual([code, result.sources.map(({ error }) => error?.code)], [1, ["source-status", undefined]]);
  assert.equal((await toolsByName(box, "whole")).ping.description, "Pong.");

  assert.equal((await sync("whole", "--forget")).json.error.code, "source-which");
  await box.ok(["sync", "whole", "--forget", "--source", service.location]);
  await box.ok(["sync", "whole"]);
  assert.equal((await names("whole")).length, 8);
});

test("a source that is empty, or is now another API, changes nothing", async () => {
  const service = await describedService("steady");
  await box.ok(["import", service.location]);
  const before = await exported(box, "steady");
  service.document.paths = {};
  assert.equal((await sync("steady", "--prune")).code, 2);
  service.document = {
    ...shopDocument("bank"),
    paths: { "/accounts": { get: operation("accounts", "Bank", "List.") } },
  };
  assert.match((await box.run(["sync", "steady", "--prune"])).stderr, /may be another API now/);
  assert.deepEqual(await exported(box, "steady"), before);
});

test("a secret does not follow a source that moves its server or its token URL", async () => {
  const [service, elsewhere] = [await describedService("moving"), await mock()];
  await box.ok(["import", service.location]);
  await box.ok(["secret", "set", "moving"], { stdin: "the-api-key-9921" });
  service.document.servers = [{ url: elsewhere.origin }];
  assert.ok((await box.ok(["sync", "moving", "--yes"])).stderr.includes(`will now go to ${elsewhere.origin}`));
  assert.equal((await box.run(["call", "moving/list_orders"])).code, 2);

  const staging = { url: service.origin, description: "staging" };
  service.document.servers = [{ url: "http://localhost:1" }, staging];
  await box.ok(["import", service.location, "--into", "staged"]);
  await box.ok(["secret", "set", "staged", "--env", "staging"], { stdin: "the-staging-key-7702" });
  staging.url = elsewhere.origin;
  assert.ok((await box.ok(["sync", "staged", "--yes"])).stderr.includes(`will now go to ${elsewhere.origin}`));
  assert.equal((await box.run(["call", "staged/list_orders", "--env", "staging"])).code, 2);

  const flow = { tokenUrl: "/token", scopes: {} };
  delete service.document.servers;
  service.document.components.securitySchemes.bearer = { type: "oauth2", flows: { clientCredentials: flow } };
  await box.ok(["import", service.location, "--into", "granted"]);
  await edit(box, "granted", ({ auth }) => Object.assign(auth, { client_id: "shop" }));
  await box.ok(["secret", "set", "granted"], { stdin: "the-client-secret-3318" });
  flow.tokenUrl = elsewhere.url("/token");
  assert.ok((await box.ok(["sync", "granted", "--yes"])).stderr.includes(`will now go to ${elsewhere.origin}`));
  const { auth } = await exported(box, "granted");
  assert.deepEqual([auth.token_url, auth.client_id], [flow.tokenUrl, "shop"]);
  assert.match((await box.run(["call", "granted/list_orders"])).stderr, /--yes/);
  assert.deepEqual(elsewhere.requests, []);
});

test("a file is read again in its language, and is found again after it has moved", async () => {
  const write = (name, description) => box.write(name, JSON.stringify([{ name: "find", description, parameters: {} }]));
  await box.ok(["import", await write("tools.json", "Naiti"), "--into", "filed", "--language", "ru"]);
  await box.ok(["export", "filed", "-o", "copy.json"]);
  await write("tools.json", "Iskat");
  assert.equal((await sync("filed")).json.sources.length, 1, "an export is no source");
  const { language, tools } = await exported(box, "filed");
  assert.deepEqual(
    [language, tools[0].description.ru ?? tools[0].description, tools[0].description.en],
    ["ru", "Iskat", undefined],
  );

  renameSync(box.path("tools.json"), box.path("moved.json"));
  assert.equal((await sync("filed")).json.sources[0].error.code, "source-file-gone");
  await box.ok(["import", "moved.json", "--into", "filed", "--language", "ru"]);
  assert.deepEqual(
    (await sync("filed")).json.sources.map(({ location, error }) => [location, error]),
    [[box.shownPath("moved.json"), null]],
  );
  await box.ok(["import", "-", "--into", "pasted"], { stdin: await box.read("moved.json") });
  assert.equal((await sync("pasted")).json.error.code, "source-none");
});

test("the URL and its token outlive a paste, a saved copy, and a backup restored under another name; forgetting removes the token", async () => {
  const [own, backup] = [await sandbox(), { env: { TOOLDESK_BACKUP_PASSPHRASE: "a long backup passphrase" } }];
  const service = await describedService("kept", { token: DOCUMENT_TOKEN });
  await own.ok(["import", service.location, "--tag", "Admin"], WITH_TOKEN);
  await own.ok(["import", "-"], { stdin: JSON.stringify(service.document) });
  const { stderr } = await own.ok(["import", await own.write("copy.json", JSON.stringify(service.document))]);
  assert.doesNotMatch(stderr, /names no host/);
  assert.equal((await exported(own, "kept")).base_url, service.origin);
  await own.ok(["backup", "all.backup"], backup);
  await own.ok(["restore", "all.backup", "--keep-both"], backup);
  service.document.paths["/users"].get.description = "Newer";
  await own.ok(["sync", "kept-2"]);
  assert.deepEqual(
    (await exported(own, "kept-2")).tools.map(({ description }) => description),
    ["Newer"],
  );
  for (const toolset of ["kept", "kept-2"]) await own.ok(["sync", toolset, "--forget"]);
  assert.equal(
    (await own.run(["import", service.location, "--into", "kept", "--json"])).json.error.code,
    "source-needs-token",
  );
});

test("a source's token is not shared, and does not replace another toolset's", async () => {
  const backup = { env: { TOOLDESK_BACKUP_PASSPHRASE: "a long backup passphrase" } };
  const [service, colleague] = [await describedService("mine"), await sandbox()];
  const sent = async (where, toolset) => {
    await where.ok(["sync", toolset]);
    return service.last.headers.authorization;
  };
  await box.ok(["import", service.location], WITH_TOKEN);
  await box.ok(["import", service.location, "--into", "theirs"], { env: { TOOLDESK_SOURCE_TOKEN: "their-own-5512" } });
  await box.ok(["import", service.location]);
  assert.deepEqual(
    [await sent(box, "mine"), await sent(box, "theirs")],
    [`Bearer ${DOCUMENT_TOKEN}`, "Bearer their-own-5512"],
  );

  await box.ok(["backup", "mine.backup", "--toolset", "mine"], backup);
  await colleague.ok(["restore", box.path("mine.backup")], backup);
  assert.equal(await sent(colleague, "mine"), undefined);
});

test("only the scopes of the tools that were taken are asked for, so a new operation ends no sign-in", async () => {
  const [service, issuer] = [await describedService("scoped"), await provider({ secret: null })];
  const { document } = service;
  const needs = (...scopes) => ({ security: [{ bearer: scopes }] });
  const flow = { tokenUrl: issuer.byCode.token_url, authorizationUrl: issuer.byCode.authorize_url, scopes: {} };
  document.components.securitySchemes.bearer = { type: "oauth2", flows: { authorizationCode: flow } };
  Object.assign(document, needs("read"));
  Object.assign(document.paths["/users"].get, needs("read", "admin"));
  await box.ok(["import", service.location, "--only", "list_orders"]);
  await edit(box, "scoped", ({ auth }) => Object.assign(auth, { client_id: "shop" }));
  await box.ok(["login", "scoped"], { env: { BROWSER: browser(box) } });
  assert.equal(issuer.visits[0].scope, "read");

  document.paths["/payments"] = { post: operation("pay", "Orders", "Pay.", needs("pay")) };
  await box.ok(["sync", "scoped"]);
  await box.ok(["call", "scoped/list_orders"]);
  await box.ok(["sync", "scoped", "--only", "pay"]);
  assert.deepEqual((await exported(box, "scoped")).auth.scopes, ["read", "pay"]);
  assert.equal((await sync("scoped", "--check")).code, 0);
});

test("the command that is offered for a new tool works where there are several sources", async () => {
  const [service, other] = [await describedService("pair"), await describedService("second")];
  other.document.paths = { "/ping": { get: operation("ping", "Other", "Ping.") } };
  await box.ok(["import", service.location, "--tag", "Admin"]);
  await box.ok(["import", other.location, "--into", "pair"]);
  service.document.paths["/files"] = upload;
  const [, offered] = (await box.ok(["sync", "pair"])).stderr.match(/To take it: tooldesk (.+)/);
  await box.ok(offered.replaceAll('"', "").split(" "));
  assert.deepEqual(await names("pair"), ["list_users", "ping", "upload_file"]);
});
