//! Takes the credentials out of what a format read. One that a call sends becomes a secret, and the request stays the same.

mod arguments;
mod command;
mod constants;
mod judge;
mod request;
mod samples;
mod server;
mod urls;
mod variables;

pub use crate::credentials::{SeenValue, ValueFate, ValueSpot};
pub(super) use judge::start_of;

use self::judge::{Judge, Site};
use super::credentials::share_out;
use crate::{
    credentials::{CredentialReason, is_placeholder},
    formats::{Identity, Imported, ImportedSecret, ImportedTool, SkippedEntry, ToolPart, requests},
    message,
    model::{Auth, CredentialRuling, FixedValue, HttpPlace, Rulings, SecretKind, Tool, Toolset, free_id},
    platforms::{ToolField, Transport},
};

/// Of one tool. Each is an item in the keyring.
const MOST_SECRETS: usize = 200;

/// What the values in a definition are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// Those of a real request, as in curl, Postman or a client's configuration.
    Request,
    /// Illustrations, as in OpenAPI or a vendor's list.
    Description,
    /// The user's own, in a toolset file.
    OwnFile,
    /// The user's own, on their way out. Only what a call sends is touched, and a random look is not enough.
    Export,
}

/// One tool being swept.
struct Sweep<'a, 'r> {
    judge: &'a mut Judge<'r>,
    origin: Origin,
    toolset: &'a Toolset,
    tool: &'a mut Tool,
    secrets: &'a mut Vec<ImportedSecret>,
}

pub(super) fn sweep_import(imported: &mut Imported, identity: Identity, rulings: &Rulings) {
    let origin = match identity {
        Identity::Request { .. } => Origin::Request,
        Identity::Id => Origin::OwnFile,
        Identity::Name | Identity::Operation => Origin::Description,
    };
    let mut judge = Judge::new(rulings, &std::mem::take(&mut imported.marked), true);
    sweep(imported, origin, &mut judge);
    if judge.look_for_repeats() {
        sweep(imported, origin, &mut judge);
    }
    for tool in imported.tools.extract_if(.., |tool| tool.secrets.len() > MOST_SECRETS) {
        let reason = message!("formats-too-many-credentials", limit = MOST_SECRETS);
        imported.skipped.push(SkippedEntry { name: tool.entry.tool.name, reason });
    }
    if origin == Origin::Request && !is_server(imported, origin) {
        requests::share(imported);
    }
}

/// For definitions that are about to be exported.
pub(crate) fn sweep_export(imported: &mut Imported) {
    let rulings = imported.toolset.credentials.clone();
    sweep(imported, Origin::Export, &mut Judge::new(&rulings, &[], false));
}

/// It is one server of a client's configuration.
fn is_server(imported: &Imported, origin: Origin) -> bool {
    origin == Origin::Request && matches!(imported.toolset.rules().transport(), Transport::Mcp)
}

fn sweep(imported: &mut Imported, origin: Origin, judge: &mut Judge) {
    let mut seen = std::mem::take(&mut imported.seen);
    judge.listing(&mut seen, |judge| {
        if is_server(imported, origin) {
            server::sweep(imported, judge);
        } else {
            variables::sweep(imported, judge);
            urls::sweep_settings(imported, origin, judge);
            constants::list_in_envelope(&imported.toolset, judge);
            shared_secrets(imported, judge);
            shared_values(imported, origin, judge);
        }
        command::sweep(imported, origin, judge);
    });
    imported.seen = seen;
    let toolset = &imported.toolset;
    judge.each(&mut imported.tools, |judge, ImportedTool { entry, secrets, seen, other_urls, carries, .. }| {
        if judge.is_done_with(entry) {
            return;
        }
        judge.listing(seen, |judge| {
            let mut sweep = Sweep { judge, origin, toolset, tool: &mut entry.tool, secrets };
            let had_made_up_name = origin == Origin::Request
                && sweep.tool.name == requests::name_for(&sweep.tool.http.method, &sweep.tool.url);
            sweep.user_info();
            sweep.authentication();
            other_urls.extend(sweep.url());
            sweep.fixed_values();
            sweep.other_keys();
            if origin == Origin::Description && carries.contains(&ToolPart::OtherKeys) {
                sweep.set_parameters();
            }
            match origin {
                Origin::Request => sweep.example(&mut entry.cases),
                Origin::Description | Origin::OwnFile => sweep.samples(&mut entry.cases),
                Origin::Export => return,
            }
            if had_made_up_name {
                sweep.tool.name = requests::name_for(&sweep.tool.http.method, &sweep.tool.url);
            }
            sweep.texts();
        });
    });
}

