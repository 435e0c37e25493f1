import { join } from "node:path";
import { REPOSITORY } from "../index.js";

export const FIXTURES = join(REPOSITORY, "tests/fixtures/formats");
export const FIXTURE_ENV = { TOOLDESK_PASSPHRASE: "fixture vault", TOOLDESK_BACKUP_PASSPHRASE: "fixture backup" };

const [host, port] = ["127.0.0.71", 17071];

/** A format 1 vault with a queued delivery, whose URL is frozen: tests must listen where it points. */
export const USED = {
  folder: join(REPOSITORY, "tests/fixtures/used-format-1"),
  host,
  port,
  origin: `http://${host}:${port}`,
  secrets: Object.fromEntries(
    ["signing", "local", "first", "second", "api", "tenant"].map((name) => [name, `the-${name}-secret`]),
  ),
};
