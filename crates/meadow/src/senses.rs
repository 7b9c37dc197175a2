//! What each animal notices at the start of a step.

use super::cells::Occupant;
use super::{Meadow, Position, Species};
use std::ops::Range;

/// In a cell with more animals than this, one sees only so many, nearest to its own height.
/// That keeps a step's cost per animal bounded however they are piled up.
const MOST_NOTICED: usize = 48;

/// One animal's view. Off the grid it notices nothing.
#[derive(Clone, Copy, Default)]
pub struct Senses {
    /// Others of its species in its 3×3 block of cells; none is known off the grid.
    pub kin: Option<u32>,
    /// For a cat, the nearest snake in the open; for such a snake, the nearest cat. It is an
    /// index among the animals, and where that animal stood.
    pub other: Option<(u32, Position)>,
}

impl Senses {
    /// A snake with no other snake in its block lies hidden.
    pub fn is_alone(&self) -> bool {
        self.kin == Some(0)
    }
}

impl Meadow {
    /// Everyone's senses, in ID order. The work is done in cell order, which keeps neighbours
    /// close together in memory.
    pub(super) fn sense(&self) -> Vec<Senses> {
        let mut senses = vec![Senses::default(); self.animals.len()];
        if !self.settings.ecology {
            return senses;
        }
        let kin = self.count_kin();
        for (place, occupant) in self.cells.all().iter().enumerate() {
            let other = match occupant.species {
                Species::Cat => self.nearest(occupant, self.settings.cat_sight, |place| kin[place] > 0),
                Species::Snake if kin[place] > 0 => {
                    self.nearest(occupant, self.settings.snake_sight, |_| true)
                }
                Species::Snake => None,
            };
            senses[occupant.index as usize] = Senses { kin: Some(kin[place]), other };
        }
        senses
    }

    /// For each occupant, how many others of its species are in its block.
    fn count_kin(&self) -> Vec<u32> {
        let (grid, all) = (self.grid(), self.cells.all());
        let around = |line: u32| line.saturating_sub(1)..(line + 2).min(grid.size());
        let mut kin = Vec::with_capacity(all.len());
        for stack in all.chunk_by(|a, b| a.cell == b.cell) {
            let (column, row) = grid.place_of(stack[0].cell);
            let mut counts = [0; 2];
            for row in around(row) {
                all[self.cells.span(grid, row, around(column))]
                    .iter()
                    .for_each(|near| counts[near.species as usize] += 1);
            }
            kin.extend(stack.iter().map(|occupant| counts[occupant.species as usize] - 1));
        }
        kin
    }

    /// The nearest visible animal of the other species within `sight`; ties go to the lower ID.
    fn nearest(&self, me: &Occupant, sight: f64, visible: impl Fn(usize) -> bool) -> Option<(u32, Position)> {
        let (grid, all) = (self.grid(), self.cells.all());
        let line = |value: f64| ((value / grid.cell_size()) as u32).min(grid.size() - 1);
        let lines = |middle: f64| line(middle - sight)..line(middle + sight) + 1;
        let mut best: Option<(f64, u32, Position)> = None;
        let mut look_at = |places: Range<usize>| {
            for (place, other) in places.clone().zip(&all[places]) {
                let apart = (other.position - me.position).length_squared();
                let nearer = best.is_none_or(|(least, index, _)| (apart, other.index) < (least, index));
                if other.species != me.species && apart <= sight * sight && nearer && visible(place) {
                    best = Some((apart, other.index, other.position));
                }
            }
        };
        for row in lines(me.position.y) {
            let span = self.cells.span(grid, row, lines(me.position.x));
            if span.len() <= MOST_NOTICED {
                look_at(span);
                continue;
            }
            for column in lines(me.position.x) {
                let stack = self.cells.span(grid, row, column..column + 1);
                let level = all[stack.clone()].partition_point(|other| other.position.z < me.position.z);
                let skipped =
                    level.saturating_sub(MOST_NOTICED / 2).min(stack.len().saturating_sub(MOST_NOTICED));
                look_at(stack.start + skipped..stack.end.min(stack.start + skipped + MOST_NOTICED));
            }
        }
        best.map(|(_, index, position)| (index, position))
    }
}
