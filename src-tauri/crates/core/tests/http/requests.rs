use serde_json::{Value, json};
use tooldesk_core::{
    Result,
    json::JsonText,
    model::{Auth, SecretKind, Tool, Toolset},
    platforms::PlatformId,
    signing::Preset,
    wire::{PreparedRequest, Secrets},
};

use crate::{body, header, prepare};

fn toolset() -> Toolset {
    Toolset { base_url: "https://api.example.com/v1/".to_owned(), ..Toolset::new("shop", PlatformId::Http) }
}

fn tool(url: &str, binding: Value) -> Tool {
    Tool { url: url.to_owned(), http: serde_json::from_value(binding).unwrap(), ..Tool::named("tool") }
}

fn send(url: &str, binding: Value, arguments: Value) -> Result<PreparedRequest> {
    let protected = SecretKind::Protected { instance: String::new(), key: "hidden".to_owned() };
    let secrets = Secrets::from([(SecretKind::Credential, "the key".into()), (protected, "a\"b&c".into())]);
    prepare(&toolset(), &tool(url, binding), &arguments, &secrets)
}

fn refusal(url: &str, binding: Value, arguments: Value) -> String {
    send(url, binding, arguments).err().expect("the call is refused").code().to_owned()
}

#[test]
fn styles_follow_the_table_in_the_openapi_specification() {
    let values = [json!("blue"), json!(["blue", "black"]), json!({"R": 100, "G": 200})];
    let table = [
        ("path", "simple", false, ["/blue", "/blue,black", "/R,100,G,200"]),
        ("path", "simple", true, ["/blue", "/blue,black", "/R=100,G=200"]),
        ("path", "label", false, ["/.blue", "/.blue,black", "/.R,100,G,200"]),
        ("path", "label", true, ["/.blue", "/.blue.black", "/.R=100.G=200"]),
        ("path", "matrix", false, ["/;c=blue", "/;c=blue,black", "/;c=R,100,G,200"]),
        ("path", "matrix", true, ["/;c=blue", "/;c=blue;c=black", "/;R=100;G=200"]),
        ("query", "form", false, ["/?c=blue", "/?c=blue,black", "/?c=R,100,G,200"]),
        ("query", "form", true, ["/?c=blue", "/?c=blue&c=black", "/?R=100&G=200"]),
        ("query", "spaceDelimited", false, ["/?c=blue", "/?c=blue%20black", "/?c=R%20100%20G%20200"]),
        ("query", "pipeDelimited", false, ["/?c=blue", "/?c=blue%7Cblack", "/?c=R%7C100%7CG%7C200"]),
        ("query", "deepObject", true, ["/?c=blue", "/?c%5B0%5D=blue&c%5B1%5D=black", "/?c%5BR%5D=100&c%5BG%5D=200"]),
    ];
    for (place, style, explode, expected) in table {
        for (value, expected) in values.iter().zip(expected) {
            let binding =
                json!({"method": "GET", "arguments": {"c": {"place": place, "style": style, "explode": explode}}});
            let prepared = send(if place == "path" { "/{c}" } else { "/" }, binding, json!({"c": value})).unwrap();
            assert_eq!(prepared.url.as_str(), format!("https://api.example.com/v1{expected}"), "{style} {explode}");
        }
    }
}

