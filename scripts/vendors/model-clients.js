// Each model vendor's SDK as a client of a mock, and as a judge of requests and replies.

import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { typeErrors } from "./type-errors.js";

const TYPES = `
import type OpenAI from "openai";
import type Anthropic from "@anthropic-ai/sdk";
type openai_request = OpenAI.ChatCompletionCreateParamsNonStreaming;
type openai_reply = OpenAI.ChatCompletion;
type anthropic_request = Anthropic.MessageCreateParamsNonStreaming;
type anthropic_reply = Anthropic.Message;
`;

async function gemini(sdks, args, input) {
  const script = join(import.meta.dirname, "gemini-client.py");
  const run = promisify(execFile)(join(sdks, "python/bin/python"), [script, ...args], { maxBuffer: 2 ** 30 });
  run.child.stdin.end(JSON.stringify(input));
  return JSON.parse((await run).stdout);
}

/** For each `{ api, kind, body }` of a request or a reply, why the vendor's types refuse it, or null. */
export async function refusals(sdks, folder, messages) {
  const [ofGemini, typed] = [true, false].map((wanted) => messages.filter((it) => (it.api === "gemini") === wanted));
  const rows = typed.map(({ api, kind, body }) => ({ type: `${api}_${kind}`, value: body }));
  const [errors, reasons] = await Promise.all([typeErrors(folder, TYPES, rows), gemini(sdks, ["refusals"], ofGemini)]);
  return messages.map((it) => errors.get(typed.indexOf(it)) ?? reasons[ofGemini.indexOf(it)] ?? null);
}

/** By API: for each `{ key, model, prompt }`, the SDK's `{ stop, text, calls, usage }` or `{ error, words }`. */
export function clients(sdks, origin) {
  const require = createRequire(join(sdks, "package.json"));
  const [{ OpenAI }, { Anthropic }] = [require("openai"), require("@anthropic-ai/sdk")];
  const failure = (error) => ({ error: error.constructor.name, words: (error.error.error ?? error.error).message });
  const each = (ask) => (questions) => Promise.all(questions.map((it) => ask(it).catch(failure)));
  const messages = (content) => [{ role: "user", content }];
  return {
    openai: each(async ({ key, model, prompt }) => {
      const client = new OpenAI({ apiKey: key, baseURL: `${origin}/v1`, maxRetries: 0 });
      const { choices, usage } = await client.chat.completions.create({ model, messages: messages(prompt) });
      const [{ message, finish_reason }] = choices;
      const calls = (message.tool_calls ?? []).map((call) => call.function);
      return {
        stop: message.refusal ? "refusal" : finish_reason,
        text: message.content ?? "",
        calls: calls.map((call) => ({ name: call.name, arguments: JSON.parse(call.arguments) })),
        usage: { input: usage.prompt_tokens, output: usage.completion_tokens },
      };
    }),
    anthropic: each(async ({ key, model, prompt }) => {
      const client = new Anthropic({ apiKey: key, authToken: null, baseURL: origin, maxRetries: 0 });
      const request = { model, max_tokens: 100, messages: messages(prompt) };
      const { content, stop_reason, usage } = await client.messages.create(request);
      const blocks = (type) => content.filter((block) => block.type === type);
      const cached = usage.cache_creation_input_tokens + usage.cache_read_input_tokens;
      return {
        stop: stop_reason,
        text: blocks("text").reduce((text, block) => text + block.text, ""),
        calls: blocks("tool_use").map((block) => ({ name: block.name, arguments: block.input })),
        usage: { input: usage.input_tokens + cached, output: usage.output_tokens },
      };
    }),
    gemini: (questions) => gemini(sdks, ["ask", origin], questions),
  };
}
