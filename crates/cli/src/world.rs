//! The flags that describe a world.

use super::{Context, Failure};

use engine::Seed;
use engine::formula::NamedFormula;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::schedule::Event;
use lesson::Student;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tables::File;

/// Later flags in this list win over earlier ones.
#[derive(clap::Args)]
#[command(next_help_heading = "World (later in this list wins)")]
pub struct WorldArgs {
    /// Start from a preset; `wildgrid settings SCENE` lists them
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Read settings from a scenario file, a shared page, or a .txt file that holds a link
    #[arg(long, value_name = "FILE.toml")]
    scenario: Option<PathBuf>,
    /// Do the scenario's lesson under this name, in this student's own world
    #[arg(long, value_name = "NAME", requires = "scenario")]
    student: Option<Student>,
    /// Set one setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    assignments: Vec<String>,
    /// The seed; without it one is drawn and shown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Read the size and contents from a map
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Plan a console command, as in "200 cull NAME 50" or "200 every 50 until 400 add NAME 10"; may be repeated
    #[arg(long = "at", value_name = "STEP COMMAND", allow_hyphen_values = true)]
    planned: Vec<Event>,
    /// Add a column and a line, as in "ratio = wolves / sheep"; may be repeated
    #[arg(long = "formula", value_name = "NAME = FORMULA", allow_hyphen_values = true)]
    formulas: Vec<NamedFormula>,
}

impl WorldArgs {
    pub fn planned(&self) -> &[Event] {
        &self.planned
    }

    pub fn formulas(&self) -> &[NamedFormula] {
        &self.formulas
    }

    pub fn has_student(&self) -> bool {
        self.student.is_some()
    }

    /// As if `--scenario` had named this file.
    pub fn with_scenario(self, path: PathBuf) -> Self {
        Self { scenario: Some(path), ..self }
    }

    /// Takes a word that is either a scene's name, which is returned, or a scenario's.
    pub fn with_scene_or_file(
        self,
        word: Option<PathBuf>,
        context: &Context,
    ) -> Result<(Option<String>, Self), Failure> {
        let Some(path) = word else { return Ok((None, self)) };
        match context.scenes.find(&path.to_string_lossy()) {
            Ok(scene) => Ok((Some(scene.name.to_owned()), self)),
            Err(_) if self.scenario.is_some() => {
                Err(Failure::usage("Name one scenario, with --scenario or without."))
            }
            Err(_) => Ok((None, self.with_scenario(path))),
        }
    }

    /// Whether any settings or a seed are given.
    pub fn is_given(&self) -> bool {
        self.preset.is_some()
            || self.scenario.is_some()
            || !self.assignments.is_empty()
            || self.seed.is_some()
            || self.map.is_some()
    }

    pub fn recipe(&self, context: &Context) -> Result<Recipe, Failure> {
        let file = |role, path: &Path| -> Arc<dyn File> { Arc::new(context.disk.file(role, path)) };
        let mut recipe = Recipe {
            preset: self.preset.clone(),
            names_from: None,
            scenario: self
                .scenario
                .as_ref()
                .map(|path| Scenario::read(context.scenes.scenario_in(file("--scenario", path))?))
                .transpose()?,
            assignments: self.assignments.clone(),
            here: Some(file("--set", Path::new(""))),
            seed: self.seed,
            map: self.map.as_ref().map(|path| file("--map", path)),
            planned: self.planned.clone(),
            formulas: self.formulas.clone(),
        };
        if let Some((student, scenario)) = self.student.as_ref().zip(recipe.scenario.as_mut()) {
            recipe.seed = recipe
                .seed
                .or(context.scenes.lesson_in(scenario, &mut Default::default())?.seed_for(Some(student)));
            if let Some(coursework) = &mut scenario.notes.coursework {
                Arc::make_mut(coursework).student = Some(student.to_string());
            }
        }
        Ok(recipe)
    }
}
