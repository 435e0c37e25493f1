import assert from "node:assert/strict";
import { test } from "node:test";
import { json, mock, needs, sandbox } from "../support/index.js";

const box = await sandbox();
const JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJlLW9mLXRlc3Q";
const TOKEN = "q7Zr2LxV9mTb4KpW8sNc3HdY";
const FORMATS = ["tooldesk", "openapi", "openai", "mcp"];

const credentials = (report) => report.credentials.map(({ key, fate }) => `${key} ${fate}`);

function essence({ method, path, query, headers, text }) {
  const own = Object.entries(headers).filter(([name]) => /^(x-|cookie|authorization)/.test(name));
  const body = /^[[{]/.test(text) ? JSON.parse(text) : text;
  return { method, path, query: [...new URLSearchParams(query)].sort(), headers: Object.fromEntries(own), body };
}

test("an imported command sends what curl sends, and its credentials reach no export", needs.shell, async () => {
  const api = await mock(({ url }) => json({ seen: url.startsWith("/f") ? TOKEN : "" }));
  const commands = [
    `${api.url("/a")} -H 'Cookie: sid=${TOKEN}; user_id=48151623; consent=accepted; tz=Europe/Berlin'`,
    `${api.url("/b")} -u ${TOKEN}:`,
    `'${api.url("/c")}?sv=2024&sig=${TOKEN}%2B%3D'`,
    `${api.url("/d")} -H 'X-Ctx: ${JWT}'`,
    `${api.url(`/bot1234567:AAbbccdd${TOKEN}/getMe`)}`,
    `${api.url("/e")} --json '{"login":{"user":"anna","password":"${TOKEN}"},"n":1}'`,
    `${api.url("/f")} -H 'Content-Type: text/xml' -d '<a><Password>${TOKEN}</Password></a>'`,
    `${api.url("/h")} -H 'X-Tag: a' -H 'X-Tag: ${JWT}' -H 'x-tag: c'`,
    `${api.url("/i")} --json '{"rows":[["${JWT}",1],[2]]}'`,
    `${api.url("/g").replace("//", `//${TOKEN}:pass@`)}`,
  ];
  for (const [index, command] of commands.entries()) {
    const name = `api${index}`;
    const file = box.write(`${name}.sh`, `curl -sS ${command}\n`);
    assert.equal((await box.exec("sh", [file])).code, 0);
    const expected = essence(api.last);

    const { json: report, output } = await box.ok(["import", file, "--json"]);
    assert.ok(report.credentials.length > 0, command);
    const exports = await Promise.all(FORMATS.map((format) => box.ok(["export", name, "--format", format])));
    for (const text of [output, ...exports.map((each) => each.output)]) {
      assert.ok(!text.includes(TOKEN) && !text.includes(JWT), text);
    }
    const [tool] = JSON.parse(exports[0].stdout).tools;
    const args = JSON.stringify(tool.cases?.[0].arguments ?? {});
    const call = await box.ok(["call", `${name}/${tool.name}`, "--args", args, "--yes"]);
    assert.ok(!call.output.includes(TOKEN), call.output);
    assert.deepEqual(essence(api.last), expected, command);

    const openapi = box.write(`${name}.json`, exports[1].stdout);
    assert.equal((await box.ok(["convert", openapi, "--format", "openapi"])).stdout, exports[1].stdout);
  }
});

test("the terminal lists credentials, and a choice holds for later imports and exports", async () => {
  const api = await mock(() => json({}));
  const command = (tenant) => `curl '${api.url("/orders")}?sig=version-22&shop=${tenant}' -H 'X-Ctx: ${JWT}'`;
  const file = box.write("shop.sh", command("acme-canary"));
  const first = await box.ok(["import", file]);
  assert.match(first.stdout, /secret +query:sig +•••• +its name says so +get_orders/);
  assert.match(first.stdout, /secret +header:x-ctx +eyJhbG… +it is a JWT/);

  const ruled = await box.ok(["import", file, "--not-secret", "sig", "--secret", "shop", "--json"]);
  const expected = ["header:x-ctx secret", "query:shop secret", "query:sig ordinary"];
  assert.deepEqual(credentials(ruled.json).sort(), expected);
  const exported = await box.ok(["export", "shop", "-o", "shop.json"]);
  assert.doesNotMatch(box.read("shop.json") + exported.output, /acme-canary/);
  assert.deepEqual(JSON.parse(box.read("shop.json")).tools[0].cases[0].arguments, { sig: "version-22" });
  await box.ok(["test", "shop"]);
  assert.deepEqual(essence(api.last).query.flat(), ["shop", "acme-canary", "sig", "version-22"]);

  box.write("shop.sh", command("other-canary"));
  const again = (await box.ok(["import", file, "--json"])).json;
  assert.deepEqual([credentials(again).sort(), again.tools[0].change], [expected, "unchanged"]);
  assert.equal((await box.ok(["import", "shop.json", "--prune", "--json"])).json.tools[0].change, "unchanged");

  await box.ok(["import", file, "--secret", "sig"]);
  const last = JSON.parse((await box.ok(["export", "shop"])).stdout);
  assert.deepEqual([last.credentials, last.tools[0].cases], [{ "query:shop": "secret" }, undefined]);
});

test("a choice about a value that is not there is refused", async () => {
  const { code, stderr } = await box.run(["import", "-", "--not-secret", "sgi"], { stdin: "curl 'a.test?sig=1'" });
  assert.equal(code, 2);
  assert.match(stderr, /no value called "sgi"/);
});

test("a tool stays the same one when a segment of its path stops being a secret, and becomes one again", async () => {
  const api = await mock(() => json({}));
  const file = box.write("hook.sh", `curl ${api.url(`/hook/${TOKEN}`)}`);
  const importing = async (...ruling) => {
    await box.ok(["import", file, "--yes", ...ruling]);
    const { stdout } = await box.ok(["export", "hook"]);
    const { tools } = JSON.parse(stdout);
    await box.ok(["call", `hook/${tools[0].name}`]);
    assert.deepEqual([tools.length, api.last.path], [1, `/hook/${TOKEN}`]);
    return stdout.includes(TOKEN);
  };
  for (const option of ["--not-secret", "--secret", "--not-secret", "--secret"]) {
    assert.equal(await importing(option, "path:/hook/*"), option === "--not-secret");
  }
  assert.equal(await importing(), false);
});

test("a command whose tool keeps its whole Cookie header as a secret sends each cookie once", async () => {
  const api = await mock(() => json({}));
  const cookies = `sid=${TOKEN}; tz=UTC`;
  const http = { method: "GET", body: "none", fixed: [{ place: "header", name: "Cookie" }] };
  await box.seed({ name: "jar", platform: "http", tools: [{ name: "get_me", url: api.url("/me"), http }] });
  for (const fresh of [cookies, "sid=another-1; tz=UTC"]) {
    await box.ok(["import", box.write("jar.sh", `curl ${api.url("/me")} -b '${fresh}'`), "--yes"]);
    await box.ok(["call", "jar/get_me"]);
    assert.equal(api.last.headers.cookie, cookies);
  }
});

test("the differences of an import do not show a stored value that becomes a secret", async () => {
  const file = box.write("late.sh", `curl 'https://a.test/orders?shop=${TOKEN}' -H 'X-Ctx: ${JWT}'`);
  await box.ok(["import", file, "--not-secret", "shop", "--not-secret", "X-Ctx"]);
  const { json, output } = await box.ok(["import", file, "--secret", "shop", "--secret", "X-Ctx", "--json"]);
  assert.ok(json.tools[0].diff.some(({ text }) => text.includes("[secret hidden]")));
  assert.ok(!output.includes(TOKEN) && !output.includes(JWT), output);
});
