//! One machine's share of a sweep.

use super::RunNumber;
use engine::Refusal;
use engine::words::{grouped, quoted};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::str::FromStr;

const MOST_SHARDS: u64 = 100_000;

/// Runs `index`, `index + count` and so on. Dealing them out in turn gives each shard its part of the
/// slow combinations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl Shard {
    /// All the runs.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    /// How many of a sweep's `runs` are this shard's.
    pub fn share_of(self, runs: u64) -> u64 {
        runs.saturating_sub(self.index).div_ceil(self.count)
    }

    /// The run that is this shard's `row`th, from 0.
    pub fn run(self, row: u64) -> RunNumber {
        RunNumber(self.index + row * self.count)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let number = |part: &str| part.trim().parse().ok();
        let shard =
            text.split_once('/').and_then(|(k, n)| Some(Self { index: number(k)?, count: number(n)? }));
        shard.filter(|shard| shard.index < shard.count && shard.count <= MOST_SHARDS).ok_or_else(|| {
            let allowed = format!("K/N, with N from 1 to {} and K from 0 to N-1", grouped(MOST_SHARDS));
            Refusal::not_allowed("--shard", quoted(text), allowed)
        })
    }
}

impl TryFrom<String> for Shard {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
