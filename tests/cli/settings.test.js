// A setting or an option either works, or the user is told which one does not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox } from "../support/index.js";
import { sessionServer } from "../support/mcp.js";

const box = await sandbox();
const env = { TOOLDESK_SECRET: "a-long-secret" };
const fieldsOf = ({ findings }, severity) => findings.filter((it) => it.severity === severity).map((it) => it.field);
const signedBy = (value, signed) => ({
  auth: { type: "signature" },
  signing: { headers: [{ name: "X-Signature", value }], signed },
});

test("a wrong setting is reported by import and lint, and stops the call", async () => {
  const api = await mock(() => json({}));
  const fixed = (place, more) => ({ http: { fixed: [{ place, name: "a", value: "1" }], ...more } });
  const cases = [
    ["signing.signed", signedBy("{signature}", "{timestmap}.{body}"), {}],
    ["signing.signed", signedBy("{signature}", "{timestamp.{body}"), {}],
    ["http.fixed", {}, { http: { fixed: ["1", "2"].map((value) => ({ place: "body", name: "a", value })) } }],
    ["signing.headers", signedBy("{signature},{body}", "{body}"), {}],
    ["signing.headers", signedBy("none", "{body}"), {}],
    ["signing.headers", { platform: "senler", signing: signedBy("none", "{body}").signing }, {}],
    ["execution.timeout_s", {}, { execution: { timeout_s: 0 } }],
    ["http.fixed", {}, fixed("path")],
    ["http.fixed", {}, fixed("body", { body: "none" })],
    ["http.fixed", { platform: "mcp", base_url: api.url() }, fixed("body")],
  ];
  for (const [index, [field, settings, tool]] of cases.entries()) {
    const tools = [{ name: "t", description: "Tests.", url: api.url(), ...tool }];
    const file = box.toolsetFile({ name: `wrong${index}`, platform: "http", ...settings, tools });
    assert.ok(fieldsOf((await box.ok(["import", file, "--json"])).json, "error").includes(field), field);
    const lint = await box.run(["lint", "--file", file, "--json"]);
    assert.deepEqual([lint.code, fieldsOf(lint.json, "error").includes(field)], [1, true], field);
    assert.equal((await box.run(["call", "t", "--file", file], { env })).code, 2, field);
  }
  assert.equal(api.requests.length, 0);
});

test("another platform's settings are kept, and named as unused", async () => {
  const api = await mock(() => json({ content: "fine" }));
  const http = { method: "PUT", fixed: [{ place: "header", name: "X-A", value: "1" }] };
  const tool = { name: "t", description: "Tests.", url: api.url(), execution: { timeout_s: 5 }, http };
  const file = box.toolsetFile({ auth: { type: "bearer" }, ids: { orgid: "1" }, tools: [tool] });
  const imported = (await box.ok(["import", file, "--json"])).json;
  assert.deepEqual(
    [fieldsOf(imported, "error"), fieldsOf(imported, "warning")],
    [["ids.orgid"], ["auth", "http.method"]],
  );
  const call = await box.ok(["call", "t", "--file", file], { env });
  assert.match(call.stderr, /BridgeMCP does not use: auth, http.method, http.fixed, execution.timeout_s\./);
  assert.deepEqual(JSON.parse((await box.ok(["export", "shop"])).stdout).tools[0].http.fixed, http.fixed);
});

test("a key that its way of authenticating does not have is an error", async () => {
  const file = box.toolsetFile({ platform: "http", auth: { type: "bearer", token: "abc" } });
  const { code, stderr } = await box.run(["list", "--file", file]);
  assert.deepEqual([code, /auth\.token/.test(stderr)], [2, true]);
});

test("an MCP tool sends its fixed values, and tools that differ in them share no session", async () => {
  const server = await sessionServer();
  const tool = (name, tenant) => {
    const fixed = [
      { place: "header", name: "X-Tenant", value: tenant },
      { place: "query", name: "v", value: "2" },
      { place: "cookie", name: "sid" },
    ];
    return {
      name,
      http: { fixed },
      cases: [{ name: "c", arguments: { city: "Oslo" }, expect: { ok: name !== "fail" } }],
    };
  };
  const file = box.toolsetFile({
    platform: "mcp",
    base_url: server.url(),
    tools: [tool("forecast", "a"), tool("fail", "b")],
  });
  await box.ok(["test", "--file", file], { env: { TOOLDESK_PRIVATE_SID: "canary-1" } });
  const calls = server.requests.filter((request) => request.text && request.json.method === "tools/call");
  const sent = calls.map(({ headers, url }) => [headers["x-tenant"], headers.cookie, url.split("?")[1]]);
  assert.deepEqual(sent, [
    ["a", "sid=canary-1", "v=2"],
    ["b", "sid=canary-1", "v=2"],
  ]);
});

test("an option that could do nothing is refused", async () => {
  const file = box.toolsetFile({ name: "options", tools: [{ name: "t", url: "http://localhost:1" }] });
  await box.ok(["import", file]);
  for (const [option, ...args] of [
    ["--yaml", "export", "options", "--format", "openai", "--yaml"],
    ["--language", "import", file, "--language", "ru"],
    ["--verbose", "call", "options/t", "--dry-run", "--curl", "--verbose"],
    ["--failed", "history", "--again", "1", "--failed"],
    ["--limit", "history", "--clear", "--limit", "5"],
    ["--private", "secret", "end-rotation", "options", "--private", "key"],
    ["--json", "serve", "options", "--json"],
    ["other", "deleted", "other", "--restore", "options/t"],
  ]) {
    const { code, output } = await box.run(args);
    assert.deepEqual([code, output.includes(option)], [2, true], `${args.join(" ")}: ${output}`);
  }
});

test("a call to a path with no base URL names that setting", async () => {
  const file = box.toolsetFile({ platform: "http", tools: [{ name: "list", url: "/orders" }] });
  const { code, stderr } = await box.run(["call", "--file", file, "list"]);
  assert.equal(code, 2);
  assert.match(stderr, /the toolset has no base URL/);
});

test("a local address is remarked on in a tool, and not in an environment", async () => {
  const endpoint = await mock(() => json({ content: "ok" }));
  const environments = [{ name: "local", origin: endpoint.origin }];
  const file = box.toolsetFile({ environments, tools: [{ name: "find", url: endpoint.url() }] });
  const isRemarked = async (...args) =>
    /itself could not call/.test((await box.ok(["call", "--file", file, "find", "--json", ...args])).output);
  assert.deepEqual([await isRemarked(), await isRemarked("--env", "local")], [true, false]);
});
