//! The list of incoming requests. The latest are also in memory as they came, to be judged, learned from or sent again.

use std::{collections::VecDeque, sync::Arc};

use serde::Serialize;
use tooldesk_core::{
    Result,
    diagnosis::CapturedRequest,
    incoming::{Passage, Stretch, is_of_transport, laid_out},
    learning::{ChosenPlaces, Lesson, LessonSubject},
    limits, message,
    model::{Arrival, Destination, Fit, Kept, Received, Run, RunId, Timings, ToolId, ToolsetId},
    wire::{Fingerprints, Header},
};
use tooldesk_vault::{IncomingRow, StoredRun};
use ts_rs::TS;

use super::{
    PassTo,
    known::{Known, is_tool, revision_of},
    lock,
};
use crate::{
    Desk,
    signatures::{self, SignatureExamination},
};

const RECENT: usize = 50;
const RECENT_BYTES: usize = 64 * limits::MIB;

/// The oldest first.
#[derive(Default)]
pub(super) struct Recent(VecDeque<Raw>);

#[derive(Clone)]
struct Raw {
    id: RunId,
    toolset: ToolsetId,
    passage: Arc<Passage>,
    /// Of the toolset that it was last judged by.
    revision: String,
    /// The secrets that were stored when it came stay hidden, also once they are replaced.
    fingerprints: Arc<Fingerprints>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ShownIncoming {
    pub run: Run,
    pub received: Received,
    /// With the names that its tools have now.
    pub row: IncomingRow,
    pub duration_ms: Option<f64>,
    pub request: ReceivedRequest,
    /// Changes with all that its lesson is drawn from.
    pub revision: String,
    /// The first call's, if the toolset has it.
    pub tool: Option<ToolId>,
    pub marks: IncomingMarks,
}

/// Both sides, with what Tooldesk read in them standing out.
#[derive(Clone, Debug, Serialize, TS)]
pub struct IncomingMarks {
    pub headers: Vec<String>,
    /// Each is absent where the body is too long to lay out.
    pub request_body: Option<Vec<Stretch>>,
    pub reply_body: Option<Vec<Stretch>>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct IncomingLesson {
    pub lesson: Lesson,
    /// With the places that it found.
    pub marks: IncomingMarks,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct ReceivedRequest {
    pub method: String,
    pub path: String,
    pub headers: Vec<Header>,
    /// The names of those that the platform chose to send, and no client or tunnel added.
    pub telling_headers: Vec<String>,
    pub body: String,
}

impl IncomingMarks {
    fn of(run: &Run, received: &Received) -> Self {
        let request = run.exchanges.first().map(|exchange| exchange.request.body.to_string());
        Self {
            headers: received.marked_headers.clone(),
            request_body: request.and_then(|body| laid_out(&body, &received.marked_in_request)),
            reply_body: run.last_reply().and_then(|reply| laid_out(&reply.body, &received.marked_in_reply)),
        }
    }
}

impl Recent {
    fn add(&mut self, raw: Raw) {
        self.0.push_back(raw);
        while self.0.len() > RECENT || self.0.iter().map(|raw| raw.passage.bytes()).sum::<usize>() > RECENT_BYTES {
            self.0.pop_front();
        }
    }
}

pub(super) fn received_of(run: &Run) -> Result<&Received> {
    Ok(run.received.as_deref().ok_or(message!("incoming-not-received"))?)
}

impl Desk {
    /// Judges and masks each. The error says why the vault did not take them.
    pub(super) fn record_passages(
        &self,
        known: &Known,
        passages: Vec<(Passage, Destination)>,
    ) -> (Vec<(Run, Arc<Passage>)>, Result<()>) {
        let judge = |(passage, destination): &(Passage, _)| {
            let (mut run, tools) = known.judge(passage, destination, known.masker());
            run.cut_for_history();
            (run, tools)
        };
        let judged: Vec<_> = passages.iter().map(judge).collect();
        let ids = match known.source.in_vault() {
            Some((vault, id)) => vault.record_incoming(id, &judged),
            None => Ok(Vec::new()),
        };
        let mut runs: Vec<_> =
            (judged.into_iter().zip(passages)).map(|((run, _), (passage, _))| (run, Arc::new(passage))).collect();
        for (((run, passage), id), toolset) in
            runs.iter_mut().zip(ids.iter().flatten()).zip(known.source.id().into_iter().cycle())
        {
            run.id = Some(*id);
            let (revision, fingerprints) = (known.revision.clone(), known.fingerprints.clone());
            lock(&self.incoming.recent).add(Raw { id: *id, toolset, passage: passage.clone(), revision, fingerprints });
        }
        (runs, ids.map(drop))
    }

    pub(super) fn record_one(&self, known: &Known, passage: Passage, destination: Destination) -> Result<Run> {
        let (mut runs, stored) = self.record_passages(known, vec![(passage, destination)]);
        stored.map(|()| runs.remove(0).0)
    }

    /// It is judged with the secret of `pass_to`, and not sent.
    pub(crate) fn paste_request(&self, toolset: ToolsetId, text: &str, pass_to: PassTo) -> Result<Run> {
        let known = Known::read(&self.source(toolset)?, pass_to.as_ref())?;
        let (request, timings) = (CapturedRequest::parse(text)?, Timings::default());
        let passage = Passage { arrival: Arrival::Pasted, at: self.now(), request, outcome: None, timings };
        self.record_one(&known, passage, known.source.current(pass_to.unwrap_or_default())?)
    }

    pub fn incoming(&self, toolset: ToolsetId, limit: u32) -> Result<Vec<IncomingRow>> {
        self.judge_again(toolset)?;
        self.vault()?.incoming(toolset, limit)
    }

    pub(crate) fn incoming_request(&self, id: RunId) -> Result<ShownIncoming> {
        let vault = self.vault()?;
        self.judge_again(vault.run(id)?.toolset)?;
        let StoredRun { run, tools, toolset } = vault.run(id)?;
        let received = received_of(&run)?.clone();
        let (mut row, request) =
            IncomingRow::of(&run).zip(run.stored_request()).ok_or(message!("incoming-not-received"))?;
        let tools: Vec<_> = tools.into_iter().map(|id| vault.tool(id).ok()).collect();
        for (name, stored) in row.tools.iter_mut().zip(&tools) {
            stored.iter().for_each(|stored| name.clone_from(&stored.entry.tool.name));
        }
        let (CapturedRequest { method, path, headers, .. }, body) =
            (request, run.exchanges[0].request.body.to_string());
        let telling_headers = headers.iter().filter(|it| !is_of_transport(it)).map(|it| it.name.clone()).collect();
        Ok(ShownIncoming {
            row,
            duration_ms: run.duration_ms(),
            revision: vault.revision(toolset)?,
            tool: tools.first().and_then(|first| Some(first.as_ref()?.id)),
            request: ReceivedRequest { method, path, headers, telling_headers, body },
            marks: IncomingMarks::of(&run, &received),
            received,
            run,
        })
    }

    /// There is none once only a copy is left whose masks hide what was signed or sent as the key.
    pub(crate) fn incoming_lesson(&self, id: RunId, choices: &ChosenPlaces) -> Result<Option<IncomingLesson>> {
        let StoredRun { toolset, run, .. } = self.vault()?.run(id)?;
        let source = self.source(toolset)?;
        let reply = run.last_reply().map(|reply| format!("HTTP/1.1 {}\n\n{}", reply.status, reply.body));
        let examine =
            |request| signatures::examine(&source, None, &run.destination, &request, reply.as_deref(), choices);
        let Some(SignatureExamination { lesson, .. }) =
            self.raw_request(&run, &[Kept::Whole, Kept::PathAndBody]).map(examine).transpose()?
        else {
            return Ok(None);
        };
        // A masked header would pass for a key, also one that held a signature.
        if lesson.item(LessonSubject::Credential).is_some() && self.raw_request(&run, &[Kept::Whole]).is_none() {
            return Ok(None);
        }
        let marks = IncomingMarks::of(&run, &received_of(&run)?.clone().marking(&lesson));
        Ok(Some(IncomingLesson { lesson, marks }))
    }

    pub(crate) fn delete_incoming(&self, toolset: ToolsetId, only: Option<RunId>) -> Result<()> {
        lock(&self.incoming.recent).0.retain(|raw| raw.toolset != toolset || only.is_some_and(|id| id != raw.id));
        self.vault()?.delete_incoming(toolset, only)
    }

    /// The request as it came. Once it has left memory, that is the stored one if as much of it was `kept`.
    pub(super) fn raw_request(&self, run: &Run, kept: &[Kept]) -> Option<CapturedRequest> {
        let recent = lock(&self.incoming.recent);
        let in_memory = recent.0.iter().find(|raw| Some(raw.id) == run.id).map(|raw| raw.passage.request.clone());
        in_memory.or_else(|| run.stored_request().filter(|_| received_of(run).is_ok_and(|it| kept.contains(&it.kept))))
    }

    /// After a secret is entered or an envelope is changed, a request that did not match may do so.
    fn judge_again(&self, toolset: ToolsetId) -> Result<()> {
        // Held throughout, so that a second reader waits for the new verdicts.
        let _judging = lock(&self.incoming.judging);
        let (vault, source) = (self.vault()?, self.source(toolset)?);
        let revision = revision_of(&source)?;
        let mut outdated = Vec::new();
        for raw in
            lock(&self.incoming.recent).0.iter_mut().filter(|raw| raw.toolset == toolset && raw.revision != revision)
        {
            raw.revision.clone_from(&revision);
            outdated.push(raw.clone());
        }
        let mut read = Vec::<(Destination, Known)>::new();
        let judge = |raw: Raw| {
            let before =
                vault.run(raw.id).ok().filter(|it| received_of(&it.run).is_ok_and(|it| it.fit != Fit::Matches))?;
            if read.iter().all(|(at, _)| *at != before.run.destination) {
                read.push((before.run.destination.clone(), Known::read(&source, Some(&before.run.destination)).ok()?));
            }
            let (_, known) = read.iter().find(|(at, _)| *at == before.run.destination)?;
            let (mut run, tools) =
                known.judge(&raw.passage, &before.run.destination, known.masker().and(raw.fingerprints));
            run.cut_for_history();
            // The request still has the name that a renamed tool had.
            let keeps_tools = before.tools.iter().filter(|id| is_tool(id)).all(|id| tools.contains(id));
            Some((Run { id: Some(raw.id), ..run }, tools)).filter(|(run, _)| keeps_tools && *run != before.run)
        };
        let judged: Vec<_> = outdated.into_iter().filter_map(judge).collect();
        if judged.is_empty() { Ok(()) } else { vault.record_incoming(toolset, &judged).map(drop) }
    }
}
