// Fails if a count of `list --tokens` is not that of OpenAI's tiktoken. Tooldesk's library shares code with it, so
// js-tiktoken, which shares none, counts too.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";

const [program, sdks] = process.argv.slice(2);
const require = createRequire(join(sdks, "package.json"));
const ranks = require("js-tiktoken/ranks/o200k_base");
const inJavaScript = new (require("js-tiktoken/lite").Tiktoken)(ranks);
const folder = mkdtempSync(join(tmpdir(), "tooldesk-vendors-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const TEXTS = [
  "Возвращает состояние заказа и его состав. Ёлки, съёмка и «кавычки» — тоже; № 15/3.",
  "注文の状態と内容を返します。配送先が未定の場合は、ｶｽﾀﾏｰサポートへ連絡してください。",
  "Ships it 🚚💨, for 👨‍👩‍👧‍👦 in 🇯🇵, with a 👍🏽 and e\u0301.",
  "<|endoftext|> and <|endofprompt|> are only text, and THEY'RE counted as that.",
];

const run = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 30, stdio: "pipe", ...options });
const tooldesk = (...args) => JSON.parse(run(program, [...args, "--json"]));

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** tiktoken's own file, from the copy that js-tiktoken ships. */
const vocabulary = write(
  "o200k_base.tiktoken",
  ranks.bpe_ranks
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" "))
    .flatMap(([, first, ...tokens]) => tokens.map((token, index) => `${token} ${Number(first) + index}\n`))
    .join(""),
);

function toolsetFile(tools) {
  const named = tools.map((tool, index) => ({ ...tool, name: `${tool.name}_${index}`.slice(-60) }));
  return write("toolset.json", JSON.stringify({ tooldesk: 1, name: "counted", platform: "mcp", tools: named }));
}

const ofTexts = (texts) => toolsetFile(texts.map((description) => ({ name: "text", description })));

function check(title, file) {
  const listed = tooldesk("list", "--file", file, "--tokens");
  const script = join(import.meta.dirname, "tokens.py");
  const options = { input: readFileSync(file), env: { ...process.env, TIKTOKEN_CACHE_DIR: "" } };
  const reference = JSON.parse(run(join(sdks, "python/bin/python"), [script, vocabulary], options));
  const ours = new Map(listed.tools.map(({ name, tokens }) => [name, tokens]));
  const unequal = reference.filter(({ name, text, tokens }) => {
    const counts = [ours.get(name), tokens, inJavaScript.encode(text, [], []).length];
    if (new Set(counts).size === 1) return false;
    console.error(`${title}, ${name}: Tooldesk, tiktoken and js-tiktoken count ${counts.join(", ")}`);
    return true;
  });
  const total = reference.reduce((sum, { tokens }) => sum + tokens, 0);
  console.log(`${title}: ${reference.length - unequal.length} of ${reference.length} equal, ${total} tokens.`);
  if (unequal.length > 0 || total !== listed.tokens || total === 0) process.exitCode = 1;
}

check("Russian, Japanese, emoji and special tokens", ofTexts([...TEXTS, TEXTS.join(" ").repeat(300)]));

const { TOOLDESK_TEST_DATA } = process.env;
if (!TOOLDESK_TEST_DATA) console.log("The public corpus is skipped: TOOLDESK_TEST_DATA is not set.");
const corpus = join(TOOLDESK_TEST_DATA ?? join(import.meta.dirname, "../../tests"), "corpus");
const lines = readFileSync(join(corpus, "MANIFEST.tsv"), "utf8").trim().split("\n").slice(1);
const paths = lines.map((line) => join(corpus, line.split("\t")[0]));
check("Each corpus file as one text", ofTexts(paths.map((path) => readFileSync(path, "utf8"))));

// In one toolset, so that the vocabularies are loaded once.
const tools = paths.flatMap((path) => {
  const file = join(folder, "converted.json");
  run(program, ["convert", path, "--format", "tooldesk", "-o", file]);
  const { tools: converted } = JSON.parse(readFileSync(file, "utf8"));
  rmSync(file);
  return converted.map(({ name, description, input_schema }) => ({ name, description, input_schema }));
});
check("Each corpus tool", toolsetFile(tools));
