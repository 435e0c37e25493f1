//! Sizes past which input is refused.

pub const MIB: usize = 1024 * 1024;

/// An imported file, after YAML aliases expand.
pub const IMPORT_BYTES: usize = 64 * MIB;
/// The JSON values of one import or catalogue, or of a reply that has to be built whole. Built, one takes up to 450 bytes.
pub const VALUES: usize = 1_000_000;
/// One schema, or one call's arguments.
pub const JSON_BYTES: usize = 4 * MIB;
pub const JSON_DEPTH: usize = 100;
/// One reply, after decompression.
pub const REPLY_BYTES: usize = 32 * MIB;
/// How much of each reply and result history keeps.
pub const HISTORY_BYTES: usize = MIB;
