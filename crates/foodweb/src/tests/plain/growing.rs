//! The plants all change at once, from the cells as the animals left them.

use super::arithmetic::happens;
use super::{Cell, Plain, Who};
use crate::chance::Key;
use crate::{PlantSettings, Species, SpeciesId, Subject, Terrain};
use engine::settings::Percent;
use std::collections::BTreeMap;

/// A plant that comes or goes by chance, with its keys for sprouting or withering, and for spreading.
type Grower = (SpeciesId, [Key; 2]);
/// How each plant comes up on each ground.
type Beds = BTreeMap<(SpeciesId, Terrain), PlantSettings>;

impl Plain {
    /// A plant's settings for a bare cell of a ground. It does not come up where it does not live.
    pub(super) fn bed(&self, plant: SpeciesId, terrain: Terrain) -> PlantSettings {
        let holds = |clause: &crate::Clause| {
            clause.subject.is_of_the_world()
                || (clause.subject == Subject::Ground && clause.test.passes(terrain.0.into()))
        };
        let form = self.form_under(plant, |own| own.1.meets.is_none() && own.1.clauses.iter().all(holds));
        if self.grounds(&form).has(terrain) {
            form.species.plant().unwrap().clone()
        } else {
            PlantSettings::default()
        }
    }

    fn beds(&self) -> Beds {
        let on_each = |(plant, _)| {
            self.web.open_grounds().map(move |(terrain, _)| ((plant, terrain), self.bed(plant, terrain)))
        };
        self.web.group(true).flat_map(on_each).collect()
    }

    pub(super) fn plants_grow(&mut self) {
        let has_chances = |&plant: &SpeciesId| {
            let (own, keys) = (self.usual[&plant].species.plant().unwrap(), ["sprout", "spread", "wither"]);
            let mut rules = self.in_force.iter().filter(|own| own.1.who == plant && !own.1.is_of_the_world());
            [own.sprout, own.spread, own.wither].iter().any(|chance| chance.0 > 0.0)
                || rules.any(|own| own.0.altered_keys().any(|key| keys.contains(&key)))
        };
        let plants = Vec::from_iter(self.web.group(true).map(|(id, _)| id).filter(has_chances));
        let growers: Vec<Grower> =
            plants.into_iter().map(|id| (id, [(); 2].map(|()| Key::new(&mut self.generator)))).collect();
        let (lot, beds) = ((!growers.is_empty()).then(|| Key::new(&mut self.generator)), self.beds());
        let grown: Vec<Cell> =
            (0..self.cells.len()).map(|cell| self.grown(cell, &growers, &beds, lot)).collect();
        (0..grown.len())
            .filter(|&cell| grown[cell] != self.cells[cell])
            .for_each(|cell| self.sown[cell] = self.steps);
        self.cells = grown;
    }

    /// A cell goes by lot to one of the plants that regrow, sprout or spread there. With none, its own may wither.
    fn grown(&self, cell: usize, growers: &[Grower], beds: &Beds, lot: Option<Key>) -> Cell {
        let (old, width) = (self.cells[cell], self.land.width);
        // Draws go by a cell's number in a world with one more cell on every side.
        let who = ((cell / width + 1) * (width + 2) + cell % width + 1) as u32;
        let (is_bare, standing) =
            (matches!(old, Cell::Bare | Cell::Waiting(..)), |cell| &self.forms[&Who::Plant(cell)].species);
        let (mut rivals, mut withers) = (Vec::new(), false);
        if let Cell::Waiting(plant, due) = old
            && due == self.steps
        {
            rivals.push(plant);
        }
        for &(plant, [chance, seeding]) in growers {
            let can_take = |seeder: &&Species| {
                is_bare || matches!(old, Cell::Plant(weaker) if seeder.links.contains_key(&weaker))
            };
            let seeders = self
                .neighbours(cell)
                .filter(|&other| self.cells[other] == Cell::Plant(plant))
                .map(standing)
                .filter(can_take);
            let spread = seeders
                .fold(0.0, |so_far, own| so_far + (100.0 - so_far) / 100.0 * own.plant().unwrap().spread.0);
            if (is_bare && happens(beds[&(plant, self.land.terrain(cell))].sprout, chance, who))
                || (self.lives_on(plant, cell) && happens(Percent(spread), seeding, who))
            {
                rivals.push(plant);
            }
            withers |=
                old == Cell::Plant(plant) && happens(standing(cell).plant().unwrap().wither, chance, who);
        }
        rivals.sort_unstable();
        rivals.dedup();
        match rivals.get(lot.map_or(0, |lot| lot.dice(who.into()).below(rivals.len()))) {
            Some(&winner) => Cell::Plant(winner),
            None if withers => Cell::Bare,
            None => old,
        }
    }

    /// The cells on the four sides of one. There is none beyond a wall.
    fn neighbours(&self, cell: usize) -> impl Iterator<Item = usize> {
        let (width, height) = (self.land.width as i32, self.land.height as i32);
        [[-1, 0], [1, 0], [0, -1], [0, 1]].into_iter().filter_map(move |[across, down]| {
            let (x, y) = (cell as i32 % width + across, cell as i32 / width + down);
            let is_there = self.land.wraps || ((0..width).contains(&x) && (0..height).contains(&y));
            is_there.then(|| (y.rem_euclid(height) * width + x.rem_euclid(width)) as usize)
        })
    }

    /// The next step's rules take hold. A cell that waits counts from when it was eaten to its plant's new time, and
    /// where a plant begins to regrow, the bare cells are shared out as at the start.
    pub(super) fn season_and_counts_take_hold(&mut self) {
        let before = self.beds();
        self.read_season_and_counts();
        let (now, plants) = (self.beds(), Vec::from_iter(self.web.group(true).map(|(id, _)| id)));
        for &plant in &plants {
            for cell in (0..self.cells.len()).filter(|&cell| self.land.terrain(cell) != Terrain::ROCK) {
                let terrain = self.land.terrain(cell);
                let [old, new] = [&before, &now].map(|beds| u64::from(beds[&(plant, terrain)].regrow));
                match self.cells[cell] {
                    Cell::Waiting(own, _) if own == plant && new == 0 => self.cells[cell] = Cell::Bare,
                    Cell::Waiting(own, due) if own == plant => {
                        self.cells[cell] =
                            Cell::Waiting(plant, (due + new).saturating_sub(old).max(self.steps + 1))
                    }
                    Cell::Bare if old == 0 && new > 0 => {
                        let regrowing = Vec::from_iter(
                            plants
                                .iter()
                                .map(|&own| (own, now[&(own, terrain)].regrow))
                                .filter(|&(_, regrow)| regrow > 0),
                        );
                        let (own, regrow) = regrowing[self.generator.index(regrowing.len())];
                        self.cells[cell] =
                            Cell::Waiting(own, self.steps + u64::from(self.generator.whole(1..=regrow)));
                    }
                    _ => {}
                }
            }
        }
    }
}
