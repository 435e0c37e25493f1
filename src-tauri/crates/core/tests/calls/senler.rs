use serde_json::json;
use tooldesk_core::{
    model::{Bilingual, Execution, Instance, Mode, RetryWindow, SecretKind},
    platforms::PlatformId,
    wire::{HIDDEN, Secrets},
};

use super::*;

fn toolset() -> Toolset {
    Toolset::new("shop", PlatformId::Senler)
}

fn queued(mode: Mode) -> CallState {
    let tool =
        Tool { execution: Execution { mode, timeout_s: 10, retry: RetryWindow::FiveMinutes }, ..Tool::named("t") };
    start(&toolset(), &[(&tool, &Map::new())])
}

#[test]
fn a_plain_tool_sends_empty_objects_and_no_lead() {
    let state = start(&toolset(), &[(&Tool::named("find"), &Map::new())]);
    let body: Map<String, Value> = serde_json::from_str(&state.plan.outgoing.request.body.to_string()).unwrap();
    let keys = "event_id event_type timestamp app_id installation_id project_id agent_id dialog_id tool_name \
                tool_instance_id arguments configuration private_data";
    assert_eq!(body.keys().collect::<Vec<_>>(), keys.split(' ').collect::<Vec<_>>());
    assert_eq!((&body["configuration"], &body["private_data"]), (&json!({}), &json!({})));
    assert_eq!(body["timestamp"], "2026-07-30T12:00:00.000Z");
    assert_eq!(&body["event_id"].as_str().unwrap()[14..15], "7", "a UUIDv7");
}

#[test]
fn protected_values_are_sent_but_never_shown() {
    let mut toolset = toolset();
    toolset.ids.insert("lead_id".into(), "lead-1".into());
    let instance = Instance {
        uid: "first".to_owned(),
        id: "i".into(),
        configuration: r#"{"n":1.10}"#.into(),
        private_keys: vec!["a\"b".into(), "pin".into()],
    };
    let secrets: Secrets = instance.protected().map(|value| value.kind).zip(["x\"\\\ny".into(), "42".into()]).collect();
    let state = start(&toolset, &[(&Tool { instances: vec![instance], ..Tool::named("find") }, &Map::new())]);
    let prepared = state.plan.outgoing.prepare(&secrets, stamp().now).unwrap();

    let sent: Value = serde_json::from_slice(&prepared.body).unwrap();
    assert_eq!(sent["private_data"], json!({"a\"b": "x\"\\\ny", "pin": "42"}));
    assert_eq!(
        (sent["lead_id"].as_str(), sent["configuration"].to_string().as_str()),
        (Some("lead-1"), r#"{"n":1.10}"#)
    );
    let shown: Value = serde_json::from_str(&prepared.shown.body.to_string()).unwrap();
    assert_eq!(shown["private_data"], json!({"a\"b": HIDDEN, "pin": HIDDEN}));

    let signing_only = Secrets::from([(SecretKind::Signing, "a-long-secret".into())]);
    assert_eq!(
        state.plan.outgoing.prepare(&signing_only, stamp().now).err().unwrap().code(),
        "protected-value-missing"
    );
}

#[test]
fn only_passing_faults_of_queued_modes_are_retried() {
    for (status, retried) in
        [(408, true), (429, true), (500, true), (503, true), (400, false), (401, false), (301, false)]
    {
        let expected = if retried { CallStep::WaitUntil(15_000) } else { CallStep::Done };
        assert_eq!(answer(&mut queued(Mode::WaitResult), status, ""), expected, "{status}");
        assert_eq!(answer(&mut queued(Mode::Instant), status, ""), CallStep::Done);
    }
}

#[test]
fn the_model_reads_the_body_except_in_the_background() {
    for (mode, text) in [(Mode::Instant, Some("gold")), (Mode::WaitResult, Some("gold")), (Mode::Background, None)] {
        let mut state = queued(mode);
        answer(&mut state, 202, "gold");
        assert_eq!(result(&state, 0), (true, text));
    }
}

#[test]
fn both_languages_are_required_and_the_model_reads_russian() {
    let toolset = toolset();
    let mut tool = Tool {
        title: Bilingual::new("Find", ""),
        description: Bilingual::new("Finds", "Ищет"),
        response_description: Bilingual::new("", "Клиент"),
        url: URL.into(),
        ..Tool::named("find")
    };
    let fields: Vec<_> =
        toolset.rules().check_tool(&toolset, &tool).into_iter().filter_map(|found| found.field).collect();
    assert_eq!(fields, ["title.ru", "response_description.en"]);
    assert_eq!(toolset.model_description(&tool), "Ищет");
    tool.agent_description = "Only for known customers".into();
    assert_eq!(toolset.model_description(&tool), "Only for known customers");
}
