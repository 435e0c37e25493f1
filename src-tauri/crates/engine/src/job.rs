//! One piece of work that a user started: they can cancel it, watch it and be asked by it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

pub use futures_util::future::BoxFuture;
use serde::Serialize;
use tokio_util::sync::CancellationToken;
use tooldesk_core::{
    Message, ProblemKind, Result,
    call::{Answer, Elicitation},
    message,
    model::{Run, ServerLine},
};
use ts_rs::TS;

use crate::{calls::Approval, programs::ShownProgram};

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Question {
    /// Yes or no. `--yes` answers it.
    Confirm {
        message: Message,
    },
    /// The same, about calls that are ready to be sent.
    Approve {
        approval: Approval,
    },
    /// Whether this program may run on this computer. `--yes` is no answer, and `--allow-run` is.
    Start {
        program: ShownProgram,
    },
    /// Accepting takes the source's value, and declining keeps the user's. `--yes` is no answer. The window has its
    /// choices made before the work starts, and is never asked this.
    #[serde(skip)]
    Choose {
        message: Message,
    },
    Elicit {
        elicitation: Elicitation,
    },
}

#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    Note {
        message: Message,
    },
    Progress {
        done: usize,
        total: usize,
    },
    /// A run that is not finished yet, after an attempt.
    Run {
        run: Box<Run>,
    },
    /// What an MCP server has just said.
    Server {
        lines: Vec<ServerLine>,
    },
}

/// Whoever started a job: the window, a terminal or an MCP client.
pub trait User: Send + Sync {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer>;

    fn notify(&self, notice: Notice);

    /// Only the person at this computer is asked [`Question::Start`], or offered a sign-in.
    fn is_at_this_computer(&self) -> bool {
        false
    }

    /// Why there is no way to get the user's yes to this.
    fn cannot_agree(&self, _question: &Question) -> Option<Message> {
        None
    }
}

struct Nobody;

impl User for Nobody {
    fn ask(&self, _question: Question) -> BoxFuture<'_, Answer> {
        Box::pin(async { Answer::Cancel })
    }

    fn notify(&self, _notice: Notice) {}
}

#[derive(Clone)]
pub struct Job {
    user: Arc<dyn User>,
    cancellation: CancellationToken,
    pub(crate) began: Instant,
    has_given_up_sign_in: Arc<AtomicBool>,
}

impl Job {
    pub fn new(user: Arc<dyn User>) -> Self {
        Self {
            user,
            cancellation: CancellationToken::new(),
            began: Instant::now(),
            has_given_up_sign_in: Arc::default(),
        }
    }

    /// Work that nobody watches. It agrees to nothing.
    pub fn unattended() -> Self {
        Self::new(Arc::new(Nobody))
    }

    pub fn cancel(&self) {
        self.cancellation.cancel();
    }

    /// For a library that stops on a token.
    pub(crate) fn child_token(&self) -> CancellationToken {
        self.cancellation.child_token()
    }

    pub(crate) fn may_offer_sign_in(&self) -> bool {
        self.user.is_at_this_computer() && !self.has_given_up_sign_in.load(Ordering::Relaxed)
    }

    /// After one sign-in was declined or did not help, the job's other calls offer none.
    pub(crate) fn give_up_sign_in(&self) {
        self.has_given_up_sign_in.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancellation.is_cancelled()
    }

    pub async fn cancelled(&self) {
        self.cancellation.cancelled().await;
    }

    /// For loops that do not wait: an error once the job is cancelled.
    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(cancelled()) } else { Ok(()) }
    }

    /// Drops `work` if the job is cancelled first.
    pub async fn unless_cancelled<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.cancellation.run_until_cancelled(work).await.ok_or_else(cancelled)
    }

    pub fn notify(&self, notice: Notice) {
        self.user.notify(notice);
    }

    pub fn note(&self, message: Message) {
        self.notify(Notice::Note { message });
    }

    pub fn progress(&self, done: usize, total: usize) {
        self.notify(Notice::Progress { done, total });
    }

    pub(crate) fn is_at_this_computer(&self) -> bool {
        self.user.is_at_this_computer()
    }

    pub async fn ask(&self, question: Question) -> Result<Answer> {
        self.unless_cancelled(self.user.ask(question)).await
    }

    /// Anything but a yes is an error of the kind `Cancelled`.
    pub async fn confirm(&self, message: Message) -> Result<()> {
        self.agree(Question::Confirm { message }).await
    }

    pub(crate) async fn agree(&self, question: Question) -> Result<()> {
        if let Some(reason) = self.user.cannot_agree(&question) {
            return Err(reason.into());
        }
        match self.ask(question).await? {
            Answer::Accept { .. } => Ok(()),
            _ => Err(message!("not-agreed").because(ProblemKind::Cancelled)),
        }
    }
}

fn cancelled() -> tooldesk_core::Problem {
    message!("cancelled").because(ProblemKind::Cancelled)
}
