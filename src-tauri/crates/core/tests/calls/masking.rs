use base64::{Engine, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tooldesk_core::{
    model::{Block, Call, CallResult, Run, SecretKind},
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
        secret.chars().map(|letter| format!("&#x{:X};", u32::from(letter))).collect(),
        in_json(&secret.replace('&', "&amp;").replace('"', "&quot;").replace('/', "&#47;").replace('+', "&plus;")),
        hex::encode(secret),
        BASE64_STANDARD.encode(secret),
        BASE64_STANDARD.encode(secret).replace('/', "\\/").replace('+', "\\u002B"),
    ]
}

#[test]
fn a_text_that_is_searched_on_two_threads_is_masked_to_its_last_byte() {
    let (secret, filling) = ("k7+x/Q 2\"z&9k", "«line of a log» ".repeat(30_000));
    let text = format!("{}{filling}{secret}", spellings(secret).join("«»"));
    let expected = format!("{}{filling}{HIDDEN}", vec![HIDDEN; spellings(secret).len()].join("«»"));
    assert!(masker(secret).mask(&text) == expected);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_spelling_is_hidden_and_its_neighbours_stay(secret in r#"k7[a-z0-9+/ "\\%&=я😀\n]{8,24}k"#) {
        let masker = masker(&secret);
        for spelling in spellings(&secret) {
            prop_assert_eq!(masker.mask(&format!("«{spelling}»")).into_owned(), format!("«{HIDDEN}»"));
        }
    }

    #[test]
    fn a_secret_inside_longer_base64_is_found(secret in "k7[ -~]{10,40}k", before in "[a-z]{0,7}", after in "[a-z]{0,7}") {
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
fn a_weak_secret_is_hidden_only_where_it_stands_alone() {
    for (secret, text, masked) in [
        (
            "12345678",
            "12345678, 1234567890, 012345678, 12345678.5, 7-12345678.",
            "#, 1234567890, 012345678, 12345678.5, 7-12345678.",
        ),
        (
            "Acme Holdings",
            "Beta Holdings, Acme, Acme Holdings, Acme Holdingsworth",
            "Beta Holdings, Acme, #, Acme Holdingsworth",
        ),
        ("pw1", "pw12 ?key=pw1&x=%70w1 密码是pw1了", "pw12 ?key=#&x=# 密码是#了"),
        ("кот", "кот, котёл", "#, котёл"),
        ("secret", "a secret, a #", "a #, a #"),
    ] {
        assert_eq!(masker(secret).mask(&text.replace('#', HIDDEN)), masked.replace('#', HIDDEN));
    }
}

#[test]
fn a_short_password_is_hidden_in_its_basic_header() {
    for (user, password) in [("u", "p"), ("bob", "pw1"), ("alice", "hunter2"), ("администратор", "пароль")]
    {
        let pair = BASE64_STANDARD.encode(format!("{user}:{password}"));
        assert_eq!(masker(password).mask(&format!("Got Basic {pair}.")), format!("Got Basic {HIDDEN}."));
    }
}

#[test]
fn masked_json_is_json_in_a_string_and_in_a_stream_too() {
    let inner = json!({"pin": 12345678, "next": 1234567890}).to_string();
    let text = json!({"pin": 12345678, "content": inner}).to_string();
    let inner = json!({"pin": HIDDEN, "next": 1234567890}).to_string();
    let masked = json!({"pin": HIDDEN, "content": inner}).to_string();
    assert_eq!(masker("12345678").mask(&text), masked);
    let stream = |json| format!("id: 1\r\ndata: {json}\r\n\r\ndata: {json}\n");
    assert_eq!(masker("12345678").mask(&stream(&text)), stream(&masked));

    // The `n` belongs to an escape, and the key names a field.
    assert_eq!(masker("note").mask(r#"{"note": "a\note"}"#), r#"{"note": "a\note"}"#);
    let account = r#"{"id":7,"key":"canary-4711"}"#;
    assert_eq!(masker(account).mask(&format!("[{account},7]")), json!([{"id": HIDDEN, "key": HIDDEN}, 7]).to_string());
    assert_eq!(masker(r"canary\t4711").mask(r#"["canary\t4711"]"#), json!([HIDDEN]).to_string());
}

#[test]
fn only_the_credential_in_a_cookie_is_hidden() {
    let masker = masker("sid=9f8e7d6c5b4a3210; user_id=48151623; consent=accepted; tz=Europe/Berlin");
    let reply = |sid| json!({"user": 48151623, "state": "accepted", "tz": "Europe/Berlin", "sid": sid}).to_string();
    assert_eq!(masker.mask(&reply("9f8e7d6c5b4a3210")), reply(HIDDEN));
}

#[test]
fn a_definition_may_hold_an_ordinary_word_that_is_a_secret() {
    for (secret, is_found) in [
        ("password", false),
        ("Acme Holdings", false),
        ("1234", false),
        ("12345678", true),
        ("hunter22", true),
        ("xKqZpLmw", true),
    ] {
        assert_eq!(masker(secret).for_definitions().finds_secret(&format!("/{secret}/forgot")), is_found, "{secret}");
    }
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

#[test]
fn audio_and_files_stay_base64_or_are_left_out() {
    let masked = |secret: &str, block: &Value| {
        let result = CallResult { blocks: Block::of_result(&json!({"content": [block]})), ..CallResult::default() };
        let call = Call { id: String::new(), tool: String::new(), arguments: "{}".into(), result: Some(result) };
        let mut run = Run { calls: vec![call], ..Run::default() };
        masker(secret).mask_run(&mut run);
        run.calls[0].result.as_ref().unwrap().to_mcp()["content"][0].take()
    };
    let audio = |data: &str| json!({"type": "audio", "mimeType": "audio/wav", "data": data});
    let file = |uri: &str, blob: &str| json!({"type": "resource", "resource": {"uri": uri, "blob": blob}});
    let holding = BASE64_STANDARD.encode("Use key-4711-canary here");
    for block in [audio(&holding), file("a:b", &holding)] {
        assert_eq!(masked("key-4711-canary", &block), json!({"type": "text", "text": HIDDEN}));
    }
    assert_eq!(masked("pw1", &audio("AA/pw1+A")), audio("AA/pw1+A"));
    assert_eq!(masked("pw1", &file("a:pw1", "AA/pw1+A")), file(&format!("a:{HIDDEN}"), "AA/pw1+A"));
}

#[test]
fn base64_that_is_wrapped_into_lines_gives_no_secret_away() {
    let secret = "sk_live_Zq7Xw9k3Jv5Hn8Lm2Pb6Rt4";
    for (before, line_end) in (0..60).flat_map(|before| [(before, "\n"), (before, "\r\n")]) {
        let encoded = BASE64_STANDARD.encode(format!("{}{secret}{}", "x".repeat(before), "y".repeat(90)));
        let wrapped = Vec::from_iter(encoded.as_bytes().chunks(76).map(String::from_utf8_lossy)).join(line_end);
        let masked = masker(secret).mask(&wrapped).into_owned();
        assert_eq!(masked.matches(HIDDEN).count(), 1, "{masked}");
        assert_eq!(masker(secret).mask(&json!([wrapped]).to_string()), json!([masked]).to_string());
    }
}

#[test]
fn a_text_that_often_starts_like_a_long_secret_is_kept() {
    let secret = format!("https://files.example.com/report?grant={}", "k3Y9".repeat(1000));
    let links = "https://a.example\n".repeat(2000);
    assert_eq!(masker(&secret).mask(&format!("{links}{secret}")), format!("{links}{HIDDEN}"));
}
