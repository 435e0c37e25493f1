//! Tools are listed under names that every vendor takes, since one that a vendor refuses fails its whole request.

use std::{collections::HashMap, sync::Mutex};

use tooldesk_core::{
    Result,
    model::Toolset,
    names::{PORTABLE_TOOL, valid_and_distinct},
};

use crate::{OpenTool, Source};

/// The platform's name of each tool that was last listed under another.
#[derive(Default)]
pub struct Names(Mutex<HashMap<String, String>>);

impl Names {
    /// The name to list each of a toolset's tools under. Hidden tools count too, so that showing one renames no other.
    pub fn assign(&self, toolset: &Toolset, tools: &[OpenTool]) -> Vec<String> {
        let own: Vec<_> = tools.iter().map(|open| toolset.rules().wire_name(open.tool())).collect();
        let listed = valid_and_distinct(&own.iter().map(AsRef::as_ref).collect::<Vec<_>>(), PORTABLE_TOOL);
        let changed = listed.iter().zip(own).filter(|(listed, own)| *listed != own);
        *self.0.lock().expect("naming does not panic") =
            changed.map(|(listed, own)| (listed.clone(), own.into_owned())).collect();
        listed
    }

    /// The tool that a call means, by its listed name or its own. A name means what the client was last told.
    pub fn find(&self, source: &Source, name: &str) -> Result<OpenTool> {
        let own = self.0.lock().expect("naming does not panic").get(name).cloned();
        if let Some(own) = own {
            return source.tool_on_wire(&own);
        }
        source.tool_on_wire(name).or_else(|absent| {
            // A client may call from a list that it kept from an earlier run.
            let tools = source.tools()?;
            let listed = Self::default().assign(source.toolset(), &tools);
            listed.iter().zip(tools).find(|(listed, _)| *listed == name).map(|(_, tool)| tool).ok_or(absent)
        })
    }
}