#[test]
fn unlisted_arguments_go_to_the_url_then_the_body_then_the_query() {
    let arguments: Value = serde_json::from_str(r#"{"id":9007199254740993,"price":1.10,"note":null}"#).unwrap();
    let posted = send("orders/{id}", json!({}), arguments.clone()).unwrap();
    assert_eq!(posted.url.as_str(), "https://api.example.com/v1/orders/9007199254740993");
    assert_eq!(body(&posted), r#"{"price":1.10,"note":null}"#);

    let got = send("http://localhost:1/o?v=2&id={id}", json!({"method": "get"}), arguments).unwrap();
    assert_eq!(got.url.as_str(), "http://localhost:1/o?v=2&id=9007199254740993&price=1.10");
    assert_eq!((got.shown.method.as_str(), body(&got), header(&got, "content-type")), ("GET", "", None));
}

#[test]
fn headers_cookies_forms_and_wire_names() {
    let binding = json!({
        "body": "form",
        "arguments": {
            "trace": {"place": "header", "name": "X-Trace"},
            "theme": {"place": "cookie"},
            "body_id": {"place": "body", "name": "id"},
            "card": {"place": "body", "style": "deepObject"},
        },
        "fixed": [{"place": "body", "name": "hidden"}, {"place": "header", "name": "Cookie", "value": "a=1"}],
    });
    let arguments =
        json!({"id": 1, "trace": [1, 2], "theme": "x; admin=1", "body_id": "é &", "card": {"n": 4}, "o": {"a": 1}});
    let prepared = send("/{id}", binding, arguments).unwrap();
    assert_eq!(header(&prepared, "x-trace"), Some("1,2"));
    assert_eq!(header(&prepared, "cookie"), Some("a=1; theme=x%3B%20admin%3D1"));
    assert_eq!(body(&prepared), "hidden=a%22b%26c&id=%C3%A9%20%26&card%5Bn%5D=4&o=%7B%22a%22%3A1%7D");
    assert!(prepared.shown.body.to_string().starts_with("hidden=[secret hidden]&"));
}

#[test]
fn one_argument_can_be_the_whole_body() {
    let whole = |kind: &str| json!({"body": kind, "arguments": {"all": {"place": "whole_body"}}});
    let list = send("/", whole("json"), json!({"all": [1, "a"], "dry": true})).unwrap();
    assert_eq!((body(&list), list.url.query()), (r#"[1,"a"]"#, Some("dry=true")));
    assert_eq!(body(&send("/", whole("text"), json!({"all": "<a/>"})).unwrap()), "<a/>");
    assert_eq!(body(&send("/", whole("form"), json!({"all": {"a": 1, "b": [2, 3]}})).unwrap()), "a=1&b=2&b=3");
    assert_eq!(body(&send("/", whole("json"), json!({})).unwrap()), "");
}

#[test]
fn an_argument_stays_data() {
    let prepared = send("/files/{name}/meta", json!({}), json!({"name": "../../admin?x=1#\\@evil.test"})).unwrap();
    assert_eq!(prepared.url.path(), "/v1/files/..%2F..%2Fadmin%3Fx%3D1%23%5C%40evil.test/meta");
    for name in ["..", ".", ""] {
        assert_eq!(refusal("/files/{name}", json!({}), json!({"name": name})), "http-path-argument-climbs");
    }
    assert_eq!(refusal("/{a}{b}", json!({}), json!({"a": ".", "b": "."})), "http-path-argument-climbs");
    let label = json!({"arguments": {"a": {"place": "path", "style": "label"}}});
    assert_eq!(refusal("/{a}", label, json!({"a": "."})), "http-path-argument-climbs");
    assert_eq!(refusal("/{a}", json!({}), json!({})), "http-path-argument-missing");
    for url in ["https://{a}.example.com/", "https://example.com{a}", "https:///{a}/x", "https://example.com:{a}/"] {
        assert_eq!(refusal(url, json!({}), json!({"a": "1"})), "http-host-template", "{url}");
    }

    let in_header = |name: &str| json!({"arguments": {"a": {"place": "header", "name": name}}});
    assert_eq!(refusal("/", in_header("X-A"), json!({"a": "1\r\nX-Admin: 1"})), "header-value-invalid");
    assert_eq!(refusal("/", in_header("Host"), json!({"a": "evil.test"})), "http-client-header");
    let get = json!({"method": "GET", "auth": {"type": "api_key_query", "name": "key"}});
    assert_eq!(refusal("/?role=user", get.clone(), json!({"filter": {"role": "admin"}})), "http-name-taken");
    assert_eq!(refusal("/", get, json!({"key": "other"})), "http-name-taken");
    let fixed = json!({"fixed": [{"place": "body", "name": "role", "value": "user"}]});
    assert_eq!(refusal("/", fixed, json!({"role": "admin"})), "http-name-taken");
}

#[test]
fn each_way_of_authenticating() {
    let with = |auth: Value| send("/?a=1", json!({"auth": auth}), json!({})).unwrap();
    assert_eq!(header(&with(json!({"type": "bearer"})), "authorization"), Some("Bearer the key"));
    assert_eq!(
        header(&with(json!({"type": "basic", "username": "me"})), "authorization"),
        Some("Basic bWU6dGhlIGtleQ==")
    );
    assert_eq!(header(&with(json!({"type": "api_key_header", "name": "X-Key"})), "x-key"), Some("the key"));
    assert_eq!(with(json!({"type": "api_key_query", "name": "k"})).url.query(), Some("a=1&k=the%20key"));

    assert_eq!(refusal("/", json!({"auth": {"type": "signature"}}), json!({})), "http-recipe-missing");
    let signing = Toolset { auth: Auth::Signature, signing: Some(Preset::Bridgemcp.recipe()), ..toolset() };
    let secrets = Secrets::from([(SecretKind::Signing, "key".into())]);
    let text = tool("/", json!({"body": "text", "arguments": {"t": {"place": "whole_body"}}}));
    let signed =
        prepare(&signing, &text, &json!({"t": "The quick brown fox jumps over the lazy dog"}), &secrets).unwrap();
    let known = "sha256=f7bc83f430538424b13298e6aa6fb143ef4d59a14946175997479dbc2d1a3cd8";
    assert_eq!(header(&signed, "x-bridge-signature"), Some(known));
}

#[test]
fn only_a_name_alone_in_double_braces_is_text() {
    let sent = send("/?v={{v}}&all={{a},{b}}&one=%7B{a}%7D", json!({"method": "GET"}), json!({"a": 1, "b": 2}));
    assert_eq!(sent.unwrap().url.as_str(), "https://api.example.com/v1/?v={{v}}&all={1,2}&one=%7B1%7D");
}

#[test]
fn what_cannot_be_sent_is_marked_and_refused() {
    let codes = |toolset: &Toolset, tool: Tool| {
        let tool = Tool { input_schema: JsonText::from(r#"{"properties":{"a":{}}}"#), ..tool };
        toolset.rules().check_tool(toolset, &tool).into_iter().map(|finding| finding.message.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(&toolset(), tool("/{a}", json!({}))), [""; 0]);
    assert_eq!(codes(&toolset(), tool("/{b}", json!({}))), ["http-url-undeclared"]);
    assert_eq!(codes(&toolset(), tool("/{{b}}", json!({}))), [""; 0]);
    assert_eq!(codes(&toolset(), tool("/{{a}}", json!({}))), ["http-url-doubled"]);
    assert_eq!(codes(&Toolset::new("bare", PlatformId::Http), tool("/", json!({}))), ["http-base-url-missing"]);
    assert_eq!(refusal("/", json!({"method": "GET / HTTP/1.1"}), json!({})), "http-method-invalid");
}

#[test]
fn the_base_urls_query_stays_a_query() {
    let toolset = Toolset { base_url: "https://a.test/v1/?v=2".to_owned(), ..toolset() };
    for (url, expected) in [("/x", "https://a.test/v1/x?v=2&n=1"), ("x?a=b", "https://a.test/v1/x?v=2&a=b&n=1")] {
        let sent = prepare(&toolset, &tool(url, json!({"method": "GET"})), &json!({"n": 1}), &Secrets::new()).unwrap();
        assert_eq!(sent.url.as_str(), expected);
    }
}

#[test]
fn a_fixed_value_can_fill_the_url_a_nested_member_or_the_whole_body() {
    let in_path = json!({"method": "GET", "fixed": [{"place": "path", "name": "bot", "value": "1:a"}]});
    let sent = send("/bot{bot}/{chat}", in_path.clone(), json!({"chat": "$!$0$!$"})).unwrap();
    assert_eq!(sent.url.path(), "/v1/bot1:a/%24%21%240%24%21%24");
    assert_eq!(refusal("/{bot}", in_path, json!({"bot": "mine"})), "http-name-taken");

    let nested = json!({"fixed": [
        {"place": "body", "name": "/login/password", "uid": "hidden"},
        {"place": "body", "name": "/lines/1/pin", "value": "1234", "json": true},
    ]});
    let sent = send("/", nested.clone(), json!({"login": {"user": "$!$0$!$"}, "lines": [{}, {"n": 2}]})).unwrap();
    assert_eq!(body(&sent), r#"{"login":{"password":"a\"b&c","user":"$!$0$!$"},"lines":[{},{"pin":1234,"n":2}]}"#);
    assert_eq!(body(&send("/", nested.clone(), json!({})).unwrap()), r#"{"login":{"password":"a\"b&c"}}"#);
    assert_eq!(refusal("/", nested, json!({"login": {"password": "mine"}})), "http-name-taken");

    let whole = json!({"body": "text", "fixed": [{"place": "whole_body", "name": "body", "value": "<a/>"}]});
    let sent = send("/", whole, json!({"q": 1})).unwrap();
    assert_eq!((body(&sent), sent.url.query()), ("<a/>", Some("q=1")));
}

#[test]
fn a_fixed_value_that_has_no_place_in_the_request_is_refused() {
    for (kind, place, code) in [
        ("json", "path", "http-not-in-url"),
        ("none", "body", "http-no-body"),
        ("none", "whole_body", "http-no-body"),
        ("text", "body", "http-text-member"),
    ] {
        let binding = json!({"body": kind, "fixed": [{"place": place, "name": "a", "value": "1"}]});
        assert_eq!(refusal("/", binding.clone(), json!({})), code);
        let found = toolset().rules().check_tool(&toolset(), &tool("/", binding));
        assert_eq!((found[0].message.code.as_ref(), found[0].field.as_deref()), (code, Some("http.fixed")));
    }
}
