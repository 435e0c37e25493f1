//! A program that has been started: its pipes, what it says on standard error, and its end.

use std::{collections::VecDeque, io, process::ExitStatus, time::Duration};

use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite},
    sync::watch,
};
use tokio_util::sync::{CancellationToken, DropGuard};
use tooldesk_core::{Problem, ProblemKind, message, programs::OutputLines};

use super::{Program, system::Child};

const KEPT_LINES: usize = 200;
const LINES_IN_ERROR: usize = 12;
/// Something that outlived the program may hold its standard error open.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(300);

pub type ProgramInput = Box<dyn AsyncWrite + Send + Sync + Unpin>;
pub type ProgramOutput = Box<dyn AsyncRead + Send + Sync + Unpin>;

/// What the system gives for a new program.
pub(super) struct Spawned {
    pub child: Child,
    pub stdin: ProgramInput,
    pub stdout: ProgramOutput,
    pub stderr: ProgramOutput,
}

pub struct Started {
    /// Drop it along with the process, so that the program can end by itself.
    pub stdin: ProgramInput,
    /// Not masked.
    pub stdout: ProgramOutput,
    pub process: Process,
}

/// Dropping it ends the program and all that it started.
pub struct Process {
    program: Program,
    stopping: CancellationToken,
    _stops_when_dropped: DropGuard,
    end: watch::Receiver<Option<End>>,
    said: watch::Receiver<Said>,
}

#[derive(Clone, Copy)]
enum End {
    Exited { status: ExitStatus, left_input: bool },
    Stopped,
}

#[derive(Default)]
struct Said {
    last: VecDeque<String>,
    count: usize,
}

impl Started {
    pub(super) fn watching(program: Program, spawned: Spawned, lines: OutputLines) -> Self {
        let Spawned { mut child, stdin, stdout, stderr } = spawned;
        let ((says, said), (ends, end)) = (watch::channel(Said::default()), watch::channel(None));
        let mut reading = tokio::spawn(read_lines(stderr, lines, says));
        let stopping = CancellationToken::new();
        let stop = stopping.clone();
        tokio::spawn(async move {
            let status = stop.run_until_cancelled(child.exited()).await.and_then(io::Result::ok);
            let left_input = child.end().await;
            tokio::time::timeout(LAST_WORDS_WAIT, &mut reading).await.ok();
            reading.abort();
            ends.send_replace(Some(status.map_or(End::Stopped, |status| End::Exited { status, left_input })));
        });
        let _stops_when_dropped = stopping.clone().drop_guard();
        Self { stdin, stdout, process: Process { program, stopping, _stops_when_dropped, end, said } }
    }
}

async fn read_lines(mut stderr: ProgramOutput, mut lines: OutputLines, says: watch::Sender<Said>) {
    let keep = |new: Vec<String>| {
        says.send_modify(|said| {
            said.count += new.len();
            said.last.extend(new);
            said.last.drain(..said.last.len().saturating_sub(KEPT_LINES));
        });
    };
    let mut buffer = vec![0; 8 * 1024];
    while let Ok(length @ 1..) = stderr.read(&mut buffer).await {
        keep(lines.read(&buffer[..length]));
        // A program that never stops writing must leave time for other work.
        tokio::task::yield_now().await;
    }
    keep(Vec::from_iter(lines.finish()));
}

/// Whether it is what [`Process::ended`] says of a program that exited by itself.
pub fn is_exit(problem: &Problem) -> bool {
    matches!(problem.code(), "program-ended" | "program-ended-silently")
}

impl Process {
    /// From its first line that is still kept.
    pub fn error_output(&self) -> ErrorOutput {
        ErrorOutput { said: self.said.clone(), taken: 0 }
    }

    /// Whether it failed after it had read all that it was sent, which may then be the cause.
    pub fn failed_on_input(&self) -> bool {
        matches!(*self.end.borrow(), Some(End::Exited { status, left_input: false }) if !status.success())
    }

    /// Waits until nothing is left of the program. The error is for a call that needed it, and has its last lines.
    pub async fn ended(&self) -> Problem {
        let end = self.end.clone().wait_for(Option::is_some).await.ok().and_then(|end| *end);
        let (program, folder) = (self.program.name(), self.program.shown_folder());
        let said = self.error_output().take();
        let lines = said[said.len().saturating_sub(LINES_IN_ERROR)..].join("\n");
        let problem = match end {
            Some(End::Exited { status, .. }) if lines.is_empty() => {
                message!("program-ended-silently", program = program, status = status_text(status), folder = folder)
            }
            Some(End::Exited { status, .. }) => {
                message!(
                    "program-ended",
                    program = program,
                    status = status_text(status),
                    folder = folder,
                    lines = lines
                )
            }
            Some(End::Stopped) | None => message!("program-stopped", program = program),
        };
        problem.because(ProblemKind::Unreachable)
    }

    /// Ends its input, then tells it to end, then kills it, each only if the last did not do. It takes two seconds at most.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.ended().await;
    }
}

/// Its code, or the signal that ended it.
fn status_text(status: ExitStatus) -> String {
    status.code().map_or_else(|| status.to_string(), |code| code.to_string())
}

/// A reader of a program's standard error, in masked lines. Only the last 200 are kept for it.
#[derive(Clone)]
pub struct ErrorOutput {
    said: watch::Receiver<Said>,
    taken: usize,
}

impl ErrorOutput {
    /// The lines that this reader has not had yet.
    pub fn take(&mut self) -> Vec<String> {
        let said = self.said.borrow_and_update();
        let new = said.count - std::mem::replace(&mut self.taken, said.count);
        said.last.iter().skip(said.last.len().saturating_sub(new)).cloned().collect()
    }

    /// Waits for at least one. `None` once the program will write no more. Cancelling it loses nothing.
    pub async fn next(&mut self) -> Option<Vec<String>> {
        let taken = self.taken;
        self.said.wait_for(|said| said.count > taken).await.ok()?;
        Some(self.take())
    }
}
