//! The signature doctor, with the stored secret.
