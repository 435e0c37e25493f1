//! HAR, `.http` files and raw captures.

use serde_json::{Value, json};
use tooldesk_core::{
    formats::{self, Format, Imported},
    import::{InputFile, read, worth_reading},
    limits,
    model::BodyKind,
};

use crate::{assert_only_in_secrets, body, header, import, replay, schema};

fn har(entries: impl IntoIterator<Item = Value>) -> String {
    let creator = json!({"name": "Firefox", "version": "133.0"});
    json!({"log": {"version": "1.2", "creator": creator, "entries": Vec::from_iter(entries)}}).to_string()
}

fn call(method: &str, url: &str) -> Value {
    let response = json!({"status": 200, "content": {"mimeType": "application/json"}});
    json!({"request": {"method": method, "url": url, "headers": null}, "response": response})
}

fn urls(imported: &Imported) -> Vec<&str> {
    imported.tools.iter().map(|tool| tool.entry.tool.url.as_str()).collect()
}

#[test]
fn each_is_recognised_by_its_own_marks() {
    let format = |text: &str| formats::read(text).ok().map(|(format, _)| format);
    for (text, expected) in [
        ("@host = https://a.test\n\nGET {{host}}/orders\nAccept: application/json", Format::HttpFile),
        ("GET https://a.test/orders", Format::HttpFile),
        ("### One\nhttps://a.test/orders", Format::HttpFile),
        ("GET /a HTTP/1.1\nHost: a.test\n\n###\nGET /b HTTP/1.1\nHost: a.test", Format::HttpFile),
        ("###\ncurl https://a.test/a\n\n###\nGET https://a.test/b", Format::HttpFile),
        ("Send this:\n```http\nGET /a HTTP/1.1\nHost: a.test\n```\n```json\n{\"id\": 1}\n```", Format::Capture),
        ("\u{feff}GET /a HTTP/2\r\nhost: a.test\r\n\r\n", Format::Capture),
        ("### Orders\ncurl https://a.test/a", Format::Curl),
        ("// saved\n{'log': {'entries': [{'request': {'method': 'GET', 'url': 'https://a.test/a'}},]}}", Format::Har),
    ] {
        assert_eq!(format(text), Some(expected), "{text}");
    }
    for text in ["https://a.test/openapi.json", "Get the key first.", "get /a: one", r#"{"log": {"entries": [1]}}"#] {
        assert!(!matches!(format(text), Some(Format::Har | Format::HttpFile | Format::Capture)), "{text}");
    }
    let names = ["a.har", "b.HTTP", "c.rest", "d.txt"].map(str::to_owned);
    assert_eq!(worth_reading(names.to_vec()), names[..3]);
}

#[test]
fn the_ids_in_a_path_are_arguments_and_its_versions_and_keys_are_not() {
    let paths = [
        "/api/2/categories/7/items/3fa85f64-5717-4562-b3fc-2c963f66afa6",
        "/api/2/categories/8/items/0b0e2a52-1f0d-4b53-9a52-6f3f6f6f1a11",
        "/v2/oauth2/2024-05-01/orders/A-1042",
        "/rest/1/x8k2m9q4w7e1r5t3/leads",
        "/bucket?acl",
        "/bucket?tagging",
    ];
    let imported = import(&har(paths.map(|path| call("GET", &format!("https://a.test{path}")))));
    let expected = [
        "/api/2/categories/{category_id}/items/{item_id}",
        "/v2/oauth2/2024-05-01/orders/{order_id}",
        "/rest/1/{url_token}/leads",
        "/bucket?acl",
        "/bucket?tagging",
    ];
    assert_eq!(urls(&imported), expected.map(|path| format!("https://a.test{path}")));
    assert_eq!(replay(&imported, 0).url.path(), paths[1]);
    assert_only_in_secrets(&imported, "x8k2m9q4w7e1r5t3");
}

#[test]
fn a_session_is_one_secret_and_is_sent_with_each_call() {
    let visit = |path: &str| {
        let mut entry = call("POST", &format!("https://a.test/{path}"));
        entry["request"]["cookies"] = json!([{"name": "_ga", "value": "1"}, {"name": "sid", "value": "canary-1"}]);
        entry["request"]["headers"] =
            json!([{"name": "Origin", "value": "https://a.test"}, {"name": "DNT", "value": "1"}]);
        let params = json!([{"name": "note", "value": "a b"}]);
        entry["request"]["queryString"] = params.clone();
        entry["request"]["postData"] = json!({"mimeType": "application/x-www-form-urlencoded", "params": params});
        entry
    };
    let imported = import(&har(["a", "b"].map(visit)));
    assert_only_in_secrets(&imported, "canary");
    assert_eq!((imported.secrets.len(), imported.tools[0].secrets.len()), (1, 0));
    let sent = replay(&imported, 1);
    assert_eq!(
        ["cookie", "origin", "dnt"].map(|name| header(&sent, name)),
        [Some("sid=canary-1"), Some("https://a.test"), None]
    );
    assert_eq!((sent.url.query(), body(&sent)), (Some("note=a%20b"), "note=a%20b"));
}

#[test]
fn a_recorded_upload_takes_a_file() {
    let mut form = call("POST", "https://a.test/form");
    let params = json!([{"name": "doc", "fileName": "a.pdf", "contentType": "application/pdf"}]);
    form["request"]["postData"] = json!({"mimeType": "multipart/form-data; boundary=x", "params": params});
    let mut whole = call("PUT", "https://a.test/whole");
    whole["request"]["headers"] = json!([{"name": "Content-Type", "value": "image/png"}]);
    whole["request"]["bodySize"] = 512.into();
    let imported = import(&har([form, whole]));
    assert_eq!([0, 1].map(|at| imported.tools[at].entry.tool.http.body), [BodyKind::Multipart, BodyKind::Binary]);
    assert_eq!(schema(&imported, 0)["properties"]["doc"]["format"], "binary");
}

