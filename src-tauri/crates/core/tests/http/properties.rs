//! Whatever a reader is given, it returns; and whatever it imports, compiles.

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use serde_json::{Value, json};
use tooldesk_core::{
    diagnosis::{CapturedRequest, diagnose},
    formats::{curl, openapi, postman},
    model::{Language, Tool, Toolset},
    platforms::PlatformId,
    wire::Secrets,
};

use crate::{assert_schemas_compile, bundle, openapi::assert_round_trips, prepare};

/// Words of a format, split at single spaces.
fn word(words: &'static str) -> impl Strategy<Value = String> + Clone {
    select(words.split(' ').map(str::to_owned).collect::<Vec<_>>())
}

fn tree(keys: &'static str, texts: &'static str) -> impl Strategy<Value = Value> {
    let scalars = vec![json!(null), json!(true), json!(false), json!(0), json!(-1.5), json!({}), json!([])];
    prop_oneof![select(scalars), word(texts).prop_map(Value::from)].prop_recursive(5, 40, 4, move |inner| {
        prop_oneof![
            1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from),
            3 => prop::collection::vec((word(keys), inner), 0..5).prop_map(Value::from_iter),
        ]
    })
}

fn any_schema() -> impl Strategy<Value = Value> {
    tree(
        "$ref $ref type properties properties items allOf oneOf anyOf not required nullable enum const pattern minimum \
         exclusiveMinimum maxLength readOnly additionalProperties example examples $id $defs description a id",
        "#/components/schemas/A #/components/schemas/B #/components/schemas/B/properties/a # #/x object string array a ( é",
    )
}

fn pasted(words: &'static str) -> impl Strategy<Value = String> {
    let piece = prop_oneof![4 => word(words), 2 => Just(" ".to_owned()), 1 => ".{0,3}"];
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn openapi_schemas_compile_and_round_trip(
        schemas in [any_schema(), any_schema(), any_schema(), any_schema()],
        place in word("path query header cookie"),
        style in word("form label deepObject none"),
        media_type in word("application/json application/x-www-form-urlencoded text/xml multipart/mixed */*"),
    ) {
        let [a, b, parameter, body] = schemas;
        let operation = json!({
            "parameters": [{"name": "id", "in": place, "style": style, "schema": parameter}],
            "requestBody": {"content": {media_type: {"schema": body}}},
        });
        let document = json!({"openapi": "3.0.0", "paths": {"/{id}": {"post": operation}}, "components": {"schemas": {"A": a, "B": b}}});
        let imported = openapi::read(&document, Language::En).unwrap();
        prop_assert_eq!(imported.tools.len() + imported.skipped.len(), 1);
        assert_schemas_compile(&imported);
        assert_round_trips(&bundle(&imported));
    }

    #[test]
    fn openapi_of_any_shape(item in tree(
        "get post parameters requestBody content application/json schema name in $ref servers url security encoding x-tooldesk-fixed",
        "path query a #/paths/~1a # //{a} https://é@ {",
    ), own in any::<bool>()) {
        let mut document = json!({"openapi": "3.1", "servers": item["servers"], "paths": {"/a": item, "/{": {"get": item}}});
        if own {
            document["x-tooldesk"] = 1.into();
        }
        let imported = openapi::read(&document, Language::En).unwrap();
        assert_schemas_compile(&imported);
        openapi::write(&bundle(&imported)).unwrap();
    }

    #[test]
    fn postman_of_any_shape(mut request in tree(
        "item request url raw host path query variable header body mode urlencoded graphql auth type basic key value disabled",
        "raw urlencoded graphql basic a {{a}} {{a}}/:a?a={{b}} https://é:@{{ {\"a\":{{a}},\"é\":\"\\\"{{a}}\"} [ Authorization",
    )) {
        if request.is_object() {
            request["method"] = "POST".into();
        }
        let collection = json!({"info": {}, "variable": [{"key": "a", "value": "{{a}}é"}], "item": [{"request": request}, request]});
        assert_schemas_compile(&postman::read(&collection, Language::En).unwrap());
    }

    #[test]
    fn curl_of_any_shape(rest in pasted("' \" $' \\ \\x \\u ^ ^\" \n $( ) ${ } $A -d -H -u -X -é --json @ http://a/ a=b & {\"a\": 1} : curl ` `\" $env: @' @\" <<E E | %é% \"\" -F a=@b;type= -T -G --next {a,b} é > rem")) {
        for start in ["curl", "curl.exe", "$a = 1\ncurl"] {
            if let Ok(imported) = curl::read(&format!("{start} {rest}"), Language::En) {
                assert_schemas_compile(&imported);
            }
        }
    }

    #[test]
    fn request_files_of_any_shape(rest in pasted("\n \n\n \r\n ### # // @name @a=é {{a}} < > {% %} GET GRAPHQL /é?é http://a/ HTTP/1.1 Host:é Content-Length:1 Content-Type:multipart/form-data;boundary=b --b {\"a\":1} &")) {
        for start in ["POST /a HTTP/1.1\n", "###\nPOST http://a/"] {
            if let Ok((_, imported)) = tooldesk_core::formats::read(&format!("{start}{rest}")) {
                assert_schemas_compile(&imported);
            }
        }
    }

    #[test]
    fn captures_of_any_shape(rest in pasted("\n \r\n Content-Length:3\n Transfer-Encoding:chunked\n é ffffffffffffffff 2\n 0\n X-Id:é\n {\"a\":1}")) {
        let text = format!("POST /é HTTP/2\nX-Signature: t=1790000000,v1={}\n{rest}", "a".repeat(64));
        if let Ok(capture) = CapturedRequest::parse(&text) && rest.len() % 16 == 0 {
            prop_assert!(diagnose(&capture, &Toolset::default(), None, &"secret".into(), None).recipe.is_none());
        }
    }

    #[test]
    fn no_argument_leaves_its_place(value in pasted(". .. / \\ % %2e ? # & = @ : \n \t"), style in word("simple label matrix json")) {
        let binding = json!({"method": "GET", "arguments": {"a": {"place": "path", "style": style}}});
        let tool = Tool { url: "https://a.test/x/{a}/y".into(), http: serde_json::from_value(binding).unwrap(), ..Tool::default() };
        if let Ok(sent) = prepare(&Toolset::new("", PlatformId::Http), &tool, &json!({"a": value, "q": value}), &Secrets::new()) {
            let segments: Vec<_> = sent.url.path_segments().unwrap().collect();
            prop_assert_eq!((sent.url.host_str(), segments.len(), segments[0], segments[2]), (Some("a.test"), 3, "x", "y"));
            prop_assert_eq!(Vec::from_iter(sent.url.query_pairs()), [("q".into(), value.into())]);
        }
    }
}
