//! The server's side of a sync.

use serde_json::Value;
use tooldesk_core::{
    ErrorKind, Result, message,
    model::{Destination, Failure, Run},
    sync::{Catalogue, HttpCatalogue, Listing},
    variables::Expanded,
    wire::{Draft, Reply, Secrets, address},
};

use super::Report;
use crate::{
    Desk, Job, Source,
    calls::{Access, Keys},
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
    access: Access,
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
    ) -> Result<(Report, Option<Listing>)> {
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
        let keys = Keys::new(source, None, destination)?;
        let access = Access { masker: source.masker()?, ..Access::default() };
        let shown_url = access.masker.for_definitions().mask(&url).into_owned();
        job.note(message!("sync-reading", url = shown_url));

        let mut fetch = Fetch {
            desk: self,
            job,
            source,
            destination,
            url: &url,
            access,
            run: Run::default(),
            server: String::new(),
        };
        // Another origin stands in for a base URL that is not set yet.
        let is_about_absent_url = |field: Option<&str>| field == Some("base_url") && toolset.base_url.trim().is_empty();
        let of_toolset = toolset.rules().check_toolset(toolset).into_iter();
        fetch.run.findings.extend(of_toolset.filter(|finding| !is_about_absent_url(finding.field.as_deref())));
        fetch.run.findings.extend(notes.warnings(source.written(), &Default::default()));
        let (entries, failure) = match fetch.entries(&keys, catalogue, only_probe).await {
            Ok(entries) => (entries, None),
            Err(error) if matches!(error.kind, ErrorKind::Cancelled | ErrorKind::Vault) => return Err(error),
            Err(error) => {
                let kind = error.kind;
                fetch.run.findings.insert(0, error.into());
                (None, Some(kind))
            }
        };
        let Fetch { access, mut run, server, .. } = fetch;
        if entries.is_some() {
            run.exchanges.clear();
        }
        access.masker.mask_run(&mut run);
        let (exchange, Run { findings, token_steps, .. }) = (run.exchanges.pop(), run);
        let report = Report { url: shown_url, server, failure, exchange, token_steps, findings, ..Report::default() };
        Ok((report, entries.map(|entries| Listing::read(catalogue, toolset, entries, &access.masker))))
    }
}

impl Fetch<'_> {
    async fn entries(
        &mut self,
        keys: &Keys<'_>,
        catalogue: &dyn Catalogue,
        only_probe: bool,
    ) -> Result<Option<Vec<Value>>> {
        if let Some(http) = catalogue.over_http() {
            self.probe(http).await?;
        }
        if only_probe {
            return Ok(None);
        }
        self.access = keys.with_oauth(self.desk, self.url, keys.access(self.job, self.url, None).await?)?;
        self.run.findings.append(&mut self.access.findings);
        if let Some(program) = &self.access.program {
            program.agree(self.desk, self.job).await?;
        }
        let Some(http) = catalogue.over_http() else {
            let listed =
                mcp::list_tools(self.desk, self.job, self.source, self.destination, &self.access, &mut self.run)
                    .await?;
            self.server = listed.server;
            return Ok(Some(listed.entries));
        };
        let reply = self.send(&http.list_request(self.url, true)?, &self.access.secrets.clone()).await?;
        http.entries(&reply, &mut self.run.findings).map(Some)
    }

    async fn probe(&mut self, http: &dyn HttpCatalogue) -> Result<()> {
        let reply = self.send(&http.list_request(self.url, false)?, &Secrets::new()).await?;
        self.run.findings.push(http.judge_probe(&reply));
        Ok(())
    }

    async fn send(&mut self, draft: &Draft, secrets: &Secrets) -> Result<Reply> {
        let sealed = draft.seal(secrets, self.desk.clock.now())?;
        let mut exchange = exchange_of(&sealed, self.desk.now());
        let sent = self.job.unless_cancelled(self.desk.sender(self.source)?.send(&sealed, draft.timeout_s)).await?;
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
