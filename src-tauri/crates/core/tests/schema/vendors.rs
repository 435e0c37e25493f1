//! Each vendor's rules, the three verdicts, and what a fix does to the others.

use serde_json::{Value, json};
use tooldesk_core::{
    Basis, Severity,
    export::export,
    formats::Format,
    json::JsonText,
    lint::{LintStanding, LintTarget, LintVerdict, SchemaFix, adapt, check_schema, for_export},
    model::{Bilingual, Bundle, Tool, ToolEntry, Toolset},
    platforms::PlatformId,
    schema::Validator,
};

use crate::{brief, object};

fn tool(schema: &Value) -> Tool {
    let description = Bilingual { en: "Does it".to_owned(), ..Bilingual::default() };
    Tool {
        input_schema: JsonText::pretty(schema),
        description,
        url: "https://example.com".to_owned(),
        ..Tool::named("tool")
    }
}

/// A root that strict modes take, around one property.
fn around(property: Value) -> Value {
    json!({"type": "object", "properties": {"a": property}, "required": ["a"], "additionalProperties": false})
}

fn standing(target: LintTarget, schema: &Value) -> LintStanding {
    LintVerdict::of_target(target, &tool(schema)).standing
}

/// The schema has this one error, and the export has none. Returns what the export writes.
#[track_caller]
fn mended(target: LintTarget, schema: &Value, error: &str, basis: Basis) -> Value {
    let mut errors = check_schema(target, schema);
    errors.retain(|finding| finding.is_error());
    assert_eq!((brief(&errors), errors.first().and_then(|it| it.basis)), (vec![error.to_owned()], Some(basis)));
    assert_eq!(standing(target, schema), LintStanding::OnExport);
    let written = for_export(target, &tool(schema)).unwrap().schema;
    assert_eq!(standing(target, &written), LintStanding::AsItIs, "{written}");
    written
}

#[test]
fn what_openai_is_known_to_refuse_is_not_accepted_as_it_is() {
    let file: Value = serde_json::from_str(include_str!("inputs/openai-refuses.json")).unwrap();
    let schema = |index: usize| &file["tools"][index]["input_schema"];
    let strict = |index, error| {
        mended(LintTarget::OpenaiStrict, schema(index), error, Basis::Reported)["properties"]["u"].take()
    };
    assert_eq!(
        strict(0, "lint-format /properties/u/format"),
        json!({"type": "string", "description": "(format: \"uri\")"})
    );
    assert_eq!(
        strict(1, "lint-ref-siblings /properties/u/$ref"),
        json!({"anyOf": [{"$ref": "#/$defs/U"}], "description": "Who"})
    );
    assert_eq!(strict(2, "lint-untyped /properties/u/items")["items"], json!({"type": "string"}));
    mended(LintTarget::Openai, schema(3), "lint-root-combinator /anyOf", Basis::Reported);
    for target in [LintTarget::Openai, LintTarget::OpenaiStrict] {
        mended(target, schema(4), "lint-pattern /properties/u/pattern", Basis::Reported);
    }
}

#[test]
fn openai_takes_a_plain_root_and_plain_patterns() {
    for (keyword, value) in [("enum", json!([{}])), ("not", json!({"required": ["a"]})), ("allOf", json!([{}]))] {
        let schema = json!({"type": "object", "properties": {}, keyword: value});
        mended(LintTarget::Openai, &schema, &format!("lint-root-combinator /{keyword}"), Basis::Reported);
    }
    mended(LintTarget::Openai, &json!({"type": "object"}), "lint-no-properties", Basis::Reported);
    let with = |pattern: &str| standing(LintTarget::Openai, &around(json!({"type": "string", "pattern": pattern})));
    assert_eq!([r"^(?!x)", r"(?<=a)b", r"[\P{L}]"].map(with), [LintStanding::OnExport; 3]);
    assert_eq!([r"\\p{2}", r"[(?=]", r"(?:a)", r"\(?=a"].map(with), [LintStanding::AsItIs; 4]);
    let by_pattern = around(json!({"type": "object", "patternProperties": {r"^\p{L}+$": {"type": "string"}}}));
    mended(LintTarget::Openai, &by_pattern, "lint-pattern /properties/a/patternProperties", Basis::Reported);
}

