//! Which value of a body is the time of sending, and its form.

use jiff::Timestamp;

use super::{
    LessonSubject,
    members::{Chooser, Member, Picked, points},
};
use crate::{
    message,
    platforms::webhook::{Placeholder, TimeForm},
    signing::TimestampForm,
};

const SENDING: &str = "timestamp ts time sent now date datetime issued iat occurred t";
const OTHER_TIMES: &str = "at created updated requested";
/// Clocks that are read for one request differ by no more.
const SAME_MOMENT_MS: i64 = 2000;

#[derive(Clone, Copy)]
pub struct Time {
    moment: Timestamp,
    form: TimeForm,
}

impl Time {
    pub fn of(member: &Member) -> Option<Self> {
        let time = Self::read(member.text()?)?;
        Some(match time.form {
            TimeForm::Fixed(form) if form != TimestampForm::Iso8601 && member.value.is_string() => {
                Self { form: TimeForm::Text(form), ..time }
            }
            _ => time,
        })
    }

    /// From 2001 to 2096, as a Unix time; any, as ISO 8601 with a zone.
    pub fn read(text: &str) -> Option<Self> {
        let count = text.split('.').next()?.parse::<i64>().ok().filter(|_| text.len() < 24);
        let (moment, form) = match count.filter(|_| text.bytes().all(|it| it.is_ascii_digit() || it == b'.')) {
            Some(count @ 1_000_000_000..4_000_000_000) => (Timestamp::from_second(count), TimestampForm::Seconds),
            Some(count @ 1_000_000_000_000..4_000_000_000_000) => {
                (Timestamp::from_millisecond(count), TimestampForm::Milliseconds)
            }
            _ if text.len() <= 40 && text.get(4..5) == Some("-") => (text.parse(), TimestampForm::Iso8601),
            _ => return None,
        };
        let is_dotnet = text.len() == 33 && text.ends_with("+00:00");
        Some(Self { moment: moment.ok()?, form: if is_dotnet { TimeForm::Dotnet } else { TimeForm::Fixed(form) } })
    }

    pub fn is_at(&self, other: &Self) -> bool {
        (self.moment.as_millisecond() - other.moment.as_millisecond()).abs() <= SAME_MOMENT_MS
    }

    pub fn placeholder(&self) -> String {
        Placeholder::Timestamp(self.form).to_string()
    }
}

/// `signed` is what the recipe's `{timestamp}` stood for.
pub fn find<'m, 'v>(outside: &[&'m Member<'v>], signed: Option<&str>, chooser: &mut Chooser) -> Picked<'m, 'v> {
    let signed = signed.and_then(Time::read);
    let is_signed = |time: &Time| signed.is_some_and(|signed| signed.is_at(time));
    let score = |member: &&'m Member<'v>| {
        let time = Time::of(member)?;
        let has_word = |list| member.words.iter().any(|word| crate::credentials::is_among(list, word));
        let signs = points(is_signed(&time), 60) + points(has_word(SENDING), 20) + points(has_word(OTHER_TIMES), 10);
        let against = points(member.is_personal, 30) + points(has_word("expires expiry deadline birth until"), 40);
        Some((signs - against - member.pointer.matches('/').count() as i32, *member))
    };
    let Picked { member, item } = chooser.pick(LessonSubject::Time, outside.iter().filter_map(score));
    let time = member.and_then(Time::of);
    let item = item.proved(time.filter(is_signed).map(|_| message!("learning-in-header")));
    Picked { member, item: item.with(time.map(|time| message!("learning-code", code = time.placeholder()))) }
}
