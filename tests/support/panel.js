// Steps in the test panel that several window tests take.
import { until } from "./wait.js";

export const OUTCOME = { within: "[data-outcome]" };
export const INPUTS = { within: "[data-inputs]" };

export async function openTool(app, name) {
  await app.click(name, { role: "option" });
  await app.waitForText(name, { within: "h1" });
  await app.find("Fill with an example", INPUTS);
}

export async function setArguments(app, text) {
  await app.click("JSON", INPUTS);
  await app.fill("Arguments as JSON", text, INPUTS);
}

/** Presses Send, and returns the request that reached the mock once its result is shown. */
export async function send(app, endpoint, button = "Send") {
  const number = endpoint.requests.length + 1;
  await app.click(button, { role: "button" });
  const request = await endpoint.request(number);
  await runState(app, /./);
  return request;
}

/** Waits for the shown run to be in a state, such as /queued/. */
export function runState(app, pattern) {
  const state = () => app.execute(() => document.querySelector("[data-run] [data-state]")?.dataset.state ?? "");
  return until(async () => pattern.test(await state()), `a run that is ${pattern}`);
}

export function openResultTab(app, name) {
  return app.click(name, { role: "tab", within: "[data-run]" });
}

/** Waits until the vault has what the panel remembers, which it writes after a pause. */
export function storedNote(app, scope, key, pattern) {
  return until(async () => pattern.test((await app.command("note", { scope, key })) ?? ""), `the note "${key}"`);
}

/** Waits until the list of cases reads as `expected`, such as "north pass, south -". */
export function showsCases(app, expected) {
  return until(async () => {
    const lines = await app.execute(() =>
      [...document.querySelectorAll("[data-case]")].map(({ dataset }) => `${dataset.case} ${dataset.result ?? "-"}`),
    );
    return lines.join(", ") === expected;
  }, expected);
}
