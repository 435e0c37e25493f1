// biome-ignore-all lint/suspicious/noTemplateCurlyInString: clients write their placeholders so.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { edit, exported } from "../support/editing.js";
import { needs, sandbox } from "../support/index.js";
import { bareServer, textResult } from "../support/mcp.js";
import { program } from "../support/programs.js";

const box = await sandbox();
const TOOLS = [{ name: "find", inputSchema: { type: "object" } }];

const write = (name, mcpServers) => box.write(`${name}.json`, { mcpServers });
const changes = ({ json }) =>
  Object.fromEntries([json, ...json.more].map(({ toolset, server }) => [toolset, server.change]));
const imported = async (...args) => changes(await box.ok(["import", ...args, "--json"]));

test("the smallest configuration makes a toolset, and says what to do next", async () => {
  const { stdout } = await box.ok([
    "import",
    write("mcp", { shop: { type: "http", url: "https://api.example.test/mcp" } }),
  ]);
  assert.match(stdout, /new +shop +https:\/\/api\.example\.test\/mcp.*tooldesk sync shop/s);
  const { platform, base_url } = await exported(box, "shop");
  assert.deepEqual([platform, base_url], ["mcp", "https://api.example.test/mcp"]);
  assert.equal((await box.ok(["convert", "mcp.json", "--format", "tooldesk"])).json.base_url, base_url);
  assert.match((await box.run(["convert", "mcp.json", "--format", "openai"])).stderr, /no tools to convert/);
});

test("the keys in a URL and in headers become secrets, and the server gets the same request", async () => {
  const [server, key] = [await bareServer({ tools: TOOLS }), "Zk3vQ9xL2mB7canaryT5wR8nY1pD4"];
  const answer = server.handler;
  server.handler = (request) => answer({ ...request, json: request.json, path: request.path.replace(`/s/${key}`, "") });
  server.call = () => textResult("found");
  const headers = { Authorization: "Bearer canary-bearer-1", "X-Api-Key": "canary-header-2", "X-Tenant": "acme" };
  const file = write("remote", {
    remote: { url: server.url(`/s/${key}/mcp?team=blue&token=canary-query-3`), headers },
  });
  const { output } = await box.ok(["import", file]);
  assert.equal(server.requests.length, 0);

  await box.ok(["sync", "remote"]);
  const called = await box.ok(["call", "remote/find", "--yes", "--verbose"]);
  for (const { url, headers } of server.requests) {
    assert.deepEqual(
      [url, headers.authorization, headers["x-api-key"], headers["x-tenant"]],
      [`/s/${key}/mcp?team=blue&token=canary-query-3`, "Bearer canary-bearer-1", "canary-header-2", "acme"],
    );
  }
  assert.equal(server.last.json.method, "tools/call");
  assert.doesNotMatch(output + called.output + (await box.ok(["export", "remote"])).output, /canary/);
  box.assertNotOnDisk("canary");
});

test(
  "a program is not started or allowed by its import, and gets its keys back when it is",
  needs.programs,
  async () => {
    const options = ["--api-key", "canary-key-4", "postgres://shop:canary-pw-5@db/orders", "--token", "${SHOP_TOKEN}"];
    const { toolset, pids } = program(box, "local", { options });
    const [command, ...args] = toolset.command;
    const file = write("local", {
      local: { command, args, env: { NOTES_KEY: "canary-env-6", LEVEL: 3 }, autoApprove: ["tell"] },
    });
    const env = { SHOP_TOKEN: "from-the-environment" };
    const { stdout, output } = await box.ok(["import", file, "--yes", "--allow-run"], { env });
    assert.match(stdout, /tooldesk secret set local --private SHOP_TOKEN\n +tooldesk sync local/);
    assert.match(output, /autoApprove \(tell\)/);
    assert.doesNotMatch(output + (await box.ok(["export", "local"])).output, /canary/);

    assert.match((await box.run(["sync", "local", "--allow-run"], { env })).stderr, /SHOP_TOKEN/);
    await box.ok(["secret", "set", "local", "--private", "SHOP_TOKEN"], { stdin: "canary-set-7" });
    assert.match((await box.run(["sync", "local", "--yes"])).stderr, /--allow-run/);
    assert.deepEqual(pids(), []);

    await box.ok(["sync", "local", "--allow-run"]);
    // Results are masked, so only a case can see what the program was given.
    const given = ["--api-key", "canary-key-4", "postgres://shop:canary-pw-5@db/orders", "--token", "canary-set-7"];
    const expect = { json: { "/options": given, "/variables/NOTES_KEY": "canary-env-6", "/variables/LEVEL": "3" } };
    const own = { ...(await exported(box, "local")), tools: [{ name: "tell", cases: [{ name: "gets", expect }] }] };
    const secrets = { ARG_API_KEY: given[1], ARG_5: "canary-pw-5", SHOP_TOKEN: given[4], NOTES_KEY: "canary-env-6" };
    const variables = Object.entries(secrets).map(([name, value]) => [`TOOLDESK_PRIVATE_${name}`, value]);
    await box.ok(["test", "--file", box.write("own.json", own), "--allow-run"], { env: Object.fromEntries(variables) });
    const told = JSON.parse((await box.ok(["call", "local/tell", "--yes", "--json"])).json.model_text);
    assert.match(told.options.join(" "), /^--api-key [^$]+ postgres:\/\/shop:[^$]+@db\/orders --token [^$]+$/);
    box.assertNotOnDisk("canary");
  },
);

