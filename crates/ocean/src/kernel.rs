//! The turns of whole rows, in vectors.
//!
//! Animals three or more columns apart cannot affect each other, so taking a class of them at
//! once gives just what taking them one at a time would.

use super::chance::{RowChance, Schedule, counter_offset};
use super::lanes::{Row, only};
use super::lattice::RowLayout;
use super::rule::{Dice, Movers, Rule};
use super::{OceanSettings, SharkRule};
use engine::predation::Events;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// A large ocean's rows come in nearly their own order, so this is far enough ahead to be waiting.
const PREFETCH_ROWS: usize = 4;

/// Everything that one pass over the ocean needs, apart from the cells.
pub(super) struct Kernel<'a> {
    pub level: Level,
    pub layout: RowLayout,
    pub settings: &'a OceanSettings,
    pub movers: Movers,
    /// The turn bit of the animals that have not yet had this step's turn.
    pub waiting: i8,
    pub schedule: &'a Schedule,
}

impl Kernel<'_> {
    /// Gives `rows` their turns, in that order. `band` holds the stored rows from `top` on: those
    /// named and their neighbours, which wrap round if it is the whole ocean.
    pub fn run(&self, band: &mut [i8], top: usize, rows: &[u16]) -> Events {
        match self.settings.shark_rule {
            SharkRule::Timer => {
                dispatch!(self.level, simd => self.run_rows::<_, false>(simd, band, top, rows))
            }
            SharkRule::Energy => {
                dispatch!(self.level, simd => self.run_rows::<_, true>(simd, band, top, rows))
            }
        }
    }

    #[inline(always)]
    fn run_rows<S: Simd, const BY_ENERGY: bool>(
        &self,
        simd: S,
        band: &mut [i8],
        top: usize,
        rows: &[u16],
    ) -> Events {
        let (width, plane, stride) = (self.layout.width, self.layout.plane(), self.layout.stride());
        let rule = Rule::<S, BY_ENERGY>::new(simd, self.settings, self.movers, self.waiting);
        let mut classes = [Class::new(simd, self, 0); 5];
        for (number, class) in classes.iter_mut().enumerate().take(3 + width % 3).skip(1) {
            *class = Class::new(simd, self, number);
        }
        let mut events = Events::default();
        for &y in rows {
            let [above, middle, below] = with_neighbours(band, stride, usize::from(y) - top);
            let mut rows = [Row::new(above, plane), Row::new(middle, plane), Row::new(below, plane)];
            let chance = self.schedule.row(y.into(), width);
            // A column left over costs a whole vector, and half the time holds nobody due a turn.
            // Whoever comes to it later has had theirs, so that is known before the row begins.
            let has_turn = [
                true,
                true,
                true,
                classes[3].is_due(simd, &rule, &rows[1]),
                classes[4].is_due(simd, &rule, &rows[1]),
            ];
            for &number in chance.classes {
                if has_turn[usize::from(number)] {
                    classes[usize::from(number)].run(simd, &rule, &chance, &mut rows, &mut events);
                }
            }
        }
        events
    }
}

/// The stored rows above, at and below `row`.
#[inline(always)]
fn with_neighbours(band: &mut [i8], stride: usize, row: usize) -> [&mut [i8]; 3] {
    let (before, rest) = band.split_at_mut(row * stride);
    let (middle, after) = rest.split_at_mut(stride);
    let (above, below) = if before.is_empty() {
        let (below, above) = after.split_at_mut(after.len() - stride);
        (above, below)
    } else if after.is_empty() {
        let (below, above) = before.split_at_mut(before.len() - stride);
        (above, below)
    } else {
        (&mut before[(row - 1) * stride..], after)
    };
    [above, middle, below]
}

/// Where one class of columns and its neighbours lie, in any row.
#[derive(Clone, Copy)]
struct Class<S: Simd> {
    /// Where its first vector begins, and those of its left and right neighbours.
    starts: [u16; 3],
    /// How far its last vector is from its first.
    last: u16,
    /// The bits that tell a mover: in every lane, and in those lanes of the last vector that
    /// hold its columns.
    telling_bits: [S::i8s; 2],
    /// A neighbour across the ocean's edge: its home, and the spare place where the run would
    /// have gone on. It is copied there for the class's turns, and then back. A class with
    /// none copies a spare place onto itself, which costs less than a branch.
    across: [u16; 2],
    counter_offset: u32,
}

