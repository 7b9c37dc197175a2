//! The search for the nearest animal in sight.

use super::cells::Cells;
use super::{Grid, Position};
use std::ops::Range;

/// In a cell with more animals than this, one sees only so many, nearest to its own height.
/// That keeps a step's cost per animal bounded however they are piled up.
const MOST_NOTICED: usize = 48;
/// So few animals in a row of cells are quicker to look at than to rule out cell by cell.
const FEW: usize = 12;

/// The occupants that can be seen by one species, each known by its place in [`Cells::all`].
pub struct Targets<'a> {
    cells: &'a Cells,
    grid: Grid,
    places: Vec<u32>,
    /// For each place and the end, how many targets come before it.
    before: Vec<u32>,
}

/// A target's distance squared, index and place, packed so that the least is the nearest and comparing takes no
/// branch. Numbers that are not negative are in the order of their bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting(u128);

impl Sighting {
    fn new(apart: f64, index: u32, place: u32) -> Self {
        Self(u128::from(apart.to_bits()) << 64 | u128::from(index) << 32 | u128::from(place))
    }

    /// What anything within `sight` is better than.
    fn nothing(sight: f64) -> Self {
        Self::new(sight * sight, u32::MAX, u32::MAX)
    }

    fn apart(self) -> f64 {
        f64::from_bits((self.0 >> 64) as u64)
    }

    fn place(self) -> Option<u32> {
        Some(self.0 as u32).filter(|&place| place != u32::MAX)
    }
}

impl<'a> Targets<'a> {
    pub fn new(cells: &'a Cells, grid: Grid, is_target: impl Fn(usize) -> bool) -> Self {
        let length = cells.all().len();
        let (mut places, mut before, mut count) = (vec![0; length], vec![0; length + 1], 0);
        for place in 0..length {
            // Writing every place and keeping only some avoids a branch that cannot be predicted.
            places[count as usize] = place as u32;
            count += u32::from(is_target(place));
            before[place + 1] = count;
        }
        Self { cells, grid, places, before }
    }

    /// The targets within a span of places.
    #[inline]
    pub fn among(&self, span: Range<usize>) -> &[u32] {
        &self.places[self.before[span.start] as usize..self.before[span.end] as usize]
    }

    /// The place of the nearest target within `sight` of a position on the grid; ties go to the lower ID.
    pub fn nearest(&self, from: Position, sight: f64) -> Option<u32> {
        let grid = self.grid;
        let line = |value: f64| ((value / grid.cell_size()) as u32).min(grid.size() - 1);
        let [columns, rows] = [from.x, from.y].map(|middle| line(middle - sight)..line(middle + sight) + 1);
        let mut best = Sighting::nothing(sight);
        let mut row_spans = rows.clone().map(|row| self.cells.span(grid, row, columns.clone()));
        let is_sparse = row_spans.all(|span| {
            let is_few = span.len() <= FEW;
            if is_few {
                best = self.look_at(span, from, best);
            }
            is_few
        });
        if is_sparse {
            return best.place();
        }
        // Near cells come first, so that what they hold rules out the far ones. Rounding cannot bring an
        // animal nearer than the edge of its cell, so nothing is missed.
        let gap_squared = |line: u32, value: f64| {
            let edge = f64::from(line) * grid.cell_size();
            let gap = (edge - value).max(value - (edge + grid.cell_size())).max(0.0);
            gap * gap
        };
        for row in outwards(line(from.y), rows) {
            let across = gap_squared(row, from.y);
            if across > best.apart() {
                continue;
            }
            for column in outwards(line(from.x), columns.clone()) {
                let gap = gap_squared(column, from.x) + across;
                if gap <= best.apart() {
                    let stack = self.cells.span(grid, row, column..column + 1);
                    best = self.look_in_cell(stack, gap, from, best);
                }
            }
        }
        best.place()
    }

    /// Looks up and down one cell's `stack`, whose distance along the ground, squared, is at least `gap`.
    fn look_in_cell(&self, stack: Range<usize>, gap: f64, from: Position, mut best: Sighting) -> Sighting {
        if stack.len() <= MOST_NOTICED {
            return self.look_at(stack, from, best);
        }
        let all = self.cells.all();
        let level = stack.start + all[stack.clone()].partition_point(|other| other.position.z < from.z);
        let lowest = level.saturating_sub(MOST_NOTICED / 2).clamp(stack.start, stack.end - MOST_NOTICED);
        let mut look = |&place: &u32| {
            let rise = all[place as usize].position.z - from.z;
            best = best.min(self.sighting(place, from));
            gap + rise * rise <= best.apart()
        };
        self.among(level..lowest + MOST_NOTICED).iter().all(&mut look);
        self.among(lowest..level).iter().rev().all(&mut look);
        best
    }

    #[inline(always)]
    fn look_at(&self, span: Range<usize>, from: Position, best: Sighting) -> Sighting {
        self.among(span).iter().fold(best, |best, &place| best.min(self.sighting(place, from)))
    }

    #[inline(always)]
    fn sighting(&self, place: u32, from: Position) -> Sighting {
        let other = &self.cells.all()[place as usize];
        Sighting::new((other.position - from).length_squared(), other.index, place)
    }
}

/// The `lines` from `middle` up, and then from there down.
fn outwards(middle: u32, lines: Range<u32>) -> impl Iterator<Item = u32> {
    (middle..lines.end).chain((lines.start..middle).rev())
}
