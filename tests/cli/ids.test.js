import assert from "node:assert/strict";
import { test } from "node:test";
import { edit, exported, lastRun, rename } from "../support/editing.js";
import { bridgeMock, hang, json, mock, needs, sandbox, until } from "../support/index.js";
import { BACKUP } from "../support/vault/shop.js";

const box = await sandbox();
const [production, local] = [await mock(() => json({})), await mock(() => json({}))];
const set = (owner, value, ...more) => box.ok(["secret", "set", owner, ...more], { stdin: value });
const again = (run) => box.run(["history", "--again", String(run.id), "--json"]);

async function senler(name, more) {
  const instances = ["first", "second"].map((id) => ({ id, private_keys: ["token"] }));
  const tools = [{ name: "find", url: production.url(), configurable: true, instances, ...more }];
  await box.seed({
    name,
    platform: "senler",
    environments: [{ name: "local", origin: local.origin }],
    tools,
    secret: "a-signing-secret",
  });
  for (const { id } of instances) await set(`${name}/find`, `token-of-${id}`, "--private", "token", "--instance", id);
}

test("a protected value stays through every version, until it is removed", needs.keyringControl, async () => {
  await senler("versions");
  const { stderr } = await edit(box, "versions", (_, { find }) => find.instances.pop());
  assert.match(stderr, /"token"\. The value is kept for earlier versions/);
  assert.equal((await box.run(["call", "versions/find", "--instance", "second"])).code, 2);
  await box.ok(["vault", "versions", "versions/find", "--restore", "1"]);
  await box.ok(["call", "versions/find", "--instance", "second"]);
  assert.equal(production.last.json.private_data.token, "token-of-second");

  const http = { fixed: [{ place: "header", name: "X-Key" }] };
  await box.seed({ name: "header", platform: "http", tools: [{ name: "a", url: production.url(), http }] });
  await set("header/a", "a-protected-value", "--private", "X-Key");
  await edit(box, "header", (_, { a }) => delete a.http);
  const items = (await box.keyring.items()).length;
  await box.ok(["secret", "remove", "header/a", "--private", "X-Key"]);
  assert.equal((await box.keyring.items()).length, items - 1);
});

test("sending again follows a renamed environment, and refuses one that has gone", async () => {
  await senler("places");
  await box.ok(["call", "places/find", "--env", "local", "--instance", "second", "--yes"]);
  const run = await lastRun(box, "places");
  await edit(box, "places", ({ environments }) => {
    rename(environments[0], "dev");
    environments.push({ name: "local", id: "another", origin: production.origin });
  });
  const [sent, atProduction] = [local.requests.length, production.requests.length];
  assert.equal((await again(run)).json.destination.name, "dev");
  assert.deepEqual([local.requests.length, local.last.json.private_data.token], [sent + 1, "token-of-second"]);

  await edit(box, "places", (_, { find }) => find.instances.pop());
  assert.equal((await again(run)).json.error.code, "instance-gone");
  await edit(box, "places", ({ environments }) => environments.shift());
  assert.equal((await again(run)).json.error.code, "environment-gone");
  assert.equal(production.requests.length, atProduction);
});

test(
  "a deleted tool's call is not sent to the tool that took its name, and the tool comes back whole",
  needs.keyringControl,
  async () => {
    const endpoint = await bridgeMock("secret-of-a");
    const a = { name: "a", url: endpoint.url("/a"), cases: [{ name: "kept" }] };
    await box.seed({ name: "bin", tools: [a, { name: "b", url: endpoint.url("/b") }] });
    await set("bin/a", "secret-of-a");
    await box.ok(["call", "bin/a"]);
    const run = await lastRun(box, "bin");
    await edit(box, "bin", (file, { b }) => {
      file.tools.shift();
      rename(b, "a");
    });
    assert.deepEqual([(await again(run)).json.error.code, endpoint.requests.length], ["history-tool-deleted", 1]);
    assert.match((await box.ok(["deleted"])).stdout, /bin\/a +kept until 20/);

    await box.ok(["backup", "bin.backup"], BACKUP);
    const other = await sandbox();
    await other.ok(["restore", box.path("bin.backup")], BACKUP);
    for (const machine of [box, other]) {
      assert.match((await machine.ok(["deleted", "--restore", "bin/a"])).stdout, /Restored as bin\/a_2/);
      await machine.ok(["test", "bin/a_2"]);
      assert.equal((await machine.run(["deleted", "--restore", "bin/a"])).code, 2);
    }
    assert.deepEqual([(await again(run)).code, endpoint.last.path, endpoint.last.verified], [0, "/a", true]);

    await edit(box, "bin", (file) => file.tools.splice(0));
    const items = (await box.keyring.items()).length;
    assert.equal((await box.run(["deleted", "bin", "--empty"])).code, 2, "not without consent");
    assert.equal((await box.ok(["deleted", "bin", "--empty", "--yes", "--json"])).json.destroyed, 2);
    assert.equal((await box.keyring.items()).length, items - 1);
  },
);

