//! What a user can do to a food web.

mod adapt;
mod cast;
mod paint;
mod stock;
pub(crate) mod typed;

pub use cast::Template;
pub use paint::{Brush, Stroke};

use crate::{AnimalId, FoodWeb, SpeciesId, WebSettings};
use engine::Refusal;
use engine::cull::Share;
use engine::settings::Value;
use engine::words::grouped;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A species by its name, or by the column that counts it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Population {
    Named(String),
    Column(usize),
}

/// One intervention. Species go by the names that they have at the time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WebCommand {
    /// Setting `EATER.eats.FOOD` makes that link, if there was none.
    Tune {
        key: String,
        value: Value,
    },
    /// Adds a species, with its cover or count. `settings` go over the template's, under keys such as
    /// `count` and `eats.sheep`. An animal that they give no food eats the first that suits it.
    AddSpecies {
        name: String,
        template: Template,
        settings: Vec<(String, Value)>,
    },
    /// Adds a species with the same settings, foods and enemies as another.
    CopySpecies {
        species: String,
        name: String,
    },
    RenameSpecies {
        species: String,
        name: String,
    },
    RemoveSpecies {
        species: String,
    },
    /// Lets an animal eat a food, for the usual energy, or a plant overgrow another.
    Link {
        food: String,
        eater: String,
    },
    CutLink {
        food: String,
        eater: String,
    },
    /// Adds animals made as at the start, or plants on bare cells, at random.
    Add {
        species: String,
        count: u32,
    },
    /// Removes a share at random. Plants go as if they had been eaten.
    Cull {
        species: Population,
        percent: Share,
    },
    Paint(Stroke),
    /// Puts an animal on the centre of a cell.
    Move {
        animal: AnimalId,
        to: [u32; 2],
        /// The species of which another will do if that one is not alive, as in a world with another seed.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        or_any: Option<String>,
    },
    Remove {
        animal: AnimalId,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        or_any: Option<String>,
    },
}

impl fmt::Display for WebCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tune { key, value } => write!(f, "set {key} to {value}"),
            Self::AddSpecies { name, template, .. } => write!(f, "add {name} as a {template}"),
            Self::CopySpecies { species, name } => write!(f, "copy {species} as {name}"),
            Self::RenameSpecies { species, name } => write!(f, "rename {species} to {name}"),
            Self::RemoveSpecies { species } => write!(f, "remove {species} from the web"),
            Self::Link { food, eater } => write!(f, "link {food} to {eater}"),
            Self::CutLink { food, eater } => write!(f, "cut the link from {food} to {eater}"),
            Self::Add { species, count } => write!(f, "add {} {species}", grouped(*count)),
            Self::Cull { species: Population::Named(name), percent } => {
                write!(f, "cull {percent}% of the {name}")
            }
            Self::Cull { percent, .. } => write!(f, "cull {percent}% of a species"),
            Self::Paint(stroke) => stroke.fmt(f),
            Self::Move { animal, to: [x, y], .. } => write!(f, "move animal {animal} to {x},{y}"),
            Self::Remove { animal, .. } => write!(f, "remove animal {animal}"),
        }
    }
}

impl WebSettings {
    fn population(&self, population: &Population) -> Result<SpeciesId, Refusal> {
        match population {
            Population::Named(name) => self.find(name),
            Population::Column(column) => {
                let id = self.counted_in(*column).filter(|&id| !self[id].removed);
                id.ok_or_else(|| Refusal::new(format!("Column {column} counts no species of this web.")))
            }
        }
    }
}

impl FoodWeb {
    pub(crate) fn carry_out(&mut self, command: &WebCommand) -> Result<(), Refusal> {
        let find = |name: &str| self.settings.find(name);
        match command {
            WebCommand::Add { species, count } => self.add(find(species)?, *count),
            WebCommand::Cull { species, percent } => {
                self.remove_share(self.settings.population(species)?, *percent)
            }
            WebCommand::Paint(stroke) => self.paint(stroke),
            WebCommand::Move { animal, to, or_any } => self.carry(self.stand_in(*animal, or_any)?, *to),
            WebCommand::Remove { animal, or_any } => self.remove_one(self.stand_in(*animal, or_any)?),
            _ => self.change_web(command),
        }
    }

    /// The animal itself, or of that species the one whose ID is nearest.
    fn stand_in(&self, animal: AnimalId, species: &Option<String>) -> Result<AnimalId, Refusal> {
        let Some(species) = species else { return Ok(animal) };
        let ids = self.herds(self.settings.find(species)?).map(|own| own.id());
        Ok(ids.min_by_key(|&id| (id.abs_diff(animal.0), id)).map_or(animal, AnimalId))
    }

    /// The number of a cell that a user gave.
    fn cell_at(&self, [x, y]: [u32; 2]) -> Result<usize, Refusal> {
        let (width, height) = (self.width(), self.height());
        if x >= width || y >= height {
            return Err(Refusal::new(format!("There is no cell {x},{y} in a world of {width}×{height}.")));
        }
        Ok((y * width + x) as usize)
    }
}
