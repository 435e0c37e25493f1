//! The `trials` key, in which a tool is known by its name.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    blank_in_file, deserialize,
    record::{self, Record, RecordShape, blank},
    without_uid, wrong_type,
};
use crate::{
    Problem, Result,
    json::JsonText,
    limits, message,
    model::{ExpectedTool, Language, Trial, TrialExpect, TrialUids},
};

static TRIAL: Record =
    Record::requiring(&["prompt"], blank_in_file::<WrittenTrial>, &[("expect", RecordShape::Record(&EXPECT))]);
static EXPECT: Record =
    Record::new(blank::<WrittenExpect>, &[("tool", RecordShape::Words), ("arguments", RecordShape::Json)]);

/// A trial less its tool's id. Merges compare these.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct WrittenTrial {
    uid: String,
    prompt: String,
    system: String,
    expect: WrittenExpect,
    share: f64,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct WrittenExpect {
    tool: Option<String>,
    arguments: Option<JsonText>,
}

impl Default for WrittenTrial {
    fn default() -> Self {
        (&Trial::default()).into()
    }
}

impl From<&Trial> for WrittenTrial {
    fn from(trial: &Trial) -> Self {
        let Trial { uid, prompt, system, expect, share } = trial.clone();
        let expect = WrittenExpect { tool: expect.tool.map(|tool| tool.name), arguments: expect.arguments };
        Self { uid, prompt, system, expect, share }
    }
}

impl From<WrittenTrial> for Trial {
    fn from(WrittenTrial { uid, prompt, system, expect, share }: WrittenTrial) -> Self {
        let tool = expect.tool.map(|name| ExpectedTool { id: None, name });
        let compact = |text: JsonText| text.parse().map_or(text, |value| JsonText::compact(&value));
        Self { uid, prompt, system, expect: TrialExpect { tool, arguments: expect.arguments.map(compact) }, share }
    }
}

pub(super) fn write(trials: &[Trial]) -> Value {
    let written = |trial| TRIAL.to_file(without_uid(&WrittenTrial::from(trial)), Language::default());
    trials.iter().map(written).map(Value::from).collect()
}

/// A trial that names an unknown tool is read all the same: a linked file keeps those of a tool in Deleted.
pub(super) fn read(written: Value) -> Result<Vec<Trial>> {
    let items = match written {
        Value::Null => Vec::new(),
        Value::Array(items) => items,
        other => return Err(wrong_type("trials", "array", &other)),
    };
    limits::check_trial_count(items.len())?;
    let mut uids = TrialUids::default();
    let read = |(index, item)| {
        let trial = read_one(item, &format!("trials[{index}]"))?;
        Ok(Trial { uid: uids.next(&trial.prompt, |_| false), ..trial })
    };
    items.into_iter().enumerate().map(read).collect()
}

fn read_one(item: Value, place: &str) -> Result<Trial> {
    let within = |error: Problem| {
        let field = record::within(place, error.field.as_deref().unwrap_or_default());
        error.in_field(field)
    };
    if !item["share"].is_null() && !item["share"].is_number() {
        return Err(within(Problem::from(message!("trial-share", share = item["share"])).in_field("share")));
    }
    let written: WrittenTrial = deserialize(TRIAL.to_model(item, place, Language::default())?.into(), place)?;
    Trial::from(written).checked().map_err(within)
}
