//! The question that comes before a call of a tool that needs approval.

use serde::Serialize;
use tooldesk_core::{
    json::{self, JsonText},
    message,
    model::Run,
};
use ts_rs::TS;

use crate::Words;

#[derive(Clone, Debug, Serialize, TS)]
pub struct Approval {
    /// The names of those that need it.
    pub tools: String,
    /// All that a yes would send: several for a batch, or for a tool's cases.
    pub calls: Vec<PlannedCall>,
}

/// Its secrets are masked, and nothing of it is cut.
#[derive(Clone, Debug, Serialize, TS)]
pub struct PlannedCall {
    pub tool: String,
    pub method: String,
    pub url: String,
    pub arguments: JsonText,
}

impl PlannedCall {
    /// The calls of a dry run.
    pub(super) fn all_of(run: &Run) -> impl Iterator<Item = Self> {
        run.exchanges.iter().flat_map(|exchange| {
            run.calls.iter().map(|call| Self {
                tool: call.tool.clone(),
                method: exchange.request.method.clone(),
                url: exchange.request.url.to_string(),
                arguments: legible(&call.arguments),
            })
        })
    }
}

impl Approval {
    /// For a terminal or an MCP client, which can show only text.
    pub fn text(&self, words: Words) -> String {
        let mut text = words.say(&message!("confirm-approval", tool = self.tools));
        for PlannedCall { tool, method, url, arguments } in &self.calls {
            let name = if self.calls.len() > 1 { format!("{tool}: ") } else { String::new() };
            text += &format!("\n\n{name}{method} {url}\n{}", arguments.0);
        }
        text
    }
}

fn legible(JsonText(arguments): &JsonText) -> JsonText {
    // Indenting can make deep JSON a hundred times longer.
    const LONGEST_INDENTED: usize = 32 * 1024;
    let indented = (arguments.len() <= LONGEST_INDENTED).then(|| json::indented(arguments)).flatten();
    JsonText(visible(indented.as_ref().unwrap_or(arguments)))
}

/// The same JSON, with escapes for the characters that would hide or reorder what the user reads.
fn visible(json: &str) -> String {
    let mut shown = String::with_capacity(json.len());
    for letter in json.chars() {
        match u32::from(letter) {
            0x7f..=0x9f | 0x200b..=0x200f | 0x2028..=0x202e | 0x2060..=0x2069 | 0xfeff | 0xe0000..=0xe007f => {
                shown.extend(letter.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
            }
            _ => shown.push(letter),
        }
    }
    shown
}
