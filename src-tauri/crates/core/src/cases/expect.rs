//! What a run lacks of what its case expects, in words and as a diff.

use jsonschema::json::cmp::equal;
use serde_json::Value;

use super::{
    QUOTED_CHARS,
    result::{Texts, built, is_json},
};
use crate::{
    Message, Result,
    diff::{self, DiffKind, DiffLine},
    excerpt::excerpt,
    json::{self, JsonText},
    message,
    model::{Expect, Run, RunState},
    schema::{Breach, Validator},
    wire::Masker,
};

const BREACHES_SHOWN: usize = 10;
const DIFF_LINES: usize = 100;
/// A longer value is not laid out for the diff.
const DIFFED_BYTES: usize = 256 * 1024;

pub(super) struct Unmet<'m> {
    pub reasons: Vec<Message>,
    pub diff: Vec<DiffLine>,
    masker: &'m Masker,
}

impl Expect {
    pub(super) fn unmet<'m>(&self, run: &Run, masker: &'m Masker) -> Unmet<'m> {
        let mut unmet = Unmet { reasons: self.unmet_outcome(run), diff: Vec::new(), masker };
        // Without a reply nothing is shown, not even a failure that the case expects.
        let is_answered = !matches!(run.state, RunState::Cancelled | RunState::Invalid);
        let Some((reply, texts)) = run.last_reply().zip(Texts::of(run)).filter(|_| is_answered) else { return unmet };
        match (self.status.filter(|wanted| *wanted != reply.status), reply.http_status()) {
            (Some(wanted), Some(status)) => {
                unmet.reasons.push(message!("proof-unmet-status", wanted = wanted, status = status));
                unmet.differ("status", Some(wanted.to_string()), Some(status.to_string()));
            }
            (Some(wanted), None) => unmet.reasons.push(message!("mcp-case-has-status", wanted = wanted)),
            (None, _) => {}
        }
        if let Some(wanted) = self.contains.as_ref().filter(|wanted| !texts.contain(wanted)) {
            unmet.reasons.push(message!("proof-unmet-contains", text = unmet.quote(wanted)));
        }
        self.json.iter().for_each(|(pointer, wanted)| unmet.value(pointer, wanted, texts.at(pointer)));
        if let Some(Err(error)) = self.schema.as_ref().map(|schema| unmet.schema(schema, &texts)) {
            unmet.reasons.extend([message!("proof-unmet-schema-unchecked"), error.message]);
        }
        if let Some((most, ms)) = self.max_ms.zip(run.duration_ms()).filter(|(most, ms)| *ms > f64::from(*most)) {
            unmet.reasons.push(message!("proof-unmet-time", most = most, ms = ms.ceil()));
        }
        if unmet.diff.len() > DIFF_LINES {
            unmet.diff.truncate(DIFF_LINES);
            unmet.diff.push(DiffLine { kind: DiffKind::Same, text: "…".to_owned() });
        }
        unmet
    }

    fn unmet_outcome(&self, run: &Run) -> Vec<Message> {
        let with_errors = |first: Message| {
            let errors = run.findings.iter().filter(|finding| finding.is_error());
            [first].into_iter().chain(errors.map(|finding| finding.message.clone())).collect()
        };
        match (run.state, run.last_reply(), self.ok, run.ok()) {
            (RunState::Cancelled, ..) => vec![message!("proof-case-cancelled")],
            (RunState::Invalid, ..) => {
                let mut reasons = vec![message!("proof-case-invalid")];
                for finding in run.findings.iter().filter(|finding| finding.is_error()) {
                    let place = finding.pointer.as_ref().filter(|pointer| !pointer.is_empty());
                    reasons.extend(place.map(|pointer| message!("proof-case-invalid-at", pointer = pointer)));
                    reasons.push(finding.message.clone());
                }
                reasons
            }
            (_, None, ..) => with_errors(message!("proof-seen-no-reply")),
            (_, Some(reply), true, false) => with_errors(match reply.http_status() {
                Some(status) => message!("proof-unmet-ok", status = status),
                None => message!("mcp-case-failed"),
            }),
            (.., false, true) => vec![message!("proof-unmet-failure")],
            // Nobody reads the findings of a case that passes.
            (.., true, true) => {
                let all = run.findings.iter().map(|finding| &finding.message);
                let no_data = ["reply-keep-none-matched", "reply-keep-broken-json"];
                all.filter(|message| no_data.iter().any(|code| message.code == *code)).cloned().collect()
            }
            (.., false, false) => Vec::new(),
        }
    }
}

