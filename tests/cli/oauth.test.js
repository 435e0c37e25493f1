import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { lifecycles } from "../support/clients.js";
import { edit, exported } from "../support/editing.js";
import { RUNTIMES } from "../support/handlers.js";
import { CLI, freePort, json, mock, needs, sandbox } from "../support/index.js";
import { listen } from "../support/listening.js";
import { browser, CLIENT_SECRET, PASSWORD, provider } from "../support/oauth.js";

const box = await sandbox();
const env = { BROWSER: browser(box) };
const TOOL = { name: "get", url: "/orders", http: { method: "GET" } };
const cases = (count) => Array.from({ length: count }, (_, index) => ({ name: `case ${index}`, arguments: {} }));

/** Every output of a command is searched for every token. */
async function shop(name, { byCode, auth, secret = CLIENT_SECRET, lifetime, ...more } = {}) {
  const idp = await provider({ secret: auth?.username ? null : secret, lifetime });
  const api = await mock(idp.guard);
  const settings = { name, platform: "http", base_url: api.origin, tools: [TOOL], ...more };
  settings.auth = { ...(byCode ? idp.byCode : idp.auth), ...auth };
  await box.seed({ ...settings, secret: secret ?? undefined });
  async function run(args, options) {
    const result = await box.run(args, { ...options, env: { ...env, ...options?.env } });
    for (const token of [...idp.issued, CLIENT_SECRET, PASSWORD])
      assert.ok(!result.output.includes(token), result.output);
    return result;
  }
  async function ends(code, pattern, args, options) {
    const result = await run(args, options);
    assert.equal(result.code, code, result.output);
    assert.match(result.output, pattern);
    return result;
  }
  const call = (code, pattern, ...options) => ends(code, pattern, ["call", `${name}/get`, ...options]);
  return { idp, api, settings, run, ends, call };
}

async function served(args, variables) {
  const server = {
    command: CLI,
    args: ["serve", ...args],
    env: { ...box.env, ...env, ...variables },
    stderr: "ignore",
  };
  return lifecycles.initialize(server);
}

const purposes = (result) => result.json.token_steps?.map((step) => step.purpose);

