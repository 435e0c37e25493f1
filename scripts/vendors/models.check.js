// Fails if a request to a model, or a reply of the mock, does not have the type that the vendor's SDK gives it, or if the SDK and Tooldesk read
// one of the mock's replies or errors differently. The follow-ups are the samples that core's `chat` test keeps current.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { APIS, MODEL, modelMock, modelReply } from "../../tests/support/models.js";
import { clients, refusals } from "./model-clients.js";

const [program, sdks] = process.argv.slice(2).map((path) => resolve(path));
// Inside the SDKs' folder, where tsc finds them.
const folder = mkdtempSync(join(sdks, "models-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const CORE_TESTS = join(import.meta.dirname, "../../src-tauri/crates/core/tests");
const SHOP = join(CORE_TESTS, "chat/samples/toolset.yaml");
const KEY = "sk-test-4f9Xq2LmZ8rT";

const calls = [
  { name: "get_order", arguments: { id: 7 } },
  { name: "ping", arguments: {} },
];
// By prompt: the mock's answer, our words for it, and what each vendor's SDK calls it.
const BAD = ["BadRequestError", "BadRequestError", "INVALID_ARGUMENT"];
const CASES = {
  calls: [{ text: "Сейчас.", calls }, null, ["tool_calls", "tool_use", "STOP"]],
  text: [{ text: "Hello." }, null, ["stop", "end_turn", "STOP"]],
  cut: [{ text: "Your ord", cutOff: true }, "cut off", ["length", "max_tokens", "MAX_TOKENS"]],
  refusal: [{ refusal: "No." }, "declined", ["refusal", "refusal", "SAFETY"]],
  key: [{ error: "key" }, "refused the key", ["AuthenticationError", "AuthenticationError", "INVALID_ARGUMENT"]],
  model: [{ error: "model" }, "does not know", ["NotFoundError", "NotFoundError", "NOT_FOUND"]],
  quota: [{ error: "quota" }, "is spent", ["RateLimitError", "BadRequestError", "RESOURCE_EXHAUSTED"]],
  limit: [{ error: "rate_limit" }, "still held", ["RateLimitError", "RateLimitError", "RESOURCE_EXHAUSTED"]],
  busy: [{ error: "overloaded" }, "still overloaded", ["InternalServerError", "OverloadedError", "UNAVAILABLE"]],
  server: [{ error: "server" }, "server failed", ["InternalServerError", "InternalServerError", "INTERNAL"]],
  context: [{ error: "context" }, "do not fit", BAD],
  definition: [{ error: "definition", name: "get_order" }, "refused the definition", BAD],
};
const server = await modelMock(({ prompt }) => CASES[prompt][0], { key: KEY });

async function tooldesk(args, env) {
  const options = { env: { ...process.env, ...env, TOOLDESK_LANG: "en" }, maxBuffer: 2 ** 30 };
  const run = promisify(execFile)(program, [...args, "--json"], options);
  return JSON.parse((await run.catch((failure) => (failure.stdout ? failure : Promise.reject(failure)))).stdout);
}

const ask = (api, file, prompt) =>
  tooldesk(["try", "--file", file, "--prompt", prompt, "--system", "Be brief."], server.env(api));

const HEADERS = ["content-type", "authorization", "x-api-key", "x-goog-api-key", "anthropic-version"];
const head = ({ method, url, headers }) => [method, url, ...HEADERS.map((name) => headers[name])];

for (const [at, api] of APIS.entries()) {
  const prompts = Object.keys(CASES);
  const read = await clients(sdks, server.origin)[api](prompts.map((prompt) => ({ key: KEY, model: MODEL, prompt })));
  const headOfSdk = head(server.last);
  for (const [index, prompt] of prompts.entries()) {
    const [[, named, names], theirs, where] = [CASES[prompt], read[index], `${api}: ${prompt}`];
    const report = await ask(api, SHOP, prompt);
    const [ours] = report.trials[0].runs;
    assert.deepEqual(head(server.last), headOfSdk, where);
    assert.equal(theirs.error ?? theirs.stop, names[at], where);
    const said = JSON.stringify([ours.reasons, report.findings]);
    assert.ok(named ? said.includes(named) : ours.verdict !== "error", `${where}: ${said}`);
    if (theirs.error) {
      const words = theirs.words.replace(KEY, "[secret hidden]").replace(/^\* /, "").trim();
      assert.ok(said.includes(words), `${where}: ${said} lacks ${words}`);
    } else {
      const chosen = ours.calls.map((call) => ({ name: call.tool, arguments: JSON.parse(call.arguments) }));
      assert.deepEqual([ours.text, chosen, ours.usage], [theirs.text, theirs.calls, theirs.usage], where);
    }
  }
  console.log(`${api}: the SDK and Tooldesk read ${prompts.length} replies and errors alike.`);
}

const files = [SHOP, join(CORE_TESTS, "formats/samples/toolset.yaml")];
const [requests, replies] = [[], []];
for (const api of APIS) {
  for (const file of files) {
    const before = server.requests.length;
    await ask(api, file, "text");
    requests.push({ api, kind: "request", where: file, body: server.requests[before].json });
  }
  const samples = JSON.parse(readFileSync(join(CORE_TESTS, `chat/samples/${api}.requests.json`), "utf8"));
  requests.push(...Object.entries(samples).map(([where, body]) => ({ api, kind: "request", where, body })));
  for (const [where, [answer]] of Object.entries(CASES).filter(([, [answer]]) => !answer.error)) {
    replies.push({ api, kind: "reply", where, body: JSON.parse(modelReply(api, answer).body) });
  }
}

// Each of these must be refused, or the check could not fail.
const spoilt = (api, right, wrong) => {
  const { body } = requests.find((it) => it.api === api && it.where === "follow_up");
  return {
    api,
    kind: "request",
    where: wrong,
    body: JSON.parse(JSON.stringify(body).replace(right, wrong)),
    isControl: true,
  };
};
const rows = [
  ...requests,
  ...replies,
  spoilt("openai", "tool_call_id", "call_id"),
  spoilt("openai", '"parameters"', '"input_schema"'),
  spoilt("anthropic", "tool_use_id", "tool_call_id"),
  spoilt("anthropic", "max_tokens", "most_tokens"),
  spoilt("gemini", "functionResponse", "functionResult"),
  spoilt("gemini", '"parameters"', '"input_schema"'),
];
for (const [at, refusal] of (await refusals(sdks, folder, rows)).entries()) {
  const { api, where, isControl = false } = rows[at];
  assert.equal(refusal !== null, isControl, `${api}, ${where}: ${refusal ?? "a control passed"}`);
}
console.log(
  `The SDKs' types take ${requests.length} requests and ${replies.length} replies, and refuse the spoilt ones.`,
);
