use serde_json::{Value, json};
use tooldesk_core::{
    export::{ExportOutput, SheetValue},
    formats::{Format, ToolPart},
    json::JsonText,
    model::*,
    wire::Masker,
};

use crate::{codes, export, import, json_of, names_in, text_of, two_way_formats};

/// One tool with something in every part, and a schema that every format can hold.
pub fn shop() -> Bundle {
    let schema = json!({"type": "object", "properties": {"id": {"type": "string", "description": "Number"}}, "required": ["id"]});
    import(json!({"tooldesk": 1, "name": "shop", "platform": "bridgemcp", "tools": [{
        "name": "find_order", "title": {"en": "Find", "ru": "Найти"}, "description": {"en": "Finds “it”:\n- fast", "ru": "Ищет"},
        "response_description": {"en": "The order", "ru": "Заказ"}, "url": "https://example.com/find",
        "input_schema": schema, "output_schema": {"type": "object"}, "permission": "needs_approval",
        "execution": {"mode": "wait_result", "timeout_s": 60, "retry": "5m"}, "configurable": true,
        "hints": {"read_only": true, "destructive": false, "idempotent": true, "open_world": false},
        "app": {"resource_uri": "ui://order"}, "drupal": {"tool_id": "shop:find"}, "cases": [{"name": "known"}],
    }]}))
}

fn with_schema(schema: Value) -> Bundle {
    import(json!({"name": "find", "description": "Finds", "parameters": schema}))
}

/// A part as a format with one language, and no say in strictness, can hold it.
fn comparable(entry: &ToolEntry, toolset: &Toolset) -> ToolEntry {
    let mut entry = entry.clone();
    let tool = &mut entry.tool;
    tool.url = if tool.url.is_empty() {
        String::new()
    } else {
        tooldesk_core::platforms::PlatformId::Http.rules().endpoint(toolset, tool).into_owned()
    };
    (tool.title.ru, tool.description.ru) = Default::default();
    let mut schema = tool.input_schema.parse_object().unwrap();
    schema.shift_remove("additionalProperties");
    schema.sort_keys();
    tool.input_schema = JsonText::compact(&schema.into());
    entry
}

#[test]
fn each_pair_of_formats_round_trips_all_that_both_can_hold() {
    let original = shop();
    for (first, second) in two_way_formats().flat_map(|first| two_way_formats().map(move |second| (first, second))) {
        let there = import(text_of(&export(&original, first)));
        let back = import(text_of(&export(&import(text_of(&export(&there, second))), first)));
        assert_eq!(names_in(&back), ["find_order"]);
        let (before, after) = (comparable(&there.tools[0], &there.toolset), comparable(&back.tools[0], &back.toolset));
        let start = comparable(&original.tools[0], &original.toolset);
        for part in first.parts().iter().filter(|part| second.parts().contains(part)) {
            // Senler's model reads the Russian text, and Drupal keeps its one text as the agent's.
            let is_reworded = *part == ToolPart::AgentDescription && [first, second].contains(&Format::Drupal)
                || matches!(part, ToolPart::Title | ToolPart::Description)
                    && first == Format::Senler
                    && !second.is_bilingual();
            // A voice platform has a timeout, but neither Senler's modes nor a request's other places.
            let is_voice =
                |format: &Format| format.parts().contains(&ToolPart::OtherKeys) && *format != Format::Tooldesk;
            let is_narrowed =
                [first, second].iter().any(is_voice) && matches!(part, ToolPart::Execution | ToolPart::Http);
            if !is_reworded && !is_narrowed {
                assert!(
                    part.is_same(&before, &after),
                    "{part:?} in {first:?} through {second:?}: {before:#?} {after:#?}"
                );
                assert!(*part == ToolPart::Http || part.is_same(&start, &after), "{part:?} in {first:?}: {after:#?}");
            }
        }
    }
}

#[test]
fn export_import_export_is_byte_identical() {
    for format in two_way_formats() {
        let first = text_of(&export(&shop(), format));
        assert_eq!(text_of(&export(&import(&first), format)), first, "{format:?}");
    }
}

