// Fails unless each request of the Postman samples reaches a mock the same from Newman and, once imported, from Tooldesk,
// or the import has reported that difference. With TOOLDESK_TEST_DATA it takes the public corpus's collections too.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Agent } from "node:http";
import { Agent as SecureAgent } from "node:https";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { collectionsIn, requestsOf } from "../../tests/support/postman.js";
import { differences, examplesOf } from "../../tests/support/same-request.js";

const [program, sdks] = process.argv.slice(2);
process.env.TOOLDESK_BIN_DIR = dirname(program);
const { json, mock, REPOSITORY, sandbox, TEST_DATA } = await import("../../tests/support/index.js");
const newman = createRequire(join(sdks, "index.js"))("newman");

const TOKEN = "issued-token-1";
const isForToken = ({ text }) => text.includes("grant_type=");
const api = await mock((got) => json(isForToken(got) ? { access_token: TOKEN, token_type: "Bearer" } : {}));
const box = await sandbox();
const FILE = box.write("note.txt", "Строка one\r\ntwo\n");

const NEWMANS_OWN = /^header cache-control$/;

/** What each finding owns up to. `refused` is a call that waits for a value or a login. */
const EXPLAINS = {
  "http-import-open": /refused|query/,
  "http-import-dynamic": /header idempotency-key|query|body/,
  "http-import-auth-unknown": /header (authorization|x-amz-)/,
  "http-import-browser-headers": /header sec-/,
  "http-import-cache-headers": /header if-none-match/,
  "postman-body-untyped": /header content-type/,
  "postman-oauth-redirect": /refused/,
  "postman-request-script": /header x-made/,
  "postman-slash-in-path": /path/,
  "postman-token-by-hand": /refused/,
};

/** With the mock for every host, a file that exists for every file, and the token that Newman cannot fetch. */
function rewritten(file) {
  const text = readFileSync(file, "utf8").replace(/https?:\/\/(?!schema\.)[^/"]+/g, api.origin);
  const document = JSON.parse(text);
  for (const { item, auth } of requestsOf(document)) {
    if (typeof item.request === "string") item.request = { url: item.request };
    // Newman cannot send a method of spaces.
    item.request.method &&= item.request.method.trim();
    const { url, body } = item.request;
    const isOwn = /^\{\{base(Url)?\}\}/.test(url.raw ?? url) || String(url).startsWith(api.origin);
    if (!isOwn)
      item.request.url = { ...url, protocol: "http", host: ["127.0.0.1"], port: `${api.port}`, raw: undefined };
    else if (url.raw && !url.host)
      item.request.url = { ...url, host: [url.raw.split("/")[0]], path: url.raw.split("/").slice(1) };
    for (const part of body?.formdata ?? [])
      if (part.src) part.src = Array.isArray(part.src) ? part.src.map(() => FILE) : FILE;
    if (body?.file) body.file.src = FILE;
    const fetches = auth?.oauth2?.some(({ key }) => key === "accessTokenUrl");
    if (fetches) auth.oauth2.push({ key: "accessToken", value: TOKEN });
  }
  return document;
}

/** Newman's way out, which leads to the mock and nowhere else. */
function onlyToMock(agent) {
  const connect = agent.createConnection.bind(agent);
  agent.createConnection = (options, done) => {
    const isMock = options.host === "127.0.0.1" && Number(options.port) === api.port;
    return isMock ? connect(options, done) : done(new Error(`${options.host} is not the mock`));
  };
  return agent;
}

function sentByNewman(collection, environment) {
  const requestAgents = { http: onlyToMock(new Agent()), https: onlyToMock(new SecureAgent()) };
  const options = structuredClone({ collection, environment, workingDir: box.work });
  const sent = [];
  return new Promise((resolve, reject) => {
    newman
      .run({ ...options, requestAgents }, (error) => (error ? reject(error) : resolve(sent)))
      .on("request", (error, { item }) => item.name !== "No Request Object At All" && sent.push(error ?? api.last));
  });
}

async function sentByTooldesk(toolset, tool, { name, args }) {
  assert.ok(tool.url.startsWith(api.origin), `${name} calls ${tool.url}`);
  const files = Object.entries(tool.input_schema?.properties ?? {}).flatMap(([argument, schema]) => {
    const count = schema.items?.format === "binary" ? 2 : Number(schema.format === "binary");
    return Array(count)
      .fill(["--attach", `${argument}=${FILE}`])
      .flat();
  });
  const before = api.requests.length;
  const { stderr } = await box.run(["call", `${toolset}/${name}`, "--args", args, "--yes", ...files]);
  return api.requests.slice(before).find((got) => !isForToken(got)) ?? stderr;
}

const fixtures = join(REPOSITORY, "tests/fixtures/postman");
const folders = ["tests/corpus/postman", "src-tauri/crates/core/tests/formats/samples/postman"];
const samples = [
  ...folders.flatMap((folder) => collectionsIn(join(REPOSITORY, folder))).map((file) => [file]),
  ["shop.postman_collection.json", "staging.postman_environment.json"].map((name) => join(fixtures, name)),
  ...(TEST_DATA ? collectionsIn(join(TEST_DATA, "corpus/postman")).map((file) => [file]) : []),
];

const [faults, counts] = [[], { same: 0, reported: 0 }];
for (const [index, files] of samples.entries()) {
  const [toolset, documents] = [`sample${index}`, files.map(rewritten)];
  const theirs = await sentByNewman(...documents);
  const paths = documents.map((document, at) => box.write(`${toolset}-${at}.json`, JSON.stringify(document)));
  const report = (await box.ok(["import", ...paths, "--into", toolset, "--json"])).json;
  const listed = (await box.ok(["list", toolset, "--json"])).json.tools;
  const written = (await box.ok(["export", toolset, "--format", "tooldesk"])).json.tools;
  const tools = written.map((tool) => ({ ...tool, url: listed.find(({ name }) => name === tool.name).url }));
  assert.equal(tools.length, theirs.length, files[0]);
  for (const [at, example] of (await examplesOf(box, toolset)).entries()) {
    const where = `${basename(files[0])}: ${example.name}`;
    assert.ok(!(theirs[at] instanceof Error), `${where}: Newman: ${theirs[at]}`);
    const ours = await sentByTooldesk(toolset, tools[at], example);
    const isSent = typeof ours !== "string";
    const found = Object.entries(isSent ? differences(theirs[at], ours, NEWMANS_OWN) : { refused: ours });
    const explanations = report.tools[at].findings.map(({ code }) => EXPLAINS[code]).filter(Boolean);
    // A variable that Newman sends as its name is no value to compare.
    const hasNoValue = /\{\{|%7B%7B|\/:\w/.test(theirs[at].url + theirs[at].text);
    const isExplained = ([aspect]) =>
      explanations.some((it) => it.test(aspect)) || (/refused|path/.test(aspect) && hasNoValue);
    faults.push(...found.filter((it) => !isExplained(it)).map((it) => `${where}: ${JSON.stringify(it)}`));
    if (isSent && /\{\{\S*\}\}|%7B%7B/.test(ours.url + ours.rawHeaders + ours.text))
      faults.push(`${where}: a variable`);
    counts[found.length ? "reported" : "same"] += 1;
  }
}
assert.ok(faults.length === 0, faults.join("\n"));
assert.ok(counts.same >= 35, JSON.stringify(counts));
console.log(
  `${samples.length} collections: ${counts.same} requests are the same, and ${counts.reported} differ as reported.`,
);
process.exit(0);
