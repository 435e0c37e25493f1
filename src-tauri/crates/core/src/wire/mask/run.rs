//! Masks a whole run, and says what that changed.

use std::borrow::Cow;

use serde_json::Value;

use super::{Cover, HIDDEN, Look, Masker, apply, covers};
use crate::{
    Finding, Message,
    json::JsonText,
    limits, message,
    model::{Block, Call, CallResult, Elicitation, Exchange, Outcome, Run, SecretKind, ShownReply},
    wire::{RedactedText, TextPiece},
};

impl Masker {
    /// Masks every text of a run that the user or the endpoint wrote. A run may be masked again as it grows.
    pub fn mask_run(&self, run: &mut Run) {
        if self.is_empty() {
            return;
        }
        let mut said = Vec::new();
        let is_json = run.last_reply().is_some_and(is_json);
        for exchange in &mut run.exchanges {
            match &mut exchange.outcome {
                Outcome::Replied { reply } => self.mask_reply(reply, &mut said),
                Outcome::Failed { failure } => failure.message.args.values_mut().for_each(|it| self.mask_in_place(it)),
                Outcome::Unknown | Outcome::NotSent => {}
            }
        }
        run.server_log.iter_mut().for_each(|line| self.mask_in_place(&mut line.text));
        // The model often reads the body as it is, and a long text that is its masked self is not searched again.
        let is_masked_body = run.last_reply().is_some_and(|reply| run.model_text() == Some(&reply.body));
        let is_clean = is_masked_body && matches!(&*run.calls, [Call { result: Some(it), .. }] if it.blocks.is_empty());
        for call in &mut run.calls {
            self.mask_json(&mut call.arguments);
            if let Some(CallResult { meta, block_extras, .. }) = &mut call.result {
                meta.iter_mut().chain(block_extras.values_mut()).for_each(|json| self.mask_json(json));
            }
            if !is_clean && call.result.as_mut().is_some_and(|result| self.mask_result(result, is_json)) {
                said.push(message!("model-text-masked").note());
            }
        }
        let of_definitions = run.apps.values_mut().chain(run.variables.values_mut());
        of_definitions.for_each(|text| self.for_definitions().mask_in_place(text));
        run.captured.values_mut().flatten().for_each(|value| self.for_definitions().mask_json(value));
        // But for its arguments, a request is the definition's text.
        let has_secret_arguments = run.calls.iter().any(|call| call.arguments.0.contains(HIDDEN));
        let of_requests = if has_secret_arguments { Cow::Borrowed(self) } else { Cow::Owned(self.for_definitions()) };
        for request in run.exchanges.iter_mut().map(|exchange| &mut exchange.request) {
            let headers = request.headers.iter_mut().map(|header| &mut header.value);
            [&mut request.url, &mut request.body]
                .into_iter()
                .chain(headers)
                .for_each(|it| of_requests.mask_redacted(it));
        }
        // Until something is sent, findings can quote only those two.
        let is_sent = run.exchanges.iter().any(|exchange| exchange.outcome != Outcome::NotSent);
        let of_findings = if is_sent { self } else { &of_requests };
        for finding in &mut run.findings {
            finding.message.args.values_mut().for_each(|text| of_findings.mask_in_place(text));
            finding.pointer.iter_mut().for_each(|pointer| of_requests.mask_in_place(pointer));
        }
        for finding in said {
            if !run.findings.contains(&finding) {
                let place = run.findings.iter().rposition(|other| other.severity <= finding.severity);
                run.findings.insert(place.map_or(0, |index| index + 1), finding);
            }
        }
    }

    /// For one that stands beside a run's own. It is cut as history cuts those.
    pub fn masked_exchange(&self, exchange: Exchange) -> Exchange {
        let mut run = Run { exchanges: vec![exchange], ..Run::default() };
        self.mask_run(&mut run);
        run.cut_for_history();
        run.exchanges.remove(0)
    }

    /// For one that quotes a server.
    pub fn masked_message(&self, mut message: Message) -> Message {
        message.args.values_mut().for_each(|text| self.mask_in_place(text));
        message
    }

    /// Its form is a definition: what the user picks there is sent.
    pub fn mask_question(&self, question: &mut Elicitation) {
        self.mask_in_place(&mut question.message);
        question.schema.iter_mut().for_each(|schema| self.for_definitions().mask_json(schema));
    }

    fn mask_reply(&self, reply: &mut ShownReply, said: &mut Vec<Finding>) {
        let is_json = is_json(reply);
        let mut repeated = self.mask_and_name(&mut reply.body, is_json);
        if let Some(media) = &mut reply.media {
            self.mask_in_place(&mut media.mime_type);
            repeated.extend(media.base64.take_if(|image| self.is_in_data(image)).map(|_| repeats(None)));
        }
        let of_names = self.for_definitions();
        for header in &mut reply.headers {
            repeated.extend(of_names.mask_and_name(&mut header.name, false));
            repeated.extend(self.mask_and_name(&mut header.value, false));
        }
        said.extend(repeated.into_iter().map(Message::warning));
    }

