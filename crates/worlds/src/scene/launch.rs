//! What the window opens on.

use super::{AnyRun, AnyScene, Scenes};
use engine::recipe::Recipe;
use engine::run::Memory;
use engine::scenario::Scenario;
use engine::{Seed, save};
use std::sync::Arc;
use tables::{File, FileError, Warnings};

/// A run for the window, built before any window opens so that a fault is one plain line.
pub struct Launch {
    pub run: Box<dyn AnyRun>,
    pub running: bool,
    /// Whether the user chose the seed, so that Reset should keep it.
    pub seed_locked: bool,
    /// About the files and settings that it came from.
    pub warnings: Warnings,
}

impl Launch {
    pub fn paused(run: Box<dyn AnyRun>) -> Self {
        Self { seed_locked: run.notes().seed_locked, run, running: false, warnings: Warnings::default() }
    }

    /// A new world. It takes the `drawn` seed unless the recipe has one.
    pub fn of_recipe(scene: &AnyScene, recipe: &Recipe, drawn: Seed) -> Result<Self, FileError> {
        let mut warnings = Warnings::default();
        let run = scene.begin(recipe, drawn, Memory::REWINDABLE, &mut warnings)?;
        let running = scene.starts_running && run.notes().coursework.is_none();
        Ok(Self { run, running, seed_locked: recipe.seed().is_some(), warnings })
    }
}

/// Whether a file is meant as a table, by its name. A text file may be a scenario too, and then has its keys.
pub fn is_table(file: &dyn File) -> bool {
    let sets_keys = || tables::text::read(file, &mut Default::default()).is_ok_and(|text| text.contains('='));
    tables::ENDINGS.iter().any(|ending| file.has_ending(ending)) && !(file.has_ending("txt") && sets_keys())
}

impl Scenes {
    /// The scene that was `asked` for by name, or else the one that the recipe's scenario is for.
    pub fn chosen(
        self,
        asked: Option<&str>,
        recipe: &Recipe,
    ) -> Result<Option<&'static AnyScene>, FileError> {
        let asked = asked.map(|name| self.find(name)).transpose()?;
        let own =
            recipe.scenario.as_ref().map(|scenario| scenario.scene(|name| self.find(name))).transpose()?;
        Ok(asked.or(own.flatten()))
    }

    pub(super) fn no_scene_in(self, file: &dyn File) -> FileError {
        let advice =
            format!("does not say which world it is for; add a line such as scene = \"{}\"", self.0[0].name);
        FileError::content(file.name(), advice)
    }

    /// A save, or a scenario in its place within `recipe`; paused either way.
    pub fn open(
        self,
        file: Arc<dyn File>,
        asked: Option<&str>,
        recipe: Recipe,
        drawn: Seed,
    ) -> Result<Launch, FileError> {
        if save::is_save(&*file) {
            return self.read_save(&*file, Memory::REWINDABLE).map(Launch::paused);
        }
        let file = self.scenario_in(file)?;
        let recipe = Recipe { scenario: Some(Scenario::read(Arc::clone(&file))?), ..recipe };
        let scene = self.chosen(asked, &recipe)?.ok_or_else(|| self.no_scene_in(&*file))?;
        Ok(Launch { running: false, ..Launch::of_recipe(scene, &recipe, drawn)? })
    }
}
