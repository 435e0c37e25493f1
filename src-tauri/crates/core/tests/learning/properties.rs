//! Whatever the platform, one captured call teaches a fresh toolset to send calls that its handler accepts.

use jiff::Timestamp;
use proptest::{
    option,
    prelude::*,
    sample::{select, subsequence},
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use tooldesk_core::{
    Stamp,
    call::{CallEvent, CallInput, CallState, CallStep},
    diagnosis::CapturedRequest,
    model::{PlatformId, Tool, Toolset},
    wire::{Header, Reply, Secrets},
};

use crate::{
    Learner, fresh,
    platform::{Call, Platform, Proof, Request, Signature},
    tool,
};

fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(words.split('|').collect::<Vec<_>>())
}

fn signatures() -> impl Strategy<Value = Signature> {
    let parts: Vec<&[&str]> = vec![
        &["body"],
        &["time", "body"],
        &["body", "time"],
        &["id", "time", "body"],
        &["id", "body"],
        &["method", "path", "time", "body"],
        &["url", "body"],
        &["method", "url", "body", "time"],
    ];
    let hashing = (one_of("sha256|sha1|sha384|sha512"), one_of("hex|HEX|base64"), one_of("text|base64|hex"));
    let headers = (one_of("X-Signature|X-Agent-Hmac|Acme-Sig"), one_of("|v1=|sha="), any::<bool>());
    (select(parts), one_of(".||:|\n"), hashing, one_of("seconds|milliseconds|iso"), headers).prop_map(
        |(parts, separator, (hash, encoding, key), time, (header, label, time_shares_header))| Signature {
            parts,
            separator,
            hash,
            encoding,
            key,
            time,
            header,
            label,
            time_shares_header,
        },
    )
}

fn platforms() -> impl Strategy<Value = Platform> {
    let name = option::weighted(0.8, (one_of("tool|name|toolName|function|action|op|what"), one_of("||tools.|fn:")));
    let arguments = option::weighted(0.9, one_of("arguments|args|input|parameters|payload|with"));
    let id_keys = one_of("id|call_id|toolCallId|request_id|invocationId|eventId");
    let id = option::weighted(0.85, (id_keys, one_of("|call_|urn:call:|c-"), one_of("uuid|ulid|digits|number")));
    let time_forms = one_of("seconds|milliseconds|seconds as text|milliseconds as text|iso|dotnet");
    let time = option::of((one_of("timestamp|ts|sent_at|createdAt"), time_forms));
    let nesting: Vec<&[&str]> = vec![&[], &["data"], &["message", "toolCall"], &["calls"], &["message", "toolCalls"]];
    let constants = vec![
        ("type", json!("tool.call")),
        ("version", json!(2)),
        ("live", json!(false)),
        ("tenant", json!("acme")),
        ("conversation_id", json!("6f1b7c1e-52a4-4c0b-9d56-0e6a3c1b2f77")),
        ("format", json!("{tool}")),
        ("route", json!("/v1/{region}")),
        ("agent", json!({"id": "ag_17", "name": "support", "tags": ["beta", "eu"]})),
        ("parent", json!({"trace": null})),
    ];
    let chatter = vec![
        ("transcript", json!("My name is Canary Smith, and my order is late")),
        ("messages", json!([{"role": "user", "content": "canary"}, {"role": "tool", "name": "refund", "args": {}}])),
        ("user", json!({"email": "canary@example.org", "first_name": "canary", "phone": "+442079460123"})),
        ("access_token", json!("canary-token")),
        ("note", json!("canary-key-of-24-bytes!!")),
    ];
    let proof = prop_oneof![
        8 => signatures().prop_map(Proof::Signature),
        1 => Just(Proof::Bearer),
        1 => one_of("X-Api-Key|X-Shared").prop_map(Proof::Header),
    ];
    let call = (name, arguments, any::<bool>(), id, time, select(nesting), prop::bool::weighted(0.3));
    let around = (subsequence(constants, 0..=5), subsequence(chatter, 0..=3));
    let writing = (any::<bool>(), one_of("application/json|application/json; charset=utf-8|application/vnd.acme+json"));
    (call, around, writing, proof, option::of(one_of("result|output|content"))).prop_map(
        |(call, (constants, chatter), (in_ascii, content_type), proof, result)| {
            let (name, arguments, arguments_as_text, id, time, nesting, has_copy) = call;
            Platform {
                name,
                arguments,
                arguments_as_text,
                id,
                time,
                nesting,
                has_copy,
                constants,
                chatter,
                in_ascii,
                content_type,
                proof,
                result,
            }
        },
    )
}

