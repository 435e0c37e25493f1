// Importing from a URL, and picking in a terminal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { DOCUMENT_TOKEN, describedService, shopDocument } from "../support/described.js";
import { exported, toolsByName } from "../support/editing.js";
import { hang, json, mock, needs, sandbox } from "../support/index.js";
import { privateAuthority } from "../support/vault/shop.js";

const box = await sandbox();
const WITH_TOKEN = { env: { TOOLDESK_SOURCE_TOKEN: DOCUMENT_TOKEN } };
const names = async (toolset) => Object.keys(await toolsByName(box, toolset));
const redirect = (location) => ({ status: 302, headers: { location } });

async function refusal(url, options) {
  const { code, json: result } = await box.run(["import", url, "--json"], options);
  return { exit: code, ...result.error };
}

test("a missing or relative server, and a relative token URL, are taken from the document's URL", async () => {
  const service = await describedService("served");
  await box.ok(["import", service.location]);
  await box.ok(["secret", "set", "served"], { stdin: "the-api-key-9921" });
  await box.ok(["call", "served/get_order", "--args", '{"id": "7"}']);
  assert.deepEqual([service.last.path, service.last.headers.authorization], ["/orders/7", "Bearer the-api-key-9921"]);

  const flows = { authorizationCode: { tokenUrl: "token", authorizationUrl: "/login", scopes: {} } };
  service.document.components.securitySchemes.bearer = { type: "oauth2", flows };
  for (const [server, start] of Object.entries({ "": "", "/v2": "/v2", v2: "/api/v2", "../v3/": "/v3", ".": "/api" })) {
    service.document.servers = [{ url: server }];
    const { json: file, stderr } = await box.ok(["convert", service.location, "--format", "tooldesk"]);
    assert.equal(file.base_url + file.tools[2].url, service.url(`${start}/orders/{id}`));
    assert.deepEqual(
      [file.auth.token_url, file.auth.authorize_url],
      [service.url(`${start}/token`), service.url("/login")],
    );
    assert.doesNotMatch(stderr, /base URL/);
  }
});

test("the token is a secret that only its document's URL gets again", async () => {
  const service = await describedService("guarded", { token: DOCUMENT_TOKEN });
  assert.deepEqual(
    [
      await refusal(service.location),
      await refusal(service.location, { env: { TOOLDESK_SOURCE_TOKEN: "wrong-one" } }),
    ].map(({ exit, code }) => [exit, code]),
    [
      [1, "source-needs-token"],
      [1, "source-token-refused"],
    ],
  );
  const { output } = await box.ok(["import", service.location, "--json"], WITH_TOKEN);
  await box.ok(["sync", "guarded"]);
  assert.ok(!output.includes(DOCUMENT_TOKEN));
  await box.assertNotOnDisk(DOCUMENT_TOKEN);

  const call = await box.run(["call", "guarded/list_orders", "--json"]);
  assert.equal(call.json.error.code, "credential-missing");
  const other = await describedService("other");
  await box.ok(["import", other.location, "--into", "guarded"]);
  assert.equal(other.last.headers.authorization, undefined);
});

test("a key or a password in the URL is never shown, and is sent again", async () => {
  const [key, password] = ["k-77120-of-the-query", "p-55102-of-the-login"];
  const service = await mock(() => json({ ...shopDocument("keyed"), servers: [{ url: "/" }] }));
  const url = `${service.origin.replace("//", `//ann:${password}@`)}/spec?format=json&api_key=${key}`;
  const outputs = [await box.ok(["import", url, "--json"]), await box.ok(["sync", "keyed"])];
  assert.equal(service.last.url, `/spec?format=json&api_key=${key}`);
  assert.equal(service.last.headers.authorization, `Basic ${btoa(`ann:${password}`)}`);
  assert.match(outputs[1].output, /spec\?format=json&api_key=\*\*\*/);

  for (const reply of [json({}, 404), redirect(`/spec?again=${key}`), { body: `<html><a url="/x.json?v=${key}">` }]) {
    service.handler = () => reply;
    outputs.push(await box.run(["sync", "keyed", "--json"]));
  }
  outputs.push(await box.run(["import", `ftp://127.0.0.1/?api_key=${key}`]), await box.ok(["export", "keyed"]));
  for (const { output } of outputs) assert.ok(!output.includes(key) && !output.includes(password), output);
  await box.assertNotOnDisk(key, password);
});

