//! Sessions between calls, so that a run of cases or a served toolset shakes hands once.

use std::{
    mem,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures_util::future::join_all;
use tokio::time::Instant;

use super::{link::Endpoint, session::Session};
use crate::Desk;

const LONGEST_IDLE: Duration = Duration::from_secs(15);

/// A session serves one call at a time: only then is it certain which call a server's question belongs to.
#[derive(Default)]
pub(crate) struct Connections {
    idle: Mutex<Vec<(Instant, Session)>>,
}

impl Connections {
    fn idle(&self) -> MutexGuard<'_, Vec<(Instant, Session)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take(&self, endpoint: &Endpoint) -> Option<Session> {
        let mut idle = self.idle();
        let index = idle.iter().rposition(|(_, session)| session.serves(endpoint))?;
        Some(idle.remove(index).1)
    }

    pub(super) fn keep(self: &Arc<Self>, session: Session) {
        let expiry = Instant::now() + LONGEST_IDLE;
        self.idle().push((expiry, session));
        let connections = self.clone();
        tokio::spawn(async move {
            tokio::time::sleep_until(expiry).await;
            let expired: Vec<_> = connections.idle().extract_if(.., |(due, _)| *due <= expiry).collect();
            close(expired).await;
        });
    }
}

async fn close(sessions: Vec<(Instant, Session)>) {
    join_all(sessions.into_iter().map(|(_, session)| session.close())).await;
}

impl Desk {
    /// Ends the MCP sessions that are kept for reuse. Call it before the process exits.
    pub async fn disconnect(&self) {
        let sessions = mem::take(&mut *self.mcp.idle());
        close(sessions).await;
    }
}
