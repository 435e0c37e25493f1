import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { OLD_SECRET, SECRET, unpassed } from "../support/checkup.js";
import { HOSTILE, RUNTIMES, startHandler } from "../support/handlers.js";
import { sandbox } from "../support/index.js";

const box = await sandbox({ keyring: false });
const start = (lang, toolset) => startHandler(box, lang, toolset);

const header = (name, value) => ({ name, value });
const RECIPES = [
  {
    headers: [header("X-Id", "{id}"), header("X-Signature", "t={timestamp},v1={signature}")],
    signed: '{id}\n{method} {path}\n{timestamp}"é{x y}{body}',
    algorithm: "hmac-sha512",
    encoding: "base64",
    key: "base64",
    timestamp: "iso8601",
    secrets: [`whsec_${btoa(SECRET)}`, btoa(OLD_SECRET)],
    skipped: {},
  },
  {
    headers: [header("X-Time", "{timestamp}"), header("X-Signature", "(v1)+{signature}")],
    signed: "{body}{timestamp}{id}",
    algorithm: "hmac-sha1",
    encoding: "hex-upper",
    key: "hex",
    timestamp: "milliseconds",
    secrets: ["00ff00ff00ff00ff", "11ee11ee11ee11ee"],
    skipped: { "event-id": "skip" },
  },
  {
    headers: [header("X-Signature", "{signature}")],
    signed: "{body}",
    algorithm: "hmac-sha384",
    encoding: "base64-url",
    skipped: { stale: "skip", "event-id": "skip" },
  },
];

const RICH_SCHEMA = {
  type: "object",
  $defs: { size: { type: "integer", enum: [1, 2] } },
  properties: {
    code: { type: "string", pattern: "^[A-Z]\\-?\\d+$", minLength: 2, maxLength: 4 },
    size: { $ref: "#/$defs/size" },
    price: { type: "number", exclusiveMinimum: 0, maximum: 10 },
    note: { anyOf: [{ type: "string" }, { type: "null" }] },
    tags: { type: "array", items: { const: "x" }, minItems: 1, maxItems: 2, uniqueItems: false },
    gift: { allOf: [{ type: ["boolean", "null"] }], default: true },
    count: { oneOf: [{ type: "integer", minimum: 1, exclusiveMaximum: 5 }] },
  },
  required: ["code"],
  additionalProperties: false,
};
const GOOD = [{}, { size: 2, price: 10, note: null, tags: ["x"], gift: false, count: 4 }];
const BAD = [
  ...["a1", "A1234", undefined].map((code) => ({ code })),
  ...[3, true, 1.5].map((size) => ({ size })),
  ...[0, 11, "1"].map((price) => ({ price })),
  ...[[], ["y"], ["x", "x", "x"]].map((tags) => ({ tags })),
  ...[{ note: 1 }, { gift: 0 }, { count: 0 }, { count: 5 }, { constructor: 1 }],
];

for (const lang of Object.keys(RUNTIMES)) {
  for (const platform of ["bridgemcp", "agentblit"]) {
    test(`${lang}: the ${platform} handler passes every probe`, async () => {
      const { tooldesk, stop } = await start(lang, { platform });
      assert.deepEqual(unpassed(await tooldesk("check", "lookup")), {});
      await stop();
    });
  }

  test(`${lang}: by an assumed recipe, the Senler handler opens with a warning, and only that keeps it from passing`, async () => {
    const { code, tooldesk, stop } = await start(lang, { platform: "senler" });
    assert.match(code.split("\n")[0], /WARNING.*ASSUMED/);
    const { probes } = await tooldesk("check", "lookup");
    assert.deepEqual(
      [...new Set(probes.filter(({ result }) => result !== "pass").map((probe) => probe.code))],
      ["proof-assumed"],
    );
    await stop();
  });

  for (const { secrets, skipped, ...signing } of RECIPES) {
    test(`${lang}: the Senler handler follows an edited recipe (${signing.algorithm})`, async () => {
      const { code, tooldesk, stop } = await start(lang, { platform: "senler", signing, secrets });
      assert.doesNotMatch(code, /ASSUMED/);
      assert.deepEqual(unpassed(await tooldesk("check", "lookup")), skipped);
      await stop();
    });
  }

  test(`${lang}: the handler validates as the schema does, and says what it leaves out`, async () => {
    const cases = [
      ...GOOD.map((more) => ({ arguments: { code: "A1", ...more } })),
      ...BAD.map((more) => ({
        arguments: { code: "A1", ...more },
        validate: false,
        expect: { ok: false, status: 200, contains: `arguments.${Object.keys(more)[0]}` },
      })),
    ];
    const { findings, tooldesk, stop } = await start(lang, { tool: { input_schema: RICH_SCHEMA, cases } });
    const report = await tooldesk("test");
    assert.deepEqual(
      report.cases.filter(({ result }) => result !== "pass"),
      [],
    );
    assert.match(findings[0].message, /leaves out: uniqueItems\./);
    await stop();
  });

  test(`${lang}: names and descriptions stay text, whatever they hold`, async () => {
    const properties = { [HOSTILE]: { type: "string", enum: [HOSTILE] }, ["__proto__"]: { type: "null" } };
    const input_schema = { type: "object", description: HOSTILE, properties, required: [HOSTILE] };
    const tool = { description: HOSTILE, input_schema };
    const connector = await start(lang, { platform: "agentblit", tool });
    const listed = await fetch(`${connector.origin}/api/1.0/tools/list`, { headers: { "x-api-key": SECRET } });
    assert.deepEqual((await listed.json()).tools[0].function, {
      name: "lookup",
      description: HOSTILE,
      parameters: input_schema,
    });
    await connector.stop();

    const bridge = await start(lang, { ids: { org_id: HOSTILE }, tool });
    assert.deepEqual(unpassed(await bridge.tooldesk("check", "lookup")), {});
    await bridge.stop();
    assert.ok(!existsSync(box.path("broken")));
  });
}

test("a handler does not start without its secret, and a file is not replaced without consent", async () => {
  const file = box.toolsetFile({ tools: [{ name: "lookup" }] });
  for (const [program, name] of Object.values(RUNTIMES)) {
    await box.ok(["handler", "lookup", "--file", file, "-o", `new-${name}`]);
    const { code, stderr } = await box.exec(program, [`new-${name}`], { env: { PORT: "0" } });
    assert.equal(code, 1);
    assert.match(stderr, /Set TOOLDESK_SECRET/);
  }
  box.write("mine.py", "# my work");
  assert.equal((await box.run(["handler", "lookup", "--file", file, "-o", "mine.py"])).code, 2);
  assert.equal(box.read("mine.py"), "# my work");
});

test("a platform without handler code says which have it", async () => {
  const { code, stderr } = await box.run([
    "handler",
    "a",
    "--file",
    box.toolsetFile({ platform: "mcp", tools: [{ name: "a" }] }),
  ]);
  assert.equal(code, 2);
  assert.match(stderr, /Custom, Vapi, Retell, BridgeMCP, Senler, AgentBlit/);
});
