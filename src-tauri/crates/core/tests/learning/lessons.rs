//! What single requests teach, and what they must not.

use serde_json::{Value, json};
use tooldesk_core::{
    diagnosis::{CapturedRequest, RecipeEditor, SignatureVerdict},
    learning::{Lesson, LessonStanding, LessonSubject},
    model::{Auth, Envelope, EnvelopeRetry, Escapes, IdForm, PlatformId, Toolset},
    signing::{Algorithm, Preset, TimestampForm},
    wire::Header,
};

use crate::{Learner, fresh, tool};

const SECRET: &str = "canary-signing-secret";
const UUID: &str = "0b9f3c52-7d1e-4a68-b1c4-5e2f8a7d9c30";

fn learner(platform: PlatformId) -> Learner {
    let tools = vec![tool("lookup_order", json!({"order_id": {"type": "string"}})), tool("faq", json!({"topic": {}}))];
    Learner { toolset: fresh(platform), tools, secret: Some(SECRET.into()), choices: Default::default() }
}

fn hmac(text: &str) -> String {
    hex::encode(Algorithm::HmacSha256.digest(SECRET.as_bytes(), &[text.as_bytes()]))
}

fn capture(target: &str, headers: &[(&str, &str)], body: impl ToString) -> CapturedRequest {
    let headers = headers.iter().map(|(name, value)| Header::new(*name, *value)).collect();
    CapturedRequest::new("POST", target, headers, body.to_string().into_bytes())
}

fn signed(body: impl ToString) -> CapturedRequest {
    capture("/hooks", &[("X-Signature", &hmac(&body.to_string()))], body)
}

fn call_with(more: Value) -> Value {
    let mut body = json!({"tool": "lookup_order", "input": {"order_id": "A-1042"}});
    body.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    body
}

fn body_of(lesson: &Lesson) -> Value {
    lesson.adoption.envelope.as_ref().unwrap().body.parse().unwrap()
}

fn line(lesson: &Lesson, subject: LessonSubject) -> (Option<&str>, LessonStanding) {
    let item = lesson.item(subject).unwrap();
    (item.place.as_deref(), item.standing)
}

fn says(lesson: &Lesson, code: &str) -> bool {
    lesson.findings.iter().map(|it| &it.message).chain(&lesson.advice).any(|message| message.code == code)
}

