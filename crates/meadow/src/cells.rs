//! Who is in each cell, from low to high.
//!
//! All cells share one array, sorted by cell, then z, then ID, so neighbouring cells in a row are one slice.
//! A table says where each block of cells starts. The emptier the grid, the longer the blocks, so that the
//! cost follows the animals and not the cells.

use super::{Animal, CellId, Grid, Position, Species, shares};
use std::cmp::Ordering;
use std::ops::Range;

/// The table has at most so many blocks for each animal.
const BLOCKS_AN_ANIMAL: usize = 8;
/// The cell of an animal that is in none.
const OFF_GRID: CellId = CellId(u32::MAX);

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
    /// Fills a list until the real ones are written into it.
    pub const NOBODY: Self = Self {
        cell: OFF_GRID,
        index: 0,
        position: Position { x: 0.0, y: 0.0, z: 0.0 },
        species: Species::Snake,
    };

    pub fn of(index: usize, animal: &Animal, grid: Grid) -> Self {
        let cell = grid.cell_of(animal.position).unwrap_or(OFF_GRID);
        Self { cell, index: index as u32, position: animal.position, species: animal.species() }
    }

    fn is_on_grid(&self) -> bool {
        self.cell != OFF_GRID
    }

    fn order(&self, other: &Self) -> Ordering {
        let height = || self.position.z.total_cmp(&other.position.z);
        self.cell.cmp(&other.cell).then_with(height).then(self.index.cmp(&other.index))
    }
}

/// Every animal that is on the grid.
#[derive(Clone)]
pub struct Cells {
    occupants: Vec<Occupant>,
    /// A block is 2 to this power cells long.
    shift: u32,
    /// Where each block starts in `occupants`, and then where the last one ends.
    starts: Vec<u32>,
}

impl Cells {
    pub fn of(animals: &[Animal], grid: Grid) -> Self {
        Self::sorted(&shares::map(animals.len(), |index| Occupant::of(index, &animals[index], grid)), grid)
    }

    /// Counts the occupants into blocks, and then sorts each block.
    pub fn sorted(unsorted: &[Occupant], grid: Grid) -> Self {
        let cells = grid.cell_count() as usize;
        let shift = cells.div_ceil(BLOCKS_AN_ANIMAL * unsorted.len().max(8)).next_power_of_two().ilog2();
        let block = |occupant: &Occupant| (occupant.cell.0 >> shift) as usize;
        let on_grid = || unsorted.iter().zip(0_u32..).filter(|(occupant, _)| occupant.is_on_grid());
        let (mut starts, mut total) = (vec![0_u32; (cells >> shift) + 2], 0);
        on_grid().for_each(|(occupant, _)| starts[block(occupant)] += 1);
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each block's end is walked back to its start as the block fills.
        let mut sources = vec![0; total as usize];
        for (occupant, source) in on_grid() {
            let start = &mut starts[block(occupant)];
            *start -= 1;
            sources[*start as usize] = source;
        }
        let mut occupants = shares::map(sources.len(), |place| unsorted[sources[place] as usize]);
        let (length, mut rest, mut pieces) =
            (shares::length(occupants.len()), &mut occupants[..], Vec::new());
        while let Some(last) = rest[..length.min(rest.len())].last().map(block) {
            pieces.extend(rest.split_off_mut(..rest.partition_point(|occupant| block(occupant) <= last)));
        }
        shares::each(pieces.into_iter(), |piece| {
            let blocks = piece.chunk_by_mut(|a, b| block(a) == block(b));
            blocks.for_each(|block| block.sort_unstable_by(Occupant::order));
        });
        Self { occupants, shift, starts }
    }

    pub fn all(&self) -> &[Occupant] {
        &self.occupants
    }

    /// Where in [`Cells::all`] the given columns of one row are.
    #[inline]
    pub fn span(&self, grid: Grid, row: u32, columns: Range<u32>) -> Range<usize> {
        self.before(grid.cell(columns.start, row))..self.before(grid.cell(columns.end, row))
    }

    /// Files one animal.
    pub fn insert(&mut self, occupant: Occupant) {
        if occupant.is_on_grid() {
            self.occupants.insert(self.place_for(&occupant), occupant);
            self.later_blocks(occupant.cell).for_each(|start| *start += 1);
        }
    }

    /// Takes one animal out, as it was filed.
    pub fn remove(&mut self, occupant: Occupant) {
        if occupant.is_on_grid() {
            self.occupants.remove(self.place_for(&occupant));
            self.later_blocks(occupant.cell).for_each(|start| *start -= 1);
        }
    }

    /// The most that the cells of so many animals hold in memory.
    pub fn most_bytes(animals: usize, grid: Grid) -> usize {
        animals * size_of::<Occupant>() + 4 * (BLOCKS_AN_ANIMAL * animals).min(grid.cell_count() as usize)
    }

    /// How many occupants are in earlier cells.
    #[inline]
    fn before(&self, cell: CellId) -> usize {
        let block = (cell.0 >> self.shift) as usize;
        let start = self.starts[block] as usize;
        if self.shift == 0 {
            return start;
        }
        let in_block = &self.occupants[start..self.starts[block + 1] as usize];
        start + in_block.partition_point(|occupant| occupant.cell < cell)
    }

    fn place_for(&self, occupant: &Occupant) -> usize {
        self.occupants.partition_point(|other| other.order(occupant).is_lt())
    }

    fn later_blocks(&mut self, cell: CellId) -> impl Iterator<Item = &mut u32> {
        self.starts[(cell.0 >> self.shift) as usize + 1..].iter_mut()
    }
}
