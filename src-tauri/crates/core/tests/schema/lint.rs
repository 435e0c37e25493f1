use serde_json::{Value, json};
use tooldesk_core::{
    json::JsonText,
    lint::{LintTarget, LintVerdict, SchemaFix, adapt, check_input_schema, check_schema},
    model::{Permission, Tool, Toolset},
    platforms::{PlatformId, model_view::as_seen},
    schema::Validator,
};

use crate::{brief, object};

fn found(target: LintTarget, schema: &Value) -> Vec<String> {
    brief(&check_schema(target, schema))
}

/// The adapted schema, which must pass the target's own lint.
fn adapted(target: LintTarget, schema: &Value) -> Value {
    let (adapted, findings) = adapt(target, schema);
    assert_eq!(found(target, &adapted), Vec::<String>::new());
    assert!(!findings.is_empty() && findings.iter().all(|finding| !finding.is_error()));
    adapted
}

fn tool(schema: &Value) -> Tool {
    Tool { input_schema: JsonText::pretty(schema), ..Tool::named("tool") }
}

#[test]
fn an_array_without_items_is_flagged_for_openai_and_gemini() {
    let schema = object(json!({"a": {"type": "array"}, "b": {"type": ["array", "null"]}}));
    for target in LintTarget::ALL {
        let mut arrays = found(target, &schema);
        arrays.retain(|line| line.starts_with("lint-array-items"));
        match target {
            LintTarget::Anthropic | LintTarget::AnthropicStrict | LintTarget::Mcp => assert!(arrays.is_empty()),
            _ => assert_eq!(arrays, ["lint-array-items /properties/a", "lint-array-items /properties/b"]),
        }
    }
}

