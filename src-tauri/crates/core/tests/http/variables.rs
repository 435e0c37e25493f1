//! Values in requests, environments, merges, imports and exports.

use serde_json::{Value, json};
use tooldesk_core::{
    Result, export,
    formats::{Format, toolset_file},
    import::{self, ImportTarget, InputFile, ValueFate},
    merge::{self, Held, MergeChoices},
    model::Bundle,
    variables::{Given, Scope, origins, typed},
    wire::{PreparedRequest, Secrets, address::decoded},
};

use crate::{assert_only_in_secrets, body, header, import, prepare_in, replay_at};

fn file(settings: Value, tool: Value) -> Value {
    let mut file =
        json!({"tooldesk": 1, "name": "shop", "platform": "http", "base_url": "https://api.test/v1", "tools": [tool]});
    file["tools"][0]["name"] = "t".into();
    file.as_object_mut().unwrap().extend(settings.as_object().unwrap().clone());
    file
}

fn read(settings: Value, tool: Value) -> Bundle {
    toolset_file::read(&file(settings, tool).to_string()).unwrap()
}

fn fixed(place: &str, name: &str, value: &str) -> Value {
    json!({"place": place, "name": name, "value": value})
}

/// At its last environment, if it has any.
fn send(Bundle { toolset, tools, .. }: &Bundle, given: &Given, arguments: Value) -> Result<PreparedRequest> {
    prepare_in(
        Scope::new(toolset, toolset.environments.last()).with(given),
        &tools[0].tool,
        &arguments,
        &Secrets::new(),
    )
}

fn captured(value: Value) -> Given {
    Given { captured: [("v".to_owned(), value)].into(), ..Given::default() }
}

#[test]
fn any_text_stays_data_in_each_place() {
    let values = [
        fixed("query", "f", "{{v}}"),
        fixed("body", "note", "<{{v}}>"),
        fixed("path", "p", "{{v}}"),
        fixed("cookie", "c", "{{v}}"),
    ];
    let tool = json!({"url": "/a/{{v}}/{p}/z?q={{v}}&last=1", "http": {"fixed": values}});
    let bundle = read(json!({"variables": {"other": "no"}}), tool);
    for text in
        ["a/b", "../x", "a?b#c&d=e", "100%", "%2e%2e", "{id}", "{{other}}", "\"\\", "a\r\nb: c", "я+😀 ;", "$!$0$!$"]
    {
        let sent = send(&bundle, &captured(text.into()), json!({})).unwrap();
        let segments = Vec::from_iter(sent.url.path_segments().unwrap().map(decoded));
        assert_eq!(segments, ["v1", "a", text, text, "z"]);
        let query = Vec::from_iter(sent.url.query_pairs().map(|(name, value)| format!("{name}={value}")));
        assert_eq!(query, [format!("q={text}"), "last=1".to_owned(), format!("f={text}")]);
        assert_eq!(serde_json::from_str::<Value>(body(&sent)).unwrap(), json!({"note": format!("<{text}>")}));
        assert!(!header(&sent, "cookie").unwrap().contains([';', '\r', '\n']));
    }
    for text in ["", ".", ".."] {
        assert_eq!(send(&bundle, &captured(text.into()), json!({})).err().unwrap().code(), "variable-climbs");
    }
}

