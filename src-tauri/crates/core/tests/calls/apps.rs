use serde_json::json;
use tooldesk_core::apps::{AppResource, MIME_TYPE};

use super::*;

const URI: &str = "ui://shop/slots";

fn read(change: impl FnOnce(&mut Value)) -> AppResource {
    let mut entry = json!({"uri": URI, "mimeType": MIME_TYPE, "text": "<!DOCTYPE html><p>Hi"});
    change(&mut entry);
    AppResource::read(URI, &json!({"contents": [entry]}))
}

#[test]
fn each_breach_of_the_contract_is_named() {
    assert_eq!(read(|_| {}).findings, []);
    for (key, value, code, shown) in [
        ("uri", json!("https://shop"), "app-other-uri", false),
        ("mimeType", json!("text/html; profile=mcp-app"), "app-mime-type", false),
        ("text", json!(null), "app-no-html", false),
        ("text", json!("<p>Hi"), "app-fragment", true),
    ] {
        let resource = read(|entry| entry[key] = value);
        assert_eq!((codes(&resource.findings), resource.can_be_shown()), (vec![code], shown));
    }
    assert_eq!(codes(&AppResource::read(URI, &json!([])).findings), ["app-no-contents"]);
}

#[test]
fn the_policy_allows_declared_plain_origins_and_nothing_else() {
    assert!(read(|_| {}).policy.contains("connect-src 'none'; frame-src 'none'"));
    let refused = json!([
        "*",
        "https:",
        "https://*.example.com",
        "https://a.example;script-src",
        "https://a.example 'unsafe-eval'",
        "https://a.example/path",
        "ipc://localhost",
        "http://ipc.localhost",
        "http://169.254.169.254",
        7
    ]);
    let csp =
        json!({"connectDomains": ["https://API.example.com/", "wss://live.example.com"], "resourceDomains": refused});
    let resource = read(|entry| entry["_meta"] = json!({"ui": {"csp": csp}}));
    assert_eq!(resource.origins, ["https://api.example.com", "wss://live.example.com"]);
    assert!(resource.policy.contains("script-src 'unsafe-inline'; "), "{}", resource.policy);
    assert!(resource.policy.contains("connect-src https://api.example.com wss://live.example.com; "));
    assert_eq!(codes(&resource.findings).iter().filter(|code| **code == "app-domain-dropped").count(), 10);
}
