//! Variables in a piece of work. Whatever sends or shows a request takes its definitions from [`Source::at`].

use std::{borrow::Cow, sync::Arc};

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;
use tooldesk_core::{
    Finding, Result,
    cases::{CaseCapture, sent_as_credentials},
    credentials::{CredentialReason, recognise},
    json::JsonText,
    message,
    model::{Destination, HttpPlace, Secret, Tool, Toolset},
    variables::{self, Expanded, ExpansionNotes, Given, Scope, VariableSetBy},
};
use ts_rs::TS;

use crate::{OpenTool, Source, calls::CallTarget};

#[derive(Clone, Default)]
pub(crate) struct Values {
    given: Arc<Given>,
    at: Option<Arc<At>>,
}

/// A source's settings at one destination.
struct At {
    /// Its place among the toolset's.
    environment: Option<usize>,
    /// Absent where they are as they are written.
    toolset: Option<Toolset>,
}

/// A name that a field can use.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct VariableInScope {
    pub name: String,
    /// Absent where a case has yet to capture it, or only other environments have it.
    pub value: Option<JsonText>,
    pub set_by: Option<VariableSetBy>,
    /// Its environment, or each `tool / case` that captures it. Where nothing sets it, the environments that would.
    pub from: Vec<String>,
}

impl Source {
    fn with_values(&self, values: Values) -> Self {
        Self { store: self.store.clone(), values }
    }

    pub(crate) fn given(&self) -> &Arc<Given> {
        &self.values.given
    }

    pub(crate) fn with_given(&self, given: Arc<Given>) -> Self {
        self.with_values(Values { given, at: None })
    }

    /// With the values of `--var`, as they were typed.
    pub fn with_options(&self, options: IndexMap<String, String>) -> Self {
        self.with_given(Arc::new(Given { options, ..Given::clone(self.given()) }))
    }

    /// For one case: what earlier ones captured, and the names that it is to capture itself.
    pub fn with_captured(&self, captured: IndexMap<String, Value>, awaited: IndexSet<String>) -> Self {
        self.with_given(Arc::new(Given { options: self.given().options.clone(), captured, awaited }))
    }

