use serde_json::{Value, json};
use tooldesk_core::{
    chat::{Asked, ChosenCall, Inquiry, Next},
    model::{
        CallResult,
        ModelApi::{self, Anthropic, Gemini, Openai},
    },
    wire::HIDDEN,
};

use crate::{Bench, KEY, body_of, offer, reply, shop, step};

fn completion(message: Value, finish_reason: &str) -> Value {
    json!({"choices": [{"message": message, "finish_reason": finish_reason}]})
}

fn calling(name: &str, arguments: impl Into<Value>) -> Value {
    completion(json!({"tool_calls": [{"function": {"name": name, "arguments": arguments.into()}}]}), "tool_calls")
}

fn codes(call: &ChosenCall) -> Vec<&str> {
    call.problems.iter().map(|problem| &*problem.message.code).collect()
}

#[test]
fn a_wrong_call_is_a_choice_that_says_what_is_wrong() {
    let bench = Bench::new(Openai);
    let call = |name, arguments| bench.choice(calling(name, arguments)).calls.remove(0);
    for unreadable in ["{id: 7}", r#"{"id": 7"#, "[7]", r#"{"id": 7, "id": 8}"#] {
        let call = call("get_order", unreadable);
        assert_eq!((codes(&call)[0], call.arguments.as_str()), ("chat-arguments-not-json", unreadable));
        assert!(!call.is_readable() && call.tool.is_some());
    }
    let disabled = call("cancel_order", "{}");
    assert_eq!((codes(&disabled), &*disabled.name, &disabled.tool), (vec!["chat-no-such-tool"], "cancel_order", &None));
    let pointers = Vec::from_iter(call("get_order", "").problems.into_iter().filter_map(|problem| problem.pointer));
    assert_eq!(pointers, ["/id"], "the withheld tenant is not asked for");
}

