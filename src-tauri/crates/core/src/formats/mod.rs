//! Formats that toolsets are read from and written to.
