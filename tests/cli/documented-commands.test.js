// Runs the commands that the docs show, page by page and as they are written, against mocks.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bridgeHandler, IDS, ORDER_SCHEMA, SECRET } from "../support/checkup.js";
import { describedService } from "../support/described.js";
import { CLI, connectorMock, mock, needs, REPOSITORY, sandbox } from "../support/index.js";
import { bareServer, bridgedTool, sessionServer } from "../support/mcp.js";
import { modelMock } from "../support/models.js";

const inDocs = readdirSync(join(REPOSITORY, "docs"), { recursive: true }).filter((name) => name.endsWith(".md"));
const PAGES = ["README.md", ...inDocs.map((name) => `docs/${name}`)].map((name) => ({
  name,
  text: readFileSync(join(REPOSITORY, name), "utf8"),
}));
/** These need a lost key, or a fixed port. The tests of recovery, handlers, the listener and `serve` run them. */
const NOT_RUN = /tooldesk (recover|listen|serve .*--port)|127\.0\.0\.1:3000/;

function blocks(text, language) {
  return [...text.matchAll(new RegExp(`^ *\`\`\`${language}\\n(.*?)^ *\`\`\``, "gms"))].map(([, block]) => block);
}

/** The toolset and the files that most pages speak of. */
async function shop(box) {
  const endpoint = await bridgeHandler();
  const description = "Looks an order up.";
  const cases = [{ name: "known order", arguments: { order_id: "A-1042" } }];
  const tool = { description, url: endpoint.url(), input_schema: ORDER_SCHEMA, cases };
  const tools = ["lookup_order", "find_customer"].map((name) => ({ name, ...tool }));
  const settings = { ids: { org_id: IDS.org_id }, environments: [{ name: "local", origin: endpoint.origin }] };
  for (const title of ["First", "Second", "Third"]) {
    await box.seed({ ...settings, secret: SECRET, tools: tools.map((each) => ({ ...each, title })) });
  }
  await box.ok(["export", "shop", "-o", "shop.json"]);
  await box.ok(["export", "shop", "-o", "shop.yaml"]);
  box.write("functions.json", [{ name: "track", description, parameters: ORDER_SCHEMA }]);
  const paths = { "/orders": { get: { operationId: "list_orders" } } };
  const document = { openapi: "3.1.0", info: { title: "api" }, servers: [{ url: endpoint.origin }], paths };
  for (const name of ["openapi.json", "openapi.yaml"]) box.write(name, document);
  const signature = createHmac("sha256", SECRET).update("{}").digest("hex");
  box.write("captured.txt", `POST / HTTP/1.1\r\nX-Bridge-Signature: sha256=${signature}\r\n\r\n{}`);
}

/** What a page's commands expect to find. A scene may give the address that stands for example.com. */
const SCENES = {
  "docs/apis.md": async (box) => {
    const fixture = (name) => readFileSync(join(REPOSITORY, "tests/fixtures/postman", name), "utf8");
    box.write("postman/shop.json", fixture("shop.postman_collection.json"));
    box.write("postman/staging.json", fixture("staging.postman_environment.json"));
    box.write("request.sh", "curl https://shop.example.com/orders");
    return (await describedService("described")).origin;
  },
  "docs/variables.md": async (box) => {
    const { origin } = await mock(() => ({ body: "{}" }));
    const [file] = blocks(PAGES.find(({ name }) => name === "docs/variables.md").text, "yaml");
    await box.ok(["import", "-"], { stdin: file.replace(/https:\/\/\w+\.example\.com/g, origin) });
  },
  "docs/trials.md": async (box) => {
    const model = await modelMock(() => ({ calls: [{ name: "get_order" }] }));
    Object.assign(box.env, model.env());
    const trials = [{ prompt: "Where is my order?", expect: { tool: "get_order" } }];
    await box.seed({ tools: [{ name: "get_order", description: "Gets an order.", url: model.url() }], trials });
    await box.ok(["export", "shop", "-o", "shop.yaml"]);
  },
  "docs/platforms/mcp.md": async (box) => {
    const server = await sessionServer();
    box.write(".cursor/mcp.json", { mcpServers: { github: { url: server.url("/mcp") } } });
    return server.origin;
  },
  "docs/platforms/drupal.md": async (box) => {
    const tools = [bridgedTool("find_content", { properties: { title: { type: "string" } } })];
    const site = await bareServer({ tools });
    const configs = [{ name: "find_content", drupal: { tool_id: "content:find" } }];
    await box.seed({ name: "site", platform: "drupal", base_url: site.origin, tools: configs });
  },
  "docs/platforms/agentblit.md": async (box) => {
    const open = { type: "object" };
    const tools = ["list_slots", "hold_slot"].map((name) => ({ name, parameters: open }));
    const connector = await connectorMock({ key: SECRET, tools });
    await box.seed({ platform: "agentblit", base_url: connector.origin, secret: SECRET });
  },
};

for (const { name, text } of PAGES) {
  const lines = blocks(text, "sh").flatMap((block) => block.replaceAll("\\\n", "").split("\n"));
  const commands = lines.filter((line) => /(^|\s)tooldesk\s/.test(line) && !NOT_RUN.test(line));
  if (commands.length === 0) continue;
  test(`the commands in ${name} work`, needs.shell, async () => {
    const box = await sandbox({ env: { TOOLDESK_BACKUP_PASSPHRASE: "a-long-backup-passphrase" } });
    const origin = await (SCENES[name] ?? shop)(box);
    // A reader would be asked in the terminal, and agree.
    chmodSync(box.write("bin/tooldesk", `#!/bin/sh\nexec '${CLI}' --yes "$@"\n`), 0o755);
    const env = { PATH: `${box.path("bin")}:${process.env.PATH}` };
    for (const command of commands) {
      const filled = command.replace(/=(…|\.\.\.) /, `=${SECRET} `).replace("https://example.com", origin);
      const { code, output } = await box.exec("sh", ["-c", filled], { env, stdin: SECRET });
      assert.equal(code, 0, `${command}\n${output}`);
    }
    await box.close();
  });
}

test("each toolset file in the docs imports with no error or warning", async () => {
  const box = await sandbox();
  const files = PAGES.flatMap(({ text }) => blocks(text, "yaml")).filter((block) => block.startsWith("tooldesk:"));
  assert.ok(files.length >= 2);
  for (const stdin of files) {
    const { json } = await box.ok(["import", "-", "--dry-run", "--json"], { stdin });
    assert.deepEqual([json.skipped, json.findings], [[], []], stdin);
  }
});

test("each command and option that the docs' text names exists", async () => {
  const box = await sandbox({ keyring: false });
  const spans = new Set(PAGES.flatMap(({ text }) => text.match(/(?<=`tooldesk )[^`]+/g) ?? []));
  assert.ok(spans.size > 10);
  for (const span of spans) {
    const [first, second] = span.split(/\s+/);
    if (!/^[a-z]+$/.test(first)) continue;
    const hasAction = ["secret", "vault", "queue"].includes(first) && /^[a-z-]+$/.test(second ?? "");
    const { stdout } = await box.ok([first, ...(hasAction ? [second] : []), "--help"]);
    for (const option of span.match(/--[a-z-]+/g) ?? []) assert.ok(stdout.includes(option), `${option} in ${span}`);
  }
});
