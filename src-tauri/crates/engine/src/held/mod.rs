//! Masked texts that the window shows a part at a time, so that the page never holds or parses a long one.

mod runs;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard, OnceLock},
};

use serde::Serialize;
use tooldesk_core::{
    Result,
    cost::TokenStarts,
    json, limits, message,
    model::HeldText,
    replies::{ReplyShape, ReplyTree},
};
use ts_rs::TS;

use crate::lock;

/// The page releases what it no longer shows, unless it is reloaded. Past this, the oldest texts go.
const MOST_BYTES: usize = 8 * limits::REPLY_BYTES;
/// The same for the texts that it does not release. Those that were used longest ago go.
const MOST_UNRELEASED_BYTES: usize = 2 * limits::REPLY_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lifetime {
    UntilReleased,
    WhileUsed,
}

#[derive(Default)]
pub(crate) struct HeldTexts(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    last_id: u32,
    uses: u64,
    texts: BTreeMap<u32, ShelvedText>,
}

struct ShelvedText {
    held: Arc<Held>,
    lifetime: Lifetime,
    last_use: u64,
}

impl Shelf {
    fn take_up(&mut self, id: u32) -> Option<Arc<Held>> {
        let entry = self.texts.get_mut(&id)?;
        self.uses += 1;
        entry.last_use = self.uses;
        Some(entry.held.clone())
    }

    fn make_room(&mut self, bytes: usize, lifetime: Lifetime) {
        let most = if lifetime == Lifetime::WhileUsed { MOST_UNRELEASED_BYTES } else { MOST_BYTES };
        let alike = self.texts.iter().filter(|(_, entry)| entry.lifetime == lifetime);
        let mut by_use = Vec::from_iter(alike.map(|(id, entry)| (entry.last_use, *id, entry.held.text.len())));
        by_use.sort_unstable();
        let mut total = bytes + by_use.iter().map(|(.., bytes)| bytes).sum::<usize>();
        for (_, id, bytes) in by_use {
            if total <= most {
                break;
            }
            self.texts.remove(&id);
            total -= bytes;
        }
    }
}

#[derive(Default)]
pub(crate) struct Held {
    pub text: Arc<String>,
    tree: OnceLock<Option<Arc<ReplyTree>>>,
    shape: OnceLock<Option<ReplyShape>>,
    /// `None` if the text was released while it was being counted.
    token_starts: OnceLock<Option<TokenStarts>>,
}

#[derive(Serialize, TS)]
pub(crate) struct TextPart {
    text: String,
    /// Of the whole text.
    characters: usize,
}

impl Held {
    pub fn tree(&self) -> Option<&Arc<ReplyTree>> {
        self.tree.get_or_init(|| ReplyTree::new(self.text.clone()).map(Arc::new)).as_ref()
    }

    pub fn shape(&self) -> Option<&ReplyShape> {
        self.shape.get_or_init(|| self.tree().cloned().map(ReplyShape::new)).as_ref()
    }

    /// Its first `characters`, or all. `None` if it cannot be indented.
    pub fn part(&self, indented: bool, characters: Option<usize>) -> Option<TextPart> {
        let indented = if indented { Some(json::indented(&self.text)?) } else { None };
        let whole = indented.as_ref().unwrap_or(&self.text);
        Some(TextPart { text: start_of(whole, characters.unwrap_or(usize::MAX)), characters: whole.chars().count() })
    }
}

fn start_of(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end]).to_owned()
}

impl HeldTexts {
    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        lock(&self.0)
    }

    pub fn hold(&self, text: String) -> HeldText {
        self.hold_for(text, Lifetime::UntilReleased, &[])
    }

    /// A text that is held already keeps its id, if nobody will release it or it is one of the caller's `own`.
    fn hold_for(&self, text: String, lifetime: Lifetime, own: &[u32]) -> HeldText {
        let (bytes, characters) = (text.len(), text.chars().count());
        let mut shelf = self.shelf();
        let is_shared =
            |id: &u32, entry: &ShelvedText| own.contains(id) || [lifetime, entry.lifetime] == [Lifetime::WhileUsed; 2];
        let same = shelf.texts.iter().find(|(id, entry)| is_shared(id, entry) && *entry.held.text == text);
        let id = same.map(|(id, _)| *id).unwrap_or_else(|| {
            shelf.make_room(bytes, lifetime);
            shelf.last_id += 1;
            let (id, held) = (shelf.last_id, Arc::new(Held { text: Arc::new(text), ..Held::default() }));
            shelf.texts.insert(id, ShelvedText { held, lifetime, last_use: 0 });
            id
        });
        shelf.take_up(id);
        HeldText { id, bytes, characters }
    }

    pub fn get(&self, id: u32) -> Result<Arc<Held>> {
        self.shelf().take_up(id).ok_or_else(|| message!("reply-not-held").into())
    }

    pub fn tokens(&self, id: u32) -> Result<usize> {
        self.counted(id, |_, starts| starts.total())
    }

    pub fn value_tokens(&self, id: u32, nodes: &[u32]) -> Result<BTreeMap<u32, usize>> {
        self.counted(id, |held, starts| {
            nodes.iter().filter_map(|node| Some((*node, held.tree()?.tokens(*node, starts)?))).collect()
        })
    }

    pub fn field_tokens(&self, id: u32) -> Result<Vec<usize>> {
        Ok(self.get(id)?.shape().and_then(|shape| shape.tokens(|| self.get(id).is_ok())).unwrap_or_default())
    }

    fn counted<T>(&self, id: u32, read: impl FnOnce(&Held, &TokenStarts) -> T) -> Result<T> {
        let held = self.get(id)?;
        let starts = held.token_starts.get_or_init(|| TokenStarts::new(&held.text, || self.get(id).is_ok()));
        Ok(read(&held, starts.as_ref().ok_or_else(|| message!("reply-not-held"))?))
    }

    pub fn release(&self, ids: &[u32]) {
        self.shelf().texts.retain(|id, entry| entry.lifetime == Lifetime::WhileUsed || !ids.contains(id));
    }
}
