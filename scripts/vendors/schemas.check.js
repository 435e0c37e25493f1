// Fails if a model vendor's SDK refuses a tool that Tooldesk exported without an error or called accepted as it is, or if
// a verdict and the export disagree.

import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { judges } from "./judges.js";
import { oddSchemas } from "./odd-schemas.js";

const [program, sdks] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "tooldesk-vendors-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

async function tooldesk(...args) {
  const run = promisify(execFile)(program, [...args, "--json"], { maxBuffer: 2 ** 30 });
  const { stdout } = await run.catch((failure) => (failure.code === 1 ? failure : Promise.reject(failure)));
  return JSON.parse(stdout);
}

/** Each tool of a file, with its verdict and its export for each target. */
async function study(path, targets) {
  const file = join(folder, "toolset.json");
  await tooldesk("convert", path, "--format", "tooldesk", "-o", file, "--yes");
  const { tools } = JSON.parse(readFileSync(file, "utf8"));
  const exports = Object.keys(targets).map((target) => tooldesk("export", "--file", file, "--format", target));
  const [lint, ...exported] = await Promise.all([tooldesk("lint", "--file", file), ...exports]);
  if (lint.findings_left_out > 0) throw new Error(`${path} has more findings than lint lists`);
  return Object.entries(targets).flatMap(([target, judge], index) => {
    const written = judge.tools(JSON.parse(exported[index].text));
    if (written.length !== tools.length) throw new Error(`${path} lost tools as ${target}`);
    // The toolset's own platform comes first, and may have a target's name.
    const verdicts = lint.tools.filter((one) => one.target === target).slice(-tools.length);
    const named = (findings, test) => new Set(findings.filter(test).map((finding) => finding.tool));
    const reported = named(exported[index].findings, (finding) => finding.severity === "error");
    const warned = named(lint.findings, (finding) => finding.target === target && judge.isChangedAfter?.(finding));
    return tools.map(({ name, input_schema = {} }, at) => ({
      where: `${path}: ${name} for ${target}`,
      target,
      verdict: verdicts[at].verdict,
      isReported: reported.has(name),
      isWarned: warned.has(name),
      stored: { name, [judge.key]: input_schema },
      written: written[at],
    }));
  });
}

function judge(rows, { refusals }) {
  const exported = rows.filter((row) => !row.isReported);
  const asTheyAre = rows.filter((row) => row.verdict === "as_it_is" && !row.isWarned);
  const refused = (rows, form) =>
    refusals(rows.map((row) => row[form])).flatMap((reason, at) =>
      reason ? `${rows[at].where}, ${form}: ${reason}\n${JSON.stringify(rows[at].stored).slice(0, 1000)}` : [],
    );
  const [ofExports, ofStored] = [refused(exported, "written"), refused(asTheyAre, "stored")];
  const untrue = rows.filter((row) => row.isReported !== (row.verdict === "refused"));
  const faults = [
    ...ofExports,
    ...ofStored,
    ...untrue.map((row) => `${row.where}: the export belies "${row.verdict}"`),
  ];
  for (const fault of faults) console.error(`${fault}\n`);
  if (faults.length > 0) process.exitCode = 1;
  return {
    tools: rows.length,
    "exports reported": rows.length - exported.length,
    "others that pass the SDK": `${exported.length - ofExports.length} of ${exported.length}`,
    "as it is, and pass it": `${asTheyAre.length - ofStored.length} of ${asTheyAre.length}`,
  };
}

async function check(title, paths) {
  const [targets, rows] = [judges(sdks), []];
  for (const path of paths) rows.push(...(await study(path, targets)));
  const of = (target) => rows.filter((row) => row.target === target);
  console.log(title);
  console.table(Object.fromEntries(Object.entries(targets).map(([target, sdk]) => [target, judge(of(target), sdk)])));
}

const odd = join(folder, "odd.json");
const tools = oddSchemas(1500).map((input_schema, index) => ({ name: `odd_${index}`, input_schema }));
writeFileSync(odd, JSON.stringify({ tooldesk: 1, name: "odd", platform: "mcp", tools }));
await check("Generated schemas", [odd]);

if (process.env.TOOLDESK_TEST_DATA) {
  const corpus = join(process.env.TOOLDESK_TEST_DATA, "corpus");
  const lines = readFileSync(join(corpus, "MANIFEST.tsv"), "utf8").trim().split("\n").slice(1);
  await check(
    "The public corpus",
    lines.map((line) => join(corpus, line.split("\t")[0])),
  );
} else {
  console.log("The public corpus is skipped: TOOLDESK_TEST_DATA is not set.");
}
