//! What is wrong with a case before it is sent.

use serde_json::Value;

use super::CasePlan;
use crate::{
    Finding, Message, Problem, Result,
    json::{self, JsonText},
    message,
    model::{Case, ToolEntry},
    schema::{Validator, meant_keyword, walk},
    variables::{Scope, name_problem, references},
};

impl Case {
    /// Refuses a case that no reply could meet, or that cannot be sent.
    pub fn check(&self) -> Result<()> {
        let in_field = |message: Message, field: &str| Problem::from(message).in_field(field);
        self.arguments.parse_object().map_err(|error| error.in_field("arguments"))?;
        if let Some(status) = self.expect.status.filter(|status| !(100..600).contains(status)) {
            return Err(in_field(message!("proof-case-status", status = status), "expect.status"));
        }
        for (pointer, value) in &self.expect.json {
            pointer_problem(pointer).map_or(Ok(()), |problem| Err(in_field(problem, "expect.json")))?;
            match value.parse() {
                Ok(_) if !value.as_str().trim().is_empty() => {}
                // Most often the quotes were left off a text, and that advice would not mend an object or a list.
                Err(error) if value.as_str().trim_start().starts_with(['{', '[']) => {
                    return Err(error.in_field("expect.json"));
                }
                _ => return Err(in_field(message!("proof-case-value", pointer = pointer), "expect.json")),
            }
        }
        self.expect.schema.iter().try_for_each(check_schema).map_err(|error| error.in_field("expect.schema"))?;
        let of_capture = |(name, pointer): (&String, &String)| name_problem(name).or_else(|| pointer_problem(pointer));
        self.capture.iter().find_map(of_capture).map_or(Ok(()), |problem| Err(in_field(problem, "capture")))
    }

    /// The same, with an error that points at this case of this tool.
    pub fn check_at(&self, tool: &str, index: usize) -> Result<()> {
        self.check().map_err(|error| {
            let inside = match error.field.as_deref() {
                Some("expect.schema") => format!("/expect/schema{}", error.pointer.as_deref().unwrap_or_default()),
                _ => String::new(),
            };
            error.at(pointer_to_case(tool, index) + &inside)
        })
    }
}

fn pointer_to_case(tool: &str, index: usize) -> String {
    json::pointer_of([tool, "cases", &index.to_string()])
}

fn pointer_problem(pointer: &str) -> Option<Message> {
    (!pointer.is_empty() && !pointer.starts_with('/')).then(|| message!("proof-case-pointer", pointer = pointer))
}

fn check_schema(text: &JsonText) -> Result<()> {
    let mut schema = text.parse()?;
    if text.0.contains("{{") {
        drop_names(&mut schema);
    }
    Validator::new(&schema).map(drop)
}

/// What has a name is known only in a run, and is checked then.
fn drop_names(value: &mut Value) {
    let has_name = |value: &Value| value.as_str().is_some_and(|text| references(text).next().is_some());
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !has_name(member));
            members.values_mut().for_each(drop_names);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_names),
        _ => {}
    }
}

/// What would stop a run of the cases of `tools`, and slips in their schemas. `others` are the rest of the tools that capture.
pub fn findings(scope: Scope, tools: &[&ToolEntry], others: &[&ToolEntry]) -> Vec<Finding> {
    let own = tools.iter().flat_map(|entry| {
        entry.cases.iter().enumerate().filter_map(|(index, case)| case.check_at(&entry.tool.name, index).err())
    });
    let plan = CasePlan::new(scope, &[others, tools].concat(), |tool, _| tool >= others.len());
    let errors = own.chain(plan.problems).map(|error| Finding { field: None, ..error.into() });
    errors.chain(tools.iter().flat_map(|entry| slips(entry))).collect()
}

/// A misspelt keyword checks nothing, so its case would always pass.
fn slips(entry: &ToolEntry) -> Vec<Finding> {
    let mut found = Vec::new();
    for (index, case) in entry.cases.iter().enumerate() {
        let Some(Ok(schema)) = case.expect.schema.as_ref().map(JsonText::parse) else { continue };
        walk(&schema, |place, keywords| {
            found.extend(keywords.keys().filter_map(|keyword| {
                let slip = message!("lint-keyword-slip", keyword = keyword, meant = meant_keyword(keyword)?);
                let at =
                    format!("{}/expect/schema{}", pointer_to_case(&entry.tool.name, index), place.pointer_to(keyword));
                Some(slip.warning().at(at))
            }));
        });
    }
    found
}
