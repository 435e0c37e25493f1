import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { FluentBundle, FluentResource } from "@fluent/bundle";

const root = join(import.meta.dirname, "../..");
const filesUnder = (folder, pattern) =>
  readdirSync(join(root, folder), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => readFileSync(join(root, folder, path), "utf8"));

/** Each entry's id, with the variables that it uses. */
function catalogue(texts) {
  const entries = new Map();
  const bundle = new FluentBundle("en");
  for (const text of texts) {
    assert.deepEqual(bundle.addResource(new FluentResource(text)), [], "an id is defined twice");
    for (const [, id, body] of text.matchAll(/^([a-z][\w-]*) *=(.*(?:\n+ .*)*)/gm)) {
      assert.ok(bundle.hasMessage(id), `${id} does not parse`);
      entries.set(id, new Set([...body.matchAll(/(?<=[{(] *)\$([a-z_]\w*)/gi)].map((match) => match[1])));
    }
  }
  return entries;
}

const sharedTexts = (language) => filesUnder(`locales/${language}`, /\.ftl$/);
const platformTexts = (language) => filesUnder("src-tauri/crates/core/src/platforms", new RegExp(`${language}\\.ftl$`));
const engineTexts = (language) => [...sharedTexts(language), ...platformTexts(language)];
const whole = (language) =>
  catalogue([...engineTexts(language), ...filesUnder("ui/src", new RegExp(`${language}\\.ftl$`))]);
const rust = ["src-tauri/src", ...["core", "vault", "engine", "cli"].map((name) => `src-tauri/crates/${name}/src`)]
  .flatMap((folder) => filesUnder(folder, /\.rs$/))
  .join("\n");

/** Each `message!("code", name = …)`, with its argument names. */
function* messages() {
  for (const start of rust.matchAll(/message!\(\s*"([\w-]+)"/g)) {
    const names = new Set();
    let depth = 1;
    const tokens = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|[()]|,\s*(\w+) =\s/g;
    tokens.lastIndex = start.index + start[0].length;
    while (depth > 0) {
      const [token, name] = tokens.exec(rust);
      depth += Number(token === "(") - Number(token === ")");
      if (name && depth === 1) names.add(name);
    }
    yield [start[1], names];
  }
}

test("English and Russian have the same entries", () => {
  assert.deepEqual([...whole("ru").keys()].sort(), [...whole("en").keys()].sort());
});

for (const language of ["en", "ru"]) {
  test(`every message made in Rust can be worded in ${language}`, () => {
    const entries = catalogue(engineTexts(language));
    const faults = [];
    for (const [code, names] of messages()) {
      if (!entries.has(code)) faults.push(`${code} has no entry`);
      for (const name of entries.get(code) ?? []) if (!names.has(name)) faults.push(`${code} is not given ${name}`);
    }
    assert.deepEqual(faults, []);
  });
}

test("every entry of the engine's catalogue is used", () => {
  const source = rust + filesUnder("ui/src", /\.tsx?$/).join("\n");
  // The window finds a platform's own word for something by that platform's name.
  const isOwnWord = (id) =>
    readdirSync(join(root, "src-tauri/crates/core/src/platforms")).includes(id.split("-").at(-1));
  const isUsed = (id) => isOwnWord(id) || source.includes(`"${id}"`);
  assert.deepEqual(
    [...catalogue(engineTexts("en")).keys()].filter((id) => !isUsed(id)),
    [],
  );
});
