// Backing up 10,000 tools with 50,000 calls, and restoring them.
import { CLI, sandbox } from "../../tests/support/index.js";
import { mb, ms, printTable, range, SECRET, sampleTool, timeCommand, times, verifyingEndpoint } from "./measure.js";

const TOOLS = 10_000;
const CALLS = 50_000;

export async function measureBackup() {
  const box = await sandbox();
  const origin = await verifyingEndpoint();
  await box.seed({ secret: SECRET, tools: range(TOOLS).map((index) => sampleTool(index, origin, 1)) });
  for (const _ of range(CALLS / TOOLS)) await box.ok(["test", "shop"]);

  const [file, spare] = [box.path("backup"), box.path("spare")];
  const env = { TOOLDESK_BACKUP_PASSPHRASE: "a benchmark passphrase" };
  const backup = await timeCommand(box, [CLI, "backup", file, "--yes"], { runs: 3, env });
  const restore = await timeCommand(box, [CLI, "restore", file, "--yes"], {
    runs: 3,
    env: { ...env, TOOLDESK_HOME: spare },
    prepare: ["rm", "-rf", spare],
  });
  printTable(
    "A backup",
    ["Work", "Time", "Peak memory", "÷ the backup"],
    [
      ["Back up", ms(backup.ms), mb(backup.mb), ""],
      ["Restore into a new vault", ms(restore.ms), mb(restore.mb), times(restore.ms / backup.ms)],
    ],
  );
  await box.close();
}
