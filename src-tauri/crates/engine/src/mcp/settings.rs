//! What a session rests on. It ends when that changes.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use tooldesk_core::{
    Result,
    model::{Destination, SecretSlot},
    variables::Given,
};

use crate::{Source, calls::SecretLookup};

/// A toolset's connection at one destination. Reading it touches no secret.
#[derive(Clone)]
pub(super) struct Settings {
    pub destination: Destination,
    pub given: Arc<Given>,
    digest: u64,
}

impl PartialEq for Settings {
    fn eq(&self, other: &Self) -> bool {
        self.is_for(&other.destination) && self.digest == other.digest
    }
}

impl Settings {
    pub fn of(source: &Source, destination: &Destination) -> Result<Self> {
        let source = &source.at(destination)?;
        let (toolset, mut hasher) = (source.toolset(), DefaultHasher::new());
        let connection =
            (source.url(None, destination)?, &toolset.folder, toolset.possible_auth(None), toolset.fixed_values(None));
        serde_json::to_string(&(toolset.platform, connection))
            .expect("the model's structs can be written")
            .hash(&mut hasher);
        if let Some((vault, id)) = source.in_vault() {
            let lookup = SecretLookup::new(source, None, destination)?;
            for kind in toolset.secret_kind(None).into_iter().chain(toolset.protected().map(|value| value.kind)) {
                // One that is not set counts for nothing, so a toolset that takes OAuth keeps its session.
                if let Some(owner) = lookup.owner(&kind) {
                    vault.secret_revision(id, &SecretSlot { owner, kind })?.hash(&mut hasher);
                }
            }
        }
        Ok(Self { destination: destination.clone(), given: source.given().clone(), digest: hasher.finish() })
    }

    /// An environment is the same under another name.
    pub fn is_for(&self, destination: &Destination) -> bool {
        match (&self.destination, destination) {
            (Destination::Environment { id, .. }, Destination::Environment { id: other, .. }) => id == other,
            (own, other) => own == other,
        }
    }
}
