//! A body laid out for reading, with the values that Tooldesk read marked. Digits and escapes stay as they were sent.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

use crate::{
    json::{self, ChildKey},
    learning::{Lesson, LessonSubject},
    model::Received,
};

/// A longer body is for an editor, which draws only the lines in view.
const LONGEST_BYTES: usize = 48 * 1024;
/// A marked value that is no longer than this stays on one line.
const ONE_LINE_BYTES: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct Stretch {
    pub text: String,
    pub marked: bool,
}

/// `None` for a body that is too long. One that is not JSON is one stretch.
pub fn laid_out(body: &str, marked: &[String]) -> Option<Vec<Stretch>> {
    let mut layout = Layout { marked, stretches: Vec::new() };
    match body.len() {
        LONGEST_BYTES.. => return None,
        _ if json::parse_reply(body).is_ok() => layout.value(body.trim(), "", "\n", false),
        _ => layout.push(body, false),
    }
    Some(layout.stretches)
}

impl Received {
    /// Marks what the lesson found too, which the toolset's envelope and recipe may not know yet.
    pub fn marking(mut self, lesson: &Lesson) -> Self {
        let place = |subject| lesson.items.iter().find(|item| item.subject == subject)?.place.as_ref();
        let row = place(LessonSubject::Rows).map_or(String::new(), |list| format!("{list}/0"));
        let of_call = [LessonSubject::Tool, LessonSubject::Id, LessonSubject::Arguments].into_iter().filter_map(place);
        self.marked_in_request.extend(of_call.filter(|pointer| !pointer.is_empty()).cloned());
        let of_reply = [LessonSubject::Result, LessonSubject::Error].into_iter().filter_map(place);
        self.marked_in_reply
            .extend(of_reply.filter(|pointer| !pointer.is_empty()).map(|pointer| format!("{row}{pointer}")));
        let signing = lesson.adoption.signing.iter().flat_map(|recipe| &recipe.headers);
        self.marked_headers.extend(signing.map(|header| header.name.clone()));
        self
    }
}

/// Where a slice of `whole` lies in it.
pub(super) fn range_in(whole: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr() as usize - whole.as_ptr() as usize;
    start..start + part.len()
}

struct Layout<'a> {
    marked: &'a [String],
    stretches: Vec<Stretch>,
}

impl Layout<'_> {
    fn push(&mut self, text: &str, marked: bool) {
        match self.stretches.last_mut() {
            Some(last) if last.marked == marked => last.text += text,
            _ => self.stretches.push(Stretch { text: text.to_owned(), marked }),
        }
    }

    /// `gap` comes before its closing bracket: a line end with the indentation, or a space.
    fn value(&mut self, raw: &str, pointer: &str, gap: &str, inside_mark: bool) {
        let marked = inside_mark || self.marked.iter().any(|it| it == pointer);
        let gap = if marked && !inside_mark && raw.len() <= ONE_LINE_BYTES { " " } else { gap };
        let inner = if gap == " " { gap.to_owned() } else { format!("{gap}  ") };
        let mut is_empty = true;
        json::each_inside(raw, |place, member| {
            self.push(if std::mem::take(&mut is_empty) { &raw[..1] } else { "," }, marked);
            self.push(&inner, marked);
            let step = match place {
                ChildKey::Key(key) => {
                    self.push(&format!("{}: ", serde_json::Value::from(key)), marked);
                    key.to_owned()
                }
                ChildKey::Index(index) => index.to_string(),
            };
            self.value(member, &json::pointer_to(pointer, &step), &inner, marked);
        });
        self.push(&if is_empty { raw.to_owned() } else { format!("{gap}{}", &raw[raw.len() - 1..]) }, marked);
    }
}
