//! Saving into a toolset file that people also edit.

mod encoding;
mod identity;
mod respelling;

use encoding::Encoding;
use serde_json::Value;

use super::{
    parse, read_document, read_settings, read_tool,
    text::{self, edit::is_same},
    write, write_settings, write_tool,
};
use crate::{
    Error, Result, message,
    model::{Bundle, Toolset},
};

/// The file, changed so that it reads as `wanted`. Only the lines of what differs change.
pub fn edit(file: &[u8], wanted: &Bundle) -> Result<Vec<u8>> {
    let (text, encoding) = Encoding::decode(file)?;
    let spelled = parse(&text)?;
    let (before, mut after) = (write(&read_document(&text, spelled.clone())?), write(wanted));
    if is_same(&before, &after) {
        return Ok(file.to_vec());
    }
    let respelled = respell(&spelled, &before, &mut after, &wanted.toolset)?;
    if is_same(&spelled, &respelled) {
        return Ok(file.to_vec());
    }
    if text::unwrapped(&text) != text {
        return Err(message!("formats-edit-wrapped").into());
    }
    let (edited, document) =
        text::edit::edit(&text, &spelled, &respelled, identity::matching).ok_or_else(unfaithful)?;
    // The lines of a text that is not written would mean nothing to the user.
    let read_back = read_document("", document)?;
    if text::refuse_conflicts(&edited).is_err() || !is_same(&write(&read_back), &after) {
        return Err(unfaithful());
    }
    Ok(encoding.encode(&edited))
}

fn unfaithful() -> Error {
    message!("formats-edit-unfaithful").into()
}

/// What the file should hold: `after`, but spelled as in the file wherever that means the same. `before` and `after`
/// are as an export has them, and `after` becomes what such an export reads back as.
fn respell(spelled: &Value, before: &Value, after: &mut Value, toolset: &Toolset) -> Result<Value> {
    let settings_meaning = |file: &Value| Ok(write_settings(&read_settings(file.clone())?.0).into());
    let tool_meaning = |tool: &Value| {
        let place = format!("tools[{}]", tool["name"].as_str().unwrap_or_default());
        Ok(write_tool(&read_tool(tool.clone(), &place, toolset)?, toolset).into())
    };
    let Value::Array(mut tools) = after["tools"].take() else { return Err(unfaithful()) };
    *after = settings_meaning(after)?;
    let members = spelled.as_object().into_iter().flatten();
    let settings =
        members.map(|(key, value)| (key, if key == "tools" { Value::Null } else { value.clone() })).collect();
    let mut file = respelling::settings(settings, after, settings_meaning)?;

    // A plain text's language and the usual timeout come from these.
    let is_read_alike = ["platform", "language"].iter().all(|key| before[key] == after[key]);
    let old = spelled["tools"].as_array().map_or(&[][..], Vec::as_slice);
    let pairs = text::edit::pair(old, &tools, identity::BY_ID);
    let respelled = tools.iter_mut().zip(pairs).map(|(tool, index)| {
        if let Some(index) = index.filter(|index| is_read_alike && is_same(&before["tools"][index], tool)) {
            return Ok(old[index].clone());
        }
        *tool = tool_meaning(tool)?;
        respelling::tool(index.map(|index| &old[index]), tool, toolset.model_language(), tool_meaning)
    });
    let respelled: Vec<_> = respelled.collect::<Result<_>>()?;
    if !respelled.is_empty() || spelled["tools"].is_array() {
        file["tools"] = respelled.into();
    }
    after["tools"] = tools.into();
    Ok(file)
}
