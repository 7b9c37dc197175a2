//! Mates for the females who would take any male.
//!
//! Each male calls at random moments, at the rate of his attraction, and the females answer the calls in turn. That
//! gives each of them an independent choice by attraction, and only the few males who call early are looked at.

use super::Turn;
use super::mating::Father;
use crate::Band;
use crate::animal::Field;
use crate::lanes::LANES;
use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use smallvec::SmallVec;

const DRAWS: f64 = (1_u64 << 32) as f64;
/// So many things are sorted with no buckets.
const FEW: usize = 16;

/// The wait for a call at a rate of 1, given a draw from 0 to 1.
#[inline(always)]
fn wait(unit: f64) -> f64 {
    -libm::log1p(-unit)
}

impl Turn<'_> {
    /// Some males, and at least the first `count` calls in order, each with its time and its male's place among them.
    /// There are none if no male calls.
    pub(super) fn first_calls(&self, bands: &[Band], count: usize) -> (Vec<Father>, Vec<(f64, u32)>) {
        let herds = || bands.iter().map(|band| &band.herds[self.own()]);
        let males: u32 = herds().map(|herd| herd.males()).sum();
        let (mut rate, mut heaviest) = (f64::from(males) * f64::from(self.kind.weight), self.kind.weight);
        if self.kind.needs.weighing {
            (rate, heaviest) = (0.0, 0);
            self.each_weighed(bands, |_, _, _, weight| {
                (rate, heaviest) = (rate + f64::from(weight), heaviest.max(weight))
            });
        }
        // The calls are the same however long they are listened for, so a guess will do.
        let mut end = (count as f64 + (count as f64).sqrt() + 1.0) * 1.02 / rate;
        while end.is_finite() {
            let (males, calls) = self.calls_until(bands, end, heaviest, count + count / 4 + 8);
            if calls.len() >= count {
                let id = |male: u32| males[male as usize].id;
                let calls = sorted(
                    calls,
                    |(time, _)| time / end,
                    |a, b| a.0 < b.0 || (a.0 == b.0 && id(a.1) < id(b.1)),
                );
                return (males, calls);
            }
            end *= 1.5;
        }
        Default::default()
    }

    /// The males who call before the `end`, and each call's time with its male's place among those.
    fn calls_until(
        &self,
        bands: &[Band],
        end: f64,
        heaviest: u32,
        likely: usize,
    ) -> (Vec<Father>, Vec<(f64, u32)>) {
        let (key, mut males, mut calls) =
            (self.keys.choice.numbered(0), Vec::with_capacity(likely), Vec::with_capacity(likely));
        // A wait is never less than its draw, which spares most of the logarithms.
        let highest_draw = (end * f64::from(heaviest) * DRAWS + 1.0) as u32;
        let mut early = SmallVec::<[usize; 32]>::new();
        for herd in bands.iter().map(|band| &band.herds[self.own()]) {
            dispatch!(self.level, simd => {
                for (index, block) in herd.blocks().iter().enumerate() {
                    block.fetch_ahead(Field::IdHigh);
                    let living = (1 << (herd.len() - index * LANES).min(LANES)) - 1;
                    let are_male = (block.load(simd, Field::IdHigh) & 1).simd_eq(1).to_bitmask() & living;
                    let mut lanes = key.draws(block.load(simd, Field::IdLow)).cast_unsigned().simd_le(highest_draw).to_bitmask() & are_male;
                    while lanes != 0 {
                        let place = index * LANES + lanes.trailing_zeros() as usize;
                        herd.fetch_extras(place);
                        early.push(place);
                        lanes &= lanes - 1;
                    }
                }
            });
            for own in early.drain(..) {
                let male = self.father(herd, own);
                let (rate, mut dice) = (f64::from(self.kind.at(herd, own).weight), key.dice(male.id));
                let (mut time, place) = (
                    wait((f64::from(key.draw_one(male.id as u32)) + 0.5) / DRAWS) / rate,
                    males.len() as u32,
                );
                males.extend((time < end).then_some(male));
                while time < end {
                    calls.push((time, place));
                    let unit = dice.unit();
                    time +=
                        if unit > 1.001 * (end - time) * rate { f64::INFINITY } else { wait(unit) / rate };
                }
            }
        }
        (males, calls)
    }
}

/// Sorts things whose `share` is spread evenly from 0 to 1, and rises with their order.
pub(super) fn sorted<T: Copy>(
    mut all: Vec<T>,
    share: impl Fn(T) -> f64,
    is_before: impl Fn(T, T) -> bool,
) -> Vec<T> {
    if all.len() > FEW {
        let (items, mut starts) = (all.clone(), vec![0_u32; all.len() + 2]);
        let bucket = |item: T| (share(item) * items.len() as f64) as usize;
        items.iter().for_each(|&item| starts[bucket(item) + 1] += 1);
        (1..starts.len()).for_each(|place| starts[place] += starts[place - 1]);
        for &item in &items {
            let start = &mut starts[bucket(item)];
            all[*start as usize] = item;
            *start += 1;
        }
    }
    for mut place in 1..all.len() {
        while place > 0 && is_before(all[place], all[place - 1]) {
            all.swap(place, place - 1);
            place -= 1;
        }
    }
    all
}
