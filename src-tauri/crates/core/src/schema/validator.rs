use std::{borrow::Cow, panic, thread};

use jsonschema::{Draft, PatternOptions};
use serde_json::Value;

use super::{Breach, FIELD, graph::Graph, rewrite::Keywords, violations, walk::changed_where};
use crate::{Finding, Problem, Result, json, message};

pub(super) const MOST_VIOLATIONS: usize = 100;
/// Only patterns with look-around or back-references backtrack at all.
const MOST_BACKTRACKS: usize = 100_000;
const MOST_EXPLAINING_STEPS: usize = 500_000;
/// How many nested subschemas any thread's stack has room for, and a generous size for each.
const LEVELS_ON_ANY_STACK: usize = 64;
const STACK_PER_LEVEL: usize = 32 * 1024;

/// A compiled schema. `format` is an annotation, and a `$ref` never reads a file or the network.
pub struct Validator {
    compiled: jsonschema::Validator,
    graph: Graph,
}

impl Validator {
    /// The error says why the schema does not compile, and where.
    pub fn new(schema: &Value) -> Result<Self> {
        let schema = without_unknown_dialect(schema);
        let schema = &*super::with_nulls_allowed(&schema);
        let compile = || {
            let graph = Graph::new(schema, Draft::default().detect(schema))?;
            let compiled = options().build(&without_wide_shortcut(schema));
            let compiled = compiled.map_err(|error| violations::of_schema(&error, schema))?;
            Ok(Self { compiled, graph })
        };
        with_stack_for(4 * json::depth(schema), compile)
            .map_err(|finding: Finding| Problem::from(finding).in_field(FIELD))
    }

    /// Every reason why a schema does not compile, where [`Validator::new`] gives the first.
    pub fn problems(schema: &Value) -> Vec<Finding> {
        let Err(first) = Self::new(schema) else { return Vec::new() };
        let (schema, mut found) = (&*without_unknown_dialect(schema), vec![Finding::from(first)]);
        with_stack_for(4 * json::depth(schema), || {
            let Ok(metaschema) = jsonschema::meta::validator_for(schema) else { return };
            for error in metaschema.iter_errors(schema).take(MOST_VIOLATIONS) {
                let problem = violations::of_schema(&error, schema).in_field(FIELD);
                if found.iter().all(|known| known.pointer != problem.pointer) {
                    found.push(problem);
                }
            }
        });
        found
    }

    pub fn accepts(&self, value: &Value) -> bool {
        with_stack_for(self.levels(value), || self.compiled.is_valid(value))
    }

    /// What is wrong with these arguments, each at its pointer. A missing property is at its own pointer.
    pub fn violations(&self, arguments: &Value) -> Vec<Finding> {
        self.breaches(arguments).into_iter().map(|breach| breach.finding.in_field("arguments")).collect()
    }

    /// The same for any value, each with the rule that it breaks.
    pub fn breaches(&self, value: &Value) -> Vec<Breach> {
        if self.accepts(value) {
            return Vec::new();
        }
        let mut found = Vec::new();
        if self.graph.can_explain(value, MOST_EXPLAINING_STEPS) {
            with_stack_for(self.levels(value), || {
                let errors = self.compiled.iter_errors(value).take(MOST_VIOLATIONS);
                errors.for_each(|error| violations::describe(&error, &mut found));
            });
        }
        if found.is_empty() {
            found.push(Breach { finding: message!("schema-value-unexplained").error().at(""), rule: String::new() });
        }
        let mut distinct = Vec::<Breach>::new();
        for breach in found.into_iter().take(MOST_VIOLATIONS) {
            if distinct.iter().all(|known| known.finding != breach.finding) {
                distinct.push(breach);
            }
        }
        distinct
    }

    /// Runs work that recurses as validating `value` does.
    pub(super) fn with_stack<T: Send>(&self, value: &Value, work: impl FnOnce() -> T + Send) -> T {
        with_stack_for(self.levels(value), work)
    }

    fn levels(&self, value: &Value) -> usize {
        self.graph.longest_chain * (json::depth(value) + 1)
    }
}

pub(super) fn options<'a>() -> jsonschema::ValidationOptions<'a> {
    jsonschema::options()
        .offline()
        .should_validate_formats(false)
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(MOST_BACKTRACKS))
}

/// A `$schema` that names no draft would have to be fetched. Such a schema is read as 2020-12.
pub(super) fn without_unknown_dialect(schema: &Value) -> Cow<'_, Value> {
    match schema {
        Value::Object(keywords) if Draft::default().detect(schema) == Draft::Unknown => {
            let mut keywords = keywords.clone();
            keywords.shift_remove("$schema");
            Cow::Owned(Value::Object(keywords))
        }
        _ => Cow::Borrowed(schema),
    }
}

/// For a closed object the compiler seeks each property in `required`, which takes a minute for 100,000 of them. It
/// does not where there is `patternProperties`, and an empty one means nothing.
fn without_wide_shortcut(schema: &Value) -> Cow<'_, Value> {
    const WIDE: usize = 256;
    fn is_wide(keywords: &Keywords) -> bool {
        keywords.get("required").and_then(Value::as_array).is_some_and(|names| names.len() > WIDE)
    }
    changed_where(schema, is_wide, |keywords| {
        keywords.entry("patternProperties").or_insert_with(|| Keywords::new().into());
    })
}

/// The validator recurses once per subschema applied, so deep work gets a thread with a stack to match.
fn with_stack_for<T: Send>(levels: usize, work: impl FnOnce() -> T + Send) -> T {
    if levels <= LEVELS_ON_ANY_STACK {
        return work();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(levels * STACK_PER_LEVEL).spawn_scoped(scope, work);
        worker.expect("a thread can be started").join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}
