//! Carries an import's plans into the vault, as one transaction.

use std::collections::{BTreeMap, HashSet};

use serde::Deserialize;
use tooldesk_core::{
    ProblemKind, Result,
    import::{self, ImportChange, ImportPlan, ImportTarget, PlannedSecret, StoredSecrets, Wanted},
    merge::{Action, Held, MergeChoices, MergeSide},
    message,
    model::{CredentialRuling, Rulings, Secret, SecretOwner, SecretSlot, ToolsetId},
    platforms::PlatformId,
};
use tooldesk_vault::{SecretInfo, Writer};
use ts_rs::TS;

use super::{ImportReport, Loaded, LoadedToolset};
use crate::{Desk, Job, merging};

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[serde(default)]
pub struct ImportOptions {
    /// The toolset to make or update. Without it, each file names one.
    pub into: Option<String>,
    pub platform: Option<PlatformId>,
    /// Moves the toolset's tools that the file does not have to Deleted. A toolset file is mirrored exactly.
    pub prune: bool,
    /// The file wins over the user's edits.
    pub theirs: bool,
    /// The file's credentials replace the stored secrets. The window asks about each instead.
    #[ts(skip)]
    pub new_secrets: bool,
    /// `into` is reading its own source again. Its other tools are none of the source's business, and if it is curated
    /// the source's new ones wait to be picked.
    #[ts(as = "Option<bool>", optional)]
    pub refresh: bool,
    /// The user's say on which values are credentials. The input must have been loaded with it.
    #[ts(as = "Option<std::collections::HashMap<String, CredentialRuling>>", optional)]
    pub credentials: Rulings,
}

/// What the user has decided, in a preview or on the command line.
#[derive(Clone, Debug, Default, Deserialize, TS)]
pub struct ImportPick {
    /// The preview's, if there was one.
    pub fingerprint: Option<String>,
    /// For each report, the keys of the rows to take. Without it, all that were never left out.
    pub keys: Option<Vec<Vec<String>>>,
    /// The tools that the preview said pruning would remove. No other is removed.
    pub absent: Option<Vec<String>>,
    pub choices: MergeChoices,
}

struct Importing<'a> {
    options: &'a ImportOptions,
    pick: &'a ImportPick,
    fingerprint: &'a str,
}

impl Importing<'_> {
    fn plan(
        &self,
        index: usize,
        loaded: LoadedToolset,
        held: Option<&Held>,
        secrets: Vec<SecretInfo>,
        read: &dyn Fn(&SecretSlot) -> Option<Secret>,
    ) -> Result<(ImportPlan, ImportReport)> {
        let keys =
            self.pick.keys.as_ref().map(|keys| keys.get(index).into_iter().flatten().cloned().collect::<HashSet<_>>());
        let target = ImportTarget {
            is_named_by_file: self.options.into.is_none(),
            location: &loaded.location,
            held,
            platform: self.options.platform,
            prune: self.options.prune,
            theirs: self.options.theirs,
            is_refresh: self.options.refresh,
            // Whoever has seen the new tools in a preview has decided on them.
            leaves_new_open: self.options.refresh && self.pick.fingerprint.is_none(),
            only: keys.as_ref(),
            ..ImportTarget::new(&loaded.name, &self.pick.choices)
        };
        let (format, language) = (loaded.reading.format, loaded.reading.language);
        let mut plan = import::plan(loaded.reading, &target)?;
        let known: HashSet<_> =
            plan.tools.iter().map(|planned| &planned.key).chain(plan.server.iter().map(|it| &it.key)).collect();
        if let Some(unknown) = keys.iter().flatten().find(|key| !known.contains(key)) {
            return Err(message!("formats-no-such-entry", name = unknown).into());
        }
        if let Some(agreed) = self.pick.absent.as_ref().map(HashSet::<&String>::from_iter) {
            let spared: HashSet<_> =
                plan.absent.extract_if(.., |(_, name)| !agreed.contains(name)).map(|(id, _)| Some(id)).collect();
            plan.other_steps.retain(|step| step.action != Action::Delete || !spared.contains(&step.tool));
        }
        let stored = StoredSecrets { origins: secrets.into_iter().map(|it| (it.slot, it.origins)).collect(), read };
        plan.offer_secrets(&stored, &self.pick.choices, self.options.new_secrets.then_some(MergeSide::Theirs));
        let report = ImportReport::new(&plan, held, (format, language), self.fingerprint);
        Ok((plan, ImportReport { is_refresh: self.options.refresh, ..report }))
    }
}