    /// Says whether it changed anything.
    fn mask_result(&self, result: &mut CallResult, is_json: bool) -> bool {
        let is_changed = |text: &mut String, is_json| !self.mask_and_name(text, is_json).is_empty();
        let unread = std::mem::take(&mut result.unread);
        let mut changed = result.model_text.as_mut().is_some_and(|text| {
            let read = (!unread.is_empty()).then(|| text.chars().count());
            text.push_str(&unread);
            let changed = is_changed(text, is_json);
            text.truncate(read.and_then(|read| text.char_indices().nth(read)).map_or(text.len(), |(end, _)| end));
            changed
        });
        for block in &mut result.blocks {
            changed |= match block {
                Block::Text { text } => is_changed(text, false),
                Block::Structured { json } => is_changed(&mut json.0, true),
                Block::Other { json } => {
                    let masked = self.masked_other(json);
                    masked.map(|masked| *block = masked).is_some()
                }
                Block::Image { mime_type, base64 } if self.is_in_data(mime_type) || self.is_in_data(base64) => {
                    *block = Block::Text { text: HIDDEN.to_owned() };
                    true
                }
                Block::Image { .. } => false,
            };
        }
        changed
    }

    /// `None` if it has no secret. Audio and files go as images do, since a client refuses base64 with a mask in it.
    fn masked_other(&self, json: &JsonText) -> Option<Block> {
        let mut masked = json.clone();
        self.mask_json(&mut masked);
        if masked == *json {
            return None;
        }
        let mut block: Value = serde_json::from_str(&json.0).unwrap_or_default();
        let has_data = |place: &&str| block.pointer(place).is_some_and(Value::is_string);
        let Some(place) = ["/data", "/resource/blob"].into_iter().find(has_data) else {
            return Some(Block::Other { json: masked });
        };
        let data = block.pointer_mut(place).map(Value::take).unwrap_or_default();
        let mut rest = JsonText::compact(&block);
        self.mask_json(&mut rest);
        block = serde_json::from_str(&rest.0).unwrap_or_default();
        match block.pointer_mut(place).filter(|_| !self.is_in_data(data.as_str().unwrap_or_default())) {
            Some(kept) => *kept = data,
            None => return Some(Block::Text { text: HIDDEN.to_owned() }),
        }
        Some(JsonText::compact(&block)).filter(|masked| masked != json).map(|json| Block::Other { json })
    }

    /// Data cannot be masked in part, and a few of its letters mean nothing.
    pub fn is_in_data(&self, base64: &str) -> bool {
        Self { least: Look::Unique, ..self.clone() }.finds_secret(base64)
    }

    /// Tells once of each secret that it masked, by its name if it is one of this call's protected values.
    fn mask_and_name(&self, text: &mut String, is_json: bool) -> Vec<Message> {
        let sets = self.sets();
        let hits = self.search(&sets).hits(text.as_bytes());
        let covers = covers(self.search(&sets), text.as_bytes(), hits.as_deref(), is_json);
        let mut names = Vec::new();
        for hit in hits.iter().flatten().filter(|hit| Cover::any_over(&covers, &hit.range)) {
            let name = match self.named.iter().find(|(print, _)| print == hit.print) {
                Some((_, SecretKind::Protected { key, .. })) => Some(key),
                _ => None,
            };
            if !names.contains(&name) {
                names.push(name);
            }
        }
        if let Cow::Owned(masked) = apply(text, &covers) {
            *text = masked;
        }
        let too_many = hits.is_none().then(|| message!("reply-repeats-too-often", count = limits::MASKED_PLACES));
        names.into_iter().map(repeats).chain(too_many).collect()
    }

    /// As one text, since a piece of JSON is not JSON.
    fn mask_redacted(&self, redacted: &mut RedactedText) {
        let covers = self.covers(&redacted.to_string(), false);
        let mut start = 0;
        for piece in &mut redacted.0 {
            let TextPiece::Text { text } = piece else {
                start += piece.to_string().len();
                continue;
            };
            let end = start + text.len();
            let here = covers.iter().filter(|cover| cover.range.start < end && start < cover.range.end);
            let here = here.map(|it| it.moved(it.range.start.max(start) - start..it.range.end.min(end) - start));
            if let Cow::Owned(masked) = apply(text, &Vec::from_iter(here)) {
                *text = masked;
            }
            start = end;
        }
    }
}

fn repeats(protected: Option<&String>) -> Message {
    protected.map_or_else(|| message!("reply-repeats-secret"), |key| message!("reply-repeats-protected", key = key))
}

fn is_json(reply: &ShownReply) -> bool {
    let says_json = |name: &str, value: &str| name.eq_ignore_ascii_case("content-type") && value.contains("json");
    reply.headers.iter().any(|header| says_json(&header.name, &header.value))
}
