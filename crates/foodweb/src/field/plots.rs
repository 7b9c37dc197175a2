//! Quadrats: laid by hand, thrown at random, or set along a line.

use super::{Finding, MOST_QUADRATS, Placing, Plot};
use crate::FoodWeb;
use crate::flora::BARE;
use engine::Refusal;
use engine::settings::{Kind, Value};
use engine::words::grouped;
use std::ops::Range;

/// The most cells that the quadrats of one command may cover, each counted as often as it is covered.
const MOST_COVERED: u64 = 100_000_000;

impl FoodWeb {
    pub(super) fn check_size(&self, size: u32) -> Result<(), Refusal> {
        Kind::Whole(1, self.width().min(self.height())).check("A quadrat's size", &Value::Whole(size))
    }

    /// How many places there are for a quadrat's corner along each axis. It may lie over an edge that wraps.
    fn corners_for(&self, size: u32) -> [u32; 2] {
        [self.width(), self.height()].map(|side| if self.land.wraps { side } else { side + 1 - size })
    }

    /// The corner of the quadrat that lies round a cell, as nearly as the edges allow.
    pub fn corner_round(&self, cell: [u32; 2], size: u32) -> [u32; 2] {
        let sides = [self.width(), self.height()];
        [0, 1].map(|axis| cell[axis].saturating_sub(size / 2).min(sides[axis].saturating_sub(size)))
    }

    /// One in `every` so many cells of a line, from its start.
    pub fn cells_along([from, to]: [[u32; 2]; 2], every: u32) -> impl Iterator<Item = [u32; 2]> {
        let length = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
        let part = move |gone: u32, axis: usize| {
            let (whole, length) = (u64::from(from[axis].abs_diff(to[axis])), u64::from(length.max(1)));
            let way = ((2 * whole * u64::from(gone) + length) / (2 * length)) as u32;
            if to[axis] >= from[axis] { from[axis] + way } else { from[axis] - way }
        };
        (0..=length).step_by(every.max(1) as usize).map(move |gone| [part(gone, 0), part(gone, 1)])
    }

    pub(super) fn lay_quadrat(&self, corner: [u32; 2], size: u32) -> Result<Finding, Refusal> {
        self.check_size(size).and(self.cell_at(corner))?;
        if corner.iter().zip(self.corners_for(size)).any(|(&own, places)| own >= places) {
            let [x, y] = corner;
            return Err(Refusal::new(format!(
                "A {size}×{size} quadrat at {x},{y} would reach beyond the wall."
            )));
        }
        self.count_plots(Placing::Chosen, size, vec![corner])
    }

    pub(super) fn throw_quadrats(&self, count: u32, size: u32) -> Result<Finding, Refusal> {
        Kind::Whole(1, MOST_QUADRATS).check("The number of quadrats", &Value::Whole(count))?;
        self.check_size(size)?;
        let (places, mut generator) = (self.corners_for(size), self.sample_generator());
        let corners = (0..count).map(|_| places.map(|places| generator.below(places)));
        self.count_plots(Placing::Random, size, corners.collect())
    }

    pub(super) fn lay_transect(
        &self,
        ends: [[u32; 2]; 2],
        every: u32,
        size: u32,
    ) -> Result<Finding, Refusal> {
        self.check_size(size).and(self.cell_at(ends[0])).and(self.cell_at(ends[1]))?;
        Kind::Whole(1, 1_000_000).check("The spacing", &Value::Whole(every))?;
        let corners = Self::cells_along(ends, every).map(|cell| self.corner_round(cell, size));
        self.count_plots(Placing::Line, size, corners.collect())
    }

    fn count_plots(&self, placing: Placing, size: u32, corners: Vec<[u32; 2]>) -> Result<Finding, Refusal> {
        self.check_notebook(corners.len())?;
        if corners.len() as u64 * u64::from(size).pow(2) > MOST_COVERED {
            let most = grouped(MOST_COVERED);
            return Err(Refusal::new(format!(
                "These quadrats would cover over {most} cells; take fewer, or smaller."
            )));
        }
        let (top, bottom) =
            corners.iter().fold((u32::MAX, 0), |(top, bottom), [_, y]| (top.min(*y), bottom.max(y + size)));
        let rows = if bottom > self.height() { 0..self.height() } else { top..bottom };
        let animals = self.animals_in(0..self.width(), rows);
        let mut animals: Vec<_> =
            animals.map(|one| (self.land.cell_of(one.animal.at()) as u32, one.species)).collect();
        animals.sort_unstable();
        let plot = |corner| {
            let mut counts = vec![0; self.settings.species.len()];
            for cells in self.stretches(corner, size) {
                let [first, end] = [cells.start, cells.end]
                    .map(|cell| animals.partition_point(|own| (own.0 as usize) < cell));
                animals[first..end].iter().for_each(|(_, id)| counts[id.index()] += 1);
                self.cells[cells]
                    .iter()
                    .filter(|&&code| code < BARE)
                    .for_each(|&code| counts[usize::from(code)] += 1);
            }
            Plot { corner, counts }
        };
        Ok(Finding::Plots { placing, size, plots: corners.into_iter().map(plot).collect() })
    }

    /// The numbers of a quadrat's cells, as runs within one row.
    fn stretches(&self, [x, y]: [u32; 2], size: u32) -> impl Iterator<Item = Range<usize>> {
        let (width, height) = (self.width(), self.height());
        let columns = [x..width.min(x + size), 0..(x + size).saturating_sub(width)];
        (y..y + size).flat_map(move |row| {
            let first = (row % height * width) as usize;
            columns.clone().map(|own| first + own.start as usize..first + own.end as usize)
        })
    }
}
