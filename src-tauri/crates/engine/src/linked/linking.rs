//! Making a link, and removing it.

use std::{fs, path::Path};

use serde::Serialize;
use tooldesk_core::{
    Finding, Message, ProblemKind, Result,
    excerpt::excerpt,
    formats::Format,
    json,
    linked::{self, LinkedPlan},
    message,
    model::{Bundle, Toolset, ToolsetId},
};
use tooldesk_vault::Writer;
use ts_rs::TS;

use super::{
    LinkedFile,
    disk::{self, Stat},
    following::Intake,
    git::Branches,
};
use crate::{
    Desk, Job, Words,
    transfer::{agree_to_keys_in_urls, as_text, replace_file},
};

#[derive(Clone, Debug, Serialize, TS)]
pub struct Linked {
    pub toolset: ToolsetId,
    pub name: String,
    pub file: LinkedFile,
    /// The first says that the file is plain text.
    pub findings: Vec<Finding>,
}

impl Desk {
    /// Links the toolset called `into`, or else the one that the file names. A file that is there is read, and makes
    /// the toolset if need be. One that is not is written.
    pub async fn link(&self, job: &Job, path: &Path, into: Option<&str>) -> Result<Linked> {
        let (vault, path, into) = (self.vault()?, disk::settled_path(path)?, into.map(str::trim));
        self.follow_files();
        let target = into.map(|name| vault.find_toolset(name)).transpose()?.flatten();
        let holder = self.toolset_linked_to(Path::new(&path))?;
        if let Some(holder) = holder.filter(|holder| into.is_some() && Some(*holder) != target) {
            return Err(message!("linked-taken", path = path, toolset = vault.toolset(holder)?.toolset.name).into());
        }
        let mut findings = vec![message!("linked-plain-text", path = path).note()];
        let toolset = match (target, holder) {
            (Some(toolset), _) if fs::symlink_metadata(&path).is_err() => self.write_new(job, toolset, &path).await?,
            (_, Some(toolset)) => toolset,
            _ if fs::symlink_metadata(&path).is_err() => {
                let missing = into.map(|name| message!("no-such-toolset", name = name));
                return Err(missing.unwrap_or_else(|| message!("linked-no-file", path = path)).into());
            }
            _ => self.adopt(job, &path, into, &mut findings).await?,
        };
        let file = self.linked_file(toolset)?.ok_or_else(|| self.not_linked(toolset))?;
        Ok(Linked { toolset, name: vault.toolset(toolset)?.toolset.name, file, findings })
    }

    /// The file stays as it is, and so does the toolset. Gives the file's path.
    pub fn unlink(&self, toolset: ToolsetId) -> Result<String> {
        let file = self.linked_file(toolset)?.ok_or_else(|| self.not_linked(toolset))?;
        self.vault()?.write(|tx| tx.unlink_file(toolset, self.now()))?;
        let (source, path) = (self.source(toolset)?, Path::new(&file.path));
        match disk::read(&file.path).ok().filter(|_| file.problem.is_none()) {
            Some(bytes) if file.waiting.is_empty() => source.remember_written(path, &json::decode(&bytes)),
            // What waited was never taken, so an export asks before it undoes that.
            Some(_) => source.remember_export(path),
            None => {}
        }
        Ok(file.path)
    }

    /// A file that has gone has most likely moved, so only leaving one that is still there is asked about.
    async fn agree_to_leave(&self, job: &Job, toolset: ToolsetId, path: &str) -> Result<()> {
        let Some(old) = self.linked_file(toolset)?.filter(|old| Path::new(&old.path).exists()) else { return Ok(()) };
        let name = self.vault()?.toolset(toolset)?.toolset.name;
        job.confirm(message!("linked-confirm-leave", toolset = name, old = old.path, path = path)).await
    }

