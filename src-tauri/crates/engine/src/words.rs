//! Messages in words, from the translations that the window reads too.

use std::sync::{Mutex, OnceLock};

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use tooldesk_core::{Message, message, model::Language};

use crate::lock;

const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));
const RUSSIAN: &str = include_str!(concat!(env!("OUT_DIR"), "/ru.ftl"));

#[derive(Clone, Copy)]
pub struct Words(pub Language);

impl Words {
    /// What models and reports read, whatever the user's language.
    pub const ENGLISH: Self = Self(Language::En);

    /// `TOOLDESK_LANG`, or else the system's language.
    pub fn of_user() -> Self {
        let locale = crate::own_env::text("TOOLDESK_LANG").or_else(sys_locale::get_locale).unwrap_or_default();
        Self(if locale.starts_with("ru") { Language::Ru } else { Language::En })
    }

    pub fn say(self, message: &Message) -> String {
        let text = self.format(message);
        match message.args.get(Message::ON_LINE) {
            Some(line) => self.format(&message!("on-line", line = line, text = text)),
            None => text,
        }
    }

    fn format(self, message: &Message) -> String {
        let mut bundle = lock(self.bundle());
        // Parsing all the translations would take a sixth of a call's time.
        if !bundle.has_message(&message.code)
            && let Some(entry) = self.entry(&message.code)
        {
            bundle.add_resource_overriding(FluentResource::try_new(entry.to_owned()).unwrap_or_else(|(rest, _)| rest));
        }
        let Some(pattern) = bundle.get_message(&message.code).and_then(|entry| entry.value()) else {
            return message.code.to_string();
        };
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value.parse::<i64>() {
                Ok(count) if name == "count" || name.ends_with("_count") => args.set(name, count),
                _ => args.set(name, value),
            }
        }
        bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }

    fn translations(self) -> &'static str {
        if self.0 == Language::Ru { RUSSIAN } else { ENGLISH }
    }

    /// An entry lasts until the next line that starts with a letter.
    fn entry(self, code: &str) -> Option<&'static str> {
        let start = memchr::memmem::find(self.translations().as_bytes(), format!("\n{code} =").as_bytes())?;
        let rest = &self.translations()[start + 1..];
        let end = rest.as_bytes().windows(2).position(|pair| pair[0] == b'\n' && pair[1].is_ascii_alphabetic());
        Some(&rest[..end.unwrap_or(rest.len())])
    }

    /// It holds the entries that have been said so far.
    fn bundle(self) -> &'static Mutex<FluentBundle<FluentResource>> {
        static BUNDLES: [OnceLock<Mutex<FluentBundle<FluentResource>>>; 2] = [const { OnceLock::new() }; 2];
        BUNDLES[self.0 as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(
                self.0.code().parse::<unic_langid::LanguageIdentifier>().into_iter().collect(),
            );
            bundle.set_use_isolating(false);
            Mutex::new(bundle)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(text: &str) -> FluentBundle<FluentResource> {
        let mut bundle = FluentBundle::new_concurrent(vec!["en".parse().unwrap()]);
        bundle.add_resource(FluentResource::try_new(text.to_owned()).unwrap()).unwrap();
        bundle
    }

    #[test]
    fn an_entry_says_alone_what_it_says_among_the_others() {
        for words in Language::ALL.map(Words) {
            let starts = words.translations().lines().filter(|line| line.starts_with(char::is_alphabetic));
            let codes = Vec::from_iter(starts.map(|line| line.split('=').next().unwrap().trim()));
            let whole = parsed(words.translations());
            assert!(codes.len() > 1000);
            for code in codes {
                let [alone, in_whole] = [&parsed(words.entry(code).expect(code)), &whole].map(|bundle| {
                    let pattern = bundle.get_message(code).unwrap().value().unwrap();
                    format!("{pattern:?} {}", bundle.format_pattern(pattern, None, &mut Vec::new()))
                });
                assert_eq!(alone, in_whole);
            }
        }
    }
}
