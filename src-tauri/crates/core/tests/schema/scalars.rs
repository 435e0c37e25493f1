use serde_json::json;
use tooldesk_core::{
    json::JsonText,
    lint::SchemaFix,
    model::{Tool, Toolset},
    platforms::{PlatformId, input_schema},
    schema::scalars,
};

use crate::{brief, object};

#[test]
fn a_schema_becomes_three_types() {
    let schema = json!({
        "properties": {
            "count": {"type": "integer", "minimum": 1, "description": "How many"},
            "unit": {"anyOf": [{"$ref": "#/$defs/unit"}, {"type": "null"}]},
            "exact": {"type": "boolean"},
        },
        "required": ["count", "unit"],
        "$defs": {"unit": {"enum": ["kg", "lb"], "description": "Unit"}},
    });
    let (parameters, findings) = scalars::from_schema(&schema);
    assert_eq!(
        json!(parameters),
        json!([
            {"name": "count", "type": "number", "description": "How many (integer; minimum: 1)", "required": true},
            {"name": "unit", "type": "string", "description": "Unit (enum: [\"kg\",\"lb\"])", "required": false},
            {"name": "exact", "type": "boolean", "description": "", "required": false},
        ])
    );
    assert_eq!(
        brief(&findings),
        [
            "schema-scalars-described /properties/count",
            "schema-scalars-nullable /properties/unit",
            "schema-scalars-described /properties/unit",
        ]
    );

    let tool = Tool { input_schema: JsonText::compact(&schema), ..Tool::default() };
    let converted = input_schema(&Toolset::new("shop", PlatformId::Senler), &tool).unwrap();
    assert_eq!(scalars::from_schema(&converted), (parameters, Vec::new()));
    assert_eq!(input_schema(&Toolset::new("shop", PlatformId::Bridgemcp), &tool).unwrap(), schema);
}

#[test]
fn arrays_objects_and_unions_are_errors_with_a_fix() {
    let schema = object(json!({
        "tags": {"type": "array", "items": {"type": "string"}, "description": "Tags"},
        "place": {"type": "object"},
        "id": {"type": ["string", "integer"]},
    }));
    let findings = scalars::from_schema(&schema).1;
    assert_eq!(findings.iter().filter(|finding| finding.is_error()).count(), 3);

    let fix =
        |finding| SchemaFix { target: None, finding }.apply(&JsonText::compact(&schema)).unwrap().parse().unwrap();
    let one = fix(Some(findings[0].clone()));
    let description = r#"Tags (JSON: {"type":"array","items":{"type":"string"}})"#;
    assert_eq!(one["properties"]["tags"], json!({"type": "string", "description": description}));
    assert_eq!(one["properties"]["place"], schema["properties"]["place"]);
    assert_eq!(scalars::from_schema(&fix(None)).1, []);
}
