//! What a result rests on. A result is current for as long as its basis is the same.

use std::{
    hash::{BuildHasher, Hash, Hasher, RandomState},
    sync::LazyLock,
};

use serde::Serialize;
use tooldesk_core::{
    Result,
    json::JsonText,
    model::{Bilingual, Case, SecretSlot, Tool, Toolset},
};
use ts_rs::TS;

use super::{CallTarget, SecretLookup};

/// Keyed for this process, since a typed secret goes into it.
static HASHING: LazyLock<RandomState> = LazyLock::new(RandomState::new);

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, TS)]
pub struct ResultBasis(String);

impl ResultBasis {
    fn of(parts: impl Hash) -> Self {
        Self(format!("{:016x}", HASHING.hash_one(parts)))
    }

    pub fn with_arguments(&self, arguments: &[JsonText]) -> Self {
        // Their layout is not sent.
        let compact = |text: &JsonText| text.parse().map_or_else(|_| text.0.clone(), |value| value.to_string());
        Self::of((self, arguments.iter().map(compact).collect::<Vec<_>>()))
    }

    /// `needed` are those of the cases whose captures it uses.
    pub fn with_case(&self, case: &Case, needed: &[Option<&Self>]) -> Self {
        Self::of((self, needed, text_of(&Case { name: String::new(), ..case.clone() })))
    }
}

impl CallTarget {
    /// The definitions, less their words for people, with the URL and the secrets that calls would use. It reads no secret.
    pub fn basis(&self) -> Result<ResultBasis> {
        // An environment that has gone has no values, and no URL below.
        self.clone().expanded().map_or_else(|_| self.digest(), |target| target.value.digest())
    }

    fn digest(&self) -> Result<ResultBasis> {
        let toolset = self.source.toolset();
        let mut hasher = HASHING.build_hasher();
        let settings = Toolset { environments: Vec::new(), dashboard_url: String::new(), ..toolset.clone() };
        (text_of(&settings), &self.instance).hash(&mut hasher);
        for open in &self.tools {
            let tool = open.tool();
            text_of(&without_words(tool)).hash(&mut hasher);
            self.source.url(Some(tool), &self.destination).ok().hash(&mut hasher);
            let lookup = SecretLookup::new(&self.source, Some(open), &self.destination)?;
            let protected = tool.protected().chain(toolset.protected()).map(|value| value.kind);
            for kind in toolset.secret_kind(Some(tool)).into_iter().chain(protected) {
                self.unsaved.get(&kind).map(|secret| secret.expose()).hash(&mut hasher);
                if let (Some((vault, id)), Some(owner)) = (self.source.in_vault(), lookup.owner(&kind)) {
                    vault.secret_revision(id, &SecretSlot { owner, kind })?.hash(&mut hasher);
                }
            }
        }
        Ok(ResultBasis::of(hasher.finish()))
    }
}

fn without_words(tool: &Tool) -> Tool {
    Tool {
        title: Bilingual::default(),
        description: Bilingual::default(),
        response_description: Bilingual::default(),
        agent_description: String::new(),
        // Save trims it. The URL that is called stands in.
        url: String::new(),
        ..tool.clone()
    }
}

fn text_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the model's structs can be written")
}
