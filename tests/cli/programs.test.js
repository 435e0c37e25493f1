// How a toolset's program is described, found, started and ended.
import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { describe, test } from "node:test";
import { needs, sandbox } from "../support/index.js";
import { isRunning, program, SERVER } from "../support/programs.js";

const box = await sandbox();
const KEY = "canary-program-key-55012";

function call(toolset, options, tool = "tell") {
  return box.run(["call", tool, "--file", box.toolsetFile(toolset), "--allow-run", "--json"], options);
}

async function told(toolset, options) {
  const result = await call(toolset, options);
  assert.equal(result.code, 0, result.output);
  return JSON.parse(result.json.model_text);
}

function script(name, text, mode = 0o755) {
  const path = box.write(name, text);
  chmodSync(path, mode);
  return path;
}

test(
  "the program gets its arguments as written, its own variables, and none of Tooldesk's",
  needs.unix("variables and scripts"),
  async () => {
    const options = ["$HOME", "a b", "*", "; touch made", "`id`", ""];
    const fixed = [
      { place: "env", name: "API_KEY" },
      { place: "env", name: "PORT", value: 8080 },
    ];
    const env = { TOOLDESK_PRIVATE_API_KEY: KEY, TOOLDESK_PASSPHRASE: "p", AWS_SECRET_ACCESS_KEY: "k", LC_TIME: "C" };
    const { PATH, ...rest } = box.env;
    const got = await told(program(box, "given", { options, fixed }).toolset, { env: { ...env, PATH: `.:${PATH}` } });
    assert.deepEqual(got.options, options);
    // macOS sets this inside each process.
    delete got.variables.__CF_USER_TEXT_ENCODING;
    const { HOME, LANG, TZ, TMPDIR } = rest;
    const own = { API_KEY: "[secret hidden]", PORT: "8080" };
    assert.deepEqual(got.variables, { HOME, LANG, TZ, TMPDIR, LC_TIME: "C", PATH: got.variables.PATH, ...own });
    assert.ok(got.variables.PATH.split(":").every((folder) => folder.startsWith("/")));
  },
);

test(
  "a relative program and folder start from the file or from home, and never from the working folder",
  needs.unix("variables and scripts"),
  async () => {
    const { toolset } = program(box, "placed");
    script("project/start", `#!/bin/sh\nexec node ${toolset.command.slice(1).join(" ")}\n`);
    script("decoy/project/start", "#!/bin/sh\nexit 9\n");
    const cwd = box.path("decoy");
    const got = await told({ ...toolset, command: ["./start"], folder: "project" }, { cwd });
    assert.equal(got.folder, box.path("project"));

    await box.seed(toolset);
    const stored = await box.ok(["call", "placed/tell", "--allow-run", "--json"], { cwd });
    assert.equal(JSON.parse(stored.json.model_text).folder, box.home);
  },
);

test(
  "with a bare PATH, the program is found where the user's shell would find it",
  needs.unix("variables and scripts"),
  async () => {
    const { toolset } = program(box, "found");
    script("tools/my-server", `#!/bin/sh\nexec ${process.execPath} ${toolset.command.slice(1).join(" ")}\n`);
    box.write(`${box.home}/.bash_profile`, `echo Welcome\nPATH=${box.path("tools")}:$PATH\nexport FROM_PROFILE=1\n`);
    const got = await told(
      { ...toolset, command: ["my-server"] },
      { env: { PATH: "/usr/bin:/bin", SHELL: "/bin/bash" } },
    );
    assert.ok(got.variables.PATH.startsWith(box.path("tools")), got.variables.PATH);
    assert.equal(got.variables.FROM_PROFILE, undefined);
  },
);

