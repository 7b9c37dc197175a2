//! The shape of the world: its size, its edges, its grounds, and its bands of rows.

use crate::geometry::{CELL, FINE, Spot};
use crate::lanes::{Eight, Ints, LANES, Mask, Spots, shifted_down, spot_in};
use crate::settings::FARTHEST;
use crate::terrain::Grounds;
use crate::{Edges, LandSettings, Terrain};
use engine::Generator;
use fearless_simd::prelude::*;
use std::sync::Arc;

/// A band has up to so many cells, so that it stays in the cache with its animals while it is stepped.
const BAND_CELLS: usize = 1 << 17;

/// All about the world that neither grows nor moves.
#[derive(Clone, Debug)]
pub(crate) struct Land {
    pub width: usize,
    pub height: usize,
    pub wraps: bool,
    /// A band has 2 to this power of rows. No result depends on it.
    pub band_shift: u32,
    /// The most times that one move can cross an edge.
    laps: u32,
    has_rock: bool,
    /// Row by row, or empty while all is ground.
    terrain: Arc<Vec<Terrain>>,
    /// Each ground that has any cells, but for rock, with how many it has in each row and above it.
    by_row: Arc<Vec<(Terrain, Vec<u32>)>>,
    open_cells: u32,
}

impl Land {
    pub fn new(settings: &LandSettings, terrain: Vec<Terrain>) -> Self {
        let (width, height) = (settings.width as usize, settings.height as usize);
        let (wraps, band_shift) = (settings.edges == Edges::Wrap, (BAND_CELLS / width).ilog2().min(13));
        let laps = (FARTHEST as u32).div_ceil(settings.width.min(settings.height));
        let mut land = Self {
            width,
            height,
            wraps,
            band_shift,
            laps,
            has_rock: false,
            terrain: terrain.into(),
            by_row: Arc::default(),
            open_cells: 0,
        };
        land.survey();
        land
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    #[inline(always)]
    pub fn open_cells(&self) -> u32 {
        self.open_cells
    }

    /// How many cells are of these grounds.
    pub fn cells_among(&self, grounds: Grounds) -> u32 {
        self.cells_up_to(grounds, self.height - 1)
    }

    fn cells_up_to(&self, grounds: Grounds, row: usize) -> u32 {
        self.by_row.iter().filter(|(terrain, _)| grounds.has(*terrain)).map(|(_, cells)| cells[row]).sum()
    }

    /// Whether anything can stop an animal.
    #[inline(always)]
    pub fn has_obstacles(&self) -> bool {
        !self.wraps || self.has_rock
    }

    /// Row by row, or empty if all is ground.
    pub fn all_terrain(&self) -> &[Terrain] {
        &self.terrain
    }

    #[inline]
    pub fn terrain(&self, cell: usize) -> Terrain {
        self.terrain.get(cell).copied().unwrap_or(Terrain::GROUND)
    }

    pub fn set_terrain(&mut self, cells: &[usize], terrain: Terrain) {
        let size = self.cells();
        let all = Arc::make_mut(&mut self.terrain);
        all.resize(size, Terrain::GROUND);
        cells.iter().for_each(|&cell| all[cell] = terrain);
        self.survey();
    }

    fn survey(&mut self) {
        if self.terrain.iter().all(|&terrain| terrain == Terrain::GROUND) {
            self.terrain = Arc::default();
        }
        let mut so_far = [0_u32; 256];
        let mut by_row: Vec<(Terrain, Vec<u32>)> = Vec::new();
        if self.terrain.is_empty() {
            by_row
                .push((Terrain::GROUND, (1..=self.height).map(|rows| (rows * self.width) as u32).collect()));
        }
        for (row, cells) in self.terrain.chunks(self.width).enumerate() {
            for run in cells.chunk_by(|a, b| a == b).filter(|run| run[0] != Terrain::ROCK) {
                if so_far[usize::from(run[0].0)] == 0 {
                    by_row.push((run[0], vec![0; self.height]));
                }
                so_far[usize::from(run[0].0)] += run.len() as u32;
            }
            by_row.iter_mut().for_each(|(terrain, cells)| cells[row] = so_far[usize::from(terrain.0)]);
        }
        self.by_row = Arc::new(by_row);
        self.open_cells = self.cells_among(Grounds::ALL);
        self.has_rock = self.open_cells() as usize != self.cells();
    }

    #[inline(always)]
    pub fn bands(&self) -> usize {
        ((self.height - 1) >> self.band_shift) + 1
    }

    /// The cells in each band but the last.
    #[inline(always)]
    pub fn band_cells(&self) -> usize {
        self.width << self.band_shift
    }

    #[inline(always)]
    pub fn band_of(&self, spot: Spot) -> usize {
        (spot.y as u32 >> (FINE + self.band_shift)) as usize
    }

    #[inline(always)]
    pub fn cell_of(&self, spot: Spot) -> usize {
        (spot.y as u32 >> FINE) as usize * self.width + (spot.x as u32 >> FINE) as usize
    }

    /// The corner opposite to the origin.
    #[inline(always)]
    pub fn extent(&self) -> Spot {
        Spot { x: self.width as i32 * CELL, y: self.height as i32 * CELL }
    }

    #[inline(always)]
    pub fn holds(&self, spot: Spot) -> bool {
        ((spot.x as u32) < self.extent().x as u32) & ((spot.y as u32) < self.extent().y as u32)
    }

    #[inline(always)]
    pub fn wrapped(&self, spot: Spot) -> Spot {
        let Spot { x, y } = self.extent();
        if self.holds(spot) { spot } else { Spot { x: spot.x.rem_euclid(x), y: spot.y.rem_euclid(y) } }
    }

    /// Where a way leads, unless it meets a wall, or a cell that is not of these `grounds`.
    #[inline(always)]
    pub fn travel(&self, from: Spot, way: Spot, grounds: Grounds) -> Option<Spot> {
        let (to, may_be_barred) = (from + way, self.has_rock || grounds != Grounds::ALL);
        let is_free =
            (self.wraps || self.holds(to)) && !(may_be_barred && self.is_barred(from, way, grounds));
        is_free.then(|| self.wrapped(to))
    }

    /// The same for eight: where each way leads, and whether it is free. With no `grounds`, they go on any.
    #[inline(always)]
    pub fn travels<S: Simd>(
        &self,
        simd: S,
        from: Spots<S>,
        ways: Spots<S>,
        grounds: Option<&[Grounds; LANES]>,
    ) -> (Spots<S>, Mask<S>) {
        let (mut to, extent) = (from.plus(ways), self.extent());
        let mut is_free = Mask::splat(simd, true);
        if self.wraps {
            for _ in 0..self.laps {
                to = Spots { x: brought_round(to.x, extent.x), y: brought_round(to.y, extent.y) };
            }
        } else {
            is_free = (to.x | to.y).simd_ge(0) & to.x.simd_lt(extent.x) & to.y.simd_lt(extent.y);
        }
        if self.has_rock || grounds.is_some() {
            let grounds = grounds.unwrap_or(&[Grounds::ALL; LANES]);
            is_free &=
                !Mask::from_bitmask(simd, self.are_barred(&from.to_arrays(), &ways.to_arrays(), grounds));
        }
        (to, is_free)
    }

    /// The number of each one's cell, counted from the first of a band.
    #[inline(always)]
    pub fn cells_of<S: Simd>(&self, spots: Spots<S>, band: usize) -> Ints<S> {
        (shifted_down(spots.y, FINE) - (band << self.band_shift) as i32) * self.width as i32
            + shifted_down(spots.x, FINE)
    }

    /// A bit for each of eight ways that is barred.
    #[inline(never)]
    fn are_barred(&self, from: &[Eight; 2], ways: &[Eight; 2], grounds: &[Grounds; LANES]) -> u64 {
        (0..LANES)
            .map(|lane| {
                u64::from(self.is_barred(spot_in(from, lane), spot_in(ways, lane), grounds[lane])) << lane
            })
            .sum()
    }

    /// Follows a way from side to side of each cell, so that nothing leaps a rock or slips between two
    /// that meet at a corner. One that finds itself off its own `grounds` may cross any, so that it can get back.
    fn is_barred(&self, from: Spot, way: Spot, grounds: Grounds) -> bool {
        let is_astray = grounds != Grounds::ALL && !grounds.has(self.terrain(self.cell_of(from)));
        let grounds = if is_astray { Grounds::ALL } else { grounds };
        let (to, mut cell) = (from + way, Spot::centre_of(from.column(), from.row()));
        let ahead =
            |centre: i32, start: i32, way: i32| i64::from((centre + way.signum() * CELL / 2 - start).abs());
        while (cell.column(), cell.row()) != (to.column(), to.row()) {
            let side_is_nearer = ahead(cell.x, from.x, way.x) * i64::from(way.y.abs())
                < ahead(cell.y, from.y, way.y) * i64::from(way.x.abs());
            if cell.row() == to.row() || (cell.column() != to.column() && side_is_nearer) {
                cell.x += way.x.signum() * CELL;
            } else {
                cell.y += way.y.signum() * CELL;
            }
            if !grounds.has(self.terrain(self.cell_of(self.wrapped(cell)))) {
                return true;
            }
        }
        false
    }

    /// Any cell of these grounds, each as likely as another. There must be one.
    pub fn any_cell(&self, grounds: Grounds, generator: &mut Generator) -> usize {
        // Guessing is far quicker than counting along a row, and their number is a part of every seed's run.
        let guesses = if grounds == Grounds::ALL { 1 } else { 64 };
        let is_wanted = |cell: &usize| grounds.has(self.terrain(*cell));
        if let Some(guess) = (0..guesses).map(|_| generator.index(self.cells())).find(is_wanted) {
            return guess;
        }
        let (rank, mut rows) = (generator.below(self.cells_among(grounds)), 0..self.height - 1);
        while !rows.is_empty() {
            let middle = rows.start.midpoint(rows.end);
            rows = if self.cells_up_to(grounds, middle) <= rank {
                middle + 1..rows.end
            } else {
                rows.start..middle
            };
        }
        let from_the_right = (self.cells_up_to(grounds, rows.start) - 1 - rank) as usize;
        (rows.start * self.width..(rows.start + 1) * self.width)
            .rev()
            .filter(is_wanted)
            .nth(from_the_right)
            .unwrap_or(0)
    }

    #[inline(always)]
    pub fn centre_of(&self, cell: usize) -> Spot {
        Spot::centre_of((cell as u32 % self.width as u32) as i32, (cell as u32 / self.width as u32) as i32)
    }

    /// Any place in a cell.
    pub fn any_spot(&self, cell: usize, generator: &mut Generator) -> Spot {
        let [x, y] = [cell % self.width, cell / self.width]
            .map(|whole| whole as i32 * CELL + generator.below(CELL as u32) as i32);
        Spot { x, y }
    }

    /// Whether two places are no more than `distance` apart, by the shortest way.
    #[inline(always)]
    pub fn are_within(&self, a: Spot, b: Spot, distance: i32) -> bool {
        let gap =
            |gap: i32, side: i32| i64::from(if self.wraps { gap.abs().min(side - gap.abs()) } else { gap });
        gap(a.x - b.x, self.extent().x).pow(2) + gap(a.y - b.y, self.extent().y).pow(2)
            <= i64::from(distance).pow(2)
    }
}

/// Coordinates moved by one `side` towards the world, if they are outside it.
#[inline(always)]
fn brought_round<S: Simd>(along: Ints<S>, side: i32) -> Ints<S> {
    let along = along + (along >> 31 & side);
    along - (along.simd_ge(side).to_vector() & side)
}
