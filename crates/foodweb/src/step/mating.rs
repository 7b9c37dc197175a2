//! A female's choice of a mate.
//!
//! The males that she would take stand in a row, each as wide as his attraction, and her draw falls on one of them.
//! The row is in the order of their IDs, so that the order in memory does not matter. One who would take any
//! male has a quicker way, in `calling`.

use super::Turn;
use super::calling::sorted;
use crate::animal::{Animal, Field};
use crate::chance::below;
use crate::geometry::{Heading, Spot, length};
use crate::herd::Herd;
use crate::prepared::AnimalKind;
use crate::rules::Neighbours;
use crate::traits::MILLION;
use crate::{Band, Distance, Genome, Trait};

/// With more males than this about her, she tries some at random before she lines them all up.
const CROWD: usize = 512;
const TRIES: usize = 256;

/// What a female asks of a mate.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    at: Spot,
    within: Distance,
    /// The least and the most shade, in millionths, unless any will do.
    shades: Option<[u32; 2]>,
    /// The bits of chance that decide among those who will do.
    pub draw: u64,
}

impl Wish {
    fn is_for_any(&self) -> bool {
        self.within == Distance::Anywhere && self.shades.is_none()
    }

    #[inline(always)]
    pub fn of(kind: &AnimalKind, female: &Animal, draw: u64) -> Self {
        let own = kind.in_guise(female.guise);
        let shades = (own.mate_shade < 1.0).then(|| {
            let (shade, gap) =
                (kind.trait_of(female, Trait::Shade), (own.mate_shade * f64::from(MILLION)).round() as u32);
            [shade.saturating_sub(gap), shade + gap]
        });
        Self { at: female.at(), within: own.mate_within, shades, draw }
    }
}

/// What a birth needs of a male, which is far less to fetch and to hold than all of him.
#[derive(Clone, Copy)]
pub(super) struct Father {
    pub id: u64,
    pub genes: Genome,
    /// His own, in millionths.
    pub traits: [u32; 3],
    /// Known only while someone waits for a birth.
    age: u32,
}

impl Father {
    /// As much of him as a pedigree shows.
    pub fn animal(&self) -> Animal {
        let mut animal =
            Animal { age: self.age, genes: self.genes, ..Animal::new(self.id, Spot::default(), Heading(0)) };
        Trait::ALL
            .into_iter()
            .zip(self.traits)
            .for_each(|(which, word)| animal.set_word(which.field(), word));
        animal
    }
}

/// A male who can be chosen.
#[derive(Clone, Copy)]
struct Suitor {
    id: u64,
    weight: u32,
    shade: u32,
    band: u32,
    place: u32,
}

/// The one on whom a ticket falls, which is below the sum of their weights.
fn holder_of<'a>(mut ticket: u64, mut row: impl Iterator<Item = &'a Suitor>) -> Option<Suitor> {
    row.find(|suitor| ticket.checked_sub(suitor.weight.into()).map(|left| ticket = left).is_none()).copied()
}

