import assert from "node:assert/strict";
import { mkdirSync, watch } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { needs, SYSTEM } from "../support/index.js";
import {
  BACKUP,
  complaints,
  endpoint,
  REFUND_SECRET,
  SHOP_SECRET,
  secretUsed,
  seededRandom,
  shopMachine,
} from "../support/vault/shop.js";

const KILLS = Number(process.env.TOOLDESK_TEST_KILLS ?? 15);
const random = seededRandom(process.env.TOOLDESK_TEST_SEED ?? "kills");

const box = await shopMachine();
const described = (description, count) =>
  Array.from({ length: count }, (_, index) => ({ name: `tool_${index}`, description, url: endpoint.url() }));
await box.seed({ tools: described("backed up", 60) });
await box.ok(["backup", "shop.backup", "--toolset", "shop"], BACKUP);
for (const description of ["first", "second"]) await box.seed({ name: "notes", tools: described(description, 1) });

/** Kills the command `delay` milliseconds after it first touches the vault's folder, or with no delay lets it finish. */
async function interrupt({ args, stdin, home = box.vault }, delay) {
  let touched;
  const child = box.spawn(args, { env: { ...BACKUP.env, TOOLDESK_HOME: home } });
  const watcher = watch(home, () => {
    watcher.close();
    touched = performance.now();
    if (delay === undefined) return;
    // Timers are too coarse for work that takes a few milliseconds.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    child.kill();
  });
  child.stdin.end(stdin);
  const { code, signal, output } = await child.result();
  watcher.close();
  assert.ok(signal === "SIGKILL" || code === 0, output);
  return { killed: signal === "SIGKILL", took: performance.now() - touched };
}

let keyringCrashes = 0;

/** gnome-keyring can abort when a client dies in the middle of a request. The vault must survive that too. */
function despiteKeyringCrash(check) {
  return check().catch(async (error) => {
    if (SYSTEM !== "linux" || !(await box.keyring.revive())) throw error;
    keyringCrashes++;
    return check();
  });
}

async function observe(secrets) {
  const descriptions = async (toolset) => {
    const tools = (await box.ok(["export", toolset])).json.tools.filter(({ name }) => name.startsWith("tool_"));
    return `${tools.length} × ${[...new Set(tools.map(({ description }) => description.en ?? description))]}`;
  };
  assert.equal(await secretUsed(box, "shop/refund", [REFUND_SECRET]), REFUND_SECRET);
  return {
    shop: await descriptions("shop"),
    notes: await descriptions("notes"),
    secret: await secretUsed(box, "shop/lookup", secrets),
  };
}

/** Each gives a command, and what it changes. */
const OPERATIONS = {
  save(_, { notes }) {
    const [version, description] = notes.endsWith("first") ? ["2", "second"] : ["1", "first"];
    return {
      args: ["vault", "versions", "notes/tool_0", "--restore", version],
      changes: { notes: `1 × ${description}` },
    };
  },
  import: (round) => ({
    args: ["import", box.toolsetFile({ tools: described(`round ${round}`, 60) })],
    changes: { shop: `60 × round ${round}` },
  }),
  "secret change": (round) => ({
    args: ["secret", "set", "shop"],
    stdin: `secret-of-round-${round}`,
    changes: { secret: `secret-of-round-${round}` },
  }),
  restore: () => ({
    args: ["restore", "shop.backup", "--yes"],
    changes: { shop: "60 × backed up", secret: SHOP_SECRET },
  }),
  /** A new vault is made by migrating an empty one. */
  migration(round) {
    const home = join(box.home, `new-${round}`);
    mkdirSync(home);
    return { args: ["list"], home };
  },
};

test(
  `${KILLS} kills leave the old state or the new, and every secret working`,
  needs.credentialRaces,
  async (context) => {
    const names = Object.keys(OPERATIONS);
    const tally = Object.fromEntries(names.map((name) => [name, { kills: 0, old: 0, new: 0 }]));
    const spans = {};
    let state = await observe([SHOP_SECRET]);
    const isDue = (name) => tally[name].kills < KILLS / names.length;

    for (let round = 0; names.some(isDue); round++) {
      const name = names[round % names.length];
      if (!isDue(name)) continue;
      const operation = OPERATIONS[name](round, state);
      const { killed, took } = await interrupt(operation, spans[name] && spans[name] * random());
      // The first round of each runs to its end, and shows how long a span the kills must cover.
      spans[name] = killed ? spans[name] * 1.03 : (spans[name] ?? took) * 0.9;
      const env = { TOOLDESK_HOME: operation.home ?? box.vault };

      if (operation.home) {
        await despiteKeyringCrash(() => box.ok(["import", box.toolsetFile({ tools: described("new", 1) })], { env }));
      } else {
        const intended = { ...state, ...operation.changes };
        const found = await despiteKeyringCrash(() => observe([state.secret, intended.secret]));
        const isNew = JSON.stringify(found) === JSON.stringify(intended);
        assert.deepEqual(found, isNew || !killed ? intended : state, `round ${round}: ${name}`);
        if (killed) tally[name][isNew ? "new" : "old"]++;
        state = found;
      }
      if (killed) tally[name].kills++;
      const { checks } = (await despiteKeyringCrash(() => box.ok(["doctor", "--fix", "--json"], { env }))).json;
      assert.equal(checks.find(({ id }) => id === "integrity").result, "pass");
    }

    assert.deepEqual(await complaints(box), []);
    context.diagnostic(JSON.stringify({ ...tally, keyringCrashes }));
  },
);
