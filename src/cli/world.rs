//! The flags that describe a world.

use super::Failure;
use crate::files::recipe::Recipe;
use crate::files::scenario::Scenario;
use crate::sim::core::Seed;
use std::path::{Path, PathBuf};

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

    /// The files that it names, each with its flag.
    pub fn files(&self) -> Vec<(&'static str, &Path)> {
        let flags = [("--scenario", &self.scenario), ("--map", &self.map)];
        flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?))).collect()
    }

    pub fn recipe(&self) -> Result<Recipe, Failure> {
        let scenario = self.scenario.as_deref().map(Scenario::read).transpose()?;
        Ok(Recipe {
            preset: self.preset.clone(),
            scenario,
            assignments: self.assignments.clone(),
            seed: self.seed,
            map: self.map.clone(),
        })
    }
}
