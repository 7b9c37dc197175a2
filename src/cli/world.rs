//! The flags that describe a world, and the readers for other shared values.

use super::Failure;
use crate::files::recipe::Recipe;
use crate::files::scenario::Scenario;
use crate::sim::core::number::{self, shown};
use crate::sim::core::words::grouped;
use crate::sim::core::{Refusal, Scene, Seed};
use std::path::PathBuf;

/// Later flags in this list win over earlier ones.
#[derive(clap::Args)]
#[command(next_help_heading = "World (later in this list wins)")]
pub struct WorldArgs {
    /// Start from a preset; `wildgrid settings SCENE` lists them
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Read settings from a scenario file
    #[arg(long, value_name = "FILE.toml")]
    scenario: Option<PathBuf>,
    /// Set one setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
    /// The seed; without it one is drawn and shown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Read the size and contents from a map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
}

impl WorldArgs {
    pub fn is_given(&self) -> bool {
        self.preset.is_some()
            || self.scenario.is_some()
            || !self.assignments.is_empty()
            || self.seed.is_some()
            || self.map.is_some()
    }

    pub fn recipe(self) -> Result<Recipe, Failure> {
        let scenario = self.scenario.as_deref().map(Scenario::read).transpose()?;
        Ok(Recipe {
            preset: self.preset,
            scenario,
            assignments: self.assignments,
            seed: self.seed,
            map: self.map,
        })
    }
}

pub fn scene(text: &str) -> Result<Scene, Refusal> {
    Scene::parse("", text).map_err(|_| Refusal::unknown("scene", text, Scene::WORDS.iter().copied()))
}

/// A reader for a flag that counts something, from `least` up.
pub fn count_from(
    least: u64,
    flag: &'static str,
) -> impl Fn(&str) -> Result<u64, Refusal> + Clone + Send + Sync {
    const MOST: u64 = 1_000_000_000_000_000;
    move |text| {
        let allowed = || format!("a whole number from {least} to {}", grouped(MOST));
        let count = text.trim().parse().ok().filter(|count| (least..=MOST).contains(count));
        count.ok_or_else(|| Refusal::not_allowed(flag, shown(text), allowed()))
    }
}

pub fn threads(text: &str) -> Result<u32, Refusal> {
    number::whole("--threads", text, 1..=256)
}

/// Does the work inside a pool of so many threads, or of one a core.
pub fn on_threads<T: Send>(
    threads: Option<u32>,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0) as usize).build();
    pool.map_err(|error| Failure::other(format!("Cannot start the threads: {error}.")))?.install(work)
}