#[test]
fn each_line_says_whether_it_is_proved() {
    let request = signed(call_with(json!({"call_id": "c_81f3", "tenant": "acme"})));
    let (_, lesson) = learner(PlatformId::Custom).learn(&request, Some(r#"{"output": "Shipped", "trace": "t-1"}"#));
    assert_eq!(line(&lesson, LessonSubject::Signature), (None, LessonStanding::Proved));
    assert_eq!(line(&lesson, LessonSubject::Tool), (Some("/tool"), LessonStanding::Proved));
    assert_eq!(line(&lesson, LessonSubject::Arguments), (Some("/input"), LessonStanding::Proved));
    assert_eq!(line(&lesson, LessonSubject::Id), (Some("/call_id"), LessonStanding::Guessed));
    assert_eq!(line(&lesson, LessonSubject::Result), (Some("/output"), LessonStanding::Guessed));
    let body = json!({"tool": "{tool}", "input": "{arguments}", "call_id": "c_{id}", "tenant": "{ids.tenant}"});
    assert_eq!((body_of(&lesson), json!(lesson.adoption.ids)), (body, json!({"tenant": "acme"})));
}

#[test]
fn nothing_secret_or_personal_is_kept_or_shown() {
    let request = signed(call_with(json!({
        "type": "tool_call",
        "echo": format!("x{SECRET}"),
        "auth": {"type": "basic", "value": "canary"},
        "session": format!("ghp_{}", "canary1A".repeat(5)),
        "checksum": "ab12".repeat(10),
        "callback": format!("https://hooks.example.org/canary/{UUID}"),
        "call_id": UUID,
        "caller": {"id": "+442079460123", "nick": "canary", "ip": "203.0.113.9", "age": 41, "role": "admin"},
        "who": "Canary",
        "query": "canary",
        "said": "где мой заказ, canary",
        "slot": "A-1042",
        "contacts": {"canary@example.org": 1},
        "log": [{"text": "canary speaks"}],
        "card": 4111111111111111u64,
    })));
    let (_, lesson) = learner(PlatformId::Custom).learn(&request, None);
    let expected = json!({
        "tool": "{tool}", "input": "{arguments}", "type": "tool_call", "echo": "", "auth": {"type": "basic", "value": ""},
        "session": "", "checksum": "", "callback": "https://example.com/", "call_id": "{id}",
        "caller": {"id": "+12025550100", "nick": "text", "ip": "192.0.2.1", "age": 0, "role": "admin"},
        "who": "text", "query": "text", "said": "text", "slot": "text", "contacts": {}, "log": [], "card": 0,
    });
    assert_eq!(body_of(&lesson), expected);
    assert!(says(&lesson, "learning-credentials-emptied") && says(&lesson, "learning-stand-ins"));
    assert!(!json!(lesson).to_string().to_lowercase().contains("canary"));
}

#[test]
fn without_tools_or_a_secret_it_guesses_and_says_what_to_do() {
    let body = json!({"id": 7, "method": "tools/call", "params": {"name": "find", "arguments": {"name": "x"}}});
    let request = capture("/", &[("Stripe-Signature", &format!("t=1790000000,v1={}", hmac("other")))], body);
    let (diagnosis, lesson) =
        Learner { tools: vec![], secret: None, ..learner(PlatformId::Custom) }.learn(&request, None);
    let expected =
        json!({"id": "{id}", "method": "tools/call", "params": {"name": "{tool}", "arguments": "{arguments}"}});
    assert_eq!((diagnosis.verdict, body_of(&lesson)), (SignatureVerdict::NoSecret, expected));
    assert_eq!(lesson.adoption.envelope.as_ref().unwrap().id_form, Some(IdForm::Number));
    assert!(lesson.items.iter().all(|item| item.standing != LessonStanding::Proved));
    assert!(says(&lesson, "learning-no-tools") && says(&lesson, "learning-store-secret"));
    let recipe = lesson.adoption.signing.unwrap();
    assert!(recipe.assumed && recipe.headers == Preset::Stripe.recipe().headers);
}

#[test]
fn a_bare_body_names_its_tool_by_the_path_whatever_its_values_are() {
    let request = capture("/hooks/faq?v=1", &[("X-Request-Id", &"5e".repeat(16))], json!({"topic": "lookup_order"}));
    let (diagnosis, lesson) = Learner { secret: None, ..learner(PlatformId::Custom) }.learn(&request, None);
    assert_eq!((diagnosis.verdict, body_of(&lesson)), (SignatureVerdict::NoSignature, json!("{arguments}")));
    assert_eq!(line(&lesson, LessonSubject::Tool), (None, LessonStanding::Proved));
    assert_eq!(lesson.adoption.auth, None, "a request with no proof never switches signing off");
}

#[test]
fn a_place_can_be_chosen_and_stays_chosen_once_adopted() {
    let mut learner = learner(PlatformId::Custom);
    let request = signed(call_with(json!({"call_id": "conversation7", "ticket": UUID})));
    learner.choices.insert(LessonSubject::Id, Some("/ticket".into()));
    let (_, lesson) = learner.learn(&request, None);
    assert_eq!((&body_of(&lesson)["ticket"], &body_of(&lesson)["call_id"]), (&json!("{id}"), &json!("{ids.call_id}")));
    learner.adopt(&lesson);
    learner.choices.clear();
    assert!(!learner.learn(&request, None).1.adoptable);

    learner.choices.insert(LessonSubject::Id, Some("/input/order_id".into()));
    let (_, lesson) = learner.learn(&request, None);
    assert!(says(&lesson, "learning-no-such-place") && !lesson.adoptable);
}

#[test]
fn reply_rules_that_the_request_does_not_show_stay() {
    let retry = EnvelopeRetry { waits_s: vec![1], ..EnvelopeRetry::default() };
    let own =
        Envelope { result: "/said".into(), error: "/oops".into(), success: vec![200], retry, ..Envelope::default() };
    for (reply, result, error) in [
        (None, "/said", "/oops"),
        (Some("HTTP/1.1 502 Bad Gateway\r\n\r\nBad Gateway"), "/said", "/oops"),
        (Some("HTTP/1.1 200 OK\nServer: x\n\n{\"result\": 1, \"errors\": []}"), "/result", "/oops"),
        (Some(r#"{"error": "no such order"}"#), "/said", "/error"),
        (Some(r#"{"said": "a", "result": "b", "isError": false}"#), "/said", "/isError"),
        (Some("Shipped"), "", "/oops"),
    ] {
        let mut learner = learner(PlatformId::Custom);
        learner.toolset.envelope = Some(own.clone());
        learner.adopt(&learner.learn(&signed(call_with(json!({}))), reply).1);
        let expected = Envelope { result: result.into(), error: error.into(), ..own.clone() };
        assert_eq!(Envelope { body: own.body.clone(), ..learner.toolset.envelope.unwrap() }, expected, "{reply:?}");
    }
}

#[test]
fn escapes_are_proved_by_writing_the_bytes_again() {
    for (text, escapes, standing) in [
        ("é<", Escapes::Minimal, LessonStanding::Proved),
        (r"\u00e9<", Escapes::Ascii, LessonStanding::Proved),
        (r"\u00E9\u003C", Escapes::Dotnet, LessonStanding::Proved),
        (r"\u00e9\/", Escapes::Ascii, LessonStanding::Guessed),
        (r#"a \" b"#, Escapes::Minimal, LessonStanding::Guessed),
    ] {
        let request = signed(format!(r#"{{"tool": "lookup_order", "input": {{"order_id": "{text}"}}}}"#));
        let (_, lesson) = learner(PlatformId::Custom).learn(&request, None);
        assert_eq!(
            (line(&lesson, LessonSubject::Writing).1, lesson.adoption.envelope.unwrap().escapes),
            (standing, escapes)
        );
    }
}

#[test]
fn a_header_that_repeats_the_id_goes_on_repeating_it() {
    let body = call_with(json!({"ref": format!("run/{UUID}"), "at": 1790000000})).to_string();
    let headers = [("X-Signature", &*hmac(&body)), ("Idempotency-Key", UUID), ("X-At", "1790000000")];
    let (_, lesson) = learner(PlatformId::Custom).learn(&capture("/", &headers, &body), None);
    assert_eq!(body_of(&lesson)["ref"], "run/{id}");
    let expected = [Header::new("Idempotency-Key", "{id}"), Header::new("X-At", "{timestamp}")];
    assert_eq!(lesson.adoption.signing.unwrap().headers[1..], expected);
}

#[test]
fn a_credential_is_proved_only_if_it_is_the_stored_secret() {
    let basic = "Basic Ym90OmNhbmFyeS1zaWduaW5nLXNlY3JldA==";
    let in_query = format!("/hooks?k={SECRET}");
    for (target, header, auth, standing) in [
        ("/", ("authorization", &*format!("bearer {SECRET}")), Auth::Bearer, LessonStanding::Proved),
        ("/", ("Authorization", basic), Auth::Basic { username: "bot".into() }, LessonStanding::Proved),
        (&in_query, ("Accept", "*/*"), Auth::ApiKeyQuery { name: "k".into() }, LessonStanding::Proved),
        ("/", ("Authorization", &format!("Bearer {}", hmac("canary"))), Auth::Bearer, LessonStanding::InDoubt),
        (
            "/",
            ("X-Vapi-Secret", "canary-other"),
            Auth::ApiKeyHeader { name: "X-Vapi-Secret".into() },
            LessonStanding::InDoubt,
        ),
    ] {
        let (_, lesson) = learner(PlatformId::Custom).learn(&capture(target, &[header], call_with(json!({}))), None);
        assert_eq!((line(&lesson, LessonSubject::Credential).1, lesson.adoption.auth.clone()), (standing, Some(auth)));
        assert_eq!(lesson.adoption.misfiled_secret.is_some(), standing == LessonStanding::Proved);
        assert!(!json!(lesson).to_string().contains("canary"));
    }
}

#[test]
fn a_signed_url_is_found_wherever_the_request_shows_it() {
    let forwarded = [("X-Forwarded-Host", "a.test, b.test"), ("X-Forwarded-Proto", "http"), ("X-Forwarded-Port", "81")];
    let cases = [
        ("https://a.test:8443/in?x=1", &[][..], "https://a.test:8443/in?x=1"),
        ("/in?x=1", &[("Host", "a.test")], "https://a.test/in?x=1"),
        ("/in", &forwarded, "http://a.test:81/in"),
        ("/in", &[("Forwarded", "for=192.0.2.1;proto=https;host=\"a.test\"")], "https://a.test/in"),
        ("/in", &[("Host", "localhost")], "https://bot.example.com/in"),
        ("/rewritten", &[], "https://bot.example.com/hooks/lookup_order"),
    ];
    for (target, headers, url) in cases {
        let body = call_with(json!({})).to_string();
        let signature = hmac(&format!("{url}{body}"));
        let request = capture(target, &[headers, &[("X-Signature", &signature)]].concat(), body);
        let (diagnosis, _) = learner(PlatformId::Custom).learn(&request, None);
        assert_eq!(diagnosis.recipe.map(|recipe| recipe.signed).as_deref(), Some("{url}{body}"), "{url}");
    }
}

#[test]
fn on_vapi_it_settles_the_variant_and_the_unit() {
    let (name, arguments) = ("lookup_order", json!({"order_id": "A-1"}));
    let nested =
        |arguments| json!({"id": "c1", "type": "function", "function": {"name": name, "arguments": arguments}});
    for (call, variant, time, unit) in [
        (nested(arguments.clone()), "nested", "1790000000123", TimestampForm::Milliseconds),
        (nested(arguments.to_string().into()), "nested-text", "1790000000", TimestampForm::Seconds),
        (json!({"id": "c1", "name": name, "arguments": arguments}), "flat", "1790000000", TimestampForm::Seconds),
    ] {
        let body = json!({"message": {"type": "tool-calls", "toolCallList": [call]}}).to_string();
        let request = capture("/", &[("x-timestamp", time), ("x-signature", &hmac(&format!("{time}.{body}")))], body);
        let mut learner = learner(PlatformId::Vapi);
        learner.adopt(&learner.learn(&request, None).1);
        let Toolset { envelope_variant, signing, auth, envelope, .. } = learner.toolset;
        assert_eq!((envelope_variant.as_str(), auth, envelope), (variant, Auth::Signature, None));
        assert_eq!(signing.map(|recipe| (recipe.timestamp, recipe.assumed)), Some((unit, false)));
    }
}

#[test]
fn on_a_platform_with_fixed_rules_it_only_says_whether_they_match() {
    let mut body = json!({"agentId": "a", "arguments": {}, "invocationId": "i", "jobId": "j", "orgId": "o",
        "timestamp": "t", "toolName": "faq"});
    for standing in [LessonStanding::Proved, LessonStanding::InDoubt] {
        let request = capture("/", &[("X-Bridge-Signature", &format!("sha256={}", hmac(&body.to_string())))], &body);
        let (diagnosis, lesson) = learner(PlatformId::Bridgemcp).learn(&request, None);
        assert_eq!((diagnosis.verdict, lesson.adoptable), (SignatureVerdict::Matches, false));
        assert_eq!(line(&lesson, LessonSubject::Envelope).1, standing);
        body["jobId"] = 5.into();
    }
}

#[test]
fn a_recipe_that_the_user_writes_is_a_guess_only_at_an_unpublished_rule() {
    for platform in [PlatformId::Custom, PlatformId::Http, PlatformId::Vapi, PlatformId::Senler] {
        let editor = RecipeEditor::of(&fresh(platform));
        let (_, github) = editor.presets.iter().find(|(preset, _)| *preset == Preset::Github).unwrap();
        assert_eq!([editor.is_unpublished, github.assumed], [platform == PlatformId::Senler; 2]);
    }
}

#[test]
fn a_large_or_odd_body_gets_an_answer_that_names_the_cause() {
    let wide = |value: &Value| Value::from_iter((0..90).map(|index| (format!("k{index}"), value.clone())));
    let deep = format!("{}{}", "[".repeat(5000), "]".repeat(5000));
    for (body, code) in [
        (String::new(), "learning-body-not-json"),
        ("a=1&b=2".into(), "learning-body-not-json"),
        (r#"{"a": 1, "a": 2}"#.into(), "learning-body-not-json"),
        ("[1, 2]".into(), "learning-no-arguments"),
        (deep, "json-too-deep"),
        (json!(vec![0; 300_000]).to_string(), "json-too-many-values"),
        (call_with(json!({"wide": wide(&wide(&json!(1)))})).to_string(), "learning-too-many-values"),
    ] {
        let (_, lesson) = learner(PlatformId::Custom).learn(&signed(body), None);
        assert!(says(&lesson, code) && lesson.adoption.envelope.is_none(), "{code}: {:?}", lesson.findings);
    }
    let turns = vec![json!({"role": "user", "content": "a long conversation"}); 30_000];
    let nested = (0..40).fold(json!({"tool": "lookup_order"}), |inner, _| json!({"again": [inner]}));
    let request = signed(call_with(json!({"log": turns, "blob": "x".repeat(1 << 20), "nested": nested})));
    let (_, lesson) = learner(PlatformId::Custom).learn(&request, None);
    assert!(json!(lesson).to_string().len() < 30_000 && body_of(&lesson)["log"] == json!([]));
}

#[test]
fn a_signature_under_a_name_for_keys_is_found_with_its_id_and_never_taken_for_a_key() {
    for (id, body) in [(UUID, call_with(json!({}))), ("r-81f3a", call_with(json!({"rid": "r-81f3a"})))] {
        let auth = format!("ts=1798906340;mac={}", hmac(&format!("{id}:1798906340:{body}")));
        let request = capture("/hooks", &[("Odd-Request", id), ("Odd-Auth", &auth)], body);
        let (diagnosis, _) = learner(PlatformId::Custom).learn(&request, None);
        assert_eq!(diagnosis.recipe.unwrap().signed, "{id}:{timestamp}:{body}");

        for (secret, verdict) in
            [(Some("a-mistyped-secret".into()), SignatureVerdict::NoMatch), (None, SignatureVerdict::NoSecret)]
        {
            let (diagnosis, lesson) = Learner { secret, ..learner(PlatformId::Custom) }.learn(&request, None);
            assert_eq!((diagnosis.verdict, lesson.adoption.auth), (verdict, None));
        }
    }
}
