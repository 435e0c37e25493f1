use base64::{Engine, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;
use tooldesk_core::{
    model::SecretKind,
    wire::{HIDDEN, Masker, Secrets},
};

fn masker(secret: &str) -> Masker {
    Masker::new(&Secrets::from([(SecretKind::Credential, secret.into())]))
}

fn in_json(text: &str) -> String {
    let quoted = json!(text).to_string();
    quoted[1..quoted.len() - 1].to_owned()
}

/// Each spelling that a server's encoder might choose.
fn spellings(secret: &str) -> Vec<String> {
    let form: String = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let every_unit: String = secret.encode_utf16().map(|unit| format!("\\u{unit:04x}")).collect();
    vec![
        secret.to_owned(),
        in_json(secret),
        in_json(secret).replace('/', "\\/"),
        in_json(&in_json(secret)),
        in_json(&every_unit),
        every_unit,
        secret.bytes().map(|byte| format!("%{byte:02x}")).collect(),
        form.replace('+', "%20").replace('%', "%25"),
        form,
        BASE64_STANDARD.encode(secret),
        BASE64_STANDARD.encode(secret).replace('/', "\\/").replace('+', "\\u002B"),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_spelling_is_hidden_and_its_neighbours_stay(secret in r#"k[a-z0-9+/ "\\%&=я😀\n]{8,24}k"#) {
        let masker = masker(&secret);
        for spelling in spellings(&secret) {
            prop_assert_eq!(masker.mask(&format!("«{spelling}»")).into_owned(), format!("«{HIDDEN}»"));
        }
    }

    #[test]
    fn a_secret_inside_longer_base64_is_found(secret in "[ -~]{12,40}", before in "[a-z]{0,7}", after in "[a-z]{0,7}") {
        for engine in [BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD] {
            let encoded = engine.encode(format!("{before}{secret}{after}"));
            let masked = masker(&secret).mask(&encoded).into_owned();
            // Only the characters that the neighbours share in can remain.
            prop_assert!(masked.len() <= HIDDEN.len() + (before.len() + after.len()) * 4 / 3 + 8, "{masked}");
        }
    }

    #[test]
    fn other_text_is_untouched(text in r#"[a-f0-9u\\%"я]{0,60}"#) {
        prop_assert_eq!(masker("the-canary-secret").mask(&text).into_owned(), text);
    }
}

#[test]
fn a_short_secret_is_not_searched_for() {
    assert_eq!(masker("1234567").mask("order 1234567"), "order 1234567");
    assert_eq!(masker("12345678").mask("order 12345678, 12345678"), format!("order {HIDDEN}, {HIDDEN}"));
}

#[test]
fn a_padded_secret_is_found_trimmed() {
    assert_eq!(masker(" canary-4711 ").mask("key=canary-4711;"), format!("key={HIDDEN};"));
}

#[test]
fn the_token_inside_a_whole_header_value_is_hidden() {
    let basic = format!("Basic {}", BASE64_STANDARD.encode("canary-4711:"));
    for stored in ["Token canary-4711", "theme=dark; session=canary-4711", &basic] {
        assert_eq!(masker(stored).mask("dark canary-4711"), format!("dark {HIDDEN}"), "{stored}");
    }
}

#[test]
fn a_secret_deep_in_a_long_text_is_found_among_few_secrets_and_many() {
    let padding = "some other text, ".repeat(1000);
    for count in [1, 200] {
        let secrets: Vec<_> = (0..count).map(|number| format!("canary-{number:04}").into()).collect();
        let masker = Masker::new(secrets.iter().map(|secret| (&SecretKind::Credential, secret)));
        let text = format!("{padding}canary-{:04}{padding}", count - 1);
        assert!(masker.mask(&text) == format!("{padding}{HIDDEN}{padding}"), "among {count}");
    }
}
