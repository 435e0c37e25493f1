//! The names of a tool's arguments.

use serde_json::Value;

use super::pass::{Pass, SchemaRewrite};
use crate::{
    Basis,
    json::pointer_to,
    message,
    names::{self, Rule},
    schema::list,
};

/// An argument that `rule` refuses gets the name that every vendor takes.
pub(super) fn check(pass: &mut Pass<'_>, basis: Basis, rule: Rule, schema: &mut Value) {
    let Some(Value::Object(properties)) = schema.get("properties") else { return };
    let mut renames = names::portable_arguments(properties.keys().map(String::as_str));
    renames.retain(|old, _| rule.problem(old).is_some());
    let can_rename = renames.len() <= list::MOST_RENAMES;
    renames.retain(|old, new| {
        let (target, letters) = (pass.target.label(), format!("A-Z a-z 0-9 {}", rule.letters.punctuation));
        let (limit, start) = (rule.letters.longest, rule.letter_first);
        let problem = message!(
            "lint-argument-name",
            target = target,
            name = old,
            limit = limit,
            letters = letters,
            start = start
        );
        let problem = problem.error().at(pointer_to("/properties", old)).per(basis);
        if !can_rename {
            pass.report(problem);
            return false;
        }
        pass.mends(problem, SchemaRewrite::lossy(message!("lint-fix-argument-name", old = old, new = new)))
    });
    list::rename_arguments(schema, &renames);
}
