//! JSON from a file or a server, as the text that is stored.

use std::io;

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
    let mut text = Capped(Vec::with_capacity(256));
    if depth > DEEPEST_INDENTED || serde_json::to_writer_pretty(&mut text, value).is_err() {
        // Indentation alone must not put a schema past the limit.
        text.0.clear();
        serde_json::to_writer(&mut text, value)
            .map_err(|_| message!("json-too-large", limit = limits::JSON_BYTES / limits::MIB))?;
    }
    Ok(JsonText(String::from_utf8(text.0).expect("JSON is written as UTF-8")))
}

struct Capped(Vec<u8>);

impl io::Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > limits::JSON_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
