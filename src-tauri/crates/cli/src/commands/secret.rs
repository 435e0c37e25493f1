use std::path::Path;

use serde_json::json;
use tooldesk_core::{
    Result, json, message,
    model::{Secret, SecretKind, SecretOwner, SecretSlot},
};
use tooldesk_engine::{
    OpenTool, Source,
    editing::{SecretEdit, generate_secret},
};

use crate::{Exit, context::Context, select::FileArg};

const EXAMPLES: &str = "Examples:
  tooldesk secret set shop/lookup_order             prompts, and does not echo
  pass show shop | tooldesk secret set shop --env local
  tooldesk secret set shop --generate               prints the new secret, once
  tooldesk secret set shop/find_customer --private access_token --instance main-store
  tooldesk secret end-rotation shop";

/// Set or remove a signing secret, API key or protected value
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Read the value from standard input, or prompt for it
    Set {
        #[command(flatten)]
        which: Which,
        /// Make a random value and print it
        #[arg(long)]
        generate: bool,
    },
    /// Remove the value
    Remove(Which),
    /// Forget the signing secret that the current one replaced
    EndRotation(Which),
}

#[derive(clap::Args)]
struct Which {
    #[arg(value_name = "TOOLSET[/TOOL]")]
    owner: String,
    /// The environment's own value, which wins over the tool's and the toolset's
    #[arg(long, value_name = "NAME")]
    env: Option<String>,
    /// A protected value instead of the secret
    #[arg(long, value_name = "KEY")]
    private: Option<String>,
    /// The instance that the protected value belongs to [default: the first]
    #[arg(long, value_name = "ID", requires = "private")]
    instance: Option<String>,
}

impl Which {
    fn kind(&self, source: &Source, open: Option<&OpenTool>) -> Result<SecretKind> {
        let (toolset, tool) = (source.toolset(), open.map(OpenTool::tool));
        let Some(wanted) = &self.private else { return Ok(toolset.secret_kind(tool).ok_or(message!("cli-no-auth"))?) };
        let tools = open.map_or_else(|| source.tools(), |open| Ok(vec![open.clone()]))?;
        let mut kinds = tools.iter().map(OpenTool::tool).flat_map(|tool| {
            let instance = tool.instances.iter().find(|known| self.instance.as_ref().is_none_or(|id| *id == known.id));
            toolset.protected_kinds(tool, instance)
        });
        let found = kinds.find(|kind| matches!(kind, SecretKind::Protected { key, .. } if key == wanted));
        Ok(found.ok_or(message!("cli-no-such-private", key = wanted))?)
    }
}

fn read_value(context: &Context) -> Result<Secret> {
    if context.terminal.is_interactive() {
        return context.terminal.prompt_secret(&message!("cli-secret-prompt"));
    }
    Ok(json::decode(&Source::read_bytes(Path::new("-"))?).into_owned().into())
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (Action::Set { which, .. } | Action::Remove(which) | Action::EndRotation(which)) = &args.action;
    let (source, tool) = FileArg { file: None }.toolset_or_tool(context, Some(&which.owner))?;
    let Source::Vault { id, .. } = source else { unreachable!("no file was named") };
    let owner = match (&which.env, tool.as_ref().and_then(|tool| tool.id)) {
        (Some(_), Some(_)) if which.private.is_none() => return Err(message!("cli-environment-secret-shared").into()),
        (Some(name), _) => SecretOwner::Environment { name: name.clone() },
        (None, Some(id)) => SecretOwner::Tool { id },
        (None, None) => SecretOwner::Toolset,
    };
    let kind = which.kind(&source, tool.as_ref())?;
    let generated = matches!(args.action, Action::Set { generate: true, .. }).then(generate_secret);
    let (kind, value, done) = match args.action {
        Action::Set { .. } => {
            let value = generated.as_deref().map_or_else(|| read_value(context), |text| Ok(text.into()))?;
            (kind, Some(value), message!("cli-secret-set"))
        }
        Action::Remove(_) => (kind, None, message!("cli-secret-removed")),
        Action::EndRotation(_) => (SecretKind::PreviousSigning, None, message!("cli-rotation-ended")),
    };
    let slot = SecretSlot { owner, kind };
    if value.is_none() && context.vault()?.secrets(id)?.iter().all(|info| info.slot != slot) {
        return Err(message!("cli-secret-not-set").into());
    }
    let SecretSlot { owner, kind } = slot;
    let findings = context.desk.change_secrets(id, vec![SecretEdit { owner: Some(owner), kind, value }])?;
    context.out.note(&done);
    context.out.findings(&findings);
    generated.iter().for_each(|text| context.out.line(text));
    context.out.result(&json!({"ok": true, "generated": generated, "findings": findings}));
    Ok(Exit::Success)
}
