//! Credentials in an import leave the definition, and the request stays the same.

use serde_json::{Value, json};
use tooldesk_core::{
    credentials::CredentialReason,
    formats::Imported,
    import::{InputFile, ValueFate, read_overruled},
    model::{Auth, CredentialRuling, Rulings},
};

use crate::{assert_only_in_secrets, body, header, import, replay, schema};

const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJlLW9mLXRlc3Q";
const TOKEN: &str = "q7Zr2LxV9mTb4KpW8sNc3HdY";

/// The key and the fate of each value that is not plainly ordinary.
fn notable(imported: &Imported) -> Vec<(&str, ValueFate)> {
    let all = imported.seen.iter().chain(imported.tools.iter().flat_map(|tool| &tool.seen));
    all.filter(|seen| seen.is_notable()).map(|seen| (seen.key.as_str(), seen.fate)).collect()
}

fn overruled(text: &str, rulings: &[(&str, CredentialRuling)]) -> Imported {
    let rulings: Rulings = rulings.iter().map(|(key, ruling)| (key.to_string(), *ruling)).collect();
    read_overruled(&[InputFile { name: "", text }], None, &rulings).unwrap().remove(0).imported
}

fn postman(variables: Value, request: Value) -> Imported {
    import(&json!({"info": {}, "variable": variables, "item": [{"request": request}]}).to_string())
}

#[test]
fn of_a_cookie_header_only_the_session_is_a_secret() {
    let cookies = "sid=s%3Acanary-1; user_id=48151623; consent=accepted; tz=Europe/Berlin";
    let imported = import(&format!("curl a.test -H 'Cookie: {cookies}'"));
    assert_eq!(notable(&imported), [("cookie:sid", ValueFate::Secret)]);
    assert_eq!(Vec::from_iter(imported.tools[0].secrets.iter().map(|it| it.value.expose())), ["s%3Acanary-1"]);
    assert_eq!(header(&replay(&imported, 0), "cookie"), Some(cookies));
    assert_eq!(notable(&import("curl a.test -b 'tz=UTC; lang=en'")), []);
}

