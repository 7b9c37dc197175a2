//! Who is in each cell, from low to high.
//!
//! All cells share one array, sorted by cell, then z, then ID. An empty cell costs nothing, and
//! neighbouring cells in a row are one slice.

use super::{Animal, CellId, Grid, Position, Species};
use std::cmp::Ordering;
use std::ops::Range;

/// An animal's entry in its cell, with what its neighbours need to know of it.
#[derive(Clone, Copy, Debug)]
pub struct Occupant {
    pub cell: CellId,
    /// Its place among the meadow's animals, which are in ID order.
    pub index: u32,
    pub position: Position,
    pub species: Species,
}

impl Occupant {
    fn of(index: usize, animal: &Animal, grid: Grid) -> Option<Self> {
        let cell = grid.cell_of(animal.position)?;
        Some(Self { cell, index: index as u32, position: animal.position, species: animal.species() })
    }

    fn order(&self, other: &Self) -> Ordering {
        let height = || self.position.z.total_cmp(&other.position.z);
        self.cell.cmp(&other.cell).then_with(height).then(self.index.cmp(&other.index))
    }
}

/// Every animal that is on the grid.
#[derive(Clone, Default)]
pub struct Cells {
    occupants: Vec<Occupant>,
    /// Where each row of the grid starts in `occupants`, and then where the last one ends.
    row_starts: Vec<usize>,
}

impl Cells {
    pub fn all(&self) -> &[Occupant] {
        &self.occupants
    }

    /// Where in [`Cells::all`] the given columns of one row are.
    pub fn span(&self, grid: Grid, row: u32, columns: Range<u32>) -> Range<usize> {
        let start = self.row_starts[row as usize];
        let in_row = &self.occupants[start..self.row_starts[row as usize + 1]];
        let before =
            |column| start + in_row.partition_point(|occupant| occupant.cell < grid.cell(column, row));
        before(columns.start)..before(columns.end)
    }

    /// Files all animals afresh: counted into rows, and then each row sorted.
    pub fn refile(&mut self, animals: &[Animal], grid: Grid) {
        let unsorted: Vec<Occupant> = animals
            .iter()
            .enumerate()
            .filter_map(|(index, animal)| Occupant::of(index, animal, grid))
            .collect();
        let row_of = |occupant: &Occupant| grid.place_of(occupant.cell).1 as usize;
        self.row_starts.clear();
        self.row_starts.resize(grid.size() as usize + 1, 0);
        unsorted.iter().for_each(|occupant| self.row_starts[row_of(occupant)] += 1);
        for row in 1..self.row_starts.len() {
            self.row_starts[row] += self.row_starts[row - 1];
        }
        // Each row's end is walked back to its start as the row fills.
        self.occupants.clone_from(&unsorted);
        for occupant in &unsorted {
            let slot = &mut self.row_starts[row_of(occupant)];
            *slot -= 1;
            self.occupants[*slot] = *occupant;
        }
        for row in self.row_starts.windows(2) {
            self.occupants[row[0]..row[1]].sort_unstable_by(Occupant::order);
        }
    }

    /// Files one animal, which is at `index` among them all.
    pub fn insert(&mut self, index: usize, animal: &Animal, grid: Grid) {
        if let Some(occupant) = Occupant::of(index, animal, grid) {
            self.occupants.insert(self.place_for(&occupant), occupant);
            self.later_rows(&occupant, grid).for_each(|start| *start += 1);
        }
    }

    /// Takes one animal out, before it is moved.
    pub fn remove(&mut self, index: usize, animal: &Animal, grid: Grid) {
        if let Some(occupant) = Occupant::of(index, animal, grid) {
            self.occupants.remove(self.place_for(&occupant));
            self.later_rows(&occupant, grid).for_each(|start| *start -= 1);
        }
    }

    fn place_for(&self, occupant: &Occupant) -> usize {
        self.occupants.partition_point(|other| other.order(occupant).is_lt())
    }

    fn later_rows(&mut self, occupant: &Occupant, grid: Grid) -> impl Iterator<Item = &mut usize> {
        self.row_starts[grid.place_of(occupant.cell).1 as usize + 1..].iter_mut()
    }
}
