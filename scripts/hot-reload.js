// Serves the interface from its sources, for as long as the given debug build of the window is open.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { createServer } from "vite";

const root = fileURLToPath(new URL("../ui", import.meta.url));
const server = await createServer({ root, server: { strictPort: false } });
await server.listen();

const env = { ...process.env, TOOLDESK_UI_URL: server.resolvedUrls.local[0] };
const [code] = await once(spawn(process.argv[2], { env, stdio: "inherit" }), "exit");
await server.close();
process.exit(code ?? 1);
