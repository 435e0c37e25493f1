use std::collections::HashSet;

use serde_json::json;
use tooldesk_core::{
    Finding, Message, Result, message,
    model::{SecretKind, SecretOwner},
};
use tooldesk_engine::{
    OpenTool, Source,
    editing::{SecretEdit, UnusedSecret, generate_secret},
};

use super::vault::read_hidden;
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
    /// Several where tools know one name by different ids, as after a rename.
    fn kinds(&self, source: &Source, open: Option<&OpenTool>) -> Result<Vec<SecretKind>> {
        let (toolset, tool) = (source.toolset(), open.map(OpenTool::tool));
        let Some(wanted) = &self.private else { return Ok(Vec::from_iter(toolset.secret_kind(tool))) };
        let tools = open.map_or_else(|| source.tools(), |open| Ok(vec![open.clone()]))?;
        let values = tools.iter().map(OpenTool::tool).flat_map(|tool| {
            let instance = tool.instances.iter().find(|known| self.instance.as_ref().is_none_or(|id| *id == known.id));
            let values = toolset.protected_values(Some(tool), instance).into_iter();
            values.filter(|value| tool.protected().any(|own| own.kind == value.kind))
        });
        // The toolset's own values have no secret for one tool.
        let values = toolset.protected().filter(|_| open.is_none() || self.env.is_some()).chain(values);
        let (named, others): (Vec<_>, Vec<_>) = values.partition(|value| value.name == wanted);
        let first_instance = named.first().and_then(|value| value.instance);
        let kinds: HashSet<_> =
            named.into_iter().filter(|it| it.instance == first_instance).map(|it| it.kind).collect();
        match others.iter().find(|other| kinds.contains(&other.kind)) {
            Some(other) => Err(message!("cli-private-shared", key = wanted, other = other.name).into()),
            None => Ok(kinds.into_iter().collect()),
        }
    }

    fn none_found(&self) -> Message {
        self.private.as_ref().map_or(message!("cli-no-auth"), |key| message!("cli-no-such-private", key = key))
    }
}

pub async fn run(args: Args, context: &Context) -> Result<Exit> {
    let (Action::Set { which, .. } | Action::Remove(which) | Action::EndRotation(which)) = &args.action;
    if matches!(args.action, Action::EndRotation(_)) && which.private.is_some() {
        return Err(message!("formats-cli-private-rotation").into());
    }
    let (source, tool) = FileArg::default().toolset_or_tool(context, Some(&which.owner))?;
    let id = source.id().expect("no file was named");
    let tool_id = tool.as_ref().and_then(|tool| tool.id);
    let is_removal = matches!(args.action, Action::Remove(_));
    let unused = if is_removal { context.desk.unused_secrets(id, tool_id)? } else { Vec::new() };
    let owner = match (&which.env, tool_id) {
        (Some(_), Some(_)) if which.private.is_none() => return Err(message!("cli-environment-secret-shared").into()),
        (Some(name), _) => {
            let gone = SecretOwner::Environment { id: name.clone() };
            match source.environment_named(name) {
                Err(_) if unused.iter().any(|secret| secret.slot.owner == gone) => gone,
                found => SecretOwner::Environment { id: found?.id.clone() },
            }
        }
        (None, Some(id)) => SecretOwner::Tool { id },
        (None, None) => SecretOwner::Toolset,
    };
    let mut kinds = which.kinds(&source, tool.as_ref())?;
    if kinds.is_empty() {
        let is_meant = |secret: &UnusedSecret| secret.slot.owner == owner && secret.name == which.private;
        kinds.extend(unused.into_iter().filter(is_meant).map(|secret| secret.slot.kind));
    }
    if kinds.is_empty() {
        return Err(which.none_found().into());
    }
    let generated = matches!(args.action, Action::Set { generate: true, .. }).then(generate_secret);
    let (mut kinds, value, done) = match args.action {
        Action::Set { .. } => {
            let value = generated
                .as_deref()
                .map_or_else(|| read_hidden(context, &message!("cli-secret-prompt")), |text| Ok(text.into()))?;
            (kinds, Some(value), message!("cli-secret-set"))
        }
        Action::Remove(_) => (kinds, None, message!("cli-secret-removed")),
        Action::EndRotation(_) => (vec![SecretKind::PreviousSigning], None, message!("cli-rotation-ended")),
    };
    let set = context.desk.secret_slots(id)?;
    kinds.retain(|kind| value.is_some() || set.iter().any(|slot| (&slot.owner, &slot.kind) == (&owner, kind)));
    if kinds.is_empty() {
        return Err(message!("cli-secret-not-set").into());
    }
    let edits = kinds.into_iter().map(|kind| SecretEdit { owner: Some(owner.clone()), kind, value: value.clone() });
    let out = context.out;
    let print = |findings: &[Finding]| {
        generated.iter().for_each(|text| out.line(text));
        out.result(&json!({"ok": true, "generated": generated, "findings": findings}));
    };
    // A generated secret is shown only once, so it is stored only if that has worked.
    let findings = context.desk.change_secrets_if(id, edits.collect(), |findings| match generated {
        Some(_) => {
            print(findings);
            out.check_handed_over()
        }
        None => Ok(()),
    })?;
    out.note(&done);
    out.findings(&findings);
    if generated.is_none() {
        print(&findings);
    }
    Ok(Exit::Success)
}