describe("client credentials", { concurrency: 3 }, () => {
  test("a token is fetched, shown masked, kept between commands and stored nowhere readable", async () => {
    const auth = { scopes: ["a", "b:c"], parameters: { audience: "https://x/?y" } };
    const { idp, api, run, ends, call } = await shop("kept", { auth });
    await call(0, /Bearer \[secret hidden\]/, "--dry-run");
    assert.equal(idp.grants.length, 0);

    const first = await call(0, /Token request: .*\/token · 200/, "--verbose");
    assert.match(first.stderr, /Authorization: Basic \[secret hidden\]/);
    assert.match(first.stderr, /"access_token":"\[secret hidden\]","token_type":"Bearer","expires_in":300/);
    assert.equal(first.stdout.trim(), '{"seen":"[secret hidden]"}');
    assert.deepEqual(idp.grants, [{ grant_type: "client_credentials", scope: "a b:c", audience: "https://x/?y" }]);
    assert.equal(purposes(await call(0, /seen/, "--json")), undefined);
    assert.match((await call(0, /TOOLDESK_ACCESS_TOKEN/, "--curl")).stdout, /^(?!.*TOOLDESK_SECRET)/s);
    assert.equal(idp.grants.length, 1);
    assert.ok(api.requests.every(({ headers }) => headers.authorization === `Bearer ${idp.issued[0]}`));

    for (const row of (await run(["history", "kept", "--json"])).json.runs)
      await ends(0, /seen/, ["history", "--show", `${row.id}`, "--json"]);
    assert.deepEqual((await run(["export", "kept"])).json.auth, { ...idp.auth, ...auth });
    box.assertNotOnDisk(...idp.issued);
    await ends(0, /erased/, ["logout", "kept"]);
    await ends(0, /Got a token/, ["login", "kept"]);
    assert.equal(idp.grants.length, 2);
  });

  test("the token request's curl command gets a token", needs.shell, async () => {
    const { idp, call } = await shop("curled");
    const { request } = (await call(0, /seen/, "--json")).json.token_steps[0].exchange;
    const sent = await box.exec("sh", ["-c", request.curl], { env: { TOOLDESK_SECRET: CLIENT_SECRET } });
    assert.ok(idp.live.has(sent.json.access_token), sent.output);
  });

  test("it is renewed before it ends, by its own claims too, and once after a 401", async () => {
    const { idp, api, call } = await shop("renewed", { lifetime: 1 });
    await call(0, /seen/);
    await sleep(900);
    idp.lifetime = 300;
    assert.deepEqual(purposes(await call(0, /seen/, "--json")), ["request"]);

    idp.live.clear();
    const renewed = await call(0, /seen/, "--json");
    assert.deepEqual([purposes(renewed), renewed.json.exchanges.length], [["rejected", "request"], 1]);

    const claims = Buffer.from(JSON.stringify({ iat: 5, exp: 6 })).toString("base64url");
    idp.answer = json({ access_token: `head.${claims}.signature` });
    api.handler = () => json({}, 401);
    const before = api.requests.length;
    await call(1, /401/);
    assert.equal(api.requests.length, before + 2);
    api.handler = () => json({});
    await sleep(900);
    assert.deepEqual(purposes(await call(0, /200/, "--json")), ["request"]);
  });

  test("concurrent calls share one token, and one refusal", async () => {
    const tools = [TOOL, { ...TOOL, name: "other" }].map((tool) => ({ ...tool, cases: cases(6) }));
    const { idp, api, settings, ends, call } = await shop("shared", { tools });
    idp.delay = 200;
    await Promise.all([1, 2, 3].map(() => call(0, /seen/)));
    assert.equal(idp.grants.length, 1);
    idp.live.clear();
    await ends(0, /Passed: 12/, ["test", "shared", "--jobs", "8"]);
    assert.equal(idp.grants.length, 2);

    const file = await box.toolsetFile(settings);
    const { client, call: ask } = await served(["--file", file], { TOOLDESK_SECRET: CLIENT_SECRET });
    const results = await Promise.all(cases(8).map(() => ask({ name: "get", arguments: {} })));
    await client.close();
    assert.deepEqual([...new Set(results.map(({ content }) => content[0].text))], ['{"seen":"[secret hidden]"}']);
    assert.equal(idp.grants.length, 3);

    const before = api.requests.length;
    await ends(1, /invalid_client/, ["test", "--file", file, "--jobs", "2"], {
      env: { TOOLDESK_SECRET: "a wrong one" },
    });
    assert.deepEqual([idp.grants.length, api.requests.length], [4, before]);
  });

  test("a provider's fault is named, and the API is not called", async () => {
    const { idp, api, call } = await shop("faults", { auth: { client_in_body: true, token_in_query: true } });
    idp.issued.push("canary-0123456789-misnamed");
    for (const [answer, pattern] of [
      [
        json({ error: "invalid_scope", error_description: `no ${CLIENT_SECRET}` }, 400),
        /invalid_scope \(no \[secret hidden\]\)/,
      ],
      [json({ error: "bad_verification_code" }), /bad_verification_code/],
      [json({ detail: "Incorrect username" }, 401), /HTTP 401 \(Incorrect username\)/],
      [{ status: 307, headers: { location: api.url("/") } }, /HTTP 307/],
      [json({ data: { jwt: idp.issued[0] } }), /no access_token/],
      [{ body: idp.issued[0] }, /no access_token/],
      [json({ access_token: "a\r\nX: 1" }), /control character/],
    ]) {
      idp.answer = answer;
      assert.match((await call(1, pattern, "--verbose")).stderr, /The API was not called/);
    }
    assert.equal(api.requests.length, 0);
    idp.answer = undefined;
    await call(0, /access_token=\[secret hidden\]/, "--verbose");
    assert.equal(idp.grants.at(-1).client_secret, CLIENT_SECRET);
    await idp.server.close();
    await box.ok(["logout", "faults"]);
    await call(3, /provider did not answer/);
  });

  test("nothing old goes anywhere new unasked", async () => {
    const { idp, api, ends, call } = await shop("moved");
    const elsewhere = await mock(idp.guard);
    await call(0, /seen/);
    await call(2, /Send its tokens there/, "--origin", elsewhere.origin);
    await edit(box, "moved", (file) => Object.assign(file, { base_url: elsewhere.origin }));
    await call(2, /Send its tokens there/);
    assert.deepEqual([elsewhere.requests.length, idp.grants.length], [0, 1]);
    await call(0, /seen/, "--yes");
    assert.notEqual(elsewhere.last.headers.authorization, api.last.headers.authorization);

    // The API may have tokens, but not the secret.
    await edit(box, "moved", (file) => Object.assign(file.auth, { token_url: "/token" }));
    await call(2, /secret was not set for/);
    await edit(box, "moved", (file) => Object.assign(file, { auth: { type: "bearer" } }));
    await call(2, /none is set/, "--yes");
    assert.equal(elsewhere.requests.length, 1);
    await edit(box, "moved", (file) => Object.assign(file, { auth: idp.auth }));
    assert.deepEqual(purposes(await call(0, /seen/, "--json")), ["request"]);
    await ends(0, /./, ["secret", "set", "moved"], { stdin: "another-secret-1" });
    await call(1, /invalid_client/);

    await box.seed({
      name: "was-bearer",
      platform: "http",
      base_url: api.origin,
      auth: { type: "bearer" },
      secret: "canary-bearer",
      tools: [TOOL],
    });
    await edit(box, "was-bearer", (file) => Object.assign(file, { auth: idp.auth }));
    await ends(2, /needs the client secret/, ["call", "was-bearer/get", "--yes"]);
  });

  test("an API that issues its own tokens does so in each environment", async () => {
    const servers = await Promise.all([provider({ secret: null }), provider({ secret: null })]);
    for (const it of servers)
      it.server.handler = (request) => (request.path === "/v1/token" ? it.handle : it.guard)(request);
    const [production, staging] = servers;
    const { ends, call } = await shop("own", {
      base_url: production.server.url("/v1"),
      auth: { token_url: "token", username: "ann", client_id: "" },
      environments: [{ name: "staging", origin: staging.server.origin }],
      secret: PASSWORD,
    });
    await call(0, /seen/);
    await call(2, /secret was not set for/, "--env", "staging");
    assert.equal(staging.server.requests.length, 0);
    await ends(0, /./, ["secret", "set", "own", "--env", "staging"], { stdin: PASSWORD });
    await call(0, /seen/, "--env", "staging");
    assert.deepEqual(staging.grants, [{ grant_type: "password", username: "ann", password: PASSWORD }]);

    production.live.clear();
    production.refreshTokens.clear();
    assert.deepEqual(purposes(await call(0, /seen/, "--json")), ["rejected", "refresh", "request"]);
  });

  test("a tool's own OAuth has its own secret and token, and the checkup probes with the token", async () => {
    const other = await provider({ secret: "the-tools-own-1" });
    const own = { ...TOOL, name: "own", http: { method: "GET", auth: other.auth } };
    const { idp, api, ends, call } = await shop("apart", { tools: [TOOL, own] });
    await call(0, /seen/);
    await ends(2, /needs its own secret/, ["call", "apart/own"]);
    await ends(0, /./, ["secret", "set", "apart/own"], { stdin: "the-tools-own-1" });
    api.handler = (request) => json({ own: other.guard(request).status, all: idp.issued[0] });
    await ends(0, /{"own":200,"all":"\[secret hidden\]"}/, ["call", "apart/own"]);
    assert.deepEqual((await exported(box, "apart")).tools[1].http.auth, other.auth);

    api.handler = (request) => json({}, idp.guard(request).status);
    idp.live.clear();
    const { probes } = (await ends(0, /probes/, ["check", "apart/get", "--yes", "--json"])).json;
    const results = Object.fromEntries(probes.map(({ id, result }) => [id, result]));
    assert.deepEqual([results.valid, results.unsigned, results["wrong-secret"]], ["pass", "pass", "pass"]);
    assert.ok(api.requests.some(({ headers }) => !headers.authorization));
  });

  test("settings that cannot work are refused by name", async () => {
    const auth = { type: "oauth2", token_url: "http://127.0.0.1:1/token", client_id: 42 };
    for (const [index, [change, pattern]] of [
      [{ auth: { ...auth, scope: ["a"] } }, /auth\.scope.*scopes/s],
      [{ auth: { ...auth, client_secret: "x" } }, /auth\.client_secret/],
      [{ auth: { ...auth, client_id: "" } }, /needs a client id/],
      [{ auth: { ...auth, grant: "password" } }, /needs a user name/],
      [{ auth: { ...auth, parameters: { state: 1 } } }, /"state" itself/],
      [{ auth: { ...auth, authorize_url: "javascript:alert(1)" } }, /javascript:/],
      [{ auth: { ...auth, authorize_url: "/a", redirect_url: "https://example.com/back" } }, /this computer/],
      [{ auth: { ...auth, authorize_url: "/a" } }, /saved in the vault/],
    ].entries()) {
      const file = await box.toolsetFile({
        name: `bad${index}`,
        platform: "http",
        base_url: "http://127.0.0.1:1",
        tools: [TOOL],
        ...change,
      });
      const result = await box.run(["call", "get", "--file", file], { env: { TOOLDESK_SECRET: CLIENT_SECRET } });
      assert.equal(result.code, 2, result.output);
      assert.match(result.stderr, pattern);
    }
  });
});

