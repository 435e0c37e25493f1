//! Saving into a toolset file that people also edit.

use super::{read, text, write};
use crate::{Result, json, model::Bundle};

/// The file, changed so that it reads as `wanted`.
pub fn edit(file: &[u8], wanted: &Bundle) -> Result<Vec<u8>> {
    let (before, wanted) = (json::decode(file), write(wanted));
    Ok(match write(&read(&before)?) == wanted {
        true => file.to_vec(),
        false if before.trim_start().starts_with('{') => format!("{wanted:#}\n").into(),
        false => text::to_yaml(&wanted, text::YamlStyle::Plain).into(),
    })
}
