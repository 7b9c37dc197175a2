//! What each animal notices at the start of a step.

use super::cells::{Cells, Occupant};
use super::sight::Targets;
use super::{Grid, Meadow, Species, shares};

/// One animal's view. Off the grid it notices nothing.
#[derive(Clone, Copy)]
pub struct Senses {
    kin: u32,
    other: u32,
}

/// Stands for `None`, which keeps a view to eight bytes.
const NOTHING: u32 = u32::MAX;

impl Senses {
    /// Others of its species in its 3×3 block of cells; none is known off the grid.
    pub fn kin(self) -> Option<u32> {
        (self.kin != NOTHING).then_some(self.kin)
    }

    /// A snake with no other snake in its block lies hidden.
    pub fn is_alone(self) -> bool {
        self.kin == 0
    }

    /// For a cat, the nearest snake in the open; for such a snake, the nearest cat. It is as it stood in the
    /// `cells` that were sensed.
    pub fn other(self, cells: &Cells) -> Option<&Occupant> {
        cells.all().get(self.other as usize)
    }
}

impl Meadow {
    /// Everyone's senses, in ID order. The work is done in cell order, which keeps neighbours
    /// close together in memory.
    pub(super) fn sense(&self) -> Vec<Senses> {
        let blank = || vec![Senses { kin: NOTHING, other: NOTHING }; self.animals.len()];
        if !self.settings.ecology {
            return blank();
        }
        let (grid, cells) = (self.grid(), self.cells());
        let all = cells.all();
        let find_cats = || Targets::new(cells, grid, |place| all[place].species == Species::Cat);
        let (cats, mut senses) = shares::both(all.len(), find_cats, blank);
        let kin = shares::map(all.len(), |place| count_kin(&all[place], cells, grid, &cats));
        let snakes =
            Targets::new(cells, grid, |place| (all[place].species == Species::Snake) & (kin[place] > 0));
        let others = shares::map(all.len(), |place| {
            let nearest = match all[place].species {
                Species::Cat => snakes.nearest(all[place].position, self.settings.cat_sight),
                Species::Snake if kin[place] > 0 => {
                    cats.nearest(all[place].position, self.settings.snake_sight)
                }
                Species::Snake => None,
            };
            (all[place].index, nearest.unwrap_or(NOTHING))
        });
        for ((index, other), kin) in others.into_iter().zip(kin) {
            senses[index as usize] = Senses { kin, other };
        }
        senses
    }
}

/// How many others of its species are in an occupant's block.
fn count_kin(me: &Occupant, cells: &Cells, grid: Grid, cats: &Targets) -> u32 {
    let around = |line: u32| line.saturating_sub(1)..(line + 2).min(grid.size());
    let (column, row) = grid.place_of(me.cell);
    let (mut animals, mut of_them_cats) = (0, 0);
    for row in around(row) {
        let span = cells.span(grid, row, around(column));
        animals += span.len();
        of_them_cats += cats.among(span).len();
    }
    [animals - of_them_cats, of_them_cats][me.species as usize] as u32 - 1
}
