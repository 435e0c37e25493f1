//! Comparing a live catalogue with the stored tools.
