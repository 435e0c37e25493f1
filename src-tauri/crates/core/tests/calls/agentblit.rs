use serde_json::json;
use tooldesk_core::{call::Answer, platforms::PlatformId};

use super::*;

fn batch(size: usize) -> CallState {
    let (tool, arguments) = (Tool::named("book"), serde_json::from_str(r#"{"price":1.10}"#).unwrap());
    start(&Toolset::new("shop", PlatformId::Agentblit), &vec![(&tool, &arguments); size])
}

fn rows(state: &mut CallState, rows: &[(usize, &str, Value)]) -> CallStep {
    let rows = rows.iter().map(|(index, key, value)| json!({"tool_call_id": state.calls[*index].id, *key: value}));
    let body = json!({"results": rows.collect::<Vec<_>>()}).to_string();
    answer(state, 200, &body)
}

#[test]
fn arguments_are_json_inside_a_string() {
    let request = batch(1).plan.outgoing.request;
    let body: Value = serde_json::from_str(&request.body.to_string()).unwrap();
    assert_eq!(body["tool_calls"][0]["function"], json!({"name": "book", "arguments": r#"{"price":1.10}"#}));
    assert_eq!(request.url.to_string(), format!("{URL}/api/1.0/tools/call"));
}

#[test]
fn rows_are_matched_by_id_in_any_order() {
    let mut state = batch(4);
    let step = rows(
        &mut state,
        &[(3, "other", json!(1)), (1, "error", json!("full")), (0, "result", json!({"structuredContent": {"n": 1}}))],
    );
    assert_eq!(step, CallStep::Done);
    assert_eq!(result(&state, 0), (true, Some(r#"{"structuredContent":{"n":1}}"#)));
    assert_eq!(result(&state, 1), (false, Some(r#"{"error":"full"}"#)));
    assert!(!result(&state, 2).0 && !result(&state, 3).0);
    assert_eq!(codes(&state.findings), ["agentblit-row-missing", "agentblit-row-empty"]);
}

#[test]
fn an_answer_resends_only_the_call_that_asked() {
    let mut state = batch(2);
    let done = json!({"content": [{"type": "text", "text": "ok"}]});
    let step =
        rows(&mut state, &[(0, "result", done.clone()), (1, "elicitation_required", json!({"message": "Sure?"}))]);
    assert!(matches!(step, CallStep::Ask(question) if question.message == "Sure?" && question.schema.is_none()));

    let accept = Answer::Accept { content: Some(r#"{"n":1}"#.into()) };
    let CallStep::Send(outgoing) = state.step(CallEvent::Answered(&accept), 0).unwrap() else {
        panic!("it should send")
    };
    let body: Value = serde_json::from_str(&outgoing.request.body.to_string()).unwrap();
    assert_eq!(body["elicitation_result"], json!({"action": "accept", "content": {"n": 1}}));
    assert_eq!(
        (body["tool_calls"].as_array().unwrap().len(), &body["tool_calls"][0]["id"]),
        (1, &json!(state.calls[1].id))
    );
    assert_eq!(rows(&mut state, &[(1, "result", done)]), CallStep::Done);
    assert!(state.ok());
}

#[test]
fn questions_end_after_ten_rounds() {
    let (mut state, mut asked) = (batch(1), 0);
    while let CallStep::Ask(_) = rows(&mut state, &[(0, "elicitation_required", json!({"message": "Again?"}))]) {
        asked += 1;
        state.step(CallEvent::Answered(&Answer::Decline), 0).unwrap();
    }
    assert_eq!((asked, state.ok(), codes(&state.findings)), (10, false, vec!["elicitation-endless"]));
}

#[test]
fn a_base_url_needs_https_and_no_path() {
    let check = |base_url: &str| {
        let toolset = Toolset { base_url: base_url.into(), ..Toolset::new("shop", PlatformId::Agentblit) };
        toolset.rules().check_toolset(&toolset)
    };
    assert_eq!(check("https://shop.example.com/"), []);
    assert_eq!(codes(&check("http://shop.example.com/api")), ["agentblit-not-https", "agentblit-path-suffix"]);
}
