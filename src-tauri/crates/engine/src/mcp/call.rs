//! `tools/call`, as a run.

use std::time::Instant;

use serde_json::{Map, Value, json};
use tooldesk_core::{
    ProblemKind, Result, event, message,
    model::{CallResult, Exchange, Outcome, Run, RunState, Trigger},
    platforms::mcp::{argument_headers, header_findings, header_value, read_result},
    replies,
    wire::{HIDDEN, Header},
};

use super::{conversation::Conversation, endpoint::Endpoint, link::STATELESS_REVISION, pool::Sharing, session};
use crate::{
    Job,
    calls::{Caller, Keeping},
    sender::exchange_of,
};

const METHOD: &str = "tools/call";

/// Makes the one call of `run`, and fills in its exchanges, result, findings and state. The caller masks it.
pub(crate) async fn call(
    caller: &Caller,
    job: &Job,
    arguments: &Map<String, Value>,
    run: &mut Run,
    dry_run: bool,
    keeping: Keeping,
) -> Result<()> {
    let Caller { desk, source, call_secrets, .. } = caller;
    let (rules, tool) = (source.toolset().rules(), caller.tools[0].tool());
    let mut endpoint = Endpoint::new(desk, source, Some(tool), &caller.destination, call_secrets)?;
    let params =
        Value::from_iter([("name", Value::from(rules.wire_name(tool))), ("arguments", arguments.clone().into())]);
    let mut headers = Vec::new();
    if endpoint.program.is_none() {
        let schema = tool.input_schema.parse().unwrap_or_default();
        run.findings.extend(header_findings(&schema));
        headers = argument_headers(&schema, &params["arguments"]);
    }
    if dry_run {
        if call_secrets.oauth.as_ref().is_some_and(|client| !client.is_unset) {
            endpoint.set_token(HIDDEN.into());
        }
        run.exchanges.push(unsent(&endpoint, params, headers, desk.now())?);
        run.findings.push(message!("mcp-dry-run", revision = STATELESS_REVISION).note());
        run.state = RunState::NotSent;
        return Ok(());
    }

    run.id = caller.record_sending(run, keeping);
    let sharing = match run.trigger {
        // One call, or the checkup's probes, where an open session would hide a missing check.
        Trigger::Terminal => Sharing::Apart,
        Trigger::Case | Trigger::Serve => Sharing::Parallel,
        Trigger::Window | Trigger::App | Trigger::Try | Trigger::Incoming => Sharing::InTurn,
    };
    let mut conversation = Conversation::new(desk, job, endpoint, call_secrets, run);
    (conversation.asker, conversation.timeout_s) = (&tool.name, tool.execution.timeout_s);
    conversation.sharing = sharing;
    let began = Instant::now();
    let outcome = match &caller.after_handshake {
        None => conversation.request(METHOD, params, &headers).await,
        Some(other) => {
            let other = Endpoint::new(desk, source, Some(tool), &caller.destination, other)?;
            Box::pin(conversation.request_as(other, METHOD, params, &headers)).await
        }
    };
    let error = outcome.as_ref().err().map(|fault| fault.error.logged_code());
    event!("mcp_call", trigger = conversation.run.trigger, error = error, ms = began.elapsed().as_millis());
    conversation.end().await;

    let result = match outcome {
        Ok(result) => read_result(tool, &result, &mut run.findings),
        Err(fault) if fault.error.kind == ProblemKind::Cancelled => {
            let finding = match run.exchanges.iter().any(is_call) {
                true => message!("call-cancelled-in-flight").warning(),
                false => message!("mcp-cancelled-unsent").note(),
            };
            run.findings.insert(0, finding);
            run.state = RunState::Cancelled;
            return Ok(());
        }
        Err(fault) => {
            run.findings.push(fault.error.into());
            CallResult::failure(fault.model_text)
        }
    };
    if let Some(text) = result.model_text.as_ref().filter(|_| !result.ok) {
        run.findings.extend(rules.explain_failure(tool, text));
    }
    run.findings.extend(replies::size_finding(&result, false));
    run.findings.sort_by_key(|finding| finding.severity);
    run.state = if result.ok { RunState::Succeeded } else { RunState::Failed };
    run.calls[0].result = Some(result);
    Ok(())
}

fn is_call(exchange: &Exchange) -> bool {
    serde_json::from_str::<Value>(&exchange.request.body.to_string()).is_ok_and(|message| message["method"] == METHOD)
}

/// The stateless form of the request, which alone can be written without asking the server anything.
fn unsent(endpoint: &Endpoint, mut params: Value, of_arguments: Vec<Header>, now: i64) -> Result<Exchange> {
    let mut headers = vec![
        Header::new("Mcp-Method", METHOD),
        Header::new("Mcp-Name", header_value(params["name"].as_str().unwrap_or_default())),
        Header::new("Mcp-Protocol-Version", STATELESS_REVISION),
    ];
    headers.extend(of_arguments);
    params["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": STATELESS_REVISION,
        "io.modelcontextprotocol/clientInfo": session::client_info(),
        "io.modelcontextprotocol/clientCapabilities": session::capabilities(),
    });
    let mut request = json!({"jsonrpc": "2.0", "id": 1, "method": METHOD});
    request["params"] = params;
    if endpoint.program.is_some() {
        return Ok(Exchange { outcome: Outcome::NotSent, ..endpoint.line_exchange(request.to_string()) });
    }
    let prepared = endpoint.prepare("POST", headers, Some(request.to_string()))?;
    Ok(Exchange { outcome: Outcome::NotSent, ..exchange_of(&prepared, now) })
}
