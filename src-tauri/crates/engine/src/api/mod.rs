//! The window's commands. Each is declared once, and both its dispatch and its TypeScript type come from that.

mod bindings;

use std::time::Instant;

pub use bindings::Bindings;
use tooldesk_core::{Problem, Result, event, message};

use crate::{Desk, Job, Notice};

/// Declares a feature's commands: `name(arguments) -> Reply = an expression that gives Result<Reply>;`.
macro_rules! commands {
    (|$desk:pat_param, $job:pat_param| $(
        $(#[doc = $doc:literal])*
        $name:ident($($argument:ident: $type:ty),* $(,)?) -> $reply:ty = $body:expr;
    )*) => {
        pub(super) fn find<'a>(
            desk: &'a $crate::Desk,
            job: &'a $crate::Job,
            command: &str,
            arguments: &'a str,
        ) -> Option<(&'static str, $crate::BoxFuture<'a, ::tooldesk_core::Result<String>>)> {
            let ($desk, $job, _) = (desk, job, arguments);
            match command {
                $(stringify!($name) => Some((stringify!($name), Box::pin(async move {
                    #[derive(::serde::Deserialize)]
                    struct Arguments { $($argument: $type),* }
                    let Arguments { $($argument),* } = $crate::api::read(stringify!($name), arguments)?;
                    let reply: ::tooldesk_core::Result<$reply> = $body;
                    reply.map(|reply| $crate::api::write(&reply))
                }))),)*
                _ => None,
            }
        }

        pub(super) fn describe(bindings: &mut $crate::api::Bindings) {
            let _ = &bindings;
            $(
                let arguments = [$((stringify!($argument), bindings.name_of::<$type>())),*];
                bindings.command::<$reply>(stringify!($name), &[$($doc),*], &arguments);
            )*
        }
    };
}

macro_rules! features {
    ($($feature:ident),*) => {
        /// Runs one command. Arguments and reply are JSON text. Vault work blocks, so call it off the main thread.
        pub async fn dispatch(desk: &Desk, job: &Job, command: &str, arguments: &str) -> Result<String> {
            let began = Instant::now();
            desk.follow_files();
            let found = None$(.or_else(|| $feature::find(desk, job, command, arguments)))*;
            let (name, work) = found.ok_or_else(|| message!("command-unknown", command = command))?;
            let reply = work.await;
            let (bytes, error) = (reply.as_ref().ok().map(String::len), reply.as_ref().err().map(Problem::logged_code));
            event!("command", name = name, bytes = bytes, error = error, ms = began.elapsed().as_millis());
            reply
        }

        /// The text of `ui/src/api/generated.ts`.
        pub fn typescript() -> String {
            let mut bindings = Bindings::new();
            $($feature::describe(&mut bindings);)*
            bindings.finish()
        }
    };
}

mod apps;
mod calls;
mod cases;
mod checkup;
mod codegen;
mod cost;
mod editing;
mod fields;
mod incoming;
mod linked;
mod maintenance;
mod models;
mod oauth;
mod programs;
mod replies;
mod schemas;
mod serve;
mod sessions;
mod signatures;
mod sync;
mod transfer;
mod trial_editing;
mod trials;
mod trying;
mod variables;

features!(
    apps,
    calls,
    cases,
    checkup,
    codegen,
    cost,
    editing,
    fields,
    incoming,
    linked,
    maintenance,
    models,
    oauth,
    programs,
    replies,
    schemas,
    serve,
    sessions,
    signatures,
    sync,
    transfer,
    trial_editing,
    trials,
    trying,
    variables
);

/// A notice as the page gets it.
pub fn shortened(desk: &Desk, notice: Notice) -> Notice {
    match notice {
        Notice::Run { run } => Notice::Run { run: Box::new(desk.held.shortened(*run)) },
        other => other,
    }
}

/// The parser's own message is left out, since it can quote a secret.
pub(crate) fn read<T: serde::de::DeserializeOwned>(command: &str, arguments: &str) -> Result<T> {
    serde_json::from_str(arguments).map_err(|error| {
        let missing =
            error.to_string().strip_prefix("missing field ").and_then(|rest| rest.split(' ').next().map(str::to_owned));
        message!("command-arguments", command = command, place = missing.unwrap_or_else(|| error.column().to_string()))
            .into()
    })
}

pub(crate) fn write(reply: &impl serde::Serialize) -> String {
    serde_json::to_string(reply).expect("replies have string keys")
}
