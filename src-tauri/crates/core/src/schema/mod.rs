//! JSON Schema: validation, the parameter list, the argument form and examples.

mod completion;
mod example;
pub mod form;
mod graph;
mod infer;
mod inline;
mod keywords;
pub mod list;
pub mod model_view;
mod pattern;
mod refs;
pub(crate) mod rewrite;
pub mod scalars;
mod shape;
pub mod text;
mod validator;
mod violations;
mod walk;

pub use completion::{Completion, Completions, complete};
pub use example::{Example, example};
pub use infer::infer;
pub(crate) use inline::Inliner;
pub(crate) use keywords::meant_keyword;
pub use refs::Refs;
use serde_json::Value;
pub use shape::{Kind, Shape};
pub use validator::Validator;
pub(crate) use walk::holds_named_schemas;
pub use walk::{Place, walk, walk_mut};

use crate::{
    Result,
    model::Tool,
    platforms::{ParameterTypes, PlatformId},
};

/// The form field that findings about a schema belong to.
pub const FIELD: &str = "input_schema";

/// The input schema as the model gets it on this platform. Calls are validated against it.
pub fn for_platform(platform: PlatformId, tool: &Tool) -> Result<Value> {
    let schema = Value::Object(tool.input_schema.parse_object().map_err(|error| error.in_field(FIELD))?);
    Ok(match platform.profile().parameter_types {
        ParameterTypes::JsonSchema => schema,
        ParameterTypes::Scalars => scalars::to_schema(&scalars::from_schema(&schema).0),
    })
}

/// A value as a message may quote it.
pub(crate) fn excerpt(value: &Value) -> String {
    const LONGEST: usize = 120;
    let text = match value {
        Value::Array(items) => items.iter().take(LONGEST).map(Value::to_string).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    };
    text.char_indices().nth(LONGEST).map_or_else(|| text.clone(), |(end, _)| format!("{}…", &text[..end]))
}
