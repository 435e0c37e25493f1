//! A complete handler for one tool, in a language's standard library alone.

mod checks;
mod literal;
mod signature;
mod template;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use self::template::Blanks;
use crate::{
    Finding, Result, message,
    model::{SecretKind, Tool, Toolset},
    platforms::{self, Field, PlatformId},
    schema::Validator,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Runtime {
    Node,
    Python,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Handler {
    pub file_name: &'static str,
    /// The shell line that starts it.
    pub command: String,
    pub code: String,
    /// What its user should know.
    pub findings: Vec<Finding>,
}

/// A template in each runtime's language, in [`Runtime`]'s order.
macro_rules! in_both {
    ($name:literal) => {
        [include_str!(concat!("templates/", $name, ".mjs.in")), include_str!(concat!("templates/", $name, ".py.in"))]
    };
}

static TEMPLATES: [(PlatformId, [&str; 2]); 3] = [
    (PlatformId::Bridgemcp, in_both!("bridgemcp")),
    (PlatformId::Senler, in_both!("senler")),
    (PlatformId::Agentblit, in_both!("agentblit")),
];
/// What ends every handler.
static COMMON: [&str; 2] = in_both!("common");

pub fn generate(toolset: &Toolset, tool: &Tool, runtime: Runtime) -> Result<Handler> {
    let profile = toolset.platform.profile();
    let Some((_, own)) = TEMPLATES.iter().find(|(platform, _)| *platform == toolset.platform) else {
        let known: Vec<_> = TEMPLATES.iter().map(|(platform, _)| platform.profile().label).collect();
        return Err(message!("proof-handler-platform", platform = profile.label, known = known.join(", ")).into());
    };
    let mut schema = platforms::input_schema(toolset.platform, tool)?;
    Validator::new(&schema)?;
    if schema.get("type").is_none() {
        schema["type"] = "object".into();
    }
    let (file_name, program) = match runtime {
        Runtime::Node => ("handler.mjs", "node"),
        Runtime::Python => ("handler.py", "python3"),
    };
    let secret = SecretKind::Signing.variable();
    let command = format!("{secret}=... {program} {file_name}");

    let mut blanks = Blanks::default();
    blanks.set("command", command.clone());
    blanks.set("secret_variable", secret);
    blanks.set("previous_variable", SecretKind::PreviousSigning.variable());
    blanks.set("name", runtime.text(&tool.name));
    blanks.set("description", runtime.text(toolset.model_description(tool)));
    blanks.set("permission", runtime.literal(&json!(tool.permission)));
    blanks.set("schema", runtime.literal(&schema));
    let mut findings = Vec::from_iter(checks::choose(&schema, runtime, &mut blanks));
    let signs = toolset.secret_kind(Some(tool)) == Some(SecretKind::Signing);
    if let Some(recipe) = toolset.rules().recipe(toolset).filter(|_| signs) {
        signature::describe(&recipe, runtime, &mut blanks)?;
        findings.extend(recipe.assumed.then(|| message!("proof-handler-assumed").warning()));
    }
    if let Some(id) = profile.ids.iter().find(|id| id.tenant) {
        blanks.set("tenant", runtime.text(&toolset.id(id)));
        findings.push(message!("proof-handler-tenant", id = id.key, variable = id.key.to_uppercase()).note());
    }
    if profile.has(Field::App) && !tool.app.resource_uri.is_empty() {
        findings.push(message!("proof-handler-no-app").note());
    }
    findings.sort_by_key(|finding| finding.severity);
    let code = blanks.fill(own[runtime as usize]) + &blanks.fill(COMMON[runtime as usize]);
    Ok(Handler { file_name, command, code, findings })
}
