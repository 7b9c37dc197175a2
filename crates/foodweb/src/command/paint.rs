//! The brush.

use crate::animal::Animal;
use crate::flora::{BARE, ROCK};
use crate::terrain::Grounds;
use crate::{FoodWeb, LONGEST_SIDE, SpeciesId, Terrain};
use engine::Refusal;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// What a stroke lays down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Brush {
    /// A plant on each cell, or an animal on each that has none of its kind. Only on its own grounds.
    Species(String),
    /// It buries what was there.
    Rock,
    Refuge,
    /// Takes all other grounds away.
    Ground,
    /// A ground of the user's own. It buries what cannot live on it.
    OwnGround(String),
    /// Removes the plants as if they had been eaten.
    Bare,
    /// Removes the animals, and the plants as if they had been eaten.
    Clear,
}

/// A round brush drawn along a straight line, from cell to cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stroke {
    pub brush: Brush,
    pub from: [u32; 2],
    pub to: [u32; 2],
    /// How many cells the brush reaches beyond the line: 0 paints a line one cell thick.
    pub radius: u32,
}

impl Brush {
    /// The word for what it lays down.
    pub fn name(&self) -> &str {
        match self {
            Self::Species(name) | Self::OwnGround(name) => name,
            Self::Rock => "rock",
            Self::Refuge => "refuge",
            Self::Ground => "ground",
            Self::Bare | Self::Clear => "bare",
        }
    }
}

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.from;
        match &self.brush {
            Brush::Clear => write!(f, "clear the ground at {x},{y}"),
            brush => write!(f, "paint {} at {x},{y}", brush.name()),
        }
    }
}

impl FoodWeb {
    pub(super) fn paint(&mut self, Stroke { brush, from, to, radius }: &Stroke) -> Result<(), Refusal> {
        self.cell_at(*from).and(self.cell_at(*to))?;
        if *radius > LONGEST_SIDE {
            return Err(Refusal::not_allowed("radius", radius, format!("at most {LONGEST_SIDE}")));
        }
        let covered = engine::brush::cells(*from, *to, *radius, [self.width(), self.height()]);
        self.lay(brush, covered.map(|[x, y]| (y * self.width() + x) as usize).collect())
    }

    pub(super) fn fill(&mut self, brush: &Brush, [from, to]: [[u32; 2]; 2]) -> Result<(), Refusal> {
        self.cell_at(from).and(self.cell_at(to))?;
        let (along, width) =
            (|axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]), self.width());
        self.lay(brush, along(1).flat_map(|y| along(0).map(move |x| (y * width + x) as usize)).collect())
    }

    /// Here and below, `cells` are in order.
    fn lay(&mut self, brush: &Brush, cells: Vec<usize>) -> Result<(), Refusal> {
        match brush {
            Brush::Species(name) => self.paint_species(self.settings.find(name)?, cells)?,
            Brush::Rock => {
                self.remove_animals_on(&cells, |_| true);
                cells.iter().for_each(|&cell| self.cells[cell] = ROCK);
                self.land.set_terrain(&cells, Terrain::ROCK);
            }
            Brush::Refuge | Brush::Ground | Brush::OwnGround(_) => {
                self.lay_ground(cells, self.settings.open_terrain(brush.name())?)
            }
            Brush::Bare | Brush::Clear => {
                self.remove_animals_on(&cells, |_| *brush == Brush::Clear);
                cells.iter().for_each(|&cell| self.mow(cell));
            }
        }
        self.recount_plants();
        Ok(())
    }

    fn paint_species(&mut self, id: SpeciesId, mut cells: Vec<usize>) -> Result<(), Refusal> {
        let grounds = self.grounds_of(id);
        cells.retain(|&cell| grounds.has(self.land.terrain(cell)));
        if self.settings[id].is_plant() {
            cells.iter().for_each(|&cell| self.cells[cell] = id.0);
            return Ok(());
        }
        let mut is_taken = vec![false; cells.len()];
        for place in self.herds(id).filter_map(|animal| place_among(&cells, self.land.cell_of(animal.at()))) {
            is_taken[place] = true;
        }
        let free = || cells.iter().zip(&is_taken).filter(|(_, is_taken)| !**is_taken);
        self.check_room(free().count() as u32, grounds)?;
        free().for_each(|(&cell, _)| self.release(id, cell, |_, _| ()));
        Ok(())
    }

    /// Lays terrain that can be lived on, and removes what cannot live on it. What was rock, or loses its plant or
    /// its time to regrow, joins the bare cells as at the start.
    pub(super) fn lay_ground(&mut self, mut cells: Vec<usize>, terrain: Terrain) {
        let prepared = Arc::clone(&self.prepared);
        cells.retain(|&cell| self.land.terrain(cell) != terrain);
        self.remove_animals_on(&cells, |grounds| !grounds.has(terrain));
        let regrows_alike =
            |old| prepared.plants.iter().all(|plant| plant.bed(old).regrow == plant.bed(terrain).regrow);
        let is_stripped = |&cell: &usize| match prepared.plant(SpeciesId(self.cells[cell])) {
            Some(plant) => !plant.grounds.has(terrain),
            None => self.cells[cell] == ROCK || !regrows_alike(self.land.terrain(cell)),
        };
        let stripped: Vec<usize> = cells.iter().copied().filter(is_stripped).collect();
        self.land.set_terrain(&cells, terrain);
        self.strip(stripped);
    }

    /// Makes cells bare, and shares them among the plants that regrow there.
    pub(super) fn strip(&mut self, cells: Vec<usize>) {
        cells.iter().for_each(|&cell| self.cells[cell] = BARE);
        self.recount_plants();
        self.share_bare_cells(cells.into_iter());
    }

    /// Removes those on these cells that are doomed by the grounds that they keep to.
    fn remove_animals_on(&mut self, cells: &[usize], is_doomed: impl Fn(Grounds) -> bool) {
        let land = self.land.clone();
        for kind in Arc::clone(&self.prepared)
            .animals
            .iter()
            .filter(|kind| kind.guises.is_some() || is_doomed(kind.grounds))
        {
            self.remove_where(kind.id, |animal: &Animal| {
                place_among(cells, land.cell_of(animal.at())).is_some()
                    && is_doomed(kind.in_guise(animal.guise).grounds)
            });
        }
    }
}

/// Most animals are far from a stroke, and are ruled out before the search.
fn place_among(cells: &[usize], cell: usize) -> Option<usize> {
    (*cells.first()?..=*cells.last()?).contains(&cell).then(|| cells.binary_search(&cell).ok())?
}
