//! A run as the page gets it: of a size that does not depend on its reply's.

use std::{collections::BTreeMap, mem};

use tooldesk_core::{
    Result,
    json::JsonText,
    model::{Block, CallResult, HeldText, Outcome, Run},
};

use super::{HeldTexts, Lifetime, start_of};

/// A run's texts go to the page whole for as long as they come to no more than this.
const WHOLE_BYTES: usize = 32 * 1024;
/// How much of a held text stays in its run, which is what the window shows of a long line.
const START_CHARS: usize = 5000;
/// The blocks of a result past these are held together, as a JSON list.
const MOST_BLOCKS: usize = 30;

/// A text of a run, with its key in [`Run::held`].
struct RunText<'r> {
    key: String,
    text: &'r mut String,
    /// The start of an image shows nothing.
    start_chars: usize,
}

impl HeldTexts {
    /// Leaves in a masked run only the start of each long text.
    pub fn hold_long_texts(&self, run: &mut Run, lifetime: Lifetime) {
        let mut places = Vec::new();
        for (index, call) in run.calls.iter_mut().enumerate() {
            let Some(result) = &mut call.result else { continue };
            if result.blocks.len() > MOST_BLOCKS {
                let rest = crate::api::write(&result.blocks.split_off(MOST_BLOCKS));
                run.held.insert(rest_key(index), self.hold_for(rest, lifetime, &[]));
            }
            places.extend(places_in(index, result));
        }
        for (index, exchange) in run.exchanges.iter_mut().enumerate() {
            if let Outcome::Replied { reply } = &mut exchange.outcome {
                let key = format!("reply/{index}");
                places.push(match reply.media.as_mut().and_then(|media| media.base64.as_mut()) {
                    Some(text) => RunText { key, text, start_chars: 0 },
                    None => RunText { key, text: &mut reply.body, start_chars: START_CHARS },
                });
            }
        }
        let mut room = WHOLE_BYTES;
        for RunText { key, text, start_chars } in places {
            if text.len() <= room.max(START_CHARS) {
                room = room.saturating_sub(text.len());
                continue;
            }
            let start = start_of(text, start_chars);
            // The model often reads the body as it is.
            let own = Vec::from_iter(run.held.values().map(|held| held.id));
            run.held.insert(key, self.hold_for(mem::replace(text, start), lifetime, &own));
        }
    }

    /// For a run that the page can read again, and does not release.
    pub fn shortened(&self, mut run: Run) -> Run {
        self.hold_long_texts(&mut run, Lifetime::WhileUsed);
        run
    }

    /// Puts back into the result of a run's call what [`Self::hold_long_texts`] took out.
    pub fn make_whole(&self, index: usize, result: &mut CallResult, held: &BTreeMap<String, HeldText>) -> Result<()> {
        for RunText { key, text, .. } in places_in(index, result) {
            if let Some(held) = held.get(&key) {
                text.clone_from(&self.get(held.id)?.text);
            }
        }
        if let Some(rest) = held.get(&rest_key(index)) {
            result.blocks.extend(crate::api::read::<Vec<Block>>("blocks", &self.get(rest.id)?.text)?);
        }
        Ok(())
    }
}

fn rest_key(call: usize) -> String {
    format!("result/{call}/rest")
}

fn places_in(call: usize, result: &mut CallResult) -> Vec<RunText<'_>> {
    let place = |key, text| RunText { key, text, start_chars: START_CHARS };
    let mut places = Vec::from_iter(result.model_text.as_mut().map(|text| place(format!("result/{call}"), text)));
    places.extend(result.meta.as_mut().map(|JsonText(meta)| place(format!("result/{call}/meta"), meta)));
    places.extend(result.blocks.iter_mut().enumerate().map(|(index, block)| {
        let key = format!("result/{call}/{index}");
        match block {
            Block::Text { text } => place(key, text),
            Block::Structured { json } | Block::Other { json } => place(key, &mut json.0),
            Block::Image { base64, .. } => RunText { key, text: base64, start_chars: 0 },
        }
    }));
    places
}
