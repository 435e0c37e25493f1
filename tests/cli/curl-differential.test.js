// Each command of curl-commands.txt is sent by real curl, and then imported and sent by Tooldesk, to one mock.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mock, needs, sandbox } from "../support/index.js";
import { differences, examplesOf, sendExample } from "../support/same-request.js";

const box = await sandbox();
const endpoint = await mock();

/** Real curl reads these, and an import must not. */
const FILES = {
  "photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0x00, 0xff]),
  "empty.png": "",
  "report.pdf": "%PDF-1.7\r\n\0",
  "audio.mp3": Buffer.from([0xff, 0xfb, 0x90, 0x00]),
  "notes.txt": "Some notes\n",
  "order.json": '{"sku":\n"A-1"}\n',
  "headers.txt": "X-Tenant: acme\n",
  "options.txt": 'header = "X-Tenant: acme"\n',
};
for (const [name, content] of Object.entries(FILES)) box.write(name, content);

function read(section) {
  const [name, ...lines] = section.split("\n");
  const settings = (key) =>
    lines.filter((line) => line.startsWith(`#${key} `)).map((line) => line.slice(key.length + 2));
  const text = lines.filter((line) => !/^#(attach|args|warns) /.test(line)).join("\n");
  const local = text
    .replaceAll("https://api.example.test", endpoint.origin)
    .replaceAll("api.example.test", `127.0.0.1:${endpoint.port}`);
  const [pasted, bash = pasted] = local.split("#bash\n");
  const [warning, aspects] = settings("warns")[0]?.split(": ") ?? [];
  return { name, pasted, bash, files: settings("attach"), args: settings("args")[0], warning, aspects };
}

const sections = readFileSync(join(import.meta.dirname, "curl-commands.txt"), "utf8").split(/^### /m);
const commands = sections.slice(1).map(read);

test("only these commands rely on a warning", () => {
  assert.ok(commands.length >= 90);
  assert.deepEqual(
    commands.filter(({ warning }) => warning).map(({ name }) => name),
    [
      "Chrome: a cached GET",
      "People: headers from a file",
      "People: options from a file",
      "People: JSON that is not quite JSON",
      "People: a signature for AWS",
      "People: another Host",
      "People: a date to compare with",
    ],
  );
});

for (const [index, { name, pasted, bash, files, args, warning, aspects }] of commands.entries()) {
  test(name, needs.linuxTools("curl and bash"), async () => {
    const before = endpoint.requests.length;
    const curl = await box.exec("bash", ["-c", bash]);
    assert.equal(curl.code, 0, curl.output);
    const theirs = endpoint.requests.slice(before);

    const toolset = `command_${index}`;
    const { json: report } = await box.ok(["import", "-", "--into", toolset, "--json"], { stdin: pasted });
    const findings = [report, ...report.tools].flatMap(({ findings }) => findings);
    const codes = findings.filter(({ severity }) => severity !== "note").map(({ code }) => code);
    // A text in a file that is not read is named as a value to give.
    const isOpen = args && !JSON.parse(args).body;
    assert.deepEqual(codes, warning ? [warning] : isOpen ? ["http-import-open"] : []);
    const examples = await examplesOf(box, toolset);
    assert.equal(examples.length, theirs.length);

    for (const [place, example] of examples.entries()) {
      assert.doesNotMatch(example.args, /Some notes|A-1"}$/, "a file was read");
      const given = args ? JSON.stringify({ ...JSON.parse(example.args), ...JSON.parse(args) }) : example.args;
      const ours = await sendExample(box, endpoint, toolset, { ...example, args: given }, files);
      // A page cannot set these, so no API can ask for them. The import names them in a note.
      const isNoted = findings.some(({ code }) => code === "http-import-browser-headers");
      const found = differences(theirs[place], ours, isNoted ? /^header sec-/ : undefined);
      assert.equal(Object.keys(found).join(", "), aspects ?? "", JSON.stringify(found, null, 1));
    }
  });
}