    async fn write_new(&self, job: &Job, toolset: ToolsetId, path: &str) -> Result<ToolsetId> {
        self.agree_to_leave(job, toolset, path).await?;
        let vault = self.vault()?;
        let before = vault.write(|tx| definitions(tx, toolset))?;
        let is_json = Path::new(path).extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
        let source = self.source(toolset)?;
        let export = source.export_bundle(source.bundle()?, Format::Tooldesk, !is_json)?;
        // The file is about to be the truth, so a value that it leaves out would be lost.
        if let Some(stripped) = export.findings.iter().find(|it| it.message.code == "formats-credential-stripped") {
            let place = stripped.tool.as_ref().unwrap_or(&before.toolset.name);
            return Err(message!("linked-protect-first", place = place).into());
        }
        agree_to_keys_in_urls(job, &export).await?;
        let text = as_text(export.output, Words::ENGLISH);
        vault.write(|tx| {
            if definitions(tx, toolset)? != before || fs::symlink_metadata(path).is_ok() {
                return Err(message!("linked-changed-meanwhile").because(ProblemKind::Conflict));
            }
            let (digest, file) = (disk::digest(text.as_bytes()), disk::parse(path, text.as_bytes())?);
            link(tx, toolset, path)?;
            replace_file(Path::new(path), text.as_bytes())?;

            let state =
                Intake::plan(tx, toolset, (file, text.as_bytes()), Branches::around(path).occasion(&digest, &[]))?
                    .apply(tx, "")?;
            tx.set_file_state(toolset, "", &state, true).map(|()| toolset)
        })
    }

    async fn adopt(&self, job: &Job, path: &str, into: Option<&str>, findings: &mut Vec<Finding>) -> Result<ToolsetId> {
        let vault = self.vault()?;
        let stat = Stat::at_rest(path).ok_or(message!("linked-changed-meanwhile").because(ProblemKind::Conflict))?;
        let bytes = disk::read(path)?;
        let (file, digest) = (disk::parse(path, &bytes)?, disk::digest(&bytes));
        findings.extend(linked::credential_findings(&file));
        let name = into.unwrap_or(file.toolset.name.trim());
        if name.is_empty() {
            return Err(message!("toolset-name-missing").into());
        }
        if let Some(toolset) = vault.find_toolset(name)? {
            self.agree_to_leave(job, toolset, path).await?;
        }
        let mut agreed = None;
        loop {
            // Planned under the lock, so that what is replaced is what was agreed to. The user is asked outside it.
            let outcome = vault.write(|tx| {
                // A second click, or a second process.
                if let Some(toolset) = disk::holder(&tx.file_stamps()?, Path::new(path)) {
                    return Ok(Ok(toolset));
                }
                let existing = tx.find_toolset(name)?;
                let new = || tx.create_toolset(&Toolset { name: name.to_owned(), ..file.toolset.clone() });
                let toolset = existing.map_or_else(new, Ok)?;

                let intake =
                    Intake::plan(tx, toolset, (file.clone(), &bytes), Branches::around(path).occasion(&digest, &[]))?;
                let question = existing.and_then(|_| losses(&intake.planned, name, path));
                if let Some(question) = question.filter(|question| Some(question) != agreed.as_ref()) {
                    return Ok(Err(question));
                }
                link(tx, toolset, path)?;
                let state = intake.apply(tx, "")?;
                tx.set_file_state(toolset, stat.lasting(), &state, true).map(|()| Ok(toolset))
            })?;
            match outcome {
                Ok(toolset) => return Ok(toolset),
                Err(question) => job.confirm(agreed.insert(question).clone()).await?,
            }
        }
    }
}

fn link(tx: &mut Writer, toolset: ToolsetId, path: &str) -> Result<()> {
    // It is followed from now on, and is no longer a source to read again.
    let real = dunce::canonicalize(path).map_or(path.to_owned(), |real| real.display().to_string());
    tx.forget_location(toolset, &real)?;
    tx.link_file(toolset, path)
}

fn definitions(tx: &Writer, toolset: ToolsetId) -> Result<Bundle> {
    let tools = tx.all_tools(toolset)?.into_iter().map(|stored| stored.entry).collect();
    Ok(Bundle { toolset: tx.toolset(toolset)?.toolset, tools, trials: tx.trials(toolset)? })
}

/// The question, if the file would replace or remove anything that the vault has.
fn losses(planned: &LinkedPlan, toolset: &str, path: &str) -> Option<Message> {
    let (settings, changed) = planned.overwritten();
    let lists = [settings, changed, planned.plan.absent.iter().map(|(_, name)| name.clone()).collect()];
    if lists.iter().all(Vec::is_empty) {
        return None;
    }
    let [settings, changed, removed] =
        lists.map(|names| if names.is_empty() { "—".to_owned() } else { excerpt(&names.join(", "), 300) });
    Some(message!(
        "linked-confirm-adopt",
        toolset = toolset,
        path = path,
        settings = settings,
        changed = changed,
        removed = removed
    ))
}