#[test]
fn a_credential_is_found_wherever_it_stands() {
    for (command, key, sent) in [
        (format!("-u {TOKEN} a.test"), "header:authorization", "Basic cTdacjJMeFY5bVRiNEtwVzhzTmMzSGRZOg=="),
        (format!("-u {TOKEN}:pass a.test"), "user:username", "Basic cTdacjJMeFY5bVRiNEtwVzhzTmMzSGRZOnBhc3M="),
        (format!("'a.test?sv=1&sig={TOKEN}'"), "query:sig", TOKEN),
        (format!("a.test -H 'X-Ctx: {JWT}'"), "header:x-ctx", JWT),
        (format!("a.test/services/T01AB/B02CD/{TOKEN}"), "path:/services/_/_/*", "/services/T01AB/B02CD/q7Zr2"),
        (format!("a.test/bot1234567:AAbbccdd{TOKEN}/getMe"), "path:/*", "/bot1234567:AAbbccddq7Zr2"),
        (format!("'a.test/x;jsessionid={TOKEN}'"), "path:/*", "/x;jsessionid=q7Zr2"),
        ("a.test/rest/1/x8k2m9q4w7e1r5t3/crm.lead.list".to_owned(), "path:/rest/1/*", "/1/x8k2m9q4w7e1r5t3/"),
        (format!(r#"a.test -d '{{"rows":[["{JWT}",1],[2]]}}'"#), "body:/rows/0", r#"",1],[2]]}"#),
        (format!("a.test -d 'user=anna&ctx={JWT}'"), "body:ctx", JWT),
        (format!(r#"a.test -d '[{{"n":1,"who":{{"token":"{TOKEN}"}}}}]'"#), "body:/0/who/token", TOKEN),
        (format!(r#"a.test -d '{{"keys":["{JWT}",2]}}'"#), "body:keys", JWT),
        (format!("a.test -d '<a><Password>{TOKEN}</Password></a>'"), "body:body", TOKEN),
    ] {
        let imported = import(&format!("curl {command}"));
        assert_eq!(notable(&imported)[0], (key, ValueFate::Secret), "{command}");
        [TOKEN, JWT].into_iter().for_each(|value| assert_only_in_secrets(&imported, value));
        let request = replay(&imported, 0);
        assert!(format!("{} {:?} {}", request.url, request.headers, body(&request)).contains(sent), "{command}");
    }
    assert_eq!(import("curl -u anna a.test").toolset.auth, Auth::Basic { username: "anna".to_owned() });
}

#[test]
fn a_nested_credential_leaves_the_schema_and_its_neighbours_stay() {
    let imported = import(r#"curl a.test -d '{"auth":{"password":"canary","user":"anna"},"n":1}'"#);
    let expected =
        json!({"type": "object", "properties": {"user": {"type": "string"}}, "examples": [{"user": "anna"}]});
    assert_eq!(schema(&imported, 0)["properties"]["auth"], expected);
    assert_eq!(body(&replay(&imported, 0)), r#"{"auth":{"password":"canary","user":"anna"},"n":1}"#);
}

#[test]
fn a_secret_variable_is_a_secret_wherever_it_is_used() {
    let variables =
        json!([{"key": "k", "value": "canary", "type": "secret"}, {"key": "n", "value": "902", "type": "secret"}]);
    let basic = json!({"type": "basic", "basic": {"username": "{{k}}", "password": "pass"}});
    let imported = postman(
        variables,
        json!({
            "method": "POST", "url": "https://a.test/{{k}}/x?q=a-{{k}}", "auth": basic,
            "header": [{"key": "Cookie", "value": "a=x{{k}}; b=1"}],
            "body": {"mode": "raw", "raw": r#"{"a":{"b":"{{k}}"},"pin":{{n}}}"#},
        }),
    );
    assert_only_in_secrets(&imported, "canary");
    assert_only_in_secrets(&imported, "902");
    let sent = replay(&imported, 0);
    assert_eq!(
        (sent.url.as_str(), body(&sent)),
        ("https://a.test/canary/x?q=a-canary", r#"{"a":{"b":"canary"},"pin":902}"#)
    );
    assert_eq!(header(&sent, "authorization"), Some("Basic Y2FuYXJ5OnBhc3M="));
    assert_eq!(header(&sent, "cookie"), Some("a=xcanary; b=1"));
}

#[test]
fn a_repeat_of_a_credential_is_one_too_but_a_word_is_not() {
    let imported =
        import("curl a.test/password/forgot -u me:password -H 'X-Api-Key: canary-123' -d 'note=see canary-123'");
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(imported.tools[0].entry.tool.url, "http://a.test/password/forgot");
}

#[test]
fn openapi_keeps_credentials_out_of_servers_defaults_and_examples() {
    let parameters = json!([
        {"name": "X-Ctx", "in": "header", "schema": {"type": "string", "default": JWT}},
        {"name": "ref", "in": "query", "example": "main", "schema": {"type": "string"}},
        {"name": "as", "in": "query", "example": format!("{JWT}x"), "schema": {"type": "string"}},
    ]);
    let document = json!({
        "openapi": "3.1.0",
        "servers": [{"url": "https://a.test/hook/{key}/v1", "variables": {"key": {"default": TOKEN}}}],
        "paths": {"/x": {"get": {"description": format!("Try {JWT} first"), "parameters": parameters}}},
    });
    let imported = import(&document.to_string());
    [TOKEN, JWT].into_iter().for_each(|value| assert_only_in_secrets(&imported, value));
    assert_eq!(
        schema(&imported, 0)["properties"],
        json!({"ref": {"type": "string", "examples": ["main"]}, "as": {"type": "string"}})
    );
    let sent = replay(&imported, 0);
    assert_eq!((sent.url.path(), header(&sent, "x-ctx")), (format!("/hook/{TOKEN}/v1/x").as_str(), Some(JWT)));
}

#[test]
fn a_password_in_an_openapi_server_is_its_authentication() {
    let document =
        json!({"openapi": "3.1.0", "servers": [{"url": "https://me:canary@a.test"}], "paths": {"/x": {"get": {}}}});
    let imported = import(&document.to_string());
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(header(&replay(&imported, 0), "authorization"), Some("Basic bWU6Y2FuYXJ5"));
}

#[test]
fn a_request_with_hundreds_of_credentials_is_skipped() {
    let body: Value = (0..1000).map(|number| json!({"token": format!("canary-{number}")})).collect();
    let imported = import(&format!("curl a.test -d '{body}'"));
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(imported.skipped[0].reason.code, "formats-too-many-credentials");
}

#[test]
fn a_vendors_list_loses_a_credential_in_an_example() {
    let imported = import(&json!([{"name": "f", "input_schema": {"properties": {"a": {"default": JWT}}}}]).to_string());
    assert_eq!(
        (notable(&imported), schema(&imported, 0)),
        (vec![("example:a", ValueFate::Dropped)], json!({"properties": {"a": {}}}))
    );
}

#[test]
fn a_toolset_file_keeps_its_own_cases_and_a_webhooks_url() {
    let file = |platform: &str| {
        let tool = json!({"name": "t", "url": format!("https://a.test/hook/{TOKEN}"), "cases": [{"name": "c", "arguments": {"a": JWT}}]});
        import(&json!({"tooldesk": 1, "name": "s", "platform": platform, "tools": [tool]}).to_string())
    };
    assert_eq!(notable(&file("http")), [("path:/hook/*", ValueFate::Secret), ("case:a", ValueFate::Stays)]);
    assert_eq!(notable(&file("senler")), [("path:/hook/*", ValueFate::Stays), ("case:a", ValueFate::Stays)]);
    let server = import("tooldesk: 1\nname: s\nplatform: mcp\nbase_url: https://a.test/mcp?api_key=canary");
    assert_only_in_secrets(&server, "canary");
    assert_eq!(server.toolset.auth, Auth::ApiKeyQuery { name: "api_key".to_owned() });
}

#[test]
fn the_user_overrules_it_both_ways_and_the_request_stays_the_same() {
    let command = "curl 'a.test/t/acme/x?sig=v2' -H 'Authorization: Bearer demo' -H 'X-Tenant: canary'";
    let rulings = [
        ("sig", CredentialRuling::Ordinary),
        ("header:authorization", CredentialRuling::Ordinary),
        ("X-Tenant", CredentialRuling::Secret),
        ("path:/t/*/x", CredentialRuling::Secret),
    ];
    let (usual, imported) = (import(command), overruled(command, &rulings));
    assert_eq!(
        usual.tools[0].seen.iter().find(|seen| seen.name == "sig").unwrap().reason,
        Some(CredentialReason::Name)
    );
    assert_eq!(schema(&imported, 0)["properties"]["sig"]["examples"], json!(["v2"]));
    assert_eq!((&imported.toolset.auth, imported.secrets.len()), (&Auth::None, 0));
    ["canary", "acme"].into_iter().for_each(|value| assert_only_in_secrets(&imported, value));
    let [usual, sent] = [usual, imported].map(|it| replay(&it, 0));
    assert_eq!((&usual.url, usual.headers.len()), (&sent.url, sent.headers.len()));
    assert!(usual.headers.iter().all(|header| sent.headers.contains(header)));
}

#[test]
fn a_credential_in_an_oauth_url_is_listed() {
    let flow = json!({"tokenUrl": format!("https://id:canary@a.test/token?api_key={TOKEN}"), "scopes": {}});
    let schemes = json!({"o": {"type": "oauth2", "flows": {"clientCredentials": flow}}});
    let paths = json!({"/a": {"get": {"security": [{"o": []}]}}});
    let document = json!({"openapi": "3.1.0", "paths": paths, "components": {"securitySchemes": schemes}});
    let imported = import(&document.to_string());
    assert_only_in_secrets(&imported, "canary");
    assert_eq!(notable(&imported), [("user:token_url", ValueFate::Dropped), ("query:api_key", ValueFate::Stays)]);
}
