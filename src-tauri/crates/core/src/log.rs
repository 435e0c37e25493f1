//! Events for the opt-in log, which holds no secret because an event cannot hold text that was read at run time.

use std::{borrow::Cow, fmt::Write};

use serde::Serialize;
use serde_json::Value;

use crate::{Message, Problem};

/// The log takes records of this target, and no others: a library's may quote a header or a body.
pub const TARGET: &str = "tooldesk::event";

/// Logs `name key=value …`, without the keys whose value is `None`. While the log is off, no value is worked out.
///
/// A value is a number, a literal or a plain enum:
/// ```
/// tooldesk_core::event!("attempt", status = Some(200), kind = tooldesk_core::ProblemKind::Failed, by = "queue");
/// ```
/// Other text does not compile:
/// ```compile_fail,E0597
/// let url = String::from("https://example.com/?key=secret");
/// tooldesk_core::event!("attempt", url = url.as_str());
/// ```
#[macro_export]
macro_rules! event {
    ($name:literal $(, $key:ident = $value:expr)* $(,)?) => {
        if $crate::log::is_on() {
            $crate::log::EventLine::new($name)$(.with(stringify!($key), $value))*.write();
        }
    };
}

pub fn is_on() -> bool {
    log::log_enabled!(target: TARGET, log::Level::Info)
}

#[doc(hidden)]
pub struct EventLine(String);

impl EventLine {
    pub fn new(name: &'static str) -> Self {
        Self(name.to_owned())
    }

    pub fn with(mut self, key: &'static str, value: impl Serialize + Copy + 'static) -> Self {
        _ = match serde_json::to_value(value).unwrap_or_default() {
            Value::Null => Ok(()),
            Value::String(word) => write!(self.0, " {key}={word}"),
            other => write!(self.0, " {key}={other}"),
        };
        self
    }

    pub fn write(self) {
        log::info!(target: TARGET, "{}", self.0);
    }
}

impl Message {
    /// Its code, unless the message was read from storage or from the page, where the code could be any text.
    pub fn logged_code(&self) -> &'static str {
        if let Cow::Borrowed(code) = self.code { code } else { "stored" }
    }
}

impl Problem {
    pub fn logged_code(&self) -> &'static str {
        self.message.logged_code()
    }
}