#[test]
fn names_that_the_exporter_changed_are_mapped_back() {
    let block = json!({"type": "tool_use", "id": "1", "name": "catalog_search", "input": {"page_size": 51}});
    let call = Bench::new(Anthropic).choice(json!({"content": [block]})).calls.remove(0);
    assert_eq!((&*call.name, call.arguments.as_str()), ("catalog.search", r#"{"page[size]":51}"#));
    assert_eq!(call.problems[0].pointer.as_deref(), Some("/page[size]"));
}

#[test]
fn a_loosely_compatible_server_gets_a_strict_follow_up() {
    let bench = Bench::new(Openai);
    let mut body = calling("get_order", json!({"id": 7}));
    body["choices"][0]["message"]["reasoning_details"] = json!([{"signature": "abc"}]);
    let choice = bench.choice(body);
    assert_eq!((choice.calls[0].arguments.as_str(), choice.usage), (r#"{"id":7}"#, None));
    let results = [Some(CallResult { ok: true, ..CallResult::default() })];
    let mut follow_up = Inquiry::follow_up(&bench.model, &bench.offer, &choice, &results).unwrap();
    let messages = body_of(&follow_up)["messages"].take();
    let call =
        json!({"function": {"name": "get_order", "arguments": r#"{"id":7}"#}, "id": "call_0", "type": "function"});
    assert_eq!(
        messages[2],
        json!({"tool_calls": [call], "reasoning_details": [{"signature": "abc"}], "role": "assistant"})
    );
    assert_eq!(messages[3], json!({"role": "tool", "tool_call_id": "call_0", "content": "The tool returned nothing."}));

    let Next::Done(asked) = step(&mut follow_up, &reply(200, calling("ping", "{}"))) else { panic!() };
    let Asked::Chose { choice } = *asked else { panic!() };
    let further = Inquiry::follow_up(&bench.model, &bench.offer, &choice, &[]).unwrap();
    assert_eq!(body_of(&further)["messages"].as_array().unwrap().len(), 6);
    let other = Bench::new(Gemini);
    assert_eq!(
        Inquiry::follow_up(&other.model, &other.offer, &choice, &[]).err().unwrap().code(),
        "chat-model-changed"
    );
}

#[test]
fn an_answer_that_is_not_whole_is_no_choice() {
    let candidate = |reason: &str| json!({"candidates": [{"finishReason": reason}]});
    let cases = [
        (Openai, completion(json!({"content": "Your ord"}), "length"), "chat-cut-off"),
        (Openai, completion(json!({"refusal": "I cannot help."}), "stop"), "chat-declined"),
        (Openai, completion(json!({"content": null}), "content_filter"), "chat-declined"),
        (Openai, completion(json!({"content": ""}), "tool_calls"), "chat-call-malformed"),
        (Openai, completion(json!({"content": ""}), "error"), "chat-stopped"),
        (Anthropic, json!({"content": [], "stop_reason": "max_tokens"}), "chat-cut-off"),
        (Anthropic, json!({"content": [], "stop_reason": "refusal"}), "chat-declined"),
        (Anthropic, json!({"content": [], "stop_reason": "schema_enforcement_failed"}), "chat-stopped"),
        (Gemini, candidate("MAX_TOKENS"), "chat-cut-off"),
        (Gemini, candidate("SAFETY"), "chat-declined"),
        (Gemini, candidate("MALFORMED_FUNCTION_CALL"), "chat-call-malformed"),
        (Gemini, candidate("OTHER"), "chat-stopped"),
        (Gemini, json!({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}), "chat-declined"),
    ];
    for (api, body, code) in cases {
        let fault = Bench::new(api).fault(200, &body);
        assert_eq!((fault.error.code(), fault.is_lasting), (code, false), "{body}");
    }
}

#[test]
fn json_of_another_shape_is_never_taken_for_an_answer() {
    let odd_call = completion(json!({"tool_calls": [7]}), "stop").to_string();
    for api in ModelApi::ALL {
        for body in ["", "null", "[]", "{}", r#"{"choices": [], "candidates": []}"#, "<html>", &odd_call] {
            assert_eq!(Bench::new(api).fault(200, body).error.code(), "chat-wrong-url", "{body}");
        }
    }
}

#[test]
fn an_echoed_key_is_masked_everywhere() {
    let bench = Bench::new(Openai);
    let mut echo = calling(KEY, json!({"id": KEY}).to_string());
    echo["choices"][0]["message"]["content"] = KEY.into();
    let replies = [
        reply(200, echo),
        reply(200, calling("get_order", json!({"id": KEY, KEY: 1}))),
        reply(200, completion(json!({"content": KEY}), "length")),
        reply(401, json!({"error": {"message": format!("Bad key {KEY}")}})),
        reply(400, json!({"error": {"message": format!("tools.0.name: {KEY}")}})),
        reply(500, format!("{} {KEY}", "x".repeat(590))),
    ];
    for reply in replies {
        let shown = serde_json::to_string(&bench.asked(reply)).unwrap();
        assert!(!shown.contains(&KEY[..8]) && shown.contains(HIDDEN), "{shown}");
    }
}

#[test]
fn a_short_key_is_masked_in_arguments_unless_it_is_a_stand_in() {
    let mut bench = Bench::new(Openai);
    for (key, shown) in [("none", "none"), ("1234", "1234"), ("sk-1234", HIDDEN), ("correcthorses", HIDDEN)] {
        bench.model.key = Some(key.into());
        let call = bench.choice(calling("catalog_search", json!({"query": key}))).calls.remove(0);
        assert_eq!(call.arguments.parse_object().unwrap()["query"], shown);
    }
}

#[test]
fn an_argument_that_a_call_would_refuse_is_not_valid() {
    let mut bench = Bench::new(Openai);
    let problem =
        |bench: &Bench, arguments| bench.choice(calling("get_order", arguments)).calls.remove(0).problems.pop();
    assert_eq!(problem(&bench, json!({"id": 7, "admin": true})).unwrap().message.code, "schema-value-unknown");

    let mut open = shop();
    open.tools[1].tool.input_schema = r#"{"type": "object", "additionalProperties": true}"#.into();
    open.tools[1].tool.url = "/{{version}}/order/{id}".into();
    bench.offer = offer(Openai, &open, None);
    assert_eq!(problem(&bench, json!({"id": 7, "admin": true})), None);
    assert_eq!(problem(&bench, json!({"id": ""})).unwrap().message.code, "http-path-argument-climbs");
    assert_eq!(problem(&bench, json!({})).unwrap().message.code, "http-path-argument-missing");
    assert_eq!(problem(&bench, json!({"tenant": "other"})).unwrap().message.code, "fixed-argument-given");
}
