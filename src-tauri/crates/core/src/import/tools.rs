//! What an import does to one tool.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use super::{ImportTarget, PlannedSecret, Rival, SeenValue, cases, credentials, matching::Match, tokens_by_hand};
use crate::{
    Finding,
    formats::{
        Format, Identity, ImportedSecret, ImportedTool, ToolPart,
        requests::{first_permission, name_for},
    },
    json::JsonText,
    merge::{self, Action, Base, FieldChange, Held, HeldTool, MergeAnswers, Merged, ToolStep},
    message,
    model::{Bilingual, HttpPlace, Link, SecretKind, SecretOwner, SecretSlot, Tool, ToolEntry, ToolId, Toolset},
    names, parameters,
    platforms::{
        ParameterTypes, ToolField,
        http::template::{UrlTemplate, resolve},
    },
    schema::scalars,
    variables::Scope,
};

#[derive(Clone, Debug)]
pub struct PlannedTool {
    /// Its name in the file, made valid. A pick names it so.
    pub key: String,
    /// What the file itself calls it.
    pub given_name: Option<String>,
    pub tags: Vec<String>,
    /// The one heading that a list has it under: its first tag, or the path of its folder.
    pub group: String,
    /// Neither the toolset nor its upstream has met it before.
    pub is_unmet: bool,
    /// As it will be stored, or would be if it were not left out.
    pub entry: ToolEntry,
    pub change: ImportChange,
    /// Its name in the file, where a new tool could not keep that.
    pub renamed_from: Option<String>,
    pub fields: Vec<FieldChange>,
    pub secrets: Vec<PlannedSecret>,
    pub seen: Vec<SeenValue>,
    pub findings: Vec<Finding>,
    pub step: ToolStep,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ImportChange {
    New,
    /// It comes back from Deleted.
    Restored,
    Changed,
    Unchanged,
    /// The user did not pick it, or has deleted it.
    LeftOut,
}

pub(super) struct ToolPlanner<'a> {
    pub target: &'a ImportTarget<'a>,
    pub held: &'a Held,
    pub format: Format,
    /// The file's settings, and the toolset's after the import.
    pub file: &'a Toolset,
    pub toolset: &'a Toolset,
    pub is_mirror: bool,
    /// What the file no longer speaks of goes.
    pub may_drop: bool,
    /// A tool that is met for the first time is neither taken nor left out, so it is new the next time too.
    pub leaves_new_open: bool,
    pub said_elsewhere: HashMap<ToolId, Vec<(&'a str, &'a ToolEntry)>>,
    /// The credentials that the file's tools share, and whether they are the toolset's.
    pub shared: (&'a [ImportedSecret], bool),
    /// The file is one request, which cannot show what it shares with the toolset's other tools.
    pub is_single: bool,
    pub rivals: Vec<Rival>,
}

pub(super) fn is_taken_unasked(found: Match, leaves_new_open: bool) -> bool {
    match (found.tool, found.link) {
        (Some(tool), _) if !tool.deleted => true,
        (_, Some(link)) => !link.listed && link.tool.is_some(),
        (tool, None) => tool.is_some() || !leaves_new_open,
    }
}

impl ToolPlanner<'_> {
    /// All but its final name and its action, which depend on the other tools' names.
    pub fn plan(&mut self, mut imported: ImportedTool, found: Match) -> PlannedTool {
        let key = imported.entry.tool.name.clone();
        let picked = self.target.only.map(|only| only.contains(&key));
        let is_live = found.tool.is_some_and(|tool| !tool.deleted);
        let is_toolset_file = self.format.rules().identity() == Identity::Id;
        let is_overruled = self.is_mirror || is_toolset_file && self.target.theirs;
        let is_unmet = found.link.is_none() && found.tool.is_none();
        let is_open = is_unmet && self.leaves_new_open;
        let is_taken = picked.unwrap_or(is_taken_unasked(found, self.leaves_new_open) || is_overruled);
        if !is_toolset_file {
            self.name_arguments(&mut imported, found);
            self.leave_to_auth(&mut imported, found);
        }

        let link = |said| Link {
            id: found.link.and_then(|link| link.id),
            tool: found.tool.map(|tool| tool.id),
            said,
            listed: true,
            adopted: found.link.map_or(found.tool.is_some(), |link| link.adopted),
        };
        let untouched = found.link.map(|link| Link { listed: true, ..link.clone() });
        let (entry, fields, link) = match found.tool {
            None => {
                let mut entry = imported.entry.clone();
                let profile = self.toolset.platform.profile();
                if !imported.carries.contains(&ToolPart::Description) && !profile.has(ToolField::AgentDescription) {
                    entry.tool.description =
                        Bilingual::only(self.toolset.model_language(), &entry.tool.agent_description);
                }
                if !is_toolset_file {
                    let examples = entry.cases.iter_mut().map(|case| &mut case.arguments);
                    parameters::follow_fixed_parameters(
                        (self.file, &entry.tool),
                        (self.toolset, &entry.tool),
                        examples,
                    );
                }
                (entry, Vec::new(), (is_taken || !is_open).then(|| link(imported.entry.clone())))
            }
            Some(held) if !is_taken => (held.entry.clone(), Vec::new(), untouched),
            Some(held) => {
                let (mut merged, is_doubted) = self.merge(&mut imported, held, found.link);
                if !is_toolset_file {
                    imported.findings.extend(tokens_by_hand::keep_in_tool(
                        (self.held, held),
                        self.toolset,
                        &mut merged,
                    ));
                }
                let is_linked = !is_doubted || !merged.changes.iter().any(FieldChange::is_pending);
                (merged.value, merged.changes, is_linked.then(|| link(merged.base)))
            }
        };

        let mut secrets = Vec::new();
        if is_taken {
            let mut found_secrets = std::mem::take(&mut imported.secrets);
            found_secrets.retain(|it| found.tool.is_none() || credentials::uses(self.toolset, &entry.tool, &it.kind));
            let owner = found.tool.map(|tool| SecretOwner::Tool { id: tool.id });
            self.note_rivals(&imported.entry.tool, &mut found_secrets, (found.tool.map(|tool| tool.id), &entry.tool));
            secrets = credentials::plan(self.file, (owner, &self.held.secrets), found_secrets, &[&imported]);
        }
        let change = match found.tool {
            _ if !is_taken && !is_live => ImportChange::LeftOut,
            None => ImportChange::New,
            Some(tool) if tool.deleted => ImportChange::Restored,
            Some(_) => ImportChange::Unchanged,
        };
        let mut findings = imported.findings;
        findings.extend(found.tool.filter(|_| is_taken).into_iter().flat_map(|held| self.stranded(held, &entry.tool)));
        findings.extend(fields.iter().filter_map(FieldChange::finding));
        let step = ToolStep { tool: found.tool.map(|tool| tool.id), action: Action::Leave, link };
        let ImportedTool { tags, seen, .. } = imported;
        let is_nested = self.format.rules().identity() != Identity::Operation;
        let group = if is_nested { tags.join(" / ") } else { tags.first().cloned().unwrap_or_default() };
        let (given_name, renamed_from) = (None, None);
        PlannedTool {
            key,
            given_name,
            tags,
            group,
            is_unmet,
            entry,
            change,
            renamed_from,
            fields,
            secrets,
            seen,
            findings,
            step,
        }
    }

