//! The shape of the world: its size, its edges, its rock and refuges, and its bands of rows.

use crate::geometry::{CELL, FINE, Spot};
use crate::lanes::{Eight, Ints, LANES, Mask, Spots, shifted_down, spot_in};
use crate::settings::FARTHEST;
use crate::{Edges, LandSettings};
use engine::Generator;
use fearless_simd::prelude::*;
use std::sync::Arc;

/// A band has up to so many cells, so that it stays in the cache with its animals while it is stepped.
const BAND_CELLS: usize = 1 << 17;

/// What a cell is, whatever grows on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Terrain {
    Ground = b'.',
    /// Nothing grows or passes.
    Rock = b'#',
    /// No animal is caught here.
    Refuge = b'+',
}

impl Terrain {
    pub(crate) fn from_symbol(symbol: u8) -> Option<Self> {
        [Self::Ground, Self::Rock, Self::Refuge].into_iter().find(|&terrain| terrain as u8 == symbol)
    }
}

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
    /// For each row, the cells that are not rock in it and above it.
    open_by_row: Arc<Vec<u32>>,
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
            open_by_row: Arc::default(),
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
        self.open_by_row[self.height - 1]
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
        self.terrain.get(cell).copied().unwrap_or(Terrain::Ground)
    }

    pub fn set_terrain(&mut self, cells: &[usize], terrain: Terrain) {
        let size = self.cells();
        let all = Arc::make_mut(&mut self.terrain);
        all.resize(size, Terrain::Ground);
        cells.iter().for_each(|&cell| all[cell] = terrain);
        self.survey();
    }

    fn survey(&mut self) {
        if self.terrain.iter().all(|&terrain| terrain == Terrain::Ground) {
            self.terrain = Arc::default();
        }
        let mut open = 0;
        let by_row = (0..self.height).map(|row| {
            let cells = self.terrain.get(row * self.width..(row + 1) * self.width).unwrap_or_default();
            open += (self.width - cells.iter().filter(|&&terrain| terrain == Terrain::Rock).count()) as u32;
            open
        });
        self.open_by_row = Arc::new(by_row.collect());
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

    /// Where a way leads, unless it meets a wall or rock.
    #[inline(always)]
    pub fn travel(&self, from: Spot, way: Spot) -> Option<Spot> {
        let to = from + way;
        let is_free = (self.wraps || self.holds(to)) && !(self.has_rock && self.meets_rock(from, way));
        is_free.then(|| self.wrapped(to))
    }

    /// The same for eight: where each way leads, and whether it is free.
    #[inline(always)]
    pub fn travels<S: Simd>(&self, simd: S, from: Spots<S>, ways: Spots<S>) -> (Spots<S>, Mask<S>) {
        let (mut to, extent) = (from.plus(ways), self.extent());
        let mut is_free = Mask::splat(simd, true);
        if self.wraps {
            for _ in 0..self.laps {
                to = Spots { x: brought_round(to.x, extent.x), y: brought_round(to.y, extent.y) };
            }
        } else {
            is_free = (to.x | to.y).simd_ge(0) & to.x.simd_lt(extent.x) & to.y.simd_lt(extent.y);
        }
        if self.has_rock {
            is_free &= !Mask::from_bitmask(simd, self.meet_rock(&from.to_arrays(), &ways.to_arrays()));
        }
        (to, is_free)
    }

    /// The number of each one's cell, counted from the first of a band.
    #[inline(always)]
    pub fn cells_of<S: Simd>(&self, spots: Spots<S>, band: usize) -> Ints<S> {
        (shifted_down(spots.y, FINE) - (band << self.band_shift) as i32) * self.width as i32
            + shifted_down(spots.x, FINE)
    }

    /// A bit for each of eight ways that meets rock.
    #[inline(never)]
    fn meet_rock(&self, from: &[Eight; 2], ways: &[Eight; 2]) -> u64 {
        (0..LANES)
            .map(|lane| u64::from(self.meets_rock(spot_in(from, lane), spot_in(ways, lane))) << lane)
            .sum()
    }

    /// Follows a way from side to side of each cell, so that nothing leaps a rock or slips between two
    /// that meet at a corner.
    fn meets_rock(&self, from: Spot, way: Spot) -> bool {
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
            if self.terrain(self.cell_of(self.wrapped(cell))) == Terrain::Rock {
                return true;
            }
        }
        false
    }

    /// Any cell that is not rock, each as likely as another. There must be one.
    pub fn any_open_cell(&self, generator: &mut Generator) -> usize {
        let guess = generator.index(self.cells());
        if self.terrain(guess) != Terrain::Rock {
            return guess;
        }
        let rank = generator.below(self.open_cells());
        let row = self.open_by_row.partition_point(|&open| open <= rank);
        let from_the_right = (self.open_by_row[row] - 1 - rank) as usize;
        let cells = (row * self.width..(row + 1) * self.width).rev();
        cells.filter(|&cell| self.terrain(cell) != Terrain::Rock).nth(from_the_right).unwrap_or(guess)
    }
}

/// Coordinates moved by one `side` towards the world, if they are outside it.
#[inline(always)]
fn brought_round<S: Simd>(along: Ints<S>, side: i32) -> Ints<S> {
    let along = along + (along >> 31 & side);
    along - (along.simd_ge(side).to_vector() & side)
}
