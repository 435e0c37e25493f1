//! A document from a URL. The window previews and imports the one copy that was fetched.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use serde::Serialize;
use tooldesk_core::{
    Problem, ProblemKind, Result,
    import::{self, Served, SourceUrl},
    json, message,
    model::{Failure, Secret, SecretKind, SecretOwner, SecretSlot, ToolsetId},
    wire::{Masker, OutgoingRequest, RedactedRequest, Reply, Secrets},
};
use tooldesk_vault::{Vault, Writer};
use ts_rs::TS;
use url::{Origin, Url};

use crate::{Desk, Job, desk::random_bytes, sender::Sender};

const TIMEOUT_S: u32 = 60;
const MOST_REDIRECTS: usize = 5;
/// An older one may still be on the screen when a newer one arrives.
const MOST_KEPT: usize = 3;

#[derive(Default)]
pub(crate) struct Downloads(Mutex<VecDeque<(String, Arc<Download>)>>);

pub(super) struct Download {
    pub source: Credentials,
    pub served: Served,
    pub text: String,
}

/// A URL with all that it takes to read it again.
#[derive(Clone)]
pub(super) struct Credentials {
    pub url: SourceUrl,
    token: Option<Secret>,
    /// Those that were not given, but read from a toolset.
    borrowed: Vec<SecretSlot>,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Downloaded {
    /// For `ImportInput::Download`.
    pub id: String,
    /// The URL, with its keys hidden.
    pub location: String,
    pub has_token: bool,
}

#[derive(Clone, Copy)]
pub enum DownloadFor {
    /// It leaves the vault alone.
    Conversion,
    /// A token or key that is not given is the one kept for the URL: by this toolset, or else by the one that read it last.
    Import { into: Option<ToolsetId> },
}

/// Fetches from one source.
pub(super) struct Fetcher<'a> {
    desk: &'a Desk,
    job: &'a Job,
    sender: Sender,
    /// The token goes to this URL's origin, and to no other.
    first: Url,
    token: Option<Secret>,
    masker: Masker,
}

impl Desk {
    pub async fn download(
        &self,
        job: &Job,
        (url, token): (&Secret, Option<Secret>),
        purpose: DownloadFor,
    ) -> Result<Downloaded> {
        let vault = matches!(purpose, DownloadFor::Import { .. }).then(|| self.vault()).transpose()?;
        let url = SourceUrl::parse(url.expose())?;
        let token = token.map(|token| Secret::from(token.expose().trim())).filter(|it| !it.expose().is_empty());
        let mut source = Credentials { token: token.or_else(|| url.login.clone()), url, borrowed: Vec::new() };
        if let (Some(vault), DownloadFor::Import { into }) = (&vault, purpose) {
            let last = vault.toolsets_from(&source.url.location)?.first().map(|(id, _)| *id);
            into.or(last).map(|toolset| source.fill_from(vault, toolset)).transpose()?;
        }
        let secrets = source.secrets();
        let fetcher = Fetcher {
            desk: self,
            job,
            sender: self.sender_of(vault.as_deref())?,
            first: source.url.revealed()?,
            token: source.token.clone(),
            masker: Masker::new(secrets.iter().map(|secret| (&SecretKind::Credential, secret))),
        };
        let (url, text) = fetcher.get(fetcher.first.clone()).await?;
        let text = super::joining::join_download(&fetcher, &url, text).await?;
        let (id, location) = (hex::encode(random_bytes::<8>()), source.url.location.clone());
        let downloaded = Downloaded { id: id.clone(), location, has_token: source.token.is_some() };
        let mut kept = self.downloads.0.lock().expect("a list does not panic");
        kept.push_front((id, Arc::new(Download { source, served: Served { url, secrets }, text })));
        kept.truncate(MOST_KEPT);
        Ok(downloaded)
    }

    pub(super) fn downloaded(&self, id: &str) -> Result<Arc<Download>> {
        let kept = self.downloads.0.lock().expect("a list does not panic");
        let found = kept.iter().find(|(known, _)| known == id).map(|(_, download)| download.clone());
        found.ok_or_else(|| message!("source-download-gone").because(ProblemKind::Conflict))
    }
}

impl Credentials {
    /// The token's, then each key's.
    fn slots(&self) -> impl Iterator<Item = SecretSlot> + use<> {
        let owner = SecretOwner::Source { location: self.url.location.clone() };
        let key = |number| SecretKind::Protected { instance: String::new(), key: format!("url_key_{number}") };
        let kinds = [SecretKind::Credential].into_iter().chain((1..=self.url.keys.len()).map(key));
        kinds.map(move |kind| SecretSlot { owner: owner.clone(), kind })
    }

    fn values(&self) -> impl Iterator<Item = &Option<Secret>> {
        [&self.token].into_iter().chain(&self.url.keys)
    }

