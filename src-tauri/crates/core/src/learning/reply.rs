//! What a handler's reply says of how replies are read.

use serde_json::Value;

use super::{
    LessonItem, LessonSubject, ReplyRules,
    members::{Chooser, Member, points},
};
use crate::{
    Message,
    json::{self, JsonText},
    message,
    model::{Envelope, EnvelopeRows},
    wire::Masker,
};

/// The likeliest first.
const RESULT_KEYS: [&str; 9] =
    ["result", "output", "content", "response", "answer", "reply", "text", "data", "message"];
/// A reply with more keys than this is the data itself.
const MOST_KEYS_OF_WRAPPER: usize = 4;

/// The body of a reply that may be given as raw HTTP. One that is not JSON is a string.
pub fn read(text: &str) -> Result<Value, Message> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let status = text.strip_prefix("HTTP/").and_then(|rest| rest.split_whitespace().nth(1)?.parse::<u16>().ok());
    let after_head = ["\r\n\r\n", "\n\n"].iter().filter_map(|gap| Some(text.find(gap)? + gap.len())).min();
    let body = match status {
        None => text,
        Some(200..300) => &text[after_head.unwrap_or(text.len())..],
        Some(status) => return Err(message!("learning-reply-failed", status = status)),
    };
    match JsonText::from(body).parse() {
        _ if body.trim().is_empty() => Err(message!("learning-no-reply")),
        Err(error) if json::is_past_limit(&error) || error.code() == "json-too-large" => {
            Err(message!("learning-reply-too-large"))
        }
        parsed => Ok(parsed.unwrap_or_else(|_| "".into())),
    }
}

/// The values that stand in an object of a list, each with the list's place and the row's.
pub fn in_rows<'m, 'v>(members: &'m [Member<'v>]) -> impl Iterator<Item = (&'m Member<'v>, &'m str, &'m str)> {
    members.iter().filter(|member| member.text().is_some()).filter_map(|member| {
        let pointer = member.pointer.as_str();
        pointer.rmatch_indices('/').find_map(|(at, _)| {
            let row_end = at + 1 + pointer[at + 1..].find('/')?;
            members[0].value.pointer(&pointer[..at])?.is_array().then(|| (member, &pointer[..at], &pointer[..row_end]))
        })
    })
}

/// `id` is the call's, as the request has it.
pub fn learn(
    members: &[Member],
    id: Option<&str>,
    current: &Envelope,
    masker: &Masker,
    chooser: &mut Chooser,
) -> (ReplyRules, Vec<LessonItem>) {
    let mut items = Vec::new();
    let own_rows: Vec<_> = in_rows(members).filter(|(member, ..)| member.text() == id).collect();
    let mut row = None;
    if !own_rows.is_empty() {
        let picked = chooser.pick(LessonSubject::Rows, own_rows.iter().map(|(member, ..)| (1, *member)));
        row = own_rows.iter().find(|(member, ..)| picked.member.is_some_and(|it| it.pointer == member.pointer));
        items.push(picked.item.proved(row.map(|_| message!("learning-row-has-id"))));
    }
    let rows =
        row.map(|(id, list, row)| EnvelopeRows { list: (*list).to_owned(), id: id.pointer[row.len()..].to_owned() });
    let read = row.and_then(|(.., row)| members[0].value.pointer(row)).unwrap_or(members[0].value);
    let inside = Member::all(read, masker);
    for (subject, pointer) in [(LessonSubject::Result, &current.result), (LessonSubject::Error, &current.error)] {
        chooser.usual.extend((!pointer.is_empty()).then(|| (subject, Some(pointer.clone()))));
    }

    let error = chooser.pick(LessonSubject::Error, inside.iter().skip(1).map(|member| (error_score(member), member)));
    let is_wrapper = read.as_object().is_some_and(|members| members.len() <= MOST_KEYS_OF_WRAPPER) || row.is_some();
    let others = inside.iter().filter(|member| error.member.is_none_or(|error| error.pointer != member.pointer));
    let result = chooser.pick(LessonSubject::Result, others.map(|member| (result_score(member, is_wrapper), member)));

    let has_failed = error.member.is_some_and(|error| !matches!(error.value, Value::Null | Value::Bool(false)));
    let is_silent =
        has_failed && result.item.place.as_deref() == Some("") && !chooser.has_choice(LessonSubject::Result);
    let rules = ReplyRules {
        rows,
        result: result.item.place.clone().filter(|_| !is_silent),
        error: error.item.place.clone().or_else(|| chooser.has_choice(LessonSubject::Error).then(String::new)),
    };
    let kept = |item: LessonItem, place: Option<&str>| LessonItem {
        reason: message!("learning-kept"),
        candidates: item.candidates,
        ..LessonItem::at(item.subject, place)
    };
    let mut result = if is_silent { kept(result.item, Some(&current.result)) } else { result.item };
    if row.is_some() {
        let whole =
            result.candidates.iter_mut().map(|it| (&it.place, &mut it.text)).chain([(&result.place, &mut result.text)]);
        whole
            .filter(|(place, _)| place.as_deref() == Some(""))
            .for_each(|(_, text)| *text = message!("learning-whole-row"));
    }
    let own_error = Some(current.error.as_str()).filter(|own| !own.is_empty() && Some(*own) != rules.result.as_deref());
    items.extend([result, if rules.error.is_none() { kept(error.item, own_error) } else { error.item }]);
    (rules, items)
}

fn result_score(member: &Member, is_wrapper: bool) -> i32 {
    let rank = RESULT_KEYS.iter().position(|key| member.ends_in(key)).filter(|_| is_wrapper);
    match (member.pointer.matches('/').count(), rank) {
        (0, _) => 1,
        (1, Some(rank)) => 20 - rank as i32,
        (depth, _) => -(depth as i32),
    }
}

fn error_score(member: &Member) -> i32 {
    let is_named =
        member.ends_in("error errors err failed failure") || member.words.first().is_some_and(|it| it == "error");
    // An envelope would take each of these for a failure.
    let is_blank =
        ["\"\"", "[]", "{}", "0"].iter().any(|blank| blank.parse::<Value>().is_ok_and(|it| it == *member.value));
    let depth = member.pointer.matches('/').count() as i32;
    points(is_named && !is_blank && depth == 1, 10)
        + points(is_named && depth == 1 && !is_blank && !member.value.is_boolean(), 1)
        - depth
}
