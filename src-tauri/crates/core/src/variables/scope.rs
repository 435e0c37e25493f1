//! Which value a name has.

use std::{collections::BTreeMap, sync::LazyLock};

use indexmap::{IndexMap, IndexSet};
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{ExpansionNotes, typed};
use crate::{
    Result,
    json::JsonText,
    message,
    model::{Environment, Run, Toolset},
    wire::HIDDEN,
};

/// What one piece of work adds to the toolset's variables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Given {
    /// `--var`, as it was typed.
    pub options: IndexMap<String, String>,
    /// From replies, so they have no say in where a call goes.
    pub captured: IndexMap<String, Value>,
    /// What this very call is to capture. A fixed value that names one with no value yet is not sent.
    pub awaited: IndexSet<String>,
}

impl Given {
    /// For [`Run::captured`]. `names` are those of the call's request.
    pub fn captured_for(&self, names: &ExpansionNotes) -> BTreeMap<String, Option<JsonText>> {
        let used = self.captured.iter().filter(|(name, _)| names.names().contains(name.as_str()));
        let values = used.map(|(name, value)| (name.clone(), Some(JsonText::compact(value))));
        values.chain(self.awaited.iter().map(|name| (name.clone(), None))).collect()
    }

    /// What a past run was made with, under these `options`. It fails where history has hidden a value.
    pub fn of_run(run: &Run, options: IndexMap<String, String>) -> Result<Self> {
        let mut given = Self { options: run.variables.clone().into_iter().chain(options).collect(), ..Self::default() };
        if let Some((name, _)) = given.options.iter().find(|(_, text)| text.contains(HIDDEN)) {
            return Err(message!("variable-option-masked", name = name).into());
        }
        for (name, value) in run.captured.iter().filter(|(name, _)| !given.options.contains_key(*name)) {
            match value {
                Some(text) if text.0.contains(HIDDEN) => {
                    return Err(message!("variable-capture-masked", name = name).into());
                }
                Some(text) => _ = given.captured.insert(name.clone(), text.parse()?),
                None => _ = given.awaited.insert(name.clone()),
            }
        }
        Ok(given)
    }
}

/// In the order in which they win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum VariableSetBy {
    Option,
    Capture,
    Environment,
    Toolset,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub value: Value,
    pub set_by: VariableSetBy,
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
            Some(value) => Some(Variable { value: value.clone(), set_by: VariableSetBy::Capture }),
            None => self.users_own(name),
        }
    }

    /// As [`Self::get`], less what replies supplied.
    pub(super) fn users_own(&self, name: &str) -> Option<Variable> {
        let written = |(set_by, all): (VariableSetBy, &IndexMap<String, JsonText>)| {
            Some(Variable { value: value_of(all.get(name)?).ok()?, set_by })
        };
        let Some(text) = self.given.options.get(name) else { return self.layers().find_map(written) };
        let like = Self { lenders: &self.toolset.environments, ..*self }.layers().find_map(written);
        Some(Variable { value: typed(text, like.as_ref().map(|it| &it.value)), set_by: VariableSetBy::Option })
    }

    fn layers(&self) -> impl Iterator<Item = (VariableSetBy, &'a IndexMap<String, JsonText>)> + use<'a> {
        let of = |environment: &'a Environment| (VariableSetBy::Environment, &environment.variables);
        let own = self.environment.map(of).into_iter().chain([(VariableSetBy::Toolset, &self.toolset.variables)]);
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
pub(super) fn value_of(text: &JsonText) -> Result<Value> {
    if text.0.trim().is_empty() { Ok("".into()) } else { text.parse() }
}
