use serde_json::{Value, json};
use tooldesk_core::{
    formats::Format,
    import::InputFile,
    model::{Bilingual, Language},
};

use crate::{codes, import, names_in, read};

fn schema() -> Value {
    json!({"type": "object", "properties": {"tools": {"type": "array", "items": {}}, "name": {"type": "string"}}})
}

#[test]
fn a_tool_is_found_in_every_shape_that_people_have() {
    let flat = |key: &str| json!({"name": "find", "description": "Finds", key: schema()});
    let chat = json!({"type": "function", "function": flat("parameters")});
    let decoys = json!([{"role": "assistant", "tool_calls": [{"type": "function", "function": {"name": "decoy", "arguments": "{}"}}]}]);
    let responses = json!({"type": "function", "name": "find", "description": "Finds", "parameters": schema()});
    let bedrock = json!({"toolSpec": {"name": "find", "description": "Finds", "inputSchema": {"json": schema()}}});
    for (document, format) in [
        (chat.clone(), Format::Openai),
        (json!([chat]), Format::Openai),
        (
            json!({"messages": decoys, "tools": [chat], "tool_choice": {"type": "function", "function": {"name": "decoy"}}}),
            Format::Openai,
        ),
        (
            json!({"name": "An assistant", "description": "Helps", "tools": [chat, {"type": "file_search"}]}),
            Format::Openai,
        ),
        (json!({"custom_id": "1", "body": {"messages": decoys, "tools": [chat]}}), Format::Openai),
        (json!({"functions": [flat("parameters")]}), Format::Openai),
        (json!({"name": "find", "description": "Finds", "parameters": schema().to_string()}), Format::Openai),
        (json!({"toolConfig": {"tools": [bedrock, {"cachePoint": {"type": "default"}}]}}), Format::Bedrock),
        (json!([{"type": "web_search"}, responses]), Format::OpenaiResponses),
        (json!({"tools": [{"type": "namespace", "name": "crm", "tools": [responses]}]}), Format::OpenaiResponses),
        (flat("input_schema"), Format::Anthropic),
        (json!({"tools": [{"type": "bash_20250124", "name": "bash"}, flat("input_schema")]}), Format::Anthropic),
        (
            json!({"config": {"tools": [{"googleSearch": {}}, {"function_declarations": [flat("parameters")]}]}}),
            Format::Gemini,
        ),
        (flat("parametersJsonSchema"), Format::Gemini),
        (json!({"jsonrpc": "2.0", "id": 1, "result": {"tools": [flat("inputSchema")]}}), Format::Mcp),
        (
            json!({"tools": [{"type": "function", "function": flat("parameters"), "permission_mode": "blocked"}]}),
            Format::Agentblit,
        ),
    ] {
        let reading = read(&document.to_string()).unwrap();
        let [tool] = &reading.imported.tools[..] else { panic!("{document}: {reading:#?}") };
        let tool = &tool.entry.tool;
        assert_eq!((reading.format, &*tool.name, &*tool.description.en), (format, "find", "Finds"), "{document}");
        assert_eq!(tool.input_schema.parse().unwrap().to_string(), schema().to_string());
        assert_eq!(reading.imported.skipped, []);
    }
}

#[test]
fn a_free_form_tool_gets_one_string_parameter() {
    let tools = json!({"tools": [{"type": "custom", "name": "sql"}, {"type": "custom", "custom": {"name": "math"}}]});
    let imported = read(&tools.to_string()).unwrap().imported;
    assert_eq!(imported.tools.len(), 2);
    for tool in imported.tools {
        assert_eq!(tool.entry.tool.input_schema.parse().unwrap()["required"], json!(["input"]));
        assert_eq!(codes(&tool.findings), ["formats-free-form"]);
    }
}

#[test]
fn a_log_of_requests_gives_each_tool_once() {
    let line = |names: [&str; 2]| json!({"tools": names.map(|name| json!({"name": name, "parameters": {}}))});
    assert_eq!(names_in(&import(format!("{}\n{}\n", line(["a", "b"]), line(["b", "c"])))), ["a", "b", "c"]);
}