/// Those that the user calls ordinary go to the tools, which can write them out.
fn shared_secrets(imported: &mut Imported, judge: &mut Judge) {
    let Some((place, name)) = imported.toolset.auth.carrier() else { return };
    let can_be_written = has_binding(&imported.toolset) && !imported.tools.is_empty();
    if can_be_written && judge.ruling(ValueSpot::of(place), name) == Some(CredentialRuling::Ordinary) {
        share_out(imported, |_, _, _| true);
        imported.secrets.clear();
        return;
    }
    for found in &imported.secrets {
        let value = found.value.expose();
        judge.takes(Site {
            spot: ValueSpot::of(place),
            name,
            value,
            reason: Some(CredentialReason::Place),
            fate: ValueFate::Secret,
        });
    }
}

/// The toolset's own fixed values are judged as a tool's are.
fn shared_values(Imported { toolset, secrets, .. }: &mut Imported, origin: Origin, judge: &mut Judge) {
    let mut tool = Tool::default();
    tool.http.fixed = std::mem::take(&mut toolset.fixed);
    Sweep { judge, origin, toolset, tool: &mut tool, secrets }.fixed_values();
    toolset.fixed = tool.http.fixed;
}

fn has_binding(toolset: &Toolset) -> bool {
    toolset.platform.profile().has(ToolField::HttpBinding)
}

impl Sweep<'_, '_> {
    /// Decides on a value that calls send. `key_name` is what the user knows it by, and `name` what stands beside it.
    fn takes(
        &mut self,
        place: HttpPlace,
        (key_name, name): (&str, &str),
        value: &str,
    ) -> Option<Option<CredentialReason>> {
        let reason = self.judge.reason(place, name, value);
        let site = Site { spot: ValueSpot::of(place), name: key_name, value, reason, fate: ValueFate::Secret };
        self.judge.takes(site).then_some(reason)
    }

    fn keep(&mut self, kind: SecretKind, value: &str) {
        if !is_placeholder(value) && self.secrets.iter().all(|found| found.kind != kind) {
            self.secrets.push(ImportedSecret { kind, value: value.into() });
        }
    }

    /// Adds `fixed` as a protected value. A real request's first key is how it authenticates.
    fn protect(&mut self, mut fixed: FixedValue, reason: Option<CredentialReason>) {
        if self.secrets.len() > MOST_SECRETS && self.origin != Origin::Export {
            return;
        }
        if fixed.omit {
            return self.tool.http.fixed.push(FixedValue { value: Some(String::new()), ..fixed });
        }
        let value = fixed.value.take().unwrap_or_default();
        let is_key = self.origin == Origin::Request
            && self.tool.http.auth == Some(Auth::None)
            && matches!(reason, Some(CredentialReason::Name | CredentialReason::Variable | CredentialReason::Place))
            && !fixed.name.eq_ignore_ascii_case("cookie");
        let auth = match fixed.place {
            HttpPlace::Header if is_key => Auth::ApiKeyHeader { name: fixed.name },
            HttpPlace::Query if is_key => Auth::ApiKeyQuery { name: fixed.name },
            _ => {
                let holds_another = |uid: &str| {
                    let kind = SecretKind::Protected { instance: String::new(), key: uid.to_owned() };
                    self.secrets.iter().any(|found| found.kind == kind && found.value.expose() != value)
                };
                fixed.uid = free_id(&fixed.uid, holds_another);
                self.keep(fixed.secret_kind(), &value);
                return self.tool.http.fixed.push(fixed);
            }
        };
        self.tool.http.auth = Some(auth);
        self.keep(SecretKind::Credential, &value);
    }
}
