//! A signing recipe as the expressions that verify it.

use std::sync::LazyLock;

use regex::Regex;

use super::{Runtime, template::Blanks};
use crate::{
    Result,
    signing::{Algorithm, Encoding, KeyForm, Recipe, TimestampForm},
};

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{(signature|body|timestamp|id|method|path)\}").expect("the pattern is valid"));

const IN_HEADERS: [&str; 3] = ["{signature}", "{timestamp}", "{id}"];

pub(super) fn describe(recipe: &Recipe, runtime: Runtime, blanks: &mut Blanks) -> Result<()> {
    if let Some(problem) = recipe.findings().into_iter().find(|finding| finding.is_error()) {
        return Err(problem.into());
    }
    if recipe.assumed {
        blanks.keep("assumed");
    }
    for (name, placeholder) in ["signature", "timestamp", "id"].into_iter().zip(IN_HEADERS) {
        if let Some(header) = recipe.headers.iter().find(|header| header.value.contains(placeholder)) {
            let value = format!("header({})", runtime.text(&header.name.to_ascii_lowercase()));
            let code = if header.value == placeholder {
                value
            } else {
                blanks.keep("re");
                let pattern = runtime.text(&capturing(&header.value, placeholder));
                either(
                    runtime,
                    format!(r#"{value}.match({pattern})?.[1] ?? """#),
                    format!(r#""".join(re.findall({pattern}, {value}))"#),
                )
            };
            blanks.set(name, code);
        }
    }
    let id_in_header = recipe.headers.iter().any(|header| header.value.contains("{id}"));
    let parts: Vec<_> = pieces(&recipe.signed).map(|piece| signed_part(piece, id_in_header, runtime)).collect();
    blanks.set("signed", parts.join(", "));
    blanks.set(
        "algorithm",
        match recipe.algorithm {
            Algorithm::HmacSha256 => "sha256",
            Algorithm::HmacSha384 => "sha384",
            Algorithm::HmacSha512 => "sha512",
            Algorithm::HmacSha1 => "sha1",
        },
    );
    let (node, python) = match recipe.key {
        KeyForm::Text => ("secret", "secret.encode()"),
        KeyForm::Hex => (r#"Buffer.from(secret, "hex")"#, "bytes.fromhex(secret)"),
        KeyForm::Base64 => (
            r#"Buffer.from(secret.replace(/^whsec_/, ""), "base64")"#,
            r#"base64.b64decode(secret.removeprefix("whsec_"))"#,
        ),
    };
    blanks.set("key", either(runtime, node, python));
    let (node, python) = match recipe.encoding {
        Encoding::Hex => (r#"mac.digest("hex")"#, "mac.hexdigest().encode()"),
        Encoding::HexUpper => (r#"mac.digest("hex").toUpperCase()"#, "mac.hexdigest().upper().encode()"),
        Encoding::Base64 => (r#"mac.digest("base64")"#, "base64.b64encode(mac.digest())"),
        Encoding::Base64Url => (r#"mac.digest("base64url")"#, r#"base64.urlsafe_b64encode(mac.digest()).rstrip(b"=")"#),
    };
    blanks.set("digest", either(runtime, node, python));
    if recipe.key == KeyForm::Base64 || matches!(recipe.encoding, Encoding::Base64 | Encoding::Base64Url) {
        blanks.keep("base64");
    }
    let (node, python) = match recipe.timestamp {
        TimestampForm::Seconds => ("Number(timestamp) * 1000", "int(timestamp)"),
        TimestampForm::Milliseconds => ("Number(timestamp)", "int(timestamp) / 1000"),
        TimestampForm::Iso8601 => {
            blanks.keep("datetime");
            ("Date.parse(timestamp)", r#"datetime.fromisoformat(timestamp.replace("Z", "+00:00")).timestamp()"#)
        }
    };
    blanks.set("sent_at", either(runtime, node, python));
    Ok(())
}

fn either<Code>(runtime: Runtime, node: Code, python: Code) -> Code {
    if runtime == Runtime::Node { node } else { python }
}

/// A recipe's template, cut into its placeholders and the text between them.
fn pieces(template: &str) -> impl Iterator<Item = &str> {
    let placeholders = PLACEHOLDER.find_iter(template).map(|found| found.as_str()).chain([""]);
    PLACEHOLDER.split(template).zip(placeholders).flat_map(<[_; 2]>::from).filter(|piece| !piece.is_empty())
}

/// A pattern for a header's value that captures one of its placeholders.
fn capturing(template: &str, wanted: &str) -> String {
    let mut captured = false;
    let parts = pieces(template).map(|piece| match piece {
        _ if piece == wanted && !std::mem::replace(&mut captured, true) => "(.*?)".to_owned(),
        _ if IN_HEADERS.contains(&piece) => ".*?".to_owned(),
        text => regex::escape(text),
    });
    format!("^{}$", parts.collect::<String>())
}

fn signed_part(piece: &str, id_in_header: bool, runtime: Runtime) -> String {
    let text = match piece {
        "{body}" => return "body".to_owned(),
        "{timestamp}" => "timestamp".to_owned(),
        "{id}" if id_in_header => either(runtime, "eventId", "event_id").to_owned(),
        "{id}" => either(runtime, "JSON.parse(body).event_id", r#"json.loads(body)["event_id"]"#).to_owned(),
        "{method}" => either(runtime, "request.method", "request.command").to_owned(),
        "{path}" => either(runtime, "request.url", "request.path").to_owned(),
        text if runtime == Runtime::Python && text.is_ascii() && !text.contains(char::is_control) => {
            return format!("b{}", runtime.text(text));
        }
        text => runtime.text(text),
    };
    text + either(runtime, "", ".encode()")
}
