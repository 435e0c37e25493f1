//! The servers of a client's configuration: which toolset each goes to, and its row of the report.

use std::{collections::HashSet, path::Path};

use serde::Serialize;
use tooldesk_core::{
    Finding, Result,
    formats::mcp_config::Folders,
    import::{ImportChange, ImportPlan, SeenValue, Wanted, is_url},
    model::{FixedValue, free_id},
    platforms::Transport,
    programs,
};
use ts_rs::TS;

use super::{ImportOptions, Loaded};
use crate::Desk;

#[derive(Clone, Debug, Serialize, TS)]
pub struct ServerRow {
    /// Its name in the file. A pick names it so.
    pub key: String,
    pub change: ImportChange,
    /// Its URL, or its command as one line.
    pub address: String,
    pub is_program: bool,
    pub folder: String,
    /// Its headers or variables. A protected one has no value.
    pub fixed: Vec<FixedValue>,
    /// Its client does not start it.
    pub is_disabled: bool,
    /// The toolset has no tools yet.
    pub needs_sync: bool,
    /// The secrets that are still to be set. The toolset's own has no name.
    pub unset: Vec<Option<String>>,
    pub values: Vec<SeenValue>,
    pub findings: Vec<Finding>,
}

impl ServerRow {
    /// Its texts are not masked yet.
    pub(super) fn of(plan: &ImportPlan, has_tools: bool) -> Option<Self> {
        let (server, toolset) = (plan.server.as_ref()?, &plan.toolset);
        let replaces_secret = server.change == ImportChange::Unchanged && !plan.replacements.is_empty();
        Some(Self {
            key: server.key.clone(),
            change: if replaces_secret { ImportChange::Changed } else { server.change },
            address: if toolset.has_program() { programs::join(&toolset.command) } else { toolset.base_url.clone() },
            is_program: toolset.has_program(),
            folder: toolset.folder.clone(),
            fixed: toolset.fixed.clone(),
            is_disabled: server.is_disabled,
            needs_sync: !has_tools,
            unset: server.unset.clone(),
            values: plan.seen.clone(),
            findings: server.findings.clone(),
        })
    }
}

impl Loaded {
    pub(super) fn with_folders(mut self) -> Self {
        let (sources, home) = (self.sources(), std::env::home_dir());
        let placed = self.readings.into_iter().zip(sources).map(|(reading, (_, location))| {
            let path = Path::new(if is_url(&location) { "" } else { &location });
            reading.with_folders(&Folders::around(path, home.as_deref()))
        });
        self.readings = placed.collect();
        self
    }

    /// Leaves only the wanted servers, where all that was read must become one toolset.
    pub fn narrowed(mut self, wanted: &Wanted) -> Self {
        let is_wanted = |name: &str| wanted.names.iter().any(|it| it.trim() == name);
        if self.readings.iter().any(|reading| reading.server_name().is_some_and(is_wanted)) {
            self.readings.retain(|reading| reading.server_name().is_some_and(is_wanted));
        }
        self
    }
}

impl Desk {
    /// Sends each server to the toolset that it is, whatever that is called now, or else to a name that is free.
    pub fn aim_servers(&self, mut loaded: Loaded, options: &ImportOptions) -> Result<Loaded> {
        if options.into.is_some() || loaded.readings.iter().all(|reading| reading.server_name().is_none()) {
            return Ok(loaded);
        }
        let (vault, sources) = (self.vault()?, loaded.sources());
        let stored = vault.toolsets()?;
        let servers: Vec<_> = (0..sources.len()).filter(|it| loaded.readings[*it].server_name().is_some()).collect();
        let mut kin = Vec::new();
        for row in stored.iter().filter(|row| matches!(row.platform.rules().transport(), Transport::Mcp)) {
            let held = vault.held(row.id)?;
            for &index in &servers {
                let kinship = loaded.readings[index].kinship(&held, &sources[index].1);
                kin.extend(kinship.map(|kinship| (kinship, index, &row.name)));
            }
        }
        kin.sort_by_key(|(kinship, ..)| std::cmp::Reverse(*kinship));
        let mut claimed = HashSet::new();
        for (_, index, name) in kin {
            if !loaded.redirects.contains_key(&index) && claimed.insert(name.clone()) {
                loaded.redirects.insert(index, name.clone());
            }
        }
        claimed.extend(stored.iter().map(|row| row.name.clone()));
        let others = (0..sources.len()).filter(|index| !servers.contains(index));
        claimed.extend(others.map(|index| sources[index].0.clone()));
        for index in servers {
            let own = &sources[index].0;
            let is_taken = |name: &str| claimed.contains(name) || name != own && sources.iter().any(|it| it.0 == name);
            let free = free_id(own, is_taken);
            claimed.insert(loaded.redirects.entry(index).or_insert(free).clone());
        }
        Ok(loaded)
    }
}
