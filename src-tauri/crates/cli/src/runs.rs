//! How a run is printed, and the exit code that it earns.

use serde_json::{Value, json};
use tooldesk_core::{
    message,
    model::{
        Exchange, Outcome, Run, RunState, SecretKind, ServerLine, ServerLineKind, TokenPurpose, TokenStep, Trigger,
    },
    wire::{RedactedRequest, curl_command},
};

use tooldesk_engine::IncomingRow;

use crate::{Exit, output::Output};

pub fn exit_of(run: &Run) -> Exit {
    match run.state {
        RunState::Succeeded | RunState::NotSent => Exit::Success,
        RunState::Invalid => Exit::BadInput,
        RunState::Refused if run.token_steps.is_empty() => Exit::BadInput,
        _ if run.unreachable() => Exit::Unreachable,
        _ => Exit::Failed,
    }
}

pub fn time_text(milliseconds: i64) -> String {
    jiff::Timestamp::from_millisecond(milliseconds).map(|time| format!("{time:.0}")).unwrap_or_default()
}

pub fn state_text(out: Output, state: RunState) -> String {
    out.say(&message!("cli-state", state = json!(state).as_str().unwrap_or_default()))
}

/// Its id, time, tools, request line, status and fit.
pub fn incoming_cells(out: Output, row: &IncomingRow) -> Vec<String> {
    vec![
        if row.id.0 == 0 { String::new() } else { row.id.0.to_string() },
        time_text(row.started_at),
        row.tools.join(", "),
        format!("{} {}", row.method, row.path),
        row.status.map(|status| status.to_string()).unwrap_or_default(),
        out.say(&message!("incoming-fit", fit = json!(row.fit).as_str().unwrap_or_default())),
    ]
}

/// `200 OK · 42 ms · 96 B`
pub fn outcome_text(out: Output, exchange: &Exchange) -> String {
    let ms = format!("{:.0}", exchange.timings.total_ms());
    out.say(&match &exchange.outcome {
        Outcome::Replied { reply } if reply.http_status().is_none() => {
            message!("mcp-cli-answered", kind = reply.reason, ms = ms, bytes = reply.size)
        }
        Outcome::Replied { reply } => {
            message!("cli-replied", status = reply.status, reason = reply.reason, ms = ms, bytes = reply.size)
        }
        Outcome::Failed { .. } => message!("cli-no-reply", ms = ms),
        Outcome::Unknown => message!("cli-outcome-unknown"),
        Outcome::NotSent => message!("cli-not-sent"),
    })
}

/// `[stderr] Listening`. The mark sets a server's words apart from Tooldesk's.
pub fn server_line(ServerLine { kind, text, .. }: &ServerLine) -> String {
    let mark = match kind {
        ServerLineKind::Progress { .. } => "progress",
        ServerLineKind::Log { level } => level,
        ServerLineKind::StandardError => "stderr",
        ServerLineKind::StrayOutput => "stdout",
        ServerLineKind::Message => "message",
    };
    format!("[{mark}] {}", text.replace('\n', &format!("\n[{mark}] ")))
}

/// The latest attempt of a queued run, and when the next is due.
pub fn attempt_line(out: Output, run: &Run) -> String {
    let now = jiff::Timestamp::now().as_millisecond();
    out.say(&message!(
        "cli-attempt",
        tool = run.calls.first().map_or("", |call| &call.tool),
        number = run.exchanges.len(),
        allowed = run.attempts_allowed,
        outcome = run.exchanges.last().map(|exchange| outcome_text(out, exchange)).unwrap_or_default(),
        seconds = run.next_attempt_at.map_or(0, |due| (due - now + 999).max(0) / 1000),
    ))
}

fn request_text(request: &RedactedRequest) -> String {
    let headers: String = request.headers.iter().map(|header| format!("{}: {}\n", header.name, header.value)).collect();
    format!("{} {}\n{headers}\n{}", request.method, request.url, request.body)
}

pub fn exchange_text(out: Output, exchange: &Exchange) -> String {
    let mut text = format!("{}\n\n{}", request_text(&exchange.request), outcome_text(out, exchange));
    if let Outcome::Replied { reply } = &exchange.outcome {
        text.extend(reply.headers.iter().map(|header| format!("\n{}: {}", header.name, header.value)));
        text = format!("{text}\n\n{}", reply.body);
    }
    text + "\n"
}

