// Two people, each with a vault, a window and a clone of one repository. Each test goes on from the last.
import assert from "node:assert/strict";
import { test } from "node:test";
import { teamMember } from "../support/git.js";
import { json, mock, until, verifiesSenler } from "../support/index.js";
import { INPUTS, OUTCOME, openTool, send } from "../support/panel.js";

const NAME = "shop.tooldesk.yaml";
const DESCRIPTION = "Short description · English";
const RUSSIAN = "Short description · Russian";
const LIST = { within: "aside [role=listbox]" };
const NOTICE = { within: "[data-file-notice]" };
const CONFLICTS = { within: "[data-conflicts]" };

const [production, staging, elsewhere] = await Promise.all([1, 2, 3].map(() => mock(() => json({ ok: 1 }))));
const FILE = `# The shop's tools. Ask in #agents before renaming one.
tooldesk: 1
name: shop
platform: senler

tools:
  # Called by the support bot.
  - name: find_order
    title: {en: Find an order, ru: Найти заказ}
    description:
      en: Finds an order # keep it short
      ru: 'Ищет заказ'
    url: ${production.url("/find")}
    cases:
      - name: known
        arguments: {}
        expect:
          contains: ok

  - name: refund
    description:
      en: Refunds an order
      ru: Возвращает деньги
    url: ${production.url("/refund")}
    permission: needs_approval
`;
const INSTANCES = `    configurable: true
    allow_multiple: true
    instances: [{id: north}, {id: south, private_keys: [token]}]
`;
const ON_THE_BRANCH = `
  - name: track
    description: {en: Tracks a parcel, ru: Ищет посылку}
    url: ${production.url("/track")}

environments:
  - {name: staging, origin: "${staging.origin}"}
`;

const [anna, boris] = await Promise.all(["anna", "boris"].map((name) => teamMember(name, NAME)));
const origin = anna.box.path("origin.git");
await anna.box.exec("git", ["init", "--bare", "--initial-branch=main", origin]);
await anna.clone(origin);
anna.box.write(anna.path, FILE);
await anna.git("checkout", "-B", "main");
await anna.git("add", NAME);
await anna.git("commit", "-m", "Add the tools");
await anna.git("push", "-u", "origin", "main");
await boris.clone(origin);
await boris.box.ok(["link", boris.path]);
const [hers, his] = await Promise.all([anna.box.window(), boris.box.window()]);

const shows = (app, label, text) => until(async () => (await app.value(label)) === text, `${label} to be ${text}`);
const setSecret = ({ box }, secret, ...owner) => box.ok(["secret", "set", ...owner], { stdin: secret });
const SOUTH = ["shop/find_order", "--private", "token", "--instance", "south"];
const pull = ["pull", "--no-rebase", "--no-edit"];

async function save(app) {
  await app.waitForText("Unsaved changes");
  await app.press("Ctrl+s");
  await app.waitForNoText("Unsaved changes");
}

async function publish(member, message) {
  await member.git("commit", "-am", message);
  await member.git("push");
}

function cursorOf(app) {
  return app.execute(() => {
    const field = document.activeElement;
    return {
      before: field.value.slice(0, field.selectionStart),
      top: Math.round(field.getBoundingClientRect().top),
    };
  });
}

test("opening the file says that it is plain text, and writes nothing to it", async () => {
  await hers.openFile("Open a toolset file", anna.path, "is linked to");
  await hers.waitForText(/plain text.*encrypted vault\s+Secrets/is, { within: "[role=dialog]" });
  await hers.click("Done");
  await hers.waitForText(NAME, { within: "[data-file-line]" });
  await setSecret(anna, "secret-of-anna", "shop");
  await setSecret(boris, "secret-of-boris", "shop");
  assert.equal(anna.read(), FILE);
});

test("changing one description is a diff of one line, which git merges under a colleague's draft", async () => {
  await hers.fill(DESCRIPTION, "Finds an order by number");
  await save(hers);
  assert.deepEqual(await anna.diff(), [
    "-      en: Finds an order # keep it short",
    "+      en: Finds an order by number # keep it short",
  ]);
  await publish(anna, "Say how an order is found");

  boris.edit("Refunds an order", "Refunds a paid order");
  await boris.git("commit", "-am", "Only paid orders");
  await his.type(RUSSIAN, " по номеру");
  await his.press("ArrowLeft", "ArrowLeft");
  const cursor = await cursorOf(his);
  await boris.git(...pull);
  await shows(his, DESCRIPTION, "Finds an order by number");
  assert.deepEqual(await cursorOf(his), cursor);
  await save(his);
  assert.deepEqual(await boris.diff(), ["-      ru: 'Ищет заказ'", "+      ru: 'Ищет заказ по номеру'"]);
  await publish(boris, "The same in Russian");
});

