//! What a file's toolset-wide settings do to a toolset, whose other tools must go on calling what they called.

use super::merge::{take, upsert};
use crate::{
    formats::{Imported, Part},
    model::{Auth, Tool, Toolset},
    platforms::Setting,
};

/// The toolset with each setting that the file states.
pub(super) fn merged(stored: &Toolset, file: &Toolset) -> Toolset {
    let (mut toolset, file) = (stored.clone(), file.clone());
    take(!file.base_url.is_empty(), &mut toolset.base_url, file.base_url);
    take(!file.dashboard_url.is_empty(), &mut toolset.dashboard_url, file.dashboard_url);
    take(file.signing.is_some(), &mut toolset.signing, file.signing);
    take(file.auth != Auth::None, &mut toolset.auth, file.auth);
    toolset.ids.extend(file.ids);
    upsert(&mut toolset.environments, file.environments, |environment| environment.name.clone(), |_, _| ());
    upsert(&mut toolset.reserved_names, file.reserved_names, String::clone, |_, _| ());
    toolset
}

/// Writes the file's base URL and authentication into its tools, where `host` has others or none.
pub(super) fn move_to_tools(imported: &mut Imported, host: &Toolset) {
    let file = &imported.toolset;
    let has_base_url = host.platform.profile().settings.contains(&Setting::BaseUrl);
    let moves_url = !file.base_url.is_empty() && (file.base_url != host.base_url || !has_base_url);
    // A file that names no authentication for the same server leaves that to the toolset.
    let moves_auth = file.auth != host.auth && (file.auth != Auth::None || moves_url);
    for imported in &mut imported.tools {
        let tool = &mut imported.entry.tool;
        if moves_url && imported.carries.contains(&Part::Url) {
            tool.url = file.own_url(tool);
        }
        if moves_auth && imported.carries.contains(&Part::Http) {
            tool.http.auth.get_or_insert_with(|| file.auth.clone());
        }
    }
}

/// Gives the shared credentials to each tool that would use them, so that no other tool does.
pub(super) fn move_secrets_to_tools(imported: &mut Imported, gets_them: impl Fn(&Tool) -> bool) {
    let shared = std::mem::take(&mut imported.secrets);
    for tool in imported.tools.iter_mut().filter(|tool| gets_them(&tool.entry.tool)) {
        for secret in
            shared.iter().filter(|secret| super::credentials::uses(&imported.toolset, &tool.entry.tool, &secret.kind))
        {
            if tool.secrets.iter().all(|own| own.kind != secret.kind) {
                tool.secrets.push(secret.clone());
            }
        }
    }
}
