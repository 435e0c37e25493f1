use serde_json::{Map, Value, json};
use tooldesk_core::{
    formats::{Imported, openapi},
    json::JsonText,
    model::{Auth, BodyKind, Bundle, Language, Permission, Tool, Toolset},
    platforms::PlatformId,
    schema::Validator,
    wire::Secrets,
};

use crate::{
    assert_only_in_secrets, assert_schemas_compile, body, bundle,
    corpora::{Corpus, Sample, test_on_each_corpus},
    header, prepare, schema,
};

pub fn read(paths: Value, components: Value) -> Imported {
    let servers = json!([{"url": "https://{region}.a.test/v1/", "variables": {"region": {"default": "eu"}}}]);
    let document = json!({"openapi": "3.0.3", "servers": servers, "paths": paths, "components": components});
    let imported = openapi::read(&document, Language::En).unwrap();
    assert_schemas_compile(&imported);
    imported
}

pub fn to(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}

pub fn posting(schema: Value) -> Value {
    json!({"post": {"requestBody": {"required": true, "content": {"application/json": {"schema": schema}}}}})
}

/// Export, import, export gives the same bytes. Returns what the import gave.
pub fn assert_round_trips(first: &Bundle) -> Imported {
    let exported = openapi::write(first).unwrap().document;
    let imported = openapi::read(&exported, Language::En).unwrap();
    assert_eq!(imported.skipped, []);
    let again = openapi::write(&bundle(&imported)).unwrap().document;
    let (exported, again) = (format!("{exported:#}"), format!("{again:#}"));
    let differing = exported.lines().zip(again.lines()).position(|(one, other)| one != other);
    let around = |text: &str| {
        text.lines().skip(differing.unwrap_or(0).saturating_sub(12)).take(24).collect::<Vec<_>>().join("\n")
    };
    assert!(exported == again, "{}\n---\n{}", around(&exported), around(&again));
    imported
}

fn the_corpus_yields_its_counts_compiles_and_round_trips(corpus: Corpus) {
    for Sample { file: name, text, count, .. } in corpus.samples(&["openapi"]) {
        let imported = openapi::read(&tooldesk_core::formats::text::parse(&text).unwrap(), Language::En).unwrap();
        assert_eq!((imported.tools.len(), &imported.skipped[..]), (count, &[][..]), "{name}");
        assert_schemas_compile(&imported);
        let first = bundle(&imported);
        for (before, after) in first.tools.iter().zip(bundle(&assert_round_trips(&first)).tools) {
            let (before, after) = (&before.tool, &after.tool);
            assert_eq!((&before.name, &before.url, &before.http), (&after.name, &after.url, &after.http), "{name}");
            assert_eq!(before.input_schema.parse().unwrap(), after.input_schema.parse().unwrap(), "{name}");
        }
    }
    for sample in corpus.samples(&["postman"]) {
        assert_round_trips(&bundle(&crate::import(&sample.text)));
    }
}

#[test]
fn recursion_imports_and_a_reference_to_itself_fails_alone() {
    let node = json!({"type": "object", "properties": {"children": {"type": "array", "items": to("Node")}, "n": {"type": "integer"}}});
    let imported = read(
        json!({"/tree": posting(to("Node")), "/self": posting(to("Self")), "/loop": posting(json!({"properties": {"a": to("Loop")}})), "/ping": {"get": {}}}),
        json!({"schemas": {"Node": node, "Self": to("Self"), "Loop": {"anyOf": [to("Loop")]}}}),
    );
    let tree = Validator::new(&schema(&imported, 0)).unwrap();
    assert!(tree.accepts(&json!({"children": [{"children": [{"n": 1}]}]})));
    assert!(!tree.accepts(&json!({"children": [{"children": [{"n": "1"}]}]})));
    let skipped: Vec<_> = imported.skipped.iter().map(|one| (one.name.as_str(), &*one.reason.code)).collect();
    assert_eq!(skipped, [("post_self", "openapi-ref-cycle"), ("post_loop", "schema-ref-cycle")]);
    let permissions: Vec<_> = imported.tools.iter().map(|one| one.entry.tool.permission).collect();
    assert_eq!(permissions, [Permission::NeedsApproval, Permission::AlwaysAllow]);
}

