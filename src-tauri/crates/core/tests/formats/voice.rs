//! The files of Vapi, Retell and ElevenLabs. What each sample reads as is in its expected file.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::Format,
    import::{ImportChange, ImportTarget},
    json::JsonText,
    model::*,
    platforms::PlatformId,
};

use crate::{
    bundle_of, codes, export, import,
    importing::{again, plan_into},
    json_of, names_in, new_toolset, read, text_of,
};

const VOICE: [Format; 3] = [Format::Vapi, Format::Retell, Format::Elevenlabs];

fn sample(name: &str) -> Value {
    let path = format!("{}/tests/formats/samples/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Each sample whose tools the API wrote, with those tools less what its server made.
fn lists() -> Vec<(Format, Value, Value)> {
    let mut stored = sample("vapi/list");
    stored[0].as_object_mut().unwrap().retain(|key, _| !["id", "orgId", "createdAt", "updatedAt"].contains(&&**key));
    let listed = sample("elevenlabs/list");
    vec![
        (Format::Vapi, sample("vapi/one-tool"), json!([sample("vapi/one-tool")])),
        (Format::Vapi, sample("vapi/list"), stored),
        (Format::Vapi, sample("vapi/requests"), sample("vapi/requests")),
        (Format::Retell, sample("retell/one-tool"), sample("retell/one-tool")["general_tools"].take()),
        (Format::Retell, sample("retell/list"), sample("retell/list")),
        (Format::Retell, sample("retell/flow"), sample("retell/flow")["conversationFlow"]["tools"].take()),
        (Format::Elevenlabs, sample("elevenlabs/one-tool"), json!([{"tool_config": sample("elevenlabs/one-tool")}])),
        (Format::Elevenlabs, listed.clone(), json!([{"tool_config": listed["tools"][0]["tool_config"]}])),
    ]
}

fn toolset(platform: &str, tool: Value) -> Bundle {
    import(json!({"tooldesk": 1, "name": "shop", "platform": platform, "tools": [tool]}))
}

#[test]
fn one_tool_of_each_vendor_comes_with_its_url_and_parameters() {
    for (vendor, platform, path, parameter) in [
        ("vapi", PlatformId::Vapi, "book", "day"),
        ("retell", PlatformId::Retell, "book", "day"),
        ("elevenlabs", PlatformId::Http, "o", "id"),
    ] {
        let Bundle { toolset, tools, .. } = import(sample(&format!("{vendor}/one-tool")));
        let [ToolEntry { tool, .. }] = &tools[..] else { panic!("{tools:?}") };
        assert_eq!((toolset.platform, &*tool.url), (platform, &*format!("https://api.example.test/{path}")));
        assert_eq!(tool.input_schema.parse().unwrap()["properties"][parameter]["type"], "string");
    }
}

#[test]
fn import_then_export_gives_the_same_json_also_through_a_toolset_file() {
    for (format, file, tools) in lists() {
        let bundle = import(&file);
        assert_eq!(json_of(&export(&bundle, format)), tools);
        assert_eq!(json_of(&export(&import(text_of(&export(&bundle, Format::Tooldesk))), format)), tools);
    }
}

#[test]
fn a_second_import_changes_nothing_nor_does_one_of_the_export() {
    for (format, file, _) in lists() {
        let stored = import(&file);
        for plan in [again(&stored, &file), again(&stored, text_of(&export(&stored, format)))] {
            assert!(
                plan.tools.iter().all(|it| it.change == ImportChange::Unchanged && it.fields.is_empty()),
                "{plan:#?}"
            );
            assert_eq!((plan.tools.len(), plan.settings), (stored.tools.len(), Vec::new()));
        }
    }
}

#[test]
fn an_edit_changes_only_its_field() {
    type Edit = fn(&mut Tool);
    let edits: [(usize, Edit, &str, Value); 9] = [
        (1, |it| it.execution.mode = Mode::Background, "/0/async", json!(true)),
        (1, |it| it.execution.timeout_s = 9, "/0/server/timeoutSeconds", json!(9)),
        (1, |it| it.retries.count = 1, "/0/server/backoffPlan/maxRetries", json!(1)),
        (1, |it| it.http.fixed[1].value = Some("3".into()), "/0/server/headers/X-Version", json!("3")),
        (2, |it| it.name = "find".into(), "/0/name", json!("find")),
        (3, |it| it.http.method = "PUT".into(), "/0/method", json!("PUT")),
        (4, |it| it.description.en = "Books".into(), "/0/description", json!("Books")),
        (7, |it| it.execution.mode = Mode::Background, "/0/tool_config/execution_mode", json!("async")),
        (
            7,
            |it| it.http.body = BodyKind::Form,
            "/0/tool_config/api_schema/content_type",
            json!("application/x-www-form-urlencoded"),
        ),
    ];
    for (index, edit, pointer, value) in edits {
        let (format, file, mut expected) = lists().remove(index);
        let mut bundle = import(file);
        edit(&mut bundle.tools[0].tool);
        *expected.pointer_mut(pointer).unwrap() = value;
        assert_eq!(json_of(&export(&bundle, format)), expected, "{pointer}");
    }
}

#[test]
fn nothing_of_a_deleted_parameter_or_header_comes_back() {
    let mut bundle = import(sample("elevenlabs/list"));
    let tool = &mut bundle.tools[0].tool;
    let mut schema = tool.input_schema.parse().unwrap();
    schema["properties"].as_object_mut().unwrap().shift_remove("day").unwrap();
    tool.input_schema = JsonText::pretty(&schema);
    tool.http.fixed.retain(|fixed| !["Authorization", "limit"].contains(&&*fixed.name));
    let exported = export(&bundle, Format::Elevenlabs);
    let text = text_of(&exported);
    assert!(["\"day\"", "free_days", "secret_id", "limit"].iter().all(|gone| !text.contains(gone)), "{text}");
    assert!(text.contains("is_omitted") && text.contains("assignments"), "{text}");
    assert!(codes(&exported.findings).contains(&"voice-keys-left-out"));
}

#[test]
fn credentials_become_secrets_and_are_in_no_export() {
    let (token, key) = ("Bearer hunter2", "sk-proj-Zx81kQm27LbWc94TnRp05VdHs63Yf");
    let files = [
        json!({"type": "function", "function": {"name": "a"}, "parameters": [{"key": "password", "value": "hunter2"}],
            "messages": [{"type": "request-start", "content": format!("Say {key}")}],
            "server": {"url": "https://a.test", "secret": "hunter2", "headers": {"Authorization": token}}}),
        json!({"type": "apiRequest", "name": "a", "method": "GET", "url": "https://a.test?api_key=hunter2",
            "headers": {"properties": {"Authorization": {"type": "string", "value": token}}}}),
        json!({"type": "custom", "name": "a", "url": "https://a.test", "headers": {"Authorization": token},
            "query_params": {"api_key": "hunter2"}, "execution_message_description": key}),
        json!({"type": "webhook", "name": "a", "dynamic_variables": {"dynamic_variable_placeholders": {"token": "hunter2"}},
            "api_schema": {"url": "https://a.test", "method": "POST", "request_headers": {"Authorization": token},
            "request_body_schema": {"properties": {"password": {"type": "string", "constant_value": "hunter2"}}}}}),
    ];
    for file in files {
        let plan = plan_into(new_toolset(), &file);
        let secrets: Vec<_> = plan.tools[0].secrets.iter().map(|it| it.found.value.expose()).collect();
        assert!(secrets.len() == 2 && secrets.contains(&token) && secrets.contains(&"hunter2"), "{file}: {secrets:?}");
        let bundle = bundle_of(plan);
        let exports = Format::WRITABLE.map(|format| text_of(&export(&bundle, format)));
        for text in exports.into_iter().chain([serde_json::to_string(&bundle).unwrap()]) {
            assert!(!text.contains("hunter2") && !text.contains(key), "{text}");
        }
        for format in VOICE {
            assert!(codes(&export(&bundle, format).findings).contains(&"voice-secret-to-set"));
        }
    }
}

#[test]
fn a_vendors_own_reference_to_a_secret_needs_no_setting_there() {
    let bundle = import(sample("elevenlabs/list"));
    let asks = |format| codes(&export(&bundle, format).findings).contains(&"voice-secret-to-set");
    assert_eq!(VOICE.map(asks), [true, true, false]);
}

#[test]
fn a_credential_that_is_a_number_does_not_stay_among_the_other_keys() {
    let file = json!({"type": "custom", "name": "a", "url": "https://a.test", "query_params": {"key": 90210771}});
    assert!(!serde_json::to_string(&import(file)).unwrap().contains("90210771"));
}

#[test]
fn a_plain_request_goes_only_to_an_http_toolset_and_a_mixed_file_to_two() {
    let into = |platform, file: &str| {
        let plan = plan_into(ImportTarget { platform, ..new_toolset() }, sample(file));
        let skipped: Vec<_> = plan.skipped.iter().map(|it| format!("{}: {}", it.name, it.reason.code)).collect();
        (names_in(&bundle_of(plan)).join(" "), skipped.join(" "))
    };
    assert_eq!(into(None, "vapi/squad"), ("balance".into(), "ping: formats-needs-http".into()));
    assert_eq!(into(Some(PlatformId::Http), "vapi/squad"), ("ping".into(), "balance: formats-needs-envelope".into()));
    assert_eq!(into(Some(PlatformId::Vapi), "vapi/requests").0, "");
    assert_eq!(into(Some(PlatformId::Http), "vapi/list").0, "book log_visit");
}

#[test]
fn a_likeness_is_not_enough() {
    let function =
        json!({"type": "function", "function": {"name": "a", "strict": true, "parameters": {"type": "object"}}});
    let mark = json!({"type": "custom", "name": "b", "url": "https://a.test"});
    let lookalike =
        json!({"name": "a", "parameters": {"properties": {"type": "custom", "url": "x", "general_tools": []}}});
    for file in [
        json!([function]),
        json!({"model": "gpt-4o", "messages": [], "tools": [function]}),
        json!({"model": {"provider": "acme", "tools": [function]}}),
        json!([lookalike]),
        json!({"tools": [function], "messages": [{"role": "user", "content": [mark]}]}),
    ] {
        assert_eq!(read(&file.to_string()).unwrap().format, Format::Openai, "{file}");
    }
    for (tool, format) in [
        (json!({"name": "a", "inputSchema": {}, "_meta": mark}), Format::Mcp),
        (json!({"type": "custom", "name": "a", "url": "https://a.test", "input_schema": {}}), Format::Anthropic),
    ] {
        assert_eq!(read(&json!({"tools": [tool]}).to_string()).unwrap().format, format);
    }
}

#[test]
fn an_agent_with_no_tool_of_its_own_says_why() {
    for (file, code) in [
        (json!({"model": {"provider": "openai", "toolIds": ["t-1"]}}), "voice-references"),
        (json!({"response_engine": {"type": "retell-llm", "llm_id": "llm_1"}}), "voice-references"),
        (json!({"conversation_config": {"agent": {"prompt": {"tool_ids": ["t-1"]}}}}), "voice-references"),
        (json!({"general_tools": [{"type": "end_call", "name": "bye"}]}), "voice-other-tools"),
    ] {
        assert_eq!(read(&file.to_string()).unwrap_err().code(), code, "{file}");
    }
}

#[test]
fn a_number_that_cannot_be_kept_is_reported_or_refused() {
    let retell = |ms: Value| json!({"type": "custom", "name": "a", "url": "https://a.test", "timeout_ms": ms});
    let senler = |ms: Value| json!({"name": "a", "endpoint_url": "https://a.test", "request_timeout_ms": ms});
    let vapi = |plan: Value| json!({"type": "apiRequest", "name": "a", "url": "https://a.test", "backoffPlan": plan});
    let taken = |file: Value| {
        let tool = read(&file.to_string()).ok()?.imported.tools.pop()?;
        let rounded = tool.findings.iter().find(|it| it.message.code == "formats-rounded");
        Some(rounded.map_or(String::new(), |it| it.message.args["taken"].clone()))
    };
    for file in [retell, senler] {
        assert_eq!(taken(file(json!(2000))).as_deref(), Some(""));
        assert_eq!(taken(file(json!(1500))).as_deref(), Some("2000"));
        for refused in [json!(1e30), json!("0,5"), json!("inf")] {
            assert_eq!(taken(file(refused)), None);
        }
    }
    assert_eq!(taken(vapi(json!({"baseDelaySeconds": 0.5}))).as_deref(), Some("1"));
    assert_eq!(taken(vapi(json!({"excludedStatusCodes": [404.5]}))), None);
}

#[test]
fn a_malformed_tool_is_skipped_and_the_others_come() {
    let good = json!({"type": "custom", "name": "good", "url": "https://a.test"});
    let bad = |key: &str, value: Value| json!({"type": "custom", "name": key, "url": "https://a.test", key: value});
    let file = json!([
        good,
        7,
        bad("headers", json!("x")),
        bad("timeout_ms", json!(-1)),
        bad("args_at_root", json!("no")),
        bad("type", json!("Custom "))
    ]);
    let imported = read(&file.to_string()).unwrap().imported;
    let skipped: Vec<_> = imported.skipped.iter().map(|it| &*it.name).collect();
    assert_eq!((imported.tools.len(), skipped), (1, vec!["#2", "headers", "timeout_ms", "args_at_root", "type"]));
}

#[test]
fn a_value_of_any_type_anywhere_is_read_or_refused_and_then_exported() {
    fn pointers(value: &Value, at: String, all: &mut Vec<String>) {
        value.as_object().into_iter().flatten().for_each(|(key, it)| pointers(it, format!("{at}/{key}"), all));
        value
            .as_array()
            .into_iter()
            .flatten()
            .enumerate()
            .for_each(|(key, it)| pointers(it, format!("{at}/{key}"), all));
        all.push(at);
    }
    let mut read_count = 0;
    for name in
        ["vapi/assistant", "vapi/list", "vapi/requests", "retell/list", "elevenlabs/list", "elevenlabs/dashboard"]
    {
        let (file, mut all) = (sample(name), Vec::new());
        pointers(&file, String::new(), &mut all);
        for (pointer, odd) in
            all.iter().flat_map(|it| [json!(null), json!("x"), json!([1]), json!({})].map(|odd| (it, odd)))
        {
            let mut changed = file.clone();
            *changed.pointer_mut(pointer).unwrap() = odd;
            let Ok(reading) = read(&changed.to_string()) else { continue };
            let (format, plan) = (reading.format, tooldesk_core::import::plan(reading, &new_toolset()).unwrap());
            let bundle = bundle_of(plan);
            assert_eq!(export(&bundle, format).tools, bundle.tools.len(), "{name} at {pointer}");
            read_count += 1;
        }
    }
    assert!(read_count > 1000);
}

#[test]
fn a_schema_from_elsewhere_is_cut_down_and_that_is_reported() {
    let schema = json!({"type": "object", "additionalProperties": false, "required": ["count"], "properties": {
        "count": {"type": ["integer", "null"], "minimum": 1, "description": "How many"},
        "node": {"$ref": "#/$defs/node"},
    }, "$defs": {"node": {"type": "object", "properties": {"next": {"$ref": "#/$defs/node"}}}}});
    let bundle = toolset("custom", json!({"name": "a", "url": "https://a.test", "input_schema": schema}));
    let exported = export(&bundle, Format::Vapi);
    let expected = json!({"type": "object", "required": ["count"], "properties": {
        "count": {"type": "integer", "description": "How many (minimum: 1)"},
        "node": {"type": "object", "properties": {"next": {"type": "object"}}},
    }});
    assert_eq!(json_of(&exported)[0]["function"]["parameters"], expected);
    let lost = exported.findings.iter().find_map(|finding| finding.message.args.get("keywords"));
    assert_eq!(lost.unwrap(), "$ref, additionalProperties, minimum, null");
}

#[test]
fn what_a_vendor_cannot_send_is_named() {
    let bundle = toolset(
        "http",
        json!({
            "name": "a", "url": "https://a.test/{id}", "execution": {"timeout_s": 900}, "strict": true,
            "input_schema": {"properties": {"id": {"type": "string"}, "who": {"type": "string"}, "sid": {"type": "string"}}},
            "http": {"arguments": {"who": {"place": "header"}, "sid": {"place": "cookie"}}, "auth": {"type": "bearer"}},
        }),
    );
    for (format, unsent) in VOICE.into_iter().zip(["sid", "id, who, sid", "sid, who"]) {
        let exported = export(&bundle, format);
        let named =
            |code| exported.findings.iter().find(|it| it.message.code == code).map(|it| &*it.message.args["names"]);
        assert_eq!(
            [named("voice-unsent"), named("voice-secret-to-set")],
            [Some(unsent), Some("{{secret__authorization}}")]
        );
        assert_eq!(codes(&exported.findings).contains(&"voice-range"), format != Format::Vapi);
    }
}

#[test]
fn one_vendors_keys_stay_through_another_vendors_file_and_are_reported_in_its_export() {
    let stored = import(sample("vapi/list"));
    let plan = again(&stored, sample("retell/list"));
    assert!(codes(&plan.findings).contains(&"voice-other-request"));
    assert_eq!(Vec::from_iter(plan.tools[0].entry.tool.other_keys.keys()).len(), 2);
    let findings = export(&stored, Format::Retell).findings;
    let lost: Vec<_> = findings.iter().filter_map(|finding| finding.message.args.get("part")).collect();
    assert_eq!(lost, ["strict", "other_keys"]);
}

#[test]
fn stand_ins_in_a_url_and_in_cookies_are_the_protected_values_again() {
    let stored = import(json!({"type": "apiRequest", "name": "a", "method": "GET",
        "url": "https://a.test/hooks/Zx81kQm27LbWc94TnRp05VdH?day=1&api_key=hunter2",
        "headers": {"properties": {"Cookie": {"type": "string", "value": "theme=dark; sid=hunter2hunter2"}}}}));
    for format in [Format::Vapi, Format::Elevenlabs] {
        let plan = again(&stored, text_of(&export(&stored, format)));
        let tool = &plan.tools[0].entry.tool;
        assert_eq!(tool.url, "https://a.test/hooks/{url_token}?day=1");
        let (fixed, before) = (&tool.http.fixed, &stored.tools[0].tool.http.fixed);
        assert!(fixed.len() == 4 && before.iter().all(|it| fixed.contains(it)), "{fixed:?}");
    }
}

#[test]
fn the_stand_in_for_the_toolsets_token_does_not_come_back_as_another_secret() {
    let mut stored = toolset("http", json!({"name": "a", "url": "https://a.test"}));
    stored.toolset.auth = Auth::Bearer;
    for format in VOICE {
        let tool = again(&stored, text_of(&export(&stored, format))).tools.remove(0).entry.tool;
        assert_eq!((tool.http.auth, tool.http.fixed), (None, Vec::new()), "{format:?}");
    }
}

#[test]
fn a_credential_that_the_platform_fills_in_gets_a_stand_in() {
    let with =
        |keyword: &str| json!({"type": "object", "properties": {"password": {"type": "string", keyword: "hunter2"}}});
    let placeholders = json!({"dynamic_variable_placeholders": {"secret__crm": "hunter2"}});
    for (file, stand_in) in [
        (json!({"type": "custom", "name": "a", "url": "https://a.test", "parameters": with("const")}), "password"),
        (
            json!({"type": "function", "async": false, "function": {"name": "a", "parameters": with("value")}}),
            "password",
        ),
        (
            json!({"type": "apiRequest", "name": "a", "url": "https://a.test", "body": {"properties": {"login": with("value")}}}),
            "password",
        ),
        (json!({"type": "custom", "name": "a", "url": "https://a.test", "more": {"X-Key": "hunter2"}}), "x_key"),
        (json!({"name": "a", "api_schema": {"url": "https://a.test"}, "dynamic_variables": placeholders}), "crm"),
    ] {
        let (format, bundle) = (read(&file.to_string()).unwrap().format, import(&file));
        assert!(!serde_json::to_string(&bundle).unwrap().contains("hunter2"), "{file}");
        assert!(text_of(&export(&bundle, format)).contains(&format!("{{{{secret__{stand_in}}}}}")), "{file}");
    }
}

#[test]
fn a_password_in_a_url_and_plainly_written_headers_are_sent() {
    let basic = "Basic Ym9iOmh1bnRlcjI=";
    for file in [
        json!({"type": "function", "function": {"name": "a"}, "server": {"url": "https://bob:hunter2@a.test"}}),
        json!({"type": "custom", "name": "a", "url": "https://bob:hunter2@a.test"}),
        json!({"type": "apiRequest", "name": "a", "url": "https://a.test", "headers": {"Authorization": basic}}),
    ] {
        let planned = plan_into(new_toolset(), &file).tools.remove(0);
        assert_eq!(
            planned.entry.tool.http.fixed,
            [FixedValue::new(HttpPlace::Header, "Authorization", None)],
            "{file}"
        );
        assert_eq!(planned.secrets[0].found.value.expose(), basic);
    }
}

#[test]
fn keys_that_a_vapi_tool_of_its_type_cannot_have_are_named() {
    let definition = json!({"name": "a", "parameters": {"properties": {"day": {"type": "string"}}}});
    let request = json!({"type": "apiRequest", "url": "https://a.test", "async": true, "function": definition});
    let findings = plan_into(new_toolset(), request).tools.remove(0).findings;
    let named: Vec<_> = findings.iter().filter_map(|finding| finding.message.args.get("key")).collect();
    assert_eq!(named, ["async", "function.parameters"]);

    let function = json!({"type": "function", "function": definition, "server": {}, "method": "PUT"});
    let findings = export(&import(function), Format::Vapi).findings;
    assert_eq!(findings.iter().find_map(|finding| finding.message.args.get("keys")).unwrap(), "method");
}

#[test]
fn a_dashboard_parameter_without_a_value_type_keeps_its_source() {
    let properties = json!([
        {"id": "source", "type": "string", "description": "Whence", "constant_value": "phone"},
        {"id": "day", "type": "string"},
        {"id": "hour", "type": "string", "required": true},
    ]);
    let body = json!({"type": "object", "properties": properties, "required": ["day"]});
    let api = json!({"url": "https://a.test", "method": "POST", "request_body_schema": body});
    let tool = import(json!({"name": "a", "api_schema": api})).tools.remove(0).tool;
    assert_eq!(tool.http.fixed, [FixedValue::new(HttpPlace::Body, "source", Some("phone".to_owned()))]);
    assert_eq!(tool.input_schema.parse().unwrap()["required"], json!(["day", "hour"]));
}

#[test]
fn another_platform_takes_neither_the_vendors_ids_nor_a_default_timeout_that_it_lacks() {
    for (platform, expected) in
        [(PlatformId::Bridgemcp, [8, 30]), (PlatformId::Senler, [8, 30]), (PlatformId::Retell, [8, 20])]
    {
        let bundle =
            bundle_of(plan_into(ImportTarget { platform: Some(platform), ..new_toolset() }, sample("vapi/list")));
        assert_eq!(Vec::from_iter(bundle.tools.iter().map(|it| it.tool.execution.timeout_s)), expected);
        assert!(bundle.toolset.ids.values().all(|id| sample("vapi/list")[0]["orgId"] != **id));
    }
}
