import assert from "node:assert/strict";
import { test } from "node:test";
import { sandbox } from "../support/index.js";
import {
  echoEndpoint,
  echoToolset,
  PLANTED,
  PLANTED_SPELLINGS,
  PLANTED_TRACE,
  PLATFORMS,
} from "../support/vault/echo.js";

const MARKUP = '<img data-injected src=x onerror="window.injected=1"><b data-injected>MARK</b>';

const box = await sandbox();
const endpoint = await echoEndpoint([MARKUP, ...PLANTED_SPELLINGS].join(" "));
const described = {
  title: MARKUP,
  description: MARKUP,
  input_schema: { type: "object", properties: { [MARKUP]: { type: "string", description: MARKUP, enum: [MARKUP] } } },
  cases: [{ name: MARKUP, arguments: {} }],
};
for (const platform of PLATFORMS) await box.seed({ ...echoToolset(platform, endpoint, described), secret: PLANTED });
const app = await box.window();

async function assertHarmless(place) {
  const { injected, page } = await app.execute(() => ({
    injected: Boolean(window.injected || document.querySelector("[data-injected]")),
    page: document.documentElement.outerHTML,
  }));
  assert.equal(injected, false, place);
  assert.doesNotMatch(page, PLANTED_TRACE, place);
}

test("markup stays text, and a secret stays hidden, on every tab and view", async () => {
  await app.click("echo");
  await app.click("Send", { role: "button" });
  await app.waitForText(">MARK</b>", { within: "[data-outcome]" });
  const tabs = await app.execute(() =>
    [...document.querySelectorAll("[role=tab]")].map((tab) => tab.firstChild.textContent.trim()),
  );
  assert.ok(tabs.includes("Response") && tabs.includes("Versions"));
  for (const tab of tabs) {
    await app.click(tab, { role: "tab" });
    await app.waitForNoText("Loading…");
    await assertHarmless(tab);
  }
  await app.click("What the model sees");
  await app.waitForText(">MARK</b>", { within: "main" });
  await assertHarmless("the model's view");
  await app.click("History");
  await app.waitForText("200");
  await assertHarmless("history");
});

test("markup stays text in an import's changes and in Deleted", async () => {
  const file = { tooldesk: 1, name: "marked", platform: "http", tools: [{ name: "marked", ...described }] };
  await box.seed(file);
  await app.reload();
  await app.press("Ctrl+o");
  await app.fill("Pasted text", JSON.stringify(file).replaceAll("MARK", "OTHER"));
  await app.waitForText(/>MARK<\/b>[\s\S]+>OTHER<\/b>/, { within: "[data-import-detail] [data-change]" });
  await assertHarmless("the import's preview");

  await app.fill("Pasted text", JSON.stringify({ ...file, tools: [] }));
  await app.click("Options");
  await app.click("Make the toolset exactly this file");
  await app.click("Apply the changes");
  await app.click("Import and remove");
  await app.click("Open Deleted");
  await app.waitForText(">MARK</b>", { within: "[data-deleted]" });
  await assertHarmless("Deleted");
  const { id } = (await app.command("toolsets")).find(({ name }) => name === "marked");
  await app.command("delete_toolset", { id });
});

test("no message to the window holds a secret, on any platform", async () => {
  for (const { id: toolset, platform } of await app.command("toolsets")) {
    const tool = (await app.command("tools", { toolset, search: "", offset: 0, limit: 1 })).rows[0].id;
    const calls = [{ tool, draft: null, arguments: "{}" }];
    const request = {
      toolset,
      calls,
      destination: { type: "own" },
      instance: null,
      secrets: [],
      validate: true,
      dry_run: false,
    };
    for (const mode of ["succeed", "fail", "refuse"]) {
      endpoint.mode = mode;
      const run = await app.command("send", { request });
      const messages = JSON.stringify([
        run,
        await app.command("run", { id: run.id }),
        await app.command("curl", { request: run.exchanges.at(-1).request }),
        await app.command("secret_states", { toolset, tool }),
      ]);
      assert.match(messages, /\[secret hidden\]/, `${platform}, ${mode}`);
      assert.doesNotMatch(messages, PLANTED_TRACE, `${platform}, ${mode}`);
    }
  }
  assert.doesNotMatch(app.log, PLANTED_TRACE);
  box.assertNotOnDisk(...PLANTED_SPELLINGS, "MARK</b>");
});