#[test]
fn subtypes_that_extend_their_union_import() {
    let pet =
        json!({"required": ["name"], "properties": {"name": {"type": "string"}}, "oneOf": [to("Cat"), to("Dog")]});
    let subtype = |member: &str| json!({"allOf": [to("Pet"), {"required": [member]}]});
    let imported = read(
        json!({"/pets": posting(to("Pet"))}),
        json!({"schemas": {"Pet": pet, "Cat": subtype("purrs"), "Dog": subtype("barks")}}),
    );
    let validator = Validator::new(&schema(&imported, 0)).unwrap();
    assert!(validator.accepts(&json!({"body": {"name": "Tom", "purrs": true}})));
    assert!(!validator.accepts(&json!({"body": {"purrs": true}})));
}

#[test]
fn long_and_clashing_ids_get_four_names() {
    let ids =
        [format!("{}a", "x".repeat(73)), format!("{}b", "x".repeat(73)), "stock.list".into(), "stock_list".into()];
    let paths: Map<_, _> = ids.iter().map(|id| (format!("/{id}"), json!({"get": {"operationId": id}}))).collect();
    let names: std::collections::HashSet<_> =
        bundle(&read(paths.into(), json!({}))).tools.into_iter().map(|entry| entry.tool.name).collect();
    assert!(names.len() == 4 && names.contains("stock_list") && names.iter().all(|name| name.len() <= 64), "{names:?}");
}

