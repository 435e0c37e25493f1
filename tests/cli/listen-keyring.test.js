import assert from "node:assert/strict";
import { test } from "node:test";
import { needs, sandbox, until } from "../support/index.js";

const tools = ["lookup", "other"].map((name) => ({ name, description: "before", url: "http://127.0.0.1:9/" }));

async function listen(box) {
  const listener = box.spawn(["listen", "shop", "--port", "0", "--json"]);
  await listener.waitFor("listening");
  const { address } = JSON.parse(listener.stdout.split("\n")[0]);
  return { listener, post: (body) => fetch(address, { method: "POST", body }) };
}

test("a new secret that the keyring withholds is never shown or stored", needs.keyringControl, async () => {
  const box = await sandbox();
  await box.seed({ secret: "canary-first-secret", tools });
  const { listener, post } = await listen(box);
  // Paused, so that it learns of the secret only once the keyring is away.
  listener.process.kill("SIGSTOP");
  await box.ok(["secret", "set", "shop/other"], { stdin: "canary-other-secret" });
  await box.keyring.stop();
  const posted = post('{"key":"canary-other-secret"}').catch(() => {});
  listener.process.kill("SIGCONT");
  await posted;
  const { code, output } = await listener.result();
  assert.equal(code, 4);
  await box.keyring.start();
  assert.doesNotMatch(output + (await box.run(["history", "--show", "1", "--json"])).output, /canary/);
});

test("a lost secret does not make a listener depend on the keyring", needs.keyringControl, async () => {
  const box = await sandbox();
  const file = box.toolsetFile({ tools });
  await box.ok(["link", file, "--yes"]);
  for (const owner of ["shop", "shop/other"]) await box.ok(["secret", "set", owner], { stdin: "canary-first-secret" });
  const key = (await box.ok(["vault", "recovery-key"])).stdout.trim();
  await box.keyring.wipe();
  await box.ok(["recover"], { stdin: key });
  const { listener, post } = await listen(box);
  await box.keyring.stop();
  box.write(file, box.read(file).replace("before", "afterwards"));
  const body = JSON.stringify({ toolName: "lookup", arguments: {} });
  const heard = () => listener.stdout.split("toolName").length;
  for (let count = 0; count < 4; count++) {
    const before = heard();
    await post(body);
    await until(() => heard() > before);
    await new Promise((resolve) => setTimeout(resolve, 250));
  }
  assert.equal((await listener.stop("SIGINT")).code, 0);
});
