import { setTimeout as sleep } from "node:timers/promises";

/** Generous, since it only bounds how long a failing test takes on a busy machine. */
export const PATIENCE_MS = Number(process.env.TOOLDESK_TEST_PATIENCE_MS ?? 60_000);

/** Calls `probe` until it returns something truthy without throwing, and returns that. `what` may be a function. */
export async function until(probe, what = "a condition", timeout = PATIENCE_MS) {
  const deadline = Date.now() + timeout;
  for (let pause = 20; ; pause = Math.min(pause * 1.5, 300)) {
    let cause;
    try {
      const found = await probe();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) {
      const subject = typeof what === "function" ? await what() : what;
      throw new Error(`Gave up waiting for ${subject}${cause ? `\n${cause.message}` : ""}`, { cause });
    }
    await sleep(pause);
  }
}

export function matches(text, pattern) {
  return pattern instanceof RegExp ? pattern.test(text) : text.includes(pattern);
}

/** A promise with its `resolve`, to hold a reply back. */
export function deferred() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
