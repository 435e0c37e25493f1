//! Masked texts that the window shows a part at a time, so that the page never holds or parses a long one.

use std::{
    collections::BTreeMap,
    mem,
    sync::{Arc, Mutex, MutexGuard, OnceLock},
};

use serde::Serialize;
use tooldesk_core::{
    Result,
    cost::TokenStarts,
    json, limits, message,
    model::{Block, CallResult, HeldText, Outcome, Run},
    replies::{ReplyShape, ReplyTree},
};
use ts_rs::TS;

use crate::lock;

/// The page releases what it no longer shows, unless it is reloaded. Past this, the oldest texts go.
const MOST_BYTES: usize = 8 * limits::REPLY_BYTES;
/// How much of a held text stays in its run, which is what the window shows of it at first.
const START_CHARS: usize = 100_000;

#[derive(Default)]
pub(crate) struct HeldTexts(Mutex<Shelf>);

#[derive(Default)]
struct Shelf {
    last_id: u32,
    texts: BTreeMap<u32, Arc<Held>>,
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
        let (bytes, characters) = (text.len(), text.chars().count());
        let held = Arc::new(Held { text: Arc::new(text), ..Held::default() });
        let mut shelf = self.shelf();
        let mut total: usize = shelf.texts.values().map(|held| held.text.len()).sum();
        while total + bytes > MOST_BYTES
            && let Some((_, oldest)) = shelf.texts.pop_first()
        {
            total -= oldest.text.len();
        }
        shelf.last_id += 1;
        let id = shelf.last_id;
        shelf.texts.insert(id, held);
        HeldText { id, bytes, characters }
    }

    pub fn get(&self, id: u32) -> Result<Arc<Held>> {
        self.shelf().texts.get(&id).cloned().ok_or_else(|| message!("reply-not-held").into())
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
        self.shelf().texts.retain(|id, _| !ids.contains(id));
    }

    /// Leaves in a masked run only the start of each text that is longer than history keeps.
    pub fn hold_long_texts(&self, run: &mut Run) {
        let mut texts = Vec::new();
        for (index, exchange) in run.exchanges.iter_mut().enumerate() {
            if let Outcome::Replied { reply } = &mut exchange.outcome {
                texts.push((format!("reply/{index}"), &mut reply.body));
            }
        }
        for (index, call) in run.calls.iter_mut().enumerate() {
            texts.extend(call.result.iter_mut().flat_map(|result| texts_of(index, result)));
        }
        for (place, text) in texts.into_iter().filter(|(_, text)| text.len() > limits::HISTORY_BYTES) {
            let start = start_of(text, START_CHARS);
            let whole = mem::replace(text, start);
            // The model often reads the body as it is.
            let same = run.held.values().find(|held| self.get(held.id).is_ok_and(|held| *held.text == whole)).copied();
            run.held.insert(place, same.unwrap_or_else(|| self.hold(whole)));
        }
    }

    /// Puts back into the result of a run's call what [`Self::hold_long_texts`] took out.
    pub fn make_whole(&self, index: usize, result: &mut CallResult, held: &BTreeMap<String, HeldText>) -> Result<()> {
        for (place, text) in texts_of(index, result) {
            if let Some(held) = held.get(&place) {
                text.clone_from(&self.get(held.id)?.text);
            }
        }
        Ok(())
    }
}

/// Each with its key in [`Run::held`].
fn texts_of(index: usize, result: &mut CallResult) -> Vec<(String, &mut String)> {
    let mut texts = Vec::from_iter(result.model_text.as_mut().map(|text| (format!("result/{index}"), text)));
    texts.extend(result.meta.as_mut().map(|meta| (format!("result/{index}/meta"), &mut meta.0)));
    texts.extend(result.blocks.iter_mut().enumerate().filter_map(|(place, block)| {
        let text = match block {
            Block::Text { text } => text,
            Block::Structured { json } | Block::Other { json } => &mut json.0,
            Block::Image { .. } => return None,
        };
        Some((format!("result/{index}/{place}"), text))
    }));
    texts
}
