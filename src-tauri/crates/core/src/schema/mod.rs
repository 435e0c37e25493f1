//! JSON Schema: validation, the parameter list, the argument form and examples.

mod completion;
mod example;
mod for_clients;
pub mod form;
mod graph;
mod infer;
mod inline;
mod keywords;
pub mod list;
mod nullable;
mod pattern;
mod refs;
pub(crate) mod rewrite;
pub mod scalars;
mod shape;
pub mod text;
mod undeclared;
mod validator;
mod violations;
mod walk;

pub use completion::{SchemaCompletion, SchemaCompletions, complete};
pub use example::{SchemaExample, example};
pub use for_clients::{input_for_clients, output_for_clients};
pub(crate) use graph::recursion;
pub use infer::infer;
pub(crate) use inline::{Inliner, weight};
pub(crate) use keywords::meant_keyword;
pub use nullable::with_nulls_allowed;
pub use refs::Refs;
use serde_json::Value;
pub use shape::{Shape, ValueKind};
pub use validator::Validator;
pub use violations::Breach;
pub(crate) use walk::holds_named_schemas;
pub use walk::{SchemaPlace, walk, walk_mut};

/// The form field that findings about a schema belong to.
pub const FIELD: &str = "input_schema";

/// A value as a message may quote it.
pub(crate) fn excerpt(value: &Value) -> String {
    const LONGEST: usize = 120;
    let text = match value {
        Value::Array(items) => items.iter().take(LONGEST).map(Value::to_string).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    };
    crate::excerpt::excerpt(&text, LONGEST)
}
