import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";

const TSC = join(import.meta.dirname, "../../node_modules/.bin/tsc");
const OPTIONS = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: [] };

/** Has tsc check each `{ type, value }` as a literal, so that an unknown key is an error too. Gives errors by index. */
export async function typeErrors(folder, declarations, rows) {
  const literal = (value) => JSON.stringify(value).replace(/[\u2028\u2029]/g, " ");
  const lines = rows.map(({ type, value }, at) => `export const row${at}: ${type} = ${literal(value)};`);
  writeFileSync(join(folder, "rows.ts"), `${lines.join("\n")}\n${declarations}`);
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions: OPTIONS, files: ["rows.ts"] }));
  const run = promisify(execFile)(TSC, ["--pretty", "false"], { cwd: folder, maxBuffer: 2 ** 30 });
  const { stdout } = await run.catch((failure) => (failure.stdout ? failure : Promise.reject(failure)));
  const errors = new Map();
  for (const error of stdout.split(/\n(?=\S)/).filter((error) => error.trim())) {
    const at = Number(/^rows\.ts\((\d+),/.exec(error)?.[1]) - 1;
    if (!(at in rows)) throw new Error(error);
    errors.set(at, error);
  }
  return errors;
}
