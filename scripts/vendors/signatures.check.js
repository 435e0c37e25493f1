// Fails unless each signing preset's provider accepts Tooldesk's calls with its own library and refuses forged ones, and
// the signature doctor finds the preset in a request that the library signed.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { mock } from "../../tests/support/mock.js";

const [program, sdks] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "tooldesk-signatures-"));
process.on("exit", () => rmSync(folder, { recursive: true }));
const run = promisify(execFile);

const require = createRequire(join(sdks, "index.js"));
const github = await import(pathToFileURL(join(sdks, "node_modules/@octokit/webhooks-methods/dist-node/index.js")));
const { webhooks: stripe } = require("stripe");
const { Webhook } = require("standardwebhooks");

const SECRET = `whsec_${btoa("the secret that both sides have")}`;
const OTHER = `whsec_${btoa("a secret from before a rotation")}`;
const ARGUMENTS = { note: 'café "{body}" <b> 😀' };
const BODY = JSON.stringify({ tool: "find", arguments: ARGUMENTS });

/** Slack's library both signs and verifies only in Python. */
async function slack(method, secret, body, ...rest) {
  const script = `import json, sys
from slack_sdk.signature import SignatureVerifier
method, secret, body, timestamp, *signature = sys.argv[1:]
given = dict(zip(["signature"], signature), body=body, timestamp=timestamp)
print(json.dumps(getattr(SignatureVerifier(secret), method)(**given)))`;
  const { stdout } = await run(join(sdks, "python/bin/python"), ["-c", script, method, secret, body, ...rest]);
  return JSON.parse(stdout);
}

function passes(verify, refusal) {
  try {
    verify();
    return true;
  } catch (error) {
    assert.match(error.message, refusal);
    return false;
  }
}

/** `sign` gives the headers of each way in which the provider signs. */
const PROVIDERS = {
  // GitHub's signature is the plain HMAC, behind a label.
  "hmac-body": {
    accepts: (headers, body) => github.verify(SECRET, body, `sha256=${headers["x-signature"]}`),
    sign: async () => [{ "X-Signature": (await github.sign(SECRET, BODY)).replace("sha256=", "") }],
  },
  github: {
    accepts: (headers, body) => github.verify(SECRET, body, headers["x-hub-signature-256"]),
    sign: async () => [
      { "X-GitHub-Delivery": crypto.randomUUID(), "X-Hub-Signature-256": await github.sign(SECRET, BODY) },
    ],
  },
  stripe: {
    accepts: (headers, body) =>
      passes(
        () => stripe.signature.verifyHeader(body, headers["stripe-signature"], SECRET, 300),
        /No signatures found/,
      ),
    sign() {
      const timestamp = Math.floor(Date.now() / 1000);
      const header = (secret, scheme) => stripe.generateTestHeaderString({ payload: BODY, secret, scheme, timestamp });
      const last = (secret, scheme) => header(secret, scheme).split(",")[1];
      const values = [
        header(SECRET),
        [header(OTHER), last(SECRET), last(OTHER, "v0")].join(),
        [header(OTHER, "v0"), last(SECRET), last(OTHER)].join(),
      ];
      return values.map((value) => ({ "Stripe-Signature": value }));
    },
  },
  slack: {
    accepts: (headers, body) =>
      slack("is_valid", SECRET, body, headers["x-slack-request-timestamp"], headers["x-slack-signature"]),
    async sign() {
      const time = String(Math.floor(Date.now() / 1000));
      const signature = await slack("generate_signature", SECRET, BODY, time);
      return [{ "X-Slack-Request-Timestamp": time, "X-Slack-Signature": signature }];
    },
  },
  "standard-webhooks": {
    accepts: (headers, body) => passes(() => new Webhook(SECRET).verify(body, headers), /No matching signature/),
    sign() {
      const now = new Date();
      const [own, other] = [SECRET, OTHER].map((secret) => new Webhook(secret).sign("msg_2Kq", now, BODY));
      const rest = { "webhook-id": "msg_2Kq", "webhook-timestamp": String(Math.floor(now / 1000)) };
      return [own, `${other} ${own}`].map((value) => ({ ...rest, "webhook-signature": value }));
    },
  },
};

const endpoint = await mock();

async function tooldesk(args, secret, signing) {
  const file = join(folder, "toolset.json");
  const tools = [{ name: "find", url: endpoint.url() }];
  const toolset = { tooldesk: 1, name: "shop", platform: "custom", auth: { type: "signature" }, signing, tools };
  writeFileSync(file, JSON.stringify(toolset));
  const env = { ...process.env, TOOLDESK_SECRET: secret };
  const done = run(program, [...args, "--file", file, "--json"], { env });
  return JSON.parse((await done.catch((failure) => (failure.code === 1 ? failure : Promise.reject(failure)))).stdout);
}

function examine(headers, secret) {
  const request = join(folder, "request.txt");
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  writeFileSync(request, ["POST /tool HTTP/1.1", ...lines, "", BODY].join("\r\n"));
  return tooldesk(["signature", "--request", request], secret);
}

for (const [preset, { accepts, sign }] of Object.entries(PROVIDERS)) {
  const signed = await sign();
  let recipe;
  for (const headers of signed) {
    // The doctor names a preset only if it signs exactly as the recipe that was found.
    const found = await examine(headers, SECRET);
    assert.deepEqual([found.verdict, found.preset], ["found", preset], JSON.stringify(headers));
    assert.equal((await examine(headers, `whsec_${btoa("one that never signed")}`)).verdict, "no_match");
    recipe = found.recipe;
  }
  for (const secret of [SECRET, OTHER]) {
    assert.ok((await tooldesk(["call", "find", "--args", JSON.stringify(ARGUMENTS)], secret, recipe)).ok);
    const { headers, text } = endpoint.last;
    assert.equal(await accepts(headers, text), secret === SECRET, `${preset}: ${JSON.stringify(headers)}`);
    assert.equal(await accepts(headers, text.replace("café", "cafe")), false, `${preset} with another body`);
  }
  console.log(`${preset}: our call is accepted, forged ones are not, and ${signed.length} of its own are recognised`);
}
await endpoint.close();