    /// The file's credentials for this tool that may have to take a stored secret's place.
    fn note_rivals(&mut self, in_file: &Tool, own: &mut Vec<ImportedSecret>, (id, tool): (Option<ToolId>, &Tool)) {
        let (shared, owns_settings) = self.shared;
        let is_set = |found: &&ImportedSecret| {
            let slot = id.map(|id| SecretSlot { owner: SecretOwner::Tool { id }, kind: found.kind.clone() });
            slot.is_some_and(|slot| self.held.secrets.contains(&slot))
        };
        let is_sent = |found: &&ImportedSecret| {
            let is_used = |toolset, tool| credentials::uses(toolset, tool, &found.kind);
            own.iter().all(|own| own.kind != found.kind) && is_used(self.file, in_file) && is_used(self.toolset, tool)
        };
        let is_toolsets = |found: &ImportedSecret| {
            let slot = SecretSlot { owner: SecretOwner::Toolset, kind: found.kind.clone() };
            self.is_single && id.is_some() && found.kind != SecretKind::Credential && self.held.secrets.contains(&slot)
        };
        let of_own = own.iter().filter(|found| is_set(found) || is_toolsets(found)).map(|found| (found, false));
        for (found, owns_settings) in of_own.chain(shared.iter().filter(is_sent).map(|found| (found, owns_settings))) {
            let auth = self.toolset.rules().auth(self.toolset, Some(tool));
            let mut protected = tool.http.protected().chain(self.toolset.protected());
            let protected = protected.find(|it| it.kind == found.kind).map(|it| it.name);
            self.rivals.push(Rival {
                place: None,
                found: found.clone(),
                name: protected.or(auth.carrier().map(|(_, name)| name)).unwrap_or_default().to_owned(),
                origin: self.file.secret_origins(&found.kind, Some(in_file), None).into_iter().next(),
                tool: id,
                shares: matches!(found.kind, SecretKind::Protected { .. }) || !self.toolset.has_own_auth(tool),
                owns_settings,
            });
        }
        own.retain(|found| !is_toolsets(found));
    }

