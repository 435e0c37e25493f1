import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { hang, json, mock, needs, sandbox, senlerMock, until } from "../support/index.js";

const SECRET = "canary-signing-secret";
const busy = () => json({ error: "busy" }, 503);

async function shop(mode, handler, more = {}) {
  const box = await sandbox();
  const endpoint = await senlerMock(SECRET, handler);
  const tool = { name: "refund", url: endpoint.url(), execution: { mode, timeout_s: 120, retry: "5m" }, ...more };
  await box.seed({ platform: "senler", secret: SECRET, tools: [tool] });
  const pending = async () => (await box.ok(["queue", "--json"])).json.deliveries;
  return { box, endpoint, tool, pending };
}

function assertOneEvent(endpoint, count) {
  assert.equal(endpoint.requests.length, count);
  for (const { text, headers, verified } of endpoint.requests) {
    assert.deepEqual(
      [text, headers["x-webhook-event-id"], verified],
      [endpoint.last.text, endpoint.last.json.event_id, true],
    );
  }
}

// Five of these wait for a real second attempt, 15 seconds after the first.
describe("the queue", { concurrency: true }, () => {
  test("a process killed between attempts is resumed by another, with the same event", async () => {
    const { box, endpoint, pending } = await shop("wait_result", ({ index }) =>
      index === 0 ? busy() : json({ done: 1 }),
    );
    const waiting = await box.spawn(["call", "shop/refund"]);
    await waiting.waitFor("attempt 1 of 5");
    await waiting.stop("SIGKILL");
    assert.equal((await pending()).length, 1);
    const [ended] = (await box.ok(["queue", "run", "--json"])).json.ended;
    assert.equal(ended.model_text, '{"done":1}');
    assertOneEvent(endpoint, 2);
    assert.notEqual(endpoint.requests[0].headers["x-webhook-signature"], endpoint.last.headers["x-webhook-signature"]);
  });

  test(
    "a delivery is put off while the keyring is away, and its arguments stay masked",
    needs.keyringControl,
    async () => {
      const { box, endpoint, pending } = await shop("wait_result", busy);
      await box.ok(["secret", "set", "shop/refund"], { stdin: SECRET });
      const waiting = await box.spawn([
        "call",
        "shop/refund",
        "--args",
        JSON.stringify({ note: SECRET }),
        "--no-validate",
      ]);
      await waiting.waitFor("attempt 1 of 5");
      await waiting.stop("SIGKILL");
      const runner = await box.spawn(["queue", "run"], { env: { TOOLDESK_LOG: box.write("log", "") } });
      await until(() => box.read("log").includes("vault_open"));
      await box.keyring.stop();
      await runner.waitFor(/tried again shortly.*\n.*keyring/);
      await runner.stop("SIGKILL");
      await box.keyring.start();
      const [{ id }] = await pending();
      const { stdout } = await box.ok(["history", "--show", `${id}`, "--json"]);
      assert.match(stdout, /queue-postponed/);
      assert.doesNotMatch(stdout, /canary/);
      assert.equal(endpoint.requests.length, 1);
    },
  );

  test("an attempt cut short by a kill has an unknown outcome, and the event goes on", async () => {
    const { box, endpoint } = await shop("wait_result", ({ index }) => (index === 0 ? hang() : json({})));
    const waiting = await box.spawn(["call", "shop/refund"]);
    await endpoint.request(1);
    await waiting.stop("SIGKILL");
    assert.match((await box.ok(["queue"])).stdout, /Outcome unknown/);
    const [ended] = (await box.ok(["queue", "run", "--json"])).json.ended;
    assert.deepEqual(
      ended.exchanges.map(({ outcome }) => outcome.type),
      ["unknown", "replied"],
    );
    assertOneEvent(endpoint, 2);
  });

  test("a waiting call and three runners send each attempt once", async () => {
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 1000, json({ done: 1 })));
    const { box, endpoint } = await shop("wait_result", ({ index }) => (index === 0 ? busy() : slowly()));
    const waiting = box.ok(["call", "shop/refund"]);
    await endpoint.request(1);
    await Promise.all([1, 2, 3].map(() => box.ok(["queue", "run"])));
    assert.equal((await waiting).stdout, '{"done":1}\n');
    assertOneEvent(endpoint, 2);
  });

  test("a runner that is interrupted with deliveries left reports no success", needs.signals, async () => {
    const { box, endpoint } = await shop("background", busy);
    await box.run(["call", "shop/refund"]);
    const runner = await box.spawn(["queue", "run"]);
    await endpoint.request(2);
    await runner.stop("SIGINT");
    const { code, stderr } = await runner.result();
    assert.ok(code === 1 && stderr.includes("still queued: 1"), stderr);
  });

  test("a waiting call gets the whole of a long reply that another process fetched", async () => {
    const long = `${"a".repeat(1_500_000)}z`;
    const { box, endpoint, pending } = await shop(
      "wait_result",
      ({ index }) => (index === 0 ? busy() : { body: long }),
      {
        execution: { mode: "wait_result", retry: "1d" },
      },
    );
    const waiting = await box.spawn(["call", "shop/refund", "--json"]);
    await waiting.waitFor("attempt 1 of 12");
    const [{ id }] = await pending();
    await until(async () => (await box.run(["queue", "retry", String(id)])).code === 0, "the other process's attempt");
    assert.equal((await box.ok(["history", "--show", String(id), "--json"])).json.model_text.length, 2 ** 20);
    const { code, json } = await waiting.result();
    assert.ok(code === 0 && json.model_text === long);
    assert.ok(json.findings.every((finding) => finding.code !== "history-cut"));
    assertOneEvent(endpoint, 2);
  });

  test("a background call returns after its first attempt, frozen, and can be retried, played out or cancelled", async () => {
    const instances = [{ id: "main", configuration: { account: "a-1" }, private_keys: ["token"] }];
    const { box, endpoint, tool, pending } = await shop("background", ({ text }) => ({ status: 503, body: text }), {
      configurable: true,
      instances,
    });
    await box.ok(["secret", "set", "shop/refund", "--private", "token"], { stdin: "canary-protected-value" });
    const first = await box.run(["call", "shop/refund", "--json"]);
    assert.deepEqual([first.code, first.json.state, first.json.model_text], [1, "queued", null]);
    assert.match(first.output, /model reads nothing/);
    assert.match(first.stderr, /still queued/);
    assert.deepEqual(endpoint.last.json.private_data, { token: "canary-protected-value" });

    await box.ok([
      "import",
      await box.toolsetFile({ platform: "senler", tools: [{ ...tool, url: endpoint.url("/moved") }] }),
    ]);
    await box.run(["queue", "retry", String(first.json.id)]);
    const played = await box.run(["queue", "fast-forward", String(first.json.id), "--json"]);
    assert.deepEqual([played.json.state, endpoint.last.path], ["failed", "/tool"]);
    assertOneEvent(endpoint, played.json.exchanges.length);
    assert.ok(played.json.exchanges.length >= 5 && !played.output.includes("canary"));

    const second = await box.run(["call", "shop/refund", "--json"]);
    assert.equal((await box.ok(["queue", "cancel", String(second.json.id), "--json"])).json.state, "cancelled");
    assert.deepEqual(await pending(), []);
  });

  test("Retry now sends after a kill, but never for a blocked tool or with another secret", async () => {
    const { box, endpoint, tool, pending } = await shop("background", ({ index }) => (index === 0 ? hang() : busy()));
    const environments = [{ name: "local", origin: endpoint.origin }];
    await box.seed({ platform: "senler", environments, tools: [tool] });
    await box.ok(["secret", "set", "shop", "--env", "local"], { stdin: SECRET });
    const killed = box.spawn(["call", "shop/refund", "--env", "local"]);
    await endpoint.request(1);
    await killed.stop("SIGKILL");
    const retry = ["queue", "retry", String((await pending())[0].id)];
    await box.run(retry);
    assertOneEvent(endpoint, 2);

    await box.ok(["secret", "remove", "shop", "--env", "local"]);
    assert.match((await box.run(retry)).stderr, /not sent with another/);
    await box.seed({ platform: "senler", environments, tools: [{ ...tool, permission: "blocked" }] });
    assert.match((await box.run(retry)).stderr, /is blocked/);
    assertOneEvent(endpoint, 2);
  });

  test("a queued batch is not sent again once any of its tools is blocked", async () => {
    const [box, endpoint] = [await sandbox(), await mock(busy)];
    const queued = { url: endpoint.url(), execution: { mode: "background" }, retries: { count: 2, delay_s: 600 } };
    const tools = (permission) => [
      { name: "first", ...queued },
      { name: "second", ...queued, permission },
    ];
    await box.seed({ platform: "vapi", tools: tools("always_allow") });
    const { id } = (await box.run(["call", "shop/first", "--and", "second={}", "--json"])).json;
    await box.seed({ platform: "vapi", tools: tools("blocked") });
    assert.match((await box.run(["queue", "retry", String(id)])).stderr, /second.* is blocked/);
    assert.equal(endpoint.requests.length, 1);
  });

  test("deleting the tool cancels its deliveries", async () => {
    const { box, pending } = await shop("background", busy);
    await box.run(["call", "shop/refund"]);
    await box.ok([
      "import",
      await box.toolsetFile({ platform: "senler", tools: [{ name: "other" }] }),
      "--prune",
      "--yes",
    ]);
    assert.deepEqual(await pending(), []);
    assert.equal((await box.ok(["history", "--json"])).json.runs[0].state, "cancelled");
  });

  test("with a file, a background call runs its window in the foreground", async () => {
    const { box, endpoint, tool } = await shop("background", ({ index }) => (index < 4 ? busy() : json({})));
    const file = await box.toolsetFile({ platform: "senler", tools: [tool] });
    await box.ok(["call", "refund", "--file", file, "--fast-forward"], { env: { TOOLDESK_SECRET: SECRET } });
    assertOneEvent(endpoint, 5);
  });
});
