//! Runs the page's commands as the engine's jobs. Its other half is `ui/src/api/shell.ts`.

use std::{
    collections::HashMap,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize};
use tauri::{
    State,
    async_runtime::{self, JoinHandle},
    ipc::{Channel, Response},
};
use tokio::{
    sync::oneshot,
    time::{Instant, timeout_at},
};
use tooldesk_core::{Problem, ProblemKind, Result, message};
use tooldesk_engine::{Answer, BoxFuture, Desk, Job, Notice, Question, User, api};

/// A longer reply goes as bytes, which the page parses on another thread.
const LONGEST_PARSED_AT_ONCE: usize = 1 << 20;
/// How long the commands of one trip wait for each other.
const LONGEST_SHARED_WAIT: Duration = Duration::from_millis(12);

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum PageEvent {
    Notice {
        job: u64,
        notice: Notice,
    },
    Question {
        job: u64,
        id: u64,
        question: Question,
    },
    /// Follows the job's last notice or question.
    Done {
        job: u64,
    },
    Changed {
        definitions: bool,
    },
    KeyringPrompt,
    Menu {
        command: String,
    },
    Closing {
        pending: usize,
    },
    Dragging {
        over: bool,
    },
    Dropped {
        paths: Vec<PathBuf>,
    },
}

#[derive(Clone)]
pub struct Bridge {
    desk: Desk,
    page: Arc<Mutex<Page>>,
}

#[derive(Default)]
struct Page {
    events: Option<Channel<PageEvent>>,
    jobs: HashMap<u64, Job>,
    /// Each open question's job, and where its answer goes.
    questions: HashMap<u64, (u64, oneshot::Sender<Answer>)>,
    last_question: u64,
    /// The jobs whose replies `run_together` has left for `late_reply`.
    late: HashMap<u64, Running>,
}

type Running = JoinHandle<Result<String>>;

impl Bridge {
    pub fn new(desk: Desk) -> Self {
        Self { desk, page: Arc::default() }
    }

    pub fn desk(&self) -> &Desk {
        &self.desk
    }

    pub fn send(&self, event: PageEvent) {
        let events = self.page().events.clone();
        // It fails only once the window has gone.
        let _ = events.map(|events| events.send(event));
    }

    fn page(&self) -> MutexGuard<'_, Page> {
        self.page.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Made by whichever of `run` and `cancel` arrives first.
    fn job(&self, job: u64) -> Job {
        let new_job = || Job::new(Arc::new(PageUser { bridge: self.clone(), job }));
        self.page().jobs.entry(job).or_insert_with(new_job).clone()
    }

    /// On a thread of its own, since the vault and the keyring block. A `followed` job ends with [`PageEvent::Done`].
    fn start(&self, PageCommand { job, command, args }: PageCommand, followed: bool) -> Running {
        let (bridge, work) = (self.clone(), self.job(job));
        async_runtime::spawn_blocking(move || {
            let dispatch = || async_runtime::block_on(api::dispatch(&bridge.desk, &work, &command, &args));
            let reply = panic::catch_unwind(AssertUnwindSafe(dispatch));
            if bridge.end(job) || followed {
                bridge.send(PageEvent::Done { job });
            }
            reply.unwrap_or_else(|_| Err(crashed()))
        })
    }

    /// Forgets a job, and says whether it left a question open.
    fn end(&self, job: u64) -> bool {
        let mut page = self.page();
        page.jobs.remove(&job);
        page.questions.extract_if(|_, (asker, _)| *asker == job).count() > 0
    }
}

struct PageUser {
    bridge: Bridge,
    job: u64,
}

impl User for PageUser {
    fn ask(&self, question: Question) -> BoxFuture<'_, Answer> {
        let (sender, answer) = oneshot::channel();
        let id = {
            let mut page = self.bridge.page();
            page.last_question += 1;
            let id = page.last_question;
            page.questions.insert(id, (self.job, sender));
            id
        };
        self.bridge.send(PageEvent::Question { job: self.job, id, question });
        Box::pin(async { answer.await.unwrap_or(Answer::Cancel) })
    }

    fn is_at_this_computer(&self) -> bool {
        true
    }

    fn notify(&self, notice: Notice) {
        self.bridge.send(PageEvent::Notice { job: self.job, notice: api::shortened(&self.bridge.desk, notice) });
    }
}

/// A page that has just loaded takes over, and the work that the last one started is cancelled.
#[tauri::command]
pub fn connect(bridge: State<Bridge>, events: Channel<PageEvent>) {
    let mut page = bridge.page();
    page.events = Some(events);
    page.late.clear();
    page.jobs.drain().for_each(|(_, job)| job.cancel());
}

/// Arguments and reply pass through as text.
#[derive(Deserialize)]
pub struct PageCommand {
    job: u64,
    command: String,
    args: String,
}

#[tauri::command]
pub async fn run(
    bridge: State<'_, Bridge>,
    job: u64,
    command: String,
    args: String,
    followed: bool,
) -> Result<Response> {
    respond(bridge.start(PageCommand { job, command, args }, followed)).await
}

/// A trip costs more than most commands do. Each reply is `[value]`, or null if it is slow, long or an error.
#[tauri::command]
pub async fn run_together(bridge: State<'_, Bridge>, commands: Vec<PageCommand>) -> Result<Response> {
    let started = Vec::from_iter(commands.into_iter().map(|command| (command.job, bridge.start(command, false))));
    let (deadline, mut room, mut replies) = (Instant::now() + LONGEST_SHARED_WAIT, LONGEST_PARSED_AT_ONCE, Vec::new());
    for (job, mut running) in started {
        let late = match timeout_at(deadline, &mut running).await {
            Ok(Ok(Ok(reply))) if reply.len() <= room => {
                room -= reply.len();
                replies.push(format!("[{reply}]"));
                continue;
            }
            Ok(ended) => async_runtime::spawn(async { ended.map_err(|_| crashed())? }),
            Err(_) => running,
        };
        bridge.page().late.insert(job, late);
        replies.push("null".to_owned());
    }
    Ok(Response::new(format!("[{}]", replies.join(","))))
}

#[tauri::command]
pub async fn late_reply(bridge: State<'_, Bridge>, job: u64) -> Result<Response> {
    let running = bridge.page().late.remove(&job);
    respond(running.ok_or_else(crashed)?).await
}

async fn respond(running: Running) -> Result<Response> {
    let reply = running.await.map_err(|_| crashed())??;
    Ok(if reply.len() > LONGEST_PARSED_AT_ONCE { Response::new(reply.into_bytes()) } else { Response::new(reply) })
}

fn crashed() -> Problem {
    message!("shell-command-crashed").because(ProblemKind::Failed)
}

#[tauri::command]
pub fn cancel(bridge: State<Bridge>, job: u64) {
    bridge.job(job).cancel();
}

#[tauri::command]
pub fn answer(bridge: State<Bridge>, id: u64, answer: Answer) {
    let asked = bridge.page().questions.remove(&id);
    // It fails only if the job has been cancelled meanwhile.
    let _ = asked.map(|(_, sender)| sender.send(answer));
}
