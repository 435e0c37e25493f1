//! The signature doctor, with the stored secret.

use serde::Serialize;
use tooldesk_core::{
    Result, message,
    model::{Destination, SecretKind, SecretSource, ToolId, Toolset, ToolsetId},
    signing::{
        Recipe,
        doctor::{self, Capture, Diagnosis},
    },
    wire::HIDDEN,
};
use ts_rs::TS;

use crate::{Desk, OpenTool, Source, calls::Keys};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "SignatureExamination")]
pub struct Examination {
    #[serde(flatten)]
    pub diagnosis: Diagnosis,
    /// Whose secret was tried.
    pub secret: SecretSource,
    pub tool: Option<String>,
}

/// Tries the secret that a call would use. Without a `tool`, that is a call of the tool that the request names.
pub fn examine(
    source: &Source,
    tool: Option<OpenTool>,
    destination: &Destination,
    request: &str,
) -> Result<Examination> {
    let capture = Capture::parse(request)?;
    let tool = tool.or_else(|| source.tool(&capture.tool_name()?).ok());
    source.origin(destination)?;
    let keys = Keys::new(source, tool.as_ref(), destination)?;
    let found = keys.find(&SecretKind::Signing)?.ok_or_else(|| match source {
        Source::Vault { .. } => message!("signature-secret-missing"),
        Source::File { .. } => message!("signature-variable-missing", name = SecretKind::Signing.variable()),
    })?;
    let previous = keys.find(&SecretKind::PreviousSigning).ok().flatten().map(|found| found.secret);
    let mut diagnosis = doctor::diagnose(&capture, source.toolset(), &found.secret, previous.as_ref());

    // The signature's header may carry a key beside the signature, and a recipe is stored and exported.
    let masker = source.masker().for_definitions();
    for header in diagnosis.recipe.iter_mut().flat_map(|recipe| &mut recipe.headers) {
        masker.mask_in_place(&mut header.value);
    }
    Ok(Examination { diagnosis, secret: found.source, tool: tool.map(|open| open.entry.tool.name) })
}

impl Desk {
    pub fn examine_signature(
        &self,
        toolset: ToolsetId,
        tool: Option<ToolId>,
        destination: &Destination,
        request: &str,
    ) -> Result<Examination> {
        let tool = tool.map(|id| self.vault()?.tool(id)).transpose()?;
        examine(&self.source(toolset)?, tool.map(OpenTool::from), destination, request)
    }

    /// Makes the recipe of a diagnosis the toolset's.
    pub fn adopt_recipe(&self, id: ToolsetId, recipe: Recipe) -> Result<()> {
        if let Some(header) = recipe.headers.iter().find(|header| header.value.contains(HIDDEN)) {
            return Err(message!("signature-recipe-holds-secret", header = header.name).into());
        }
        let stored = self.vault()?.toolset(id)?;
        let toolset = Toolset { signing: Some(recipe), ..stored.toolset };
        self.save_toolset(id, Some(stored.version), toolset, Vec::new()).map(drop)
    }
}
