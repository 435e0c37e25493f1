//! Small schemas that describe endless or exponential work. A regression here hangs or overflows the stack.

use serde_json::{Map, Value, json};
use tooldesk_core::{
    json::JsonText,
    limits,
    lint::{self, LintTarget},
    platforms::PlatformId,
    schema::{self, Validator, form, list, scalars},
};

use crate::{brief, object};

/// Runs everything that reads a schema.
pub fn exercise(schema: &Value, arguments: &Value) {
    let text = JsonText::compact(schema);
    if let Ok(validator) = Validator::new(schema) {
        assert_eq!(validator.violations(arguments).is_empty(), validator.accepts(arguments));
    }
    let example = schema::example(schema);
    assert!(example.arguments.to_string().len() < limits::JSON_BYTES);
    form::fields(schema, arguments, &Default::default());
    form::seed(schema, None, &JsonText::default(), &Default::default()).unwrap();
    scalars::from_schema(schema);
    list::list(&text).unwrap();
    lint::check_input_schema(PlatformId::Senler, &text);
    for target in LintTarget::ALL {
        assert!(lint::adapt(target, schema).0.to_string().len() < 4 * limits::JSON_BYTES);
    }
}

fn reference(index: usize) -> Value {
    json!({"$ref": format!("#/$defs/d{index}")})
}

/// Definitions that each lead to the next, the last a string.
fn chain(length: usize, link: impl Fn(Value) -> Value) -> Value {
    let mut definitions: Map<_, _> = (0..length).map(|at| (format!("d{at}"), link(reference(at + 1)))).collect();
    definitions.insert(format!("d{length}"), json!({"type": "string"}));
    json!({"type": "object", "properties": {"a": reference(0)}, "required": ["a"], "$defs": definitions})
}

fn nested(depth: usize, leaf: Value) -> Value {
    (0..depth).fold(leaf, |inner, _| json!({"a": inner}))
}

fn code(schema: &Value) -> String {
    Validator::new(schema).err().map(|error| error.code().to_owned()).unwrap_or_default()
}

#[test]
fn a_reference_cycle_is_refused() {
    let through_all_of =
        json!({"properties": {"a": reference(0)}, "$defs": {"d0": {"allOf": [reference(1)]}, "d1": reference(0)}});
    let through_ids = json!({"$id": "https://example.com/a", "anyOf": [{"$id": "b", "not": {"$ref": "a"}}]});
    for schema in [json!({"$ref": "#"}), object(json!({"a": {"$ref": "#/properties/a"}})), through_all_of, through_ids]
    {
        assert_eq!(code(&schema), "schema-ref-cycle");
        exercise(&schema, &json!({"a": 1}));
    }
}

#[test]
fn a_very_long_chain_of_references_is_refused() {
    let schema = chain(5_000, |next| next);
    assert_eq!(code(&schema), "schema-ref-chain");
    exercise(&schema, &json!({"a": 1}));
}

#[test]
fn doubling_references_cost_little() {
    for keyword in ["allOf", "anyOf", "oneOf"] {
        let schema = chain(40, |next| json!({keyword: [next, next]}));
        assert_eq!(brief(&Validator::new(&schema).unwrap().violations(&json!({"a": 1}))), ["schema-value-unexplained"]);
        exercise(&schema, &json!({"a": "text"}));
    }
    let tree =
        chain(40, |next| json!({"type": "object", "properties": {"a": next, "b": next}, "required": ["a", "b"]}));
    assert!(!schema::example(&tree).complete);
    exercise(&tree, &nested(40, json!(1)));
}

#[test]
fn a_recursive_union_over_deep_arguments_costs_little() {
    let branch = |other: &str| json!({"type": "object", "properties": {"a": {"$ref": "#"}, other: {}}});
    let schema = json!({"anyOf": [branch("b"), branch("c")]});
    assert!(!Validator::new(&schema).unwrap().accepts(&nested(99, json!(1))));
    exercise(&schema, &nested(99, json!(1)));
}

#[test]
fn long_chains_at_every_level_of_deep_arguments_fit_the_stack() {
    let mut schema = chain(90, |next| json!({"allOf": [next]}));
    schema["$defs"]["d90"] = json!({"type": "object", "properties": {"a": reference(0)}});
    let found = Validator::new(&schema).unwrap().violations(&nested(99, json!(1)));
    assert_eq!(brief(&found), [format!("schema-value-type {}", "/a".repeat(99))]);
}

