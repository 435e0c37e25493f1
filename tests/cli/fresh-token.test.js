import assert from "node:assert/strict";
import { test } from "node:test";
import { mock, needs, sandbox } from "../support/index.js";
import { CLI } from "../support/sandbox.js";

const box = await sandbox();
const [shop, other] = [await mock(), await mock()];
const [OLD, NEW] = ["old-canary-Vb7Kq2Lx9Zr4", "new-canary-Tm8Wc3YnAa1B"];

const command = (url, token) => `curl ${url} -H 'Authorization: Bearer ${token}'`;
const paste = (toolset, text, ...more) => box.ok(["import", "-", "--into", toolset, ...more], { stdin: text });

async function sent(endpoint, tool, header = "authorization") {
  await box.ok(["call", tool]);
  return endpoint.last.headers[header];
}

test("a fresh token is taken only when that is asked for", async () => {
  await paste("one", command(shop.url("/orders"), OLD));
  assert.doesNotMatch((await paste("one", command(shop.url("/orders"), OLD))).output, /--new-secrets/);

  const fresh = command(shop.url("/orders"), NEW);
  for (const more of [[], ["--yes", "--theirs"], ["--json"]]) {
    const { output } = await paste("one", fresh, ...more);
    assert.match(output, /--new-secrets/);
    assert.doesNotMatch(output, /canary/);
  }
  await paste("one", fresh, "--new-secrets", "--dry-run");
  assert.equal(await sent(shop, "one/get_orders"), `Bearer ${OLD}`);

  assert.doesNotMatch((await paste("one", fresh, "--new-secrets", "--json")).output, /canary/);
  assert.equal(await sent(shop, "one/get_orders"), `Bearer ${NEW}`);
  box.assertNotOnDisk(OLD, NEW);
});

test("it renews every command that had the old one for that host, and no other", async () => {
  await paste("many", command(shop.url("/orders"), OLD));
  await paste("many", command(shop.url("/users"), OLD));
  await paste("many", command(shop.url("/admin"), "admin-canary-Zr4Tm8Wc3Y"));
  await paste("many", command(other.url("/stock"), OLD));
  await paste("many", command(shop.url("/users"), NEW), "--new-secrets");
  assert.equal(await sent(shop, "many/get_users"), `Bearer ${NEW}`);
  assert.equal(await sent(shop, "many/get_orders"), `Bearer ${NEW}`);
  assert.equal(await sent(shop, "many/get_admin"), "Bearer admin-canary-Zr4Tm8Wc3Y");
  assert.equal(await sent(other, "many/get_stock"), `Bearer ${OLD}`);
});

test("one command of a script renews the cookie that all of its tools share", async () => {
  const visit = (path, session) => `curl ${shop.url(path)} -b 'lang=en; sessionid=${session}'\n`;
  await paste("script", ["/a", "/b", "/c"].map((path) => visit(path, OLD)).join(""));
  await paste("script", visit("/b", NEW), "--new-secrets");
  for (const tool of ["get_a", "get_b"]) {
    assert.equal(await sent(shop, `script/${tool}`, "cookie"), `lang=en; sessionid=${NEW}`);
  }
});

test("a terminal asks", needs.linux("script(1), for a terminal"), async () => {
  await paste("asked", command(shop.url("/orders"), OLD));
  const file = box.write("fresh.sh", command(shop.url("/orders"), NEW));
  for (const [answer, token] of [
    ["m", OLD],
    ["t", NEW],
  ]) {
    const terminal = box.start("script", ["-qec", `${CLI} import ${file} --into asked`, "/dev/null"]);
    await terminal.waitFor(/another credential for Authorization.*\[t\]heirs/s);
    terminal.stdin.write(`${answer}\n`);
    assert.doesNotMatch((await terminal.result()).output, /canary/);
    assert.equal(await sent(shop, "asked/get_orders"), `Bearer ${token}`);
  }
});
