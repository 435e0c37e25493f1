use serde_json::{Value, json};
use tooldesk_core::{
    formats::Imported,
    model::SecretKind,
    wire::{PreparedRequest, Secrets},
};

use crate::{assert_only_in_secrets, assert_schemas_compile, body, header, import, prepare};

/// With the file's secrets, and these for what it lacks.
fn send(imported: &Imported, index: usize, arguments: Value, set: &[(SecretKind, &str)]) -> PreparedRequest {
    let tool = &imported.tools[index];
    let mut secrets: Secrets = tool.secrets.iter().map(|found| (found.kind.clone(), found.value.clone())).collect();
    secrets.extend(set.iter().map(|(kind, value)| (kind.clone(), (*value).into())));
    prepare(&imported.toolset, &tool.entry.tool, &arguments, &secrets).unwrap()
}

#[test]
fn a_tool_node_sends_what_it_sets_and_what_the_model_gives() {
    let imported = import(include_str!("../formats/samples/n8n/agent.json"));
    assert_schemas_compile(&imported);
    assert_only_in_secrets(&imported, "canary");

    let found = send(&imported, 0, json!({"customer": "c 1", "status": "open"}), &[]);
    assert_eq!(found.url.as_str(), "https://shop.example.com/customers/c%201/orders?v=2&sort=newest&status=open");
    assert_eq!((header(&found, "x-api-key"), header(&found, "authorization")), (Some("canary-key-123"), None));

    let tenant = SecretKind::Protected { instance: String::new(), key: "tenant".to_owned() };
    let arguments = json!({"order": "A-1", "amount": 5, "note": {"by": "agent", "text": "late"}});
    let refund = send(&imported, 1, arguments, &[(tenant, "acme"), (SecretKind::Credential, "t")]);
    assert_eq!(refund.url.path(), "/orders/A-1/refunds");
    assert_eq!(body(&refund), r#"{"tenant":"acme","notify":true,"sum":5,"note":{"by":"agent","text":"late"}}"#);
}

#[test]
fn placeholders_that_multiply_a_description_are_refused() {
    let definitions = json!({"values": [{"name": "a", "description": "x".repeat(100_000)}]});
    let parameters =
        json!({"url": format!("https://a.test{}", "/{a}".repeat(1000)), "placeholderDefinitions": definitions});
    let node = json!({"name": "a", "type": "@n8n/n8n-nodes-langchain.toolHttpRequest", "parameters": parameters});
    assert_eq!(import(&node.to_string()).skipped[0].reason.code, "http-import-too-many");
}

fn posting(url: &str, body: &str) -> String {
    let parameters = json!({"method": "POST", "url": url, "sendBody": true, "specifyBody": "json", "jsonBody": body});
    json!({"name": "post", "type": "n8n-nodes-base.httpRequestTool", "parameters": parameters}).to_string()
}

#[test]
fn a_credential_beside_the_models_value_is_a_secret() {
    let json = r#"={"a": {"b": {"password": "canary", "q": "{{ $fromAI('q') }}"}},
        "list": [{"api_key": "canary2", "r": "{{ $fromAI('r') }}"}]}"#;
    let imported = import(&posting("https://a.test", json));
    assert_only_in_secrets(&imported, "canary");
    let sent = send(&imported, 0, json!({"a": {"b": {"q": "1"}}, "list": [{"r": "2"}]}), &[]);
    let wanted = json!({"a": {"b": {"password": "canary", "q": "1"}}, "list": [{"api_key": "canary2", "r": "2"}]});
    assert_eq!(body(&sent).parse::<Value>().unwrap(), wanted);
}

#[test]
fn what_the_model_gives_is_never_taken_for_the_workflows() {
    let url = "=https://a.test/{{ encodeURIComponent($fromAI('id')) }}";
    let escaped = import(&posting(url, r#"={"q": {{ JSON.stringify($fromAI('q', 'Words')) }} }"#));
    let sent = send(&escaped, 0, json!({"id": "a b", "q": "c"}), &[]);
    assert_eq!((sent.url.path(), body(&sent)), ("/a%20b", r#"{"q":"c"}"#));

    let whole = import(&posting("https://a.test", "={{ $fromAI('JSON', 'The order', 'string') }}"));
    assert_eq!(crate::schema(&whole, 0)["properties"]["body"], json!({"type": "object", "description": "The order"}));

    let reworked = posting("https://a.test", r#"={"q": "{{ $fromAI('q').trim() }}"}"#);
    assert_eq!(tooldesk_core::formats::read(&reworked).unwrap().1.skipped[0].reason.code, "n8n-computed-setting");
}
