use std::{
    io::{self, IsTerminal},
    sync::{Arc, Once},
};

use tooldesk_core::{Result, message};
use tooldesk_engine::{Desk, Job, Words};

use crate::{commands, output::Output, terminal::Terminal};

/// What every command works with.
pub struct Context {
    pub desk: Desk,
    pub job: Job,
    pub out: Output,
    pub terminal: Arc<Terminal>,
    /// The command sends a toolset's secrets.
    pub sends: bool,
}

impl Context {
    pub fn new(json: bool, yes: bool, allow_run: bool) -> Self {
        let out = Output { json, words: Words::of_user() };
        explain_keyring_prompts(out);
        let terminal = Arc::new(Terminal::new(out, yes, allow_run));
        Self { desk: Desk::from_env(), job: Job::new(terminal.clone()), out, terminal, sends: false }
    }

    /// The desk with its vault open, which may take a prompt for the passphrase.
    pub fn unlocked(&self) -> Result<&Desk> {
        commands::vault::unlock(self).map(|()| &self.desk)
    }

    /// Makes Ctrl-C or SIGTERM cancel the job, so that the command can end in order. A second Ctrl-C ends the process.
    pub fn cancel_on_interrupt(&self) {
        #[cfg(unix)]
        if let Ok(mut terminations) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
            let job = self.job.clone();
            tokio::spawn(async move { terminations.recv().await.map(|()| job.cancel()) });
        }
        let job = self.job.clone();
        tokio::spawn(async move {
            while tokio::signal::ctrl_c().await.is_ok() {
                if job.is_cancelled() {
                    std::process::exit(130);
                }
                job.cancel();
            }
        });
    }
}

/// The prompt is a window of the system's, which may open behind the terminal.
fn explain_keyring_prompts(out: Output) {
    let once = Once::new();
    tooldesk_engine::on_keyring_prompt(move || {
        if io::stderr().is_terminal() {
            let waiting = if cfg!(target_os = "macos") {
                message!("vault-keychain-asks")
            } else {
                message!("vault-keyring-waiting")
            };
            once.call_once(|| out.note(&waiting));
        }
    });
}
