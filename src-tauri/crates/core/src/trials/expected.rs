//! Expected arguments that would fail a trial whatever the model chose.

use crate::{
    Finding,
    json::pointer_key,
    message,
    model::{Tool, Toolset, Trial},
    platforms::input_schema,
    schema::{Refs, Shape, Validator},
};

/// Each that the model is not offered, or whose value the tool's schema refuses.
pub fn unfit_arguments(trial: &Trial, toolset: &Toolset, tool: &Tool) -> Vec<Finding> {
    let Some(arguments) = trial.expect.arguments.as_ref().and_then(|text| text.parse_object().ok()) else {
        return Vec::new();
    };
    let Ok(schema) = input_schema(toolset, tool) else { return Vec::new() };
    let refs = Refs::new(&schema);
    let root = Shape::new(&refs, [&schema]);
    // A schema that lists no parameter takes any.
    let lists_some = root.alternatives().iter().any(|shape| !shape.properties().is_empty());
    // A trial may name only some arguments, so only what is wrong inside one of those counts.
    let violations = Validator::new(&schema).map(|it| it.violations(&arguments.clone().into())).unwrap_or_default();
    let refused =
        Vec::from_iter(violations.iter().filter_map(|it| it.pointer.as_ref()?.split('/').nth(1)).map(pointer_key));
    let unfit = |name: &String| {
        let (trial, tool) = (trial.label(), &tool.name);
        if lists_some && !root.declares(std::slice::from_ref(name)) {
            return Some(message!("trial-argument-unknown", trial = trial, name = name, tool = tool));
        }
        refused.contains(name).then(|| message!("trial-argument-refused", trial = trial, name = name, tool = tool))
    };
    arguments.keys().filter_map(unfit).map(|message| message.warning()).collect()
}
