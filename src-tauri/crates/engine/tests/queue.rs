//! The queue on a fake clock, with a real vault and a real socket.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
};

use axum::{Router, http::StatusCode, routing::post};
use jiff::Timestamp;
use tooldesk_core::{
    json::JsonText,
    model::{Destination, Execution, Mode, RetryWindow, Run, RunState, Tool, Trigger},
    platforms::PlatformId,
};
use tooldesk_engine::{
    BoxFuture, Clock, Desk, Job,
    calls::{CallTarget, Options, Retries},
};
use tooldesk_vault::HasVault;

const START_MS: i64 = 1_800_000_000_000;
const YEAR_MS: i64 = 365 * 24 * 60 * 60 * 1000;

/// Time passes only when the test says so, or while nothing is on the wire.
struct FakeClock {
    now_ms: AtomicI64,
    sleeping_passes_time: bool,
}

impl Clock for FakeClock {
    fn now(&self) -> Timestamp {
        Timestamp::from_millisecond(self.now_ms.load(Ordering::SeqCst)).unwrap()
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            if self.sleeping_passes_time {
                self.now_ms.fetch_add(duration.as_millis() as i64, Ordering::SeqCst);
            } else {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        })
    }
}

struct Bench {
    desk: Desk,
    clock: Arc<FakeClock>,
    /// Seconds since the start, and the body.
    arrivals: Arc<Mutex<Vec<(i64, String)>>>,
    url: String,
    _home: tempfile::TempDir,
}

impl Bench {
    async fn new(sleeping_passes_time: bool) -> Self {
        let clock = Arc::new(FakeClock { now_ms: START_MS.into(), sleeping_passes_time });
        let arrivals = Arc::new(Mutex::new(Vec::new()));
        let (seen, time) = (arrivals.clone(), clock.clone());
        let always_busy = post(async move |body: String| {
            seen.lock().unwrap().push(((time.now().as_millisecond() - START_MS) / 1000, body));
            StatusCode::SERVICE_UNAVAILABLE
        });
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, Router::new().route("/", always_busy)).into_future());
        let home = tempfile::tempdir().unwrap();
        let desk = Desk::new(Some(home.path().into()), Some("a test passphrase".into())).with_clock(clock.clone());
        Self { desk, clock, arrivals, url, _home: home }
    }

    async fn send(&self, retry: RetryWindow, retries: Retries) -> Run {
        let toolset = self.desk.create_toolset(format!("{retry:?}"), PlatformId::Senler, None, None).unwrap();
        let execution = Execution { mode: Mode::WaitResult, timeout_s: 120, retry };
        let tool = Tool { url: self.url.clone(), execution, ..Tool::named("refund") };
        self.desk.vault().unwrap().write(|tx| tx.create_tool(toolset, &tool.into())).unwrap();
        let (job, source) = (Job::unattended(), self.desk.source(toolset).unwrap());
        let target = CallTarget::new(source.clone(), source.tool("refund").unwrap(), Destination::Own);
        let options = Options { retries, ..Options::new(Trigger::Terminal) };
        self.desk.call(&job, target, &[JsonText::default()], options).await.unwrap()
    }

    /// Sets the clock, and runs the queue until nothing more is due.
    async fn run_queue_at(&self, milliseconds: i64) {
        self.clock.now_ms.store(START_MS + milliseconds, Ordering::SeqCst);
        let job = Job::unattended();
        let settle = async {
            let is_due = |run: &Run| run.next_attempt_at.unwrap() <= self.desk.now();
            loop {
                self.clock.sleep(Duration::ZERO).await;
                if !self.desk.queue().unwrap().iter().any(is_due) {
                    return job.cancel();
                }
            }
        };
        tokio::join!(self.desk.run_queue(&job, false), settle).0.unwrap();
    }

    fn offsets(&self) -> Vec<i64> {
        self.arrivals.lock().unwrap().iter().map(|(offset, _)| *offset).collect()
    }
}

#[tokio::test]
async fn every_offset_of_the_three_windows_is_hit_and_none_early() {
    for (window, expected) in [
        (RetryWindow::FiveMinutes, vec![0, 15, 60, 180, 300]),
        (RetryWindow::ThreeHours, vec![0, 60, 300, 900, 1800, 3600, 7200, 10800]),
        (RetryWindow::OneDay, vec![0, 60, 300, 900, 1800, 3600, 7200, 14400, 28800, 43200, 64800, 86400]),
    ] {
        let bench = Bench::new(false).await;
        let id = bench.send(window, Retries::Queue).await.id.unwrap();
        for (made, offset) in expected.iter().enumerate().skip(1) {
            bench.run_queue_at(offset * 1000 - 1).await;
            assert_eq!(bench.offsets(), expected[..made]);
            bench.run_queue_at(offset * 1000).await;
        }
        assert_eq!(bench.offsets(), expected);
        assert!(bench.arrivals.lock().unwrap().windows(2).all(|pair| pair[0].1 == pair[1].1), "the body is frozen");
        let run = bench.desk.vault().unwrap().run(id).unwrap().run;
        assert_eq!(
            (run.state, run.exchanges.len(), run.attempts_allowed as usize),
            (RunState::Failed, expected.len(), expected.len())
        );
    }
}

#[tokio::test]
async fn a_waiting_call_keeps_the_schedule_by_itself() {
    let bench = Bench::new(true).await;
    assert_eq!(bench.send(RetryWindow::FiveMinutes, Retries::AsAgent).await.state, RunState::Failed);
    assert_eq!(bench.offsets(), [0, 15, 60, 180, 300]);
}

#[tokio::test]
async fn a_pause_gives_one_late_attempt_and_then_the_schedule() {
    let bench = Bench::new(false).await;
    bench.send(RetryWindow::FiveMinutes, Retries::Queue).await;
    for seconds in [200, 299, 5000] {
        bench.run_queue_at(seconds * 1000).await;
    }
    assert_eq!(bench.offsets(), [0, 200, 5000]);
    assert_eq!(bench.desk.pending_deliveries(), 0);
}

#[tokio::test]
async fn retry_now_is_an_extra_attempt() {
    let bench = Bench::new(false).await;
    let id = bench.send(RetryWindow::FiveMinutes, Retries::Queue).await.id.unwrap();
    bench.run_queue_at(5000).await;
    let run = bench.desk.retry_now(&Job::unattended(), id).await.unwrap();
    assert_eq!((bench.offsets(), run.next_attempt_at, run.attempts_allowed), (vec![0, 5], Some(START_MS + 15_000), 6));
}

#[tokio::test]
async fn a_delivery_queued_while_the_clock_was_a_year_ahead_keeps_its_waits() {
    let bench = Bench::new(false).await;
    bench.clock.now_ms.store(START_MS + YEAR_MS, Ordering::SeqCst);
    bench.send(RetryWindow::FiveMinutes, Retries::Queue).await;
    bench.clock.now_ms.store(START_MS, Ordering::SeqCst);
    let job = Job::unattended();
    let rescheduled = async {
        while bench.desk.queue().unwrap()[0].next_attempt_at != Some(START_MS + 15_000) {
            bench.clock.sleep(Duration::ZERO).await;
        }
        job.cancel();
    };
    tokio::join!(bench.desk.run_queue(&job, false), rescheduled).0.unwrap();
    for seconds in [14, 15, 60] {
        bench.run_queue_at(seconds * 1000).await;
    }
    assert_eq!(bench.offsets(), [YEAR_MS / 1000, 15, 60]);
}