/// The contract's fields first, then the whole run with its requests as plain text.
pub fn to_json(run: &Run) -> Value {
    let mut printed = json!({"ok": run.ok(), "status": run.status(), "model_text": run.model_text()});
    let Ok(Value::Object(whole)) = serde_json::to_value(run) else { unreachable!("a run is an object") };
    whole.into_iter().for_each(|(key, value)| printed[key] = value);
    for (index, exchange) in run.exchanges.iter().enumerate() {
        printed["exchanges"][index]["request"] = request_json(&exchange.request);
    }
    if !run.token_steps.is_empty() {
        printed["token_steps"] = token_steps_json(&run.token_steps);
    }
    printed
}

fn request_json(request: &RedactedRequest) -> Value {
    let headers = request.headers.iter().map(|header| json!({"name": header.name, "value": header.value.to_string()}));
    json!({
        "method": request.method,
        "url": request.url.to_string(),
        "headers": headers.collect::<Vec<_>>(),
        "body": request.body.to_string(),
        "curl": (!request.is_for_program()).then(|| curl_command(request)),
    })
}

pub fn token_steps_json(steps: &[TokenStep]) -> Value {
    let plain = |step: &TokenStep| {
        let mut printed = json!(step);
        printed["exchange"]["request"] = request_json(&step.exchange.request);
        printed
    };
    steps.iter().map(plain).collect()
}

/// A line for each on standard error, and with `verbose` its request and reply.
pub fn print_token_steps(out: Output, steps: &[TokenStep], verbose: bool) {
    for TokenStep { purpose, exchange } in steps {
        if *purpose == TokenPurpose::Authorization {
            out.note(&message!("oauth-cli-visit", url = exchange.request.url));
            continue;
        }
        let (purpose, outcome) = (json!(purpose), outcome_text(out, exchange));
        let purpose = purpose.as_str().unwrap_or_default();
        out.note(&message!("oauth-cli-step", purpose = purpose, url = exchange.request.url, outcome = outcome));
        if verbose {
            out.aside(&exchange_text(out, exchange));
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    ModelText,
    /// Each request and reply too, on standard error.
    Verbose,
    /// The last request as a command, in place of the model's text.
    Curl,
}

pub fn print(out: Output, run: &Run, detail: Detail) {
    if out.json {
        return out.result(&to_json(run));
    }
    print_token_steps(out, &run.token_steps, detail == Detail::Verbose);
    if detail == Detail::Verbose && run.state != RunState::NotSent {
        run.exchanges.iter().for_each(|exchange| out.aside(&exchange_text(out, exchange)));
    }
    match run.exchanges.last() {
        Some(last) if detail == Detail::Curl && last.request.is_for_program() => {
            out.line(last.request.body.to_string());
            out.note(&message!("mcp-no-curl"));
        }
        Some(last) if detail == Detail::Curl => {
            out.line(curl_command(&last.request));
            out.note(&message!("cli-curl-note"));
            if last.request.secrets().any(|(kind, _)| *kind == SecretKind::AccessToken) {
                out.note(&message!("oauth-curl-note"));
            }
        }
        Some(last) if run.state == RunState::NotSent => out.line(request_text(&last.request)),
        last => {
            last.iter().filter(|_| detail == Detail::ModelText).for_each(|last| out.aside(&outcome_text(out, last)));
            run.calls
                .iter()
                .filter_map(|call| call.result.as_ref()?.model_text.as_ref())
                .for_each(|text| out.line(text));
        }
    }
    if let Some(received) = &run.received {
        out.note(&received.proof_message);
        out.findings(&received.differences);
    }
    out.findings(&run.findings);
    match run.trigger {
        Trigger::Terminal if run.state == RunState::Invalid => out.note(&message!("cli-invalid-not-sent")),
        _ if run.state == RunState::Refused && !run.token_steps.is_empty() => {
            out.note(&message!("oauth-api-not-called"))
        }
        _ if run.state.is_turned_away() => out.note(&message!("cli-turned-away", state = state_text(out, run.state))),
        _ => {}
    }
}
