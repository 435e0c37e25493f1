//! Messages in words, from the catalogues that the window reads too.

use std::sync::OnceLock;

use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use tooldesk_core::{Message, message, model::Language};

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
        let bundle = self.bundle();
        let Some(pattern) = bundle.get_message(&message.code).and_then(|entry| entry.value()) else {
            return message.code.to_string();
        };
        let mut args = FluentArgs::new();
        for (name, value) in &message.args {
            match value.parse::<i64>() {
                Ok(count) if name == "count" => args.set(name, count),
                _ => args.set(name, value),
            }
        }
        bundle.format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned()
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; 2] = [const { OnceLock::new() }; 2];
        BUNDLES[self.0 as usize].get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(
                self.0.code().parse::<unic_langid::LanguageIdentifier>().into_iter().collect(),
            );
            bundle.set_use_isolating(false);
            let text = if self.0 == Language::Ru { RUSSIAN } else { ENGLISH };
            bundle.add_resource_overriding(FluentResource::try_new(text.to_owned()).unwrap_or_else(|(rest, _)| rest));
            bundle
        })
    }
}