    /// A voice platform's file only names the secret that the authentication here already sends.
    fn leave_to_auth(&self, imported: &mut ImportedTool, found: Match) {
        let ImportedTool { entry, secrets, carries, .. } = imported;
        let tool = found.tool.map_or(&entry.tool, |held| &held.entry.tool);
        let auth = self.toolset.rules().auth(self.toolset, Some(tool));
        let Some((place, name)) = auth.carrier().filter(|_| carries.contains(&ToolPart::OtherKeys)) else { return };
        entry.tool.http.fixed.retain(|fixed| {
            !fixed.is_at(place, name)
                || fixed.value.is_some()
                || secrets.iter().any(|it| it.kind == fixed.secret_kind())
        });
    }

    /// Only an HTTP request can send an argument under another name than the model's.
    fn name_arguments(&self, imported: &mut ImportedTool, found: Match) {
        let is_request =
            imported.carries.contains(&ToolPart::Http) && self.toolset.platform.profile().has(ToolField::HttpBinding);
        if is_request && !imported.names_arguments && !self.target.keeps_names {
            let earlier = [found.link.map(|link| &link.said.tool), found.tool.map(|held| &held.entry.tool)];
            let earlier: Vec<_> = earlier.into_iter().flatten().collect();
            imported.findings.extend(parameters::make_imported_names_portable(&mut imported.entry, &earlier));
        }
    }

    /// Also says whether it is in doubt that the file means this tool.
    fn merge(&self, imported: &mut ImportedTool, held: &HeldTool, link: Option<&Link>) -> (Merged<ToolEntry>, bool) {
        let (mine, said) = (&held.entry, link.map(|link| &link.said));
        if matches!(self.format.rules().identity(), Identity::Request { .. }) {
            credentials::keep_cookies_whole(imported, &mine.tool);
        }
        let earlier = self.target.linked.and_then(|earlier| earlier.added_to_tool(held.id, mine));
        let moved = merge::align_uids(&mut imported.entry, mine, earlier.as_ref().or(said));
        for secret in &mut imported.secrets {
            secret.kind = moved.get(&secret.kind).unwrap_or(&secret.kind).clone();
        }
        let (theirs, mut parts) = (&imported.entry, imported.carries.clone());
        let is_whole = parts == ToolPart::ALL;
        let elsewhere = self.said_elsewhere.get(&held.id).map_or(&[][..], Vec::as_slice);
        let namesake = elsewhere.iter().map(|(_, said)| *said).find(|said| said.tool.name == theirs.tool.name);
        let mut blank = ToolEntry::from(self.toolset.new_tool());
        let base = match said {
            _ if self.is_mirror => Base::Mirror,
            Some(said) => Base::after(said, self.may_drop, self.target.theirs),
            None if self.target.theirs => Base::Overruling(None),
            // A toolset file is the user's own edit.
            None if is_whole => Base::Overlaid(mine),
            None if self.is_capture_of(held, &theirs.tool.name, elsewhere) => Base::Doubted,
            None => held.first_base(namesake, &mut blank),
        };

        let is_suggested = !is_whole && parts.contains(&ToolPart::Http) && {
            theirs.tool.permission == first_permission(&theirs.tool.http.method)
        };
        // A request's method suggests a first permission. It does not overrule what the user then chose.
        if is_suggested && said.is_none_or(|said| said.tool.permission == first_permission(&said.tool.http.method)) {
            parts.retain(|part| *part != ToolPart::Permission);
        }
        if !is_whole && is_listed_form(self.file, &mine.tool, &theirs.tool) {
            parts.retain(|part| *part != ToolPart::InputSchema);
        }
        let unedited: Vec<_> = elsewhere.iter().map(|(_, said)| *said).filter(|_| is_whole).collect();
        let scope = format!("{}/{}", self.target.name, theirs.tool.name);
        let asking = MergeAnswers { scope: &scope, choices: self.target.choices };
        let mut merged = merge::tool(&base, (mine, theirs), &parts, &unedited, asking);
        if !is_whole && !merged.takes_any() {
            merged.value = mine.clone();
        }

        let entry = &mut merged.value;
        if is_suggested && self.endpoint(&entry.tool) != self.endpoint(&mine.tool) {
            entry.tool.permission = entry.tool.permission.max(theirs.tool.permission);
        }
        if !is_whole && parts.contains(&ToolPart::Http) {
            let examples = (said.map_or(&[][..], |said| &said.cases), &theirs.cases[..]);
            parameters::follow_moved_parameters(&mine.tool, &mut entry.tool);
            cases::follow_secrets((&self.held.toolset, &mine.tool), (self.toolset, entry), examples);
        }
        // A name that was made from the path would go on showing the segment that has become a secret.
        if !is_whole && path_secrets(&entry.tool) > path_secrets(&mine.tool) && self.has_made_up_id(mine) {
            if mine.tool.name == mine.file_id() {
                entry.tool.name.clone_from(&theirs.tool.name);
            }
            theirs.file_id().clone_into(&mut entry.file_id);
        }
        if self.target.linked.is_none() {
            self.toolset.keep_listed_name(&mine.tool, &mut entry.tool);
        }
        if is_whole {
            theirs.file_id().clone_into(&mut entry.file_id);
        }
        // An export marks a tool as signed because it has a secret, which is no change to that tool.
        let is_doubted = matches!(base, Base::Doubted);
        if !is_doubted && !self.toolset.has_secret(held.id, &entry.tool, |slot| self.held.secrets.contains(slot)) {
            let is_news = self.target.theirs || said.is_none_or(|said| !said.signed);
            entry.signed = if self.is_mirror { theirs.signed } else { mine.signed || theirs.signed && is_news };
        }
        (merged, is_doubted)
    }

