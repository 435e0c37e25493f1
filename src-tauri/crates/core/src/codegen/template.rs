//! Templates have two devices: `<%name%>` takes a value, and a line that starts with `?name|` is kept only when that
//! name is set.

use std::{collections::HashMap, sync::LazyLock};

use regex::{Captures, Regex};

static BLANK: LazyLock<Regex> = LazyLock::new(|| Regex::new("<%([a-z_]+)%>").expect("the pattern is valid"));

#[derive(Default)]
pub(super) struct Blanks(HashMap<&'static str, String>);

impl Blanks {
    pub fn set(&mut self, name: &'static str, code: impl Into<String>) {
        self.0.insert(name, code.into());
    }

    pub fn keep(&mut self, name: &'static str) {
        self.set(name, "");
    }

    /// Values go in last and in one pass, so nothing in a user's text is taken for a device.
    pub fn fill(&self, template: &str) -> String {
        let kept = template.split_inclusive('\n').filter_map(|line| {
            match line.strip_prefix('?').and_then(|guarded| guarded.split_once('|')) {
                Some((name, code)) => self.0.contains_key(name).then_some(code),
                None => Some(line),
            }
        });
        BLANK.replace_all(&kept.collect::<String>(), |blank: &Captures| &self.0[&blank[1]]).into_owned()
    }
}
