//! Who meets whom, and how many.

use super::{Check, Neighbours, Surroundings, Trigger};
use crate::animal::Field;
use crate::geometry::{CELL, FINE, Spot, length};
use crate::herd::Herd;
use crate::land::Land;
use crate::lanes::{Eight, Marks};
use crate::{Distance, FoodWeb, SpeciesId};
use fearless_simd::dispatch;
use fearless_simd::prelude::*;

/// So many places are read between two looks at whether enough have been met.
const READ_AT_ONCE: usize = 64;

/// Whom a rule's subject must meet.
#[derive(Debug)]
pub(crate) struct Meeting {
    pub species: SpeciesId,
    pub is_plant: bool,
    pub checks: Vec<Check>,
    pub within: Distance,
}

/// Those who could be met, as far as they have to be gathered from the whole world.
pub(crate) enum Others {
    /// The rule has no meeting, or one on the same cell.
    Local,
    Anywhere(u32),
    Near(Neighbours<()>, i32),
}

/// How many one individual meets.
#[derive(Clone, Copy)]
pub(crate) enum Met<'a> {
    Exactly(u32),
    /// They have yet to be counted. `own` is 1 if it is among them itself.
    Near {
        others: &'a Neighbours<()>,
        land: &'a Land,
        at: Spot,
        distance: i32,
        own: u32,
    },
}

impl Met<'_> {
    /// Whether it meets a number that `is_enough`, as any greater number then is. It counts no further than it must.
    #[inline(always)]
    pub fn reaches(self, mut is_enough: impl FnMut(u32) -> bool) -> bool {
        let (others, land, at, distance, own) = match self {
            Self::Exactly(met) => return is_enough(met),
            Self::Near { others, land, at, distance, own } => (others, land, at, distance, own),
        };
        let (mut most, mut met, mut is_reached) = (0, 0, false);
        others.each_run(at, distance, |run| most += run.len() as u32);
        if !is_enough(most - own) {
            return false;
        }
        others.each_run(at, distance, |run| {
            for part in others.filed[run].chunks(READ_AT_ONCE) {
                if is_reached {
                    break;
                }
                met += part.iter().filter(|(spot, ())| land.are_within(at, *spot, distance)).count() as u32;
                is_reached = part.len() == READ_AT_ONCE && is_enough(met.saturating_sub(own));
            }
        });
        is_reached || is_enough(met - own)
    }

    #[inline(always)]
    pub fn is_any(self) -> bool {
        self.reaches(|met| met > 0)
    }
}

/// The working memory for the meetings in one band.
#[derive(Default)]
pub(crate) struct MeetingScratch {
    subjects: Marks,
    others: Marks,
    /// For each cell. It is left all 0 after use.
    counts: Vec<u32>,
    counted: Vec<u32>,
    cells: Vec<Eight>,
}