    pub fn scope(&self, destination: &Destination) -> Result<Scope<'_>> {
        let environment = match destination {
            Destination::Environment { id, name } => Some(self.environment(id, name)?),
            _ => None,
        };
        Ok(Scope::new(self.written(), environment).with(self.given()))
    }

    /// For work that has no destination.
    pub fn scope_anywhere(&self) -> Scope<'_> {
        Scope::anywhere(self.written()).with(self.given())
    }

    /// The source whose settings and tools have their values for this destination.
    pub fn at(&self, destination: &Destination) -> Result<Self> {
        Ok(self.at_for(destination, None)?.value)
    }

    /// The same for a request of the toolset's own, which fails if a value cannot stand in its place.
    pub(crate) fn ready_at(&self, destination: &Destination) -> Result<Expanded<Self>> {
        let source = self.at_for(destination, None)?;
        source.notes.check()?;
        source.value.check_host(None, destination).map(|()| source)
    }

    fn at_for(&self, destination: &Destination, tool: Option<&Tool>) -> Result<Expanded<Self>> {
        let Expanded { value, notes } = self.scope(destination)?.settings(tool);
        let environment = self.written().environments.iter().position(|it| destination.is(it));
        let toolset = if let Cow::Owned(toolset) = value { Some(toolset) } else { None };
        let at = Some(Arc::new(At { environment, toolset }));
        Ok(Expanded { value: self.with_values(Values { given: self.given().clone(), at }), notes })
    }

    fn check_host(&self, tool: Option<&Tool>, destination: &Destination) -> Result<()> {
        if self.toolset().has_program() { Ok(()) } else { variables::check_host(&self.url(tool, destination)?) }
    }

    pub(crate) fn is_expanded(&self) -> bool {
        self.values.at.is_some()
    }

    pub(crate) fn expanded_toolset(&self) -> Option<&Toolset> {
        self.values.at.as_ref()?.toolset.as_ref()
    }

    /// A tool as it is written, made to go with this source's settings. Its cases stay as they are.
    pub(crate) fn expand(&self, mut open: OpenTool) -> Expanded<OpenTool> {
        let Some(at) = &self.values.at else { return Expanded { value: open, notes: ExpansionNotes::default() } };
        let environment = at.environment.map(|index| &self.written().environments[index]);
        let Expanded { value, notes } = Scope::new(self.written(), environment).with(self.given()).tool(open.tool());
        if let Cow::Owned(tool) = value {
            open.entry.tool = tool;
        }
        Expanded { value: open, notes }
    }

    /// Each name that a case captures, with the names of the tools and cases that do.
    fn capturers(&self) -> Result<IndexMap<String, Vec<String>>> {
        let mut all = IndexMap::<_, Vec<_>>::new();
        for CaseCapture { name, tool, case } in self.captures()? {
            all.entry(name).or_default().push(format!("{tool} / {case}"));
        }
        Ok(all)
    }

    /// A warning for each name in these notes that no variable and no capture gives a value. Each has its tool, if any.
    pub fn undefined_names(&self, notes: &[(Option<&str>, ExpansionNotes)]) -> Result<Vec<Finding>> {
        if notes.iter().all(|(_, notes)| notes.undefined().is_empty()) {
            return Ok(Vec::new());
        }
        let (captured, mut findings) = (self.capturers()?.into_keys().collect(), Vec::new());
        for (tool, notes) in notes {
            let warnings = notes.warnings(self.written(), &captured).into_iter();
            findings.extend(warnings.map(|it| Finding { tool: tool.map(str::to_owned), ..it }));
        }
        Ok(findings)
    }

    /// A warning for each `--var` that nothing uses, which is most likely mistyped.
    pub fn unused_options(&self) -> Result<Vec<Finding>> {
        let (scope, mut unused) = (self.scope_anywhere(), Vec::from_iter(self.given().options.keys()));
        let (written, in_settings) = (Scope::anywhere(self.written()), scope.all_settings().notes);
        let addresses = self.written().environments.iter().filter_map(|it| it.address());
        let in_addresses: IndexSet<_> = addresses.flat_map(variables::references).map(|it| it.name).collect();
        unused.retain(|name| written.get(name).is_none() && !in_addresses.contains(name.as_str()));
        unused.retain(|name| !in_settings.names().contains(name.as_str()));
        for open in if unused.is_empty() { Vec::new() } else { self.tools()? } {
            let notes = scope.notes_of(open.tool(), &open.entry.cases);
            unused.retain(|name| !notes.names().contains(name.as_str()));
        }
        Ok(unused.into_iter().map(|name| message!("variable-option-unused", name = name).warning()).collect())
    }

    /// `unsaved` is the settings as they stand in their form.
    pub fn variables(
        &self,
        unsaved: Option<&Toolset>,
        destination: &Destination,
        in_case: bool,
    ) -> Result<Vec<VariableInScope>> {
        let toolset = unsaved.unwrap_or(self.written());
        // While its environment is gone the fields still work. The picker says that it is gone.
        let environment = toolset.environments.iter().find(|it| destination.is(it));
        let (scope, captures) = (Scope::new(toolset, environment), self.capturers()?);
        let captured = captures.keys().map(String::as_str);
        let names: IndexSet<_> =
            scope.names().into_iter().chain(captured).chain(Scope::anywhere(toolset).names()).collect();
        let in_scope = |name: &str| {
            let variable = scope.get(name).filter(|_| !(in_case && captures.contains_key(name)));
            let definers = toolset.environments.iter().filter(|it| it.variables.contains_key(name));
            let (set_by, from) = match (variable.as_ref().map(|it| it.set_by), captures.get(name)) {
                (None, Some(cases)) => (Some(VariableSetBy::Capture), cases.clone()),
                (None, None) => (None, definers.map(|it| it.name.clone()).collect()),
                (set_by @ Some(VariableSetBy::Environment), _) => {
                    (set_by, Vec::from_iter(environment.map(|it| it.name.clone())))
                }
                (set_by, _) => (set_by, Vec::new()),
            };
            VariableInScope {
                name: name.to_owned(),
                value: variable.map(|it| JsonText::compact(&it.value)),
                set_by,
                from,
            }
        };
        Ok(names.into_iter().filter(|name| variables::is_name(name)).map(in_scope).collect())
    }
}

impl CallTarget {
    /// The values of `--var` that its calls send as credentials, or that are named or look like one.
    pub(crate) fn secret_options(&self) -> Vec<Secret> {
        let options = &self.source.given().options;
        if options.is_empty() {
            return Vec::new();
        }
        let sent = sent_as_credentials(self.source.written(), self.tools.iter().map(OpenTool::tool));
        // An id looks random too.
        let is_credential = |name: &str, text: &str| {
            sent.contains(name)
                || recognise(HttpPlace::Body, name, text).is_some_and(|it| it != CredentialReason::Random)
        };
        let secret = options.iter().filter(|(name, text)| !text.trim().is_empty() && is_credential(name, text));
        secret.map(|(_, text)| text.as_str().into()).collect()
    }

    /// With values in its definitions. It is expanded only once, so a value is never read for names.
    pub(crate) fn expanded(self) -> Result<Expanded<Self>> {
        if self.source.is_expanded() {
            return Ok(Expanded { value: self, notes: ExpansionNotes::default() });
        }
        let Expanded { value: source, mut notes } =
            self.source.at_for(&self.destination, self.tools.first().map(OpenTool::tool))?;
        let mut tools = Vec::new();
        for tool in self.tools.into_iter().map(|open| source.expand(open)) {
            notes.append(tool.notes);
            tools.push(tool.value);
        }
        Ok(Expanded { value: Self { source, tools, ..self }, notes })
    }

    /// The same for a call, which fails if a value cannot stand in its place.
    pub(crate) fn ready(self) -> Result<Expanded<Self>> {
        let target = self.expanded()?;
        target.notes.check()?;
        let Self { source, tools, destination, .. } = &target.value;
        source.check_host(tools.first().map(OpenTool::tool), destination)?;
        Ok(target)
    }
}
