// A language model's server that speaks all three APIs, with replies and errors in the vendors' documented shapes.

import { json, mock } from "./mock.js";
import { errorReply } from "./model-errors.js";

export const MODEL = "test-model";
export const APIS = ["openai", "anthropic", "gemini"];

/** Arguments that are given as text go into the reply as they are, so that they can hold exact digits. */
const raw = (value) => (typeof value === "string" ? { raw_json: Buffer.from(value).toString("hex") } : (value ?? {}));
const spell = (value) =>
  JSON.stringify(value).replace(/\{"raw_json":"(\w*)"\}/g, (_, hex) => Buffer.from(hex, "hex").toString());

const nulls = (...keys) => Object.fromEntries(keys.map((key) => [key, null]));

const openai = {
  path: /\/v1\/chat\/completions$/,
  key: (headers) => headers.authorization?.replace(/^Bearer /, ""),
  read: ({ model, messages, tools = [] }) => ({
    model,
    prompt: messages.find((it) => it.role === "user").content,
    system: messages.find((it) => it.role === "system")?.content,
    tools: tools.map(({ function: it }) => ({ name: it.name, description: it.description, schema: it.parameters })),
    results: messages
      .filter((it) => it.role === "tool")
      .map(({ tool_call_id, content }) => ({
        name: messages.flatMap((it) => it.tool_calls ?? []).findLast((it) => it.id === tool_call_id)?.function.name,
        text: content.replace(/^Error: /, ""),
        failed: content.startsWith("Error: "),
      })),
  }),
  write: ({ text, calls, cutOff, refusal, usage }, model) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1790000000,
    model,
    choices: [
      {
        index: 0,
        message: {
          role: "assistant",
          content: text ?? null,
          refusal: refusal ?? null,
          annotations: [],
          tool_calls: calls.length
            ? calls.map(({ id, name, arguments: given }) => ({
                id: `call_${id}`,
                type: "function",
                function: { name, arguments: spell(raw(given)) },
              }))
            : undefined,
        },
        logprobs: null,
        finish_reason: cutOff ? "length" : calls.length ? "tool_calls" : "stop",
      },
    ],
    usage: { prompt_tokens: usage.input, completion_tokens: usage.output, total_tokens: usage.input + usage.output },
  }),
};

const anthropic = {
  path: /\/v1\/messages$/,
  key: openai.key,
  read({ model, system, messages, tools = [] }) {
    const blocks = messages.flatMap((it) => it.content);
    return {
      model,
      prompt: messages[0].content,
      system,
      tools: tools.map((it) => ({ name: it.name, description: it.description, schema: it.input_schema })),
      results: blocks
        .filter((it) => it.type === "tool_result")
        .map(({ tool_use_id, content, is_error }) => ({
          name: blocks.findLast((it) => it.id === tool_use_id)?.name,
          text: content,
          failed: Boolean(is_error),
        })),
    };
  },
  write: ({ text, calls, cutOff, refusal, usage }, model) => ({
    id: "msg_1",
    type: "message",
    role: "assistant",
    model,
    content: [
      { type: "thinking", thinking: "Which tool fits?", signature: "c2lnbmF0dXJl" },
      ...(text ? [{ type: "text", text, citations: null }] : []),
      ...calls.map((it) => ({
        type: "tool_use",
        id: `toolu_${it.id}`,
        caller: { type: "direct" },
        name: it.name,
        input: raw(it.arguments),
      })),
    ],
    stop_reason: refusal ? "refusal" : cutOff ? "max_tokens" : calls.length ? "tool_use" : "end_turn",
    stop_details: refusal ? { type: "refusal", category: null, explanation: refusal } : null,
    stop_sequence: null,
    container: null,
    diagnostics: null,
    usage: {
      input_tokens: usage.input - 1,
      cache_creation_input_tokens: 0,
      cache_read_input_tokens: 1,
      output_tokens: usage.output,
      service_tier: "standard",
      ...nulls("cache_creation", "inference_geo", "output_tokens_details", "server_tool_use", "speed"),
    },
  }),
};

