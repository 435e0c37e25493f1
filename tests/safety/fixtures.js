import { join } from "node:path";
import { REPOSITORY } from "../support/index.js";

export const FIXTURES = join(REPOSITORY, "tests/fixtures/formats");
export const FIXTURE_ENV = { TOOLDESK_PASSPHRASE: "fixture vault", TOOLDESK_BACKUP_PASSPHRASE: "fixture backup" };
