//! The server's side of a sync.

use serde_json::Value;
use tooldesk_core::{
    ProblemKind, Result, message,
    model::{Destination, Failure, Run},
    sync::{Catalogue, HttpCatalogue, Listing},
    variables::Expanded,
    wire::{OutgoingRequest, Reply, Secrets, address},
};

use super::SyncReport;
use crate::{
    Desk, Job, Source,
    calls::{CallSecrets, SecretLookup},
    mcp,
    sender::exchange_of,
};

/// One reading of a catalogue. The run collects its exchanges and findings, to be masked together.
struct Fetch<'a> {
    desk: &'a Desk,
    job: &'a Job,
    source: &'a Source,
    destination: &'a Destination,
    url: &'a str,
    call_secrets: CallSecrets,
    run: Run,
    server: String,
}

impl Desk {
    /// The report without its tools, and the catalogue if it was read.
    pub(super) async fn fetch(
        &self,
        job: &Job,
        source: &Source,
        destination: &Destination,
        catalogue: &dyn Catalogue,
        only_probe: bool,
    ) -> Result<(SyncReport, Option<Listing>)> {
        let Expanded { value: source, notes } = &source.ready_at(destination)?;
        let toolset = source.toolset();
        if only_probe && catalogue.over_http().is_none() {
            return Err(message!("sync-no-probe", platform = toolset.platform.profile().label).into());
        }
        let url = source.url(None, destination)?;
        if toolset.has_program() {
            toolset.check_program()?;
        } else {
            address::parse_url(&url).map_err(|error| error.in_field("base_url"))?;
        }
        let lookup = SecretLookup::new(source, None, destination)?;
        let call_secrets = CallSecrets { masker: source.masker()?, ..CallSecrets::default() };
        let shown_url = call_secrets.masker.for_definitions().mask(&url).into_owned();
        job.note(message!("sync-reading", url = shown_url));

        let mut fetch = Fetch {
            desk: self,
            job,
            source,
            destination,
            url: &url,
            call_secrets,
            run: Run::default(),
            server: String::new(),
        };
        // Another origin stands in for a base URL that is not set yet.
        let is_about_absent_url = |field: Option<&str>| field == Some("base_url") && toolset.base_url.trim().is_empty();
        let of_toolset = toolset.rules().check_toolset(toolset).into_iter();
        fetch.run.findings.extend(of_toolset.filter(|finding| !is_about_absent_url(finding.field.as_deref())));
        fetch.run.findings.extend(notes.warnings(source.written(), &Default::default()));
        let (entries, failure) = match fetch.entries(&lookup, catalogue, only_probe).await {
            Ok(entries) => (entries, None),
            Err(error) if matches!(error.kind, ProblemKind::Cancelled | ProblemKind::Vault) => return Err(error),
            Err(error) => {
                let kind = error.kind;
                fetch.run.findings.insert(0, error.into());
                (None, Some(kind))
            }
        };
        let Fetch { call_secrets, mut run, server, .. } = fetch;
        if entries.is_some() {
            run.exchanges.clear();
        }
        call_secrets.masker.mask_run(&mut run);
        let (exchange, Run { findings, token_steps, .. }) = (run.exchanges.pop(), run);
        let report =
            SyncReport { url: shown_url, server, failure, exchange, token_steps, findings, ..SyncReport::default() };
        Ok((report, entries.map(|entries| Listing::read(catalogue, toolset, entries, &call_secrets.masker))))
    }
}

impl Fetch<'_> {
    async fn entries(
        &mut self,
        lookup: &SecretLookup<'_>,
        catalogue: &dyn Catalogue,
        only_probe: bool,
    ) -> Result<Option<Vec<Value>>> {
        if let Some(http) = catalogue.over_http() {
            self.probe(http).await?;
        }
        if only_probe {
            return Ok(None);
        }
        self.call_secrets = lookup.with_oauth(self.desk, self.url, lookup.for_call(self.job, self.url, None).await?)?;
        self.run.findings.append(&mut self.call_secrets.findings);
        if let Some(program) = &self.call_secrets.program {
            program.agree(self.desk, self.job).await?;
        }
        let Some(http) = catalogue.over_http() else {
            let listed =
                mcp::list_tools(self.desk, self.job, self.source, self.destination, &self.call_secrets, &mut self.run)
                    .await?;
            self.server = listed.server;
            return Ok(Some(listed.entries));
        };
        let reply = self.send(&http.list_request(self.url, true)?, &self.call_secrets.secrets.clone()).await?;
        http.entries(&reply, &mut self.run.findings).map(Some)
    }

    async fn probe(&mut self, http: &dyn HttpCatalogue) -> Result<()> {
        let reply = self.send(&http.list_request(self.url, false)?, &Secrets::new()).await?;
        self.run.findings.push(http.judge_probe(&reply));
        Ok(())
    }

    async fn send(&mut self, outgoing: &OutgoingRequest, secrets: &Secrets) -> Result<Reply> {
        let prepared = outgoing.prepare(secrets, self.desk.clock.now())?;
        let mut exchange = exchange_of(&prepared, self.desk.now());
        let sent = self.desk.sender(self.source)?.request(self.job, "catalogue", &prepared, outgoing.timeout_s).await?;
        sent.write_into(&mut exchange);
        self.run.exchanges.push(exchange);
        let reply = sent.outcome.map_err(Failure::into_error)?;
        for finding in reply.findings() {
            if !self.run.findings.contains(&finding) {
                self.run.findings.push(finding);
            }
        }
        Ok(reply)
    }
}