impl Desk {
    /// Sends each file back to the toolset that it last went into, whatever that is called now.
    pub fn aim_at_earlier_toolsets(&self, mut loaded: Loaded, options: &ImportOptions) -> Result<Loaded> {
        if options.into.is_some() {
            return Ok(loaded);
        }
        loaded = self.aim_servers(loaded, options)?;
        let (vault, sources, choices) = (self.vault()?, loaded.sources(), MergeChoices::default());
        let mut taken: HashSet<_> = sources.iter().map(|(name, _)| name.clone()).collect();
        for (index, (own, location)) in sources.iter().enumerate() {
            let earlier = vault.toolsets_from(location)?;
            if loaded.readings[index].server_name().is_some() || earlier.iter().any(|(_, name)| name == own) {
                continue;
            }
            let Some((id, name)) = earlier.into_iter().find(|(_, name)| !taken.contains(name)) else { continue };
            let held = vault.held(id)?;
            let target = ImportTarget { location, held: Some(&held), ..ImportTarget::new(&name, &choices) };
            // Another API may have been saved to the same path since.
            if import::plan(loaded.readings[index].clone(), &target).is_ok_and(|plan| plan.upstream.id.is_some()) {
                taken.insert(name.clone());
                loaded.redirects.insert(index, name);
            }
        }
        Ok(loaded)
    }

    /// For [`ImportPick::keys`]. A refresh takes the wanted tools beside those that it would take anyway.
    pub fn keys_of(
        &self,
        loaded: &Loaded,
        options: &ImportOptions,
        wanted: &Wanted,
    ) -> Result<Option<Vec<Vec<String>>>> {
        if wanted.is_empty() {
            return Ok(None);
        }
        let planned = self.plans(loaded.clone(), options, &ImportPick::default())?;
        let mut keys = wanted.keys(&planned.iter().map(|(plan, _)| plan).collect::<Vec<_>>())?;
        for (keys, (plan, _)) in keys.iter_mut().zip(planned).filter(|_| options.refresh) {
            keys.extend(plan.tools.into_iter().filter(|it| it.change != ImportChange::LeftOut).map(|it| it.key));
        }
        Ok(Some(keys))
    }

    /// One report for each toolset.
    pub fn preview_import(
        &self,
        loaded: Loaded,
        options: &ImportOptions,
        pick: &ImportPick,
    ) -> Result<Vec<ImportReport>> {
        Ok(self.plans(loaded, options, pick)?.into_iter().map(|(plan, report)| report.with_outlines(&plan)).collect())
    }

    /// For each toolset, the tokens that each tool would take once it is imported, by its row's key.
    pub fn import_tokens(
        &self,
        job: &Job,
        loaded: Loaded,
        options: &ImportOptions,
    ) -> Result<Vec<BTreeMap<String, usize>>> {
        let mut toolsets = Vec::new();
        for (plan, _) in self.plans(loaded, options, &ImportPick::default())? {
            let counts: &mut BTreeMap<_, _> = toolsets.push_mut(BTreeMap::new());
            for planned in plan.tools {
                job.check()?;
                counts.extend(self.tool_tokens(&plan.toolset, &planned.entry.tool).map(|tokens| (planned.key, tokens)));
            }
        }
        Ok(toolsets)
    }

