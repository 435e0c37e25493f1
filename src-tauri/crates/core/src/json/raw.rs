//! Parts of a large JSON text, read without building the rest of it.

use std::fmt;

use serde::{
    Deserializer,
    de::{MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

/// How an object or an array holds one of its values.
#[derive(Clone, Copy)]
pub enum ChildKey<'a> {
    Key(&'a str),
    Index(usize),
}

/// Visits the text of each value directly inside an object or array. Says whether `text` is one, and valid.
pub fn each_inside<'t>(text: &'t str, mut visit: impl FnMut(ChildKey, &'t str)) -> bool {
    let mut reader = serde_json::Deserializer::from_str(text);
    matches!(type_name_of_text(text), "object" | "array")
        && reader.deserialize_any(Inside(&mut visit)).and_then(|()| reader.end()).is_ok()
}

/// The text of the value at a JSON pointer. Of a repeated key the last counts, as it does for most parsers.
pub fn text_at<'t>(text: &'t str, pointer: &str) -> Option<&'t str> {
    let Some(path) = pointer.strip_prefix('/') else {
        return serde_json::from_str::<&RawValue>(text).ok().filter(|_| pointer.is_empty()).map(RawValue::get);
    };
    path.split('/').try_fold(text, |parent, step| {
        let key = super::pointer_key(step);
        let index = step.parse::<usize>().ok().filter(|index| index.to_string() == step);
        let mut found = None;
        let is_valid = each_inside(parent, |place, value| match place {
            ChildKey::Key(name) if name == key => found = Some(value),
            ChildKey::Index(at) if Some(at) == index => found = Some(value),
            _ => {}
        });
        found.filter(|_| is_valid)
    })
}

/// The JSON type of a valid value's text.
pub fn type_name_of_text(text: &str) -> &'static str {
    match text.trim_start().as_bytes().first() {
        Some(b'{') => "object",
        Some(b'[') => "array",
        Some(b'"') => "string",
        Some(b't' | b'f') => "boolean",
        Some(b'n') => "null",
        _ => "number",
    }
}

struct Inside<'v, 't>(&'v mut dyn FnMut(ChildKey, &'t str));

impl<'t> Visitor<'t> for Inside<'_, 't> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<String, &RawValue>()? {
            self.0(ChildKey::Key(&key), value.get());
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0(ChildKey::Index(index), item.get());
            index += 1;
        }
        Ok(())
    }
}
