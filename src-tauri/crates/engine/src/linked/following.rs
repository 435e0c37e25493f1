//! From the file to the vault.

use std::{
    collections::BTreeMap,
    path::PathBuf,
    sync::Mutex,
    time::{Duration, Instant},
};

use tooldesk_core::{
    Problem, ProblemKind, Result,
    formats::Format,
    linked::{self, Consents, LinkedPlan, Occasion},
    merge::Held,
    message,
    model::{Bundle, SecretOwner, SecretSlot, ToolsetId, tools_by_label},
};
use tooldesk_vault::{FileStamp, FileState, Vault, Writer};

use super::{
    disk::{self, Stat},
    git::Branches,
};
use crate::{Clock, Job, SystemClock, lock, merging};

/// How long a vault that could not take a file's change is left alone.
const PAUSE: Duration = Duration::from_secs(5);
/// A file that is replaced under this many readings in a row is left for the next look.
const ATTEMPTS: usize = 3;

/// Held while a file is read, so that commands that come at once read it once. It has the latest failures, by
/// vault and state of the file.
static READING: Mutex<BTreeMap<(PathBuf, String), (Problem, Instant)>> = Mutex::new(BTreeMap::new());

/// Gives the toolsets whose files the vault failed to take.
pub(crate) fn follow_all(vault: &Vault) -> Vec<ToolsetId> {
    // A vault that cannot be read says so to whoever reads it next.
    let all = vault.file_stamps().unwrap_or_default();
    all.iter().filter(|file| follow_file(vault, file).is_some()).map(|file| file.toolset).collect()
}

/// Costs one `stat` if the file is as it was. What is wrong with the file is stored; an error is the vault's.
pub(crate) fn follow(vault: &Vault, toolset: ToolsetId) -> Option<Problem> {
    follow_file(vault, vault.file_stamps().ok()?.iter().find(|file| file.toolset == toolset)?)
}

fn follow_file(vault: &Vault, file: &FileStamp) -> Option<Problem> {
    let Stat { stamp, .. } = Stat::of(&file.path);
    if stamp == file.stamp {
        return None;
    }
    let mut failures = lock(&READING);
    failures.retain(|_, (_, at)| at.elapsed() < PAUSE);
    let key = (vault.home().to_owned(), format!("{} {stamp}", file.path));
    if !failures.contains_key(&key) {
        failures.insert(key.clone(), (read(vault, file.toolset, &[], false).err()?, Instant::now()));
    }
    failures.get(&key).map(|(error, _)| error.clone())
}

pub(super) fn accept(vault: &Vault, toolset: ToolsetId, keys: &[String], allows_origins: bool) -> Result<()> {
    let _reading = lock(&READING);
    match read(vault, toolset, keys, allows_origins)? {
        true => Ok(()),
        false => Err(message!("linked-changed-meanwhile").because(ProblemKind::Conflict)),
    }
}