test("sending again follows a parameter's rename", async () => {
  const tool = (name) => ({
    name: "order",
    url: `${production.origin}/orders/{${name}}`,
    input_schema: { type: "object", properties: { [name]: { type: "string" } } },
    http: { method: "GET" },
  });
  await box.seed({ name: "parameters", platform: "http", tools: [tool("id")] });
  await box.ok(["call", "parameters/order", "--args", '{"id": "A-1"}']);
  const run = await lastRun(box, "parameters");
  await box.seed({ name: "parameters", platform: "http", tools: [tool("order_id")] });
  const { calls } = (await again(run)).json;
  assert.deepEqual([JSON.parse(calls[0].arguments), production.last.url], [{ order_id: "A-1" }, "/orders/A-1"]);
});

test("calls from an old backup sort by their time, and the limit drops those first", async () => {
  const [old, recent] = [await sandbox(), await sandbox()];
  const large = await mock(() => json({ content: "x".repeat(150_000) }));
  for (const [machine, name] of [
    [old, "old"],
    [recent, "recent"],
  ]) {
    await machine.seed({ name, tools: [{ name, url: large.url() }] });
    for (const _ of [1, 2]) await machine.ok(["call", `${name}/${name}`]);
  }
  await old.ok(["backup", "old.backup"], BACKUP);
  await recent.ok(["vault", "history-limit", "2"]);
  await recent.ok(["restore", old.path("old.backup")], BACKUP);
  const called = async () => (await recent.ok(["history", "--json"])).json.runs.map(({ tools }) => tools);
  assert.deepEqual(await called(), ["recent", "recent", "old", "old"]);
  await recent.ok(["call", "recent/recent"]);
  await recent.ok(["vault", "history-limit", "1", "--yes"]);
  assert.deepEqual(new Set(await called()), new Set(["recent"]));
});

test("a tool with its own authentication uses only its own secret", async () => {
  const other = await mock(() => json({}));
  const tools = [
    { name: "a", url: production.url() },
    { name: "b", url: other.url(), http: { auth: { type: "api_key_header", name: "X-Key" } } },
  ];
  const environments = [{ name: "local", origin: local.origin }];
  await box.seed({
    name: "two",
    platform: "http",
    auth: { type: "bearer" },
    environments,
    tools,
    secret: "token-of-a",
  });
  await set("two", "token-of-local", "--env", "local");
  const refused = await box.run(["call", "two/b", "--yes", "--json"]);
  assert.deepEqual([refused.json.error.code, other.requests.length], ["own-secret-missing", 0]);

  await set("two/b", "key-of-b");
  for (const name of ["a", "b"]) await box.ok(["call", `two/${name}`]);
  await box.ok(["call", "two/b", "--env", "local", "--yes"]);
  const sent = [production.last.headers.authorization, other.last.headers["x-key"], local.last.headers["x-key"]];
  assert.deepEqual(sent, ["Bearer token-of-a", "key-of-b", "key-of-b"]);

  await edit(box, "two", (_, { b }) => Object.assign(b.http, { auth: { type: "bearer" } }));
  await box.ok(["call", "two/b", "--env", "local"]);
  assert.equal(local.last.headers.authorization, "Bearer token-of-local", "alike, it takes an environment's own");
  assert.match((await set("two", "a-newer-token")).stderr, /One tool has its own authentication/);
});

