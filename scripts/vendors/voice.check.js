// Fails if an export for Vapi, Retell or ElevenLabs, or a request that Tooldesk sends as Vapi or Retell, does not have
// the type that the vendor's SDK gives it, or if Retell's SDK does not verify the signature.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { oddSchemas } from "./odd-schemas.js";
import { typeErrors } from "./type-errors.js";

const [program, sdks] = process.argv.slice(2).map((path) => resolve(path));
// Inside the SDKs' folder, where tsc finds them.
const folder = mkdtempSync(join(sdks, "voice-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const require = createRequire(join(sdks, "package.json"));
const SAMPLES = join(import.meta.dirname, "../../src-tauri/crates/core/tests/formats/samples");

const TYPES = `
import type { Vapi } from "@vapi-ai/server-sdk";
import type Retell from "retell-sdk";
import type { ToolRequestModel } from "@elevenlabs/elevenlabs-js/serialization/types/ToolRequestModel";

// Vapi's generator made objects of a plan's type and statuses, whose own comments call them "fixed" and status codes.
type Plan = Omit<Vapi.BackoffPlan, "type" | "excludedStatusCodes"> & { type: "fixed" | "exponential"; excludedStatusCodes?: number[] };
type WithPlan<T> = Omit<T, "backoffPlan"> & { backoffPlan?: Plan };
// Its type for a schema lacks "value", by which the dashboard fixes a request's header or property.
type Valued = Omit<Vapi.JsonSchema, "properties"> & { properties?: Record<string, Vapi.JsonSchema & { value?: string }> };
type VapiTool =
  | (Omit<Vapi.CreateToolsRequest.Function, "server"> & { server?: WithPlan<Vapi.Server> })
  | (Omit<WithPlan<Vapi.CreateToolsRequest.ApiRequest>, "headers" | "body"> & { headers?: Valued; body?: Valued });
type RetellTool = Retell.ConversationFlowCreateParams.CustomTool;
type RetellLlmTool = Retell.LlmCreateParams.CustomTool;
type ElevenLabsTool = ToolRequestModel.Raw;

type VapiRequest = { message: Vapi.ServerMessageToolCalls };
type Call = Omit<Vapi.ToolCall, "function"> & { function: Omit<Vapi.ToolCallFunction, "arguments"> & { arguments: object } };
type VapiRequestWithObjects = {
  message: Omit<Vapi.ServerMessageToolCalls, "toolCallList" | "toolWithToolCallList"> & {
    toolCallList: Call[];
    toolWithToolCallList: (Omit<Vapi.ServerMessageToolCallsToolWithToolCallListItem.Function, "toolCall"> & { toolCall: Call })[];
  };
};
type RetellRequest = { name: string; call: Retell.CallResponse; args: object };
`;
const TOOL_TYPES = { vapi: "VapiTool", retell: "RetellLlmTool", elevenlabs: "ElevenLabsTool" };

async function tooldesk(args, env = {}) {
  const options = { maxBuffer: 2 ** 30, env: { ...process.env, ...env } };
  const run = promisify(execFile)(program, [...args, "--json"], options);
  const { stdout } = await run.catch((failure) => (failure.code === 1 ? failure : Promise.reject(failure)));
  return JSON.parse(stdout);
}

function toolsetFile(name, toolset) {
  const path = join(folder, `${name}.json`);
  writeFileSync(path, JSON.stringify({ tooldesk: 1, name, ...toolset }));
  return path;
}

function inputs() {
  const ofVendors = Object.keys(TOOL_TYPES).flatMap((vendor) =>
    readdirSync(join(SAMPLES, vendor)).flatMap((name) => (name.endsWith(".json") ? join(SAMPLES, vendor, name) : [])),
  );
  const tools = oddSchemas(300).map((input_schema, at) => ({ name: `odd_${at}`, url: "https://a.test", input_schema }));
  const odd = ["custom", "http"].map((platform) => toolsetFile(`odd-${platform}`, { platform, tools }));
  const own = [...ofVendors, join(SAMPLES, "toolset.yaml"), ...odd];
  if (!process.env.TOOLDESK_TEST_DATA) {
    console.log("The public corpus is skipped: TOOLDESK_TEST_DATA is not set.");
    return own;
  }
  const corpus = join(process.env.TOOLDESK_TEST_DATA, "corpus");
  const lines = readFileSync(join(corpus, "MANIFEST.tsv"), "utf8").trim().split("\n").slice(1);
  return [...own, ...lines.map((line) => join(corpus, line.split("\t")[0]))];
}

/** Each exported tool, but those whose method was reported as one that the vendor does not have. */
async function exportedTools() {
  const rows = [];
  for (const path of inputs()) {
    for (const [format, usual] of Object.entries(TOOL_TYPES)) {
      const { text, findings } = await tooldesk(["convert", path, "--format", format, "--yes"]);
      const refused = new Set(findings.filter((it) => it.code === "voice-method").map((it) => it.tool));
      const tools = JSON.parse(text);
      assert.ok(tools.length > 0, `${path} has no tool as ${format}`);
      for (const value of tools.filter((tool) => !refused.has((tool.tool_config ?? tool).name))) {
        rows.push({ group: `${format} export`, where: path, type: value.tool_id ? "RetellTool" : usual, value });
      }
    }
  }
  return rows;
}

/** The request that one real call makes, to a server on loopback. */
async function capture(toolset, env) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  let captured;
  server.on("request", async (request, response) => {
    captured = { headers: request.headers, body: await text(request) };
    response.end("{}");
  });
  const tools = [{ name: "book", url: `http://127.0.0.1:${server.address().port}/` }];
  const file = toolsetFile("calls", { ...toolset, tools });
  const result = await tooldesk(["call", "--file", file, "book", "--args", '{"day": "Пятница \\"13\\""}'], env);
  server.close();
  assert.ok(captured, JSON.stringify(result));
  return captured;
}

const KEY = "key_0123456789abcdef";
const retell = await capture({ platform: "retell" }, { TOOLDESK_SECRET: KEY });
const verify = (body, key) => require("retell-sdk").verify(body, key, retell.headers["x-retell-signature"]);
assert.equal(await verify(retell.body, KEY), true, "retell-sdk refuses our signature");
assert.equal(await verify(retell.body, `${KEY}0`), false, "retell-sdk takes a wrong key");
assert.equal(await verify(`${retell.body} `, KEY), false, "retell-sdk takes another body");
console.log("retell-sdk verifies the call, and refuses a wrong key and another body.");

const vapi = async (envelope_variant) => JSON.parse((await capture({ platform: "vapi", envelope_variant })).body);
const request = (where, type, value) => ({ group: "requests", where, type, value });
const requests = [
  request("Vapi's nested-text", "VapiRequest", await vapi("nested-text")),
  request("Vapi's default", "VapiRequestWithObjects", await vapi("")),
  request("Retell's", "RetellRequest", JSON.parse(retell.body)),
];
const tools = await exportedTools();

// Each of these must be refused, or the check could not fail.
const first = (format) => tools.find((row) => row.group === `${format} export`);
const spoilt = (row, change) => ({ ...row, group: "controls", value: { ...row.value, ...change } });
const deep = { type: "object", properties: { a: { type: "integer", minimum: 1 } } };
const controls = [
  spoilt(first("vapi"), { orgId: "x" }),
  spoilt(first("vapi"), { function: { name: "a", parameters: deep } }),
  spoilt(first("retell"), { method: "HEAD" }),
  spoilt(first("elevenlabs"), {
    tool_config: { ...first("elevenlabs").value.tool_config, api_schema: { url: "", request_body_schema: deep } },
  }),
  spoilt({ ...requests[1], type: "VapiRequest" }, {}),
  spoilt(requests[2], { call: { ...requests[2].value.call, call_status: "lost" } }),
];

const rows = [...requests, ...tools, ...controls];
const errors = await typeErrors(folder, TYPES, rows);
const table = {};
for (const [at, { group, where, type, value }] of rows.entries()) {
  table[group] ??= { checked: 0, "refused by tsc": 0 };
  table[group].checked += 1;
  table[group]["refused by tsc"] += Number(errors.has(at));
  if (errors.has(at) === (group === "controls")) continue;
  console.error(
    `${where} as ${type}: ${errors.get(at) ?? "a control passed"}\n${JSON.stringify(value).slice(0, 1000)}\n`,
  );
  process.exitCode = 1;
}
console.table(table);
