//! A collection that is imported with environments and globals.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::Imported,
    import::{InputFile, read},
    variables::Scope,
};

use crate::{assert_only_in_secrets, body, header, replay, replay_at};

fn environment(name: &str, values: Value) -> Value {
    let entry = |(key, value): (&String, &Value)| json!({"key": key, "value": value, "enabled": true, "type": if key == "k" { "secret" } else { "default" }});
    let values: Vec<_> = values.as_object().unwrap().iter().map(entry).collect();
    let scope = if name == "Globals" { "globals" } else { "environment" };
    json!({"name": name, "values": values, "_postman_variable_scope": scope})
}

fn collection(auth: Value) -> Value {
    json!({"info": {"name": "Shop"}, "auth": auth, "variable": [{"key": "v", "value": "v1"}], "item": [
        {"name": "me", "request": {"method": "GET", "url": "{{base}}/{{v}}/me", "header": [{"key": "X-Org", "value": "{{org}}"}]}},
    ]})
}

fn bearer() -> Value {
    collection(json!({"type": "bearer", "bearer": {"token": "{{k}}"}}))
}

fn dev() -> Value {
    environment("Dev", json!({"base": "https://dev.test", "org": "a", "k": "canary-dev", "user": "ann"}))
}

fn import(documents: &[Value]) -> Imported {
    let texts: Vec<_> = documents.iter().map(Value::to_string).collect();
    let inputs: Vec<_> = texts.iter().map(|text| InputFile { name: "file.json", text }).collect();
    let imported = read(&inputs, None).unwrap().remove(0).imported;
    assert_only_in_secrets(&imported, "canary");
    imported
}

fn finding<'a>(imported: &'a Imported, code: &str, argument: &str) -> Option<&'a str> {
    imported.findings.iter().find(|it| it.message.code == code).map(|it| it.message.args[argument].as_str())
}

fn secrets(imported: &Imported) -> Vec<(&str, &str)> {
    let of_tools = imported.tools.iter().flat_map(|tool| &tool.secrets).map(|it| ("tool", it.value.expose()));
    let shared = imported.secrets.iter().map(|it| ("toolset", it.value.expose()));
    let of_environments = imported.environment_secrets.iter().map(|(name, it)| (name.as_str(), it.value.expose()));
    of_tools.chain(shared).chain(of_environments).collect()
}

#[test]
fn an_environment_wins_over_the_collection_and_that_over_the_globals() {
    let globals = environment("Globals", json!({"v": "v0", "org": "global", "base": "https://global.test"}));
    let staging = environment("Staging", json!({"base": "https://staging.test/api", "k": "canary-1"}));
    let imported = import(&[staging, bearer(), globals, environment("Other", json!({"x": "1"}))]);
    let sent = replay(&imported, 0);
    assert_eq!(sent.url.as_str(), "https://staging.test/api/v1/me");
    assert_eq!((header(&sent, "x-org"), header(&sent, "authorization")), (Some("global"), Some("Bearer canary-1")));
    assert_eq!((imported.toolset.environments.len(), imported.skipped.len()), (0, 0));
    assert_eq!(finding(&imported, "postman-environment-unrelated", "names"), Some("Other"));

    let newer = environment("Staging", json!({"base": "https://staging.test", "v": "v2", "k": "canary-2"}));
    let imported = import(&[bearer(), newer]);
    assert_eq!(imported.tools[0].entry.tool.url, "{{base}}/{{v}}/me");
    assert_eq!(replay(&imported, 0).url.as_str(), "https://staging.test/v2/me");
}

#[test]
fn several_become_the_toolsets_with_their_own_secrets() {
    let live = environment("Live", json!({"base": "https://live.test/eu", "org": "b", "k": "canary-live"}));
    let imported = import(&[bearer(), dev(), live]);
    for (environment, url, org) in [
        ("", "https://dev.test/v1/me", "a"),
        ("Dev", "https://dev.test/v1/me", "a"),
        ("Live", "https://live.test/eu/v1/me", "b"),
    ] {
        let sent = replay_at(&imported, 0, environment);
        assert_eq!((sent.url.as_str(), header(&sent, "x-org")), (url, Some(org)));
    }
    assert_eq!(Vec::from_iter(imported.toolset.environments[1].variables.keys()), ["base", "org"]);
    assert_eq!(secrets(&imported), [("toolset", "canary-dev"), ("Dev", "canary-dev"), ("Live", "canary-live")]);
    assert_eq!(finding(&imported, "postman-environment-differs", "name"), None);

    let lacking = environment("Live", json!({"base": "https://live.test", "k": "canary-live"}));
    assert_eq!(finding(&import(&[bearer(), dev(), lacking]), "postman-environment-differs", "name"), Some("Live"));
}