impl Surroundings<'_> {
    /// Visits each animal of a band that passes a trigger's checks, by its place, with how many it meets. One that
    /// meets none may be left out. `cells` are those of the band with this `number`.
    #[inline(always)]
    pub fn each_animal(
        &self,
        (trigger, others): (&Trigger, &Others),
        (number, herds, cells): (usize, &[Herd], &[u8]),
        scratch: &mut MeetingScratch,
        mut visit: impl FnMut(usize, Met),
    ) {
        let (herd, land) = (&herds[trigger.who.index()], self.land);
        let Some(meeting) = &trigger.meeting else {
            return self
                .select(&trigger.checks, herd, &mut scratch.subjects)
                .each(|place| visit(place, Met::Exactly(1)));
        };
        let (first, is_own_kind) = (number * land.band_cells(), meeting.species == trigger.who);
        let cell_of = |herd: &Herd, place| land.cell_of(herd.at(place)) - first;
        let subjects = self.select(&trigger.checks, herd, &mut scratch.subjects);
        let (is_local, their_herd) = (matches!(others, Others::Local), &herds[meeting.species.index()]);
        if is_own_kind || (is_local && !meeting.is_plant) {
            self.select(&meeting.checks, their_herd, &mut scratch.others);
        }
        let own = |place| u32::from(is_own_kind && scratch.others.has(place));
        match *others {
            Others::Anywhere(0) => {}
            Others::Anywhere(all) => subjects.each(|place| visit(place, Met::Exactly(all - own(place)))),
            Others::Near(ref others, distance) => {
                subjects.each(|place| {
                    visit(place, Met::Near { others, land, at: herd.at(place), distance, own: own(place) })
                });
            }
            Others::Local if meeting.is_plant => subjects.each(|place| {
                let cell = cell_of(herd, place);
                if cells[cell] == meeting.species.0 && self.plant_passes(&meeting.checks, first + cell) {
                    visit(place, Met::Exactly(1));
                }
            }),
            Others::Local => {
                let (counts, counted) = (&mut scratch.counts, &mut scratch.counted);
                counts.resize(counts.len().max(cells.len()), 0);
                self.find_cells(their_herd, first, &mut scratch.cells);
                scratch.others.each(|place| {
                    let cell = scratch.cells.as_flattened()[place];
                    counts[cell as usize] += 1;
                    counted.push(cell as u32);
                });
                if !counted.is_empty() {
                    if !is_own_kind {
                        self.find_cells(herd, first, &mut scratch.cells);
                    }
                    subjects.each(|place| match counts[scratch.cells.as_flattened()[place] as usize] {
                        0 => {}
                        here => visit(place, Met::Exactly(here - own(place))),
                    });
                }
                counted.drain(..).for_each(|cell| counts[cell as usize] = 0);
            }
        }
    }

    /// Lists each animal's cell, counted from the `first` of its band.
    fn find_cells(&self, herd: &Herd, first: usize, cells: &mut Vec<Eight>) {
        cells.resize(herd.blocks().len(), Eight::default());
        dispatch!(self.level, simd => {
            for (block, cells) in herd.blocks().iter().zip(cells) {
                block.fetch_ahead(Field::X);
                *cells = (self.land.cells_of(block.spots(simd), 0) - first as i32).to_array();
            }
        });
    }
}