#[test]
fn openai_strict_refuses_what_its_sdk_does() {
    let strict = |schema: &Value, error| mended(LintTarget::OpenaiStrict, schema, error, Basis::Sdk);
    strict(&around(true.into()), "lint-boolean-schema /properties/a");
    strict(&around(json!({"type": "string", "$anchor": "a"})), "lint-keyword /properties/a/$anchor");
    let mut schema = around(json!({"type": "string"}));
    schema["dependencies"] = json!({"a": ["b"]});
    strict(&schema, "lint-keyword /dependencies");
    schema = around(json!({"type": "string"}));
    schema["required"] = json!(["a", "ghost"]);
    assert_eq!(strict(&schema, "lint-required-undeclared /required/1")["required"], json!(["a"]));
    let wrapped = around(json!({"type": "object", "anyOf": [around(json!({"type": "string"}))]}));
    assert!(strict(&wrapped, "lint-union-siblings /properties/a/anyOf")["properties"]["a"].get("type").is_none());
}

#[test]
fn openai_strict_counts_characters() {
    let errors = |values: usize, length: usize| {
        let values = Vec::from_iter((0..values).map(|number| format!("{number:0length$}")));
        brief(&check_schema(LintTarget::OpenaiStrict, &around(json!({"type": "string", "enum": values}))))
    };
    assert!(errors(250, 100).is_empty() && errors(300, 50).is_empty());
    assert_eq!(errors(251, 60), ["lint-strict-long-enum /properties/a/enum"]);
    assert_eq!(errors(100, 1_200), ["lint-strict-characters"]);
}

#[test]
fn argument_names_are_judged_and_an_export_reports_each_that_it_changes() {
    let mut schema =
        object(json!({"filter[id]": {"type": "string"}, "filter_id": {"type": "integer"}, "a.b": {"type": "string"}}));
    schema["required"] = json!(["filter[id]"]);
    let written = mended(LintTarget::Anthropic, &schema, "lint-argument-name /properties/filter[id]", Basis::Reported);
    let names: Vec<_> = written["properties"].as_object().unwrap().keys().map(String::as_str).collect();
    assert!(names[0].starts_with("filter_id_") && names[1..] == ["filter_id", "a.b"], "{names:?}");
    assert_eq!(written["required"], json!([names[0]]));

    let (_, reports) = adapt(LintTarget::Gemini, &schema);
    let renames: Vec<_> =
        reports.iter().map(|it| (it.severity, &*it.message.args["old"], &*it.message.args["new"])).collect();
    assert_eq!(renames, [(Severity::Warning, "filter[id]", names[0]), (Severity::Warning, "a.b", "a_b")]);
    assert_eq!(standing(LintTarget::Openai, &schema), LintStanding::AsItIs);
    mended(
        LintTarget::Gemini,
        &object(json!({"2fa": {"type": "string"}})),
        "lint-argument-name /properties/2fa",
        Basis::Sdk,
    );
}

#[test]
fn anthropic_strict_keeps_what_its_sdk_keeps() {
    let kept = json!({"type": "array", "minItems": 1, "items": {"type": "string", "format": "uri"}, "title": "Links"});
    let mut optional = around(kept);
    optional["required"] = json!([]);
    assert_eq!(check_schema(LintTarget::AnthropicStrict, &optional), []);
    for (property, keyword) in [
        (json!({"type": "integer", "minimum": 1}), "minimum"),
        (json!({"type": "array", "minItems": 2}), "minItems"),
        (json!({"type": "object", "additionalProperties": false, "enum": [{}]}), "enum"),
    ] {
        let error = format!("lint-anthropic-unkept /properties/a/{keyword}");
        let written = mended(LintTarget::AnthropicStrict, &around(property), &error, Basis::Sdk);
        assert!(written["properties"]["a"]["description"].as_str().unwrap().contains(keyword));
    }
    mended(LintTarget::AnthropicStrict, &object(json!({})), "lint-strict-open", Basis::Docs);
    let patterned = around(json!({"type": "string", "pattern": "^a$"}));
    assert_eq!(check_schema(LintTarget::AnthropicStrict, &patterned)[0].severity, Severity::Warning);
}

