// Each vendor's SDK as a judge. `refusals` gives, for each tool as its export has it, a reason or null.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ToolSchema } from "@modelcontextprotocol/sdk/types.js";

const each = (check) => (tools) =>
  tools.map((tool) => {
    try {
      check(tool);
      return null;
    } catch (error) {
      return error.message;
    }
  });

/** Less what Anthropic's transform drops or adds with no change of meaning. */
function essence(schema) {
  const { $schema: _, ...kept } = schema;
  if ("enum" in kept || "const" in kept) delete kept.type;
  if (kept.additionalProperties === false) kept.properties ??= {};
  for (const key of ["properties", "$defs"].filter((key) => kept[key])) {
    kept[key] = Object.fromEntries(Object.entries(kept[key]).map(([name, inner]) => [name, essence(inner)]));
  }
  for (const key of ["anyOf", "allOf"].filter((key) => kept[key])) kept[key] = kept[key].map(essence);
  if (kept.items) kept.items = essence(kept.items);
  return kept;
}

export function judges(sdks) {
  const require = createRequire(join(sdks, "package.json"));
  const { toStrictJsonSchema } = require("openai/lib/transform");
  const { transformJSONSchema } = require("@anthropic-ai/sdk/lib/transform-json-schema");
  const gemini = fileURLToPath(new URL("gemini.py", import.meta.url));
  return {
    "openai-strict": {
      key: "parameters",
      tools: (exported) => exported.map((tool) => tool.function),
      refusals: each((tool) => toStrictJsonSchema(tool.parameters)),
    },
    "anthropic-strict": {
      key: "input_schema",
      tools: (exported) => exported,
      // Lint warns of what the API takes and the SDK still moves into a description.
      isChangedAfter: (finding) => finding.code === "lint-anthropic-unkept",
      refusals: each(({ input_schema }) =>
        assert.deepEqual(essence(transformJSONSchema(input_schema)), essence(input_schema)),
      ),
    },
    gemini: {
      key: "parameters",
      tools: (exported) => exported[0].functionDeclarations,
      refusals: (tools) =>
        JSON.parse(execFileSync(join(sdks, "python/bin/python"), [gemini], { input: JSON.stringify(tools) })),
    },
    mcp: {
      key: "inputSchema",
      tools: (exported) => exported.tools,
      refusals: each((tool) => ToolSchema.parse(tool)),
    },
  };
}