impl FoodWeb {
    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        Surroundings { level: self.level, land: &self.land, step: self.steps, sown: &self.sown }
    }

    /// Whether the seasons and the counts are as a trigger wants them in this step.
    pub(crate) fn allows(&self, trigger: &Trigger, step: u64) -> bool {
        trigger.of_the_world.iter().all(|clause| {
            clause.test.passes(match clause.subject {
                crate::Subject::Count(id) => self.count(id).into(),
                _ => self.settings.season_at(step).unwrap_or(0) as f64,
            })
        })
    }

    /// The cells where a plant stands and passes these checks, in no order that matters.
    pub(crate) fn cells_holding(&self, plant: SpeciesId, checks: &[Check]) -> Vec<u32> {
        let (surroundings, mut found) = (self.surroundings(), Vec::new());
        let passes = |cell: &u32| {
            self.cells[*cell as usize] == plant.0 && surroundings.plant_passes(checks, *cell as usize)
        };
        match &self.fronts[plant.index()] {
            Some(listed) => found.extend(listed.iter().copied().filter(passes)),
            None if self.count(plant) == 0 => {}
            None => {
                for (part, first) in self.cells.chunks(32).zip((0_u32..).step_by(32)) {
                    let mut bits =
                        part.iter().rfold(0_u32, |bits, &cell| bits << 1 | u32::from(cell == plant.0));
                    while bits != 0 {
                        found.extend(Some(first + bits.trailing_zeros()).filter(passes));
                        bits &= bits - 1;
                    }
                }
            }
        }
        found
    }

    /// The places of all who could be met.
    fn spots_of(&self, meeting: &Meeting) -> Vec<(Spot, ())> {
        if meeting.is_plant {
            let cells = self.cells_holding(meeting.species, &meeting.checks);
            return cells.into_iter().map(|cell| (self.land.centre_of(cell as usize), ())).collect();
        }
        let (mut spots, mut marks) = (Vec::new(), Marks::default());
        for herd in self.bands.iter().map(|band| &band.herds[meeting.species.index()]) {
            self.surroundings()
                .select(&meeting.checks, herd, &mut marks)
                .each(|place| spots.push((herd.at(place), ())));
        }
        spots
    }

    /// How many of a species pass these checks.
    pub(crate) fn count_passing(&self, id: SpeciesId, checks: &[Check], marks: &mut Marks) -> u32 {
        match checks {
            [] => self.count(id),
            _ if self.settings[id].is_plant() => self.cells_holding(id, checks).len() as u32,
            _ => self
                .bands
                .iter()
                .map(|band| self.surroundings().select(checks, &band.herds[id.index()], marks).count())
                .sum(),
        }
    }

    pub(crate) fn others(&self, trigger: &Trigger) -> Others {
        match &trigger.meeting {
            Some(meeting @ Meeting { within: Distance::Anywhere, .. }) => {
                Others::Anywhere(self.count_passing(meeting.species, &meeting.checks, &mut Marks::default()))
            }
            Some(meeting @ Meeting { within: Distance::Cells(cells), .. }) if *cells > 0.0 => {
                self.near(&self.spots_of(meeting), length(*cells))
            }
            _ => Others::Local,
        }
    }

    fn near(&self, spots: &[(Spot, ())], distance: i32) -> Others {
        if spots.is_empty() {
            Others::Anywhere(0)
        } else {
            Others::Near(Neighbours::new(&self.land, spots, distance), distance)
        }
    }

    /// As [`Surroundings::each_animal`], for the cells of a plant in the whole world.
    pub(crate) fn each_plant(&self, trigger: &Trigger, mut visit: impl FnMut(usize, Met)) {
        let (surroundings, land) = (self.surroundings(), &self.land);
        let subjects =
            || self.cells_holding(trigger.who, &trigger.checks).into_iter().map(|cell| cell as usize);
        let Some(meeting) = &trigger.meeting else {
            return subjects().for_each(|cell| visit(cell, Met::Exactly(1)));
        };
        let own = |cell| {
            u32::from(meeting.species == trigger.who && surroundings.plant_passes(&meeting.checks, cell))
        };
        let others = match meeting.within {
            Distance::Anywhere => self.others(trigger),
            Distance::Cells(cells) => {
                let (spots, distance) = (self.spots_of(meeting), length(cells));
                // A front is thin, so it is quicker to look round each of its cells than round all the rest.
                let side = (2 * distance / CELL + 2) as usize;
                let is_thin = spots.len() * side * side <= 16 * self.count(trigger.who) as usize
                    && side < land.width.min(land.height);
                if cells == 0.0 || is_thin {
                    let reached = self.cells_near(trigger, &spots, (cells > 0.0).then_some(distance));
                    let each =
                        reached.chunk_by(|a, b| a == b).map(|same| (same[0] as usize, same.len() as u32));
                    return each.for_each(|(cell, met)| visit(cell, Met::Exactly(met - own(cell))));
                }
                self.near(&spots, distance)
            }
        };
        match others {
            Others::Local | Others::Anywhere(0) => {}
            Others::Anywhere(all) => subjects().for_each(|cell| visit(cell, Met::Exactly(all - own(cell)))),
            Others::Near(ref others, distance) => {
                subjects().for_each(|cell| {
                    visit(
                        cell,
                        Met::Near { others, land, at: land.centre_of(cell), distance, own: own(cell) },
                    )
                });
            }
        }
    }

    /// The cells of a trigger's subjects in order, once for each of the `spots` that is within a distance of the
    /// centre or, with no distance, on the cell. The distance must not reach round the world.
    fn cells_near(&self, trigger: &Trigger, spots: &[(Spot, ())], distance: Option<i32>) -> Vec<u32> {
        let (surroundings, land, mut reached) = (self.surroundings(), &self.land, Vec::new());
        let mut reach = |cell: usize| {
            if self.cells[cell] == trigger.who.0 && surroundings.plant_passes(&trigger.checks, cell) {
                reached.push(cell as u32);
            }
        };
        for &(spot, ()) in spots {
            let Some(distance) = distance else {
                reach(land.cell_of(spot));
                continue;
            };
            let along = |middle: i32| {
                (middle - distance + CELL / 2 - 1) >> FINE..=(middle + distance - CELL / 2) >> FINE
            };
            for (row, column) in along(spot.y).flat_map(|row| along(spot.x).map(move |column| (row, column)))
            {
                let centre = Spot::centre_of(column, row);
                if (land.wraps || land.holds(centre)) && land.are_within(spot, land.wrapped(centre), distance)
                {
                    reach(land.cell_of(land.wrapped(centre)));
                }
            }
        }
        reached.sort_unstable();
        reached
    }
}
