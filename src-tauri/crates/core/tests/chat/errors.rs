use serde_json::{Value, json};
use tooldesk_core::{
    chat::{Asked, Next},
    model::ModelApi::{Anthropic, Gemini, Openai},
    wire::{Header, Reply},
};

use crate::{Bench, reply, step};

fn said(message: &str) -> Value {
    json!({"error": {"message": message}})
}

fn coded(code: impl Into<Value>, message: &str) -> Value {
    json!({"error": {"code": code.into(), "message": message}})
}

fn passed_on(code: u16, raw: impl ToString) -> Value {
    json!({"error": {"code": code, "message": "Provider returned error", "metadata": {"raw": raw.to_string()}}})
}

fn exhausted(quota: &str) -> Value {
    let details = json!([{"violations": [{"quotaId": quota}]}, {"retryDelay": "36.5s"}]);
    json!({"error": {"message": "You exceeded your current quota.", "status": "RESOURCE_EXHAUSTED", "details": details}})
}

#[test]
fn each_error_is_named() {
    let lasting = [
        (401, said("Invalid API Key"), "chat-key-wrong"),
        (
            400,
            json!([{"error": {"message": "Expired.", "details": [{"reason": "API_KEY_INVALID"}]}}]),
            "chat-key-wrong",
        ),
        (403, said("Country, region, or territory not supported"), "chat-forbidden"),
        (429, coded("insufficient_quota", "You exceeded your current quota."), "chat-quota"),
        (429, exhausted("GenerateRequestsPerDayPerProjectPerModel-FreeTier"), "chat-quota"),
        (400, said("Your credit balance is too low."), "chat-quota"),
        (
            429,
            json!({"error": {"type": "rate_limit_error", "details": {"error_code": "enforced_spend_limit_reached"}}}),
            "chat-quota",
        ),
        (200, coded(402, "Insufficient credits"), "chat-quota"),
        (429, exhausted("GenerateRequestsPerMinutePerProjectPerModel"), "chat-rate-limit"),
        (200, json!({"choices": [{"message": {}, "error": {"code": 429, "message": "Slow down"}}]}), "chat-rate-limit"),
        (503, said("Loading model"), "chat-overloaded"),
        (429, coded("rate_limit_exceeded", "Request too large for gpt-4o on tokens per min"), "chat-context"),
        (400, said("the request exceeds the available context size, try increasing it"), "chat-context"),
        (400, json!({"object": "error", "message": "This model's maximum context length is 64"}), "chat-context"),
        (404, json!({"error": "model 'qwen' not found"}), "chat-model-unknown"),
        (400, said("qwen is not a valid model ID"), "chat-model-unknown"),
        (404, json!({"error": {"type": "not_found_error", "message": "model: claude"}}), "chat-model-unknown"),
        (400, said("registry.ollama.ai/library/gemma:latest does not support tools"), "chat-no-tool-support"),
        (404, json!({"detail": "Not Found"}), "chat-wrong-url"),
        (404, said("Route /models/test-model:generateContent not found"), "chat-wrong-url"),
        (200, json!({"error": "Unexpected endpoint or method."}), "chat-wrong-url"),
        (
            400,
            said("Invalid 'tools': array too long. Expected an array with maximum length 128"),
            "chat-request-refused",
        ),
        (400, said("tools.99.name: is not one that was sent"), "chat-request-refused"),
    ];
    let passing = [
        (500, said("Internal error"), "chat-server-error"),
        (200, passed_on(502, "upstream broke"), "chat-server-error"),
        (400, coded("tool_use_failed", "Parameters for tool 'get_order' did not match schema"), "chat-call-malformed"),
        (500, said("Failed to parse input at pos 56: {...}"), "chat-call-malformed"),
        (400, coded("content_filter", "The response was filtered"), "chat-declined"),
    ];
    let bench = Bench::new(Openai);
    for (cases, is_lasting) in [(&lasting[..], true), (&passing[..], false)] {
        for (status, body, code) in cases {
            let fault = bench.fault(*status, body);
            assert_eq!((fault.error.code(), fault.is_lasting), (*code, is_lasting), "{body}");
        }
    }
    assert_eq!(bench.fault(200, passed_on(502, "upstream broke")).error.message.args["words"], "upstream broke");
    assert_eq!(bench.fault(502, "<html>Bad Gateway</html>").error.message.args["words"], "HTTP 502");
    assert_eq!(bench.fault(404, "404 page not found").error.code(), "chat-wrong-url");
    let mut keyless = Bench::new(Gemini);
    keyless.model.key = None;
    assert_eq!(keyless.fault(403, said("Method doesn't allow unregistered callers")).error.code(), "chat-key-missing");
}

