//! What a user can do to a food web.

mod adapt;
mod cast;
mod paint;
mod selection;
mod stock;
pub(crate) mod typed;

pub use cast::Template;
pub use paint::{Brush, Stroke};
pub use selection::Selection;

use crate::{AnimalId, Cross, CrossResult, Entry, FoodWeb, Sampling, SpeciesId, WebSettings};
use engine::Refusal;
use engine::cull::Share;
use engine::settings::{Amount, Value};
use engine::words::{grouped, listed};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

const MOST_CROSSED: u32 = 1_000_000;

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
    /// Changes several settings at once, which need fit together only after the last.
    Set {
        settings: Vec<(String, Value)>,
    },
    /// Adds a rule, or replaces the one with this name. `settings` are all that it has, under keys such as `who`.
    WriteRule {
        name: String,
        settings: Vec<(String, Value)>,
    },
    AddGround {
        name: String,
        settings: Vec<(String, Value)>,
    },
    /// Renames a rule, a ground or a season, or a state or an allele that is given as `SPECIES.NAME`.
    Rename {
        thing: String,
        name: String,
    },
    /// Takes such a thing away, with the rules that cannot do without it.
    Withdraw {
        thing: String,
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
        /// What they all are, or where they all go.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        such: Vec<String>,
    },
    /// Removes a share at random. Plants go as if they had been eaten.
    Cull {
        species: Population,
        percent: Share,
        #[serde(default, skip_serializing_if = "Selection::is_all")]
        only: Selection,
    },
    /// Removes animals at random until no more than so many are left.
    Thin {
        species: String,
        count: u32,
    },
    /// Puts some that are not in a state into it, at random, or makes a plant another.
    Make {
        species: String,
        amount: Amount,
        into: String,
        only: Selection,
    },
    /// Counts so many young of parents with these genotypes, and leaves the world alone.
    Cross {
        species: String,
        parents: [Vec<String>; 2],
        young: u32,
        by: Vec<String>,
    },
    Sample(Sampling),
    Paint(Stroke),
    /// Paints the cells from one corner to the other.
    Fill {
        brush: Brush,
        corners: [[u32; 2]; 2],
    },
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

/// What a command has to tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Crossed(CrossResult),
    Sampled(Arc<Entry>),
}

impl fmt::Display for WebCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tune { key, value } => write!(f, "set {}", assignment(key, value)),
            Self::Set { settings } => write!(
                f,
                "set {}",
                listed(&Vec::from_iter(settings.iter().map(|(key, value)| assignment(key, value))), "and")
            ),
            Self::WriteRule { name, .. } => write!(f, "write the rule {name}"),
            Self::AddGround { name, .. } => write!(f, "add {name} as a ground"),
            Self::Rename { thing, name } => write!(f, "rename {thing} to {name}"),
            Self::Withdraw { thing } => write!(f, "remove {thing} from the web"),
            Self::Thin { species, count } => write!(f, "cull all but {} of the {species}", grouped(*count)),
            Self::Make { species, amount, into, only } => {
                write!(f, "make {} of the {species} {into}{only}", Value::Amount(*amount))
            }
            Self::Cross { species, parents: [mother, father], .. } => {
                write!(f, "cross {} and {} {species}", mother.join(","), father.join(","))
            }
            Self::Fill { brush, corners: [[x, y], [x2, y2]] } => {
                write!(f, "fill {x},{y} to {x2},{y2} with {}", brush.name())
            }
            Self::AddSpecies { name, template, .. } => write!(f, "add {name} as a {template}"),
            Self::CopySpecies { species, name } => write!(f, "copy {species} as {name}"),
            Self::RenameSpecies { species, name } => write!(f, "rename {species} to {name}"),
            Self::RemoveSpecies { species } => write!(f, "remove {species} from the web"),
            Self::Link { food, eater } => write!(f, "link {food} to {eater}"),
            Self::CutLink { food, eater } => write!(f, "cut the link from {food} to {eater}"),
            Self::Add { species, count, such } if such.is_empty() => {
                write!(f, "add {} {species}", grouped(*count))
            }
            Self::Add { species, count, such } => {
                write!(f, "add {} {species} ({})", grouped(*count), such.join(", "))
            }
            Self::Cull { species: Population::Named(name), percent, only } => {
                write!(f, "cull {percent}% of the {name}{only}")
            }
            Self::Cull { percent, .. } => write!(f, "cull {percent}% of a species"),
            Self::Sample(sampling) => sampling.fmt(f),
            Self::Paint(stroke) => stroke.fmt(f),
            Self::Move { animal, to: [x, y], or_any } => {
                write!(f, "move {} to {x},{y}", one_animal(*animal, or_any.as_deref()))
            }
            Self::Remove { animal, or_any } => write!(f, "remove {}", one_animal(*animal, or_any.as_deref())),
        }
    }
}

/// Where another of its species may stand in, the ID could be of an animal that was never touched.
fn one_animal(animal: AnimalId, species: Option<&str>) -> String {
    species.map_or_else(|| format!("animal {animal}"), |species| format!("one of the {species}"))
}

/// "KEY to VALUE".
fn assignment(key: &str, value: &Value) -> String {
    match value {
        Value::Choice(word) if word.is_empty() => format!("{key} to none"),
        Value::Curve(curve) if curve.points.len() > 4 => {
            format!("{key} to a line of {} points", curve.points.len())
        }
        _ => format!("{key} to {value}"),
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
    pub(crate) fn carry_out(&mut self, command: &WebCommand) -> Result<Reply, Refusal> {
        match command {
            WebCommand::Sample(sampling) => self.sample(sampling).map(Reply::Sampled),
            WebCommand::Cross { species, parents, young, by } => {
                engine::settings::Kind::Whole(1, MOST_CROSSED)
                    .check("The number of young", &Value::Whole(*young))?;
                let cross = Cross::read(&self.settings, self.settings.find(species)?, parents, by)?;
                let result = cross.roll(&self.settings, *young, &mut self.sample_generator());
                self.count_sample();
                Ok(Reply::Crossed(result))
            }
            _ => self.change(command).map(|()| Reply::Done),
        }
    }

    fn change(&mut self, command: &WebCommand) -> Result<(), Refusal> {
        let find = |name: &str| self.settings.find(name);
        match command {
            WebCommand::Add { species, count, such } => self.add(find(species)?, *count, such),
            WebCommand::Cull { species, percent, only } => {
                self.remove_share(self.settings.population(species)?, *percent, only)
            }
            WebCommand::Thin { species, count } => self.thin(find(species)?, *count),
            WebCommand::Make { species, amount, into, only } => {
                self.make(find(species)?, *amount, into, only)
            }
            WebCommand::Fill { brush, corners } => self.fill(brush, *corners),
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
    pub(crate) fn cell_at(&self, [x, y]: [u32; 2]) -> Result<usize, Refusal> {
        let (width, height) = (self.width(), self.height());
        if x >= width || y >= height {
            return Err(Refusal::new(format!("There is no cell {x},{y} in a world of {width}×{height}.")));
        }
        Ok((y * width + x) as usize)
    }
}
