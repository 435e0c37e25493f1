//! The usual ways in which a signer ends up with other bytes than it meant to sign.

use std::io;

use indexmap::IndexSet;
use serde::Serialize;
use serde_json::{
    Number, Serializer, Value,
    ser::{CompactFormatter, Formatter, PrettyFormatter},
};

use crate::{Message, message, model::Secret};

/// Other bodies that the signer may have hashed, each with the mistake's name.
pub fn bodies(body: &[u8]) -> Vec<(Vec<u8>, Message)> {
    let trimmed = without_line_end(body);
    let mut bodies = vec![
        ([body, b"\n"].concat(), message!("signature-line-end-signed")),
        ([body, b"\r\n"].concat(), message!("signature-line-end-signed")),
        (trimmed.to_vec(), message!("signature-line-end-sent")),
    ];
    bodies.extend(reserialised(body).into_iter().map(|text| (text.into_bytes(), message!("signature-reserialised"))));
    bodies.retain(|(other, _)| other != body);
    bodies
}

/// Other secrets that the signer may have held.
pub fn secrets(secret: &Secret) -> Vec<(Secret, Message)> {
    let value = secret.expose();
    let mut secrets = vec![
        (value.trim().to_owned(), message!("signature-secret-white-space-stored")),
        (format!("{value}\n"), message!("signature-secret-line-end")),
        (format!("{value}\r\n"), message!("signature-secret-line-end")),
        (format!("{value}\r"), message!("signature-secret-line-end")),
    ];
    let padded = [format!("{value} "), format!(" {value}"), format!(" {value} "), format!("{value}\t")];
    secrets.extend(padded.map(|other| (other, message!("signature-secret-white-space"))));
    secrets.push((format!("\"{value}\""), message!("signature-secret-quoted")));
    secrets.into_iter().filter(|(other, _)| other != value).map(|(other, mistake)| (other.into(), mistake)).collect()
}

pub fn without_line_end(body: &[u8]) -> &[u8] {
    let spare = body.iter().rev().take_while(|byte| matches!(byte, b'\r' | b'\n')).count();
    &body[..body.len() - spare]
}

/// The body as the JSON writers of JavaScript, Python, PHP, Go and .NET would write it again.
fn reserialised(body: &[u8]) -> IndexSet<String> {
    let Ok(value) = serde_json::from_slice::<Value>(body) else { return IndexSet::new() };
    let (mut rounded, mut sorted) = (value.clone(), value.clone());
    round_numbers(&mut rounded);
    sorted.sort_all_objects();

    let mut texts = IndexSet::new();
    for value in [value, rounded, sorted] {
        let indented = |indent: &'static [u8]| written(&value, PrettyFormatter::with_indent(indent));
        for text in [written(&value, CompactFormatter), written(&value, Spaced), indented(b"  "), indented(b"    ")] {
            let in_ascii = escaped(&text, |letter| !letter.is_ascii(), false);
            let for_html = escaped(&text, |letter| "<>&".contains(letter), false);
            let for_dotnet = escaped(&text, |letter| !letter.is_ascii() || "<>&'+`".contains(letter), true);
            texts.extend([text, in_ascii.replace('/', "\\/"), in_ascii, for_html, for_dotnet]);
        }
    }
    texts
}

fn written(value: &Value, formatter: impl Formatter) -> String {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, formatter)).expect("JSON can be written to memory");
    String::from_utf8_lossy(&bytes).into_owned()
}

fn escaped(text: &str, needs_escape: fn(char) -> bool, upper_case: bool) -> String {
    let mut escaped = String::with_capacity(text.len());
    for letter in text.chars() {
        if needs_escape(letter) {
            let write = |unit: &u16| if upper_case { format!("\\u{unit:04X}") } else { format!("\\u{unit:04x}") };
            escaped.extend(letter.encode_utf16(&mut [0; 2]).iter().map(write));
        } else {
            escaped.push(letter);
        }
    }
    escaped
}

/// `1.10` comes back from a float as `1.1`.
fn round_numbers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(round_numbers),
        Value::Object(members) => members.values_mut().for_each(round_numbers),
        Value::Number(number) => {
            if let Some(rounded) = number.as_f64().and_then(|float| float.to_string().parse::<Number>().ok()) {
                *number = rounded;
            }
        }
        _ => {}
    }
}

/// Python's default: a space after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        writer.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + io::Write>(&mut self, writer: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(writer, first)
    }

    fn begin_object_value<W: ?Sized + io::Write>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }
}
