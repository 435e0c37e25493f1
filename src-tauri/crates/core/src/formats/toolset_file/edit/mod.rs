//! Saving into a toolset file that people also edit.

mod encoding;
mod identity;
mod respelling;

use std::borrow::Borrow;

use encoding::FileEncoding;
use serde_json::{Value, json};

use super::{
    parse, read_document, read_settings, read_tool, repeated_name,
    text::{self, edit::is_same},
    trials, write, write_settings, write_tool,
};
use crate::{
    Problem, Result, limits, message,
    model::{Bundle, ToolEntry, Trial},
};

/// The file, changed so that it reads as `wanted`. Only the lines of what differs change.
pub fn edit(file: &[u8], wanted: &Bundle) -> Result<Vec<u8>> {
    edit_with(file, |_| Ok(wanted))
}

/// The same, where what is wanted comes from what the file holds.
pub fn edit_with<B: Borrow<Bundle>>(file: &[u8], wanted: impl FnOnce(&Bundle) -> Result<B>) -> Result<Vec<u8>> {
    let (text, encoding) = FileEncoding::decode(file)?;
    let spelled = parse(&text)?;
    let unwrapped = text::unwrapped(&text);
    let held = read_document(&unwrapped, spelled.clone())?;
    let respelled = respell(&spelled, &held, wanted(&held)?.borrow())?;
    if is_same(&spelled, &respelled) {
        return Ok(file.to_vec());
    }
    if unwrapped != text {
        return Err(message!("formats-edit-wrapped").into());
    }
    let (edited, read_back) =
        text::edit::edit(&text, &spelled, &respelled, identity::matching).ok_or_else(unfaithful)?;
    // A merge key can give keys in another order, which counts only in some places.
    let meaning = |document| read_document("", document).map(|bundle| write(&bundle));
    let is_faithful = is_same(&read_back, &respelled) || is_same(&meaning(read_back)?, &meaning(respelled)?);
    if is_faithful && text::refuse_conflicts(&edited).is_ok() {
        Ok(encoding.encode(&edited))
    } else {
        Err(unfaithful())
    }
}

fn unfaithful() -> Problem {
    message!("formats-edit-unfaithful").into()
}

/// What the file should spell: `wanted`, in the file's own words wherever those mean the same. `spelled` reads as
/// `held`. Each part that changes is read back.
fn respell(spelled: &Value, held: &Bundle, wanted: &Bundle) -> Result<Value> {
    let Bundle { toolset, tools, trials } = wanted;
    limits::check_tool_count(tools.len())?;
    if let Some((_, error)) = repeated_name(tools) {
        return Err(error);
    }
    let settings_meaning = |file: &Value| Ok(write_settings(&read_settings(file.clone())?.0).into());
    let tool_meaning = |tool: &Value| {
        let place = format!("tools[{}]", tool["name"].as_str().unwrap_or_default());
        Ok(write_tool(&read_tool(tool.clone(), &place, toolset)?, toolset).into())
    };
    let members = spelled.as_object().into_iter().flatten();
    let is_list = |key: &str| key == "tools" || key == "trials";
    let settings = members.map(|(key, value)| (key, if is_list(key) { Value::Null } else { value.clone() }));
    let after = settings_meaning(&write_settings(toolset).into())?;
    let mut file = respelling::settings(settings.collect(), &after, settings_meaning)?;

    // A plain text's language and the usual timeout come from these.
    let is_read_alike = (held.toolset.platform, held.toolset.language) == (toolset.platform, toolset.language);
    let old = spelled["tools"].as_array().map_or(&[][..], Vec::as_slice);
    let labels: Vec<_> = tools.iter().map(|entry| json!({"id": entry.file_id(), "name": entry.tool.name})).collect();
    let respelled = tools.iter().zip(text::edit::pair(old, &labels, identity::BY_ID)).map(|(entry, index)| {
        if let Some(index) = index.filter(|index| is_read_alike && is_identical(&held.tools[*index], entry)) {
            return Ok(old[index].clone());
        }
        let after = tool_meaning(&write_tool(entry, toolset).into())?;
        respelling::tool(index.map(|index| &old[index]), &after, toolset.model_language(), tool_meaning)
    });
    let respelled: Vec<_> = respelled.collect::<Result<_>>()?;
    if !respelled.is_empty() || spelled["tools"].is_array() {
        file["tools"] = respelled.into();
    }
    match respell_trials(&spelled["trials"], trials)? {
        Value::Null => {}
        Value::Array(none) if none.is_empty() && !held.trials.is_empty() => {
            file.as_object_mut().map(|file| file.shift_remove("trials"));
        }
        respelled => file["trials"] = respelled,
    }
    Ok(file)
}

fn respell_trials(spelled: &Value, wanted: &[Trial]) -> Result<Value> {
    let meaning = |file: &Value| Ok(json!({"trials": trials::write(&trials::read(file["trials"].clone())?)}));
    let after = meaning(&json!({"trials": trials::write(wanted)}))?;
    Ok(respelling::settings(json!({"trials": spelled}), &after, meaning)?["trials"].take())
}

/// Equal maps may have their keys in different orders.
fn is_identical(one: &ToolEntry, other: &ToolEntry) -> bool {
    one == other && serde_json::to_vec(one).ok() == serde_json::to_vec(other).ok()
}
