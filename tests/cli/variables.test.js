import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { bridgeMock, CLI, json, mock, needs, sandbox } from "../support/index.js";
import { listen } from "../support/listening.js";
import { bareServer } from "../support/mcp.js";

const box = await sandbox();
const SECRET = "canary-variables-secret";
const fixed = (place, name, value) => ({ place, name, value });
const answering = () => mock(() => json({}));
const codes = (result) => result.json.findings.map(({ code }) => code);

test("values stay data in a path, a query, a header and a body, also through curl", needs.shell, async () => {
  const api = await answering();
  const file = box.write(
    "data.yaml",
    `tooldesk: 1
name: data
platform: http
base_url: ${api.origin}/v1
variables: {id: 12345678901234567890.10, text: "", other: no-one}
tools:
  - name: t
    url: /a/{{text}}/{{id}}?q={{text}}&n={{id}}
    http:
      fixed:
        - {place: header, name: X-Both, value: "{{id}} {{text}}"}
        - {place: body, name: id, value: "{{id}}"}
        - {place: body, name: nested, value: {say: "<{{text}}>", ids: ["{{id}}"]}}
`,
  );
  const text = `../b?c=d#e&f %2F {id} {{other}} "it's" \\ $(id)`;
  const call = (value) => ["call", "t", "-f", file, "--var", `text=${value}`, "--args", '{"own":"{{id}}"}', "--json"];
  const { json: run } = await box.ok(call(text));
  assert.equal((await box.exec("sh", ["-c", run.exchanges[0].request.curl])).code, 0);
  assert.deepEqual([api.requests.length, codes({ json: run })], [2, ["variable-in-arguments"]]);
  const id = "12345678901234567890.10";
  for (const request of api.requests) {
    const url = new URL(request.url, api.origin);
    assert.deepEqual(url.pathname.split("/").map(decodeURIComponent), ["", "v1", "a", text, id]);
    assert.deepEqual(Object.fromEntries(url.searchParams), { q: text, n: id });
    assert.equal(request.headers["x-both"], `${id} ${text}`);
    assert.equal(
      request.text,
      `{"id":${id},"nested":{"say":${JSON.stringify(`<${text}>`)},"ids":[${id}]},"own":"{{id}}"}`,
    );
  }
  for (const [value, cause] of [
    ["..", /"text" cannot be empty/],
    ["a\r\nX-More: 1", /"text" has a line break/],
  ]) {
    const refused = await box.run(call(value));
    assert.equal(refused.code, 2);
    assert.match(refused.output.replaceAll('\\"', '"'), cause);
  }
  assert.equal(api.requests.length, 2);
});

test("--var wins over the environment, that over the toolset, and a name with no value stays", async () => {
  const [api, staging] = [await answering(), await answering()];
  const values = ["a", "b", "c", "n", "none"].map((name) => fixed("body", name, `{{${name}}}`));
  await box.seed({
    name: "order",
    platform: "http",
    base_url: api.url("/v1"),
    variables: { a: "set", b: "set", c: "set" },
    environments: [{ name: "staging", base_url: staging.url("/v2"), variables: { b: "env", c: "env" } }],
    tools: [{ name: "t", url: "/t", http: { fixed: values } }],
  });
  const options = ["--var", "c=1", "--var", "n=2", "--var", "typo=3"];
  const sent = await box.ok(["call", "order/t", "--env", "staging", ...options, "--json"]);
  const expected = ["/v2/t", { a: "set", b: "env", c: "1", n: 2, none: "{{none}}" }];
  assert.deepEqual([staging.last.path, staging.last.json], expected);
  assert.deepEqual(codes(sent), ["variable-undefined"]);
  assert.match(sent.stderr, /Nothing in this toolset uses \{\{typo\}\}/);

  await box.ok(["history", "--again", String(sent.json.id)]);
  assert.deepEqual([staging.requests.length, staging.last.json, api.requests.length], [2, expected[1], 0]);
  const linted = await box.ok(["lint", "order", "--var", "n=2"]);
  assert.deepEqual(linted.output.match(/\{\{\w+\}\} stays/g), ["{{none}} stays"]);
  assert.match((await box.run(["call", "order/t", "--var", "n"])).stderr, /NAME=VALUE/);
});

