//! Passes over a long reply that need nothing of each other, each on a core of its own.

use std::{panic, thread};

use crate::limits;

/// Over a shorter text, a thread costs about as much as it saves.
const SHORTEST_BYTES: usize = limits::MIB / 2;

/// The results of two passes over a text of so many `bytes`.
pub(crate) fn both<A, B: Send>(bytes: usize, first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    if bytes < SHORTEST_BYTES {
        return (first(), second());
    }
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), second.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })
}
