mod addresses;
mod agentblit;
mod apps;
mod bridgemcp;
mod cases;
mod cost;
mod discovery;
mod json;
mod keep;
mod masking;
mod matching;
mod planted;
mod programs;
mod senler;
mod trees;

use serde_json::{Map, Value};
use tooldesk_core::{
    Finding, Stamp,
    call::{CallEvent, CallInput, CallState, CallStep},
    model::{Tool, Toolset},
    wire::Reply,
};

const URL: &str = "https://shop.example.com/tool";

fn stamp() -> Stamp {
    Stamp { now: "2026-07-30T12:00:00Z".parse().unwrap(), random: 7 }
}

fn start(toolset: &Toolset, calls: &[(&Tool, &Map<String, Value>)]) -> CallState {
    let input = CallInput { toolset, url: URL, calls, instance: calls[0].0.instances.first() };
    let mut state = CallState::new(&input, &stamp()).unwrap();
    assert!(matches!(state.step(CallEvent::Due, 0).unwrap(), CallStep::Send(_)));
    state
}

fn answer(state: &mut CallState, status: u16, body: &str) -> CallStep {
    state.step(CallEvent::Replied(&Reply { status, body: body.into(), ..Reply::default() }), 0).unwrap()
}

fn result(state: &CallState, index: usize) -> (bool, Option<&str>) {
    let result = state.calls[index].result.as_ref().unwrap();
    (result.ok, result.model_text.as_deref())
}

fn codes(findings: &[Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.message.code).collect()
}