#[test]
fn strict_mode_makes_an_optional_property_required_and_nullable_and_says_so() {
    let bundle = with_schema(json!({"type": "object", "properties": {"note": {"type": "string"}}}));
    let strict = export(&bundle, Format::OpenaiStrict);
    let function = &json_of(&strict)[0]["function"];
    let expected = json!({"type": "object", "properties": {"note": {"type": ["string", "null"]}}, "required": ["note"], "additionalProperties": false});
    assert_eq!((&function["parameters"], &function["strict"]), (&expected, &json!(true)));
    let mut places = strict.findings.iter().map(|finding| (finding.tool.as_deref(), finding.pointer.as_deref()));
    assert!(places.any(|place| place == (Some("find"), Some("/properties/note"))), "{:?}", strict.findings);
}

#[test]
fn digits_survive_every_format() {
    let schema =
        r#"{"type":"object","properties":{"n":{"type":"number","maximum":9223372036854775807,"minimum":1.10}}}"#;
    let bundle = with_schema(schema.parse().unwrap());
    for format in Format::WRITABLE.into_iter().filter(|format| format.parts().contains(&ToolPart::InputSchema)) {
        let text = text_of(&tooldesk_core::export::export(bundle.clone(), format, true).unwrap());
        assert!(text.contains("9223372036854775807") && text.contains("1.10"), "{text}");
    }
}

