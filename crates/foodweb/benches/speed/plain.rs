//! The `wolves` preset as one would first write it, to measure against: a list of animals in a shuffled
//! order, real trigonometry, and a countdown in every cell.

use engine::{Generator, Seed};
use std::f32::consts::TAU;

const REGROW: u32 = 30;
const TURN: f32 = TAU * 50.0 / 360.0;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Beast {
    place: [f32; 2],
    heading: f32,
    /// Below 0 once it is dead.
    energy: f32,
}

impl Beast {
    fn advance(&mut self, side: usize) {
        let ((sin, cos), side) = (self.heading.sin_cos(), side as f32);
        for (along, change) in self.place.iter_mut().zip([cos, sin]) {
            *along += change + if *along + change < 0.0 { side } else { 0.0 };
            *along -= if *along >= side { side } else { 0.0 };
        }
    }

    fn cell(&self, side: usize) -> usize {
        (self.place[1] as usize).min(side - 1) * side + (self.place[0] as usize).min(side - 1)
    }
}

pub struct Plain {
    side: usize,
    chance: Generator,
    /// The steps until each cell has grass.
    countdowns: Vec<u32>,
    sheep: Vec<Beast>,
    wolves: Vec<Beast>,
    /// The first sheep of each cell, and for each sheep the next.
    heads: Vec<u32>,
    links: Vec<u32>,
}

impl Plain {
    pub fn new(side: u32, [sheep, wolves]: [u32; 2]) -> Self {
        let (mut chance, cells) = (Generator::new(Seed(1)), (side * side) as usize);
        let countdowns = (0..cells).map(|_| chance.below(2) * chance.whole(1..=REGROW)).collect();
        let mut herd = |count, most_energy: f32| {
            let mut up_to = |most: f32| chance.unit() as f32 * most;
            let beast = |_| Beast {
                place: [(); 2].map(|()| up_to(side as f32)),
                heading: up_to(TAU),
                energy: up_to(most_energy),
            };
            (0..count).map(beast).collect()
        };
        let (sheep, wolves) = (herd(sheep, 8.0), herd(wolves, 40.0));
        Self {
            side: side as usize,
            chance,
            countdowns,
            sheep,
            wolves,
            heads: vec![NONE; cells],
            links: Vec::new(),
        }
    }

    pub fn counts(&self) -> [u32; 2] {
        [&self.sheep, &self.wolves].map(|herd| herd.len() as u32)
    }

    pub fn step(&mut self) {
        let Self { side, chance, countdowns, sheep, wolves, heads, links } = self;
        take_turns(sheep, *side, 0.04, chance, |cell, _| {
            if countdowns[cell] > 0 {
                return 0.0;
            }
            countdowns[cell] = REGROW + 1;
            4.0
        });
        heads.fill(NONE);
        links.clear();
        links.extend(
            sheep.iter().zip(0..).map(|(one, place)| std::mem::replace(&mut heads[one.cell(*side)], place)),
        );
        let mut here = Vec::new();
        take_turns(wolves, *side, 0.05, chance, |cell, chance| {
            let some = |place: u32| (place != NONE).then_some(place as usize);
            let chain = std::iter::successors(some(heads[cell]), |&place| some(links[place]));
            here.clear();
            here.extend(chain.filter(|&place| sheep[place].energy >= 0.0));
            if here.is_empty() {
                return 0.0;
            }
            sheep[here[chance.index(here.len())]].energy = -1.0;
            20.0
        });
        [sheep, wolves].into_iter().for_each(|herd| herd.retain(|beast| beast.energy >= 0.0));
        countdowns.iter_mut().for_each(|steps| *steps = steps.saturating_sub(1));
    }
}

/// `feed` gives the energy that an animal finds on a cell.
fn take_turns(
    herd: &mut Vec<Beast>,
    side: usize,
    birth: f64,
    chance: &mut Generator,
    mut feed: impl FnMut(usize, &mut Generator) -> f32,
) {
    chance.shuffle(herd);
    for place in 0..herd.len() {
        let beast = &mut herd[place];
        beast.heading += (chance.unit() - chance.unit()) as f32 * TURN;
        beast.advance(side);
        beast.energy += feed(beast.cell(side), chance) - 1.0;
        if beast.energy >= 0.0 && chance.chance(birth) {
            beast.energy /= 2.0;
            let mut young = Beast { heading: chance.unit() as f32 * TAU, ..*beast };
            young.advance(side);
            herd.push(young);
        }
    }
}
