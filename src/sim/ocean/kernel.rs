//! The turns of whole rows, in vectors.
//!
//! Animals three or more columns apart cannot affect each other, so taking a class of them at
//! once gives just what taking them one at a time would.

use super::SharkRule;
use super::chance::{Dice, Schedule};
use super::lattice::RowLayout;
use super::rule::{Rule, Tallies, sum};
use crate::sim::core::Events;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// Everything that one pass over the ocean needs, apart from the cells.
pub(super) struct Kernel<'a> {
    pub level: Level,
    pub layout: RowLayout,
    pub rule: Rule,
    pub schedule: &'a Schedule,
}

impl Kernel<'_> {
    /// Gives `rows` their turns, in that order. `band` holds the stored rows from `top` on: those
    /// named and their neighbours, which wrap round if it is the whole ocean.
    pub fn run(&self, band: &mut [i16], top: usize, rows: &[u16]) -> Events {
        match self.rule.shark_rule {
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
        band: &mut [i16],
        top: usize,
        rows: &[u16],
    ) -> Events {
        let (width, stride) = (self.layout.width, self.layout.stride());
        let last = band.len() / stride - 1;
        let mut events = Events::default();
        for &y in rows {
            let y = usize::from(y);
            let at = y - top;
            let (up, down) = (if at == 0 { last } else { at - 1 }, if at == last { 0 } else { at + 1 });
            let span = |row: usize| row * stride..(row + 1) * stride;
            let [above, middle, below] =
                band.get_disjoint_mut([span(up), span(at), span(down)]).expect("an ocean has three rows");
            let mut row = Row::<S, BY_ENERGY> {
                simd,
                layout: self.layout,
                rule: self.rule,
                above,
                middle,
                below,
                tallies: Tallies::new(simd),
            };
            for &class in &self.schedule.classes(y, width)[..3 + width % 3] {
                let dice = self.schedule.dice(y, class);
                match usize::from(class) {
                    class @ 0..3 => row.run_class(class, dice),
                    class => row.run_leftover(width / 3 * 3 + class - 3, dice),
                }
            }
            events = sum(events, row.tallies.total());
        }
        events
    }
}

/// A stored row between its neighbours, while its animals take their turns.
struct Row<'a, S: Simd, const BY_ENERGY: bool> {
    simd: S,
    layout: RowLayout,
    rule: Rule,
    above: &'a mut [i16],
    middle: &'a mut [i16],
    below: &'a mut [i16],
    tallies: Tallies<S>,
}

impl<S: Simd, const BY_ENERGY: bool> Row<'_, S, BY_ENERGY> {
    /// The turns of the columns whose x mod 3 is `class`, short of those left over.
    #[inline(always)]
    fn run_class(&mut self, class: usize, dice: Dice) {
        let (simd, lanes) = (self.simd, S::i16s::LEN);
        let RowLayout { width, run } = self.layout;
        let count = width / 3;
        let padded = count.next_multiple_of(lanes);
        let (here, left, right) = [(0, 2 * run - 1, run), (run, 0, 2 * run), (2 * run, run, 1)][class];

        // A neighbour across the edge is copied to where its run would have gone on, and back.
        let across = match class {
            0 => Some((self.layout.index(width - 1), left)),
            2 if width.is_multiple_of(3) => Some((0, count)),
            _ => None,
        };
        if let Some((home, stand_in)) = across {
            self.middle[stand_in] = self.middle[home];
        }

        let (up, down) = (&mut self.above[here..here + padded], &mut self.below[here..here + padded]);
        let [here, left, right] = self
            .middle
            .get_disjoint_mut([here..here + padded, left..left + padded, right..right + padded])
            .expect("the runs lie a spare block apart");
        let mut rolls = dice.rolls(simd);
        let whole = S::i16s::splat(simd, self.rule.due_bits);
        let tail = first_lanes(simd, count + lanes - padded, self.rule.due_bits);
        for vector in 0..padded / lanes {
            let span = vector * lanes..(vector + 1) * lanes;
            let due_bits = if span.end < padded { whole } else { tail };
            let (here, up, down) = (&mut here[span.clone()], &mut up[span.clone()], &mut down[span.clone()]);
            let (left, right) = (&mut left[span.clone()], &mut right[span]);
            let near = [load(simd, up), load(simd, down), load(simd, left), load(simd, right)];
            let (cell, near) = self.rule.turn::<S, BY_ENERGY>(
                load(simd, here),
                near,
                due_bits,
                rolls.next_vector(),
                &mut self.tallies,
            );
            cell.store_slice(here);
            near[0].store_slice(up);
            near[1].store_slice(down);
            near[2].store_slice(left);
            near[3].store_slice(right);
        }

        if let Some((home, stand_in)) = across {
            self.middle[home] = self.middle[stand_in];
        }
    }

    /// The turn of one column left over at the seam, as a vector with a single live lane.
    #[inline(always)]
    fn run_leftover(&mut self, x: usize, dice: Dice) {
        let (simd, layout) = (self.simd, self.layout);
        let (here, left) = (layout.index(x), layout.index(x - 1));
        let right = if x + 1 == layout.width { 0 } else { layout.index(x + 1) };
        let near = [
            S::i16s::splat(simd, self.above[here]),
            S::i16s::splat(simd, self.below[here]),
            S::i16s::splat(simd, self.middle[left]),
            S::i16s::splat(simd, self.middle[right]),
        ];
        let (cell, near) = self.rule.turn::<S, BY_ENERGY>(
            S::i16s::splat(simd, self.middle[here]),
            near,
            first_lanes(simd, 1, self.rule.due_bits),
            dice.rolls(simd).next_vector(),
            &mut self.tallies,
        );
        self.middle[here] = cell[0];
        self.above[here] = near[0][0];
        self.below[here] = near[1][0];
        self.middle[left] = near[2][0];
        self.middle[right] = near[3][0];
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, cells: &[i16]) -> S::i16s {
    S::i16s::from_slice(simd, cells)
}

/// A vector with `value` in its first `count` lanes and 0 in the rest.
#[inline(always)]
fn first_lanes<S: Simd>(simd: S, count: usize, value: i16) -> S::i16s {
    const LANES: [i16; 32] = [
        0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27,
        28, 29, 30, 31,
    ];
    load(simd, &LANES[..S::i16s::LEN]).simd_lt(count as i16).to_vector() & value
}
