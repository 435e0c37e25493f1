//! Secrets and their look-alikes, planted in replies.

use base64::{Engine, prelude::*};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tooldesk_core::{
    model::{Secret, SecretKind},
    wire::{HIDDEN, Masker},
};

/// A reply, with places that `Reply::json` fills from the secrets.
#[derive(Clone, Debug)]
enum Reply {
    Secret { which: usize, spelling: usize },
    LookAlike { which: usize, way: usize },
    Other(Value),
    List(Vec<Reply>),
    Object(Vec<Reply>),
    InString(Vec<Reply>),
}

impl Reply {
    /// As it is sent, or as it must be once masked.
    fn json(&self, secrets: &[String], masked: bool) -> Value {
        let all = |items: &[Reply]| items.iter().map(|item| item.json(secrets, masked)).collect::<Vec<_>>();
        match self {
            Self::Secret { which, spelling } => {
                let secret = &secrets[which % secrets.len()];
                let (around, spelled) = match spelling {
                    0 => return if masked { json!(HIDDEN) } else { as_number(secret) },
                    1 => ("Ошибка:\n«{}» не подходит", secret.clone()),
                    2 => (
                        "https://h.example/?key={}&x=1",
                        url::form_urlencoded::byte_serialize(secret.as_bytes()).collect(),
                    ),
                    3 => ("<p>{}</p>", html_escape::encode_safe(secret).into_owned()),
                    _ => ("Basic {}", BASE64_STANDARD.encode(secret)),
                };
                json!(around.replace("{}", if masked { HIDDEN } else { &spelled }))
            }
            Self::LookAlike { which, way } => {
                let secret = &secrets[which % secrets.len()];
                let shorter = &secret[..secret.floor_char_boundary(secret.len() - 1)];
                match way {
                    0 => as_number(shorter),
                    1 => json!(format!("{shorter}~")),
                    _ if secret.len() > 16 => json!(secret[1..]),
                    _ if secret.starts_with(char::is_numeric) => as_number(&format!("{secret}90")),
                    _ => json!(format!("{secret}s {}", secret.split_once(' ').map_or("", |(_, word)| word))),
                }
            }
            Self::Other(value) => value.clone(),
            Self::List(items) => all(items).into(),
            Self::Object(items) => all(items).into_iter().enumerate().map(|(at, it)| (format!("k{at}"), it)).collect(),
            Self::InString(items) => json!(Value::from(all(items)).to_string()),
        }
    }
}

fn as_number(text: &str) -> Value {
    text.parse::<u64>().map_or_else(|_| json!(text), Value::from)
}

fn replies() -> impl Strategy<Value = Reply> {
    let leaf = prop_oneof![
        (0..4_usize, 0..5_usize).prop_map(|(which, spelling)| Reply::Secret { which, spelling }),
        (0..4_usize, 0..3_usize).prop_map(|(which, way)| Reply::LookAlike { which, way }),
        r#"[a-f \\"%&;\nя😀]{0,20}"#.prop_map(|text| Reply::Other(json!(text))),
        (0..1000).prop_map(|number| Reply::Other(json!([number, null, true, -0.5]))),
    ];
    leaf.prop_recursive(3, 30, 5, |inner| {
        let items = || prop::collection::vec(inner.clone(), 0..5);
        prop_oneof![items().prop_map(Reply::List), items().prop_map(Reply::Object), items().prop_map(Reply::InString)]
    })
}

/// One of each sort, so that none is another's look-alike.
fn secrets() -> impl Strategy<Value = Vec<String>> {
    (r#"sk7[A-Za-z0-9+/&<"\\ -]{14,40}Z"#, "[1-9][0-9]{4,11}", "[G-Z][g-z]{3,7} [G-Z][g-z]{3,7}", "[g-z]{2,5}[0-9]")
        .prop_map(|(key, number, name, password)| vec![key, number, name, password])
}

/// As PHP and Python write JSON.
fn with_more_escapes(json: &str) -> String {
    let escape = |letter: char| match letter {
        '/' => r"\/".to_owned(),
        _ if letter.is_ascii() => letter.to_string(),
        _ => letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")).collect(),
    };
    json.chars().map(escape).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_secret_survives_nothing_else_changes_and_json_stays_json(secrets in secrets(), reply in replies()) {
        let values = Vec::from_iter(secrets.iter().map(|secret| Secret::from(secret.as_str())));
        let masker = Masker::new(values.iter().map(|secret| (&SecretKind::Credential, secret)));
        let (sent, wanted) = (json!([reply.json(&secrets, false)]), json!([reply.json(&secrets, true)]));
        let writers: [fn(&Value) -> String; 3] =
            [Value::to_string, |value| format!("{value:#}"), |value| with_more_escapes(&value.to_string())];
        for write in writers {
            let masked = masker.mask(&write(&sent)).into_owned();
            prop_assert_eq!(&masked, &write(&wanted));
            prop_assert_eq!(masker.mask(&masked).into_owned(), masked);
        }
    }
}
