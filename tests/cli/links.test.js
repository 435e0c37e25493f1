import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { FENCED, readPage } from "../support/docs.js";
import { REPOSITORY } from "../support/index.js";

const LISTING = ["ls-files", "--cached", "--others", "--exclude-standard", "*.md"];
const PAGES = execFileSync("git", LISTING, { cwd: REPOSITORY, encoding: "utf8" }).trim().split("\n");

const prose = (page) => readPage(page).replace(FENCED, "");

/** The anchors that GitHub gives a page's headings. */
function anchors(page) {
  const found = new Set();
  for (const [, heading] of prose(page).matchAll(/^#+ (.*)/gm)) {
    const words = heading.toLowerCase().replace(/\]\(.*?\)|[^\p{L}\p{N} _-]/gu, "");
    const first = words.replaceAll(" ", "-");
    let anchor = first;
    for (let count = 1; found.has(anchor); count++) anchor = `${first}-${count}`;
    found.add(anchor);
  }
  return found;
}

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  return existsSync(join(REPOSITORY, target)) && (anchor === undefined || anchors(target).has(anchor));
}

test("every relative link and anchor in the Markdown resolves", () => {
  const links = PAGES.flatMap((page) => {
    const text = prose(page).replace(/`[^`]*`/g, "");
    return [...text.matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g)].map(([, link]) => [page, link]);
  });
  assert.ok(links.length > 100);
  assert.deepEqual(
    links.filter(([page, link]) => !resolves(page, link)).map((each) => each.join(": ")),
    [],
  );
});

test("every source file that the contributors' pages name exists", () => {
  const pages = PAGES.filter((page) => /contributing|\/README/i.test(page));
  const paths = pages.flatMap((page) => {
    const named = prose(page).matchAll(/`((?:core|vault|engine|cli|src-tauri|ui|tests|scripts|docs)\/[a-z\d_./-]+)`/g);
    return [...named].map(([, path]) => [page, path]);
  });
  const exists = (path) => [".", "src-tauri/crates"].some((folder) => existsSync(join(REPOSITORY, folder, path)));
  assert.ok(paths.length > 40);
  // Git ignores this folder, so a fresh clone lacks it.
  const missing = paths.filter(([, path]) => !exists(path) && path !== "tests/screenshots");
  assert.deepEqual(missing, []);
});