/// Says whether the file kept still for it.
fn read(vault: &Vault, toolset: ToolsetId, accepted: &[String], allows_origins: bool) -> Result<bool> {
    for _ in 0..ATTEMPTS {
        let Some((file, state)) = vault.file_state(toolset)? else { return Ok(true) };
        let (path, stat) = (&file.path, Stat::of(&file.path));
        if accepted.is_empty() {
            if stat.stamp == file.stamp {
                return Ok(true);
            }
            // A Save may have overtaken a change that waits, so then the same bytes are read again.
            let is_plain = state.problem.is_none() && (state.waiting.is_empty() || !file.stamp.is_empty());
            if is_plain && disk::read(path).is_ok_and(|bytes| disk::digest(&bytes) == state.digest) {
                // Without it, the next look only reads the bytes again.
                (!stat.lasting().is_empty()).then(|| vault.set_file_stamp(toolset, &state.digest, &stat.stamp).ok());
                return Ok(true);
            }
        }

        let Some(stat) = Stat::at_rest(path) else { break };
        let (bytes, branches) = (disk::read(path), Branches::around(path));
        let digest = bytes.as_deref().map(disk::digest).unwrap_or_default();
        let parsed = bytes.and_then(|bytes| Ok((disk::parse(path, &bytes)?, bytes)));
        let is_done = vault.write(|tx| {
            let Some((now, state)) = tx.file_state(toolset)? else { return Ok(true) };
            // Another process may have read it, or saved into it, while this one waited for the lock.
            if now.path != *path || Stat::of(path).stamp != stat.stamp {
                return Ok(false);
            }
            if now.stamp == stat.stamp && accepted.is_empty() {
                return Ok(true);
            }
            let occasion = branches.occasion(&digest, accepted);
            let unusable = |problem| FileState {
                problem: Some(problem),
                digest: String::new(),
                waiting: Vec::new(),
                ..state.clone()
            };
            let new = match parsed {
                Ok((bundle, bytes)) => {
                    let mut intake = Intake::plan(tx, toolset, (bundle, &bytes), occasion)?;
                    intake.planned.agreed_origins.retain(|_| allows_origins);
                    let cut = disk::cut_short(path, &bytes).filter(|_| state.ends_line);
                    match cut.filter(|_| intake.planned.looks_cut(&intake.held)) {
                        Some(problem) => unusable(problem),
                        None => intake.apply(tx, &state.name)?,
                    }
                }
                Err(error) => unusable(error.message),
            };
            tx.set_file_state(toolset, stat.lasting(), &new, new != state).map(|()| true)
        })?;
        if is_done {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What a file would do to its toolset. It holds within one transaction.
pub(super) struct Intake {
    pub planned: LinkedPlan,
    toolset: ToolsetId,
    held: Held,
    consents: Consents,
    /// Once it is applied.
    state: FileState,
}

impl Intake {
    pub fn plan(tx: &Writer, toolset: ToolsetId, (file, bytes): (Bundle, &[u8]), occasion: Occasion) -> Result<Self> {
        let (mut held, mut consents, name) = (tx.held(toolset)?, tx.file_consents(toolset)?, file.toolset.name.clone());
        let unknown_trial_tools = unknown_trial_tools(&file);
        held.upstreams.retain(|upstream| upstream.kind != Format::Tooldesk.name());
        let origins = tx.secrets(toolset)?.into_iter().map(|info| (info.slot, info.origins)).collect();
        let planned = linked::plan(file, (&held, &tx.earlier(toolset)?), origins, (&mut consents, occasion))?;
        let (digest, waiting) = (occasion.digest.to_owned(), planned.waiting.clone());
        let state =
            FileState { digest, name, ends_line: disk::ends_line(bytes), unknown_trial_tools, problem: None, waiting };
        Ok(Self { planned, toolset, held, consents, state })
    }

    /// `last_name` is the one that the file gave the toolset at the last reading, if there was one.
    pub fn apply(self, tx: &mut Writer, last_name: &str) -> Result<FileState> {
        let Self { planned: LinkedPlan { mut plan, agreed_origins, .. }, toolset, held, consents, state } = self;
        let name = state.name.as_str();
        tx.take_from_file();
        if !["", name].contains(&last_name) && !name.trim().is_empty() && tx.find_toolset(name.trim())?.is_none() {
            name.trim().clone_into(&mut plan.toolset.name);
        }
        tx.update_toolset(toolset, None, &plan.toolset)?;
        for (from, to) in &plan.moved_environments {
            copy_secrets(tx, toolset, &held, from, to)?;
        }
        let steps = plan.tools.iter_mut().map(|planned| &mut planned.step).chain(&mut plan.other_steps).collect();
        let now = SystemClock.now().as_millisecond();
        merging::take_steps(tx, (&Job::unattended(), now), (toolset, &held), plan.upstream, steps)?;
        tx.set_trials(toolset, &plan.trials, now)?;
        tx.order_tools(&Vec::from_iter(plan.tools.iter().filter_map(|planned| planned.step.tool)))?;
        agreed_origins.iter().try_for_each(|(slot, origin)| tx.allow_origin(toolset, slot, origin))?;
        tx.set_file_consents(toolset, &consents)?;
        Ok(state)
    }
}

pub(super) fn unknown_trial_tools(file: &Bundle) -> BTreeMap<String, String> {
    let labels = tools_by_label(file.tools.iter());
    let expected = file.trials.iter().filter_map(|trial| Some((&trial.prompt, trial.tool_name()?)));
    expected
        .filter(|(_, name)| !labels.contains_key(name))
        .map(|(prompt, name)| (prompt.clone(), name.into()))
        .collect()
}

/// For an environment that was renamed by hand. Another branch may still have the old one, which so keeps its own.
fn copy_secrets(tx: &mut Writer, toolset: ToolsetId, held: &Held, from: &str, to: &str) -> Result<()> {
    let [from, to] = [from, to].map(|id| SecretOwner::Environment { id: id.to_owned() });
    for info in tx.secrets(toolset)?.into_iter().filter(|info| info.slot.owner == from) {
        let copy = SecretSlot { owner: to.clone(), kind: info.slot.kind.clone() };
        if !held.secrets.contains(&copy)
            && let Some(value) = tx.read_secret(toolset, &info.slot)?
        {
            tx.set_secret(toolset, &copy, &value, &info.origins)?;
        }
    }
    Ok(())
}
