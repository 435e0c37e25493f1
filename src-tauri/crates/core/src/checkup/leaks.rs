//! What a reply should never hold.

use std::sync::LazyLock;

use regex::Regex;

use super::SentProbe;
use crate::{
    Message,
    excerpt::excerpt,
    message,
    model::{Outcome, Run, ShownReply},
};

static STACK_TRACE: LazyLock<Regex> = LazyLock::new(|| {
    let by_runtime = [
        r#"(?-u:\b)at [^\n"<]*?(\.[cm]?[jt]sx?|node:[a-z_/]+):[0-9]+:[0-9]+"#,
        r"Traceback \(most recent call last\)",
        r#"File (\\?"|&quot;)[^\n"]+?\.py(\\?"|&quot;), line [0-9]+"#,
        r"at [A-Za-z0-9_.$/<>]+\([A-Za-z0-9_]+\.(java|kt|scala):[0-9]+\)",
        r"\.cs:line [0-9]+",
        r"#[0-9]+ [^\n]+?\.php\([0-9]+\): ",
        r"\.rb:[0-9]+:in ",
        r"goroutine [0-9]+ \[running\]",
    ];
    Regex::new(&by_runtime.join("|")).expect("the patterns are valid")
});

/// What the probe request's replies give away, and how to mend that.
pub(super) fn find(tried: &SentProbe) -> Option<(Message, Message)> {
    replies(&tried.run).find_map(|reply| {
        if tried.repeats_secret {
            Some((message!("proof-leak-secret"), message!("proof-fix-leak-secret")))
        } else if tried.right_signature.as_ref().is_some_and(|signature| holds(reply, |it| it.contains(signature))) {
            Some((message!("proof-leak-signature"), message!("proof-fix-leak-signature")))
        } else {
            let frame = excerpt(STACK_TRACE.find(&reply.body)?.as_str(), 100);
            Some((message!("proof-leak-trace", frame = frame), message!("proof-fix-leak-trace")))
        }
    })
}

pub(super) fn replies(run: &Run) -> impl Iterator<Item = &ShownReply> {
    run.exchanges.iter().filter_map(|exchange| match &exchange.outcome {
        Outcome::Replied { reply } => Some(reply),
        _ => None,
    })
}

pub(super) fn holds(reply: &ShownReply, is_in: impl Fn(&str) -> bool) -> bool {
    is_in(&reply.body) || reply.headers.iter().any(|header| is_in(&header.value))
}