    fn plans(
        &self,
        loaded: Loaded,
        options: &ImportOptions,
        pick: &ImportPick,
    ) -> Result<Vec<(ImportPlan, ImportReport)>> {
        let (vault, fingerprint) = (self.vault()?, loaded.fingerprint.clone());
        let importing = Importing { options, pick, fingerprint: &fingerprint };
        let reports = loaded.toolsets(options.into.as_deref())?.into_iter().enumerate().map(|(index, loaded)| {
            let toolset_id = vault.find_toolset(&loaded.name)?;
            let held = toolset_id.map(|id| vault.held(id)).transpose()?;
            let secrets = toolset_id.map(|id| vault.secrets(id)).transpose()?.unwrap_or_default();
            let read = |slot: &SecretSlot| vault.read_secret(toolset_id?, slot).ok()?;
            let (plan, report) = importing.plan(index, loaded, held.as_ref(), secrets, &read)?;
            Ok((plan, ImportReport { toolset_id, ..report }))
        });
        reports.collect()
    }

    /// With `asks`, the user is asked about each open question of the merge. Any that stays open keeps their value.
    pub async fn import(
        &self,
        job: &Job,
        loaded: Loaded,
        options: &ImportOptions,
        mut pick: ImportPick,
        asks: bool,
    ) -> Result<Vec<ImportReport>> {
        let (vault, fingerprint) = (self.vault()?, loaded.fingerprint.clone());
        if pick.fingerprint.as_ref().is_some_and(|previewed| *previewed != fingerprint) {
            return Err(message!("formats-changed-since-preview").because(ProblemKind::Conflict));
        }
        loaded.require_a_tool()?;
        vault.expire_deleted(self.now())?;
        let (source, seen) = (loaded.source.clone(), loaded.seen.clone());
        let (mut toolsets, mut has_asked) = (loaded.toolsets(options.into.as_deref())?, false);
        loop {
            // Planned under the lock, so that no other process's change is overwritten. The user is asked outside it.
            let outcome = vault.write(|tx| {
                let importing = Importing { options, pick: &pick, fingerprint: &fingerprint };
                let ids = toolsets.iter().map(|it| tx.find_toolset(&it.name)).collect::<Result<Vec<_>>>()?;
                let may_ask = !has_asked && ids.iter().any(Option::is_some);
                let loaded = if may_ask { toolsets.clone() } else { std::mem::take(&mut toolsets) };
                let (mut planned, mut doubts, mut questions) = (Vec::new(), Vec::new(), Vec::new());
                for (index, (loaded, id)) in loaded.into_iter().zip(ids).enumerate() {
                    let held = id.map(|id| tx.held(id)).transpose()?;
                    let secrets = id.map(|id| tx.secrets(id)).transpose()?.unwrap_or_default();
                    let read = |slot: &SecretSlot| tx.read_secret(id?, slot).ok()?;
                    let (plan, report) = importing.plan(index, loaded, held.as_ref(), secrets, &read)?;
                    let of_tools = plan.tools.iter().map(|it| (&it.entry.tool.name, &it.fields));
                    let subjects = [(&plan.toolset.name, &plan.settings)].into_iter().chain(of_tools);
                    questions.extend(merging::questions(subjects.filter(|_| asks && !plan.is_left_out())));
                    doubts.extend(plan.doubt.clone());
                    planned.push((id, held.unwrap_or_default(), plan, report));
                }
                if may_ask && !(doubts.is_empty() && questions.is_empty()) {
                    return Ok(Err((doubts, questions)));
                }
                let store = |(id, held, plan, report)| self.store(tx, job, (id, &held), plan, report);
                let reports = planned.into_iter().map(store).collect::<Result<Vec<_>>>()?;
                for toolset in reports.iter().filter_map(|report| report.toolset_id) {
                    source.iter().try_for_each(|source| source.store(tx, toolset))?;
                    tx.remove_secrets_of_gone_sources(toolset)?;
                }
                Ok(Ok(reports))
            })?;
            let (doubts, questions) = match outcome {
                Ok(reports) => {
                    seen.iter().for_each(|file| file.remember(&vault));
                    if options.credentials.values().any(|ruling| *ruling == CredentialRuling::Ordinary) {
                        reports.iter().filter_map(|it| it.toolset_id).try_for_each(|id| self.forget_ordinary(id))?;
                    }
                    return Ok(reports);
                }
                Err(to_ask) => to_ask,
            };
            for doubt in doubts {
                job.confirm(doubt).await?;
            }
            merging::ask(job, questions, &mut pick.choices).await?;
            has_asked = true;
        }
    }