#[test]
fn only_a_union_at_the_root_is_flagged_for_anthropic() {
    let mut schema = object(json!({"a": {"anyOf": [{"type": "string"}, {"type": "number"}]}, "anyOf": {}}));
    assert!(found(LintTarget::Anthropic, &schema).is_empty());
    schema["anyOf"] = json!([{"required": ["a"]}, {"properties": {"b": {"type": "string"}}, "required": ["b"]}]);
    assert_eq!(found(LintTarget::Anthropic, &schema), ["lint-root-combinator /anyOf"]);

    let flat = adapted(LintTarget::Anthropic, &schema);
    assert_eq!(flat["properties"]["b"], json!({"type": "string"}));
    assert_eq!(flat["description"], r#"(anyOf: [{"required":["a"]},{"required":["b"]}])"#);
}

#[test]
fn a_property_named_like_a_keyword_is_no_keyword() {
    let text = json!({"type": "string"});
    let names = ["oneOf", "not", "$ref", "const", "type", "nullable", "properties"];
    let properties = Value::from_iter(names.map(|name| (name, text.clone())));
    let mut schema =
        json!({"type": "object", "properties": properties, "required": names, "default": {"type": "array"}});
    assert_eq!(found(LintTarget::Gemini, &schema), ["lint-argument-name /properties/$ref"]);
    schema["additionalProperties"] = false.into();
    assert!(found(LintTarget::OpenaiStrict, &schema).is_empty());
}

#[test]
fn strict_mode_makes_optional_properties_required_and_nullable() {
    let mut schema = object(json!({
        "unit": {"type": "string", "enum": ["c", "f"]},
        "place": {"$ref": "#/$defs/place", "description": "Where"},
        "tags": {"type": "array", "items": {"oneOf": [{"type": "string"}, {"type": "number"}]}, "uniqueItems": true},
    }));
    schema["$defs"] = json!({"place": {"allOf": [object(json!({"x": {"type": "number"}})), {"required": ["x"]}]}});
    let strict = adapted(LintTarget::OpenaiStrict, &schema);
    assert_eq!(strict["required"], json!(["unit", "place", "tags"]));
    assert_eq!(strict["properties"]["tags"]["description"], "(uniqueItems: true)");
    let validator = Validator::new(&strict).unwrap();
    assert!(validator.accepts(&json!({"unit": null, "place": null, "tags": null})));
    assert!(validator.accepts(&json!({"unit": "c", "place": {"x": 1}, "tags": ["a", 1]})));
    assert!(!validator.accepts(&json!({"unit": "c", "place": {"x": null}, "tags": []})));
}

#[test]
fn strict_mode_has_size_limits() {
    let errors = |schema: &Value| {
        adapt(LintTarget::OpenaiStrict, schema)
            .1
            .into_iter()
            .filter(|it| it.is_error())
            .map(|it| it.message.code)
            .collect::<Vec<_>>()
    };
    let levels = |count| (0..count).fold(json!({"type": "string"}), |inner, _| object(json!({"a": inner})));
    let values = |count: u32| json!({"type": "object", "properties": {"a": {"enum": Vec::from_iter(0..count)}}, "required": ["a"]});
    let wide = |count: u32| object((0..count).map(|index| (index.to_string(), json!({"type": "string"}))).collect());
    for (within, over, code) in [
        (levels(10), levels(11), "lint-strict-levels"),
        (values(1_000), values(1_001), "lint-strict-enum-values"),
        (wide(5_000), wide(5_001), "lint-strict-properties"),
    ] {
        assert!(errors(&within).is_empty());
        assert_eq!(errors(&over), [code]);
    }
}

#[test]
fn gemini_gets_its_own_subset() {
    let schema = json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "type": "object",
        "additionalProperties": false,
        "properties": {
            "size": {"$ref": "#/$defs/size"},
            "note": {"type": ["string", "null"], "examples": ["hi"]},
            "mode": {"const": "fast"},
            "count": {"type": "INTEGER", "exclusiveMinimum": 0},
        },
        "$defs": {"size": {"type": "integer", "enum": [1, 2]}},
    });
    let expected = object(json!({
        "size": {"type": "integer", "description": "(enum: [1,2])"},
        "note": {"type": "string", "nullable": true, "example": "hi"},
        "mode": {"type": "string", "enum": ["fast"]},
        "count": {"type": "INTEGER", "minimum": 1},
    }));
    assert_eq!(adapted(LintTarget::Gemini, &schema), expected);
    let recursive = adapt(LintTarget::Gemini, &object(json!({"child": {"$ref": "#"}}))).1;
    assert_eq!(brief(&recursive), ["lint-gemini-recursive /properties/child/$ref"]);
}

#[test]
fn older_dialects_are_respelled() {
    let mut schema = object(json!({
        "pair": {"type": "array", "items": [{"type": "string"}], "additionalItems": false},
        "price": {"type": "NUMBER", "minimum": 0, "exclusiveMinimum": true, "nullable": true},
    }));
    schema["$schema"] = "http://json-schema.org/draft-04/schema#".into();
    let expected = object(json!({
        "pair": {"type": "array", "prefixItems": [{"type": "string"}], "items": false},
        "price": {"type": ["number", "null"], "exclusiveMinimum": 0},
    }));
    assert_eq!(adapted(LintTarget::Anthropic, &schema), expected);
    assert_eq!(adapted(LintTarget::Mcp, &json!({})), object(json!({})));
}

#[test]
fn each_fix_mends_its_own_finding_and_no_other() {
    let schema =
        object(json!({"a": {"type": "string"}, "b": object(json!({"c": {"type": "array", "uniqueItems": true}}))}));
    let text = JsonText::pretty(&schema);
    let remarks = LintVerdict::of_target(LintTarget::OpenaiStrict, &tool(&schema)).remarks;
    let fixed =
        |finding| SchemaFix { target: Some(LintTarget::OpenaiStrict), finding }.apply(&text).unwrap().parse().unwrap();
    for remark in &remarks {
        let mut expected = found(LintTarget::OpenaiStrict, &schema);
        expected.retain(|line| !remark.is_fixable() || *line != brief(std::slice::from_ref(&remark.finding))[0]);
        assert_eq!(found(LintTarget::OpenaiStrict, &fixed(Some(remark.finding.clone()))), expected);
    }
    let lossy = ["lint-keyword /properties/b/properties/c/uniqueItems", "lint-array-items /properties/b/properties/c"];
    assert_eq!(found(LintTarget::OpenaiStrict, &fixed(None)), lossy);
}