/// The request that Tooldesk sends, and the call that waits for its reply.
fn call(toolset: &Toolset, tool: &Tool, all: &[Value], secret: &str, now: Timestamp) -> (Request, CallState) {
    let calls: Vec<_> = all.iter().map(|arguments| (tool, arguments.as_object().unwrap())).collect();
    let input = CallInput { toolset, url: &tool.url, calls: &calls, instance: None };
    let mut state = CallState::new(&input, &Stamp { now, random: 0x5eed << 100 | 77 }).unwrap();
    let CallStep::Send(outgoing) = state.step(CallEvent::Due, 0).unwrap() else { panic!("nothing was sent") };
    let prepared =
        outgoing.prepare(&Secrets::from([(toolset.secret_kind(None).unwrap(), secret.into())]), now).unwrap();
    (Request { url: prepared.url.into(), headers: prepared.headers, body: prepared.body }, state)
}

proptest! {
    #![proptest_config(Config { cases: 250, rng_seed: RngSeed::Fixed(14), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn one_captured_call_teaches_what_its_handler_accepts(platform in platforms(), count in 1..3usize, seed in 1..1000u64) {
        let input = tool("lookup_order", json!({"order_id": {"type": "string"}, "count": {"type": "integer"}}));
        let refund = tool("refund", json!({"why": {"type": "string"}}));
        let then: Timestamp = "2026-09-21T14:13:20.123Z".parse().unwrap();
        let count = if platform.lists_calls() { count } else { 1 };
        let first = |index: usize| Call {
            tool: input.name.clone(),
            id: platform.new_id(seed + 1000 * index as u64),
            arguments: json!({"order_id": format!("canary-é-{index}"), "count": 2}),
        };
        let calls = Vec::from_iter((0..count).map(first));
        let sent = platform.send(&input.url, &calls, then);
        prop_assert!(platform.receive(&sent, then).is_ok());

        // As it comes out of a tunnel.
        let headers = [Header::new("Host", "127.0.0.1:4040")].into_iter().chain(sent.headers).collect();
        let capture = CapturedRequest::new("POST", "/hooks/lookup_order", headers, sent.body);
        let (secret, reply) = (platform.secret(), platform.answer(&calls));
        let mut learner = Learner {
            toolset: fresh(PlatformId::Custom),
            tools: vec![refund.clone(), input],
            secret: Some(secret.clone()),
            choices: Default::default(),
        };
        let (_, lesson) = learner.learn(&capture, Some(&reply));
        prop_assert!(lesson.adoptable, "{lesson:?}");
        learner.adopt(&lesson);
        let kept = json!([lesson, learner.toolset]).to_string().to_lowercase();
        prop_assert!(!kept.contains("canary") && !kept.contains("7946") && !kept.contains(&secret.to_lowercase()), "{kept}");
        prop_assert!(!learner.learn(&capture, Some(&reply)).1.adoptable, "a second lesson would change it again");

        // Another tool, other arguments, another day.
        let now: Timestamp = "2026-10-05T08:00:00.456Z".parse().unwrap();
        let arguments = [json!({"why": "a \"{tool}\" from Zoë"}), json!({})];
        let arguments = &arguments[..if platform.lists_calls() { 2 } else { 1 }];
        let (request, mut state) = call(&learner.toolset, &refund, arguments, &secret, now);
        let received = platform.receive(&request, now).map_err(TestCaseError::fail)?;
        prop_assert_eq!(Vec::from_iter(received.iter().map(|call| call.arguments.clone())), arguments);
        prop_assert!(received.iter().all(|call| call.tool == "refund" && call.id != calls[0].id));

        let reply = Reply { status: 200, body: platform.answer(&received).into(), ..Reply::default() };
        state.step(CallEvent::Replied(&reply), 0).unwrap();
        for (call, arguments) in state.calls.iter().zip(arguments) {
            prop_assert_eq!(call.result.clone().unwrap().model_text, Some(format!("done for {arguments}")));
        }

        let (forged, _) = call(&learner.toolset, &refund, arguments, "00112233", now);
        prop_assert!(platform.receive(&forged, now).is_err());
    }
}
