//! Lint, the parameter list and the argument form, for stored toolsets and files.
