//! The MCP client.

use serde_json::{Map, Value};
use tooldesk_core::{Result, message, model::Run};

use crate::{Job, calls::Caller};

/// Makes the one call of `run`, and fills in its exchanges, result, findings and state. The caller masks it.
pub(crate) async fn call(
    caller: &Caller,
    _job: &Job,
    _arguments: &Map<String, Value>,
    _run: &mut Run,
    _dry_run: bool,
) -> Result<()> {
    Err(message!("platform-not-http", platform = caller.source.toolset().platform.profile().label).into())
}

/// Open connections, for reuse between calls.
#[derive(Default)]
pub(crate) struct Connections {}
