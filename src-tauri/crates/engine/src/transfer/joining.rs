//! Loads the other files of an OpenAPI description: only from inside its folder, or from its URL's origin.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use tooldesk_core::{
    ProblemKind, Result,
    formats::{openapi::DocumentFiles, text},
    message,
};
use url::Url;

use super::{download::Fetcher, input::read_text};

/// Each description becomes one text with its parts in it. The files that are only parts of one are taken out.
pub(super) fn join_files(files: &mut Vec<(PathBuf, String)>) -> Result<()> {
    let locations: Vec<_> = files.iter().map(|(path, _)| location_of(path)).collect();
    let (mut pieces, mut bytes) = (HashSet::new(), 0);
    for ((_, text), location) in files.iter_mut().zip(&locations) {
        let Some((folder, url)) = location.as_ref().filter(|(_, url)| !pieces.contains(url)) else { continue };
        let Some(mut parts) = DocumentFiles::of(text, url.clone()) else { continue };
        while let Some(url) = parts.wanted() {
            let text = read_inside(folder, &url);
            parts.give(url, text)?;
        }
        pieces.extend(parts.pieces().cloned());
        *text = parts.joined()?;
        bytes += text.len();
        text::check_size(bytes)?;
    }
    let mut is_piece = locations.iter().map(|location| location.as_ref().is_some_and(|(_, url)| pieces.contains(url)));
    files.retain(|_| is_piece.next() == Some(false));
    Ok(())
}

/// The folder that a file's parts must be in, and the file's URL. Standard input has neither.
fn location_of(path: &Path) -> Option<(PathBuf, Url)> {
    let path = std::path::absolute(path).ok().filter(|_| path != Path::new("-"))?;
    let folder = dunce::canonicalize(path.parent()?).ok()?;
    let url = Url::from_file_path(folder.join(path.file_name()?)).ok()?;
    Some((folder, url))
}

fn read_inside(folder: &Path, url: &Url) -> Result<String> {
    let is_allowed = |path: &PathBuf| {
        // A description that was saved in the home folder has `.ssh` beside it.
        let is_plain = |inside: &Path| inside.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."));
        path.strip_prefix(folder).is_ok_and(is_plain)
    };
    let outside = || message!("openapi-file-outside");
    let is_local = url.scheme() == "file" && !url.has_host();
    // It is checked as written first, so that nothing outside is even looked for.
    let written = url.to_file_path().ok().filter(|path| is_local && is_allowed(path)).ok_or_else(outside)?;
    let real = dunce::canonicalize(&written).map_err(|_| message!("openapi-file-missing"))?;
    match (is_allowed(&real), real.is_file()) {
        (false, _) => Err(outside().into()),
        (true, false) => Err(message!("openapi-file-missing").into()),
        (true, true) => read_text(&real),
    }
}

/// The description at `url`, with its parts in it.
pub(super) async fn join_download(fetcher: &Fetcher<'_>, url: &Url, text: String) -> Result<String> {
    let Some(mut parts) = DocumentFiles::of(&text, url.clone()) else { return Ok(text) };
    while let Some(part) = parts.wanted() {
        let text = match fetcher.get_within(part.clone(), &url.origin()).await {
            // A server that is down for a moment must not strip the stored tools of their schemas.
            Err(error) if error.kind != ProblemKind::Input && error.code() != "source-not-found" => return Err(error),
            fetched => fetched,
        };
        parts.give(part, text)?;
    }
    parts.joined()
}
