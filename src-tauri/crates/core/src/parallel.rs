//! Work that is spread over the cores: the same for many tools, or two passes over a long text.

use std::{
    num::NonZero,
    panic,
    thread::{self, Scope, ScopedJoinHandle},
};

use crate::limits;

/// For work whose results need not all be held at once.
pub const TOOLS_AT_ONCE: usize = 256;
/// With fewer tools, another thread saves less than it costs.
const TOOLS_PER_THREAD: usize = 32;
/// As much as a main thread has, for schemas of the greatest depth.
const STACK_BYTES: usize = 8 * limits::MIB;
/// Over a shorter text, a thread costs about as much as it saves.
const SHORTEST_BYTES: usize = limits::MIB / 2;

/// Keeps the order.
pub fn in_parallel<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> T + Sync) -> Vec<T> {
    if items.len() < 2 * TOOLS_PER_THREAD {
        return items.into_iter().map(work).collect();
    }
    let threads = thread::available_parallelism().map_or(1, NonZero::get).min(items.len() / TOOLS_PER_THREAD);
    let waiting = std::sync::Mutex::new(items.into_iter().enumerate());
    let next = || waiting.lock().expect("taking an item does not panic").next();
    let drain = || std::iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut done = thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).filter_map(|_| spawn(scope, drain)).collect();
        let mut done = drain();
        done.extend(helpers.into_iter().flat_map(join));
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// The results of two passes over a text of so many `bytes`.
pub(crate) fn both<A, B: Send>(bytes: usize, first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
    if bytes < SHORTEST_BYTES {
        return (first(), second());
    }
    thread::scope(|scope| {
        let helper = spawn(scope, &second);
        (first(), helper.map_or_else(&second, join))
    })
}

/// `None` if the system has no thread to give. The caller then does the work itself.
fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> Option<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok()
}

fn join<T>(helper: ScopedJoinHandle<T>) -> T {
    helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
