//! What each version of OpenAPI describes is what the tool takes and sends.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::{Imported, ImportedTool, openapi},
    model::{Auth, BodyKind, Grant, HttpStyle, Language, OAuth},
    schema::Validator,
    wire::{PreparedRequest, Secrets},
};

use crate::{
    assert_schemas_compile, body, bundle,
    corpora::Corpus,
    header, import,
    openapi::{assert_round_trips, posting, read, to},
    prepare, schema,
};

fn from_corpus(name: &str) -> Imported {
    import(&Corpus::Own.samples(&["openapi"]).into_iter().find(|sample| sample.file.contains(name)).unwrap().text)
}

fn tool<'a>(imported: &'a Imported, name: &str) -> &'a ImportedTool {
    imported.tools.iter().find(|tool| tool.entry.tool.name == name).unwrap()
}

/// As `serve` judges a model's arguments.
fn takes(tool: &ImportedTool, arguments: &Value) -> bool {
    let schema = tool.entry.tool.input_schema.parse().unwrap();
    let validator = Validator::new(&schema).unwrap();
    validator.accepts(arguments) && validator.undeclared(&schema, arguments).is_empty()
}

#[track_caller]
fn send(imported: &Imported, name: &str, arguments: Value) -> PreparedRequest {
    let found = tool(imported, name);
    assert!(takes(found, &arguments), "{}", found.entry.tool.input_schema.0);
    let mut tool = found.entry.tool.clone();
    tool.http.auth = Some(Auth::None);
    prepare(&imported.toolset, &tool, &arguments, &Secrets::new()).unwrap()
}

fn codes(findings: &[tooldesk_core::Finding]) -> Vec<&str> {
    findings.iter().map(|finding| &*finding.message.code).collect()
}

/// The same for what was imported, and for that exported and imported again.
fn both_ways(imported: Imported) -> [Imported; 2] {
    [assert_round_trips(&bundle(&imported)), imported]
}

#[test]
fn swagger_parameters_are_sent_in_their_collection_formats() {
    for kennel in both_ways(from_corpus("kennel")) {
        let two = json!(["a", "b"]);
        let arguments = json!({"csv": two, "ssv": two, "tsv": two, "pipes": two, "multi": two, "flags": two});
        let sent = send(&kennel, "listUsingGET", arguments);
        let expected = "https://api.kennel.test/v2/pets?csv=a,b&ssv=a%20b&tsv=a%09b&pipes=a%7Cb&multi=a&multi=b";
        assert_eq!((sent.url.as_str(), header(&sent, "flags")), (expected, Some("a|b")));
        assert!(!takes(tool(&kennel, "listUsingGET"), &json!({"multi": ["c"]})));
        assert_eq!(send(&kennel, "listUsingGET_1", json!({})).url.as_str(), "http://api.kennel.test/v2/owners");
    }
}

#[test]
fn swagger_bodies_are_json_forms_and_files() {
    for kennel in both_ways(from_corpus("kennel")) {
        let cat = json!({"name": "Tom", "kind": "Cat", "chip": null, "lives": 9, "friend": {"name": "Rex", "kind": "Dog", "tricks": []}});
        assert_eq!(body(&send(&kennel, "addPetUsingPOST", cat.clone())), cat.to_string());
        assert!(!takes(tool(&kennel, "addPetUsingPOST"), &json!({"name": "Tom", "kind": "Cat", "lives": 10})));
        let form = send(&kennel, "renamePetUsingPOST", json!({"id": 1, "name": "A B", "aliases": ["x", "y"]}));
        assert_eq!(body(&form), "name=A%20B&aliases=x,y");
        assert!(!takes(tool(&kennel, "renamePetUsingPOST"), &json!({"id": 0, "name": "A"})));
        let upload = send(&kennel, "uploadPhotoUsingPUT", json!({"id": 1, "photo": "data:image/png;name=a.png,PNG"}));
        assert!(body(&upload).contains("name=\"photo\"; filename=\"a.png\"\r\nContent-Type: image/png\r\n\r\nPNG\r\n"));
    }
}

#[test]
fn swagger_security_is_one_oauth_with_the_scopes_that_are_needed() {
    let kennel = from_corpus("kennel");
    let token_url = "https://api.kennel.test/oauth/token".to_owned();
    let oauth = OAuth { token_url, scopes: vec!["read".into(), "write".into()], ..OAuth::default() };
    assert_eq!(codes(&kennel.findings), ["openapi-schemes-unused"]);
    for kennel in both_ways(kennel) {
        assert_eq!(kennel.toolset.auth, Auth::Oauth2(oauth.clone().into()));
        let own: Vec<_> = kennel.tools.iter().filter_map(|tool| tool.entry.tool.http.auth.clone()).collect();
        assert_eq!(own, [Auth::Basic { username: String::new() }]);
    }
}

