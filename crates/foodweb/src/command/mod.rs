//! What a user can do to a food web.

mod cast;
mod paint;
mod stock;

pub use cast::Template;
pub use paint::{Brush, Stroke};

use crate::{AnimalId, FoodWeb, SpeciesId};
use engine::Refusal;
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
        percent: u8,
    },
    Paint(Stroke),
    /// Puts an animal on the centre of a cell.
    Move {
        animal: AnimalId,
        to: [u32; 2],
    },
    Remove {
        animal: AnimalId,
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
            Self::Move { animal, to: [x, y] } => write!(f, "move animal {animal} to {x},{y}"),
            Self::Remove { animal } => write!(f, "remove animal {animal}"),
        }
    }
}

impl FoodWeb {
    pub(crate) fn carry_out(&mut self, command: &WebCommand) -> Result<(), Refusal> {
        let find = |name: &str| self.settings.find(name);
        match command {
            WebCommand::Tune { key, value } => self.retune(key, value),
            WebCommand::AddSpecies { name, template, settings } => {
                self.add_species(name, *template, settings)
            }
            WebCommand::CopySpecies { species, name } => self.copy_species(find(species)?, name),
            WebCommand::RenameSpecies { species, name } => self.rename(find(species)?, name),
            WebCommand::RemoveSpecies { species } => self.remove_species(find(species)?),
            WebCommand::Link { food, eater } => self.relink(find(food)?, find(eater)?, true),
            WebCommand::CutLink { food, eater } => self.relink(find(food)?, find(eater)?, false),
            WebCommand::Add { species, count } => self.add(find(species)?, *count),
            WebCommand::Cull { species, percent } => self.remove_share(self.population(species)?, *percent),
            WebCommand::Paint(stroke) => self.paint(stroke),
            WebCommand::Move { animal, to } => self.carry(*animal, *to),
            WebCommand::Remove { animal } => self.remove_one(*animal),
        }
    }

    fn population(&self, population: &Population) -> Result<SpeciesId, Refusal> {
        match population {
            Population::Named(name) => self.settings.find(name),
            Population::Column(column) => {
                let id = self.settings.counted_in(*column).filter(|&id| !self.settings[id].removed);
                id.ok_or_else(|| Refusal::new(format!("Column {column} counts no species of this web.")))
            }
        }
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
