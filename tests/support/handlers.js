// Generated handlers as real processes.
import { OLD_SECRET, ORDER_SCHEMA, SECRET } from "./checkup.js";

export const RUNTIMES = { node: [process.execPath, "handler.mjs"], python: ["python3", "handler.py"] };

/** Read as code or as a template, it would break the handler or write the file `broken`. */
export const HOSTILE = `"'\`\${require("fs").writeFileSync("broken")}*/ """ \\\n% if x\n{{ schema }}{% raw %}{#\r\u2028\u202e\0 {open("broken","w")} é😀`;

/** Generates the handler of `lookup`, lets `edit` change it, and starts it. `tooldesk(…)` runs a command against it. */
export async function startHandler(box, lang, options) {
  const { tool, secrets = [SECRET, OLD_SECRET], edit = (code) => code, env: own, ...toolset } = options;
  const tools = [{ name: "lookup", url: "https://shop.example/tool?v=1", input_schema: ORDER_SCHEMA, ...tool }];
  const file = box.toolsetFile({ base_url: "https://shop.example", tools, ...toolset });
  const [program, name] = RUNTIMES[lang];
  const { json: handler } = await box.ok(["handler", "lookup", "--file", file, "--lang", lang, "--json"]);
  const env = { TOOLDESK_SECRET: secrets[0], TOOLDESK_PREVIOUS_SECRET: secrets[1], PORT: "0", ...own };
  const server = box.start(program, [box.write(name, edit(handler.code))], { env });
  const [, origin] = await server.waitFor(/Listening on (\S+)\r?\n/);
  const tooldesk = async (...args) =>
    (await box.run([...args, "--file", file, "--origin", origin, "--yes", "--json"], { env })).json;
  return { ...handler, origin, server, tooldesk, stop: () => server.stop() };
}