#[test]
fn the_methods_and_places_of_3_2_are_sent() {
    for archive in both_ways(from_corpus("archive")) {
        let search = send(&archive, "search_records", json!({"text": "a", "shelf": {"room": "east"}}));
        assert_eq!((search.shown.method.as_str(), body(&search)), ("QUERY", r#"{"text":"a","shelf":{"room":"east"}}"#));
        assert!(!takes(tool(&archive, "search_records"), &json!({"text": "a", "shelf": {"room": "north"}})));
        assert_eq!(send(&archive, "purge_records", json!({})).shown.method, "PURGE");

        let list = send(&archive, "list_records", json!({"year": 1950, "shelves": ["a", "b"], "view": "a/b==; x=1"}));
        assert_eq!(list.url.as_str(), "https://archive.test/v1/records?year=1950&shelves=a,b");
        assert_eq!(header(&list, "cookie"), Some("view=a/b==%3B%20x=1"));
        assert_eq!(header(&list, "accept"), Some("application/vnd.archive+json"));
        let count = send(&archive, "count_records", json!({"where": {"text": "a"}}));
        assert_eq!(count.url.as_str(), "https://archive.test/stats/count?%7B%22text%22%3A%22a%22%7D");

        let lines = send(&archive, "load_records", json!({"body": "{}\n{}\n"}));
        assert_eq!((header(&lines, "content-type"), body(&lines)), (Some("application/jsonl"), "{}\n{}\n"));
        let pdf = send(&archive, "replace_scan", json!({"id": "1", "body": "data:;base64,JVBERg=="}));
        assert_eq!((header(&pdf, "content-type"), body(&pdf)), (Some("application/pdf"), "%PDF"));
        let scans =
            json!({"id": "1", "pages": ["1", "2"], "cover": "data:image/jpeg;name=c.jpg,3", "record": {"title": "t"}});
        let scans = send(&archive, "add_scans", scans);
        let types = body(&scans).lines().filter_map(|line| line.strip_prefix("Content-Type: "));
        assert_eq!(Vec::from_iter(types), ["image/png", "image/png", "image/jpeg", "application/json"]);
    }
}

#[test]
fn what_3_2_has_and_a_tool_cannot_is_reported() {
    let archive = from_corpus("archive");
    assert_eq!(codes(&archive.findings), ["openapi-flows-unknown", "openapi-webhooks"]);
    assert!(archive.toolset.environments.iter().any(|it| !it.base_url.is_empty()));
    assert_eq!((&archive.toolset.auth, archive.toolset.environments[0].name.as_str()), (&Auth::Bearer, "sandbox"));
    assert_eq!(tool(&archive, "search_records").tags, ["records", "content"]);
    assert_eq!(tool(&archive, "search_records").findings, []);
    let expected = ["openapi-not-in-path", "openapi-allow-reserved", "openapi-part-headers"];
    assert_eq!(codes(&tool(&archive, "add_scans").findings), expected);
}

#[test]
fn files_are_found_as_each_generation_of_fastapi_writes_them() {
    let marks = [json!({"format": "binary"}), json!({"contentMediaType": "application/octet-stream"})];
    for mut file in marks {
        file["type"] = "string".into();
        let properties = json!({
            "one": file,
            "maybe": {"anyOf": [file, {"type": "null"}], "description": "A cover."},
            "many": {"anyOf": [{"type": "array", "items": file}, {"type": "null"}]},
            "encoded": {"type": "string", "contentMediaType": "image/png", "contentEncoding": "base64"},
            "note": {"type": "string"},
        });
        let taking = |name: &str, schema| json!({"post": {"requestBody": {"content": {name: {"schema": schema}}}}});
        let paths = json!({"/a": taking("multipart/form-data", to("Body")), "/b": taking("*/*", file)});
        for imported in both_ways(read(paths, json!({"schemas": {"Body": {"properties": properties}}}))) {
            let placed = &imported.tools[0].entry.tool.http.arguments;
            let files = placed.iter().filter(|(_, it)| it.style == Some(HttpStyle::File)).map(|(name, _)| name);
            assert_eq!(Vec::from_iter(files), ["one", "maybe", "many"]);
            let arguments = &schema(&imported, 0)["properties"];
            assert!(arguments["maybe"]["description"].as_str().unwrap().starts_with("A cover. The file's content"));
            assert_eq!(arguments["many"]["items"]["format"], "binary");
            assert_eq!(imported.tools[1].entry.tool.http.body, BodyKind::Binary);
        }
    }
}

#[test]
fn a_body_with_a_file_is_multipart_though_json_is_offered() {
    let media = json!({"schema": {"properties": {"photo": {"type": "string", "format": "binary"}}}});
    let content = json!({"application/json": media, "multipart/form-data": media});
    let imported = read(json!({"/": {"post": {"requestBody": {"content": content}}}}), json!({}));
    assert_eq!(imported.tools[0].entry.tool.http.body, BodyKind::Multipart);
}

#[test]
fn an_optional_body_is_left_out_or_given_whole() {
    let object = json!({"required": ["id", "name"], "properties": {"id": {}, "name": {}, "note": {}}});
    let item =
        json!({"post": {"operationId": "a", "requestBody": {"content": {"application/json": {"schema": object}}}}});
    for imported in both_ways(read(json!({"/{id}": item}), json!({}))) {
        let bare = send(&imported, "a", json!({"id": "1"}));
        assert_eq!((body(&bare), header(&bare, "content-type")), ("", None));
        assert_eq!(
            body(&send(&imported, "a", json!({"id": "1", "body_id": 2, "name": "n"}))),
            r#"{"id":2,"name":"n"}"#
        );
        for partly in [json!({"id": "1", "note": ""}), json!({"id": "1", "name": ""}), json!({"id": "1", "body_id": 2})]
        {
            assert!(!takes(&imported.tools[0], &partly), "{partly}");
        }
    }
}

#[test]
fn what_the_api_takes_the_tool_takes() {
    let closed = |name: &str| json!({"type": "object", "properties": {name: {}}, "additionalProperties": false});
    let pet = |member: &str| json!({"type": "object", "properties": {"kind": {"type": "string"}, member: {"type": "boolean"}}});
    let mut derived = closed("b");
    derived["allOf"] = json!([to("Closed")]);
    let schemas = json!({
        "Closed": closed("a"),
        "Derived": derived,
        "Cat": pet("purrs"),
        "Dog": pet("barks"),
        "Name": {"type": "string"},
        "Saved": {"required": ["id"], "properties": {"id": {"readOnly": true}, "name": {}}},
    });
    let tagged =
        json!({"oneOf": [to("Cat"), to("Dog")], "discriminator": {"propertyName": "kind", "mapping": {"cat": "Cat"}}});
    let date = |format: &str| json!({"type": "string", "format": format});
    let cases = [
        (json!({"allOf": [to("Closed"), closed("b")]}), json!({"a": 1, "b": 1}), json!({"c": 1})),
        (to("Derived"), json!({"a": 1, "b": 1}), json!({"c": 1})),
        (json!({"properties": {"b": {}}, "oneOf": [to("Closed")]}), json!({"a": 1, "b": 1}), json!({"c": 1})),
        (json!({"allOf": [to("Closed")], "nullable": true}), Value::Null, json!({"b": 1})),
        (tagged.clone(), json!({"kind": "cat", "purrs": true}), json!({"kind": 1})),
        (json!({"oneOf": [date("date"), date("date-time")]}), json!("2020-01-01"), json!(1)),
        (json!({"oneOf": [to("Saved"), {"required": ["name"]}]}), json!({"name": "a"}), json!({"other": 1})),
        (json!({"oneOf": [{"required": ["a"]}, {"required": ["b"]}]}), json!({"a": 1}), json!({"a": 1, "b": 1})),
        (json!({"$ref": to("Name")["$ref"], "type": "object", "nullable": true}), json!("a"), json!(1)),
        (json!({"type": "string", "enum": [1, true]}), json!("1"), json!("2")),
        (json!({"type": "string", "pattern": "/^a+$/u"}), json!("aa"), json!("b")),
        (json!({"type": "string", "pattern": "^(?!x)[\\w-.]+\\u00e9\\/$"}), json!("a-.é/"), json!("xé/")),
        (json!({"type": "string", "format": "email"}), json!("a@b"), json!(1)),
        (json!({"type": "number", "multipleOf": 0.01}), json!(19.99), json!(0.001)),
        (json!({"dependencies": {"a": ["b"]}}), json!({"a": 1, "b": 1}), json!({"a": 1})),
    ];
    for (member, valid, invalid) in cases {
        let imported = read(json!({"/": posting(json!({"properties": {"it": member}}))}), json!({"schemas": schemas}));
        let verdicts = [valid, invalid].map(|value| takes(&imported.tools[0], &json!({ "it": value })));
        assert_eq!((verdicts, &imported.tools[0].findings[..]), ([true, false], &[][..]), "{}", schema(&imported, 0));
        assert_round_trips(&bundle(&imported));
    }
    let imported = read(json!({"/": posting(tagged)}), json!({"schemas": schemas}));
    let branches = &schema(&imported, 0)["properties"]["body"]["anyOf"];
    assert_eq!([&branches[0]["description"], &branches[1]["description"]], ["(kind: \"cat\")", "(kind: \"Dog\")"]);
}

#[test]
fn odd_parameters_and_members_are_carried() {
    let mut item = posting(json!({"required": ["unlisted"], "properties": {"a": {}}}));
    item["post"]["parameters"] = json!([
        {"name": "verbose", "in": "query", "allowEmptyValue": true, "schema": {"type": "boolean"}},
        {"name": "limit", "in": "Query", "type": "integer"},
        {"name": "Accept", "in": "header", "schema": {"enum": ["text/csv", "application/json"]}},
        {"name": "Content-Type", "in": "header", "required": true, "schema": {"default": "application/json"}},
    ]);
    item["requestBody"] = json!({"content": {}});
    let paths = json!({"/a": item, "/b": {"$ref": "#/paths/~1a", "get": {}}});
    let imported = read(paths, json!({}));
    assert_eq!(imported.findings[0].message.args["names"], "/a: requestBody, /b: requestBody");
    let sent = send(&imported, "post_a", json!({"verbose": "", "Accept": "text/csv", "unlisted": 1}));
    assert_eq!(
        (sent.url.query(), header(&sent, "accept"), body(&sent)),
        (Some("verbose="), Some("text/csv"), r#"{"unlisted":1}"#)
    );
    assert!(!takes(&imported.tools[0], &json!({"limit": "a", "unlisted": 1})));
    assert_eq!(Vec::from_iter(imported.tools.iter().map(|it| &it.entry.tool.name)), ["post_a", "get_b", "post_b"]);
}

#[test]
fn each_oauth_flow_is_filled_in_or_reported() {
    let with = |server: &str, scheme: Value| {
        let paths = json!({"/a": {"get": {"security": [{"key": [], "o": ["read"]}]}}});
        let schemes = json!({"o": scheme, "key": {"type": "apiKey", "in": "header", "name": "X-Key"}});
        let document = json!({"openapi": "3.1.0", "servers": [{"url": server}], "paths": paths, "components": {"securitySchemes": schemes}});
        let imported = openapi::read(&document, Language::En).unwrap();
        assert_schemas_compile(&imported);
        assert_eq!(imported.tools[0].entry.tool.http.fixed[0].name, "X-Key");
        assert_eq!(assert_round_trips(&bundle(&imported)).toolset.auth, imported.toolset.auth);
        imported
    };
    let oauth = |server: &str, flows: Value| match with(server, json!({"type": "oauth2", "flows": flows})).toolset.auth
    {
        Auth::Oauth2(oauth) => (oauth.grant(), oauth.token_url, oauth.authorize_url),
        other => panic!("{other:?}"),
    };
    let password = json!({"password": {"tokenUrl": "token"}});
    for (server, token_url) in [("https://a.test/v1", "https://a.test/v1/token"), ("/v1", "/v1/token"), ("", "token")] {
        assert_eq!(oauth(server, password.clone()), (Grant::Password, token_url.to_owned(), String::new()));
    }
    let code = json!({"tokenUrl": "/token", "authorizationUrl": "https://id.test/in", "scopes": {"read": ""}});
    let both =
        |scopes| json!({"authorizationCode": code, "clientCredentials": {"tokenUrl": "/token", "scopes": scopes}});
    assert_eq!(oauth("https://a.test/v1", both(json!({"read": ""}))).0, Grant::ClientCredentials);
    let expected = (Grant::AuthorizationCode, "https://a.test/token".to_owned(), "https://id.test/in".to_owned());
    assert_eq!(oauth("https://a.test/v1", both(json!({}))), expected);

    let implicit = json!({"type": "oauth2", "flows": {"implicit": {"authorizationUrl": "/in"}}});
    let open_id = json!({"type": "openIdConnect", "openIdConnectUrl": "/.well-known/openid-configuration"});
    for (scheme, code) in [(implicit, "openapi-flows-unknown"), (open_id, "openapi-openid")] {
        let imported = with("https://a.test", scheme);
        assert_eq!((codes(&imported.findings), &imported.toolset.auth), (vec![code], &Auth::Bearer));
    }
}

#[test]
fn an_export_keeps_the_oauth_settings_that_openapi_has_no_place_for() {
    let mut first = bundle(&from_corpus("kennel"));
    let Auth::Oauth2(oauth) = &mut first.toolset.auth else { panic!("{:?}", first.toolset.auth) };
    (oauth.client_id, oauth.client_in_body, oauth.token_url) = ("shop".into(), true, "token".into());
    oauth.parameters.insert("audience".into(), "pets".into());
    assert_eq!(assert_round_trips(&first).toolset.auth, first.toolset.auth);
    let document = openapi::write(&first).unwrap().document;
    assert_eq!(document["paths"]["/pets"]["get"]["security"], json!([{"oauth2": ["read", "write"]}]));
}
