//! The course that comes with the program: units of topics, each with a world, and lessons on some of them.

mod units;

pub use units::UNITS;

use engine::recipe::Recipe;
use engine::scenario::Scenario;
use tab::Introduction;
use tables::{FileError, MemoryFile};

/// A few weeks of the course.
pub struct Unit {
    pub title: &'static str,
    pub icon: &'static str,
    pub topics: &'static [Topic],
    /// In the order in which to teach them.
    pub lessons: &'static [BuiltIn],
}

/// One idea, and a food web that shows it within half a minute.
pub struct Topic {
    pub title: &'static str,
    pub world: Source,
    pub introduction: Introduction,
}

/// Where a topic's world is written.
#[derive(Clone, Copy)]
pub enum Source {
    Preset(&'static str),
    /// The text of a file in `scenarios/`.
    Scenario(&'static str),
}

/// A lesson in the gallery.
pub struct BuiltIn {
    /// The title of its topic.
    pub topic: &'static str,
    /// What its card says under the title. It gives no answer away.
    pub line: &'static str,
    pub text: &'static str,
}

impl Source {
    pub fn recipe(self) -> Result<Recipe, FileError> {
        match self {
            Self::Preset(name) => Ok(Recipe { preset: Some(name.to_owned()), ..Recipe::default() }),
            Self::Scenario(text) => {
                let scenario = Scenario::read(MemoryFile::alone("The scenario", text.into()))?;
                Ok(Recipe { scenario: Some(scenario), ..Recipe::default() })
            }
        }
    }
}

/// Those of all the units.
pub fn lessons() -> impl Iterator<Item = &'static BuiltIn> {
    UNITS.iter().flat_map(|unit| unit.lessons)
}
