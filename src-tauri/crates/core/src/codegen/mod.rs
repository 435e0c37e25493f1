//! A complete handler for one tool, in a language's standard library alone.
//!
//! Each language has one template. What fills it is derived from the envelope, the recipe and the authentication, and
//! is code already: a user's text is in it only as a literal, and no value is read as a template.

mod auth;
mod checks;
mod expressions;
mod literal;
mod reply;
mod request;

use std::{collections::BTreeSet, sync::LazyLock};

use minijinja::{Environment, UndefinedBehavior, syntax::SyntaxConfig, value::Serde};
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use self::{auth::Verification, checks::Checks, expressions::Writer, reply::Reply, request::Request};
use crate::{
    Finding, Result, message,
    model::{Envelope, SecretKind, Tool, Toolset},
    platforms::{
        self, PlatformId, Setting, ToolField, http,
        webhook::{BodyTemplate, SignedTime, Unpublished},
    },
    schema::Validator,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Runtime {
    Node,
    Python,
}

impl Runtime {
    fn either<T>(self, node: T, python: T) -> T {
        if self == Self::Node { node } else { python }
    }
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

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().line_statement_prefix("%").keep_trailing_newline(true).build();
    environment.set_syntax(syntax.expect("the syntax is valid"));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    for (name, source) in [
        ("handler.mjs", include_str!("templates/handler.mjs.jinja")),
        ("handler.py", include_str!("templates/handler.py.jinja")),
        ("validator.mjs", include_str!("templates/validator.mjs.jinja")),
        ("validator.py", include_str!("templates/validator.py.jinja")),
    ] {
        environment.add_template(name, source).expect("the templates are valid");
    }
    environment
});

/// What a handler is made for.
struct Subject<'a> {
    toolset: &'a Toolset,
    tool: &'a Tool,
    envelope: Envelope,
    /// The envelope's body in each form that the platform may send.
    bodies: Vec<BodyTemplate>,
}

/// What the templates read.
#[derive(Serialize)]
struct Context {
    platform: &'static str,
    command: String,
    secret_variable: String,
    previous_variable: String,
    name: String,
    schema: String,
    checks: Checks,
    timeout_s: u32,
    connector: Option<Connector>,
    auth: Option<Verification>,
    request: Request,
    reply: Reply,
    /// The small functions that the expressions call.
    helpers: BTreeSet<&'static str>,
}

#[derive(Serialize)]
struct Connector {
    list_path: &'static str,
    call_path: &'static str,
    description: String,
    permission: String,
}

pub fn generate(toolset: &Toolset, tool: &Tool, runtime: Runtime) -> Result<Handler> {
    let (subject, profile) = (Subject::new(toolset, tool)?, toolset.platform.profile());
    let mut schema = platforms::input_schema(toolset, tool)?;
    Validator::new(&schema)?;
    if schema.get("type").is_none() {
        schema["type"] = "object".into();
    }
    let mut writer = Writer { runtime, helpers: BTreeSet::new() };
    let auth = subject.verification(&mut writer)?;
    let (file_name, program) = runtime.either(("handler.mjs", "node"), ("handler.py", "python3"));
    let secret_variable = SecretKind::Signing.variable();
    let with_secret = match auth {
        Some(Verification::Token { .. }) => format!("{secret_variable}=... INTROSPECTION_URL=... "),
        Some(_) => format!("{secret_variable}=... "),
        None => String::new(),
    };

    let context = Context {
        platform: if profile.settings.contains(&Setting::Envelope) { "webhook" } else { profile.label },
        command: format!("{with_secret}{program} {file_name}"),
        secret_variable,
        previous_variable: SecretKind::PreviousSigning.variable(),
        name: runtime.text(&tool.name),
        schema: runtime.literal(&schema),
        checks: checks::choose(&schema, runtime),
        timeout_s: if profile.lets_choose_timeout() { tool.execution.timeout_s } else { profile.timeout_s },
        connector: toolset.rules().connector().map(|connector| Connector {
            list_path: connector.list_path,
            call_path: connector.call_path,
            description: runtime.text(toolset.model_description(tool)),
            permission: runtime.literal(&json!(tool.permission)),
        }),
        auth,
        request: subject.request(&mut writer),
        reply: subject.reply(&mut writer)?,
        helpers: writer.helpers,
    };
    let code = TEMPLATES.get_template(file_name).and_then(|template| template.render(Serde(&context)));
    let findings = subject.findings(&context.checks);
    Ok(Handler { file_name, command: context.command, code: code.expect("the context suits the templates"), findings })
}

