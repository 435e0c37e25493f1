//! JetBrains' `http-client.env.json`, and the private file beside it.

use indexmap::IndexMap;
use serde_json::Value;

use crate::{
    formats::postman::{PostmanEnvironment, PostmanVariable},
    platforms::http::styles::text,
};

/// Whether the values of the file of this name are secrets, if it is one of the two.
pub fn is_private(file_name: &str) -> Option<bool> {
    [("http-client.env.json", false), ("http-client.private.env.json", true)]
        .into_iter()
        .find_map(|(name, is_private)| (name == file_name).then_some(is_private))
}

/// From each file's document, and whether it is private. A private value replaces a public one.
pub fn read(mut files: Vec<(Value, bool)>) -> Vec<PostmanEnvironment> {
    files.sort_by_key(|(_, is_private)| *is_private);
    let mut by_name = IndexMap::<&String, Vec<PostmanVariable>>::new();
    for (document, is_private) in &files {
        for (name, values) in document.as_object().into_iter().flatten() {
            // An object there holds the client's own settings.
            let plain = values.as_object().into_iter().flatten().filter(|(_, value)| !value.is_object());
            let variable = |(name, value): (&String, _)| PostmanVariable {
                name: name.clone(),
                value: text(value).into_owned().into(),
                is_secret: *is_private,
            };
            by_name.entry(name).or_default().extend(plain.map(variable));
        }
    }
    let environment = |(name, variables): (&String, _)| PostmanEnvironment {
        name: name.clone(),
        is_global: name == "$shared",
        variables,
    };
    by_name.into_iter().map(environment).collect()
}
