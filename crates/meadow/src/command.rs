//! Everything that a user can do to the meadow. The window, the console and replay share it.

use super::{AnimalId, CellId, Details, Offset, Property, Species, coordinate};
use engine::cull::Share;
use engine::number::rounded;
use engine::settings::Value;
use engine::words::{counted, listed};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A change to the meadow. Its serialised names are part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Add {
        species: Species,
        details: Details,
    },
    /// Adds so many, each at a random place in an open cell.
    Scatter {
        species: Species,
        count: u32,
    },
    Set {
        id: AnimalId,
        details: Details,
    },
    Remove {
        id: AnimalId,
    },
    Move {
        id: AnimalId,
        by: Offset,
    },
    Place {
        id: AnimalId,
        x: f64,
        y: f64,
    },
    /// MoveAndUpdate: everyone moves by at most 1 on each axis, and no time passes.
    Wander,
    /// MoveOrigin: everyone shifts the opposite way.
    Origin {
        by: Offset,
    },
    Resize {
        size: u32,
    },
    Hedge {
        cells: Vec<CellId>,
        on: bool,
    },
    Route {
        id: AnimalId,
        to: CellId,
    },
    Cull {
        species: Species,
        percent: Share,
    },
    Tune {
        key: String,
        value: Value,
    },
}

/// What an accepted command reports.
#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    /// The animal that was created or changed.
    Animal(AnimalId),
    /// The way that was found, both ends included.
    Path(Vec<CellId>),
}

impl Command {
    /// The one animal that it is about.
    pub(crate) fn subject(&self) -> Option<AnimalId> {
        use Command::{Move, Place, Remove, Route, Set};
        match *self {
            Set { id, .. } | Remove { id } | Move { id, .. } | Place { id, .. } | Route { id, .. } => {
                Some(id)
            }
            _ => None,
        }
    }

    /// What it does, with the animal that it is about called `subject`.
    pub(crate) fn phrase(&self, subject: &str) -> String {
        match self {
            Self::Add { species, details } => match &details.name {
                Some(name) => format!("add the {species} {name}"),
                None => format!("add a {species}"),
            },
            Self::Scatter { species, count } => format!("add {}", counted(*count, species.word())),
            Self::Set { details, .. } => {
                let name = details.name.iter().map(|name| format!("name to {name}"));
                let numbers = details.numbers.iter().map(|(key, value)| match key {
                    Property::X | Property::Y => format!("{key} to {}", coordinate(*value)),
                    _ => format!("{key} to {}", rounded(*value, 2)),
                });
                format!("set {subject}'s {}", listed(&name.chain(numbers).collect::<Vec<_>>(), "and"))
            }
            Self::Remove { .. } => format!("remove {subject}"),
            Self::Move { by, .. } => format!("move {subject} by {by}"),
            Self::Place { x, y, .. } => {
                format!("place {subject} at ({}, {})", coordinate(*x), coordinate(*y))
            }
            Self::Wander => "wander".to_owned(),
            Self::Origin { by } => format!("move the origin by {by}"),
            Self::Resize { size } => format!("resize the grid to {size}×{size}"),
            Self::Hedge { cells, on } => {
                let verb = if *on { "plant a hedge in" } else { "clear the hedge from" };
                match cells.as_slice() {
                    [cell] => format!("{verb} cell {cell}"),
                    _ => format!("{verb} {}", counted(cells.len() as u64, "cell")),
                }
            }
            Self::Route { to, .. } => format!("send {subject} to cell {to}"),
            Self::Cull { species, percent } => format!("cull {percent}% of the {species}s"),
            Self::Tune { key, value } => format!("set {key} to {value}"),
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.phrase(&self.subject().map(|id| format!("animal {id}")).unwrap_or_default()))
    }
}
