//! The value of `-F`.

use crate::formats::requests::NamedValue;

pub struct CurlFormField {
    pub field: NamedValue,
    /// A setting of the part that a tool cannot send, as `;headers=`.
    pub lost: Option<&'static str>,
}

pub fn part(text: &str) -> CurlFormField {
    let (name, content) = text.split_once('=').unwrap_or((text, ""));
    let after_mark = content.strip_prefix(['@', '<']);
    let (value, mut settings) = value(after_mark.unwrap_or(content));
    let (is_file, is_in_file) = (content.starts_with('@'), content.starts_with('<'));
    let is_nested = content.starts_with('(') || name.is_empty();
    let mut lost = is_nested.then_some("=(").or((is_file && value.contains(',')).then_some("=@…,…"));
    // Its text is not known, like that of a variable with no value.
    let mut field =
        NamedValue { is_file, ..NamedValue::new(name, if is_in_file { super::IN_FILE.to_owned() } else { value }) };
    let mut is_in_type = false;
    while let Some(rest) = settings.strip_prefix(';') {
        let (key, rest) = rest.split_at(rest.find(['=', ';']).unwrap_or(rest.len()));
        let setting;
        (setting, settings) = self::value(rest.strip_prefix('=').unwrap_or(rest));
        match key.trim() {
            "type" => (field.content_type, is_in_type) = (Some(setting), true),
            // The file that the user picks brings its name.
            "filename" => (field.is_file, lost, is_in_type) = (true, Some(";filename="), false),
            "headers" => (lost, is_in_type) = (Some(";headers="), false),
            "encoder" => (lost, is_in_type) = (Some(";encoder="), false),
            _ if is_in_type => field.content_type.get_or_insert_default().extend([";", key, "=", &setting]),
            _ => {}
        }
    }
    CurlFormField { field, lost }
}

/// A text in quotes, or up to a semicolon, and what follows it.
fn value(text: &str) -> (String, &str) {
    let up_to_semicolon = |text| str::split_at(text, str::find(text, ';').unwrap_or(str::len(text)));
    if let Some(inside) = text.trim_start().strip_prefix('"') {
        let (mut value, mut letters) = (String::new(), inside.char_indices().peekable());
        while let Some((index, letter)) = letters.next() {
            match letter {
                '"' => return (value, up_to_semicolon(&inside[index + 1..]).1),
                '\\' => value.push(letters.next_if(|(_, next)| matches!(next, '"' | '\\')).map_or('\\', |next| next.1)),
                _ => value.push(letter),
            }
        }
    }
    let (value, rest) = up_to_semicolon(text);
    (value.trim().to_owned(), rest)
}
