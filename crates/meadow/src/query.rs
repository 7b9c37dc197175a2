//! Looking at the meadow, which never changes it.

use super::{Animal, AnimalId, CellId, Grid, MOST_ANIMALS, Meadow};
use engine::number::exact;
use engine::{Generator, Refusal};
use std::ops::Range;

impl Meadow {
    pub fn grid(&self) -> Grid {
        Grid::new(self.settings.size, self.settings.cell_size)
    }

    /// Everyone alive, in ID order.
    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    pub fn animal(&self, id: AnimalId) -> Result<&Animal, Refusal> {
        self.index_of(id).map(|index| &self.animals[index])
    }

    pub fn has(&self, id: AnimalId) -> bool {
        self.animals.binary_search_by_key(&id, |animal| animal.id).is_ok()
    }

    pub fn cell_of(&self, animal: &Animal) -> Option<CellId> {
        self.grid().cell_of(animal.position)
    }

    /// A cell's animals from low z to high, ties by ID. The cell must be on the grid.
    pub fn stack(&self, cell: CellId) -> impl DoubleEndedIterator<Item = &Animal> + ExactSizeIterator {
        let (column, row) = self.grid().place_of(cell);
        self.in_span(self.cells().span(self.grid(), row, column..column + 1))
    }

    /// Every occupied cell with its count of snakes and of cats, in cell order.
    pub fn occupancy(&self) -> impl Iterator<Item = (CellId, [u32; 2])> {
        self.cells().all().chunk_by(|a, b| a.cell == b.cell).map(|stack| {
            let mut counts = [0; 2];
            stack.iter().for_each(|occupant| counts[occupant.species as usize] += 1);
            (stack[0].cell, counts)
        })
    }

    /// FindWithinDistance: everyone at most `radius` from the origin in three dimensions, with
    /// that distance, nearest first and ties by ID.
    pub fn within(&self, radius: f64) -> Result<Vec<(&Animal, f64)>, Refusal> {
        if !(0.0..f64::INFINITY).contains(&radius) {
            return Err(Refusal::not_allowed("radius", exact(radius), "0 or more"));
        }
        let all = self.animals.iter().map(|animal| (animal, animal.position.distance_from_origin()));
        let mut found: Vec<_> = all.filter(|&(_, distance)| distance <= radius).collect();
        found.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(found)
    }

    pub fn is_hedge(&self, cell: CellId) -> bool {
        self.hedges.contains(cell)
    }

    pub fn hedges(&self) -> impl Iterator<Item = CellId> {
        self.hedges.iter()
    }

    /// The hedges as a map that `--map` can read.
    pub fn map_rows(&self) -> impl Iterator<Item = String> {
        let grid = self.grid();
        let mark = move |column, row| if self.is_hedge(grid.cell(column, row)) { '#' } else { '.' };
        (0..grid.size()).map(move |row| (0..grid.size()).map(|column| mark(column, row)).collect())
    }

    /// Whether births are waiting for room.
    pub fn is_full(&self) -> bool {
        self.animals.len() >= MOST_ANIMALS as usize
    }

    pub(super) fn index_of(&self, id: AnimalId) -> Result<usize, Refusal> {
        self.animals.binary_search_by_key(&id, |animal| animal.id).map_err(|_| {
            let gone = if id.0 > 0 && id < self.next_id { " any more" } else { "" };
            Refusal::about("id", format!("There is no animal with ID {id}{gone}."))
        })
    }

    fn in_span(&self, span: Range<usize>) -> impl DoubleEndedIterator<Item = &Animal> + ExactSizeIterator {
        self.cells().all()[span].iter().map(|occupant| &self.animals[occupant.index as usize])
    }
}

/// A new array of the same animals in uniformly random order, each drawn from those left in
/// the old one. The generator is the viewer's, never the world's.
pub fn shuffled<'a>(animals: &'a [Animal], generator: &mut Generator) -> Vec<&'a Animal> {
    let mut left: Vec<&Animal> = animals.iter().collect();
    (0..animals.len()).map(|_| left.swap_remove(generator.index(left.len()))).collect()
}
