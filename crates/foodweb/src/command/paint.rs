//! The brush.

use crate::animal::Animal;
use crate::flora::{BARE, ROCK};
use crate::{FoodWeb, LONGEST_SIDE, SpeciesId, Terrain};
use engine::Refusal;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::Arc;

/// What a stroke lays down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Brush {
    /// A plant on each cell, or an animal on each that has none of its kind. Never on rock.
    Species(String),
    /// It buries what was there.
    Rock,
    Refuge,
    /// Takes rock and refuge away.
    Ground,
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

impl fmt::Display for Stroke {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.from;
        match &self.brush {
            Brush::Species(name) => write!(f, "paint {name} at {x},{y}"),
            Brush::Rock => write!(f, "paint rock at {x},{y}"),
            Brush::Refuge => write!(f, "paint refuge at {x},{y}"),
            Brush::Ground => write!(f, "paint ground at {x},{y}"),
            Brush::Clear => write!(f, "clear the ground at {x},{y}"),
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
        let cells: Vec<usize> = covered.map(|[x, y]| (y * self.width() + x) as usize).collect();
        match brush {
            Brush::Species(name) => self.paint_species(self.settings.find(name)?, cells)?,
            Brush::Rock => {
                self.remove_animals_on(&cells);
                cells.iter().for_each(|&cell| self.cells[cell] = ROCK);
                self.land.set_terrain(&cells, Terrain::Rock);
            }
            Brush::Refuge => self.uncover(cells, Terrain::Refuge),
            Brush::Ground => self.uncover(cells, Terrain::Ground),
            Brush::Clear => {
                self.remove_animals_on(&cells);
                cells.iter().for_each(|&cell| self.mow(cell));
            }
        }
        self.recount_plants();
        Ok(())
    }

    /// Here and below, `cells` are in order.
    fn paint_species(&mut self, id: SpeciesId, mut cells: Vec<usize>) -> Result<(), Refusal> {
        cells.retain(|&cell| self.cells[cell] != ROCK);
        if self.settings[id].is_plant() {
            cells.iter().for_each(|&cell| self.cells[cell] = id.0);
            return Ok(());
        }
        let mut is_taken = vec![false; cells.len()];
        for place in self.herds(id).filter_map(|animal| place_among(&cells, self.land.cell_of(animal.at()))) {
            is_taken[place] = true;
        }
        let free = || cells.iter().zip(&is_taken).filter(|(_, is_taken)| !**is_taken);
        self.check_room(free().count() as u32)?;
        free().for_each(|(&cell, _)| self.release(id, cell));
        Ok(())
    }

    /// Lays terrain that can be lived on. What was rock joins the bare cells, as at the start.
    fn uncover(&mut self, mut cells: Vec<usize>, terrain: Terrain) {
        self.land.set_terrain(&cells, terrain);
        cells.retain(|&cell| self.cells[cell] == ROCK);
        cells.iter().for_each(|&cell| self.cells[cell] = BARE);
        self.share_bare_cells(cells.into_iter());
    }

    fn remove_animals_on(&mut self, cells: &[usize]) {
        let land = self.land.clone();
        for kind in &Arc::clone(&self.prepared).animals {
            self.remove_where(kind.id, |animal: &Animal| {
                place_among(cells, land.cell_of(animal.at())).is_some()
            });
        }
    }
}

/// Most animals are far from a stroke, and are ruled out before the search.
fn place_among(cells: &[usize], cell: usize) -> Option<usize> {
    (*cells.first()?..=*cells.last()?).contains(&cell).then(|| cells.binary_search(&cell).ok())?
}
