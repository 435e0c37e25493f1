//! The rows of a sheet to copy from, for a console that has no import.

use crate::{
    Message,
    formats::{SheetRow, SheetValue},
    message,
};

pub fn text(label: Message, text: &str) -> SheetRow {
    SheetRow { label, value: SheetValue::Text { text: text.to_owned() } }
}

pub fn choice(label: Message, choice: Message) -> SheetRow {
    SheetRow { label, value: SheetValue::Choice { choice } }
}

pub fn switch(label: Message, on: bool) -> SheetRow {
    choice(label, if on { message!("formats-sheet-on") } else { message!("formats-sheet-off") })
}
