//! Telling credentials from ordinary values.

use tooldesk_core::{
    credentials::{CredentialReason, cookie_is_credential, looks_like_credential, recognise},
    model::HttpPlace::{self, *},
};

const JWT: &str = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJ0ZXN0In0.c2lnbmF0dXJlLW9mLXRlc3Q";
const RANDOM: &str = "q7Zr2LxV9mTb4KpW8sNc3HdY";
const HEX: &str = "9f2c4e7a1b8d3f605a7c9e1d2b4f6a80";
const UUID: &str = "3f2b8c1e-7a4d-4e9b-9c55-0d1e2f3a4b5c";

#[test]
fn a_credential_is_known_by_its_name_or_its_look() {
    // Put together here, so that no scanner takes this file for a leak.
    let [stripe, github, telegram] =
        ["sk_live_", "ghp_", "bot12345678:AAbbccdd-"].map(|start| format!("{start}{RANDOM}"));
    let cases: &[(HttpPlace, &str, &str, CredentialReason)] = &[
        (Query, "sig", "abc", CredentialReason::Name),
        (Query, "X-Amz-Signature", HEX, CredentialReason::Name),
        (Body, "clientSecret", "hunter2", CredentialReason::Name),
        (Header, "X-Ctx", JWT, CredentialReason::Jwt),
        (Body, "user_id", JWT, CredentialReason::Jwt),
        (Body, "id", &stripe, CredentialReason::KnownKey),
        (Path, "repos", &github, CredentialReason::KnownKey),
        (Path, "", &telegram, CredentialReason::KnownKey),
        (Path, "B0123ABCD", RANDOM, CredentialReason::Random),
        (Path, "webhook", HEX, CredentialReason::Random),
        (Query, "code", "Zk3/9xQm+Lr7Tw2Vb8Yn1Hs5Jd0Pf4Gc6Aa==", CredentialReason::Random),
        (Header, "X-Shop", HEX, CredentialReason::Random),
        (Header, "X-Forward", "Bearer abc.1", CredentialReason::Place),
        (Header, "Referer", "https://a.test/?access_token=abc", CredentialReason::Holds),
        (Body, "dsn", "postgres://app:hunter2@db.test/app", CredentialReason::Holds),
        (Body, "note", &format!("use {stripe} here"), CredentialReason::Holds),
    ];
    for (place, name, value, reason) in cases {
        assert_eq!(recognise(*place, name, value), Some(*reason), "{name}: {value}");
    }
}

#[test]
fn ids_dates_slugs_and_hashes_are_ordinary() {
    let anywhere = [
        UUID,
        "2024-03-15T10:30:00.000Z",
        "20240315T103000Z-20240316T103000Z",
        "01HQ3K5M7N9P2R4S6T8V0W1X2Y",
        "507f1f77bcf86cd799439011",
        "pi_3MtwBwLkdIwHu7ix28a3tqPa",
        "how-to-build-10-great-apis-in-2024",
        "sk-hynix-quarterly-report-for-2024",
        "getCustomerOrdersByAccountId2",
        "ListOAuth2ApplicationsV2Response",
        "com.example.shop.OrderCreatedEvent",
        "application/vnd.github.v3+json",
        "Quarterly_Report_2024_Q3_final.pdf",
        "SGVsbG8sIHRoaXMgaXMgYSBmaWxlLg==",
        "123456789012345678901234567890123456",
        "America/Argentina/Buenos_Aires",
    ];
    for value in anywhere {
        assert!(!looks_like_credential(value), "{value}");
        for place in [Path, Query, Header, Cookie, Body] {
            assert_eq!(recognise(place, "x", value), None, "{place:?} {value}");
        }
    }
    for (place, name, value) in [
        (Path, "commits", "a94a8fe5ccb19ba61c4c0873d391e987982fbbd3"),
        (Path, "avatar", HEX),
        (Path, "tracks", RANDOM),
        (Path, "token", "refresh"),
        (Query, "playlistId", RANDOM),
        (Query, "pageToken", RANDOM),
        (Query, "cursor", JWT),
        (Query, "auth", "true"),
        (Header, "X-Request-Id", HEX),
        (Header, "Idempotency-Key", RANDOM),
        (Body, "parent", HEX),
        (Body, "signature", "Best regards, Anna"),
        (Body, "content", "Is token=abc right?"),
        (Query, "v", HEX),
        (Body, "max_tokens", "100"),
    ] {
        assert_eq!(recognise(place, name, value), None, "{name}: {value}");
    }
}

#[test]
fn only_a_cookie_that_opens_something_is_a_credential() {
    for name in ["sid", "PHPSESSID", "connect.sid", "__Secure-next-auth.session-token", "csrftoken", "_game_session"] {
        assert!(cookie_is_credential(name, "abcdefgh"), "{name}");
    }
    assert!(cookie_is_credential("x", RANDOM));
    for (name, value) in [
        ("user_id", "48151623"),
        ("consent", "accepted"),
        ("tz", "Europe/Berlin"),
        ("remember", "true"),
        ("device", UUID),
        ("_ga_X1", RANDOM),
    ] {
        assert!(!cookie_is_credential(name, value), "{name}");
    }
}

#[test]
fn nearly_all_random_tokens_are_found() {
    let mut state = 1_u64;
    let mut next = |count: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % count
    };
    let letters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_".as_bytes();
    for (alphabet, length, least) in [(62, 24, 970), (62, 32, 980), (64, 43, 980), (36, 32, 900)] {
        let mut token = || (0..length).map(|_| char::from(letters[next(alphabet)])).collect::<String>();
        let found = (0..1000).filter(|_| looks_like_credential(&token())).count();
        assert!(found >= least, "{found} of 1000, {length} characters of {alphabet}");
    }
}
