// Serving a real OpenAPI file as MCP tools, beside FastMCP's `from_openapi` if `python3` can import it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { lifecycles } from "../../tests/support/clients.js";
import { CLI, sandbox, TEST_DATA } from "../../tests/support/index.js";
import { listen, median, ms, printTable, range, SECRET, times } from "./measure.js";

const ROUNDS = 5;
const CALLS = 200;
const USER = "0196ff00-7d3a-7c41-9a55-3f2b8f1d6e10";
const REPLY = {
  ...{ id: USER, name: "shop", displayName: "店", bio: "", twitterId: "", iconFileId: USER, state: 1, bot: false },
  ...{ updatedAt: "2026-01-01T00:00:00Z", lastOnline: null, homeChannel: null, tags: [], groups: [] },
};

// It gets the faster of PyYAML's two parsers.
const FASTMCP = `
import sys, httpx2, yaml
from fastmcp import FastMCP
path, origin, secret, checks = sys.argv[1:]
client = httpx2.AsyncClient(base_url=origin, headers={"Authorization": f"Bearer {secret}"})
with open(path, encoding="utf-8") as file:
    api = yaml.load(file, yaml.CSafeLoader)
FastMCP.from_openapi(api, client, validate_output=checks == "yes").run(show_banner=False)
`;

function api() {
  return listen((request, response) => {
    const isRight = request.headers.authorization === `Bearer ${SECRET}` && request.url === `/users/${USER}`;
    response.writeHead(isRight ? 200 : 400, { "content-type": "application/json" });
    response.end(JSON.stringify(REPLY));
  });
}

/** The time to the first answer, and of each call after the tools have been listed. */
async function timeServer(server) {
  const began = performance.now();
  const { client, call } = await lifecycles.initialize({ ...server, stderr: "ignore" });
  const start = performance.now() - began;
  assert.ok((await client.listTools()).tools.length > 100);
  const calls = [];
  while (calls.length < CALLS) {
    const sent = performance.now();
    const result = await call({ name: "getUser", arguments: { userId: USER } });
    calls.push(performance.now() - sent);
    assert.ok(!result.isError && result.content[0].text.includes(USER), JSON.stringify(result));
  }
  await client.close();
  return { start, call: median(calls) };
}

export async function compareServing() {
  if (!TEST_DATA) return console.log("Serving an API is skipped: TOOLDESK_TEST_DATA is not set.");
  const box = await sandbox();
  const [origin, source] = [await api(), join(TEST_DATA, "corpus/openapi/traq-japanese.yaml")];
  await box.ok(["convert", source, "--format", "tooldesk", "-o", box.path("traq.json"), "--yes"]);
  // Of the file only the tools are kept, so that nothing can go to the real service.
  const { tools } = JSON.parse(box.read("traq.json"));
  const toolset = { name: "traq", platform: "http", base_url: origin, auth: { type: "bearer" }, tools };
  await box.seed({ ...toolset, secret: SECRET });

  const { env } = box;
  const servers = new Map([
    [
      "Tooldesk, `--file`",
      { command: CLI, args: ["serve", "--file", box.toolsetFile(toolset)], env: { ...env, TOOLDESK_SECRET: SECRET } },
    ],
    ["Tooldesk, from the vault", { command: CLI, args: ["serve", "traq"], env }],
  ]);
  if ((await box.exec("python3", ["-c", "import fastmcp"])).code === 0) {
    const fastMcp = (checks) => ({ command: "python3", args: ["-c", FASTMCP, source, origin, SECRET, checks], env });
    // By default it validates each reply, which Tooldesk does not.
    servers.set("FastMCP", fastMcp("yes")).set("FastMCP, replies not validated", fastMcp("no"));
  }
  // In turns, so that all meet the same client and endpoint as those warm up.
  const taken = new Map([...servers.keys()].map((name) => [name, []]));
  for (const _ of range(ROUNDS)) for (const [name, server] of servers) taken.get(name).push(await timeServer(server));

  const of = (name, what) => median(taken.get(name).map((round) => round[what]));
  const cells = (name, what) => [
    ms(of(name, what)),
    taken.has("FastMCP") && name.startsWith("Tooldesk") ? times(of("FastMCP", what) / of(name, what)) : "",
  ];
  printTable(
    "Serving an API",
    ["Server", "Start", "FastMCP's ÷ ours", "One call", "FastMCP's ÷ ours"],
    [...servers.keys()].map((name) => [name, ...cells(name, "start"), ...cells(name, "call")]),
  );
  await box.close();
}