#[test]
fn each_request_goes_where_its_own_variables_say() {
    let body_of = json!({"mode": "raw", "raw": r#"{"note": "for {{user.name}}", "plain": "ann"}"#, "options": {"raw": {"language": "json"}}});
    let settings = json!({"grant_type": "client_credentials", "accessTokenUrl": "{{id}}/token", "clientId": "c", "clientSecret": "{{k}}"});
    let collection = json!({"info": {"name": "Shop"}, "item": [
        {"name": "a", "request": {"method": "POST", "url": "{{host}}/users/{{userId}}?by={{user.name}}", "body": body_of}},
        {"name": "b", "request": {"method": "GET", "url": "https://{{region}}.files.test/list"}},
        {"name": "c", "request": {"method": "GET", "url": "https://status.test/now", "auth": {"type": "oauth2", "oauth2": settings}}},
    ]});
    let values = |host, region, user, id| json!({"host": host, "region": region, "user.name": user, "userId": id, "id": format!("https://{region}.id.test"), "k": "canary-1"});
    let imported = import(&[
        collection,
        environment("Dev", values("localhost:3000", "eu", "ann", "1")),
        environment("Live", values("live.test", "us", "bob", "2")),
    ]);
    let sent = replay_at(&imported, 0, "Live");
    assert_eq!(sent.url.as_str(), "http://live.test/users/2?by=bob");
    assert_eq!(body(&sent), r#"{"note":"for bob","plain":"ann"}"#);
    assert_eq!(replay_at(&imported, 1, "Live").url.as_str(), "https://us.files.test/list");
    let live = Scope::new(&imported.toolset, imported.toolset.environments.last());
    assert_eq!(live.origins(Some(&imported.tools[2].entry.tool)), ["https://status.test", "https://us.id.test"]);
    assert_eq!(finding(&imported, "postman-environment-differs", "name"), None);
}

#[test]
fn a_number_in_a_body_and_a_segment_after_a_value_with_slashes_follow_the_environment() {
    let body_of =
        json!({"mode": "raw", "raw": r#"{"customer": {{customer}}}"#, "options": {"raw": {"language": "json"}}});
    let collection = json!({"info": {"name": "Shop"}, "variable": [{"key": "api", "value": "api/v1"}], "item": [
        {"name": "a", "request": {"method": "POST", "url": "{{base}}/x/{{api}}/{{org}}/orders", "body": body_of}},
    ]});
    let imported = import(&[
        collection,
        environment("Dev", json!({"base": "https://dev.test", "org": "a", "customer": "1"})),
        environment("Live", json!({"base": "https://live.test", "org": "b", "customer": "9007199254740993"})),
    ]);
    let sent = replay_at(&imported, 0, "Live");
    assert_eq!(sent.url.as_str(), "https://live.test/x/api/v1/b/orders");
    assert_eq!(body(&sent), r#"{"customer":9007199254740993}"#);
    assert_eq!(body(&replay(&imported, 0)), r#"{"customer":1}"#);
}

#[test]
fn a_key_that_only_one_environment_has_in_a_variable_is_in_none() {
    let key = "sk_live_canary4eC39HqLyjWDarjtT1zdp7dc";
    let live = environment("Live", json!({"base": "https://live.test", "org": key, "k": "canary-live"}));
    let imported = import(&[bearer(), dev(), live]);
    assert_eq!(finding(&imported, "postman-environment-differs", "name"), Some("Live"));
}

#[test]
fn one_without_a_secret_has_none_to_fall_back_on() {
    let imported =
        import(&[bearer(), dev(), environment("Live", json!({"base": "https://live.test", "org": "a", "k": ""}))]);
    assert_eq!(secrets(&imported), [("Dev", "canary-dev")]);
    assert_eq!(finding(&imported, "postman-environment-choose", "first"), Some("Dev"));
    assert_eq!(finding(&imported, "postman-environment-differs", "name"), None);
}

#[test]
fn one_that_variables_and_secrets_cannot_stand_for_is_left_out_with_the_reason() {
    let settings = json!({"grant_type": "client_credentials", "accessTokenUrl": "{{base}}/token", "clientId": "{{user}}", "clientSecret": "{{k}}"});
    let mut two_tokens = bearer();
    let auth = json!({"type": "bearer", "bearer": {"token": "canary-admin"}});
    two_tokens["item"]
        .as_array_mut()
        .unwrap()
        .push(json!({"request": {"method": "GET", "url": "{{base}}/a", "auth": auth}}));
    for (collection, base, reason) in [
        (bearer(), "", "host"),
        (collection(json!({"type": "oauth2", "oauth2": settings})), "https://live.test", "auth"),
        (two_tokens, "https://live.test", "secrets"),
    ] {
        let imported =
            import(&[collection, dev(), environment("Live", json!({"base": base, "org": "a", "k": "canary-live"}))]);
        assert_eq!(finding(&imported, "postman-environment-left-out", "reason"), Some(reason));
        assert!(imported.toolset.environments.is_empty() && secrets(&imported).iter().all(|it| it.1 != "canary-live"));
    }
}
