//! The lines after a request's headers.

use crate::{
    formats::{
        curl::IN_FILE,
        requests::{ExampleBody, NamedValue, body_kind},
    },
    model::BodyKind,
};

pub fn read(lines: &[&str], media_type: Option<&str>) -> ExampleBody {
    let text = lines.join("\n");
    let (text, kind) = (text.trim(), media_type.map(body_kind));
    if let Some(mut parts) = media_type.and_then(|media_type| NamedValue::parts_in(text, media_type)) {
        for part in &mut parts {
            part.value = if names_file(&part.value) { IN_FILE } else { part.value.trim_end_matches('\n') }.to_owned();
        }
        return ExampleBody::Multipart(parts);
    }
    match kind {
        Some(BodyKind::Json) if names_file(text) => ExampleBody::InFile,
        _ if names_file(text) => ExampleBody::File,
        // A form may have a line for each field, with blanks around its marks.
        Some(BodyKind::Form) if text.contains('=') && !text.starts_with(['{', '<']) => {
            let field = |field: &str| field.splitn(2, '=').map(str::trim).collect::<Vec<_>>().join("=");
            ExampleBody::Raw(text.split('&').map(field).collect::<Vec<_>>().join("&"))
        }
        _ if media_type.is_some_and(|it| it.contains("ndjson")) => ExampleBody::Raw(format!("{text}\n")),
        _ => ExampleBody::Raw(text.to_owned()),
    }
}

/// The query, and after a blank line its variables.
pub fn graphql(lines: &[&str]) -> ExampleBody {
    let text = lines.join("\n");
    let text = text.trim();
    let is_json = |rest: &str| rest.trim_start().starts_with(['"', '}']);
    let mut starts = text.rmatch_indices("\n\n{").filter(|(at, found)| is_json(&text[at + found.len()..]));
    let (query, variables) = text.split_at(starts.next().map_or(text.len(), |(at, _)| at));
    ExampleBody::GraphQl { query: query.trim().to_owned(), variables: variables.to_owned() }
}

/// `< ./path`, or `<@ ./path` for a file with variables.
fn names_file(text: &str) -> bool {
    let text = text.trim();
    (text.starts_with("< ") || text.starts_with("<@")) && !text.contains('\n')
}
