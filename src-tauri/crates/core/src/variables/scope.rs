//! Which value a name has.

use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::typed;
use crate::{
    json::JsonText,
    model::{Environment, Toolset},
};

/// What one piece of work adds to the toolset's variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Given {
    /// `--var`, as it was typed.
    pub options: IndexMap<String, String>,
    /// From replies, so they have no say in where a call goes.
    pub captured: IndexMap<String, Value>,
    /// What this very call is to capture. A fixed value that names one is not sent.
    pub awaited: IndexSet<String>,
}

/// In the order in which they win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "VariableSetBy")]
pub enum SetBy {
    Option,
    Capture,
    Environment,
    Toolset,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub value: Value,
    pub set_by: SetBy,
}

/// A toolset as it is written, at one environment or none.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub(super) toolset: &'a Toolset,
    pub(super) environment: Option<&'a Environment>,
    pub(super) given: &'a Given,
    /// They lend a value to a name that has no other.
    lenders: &'a [Environment],
}

impl<'a> Scope<'a> {
    pub fn new(toolset: &'a Toolset, environment: Option<&'a Environment>) -> Self {
        static NOTHING: LazyLock<Given> = LazyLock::new(Given::default);
        Self { toolset, environment, given: &NOTHING, lenders: &[] }
    }

    pub fn toolset(&self) -> &'a Toolset {
        self.toolset
    }

    /// For work that has no environment, such as lint or an export: a name that only environments define has the first's value.
    pub fn anywhere(toolset: &'a Toolset) -> Self {
        Self { lenders: &toolset.environments, ..Self::new(toolset, None) }
    }

    pub fn with(self, given: &'a Given) -> Self {
        Self { given, ..self }
    }

    pub fn get(&self, name: &str) -> Option<Variable> {
        match self.given.captured.get(name).filter(|_| !self.given.options.contains_key(name)) {
            Some(value) => Some(Variable { value: value.clone(), set_by: SetBy::Capture }),
            None => self.users_own(name),
        }
    }

    /// As [`Self::get`], less what replies supplied.
    pub(super) fn users_own(&self, name: &str) -> Option<Variable> {
        let written = |(set_by, all): (SetBy, &IndexMap<String, JsonText>)| {
            Some(Variable { value: value_of(all.get(name)?).ok()?, set_by })
        };
        let Some(text) = self.given.options.get(name) else { return self.layers().find_map(written) };
        let like = Self { lenders: &self.toolset.environments, ..*self }.layers().find_map(written);
        Some(Variable { value: typed(text, like.as_ref().map(|it| &it.value)), set_by: SetBy::Option })
    }

    fn layers(&self) -> impl Iterator<Item = (SetBy, &'a IndexMap<String, JsonText>)> + use<'a> {
        let of = |environment: &'a Environment| (SetBy::Environment, &environment.variables);
        let own = self.environment.map(of).into_iter().chain([(SetBy::Toolset, &self.toolset.variables)]);
        own.chain(self.lenders.iter().map(of))
    }

    /// The toolset with the values of `--var` among its variables, for checks that take only a toolset.
    pub fn with_options_written(&self) -> Toolset {
        let mut toolset = self.toolset.clone();
        for (name, variable) in self.given.options.keys().filter_map(|name| Some((name, self.get(name)?))) {
            toolset.variables.insert(name.clone(), JsonText::compact(&variable.value));
        }
        toolset
    }

    /// Each name that has a value.
    pub fn names(&self) -> IndexSet<&'a str> {
        let given = self.given.options.keys().chain(self.given.captured.keys());
        given.chain(self.layers().flat_map(|(_, all)| all.keys())).map(String::as_str).collect()
    }
}

/// Unlike other JSON of the user's, a blank one is not `{}`.
pub(super) fn value_of(text: &JsonText) -> crate::Result<Value> {
    if text.0.trim().is_empty() { Ok("".into()) } else { text.parse() }
}