impl<S: Simd> Class<S> {
    #[inline(always)]
    fn new(simd: S, kernel: &Kernel, number: usize) -> Self {
        let (layout, lanes) = (kernel.layout, S::i8s::LEN);
        let (run, thirds) = (number % 3, layout.width / 3);
        // A column left over is a class of one, just past the end of its run.
        let members = if number < 3 { 0..thirds } else { thirds..thirds + 1 };
        let (first, last) = (members.start / lanes * lanes, (members.end - 1) / lanes * lanes);
        let x = 3 * first + run;
        let left = if x == 0 { 2 * layout.run - 1 } else { layout.index(x - 1) };
        let across = if number == 0 {
            [layout.index(layout.width - 1), left]
        } else if 3 * (members.end - 1) + run == layout.width - 1 {
            [0, layout.index(layout.width)]
        } else {
            [layout.plane() - 1; 2]
        };
        let bits = S::i8s::splat(simd, kernel.movers.signature()[0]);
        let last_lanes = lanes_within(simd, members.start.saturating_sub(last)..members.end - last);
        Self {
            starts: [layout.index(x), left, layout.index(x + 1)].map(|index| index as u16),
            last: (last - first) as u16,
            telling_bits: [bits, only::<S>(last_lanes, bits)],
            across: across.map(|index| index as u16),
            counter_offset: counter_offset(x),
        }
    }

    /// Whether anyone is due a turn in a class of one vector.
    #[inline(always)]
    fn is_due<const BY_ENERGY: bool>(&self, simd: S, rule: &Rule<S, BY_ENERGY>, row: &Row) -> bool {
        rule.due(row.load(simd, self.starts[0].into()), self.telling_bits[1]).any_true()
    }

    /// Gives the class its turns in the middle row.
    #[inline(always)]
    fn run<const BY_ENERGY: bool>(
        &self,
        simd: S,
        rule: &Rule<S, BY_ENERGY>,
        chance: &RowChance,
        [above, middle, below]: &mut [Row; 3],
        events: &mut Events,
    ) {
        let [home, stand_in] = [self.across[0].into(), self.across[1].into()];
        middle.copy_cell(home, stand_in);
        let mut rolls = chance.rolls(simd, self.counter_offset);
        let thirds = [S::i8s::splat(simd, chance.thirds[0]), S::i8s::splat(simd, chance.thirds[1])];
        let mut offset = 0;
        loop {
            let place = |side: usize| usize::from(self.starts[side].wrapping_add(offset));
            let [at, left, right] = [place(0), place(1), place(2)];
            middle.prefetch(PREFETCH_ROWS, at);
            let here = middle.load(simd, at);
            let due = rule.due(here, self.telling_bits[usize::from(offset == self.last)]);
            let near = [
                above.load(simd, at).heads,
                below.load(simd, at).heads,
                middle.load(simd, left).heads,
                middle.load(simd, right).heads,
            ];
            let turns = rule.turns(here, due, near, Dice { rolls: rolls.next_vector(), thirds });
            // Spare lanes may overlap another run, which is harmless as long as `at` is stored first.
            middle.store(at, turns.left_behind);
            above.store_some(at, turns.towards[0], turns.arriving);
            below.store_some(at, turns.towards[1], turns.arriving);
            middle.store_some(left, turns.towards[2], turns.arriving);
            middle.store_some(right, turns.towards[3], turns.arriving);
            *events = sum(*events, turns.events);
            if offset == self.last {
                break;
            }
            offset += S::i8s::LEN as u16;
        }
        middle.copy_cell(stand_in, home);
    }
}

#[inline(always)]
fn lanes_within<S: Simd>(simd: S, lanes: Range<usize>) -> S::mask8s {
    S::mask8s::from_bitmask(simd, (u64::MAX >> (64 - lanes.len())) << lanes.start)
}

/// The events of two parts of a step together.
#[inline(always)]
pub(super) fn sum(a: Events, b: Events) -> Events {
    Events {
        prey_born: a.prey_born + b.prey_born,
        predators_born: a.predators_born + b.predators_born,
        eaten: a.eaten + b.eaten,
        starved: a.starved + b.starved,
    }
}
