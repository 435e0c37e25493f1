// What an installed `tooldesk` must do. scripts/check-install also runs this on the package and on `cargo install`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CLI, needs, sandbox } from "../support/index.js";

const box = await sandbox();

test("the command line makes the demo's signed call", async () => {
  const { json } = await box.ok(["demo", "--once", "--json"]);
  assert.equal(json.status, 200);
  assert.match(json.model_text, /shipped/);
});

test("the command line links no GTK or WebKit", needs.linux("ldd"), async () => {
  const { stdout } = await box.exec("ldd", [CLI]);
  assert.match(stdout, /libc\.so/);
  assert.doesNotMatch(stdout, /gtk|webkit|glib/i);
});