#[test]
fn what_no_export_mends_is_refused_with_its_reason() {
    let many = |count: usize| object((0..count).map(|at| (format!("p{at}"), json!({"type": "string"}))).collect());
    assert_eq!(standing(LintTarget::AnthropicStrict, &many(24)), LintStanding::OnExport);
    let values = |count: u32| json!({"type": "integer", "enum": Vec::from_iter(0..count)});
    for (target, schema, reason) in [
        (LintTarget::AnthropicStrict, many(25), "lint-anthropic-limit"),
        (
            LintTarget::AnthropicStrict,
            around(json!({"anyOf": [{"$ref": "#"}, {"type": "null"}]})),
            "lint-anthropic-recursive",
        ),
        // Only the null that the export adds takes it over the limit.
        (LintTarget::OpenaiStrict, object(json!({"a": values(1_000)})), "lint-strict-enum-values"),
        (LintTarget::Mcp, json!({"type": "array"}), "lint-arguments-not-object"),
    ] {
        let LintVerdict { standing, remarks, .. } = LintVerdict::of_target(target, &tool(&schema));
        assert_eq!(
            (standing, &*remarks[0].finding.message.code, &remarks[0].rewrite),
            (LintStanding::Refused, reason, &None)
        );
    }
}

#[test]
fn gemini_needs_types_and_unions_on_their_own() {
    let gemini = |property: Value, error| {
        mended(LintTarget::Gemini, &object(json!({"a": property})), error, Basis::Reported)["properties"]["a"].take()
    };
    assert_eq!(gemini(json!({"enum": ["x"]}), "lint-untyped /properties/a")["type"], "string");
    assert_eq!(gemini(json!({"properties": {}}), "lint-untyped /properties/a")["type"], "object");
    gemini(json!({"type": "string", "enum": ["", "x"]}), "lint-gemini-empty-enum /properties/a/enum");
    let undeclared =
        gemini(json!({"type": "object", "required": ["b"]}), "lint-required-undeclared /properties/a/required/0");
    assert_eq!(undeclared["properties"], json!({"b": {"type": "string"}}));
    let maybe = json!({"anyOf": [{"type": "string"}, {"type": "null"}], "description": "Note"});
    assert_eq!(
        gemini(maybe, "lint-union-siblings /properties/a/anyOf"),
        json!({"type": "string", "description": "Note", "nullable": true})
    );
}

#[test]
fn a_schema_outside_geminis_dialect_is_only_assumed_to_be_taken() {
    let LintVerdict { standing, remarks, .. } =
        LintVerdict::of_target(LintTarget::Gemini, &tool(&around(json!({"$ref": "#"}))));
    assert_eq!(standing, LintStanding::OnExport);
    let rewrites: Vec<_> = remarks.iter().map(|remark| &*remark.rewrite.as_ref().unwrap().message.code).collect();
    assert_eq!(rewrites, ["lint-fix-json-schema"; 2]);
}

#[test]
fn keywords_beside_a_union_move_into_it_and_allow_the_same_values() {
    let choices = json!({"type": "integer", "enum": [1, 3], "oneOf": [{"const": 1}, {"const": 2}, {"minimum": 3}]});
    let schema = around(choices);
    let (stored, written) = (Validator::new(&schema).unwrap(), adapt(LintTarget::OpenaiStrict, &schema).0);
    for value in [json!(1), json!(2), json!(3), json!(4), json!("1")] {
        let arguments = json!({"a": value});
        assert_eq!(Validator::new(&written).unwrap().accepts(&arguments), stored.accepts(&arguments), "{value}");
    }
}

#[test]
fn mcp_needs_objects_lists_and_sound_headers() {
    let mcp = |schema: Value, error| mended(LintTarget::Mcp, &schema, error, Basis::Docs);
    assert_eq!(
        mcp(object(json!({"a": false})), "lint-mcp-property /properties/a")["properties"]["a"],
        json!({"not": {}})
    );
    assert_eq!(
        mcp(json!({"type": "object", "required": "id"}), "lint-required-list /required")["required"],
        json!(["id"])
    );
    let flagged = object(json!({"id": {"type": "string", "required": true}}));
    assert_eq!(mcp(flagged, "lint-required-list /properties/id/required")["required"], json!(["id"]));

    let header = |kind: &str, name: &str| json!({"type": kind, "x-mcp-header": name});
    let sound = object(json!({"a": header("integer", "A"), "b": object(json!({"c": header("string", "C")}))}));
    assert_eq!(check_schema(LintTarget::Mcp, &sound), []);
    for (properties, error) in [
        (json!({"a": header("string", "a b")}), "lint-mcp-header-token /properties/a/x-mcp-header"),
        (json!({"a": header("number", "A")}), "lint-mcp-header-place /properties/a/x-mcp-header"),
        (json!({"a": {"items": header("string", "A")}}), "lint-mcp-header-place /properties/a/items/x-mcp-header"),
        (
            json!({"a": header("string", "A"), "b": header("string", "a")}),
            "lint-mcp-header-repeated /properties/b/x-mcp-header",
        ),
    ] {
        mcp(object(properties), error);
    }
}