const gemini = {
  path: /\/v1beta\/models\/([^/]+):generateContent$/,
  key: (headers) => headers["x-goog-api-key"],
  read: ({ systemInstruction, contents, tools = [] }, [, model]) => ({
    model: decodeURIComponent(model),
    prompt: contents[0].parts[0].text,
    system: systemInstruction?.parts[0].text,
    tools: tools
      .flatMap((it) => it.functionDeclarations)
      .map((it) => ({ name: it.name, description: it.description, schema: it.parameters ?? it.parametersJsonSchema })),
    results: contents
      .flatMap((it) => it.parts)
      .flatMap((it) => it.functionResponse ?? [])
      .map(({ name, response }) => ({ name, text: response.output ?? response.error, failed: "error" in response })),
  }),
  write({ text, calls, cutOff, refusal, usage }, model) {
    const parts = [
      { text: "Which tool fits?", thought: true },
      ...(text ? [{ text }] : []),
      ...calls.map((it, at) => ({
        functionCall: { name: it.name, args: raw(it.arguments) },
        thoughtSignature: at === 0 ? "c2lnbmF0dXJl" : undefined,
      })),
    ];
    const candidate = refusal
      ? { finishReason: "SAFETY", finishMessage: refusal }
      : { content: { role: "model", parts }, finishReason: cutOff ? "MAX_TOKENS" : "STOP" };
    return {
      candidates: [{ ...candidate, index: 0 }],
      usageMetadata: {
        promptTokenCount: usage.input,
        candidatesTokenCount: usage.output - 1,
        thoughtsTokenCount: 1,
        totalTokenCount: usage.input + usage.output,
      },
      modelVersion: model,
    };
  },
};

const PROTOCOLS = { openai, anthropic, gemini };

export function modelReply(api, said, { model = MODEL, index = 0 } = {}) {
  const calls = (said.calls ?? []).map((call, at) => ({ ...call, id: `${index}_${at}` }));
  const usage = said.usage ?? { input: 120, output: 12 };
  return { ...json(null), body: spell(PROTOCOLS[api].write({ ...said, calls, usage }, model)) };
}

/**
 * `answer` gets `{ api, model, prompt, system, tools, results, index, request }`. It returns `{ text, calls, cutOff,
 * refusal, usage }`, or `{ error, retryAfter }` with a name from model-errors.js, or any reply that `mock` takes.
 */
export async function modelMock(answer = () => ({ text: "Hello." }), { key } = {}) {
  const server = await mock(async (request) => {
    const api = APIS.find((api) => PROTOCOLS[api].path.test(request.path));
    if (!api) return { status: 404, headers: { "content-type": "text/html" }, body: "<html>Not found</html>" };
    const protocol = PROTOCOLS[api];
    const given = protocol.key(request.headers);
    if (key && given !== key) return errorReply(api, { error: "key", key: given });
    const read = protocol.read(request.json, protocol.path.exec(request.path));
    const asked = { api, ...read, index: server.asked.length, request };
    server.asked.push(asked);
    const said = await server.answer(asked);
    if (said.error) return errorReply(api, { model: asked.model, key: given, ...said });
    if ("status" in said || "body" in said) return said;
    return modelReply(api, said, asked);
  });
  const baseUrl = (api = "openai") => server.url(api === "gemini" ? "/v1beta" : "/v1");
  const env = (api = "openai") => ({
    TOOLDESK_MODEL_URL: baseUrl(api),
    TOOLDESK_MODEL: MODEL,
    TOOLDESK_MODEL_API: api,
    ...(key && { TOOLDESK_MODEL_KEY: key }),
  });
  return Object.assign(server, { answer, asked: [], baseUrl, env });
}