describe("signing in", { concurrency: 3 }, () => {
  test("a public client signs in with PKCE, and two processes share its rotating refresh token", async () => {
    const { idp, api, ends, call } = await shop("person", {
      byCode: true,
      secret: null,
      lifetime: 1,
      auth: { scopes: ["x"] },
    });
    await call(2, /tooldesk login person/);
    const { client, call: ask } = await served(["person"]);
    const refused = await ask({ name: "get", arguments: {} });
    assert.ok(refused.isError);
    assert.match(refused.content[0].text, /tooldesk login person/);
    assert.deepEqual([idp.visits.length, api.requests.length], [0, 0]);

    await ends(0, /Signed in/, ["login", "person"]);
    assert.match(idp.visits[0].redirect_uri, /^http:\/\/127\.0\.0\.1:\d+\/callback$/);
    assert.deepEqual([idp.visits[0].scope, idp.visits[0].code_challenge_method], ["x", "S256"]);
    await sleep(900);
    Object.assign(idp, { lifetime: 300, delay: 300 });
    const [result] = await Promise.all([
      ask({ name: "get", arguments: {} }),
      call(0, /seen/, "-v"),
      call(0, /seen/, "-v"),
    ]);
    assert.ok(!result.isError);
    assert.deepEqual(
      idp.grants.map((form) => form.grant_type),
      ["authorization_code", "refresh_token"],
    );

    // Other edits keep the sign-in, and another origin does not get it.
    await edit(box, "person", (file) => Object.assign(file.tools[0], { description: "Edited" }));
    idp.live.clear();
    assert.deepEqual(purposes(await call(0, /seen/, "--json")), ["rejected", "refresh"]);
    await call(2, /tooldesk login person --origin/, "--origin", idp.server.origin, "--yes");
    box.assertNotOnDisk(...idp.issued);

    await ends(0, /Signed out/, ["logout", "person"]);
    assert.ok((await ask({ name: "get", arguments: {} })).isError);
    await client.close();
  });

  test("a sign-in outlives a provider that is down, and ends when it is revoked", async () => {
    const { idp, ends, call } = await shop("revoked", {
      byCode: true,
      environments: [{ name: "test", origin: "http://127.0.0.1:1" }],
    });
    await ends(0, /Signed in/, ["login", "revoked"]);
    await call(2, /tooldesk login revoked --env test/, "--env", "test");
    idp.live.clear();
    idp.answer = json({}, 503);
    await call(1, /HTTP 503/);
    idp.answer = undefined;
    await call(0, /Token renewal/);
    idp.live.clear();
    idp.refreshTokens.clear();
    await call(1, /invalid_grant.*tooldesk login revoked/s);
    await call(2, /not signed in/);
  });

  test(
    "a fixed redirect URL, a stranger's answer, a refusal, a busy port, a timeout and Ctrl-C",
    needs.signals,
    async () => {
      const redirect_url = `http://localhost:${await freePort()}`;
      const { idp, ends, call } = await shop("fixed", { byCode: true, auth: { redirect_url } });
      const unopened = { env: { BROWSER: "true" } };
      await ends(1, /timed out after 1 s/, ["login", "fixed", "--timeout", "1"], unopened);
      idp.refuses = "access_denied";
      await ends(1, /access_denied/, ["login", "fixed"]);
      idp.refuses = undefined;

      const stopped = box.spawn(["login", "fixed"], unopened);
      await stopped.waitFor("Waiting at");
      await ends(2, /cannot wait for the browser on port/, ["login", "fixed"]);
      assert.notEqual((await stopped.stop("SIGINT")).code, 0);

      const waiting = box.spawn(["login", "fixed"], { env: { BROWSER: "no-such-browser" } });
      await waiting.waitFor("Waiting at");
      assert.equal((await fetch(`${redirect_url}/?code=planted&state=guessed`)).status, 400);
      assert.equal(idp.grants.length, 0);
      assert.match(await (await fetch(/^http.*authorize.*$/m.exec(waiting.stderr)[0])).text(), /close this tab/);
      assert.equal((await waiting.result()).code, 0);
      assert.equal(idp.grants[0].redirect_uri, redirect_url);
      await call(0, /seen/);
    },
  );
});