impl<'a> Subject<'a> {
    fn new(toolset: &'a Toolset, tool: &'a Tool) -> Result<Self> {
        let of_webhook = toolset.envelope_variants(Some(tool)).into_iter().map(|(_, envelope)| envelope);
        let envelopes: Vec<_> = of_webhook.chain(toolset.rules().connector().map(|it| it.envelope)).collect();
        let Some(envelope) = envelopes.first().cloned() else {
            let known = PlatformId::ALL.iter().filter(|it| it.has_handler_code()).map(|it| it.profile().label);
            let (platform, known) = (toolset.platform.profile().label, Vec::from_iter(known).join(", "));
            return Err(message!("proof-handler-platform", platform = platform, known = known).into());
        };
        let of_auth = http::auth_finding(toolset, &toolset.rules().auth(toolset, Some(tool)), "auth");
        let of_recipe = toolset.signing_recipe(Some(tool)).map(|recipe| recipe.findings()).unwrap_or_default();
        match toolset.envelope_findings().into_iter().chain(of_auth).chain(of_recipe).find(Finding::is_error) {
            Some(problem) => Err(problem.into()),
            None => Ok(Self {
                toolset,
                tool,
                envelope,
                bodies: envelopes.iter().map(BodyTemplate::of).collect::<Result<_>>()?,
            }),
        }
    }

    fn has_body(&self) -> bool {
        self.toolset.webhook().is_none_or(|webhook| webhook.has_body(self.tool))
    }

    fn findings(&self, checks: &Checks) -> Vec<Finding> {
        let Self { toolset, tool, .. } = *self;
        let recipe = toolset.signing_recipe(Some(tool));
        let signs = |part: &str| recipe.as_ref().map(|recipe| recipe.signed.contains(part));
        let has_app = toolset.platform.profile().has(ToolField::App) && !tool.app.resource_uri.is_empty();
        let leaves_arguments = signs("{body}").is_some_and(|signs_body| !signs_body || !self.has_body());
        let has_no_id = toolset.webhook().is_some() && !toolset.sends_call_id(tool);
        let of_tenant = toolset.tenant(tool).map(|id| {
            let note = message!("proof-handler-tenant", id = id.key, variable = id.key.to_uppercase()).note();
            note.in_field(format!("ids.{}", id.key))
        });
        let is_guessed = toolset.guess() == Some(Unpublished::SigningRule);
        let is_open = toolset.secret_kind(Some(tool)).is_none();
        let left_out = Some(&checks.left_out).filter(|keywords| !keywords.is_empty());
        let findings = [
            left_out.map(|keywords| message!("proof-handler-unchecked", keywords = keywords).warning()),
            is_guessed.then(|| message!("proof-handler-assumed").warning()),
            is_open.then(|| message!("proof-handler-open").warning().in_field("auth")),
            leaves_arguments.then(|| message!("proof-handler-arguments-unsigned").warning()),
            (toolset.clock(tool) == SignedTime::Unsigned).then(|| message!("proof-handler-time-unsigned").warning()),
            toolset.oauth(Some(tool)).map(|_| message!("oauth-handler-introspects").note()),
            of_tenant,
            (signs("{url}") == Some(true)).then(|| message!("proof-handler-public-url").note()),
            has_no_id.then(|| message!("proof-handler-no-call-id").note()),
            has_app.then(|| message!("proof-handler-no-app").note()),
        ];
        findings.into_iter().flatten().collect()
    }
}
