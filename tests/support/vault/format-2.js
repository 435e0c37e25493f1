// What format 2 added, as the toolset `depot`: how the fixtures get it, and what opening them must find.
import assert from "node:assert/strict";
import { edit, exported, rename } from "../editing.js";
import { json, mock, modelMock } from "../index.js";
import { listen } from "../listening.js";

const [TOKEN, MODEL_KEY] = ["the-depot-token", "the-model-key"];
const ARGUMENTS = ["--args", "{}", "--env", "testing"];

const operation = (operationId) => ({ get: { operationId, description: `About ${operationId}` } });
const description = {
  openapi: "3.1.0",
  info: { title: "depot" },
  servers: [{ url: "/" }],
  paths: { "/parcels": operation("list_parcels"), "/vans": operation("list_vans") },
};
const model = await modelMock(() => ({ calls: [{ name: "find_parcels" }] }), { key: MODEL_KEY });

/** The toolset's source, its API and the model. The fixtures hold its address, so the port cannot change. */
const server = await mock(
  (request) => {
    if (request.path.startsWith("/v1/")) return model.handler(request);
    return json(request.path === "/openapi.json" ? description : { at: request.path });
  },
  { port: 17072 },
);

export async function addDepot(box) {
  await box.ok(["import", server.url("/openapi.json"), "--into", "depot"]);
  await edit(box, "depot", (file) => {
    file.auth = { type: "bearer" };
    file.variables = { region: "north" };
    file.fixed = [{ place: "header", name: "X-Region", value: "{{region}}" }];
    file.environments = [{ name: "staging", origin: server.origin, variables: { region: "south" } }];
    file.trials = [{ prompt: "Where are my parcels?", expect: { tool: "list_parcels" } }];
  });
  await box.ok(["secret", "set", "depot", "--env", "staging"], { stdin: TOKEN });
  await edit(box, "depot", (file, { list_parcels }) => {
    rename(list_parcels, "find_parcels");
    rename(file.environments[0], "testing");
    file.trials[0].expect.tool = "find_parcels";
    file.tools = [list_parcels];
  });

  const listener = await listen(box, ["depot", "--origin", server.origin]);
  await listener.send("/parcels?from=the-platform");
  await listener.stop();

  // Only the window adds a model.
  const app = await box.window();
  const entry = { label: "own", api: "openai", base_url: server.url("/v1"), name: "small", key: MODEL_KEY };
  await app.command("save_model", { form: { id: null, entry, remove_key: false } });
  await app.close();
  await box.ok(["try", "depot", "--model", "own"]);
}

/** A call is filed by the next reader of history, so this comes last. */
export function leaveUnfiledCall(box) {
  return box.ok(["call", "depot/find_parcels", ...ARGUMENTS, "--yes"]);
}

export async function assertHoldsDepot(box, file) {
  const history = async (...options) => (await box.ok(["history", "depot", ...options, "--json"])).json;
  assert.equal((await history()).runs.length, 1);
  assert.equal((await history("--incoming")).requests.length, 1);
  assert.deepEqual(await exported(box, "depot"), (await box.ok(["export", "--file", file])).json);

  await box.ok(["call", "depot/find_parcels", ...ARGUMENTS]);
  const { authorization, "x-region": region } = server.last.headers;
  assert.deepEqual([authorization, region], [`Bearer ${TOKEN}`, "south"]);
  await box.ok(["try", "depot", "--model", "own"]);

  // The source still knows the renamed tool. Nothing is expected of the deleted one, which is kept for only 30 days.
  await box.ok(["sync", "depot"]);
  assert.equal(server.last.path, "/openapi.json");
  const { tools } = await exported(box, "depot");
  const names = tools.filter(({ url }) => url.endsWith("/parcels")).map(({ name }) => name);
  assert.deepEqual(names, ["find_parcels"]);
}