test("git's conflict is shown with its line, and the draft waits for it to be resolved", async () => {
  await openTool(hers, "refund");
  await hers.fill(DESCRIPTION, "Refunds a whole order");
  await save(hers);
  await anna.git("commit", "-am", "Only whole orders");
  await hers.fill(RUSSIAN, "Возвращает деньги за заказ");
  assert.equal((await anna.tryGit(...pull)).code, 1);
  const conflicted = anna.read();
  const line = conflicted.split("\n").findIndex((text) => text.startsWith("<<<<<<<")) + 1;
  await hers.waitForText(new RegExp(`last good state.*line ${line}\\b`, "is"), NOTICE);
  assert.equal(await hers.value(DESCRIPTION), "Refunds a whole order");

  await hers.press("Ctrl+s");
  await hers.waitForText(new RegExp(`line ${line}\\b.*edits are kept`, "i"), {
    within: "[aria-live=polite][role=status]",
  });
  assert.equal(anna.read(), conflicted);

  anna.edit(/<<<<<<<.*>>>>>>> \w+/s, "      en: Refunds a whole paid order");
  await anna.git("commit", "-am", "Merge");
  await shows(hers, DESCRIPTION, "Refunds a whole paid order");
  await hers.waitForNoText(/\S/, NOTICE);
  await save(hers);
  assert.deepEqual(await anna.diff(), ["-      ru: Возвращает деньги", "+      ru: Возвращает деньги за заказ"]);
  await publish(anna, "Say what for");
});

test("a draft asks only about the field that the file changed too", async () => {
  await openTool(his, "refund");
  await his.fill(DESCRIPTION, "Gives the money back");
  await boris.git(...pull);
  await his.waitForText(/Gives the money back.*Refunds a whole paid order/s, CONFLICTS);
  assert.doesNotMatch(await his.text(CONFLICTS.within), /Russian/);
  await his.click("Take the saved one", CONFLICTS);
  await his.click("Use the chosen values");
  await his.waitForNoText("Unsaved changes");
  assert.deepEqual(await boris.diff(), []);
});

test("an open case takes a change of the file, and outlasts the case's absence", async () => {
  await openTool(his, "find_order");
  await his.click("Saved cases", { role: "tab" });
  await his.click("Edit known");
  await his.fill("HTTP status", "200");
  boris.edit("contains: ok", "contains: k");
  await shows(his, "The result contains", "k");
  boris.edit(/ {4}cases:.*contains: k\n/s, "");
  await his.waitForText("This case was removed elsewhere");
  await boris.git("checkout", NAME);
  await shows(his, "The result contains", "ok");
  await his.click("Save", { role: "button" });
  await his.waitForText("Case saved");
  assert.deepEqual(await boris.diff(), ["+          status: 200"]);
  await publish(boris, "Expect 200");
  await his.click("Definition", { role: "tab" });
});