#[test]
fn one_name_in_every_place_still_reaches_each() {
    let mut item =
        posting(json!({"allOf": [to("Base"), {"properties": {"id": {"type": "integer"}}, "required": ["id"]}]}));
    item["parameters"] =
        json!([{"name": "id", "in": "query", "schema": {"type": "boolean"}}, {"name": "Accept", "in": "header"}]);
    item["post"]["parameters"] = json!([{"$ref": "#/components/parameters/Ids"}, {"name": "id", "in": "header"}]);
    let base =
        json!({"required": ["made"], "properties": {"made": {"type": "string", "readOnly": true}, "note": to("Note")}});
    let ids = json!({"name": "id", "in": "query", "explode": false, "schema": {"type": "array", "items": {}}});
    let components =
        json!({"schemas": {"Base": base, "Note": {"type": "string", "nullable": true}}, "parameters": {"Ids": ids}});
    let imported = read(json!({"/orders/{id}": item}), components);

    let schema = schema(&imported, 0);
    assert_eq!(schema["required"], json!(["id", "body_id"]));
    assert_eq!(schema["properties"]["note"], json!({"type": ["string", "null"]}));
    let arguments = json!({"id": "p", "query_id": [1, 2], "header_id": "h", "note": null, "body_id": 4});
    assert!(schema["properties"].as_object().unwrap().keys().eq(arguments.as_object().unwrap().keys()), "{schema}");
    for imported in [&imported, &assert_round_trips(&bundle(&imported))] {
        let sent = prepare(&imported.toolset, &imported.tools[0].entry.tool, &arguments, &Secrets::new()).unwrap();
        assert_eq!(sent.url.as_str(), "https://eu.a.test/v1/orders/p?id=1,2");
        assert_eq!((header(&sent, "id"), body(&sent)), (Some("h"), r#"{"note":null,"id":4}"#));
    }
}

#[test]
fn the_older_dialect_and_its_misspellings_become_json_schema() {
    let properties = json!({
        "a": {"type": "Integer", "minimum": 0, "exclusiveMinimum": true, "maximum": 9223372036854775807_i64, "example": 3, "required": true},
        "b": {"type": "string", "enum": ["x"], "nullable": true, "pattern": "(", "x-internal": 1, "description": null},
        "nullable": null,
        "c": {"type": "text"},
    });
    let imported = read(json!({"/": posting(json!({"properties": properties}))}), json!({}));
    let expected = json!({"type": "object", "required": ["a"], "properties": {
        "a": {"type": "integer", "exclusiveMinimum": 0, "maximum": 9223372036854775807_i64, "examples": [3]},
        "b": {"type": ["string", "null"], "enum": ["x", null]},
        "nullable": {},
        "c": {},
    }});
    assert_eq!(schema(&imported, 0), expected);
    assert_eq!(imported.tools[0].findings[0].message.args["keywords"], "pattern, type");
}

#[test]
fn security_becomes_authentication_and_never_an_argument() {
    let schemes = json!({
        "cookie": {"type": "apiKey", "in": "cookie", "name": "s"},
        "oauth": {"type": "oauth2"},
        "key": {"type": "apiKey", "in": "header", "name": "X-Key"},
    });
    let key = json!({"name": "X-Api-Key", "in": "header", "schema": {"default": "canary-1"}});
    let paths = json!({
        "/a": {"get": {"security": [{"cookie": []}, {"oauth": []}]}},
        "/b": {"get": {"security": [{"oauth": [], "key": []}], "parameters": [{"name": "x-key", "in": "header"}]}},
        "/c": {"get": {"security": []}},
        "/d": {"get": {"parameters": [key]}},
    });
    let imported = read(paths, json!({"securitySchemes": schemes}));
    assert_eq!(imported.toolset.auth, Auth::Bearer);
    let own: Vec<_> = imported.tools.iter().map(|one| one.entry.tool.http.auth.clone()).collect();
    assert_eq!(own, [None, None, Some(Auth::None), Some(Auth::ApiKeyHeader { name: "X-Api-Key".into() })]);
    assert_eq!(imported.tools[1].entry.tool.http.protected().count(), 1);
    assert!((0..4).all(|index| schema(&imported, index)["properties"] == json!({})));
    assert_eq!(imported.tools[3].secrets[0].value.expose(), "canary-1");
    assert_only_in_secrets(&imported, "canary");
}

#[test]
fn the_easiest_body_is_chosen_and_what_is_not_carried_is_reported() {
    let taking = |types: &[&str]| {
        let content: Map<_, _> =
            types.iter().map(|name| ((*name).to_owned(), json!({"schema": {"properties": {"a": {}}}}))).collect();
        json!({"put": {"requestBody": {"content": content}}})
    };
    let paths = json!({
        "/a": taking(&["multipart/form-data", "application/merge-patch+json"]),
        "/b": taking(&["multipart/form-data"]),
        "/c": taking(&["image/png"]),
    });
    let imported = read(paths, json!({}));
    let kinds: Vec<_> = imported.tools.iter().map(|one| (one.entry.tool.http.body, one.findings.len())).collect();
    assert_eq!(kinds, [(BodyKind::Json, 1), (BodyKind::Multipart, 0), (BodyKind::Binary, 1)]);
    let sent = prepare(&imported.toolset, &imported.tools[0].entry.tool, &json!({"a": 1}), &Secrets::new()).unwrap();
    assert_eq!(header(&sent, "content-type"), Some("application/merge-patch+json"));
}

#[test]
fn other_versions_and_outside_references_name_their_cause() {
    let swagger = json!({"swaggerVersion": "1.2", "apis": []});
    assert!(openapi::recognises(&swagger));
    assert_eq!(openapi::read(&swagger, Language::En).unwrap_err().code(), "openapi-version");
    let paths = json!({"/a": {"$ref": "a.yaml"}, "/b": posting(to("Gone")), "/c": posting(to("Pet"))});
    let imported = read(paths, json!({"schemas": {"Pet": {"$ref": "pet.yaml"}}}));
    let reasons: Vec<_> = imported.skipped.iter().map(|one| &one.reason.code).collect();
    assert_eq!(reasons, ["openapi-ref-outside", "openapi-ref-missing"]);
    assert_eq!(imported.tools[0].findings[0].message.args["reference"], "pet.yaml");
}

#[test]
fn a_large_definition_that_many_operations_share_is_refused() {
    let item = json!({"get": {"description": "x".repeat(8 << 20)}});
    let paths: Map<_, _> = (0..1000).map(|index| (format!("/{index}"), json!({"$ref": "#/shared"}))).collect();
    let document = json!({"openapi": "3.1.0", "paths": paths, "shared": item});
    assert_eq!(openapi::read(&document, Language::En).unwrap_err().code(), "openapi-too-large");
}

#[test]
fn references_that_double_at_each_level_stay_small() {
    let level =
        |index: usize| json!({"properties": {"a": to(&(index + 1).to_string()), "b": to(&(index + 1).to_string())}});
    let schemas: Map<_, _> =
        (0..=3000).map(|index| (index.to_string(), if index < 3000 { level(index) } else { json!({}) })).collect();
    let document = json!({"openapi": "3.1.0", "paths": {"/": posting(to("0"))}, "components": {"schemas": schemas}});
    let imported = openapi::read(&document, Language::En).unwrap();
    assert_eq!(schema(&imported, 0)["$defs"].as_object().unwrap().len(), 3000);
}

#[test]
fn a_urls_own_query_survives_export() {
    let tool = Tool { url: "https://a.test/x?a=1&a=2&q={text}".into(), ..Tool::named("find") };
    let imported = assert_round_trips(&Bundle {
        toolset: Toolset::new("shop", PlatformId::Http),
        tools: vec![tool.into()],
        trials: Vec::new(),
    });
    let sent =
        prepare(&imported.toolset, &imported.tools[0].entry.tool, &json!({"text": "b"}), &Secrets::new()).unwrap();
    assert_eq!(sent.url.as_str(), "https://a.test/x?a=1&a=2&q=b");
}

#[test]
fn tools_of_another_platform_export_with_their_own_definitions() {
    let tool = |name: &str, kind: &str| {
        let schema =
            json!({"properties": {"a": {"$ref": "#/$defs/A"}, "again": {"$ref": "#"}}, "$defs": {"A": {"type": kind}}});
        Tool { url: "https://a.test/hook".into(), input_schema: JsonText::compact(&schema), ..Tool::named(name) }.into()
    };
    let tools = vec![tool("one", "string"), tool("two", "integer"), Tool::named("no_url").into()];
    let imported =
        assert_round_trips(&Bundle { toolset: Toolset::new("shop", PlatformId::Senler), tools, trials: Vec::new() });
    assert_eq!(imported.toolset.auth, Auth::Signature);
    assert_eq!(imported.tools[1].entry.tool.url, "https://a.test/hook");
    let accepts = |index| Validator::new(&schema(&imported, index)).unwrap().accepts(&json!({"again": {"a": 1}}));
    assert_eq!((accepts(0), accepts(1)), (false, true));
}

#[test]
fn optional_authentication_is_used_if_tooldesk_has_it() {
    let schemes = json!({"b": {"type": "http", "scheme": "bearer"}, "tls": {"type": "mutualTLS"}});
    let optional =
        |name: &str| read(json!({"/a": {"get": {"security": [{}, {name: []}]}}}), json!({"securitySchemes": schemes}));
    let bearer = optional("b");
    assert_eq!(bearer.toolset.auth, Auth::Bearer);
    assert_eq!(bearer.tools[0].findings[0].message.code, "openapi-auth-optional");
    assert_eq!(optional("tls").tools[0].findings, []);
}

#[test]
fn a_read_only_property_is_not_required_by_another_part() {
    let base = json!({"properties": {"id": {"type": "string", "readOnly": true}, "name": {"type": "string"}}});
    let pet = json!({"allOf": [to("Base"), {"required": ["id", "name"]}]});
    let beside = json!({"allOf": [to("Base")], "required": ["id", "name"]});
    let body = json!({"allOf": [to("Pet"), {"properties": {"pet": to("Pet"), "beside": beside}}]});
    let imported = read(json!({"/": posting(body)}), json!({"schemas": {"Base": base, "Pet": pet}}));
    let validator = Validator::new(&schema(&imported, 0)).unwrap();
    assert!(validator.accepts(&json!({"name": "a", "pet": {"name": "b"}, "beside": {"name": "c"}})));
    assert!(!validator.accepts(&json!({"name": "a", "pet": {}})));
}

test_on_each_corpus!(the_corpus_yields_its_counts_compiles_and_round_trips,);

#[test]
fn schemas_that_all_reach_each_other_are_refused_once_their_copies_pass_the_limit_on_values() {
    let linked = |count: usize| {
        let to = |index: usize| json!({"$ref": format!("#/components/schemas/E{}", index % count)});
        let schema = |index| json!({"properties": {"next": to(index + 1), "code": {"enum": Vec::from_iter(0..1_000)}}});
        let operation =
            |index| json!({"post": {"requestBody": {"content": {"application/json": {"schema": to(index)}}}}});
        let schemas: Value = (0..count).map(|index| (format!("E{index}"), schema(index))).collect();
        let paths: Value = (0..count).map(|index| (format!("/{index}"), operation(index))).collect();
        openapi::read(&json!({"openapi": "3.1.0", "paths": paths, "components": {"schemas": schemas}}), Language::En)
    };
    assert_eq!(linked(10).unwrap().tools.len(), 10);
    let refusal = linked(40).unwrap_err();
    assert_eq!((refusal.code(), &*refusal.message.args["values"]), ("openapi-too-large", "1000000"));
}