#[test]
fn what_a_format_cannot_carry_is_reported() {
    let lost = |format| {
        let findings = export(&shop(), format).findings;
        findings.iter().filter_map(|finding| finding.message.args.get("part").cloned()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(lost(Format::Tooldesk), "");
    assert_eq!(lost(Format::Senler), "output_schema permission hints app drupal cases");
    assert_eq!(
        lost(Format::Mcp),
        "response_description url permission execution configurable drupal cases translation"
    );
}

#[test]
fn a_tool_that_the_model_must_not_get_is_left_out_unless_the_format_can_say_so() {
    let tools = json!([
        {"name": "on"}, {"name": "off", "enabled": false}, {"name": "blocked", "permission": "blocked"},
        {"name": "app_only", "app": {"visible_to_model": false}},
    ]);
    let bundle = import(json!({"tooldesk": 1, "name": "shop", "platform": "agentblit", "tools": tools}));
    let kept = |format| names_in(&import(text_of(&export(&bundle, format)))).join(" ");
    assert_eq!([Format::Openai, Format::Openapi, Format::Senler].map(kept), ["on"; 3]);
    assert_eq!(
        [Format::Mcp, Format::Agentblit, Format::Drupal].map(kept),
        ["on app_only", "on blocked app_only", "on off"]
    );
    assert_eq!(export(&bundle, Format::Openai).findings.len(), 3);
}

#[test]
fn gemini_gets_json_schema_where_its_dialect_ends_and_names_that_start_well() {
    let mut bundle = with_schema(json!({"type": "object", "properties": {"child": {"$ref": "#"}}}));
    bundle.tools[0].tool.name = "3d_view".to_owned();
    let gemini = export(&bundle, Format::Gemini);
    let declaration = &json_of(&gemini)[0]["functionDeclarations"][0];
    assert_eq!(
        (&declaration["name"], &declaration["parametersJsonSchema"]["properties"]["child"]),
        (&json!("_3d_view"), &json!({"$ref": "#"}))
    );
    assert_eq!(codes(&gemini.findings), ["formats-renamed", "formats-gemini-json-schema"]);
}

#[test]
fn senler_gets_its_three_types_and_the_rest_is_an_error() {
    let bundle = with_schema(json!({"type": "object", "required": ["n", "size"], "properties": {
        "n": {"type": "integer", "minimum": 1}, "size": {"type": ["string", "null"], "enum": ["s", null]}, "ids": {"type": "array"},
    }}));
    let senler = export(&bundle, Format::Senler);
    let parameters = &json_of(&senler)["tools"][0]["parameters"];
    assert_eq!(
        (&parameters[0]["type"], &parameters[0]["required"], &parameters[1]["required"]),
        (&json!("number"), &json!(true), &json!(false))
    );
    assert!(parameters[0]["description"].as_str().unwrap().contains("minimum: 1"));
    assert!(
        senler
            .findings
            .iter()
            .any(|finding| finding.is_error() && finding.pointer.as_deref() == Some("/properties/ids"))
    );
}

#[test]
fn a_sheet_follows_its_consoles_order() {
    let rows = |format| {
        let ExportOutput::ConsoleSheets(mut sheets) = export(&shop(), format).output else {
            panic!("a console gets sheets")
        };
        sheets.remove(0).rows
    };
    let labels = |format| {
        rows(format).iter().map(|row| row.label.code.replace("formats-sheet-", "")).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(labels(Format::BridgemcpConsole), "name description endpoint schema secret enabled");
    assert_eq!(
        labels(Format::SenlerConsole),
        "title short response title short response system-name handler for-agent parameter-name parameter-type \
         parameter-description parameter-required configurable multiple mode timeout retry"
    );
    assert!(matches!(&rows(Format::SenlerConsole)[0].value, SheetValue::Text { text } if text == "Найти"));
}

#[test]
fn a_secret_in_a_definition_stops_the_export_unless_it_is_an_ordinary_word() {
    let stopped_at = |secret: &str, bundle: &Bundle| {
        let masker = Masker::new([(&SecretKind::Credential, &Secret::from(secret))]);
        tooldesk_core::export::refuse_secrets(bundle, &masker).err().map(|error| error.field.unwrap())
    };
    let mut bundle = with_schema(json!({}));
    bundle.tools[0].tool.input_schema = r#"{"properties": {"password": {"default": "canary-1"}}}"#.into();
    bundle.toolset.base_url = "https://h.example/canary-2".into();
    bundle.tools[0].tool.url = "/password/forgot".into();
    bundle.tools[0].tool.description.ru = "Ключ: canary-3".into();
    bundle.tools[0].cases.push(Case { arguments: r#"{"password": "canary\u002d4"}"#.into(), ..Case::default() });
    assert_eq!(stopped_at("password", &bundle), None);
    let fields = [1, 2, 3, 4].map(|number| stopped_at(&format!("canary-{number}"), &bundle).unwrap());
    assert_eq!(fields, ["input_schema", "base_url", "description.ru", "cases.0.arguments"]);
}

#[test]
fn a_large_export_keeps_its_order() {
    let names: Vec<_> = (0..200).map(|number| format!("tool_{number}")).collect();
    let bundle = import(Value::from_iter(names.iter().map(|name| json!({"name": name, "parameters": {}}))));
    assert_eq!(names_in(&import(text_of(&export(&bundle, Format::Anthropic)))), names);
}

#[test]
fn a_key_in_the_base_url_is_left_out_or_else_reported() {
    let file = |platform: &str, base_url: &str| json!({"tooldesk": 1, "name": "shop", "platform": platform, "base_url": base_url, "tools": [{"name": "a", "url": "/x"}]});
    let base_url = "https://h.example/v1?v=2&api_key=canary";
    let mut server = import(file("mcp", base_url));
    assert_eq!(server.toolset.base_url, "https://h.example/v1?v=2");
    server.toolset.base_url = base_url.to_owned();
    assert_eq!(codes(&export(&server, Format::Tooldesk).findings), ["formats-key-in-url"]);

    let mut http = import(file("http", base_url));
    assert_eq!((&*http.toolset.base_url, http.tools[0].tool.http.protected().count()), ("https://h.example/v1?v=2", 1));
    http = import(file("http", ""));
    http.toolset.base_url = base_url.to_owned();
    for format in [Format::Tooldesk, Format::Openapi, Format::Senler] {
        let export = export(&http, format);
        assert!(!text_of(&export).contains("canary"), "{format:?}");
        assert!(codes(&export.findings).contains(&"formats-credential-stripped"));
    }
    assert_eq!(json_of(&export(&http, Format::Openapi))["servers"][0]["url"], "https://h.example/v1");
}
