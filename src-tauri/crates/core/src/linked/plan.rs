//! From the file to the vault: an import that mirrors the file, less what waits for consent.

use std::collections::HashMap;

use super::{
    Consents, Occasion, WaitingChange, WaitingKind,
    consents::key_of,
    origins::Guard,
    permissions::{self, Permissions},
};
use crate::{
    Result,
    import::{self, Earlier, ImportChange, ImportPlan, ImportReading, ImportTarget},
    merge::{FieldChange, FieldChangeKind, Held, MergeChoices},
    message,
    model::{Bundle, FixedValue, HttpPlace, SecretSlot, Toolset, Upstream},
    programs,
    wire::address,
};

pub struct LinkedPlan {
    pub plan: ImportPlan,
    pub waiting: Vec<WaitingChange>,
    /// Where the user has now let secrets go.
    pub agreed_origins: Vec<(SecretSlot, String)>,
}

/// `origins` is where each stored secret may go. `held` must have no upstream of a toolset file.
pub fn plan(
    mut file: Bundle,
    (held, earlier): (&Held, &Earlier),
    origins: HashMap<SecretSlot, Vec<String>>,
    (consents, occasion): (&mut Consents, Occasion),
) -> Result<LinkedPlan> {
    // From the file's own name, so that everyone who has the file sends the same ids.
    file.toolset.fill_ids();
    let mirror = |file: Bundle, choices: &MergeChoices| {
        let target = ImportTarget {
            held: Some(held),
            prune: true,
            theirs: true,
            keeps_names: true,
            linked: Some(earlier),
            ..ImportTarget::new(&held.toolset.name, choices)
        };
        import::plan(ImportReading::of_linked_file(file), &target)
    };
    let mut plan = mirror(file.clone(), &MergeChoices::new())?;
    let permissions = Permissions::new(&file, |key: &String| consents.cover(occasion, key));
    let choices = permissions.choices(&plan);
    if !choices.is_empty() {
        plan = mirror(file.clone(), &choices)?;
    }
    // The vault's copy is the base of the next change, so the file is no upstream.
    plan.upstream = Upstream::default();
    plan.tools.iter_mut().for_each(|planned| planned.step.link = None);
    plan.pinned.clear();
    let address = |settings: &Toolset, id: &String| {
        let environment = settings.environments.iter().find(|it| it.id == *id)?;
        Some(environment.address().map(|url| address::origin_of(url).unwrap_or(url.to_owned())))
    };
    plan.moved_environments.retain(|(from, to)| address(&held.toolset, from) == address(&plan.toolset, to));

    let mut waiting =
        Vec::from_iter(hold_command(&held.toolset, &mut plan.toolset, |key| consents.cover(occasion, key)));
    let mut guard = Guard::new(held, origins, consents, occasion);
    guard.hold(&mut plan);
    waiting.append(&mut guard.waiting);
    waiting.extend(permissions.hold(held, &mut plan));

    let mut replaced = permissions::replaced(held, &plan);
    replaced.extend(command_key(&held.toolset).filter(|key| Some(key) != command_key(&plan.toolset).as_ref()));
    if consents.has_switched(occasion) || held.toolset != plan.toolset {
        replaced.extend(guard.way_back());
    }
    let agreed_origins = guard.agreed;
    consents.record(occasion, &replaced);
    Ok(LinkedPlan { plan, waiting, agreed_origins })
}

fn is_of_program(fixed: &FixedValue) -> bool {
    fixed.place == HttpPlace::Env
}

pub(super) fn command_key(settings: &Toolset) -> Option<String> {
    let variables = settings.fixed.iter().filter(|it| is_of_program(it)).map(|it| (&it.name, &it.value));
    settings.has_program().then(|| key_of("command", &(&settings.command, &settings.folder, Vec::from_iter(variables))))
}

fn hold_command(old: &Toolset, new: &mut Toolset, is_agreed: impl Fn(&String) -> bool) -> Option<WaitingChange> {
    let key = command_key(new).filter(|key| Some(key) != command_key(old).as_ref() && !is_agreed(key))?;
    let message = match old.has_program() && old.command == new.command {
        true => message!("linked-waits-program", command = programs::join(&new.command)),
        false => message!("linked-waits-command", command = programs::join(&new.command)),
    };
    new.command = if old.has_program() { old.command.clone() } else { Vec::new() };
    new.folder.clone_from(&old.folder);
    new.base_url.clone_from(&old.base_url);
    new.fixed.retain(|fixed| !is_of_program(fixed));
    new.fixed.extend(old.fixed.iter().filter(|fixed| is_of_program(fixed)).cloned());
    Some(WaitingChange { key, kind: WaitingKind::Command, tool: None, message })
}

impl LinkedPlan {
    /// Whether the file is the vault's toolset as a write that broke off would leave it: its last tool is not whole,
    /// and either a value of it stops short or the tools after it are gone.
    pub fn looks_cut(&self, held: &Held) -> bool {
        let is_end_gone = held.live().last().is_some_and(|last| self.plan.absent.iter().any(|(id, _)| *id == last.id));
        let Some(last) = self.plan.tools.last() else { return is_end_gone };
        let stops_short = |change: &FieldChange| {
            change.mine.as_ref().zip(change.theirs.as_ref()).is_some_and(|(mine, theirs)| mine.starts_with(theirs))
        };
        last.fields.iter().any(stops_short)
            || is_end_gone && (last.change == ImportChange::New || !last.fields.is_empty())
    }

    /// The settings and the tools in which the file replaces or removes something of the vault's.
    pub fn overwritten(&self) -> (Vec<String>, Vec<String>) {
        let loses = |change: &&FieldChange| {
            matches!(change.kind, FieldChangeKind::Changed | FieldChangeKind::Removed)
                && change.mine.as_deref().is_some_and(|mine| !mine.is_empty())
        };
        let settings = self.plan.settings.iter().filter(loses).map(FieldChange::place);
        let tools = self
            .plan
            .tools
            .iter()
            .filter(|it| it.change == ImportChange::Changed && it.fields.iter().any(|it| loses(&it)));
        (settings.collect(), tools.map(|planned| planned.entry.tool.name.clone()).collect())
    }
}