test("a tool, an environment and an instance leave with their branch, and return with their draft and secrets", async () => {
  await anna.git(...pull);
  await anna.git("checkout", "-b", "tracking");
  anna.edit(/$/, ON_THE_BRANCH);
  anna.edit("    cases:", `${INSTANCES}    cases:`);
  await anna.git("commit", "-am", "Track parcels");
  await setSecret(anna, "secret-of-track", "shop/track");
  await setSecret(anna, "secret-of-staging", "shop", "--env", "staging");
  await setSecret(anna, "token-of-anna", ...SOUTH);
  await openTool(hers, "find_order");
  await hers.choose("Environment", "staging");
  await hers.choose("Instance", "south", INPUTS);
  await hers.click("Send", { role: "button" });
  await send(hers, staging, "Allow");
  await openTool(hers, "track");
  await hers.fill(DESCRIPTION, "Tracks a parcel by number");

  await anna.git("checkout", "main");
  await hers.waitForText("Your unsaved edits stay with it");
  await hers.waitForNoText("track", LIST);
  assert.equal(await hers.value(DESCRIPTION), "Tracks a parcel by number");
  await openTool(hers, "find_order");
  await hers.click("Send", { role: "button" });
  await hers.waitForText('The environment "staging" has been removed', OUTCOME);
  assert.match(await hers.value("Instance", INPUTS), /removed/i);
  assert.equal(production.requests.length, 0);

  await anna.git("checkout", "tracking");
  await shows(hers, "Instance", "south");
  const request = await send(hers, staging);
  assert.deepEqual(
    [verifiesSenler(request, "secret-of-staging"), request.json.private_data],
    [true, { token: "token-of-anna" }],
  );
  await openTool(hers, "track");
  await save(hers);
  assert.match(anna.read(), /\{en: Tracks a parcel by number, ru/);
  await hers.choose("Environment", "Tool’s URL");
  assert.ok(verifiesSenler(await send(hers, production), "secret-of-track"));

  await anna.git("commit", "-am", "By number");
  await anna.git("checkout", "main");
  await anna.git("merge", "tracking");
  await anna.git("push");
});

test("saving the table of texts keeps the edits of a tool that is away", async () => {
  const whole = anna.read();
  await hers.press("Ctrl+k");
  await hers.press(..."Names");
  await hers.click("Names and descriptions", { role: "option" });
  await hers.click("All tools");
  await hers.fill("track · Name · English", "Track");
  await hers.fill("refund · Name · English", "Refund");
  anna.edit(/ {2}- name: track\n.*\n.*\n/, "");
  await hers.waitForText("An unsaved text is kept");
  await hers.click("Save", { role: "button" });
  await until(() => /en: Refund\b/.test(anna.read()), "the saved title");
  anna.box.write(anna.path, whole);
  await shows(hers, "track · Name · English", "Track");
  await shows(hers, "refund · Name · English", "");
});

test("a looser permission and a new origin wait, and only what is ticked is taken", async () => {
  await boris.git(...pull);
  await setSecret(boris, "token-of-boris", ...SOUTH);
  boris.edit("    permission: needs_approval\n", "");
  boris.edit(production.url("/find"), elsewhere.url("/find"));
  const refund = async () => (await boris.box.ok(["export", "shop"])).json.tools.find(({ name }) => name === "refund");
  await his.click("Review", NOTICE);
  await his.waitForText(elsewhere.origin, { within: "[role=dialog]" });
  assert.equal((await refund()).permission, "needs_approval");
  await his.click("loosens");
  await his.click("Agree to 1 change");
  await his.waitForNoText(/\S/, { within: "[role=dialog]" });
  assert.equal((await refund()).permission, undefined);
  await send(his, production);
  assert.equal(elsewhere.requests.length, 0);

  await boris.git("checkout", NAME);
  await until(async () => (await refund()).permission === "needs_approval", "the stricter permission");
});

test("both end with the file's toolset, and each signs with their own secret", async () => {
  assert.equal(boris.read(), anna.read());
  assert.match(anna.read(), /^# The shop's tools.*# Called by the support bot.*# keep it short/s);
  assert.doesNotMatch(await anna.git("log", "--all", "--patch"), /(secret|token)-of/);
  // A vault's export also has the ids that it derived, and says which tools have a secret.
  const meaning = ({ tools, ids, ...settings }) => ({ ...settings, tools: tools.map(({ signed, ...tool }) => tool) });
  const inFile = meaning((await anna.box.ok(["export", "--file", anna.path])).json);
  for (const [{ box }, app, secret] of [
    [anna, hers, "secret-of-anna"],
    [boris, his, "secret-of-boris"],
  ]) {
    assert.deepEqual(meaning((await box.ok(["export", "shop"])).json), inFile);
    await openTool(app, "find_order");
    assert.ok(verifiesSenler(await send(app, production), secret));
  }
});

test("a missing file is not written again, and the toolset can be unlinked and linked to a new one", async () => {
  await boris.git("rm", NAME);
  await his.waitForText("The last good state is in use", NOTICE);
  await his.click(NAME, { within: "[data-file-line]" });
  await his.click("Unlink the file");
  await his.click("Unlink", { role: "button", within: "[role=dialog]" });
  await his.waitForNoText(NAME, { within: "aside" });

  await his.click("Switch toolset");
  await his.click("Link to a file", { role: "menuitem" });
  await his.waitForText(/as plain text/i);
  await his.openFile("Create a file", boris.box.path("clone/moved.json"), "moved.json");
  assert.equal(JSON.parse(boris.box.read("clone/moved.json")).tools.length, 3);
  assert.equal(await boris.git("status", "--short"), `D  ${NAME}\n?? moved.json\n`);
});
