import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, renameSync } from "node:fs";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, json, mock, needs, sandbox, until } from "../support/index.js";
import { program } from "../support/programs.js";

const box = await sandbox();
const KEY = "canary-linked-key";
const file = (name, rest) => JSON.stringify({ tooldesk: 1, name, platform: "http", ...rest }, null, 2);
const names = async (toolset) => (await box.ok(["list", toolset, "--json"])).json.tools.map((tool) => tool.name);

test("link makes the toolset, list and doctor show its state, and --remove ends it", async () => {
  const text = "tooldesk: 1\nname: shop\nplatform: http\ntools:\n  - name: one\n";
  const path = box.write("shop.yaml", text);
  assert.match((await box.ok(["link", "shop.yaml"])).stderr, /plain text/);
  appendFileSync(path, "  - name: two\n");
  assert.deepEqual(await names("shop"), ["one", "two"]);
  assert.match((await box.ok(["list"])).stdout, /^shop .*shop\.yaml$/m);

  const conflict = `${text}<<<<<<< HEAD\n  - name: a\n=======\n  - name: b\n>>>>>>> other\n`;
  box.write("shop.yaml", conflict);
  const listed = await box.ok(["list", "shop"]);
  assert.match(listed.stderr, /^warning: .*shop\.yaml.*line 6\b/im);
  assert.match(listed.stdout, /two/);
  assert.match((await box.ok(["list"], { env: { TOOLDESK_LANG: "ru" } })).stderr, /строк\S* 6\b/i);
  const { checks } = (await box.run(["doctor", "--json"])).json;
  assert.equal(checks.find((check) => check.id === "linked_files").result, "fail");
  const imported = await box.run(["import", "-", "--into", "shop"], { stdin: "curl https://api.example.com/three" });
  assert.deepEqual([imported.code, box.read("shop.yaml")], [2, conflict]);

  await box.ok(["link", "--remove", "shop"]);
  assert.deepEqual(await names("shop"), ["one", "two"]);
  assert.equal((await box.run(["link", "--remove", "shop"])).code, 2);
  await box.ok(["link", "new.json", "--into", "shop"]);
  assert.equal(JSON.parse(box.read("new.json")).tools.length, 2);
});

test("a secret goes to a new origin, and a permission loosens, only after a yes", async () => {
  const [old, moved] = [await mock(() => json({})), await mock(() => json({}))];
  const write = (base_url, permission) =>
    box.write(
      "api.json",
      file("api", { base_url, auth: { type: "bearer" }, tools: [{ name: "get", url: "/", permission }] }),
    );
  await box.ok(["link", write(old.origin, "needs_approval")]);
  await box.ok(["secret", "set", "api"], { stdin: KEY });
  write(moved.origin, "always_allow");
  const unagreed = await box.run(["call", "api/get"]);
  assert.ok(unagreed.stderr.includes(`would take a stored secret to ${moved.origin}`), unagreed.stderr);
  assert.equal(moved.requests.length, 0);

  await box.ok(["call", "api/get", "--yes"]);
  assert.equal(moved.last.headers.authorization, `Bearer ${KEY}`);
  const waiting = async () => (await box.ok(["link", "api.json", "--json"])).json.waiting;
  assert.deepEqual(
    (await waiting()).map((change) => change.kind),
    ["permission"],
  );
  assert.equal((await box.run(["sync", "api", "--check"])).code, 1);
  assert.doesNotMatch((await box.ok(["sync", "api"])).stderr, /warning:/, "what was asked about is not said again");
  assert.doesNotMatch((await box.ok(["sync", "api", "--yes"])).stderr, /until you agree/);
  assert.deepEqual(await waiting(), []);
  assert.ok(!box.read("api.json").includes(KEY));
});

test("only --allow-run takes a command from the file, and going back to one asks nothing", needs.programs, async () => {
  const [one, two] = [program(box, "local"), program(box, "second")];
  const write = ({ toolset }) => box.write("local.json", file("local", { ...toolset, name: "local" }));
  await box.ok(["link", write(one)]);
  await box.ok(["call", "local/tell", "--allow-run"]);
  write(two);
  assert.equal((await box.ok(["link", "local.json", "--yes", "--json"])).json.waiting[0].kind, "command");
  await box.ok(["call", "local/tell", "--yes"]);
  assert.deepEqual([one.pids().length, two.pids().length], [2, 0]);
  await box.ok(["call", "local/tell", "--allow-run"]);
  write(one);
  await box.ok(["link", "local.json", "--allow-run"]);
  write(two);
  await box.ok(["call", "local/tell"]);
  assert.equal(two.pids().length, 2);
});

test("serve sees an edit, also when the file's folder is replaced", async () => {
  const write = (folder, tool) => {
    mkdirSync(box.path(folder));
    return box.write(
      `${folder}/served.json`,
      file("served", { tools: [{ name: tool, url: "https://api.example.com/" }] }),
    );
  };
  await box.ok(["link", write("first", "before")]);
  const { client, stderr } = await lifecycles.initialize({
    command: CLI,
    args: ["serve", "served"],
    env: box.env,
    stderr: "pipe",
  });
  try {
    assert.equal((await client.listTools()).tools[0].name, "before");
    write("second", "after");
    renameSync(box.path("first"), box.path("gone"));
    renameSync(box.path("second"), box.path("first"));
    assert.equal((await client.listTools()).tools[0].name, "after");
    let said = "";
    stderr.on("data", (chunk) => {
      said += chunk;
    });
    box.write("first/served.json", '{"tooldesk": 1,\n"name": ');
    await until(() => /warning: .*served\.json/.test(said), "serve's warning");
    assert.equal((await client.listTools()).tools[0].name, "after");
  } finally {
    await client.close();
  }
});

test("each state of the file keeps its own OAuth token", async () => {
  const provider = await mock(({ index }) => json({ access_token: `canary-token-${index}`, token_type: "Bearer" }));
  const api = await mock(() => json({}));
  const write = (scope) => {
    const auth = { type: "oauth2", token_url: provider.url("/token"), client_id: "shop", scopes: [scope] };
    return box.write("oauth.json", file("oauth", { base_url: api.origin, auth, tools: [{ name: "get", url: "/" }] }));
  };
  await box.ok(["link", write("read")]);
  await box.ok(["secret", "set", "oauth"], { stdin: KEY });
  for (const scope of ["read", "write", "read", "write"]) {
    write(scope);
    await box.ok(["call", "oauth/get"]);
  }
  const [a, b, ...again] = api.requests.map((request) => request.headers.authorization);
  assert.deepEqual([provider.requests.length, again], [2, [a, b]]);
});
