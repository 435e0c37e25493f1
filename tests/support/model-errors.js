// The errors of the three model APIs, each with its vendor's status and shape.

import { json } from "./mock.js";

const openai = (status, type, code, message, param = null) => json({ error: { message, type, param, code } }, status);
const anthropic = (status, type, message) =>
  json({ type: "error", error: { type, message }, request_id: "req_1" }, status);
const gemini = (code, status, message, details) => json({ error: { code, message, status, details } }, code);
const detail = (type, members) => ({ "@type": `type.googleapis.com/google.rpc.${type}`, ...members });

const INVALID = "invalid_request_error";
const SPENT = "You exceeded your current quota, please check your plan and billing details.";

const exhausted = (period, seconds) =>
  gemini(429, "RESOURCE_EXHAUSTED", SPENT, [
    detail("QuotaFailure", { violations: [{ quotaId: `GenerateRequestsPer${period}PerProjectPerModel` }] }),
    detail("RetryInfo", { retryDelay: `${seconds}s` }),
  ]);

const ERRORS = {
  key: ({ key }) => ({
    openai: openai(401, INVALID, "invalid_api_key", `Incorrect API key provided: ${key}.`),
    anthropic: anthropic(401, "authentication_error", "invalid x-api-key"),
    gemini: gemini(400, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key.", [
      detail("ErrorInfo", { reason: "API_KEY_INVALID", domain: "googleapis.com" }),
    ]),
  }),
  model: ({ model }) => ({
    openai: openai(404, INVALID, "model_not_found", `The model \`${model}\` does not exist.`),
    anthropic: anthropic(404, "not_found_error", `model: ${model}`),
    gemini: gemini(404, "NOT_FOUND", `models/${model} is not found for API version v1beta.`),
  }),
  quota: () => ({
    openai: openai(429, "insufficient_quota", "insufficient_quota", SPENT),
    anthropic: anthropic(400, INVALID, "Your credit balance is too low to access the Anthropic API."),
    gemini: exhausted("Day", 36),
  }),
  rate_limit: ({ retryAfter }) => ({
    openai: openai(429, "requests", "rate_limit_exceeded", "Rate limit reached for requests."),
    anthropic: anthropic(429, "rate_limit_error", "This request would exceed your rate limit."),
    gemini: exhausted("Minute", retryAfter),
  }),
  overloaded: () => ({
    openai: openai(503, "server_error", null, "The engine is currently overloaded, please try again later."),
    anthropic: anthropic(529, "overloaded_error", "Overloaded"),
    gemini: gemini(503, "UNAVAILABLE", "The model is overloaded. Please try again later."),
  }),
  context: () => ({
    openai: openai(400, INVALID, "context_length_exceeded", "This model's maximum context length is 64 tokens."),
    anthropic: anthropic(400, INVALID, "prompt is too long: 120 tokens > 64 maximum"),
    gemini: gemini(
      400,
      "INVALID_ARGUMENT",
      "The input token count (120) exceeds the maximum number of tokens allowed (64).",
    ),
  }),
  server: () => ({
    openai: openai(500, "server_error", null, "The server had an error while processing your request."),
    anthropic: anthropic(500, "api_error", "Internal server error"),
    gemini: gemini(500, "INTERNAL", "An internal error has occurred."),
  }),
  // Of the tool with that index and name, and one of its arguments.
  definition: ({ index = 0, name = "tool", argument = "id" }) => ({
    openai: openai(
      400,
      INVALID,
      "invalid_function_parameters",
      `Invalid schema for function '${name}': In context=('properties', '${argument}'), array schema missing items.`,
      `tools[${index}].function.parameters`,
    ),
    anthropic: anthropic(400, INVALID, `tools.${index}.custom.input_schema.properties.${argument}: Input is invalid`),
    gemini: gemini(
      400,
      "INVALID_ARGUMENT",
      `* GenerateContentRequest.tools[0].function_declarations[${index}].parameters.properties[${argument}].items: missing field.\n`,
    ),
  }),
};

export function errorReply(api, { error, retryAfter = 0, ...rest }) {
  const reply = ERRORS[error]({ retryAfter, ...rest })[api];
  const hasHeader = error === "overloaded" || (error === "rate_limit" && api !== "gemini");
  if (hasHeader) reply.headers["retry-after"] = String(retryAfter);
  return reply;
}
