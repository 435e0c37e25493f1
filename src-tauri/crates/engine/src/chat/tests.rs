//! Asking a model over a real socket, on a clock whose waits take no time.

use std::{
    fs,
    sync::{Arc, Mutex},
    time::Duration,
};

use axum::{Router, http::StatusCode};
use jiff::Timestamp;
use tooldesk_core::{
    ProblemKind, Result,
    chat::{Asked, ModelPrompt},
    model::{Model, ModelApi, ModelId, OpenModel},
};

use crate::{Answer, BoxFuture, Clock, Desk, Job, Notice, Question, Source, User};

const HELLO: &str = r#"{"choices": [{"message": {"content": "Hello."}, "finish_reason": "stop"}]}"#;

/// The clock, the user and the server write down what happens to them.
#[derive(Default)]
struct Log {
    events: Mutex<Vec<String>>,
    cancels_while_waiting: Option<Job>,
}

impl Log {
    fn add(&self, event: String) -> usize {
        let mut events = self.events.lock().unwrap();
        events.push(event.clone());
        events.iter().filter(|it| **it == event).count()
    }
}

impl Clock for Log {
    fn now(&self) -> Timestamp {
        Timestamp::UNIX_EPOCH
    }

    fn sleep(&self, duration: Duration) -> BoxFuture<'_, ()> {
        self.add(format!("{duration:?}"));
        Box::pin(async {
            if let Some(job) = &self.cancels_while_waiting {
                job.cancel();
                std::future::pending::<()>().await;
            }
        })
    }
}

impl User for Log {
    fn ask(&self, _question: Question) -> BoxFuture<'_, Answer> {
        unreachable!("nothing is asked")
    }

    fn notify(&self, notice: Notice) {
        if let Notice::Note { message } = notice {
            self.add(message.code.into_owned());
        }
    }
}

/// The server answers with each status in turn.
async fn ask(log: &Arc<Log>, job: &Job, statuses: &'static [u16]) -> Result<Asked> {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (base_url, seen) = (format!("http://{}/v1", listener.local_addr().unwrap()), log.clone());
    let answer = async move |_body: String| {
        let status = statuses[seen.add("request".into()) - 1];
        let headers = [("retry-after", "7"), ("location", "/elsewhere")];
        (StatusCode::from_u16(status).unwrap(), headers, if status == 200 { HELLO } else { "" })
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());

    let home = tempfile::tempdir().unwrap();
    let file = home.path().join("shop.yaml");
    fs::write(&file, "{tooldesk: 1, name: shop, platform: http, tools: [{name: ping}]}").unwrap();
    let source = Source::open_file(&file)?;
    let model =
        Model { id: ModelId("1".into()), label: "Test".into(), api: ModelApi::Openai, base_url, name: "m".into() };
    let offer = Arc::new(source.offer(model.api, None)?);
    let desk = Desk::new(Some(home.path().into()), None).with_clock(log.clone());
    let asker = desk.asker(&source, OpenModel { model, key: Some("sk-test-4f9Xq2LmZ8rT".into()) }, offer)?;
    asker.ask(&ModelPrompt { text: "Hello".into(), ..ModelPrompt::default() }, job).await
}

#[tokio::test]
async fn each_wait_is_announced_and_then_the_model_is_asked_again() {
    let log = Arc::new(Log::default());
    let asked = ask(&log, &Job::new(log.clone()), &[429, 529, 200]).await.unwrap();
    assert!(matches!(asked, Asked::Chose { choice } if choice.text == "Hello."));
    assert_eq!(log.events.lock().unwrap().join(" "), "request chat-waiting 7s request chat-waiting 7s request");
}

#[tokio::test]
async fn cancel_ends_a_wait() {
    let job = Job::unattended();
    let log = Arc::new(Log { cancels_while_waiting: Some(job.clone()), ..Log::default() });
    assert_eq!(ask(&log, &job, &[429]).await.unwrap_err().kind, ProblemKind::Cancelled);
    assert_eq!(*log.events.lock().unwrap(), ["request", "7s"]);
}

#[tokio::test]
async fn a_redirect_is_not_followed() {
    let log = Arc::new(Log::default());
    let asked = ask(&log, &Job::unattended(), &[307, 200]).await.unwrap();
    assert!(matches!(asked, Asked::Failed { fault } if fault.error.code() == "chat-redirect" && fault.is_lasting));
    assert_eq!(*log.events.lock().unwrap(), ["request"]);
}
