use std::{env, fs};

use serde_json::{Map, Value, json};
use tooldesk_core::{
    chat::{Asked, Inquiry, Offer, TokenUsage},
    export::{ExportOutput, export},
    json::JsonText,
    model::{CallResult, Language, ModelApi, Secret, SecretKind},
    platforms::PlatformId,
    wire::Masker,
};

use crate::{Bench, KEY, NOW, body_of, offer, reply, sample, shop};

/// `scripts/check-vendors models` holds these files against the vendors' SDKs. `UPDATE_SAMPLES=1` rewrites the requests.
#[test]
fn the_first_request_and_the_follow_up_are_the_samples() {
    for api in ModelApi::ALL {
        let bench = Bench::new(api);
        let asked = bench.asked(reply(200, fs::read_to_string(sample(&format!("{}.reply.json", api.name()))).unwrap()));
        let stored = serde_json::from_str(&serde_json::to_string(&asked).unwrap()).unwrap();
        let Asked::Chose { choice } = stored else { panic!("{asked:?}") };
        assert_eq!((&*choice.text, choice.time_ms), ("Let me look.", 12.5));
        assert_eq!(choice.usage, Some(TokenUsage { input: 120, output: 12 }));
        assert_eq!(choice.calls[0].tool.as_ref().unwrap().file_id, "lookup_order");
        assert_eq!(choice.calls[0].arguments.as_str(), r#"{"id":12345678901234567890123}"#);
        assert!(choice.calls.iter().all(|call| call.problems.is_empty()), "{:?}", choice.calls);

        let results = [Some(CallResult::success(r#"{"status":"shipped"}"#)), Some(CallResult::failure("HTTP 500"))];
        let follow_up = Inquiry::follow_up(&bench.model, &bench.offer, &choice, &results).unwrap();
        let written = format!("{:#}\n", json!({"first": body_of(&bench.inquiry()), "follow_up": body_of(&follow_up)}));
        let path = sample(&format!("{}.requests.json", api.name()));
        if env::var_os("UPDATE_SAMPLES").is_some() {
            fs::write(&path, &written).unwrap();
        }
        assert_eq!(written, fs::read_to_string(path).unwrap());
    }
}

#[test]
fn the_key_is_in_one_header_and_only_on_the_wire() {
    let expected = [
        ("/v1/chat/completions", "Authorization"),
        ("/v1/messages", "Authorization"),
        ("/v1/models/test-model:generateContent", "X-Goog-Api-Key"),
    ];
    for (api, (path, name)) in ModelApi::ALL.into_iter().zip(expected) {
        let mut bench = Bench::new(api);
        let prepared = bench.inquiry().request(NOW).unwrap();
        assert_eq!((prepared.url.path(), prepared.url.query()), (path, None));
        let with_key = prepared.headers.iter().filter(|header| header.value.contains(KEY));
        assert_eq!(Vec::from_iter(with_key.map(|header| &header.name)), [name]);
        assert!(!format!("{:?}", prepared.shown).contains(KEY));
        bench.model.key = None;
        assert!(!bench.inquiry().request(NOW).unwrap().shown.has_header(name));
    }
}

#[test]
fn the_definitions_are_the_export_and_each_change_is_reported() {
    for api in ModelApi::ALL {
        let ExportOutput::Text(exported) = export(shop(), api.name().parse().unwrap(), false).unwrap().output else {
            panic!()
        };
        let offer = offer(api, &shop(), None);
        assert_eq!(offer.json(), serde_json::from_str::<Value>(&exported).unwrap().to_string());
        let warnings = offer.findings().iter().filter(|it| it.tool.as_deref() == Some("catalog.search"));
        let codes = Vec::from_iter(warnings.map(|finding| &*finding.message.code));
        assert_eq!(codes.contains(&"formats-renamed"), api != ModelApi::Gemini);
        assert_eq!(codes.contains(&"lint-fix-argument-name"), api != ModelApi::Openai);
        assert!(offer.findings().iter().all(|finding| finding.tool.is_some()), "{:?}", offer.findings());
    }
}

#[test]
fn a_platform_decides_the_names_and_the_language_unless_one_is_asked_for() {
    let written = |platform, language| {
        let mut shop = shop();
        shop.toolset.platform = platform;
        offer(ModelApi::Anthropic, &shop, language).json().to_owned()
    };
    assert!(written(PlatformId::Http, None).contains("Gets an order."));
    let russian = written(PlatformId::Http, Some(Language::Ru));
    assert!(russian.contains("Находит заказ.") && russian.contains("Searches the catalogue."));
    assert!(written(PlatformId::Senler, None).contains("Находит заказ."));
    assert!(written(PlatformId::Senler, Some(Language::En)).contains("Gets an order."));
    assert!(!written(PlatformId::Drupal, None).contains(r#""name":"get_order""#));
}

#[test]
fn nothing_is_offered_without_tools_or_with_a_secret_in_one() {
    let mut shop = shop();
    shop.tools[1].tool.description.en = format!("Use {KEY}.");
    let masker = Masker::new([(&SecretKind::Credential, &Secret::from(KEY))]);
    let error = |count| {
        let tools = shop.tools.iter().take(count).map(|entry| (None, entry.clone().into()));
        Offer::new(ModelApi::Openai, &shop.toolset, tools, None, &masker).err().unwrap()
    };
    assert_eq!(error(1).code(), "chat-no-tools");
    assert_eq!((error(2).code(), error(2).field.as_deref()), ("chat-secret-in-tool", Some("description")));
}

#[test]
fn more_renamed_arguments_than_a_report_lists_are_all_mapped_back() {
    let (mut shop, mut bench) = (shop(), Bench::new(ModelApi::Anthropic));
    let properties = Map::from_iter((0..150).map(|at| (format!("filter[{at}]"), json!({"type": "string"}))));
    shop.tools[3].tool.input_schema = JsonText::compact(&json!({"type": "object", "properties": properties}));
    bench.offer = offer(ModelApi::Anthropic, &shop, None);
    let call = json!({"type": "tool_use", "id": "1", "name": "ping", "input": {"filter_149": "a"}});
    assert_eq!(bench.choice(json!({"content": [call]})).calls[0].arguments.as_str(), r#"{"filter[149]":"a"}"#);
}