test("a program that cannot start says what to do", needs.unix("variables and scripts"), async () => {
  script("plain.js", "", 0o644);
  script("orphan", "#!/no/such/interpreter\n");
  const faults = [
    [{ command: ["no-such-program"] }, "program-not-found", /Install it, or give its full path/],
    [{ command: ["orphan"] }, "program-only-in-folder", /write \.\/ before/],
    [{ command: ["./gone"] }, "program-file-missing", /relative one starts from \//],
    [{ command: ["./plain.js"] }, "program-not-executable", /chmod \+x/],
    [{ command: ["./orphan"] }, "program-no-interpreter", /after #!/],
    [{ folder: "gone" }, "program-folder-missing", /gone does not exist/],
    [{ command: ["true"] }, "program-ended-silently", /status 0/],
  ];
  for (const [settings, code, advice] of faults) {
    const result = await call(program(box, "faulty", settings).toolset);
    assert.equal(result.code, 3, result.output);
    assert.match(result.json.findings.find((finding) => finding.code === code)?.message ?? result.output, advice);
  }
});

test(
  "an early exit gives its code and last lines, with a secret masked however it was written",
  needs.programs,
  async () => {
    const pem = "-----BEGIN KEY-----\nMIIcanaryfirstline\nMIIcanarysecondline\n-----END KEY-----";
    const source = `
    const { API_KEY: key, PEM } = process.env, write = (text) => require("fs").writeSync(2, text);
    write("noise\\n".repeat(1000) + PEM + "\\n\\x1b[31mbad key\\x1b[0m " + key.slice(0, 9));
    setTimeout(() => { write(key.slice(9)); process.exit(7); }, 100);`;
    const fixed = ["API_KEY", "PEM"].map((name) => ({ place: "env", name }));
    const { toolset } = program(box, "early", { command: ["node", box.write("early.cjs", source)], fixed });
    const { json, output } = await call(toolset, { env: { TOOLDESK_PRIVATE_API_KEY: KEY, TOOLDESK_PRIVATE_PEM: pem } });
    const { message } = json.findings.find((finding) => finding.code === "program-ended");
    assert.match(message, /status 7[\s\S]*\nbad key \[secret hidden\]$/);
    assert.ok(message.split("\n").length < 15);
    assert.doesNotMatch(output, /canary/);
  },
);

describe("nothing is left of a program or of its children", { concurrency: true, ...needs.unix("signals") }, () => {
  for (const [signal, options] of [
    ["SIGKILL", ["--children", "--stubborn"]],
    ["SIGKILL", ["--children"]],
    ["SIGINT", ["--children", "--stubborn"]],
  ]) {
    test(`after ${signal}, with ${options.join(" ")}`, async () => {
      const { toolset, pids, hanging, gone } = program(box, `${signal}${options.length}`, { options });
      const tooldesk = box.spawn(["call", "hang", "--file", box.toolsetFile(toolset), "--allow-run"]);
      await hanging();
      assert.deepEqual(pids().map(isRunning), [true, true, true]);
      await tooldesk.stop(signal);
      await gone();
    });
  }

  test("after a call", async () => {
    const { toolset, pids, gone } = program(box, "done", { options: ["--children", "--stubborn"] });
    await told(toolset);
    assert.equal(pids().length, 3);
    await gone();
  });
});

test("lint names the settings that do not go with a command", async () => {
  const variable = { place: "env", name: "A", value: "1" };
  const faults = [
    [{ base_url: "http://127.0.0.1:9/mcp" }, "program-and-url"],
    [{ command: [], base_url: "http://127.0.0.1:9/mcp", fixed: [variable] }, "program-variable-idle"],
    [{ fixed: [{ ...variable, place: "header" }] }, "program-fixed-idle"],
    [{ fixed: [variable, variable] }, "program-variable-repeated"],
    [{ fixed: [{ ...variable, name: "A=B" }] }, "program-variable-name"],
    [{ tools: [{ name: "tell", http: { fixed: [variable] } }] }, "program-variable-of-tool"],
    [{ auth: { type: "bearer" } }, "program-auth-idle"],
    [{ environments: [{ name: "local", origin: "http://127.0.0.1:9" }] }, "program-environments-idle"],
    [{ platform: "http" }, "settings-idle"],
    [{ command: "npx -y server" }, "program-command-is-text"],
    [{ command: ["npx -y server"] }, "program-command-is-text"],
    [{ command: ["server", "$TOKEN"] }, "program-no-shell"],
  ];
  const codes = async (settings) => {
    const file = box.toolsetFile(program(box, "linted", settings).toolset);
    return (await box.run(["lint", "--file", file, "--json"])).json.findings.map(({ code }) => code);
  };
  for (const [settings, code] of faults) assert.ok((await codes(settings)).includes(code), code);
  assert.deepEqual(
    (await codes({ fixed: [variable] })).filter((code) => /^(program|settings|url)-/.test(code)),
    [],
  );

  const both = program(box, "both", faults[0][0]);
  assert.equal((await call(both.toolset)).json.error.code, "program-and-url");
  assert.deepEqual(both.pids(), []);
});

test("an import protects the keys in variables and in the command, and moves between URL and program", async () => {
  const exported = async () => (await box.ok(["export", "moved", "--yes"])).json;
  const base = { name: "moved", platform: "mcp" };
  await box.seed({ ...base, base_url: "http://127.0.0.1:9/mcp" });
  const fixed = [
    { place: "env", name: "SERVICE_KEY", value: KEY },
    { place: "env", name: "MODE", value: "fast" },
  ];
  await box.seed({ ...base, command: ["node", SERVER, "--port", 3000], folder: "~/work", fixed });
  const { command, folder, base_url, ...file } = await exported();
  assert.deepEqual([command, folder, base_url], [["node", SERVER, "--port", "3000"], "~/work", undefined]);
  assert.deepEqual(file.fixed, [{ place: "env", name: "SERVICE_KEY" }, fixed[1]]);

  await box.seed({ ...base, command: ["server", "--api-key", "written-out-19283746"] });
  assert.match((await exported()).command.join(" "), /^server --api-key \$\{ARG_API_KEY\}$/);
});
