//! Choices stay in the engine between presses, with what has been sent, so that no press sends a call twice.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

use tooldesk_core::{Result, chat::ModelChoice, limits, message};

use super::{AskedPrompt, Tried, TryId, TryStep};
use crate::lock;

/// Past either, those that were used longest ago go. Each has a request with all the definitions.
const MOST_HELD: usize = 500;
const MOST_BYTES: usize = 128 * limits::MIB;

#[derive(Default)]
pub(crate) struct HeldTries(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    last_id: u32,
    /// The last used comes first.
    tries: VecDeque<Arc<HeldTry>>,
}

pub(super) struct HeldTry {
    id: TryId,
    pub asking: AskedPrompt,
    steps: Mutex<Vec<TryStep>>,
    /// Held for the whole of a press.
    pub press: tokio::sync::Mutex<()>,
    /// Of its first request.
    bytes: usize,
}

impl HeldTry {
    pub fn steps(&self) -> MutexGuard<'_, Vec<TryStep>> {
        lock(&self.steps)
    }

    pub fn shown(&self) -> Tried {
        let AskedPrompt { model, prompt, .. } = self.asking.clone();
        Tried { id: self.id, model, prompt: prompt.text, system: prompt.system, steps: self.steps().clone() }
    }

    fn began_with(&self, asking: &AskedPrompt, choice: &ModelChoice) -> bool {
        let mark = |it: &ModelChoice| (it.exchange.started_at, (it.time_ms * 1000.0).round() as u64);
        let whose = |it: &AskedPrompt| (it.toolset, it.model.id.clone());
        let first = &self.steps()[0].choice;
        mark(first) == mark(choice)
            && (whose(&self.asking), &self.asking.prompt, &first.calls)
                == (whose(asking), &asking.prompt, &choice.calls)
    }
}

impl Shelf {
    fn take_up(&mut self, is_it: impl Fn(&HeldTry) -> bool) -> Option<Arc<HeldTry>> {
        let held = self.tries.remove(self.tries.iter().position(|held| is_it(held))?)?;
        self.tries.push_front(held.clone());
        Some(held)
    }
}

impl HeldTries {
    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.0)
    }

    pub(super) fn hold(&self, asking: AskedPrompt, choice: ModelChoice) -> Arc<HeldTry> {
        let bytes = choice.exchange.request.body.to_string().len();
        let mut shelf = self.shelf();
        if let Some(held) = shelf.take_up(|held| held.began_with(&asking, &choice)) {
            return held;
        }
        let mut room = MOST_BYTES;
        shelf.tries.truncate(MOST_HELD);
        shelf.tries.retain(|held| {
            room = room.saturating_sub(held.bytes);
            room > 0
        });
        shelf.last_id += 1;
        let (id, steps) = (TryId(shelf.last_id), Mutex::new(vec![choice.into()]));
        let held = Arc::new(HeldTry { id, asking, steps, press: Default::default(), bytes });
        shelf.tries.push_front(held.clone());
        held
    }

    pub(super) fn get(&self, id: TryId) -> Result<Arc<HeldTry>> {
        Ok(self.shelf().take_up(|held| held.id == id).ok_or(message!("try-gone"))?)
    }
}
