//! Reading a live catalogue into a toolset.
