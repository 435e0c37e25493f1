//! `tools/call`: batches matched by id, row errors and elicitation.

use serde_json::{Value, json};

use super::{AgentBlit, CALL_PATH, request, with_key};
use crate::{
    Finding, Result, Stamp,
    json::{self, JsonText},
    message,
    model::{Answer, Block, Call, CallResult, Elicitation, Envelope, EnvelopeRows, Failure},
    platforms::{AttemptOutcome, CallInput, CallOutcome, CallPlan, HttpCalls, Platform},
    wire::{OutgoingRequest, Reply},
};

fn tool_call(id: &str, name: &str, arguments: &str) -> Value {
    json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
}

/// A call and its reply, less elicitation.
pub(super) fn envelope() -> Envelope {
    Envelope {
        body: JsonText::compact(&json!({"tool_calls": [tool_call("{id}", "{tool}", "{arguments_text}")]})),
        rows: Some(EnvelopeRows { list: "/results".to_owned(), id: "/tool_call_id".to_owned() }),
        result: "/result".to_owned(),
        error: "/error".to_owned(),
        ..Envelope::default()
    }
}

impl HttpCalls for AgentBlit {
    fn plan(&self, input: &CallInput, stamp: &Stamp) -> Result<CallPlan> {
        let ids: Vec<_> = (0..input.calls.len()).map(|index| format!("call_{}", stamp.nth(index).ulid())).collect();
        let calls: Vec<_> = (ids.iter().zip(input.calls))
            .map(|(id, (tool, arguments))| {
                tool_call(id, &self.wire_name(tool), &Value::Object((*arguments).clone()).to_string())
            })
            .collect();
        let body = Value::from_iter([("tool_calls", calls)]).to_string();
        Ok(CallPlan::single_attempt(
            with_key(request("POST", input.url, CALL_PATH)?.body("application/json", body)),
            ids,
        ))
    }

    fn read(&self, _plan: &CallPlan, calls: &[&Call], outcome: Result<&Reply, &Failure>) -> AttemptOutcome {
        let all_fail =
            |cause: &str| AttemptOutcome { verdicts: vec![row_error(cause); calls.len()], ..AttemptOutcome::default() };
        let reply = match outcome {
            Ok(reply) => reply,
            Err(failure) => return all_fail(&format!("The connector {}", failure.for_model())),
        };
        if !reply.is_success() {
            let reading = all_fail(&reply.status_and_body());
            return match reply.status {
                300..=399 => reading,
                401 => reading.with(message!("agentblit-key-refused").error()),
                _ => reading.with(message!("agentblit-whole-request-failed", status = reply.status).error()),
            };
        }
        let Some(text) = reply.text() else {
            return all_fail(&reply.status_and_body()).with(message!("agentblit-no-results").error());
        };
        let body = match json::parse_reply(&text) {
            Ok(body) => body,
            Err(error) => {
                let reading = all_fail("The connector's reply could not be read as JSON");
                return reading.with(message!("agentblit-no-results").error()).with(error.into());
            }
        };
        let Some(rows) = body["results"].as_array() else {
            return all_fail("The connector's reply has no results").with(message!("agentblit-no-results").error());
        };

        let mut findings = Vec::new();
        let mut verdicts = Vec::new();
        for call in calls {
            let mut own = rows.iter().filter(|row| row["tool_call_id"] == call.id);
            let mut about_call = Vec::new();
            verdicts.push(match own.next() {
                Some(row) => read_row(call, row, &mut about_call),
                None => {
                    about_call.push(message!("agentblit-row-missing", id = call.id).error());
                    row_error("The connector returned no result for this call")
                }
            });
            if own.next().is_some() {
                about_call.push(message!("agentblit-row-doubled", id = call.id).warning());
            }
            findings.extend(about_call.into_iter().map(|finding| finding.for_tool(&call.tool)));
        }
        if let Some(stray) = rows.iter().find(|row| calls.iter().all(|call| row["tool_call_id"] != call.id)) {
            findings.push(message!("agentblit-row-stray", id = stray["tool_call_id"]).warning());
        }
        AttemptOutcome { verdicts, retry: false, findings }
    }

    fn answer(&self, first: &OutgoingRequest, call: &Call, answer: &Answer) -> Result<OutgoingRequest> {
        let mut body = json!({"tool_calls": [tool_call(&call.id, &call.tool, call.arguments.as_str())]});
        body["elicitation_result"] = answer.to_wire()?;
        let mut outgoing = first.clone();
        outgoing.request.body = body.to_string().into();
        Ok(outgoing)
    }
}

fn row_error(cause: &str) -> CallOutcome {
    CallOutcome::Result(CallResult::failure(json!({"error": cause}).to_string()))
}

fn read_row(call: &Call, row: &Value, findings: &mut Vec<Finding>) -> CallOutcome {
    let present = |key: &str| row.get(key).filter(|value| !value.is_null());
    if let Some(question) = present("elicitation_required") {
        let schema = question.get("requestedSchema").filter(|schema| !schema.is_null());
        if !question["message"].is_string() {
            findings.push(message!("agentblit-elicitation-no-message").warning());
        }
        if let Some(name) = schema.and_then(first_nested_property) {
            findings.push(message!("agentblit-elicitation-not-flat", name = name).warning());
        }
        return CallOutcome::Ask(Elicitation {
            tool: call.tool.clone(),
            message: question["message"].as_str().unwrap_or_default().to_owned(),
            schema: schema.map(JsonText::compact),
        });
    }
    match (present("error"), present("result")) {
        (Some(Value::String(error)), _) => row_error(error),
        (Some(error), _) => {
            findings.push(message!("agentblit-error-not-string").warning());
            row_error(&error.to_string())
        }
        (None, Some(result)) => {
            let blocks = Block::of_result(result);
            if blocks.is_empty()
                || blocks.iter().any(|block| matches!(block, Block::Image { .. } | Block::Other { .. }))
            {
                findings.push(message!("agentblit-result-shape").warning());
            }
            let mut for_model = result.clone();
            if let Value::Object(members) = &mut for_model {
                members.shift_remove("_meta");
            }
            CallOutcome::Result(
                CallResult { blocks, ..CallResult::success(for_model.to_string()) }.with_meta_of(result),
            )
        }
        (None, None) => {
            findings.push(message!("agentblit-row-empty", id = call.id).error());
            row_error("The connector returned an empty result row")
        }
    }
}

fn first_nested_property(schema: &Value) -> Option<&String> {
    let is_flat =
        |property: &Value| matches!(property["type"].as_str(), Some("string" | "number" | "integer" | "boolean"));
    schema["properties"].as_object()?.iter().find(|(_, property)| !is_flat(property)).map(|(name, _)| name)
}