test("importing again keeps the tools and the edits, and merges what the file has changed", async () => {
  const server = await bareServer({ tools: TOOLS });
  const entry = (headers) => ({ wiki: { url: server.url("/mcp"), headers: { "X-Key": "first-key-1", ...headers } } });
  const file = write("again", entry({ "X-Team": "blue", "X-Region": "eu" }));
  await box.ok(["import", file]);
  await box.ok(["sync", "wiki"]);
  await edit(box, "wiki", (own) => {
    own.tools[0].permission = "blocked";
    own.fixed[0].value = "mine";
  });
  const before = await exported(box, "wiki");
  assert.deepEqual(await imported(file, "--prune", "--yes"), { wiki: "unchanged" });
  assert.deepEqual(await exported(box, "wiki"), before);

  write("again", entry({ "X-Team": "red", "X-Region": "us", "X-Key": "second-key-2" }));
  const sent = async () => {
    await box.ok(["sync", "wiki"]);
    return ["x-team", "x-region", "x-key"].map((name) => server.last.headers[name]);
  };
  assert.deepEqual(await imported(file), { wiki: "changed" });
  assert.deepEqual(await sent(), ["mine", "us", "first-key-1"]);
  await box.ok(["import", file, "--theirs", "--new-secrets"]);
  assert.deepEqual(await sent(), ["red", "us", "second-key-2"]);
  assert.deepEqual((await exported(box, "wiki")).tools, before.tools);
});

test("a changed command is taken, and must be allowed again", needs.programs, async () => {
  const [command, ...args] = program(box, "moving").toolset.command;
  mkdirSync(box.path("project"));
  const file = box.write("project/.mcp.json", { mcpServers: { moving: { command, args } } });
  await box.ok(["import", file]);
  await box.ok(["sync", "moving", "--allow-run"]);
  await box.ok(["import", file]);
  assert.equal(
    JSON.parse((await box.ok(["call", "moving/tell", "--json"])).json.model_text).folder,
    box.path("project"),
  );
  box.write("project/.mcp.json", { mcpServers: { moving: { command, args: [...args, "--new"] } } });
  assert.deepEqual(await imported(file), { moving: "changed" });
  assert.match((await box.run(["call", "moving/tell", "--yes"])).stderr, /--allow-run/);
});

test("--only picks servers, and a toolset that only has the name is left alone", async () => {
  await box.seed({ name: "taken", tools: [{ name: "lookup", url: "https://bot.example.test/hook" }] });
  const at = (name) => ({ url: `https://${name}.example.test/mcp` });
  const file = write("several", { taken: at("a"), off: { ...at("b"), disabled: true }, third: at("c") });
  const before = await exported(box, "taken");
  assert.deepEqual(await imported(file, "--only", "taken", "--yes"), {
    taken_2: "new",
    off: "left_out",
    third: "left_out",
  });
  assert.deepEqual(await imported(file), { taken_2: "unchanged", off: "left_out", third: "new" });
  assert.deepEqual(await exported(box, "taken"), before);
  assert.match((await box.run(["import", file, "--only", "thirt"])).stderr, /third/);
  assert.match((await box.run(["import", file, "--into", "one"])).stderr, /--only/);
  assert.match((await box.run(["import", file, "--only", "off", "--into", "taken"])).stderr, /needs an MCP toolset/);
  assert.equal((await box.run(["import", file, "--only", "off", "--into", "third"])).code, 2);

  assert.deepEqual(await imported(file, "--only", "off", "--into", "renamed"), { renamed: "new" });
  assert.deepEqual(await imported(file), { taken_2: "unchanged", renamed: "unchanged", third: "unchanged" });
  assert.deepEqual(await imported(write("same", { third: at("c") })), { third: "unchanged" });
  assert.deepEqual(await imported(write("other", { third: at("d") })), { third_2: "new" });
});

test("the user overrules what is a credential, and the toolset remembers", async () => {
  const file = write("ruled", {
    ruled: { command: "server", args: ["--key", "sort-key-1", "--tenant", "canary-acme"] },
  });
  await box.ok(["import", file]);
  await box.ok(["import", file, "--not-secret", "key", "--secret", "tenant"]);
  assert.deepEqual(await imported(file), { ruled: "unchanged" });
  assert.deepEqual((await exported(box, "ruled")).command, [
    "server",
    "--key",
    "sort-key-1",
    "--tenant",
    "${ARG_TENANT}",
  ]);
});
