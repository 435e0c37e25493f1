use tooldesk_core::{
    json::JsonText,
    message,
    model::{FailedStep, Failure, SecretKind},
    platforms::PlatformId,
    wire::Secrets,
};

use super::*;

#[test]
fn every_vector_is_reproduced_byte_for_byte() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("bridgemcp-vectors.json")).unwrap();
    assert_eq!(vectors.len(), 8);
    for vector in vectors {
        let text = |key: &str| vector[key].as_str().unwrap();
        let mut toolset = Toolset::new("shop", PlatformId::Bridgemcp);
        toolset.ids.extend(["agent_id", "job_id", "org_id"].map(|key| (key.to_owned(), text(key).to_owned())));
        let (tool, arguments) = (Tool::named(text("tool")), JsonText::from(text("arguments")).parse_object().unwrap());
        let stamp = Stamp { now: text("time").parse().unwrap(), random: 1 };
        let input = CallInput { toolset: &toolset, url: URL, calls: &[(&tool, &arguments)], instance: None };
        let mut plan = CallState::new(&input, &stamp).unwrap().plan;
        // A ULID starts with its time, and the vectors' id has another, so it is swapped in before signing.
        assert_eq!(plan.ids[0].len(), 26);
        plan.outgoing.request.body =
            plan.outgoing.request.body.to_string().replace(&plan.ids[0], text("invocation_id")).into();

        let prepared =
            plan.outgoing.prepare(&Secrets::from([(SecretKind::Signing, text("secret").into())]), stamp.now).unwrap();
        let header = |name: &str| &prepared.headers.iter().find(|header| header.name == name).unwrap().value;
        assert_eq!(String::from_utf8_lossy(&prepared.body), text("body"), "{}", text("about"));
        assert_eq!(header("X-Bridge-Signature"), text("signature"), "{}", text("about"));
        assert_eq!(header("Content-Type"), "application/json; charset=utf-8");
    }
}

fn call() -> CallState {
    start(&Toolset::new("shop", PlatformId::Bridgemcp), &[(&Tool::named("lookup"), &Map::new())])
}

fn read(status: u16, body: &str) -> (bool, String, Vec<Finding>) {
    let mut state = call();
    assert_eq!(answer(&mut state, status, body), CallStep::Done, "nothing is retried");
    let (ok, text) = result(&state, 0);
    (ok, text.unwrap().to_owned(), state.findings.clone())
}

#[test]
fn without_a_secret_there_is_no_signature_header() {
    let outgoing = call().plan.outgoing;
    assert_eq!(outgoing.timeout_s, 30);
    assert!(!outgoing.prepare(&Secrets::new(), stamp().now).unwrap().shown.has_header("X-Bridge-Signature"));
}

#[test]
fn successful_replies() {
    for (status, body, text) in [
        (200, r#"{"content":"shipped","isError":false}"#, "shipped"),
        (201, r#"{"content":"no isError"}"#, "no isError"),
        (200, r#"{"CONTENT":"any case","extra":[1]}"#, "any case"),
        (200, r#"{"isError":false}"#, ""),
        (200, r#"{"content":null}"#, ""),
        (200, "", ""),
        (204, "", ""),
    ] {
        assert_eq!(read(status, body), (true, text.to_owned(), vec![]), "{body}");
    }
}

#[test]
fn failures_reach_the_model_with_the_tools_name_and_the_content() {
    for (status, body, includes) in [
        (200, r#"{"content":"No order","isError":true}"#, "No order"),
        (200, r#"{"Content":"No order","ISERROR":true}"#, "No order"),
        (500, "database down", "database down"),
        (401, r#"{"content":"fine"}"#, "401"),
        (302, "", "302"),
    ] {
        let (ok, text, _) = read(status, body);
        assert!(!ok && text.starts_with("Error: custom tool 'lookup'") && text.contains(includes), "{text}");
    }
    let mut state = call();
    let timeout = Failure { step: FailedStep::Timeout, message: message!("cancelled") };
    assert_eq!(state.step(CallEvent::Failed(&timeout), 0).unwrap(), CallStep::Done);
    assert_eq!(result(&state, 0), (false, Some("Error: custom tool 'lookup' timed out after 30 seconds")));
}

#[test]
fn replies_of_another_shape_are_errors_that_say_why() {
    for (body, code) in [
        ("shipped", "bridgemcp-reply-not-object"),
        ("[1]", "bridgemcp-reply-not-object"),
        (r#"{"content":{"status":"shipped"}}"#, "bridgemcp-content-not-string"),
        (r#"{"content":"cut \ud83d"}"#, "bridgemcp-content-broken"),
        (r#"{"content":"x","isError":"true"}"#, "bridgemcp-is-error-not-boolean"),
    ] {
        let (ok, _, findings) = read(200, body);
        assert!(!ok && codes(&findings).contains(&code), "{body}");
    }
}

#[test]
fn data_without_content_is_an_empty_result_with_a_warning() {
    let (ok, text, findings) = read(200, r#"{"status":"shipped"}"#);
    assert_eq!((ok, text.as_str(), codes(&findings)), (true, "", vec!["bridgemcp-no-content"]));
}

#[test]
fn names_that_the_platform_drops_are_left_out() {
    let toolset = Toolset { reserved_names: vec!["search".into()], ..Toolset::new("shop", PlatformId::Bridgemcp) };
    let reason = |name: &str| toolset.left_out(&Tool::named(name)).map(|reason| reason.code.into_owned());
    for name in ["skill", "task", "workspace_read_file"] {
        assert_eq!(reason(name).as_deref(), Some("bridgemcp-built-in-name"));
    }
    assert_eq!(reason("search").as_deref(), Some("bridgemcp-virtual-mcp-name"));
    assert_eq!([reason("acme_task"), reason("workspace_invite_member")], [None, None]);
    let of_name = |name: &str| {
        let findings = toolset.rules().check_tool(&toolset, &Tool::named(name)).into_iter();
        findings.filter(|it| it.field.as_deref() == Some("name")).map(|it| it.severity).collect::<Vec<_>>()
    };
    assert_eq!(of_name("workspace_invite_member"), [tooldesk_core::Severity::Warning]);
    assert_eq!(of_name("workspace_read_file"), [tooldesk_core::Severity::Error]);
    let rule = toolset.rules().name_rule();
    assert!(rule.problem(&"a".repeat(128)).is_none() && rule.problem("A-b_9").is_none());
    assert!(["", "a.b", "имя", &"a".repeat(129)].iter().all(|name| rule.problem(name).is_some()));
}
