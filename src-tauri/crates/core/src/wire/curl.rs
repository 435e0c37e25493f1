//! A sent request as a POSIX shell command. Secrets come from environment variables.

use super::{Marked, Piece, Request, Spelling};

/// Past this many bytes a body goes through a pipe, since Linux refuses one argument over 128 KiB.
const LONGEST_ARGUMENT: usize = 100_000;

/// Escapes the bytes that [`super::URL_COMPONENT`] does and no others, since a signature may cover the URL.
const PERCENT_ENCODE: &str = r#"{for(i=1;i<=NF;i++){c=sprintf("%c",$i+0);if($i<128&&c~/^[A-Za-z0-9._~-]$/)printf "%s",c;else printf "%%%02X",$i}}"#;

pub fn curl_command(request: &Request) -> String {
    let method = if request.method == "HEAD" { "--head".to_owned() } else { format!("-X {}", quote(&request.method)) };
    let mut lines = vec![format!("curl --globoff --compressed {method} {}", word(&request.url))];
    for header in &request.headers {
        if ["host", "content-length", "accept-encoding"].contains(&header.name.to_ascii_lowercase().as_str()) {
            continue;
        }
        // curl drops a header whose value is empty, unless it ends in a semicolon.
        let name = Marked::from(format!("{}{}", header.name, if header.value.is_empty() { ";" } else { ": " }));
        lines.push(format!("-H {}", word(&name.join(header.value.clone()))));
    }
    if !request.body.is_empty() {
        let body = word(&request.body);
        if body.len() > LONGEST_ARGUMENT {
            lines[0] = format!("printf %s {body} | {}", lines[0]);
            lines.push("--data-binary @-".to_owned());
        } else {
            lines.push(format!("--data-raw {body}"));
        }
    }
    lines.join(" \\\n  ")
}

fn quote(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// One shell word, in which each secret is spelled as it was on the wire.
fn word(marked: &Marked) -> String {
    let pieces = marked.0.iter().map(|piece| match piece {
        Piece::Text { text } => quote(text),
        Piece::Secret { kind, spelling, name } => {
            let variable = format!("\"${{{}:?}}\"", kind.called(name.as_deref()).variable());
            match spelling {
                Spelling::Plain => variable,
                Spelling::Json => format!(
                    r#""$(printf '%s\n' {variable} | sed 's/[\\"]/\\&/g' | awk '{{gsub(/\t/,"\\t");gsub(/\r/,"\\r");printf "%s%s",(NR>1?"\\n":""),$0}}')""#
                ),
                Spelling::Url => format!(r#""$(printf %s {variable} | od -An -v -tu1 | awk '{PERCENT_ENCODE}')""#),
                Spelling::Basic { username } => {
                    format!(r#""$(printf %s:%s {} {variable} | base64 | tr -d '\n')""#, quote(username))
                }
            }
        }
    });
    pieces.collect()
}
