//! An edit of the parameter list, with what it changes in the tool's HTTP request.

use std::ops::Range;

use crate::{
    Message, Result, message,
    model::{HttpPlace, HttpStyle, Placement, Tool},
    platforms::{PlatformId, ToolField, http::RequestLayout},
    schema::list::{self, ParameterChange, ParameterEdit, ParameterRow},
};

pub struct Edited {
    pub tool: Tool,
    /// What the edit did to the request, where the list does not show it.
    pub notice: Option<Message>,
}

/// `saved` is the tool as it is stored. Its parameters' names are the ones that the API is taken to know.
pub fn edit(platform: PlatformId, tool: &Tool, saved: &Tool, edit: &ParameterEdit) -> Result<Edited> {
    let mut edited = Tool { input_schema: list::edit(&tool.input_schema, edit)?, ..tool.clone() };
    let new = match &edit.change {
        ParameterChange::Name(new) if edited.input_schema != tool.input_schema => Some(new),
        ParameterChange::Remove => None,
        _ => return Ok(Edited { tool: edited, notice: None }),
    };
    let rows = list::list(&tool.input_schema)?.rows;
    let trail: Vec<_> = trail(&rows, &edit.path).collect();
    let is_http = platform.profile().has(ToolField::HttpBinding);
    let known = list::list(&saved.input_schema).map(|list| list.rows).unwrap_or_default();
    let is_known =
        |row: &ParameterRow| is_http && !list::is_stand_in_name(&row.name) && has_pointer(&known, &row.pointer);
    let notice = match (&trail[..], new) {
        ([row], Some(new)) => rename(&mut edited, saved, &row.name, new, is_known(row))?,
        ([row], None) => {
            edited.http.arguments.shift_remove(&row.name);
            edited.url = without_placeholder(&tool.url, &row.name);
            (edited.url != tool.url).then(|| message!("parameter-leaves-url", url = edited.url))
        }
        ([.., row], Some(_)) if is_known(row) => Some(message!("parameter-field-sent-anew", name = row.name)),
        _ => None,
    };
    Ok(Edited { tool: edited, notice: notice.filter(|_| is_http) })
}

pub(super) fn trail<'a>(rows: &'a [ParameterRow], path: &'a [usize]) -> impl Iterator<Item = &'a ParameterRow> {
    path.iter().scan(rows, |rows, index| {
        let row = rows.get(*index)?;
        *rows = row.children.as_deref().unwrap_or_default();
        Some(row)
    })
}

fn has_pointer(rows: &[ParameterRow], pointer: &str) -> bool {
    rows.iter().any(|row| row.pointer == pointer || has_pointer(row.children.as_deref().unwrap_or_default(), pointer))
}

/// The name is the model's. One that the API knows stays in the request, so that the call keeps working.
pub(super) fn rename(tool: &mut Tool, saved: &Tool, old: &str, new: &str, is_known: bool) -> Result<Option<Message>> {
    let mut placement = RequestLayout::new(&tool.http, &tool.url).placement(old);
    while let Some(place) = placeholder(&tool.url, old) {
        if new.contains(['{', '}', '/', '?', '#']) {
            return Err(message!("parameter-name-breaks-url").into());
        }
        tool.url.replace_range(place, &format!("{{{new}}}"));
    }
    let is_named = match placement.place {
        HttpPlace::Path => placement.style() == HttpStyle::Matrix,
        place => place != HttpPlace::WholeBody,
    };
    let had_own_name = placement.name.is_some();
    if is_named && (is_known || had_own_name) {
        placement.name = Some(placement.wire_name(old).to_owned()).filter(|sent| sent != new);
    }
    let notice = placement.name.as_ref().map(|sent| message!("parameter-still-sent-as", name = sent));

    let is_default = placement == Placement::from(RequestLayout::new(&tool.http, &tool.url).default_place(new));
    let listed = &mut tool.http.arguments;
    // An entry that was made only to keep the name goes with it, so that renaming back leaves no change.
    let stays_listed = listed.contains_key(old) && (!had_own_name || saved.http.arguments.contains_key(new));
    listed.shift_remove(new);
    let index = listed.shift_remove_full(old).map_or(listed.len(), |(index, ..)| index);
    if stays_listed || !is_default {
        listed.shift_insert(index, new.to_owned(), placement);
    }
    Ok(notice)
}

/// The first `{name}`. Doubled braces are no placeholder.
fn placeholder(url: &str, name: &str) -> Option<Range<usize>> {
    let wanted = format!("{{{name}}}");
    let mut places = url.match_indices(&wanted).map(|(start, _)| start..start + wanted.len());
    places.find(|place| !(url[..place.start].ends_with('{') && url[place.end..].starts_with('}')))
}

/// A path segment or a query pair that held nothing else goes too.
fn without_placeholder(url: &str, name: &str) -> String {
    let mut url = url.to_owned();
    while let Some(place) = placeholder(&url, name) {
        let (before, after) = (&url[..place.start], &url[place.end..]);
        let ends_part = after.is_empty() || after.starts_with(['/', '?', '&', '#']);
        let pair = before.rfind(['?', '&']).filter(|_| before.ends_with('=') && !after.starts_with('/'));
        let gone = match pair.filter(|_| ends_part) {
            Some(joint) if after.starts_with('&') => joint + 1..place.end + 1,
            Some(joint) => joint..place.end,
            None if ends_part && before.ends_with('/') && (before != "/" || after.starts_with('/')) => {
                place.start - 1..place.end
            }
            None => place,
        };
        url.replace_range(gone, "");
    }
    url
}