    /// A token is a secret without its scheme too.
    fn secrets(&self) -> Vec<Secret> {
        let bare = self.token.as_ref().and_then(|token| Some(token.expose().split_once(' ')?.1.into()));
        self.values().flatten().cloned().chain(bare).collect()
    }

    fn fill_from(&mut self, vault: &Vault, toolset: ToolsetId) -> Result<()> {
        for (slot, value) in self.slots().zip([&mut self.token].into_iter().chain(&mut self.url.keys)) {
            if value.is_none() {
                *value = vault.read_secret(toolset, &slot)?;
                self.borrowed.push(slot);
            }
        }
        Ok(())
    }

    /// What another toolset has lent does not replace this one's own.
    pub fn store(&self, tx: &mut Writer, toolset: ToolsetId) -> Result<()> {
        let own = tx.secrets(toolset)?;
        let stays = |slot: &SecretSlot| self.borrowed.contains(slot) && own.iter().any(|it| it.slot == *slot);
        let origins = [self.url.revealed()?.origin().ascii_serialization()];
        let set = self.slots().zip(self.values()).filter_map(|(slot, value)| Some((slot, value.as_ref()?)));
        set.filter(|(slot, _)| !stays(slot))
            .try_for_each(|(slot, value)| tx.set_secret(toolset, &slot, value, &origins))
    }
}

impl Fetcher<'_> {
    /// The text at `url`, and the URL that gave it after any redirects.
    pub async fn get(&self, url: Url) -> Result<(Url, String)> {
        self.follow(url, None).await.map_err(|error| self.masked(error))
    }

    /// The text at `url`, if neither that nor a redirect leaves `origin`.
    pub async fn get_within(&self, url: Url, origin: &Origin) -> Result<String> {
        self.follow(url, Some(origin)).await.map(|(_, text)| text).map_err(|error| self.masked(error))
    }

    fn masked(&self, mut error: Problem) -> Problem {
        error.message.args.values_mut().for_each(|value| self.masker.mask_in_place(value));
        error
    }

    async fn follow(&self, mut url: Url, within: Option<&Origin>) -> Result<(Url, String)> {
        // Another server cannot send the token back here either, to a path of its own choosing.
        let mut has_left = false;
        for _ in 0..=MOST_REDIRECTS {
            if within.is_some_and(|origin| url.origin() != *origin) {
                return Err(message!("openapi-file-elsewhere").into());
            }
            has_left |= url.origin() != self.first.origin();
            let reply = self.send(&url, self.token.as_ref().filter(|_| !has_left)).await?;
            match reply.header("location").filter(|_| (300..400).contains(&reply.status)) {
                Some(location) => url = import::redirect_target(&url, location)?,
                None => return self.document(&url, &reply, has_left).map(|text| (url, text)),
            }
        }
        let url = SourceUrl::shown(&self.first);
        Err(message!("source-too-many-redirects", url = url, count = MOST_REDIRECTS).because(ProblemKind::Failed))
    }

    async fn send(&self, url: &Url, token: Option<&Secret>) -> Result<Reply> {
        let mut request =
            RedactedRequest::new("GET", url.as_str()).header("Accept", "application/json, application/yaml, */*;q=0.8");
        if let Some(token) = token.map(Secret::expose) {
            let scheme = if token.contains(' ') { "" } else { "Bearer " };
            request = request.header("Authorization", format!("{scheme}{token}"));
        }
        let prepared = OutgoingRequest::unsigned(request, TIMEOUT_S).prepare(&Secrets::new(), self.desk.clock.now())?;
        self.sender.request(self.job, "download", &prepared, TIMEOUT_S).await?.outcome.map_err(Failure::into_error)
    }

    fn document(&self, from: &Url, reply: &Reply, has_left: bool) -> Result<String> {
        let (url, status) = (SourceUrl::shown(from), reply.status);
        let refusal = match status {
            200..300 => None,
            401 | 403 if has_left => Some(message!("source-refused-elsewhere", url = url, status = status)),
            401 | 403 if self.token.is_some() => Some(message!("source-token-refused", url = url, status = status)),
            401 | 403 => Some(message!("source-needs-token", url = url, status = status)),
            404 | 410 => Some(message!("source-not-found", url = url, status = status)),
            _ => Some(message!("source-status", url = url, status = status)),
        };
        if let Some(refusal) = refusal {
            return Err(refusal.because(ProblemKind::Failed));
        }
        // Files are often served with no type, or as bytes.
        let is_unicode = str::from_utf8(&reply.body).is_ok() || json::has_byte_order_mark(&reply.body);
        let text = is_unicode.then(|| json::decode(&reply.body)).or_else(|| reply.text());
        match text.ok_or_else(|| message!("source-not-text", url = url))? {
            text if text.trim().is_empty() => Err(message!("source-empty", url = url).into()),
            text if import::is_web_page(&text) => {
                let likely = SourceUrl::shown(&import::document_behind(&text, from));
                Err(message!("source-web-page", url = url, likely = likely).into())
            }
            text => Ok(text.into_owned()),
        }
    }
}