test("a backup has the secret and no token, and a lost token is only fetched again", needs.keyringControl, async () => {
  const [own, idp] = await Promise.all([sandbox(), provider()]);
  const api = await mock(idp.guard);
  await own.seed({
    name: "shop",
    platform: "http",
    base_url: api.origin,
    auth: idp.auth,
    secret: CLIENT_SECRET,
    tools: [TOOL],
  });
  const names = async () => (await own.keyring.items()).map(({ name }) => name);
  const before = await names();
  await own.ok(["call", "shop/get"]);
  await own.keyring.remove((await names()).find((item) => item.includes("/secret/") && !before.includes(item)));
  await own.ok(["doctor"]);
  await own.ok(["call", "shop/get"]);
  assert.equal(idp.grants.length, 2);

  const passphrase = { env: { TOOLDESK_BACKUP_PASSPHRASE: "a long backup passphrase" } };
  await own.ok(["backup", own.path("all.tooldesk-backup")], passphrase);
  const elsewhere = { env: { ...passphrase.env, TOOLDESK_HOME: own.path("other") } };
  await own.ok(["restore", own.path("all.tooldesk-backup"), "--yes"], elsewhere);
  await own.ok(["call", "shop/get"], elsewhere);
  assert.equal(idp.grants.length, 3);
});

