import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, sandbox, verifiesBridge } from "../support/index.js";

const box = await sandbox();
const set = (owner, value, ...more) => box.ok(["secret", "set", owner, ...more], { stdin: value });

test("a reply that repeats another tool's secret does not show it", async () => {
  const endpoint = await mock(() => ({ status: 500, body: "config: canary-of-a canary-of-b" }));
  await box.seed({ name: "pair", tools: ["a", "b"].map((name) => ({ name, url: endpoint.url() })) });
  await set("pair/a", "canary-of-a");
  await set("pair/b", "canary-of-b");
  assert.match((await box.run(["call", "pair/a"])).stdout, /config: \[secret hidden\] \[secret hidden\]/);
});

test("an environment's secret is not set by a tool's name, and only a secret that is set can be removed", async () => {
  const endpoint = await mock(() => json({}));
  const environments = [{ name: "local", origin: endpoint.origin }];
  await box.seed({ name: "strict", environments, tools: [{ name: "t", url: endpoint.url(), signed: true }] });
  assert.equal((await box.run(["secret", "set", "strict/t", "--env", "local"], { stdin: "a-long-secret" })).code, 2);
  assert.equal((await box.run(["secret", "remove", "strict"])).code, 2);
  assert.equal((await box.run(["secret", "end-rotation", "strict", "--env", "lcoal"])).code, 2);
  assert.deepEqual([(await box.run(["call", "strict/t"])).code, endpoint.requests.length], [2, 0]);
});

test("replacing a key is no consent to the host that an import brought in", async () => {
  const [home, other] = [await mock(), await mock()];
  const toolset = { name: "moved", platform: "http", auth: { type: "bearer" } };
  await box.seed({ ...toolset, secret: "the-first-token", tools: [{ name: "t", url: home.url() }] });
  await box.seed({ ...toolset, secret: "the-second-token", tools: [{ name: "t", url: other.url() }] });
  assert.deepEqual([(await box.run(["call", "moved/t"])).code, other.requests.length], [2, 0]);
});

test("mending a typo during a rotation keeps the real previous secret", async () => {
  const endpoint = await mock(() => json({ content: "ok" }));
  await box.seed({ name: "rotated", secret: "the-old-secret", tools: [{ name: "t", url: endpoint.url() }] });
  await set("rotated", "the-nwe-secret");
  assert.match((await set("rotated", "the-new-secret")).stderr, /rotation is still open/);
  await box.run(["check", "rotated/t", "--yes"]);
  const used = (secret) => endpoint.requests.some((request) => verifiesBridge(request, secret));
  assert.deepEqual(["the-old-secret", "the-nwe-secret", "the-new-secret"].map(used), [true, false, true]);
});

test("cases say when they go unsigned, and an empty variable is a missing secret", async () => {
  const endpoint = await mock(() => json({}));
  const file = box.toolsetFile({ name: "ci", tools: [{ name: "t", url: endpoint.url(), cases: [{ name: "one" }] }] });
  assert.equal((await box.run(["test", "--file", file], { env: { TOOLDESK_SECRET: "" } })).code, 2);
  assert.equal(endpoint.requests.length, 0);
  assert.match((await box.ok(["test", "--file", file])).stderr, /request is unsigned/);
});
