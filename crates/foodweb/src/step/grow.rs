//! The plants' turn. All change at once, from the cells as the animals left them.

use super::{Sum, each_band};
use crate::chance::Key;
use crate::flora::{BARE, ROCK, Set, WAITING};
use crate::land::Land;
use crate::rules::{BySpecies, Rules};
use crate::{Figure, FoodWeb};

/// How many cells each plant has gained.
struct Gains(BySpecies<i32>);

impl Sum for Gains {
    fn zero() -> Self {
        Self([0; 64])
    }

    fn plus(mut self, other: Self) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, more)| *own += more);
        self
    }
}

/// The growth that chance decides.
struct Growth<'a> {
    rules: &'a Rules,
    land: &'a Land,
    /// Every cell as the animals left it.
    before: &'a [u8],
    key: Key,
}

impl FoodWeb {
    pub(super) fn grow(&mut self, rules: &Rules) {
        let by_chance = [rules.sprouting, rules.spreading, rules.withering].iter().any(|set| !set.is_empty());
        let before = if by_chance { self.cells.clone() } else { Vec::new() };
        let (land, step) = (&self.land, self.steps);
        let growth = Growth { rules, land, before: &before, key: Key::new(&mut self.generator) };
        let effort = land.cells() / if by_chance { 2 } else { 100 };
        let gains = each_band(
            &mut self.bands,
            &mut self.cells,
            land,
            effort,
            |number, band, cells, gains: &mut Gains| {
                for plant in rules.regrowing.iter() {
                    gains.0[plant.index()] += band.roots[plant.index()].ripen(step, plant, cells) as i32;
                }
                if by_chance && growth.change(number, cells, gains) {
                    band.roots.iter_mut().for_each(|roots| roots.weed(cells));
                }
            },
        );
        for (id, gain) in
            gains.0.iter().enumerate().take(self.settings.species.len()).filter(|(_, gain)| **gain != 0)
        {
            let count = &mut self.figures[rules.first_columns[id] + Figure::Count.offset()];
            *count = count.wrapping_add_signed(*gain);
        }
    }
}

impl Growth<'_> {
    /// Changes one band, in which what was due stands already. True if a cell that waited was taken.
    fn change(&self, number: usize, cells: &mut [u8], gains: &mut Gains) -> bool {
        let Land { width, height, wraps, band_shift, .. } = *self.land;
        let (rules, wall, mut took_waiting) = (self.rules, vec![ROCK; width], false);
        let sprouts: Vec<_> =
            rules.sprouting.iter().map(|plant| (plant.0, rules.plants[plant.index()].sprout)).collect();
        let row_at = |y: usize| &self.before[y * width..][..width];
        for (y, row) in (number << band_shift..).zip(cells.chunks_mut(width)) {
            let before = row_at(y);
            let above = if y > 0 || wraps { row_at((y + height - 1) % height) } else { &wall };
            let below = if y + 1 < height || wraps { row_at((y + 1) % height) } else { &wall };
            let [left_end, right_end] = if wraps { [before[width - 1], before[0]] } else { [ROCK; 2] };
            for (x, cell) in row.iter_mut().enumerate() {
                let (old, mut dice) = (before[x], self.key.dice((y * width + x) as u64));
                let mut rivals = Set::default();
                if !rules.spreading.is_empty() {
                    let left = before.get(x.wrapping_sub(1)).copied().unwrap_or(left_end);
                    let right = before.get(x + 1).copied().unwrap_or(right_end);
                    for neighbour in [left, right, above[x], below[x]] {
                        let rule = &rules.plants[usize::from(neighbour) % 64];
                        rivals = rivals.with_if(neighbour, rule.takes.has(old) & dice.passes(rule.spread));
                    }
                }
                for &(plant, odds) in &sprouts {
                    rivals = rivals.with_if(plant, ((old == BARE) | (old == WAITING)) & dice.passes(odds));
                }
                let new = if !rivals.is_empty() {
                    took_waiting |= *cell == WAITING;
                    let rivals = rivals.with_if(*cell, *cell != old);
                    rivals.iter().nth(dice.below(rivals.len())).map_or(*cell, |plant| plant.0)
                } else if !rules.withering.is_empty()
                    && dice.passes(rules.plants[usize::from(old) % 64].wither)
                {
                    BARE
                } else {
                    continue;
                };
                gains.0[usize::from(std::mem::replace(cell, new))] -= 1;
                gains.0[usize::from(new)] += 1;
            }
        }
        took_waiting
    }
}
