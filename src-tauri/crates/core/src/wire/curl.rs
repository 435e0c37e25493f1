//! A sent request as a POSIX shell command. Secrets, and the paths of files, come from environment variables.

use super::{RedactedRequest, RedactedText, SecretSpelling, TextPiece};

/// Past this many bytes a body goes through a pipe, since Linux refuses one argument over 128 KiB.
const LONGEST_ARGUMENT: usize = 100_000;

/// Escapes the bytes that [`super::URL_COMPONENT`] does and no others, since a signature may cover the URL.
const PERCENT_ENCODE: &str = r#"{for(i=1;i<=NF;i++){c=sprintf("%c",$i+0);if($i<128&&c~/^[A-Za-z0-9._~-]$/)printf "%s",c;else printf "%%%02X",$i}}"#;

pub fn curl_command(request: &RedactedRequest) -> String {
    let method = if request.method == "HEAD" { "--head".to_owned() } else { format!("-X {}", quote(&request.method)) };
    let mut lines = vec![format!("curl --globoff --compressed {method} {}", word(&request.url))];
    for header in &request.headers {
        if ["host", "content-length", "accept-encoding"].contains(&header.name.to_ascii_lowercase().as_str()) {
            continue;
        }
        // curl drops a header whose value is empty, unless it ends in a semicolon.
        let name = RedactedText::from(format!("{}{}", header.name, if header.value.is_empty() { ";" } else { ": " }));
        lines.push(format!("-H {}", word(&name.join(header.value.clone()))));
    }
    let body = word(&request.body);
    let has_file = request.body.0.iter().any(|piece| matches!(piece, TextPiece::File { .. }));
    if has_file || body.len() > LONGEST_ARGUMENT || body.contains(is_lost_in_terminal) {
        lines[0] = format!("{} | {}", printer(&request.body), lines[0]);
        lines.push("--data-binary @-".to_owned());
    } else if !body.is_empty() {
        lines.push(format!("--data-raw {body}"));
    }
    lines.join(" \\\n  ")
}

/// Printing or pasting a command changes it, as it does the carriage returns of a multipart body.
fn is_lost_in_terminal(letter: char) -> bool {
    letter.is_ascii_control() && letter != '\n'
}

/// A command that prints the body. Its files are `TOOLDESK_FILE`, `TOOLDESK_FILE_2` and so on.
fn printer(body: &RedactedText) -> String {
    let mut suffixes = (1..).map(|number| if number == 1 { String::new() } else { format!("_{number}") });
    let escaped = |letter: char| match letter {
        '\\' => r"\\".to_owned(),
        '\r' => r"\r".to_owned(),
        _ if is_lost_in_terminal(letter) => format!(r"\0{:03o}", u32::from(letter)),
        _ => letter.to_string(),
    };
    let print = |piece: &TextPiece| match piece {
        TextPiece::Text { text } => format!("printf %b {}", quote(&text.chars().map(escaped).collect::<String>())),
        TextPiece::Secret { .. } => format!("printf %s {}", word(&RedactedText(vec![piece.clone()]))),
        TextPiece::File { .. } => format!("cat -- \"${{TOOLDESK_FILE{}:?}}\"", suffixes.next().unwrap_or_default()),
    };
    match &Vec::from_iter(body.0.iter().map(print))[..] {
        [only] => only.clone(),
        several => format!("{{ {}; }}", several.join("; ")),
    }
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// One shell word, in which each secret is spelled as it was on the wire.
fn word(redacted: &RedactedText) -> String {
    let pieces = redacted.0.iter().map(|piece| match piece {
        TextPiece::Text { text } => quote(text),
        TextPiece::File { .. } => String::new(),
        TextPiece::Secret { kind, spelling, name } => {
            let variable = format!("\"${{{}:?}}\"", kind.called(name.as_deref()).variable());
            match spelling {
                SecretSpelling::Plain => variable,
                SecretSpelling::Json => format!(
                    r#""$(printf '%s\n' {variable} | sed 's/[\\"]/\\&/g' | awk '{{gsub(/\t/,"\\t");gsub(/\r/,"\\r");printf "%s%s",(NR>1?"\\n":""),$0}}')""#
                ),
                SecretSpelling::Url => format!(r#""$(printf %s {variable} | od -An -v -tu1 | awk '{PERCENT_ENCODE}')""#),
                SecretSpelling::EscapedBasic { username } => {
                    let escaped = word(&RedactedText::default().secret(kind.clone(), SecretSpelling::Url));
                    format!(r#""$(printf %s:%s {} {escaped} | base64 | tr -d '\n')""#, quote(username))
                }
                SecretSpelling::Basic { username } => {
                    format!(r#""$(printf %s:%s {} {variable} | base64 | tr -d '\n')""#, quote(username))
                }
            }
        }
    });
    pieces.collect()
}