#[test]
fn a_whole_body_is_escaped_by_its_type() {
    for (kind, media_type, written, expected) in [
        ("json", "application/json", r#"{"a": "{{v}}!", "b": {{v}}}"#, r#"{"a": "<\"&!", "b": "<\"&"}"#),
        ("form", "application/x-www-form-urlencoded", "a={{v}}", "a=%3C%22%26"),
        ("text", "text/xml", "<a>{{v}}</a>", "<a>&lt;&quot;&amp;</a>"),
        ("text", "text/plain", "{{v}}", "<\"&"),
    ] {
        let values = [fixed("header", "Content-Type", media_type), fixed("whole_body", "body", written)];
        let bundle = read(json!({}), json!({"url": "/a", "http": {"body": kind, "fixed": values}}));
        assert_eq!(body(&send(&bundle, &captured("<\"&".into()), json!({})).unwrap()), expected);
    }
}

#[test]
fn a_capture_never_chooses_the_origin() {
    for url in [
        "{{v}}/a",
        "https://{{v}}/a",
        "https://api.test{{v}}/a",
        "https://api.test:{{v}}/a",
        "{{base}}{{v}}",
        "{{v}}://api.test/a",
    ] {
        let bundle = read(json!({"variables": {"base": "https://api.test"}}), json!({"url": url}));
        for text in ["https://other.test", "other.test", ".other.test", "@other.test", "//other.test", "81", "http"] {
            let sent = send(&bundle, &captured(text.into()), json!({}));
            let origin = sent.map(|sent| sent.url.origin().ascii_serialization());
            assert!(
                origin.as_ref().is_err() || origin.as_deref().is_ok_and(|it| it == "https://api.test"),
                "{url} {text}"
            );
        }
    }
}

#[test]
fn an_environments_base_url_stands_in_for_the_toolsets() {
    let environments = json!([{"name": "s", "base_url": "http://{{host}}/v2/", "variables": {"host": "s.test:81"}}]);
    for (base_url, url, expected) in [
        ("https://api.test/v1", "/orders", "http://s.test:81/v2/orders"),
        ("https://api.test/v1", "https://api.test/v1/orders", "http://s.test:81/v2/orders"),
        ("https://api.test/v1", "https://api.test/v10/orders", "http://s.test:81/v10/orders"),
        ("", "/orders", "http://s.test:81/v2/orders"),
        ("", "https://api.test/orders", "http://s.test:81/v2/orders"),
    ] {
        let bundle = read(json!({"base_url": base_url, "environments": environments}), json!({"url": url}));
        assert_eq!(send(&bundle, &Given::default(), json!({})).unwrap().url.as_str(), expected);
    }
}

#[test]
fn a_typed_value_is_json_unless_that_would_change_it() {
    for (text, expected) in [
        ("42", "42"),
        ("1.10", "1.10"),
        ("true", "true"),
        ("[1]", "[1]"),
        ("\"42\"", "\"42\""),
        ("007", "\"007\""),
        ("12e45", "\"12e45\""),
        ("", "\"\""),
        (" 1", "\" 1\""),
        ("a: b", "\"a: b\""),
    ] {
        assert_eq!(typed(text, None).to_string(), expected);
        assert_eq!(typed(text, Some(&json!("text"))), text);
    }
}

#[test]
fn wrong_settings_are_named_by_their_fields() {
    let environments = json!([{"name": "a"}, {"name": "b", "origin": "http://b.test", "base_url": "http://b.test/v"}, {"name": "c", "base_url": "{{host}}/v"}]);
    let bundle = read(json!({"variables": {"a b": 1}, "environments": environments}), json!({}));
    let found =
        bundle.toolset.variable_findings().into_iter().map(|it| format!("{} {}", it.field.unwrap(), it.message.code));
    assert_eq!(
        Vec::from_iter(found),
        [
            "variables.a b variable-name-invalid",
            "environments.0.origin environment-empty",
            "environments.1.base_url environment-origin-and-base",
            "environments.2.base_url variable-host-undefined",
        ]
    );
}

#[test]
fn each_variable_is_merged_apart() {
    let with = |values: Value| {
        read(json!({"variables": values, "environments": [{"name": "s", "variables": values}]}), json!({})).toolset
    };
    let base = with(json!({"a": 1, "b": "x", "c": 1, "gone": 1}));
    let mine = with(json!({"a": 2, "b": "x", "c": 2, "gone": 1}));
    let theirs = with(json!({"a": 1, "b": "1", "c": 3, "new": null}));
    let merged = merge::settings_draft(&base, &mine, &theirs, &MergeChoices::new());
    assert_eq!(merged.value, with(json!({"a": 2, "b": "1", "c": 2, "new": null})));
    let open = merged.changes.iter().filter(|it| it.open).map(|it| it.place());
    assert_eq!(Vec::from_iter(open), ["variables.c", "environments.s.variables.c"]);
}

#[test]
fn origins_are_those_of_the_expanded_urls() {
    let settings = json!({
        "base_url": "https://{{region}}.api.test", "variables": {"region": "eu"},
        "auth": {"type": "oauth2", "token_url": "https://{{region}}.id.test/token", "client_id": "c"},
        "environments": [{"name": "us", "variables": {"region": "us"}}],
    });
    let Bundle { toolset, tools, .. } = read(settings, json!({"url": "/a"}));
    let all = origins(&toolset, tools.iter().map(|it| &it.tool)).into_iter().map(|(_, origin)| origin);
    assert_eq!(
        Vec::from_iter(all),
        ["https://eu.api.test", "https://eu.id.test", "https://us.api.test", "https://us.id.test"]
    );
}

#[test]
fn a_credential_in_a_variable_becomes_a_secret_and_is_still_sent() {
    let settings = json!({
        "variables": {"token": "canary0123456789abcdef", "tenant": "acme"},
        "fixed": [fixed("header", "X-Auth", "{{tenant}} {{token}}")],
        "environments": [{"name": "s", "variables": {"token": "canary9876543210abcdef"}}],
    });
    let imported = import(&file(settings, json!({"url": "/a"})).to_string());
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(header(&replay_at(&imported, 0, ""), "x-auth"), Some("acme canary0123456789abcdef"));
    assert_eq!(header(&replay_at(&imported, 0, "s"), "x-auth"), Some("acme canary9876543210abcdef"));

    let in_url = file(json!({"variables": {"token": "canary0123456789abcdef"}}), json!({"url": "/a/{{token}}"}));
    let imported = import(&in_url.to_string());
    assert_eq!(imported.seen.iter().find(|it| it.key == "variable:token").unwrap().fate, ValueFate::Stays);
}

#[test]
fn a_variable_is_a_credential_by_where_it_is_sent_and_its_going_changes_no_other() {
    let settings = json!({
        "variables": {"pw": "canary horse", "environment": "eu"},
        "fixed": [fixed("header", "Authorization", "Bearer {{pw}}"), fixed("header", "X-Zone", "{{environment}}")],
        "environments": [{"name": "s", "variables": {"pw": "canary mule"}}],
    });
    let imported = import(&file(settings, json!({"url": "/a"})).to_string());
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(imported.toolset.variable_findings(), []);
    let sent = replay_at(&imported, 0, "s");
    assert_eq!([header(&sent, "authorization"), header(&sent, "x-zone")], [Some("Bearer canary mule"), Some("eu")]);
}

#[test]
fn tools_that_join_another_toolset_send_what_they_sent() {
    let host = read(json!({"name": "host", "variables": {"same": "1", "other": "host"}}), json!({"url": "/own"}));
    let held = Held::untraced(host.toolset, host.tools);
    let mut guest = file(json!({"variables": {"same": "1", "other": "guest"}}), json!({"url": "/{{same}}/{{other}}"}));
    guest["tools"][0]["name"] = "guest".into();
    let reading = import::read(&[InputFile { name: "", text: &guest.to_string() }], None).unwrap().remove(0);
    let choices = MergeChoices::new();
    let plan =
        import::plan(reading, &ImportTarget { held: Some(&held), ..ImportTarget::new("host", &choices) }).unwrap();
    assert_eq!(plan.tools[0].entry.tool.url, "/{{same}}/guest");
    assert_eq!(plan.toolset.variables, held.toolset.variables);
}

#[test]
fn another_format_gets_values_and_keeps_a_vendors_own_names() {
    let settings = json!({"variables": {"v": "a b"}, "environments": [{"name": "s", "base_url": "https://s.test/v2", "variables": {"org": "o"}}]});
    let values = [fixed("header", "X-Org", "{{org}}"), fixed("header", "X-Caller", "{{customer_name}}")];
    let bundle = read(settings, json!({"url": "/a/{{v}}", "description": "Finds it.", "http": {"fixed": values}}));
    for format in [Format::Vapi, Format::Retell, Format::Elevenlabs, Format::Openapi] {
        let export = export::export(bundle.clone(), format, false).unwrap();
        let export::ExportOutput::Text(text) = &export.output else { panic!("{format:?} is one text") };
        assert!(text.contains("/a/a%20b") && !text.contains("{{org}}"), "{text}");
        assert!(text.contains("customer_name"), "{text}");
        assert!(export.findings.iter().any(|it| it.message.code == "variable-exported-lent"));
        if format == Format::Openapi {
            let imported = import(text);
            assert_eq!(imported.toolset.environments[0].base_url, "https://s.test/v2");
            assert_eq!(replay_at(&imported, 0, "s").url.as_str(), "https://s.test/v2/a/a%20b");
        }
    }
}

#[test]
fn an_environment_that_moves_the_host_by_a_variable_is_a_server() {
    let environments = json!([{"name": "s", "variables": {"api": "https://s.test"}}]);
    let settings = json!({"base_url": "", "variables": {"api": "https://api.test"}, "environments": environments});
    let export = export::export(read(settings, json!({"url": "{{api}}/a"})), Format::Openapi, false).unwrap();
    let export::ExportOutput::Text(text) = &export.output else { panic!("it is one text") };
    assert_eq!(replay_at(&import(text), 0, "s").url.as_str(), "https://s.test/a");
}
