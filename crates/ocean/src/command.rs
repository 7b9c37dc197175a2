//! What a user can do to the ocean.

use super::cell::Cell;
use super::populate::fresh;
use super::settings::LONGEST_SIDE;
use super::{Content, Ocean, Place};
use engine::cull::Share;
use engine::settings::Value;
use engine::words::{counted, grouped};
use engine::{Habitat, Refusal};
use serde::{Deserialize, Serialize};
use std::fmt;

/// One intervention.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OceanCommand {
    Tune {
        key: String,
        value: Value,
    },
    /// Removes a share of species 0 (fish) or 1 (sharks), chosen at random.
    Cull {
        species: usize,
        percent: Share,
    },
    /// Adds so many of a species, in cells of open water chosen at random.
    Scatter {
        species: usize,
        count: u32,
    },
    Paint(Stroke),
}

/// A round brush drawn along a straight line. Animals are never painted onto a reef.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub content: Content,
    pub from: Place,
    pub to: Place,
    /// How many cells the brush reaches beyond the line: 0 paints a line one cell thick.
    pub radius: u32,
}

impl fmt::Display for OceanCommand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tune { key, value } => write!(f, "set {key} to {value}"),
            Self::Cull { species, percent } => {
                write!(f, "cull {percent}% of the {}", super::SPECIES.get(*species).unwrap_or(&"animals"))
            }
            Self::Scatter { species, count } => write!(f, "add {}", animals(*species, *count)),
            Self::Paint(Stroke { content: Content::Shark, from, .. }) => write!(f, "paint sharks at {from}"),
            Self::Paint(Stroke { content, from, .. }) => write!(f, "paint {content} at {from}"),
        }
    }
}

/// "3 fish" or "1 shark".
fn animals(species: usize, count: u32) -> String {
    if species == 0 { format!("{} fish", grouped(count)) } else { counted(count, "shark") }
}

impl Ocean {
    pub(super) fn paint(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        let Stroke { content, from, to, radius } = *stroke;
        let (width, height) = (self.width(), self.height());
        if let Some(place) = [from, to].iter().find(|place| place.x >= width || place.y >= height) {
            return Err(Refusal::new(format!("There is no cell {place} in an ocean of {width}×{height}.")));
        }
        if radius > LONGEST_SIDE {
            return Err(Refusal::not_allowed("radius", radius, format!("at most {LONGEST_SIDE}")));
        }
        let cell = fresh(content, &self.settings);
        for [x, y] in engine::brush::cells([from.x, from.y], [to.x, to.y], radius, [width, height]) {
            let (x, y) = (x as usize, y as usize);
            let old = self.lattice.get(x, y).content();
            if old != content && (old != Content::Reef || content == Content::Water) {
                self.replace(x, y, cell);
            }
        }
        Ok(())
    }

    /// Removes a share of a species, each equally likely to go.
    pub(super) fn remove_share(&mut self, species: usize, share: Share) -> Result<(), Refusal> {
        let (content, alive) = self.species(species)?;
        let doomed = self.remainders[species].take(share, alive, self.settings.rounding)?;
        self.replace_some(doomed, alive, content, Cell::WATER);
        Ok(())
    }

    pub(super) fn scatter(&mut self, species: usize, count: u32) -> Result<(), Refusal> {
        let (content, _) = self.species(species)?;
        let free = self.open_cells() - self.census.prey - self.census.predators;
        if count == 0 {
            return Err(Refusal::not_allowed("count", count, "1 or more"));
        }
        if count > free {
            let (asked, free) = (animals(species, count), counted(free, "free cell"));
            return Err(Refusal::about(
                "count",
                format!("There is no room for {asked}: the ocean has {free}."),
            ));
        }
        self.replace_some(count, free, Content::Water, fresh(content, &self.settings));
        Ok(())
    }

    /// What a species is in a cell, and how many there are.
    fn species(&self, species: usize) -> Result<(Content, u32), Refusal> {
        match species {
            0 => Ok((Content::Fish, self.census.prey)),
            1 => Ok((Content::Shark, self.census.predators)),
            _ => Err(Refusal::not_allowed("species", species, "0 for fish or 1 for sharks")),
        }
    }

    /// Puts `cell` in so many of the `unseen` cells that hold `content`, each equally likely.
    fn replace_some(&mut self, mut count: u32, mut unseen: u32, content: Content, cell: Cell) {
        for y in 0..self.lattice.height {
            for x in 0..self.lattice.layout.width {
                if count > 0 && self.lattice.get(x, y).content() == content {
                    if self.generator.below(unseen) < count {
                        self.replace(x, y, cell);
                        count -= 1;
                    }
                    unseen -= 1;
                }
            }
        }
    }

    /// Changes one cell and keeps the counts true.
    fn replace(&mut self, x: usize, y: usize, cell: Cell) {
        for (content, change) in [(self.lattice.get(x, y).content(), -1), (cell.content(), 1)] {
            let count = match content {
                Content::Fish => &mut self.census.prey,
                Content::Shark => &mut self.census.predators,
                Content::Reef => &mut self.reefs,
                Content::Water => continue,
            };
            *count = count.wrapping_add_signed(change);
        }
        self.lattice.set(x, y, cell);
    }
}
