use std::{
    path::PathBuf,
    sync::{Arc, Mutex},
};

use tokio::sync::Notify;
use tooldesk_core::{Result, Stamp, model::Secret, trials::SeenTools};
use tooldesk_vault::{HasVault, Vault};

use crate::{Clock, SystemClock, latest::Latest, maintenance::VaultOpener, own_env, sender::Sender};

/// The engine. Each feature adds its methods in its own module. Clones share everything.
#[derive(Clone)]
pub struct Desk {
    pub(crate) opener: Arc<VaultOpener>,
    pub(crate) clock: Arc<dyn Clock>,
    /// The sender, with the extra certificates that it was made for.
    pub(crate) sender: Arc<Mutex<Option<(String, Sender)>>>,
    /// Signalled when this process changes the vault outside a command, as the queue does.
    pub(crate) changed: Arc<Notify>,
    pub(crate) tokens: Arc<crate::oauth::Memory>,
    pub(crate) consents: Arc<crate::programs::Consents>,
    pub(crate) demo: Arc<crate::demo::Server>,
    pub(crate) mcp: Arc<crate::mcp::Connections>,
    pub(crate) case_results: Arc<crate::cases::LatestResults>,
    pub(crate) running_trials: Arc<crate::trials::RunningTrials>,
    pub(crate) advice: Arc<Latest<Vec<crate::advice::Advice>>>,
    pub(crate) seen_tools: Arc<Latest<SeenTools>>,
    pub(crate) picked_files: Arc<crate::calls::PickedFiles>,
    pub(crate) held: Arc<crate::held::HeldTexts>,
    pub(crate) known_counts: Arc<crate::cost::KnownCounts>,
    pub(crate) tries: Arc<crate::trying::HeldTries>,
    pub(crate) apps: Arc<crate::apps::Host>,
    pub(crate) incoming: Arc<crate::incoming::Memory>,
    pub(crate) downloads: Arc<crate::transfer::Downloads>,
}

impl Desk {
    /// Touches nothing: the vault opens when something first needs it.
    pub fn new(home: Option<PathBuf>, passphrase: Option<Secret>) -> Self {
        Self {
            opener: Arc::new(VaultOpener::new(home, passphrase)),
            clock: Arc::new(SystemClock),
            sender: Arc::default(),
            changed: Arc::default(),
            tokens: Arc::default(),
            consents: Arc::default(),
            demo: Arc::default(),
            mcp: Arc::default(),
            case_results: Arc::default(),
            running_trials: Arc::default(),
            advice: Arc::default(),
            seen_tools: Arc::default(),
            picked_files: Arc::default(),
            held: Arc::default(),
            known_counts: Arc::default(),
            tries: Arc::default(),
            apps: Arc::default(),
            incoming: Arc::default(),
            downloads: Arc::default(),
        }
    }

    /// Reads `TOOLDESK_HOME` and `TOOLDESK_PASSPHRASE`.
    pub fn from_env() -> Self {
        Self::new(
            own_env::filled("TOOLDESK_HOME").map(PathBuf::from),
            own_env::text("TOOLDESK_PASSPHRASE").map(Secret::from),
        )
    }

    pub fn with_clock(self, clock: Arc<dyn Clock>) -> Self {
        Self { clock, ..self }
    }

    pub(crate) fn vault(&self) -> Result<Arc<Vault>> {
        self.opener.vault()
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { now: self.clock.now(), random: u128::from_ne_bytes(random_bytes()) }
    }

    /// Unix milliseconds.
    pub fn now(&self) -> i64 {
        self.clock.now().as_millisecond()
    }
}

impl HasVault for Desk {
    fn vault(&self) -> Result<Arc<Vault>> {
        self.opener.vault()
    }
}

pub(crate) fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}