    /// A value that the user has called ordinary stops being a secret, or it would still be masked and stop exports.
    fn forget_ordinary(&self, toolset: ToolsetId) -> Result<()> {
        let vault = self.vault()?;
        let held = vault.held(toolset)?;
        let read = |slot| vault.read_secret(toolset, slot).ok().flatten();
        let gone: Vec<_> =
            held.secrets.iter().filter(|slot| import::is_written_out(&held, slot, || read(slot))).collect();
        vault.write(|tx| gone.iter().try_for_each(|slot| tx.remove_secret(toolset, slot)))
    }

    fn store(
        &self,
        tx: &mut Writer,
        job: &Job,
        (id, held): (Option<ToolsetId>, &Held),
        mut plan: ImportPlan,
        mut report: ImportReport,
    ) -> Result<ImportReport> {
        if plan.is_left_out()
            || id.is_none() && !plan.tools.is_empty() && plan.tools.iter().all(|it| it.change == ImportChange::LeftOut)
        {
            // Nothing of it was picked, so it is not made.
            return Ok(report);
        }
        plan.toolset.fill_ids();
        let toolset = match id {
            Some(id) => tx.update_toolset(id, None, &plan.toolset).map(|_| id)?,
            None => tx.create_toolset(&plan.toolset)?,
        };
        for (from, to) in plan.moved_environments {
            let [from, to] = [from, to].map(|id| SecretOwner::Environment { id });
            for slot in held.secrets.iter().filter(|slot| slot.owner == from) {
                tx.move_secret(toolset, slot, &SecretSlot { owner: to.clone(), ..slot.clone() })?;
            }
        }
        let pruned: Vec<_> =
            plan.other_steps.iter().filter(|it| it.action == Action::Delete).filter_map(|it| it.tool).collect();
        plan.pinned.iter().try_for_each(|(id, tool)| tx.update_tool(*id, None, tool).map(drop))?;
        pruned.into_iter().filter(|_| !plan.is_own_file).try_for_each(|id| tx.unlist_links(id))?;
        let steps = plan.tools.iter_mut().map(|planned| &mut planned.step).chain(&mut plan.other_steps).collect();
        merging::take_steps(tx, (job, self.now()), (toolset, held), plan.upstream, steps)?;
        tx.set_trials(toolset, &plan.trials, self.now())?;
        store_secrets(tx, toolset, &SecretOwner::Toolset, &plan.secrets)?;
        for (slot, PlannedSecret { found, origins }) in &plan.replacements {
            tx.set_secret(toolset, slot, &found.value, origins)?;
        }
        let mut order = Vec::new();
        for (planned, row) in
            plan.tools.iter().zip(&mut report.tools).filter(|(it, _)| it.change != ImportChange::LeftOut)
        {
            let id = planned.step.tool.expect("a tool that is not left out is stored");
            store_secrets(tx, toolset, &SecretOwner::Tool { id }, &planned.secrets)?;
            row.id = Some(*order.push_mut(id));
        }
        if plan.is_mirror {
            tx.order_tools(&order)?;
        }
        Ok(ImportReport { toolset_id: Some(toolset), ..report })
    }
}

fn store_secrets(tx: &mut Writer, toolset: ToolsetId, owner: &SecretOwner, secrets: &[PlannedSecret]) -> Result<()> {
    secrets.iter().try_for_each(|PlannedSecret { found, origins }| {
        tx.set_secret(toolset, &SecretSlot { owner: owner.clone(), kind: found.kind.clone() }, &found.value, origins)
    })
}
