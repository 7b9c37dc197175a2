//! What the window opens on.

use super::recipe::{Recipe, draw_seed};
use super::scenario::Scenario;
use super::{FileError, save};
use crate::run::{AnyRun, Memory, Run};
use crate::sim::core::Scene;
use std::path::Path;

/// A run for the window, built before any window opens so that a fault is one plain line.
pub struct Launch {
    pub run: AnyRun,
    pub running: bool,
    /// Whether the user chose the seed, so that Reset should keep it.
    pub seed_locked: bool,
}

impl Launch {
    /// A new world. Only the meadow starts by itself.
    pub fn of_recipe(scene: Option<Scene>, recipe: &Recipe, paused: bool) -> Result<Self, FileError> {
        let scene = scene.or(recipe.scene()).unwrap_or(Scene::Meadow);
        let seed = recipe.seed().unwrap_or_else(draw_seed);
        let run = crate::for_scene!(scene, W => Run::<W>::new(recipe.settings::<W>()?, seed, Memory::REWINDABLE)?.into());
        Ok(Self { run, running: scene == Scene::Meadow && !paused, seed_locked: recipe.seed().is_some() })
    }

    /// A save, or a scenario in its place within `recipe`; paused either way.
    pub fn of_file(path: &Path, scene: Option<Scene>, recipe: Recipe) -> Result<Self, FileError> {
        if save::is_save(path) {
            let run = save::read(path, Memory::REWINDABLE)?;
            return Ok(Self { run, running: false, seed_locked: false });
        }
        let recipe = Recipe { scenario: Some(Scenario::read(path)?), ..recipe };
        if scene.or(recipe.scene()).is_none() {
            return Err(FileError::content(
                path,
                "does not say which world it is for; add a line such as scene = \"meadow\"",
            ));
        }
        Self::of_recipe(scene, &recipe, true)
    }
}
