//! What a linked file may bring back.

use std::collections::HashMap;

use crate::model::{Case, FixedValue, Tool, ToolEntry, ToolId, Toolset};

/// The instances, fixed values and cases that definitions once had, the latest first. One that comes back gets its id again,
/// and so its secret.
#[derive(Clone, Debug, Default)]
pub struct Earlier {
    pub tools: HashMap<ToolId, Vec<Tool>>,
    pub fixed: Vec<FixedValue>,
    /// Each case's name and `uid`.
    pub cases: HashMap<ToolId, Vec<(String, String)>>,
}

impl Earlier {
    pub(crate) fn added_to_tool(&self, id: ToolId, entry: &ToolEntry) -> Option<ToolEntry> {
        let (versions, cases) = (self.tools.get(&id), self.cases.get(&id));
        let mut all = (versions.is_some() || cases.is_some()).then(|| entry.clone())?;
        all.cases.extend(cases.into_iter().flatten().cloned().map(|(name, uid)| Case { name, uid, ..Case::default() }));
        for version in versions.into_iter().flatten() {
            add_fixed(&mut all.tool.http.fixed, &version.http.fixed);
            for instance in &version.instances {
                if all.tool.instances.iter().all(|known| known.id != instance.id) {
                    all.tool.instances.push(instance.clone());
                }
            }
        }
        Some(all)
    }

    /// Also what to keep as [`Self::fixed`] when these settings are replaced.
    pub fn added_to_fixed(&self, settings: &Toolset) -> Vec<FixedValue> {
        let mut all = settings.fixed.clone();
        add_fixed(&mut all, &self.fixed);
        all
    }
}

fn add_fixed(all: &mut Vec<FixedValue>, older: &[FixedValue]) {
    for fixed in older {
        if all.iter().all(|known| (known.place, &known.name) != (fixed.place, &fixed.name)) {
            all.push(fixed.clone());
        }
    }
}