#[test]
fn a_busy_server_is_waited_for_as_it_says() {
    let bench = Bench::new(Openai);
    let waits = |headers: &[(&str, &str)], body: Value| {
        let headers = headers.iter().map(|(name, value)| Header::new(*name, *value)).collect();
        let (reply, mut inquiry, mut seconds) = (Reply { headers, ..reply(429, body) }, bench.inquiry(), Vec::new());
        loop {
            match step(&mut inquiry, &reply) {
                Next::Wait { duration, .. } => seconds.push(duration.as_secs_f64()),
                Next::Done(asked) => {
                    let Asked::Failed { fault } = *asked else { panic!() };
                    return (seconds, fault.error.code().to_owned());
                }
            }
        }
    };
    let after = |value| waits(&[("Retry-After", value)], said("Slow down"));
    assert_eq!(after("7"), (vec![7.0; 3], "chat-rate-limit".into()));
    assert_eq!(after("Fri, 15 Jan 2027 08:00:30 GMT").0, [30.0; 3]);
    assert_eq!(after("Fri, 15 Jan 2027 07:00:00 GMT").0, [0.0; 3]);
    let other_clock = [("Retry-After", "Mon, 04 Jan 2027 10:00:05 GMT"), ("Date", "Mon, 04 Jan 2027 10:00:00 GMT")];
    assert_eq!(waits(&other_clock, said("")).0, [5.0; 3]);
    assert_eq!(waits(&[], exhausted("PerMinute")).0, [36.5; 3]);
    for unreadable in ["soon", "-5", "NaN"] {
        assert_eq!(after(unreadable).0, [2.0, 4.0, 8.0]);
    }
    for absurd in ["86400", "1e300"] {
        assert_eq!(after(absurd), (vec![], "chat-wait-too-long".into()));
    }
}

#[test]
fn a_refusal_is_shown_against_its_tool_and_field() {
    let missing =
        "Invalid schema for function 'catalog_search': In context=('properties', 'tags'), array schema missing items.";
    let by_param = json!({"error": {"message": missing, "param": "tools[1].function.parameters"}});
    let two = "* GenerateContentRequest.tools[0].function_declarations[1].parameters.properties[tags].items.any_of[1]: bad\n\
               * GenerateContentRequest.tools[0].function_declarations[2].name: Invalid function name.\n";
    let unknown = "Unknown name \"maximum\" at 'tools[0].function_declarations[1].parameters.properties[1].value': Cannot find field.";
    let cases = [
        (Openai, by_param.clone(), "catalog.search input_schema /properties/tags"),
        (Openai, passed_on(400, by_param), "catalog.search input_schema /properties/tags"),
        (Openai, said("Invalid schema for function 'ping': schema must be an object"), "ping input_schema "),
        (Openai, said("Invalid 'tools[0].function.description': string too long."), "get_order description -"),
        (Openai, passed_on(400, said("tools.2.custom.input_schema: JSON schema is invalid.")), "ping input_schema "),
        (
            Anthropic,
            said("tools.1.custom.input_schema.properties.page_size.maximum: not permitted"),
            "catalog.search input_schema /properties/page[size]/maximum",
        ),
        (Anthropic, said("tools.0.custom.name: String should match pattern"), "get_order name -"),
        (Gemini, said(two), "catalog.search input_schema /properties/tags/items/anyOf/1; ping name -"),
        (Gemini, said(unknown), "catalog.search input_schema /properties/page[size]/maximum"),
        (
            Gemini,
            said("Unable to submit request because `ping` functionDeclaration schema is empty"),
            "ping input_schema ",
        ),
    ];
    for (api, body, expected) in cases {
        let fault = Bench::new(api).fault(400, &body);
        let places = fault.refused.iter().map(|it| {
            assert!(body.to_string().replace('\\', "").contains(&it.finding.message.args["words"]));
            let (field, pointer) = (it.finding.field.as_deref(), it.finding.pointer.as_deref());
            [&it.tool.name, field.unwrap_or("-"), pointer.unwrap_or("-")].join(" ")
        });
        assert_eq!(Vec::from_iter(places).join("; "), expected);
        assert_eq!((fault.error.code(), fault.is_lasting), ("chat-definitions-refused", true));
    }
}
