import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Validator } from "@seriousme/openapi-schema-validator";
import { json, mock, needs, needsTestData, REPOSITORY, sandbox, TEST_DATA } from "../support/index.js";

const box = await sandbox();

async function exportsValidly(path) {
  const exported = (await box.ok(["convert", path, "--format", "openapi"])).stdout;
  const validator = new Validator();
  const { valid, errors } = await validator.validate(JSON.parse(exported));
  assert.ok(valid, `${path}: ${JSON.stringify(errors)?.slice(0, 1000)}`);
  assert.equal(validator.version, path.includes("3.2") ? "3.2" : "3.1");
  const again = (await box.ok(["convert", "-", "--format", "openapi"], { stdin: exported })).stdout;
  assert.ok(again === exported, `${path} changes on its second export`);
}

test("an imported curl command sends what curl does, and its token stays secret", needs.shell, async () => {
  const endpoint = await mock(({ headers }) => json({ error: `bad ${headers.authorization}` }, 401));
  const command = String.raw`curl -s '${endpoint.url("/notes?tag=a%20b")}' -H 'Authorization: Bearer canary-43' \
    -H 'Content-Type: application/json' -H 'X-Version: 2' --data-raw $'{"note":"it\'s\\nfine","n":1.10}'`;
  await box.exec("bash", ["-c", command]);
  const imported = await box.ok(["import", "-", "--into", "notes"], { stdin: command });

  const args = String.raw`{"tag":"a b","note":"it's\nfine","n":1.10}`;
  const call = await box.run(["call", "notes/post_notes", "--args", args, "--yes", "--json"]);
  assert.deepEqual([call.code, call.json.status], [1, 401]);
  const essence = ({ method, url, text, headers }) => [method, url, text, headers.authorization, headers["x-version"]];
  assert.deepEqual(essence(endpoint.requests[1]), essence(endpoint.requests[0]));

  const outputs = [imported, call, await box.ok(["history", "--json"])];
  for (const format of ["tooldesk", "openapi"]) outputs.push(await box.ok(["export", "notes", "--format", format]));
  for (const { output } of outputs) assert.doesNotMatch(output, /canary-43/);
  box.assertNotOnDisk("canary-43");
});

test("an OpenAPI operation is called with each argument in its place", async () => {
  const endpoint = await mock(() => json({ ok: true }));
  const spec = box.write(
    "pets.yaml",
    `openapi: 3.0.3
info: {title: pets, version: "1"}
servers: [{url: "https://pets.example.com/v1"}]
security: [{key: []}]
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
paths:
  /pets/{id}:
    patch:
      operationId: rename
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - {name: tags, in: query, style: pipeDelimited, schema: {type: array, items: {type: string}}}
      requestBody: {content: {application/json: {schema: {properties: {id: {type: integer, format: int64}}}}}}
`,
  );
  const file = box.path("pets.json");
  await box.ok(["convert", spec, "--format", "tooldesk", "-o", file]);
  const args = '{"id":"../a b","tags":["x","y"],"body_id":9007199254740993}';
  const call = ["call", "rename", "--file", file, "--origin", endpoint.origin, "--args", args];
  const env = { TOOLDESK_SECRET: "a-long-api-key" };
  assert.notEqual((await box.run(call, { env })).code, 0, "it needs approval");
  assert.equal(endpoint.requests.length, 0);

  await box.ok([...call, "--yes"], { env });
  const { method, url, text, headers } = endpoint.last;
  assert.deepEqual([method, url, text], ["PATCH", "/v1/pets/..%2Fa%20b?tags=x%7Cy", '{"id":9007199254740993}']);
  assert.equal(headers["x-key"], "a-long-api-key");
  await exportsValidly(file);
});

for (const [whose, data, options] of [
  ["own", join(REPOSITORY, "tests"), {}],
  ["public", TEST_DATA, needsTestData],
]) {
  test(
    `OpenAPI from the ${whose} corpus passes an independent validator, and exports the same again`,
    options,
    async () => {
      const inFolder = (folder) => readdirSync(join(data, "corpus", folder)).map((name) => join(folder, name));
      for (const name of ["openapi", "postman", "mcp", "anthropic"].flatMap(inFolder)) {
        await exportsValidly(join(data, "corpus", name));
      }
    },
  );
}
