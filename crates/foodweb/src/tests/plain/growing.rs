//! The plants all change at once, from the cells as the animals left them.

use super::arithmetic::happens;
use super::{Cell, Plain};
use crate::chance::Key;
use crate::{PlantSettings, SpeciesId};
use engine::settings::Percent;

/// A plant that comes or goes by chance, with its keys for sprouting or withering, and for spreading.
type Grower<'a> = (SpeciesId, &'a PlantSettings, [Key; 2]);

impl Plain {
    pub(super) fn plants_grow(&mut self) {
        let web = self.web.clone();
        let plants = web.cast().filter_map(|(id, species)| Some((id, species.plant()?)));
        let plants = plants
            .filter(|(_, own)| [own.sprout, own.spread, own.wither].iter().any(|chance| chance.0 > 0.0));
        let growers: Vec<Grower> =
            plants.map(|(id, own)| (id, own, [(); 2].map(|()| Key::new(&mut self.generator)))).collect();
        let lot = (!growers.is_empty()).then(|| Key::new(&mut self.generator));
        self.cells = (0..self.cells.len()).map(|cell| self.grown(cell, &growers, lot)).collect();
    }

    /// A cell goes by lot to one of the plants that regrow, sprout or spread there. With none, its own may wither.
    fn grown(&self, cell: usize, growers: &[Grower], lot: Option<Key>) -> Cell {
        let (old, width) = (self.cells[cell], self.land.width);
        // Draws go by a cell's number in a world with one more cell on every side.
        let who = ((cell / width + 1) * (width + 2) + cell % width + 1) as u32;
        let is_bare = matches!(old, Cell::Bare | Cell::Waiting(..));
        let (mut rivals, mut withers) = (Vec::new(), false);
        if let Cell::Waiting(plant, due) = old
            && due == self.steps
        {
            rivals.push(plant);
        }
        for &(plant, own, [chance, seeding]) in growers {
            let is_open = is_bare || matches!(old, Cell::Plant(weaker) if self.eats(plant, weaker));
            let seeders = self.neighbours(cell).into_iter().filter(|&other| other == Cell::Plant(plant));
            let spread = seeders.fold(0.0, |so_far, _| so_far + (100.0 - so_far) / 100.0 * own.spread.0);
            if (is_bare && happens(own.sprout, chance, who))
                || (is_open && happens(Percent(spread), seeding, who))
            {
                rivals.push(plant);
            }
            withers |= old == Cell::Plant(plant) && happens(own.wither, chance, who);
        }
        rivals.sort_unstable();
        rivals.dedup();
        match rivals.get(lot.map_or(0, |lot| lot.dice(who.into()).below(rivals.len()))) {
            Some(&winner) => Cell::Plant(winner),
            None if withers => Cell::Bare,
            None => old,
        }
    }

    /// The four cells beside one. Beyond a wall there is only rock.
    fn neighbours(&self, cell: usize) -> [Cell; 4] {
        let (width, height) = (self.land.width as i32, self.land.height as i32);
        [[-1, 0], [1, 0], [0, -1], [0, 1]].map(|[across, down]| {
            let (x, y) = (cell as i32 % width + across, cell as i32 / width + down);
            let is_there = self.land.wraps || ((0..width).contains(&x) && (0..height).contains(&y));
            if is_there {
                self.cells[(y.rem_euclid(height) * width + x.rem_euclid(width)) as usize]
            } else {
                Cell::Rock
            }
        })
    }
}