impl Turn<'_> {
    #[inline(always)]
    pub(super) fn father(&self, herd: &Herd, place: usize) -> Father {
        Father {
            id: herd.id(place),
            genes: Genome(herd.word(place, Field::Genes)),
            traits: Trait::ALL.map(|which| herd.word(place, which.field())),
            age: self.witness.map_or(0, |_| herd.word(place, Field::Age)),
        }
    }

    /// The mate that each wish finds, if any.
    #[inline(never)]
    pub(super) fn fathers(&self, bands: &[Band], wishes: &[Wish]) -> Vec<Option<Father>> {
        let mut chosen = vec![None; if wishes.iter().all(Wish::is_for_any) { 0 } else { wishes.len() }];
        if wishes.iter().any(|wish| wish.within == Distance::Anywhere && wish.shades.is_some()) {
            self.choose_by_shade(bands, wishes, &mut chosen);
        }
        if wishes.iter().any(|wish| wish.within != Distance::Anywhere) {
            self.choose_nearby(bands, wishes, &mut chosen);
        }
        let mut queue = Vec::with_capacity(wishes.len());
        queue.extend(
            wishes
                .iter()
                .zip(0_u32..)
                .filter(|(wish, _)| wish.is_for_any())
                .map(|(wish, number)| (wish.draw, number)),
        );
        let (males, calls) =
            if queue.is_empty() { Default::default() } else { self.first_calls(bands, queue.len()) };
        let mut fathers = vec![None; wishes.len()];
        let queue = sorted(queue, |(draw, _)| (draw >> 11) as f64 / (1_u64 << 53) as f64, |a, b| a < b);
        queue
            .into_iter()
            .zip(calls)
            .for_each(|((_, number), (_, male))| fathers[number as usize] = Some(males[male as usize]));
        for (father, Suitor { band, place, .. }) in
            fathers.iter_mut().zip(chosen).filter_map(|(own, suitor)| Some((own, suitor?)))
        {
            *father = Some(self.father(&bands[band as usize].herds[self.own()], place as usize));
        }
        fathers
    }

    /// Visits every animal's herd and place, with its weight, which is 0 for a female.
    #[inline(always)]
    pub(super) fn each_weighed(&self, bands: &[Band], mut visit: impl FnMut(u32, &Herd, usize, u32)) {
        let is_alike = !self.kind.needs.weighing;
        for (band, herd) in (0..).zip(bands.iter().map(|band| &band.herds[self.own()])) {
            for (place, high) in herd.words(Field::IdHigh).enumerate() {
                let weight = if is_alike { self.kind.weight } else { self.kind.at(herd, place).weight };
                visit(band, herd, place, weight * (high & 1));
            }
        }
    }

    #[inline(always)]
    fn suitor(&self, band: u32, herd: &Herd, place: usize, weight: u32) -> Suitor {
        let shade = self.kind.at(herd, place).traits[Trait::Shade as usize]
            .of(Trait::Shade, herd.word(place, Field::Shade));
        Suitor { id: herd.id(place), weight, shade, band, place: place as u32 }
    }

    fn suitors(&self, bands: &[Band]) -> Vec<(Spot, Suitor)> {
        let mut all = Vec::new();
        self.each_weighed(bands, |band, herd, place, weight| {
            all.extend((weight > 0).then(|| (herd.at(place), self.suitor(band, herd, place, weight))))
        });
        all
    }

    /// Here the row is in the order of their shades first, so that those whom she would take stand together.
    fn choose_by_shade(&self, bands: &[Band], wishes: &[Wish], chosen: &mut [Option<Suitor>]) {
        let mut row: Vec<Suitor> = self.suitors(bands).into_iter().map(|(_, suitor)| suitor).collect();
        row.sort_unstable_by_key(|suitor| (suitor.shade, suitor.id));
        let ends = row.iter().scan(0, |end, suitor| {
            *end += u64::from(suitor.weight);
            Some(*end)
        });
        let starts: Vec<u64> = [0].into_iter().chain(ends).collect();
        for (wish, chosen) in wishes.iter().zip(chosen) {
            let (Distance::Anywhere, Some([least, most])) = (wish.within, wish.shades) else { continue };
            let [from, to] =
                [least, most + 1].map(|shade| starts[row.partition_point(|suitor| suitor.shade < shade)]);
            let ticket = from + below(wish.draw, to - from);
            *chosen = (to > from).then(|| row[starts.partition_point(|&start| start <= ticket) - 1]);
        }
    }

    fn choose_nearby(&self, bands: &[Band], wishes: &[Wish], chosen: &mut [Option<Suitor>]) {
        // On the same cell, nobody is farther off than its diagonal.
        let reach_of = |wish: &Wish| {
            if let Distance::Cells(cells) = wish.within {
                Some(length(if cells == 0.0 { 1.5 } else { cells }))
            } else {
                None
            }
        };
        let mut males = Neighbours::new(
            self.land,
            &self.suitors(bands),
            wishes.iter().filter_map(reach_of).min().unwrap_or(0),
        );
        let (heaviest, mut is_sorted) =
            (males.filed.iter().map(|(_, suitor)| suitor.weight).max().unwrap_or(0), false);
        let (mut runs, mut row) = (Vec::new(), Vec::new());
        for (wish, chosen) in wishes.iter().zip(chosen) {
            let Some(reach) = reach_of(wish) else { continue };
            let will_do = |(spot, suitor): &(Spot, Suitor)| {
                let is_near = match wish.within {
                    Distance::SAME_CELL => self.land.cell_of(*spot) == self.land.cell_of(wish.at),
                    _ => self.land.are_within(*spot, wish.at, reach),
                };
                is_near && wish.shades.is_none_or(|[least, most]| (least..=most).contains(&suitor.shade))
            };
            runs.clear();
            males.each_run(wish.at, reach, |run| runs.push(run));
            let about: usize = runs.iter().map(|run| run.len()).sum();
            if about > CROWD {
                if !std::mem::replace(&mut is_sorted, true) {
                    males.sort_by_key(|suitor| suitor.id);
                }
                // Each is as likely to be tried, and is taken in proportion to his weight, which gives the same odds.
                let mut dice = self.keys.choice.dice(wish.draw);
                *chosen = (0..TRIES).find_map(|_| {
                    let tried = &males.filed[runs.iter().cloned().flatten().nth(dice.below(about))?];
                    (will_do(tried) && dice.below(heaviest as usize) < tried.1.weight as usize)
                        .then_some(tried.1)
                });
            }
            if chosen.is_none() {
                row.clear();
                row.extend(
                    runs.iter()
                        .flat_map(|run| &males.filed[run.clone()])
                        .filter(|male| will_do(male))
                        .map(|(_, suitor)| *suitor),
                );
                row.sort_unstable_by_key(|suitor| suitor.id);
                *chosen = holder_of(
                    below(wish.draw, row.iter().map(|suitor| u64::from(suitor.weight)).sum()),
                    row.iter(),
                );
            }
        }
    }
}
