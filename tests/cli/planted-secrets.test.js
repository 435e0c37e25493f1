import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { sandbox } from "../support/index.js";
import {
  echoEndpoint,
  echoToolset,
  PLANTED,
  PLANTED_SPELLINGS,
  PLANTED_TRACE,
  PLATFORMS,
} from "../support/vault/echo.js";

const box = await sandbox();

test("the search finds every spelling", () => {
  for (const spelling of PLANTED_SPELLINGS) assert.match(JSON.stringify(spelling), PLANTED_TRACE);
});

async function runClean(args, options) {
  const result = await box.run(args, options);
  assert.doesNotMatch(
    result.output,
    PLANTED_TRACE,
    `tooldesk ${args.join(" ")}:\n${result.output.match(new RegExp(`.*(${PLANTED_TRACE.source}).*`))?.[0]}`,
  );
  assert.ok([0, 1].includes(result.code), `tooldesk ${args.join(" ")}:\n${result.output}`);
  return result;
}

/** Asks `tooldesk serve` for one call, and gives all that it printed. */
async function callThroughServer(toolset) {
  const server = box.spawn(["serve", toolset]);
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "1" } },
  });
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const [, name] = await server.waitFor(/"tools":\[\{"name":"([^"]+)"/);
  send({ id: 3, method: "tools/call", params: { name, arguments: {} } });
  await server.waitFor('"id":3');
  return (await server.stop()).output;
}

describe("a secret that the endpoint repeats in every encoding reaches no output, report or file on", {
  concurrency: 2,
}, () => {
  for (const platform of PLATFORMS) {
    test(platform, async () => {
      const endpoint = await echoEndpoint(PLANTED_SPELLINGS.join(" "));
      const [toolset, tool] = [echoToolset(platform, endpoint), `${platform}/echo`];
      await box.seed({ ...toolset, secret: PLANTED });
      const syncs = toolset.base_url !== undefined;

      for (const mode of ["succeed", "fail", "refuse", "redirect"]) {
        endpoint.mode = mode;
        const { output } = await runClean(["call", tool, "--json", "--verbose"]);
        assert.match(output, /\[secret hidden\]/, `${mode}: the echo must have arrived`);
        if (syncs) await runClean(["sync", platform, "--dry-run", "--json"]);
      }
      endpoint.mode = "succeed";
      await runClean(["call", tool, "--curl"]);
      await runClean(["call", "echo", "--json", "--file", box.toolsetFile(toolset)], {
        env: { TOOLDESK_SECRET: PLANTED },
      });
      await runClean(["check", tool, "--yes", "--json"]);
      await runClean(["test", platform, "--junit", `${platform}.xml`, "--json"]);
      assert.doesNotMatch(box.read(`${platform}.xml`), PLANTED_TRACE);
      assert.doesNotMatch(await callThroughServer(platform), PLANTED_TRACE);
      if (["agentblit", "mcp"].includes(platform)) await runClean(["resource", tool]);
      if (syncs) await runClean(["sync", platform, "--yes"]);
      await runClean(["export", platform]);

      const { runs } = (await runClean(["history", platform, "--json"])).json;
      for (const { id } of runs) await runClean(["history", "--show", String(id), "--json"]);
      assert.deepEqual((await box.ok(["history", platform, "--search", "Zq7+Xw9", "--json"])).json.runs, []);
      box.assertNotOnDisk(...PLANTED_SPELLINGS);
    });
  }
});

test("a protected value is sent, and shown nowhere, queued or not", async () => {
  const endpoint = await echoEndpoint(PLANTED_SPELLINGS.join(" "));
  const instances = [{ id: "main", configuration: {}, private_keys: ["token"] }];
  const queued = { configurable: true, instances, execution: { mode: "background", retry: "5m" } };
  await box.seed({ ...echoToolset("senler", endpoint, queued), name: "protected", secret: "a-signing-secret" });
  await box.ok(["secret", "set", "protected/echo", "--private", "token"], { stdin: PLANTED });

  const { handler } = endpoint;
  endpoint.handler = (request) => ({ ...handler(request), status: 503 });
  const { id } = (await runClean(["call", "protected/echo", "--json"])).json;
  assert.ok(endpoint.last.text.includes(JSON.stringify(PLANTED)));
  for (const args of [
    ["queue", "--json"],
    ["history", "--show", String(id)],
    ["call", "protected/echo", "--dry-run", "--curl"],
    ["export", "protected"],
  ]) {
    await runClean(args);
  }
  box.assertNotOnDisk(...PLANTED_SPELLINGS);
});
