//! A toolset's trials against a file's, trial by trial.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Base, MergeAnswers, Merged, definitions::merge, tree::Trees};
use crate::{
    formats::toolset_file::WrittenTrial,
    model::{Trial, TrialUids},
};

#[derive(Serialize, Deserialize)]
struct List {
    trials: Vec<WrittenTrial>,
}

/// Tools are compared by name, and the result has no tool's id.
pub(crate) fn trials(
    base: &Base<Vec<Trial>>,
    (mine, theirs): (&[Trial], &[Trial]),
    asking: MergeAnswers,
) -> Merged<Vec<Trial>> {
    let mut trees = Trees::default();
    let mut grow = |trials: &[Trial]| trees.grow(&List { trials: trials.iter().map(WrittenTrial::from).collect() });
    let sides = (grow(mine), grow(theirs));
    let Merged { value, base, changes } = merge(base, |said| grow(said), sides, |_| true, &[], asking);
    let [value, base] =
        [value, base].map(|tree| trees.definition::<List>(tree).trials.into_iter().map(Trial::from).collect());
    Merged { value, base, changes }
}

type Mark = fn(&Trial) -> String;

const WHOLE: Mark = |it| json!([it.prompt, it.system, it.tool_name(), it.expect.arguments, it.share]).to_string();
const PROMPTS: Mark = |it| json!([it.prompt, it.system]).to_string();
const PROMPT: Mark = |it| it.prompt.clone();
const ALL_BUT_PROMPT: Mark = |it| json!([it.system, it.tool_name(), it.expect.arguments]).to_string();

/// Gives each of a file's trials the id that it has here: that of the trial which it equals, or which has or had its
/// prompt. One with a new prompt is the trial that has gone from the file and expected the same, if there is just one of
/// each.
pub(crate) fn align_trials(theirs: &mut [Trial], mine: &[Trial], said: &[Trial], deleted: &[Trial]) {
    theirs.iter_mut().for_each(|trial| trial.uid.clear());
    let mut given = HashSet::new();
    let by_prompt = [PROMPTS, PROMPT].into_iter().flat_map(|mark| [(said, mark, false), (mine, mark, false)]);
    let passes = [(said, WHOLE, false), (mine, WHOLE, false)].into_iter().chain(by_prompt);
    for (known, mark, must_be_alone) in passes.chain([(deleted, PROMPT, false), (said, ALL_BUT_PROMPT, true)]) {
        let mut groups = HashMap::<_, (Vec<&mut Trial>, Vec<&String>)>::new();
        for trial in theirs.iter_mut().filter(|trial| trial.uid.is_empty()) {
            groups.entry(mark(trial)).or_default().0.push(trial);
        }
        for trial in known.iter().filter(|trial| !given.contains(&trial.uid)) {
            groups.get_mut(&mark(trial)).into_iter().for_each(|(_, uids)| uids.push(&trial.uid));
        }
        for (new, uids) in groups.into_values().filter(|(new, uids)| !must_be_alone || new.len() * uids.len() == 1) {
            for (trial, uid) in new.into_iter().zip(uids) {
                trial.uid.clone_from(uid);
                given.insert(uid);
            }
        }
    }
    let taken: HashSet<_> = [mine, said, deleted].into_iter().flatten().map(|trial| trial.uid.as_str()).collect();
    let mut uids = TrialUids::default();
    for trial in theirs.iter_mut().filter(|trial| trial.uid.is_empty()) {
        trial.uid = uids.next(&trial.prompt, |uid| taken.contains(uid));
    }
}
