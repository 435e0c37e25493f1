//! Sizes past which input is refused. `docs/limits.md` states them.

use crate::{Result, message};

pub const MIB: usize = 1024 * 1024;

/// An import or a catalogue: all its files or pages, after YAML aliases expand.
pub const IMPORT_BYTES: usize = 64 * MIB;
/// The same, and a reply that has to be built whole. Built, a value of two bytes can take 450.
pub const VALUES: usize = 1_000_000;
/// The files of one OpenAPI description.
pub const DOCUMENT_FILES: usize = 5_000;
/// One imported file.
pub const LINES: usize = 4_000_000;
/// An import or a catalogue, with the entries that are skipped.
pub const TOOLS: usize = 50_000;
/// In one toolset.
pub const TRIALS: usize = 10_000;
/// One schema, or one call's arguments.
pub const JSON_BYTES: usize = 4 * MIB;
pub const JSON_VALUES: usize = 250_000;
pub const JSON_DEPTH: usize = 100;
/// A body with files in it, or one that an envelope makes, which may have each value many times.
pub const REQUEST_BYTES: usize = 64 * MIB;
/// A file that arguments keep whole in a draft, a case and history.
pub const KEPT_FILE_BYTES: usize = MIB / 4;
/// One reply, after decompression.
pub const REPLY_BYTES: usize = 32 * MIB;
/// A longer text for the model is allowed, and gets a finding.
pub const LARGE_RESULT_BYTES: usize = 64 * 1024;
/// In one tool's `reply.keep`.
pub const KEPT_POINTERS: usize = 2000;
/// JSON that is nested deeper is shown as text.
pub const TREE_DEPTH: usize = 512;
/// Of the fields to choose from. What lies past either is chosen whole.
pub const SHAPE_FIELDS: usize = 20_000;
pub const SHAPE_DEPTH: usize = 32;
/// The members of objects with more keys are offered together, as `*`.
pub const SHAPE_KEYS: usize = 500;
/// One message of `serve`. The official clients hang up once they hold 10 MiB unread.
pub const SERVED_BYTES: usize = 9 * MIB;
/// One request to `serve --port`, and the time for its head to arrive, and then for its body.
pub const SERVED_BODY_BYTES: usize = 32 * MIB;
pub const SERVED_READ_S: u64 = 30;
pub const SERVED_SESSIONS: usize = 100;
pub const SERVED_CONNECTIONS: usize = 1000;
/// Calls that wait for a stateless client to come back with an answer.
pub const SERVED_QUESTIONS: usize = 1000;
/// How many secrets one text may show and still be masked in place. Each grows to the length of the mask.
pub const MASKED_PLACES: usize = 1_000_000;
/// How much of each reply and result history keeps.
pub const HISTORY_BYTES: usize = MIB;
/// How many of an MCP server's latest lines a run or a session keeps, and how much of each.
pub const SERVER_LINES: usize = 200;
pub const SERVER_LINE_CHARS: usize = 2000;
/// `serve` passes on only that much of the text of a longer log message.
pub const RELAYED_LINE_BYTES: usize = 64 * 1024;
/// Of one call, where the user sets their number, and the pause before one.
pub const RETRIES: usize = 20;
pub const RETRY_WAIT_S: u32 = 3600;

/// For a model's answer. One on a laptop can take minutes to load and to read the definitions.
pub const MODEL_TIMEOUT_S: u32 = 600;
/// How often one request waits for a busy model, and how long each time. Rate limits are counted by the minute.
pub const MODEL_WAITS: u32 = 3;
pub const MODEL_WAIT_S: u64 = 120;
/// Of one trial at a time, and the requests of all of them together.
pub const TRIAL_RUNS: usize = 100;
pub const TRIAL_REQUESTS: usize = 10_000;
/// Past either, the user is first told what the trials will take.
pub const UNANNOUNCED_REQUESTS: usize = 100;
pub const UNANNOUNCED_TOKENS: usize = 200_000;
/// What the vault keeps of one toolset's runs of trials: the requests and responses of the latest, and their definitions.
pub const TRIAL_RUNS_KEPT_BYTES: usize = 32 * MIB;
pub const TRIAL_OFFERS_KEPT: usize = 8;
/// One trial's results, each with one model in one language.
pub const TRIAL_RESULTS_KEPT: usize = 8;

/// One request to the listener.
pub const INCOMING_BODY_BYTES: usize = 4 * MIB;
pub const INCOMING_HEAD_BYTES: usize = 64 * 1024;
/// For its head to arrive, and then for its body.
pub const INCOMING_READ_S: u64 = 10;
/// How many of its calls are judged. All are passed on.
pub const INCOMING_CALLS: usize = 100;
pub const INCOMING_PER_SECOND: usize = 100;
pub const INCOMING_AT_ONCE: usize = 32;
/// Only so many longer answers are held at once, and each has so long to be taken.
pub const INCOMING_SMALL_ANSWER_BYTES: usize = MIB / 2;
pub const INCOMING_LARGE_ANSWERS: usize = 2;
pub const INCOMING_TAKE_S: u64 = 60;
pub const INCOMING_CONNECTIONS: usize = 200;
/// What the vault keeps of one toolset's incoming requests.
pub const INCOMING_KEPT: usize = 1000;
pub const INCOMING_KEPT_BYTES: usize = 64 * MIB;

/// Of one client's configuration. Each becomes a toolset.
pub const SERVERS: usize = 500;
/// The arguments, variables and headers of one of them.
pub const SERVER_VALUES: usize = 500;
pub const SERVER_BYTES: usize = 64 * 1024;

pub fn check_server_count(count: usize) -> Result<()> {
    if count > SERVERS { Err(message!("servers-too-many", count = SERVERS).into()) } else { Ok(()) }
}

pub fn check_tool_count(count: usize) -> Result<()> {
    if count > TOOLS { Err(message!("import-too-many-tools", count = TOOLS).into()) } else { Ok(()) }
}

pub fn check_trial_count(count: usize) -> Result<()> {
    if count > TRIALS { Err(message!("trials-too-many", count = TRIALS).into()) } else { Ok(()) }
}
