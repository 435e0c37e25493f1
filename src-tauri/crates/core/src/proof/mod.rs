//! Proving an endpoint: checkup probes, saved cases and handler code.
