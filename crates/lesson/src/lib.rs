//! Lessons: their files, a student's own world and answers, and the marking of a class. It names no world.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod answer;
mod check;
mod evidence;
mod fields;
mod formula;
mod html;
mod illustration;
mod key;
pub mod markbook;
mod marker;
pub mod marking;
mod offers;
mod points;
mod read;
pub mod review;
pub mod roll;
mod script;
mod student;
mod text;
mod worksheet;
mod write;

pub use answer::{Asked, Doubt, Mark, Reading};
pub use check::{Fault, LONGEST_TEXT};
pub use evidence::Evidence;
pub use illustration::{Illustration, Pixels};
pub use key::{Key, Tolerance};
pub use marker::Marker;
pub use offers::Offer;
pub use points::Points;
pub use script::{Button, Counts, CountsTable, Hidden, Page, Question, Script, Sweep};
pub use student::{LONGEST_ANSWER, Student};
pub use text::tidied;

use engine::recipe::Recipe;
use engine::scenario::{self, Scenario};
use engine::schedule::Schedule;
use engine::{AnySettings, Coursework, Notes, Seed};
use std::sync::Arc;
use tables::{FileError, Warnings};

/// What students' own seeds follow from, in a lesson that gives none.
pub const USUAL_SEED: Seed = Seed(0);

/// A scenario with pages, with every file that it names read.
#[derive(Clone, Debug, PartialEq)]
pub struct Lesson {
    pub script: Script,
    pub settings: AnySettings,
    pub schedule: Schedule,
    pub seed: Option<Seed>,
    /// The scenario's own title and unit of time.
    pub notes: Notes,
}

impl Lesson {
    /// The lesson in a scenario for the world with these `defaults` and these pages in its side panel.
    pub fn of(
        scenario: &Scenario,
        defaults: AnySettings,
        panels: &[&str],
        warnings: &mut Warnings,
    ) -> Result<Self, FileError> {
        let (name, mut notes) = (scenario.file().name(), scenario.notes.clone());
        let missing = || FileError::content(&name, "is a scenario with no [lesson] in it");
        let text = Arc::clone(&notes.coursework.take().ok_or_else(missing)?.lesson);
        let script =
            Script::parse_beside(&text, Some(scenario.file())).map_err(|fault| fault.in_file(&name))?;
        let recipe = Recipe { scenario: Some(scenario.clone()), ..Recipe::default() };
        let settings = recipe.before_varying(defaults, warnings)?;
        settings.check().map_err(|refusal| FileError::input(format!("{name}: {refusal}")))?;
        let schedule = recipe.schedule(&settings)?;
        script.check(&settings, &schedule, panels).map_err(|fault| fault.in_file(&name))?;
        Ok(Self { script, schedule, settings, seed: scenario.seed, notes })
    }

    /// The seed of this student's world, unless any will do.
    pub fn seed_for(&self, student: Option<&Student>) -> Option<Seed> {
        match student.filter(|_| self.script.own_world) {
            Some(student) => Some(student.seed(self.seed.unwrap_or(USUAL_SEED))),
            None => self.seed,
        }
    }

    /// Its file, which names no other.
    pub fn text(&self) -> String {
        let world = scenario::without_help(&scenario::write_with(
            &self.settings,
            self.seed,
            &self.notes,
            &self.schedule,
        ));
        format!(
            "# A Wildgrid lesson. Open it in Wildgrid, or drop it on the window.\n{world}\n{}",
            self.script.toml()
        )
    }

    /// Its file for students, with no answers in it.
    pub fn hand_out(&self) -> String {
        Self { script: self.script.without_answers(), ..self.clone() }.text()
    }

    /// What a run of it starts with.
    pub fn coursework(&self, student: Option<&Student>) -> Coursework {
        Coursework {
            lesson: self.text().into(),
            student: student.map(Student::to_string),
            ..Coursework::default()
        }
    }
}
