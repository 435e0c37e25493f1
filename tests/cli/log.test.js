import assert from "node:assert/strict";
import { test } from "node:test";
import { lifecycles } from "../support/clients.js";
import { CLI, freePort, IS_WINDOWS_BUILD, json, mock, needs, SYSTEM, sandbox } from "../support/index.js";
import { modelMock } from "../support/models.js";
import { CLIENT_SECRET, provider } from "../support/oauth.js";
import { stdioServer } from "../support/stdio.js";

const box = await sandbox();
const logging = (name, more) => ({ TOOLDESK_LOG: box.path(name), ...more });

/** Its events, without their time and process. Every planted value, and every name, has "canary" in it. */
function events(name, ...others) {
  const text = box.read(name);
  for (const planted of ["canary", "127.0.0.1", box.home, box.work, ...others])
    assert.ok(!text.includes(planted), text);
  const lines = text.trimEnd().split("\n");
  for (const line of lines) assert.match(line, /^\d{4}-\S+\.\d{3}Z \d+ [a-z_]+( [a-z_]+=[\w.-]+)*$/);
  return lines.map((line) => line.replace(/^\S+ \d+ /, "")).join("\n");
}

test("the log tells what happened, and holds no secret of any kind", async () => {
  const [idp, model] = await Promise.all([
    provider(),
    modelMock(() => ({ text: "canary" }), { key: "sk-canary-model" }),
  ]);
  const echo = await mock(({ headers, url, text }) => json({ headers, url, text }, url.includes("busy") ? 503 : 200));
  const [env, program] = [logging("all.log", model.env()), stdioServer(box, "initialize")];
  const run = (args, stdin, more) => box.run([...args, "--yes"], { stdin, env: { ...env, ...more } });
  const toolset = (name, platform, tool, more) => {
    const tools = [{ name: "canary_tool", description: "canary", url: echo.url("/canary?key=canary"), ...tool }];
    return box.toolsetFile({ name, platform, tools, ...more });
  };
  const call = (name, ...more) => run(["call", `${name}/canary_tool`, "--args", '{"canary":"canary"}', ...more]);

  const queued = { url: echo.url("/busy"), execution: { mode: "background", retry: "5m" } };
  const fixed = [{ place: "header", name: "X-Canary" }];
  await run(["import", toolset("canary-signed", "senler", queued)]);
  await run(["import", toolset("canary-oauth", "http", { url: echo.url() }, { auth: idp.auth, fixed })]);
  await run(["secret", "set", "canary-signed"], "canary-signing-secret");
  await run(["secret", "set", "canary-oauth"], CLIENT_SECRET);
  await run(["secret", "set", "canary-oauth", "--private", "X-Canary"], "canary-protected-value");
  await Promise.all([
    call("canary-signed"),
    call("canary-oauth", "--var", "token=canary-variable"),
    call("canary-missing"),
    run(["try", "canary-oauth", "--prompt", "canary"]),
    run(["vault", "recovery-key"]).then(({ stdout }) => idp.issued.push(stdout.trim())),
    run(["backup", "canary.backup"], "canary-backup-passphrase"),
    run(["import", echo.url("/canary.json?token=canary")], "", { TOOLDESK_SOURCE_TOKEN: "canary-source-token" }),
    run(["list"], "", { TOOLDESK_HOME: box.path("canary-vault"), TOOLDESK_PASSPHRASE: "canary-passphrase" }),
    run(["check", "canary_tool", "-f", toolset("canary-file", "bridgemcp")], "", { TOOLDESK_SECRET: "canary-in-env" }),
    run(["call", "canary_tool", "-f", toolset("down", "http", { url: `http://127.0.0.1:${await freePort()}/canary` })]),
    run(
      [
        "call",
        "count",
        "--allow-run",
        "-f",
        box.toolsetFile({ name: "mcp", ...program.toolset, tools: [{ name: "count" }] }),
      ],
      "",
      { TOOLDESK_PRIVATE_API_KEY: "canary-of-program" },
    ),
  ]);

  const log = events("all.log", ...idp.issued);
  for (const expected of [
    new RegExp(
      String.raw`^start program=cli version=\d+\.\d+\.\d+ system=${IS_WINDOWS_BUILD ? "windows" : SYSTEM} arch=`,
      "m",
    ),
    /^vault_migration from=0 to=\d+$/m,
    /^vault_open ms=/m,
    /^command name=call exit=0 ms=/m,
    /^command name=call exit=2 error=no-such-toolset ms=/m,
    /^attempt trigger=terminal platform=http status=200 ms=/m,
    /^attempt trigger=terminal platform=http error=\S+ ms=/m,
    /^attempt trigger=terminal platform=bridgemcp probe=true status=200 ms=/m,
    /^delivery run=\d+ state=queued attempts=1/m,
    /^request kind=oauth status=200 ms=/m,
    /^request kind=model status=200 ms=/m,
    /^request kind=download status=200 ms=/m,
    ...(needs.programs.skip
      ? []
      : [/^mcp_connected transport=stdio stateless=false ms=/m, /^mcp_call trigger=terminal ms=/m]),
    /^mcp_ended why=/m,
  ]) {
    assert.match(log, expected);
  }
});

test("serve on stdio works with the log on", async () => {
  const endpoint = await mock(() => json({ canary: 1 }));
  const file = box.toolsetFile({
    platform: "http",
    tools: [{ name: "ping", description: "Ping", url: endpoint.url() }],
  });
  const env = { ...box.env, ...logging("serve.log") };
  const { client, call } = await lifecycles.initialize({
    command: CLI,
    args: ["serve", "-f", file],
    env,
    stderr: "ignore",
  });
  const errors = [];
  client.onerror = (error) => errors.push(error);
  assert.equal((await call({ name: "ping", arguments: {} })).content[0].text, '{"canary":1}');
  await client.close();
  assert.deepEqual(errors, []);
  assert.match(events("serve.log"), /^attempt trigger=serve platform=http status=200 /m);
  assert.doesNotMatch(events("serve.log"), /^vault/m, "--file opens no vault");
});

test("a log that cannot be opened is an error, and an empty variable asks for none", async () => {
  const { code, stderr } = await box.run(["list"], { env: logging("no-folder/x.log") });
  assert.equal(code, 2);
  const cause = IS_WINDOWS_BUILD ? "os error 3" : "No such file";
  assert.match(stderr, new RegExp(String.raw`TOOLDESK_LOG.*no-folder/x\.log.*${cause}`));
  await box.ok(["list"], { env: { TOOLDESK_LOG: "" } });
});
