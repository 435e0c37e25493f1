//! stdio: each message is a line to or from a program.

use std::{future::pending, sync::Arc, time::Duration};

use serde_json::Value;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    sync::mpsc,
    task::JoinHandle,
    time::{sleep, timeout},
};
use tooldesk_core::{
    json, limits, message,
    model::{FailedStep, Failure, ServerLineKind},
};

use super::{
    duplex::{self, Duplex},
    link::{DISCOVER, Link, leads, request_id},
    record,
    session::{GRACE, Session},
};
use crate::{
    programs::{ProgramOutput, Started},
    sender,
};

/// Some servers ignore a method that they do not know. One that is only slow to start loses nothing by this.
const DISCOVERY_WAIT: Duration = Duration::from_secs(3);
/// For the status of a program whose output has ended.
const EXIT_WAIT: Duration = Duration::from_secs(3);
/// Standard error is another pipe, so what was written there before a response may be read after it.
const ERROR_OUTPUT_LAG: Duration = Duration::from_millis(1);

/// The transport, and the task that tends the program until the link ends. The task says whether the program
/// may have died of what it was sent.
pub(super) fn attach(link: &Arc<Link>, started: Started) -> (Duplex, JoinHandle<bool>) {
    let ((sifted, inbox), (lines, unwritten)) = (duplex::inbox(), mpsc::unbounded_channel());
    let (writer, fallback) = (link.clone(), sifted.downgrade());
    let deliver = move |message: Value| {
        let line = message.to_string();
        let exchange = writer.endpoint().line_exchange(line.clone());
        let record = writer.record(exchange, Some(&message), leads(&message));
        if request_id(&message).is_none() {
            record.settle_without_status("sent");
        }
        if message["method"] == DISCOVER && !writer.state().is_stateless {
            tokio::spawn(limit_discovery(writer.clone(), fallback.clone()));
        }
        // If the program has gone, its exit says why.
        lines.send(line + "\n").ok();
        Box::pin(async { Ok(()) }) as _
    };
    (Duplex::new(inbox, deliver), tokio::spawn(tend(link.clone(), started, unwritten, sifted)))
}

pub(super) async fn open(link: &Arc<Link>, duplex: Duplex, discovers: bool) -> Result<Session, String> {
    match Session::open(link, duplex.clone(), discovers).await {
        // It was slow to start, so it got `initialize` too, which it does not take.
        Err(_) if link.state().is_stateless && !link.monitor.ended.is_cancelled() => {
            Session::open(link, duplex, true).await
        }
        opened => opened,
    }
}

async fn limit_discovery(link: Arc<Link>, sifted: mpsc::WeakSender<Value>) {
    link.monitor.ended.run_until_cancelled(sleep(DISCOVERY_WAIT)).await;
    if let Some(sifted) = sifted.upgrade().filter(|_| !link.monitor.ended.is_cancelled())
        && let Some(refusal) = link.abandon_discovery()
    {
        sifted.send(refusal).await.ok();
    }
}

async fn tend(
    link: Arc<Link>,
    Started { mut stdin, stdout, process }: Started,
    mut unwritten: mpsc::UnboundedReceiver<String>,
    sifted: mpsc::Sender<Value>,
) -> bool {
    let mut errors = process.error_output();
    let hear = |lines: Vec<String>| lines.iter().for_each(|line| link.hear(ServerLineKind::StandardError, line));
    let writing = async move {
        while let Some(line) = unwritten.recv().await {
            stdin.write_all(line.as_bytes()).await.and(stdin.flush().await).ok();
        }
        pending().await
    };
    let hearing = async {
        while let Some(lines) = errors.next().await {
            hear(lines);
        }
        pending().await
    };
    let reading = async {
        read(&link, stdout, &sifted).await?;
        Ok(timeout(EXIT_WAIT, process.ended()).await.map_or(message!("mcp-output-closed"), |exit| exit.message))
    };
    // Something that outlived the program may hold its output open.
    let exiting = async {
        let exit = process.ended().await;
        sleep(GRACE).await;
        exit.message
    };
    let broken = |message| Failure { step: FailedStep::Transfer, message };
    let failure = tokio::select! {
        biased;
        never = writing => never,
        () = link.monitor.ended.cancelled() => None,
        never = hearing => never,
        read = reading => Some(read.map_or_else(|failure: Failure| failure, broken)),
        exit = exiting => Some(broken(exit)),
    };
    hear(errors.take());
    failure.into_iter().for_each(|failure| link.fail(failure));
    process.stop().await;
    hear(errors.take());
    process.failed_on_input()
}

/// Until the output ends, or has a line that is past a limit.
async fn read(link: &Link, stdout: ProgramOutput, sifted: &mpsc::Sender<Value>) -> Result<(), Failure> {
    let (mut stdout, mut stray) = (BufReader::new(stdout), link.endpoint().output_lines());
    loop {
        let mut line = Vec::new();
        let mut limited = (&mut stdout).take(limits::REPLY_BYTES as u64 + 1);
        if !matches!(limited.read_until(b'\n', &mut line).await, Ok(1..)) {
            return Ok(());
        }
        if line.len() > limits::REPLY_BYTES && !line.ends_with(b"\n") {
            return Err(sender::too_large());
        }
        let text = json::decode(line.trim_ascii());
        match record::parse(&text)? {
            // Many loggers write JSON too.
            Some(message) if message["jsonrpc"].is_string() => {
                if let Some(message) = link.sift(message, Some(&text)) {
                    sleep(ERROR_OUTPUT_LAG).await;
                    sifted.send(message).await.ok();
                }
            }
            _ if text.is_empty() => {}
            _ => {
                let lines = stray.read(&[line.trim_ascii_end(), b"\n"].concat());
                lines.iter().for_each(|line| link.hear(ServerLineKind::StrayOutput, line));
            }
        }
        // A program that never stops writing must leave time for other work.
        tokio::task::consume_budget().await;
    }
}
