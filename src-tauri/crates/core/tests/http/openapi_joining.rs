//! A description in several files, which the test hands over as the engine does.

use serde_json::{Value, json};
use tooldesk_core::{
    Result,
    formats::{Imported, openapi::DocumentFiles},
    limits, message,
};
use url::Url;

use crate::{assert_schemas_compile, import, openapi::posting, schema};

const HOME: &str = "https://a.test/api/";

/// The files that were asked for, and the one text.
fn join(document: &Value, file: impl Fn(&str) -> Option<String>) -> Result<(Vec<String>, String)> {
    let mut parts =
        DocumentFiles::of(&document.to_string(), Url::parse(&format!("{HOME}openapi.json")).unwrap()).unwrap();
    let mut asked = Vec::new();
    while let Some(url) = parts.wanted() {
        let name = asked.push_mut(url.as_str().trim_start_matches(HOME).to_owned());
        parts.give(url, file(name).ok_or_else(|| message!("openapi-file-missing").into()))?;
    }
    Ok((asked, parts.joined()?))
}

fn read(document: Value, files: Value) -> (Vec<String>, Imported) {
    let text = |file: &Value| file.as_str().map_or_else(|| file.to_string(), str::to_owned);
    let (asked, text) = join(&document, |name| files.get(name).map(text)).unwrap();
    let imported = import(&text);
    assert_schemas_compile(&imported);
    (asked, imported)
}

fn to(reference: &str) -> Value {
    json!({ "$ref": reference })
}

#[test]
fn references_are_relative_to_their_own_file_and_may_form_cycles() {
    let document = json!({
        "openapi": "3.0.3",
        "paths": to("paths/index.yaml"),
        "components": {"schemas": to("schemas/index.json"), "parameters": {"Limit": {"name": "limit", "in": "query"}}},
    });
    let mut post = posting(to("../openapi.json#/components/schemas/Owner"))["post"].take();
    post["description"] = to("../about.md");
    post["parameters"] = json!([to("../openapi.json#/components/parameters/Limit")]);
    post["x-codeSamples"] = json!([{"source": to("sample.php")}]);
    let files = json!({
        "paths/index.yaml": "/owners:\n  post:\n    $ref: add%20owner.json\n",
        "paths/add%20owner.json": post,
        "about.md": "Adds: an owner.",
        "schemas/index.json": {"Owner": to("Owner.json")},
        "schemas/Owner.json": {"properties": {"default": to("Pet.json"), "shape": {"example": {"$ref": "#/data"}}}},
        "schemas/Pet.json": {"properties": {"owner": to("./Owner.json"), "age": to("#/$defs/Age")}, "$defs": {"Age": {"type": "integer"}}},
    });
    let (asked, imported) = read(document, files.clone());
    assert!(asked.len() == 6 && asked.iter().all(|name| files.get(name).is_some()), "{asked:?}");
    assert_eq!(imported.tools[0].entry.tool.description.en, "Adds: an owner.");
    let members = json!({"default": to("#/$defs/Pet"), "shape": {"examples": [{"$ref": "#/data"}]}});
    let pet = json!({"properties": {"owner": to("#/$defs/Owner"), "age": {"type": "integer"}}});
    let schema = schema(&imported, 0);
    assert_eq!(schema["$defs"], json!({"Pet": pet, "Owner": {"properties": members}}));
    assert!(schema["properties"].as_object().unwrap().keys().eq(["limit", "default", "shape"]));
}

#[test]
fn files_that_say_they_live_elsewhere_are_read_where_they_are() {
    let document = json!({
        "openapi": "3.2.0",
        "$self": "https://docs.test/v1/openapi",
        "paths": {"/a": posting(to("https://docs.test/v1/pet.json"))},
    });
    let pet = json!({"$id": "https://schemas.test/pet.json", "properties": {"tag": to("tag.json#name")}});
    let tag = json!({"$defs": {"Name": {"$anchor": "name", "type": "string"}}});
    let (asked, imported) = read(document, json!({"pet.json": pet, "tag.json": tag}));
    assert_eq!(asked, ["pet.json", "tag.json"]);
    assert_eq!(schema(&imported, 0)["properties"], json!({"tag": {"type": "string"}}));
}

#[test]
fn swagger_may_be_in_several_files_too() {
    let document =
        json!({"swagger": "2.0", "host": "a.test", "paths": {"/a": {"post": {"parameters": [to("p.json#/pet")]}}}});
    let parameters =
        json!({"pet": {"name": "pet", "in": "body", "schema": to("#/Pet")}, "Pet": {"properties": {"a": {}}}});
    assert_eq!(schema(&read(document, json!({"p.json": parameters})).1, 0)["properties"], json!({"a": {}}));
}

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_cause_and_costs_only_what_needs_it() {
    let members = json!({"properties": {"a": to("broken.json"), "b": to("other.json#/gone")}});
    let document = json!({"openapi": "3.1.0", "servers": [{"url": HOME}], "paths": {"/a": to("gone.json"), "/b": posting(members)}});
    let (_, imported) = read(document, json!({"broken.json": "{]", "other.json": {}}));
    let causes: Vec<_> = imported.findings.iter().map(|it| (it.tool.as_deref().unwrap(), &*it.message.code)).collect();
    let expected =
        [("gone.json", "openapi-file-missing"), ("broken.json", "json-invalid"), ("other.json", "openapi-ref-missing")];
    assert_eq!(causes, expected);
    assert_eq!((imported.skipped[0].name.as_str(), imported.partial), ("/a", true));
    assert_eq!(imported.tools[0].findings[0].message.code, "openapi-schema-outside");
}

#[test]
fn files_without_end_and_copies_past_the_limit_are_refused() {
    let document = json!({"openapi": "3.1.0", "paths": {"/a": posting(to("0.json"))}});
    let next = |name: &str| {
        Some(to(&format!("{}.json", name.trim_end_matches(".json").parse::<u32>().unwrap() + 1)).to_string())
    };
    assert_eq!(join(&document, next).unwrap_err().code(), "openapi-too-many-files");

    let paths: Value = (0..100).map(|index| (format!("/{index}"), json!({"description": to("long.md")}))).collect();
    let refusal = join(&json!({"openapi": "3.1.0", "paths": paths}), |_| Some("x".repeat(limits::MIB))).unwrap_err();
    assert_eq!(refusal.code(), "formats-too-large");
}
