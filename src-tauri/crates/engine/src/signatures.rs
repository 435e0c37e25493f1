//! Diagnosing a signature and learning from a request, with the stored secrets.

use serde::Serialize;
use tooldesk_core::{
    Result,
    diagnosis::{CapturedRequest, SignatureDiagnosis},
    learning::{self, Adoption, ChosenPlaces, Evidence, Lesson},
    message,
    model::{Destination, Secret, SecretKind, SecretSlot, SecretSource, ToolId, ToolsetId},
    wire::HIDDEN,
};
use tooldesk_vault::Writer;
use ts_rs::TS;

use crate::{Desk, OpenTool, Source, calls::SecretLookup, editing::origins};

#[derive(Clone, Debug, Serialize, TS)]
pub struct SignatureExamination {
    #[serde(flatten)]
    pub diagnosis: SignatureDiagnosis,
    /// Whose secret was tried, if there is one.
    pub secret: Option<SecretSource>,
    pub tool: Option<String>,
    pub lesson: Lesson,
}

/// Tries the secret that a call would use. Without a `tool`, that is a call of the tool that the request names.
/// `reply` is the handler's, as raw HTTP, or its body if its status was a success.
pub fn examine(
    source: &Source,
    tool: Option<OpenTool>,
    destination: &Destination,
    capture: &CapturedRequest,
    reply: Option<&str>,
    choices: &ChosenPlaces,
) -> Result<SignatureExamination> {
    source.origin(destination)?;
    let source = &source.at(destination)?;
    let tool = tool.map(|open| source.expand(open).value);
    let (toolset, all) = (source.toolset(), source.tools()?);
    let tools: Vec<_> = all.iter().map(OpenTool::tool).collect();
    let tool = tool.as_ref().or_else(|| {
        let called = learning::called_tool(toolset, &tools, capture, choices)?;
        all.iter().find(|open| open.tool().name == called.name)
    });
    let lookup = SecretLookup::new(source, tool, destination)?;
    let signing = lookup.find(&SecretKind::Signing)?;
    let credential = if toolset.chooses_platform_auth() { lookup.find(&SecretKind::Credential)? } else { None };
    let previous = lookup.find(&SecretKind::PreviousSigning).ok().flatten();
    let evidence = Evidence {
        capture,
        reply,
        toolset,
        tools: &tools,
        tool: tool.map(OpenTool::tool),
        signing: signing.as_ref(),
        previous_signing: previous.as_ref().map(|found| &found.secret),
        credential: credential.as_ref(),
        masker: &source.masker()?,
    };
    let (diagnosis, lesson) = learning::learn(&evidence, choices);
    let (secret, tool) = (signing.or(credential).map(|found| found.source), tool.map(|open| open.tool().name.clone()));
    Ok(SignatureExamination { diagnosis, secret, tool, lesson })
}

/// As [`examine`], of raw HTTP or a curl command. Where only the signature could be judged, that needs a secret.
pub fn examine_pasted(
    source: &Source,
    tool: Option<OpenTool>,
    destination: &Destination,
    request: &str,
    reply: Option<&str>,
    choices: &ChosenPlaces,
) -> Result<SignatureExamination> {
    let examination = examine(source, tool, destination, &CapturedRequest::parse(request)?, reply, choices)?;
    Err(match source.id() {
        _ if examination.secret.is_some() || source.toolset().chooses_platform_auth() => return Ok(examination),
        Some(_) => message!("signature-secret-missing"),
        None => message!("signature-variable-missing", name = SecretKind::Signing.variable()),
    }
    .into())
}

impl Desk {
    pub fn examine_signature(
        &self,
        toolset: ToolsetId,
        tool: Option<ToolId>,
        destination: &Destination,
        request: &str,
        reply: Option<&str>,
        choices: &ChosenPlaces,
    ) -> Result<SignatureExamination> {
        let tool = tool.map(|id| self.vault()?.tool(id)).transpose()?;
        examine_pasted(&self.source(toolset)?, tool.map(OpenTool::from), destination, request, reply, choices)
    }

    /// Applies it to the settings as they are now, all or nothing. A second time it changes nothing.
    pub fn adopt_lesson(&self, id: ToolsetId, adoption: &Adoption) -> Result<()> {
        let mut headers = adoption.signing.iter().flat_map(|recipe| &recipe.headers);
        if let Some(header) = headers.find(|header| header.value.contains(HIDDEN)) {
            return Err(message!("signature-recipe-holds-secret", header = header.name).into());
        }
        let vault = self.vault()?;
        let misfiled = adoption.misfiled_secret.as_ref();
        let secret = misfiled.map(|slot| vault.read_secret(id, slot)).transpose()?.flatten();
        vault.write(|tx| {
            let toolset = adoption.applied_to(tx.toolset(id)?.toolset);
            let of_recipe = adoption.signing.iter().flat_map(|_| toolset.recipe_findings());
            let of_envelope = adoption.envelope.iter().flat_map(|_| toolset.envelope_findings());
            if let Some(problem) = of_recipe.chain(of_envelope).find(|finding| finding.is_error()) {
                return Err(problem.into());
            }
            tx.update_toolset(id, None, &toolset)?;
            match (misfiled, &secret, toolset.secret_kind(None)) {
                (Some(from), Some(secret), Some(kind)) => refile(tx, id, from, kind, secret),
                _ => Ok(()),
            }
        })
    }
}

/// Never over another secret.
fn refile(tx: &mut Writer, id: ToolsetId, from: &SecretSlot, kind: SecretKind, secret: &Secret) -> Result<()> {
    let (to, stored) = (SecretSlot { kind, ..from.clone() }, tx.secrets(id)?);
    let old = stored.iter().find(|info| info.slot == *from);
    let Some(old) = old.filter(|_| stored.iter().all(|info| info.slot != to)) else { return Ok(()) };
    // Leave to sign for some other origin is no leave to send the secret there.
    let tools = tx.all_tools(id)?;
    let mut allowed = origins(&tx.toolset(id)?.toolset, &to, tools.iter().map(|stored| &stored.entry.tool))?;
    allowed.retain(|origin| old.origins.contains(origin));
    tx.set_secret(id, &to, secret, &allowed)?;
    tx.remove_secret(id, from)
}