#[test]
fn one_bad_entry_does_not_sink_the_rest() {
    let tools = json!([
        {"name": "good", "parameters": {}},
        {"description": "No name", "parameters": {}},
        {"name": "odd", "parameters": 3},
        null,
        {"type": "function", "function": {"name": "risky"}, "permission_mode": "ask"},
        {"type": "code_interpreter"},
    ]);
    let imported = read(&tools.to_string()).unwrap().imported;
    let skipped: Vec<_> = imported.skipped.iter().map(|skipped| (&*skipped.name, &*skipped.reason.code)).collect();
    let expected = [
        ("#2", "formats-entry-nameless"),
        ("odd", "formats-wrong-type"),
        ("#4", "formats-entry-not-object"),
        ("risky", "formats-bad-value"),
    ];
    assert_eq!((imported.tools.len(), skipped), (1, expected.into()));
    assert_eq!(codes(&imported.findings), ["formats-built-in"]);
}

#[test]
fn what_holds_no_tools_says_what_it_is() {
    for (text, code) in [
        (r#"{"name": "app", "version": "1.0.0", "description": "A package"}"#, "formats-unrecognised"),
        ("Just a sentence.", "formats-unrecognised"),
        (&schema().to_string(), "formats-only-schema"),
        (r#"{"jsonrpc": "2.0", "error": {"code": -32000, "message": "No session"}}"#, "formats-error-reply"),
        (r#"{"tools": []}"#, "formats-no-tools"),
    ] {
        assert_eq!(read(text).unwrap_err().code(), code, "{text}");
    }
}

#[test]
fn geminis_dialect_becomes_json_schema() {
    let parameters = json!({"type": "OBJECT", "title": null, "properties": {
        "type": {"type": "STRING", "format": "enum", "enum": ["a"], "nullable": true},
        "nullable": {"type": "INTEGER", "enum": ["1", "2"], "default": null},
        "tags": {"type": "ARRAY", "min_items": "1", "items": {"any_of": [{"type": "NUMBER"}, {"ref": "#/defs/tag"}]}},
    }, "defs": {"tag": {"type": "STRING"}}});
    let expected = json!({"type": "object", "properties": {
        "type": {"type": ["string", "null"], "enum": ["a", null]},
        "nullable": {"type": "integer", "enum": [1, 2], "default": null},
        "tags": {"type": "array", "minItems": 1, "items": {"anyOf": [{"type": "number"}, {"$ref": "#/$defs/tag"}]}},
    }, "$defs": {"tag": {"type": "string"}}});
    let bundle = import(json!({"name": "find", "parameters": parameters}));
    assert_eq!(bundle.tools[0].tool.input_schema.parse().unwrap(), expected);
}

#[test]
fn an_mcp_tool_without_hints_is_not_made_to_look_harmless() {
    let tools = json!([{"name": "a", "inputSchema": {}}, {"name": "b", "inputSchema": {}, "annotations": {"readOnlyHint": true}}]);
    let bundle = import(tools);
    let destructive: Vec<_> = bundle.tools.iter().map(|entry| bundle.toolset.hints(&entry.tool).destructive).collect();
    assert_eq!(destructive, [Some(true), Some(false)]);
}

#[test]
fn the_language_is_the_users_word_or_else_the_scripts() {
    let text = json!([{"name": "a", "description": "Ищет заказ по ID", "parameters": {}}]).to_string();
    let description = |language| {
        let mut reading =
            tooldesk_core::import::read(&[InputFile { name: "", text: &text }], language).unwrap().remove(0);
        reading.imported.tools.remove(0).entry.tool.description
    };
    assert_eq!(description(None), Bilingual::new("", "Ищет заказ по ID"));
    assert_eq!(description(Some(Language::En)), Bilingual::new("Ищет заказ по ID", ""));
}

#[test]
fn a_fenced_command_is_read_unless_its_reply_holds_tools() {
    let page = |reply: &str| format!("Run:\n```bash\ncurl https://a.test/pets\n```\nYou get:\n```json\n{reply}\n```");
    for reply in [r#"{"id": 1}"#, r#"{"name": "Rex", "description": "A dog"}"#, r#"{"error": {"message": "No"}}"#] {
        assert_eq!(names_in(&import(page(reply))), ["get_pets"], "{reply}");
    }
    assert_eq!(names_in(&import(page(r#"{"tools": [{"name": "a", "inputSchema": {}}]}"#))), ["a"]);
    assert_eq!(names_in(&import("```curl https://a.test/pets```")), ["get_pets"]);
}