test("a redirect is followed, and takes the token to no other origin, nor back from one", async () => {
  const elsewhere = await describedService("moved");
  const routes = { "/old": "/new", "/new": elsewhere.location, "/loop": "/loop", "/file": "file:///nothing" };
  const first = await mock(({ path }) => (routes[path] ? redirect(routes[path]) : json({}, 401)));
  await box.ok(["import", first.url("/old")], WITH_TOKEN);
  assert.deepEqual(
    [...first.requests, ...elsewhere.requests].map(({ headers }) => headers.authorization),
    [`Bearer ${DOCUMENT_TOKEN}`, `Bearer ${DOCUMENT_TOKEN}`, undefined],
  );
  assert.equal((await exported(box, "moved")).base_url, elsewhere.origin);

  elsewhere.handler = () => redirect(first.url("/private"));
  assert.equal((await refusal(first.url("/old"), WITH_TOKEN)).code, "source-refused-elsewhere");
  assert.deepEqual([first.last.path, first.last.headers.authorization], ["/private", undefined]);
  assert.equal((await refusal(first.url("/loop"))).code, "source-too-many-redirects");
  assert.equal((await refusal(first.url("/file"))).code, "source-redirect-invalid");
});

test(
  "the sender's rules hold: certificates, TLS kept, the size of a reply, and Ctrl-C",
  needs.certificateChains,
  async () => {
    const secure = await describedService("secure", { tls: await privateAuthority(box) });
    assert.equal((await refusal(secure.location)).exit, 3);
    await box.ok(["vault", "ca", "--add", "ca.pem"]);
    await box.ok(["import", secure.location]);

    const plain = await mock(() => ({ body: Buffer.alloc(33 * 1024 * 1024, " ") }));
    secure.handler = () => redirect(plain.url());
    assert.deepEqual([(await refusal(secure.location)).code, plain.requests.length], ["source-redirect-unsafe", 0]);
    assert.equal((await refusal(plain.url())).code, "send-too-large");

    secure.handler = hang;
    const [asked, syncing] = [secure.request(), box.spawn(["sync", "secure"])];
    await asked;
    await syncing.stop("SIGINT");
    assert.match((await syncing.result()).stderr, /cancelled/i);
  },
);

test("a page, a missing document and an empty answer each say what to do", async () => {
  const service = await describedService("unread");
  const page = await refusal(service.url("/docs"));
  assert.deepEqual([page.code, page.message.endsWith(`probably at ${service.location}`)], ["source-web-page", true]);
  assert.match((await refusal(service.url("/openapi.json"))).message, /answered 404: there is no document there/);
  service.handler = () => ({ body: "" });
  assert.equal((await refusal(service.location)).code, "source-empty");
  assert.equal((await box.run(["import", service.location, "another.json"])).code, 2);

  service.handler = () => ({ ...json(service.document), headers: { "content-type": "text/html" } });
  await box.ok(["import", service.location]);
});

test("--only and --tag pick by name, operationId, method and path, and say what is near", async () => {
  const document = { ...shopDocument("picked"), servers: [{ url: "/v1" }] };
  document.paths["/users"].get.operationId = "list_users_users_get";
  const file = await box.write("picked.json", JSON.stringify(document));
  const only = "list_users_users_get,get /orders/{order},POST /v1/orders";
  await box.ok(["import", file, "--tag", "shipping", "--only", only]);
  assert.deepEqual(await names("picked"), ["create_order", "get_order", "get_shipment", "list_carriers", "list_users"]);

  const converted = await box.ok(["convert", file, "--only", "list_users", "--format", "anthropic"]);
  assert.deepEqual(
    converted.json.map(({ name }) => name),
    ["list_users"],
  );
  for (const [option, value, near] of [
    ["--only", "get_ordr", /Did you mean: get_order/],
    ["--only", "PUT /orders", /Did you mean: .*POST \/v1\/orders/],
    ["--tag", "Order", /Among its tags: Orders/],
  ]) {
    const { code, stderr } = await box.run(["import", file, "--into", "never", option, value]);
    assert.equal(code, 2);
    assert.match(stderr, near);
  }
  assert.doesNotMatch((await box.ok(["list"])).stdout, /never/);
});

test("--dry-run lists tags, methods, paths and what was not carried, and has each request", async () => {
  const service = await describedService("listed");
  const { stdout, stderr } = await box.ok(["import", service.location, "--dry-run", "--tag", "Orders"]);
  assert.match(stdout, /new +create_order +POST +\/orders +Orders\n/);
  assert.match(stdout, /left out +list_users +GET +\/users +Admin\n/);
  assert.match(stderr, /create_order: .*onShipped/);

  const [list, create] = (await box.ok(["import", service.location, "--dry-run", "--json"])).json.tools;
  const text = (pieces) => pieces.map((piece) => piece.text ?? "SECRET").join("");
  assert.equal(text(list.outline.url), service.url("/orders?status={status}"));
  assert.deepEqual(
    [
      create.outline.headers.map(({ name, value }) => `${name}: ${text(value)}`),
      text(create.outline.body),
      create.secret,
    ],
    [["Authorization: Bearer SECRET", "Content-Type: application/json"], "{ customer_id, lines }", "missing"],
  );
});
