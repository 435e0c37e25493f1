//! Which value of a body is new for each call, and its form.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{
    LessonSubject,
    members::{Chooser, Member, Picked, points},
};
use crate::{Message, message, model::IdForm};

const ID_KEYS: &str = "id uuid ulid guid";
/// What these name is never the same in two requests.
const ONE_REQUEST: &str = "request req invocation event delivery execution idempotency";
/// A `call` may be a whole telephone call.
const PERHAPS_ONE_CALL: &str = "call calls toolcall use message msg run job task correlation";
const LONGEST: usize = 200;

static UUID: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i-u)([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"));
static ULID: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|[^0-9A-Za-z])([0-7][0-9A-HJKMNP-TV-Z]{25})(?:$|[^0-9A-Za-z])"));
static AFTER_LABEL: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?s)^(?:[a-z]{1,12}[_:/.-]){0,3}(.+)$"));

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// The part of a value that is new each time.
#[derive(Clone, Copy)]
pub struct Id<'v> {
    pub text: &'v str,
    /// The nearest that Tooldesk can make.
    pub form: IdForm,
}

impl<'v> Id<'v> {
    pub fn of(member: &Member<'v>) -> Option<Self> {
        match member.value {
            Value::Number(number) => number.is_u64().then(|| Self { text: number.as_str(), form: IdForm::Number }),
            other => Self::inside(other.as_str()?),
        }
    }

    pub fn inside(text: &'v str) -> Option<Self> {
        if text.len() > LONGEST || text.contains(char::is_whitespace) {
            return None;
        }
        let part = |regex: &Regex| Some(regex.captures(text)?.get(1)?.as_str());
        let known = [(&UUID, IdForm::Uuid), (&ULID, IdForm::Ulid)].into_iter();
        known.filter_map(|(regex, form)| Some(Self { text: part(regex)?, form })).next().or_else(|| {
            let text = part(&AFTER_LABEL)?;
            let is_all = |is_of_kind: fn(&u8) -> bool| text.as_bytes().iter().all(is_of_kind);
            let form = match (is_all(u8::is_ascii_digit), is_all(u8::is_ascii_alphanumeric)) {
                (true, _) => IdForm::Digits,
                (_, true) => IdForm::Ulid,
                _ => IdForm::Uuid,
            };
            Some(Self { text, form })
        })
    }

    /// A shorter one turns up in other values by chance.
    pub fn is_distinct(&self) -> bool {
        self.text.len() >= 6
    }

    pub fn form_in_words(&self) -> Message {
        match self.form {
            IdForm::Uuid => message!("learning-id-uuid"),
            IdForm::Ulid => message!("learning-id-ulid"),
            IdForm::Digits => message!("learning-id-digits"),
            IdForm::Number => message!("learning-id-number"),
        }
    }
}

pub fn is_named_as_id(member: &Member) -> bool {
    member.ends_in(ID_KEYS)
}

/// Its key alone says that no two requests share it.
pub fn is_of_one_request(member: &Member) -> bool {
    member.ends_in("nonce") || (is_named_as_id(member) || member.ends_in("key")) && member.belongs_to(ONE_REQUEST)
}

/// What beside the body says which value is the id.
pub struct Witnesses<'a> {
    /// What the recipe's `{id}` stood for.
    pub signed: Option<&'a str>,
    /// The values in the rows of the reply's lists.
    pub in_rows: Vec<&'a str>,
}

pub fn find<'m, 'v>(
    outside: &[&'m Member<'v>],
    arguments: &Member,
    body: &Value,
    witnesses: &Witnesses,
    chooser: &mut Chooser,
) -> Picked<'m, 'v> {
    let proof = |member: &Member, id: Id| {
        let text = member.text()?;
        let is_like_id = is_named_as_id(member) || id.is_distinct() && id.text.contains(|it: char| it.is_ascii_digit());
        let is_signed = |signed: &str| signed == text || id.is_distinct() && signed.contains(id.text);
        if is_like_id && differs_in_next_call(member, arguments, body) {
            Some((80, message!("learning-id-differs")))
        } else if is_like_id && witnesses.in_rows.contains(&text) {
            Some((70, message!("learning-id-in-row")))
        } else {
            witnesses.signed.is_some_and(is_signed).then(|| (60, message!("learning-in-header")))
        }
    };
    let score = |member: &&'m Member<'v>| {
        let id = Id::of(member)?;
        let is_own = member.words.len() == 1 && arguments.pointer.starts_with(member.pointer.rsplit_once('/')?.0);
        let is_of_call =
            member.belongs_to(PERHAPS_ONE_CALL) || member.ends_in("call toolcall ref reference invocation");
        let has_form = matches!(id.text.len(), 26 | 36);
        let signs = proof(member, id).map_or(0, |(points, _)| points)
            + points(is_named_as_id(member) && (is_own || is_of_call), 24)
            + points(is_of_one_request(member), 20)
            + points(has_form && is_of_call && !is_named_as_id(member), 12);
        let score = if signs > 0 { signs + member.nearness(arguments) } else { -1 + i32::from(is_named_as_id(member)) };
        Some((score - points(member.is_personal, 25), *member))
    };
    let Picked { member, item } = chooser.pick(LessonSubject::Id, outside.iter().filter_map(score));
    let found = member.and_then(|member| Some((member, Id::of(member)?)));
    let item = item.proved(found.and_then(|(member, id)| proof(member, id)).map(|(_, reason)| reason));
    Picked { member, item: item.with(found.map(|(_, id)| id.form_in_words())) }
}

/// It stands in a list of calls, and another call there has another value.
fn differs_in_next_call(member: &Member, arguments: &Member, body: &Value) -> bool {
    let Some((list, index, rest)) = super::body::list_of_calls(arguments, body) else { return false };
    let Some(inside) = member.pointer.strip_prefix(&format!("{list}/{index}/")) else { return false };
    let other = format!("{list}/{}", usize::from(index == 0));
    let at = |rest: &str| body.pointer(&format!("{other}/{rest}"));
    at(rest).is_some() && at(inside).is_some_and(|value| value != member.value)
}
