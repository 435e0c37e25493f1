//! JSON Schema: validation, the parameter list, the argument form and examples.
