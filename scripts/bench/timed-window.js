// The real window, with each action timed inside its page.
import { setTimeout as sleep } from "node:timers/promises";
import { median, ms, range } from "./measure.js";

export const ACTION_COLUMNS = ["Action", "To paint, median", "To paint, slowest", "Longest freeze"];
/** About as long as a person takes to act on a window that has just loaded. */
export const SETTLE_MS = 1000;
/** How Tooldesk draws where there is no GPU, as under Xvfb. */
export const WITHOUT_GPU = { WEBKIT_DISABLE_COMPOSITING_MODE: "1" };

export const press = (value, selector = "button") => ({ kind: "press", selector, value });
/** The main pane has that text, and no part of it is still loading. */
export const shows = (text) => ({ selector: "main", text, loaded: true });

/**
 * Runs in the page: does one action, and reports the time to the end of the frame that shows `expected`, the
 * longest that the page's thread was busy until shortly after, and the bytes that the engine sent it meanwhile.
 */
function actAndWatch({ kind, selector, value, since }, expected, done) {
  const element = [...document.querySelectorAll(selector)].find(
    (one) => kind !== "press" || one.textContent.startsWith(value),
  );
  let [tick, freeze] = [performance.now(), 0];
  // An action outside the page gives the time at which it was done.
  const started = since ? tick - (Date.now() - since) : tick;
  const pulse = setInterval(() => {
    freeze = Math.max(freeze, performance.now() - tick);
    tick = performance.now();
  }, 1);
  // The page reaches the engine through `fetch`.
  const [fetchAsUsual, sizes] = [window.fetch, []];
  window.fetch = async (...request) => {
    const response = await fetchAsUsual(...request);
    if (expected.counted) sizes.push(response.clone().blob());
    return response;
  };
  const watched = () =>
    (({ value, textContent }) => value ?? textContent ?? "")(document.querySelector(expected.selector) ?? {});
  const before = since ? undefined : watched();
  if (kind === "key") document.execCommand("insertText", false, value);
  else if (kind === "type") {
    element.focus();
    element.select();
    document.execCommand("insertText", false, value);
  } else if (kind === "paste") {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", value);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  } else if (kind === "scroll") {
    let scroller = element;
    while (scroller.scrollHeight <= scroller.clientHeight + 1) scroller = scroller.parentElement;
    scroller.scrollTop += value;
  } else if (kind === "chord") {
    const key = { key: value, code: `Key${value.toUpperCase()}`, ctrlKey: true };
    element.dispatchEvent(new KeyboardEvent("keydown", { ...key, bubbles: true, cancelable: true }));
  } else if (kind !== "wait") {
    // Tabs open when the button goes down.
    element.dispatchEvent(new MouseEvent("mousedown", { bubbles: true }));
    element.click();
  }

  const frame = () => {
    const now = watched();
    const isWhole =
      (expected.beside ?? []).every((part) => document.querySelector(part)) &&
      !(expected.loaded && document.querySelector("main [data-loading]")) &&
      !(expected.gone && now.includes(expected.gone));
    if (now === before || !now.includes(expected.text ?? "") || !isWhole) return requestAnimationFrame(frame);
    // A timer set during a frame runs once that frame is painted.
    setTimeout(() => {
      const [paint, paintedAt] = [performance.now() - started, Date.now()];
      setTimeout(async () => {
        clearInterval(pulse);
        window.fetch = fetchAsUsual;
        done({ paint, paintedAt, freeze, bytes: (await Promise.all(sizes)).reduce((sum, { size }) => sum + size, 0) });
      }, 400);
    });
  };
  requestAnimationFrame(frame);
}

/** `ready` is a text that shows once it has loaded. */
export async function timedWindow(box, ready) {
  const app = await box.window({ env: WITHOUT_GPU });
  await app.waitForText(ready);
  await sleep(SETTLE_MS);
  const rows = [];
  const act = (action, expected) => app.browser.executeAsync(actAndWatch, action, expected);
  async function time(work, count, step) {
    const samples = [];
    for (const index of range(count)) samples.push(await act(...(await step(index))));
    const [paints, freezes] = [samples.map(({ paint }) => paint), samples.map(({ freeze }) => freeze)];
    rows.push([work, ms(median(paints)), ms(Math.max(...paints)), ms(Math.max(...freezes))]);
  }

  async function openToolset(name) {
    const { id } = (await app.command("toolsets")).find((toolset) => toolset.name === name);
    await app.execute(
      (toolset) => localStorage.setItem("place", JSON.stringify({ state: { toolset, tool: null }, version: 0 })),
      id,
    );
    await app.reload();
    await app.waitForText(name, { within: "aside" });
    await sleep(SETTLE_MS);
  }
  const once = (work, action, expected) => time(work, 1, () => [action, expected]);
  return { app, rows, act, time, once, openToolset };
}