impl Unmet<'_> {
    fn quote(&self, text: &str) -> String {
        excerpt(&self.masker.mask(text), QUOTED_CHARS)
    }

    /// Each side is masked whole before it is split into lines and cut.
    fn differ(&mut self, place: &str, wanted: Option<String>, found: Option<String>) {
        let label = if place.is_empty() { String::new() } else { format!("{}: ", self.quote(place)) };
        let side =
            |text: Option<String>| text.map(|it| format!("{label}{}", self.masker.mask(&it))).unwrap_or_default();
        let lines = diff::lines(&side(wanted), &side(found));
        if !label.is_empty() && lines.first().is_some_and(|line| !line.text.starts_with(&label)) {
            self.diff.push(DiffLine { kind: DiffKind::Same, text: format!("{label}…") });
        }
        self.diff.extend(lines.into_iter().map(|line| DiffLine { text: excerpt(&line.text, QUOTED_CHARS), ..line }));
    }

    fn value(&mut self, pointer: &str, written: &JsonText, text: Option<&str>) {
        let (wanted, found) = (written.parse().unwrap_or_default(), text.and_then(built));
        if found.as_ref().is_some_and(|found| equal(found, &wanted)) {
            return;
        }
        let quoted = self.quote(written.as_str());
        let Some(text) = text else {
            self.reasons.push(message!("proof-unmet-absent", pointer = pointer, wanted = quoted));
            return self.differ(pointer, Some(format!("{wanted:#}")), None);
        };
        let shown = found.as_ref().map_or_else(|| self.quote(text), |found| self.quote(&found.to_string()));
        self.reasons.push(message!("proof-unmet-value", pointer = pointer, wanted = quoted, found = shown));
        match found.filter(|_| text.len().max(written.0.len()) <= DIFFED_BYTES) {
            Some(found) => {
                self.differ(pointer, Some(format!("{:#}", spelled_like(&wanted, &found))), Some(format!("{found:#}")));
            }
            None => self.differ(pointer, Some(quoted), Some(shown)),
        }
    }

    fn schema(&mut self, schema: &JsonText, texts: &Texts) -> Result<()> {
        let schema = schema.parse()?;
        let validator = Validator::new(&schema)?;
        let Some(result) = checked_by(&schema, texts)? else {
            self.reasons.push(message!("proof-unmet-not-json"));
            return Ok(());
        };
        let breaches = validator.breaches(&result);
        breaches.iter().take(BREACHES_SHOWN).for_each(|breach| self.breach(breach, &schema, &result));
        if breaches.len() > BREACHES_SHOWN {
            self.reasons.push(message!("proof-unmet-schema-more"));
        }
        Ok(())
    }

    fn breach(&mut self, Breach { finding, rule }: &Breach, schema: &Value, result: &Value) {
        let pointer = finding.pointer.as_deref().unwrap_or_default();
        let found = result.pointer(pointer).map(|found| self.quote(&found.to_string()));
        let keyword = json::pointer_key(rule.rsplit('/').next().unwrap_or_default());
        let wanted = match schema.pointer(rule) {
            Some(Value::Bool(false)) => None,
            Some(value) if !rule.is_empty() => Some(Value::from_iter([(keyword, value.clone())]).to_string()),
            _ => Some(keyword),
        };
        let (reason, wanted) = match (&*finding.message.code, wanted.map(|it| self.quote(&it)), &found) {
            ("schema-value-unexplained", ..) => return self.reasons.push(message!("proof-unmet-schema-somewhere")),
            ("schema-value-missing", ..) | (.., None) => {
                (message!("proof-unmet-schema-missing", pointer = pointer), Some("…".to_owned()))
            }
            ("schema-value-unknown", ..) | (_, None, _) => {
                (message!("proof-unmet-schema-extra", pointer = pointer), None)
            }
            (_, Some(rule), Some(found)) if pointer.is_empty() => {
                (message!("proof-unmet-schema-root", rule = rule, found = found), Some(rule))
            }
            (_, Some(rule), Some(found)) => {
                (message!("proof-unmet-schema", pointer = pointer, rule = rule, found = found), Some(rule))
            }
        };
        self.reasons.push(reason);
        self.differ(pointer, wanted, found);
    }
}

/// Plain text goes only to a schema that is about text, since it would meet any `required`.
fn checked_by(schema: &Value, texts: &Texts) -> Result<Option<Value>> {
    if let Some(structure) = texts.structure() {
        return json::parse_reply(structure).map(Some);
    }
    let is_string = |kind: &Value| kind == "string";
    let is_about_text = match &schema["type"] {
        Value::Null => ["pattern", "minLength", "maxLength"].iter().any(|keyword| schema.get(keyword).is_some()),
        kinds => is_string(kinds) || kinds.as_array().is_some_and(|kinds| kinds.iter().any(is_string)),
    };
    let read = texts.result[0];
    if is_about_text {
        return Ok(Some(serde_json::from_str(read).unwrap_or_else(|_| read.to_owned()).into()));
    }
    texts.result.iter().copied().chain([texts.body]).find(|text| is_json(text)).map(json::parse_reply).transpose()
}

/// `wanted` with `found`'s order of keys and spelling of numbers, which are no difference.
fn spelled_like(wanted: &Value, found: &Value) -> Value {
    match (wanted, found) {
        (Value::Object(wanted), Value::Object(found)) => {
            let shared = found.iter().filter_map(|(key, it)| Some((key.clone(), spelled_like(wanted.get(key)?, it))));
            let own = wanted.iter().filter(|(key, _)| !found.contains_key(*key));
            shared.chain(own.map(|(key, value)| (key.clone(), value.clone()))).collect()
        }
        (Value::Array(wanted), Value::Array(found)) => {
            let item =
                |(at, it): (usize, &Value)| found.get(at).map_or_else(|| it.clone(), |like| spelled_like(it, like));
            wanted.iter().enumerate().map(item).collect()
        }
        _ if equal(wanted, found) => found.clone(),
        _ => wanted.clone(),
    }
}