#[test]
fn a_tool_name_that_the_export_changes_is_accepted_on_export() {
    let named = Tool { name: "(3d) view".to_owned(), ..tool(&object(json!({}))) };
    let LintVerdict { standing, remarks, .. } = LintVerdict::of_target(LintTarget::Gemini, &named);
    assert_eq!(
        (standing, &*remarks[0].rewrite.as_ref().unwrap().message.args["name"]),
        (LintStanding::OnExport, "_3d_view")
    );
}

#[test]
fn strict_modes_fixes_leave_gemini_accepted_and_say_what_they_change() {
    let stored = tool(&object(json!({"note": {"type": "string", "description": "Note"}})));
    let fix = SchemaFix { target: Some(LintTarget::OpenaiStrict), finding: None };
    let fixed = fix.apply(&stored.input_schema).unwrap();
    let effects = fix.effects(&Toolset::new("shop", PlatformId::Bridgemcp), &stored, &fixed);
    assert_eq!(
        effects.iter().map(|it| (it.target, it.before, it.after)).collect::<Vec<_>>(),
        [
            ("anthropic-strict", LintStanding::OnExport, LintStanding::AsItIs),
            ("gemini", LintStanding::AsItIs, LintStanding::OnExport)
        ]
    );
    let schema = fixed.parse().unwrap();
    assert_eq!(standing(LintTarget::OpenaiStrict, &schema), LintStanding::AsItIs);
    let (written, reports) = adapt(LintTarget::Gemini, &schema);
    assert!(reports.iter().all(|report| report.severity == Severity::Note), "{reports:?}");
    assert_eq!(written["properties"]["note"], json!({"type": "string", "description": "Note", "nullable": true}));
}

#[test]
fn fixes_leave_alone_the_branches_that_only_an_export_merges() {
    let mut schema = object(json!({"a": {"type": "string"}, "b": {"type": "string"}}));
    schema["anyOf"] = json!([{"required": ["a"]}, {"properties": {"b": {"minLength": 1}}}]);
    let fixed =
        SchemaFix { target: Some(LintTarget::OpenaiStrict), finding: None }.apply(&JsonText::pretty(&schema)).unwrap();
    assert_eq!(fixed.parse().unwrap()["anyOf"], schema["anyOf"]);
}

#[test]
fn a_rule_that_is_broken_thousands_of_times_is_counted_and_still_mended() {
    let schema = object((0..3_000).map(|at| (format!("p{at}"), json!({"type": "string"}))).collect());
    let findings = check_schema(LintTarget::OpenaiStrict, &schema);
    assert_eq!((findings.len(), &*findings[101].message.args["count"]), (102, "2900"));
    assert_eq!(adapt(LintTarget::OpenaiStrict, &schema).0["required"].as_array().unwrap().len(), 3_000);
}

#[test]
fn an_export_past_its_limit_is_refused_whole() {
    // Indentation makes 18 MB of these 200 KB.
    let deep = (0..90).fold(json!(vec![0; 100_000]), |inner, _| json!([inner]));
    let input_schema = JsonText::compact(&json!({"type": "object", "properties": {}, "examples": deep}));
    let export = |count: usize| {
        let tools = (0..count).map(|at| Tool { input_schema: input_schema.clone(), ..Tool::named(format!("t{at}")) });
        let tools = tools.map(|tool| ToolEntry { tool, ..ToolEntry::default() }).collect();
        export(
            Bundle { toolset: Toolset::new("shop", PlatformId::Http), tools, trials: Vec::new() },
            Format::Anthropic,
            false,
        )
    };
    assert_eq!(export(1).unwrap().tools, 1);
    let refusal = export(8).err().unwrap().message;
    assert_eq!((&*refusal.code, &*refusal.args["limit"]), ("lint-export-too-large", "128"));
}
