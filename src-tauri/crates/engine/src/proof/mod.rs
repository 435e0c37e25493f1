//! Running checkups and saved cases.