test("Vapi's credential: a batch, the checkup of generated handlers, and Incoming", async () => {
  const idp = await provider();
  const tool = { name: "book", url: "http://127.0.0.1:1/tools", input_schema: { type: "object" } };
  await box.seed({ name: "voice", platform: "vapi", auth: idp.auth, secret: CLIENT_SECRET, tools: [tool] });
  for (const [lang, [program, file]] of Object.entries(RUNTIMES)) {
    box.write(file, (await box.ok(["handler", "voice/book", "--lang", lang])).stdout);
    const variables = { PORT: "0", TOOLDESK_SECRET: CLIENT_SECRET, INTROSPECTION_URL: idp.server.url("/introspect") };
    const handler = box.start(program, [box.path(file)], { env: variables });
    await handler.waitFor(/Listening on \S+\s/);
    const to = ["--origin", /http\S+/.exec(handler.stdout)[0], "--yes"];
    const before = idp.grants.length;
    await box.ok(["call", "voice/book", "--and", "book", ...to]);
    await box.ok(["check", "voice/book", ...to]);
    assert.equal(idp.grants.length, before + 1);
    await handler.stop();
  }

  const { body } = (await box.ok(["call", "voice/book", "--dry-run", "--json"])).json.exchanges[0].request;
  const endpoint = await mock(({ headers }) => json({ echo: headers.authorization }));
  const listener = await listen(box, ["voice", "--origin", endpoint.origin]);
  const token = "canary-platforms-own-0123456789";
  await listener.send("/tools", {
    headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
    body,
  });
  await listener.stop();
  const [{ id }] = Object.values((await box.ok(["history", "voice", "--incoming", "--json"])).json).find(Array.isArray);
  const shown = await box.run(["history", "--show", `${id}`]);
  assert.match(shown.output, /Only its provider can tell/);
  assert.ok(!shown.output.includes(token));
});

