// Schemas that combine keywords as few real tools do. The same ones on every run.

const text = { type: "string" };
const closed = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const DEFINITIONS = { word: text, place: closed({ city: text }), maybe: { type: ["integer", "null"] } };

const LEAVES = [
  ...["string", "integer", "number", "boolean", "null", "object", "array", "STRING"].map((type) => ({ type })),
  ...Object.keys(DEFINITIONS).map((name) => ({ $ref: `#/$defs/${name}` })),
  ...[true, false, {}, text, text, closed({}), { type: ["string", "null"] }, { type: ["string", "integer"] }],
  ...[{ enum: ["a", "b"] }, { enum: [1, "a", null] }, { type: "string", enum: ["", "a"] }, { enum: [{ a: 1 }] }],
  ...[{ const: "a" }, { const: 1.5 }, { const: null }, { const: [1] }, { type: ["null"] }, { required: ["a"] }],
];

const EXTRAS = [
  ...[{ description: "Text" }, { title: "Title" }, { default: null }, { examples: ["a"] }, { $comment: "Note" }],
  ...[{ format: "uri" }, { format: "date" }, { pattern: "^a+$" }, { pattern: "^(?!x)\\p{L}$" }, { minLength: 1 }],
  ...[{ minimum: 0 }, { exclusiveMaximum: 9 }, { multipleOf: 2 }, { minItems: 1 }, { minItems: 2 }, { maxContains: 1 }],
  ...[{ uniqueItems: true }, { minProperties: 1 }, { dependencies: { a: ["b"] } }, { required: ["a", "ghost"] }],
  ...[{ nullable: true }, { deprecated: true }, { "x-order": 1 }, { not: text }, { additionalItems: false }],
  ...[{ type: "object" }, { type: "string" }, { type: "array" }, { additionalProperties: text }, { $anchor: "here" }],
];

export function oddSchemas(count) {
  let state = 7;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (choices) => choices[below(choices.length)];

  function schema(depth) {
    const inner = () => schema(depth - 1);
    const shapes = [
      () => closed({ a: inner() }),
      () => ({ type: pick(["object", ["object", "null"]]), properties: { a: inner(), b: inner() } }),
      () => ({ properties: { a: inner() }, [pick(["anyOf", "oneOf", "allOf"])]: [inner(), inner()] }),
      () => ({ type: pick(["array", ["array", "null"], ["array", "string"]]), items: inner() }),
      () => ({ type: "array", [pick(["prefixItems", "items"])]: [inner(), inner()] }),
      () => ({ [pick(["anyOf", "anyOf", "oneOf", "allOf"])]: [inner(), inner()].slice(below(2)) }),
    ];
    const made = depth > 0 && below(3) > 0 ? pick(shapes)() : pick(LEAVES);
    return typeof made === "object" && below(3) === 0 ? { ...made, ...pick(EXTRAS) } : made;
  }

  return Array.from({ length: count }, () => {
    const root = closed({ [pick(["a", "a", "a", "a", "a-b", "a[b]", "1st"])]: schema(below(4)) });
    if (below(3) === 0) delete root.additionalProperties;
    if (below(8) === 0) root[pick(["anyOf", "oneOf", "allOf"])] = [schema(1), schema(1)];
    if (below(8) === 0) Object.assign(root, pick(EXTRAS));
    return JSON.stringify(root).includes("$ref") ? { ...root, $defs: DEFINITIONS } : root;
  });
}
