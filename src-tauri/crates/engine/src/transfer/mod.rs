//! Import, export and conversion.
