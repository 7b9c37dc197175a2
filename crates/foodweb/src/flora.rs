//! What grows in the cells, and what is due to grow again.

use crate::SpeciesId;
use crate::settings::MOST_IDS;
use std::collections::VecDeque;

/// A cell is one byte: the ID of the plant that stands there, or one of these. All are below 64, so
/// that a set of them is a [`Set`].
pub(crate) const BARE: u8 = MOST_IDS as u8;
/// Bare, with a plant due.
pub(crate) const WAITING: u8 = BARE + 1;
pub(crate) const ROCK: u8 = BARE + 2;

/// Some species, or kinds of cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Set(u64);

impl Set {
    #[inline(always)]
    pub fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub fn with_if(self, code: u8, is_wanted: bool) -> Self {
        Self(self.0 | u64::from(is_wanted).wrapping_shl(u32::from(code)))
    }

    #[inline(always)]
    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline(always)]
    pub fn has(self, SpeciesId(code): SpeciesId) -> bool {
        self.0.wrapping_shr(u32::from(code)) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = SpeciesId> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let lowest = (left != 0).then(|| SpeciesId(left.trailing_zeros() as u8));
            left &= left.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<SpeciesId> for Set {
    fn from_iter<All: IntoIterator<Item = SpeciesId>>(all: All) -> Self {
        all.into_iter().fold(Self(0), |set, id| set.with_if(id.0, true))
    }
}

/// The cells of one band where one plant is due, soonest first. A queue in place of a countdown in each
/// cell means that a step costs nothing for the cells that only wait.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roots {
    /// Counted from the band's first.
    cells: VecDeque<u32>,
    /// A step, and how many of the cells are due at its end.
    batches: VecDeque<(u64, u32)>,
    /// Those that came in out of order, as from a ground where the plant regrows sooner.
    others: Option<Box<Roots>>,
}

impl Roots {
    /// Of these cells, each after the step at which it is due. Those of one step keep their order.
    pub fn of(all: &mut [(u64, u32)]) -> Self {
        let (soonest, latest) =
            all.iter().fold((u64::MAX, 0), |(low, high), &(due, _)| (low.min(due), high.max(due)));
        if latest.saturating_sub(soonest) >= all.len() as u64 {
            all.sort_by_key(|&(due, _)| due);
            let batches =
                all.chunk_by(|a, b| a.0 == b.0).map(|batch| (batch[0].0, batch.len() as u32)).collect();
            return Self { cells: all.iter().map(|&(_, cell)| cell).collect(), batches, others: None };
        }
        // Many cells share few steps, so counting them is far quicker than sorting.
        let (mut places, mut cells) = (vec![0; (latest - soonest) as usize + 1], vec![0; all.len()]);
        all.iter().for_each(|(due, _)| places[(due - soonest) as usize] += 1);
        let batches = (soonest..).zip(places.iter().copied()).filter(|&(_, count)| count > 0).collect();
        places.iter_mut().fold(0, |first, place| first + std::mem::replace(place, first));
        for &(due, cell) in &*all {
            let place = &mut places[(due - soonest) as usize];
            cells[*place as usize] = cell;
            *place += 1;
        }
        Self { cells: cells.into(), batches, others: None }
    }

    pub fn is_empty(&self) -> bool {
        self.queues().all(|queue| queue.cells.is_empty())
    }

    fn queues(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |queue| queue.others.as_deref())
    }

    pub fn push(&mut self, due: u64, cells: &[u32]) {
        if cells.is_empty() {
            return;
        } else if self.batches.back().is_some_and(|&(last, _)| last > due) {
            return self.others.get_or_insert_default().push(due, cells);
        }
        if self.cells.capacity() < self.cells.len() + cells.len() {
            self.cells.reserve_exact(cells.len() + self.cells.len() / 8);
        }
        self.cells.extend(cells);
        match self.batches.back_mut() {
            Some((last, count)) if *last == due => *count += cells.len() as u32,
            _ => self.batches.push_back((due, cells.len() as u32)),
        }
    }

    /// Stands the plant in the cells that are due at `step`, and says how many they were.
    #[inline]
    pub fn ripen(&mut self, step: u64, plant: SpeciesId, band: &mut [u8]) -> u32 {
        let others = self.others.as_mut().map_or(0, |others| others.ripen(step, plant, band));
        let Some((_, count)) = self.batches.pop_front_if(|(due, _)| *due <= step) else { return others };
        self.cells.range(..count as usize).for_each(|&cell| band[cell as usize] = plant.0);
        self.cells.drain(..count as usize);
        count + others
    }

    /// Each cell, after the step at which it is due.
    pub fn iter(&self) -> impl Iterator<Item = (u64, u32)> {
        self.queues().flat_map(|Self { cells, batches, .. }| {
            let dues = batches.iter().flat_map(|&(due, count)| std::iter::repeat_n(due, count as usize));
            dues.zip(cells.iter().copied())
        })
    }

    /// Forgets the cells that no longer wait.
    pub fn weed(&mut self, band: &[u8]) {
        let (cells, mut read, mut kept) = (self.cells.make_contiguous(), 0, 0);
        self.batches.retain_mut(|(_, count)| {
            let before = kept;
            for _ in 0..*count {
                cells[kept] = cells[read];
                kept += usize::from(band[cells[read] as usize] == WAITING);
                read += 1;
            }
            *count = (kept - before) as u32;
            *count > 0
        });
        self.cells.truncate(kept);
        self.others.iter_mut().for_each(|others| others.weed(band));
    }

    pub fn bytes_held(&self) -> usize {
        self.queues()
            .map(|own| {
                own.cells.capacity() * size_of::<u32>() + own.batches.capacity() * size_of::<(u64, u32)>()
            })
            .sum()
    }
}
