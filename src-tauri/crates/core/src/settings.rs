//! Settings that a call could not honour. One that is wrong stops the call. One that belongs to another platform is
//! kept for a change of platform, and the user is told that it does nothing here.

use crate::{
    Finding, Result, message,
    model::{Auth, Execution, HttpBinding, Mode, RetryPlan, SecretKind, Tool, Toolset},
    platforms::{PlatformId, Setting, ToolField},
    variables::Scope,
};

impl Toolset {
    /// What is wrong with the settings, and with those of `tools`, and which of them do nothing.
    pub fn setting_findings(&self, tools: &[&Tool]) -> Vec<Finding> {
        let of_fixed = Scope::anywhere(self).all_settings().value.fixed_findings();
        let mut findings =
            [self.envelope_findings(), self.recipe_findings(), of_fixed, self.variable_findings()].concat();
        let is_known = |key: &&String| PlatformId::ALL.iter().flat_map(|it| it.profile().ids).any(|id| id.key == *key);
        // The user's own envelope may have any ids.
        let has_own = self.envelope.is_some() || self.platform.profile().settings.contains(&Setting::Envelope);
        for key in self.ids.keys().filter(|key| !has_own && !is_known(key)) {
            let known: Vec<_> = self.platform.profile().ids.iter().map(|id| id.key).collect();
            let known = if known.is_empty() { "—".to_owned() } else { known.join(", ") };
            findings
                .push(message!("settings-id-unknown", key = key, known = known).error().in_field(format!("ids.{key}")));
        }
        findings.extend(self.idle_finding(self.idle_settings()));
        let signs = |tool: Option<&Tool>| self.secret_kind(tool) == Some(SecretKind::Signing);
        let has_idle_recipe = self.signing.is_some() && self.platform.profile().settings.contains(&Setting::Signing);
        if has_idle_recipe && !signs(None) && !tools.iter().any(|tool| signs(Some(tool))) {
            findings.push(message!("settings-recipe-idle").warning().in_field("signing"));
        }
        for tool in tools {
            let of_tool = timeout_problem(tool).into_iter().chain(self.idle_finding(self.idle_fields(tool)));
            findings.extend(of_tool.map(|finding| finding.for_tool(&tool.name)));
        }
        findings
    }

    /// About the user's own recipe, on a platform that takes one.
    pub fn recipe_findings(&self) -> Vec<Finding> {
        let own = self.signing.as_ref().filter(|_| self.platform.profile().settings.contains(&Setting::Signing));
        own.map(|recipe| recipe.findings()).unwrap_or_default()
    }

    /// Refuses a call that would not be what its settings say.
    pub fn check_call(&self, tool: &Tool) -> Result<()> {
        let signs = self.secret_kind(Some(tool)) == Some(SecretKind::Signing);
        let of_recipe = signs.then(|| self.recipe_findings()).into_iter().flatten();
        let mut problems = self.envelope_findings().into_iter().chain(of_recipe).chain(timeout_problem(tool));
        problems.find(Finding::is_error).map_or(Ok(()), |problem| Err(problem.into()))
    }

    /// Refuses calls that the platform would not put into one request.
    pub fn check_batch(&self, first: &Tool, other: &Tool) -> Result<()> {
        if !self.batches() {
            return Err(message!("call-no-batches", platform = self.platform.profile().label).into());
        }
        let has_async = self.platform.profile().has(ToolField::Async);
        let [one, another] =
            [first, other].map(|tool| (tool.url.trim(), has_async && tool.execution.mode == Mode::Background));
        if self.webhook().is_some() && one != another {
            Err(message!("call-batch-apart", first = first.name, other = other.name).into())
        } else if first.name != other.name && !self.names_tool_of_each_call() {
            Err(message!("call-batch-one-tool", first = first.name, other = other.name).into())
        } else {
            Ok(())
        }
    }

    /// Names what would shape this tool's request on another platform.
    pub fn idle_in_call(&self, tool: &Tool) -> Option<Finding> {
        let mut fields = [self.idle_settings(), self.idle_fields(tool)].concat();
        fields.retain(|field| {
            let shaping = [
                "auth",
                "fixed",
                "signing",
                "envelope",
                "http.",
                "execution.",
                "retries",
                "arguments_at_root",
                "instances",
                "reply",
            ];
            shaping.iter().any(|it| field.starts_with(it))
        });
        self.idle_finding(fields)
    }

