//! Whether a tool takes these arguments. A call and the verdict on a model's choice both ask here.

use serde_json::Value;

use super::Withheld;
use crate::{Finding, Result, schema::Validator};

pub struct ArgumentCheck {
    schema: Value,
    validator: Validator,
    withheld: Withheld,
}

impl ArgumentCheck {
    /// `schema` is the one that the model gets. It fails if that does not compile.
    pub fn new(schema: Value, withheld: Withheld) -> Result<Self> {
        Ok(Self { validator: Validator::new(&schema)?, schema, withheld })
    }

    /// `is_models` says that a model wrote them.
    pub fn violations(&self, arguments: &Value, is_models: bool) -> Vec<Finding> {
        let mut found = self.validator.violations(arguments);
        // A platform passes on what the schema does not mention. Here a model reaches someone's API, and it does not.
        if found.is_empty() && is_models {
            found = self.validator.undeclared(&self.schema, arguments);
        }
        match arguments.as_object() {
            Some(members) if found.is_empty() => self.withheld.given_in(members),
            _ => found,
        }
    }
}
