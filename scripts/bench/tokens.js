// Counting tokens, on the command line and in the window.
import { setTimeout as sleep } from "node:timers/promises";
import { catalogue } from "../../tests/support/catalogue.js";
import { CLI, mock, sandbox } from "../../tests/support/index.js";
import { mb, ms, printTable, range, sampleTool, timeCommand } from "./measure.js";
import { ACTION_COLUMNS, press, SETTLE_MS, timedWindow } from "./timed-window.js";

const SIZES = [20, 1000, 10_000];
const ORIGIN = "https://shop.example.com";
const REPLIES = { "210 kB": 380, "5 MB": 9000 };

const counted = (within) => ({ selector: `${within} [data-tokens]`, text: "about" });

async function timeList(box, what, name) {
  const plain = await timeCommand(box, [CLI, "list", name], { runs: 5 });
  const tokens = await timeCommand(box, [CLI, "list", name, "--tokens"], { runs: 5 });
  return [what, ms(plain.ms), ms(tokens.ms), mb(tokens.mb)];
}

async function timeWindow(box) {
  const { app, rows, time, openToolset } = await timedWindow(box, "What the model sees");
  for (const count of SIZES) {
    await openToolset(`tools-${count}`);
    await time(`Open What the model sees, to the bars of ${count.toLocaleString("en")} tools`, 1, () => [
      press("What the model sees", "aside button"),
      counted("[data-costs]"),
    ]);
  }
  await app.click("lookup_0", { role: "option" });
  await app.waitForText("tokens in each prompt");
  await app.type("Description · English", " ");
  await time("Type a word in a description, to its new count", 9, () => [
    { kind: "key", selector: ":focus", value: " word" },
    counted("main"),
  ]);

  await openToolset("replies");
  for (const [size, items] of Object.entries(REPLIES)) {
    await app.click(`items_${items}`, { role: "option" });
    await sleep(SETTLE_MS);
    await time(`Send, to the count of a ${size} reply`, 1, () => [press("Send"), counted("[data-reply]")]);
  }
  printTable("Tokens in the window", ACTION_COLUMNS, rows);
}

export async function measureTokens() {
  const [box, lists] = [await sandbox(), []];
  for (const count of SIZES) {
    await box.seed({ name: `tools-${count}`, tools: range(count).map((index) => sampleTool(index, ORIGIN)) });
    lists.push(await timeList(box, `${count.toLocaleString("en")} tools`, `tools-${count}`));
  }
  await box.seed({ name: "unbroken", tools: [{ name: "long", url: ORIGIN, description: "a".repeat(1_000_000) }] });
  lists.push(await timeList(box, "One word of 1 MB", "unbroken"));
  printTable("Tokens on the command line", ["Toolset", "`list`", "`list --tokens`", "Its peak memory"], lists);

  const api = await mock(({ path }) => catalogue(Number(path.slice(1))));
  const tool = (items) => ({ name: `items_${items}`, url: api.url(`/${items}`), http: { method: "GET" } });
  await box.seed({ name: "replies", platform: "http", tools: Object.values(REPLIES).map(tool) });
  await timeWindow(box);
  await box.close();
}