#[test]
fn a_record_may_have_more_values_than_a_document() {
    let entry = call("GET", "https://a.test/orders/1").to_string();
    let stack = "1, ".repeat(limits::VALUES);
    let text = format!(r#"{{"log": {{"entries": [{entry}, {{"_initiator": [{stack}1], {}]}}}}"#, &entry[1..]);
    assert_eq!(urls(&import(&text)), ["https://a.test/orders/{order_id}"]);
}

#[test]
fn what_cannot_be_read_names_its_cause() {
    let page = json!({"request": {"method": "GET", "url": "https://a.test/logo.png"}});
    for (text, code) in [
        (har([page]).as_str(), "har-no-calls"),
        (r#"{"log": {"entries": [{"request": "#, "json-unfinished"),
        ("POST https://a.test/a\n{\"a\": 1}", "http-file-not-a-header"),
        ("GET https://a.test/a\n\n##\nGET https://a.test/b", "http-file-not-separated"),
        ("@a = 1\norders", "http-file-no-request"),
    ] {
        assert_eq!(formats::read(text).unwrap_err().code(), code, "{text}");
    }
}

#[test]
fn a_variable_holds_until_it_is_defined_again() {
    let imported = import("GET {{host}}/a\n\n###\n@host = https://a.test\n###\n@host = https://b.test\nGET {{host}}/b");
    assert_eq!(
        [0, 1].map(|index| crate::replay(&imported, index).url.to_string()),
        ["https://a.test/a", "https://b.test/b"]
    );
    assert_eq!(imported.tools[1].tags, ["b.test"]);
}

#[test]
fn a_capture_is_sent_as_it_was_taken() {
    let head =
        "PUT /a?b=1 HTTP/1.1\r\nHost: localhost:3000\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked";
    let imported =
        import(&format!("{head}\r\n\r\n5\r\n{{\"n\":\r\n5\r\n1.50}}\r\n0\r\n\r\nHTTP/1.1 200 OK\r\n\r\nfine"));
    let sent = replay(&imported, 0);
    assert_eq!((sent.url.as_str(), body(&sent)), ("http://localhost:3000/a?b=1", r#"{"n":1.50}"#));
    let hostless = import("GET /a HTTP/1.1");
    assert_eq!((urls(&hostless), &*hostless.findings[0].message.code), (vec!["/a"], "http-import-host-unknown"));
}

#[test]
fn an_editors_environments_fill_the_variables_and_its_private_values_are_secrets() {
    let public =
        r#"{"$shared": {"v": "v2"}, "dev": {"host": "https://dev.a.test"}, "live": {"host": "https://a.test"}}"#;
    let inputs = [
        InputFile { name: "a.http", text: "GET {{host}}/{{v}}/orders\nX-Shop: {{shop}}" },
        InputFile { name: "http-client.env.json", text: public },
        InputFile {
            name: "http-client.private.env.json",
            text: r#"{"dev": {"shop": "canary"}, "live": {"shop": "canary2"}}"#,
        },
    ];
    let imported = read(&inputs, None).unwrap().remove(0).imported;
    assert_only_in_secrets(&imported, "canary");
    let sent = replay(&imported, 0);
    assert_eq!((sent.url.as_str(), header(&sent, "x-shop")), ("https://dev.a.test/v2/orders", Some("canary")));
    assert_eq!(Vec::from_iter(imported.toolset.environments.iter().map(|it| &*it.name)), ["dev", "live"]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let capture = "POST /a HTTP/1.1\nHost: a.test\n\n{\"n\":1}";
    let mut entry = call(" post ", "https://a.test/a");
    (entry["request"]["postData"], entry["response"]["status"]) = (json!({"text": "{\"n\":1}"}), "200".into());
    let file = "###\rPOST\u{a0}https://a.test/a\r\r{\"n\":1}".to_owned();
    for text in [capture.replace('\n', "\r"), capture.replace("\n\n", "\n  \n"), file, har([entry])] {
        let sent = replay(&import(&text), 0);
        assert_eq!((&*sent.shown.method, sent.url.as_str(), body(&sent)), ("POST", "https://a.test/a", r#"{"n":1}"#));
    }
}

#[test]
fn what_is_commented_out_is_no_description() {
    let imported = import(
        "# Lists orders: newest first\n# Authorization: Bearer canary\n// admin password: canary\n# Cookie: a=canary\n\
         # curl -u ann:canary https://a.test\n# {\"pin\": \"canary\"}\n# Accept-Language: ru\nGET https://a.test/a # all",
    );
    assert_eq!(imported.tools[0].entry.tool.description.en, "Lists orders: newest first");
    assert_eq!(urls(&imported), ["https://a.test/a"]);
}

#[test]
fn a_query_is_the_urls_own_and_what_is_only_listed() {
    let mut entry = call("GET", "https://a.test/a?f%5Bx%5D=1&g%5Bx%5D=2&a+b=3");
    let listed = [("f%5Bx%5D", "1"), ("g[x]", "2"), ("a b", "3"), ("more", "4")];
    entry["request"]["queryString"] =
        listed.iter().map(|(name, value)| json!({"name": name, "value": value})).collect();
    let sent = replay(&import(&har([entry])), 0);
    let pairs = Vec::from_iter(sent.url.query_pairs().map(|(name, value)| format!("{name}={value}")));
    assert_eq!(pairs, ["f[x]=1", "g[x]=2", "a b=3", "more=4"]);
}