test("with a file, the general variable has one meaning, and a secret that signs is never sent", async () => {
  const endpoint = await mock(() => json({}));
  const signing = { headers: [{ name: "X-Signature", value: "{signature}" }], signed: "{body}" };
  const tool = (name, type) => ({ name, url: endpoint.url(), http: type && { auth: { type } } });
  const call = (toolset, env) =>
    box.run(["call", "token", "--file", box.toolsetFile({ platform: "http", signing, ...toolset })], { env });
  const general = { TOOLDESK_SECRET: "the-signing-secret" };
  for (const toolset of [
    { auth: { type: "signature" }, tools: [tool("hook"), tool("token", "bearer")] },
    { tools: [tool("hook", "signature"), tool("token", "bearer")] },
  ]) {
    const { code, stderr } = await call(toolset, general);
    assert.deepEqual([code, /TOOLDESK_SECRET_TOKEN/.test(stderr), endpoint.requests.length], [2, true, 0]);
  }
  await call(
    { auth: { type: "signature" }, tools: [tool("token", "bearer")] },
    { ...general, TOOLDESK_SECRET_TOKEN: "a-token" },
  );
  const twins = { tools: [tool("TOKEN", "signature"), tool("token", "bearer")] };
  assert.match((await call(twins, { TOOLDESK_SECRET_TOKEN: "signs" })).stderr, /also the signing secret of "TOKEN"/);
  await call({ tools: [tool("token", "bearer")] }, { TOOLDESK_SECRET: "the-only-token" });
  assert.deepEqual(
    endpoint.requests.map(({ headers }) => headers.authorization),
    ["Bearer a-token", "Bearer the-only-token"],
  );
});

test("a waiting delivery is signed by the present recipe, and follows its environment's rename", async () => {
  const busy = await mock(() => json({}, 503));
  await senler("waiting", { execution: { mode: "background", timeout_s: 10, retry: "1d" } });
  await edit(box, "waiting", ({ environments }) => Object.assign(environments[0], { origin: busy.origin }));
  await set("waiting", "the-local-secret", "--env", "local");
  const { id } = (await box.run(["call", "waiting/find", "--env", "local", "--yes", "--json"])).json;
  await edit(box, "waiting", (file) => {
    file.signing = { headers: [{ name: "X-New", value: "{signature}" }], signed: "{body}" };
    rename(file.environments[0], "dev");
  });
  busy.handler = () => json({});
  await box.ok(["queue", "retry", String(id)]);
  assert.deepEqual(["x-new" in busy.last.headers, "x-webhook-signature" in busy.last.headers], [true, false]);
  assert.equal(busy.last.text, busy.requests[0].text);
});

for (const signal of ["SIGKILL", "SIGHUP"]) {
  test(
    `a call or a case that ${signal} cuts short is in history, and in the JUnit report, as unknown`,
    signal === "SIGHUP" ? needs.unix("SIGHUP") : {},
    async () => {
      const stuck = await mock(({ text }) => (text.includes("quick") ? json({ content: "ok" }) : hang()));
      const cases = [{ name: "quick", arguments: { quick: true } }, { name: "stuck" }];
      await box.seed({ name: signal, tools: [{ name: "a", url: stuck.url(), cases }], secret: "a-signing-secret" });
      const call = box.spawn(["call", `${signal}/a`]);
      await stuck.request(1);
      await call.stop(signal);
      assert.match((await box.ok(["history", signal])).stdout, /outcome unknown/);
      assert.match(
        (await box.ok(["history", "--show", String((await lastRun(box, signal)).id)])).output,
        /[Oo]utcome (is )?unknown/,
      );

      box.write("report.xml", "an earlier run's");
      const suite = box.spawn(["test", signal, "--junit", "report.xml"]);
      await until(() => /errors="1"/.test(box.read("report.xml")), "the first case's result");
      await suite.stop(signal);
      assert.match(
        box.read("report.xml"),
        /name="quick"[^>]*\/>[\s\S]*name="stuck"[^>]*>\s*<error message="Outcome unknown/,
      );
      const { runs } = (await box.ok(["history", signal, "--json"])).json;
      assert.deepEqual(
        runs.map(({ state }) => state),
        ["unknown", "succeeded", "unknown"],
      );
    },
  );
}

test("an id is in the file only after a rename", async () => {
  await box.seed({ name: "labels", environments: [{ name: "local", origin: local.origin }], tools: [{ name: "a" }] });
  assert.doesNotMatch(JSON.stringify(await exported(box, "labels")), /"u?id"/);
  await edit(box, "labels", ({ environments }, { a }) => [environments[0], a].map((it) => rename(it, "new")));
  const { environments, tools } = await exported(box, "labels");
  assert.deepEqual([environments[0].id, tools[0].id], ["local", "a"]);
});
