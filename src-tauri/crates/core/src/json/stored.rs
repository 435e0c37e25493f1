//! JSON from a file or a server, as the text that is stored.

use serde_json::Value;

use crate::{
    Result,
    json::{self, JsonText},
    limits, message,
};

/// A schema or arguments from a file as stored text, within the limits on size and depth.
pub fn stored_json(value: &Value) -> Result<JsonText> {
    // Deeper than this, indentation would be most of the text.
    const DEEPEST_INDENTED: usize = 32;
    let depth = json::depth(value);
    if depth > limits::JSON_DEPTH {
        return Err(message!("json-too-deep", limit = limits::JSON_DEPTH).into());
    }
    if json::count_values(value) > limits::JSON_VALUES {
        return Err(json::too_many_values(limits::JSON_VALUES));
    }
    let fits = |text: &String| text.len() <= limits::JSON_BYTES;
    let indented = (depth <= DEEPEST_INDENTED).then(|| serde_json::to_string_pretty(value).ok()).flatten();
    // Indentation alone must not put a schema past the limit.
    let text = indented.filter(fits).or_else(|| serde_json::to_string(value).ok().filter(fits));
    Ok(JsonText(text.ok_or_else(|| message!("json-too-large", limit = limits::JSON_BYTES / limits::MIB))?))
}