#[test]
fn each_target_has_its_name_rule() {
    let accepting = |name: &str| {
        let targets = LintTarget::ALL.into_iter().filter(|target| target.name_problem(name).is_none());
        targets.map(LintTarget::name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(accepting("stock.list"), "gemini mcp");
    assert_eq!(accepting("a:b"), "gemini");
    assert_eq!(accepting("1st"), "openai openai-strict anthropic anthropic-strict mcp");
    assert_eq!(accepting(&"a".repeat(65)), "anthropic anthropic-strict gemini mcp");
}

#[test]
fn advice_finds_what_was_not_meant() {
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "type": "object",
        "properties": {
            "a b/%": {"type": "integer", "description": "A", "enum": [1, "2"]},
            "size": {"description": "B", "allOf": [{"$ref": "#/definitions/size"}], "default": 0},
            "described": {"$ref": "#/definitions/size"},
            "bare": {"type": "string", "default": "fine"},
        },
        "required": ["size", "typo"],
        "anyOf": [{"required": ["bare"]}],
        "definitions": {"size": {"minimum": 1, "description": "Size"}},
    });
    assert_eq!(
        brief(&check_input_schema(PlatformId::Bridgemcp, &JsonText::compact(&schema))),
        [
            "lint-required-unknown /required/1",
            "lint-no-parameter-description /properties/bare",
            "lint-enum-refused /properties/a b~1%/enum/1",
            "lint-default-refused /properties/size/default",
        ]
    );
}

#[test]
fn the_model_is_not_shown_tools_that_are_left_out() {
    let toolset = Toolset { reserved_names: vec!["search".to_owned()], ..Toolset::new("shop", PlatformId::Bridgemcp) };
    let reason = |tool| as_seen(&toolset, &tool).err().map(|reason| reason.code.into_owned()).unwrap_or_default();
    assert_eq!(reason(Tool::named("lookup")), "");
    assert_eq!(reason(Tool { enabled: false, ..Tool::named("lookup") }), "left-out-disabled");
    assert_eq!(reason(Tool { permission: Permission::Blocked, ..Tool::named("lookup") }), "left-out-blocked");
    assert_eq!(reason(Tool::named("skill")), "bridgemcp-built-in-name");
    assert_eq!(reason(Tool::named("search")), "bridgemcp-virtual-mcp-name");
}

#[test]
fn references_follow_a_renamed_keyword() {
    let tuple =
        json!({"type": "array", "items": [{"items": [{"type": "string"}]}], "additionalItems": {"type": "number"}});
    let schema = object(json!({
        "p q": tuple,
        "first": {"$ref": "#/properties/p%20q/items/0/items/0"},
        "rest": {"$ref": "#/properties/p%20q/additionalItems"},
    }));
    let properties = &adapted(LintTarget::Anthropic, &schema)["properties"];
    assert_eq!(properties["first"]["$ref"], "#/properties/p_q/prefixItems/0/prefixItems/0");
    assert_eq!(properties["rest"]["$ref"], "#/properties/p_q/items");

    let mut schema = object(json!({"a": {"$ref": "#/$defs/either/oneOf/0"}}));
    schema["required"] = json!(["a"]);
    schema["$defs"] = json!({"either": {"oneOf": [{"type": "string"}, {"type": "number"}]}});
    assert_eq!(adapted(LintTarget::OpenaiStrict, &schema)["properties"]["a"]["$ref"], "#/$defs/either/anyOf/0");
}