test("a variable takes no stored secret to a new origin unasked", async () => {
  const [api, other] = [await answering(), await answering()];
  const tokens = await mock(() => json({ access_token: "a-token-of-the-test", token_type: "Bearer" }));
  const toolset = {
    name: "guarded",
    platform: "http",
    auth: { type: "bearer" },
    tools: [{ name: "t", url: "{{api}}/t" }],
  };
  const environments = [{ name: "other", variables: { api: other.origin } }];
  await box.seed({ ...toolset, variables: { api: api.origin }, environments, secret: SECRET });
  await box.ok(["call", "guarded/t"]);
  assert.equal(api.last.headers.authorization, `Bearer ${SECRET}`);

  const auth = { type: "oauth2", token_url: "{{id}}/token", client_id: "c" };
  await box.seed({
    ...toolset,
    name: "oauth",
    auth,
    variables: { api: api.origin, id: tokens.origin },
    secret: SECRET,
  });
  await box.ok(["call", "oauth/t"]);
  const refused = async (...args) => {
    const { code, stderr } = await box.run(["call", ...args]);
    assert.deepEqual([code, stderr.includes(other.origin), other.requests.length], [2, true, 0], stderr);
  };
  await refused("guarded/t", "--var", `api=${other.origin}`);
  await refused("guarded/t", "--env", "other");
  await refused("oauth/t", "--var", `id=${other.origin}`);
  await refused("oauth/t", "--var", `api=${other.origin}`);
  const moved = await box.toolsetFile({ ...toolset, variables: { api: other.origin }, environments });
  assert.ok((await box.ok(["import", moved])).output.includes(`Requests will now go to ${other.origin}`));
  await refused("guarded/t");

  await box.ok(["secret", "set", "guarded", "--env", "other"], { stdin: "the-other-secret" });
  await box.ok(["call", "guarded/t", "--env", "other"]);
  assert.equal(other.last.headers.authorization, "Bearer the-other-secret");
});

test("a webhook's ids and URL are expanded before it is signed, in calls, the checkup and the listener", async () => {
  const endpoint = await bridgeMock(SECRET);
  const file = await box.toolsetFile({
    ids: { org_id: "{{org}}" },
    variables: { org: "01ARZ3NDEKTSV4RRFFQ69G5FAV" },
    environments: [{ name: "local", variables: { host: endpoint.origin } }],
    tools: [{ name: "t", url: "{{host}}/hooks" }],
  });
  const [args, options] = [["-f", file, "--env", "local"], { env: { TOOLDESK_SECRET: SECRET } }];
  assert.match((await box.run(["call", "t", "-f", file], options)).stderr, /host comes from the variable "host"/);
  assert.match((await box.run(["call", "t", ...args, "--var", "host=localhost:1"], options)).stderr, /a whole address/);
  await box.ok(["call", "t", ...args], options);
  const { text, verified } = endpoint.last;
  assert.ok(verified && text.includes("01ARZ3NDEKTSV4RRFFQ69G5FAV"), text);
  await box.run(["check", "t", ...args, "--yes"], options);
  assert.ok(endpoint.requests.length > 3 && endpoint.requests.every((it) => !it.text.includes("{{org}}")));

  const listener = await listen(box, args, options);
  const headers = { "X-Bridge-Signature": `sha256=${createHmac("sha256", SECRET).update(text).digest("hex")}` };
  assert.equal((await listener.send("/hooks", { headers, body: text })).status, 200);
  await listener.stop();
});

test("an MCP server is reached with the values, and serve expands nothing of the model's", async () => {
  const server = await bareServer({ tools: [{ name: "t", inputSchema: { type: "object" } }] });
  const settings = { base_url: "{{server}}/mcp", fixed: [fixed("header", "X-Tenant", "{{tenant}}")] };
  await box.seed({ name: "relay", platform: "mcp", ...settings, variables: { server: server.origin, tenant: "a" } });
  await box.ok(["sync", "relay", "--var", "tenant=b"]);
  const args = ["serve", "relay", "--var", "tenant=b"];
  const { client, call } = await lifecycles.initialize({ command: CLI, args: [...args, "--allow", "t"], env: box.env });
  await call({ name: "t", arguments: {} });
  await call({ name: "t", arguments: { say: "{{tenant}}" } });
  await client.close();
  const calls = server.requests.filter((request) => request.json?.method === "tools/call");
  assert.deepEqual(calls.at(-1).json.params.arguments, { say: "{{tenant}}" });
  assert.deepEqual([...new Set(server.requests.map(({ headers }) => headers["x-tenant"]))], ["b"]);
});
