//! Cells that nobody walks into, and the ways round them.

use super::{CellId, Grid, Position};
use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, OnceLock};

/// The hedged cells. Clones share them until one is changed.
#[derive(Clone, Default)]
pub struct Hedges {
    cells: Arc<BTreeSet<CellId>>,
    /// For each hedge in order, how many open cells come before it.
    open_before: OnceLock<Arc<[u32]>>,
}

impl FromIterator<CellId> for Hedges {
    fn from_iter<Cells: IntoIterator<Item = CellId>>(cells: Cells) -> Self {
        Self { cells: Arc::new(cells.into_iter().collect()), open_before: OnceLock::new() }
    }
}

impl Hedges {
    pub fn from_map(rows: &[String]) -> Self {
        let cells = (0..).map(CellId).zip(rows.iter().flat_map(|row| row.bytes()));
        cells.filter(|&(_, mark)| mark == b'#').map(|(cell, _)| cell).collect()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn contains(&self, cell: CellId) -> bool {
        self.cells.contains(&cell)
    }

    pub fn iter(&self) -> impl Iterator<Item = CellId> {
        self.cells.iter().copied()
    }

    /// The open cell that has `rank` open cells before it.
    pub fn open_cell(&self, rank: u32) -> CellId {
        let open_before = self
            .open_before
            .get_or_init(|| self.iter().zip(0..).map(|(cell, hedges)| cell.0 - hedges).collect());
        CellId(rank + open_before.partition_point(|&open| open <= rank) as u32)
    }

    pub fn set(&mut self, cell: CellId, on: bool) {
        self.open_before.take();
        let cells = Arc::make_mut(&mut self.cells);
        if on {
            cells.insert(cell)
        } else {
            cells.remove(&cell)
        };
    }

    /// The hedges that are still on the grid after a resize, in the same columns and rows.
    pub fn moved_to(&self, old: Grid, new: Grid) -> Self {
        let places = self.iter().map(|cell| old.place_of(cell));
        places
            .filter(|&(column, row)| column.max(row) < new.size())
            .map(|(column, row)| new.cell(column, row))
            .collect()
    }

    /// Whether a short walk would enter a hedge, or cut across the corner of one.
    pub fn block(&self, grid: Grid, from: Position, to: Position) -> bool {
        !self.cells.is_empty() && {
            let here = grid.cell_of(from);
            let passed = [(to.x, to.y), (to.x, from.y), (from.x, to.y)].map(|(x, y)| grid.cell_at(x, y));
            passed.into_iter().flatten().any(|cell| Some(cell) != here && self.contains(cell))
        }
    }

    /// The open cell that is the fewest moves from `cell`, through hedges.
    pub fn way_out(&self, grid: Grid, cell: CellId) -> Option<CellId> {
        if self.len() as u32 == grid.cell_count() {
            return None;
        }
        let (mut seen, mut queue) = (BTreeSet::from([cell]), VecDeque::from([cell]));
        while let Some(cell) = queue.pop_front() {
            if !self.contains(cell) {
                return Some(cell);
            }
            queue.extend(grid.neighbours(cell).filter(|next| seen.insert(*next)));
        }
        None
    }

    /// A shortest four-neighbour way through open cells, both ends included.
    pub fn shortest_way(&self, grid: Grid, from: CellId, to: CellId) -> Option<Vec<CellId>> {
        // Searching from the goal leaves each cell pointing at the next one to walk to.
        let mut onward = vec![None; grid.cell_count() as usize];
        let mut queue = VecDeque::from_iter((!self.contains(to)).then_some(to));
        while let Some(cell) = queue.pop_front() {
            if cell == from {
                return Some(std::iter::successors(Some(from), |cell| onward[cell.0 as usize]).collect());
            }
            for next in grid.neighbours(cell) {
                if next != to && onward[next.0 as usize].is_none() && (next == from || !self.contains(next)) {
                    onward[next.0 as usize] = Some(cell);
                    queue.push_back(next);
                }
            }
        }
        None
    }
}