    /// A file cannot say that an instance or a header was renamed, so its value stays behind.
    fn stranded(&self, held: &HeldTool, tool: &Tool) -> Vec<Finding> {
        let is_set = |kind| self.held.secrets.contains(&SecretSlot { owner: SecretOwner::Tool { id: held.id }, kind });
        let gone = held.entry.tool.protected().filter(|old| tool.protected().all(|new| new.kind != old.kind));
        gone.filter(|old| is_set(old.kind.clone()))
            .map(|old| message!("formats-value-stranded", name = old.name).warning())
            .collect()
    }

    /// A pasted command for the URL of a tool that no command made is more often a captured call than a definition.
    fn is_capture_of(&self, held: &HeldTool, made_up_name: &str, elsewhere: &[(&str, &ToolEntry)]) -> bool {
        let is_from_command = elsewhere.iter().any(|(kind, _)| *kind == self.format.name())
            || held.entry.file_id() == made_up_name
            || self.has_made_up_id(&held.entry)
            || held.untraced && held.entry.cases.iter().any(|case| case.name == "example");
        self.format.rules().identity() == Identity::Request { may_move: false }
            && !is_from_command
            && !held.entry.tool.url.is_empty()
    }

    fn has_made_up_id(&self, entry: &ToolEntry) -> bool {
        let made_up = name_for(&entry.tool.http.method, &resolve(&self.held.toolset.base_url, &entry.tool.url));
        names::valid_and_distinct(&[&made_up], self.toolset.rules().name_rule()) == [entry.file_id()]
    }

    fn endpoint(&self, tool: &Tool) -> (String, String) {
        (tool.http.verb(), UrlTemplate::new(&Scope::anywhere(self.toolset).url(tool)).path.to_owned())
    }
}

fn path_secrets(tool: &Tool) -> usize {
    tool.http.fixed.iter().filter(|fixed| fixed.place == HttpPlace::Path && fixed.value.is_none()).count()
}

/// Whether the file's parameters are just the stored schema as a flat list has it, with less detail.
fn is_listed_form(file: &Toolset, stored: &Tool, new: &Tool) -> bool {
    let listed = |schema| scalars::to_schema(&scalars::from_schema(&schema).0);
    file.platform.profile().parameter_types == ParameterTypes::Scalars
        && stored.input_schema.parse().ok().map(listed) == JsonText::parse(&new.input_schema).ok()
}
