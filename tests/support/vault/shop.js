// What the tests of the vault share.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { json, mock, sandbox, verifiesBridge } from "../index.js";

export const SHOP_SECRET = "the-shop-signing-secret";
export const REFUND_SECRET = "the-refund-signing-secret";
export const BACKUP = { env: { TOOLDESK_BACKUP_PASSPHRASE: "a backup passphrase" } };

export const endpoint = await mock(() => json({ content: "shipped" }));

/** A machine whose vault has the toolset `shop`: `lookup` uses the toolset's secret, and `refund` its own. */
export async function shopMachine(options) {
  const box = await sandbox(options);
  const tools = ["lookup", "refund"].map((name) => ({ name, description: `About ${name}`, url: endpoint.url() }));
  await box.seed({ secret: SHOP_SECRET, tools });
  await box.ok(["secret", "set", "shop/refund"], { stdin: REFUND_SECRET });
  return box;
}

/** Calls the tool, and gives the candidate that its signature was made with. */
export async function secretUsed(box, tool, candidates, options) {
  await box.ok(["call", tool], options);
  return candidates.find((secret) => verifiesBridge(endpoint.last, secret));
}

export async function assertSecretsWork(box, options) {
  assert.equal(await secretUsed(box, "shop/lookup", [SHOP_SECRET], options), SHOP_SECRET);
  assert.equal(await secretUsed(box, "shop/refund", [REFUND_SECRET], options), REFUND_SECRET);
}

export async function assertRefused(pending, exitCode, errorCode) {
  const result = await pending;
  assert.deepEqual([result.code, result.json.error?.code], [exitCode, errorCode], result.output);
}

/** The codes of the doctor's checks that did not pass, less its reminder about the recovery key. */
export async function complaints(box, options) {
  const { checks } = (await box.run(["doctor", "--json"], options)).json;
  return checks.filter(({ id, result }) => result !== "pass" && id !== "recovery").map(({ code }) => code);
}

/** A hash of each file in the vault's folder. */
export function fingerprint(box) {
  const files = readdirSync(box.vault, { withFileTypes: true }).filter((entry) => entry.isFile());
  const hash = (name) =>
    createHash("sha256")
      .update(readFileSync(join(box.vault, name)))
      .digest("hex");
  return Object.fromEntries(files.map(({ name }) => [name, hash(name)]));
}

/** Numbers in [0, 1) that the seed alone decides. */
export function seededRandom(seed) {
  let drawn = 0;
  return () => createHash("sha256").update(`${seed}/${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}

/** Makes an authority in `ca.pem`, and gives the key and certificate of a loopback server under it. */
export async function privateAuthority(box) {
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2";
  const leaf = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE -CA ca.pem -CAkey ca.key";
  for (const rest of [
    "-subj /CN=Authority -keyout ca.key -out ca.pem",
    `-subj /CN=Mock -keyout tls.key -out tls.pem ${leaf}`,
  ]) {
    const made = await box.exec("openssl", `${request} ${rest}`.split(" "));
    assert.equal(made.code, 0, made.output);
  }
  return { key: box.read("tls.key"), cert: box.read("tls.pem") };
}