#[test]
fn the_deepest_schema_allowed_is_handled() {
    let objects =
        (0..49).fold(json!({"type": "string"}), |inner, _| json!({"type": "object", "properties": {"a": inner}}));
    let arrays = (0..96).fold(json!({"type": "string"}), |inner, _| json!({"type": "array", "items": inner}));
    for schema in [objects, object(json!({"a": arrays}))] {
        assert_eq!(code(&schema), "");
        exercise(&schema, &nested(49, json!(1)));
    }
}

#[test]
fn slow_patterns_end() {
    let violations = |pattern: &str| {
        let validator = Validator::new(&object(json!({"a": {"pattern": pattern}}))).unwrap();
        brief(&validator.violations(&json!({"a": format!("{}!", "a".repeat(5_000))})))
    };
    assert_eq!(violations("^(a+)+$"), ["schema-value-pattern /a"]);
    assert_eq!(violations(r"^((?=a)a+)+\1$"), ["schema-value-slow-pattern /a"]);
    let huge = object(json!({"a": {"type": "string", "pattern": "((a{1000}){1000}){1000}"}}));
    assert_eq!(code(&huge), "schema-invalid-pattern");
    assert!(!schema::example(&huge).complete);
}

#[test]
fn huge_bounds_make_no_huge_values() {
    let schema = r#"{"type": "object", "required": ["a", "b", "c", "d"], "minProperties": 4000000000, "properties": {
        "a": {"type": "array", "minItems": 4000000000, "items": {"type": "string", "minLength": 4000000000}},
        "b": {"type": "number", "multipleOf": 1e-999999999, "minimum": 1e999999999},
        "c": {"type": "integer", "multipleOf": 3},
        "d": {"enum": [1e999999999], "maximum": 5}}}"#;
    let arguments = r#"{"b": 1.5, "c": 1e999999999, "d": 1e999999998}"#;
    exercise(&serde_json::from_str(schema).unwrap(), &serde_json::from_str(arguments).unwrap());
}

#[test]
fn many_references_to_one_large_definition_are_not_all_copied() {
    let mut schema = object((0..1_000).map(|index| (index.to_string(), reference(0))).collect());
    schema["$defs"] = json!({"d0": {"type": "string", "description": "a".repeat(limits::MIB)}});
    let listed: usize = scalars::from_schema(&schema).0.iter().map(|parameter| parameter.description.len()).sum();
    let fields = form::fields(&schema, &json!({}), &Default::default()).children;
    let shown: usize = fields.iter().map(|field| field.description.len()).sum();
    assert!(listed.max(shown) <= 40 * limits::MIB);
}

#[test]
fn an_export_grows_a_small_schema_only_in_proportion() {
    let doubling = chain(11, |next| object(json!({"a": next, "b": next})));
    let extending =
        chain(30, |next| object(json!({"a": {"allOf": [next, {"required": ["a"]}]}, "b": {"allOf": [next, {}]}})));
    let mut repeating = json!({"type": "object", "anyOf": vec![reference(0); 150]});
    repeating["$defs"] =
        json!({"d0": object((0..200).map(|at| (format!("p{at}"), json!({"type": "string"}))).collect())});
    for schema in [doubling, extending, repeating] {
        for target in LintTarget::ALL {
            let growth = lint::adapt(target, &schema).0.to_string().len() / schema.to_string().len();
            assert!(growth <= 12, "{target:?} makes it {growth} times as large");
        }
    }
}

#[test]
fn a_wide_closed_object_is_not_searched_for_each_of_its_properties() {
    let names = Vec::from_iter((0..120_000).map(|index| format!("p{index}")));
    let properties = Map::from_iter(names.iter().map(|name| (name.clone(), true.into())));
    let schema = json!({"properties": properties, "required": names, "additionalProperties": false});
    let (validator, mut arguments) = (Validator::new(&schema).unwrap(), properties);
    assert!(validator.accepts(&arguments.clone().into()));
    arguments.swap_remove("p7");
    arguments.insert("q".to_owned(), 1.into());
    let mut found = brief(&validator.violations(&arguments.into()));
    found.sort();
    assert_eq!(found, ["schema-value-missing /p7", "schema-value-unknown /q"]);
}

#[test]
fn many_parts_and_many_unknown_keywords_are_rewritten_in_one_sweep() {
    let names = Vec::from_iter((0..20_000).map(|index| format!("p{index}")));
    let parts = Vec::from_iter(names.iter().map(|name| json!({"properties": {name: {}}, "required": [name]})));
    let (folded, _) = lint::adapt(LintTarget::Anthropic, &json!({"type": "object", "allOf": parts}));
    assert_eq!(folded["required"], json!(names));

    let mut marked = object(json!({}));
    (0..100_000).for_each(|index| marked[format!("x-{index}")] = true.into());
    assert_eq!(lint::adapt(LintTarget::Gemini, &marked).0, object(json!({})));
}
