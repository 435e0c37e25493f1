//! What the webhook platforms add to a toolset, on its way in and out.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::{Format, toolset_file},
    import::ImportTarget,
    merge::{self, FieldChangeKind, MergeChoices},
    model::*,
    platforms::PlatformId,
};

use crate::{
    codes, export, import,
    importing::{again, plan_into},
    json_of, new_toolset,
};

fn file(name: &str, envelope: Value, tool: &str) -> Value {
    let tools = [json!({"name": tool, "url": "https://a.test/hook"})];
    json!({"tooldesk": 1, "name": name, "platform": "custom", "envelope": envelope, "tools": tools})
}

#[test]
fn a_timeout_that_no_file_gives_is_the_platforms() {
    for (platform, usual) in [(PlatformId::Vapi, 20), (PlatformId::Retell, 120), (PlatformId::Custom, 30)] {
        let tools = json!([{"name": "a"}, {"name": "b", "execution": {"timeout_s": 31}}]);
        let own = json!({"tooldesk": 1, "name": "shop", "platform": platform, "tools": tools});
        let bundle = toolset_file::read(&own.to_string()).unwrap();
        assert_eq!((bundle.tools[0].tool.execution.timeout_s, toolset_file::write(&bundle)), (usual, own));

        let function = json!({"name": "a", "description": "Finds", "parameters": {}});
        let plan = plan_into(ImportTarget { platform: Some(platform), ..new_toolset() }, function);
        assert_eq!(plan.tools[0].entry.tool.execution.timeout_s, usual);
        assert_eq!(export(&crate::bundle_of(plan), Format::Openai).findings, []);
    }
}

#[test]
fn envelopes_merge_field_by_field_even_where_there_was_none() {
    let with = |envelope| import(file("shop", envelope, "a")).toolset;
    let merged = |sides: [Value; 3]| {
        let [base, mine, theirs] = sides.map(with);
        let merged = merge::settings_draft(&base, &mine, &theirs, &MergeChoices::new());
        (merged.value.envelope, merged.changes.iter().any(|change| change.kind == FieldChangeKind::Conflict))
    };
    let (result, error) =
        (json!({"result": "/r", "retry": {"waits_s": [1]}}), json!({"error": "/e", "retry": {"except": [404]}}));
    let both = with(json!({"result": "/r", "error": "/e", "retry": {"waits_s": [1], "except": [404]}})).envelope;
    for base in [Value::Null, json!({})] {
        assert_eq!(merged([base, result.clone(), error.clone()]), (both.clone(), false));
    }
    assert_eq!(merged([result.clone(), result.clone(), Value::Null]), (None, false));
    assert_eq!(merged([result.clone(), Value::Null, error.clone()]), (None, true));
    assert_eq!(merged([Value::Null, Value::Null, error.clone()]), (with(error).envelope, false));
}

#[test]
fn an_import_shows_a_change_of_envelope_and_says_when_it_cannot_take_one() {
    let rows = json!({"rows": {"id": "/id"}, "body": "{arguments}"});
    let own = again(&import(file("shop", json!({"result": "/r"}), "a")), file("shop", rows.clone(), "a"));
    let places: Vec<_> = own.settings.iter().map(|change| change.place()).collect();
    assert_eq!(places, ["envelope.body", "envelope.result", "envelope.rows"]);
    let first = again(&import(file("shop", Value::Null, "a")), file("shop", rows.clone(), "a"));
    assert_eq!((first.settings[0].place(), first.toolset.envelope), ("envelope".into(), own.toolset.envelope));

    let host = import(file("shop", json!({"result": "/r"}), "a"));
    let other = again(&host, file("other", rows, "b"));
    assert_eq!((codes(&other.findings), other.toolset), (vec!["formats-envelope-dropped"], host.toolset.clone()));
    assert_eq!(again(&host, file("other", json!({"result": "/r"}), "b")).findings, []);
    assert!(codes(&export(&host, Format::Openai).findings).contains(&"formats-envelope-not-carried"));
}

#[test]
fn a_credential_in_an_envelope_or_its_ids_is_named_before_an_export_writes_it() {
    let body =
        json!({"input": "{arguments}", "auth": {"password": "hunter2", "token": "{ids.api_key}"}, "kind": "call"});
    let mut own = file("shop", json!({"body": body}), "a");
    own["ids"] = json!({"api_key": "open-sesame", "tenant": "acme"});
    let bundle = import(own);
    let findings = export(&bundle, Format::Tooldesk).findings;
    assert_eq!(codes(&findings), ["formats-key-in-envelope"; 2]);
    assert_eq!(Vec::from_iter(findings.iter().map(|it| &it.message.args["name"])), ["password", "api_key"]);
    assert!(!codes(&export(&bundle, Format::Vapi).findings).contains(&"formats-key-in-envelope"));

    let (kind, secret) = (SecretKind::Signing, Secret::from("open-sesame"));
    let refusal = tooldesk_core::export::refuse_secrets(&bundle, &tooldesk_core::wire::Masker::new([(&kind, &secret)]));
    assert_eq!(refusal.unwrap_err().message.args["field"], "ids.api_key");
}

#[test]
fn openapi_has_a_webhooks_method_and_headers_and_warns_only_of_a_real_envelope() {
    let retell = |at_root: bool| {
        let tool = json!({"type": "custom", "name": "a", "url": "https://a.test/a", "method": "PUT", "headers": {"X-Shop": "1"}, "args_at_root": at_root});
        export(&import(tool), Format::Openapi)
    };
    assert_eq!(json_of(&retell(true))["paths"]["/a"]["put"]["parameters"][0]["schema"]["const"], "1");
    let warns = [false, true].map(|at_root| codes(&retell(at_root).findings).contains(&"openapi-envelope"));
    assert_eq!(warns, [true, false]);
}
