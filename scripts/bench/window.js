// The real window on a vault of 10,000 tools and 100,000 calls.
import { dirname, join } from "node:path";
import { APP, sandbox } from "../../tests/support/index.js";
import { mb, median, ms, printTable, range, SECRET, sampleTool, times, verifyingEndpoint } from "./measure.js";
import { timeStarts } from "./start.js";

const TOOLS = 10_000;
const CALLS = 100_000;

/**
 * Runs in the page: does one action, and reports the time to the end of the frame that shows `expected`, and the
 * longest that the page's thread was busy until shortly after.
 */
function actAndWatch({ kind, selector, value, index }, expected, done) {
  const element = [...document.querySelectorAll(selector)].filter(
    (one) => kind !== "press" || one.textContent.startsWith(value),
  )[index ?? 0];
  const started = performance.now();
  let [tick, freeze] = [started, 0];
  const pulse = setInterval(() => {
    freeze = Math.max(freeze, performance.now() - tick);
    tick = performance.now();
  }, 1);
  const watched = () =>
    (({ value, textContent }) => value ?? textContent ?? "")(document.querySelector(expected.selector) ?? {});
  const before = watched();
  if (kind === "key") document.execCommand("insertText", false, value);
  else if (kind === "type") {
    element.focus();
    element.select();
    document.execCommand("insertText", false, value);
  } else if (kind === "scroll") {
    let scroller = element;
    while (scroller.scrollHeight <= scroller.clientHeight + 1) scroller = scroller.parentElement;
    scroller.scrollTop += value;
  } else element.click();

  const frame = () => {
    if (watched() === before || !watched().includes(expected.text ?? "")) return requestAnimationFrame(frame);
    // A timer set during a frame runs once that frame is painted.
    setTimeout(() => {
      const paint = performance.now() - started;
      setTimeout(() => done({ paint, freeze, stopped: clearInterval(pulse) }), 400);
    });
  };
  requestAnimationFrame(frame);
}

async function timeActions(box) {
  const app = await box.window();
  await app.waitForText("lookup_1");
  const rows = [];
  async function time(work, count, step) {
    const samples = [];
    for (const index of range(count)) samples.push(await app.browser.executeAsync(actAndWatch, ...(await step(index))));
    const [paints, freezes] = [samples.map(({ paint }) => paint), samples.map(({ freeze }) => freeze)];
    rows.push([work, ms(median(paints)), ms(Math.max(...paints)), ms(Math.max(...freezes))]);
  }
  const [list, calls] = ["aside [role=listbox]", "main [role=listbox]"];
  const press = (value, selector = "button") => ({ kind: "press", selector, value });

  await time("Open a tool", 9, (index) => [
    { kind: "click", selector: `${list} [role=option]`, index: index + 3 },
    { selector: "main h1", text: `lookup_${index + 1}` },
  ]);
  await time("Search the tools", 9, (index) => [
    { kind: "type", selector: "aside input", value: `order ${991 + index}` },
    { selector: list, text: `lookup_${991 + index}` },
  ]);
  await app.fill("Search", "", { within: "aside" });
  await app.click("wide_schema");
  const key = (value) => () => [{ kind: "key", selector: ":focus", value }, { selector: ":focus" }];
  await app.type("Description of field_5", "x");
  await time("Type in a list of 200 parameters", 15, key("x"));
  await app.type("field_5", "x", { within: "[data-field=arguments]" });
  await time("Type in their argument form", 15, key("x"));
  await app.click("JSON Schema");
  await app.type("Input schema", " ");
  await time("Type in their JSON Schema", 15, key(" "));
  await time("Open History", 1, () => [press("History", "aside button"), { selector: calls, text: "lookup_" }]);
  await time("Scroll History by a screen", 30, () => [
    { kind: "scroll", selector: `${calls} [role=option]`, value: 700 },
    { selector: calls },
  ]);
  await time("Search History", 9, (index) => [
    { kind: "type", selector: "main input", value: `lookup_${991 + index}` },
    { selector: `${calls} [role=option]`, text: `lookup_${991 + index}` },
  ]);
  await time("Send, and show a 5 MB reply", 3, async () => {
    await app.reload();
    await app.click("large_reply");
    await app.find("Send");
    return [press("Send"), { selector: "body", text: '"state"' }];
  });
  await app.close();
  return rows;
}

export async function measureWindow() {
  const box = await sandbox();
  const origin = await verifyingEndpoint();
  const tools = range(TOOLS).map((index) => sampleTool(index, origin, 1));
  const fields = range(200).map((index) => [`field_${index}`, { type: "string", description: "Some text about it" }]);
  const wide = {
    name: "wide_schema",
    url: origin,
    input_schema: { type: "object", properties: Object.fromEntries(fields) },
  };
  await box.seed({ secret: SECRET, tools: [{ name: "large_reply", url: `${origin}/large` }, wide, ...tools] });
  for (const _ of range(CALLS / TOOLS)) await box.ok(["test", "shop"]);

  const [empty, own] = await timeStarts(box, [join(dirname(APP), "empty-window"), APP]);
  printTable(
    "Starting the window",
    ["Program", "Time", "Memory"],
    [
      ["An empty Tauri window", ms(empty.ms), mb(empty.mb)],
      [
        "Tooldesk, to its tool list",
        `${ms(own.ms)} (${times(own.ms / empty.ms)})`,
        `${mb(own.mb)} (${times(own.mb / empty.mb)})`,
      ],
    ],
  );
  printTable(
    "In the window",
    ["Action", "To paint, median", "To paint, slowest", "Longest freeze"],
    await timeActions(box),
  );
  await box.close();
}