test("a queued delivery takes a token for each attempt, and a provider that is down costs one", async () => {
  const idp = await provider();
  const endpoint = await mock(idp.guard);
  const tool = {
    name: "note",
    url: endpoint.url(),
    execution: { mode: "background" },
    retries: { count: 2, delay_s: 9 },
  };
  await box.seed({ name: "queued", platform: "vapi", auth: idp.auth, secret: CLIENT_SECRET, tools: [tool] });
  idp.answer = json({}, 503);
  const first = (await box.run(["call", "queued/note", "--json"])).json;
  assert.deepEqual([first.state, endpoint.requests.length], ["queued", 0]);
  idp.answer = undefined;
  const last = await box.ok(["queue", "retry", `${first.id}`, "--json"]);
  assert.equal(last.json.state, "succeeded");
  assert.ok(idp.issued.every((token) => !last.output.includes(token)));
});

test("an import says what is left to enter, and the next one keeps it", async () => {
  const idp = await provider();
  const api = await mock(idp.guard);
  const document = (scopes) => ({
    openapi: "3.1.0",
    info: { title: "described", version: "1" },
    servers: [{ url: api.origin }],
    security: [{ id: scopes }],
    paths: { "/orders": { get: { operationId: "get" } } },
    components: {
      securitySchemes: {
        id: { type: "oauth2", flows: { clientCredentials: { tokenUrl: idp.auth.token_url, scopes: {} } } },
      },
    },
  });
  assert.match((await box.ok(["import", box.write("api.json", document(["a"]))])).output, /needs a client id/);
  await edit(box, "described", (file) => Object.assign(file.auth, { client_id: "shop" }));
  await box.ok(["secret", "set", "described"], { stdin: CLIENT_SECRET });
  assert.doesNotMatch((await box.ok(["import", box.write("api.json", document(["a", "b"]))])).output, /client id/);
  await box.ok(["call", "described/get"]);
  assert.equal(idp.grants[0].scope, "a b");
});

test("a collection's client secret goes to its token URL, and not to the API", async () => {
  const idp = await provider();
  const api = await mock(idp.guard);
  const settings = {
    grant_type: "client_credentials",
    accessTokenUrl: idp.auth.token_url,
    clientId: "shop",
    clientSecret: CLIENT_SECRET,
  };
  const collection = {
    info: { name: "collected", schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json" },
    auth: { type: "oauth2", oauth2: Object.entries(settings).map(([key, value]) => ({ key, value })) },
    item: ["get", "other"].map((name) => ({ name, request: { method: "GET", url: api.url(`/${name}`) } })),
  };
  await box.ok(["import", box.write("collection.json", collection)]);
  for (const name of ["get", "other"]) await box.ok(["call", `collected/${name}`]);
  assert.equal(idp.grants.length, 1);
});

test("a client secret in an imported token URL becomes the secret", async () => {
  const [own, secret] = [await sandbox(), "canary-in-the-url-4471"];
  const issuer = await provider({ secret });
  const service = await mock(issuer.guard);
  const { token_url } = issuer.auth;
  const accessTokenUrl = `${token_url}?client_id=shop&client_secret=${secret}`;
  const settings = { grant_type: "client_credentials", accessTokenUrl };
  const collection = {
    info: { name: "shop", schema: "https://schema.getpostman.com/json/collection/v2.1.0/collection.json" },
    auth: { type: "oauth2", oauth2: Object.entries(settings).map(([key, value]) => ({ key, value })) },
    item: ["orders", "items"].map((name) => ({ name, request: { method: "GET", url: service.url(`/${name}`) } })),
  };
  const shown = [await own.ok(["import", "-"], { stdin: JSON.stringify(collection) })];
  shown.push(await own.ok(["call", "shop/orders", "--verbose"]), await own.ok(["export", "shop"]));
  for (const { output } of shown) assert.ok(!output.includes(secret), output);
  const { auth } = JSON.parse(shown[2].stdout);
  assert.deepEqual([auth.token_url, auth.client_id], [token_url, "shop"]);
});
