//! The user's yes to one program: its command, folder and variables, on this computer.

use std::{
    sync::{LazyLock, Mutex},
    time::Instant,
};

use serde::Serialize;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Destination, Secret, ToolsetId},
};
use ts_rs::TS;

use super::{Program, ShownProgram};
use crate::{Answer, Desk, Job, Question, Source, calls::SecretLookup, lock};

#[derive(Default)]
pub(crate) struct Consents {
    /// Held while the user is asked, so that calls made at once ask once. It has the last no, and when that was said.
    asking: tokio::sync::Mutex<Option<(Program, Instant)>>,
    /// Those to the programs of files, which end with this process.
    unstored: Mutex<Vec<Program>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ProgramStatus {
    pub program: ShownProgram,
    /// It would start without a question.
    pub allowed: bool,
}

impl Program {
    /// Asks, unless the user has agreed to just this. A no is an error of the kind `Cancelled`.
    ///
    /// A call on a program that already runs comes here too, since another process may have withdrawn the consent.
    pub async fn agree(&self, desk: &Desk, job: &Job) -> Result<()> {
        if self.is_allowed(desk)? {
            return Ok(());
        }
        if !job.is_at_this_computer() {
            return Err(message!("program-not-allowed", toolset = self.0.toolset_name).into());
        }
        let mut last_no = job.unless_cancelled(desk.consents.asking.lock()).await?;
        if self.is_allowed(desk)? {
            return Ok(());
        }
        // A no also answers the work that was under way when it was said.
        if !last_no.as_ref().is_some_and(|(refused, when)| refused == self && *when >= job.began) {
            if let Answer::Accept { .. } = job.ask(Question::Start { program: self.shown() }).await? {
                return self.allow(desk);
            }
            *last_no = Some((self.clone(), Instant::now()));
        }
        Err(message!("program-refused").because(ProblemKind::Cancelled))
    }

    fn is_allowed(&self, desk: &Desk) -> Result<bool> {
        match self.0.toolset {
            Some(id) => desk.vault()?.has_consent(id, &self.terms()),
            None => Ok(lock(&desk.consents.unstored).contains(self)),
        }
    }

    fn allow(&self, desk: &Desk) -> Result<()> {
        let Some(id) = self.0.toolset else {
            lock(&desk.consents.unstored).push(self.clone());
            return Ok(());
        };
        desk.vault()?.keep_consent(id, &self.terms())
    }

    /// They name the computer, so a vault's folder that is copied to another asks again.
    fn terms(&self) -> Secret {
        // A container may have no id.
        static COMPUTER: LazyLock<String> = LazyLock::new(|| machine_uid::get().unwrap_or_default());
        format!("program {} {}", *COMPUTER, self.identity().expose()).into()
    }
}

impl Desk {
    async fn program(&self, job: &Job, source: &Source) -> Result<Program> {
        let source = &if source.is_expanded() { source.clone() } else { source.at(&Destination::Own)? };
        let missing = || message!("program-none", toolset = source.toolset().name);
        if !source.toolset().has_program() {
            return Err(missing().into());
        }
        let line = source.url(None, &Destination::Own)?;
        let call_secrets = SecretLookup::new(source, None, &Destination::Own)?.for_call(job, &line, None).await?;
        Ok(call_secrets.program.ok_or_else(missing)?)
    }

    pub async fn program_status(&self, job: &Job, source: &Source) -> Result<ProgramStatus> {
        let program = self.program(job, source).await?;
        Ok(ProgramStatus { allowed: program.is_allowed(self)?, program: program.shown() })
    }

    /// Asks now, for work that could not ask later. It starts nothing.
    pub async fn allow_program(&self, job: &Job, source: &Source) -> Result<()> {
        self.program(job, source).await?.agree(self, job).await
    }

    /// Also ends the toolset's program if this process runs it. Says whether there was a consent.
    pub fn withdraw_consent(&self, toolset: ToolsetId) -> Result<bool> {
        let had_one = self.vault()?.forget_consent(toolset)?;
        self.end_outdated_sessions();
        Ok(had_one)
    }
}