    fn idle_finding(&self, fields: Vec<&str>) -> Option<Finding> {
        let idle = message!("settings-idle", platform = self.platform.profile().label, fields = fields.join(", "));
        Some(idle.warning().in_field(*fields.first()?))
    }

    fn idle_settings(&self) -> Vec<&'static str> {
        let lacks = |setting| !self.platform.profile().settings.contains(&setting);
        named([
            ("base_url", !self.base_url.is_empty() && lacks(Setting::BaseUrl)),
            ("command", !self.command.is_empty() && lacks(Setting::Command)),
            ("folder", !self.folder.is_empty() && lacks(Setting::Command)),
            ("dashboard_url", !self.dashboard_url.is_empty() && lacks(Setting::DashboardUrl)),
            ("auth", self.auth != Auth::None && !self.has_program() && self.rules().auth(self, None) != self.auth),
            ("fixed", !self.fixed.is_empty() && !self.platform.profile().has(ToolField::FixedValues)),
            ("signing", self.signing.is_some() && lacks(Setting::Signing)),
            ("envelope", self.envelope.is_some() && lacks(Setting::Envelope)),
            ("envelope_variant", !self.envelope_variant.is_empty() && self.platform.profile().variants.is_empty()),
            ("reserved_names", !self.reserved_names.is_empty() && lacks(Setting::ReservedNames)),
        ])
    }

    fn idle_fields(&self, tool: &Tool) -> Vec<&'static str> {
        let profile = self.platform.profile();
        let lacks = |field| !profile.has(field);
        let (http, usual, execution) = (&tool.http, HttpBinding::default(), tool.execution);
        let has_own_timeout = !profile.lets_choose_timeout() && execution.timeout_s != profile.timeout_s;
        let has_mode = !lacks(ToolField::Execution) || !lacks(ToolField::Async) && execution.mode == Mode::Background;
        let has_backoff = tool.retries != RetryPlan { count: tool.retries.count, ..RetryPlan::default() };
        named([
            ("url", !tool.url.is_empty() && lacks(ToolField::Url)),
            (
                "agent_description",
                !tool.agent_description.is_empty() && self.model_description(tool) != tool.agent_description,
            ),
            ("http.method", http.verb() != usual.method && lacks(ToolField::HttpBinding) && lacks(ToolField::Method)),
            ("http.body", http.body != usual.body && lacks(ToolField::HttpBinding)),
            ("http.arguments", !http.arguments.is_empty() && lacks(ToolField::HttpBinding)),
            ("http.auth", http.auth.is_some() && lacks(ToolField::HttpBinding)),
            ("http.fixed", !http.fixed.is_empty() && lacks(ToolField::FixedValues)),
            ("reply.keep", tool.reply.keep.is_some() && lacks(ToolField::Reply)),
            ("execution.mode", execution.mode != Mode::Instant && !has_mode),
            ("execution.retry", execution.retry != Execution::default().retry && lacks(ToolField::Execution)),
            ("execution.timeout_s", has_own_timeout),
            (
                "retries",
                tool.retries.count > 0 && (lacks(ToolField::RetryCount) || has_backoff && lacks(ToolField::Backoff)),
            ),
            ("arguments_at_root", tool.arguments_at_root && lacks(ToolField::ArgumentsAtRoot)),
            ("strict", tool.strict && lacks(ToolField::Strict)),
            ("configurable", tool.configurable && lacks(ToolField::Instances)),
            ("instances", !tool.instances.is_empty() && (lacks(ToolField::Instances) || !tool.configurable)),
            (
                "app.resource_uri",
                !tool.app.resource_uri.is_empty() && lacks(ToolField::App) && lacks(ToolField::DrupalPlugin),
            ),
            ("listed_name", !tool.listed_name.is_empty() && self.rules().wire_name(tool) != tool.listed_name),
        ])
    }
}

fn named<const COUNT: usize>(fields: [(&'static str, bool); COUNT]) -> Vec<&'static str> {
    fields.into_iter().filter(|(_, is_idle)| *is_idle).map(|(name, _)| name).collect()
}

fn timeout_problem(tool: &Tool) -> Option<Finding> {
    (tool.execution.timeout_s == 0).then(|| message!("formats-timeout-zero").error().in_field("execution.timeout_s"))
}
