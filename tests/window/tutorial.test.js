// Follows docs/tutorial.md as a reader does. Its commands, edits and typed values come from the page, and each control
// that it names in bold is used, in order. scripts/pictures takes its pictures by running this.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import {
  codeBlocks,
  isRunElsewhere,
  patched,
  readPage,
  runTranscript,
  startShell,
  transcript,
} from "../support/docs.js";
import { freePort, mock, sandbox } from "../support/index.js";
import { INPUTS, OUTCOME, openResultTab, showsCases } from "../support/panel.js";

const PICTURES = Boolean(process.env.TOOLDESK_SCREENSHOTS);
// Only the pictures need the tutorial's own port.
const PORT = String(PICTURES ? 3000 : await freePort());
const PAGE = readPage("docs/tutorial.md").replaceAll(":3000", `:${PORT}`);

const blocks = codeBlocks(PAGE);
const controls = [...PAGE.matchAll(/\*\*(.+?)\*\*(?:(?:\s| \| | to )`(.+?)`)?/g)];

// With this as the proxy, a step that forgot the environment cannot reach the tool's public URL.
const env = { PORT, HTTPS_PROXY: (await mock()).origin };
const box = await sandbox({ env });
const app = await box.window({ size: [1280, 860] });

function nextBlock(language) {
  const block = blocks.shift();
  assert.equal(block?.language, language);
  return block.body;
}

/** Takes the next name in bold, and gives the value that follows it. */
function named(name) {
  const [, bold, value] = controls.shift() ?? [];
  assert.equal(bold, name, "the tutorial's next control");
  return value;
}

async function press(name, options) {
  named(name);
  await app.click(name, options);
}

function enter(name, options) {
  return app.fill(name, named(name), options);
}

async function picture(name) {
  assert.ok(PAGE.includes(`(tutorial/${name}.png)`));
  if (PICTURES) await app.portrait(`tutorial-${name}`);
}

async function defineTool() {
  await press("New toolset");
  await enter("Name");
  await press("Retell");
  await picture("toolset");
  await press("Create");
  await app.waitForText("no tools yet");
  await press("New tool");
  for (const field of ["Name", "Description", "API endpoint", "API key"]) await enter(field);
  await press("Add parameter");
  await app.fill("Name of parameter 1", named("Name"));
  await app.fill("Description of order_id", named("Description"));
  named("Required");
  await app.click("order_id is required");
  await press("Save");
  await app.waitForText("in the system keyring", { within: "[data-field=secret]" });
}

/** Gives a function that starts the handler anew with other code, or with none stops it. */
async function startHandler() {
  await runTranscript(box, nextBlock("console"));
  const code = patched(box.read("handler.mjs"), nextBlock("diff"));
  const [{ command, output }] = transcript(nextBlock("console"));
  let running;
  async function restart(next) {
    await running?.stop();
    if (!next) return;
    box.write("handler.mjs", next);
    running = startShell(box, command);
    await running.waitFor(/.\n/);
    assert.match(running.stdout, output);
  }
  await restart(code);
  return restart;
}

async function sendCall() {
  named("Add an environment");
  await app.choose("Environment", "Add an environment");
  assert.equal(await app.value("Origin"), "http://localhost:3000");
  await app.fill("Origin", `http://localhost:${PORT}`);
  await press("Save");
  await app.waitForNoText("Unsaved");
  await app.click("lookup_order");
  await app.waitForText(`http://localhost:${PORT}/lookup-order`);
  await enter("order_id", INPUTS);
  await press("Send", { role: "button" });
  await app.waitForText("200 OK", OUTCOME);
  await app.waitForText("Friday", OUTCOME);
  await picture("call");
  named("Request");
  await openResultTab(app, "Request");
  await app.waitForText(/X-Retell-Signature: v=\d+,d=[0-9a-f]{64}/);
}

async function saveCase() {
  await press("Save as case", { role: "button" });
  await enter("Case name");
  await enter("The result contains");
  await press("Save");
  await app.waitForText("Case saved");
  await press("Saved cases", { role: "tab" });
  await press("Run all");
  await showsCases(app, "known order pass");
}

async function runCheckup(restart) {
  await press("Checkup", { role: "tab" });
  await press("Run checkup");
  await press("Allow");
  await app.waitForText("9 passed");

  const code = box.read("handler.mjs");
  await restart(patched(code, nextBlock("diff")));
  await app.click("Run checkup");
  await app.click("Allow");
  await app.waitForText("1 failed");
  await app.waitForText("To mend", { within: '[data-probe="stale"]' });
  await picture("checkup");
  await restart(code);
}

async function linkFile() {
  await runTranscript(box, nextBlock("console"));
  const file = box.read("shop.yaml");
  const { environments, tools } = parse(file);
  assert.deepEqual([environments[0].name, tools[0].cases[0].name], ["local", "known order"]);
  assert.doesNotMatch(file, /only-for-this-tutorial/);
}

/** Runs the workflow's steps on a machine that has the two committed files, and no vault or keyring. */
async function runWorkflow(t) {
  const job = parse(nextBlock("yaml")).jobs.tools;
  const runner = await sandbox({ keyring: false, env: { ...env, ...job.env } });
  for (const name of ["handler.mjs", "shop.yaml"]) runner.write(name, box.read(name));
  for (const { run, uses } of job.steps) {
    if (uses) assert.match(uses, /^actions\/checkout@/);
    if (uses || isRunElsewhere(t, run)) continue;
    const { code, stdout } = await startShell(runner, run).result();
    assert.equal(code, 0, `${run}\n${stdout}`);
    assert.match(stdout, /Passed: 9 · Warnings: 0 · Failed: 0/);
  }
  assert.match(runner.read("report.xml"), /known order/);
}

test("the tutorial takes a tool from nothing to CI", async (t) => {
  await defineTool();
  const restart = await startHandler();
  await sendCall();
  await saveCase();
  await runCheckup(restart);
  await linkFile();
  await runTranscript(box, nextBlock("console"));
  await restart();
  await runWorkflow(t);
  assert.deepEqual([...blocks, ...controls.map(([text]) => text)], [], "steps that this test did not take");
});
