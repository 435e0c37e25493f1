//! The time and the randomness that one step of a call may use.

use jiff::Timestamp;
use sha2::{Digest, Sha256};

#[derive(Clone, Copy, Debug)]
pub struct Stamp {
    pub now: Timestamp,
    pub random: u128,
}

impl Stamp {
    pub fn millis(&self) -> i64 {
        self.now.as_millisecond()
    }

    /// A fixed moment with bits that `seed` alone decides, for ids that must be the same on every run.
    pub fn derived_from(seed: &str) -> Self {
        Self { now: Timestamp::constant(1_767_225_600, 0), random: hash(seed) }
    }

    /// The same moment with other random bits, for a step that needs several ids.
    pub fn nth(&self, index: usize) -> Self {
        Self { random: hash(&format!("{}/{index}", self.random)), ..*self }
    }

    pub fn ulid(&self) -> String {
        ulid::Ulid::from_parts(self.millis().unsigned_abs(), self.random).to_string()
    }

    pub fn uuid_v7(&self) -> String {
        let [_, _, _, _, _, _, random @ ..] = self.random.to_be_bytes();
        uuid::Builder::from_unix_timestamp_millis(self.millis().unsigned_abs(), &random).into_uuid().to_string()
    }
}

fn hash(seed: &str) -> u128 {
    Sha256::digest(seed)[..16].iter().fold(0, |bits, byte| bits << 8 | u128::from(*byte))
}
