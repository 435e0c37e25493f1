//! What the window keeps doing while no command runs.

use std::time::Duration;

use crate::{Desk, Job, linked};

/// A busy queue or listener changes the vault a hundred times a second, and the page reads anew at each report.
const PAUSE_AFTER_REPORT: Duration = Duration::from_millis(200);

impl Desk {
    /// Runs the queue, follows the linked files, and reports changes that none of its commands made.
    /// `on_change` is told whether a toolset may have changed, or only calls, tokens and sessions.
    pub async fn watch(&self, on_change: impl Fn(bool) + Send + Sync) {
        let job = Job::unattended();
        let queue = async {
            // An error here is the vault's, which the window's next command reports.
            while self.run_queue(&job, false).await.is_err() {
                self.nap(None).await;
            }
        };
        let changes = async {
            let (mut seen, mut has_looked) = (None, false);
            loop {
                if let Some(vault) = self.opener.opened() {
                    // Reading a large file must not hold up the queue's calls.
                    let followed = vault.clone();
                    let failed = tokio::task::spawn_blocking(move || linked::follow_all(&followed)).await.ok();
                    let turns =
                        Vec::from_iter(vault.file_stamps().into_iter().flatten().map(|file| (file.toolset, file.turn)));
                    let version = Some((vault.data_version().ok(), turns, failed));
                    let is_first_look = !std::mem::replace(&mut has_looked, true);
                    if is_first_look {
                        // What cannot be destroyed now will be at the next start.
                        vault.expire_deleted(self.now()).ok();
                    }
                    let resumed = is_first_look && self.resume_demo().await.unwrap_or(false);
                    if resumed || seen.is_some() && seen != version {
                        on_change(true);
                    }
                    seen = version;
                    self.end_outdated_sessions();
                }
                tokio::select! {
                    () = self.changed.notified() => {
                        on_change(false);
                        tokio::time::sleep(PAUSE_AFTER_REPORT).await;
                    }
                    () = self.nap(None) => {}
                }
            }
        };
        tokio::join!(queue, changes);
    }
}
