//! Adding, culling and moving by hand.

use crate::animal::Animal;
use crate::chance::{Key, cut_off};
use crate::flora::{BARE, WAITING};
use crate::geometry::Spot;
use crate::{AnimalId, Figure, FoodWeb, SpeciesId, Terrain};
use engine::Refusal;
use engine::cull::Share;
use engine::words::{counted, grouped};

impl FoodWeb {
    pub(super) fn check_room(&self, animals: u32) -> Result<(), Refusal> {
        if animals > self.room() {
            let (more, limit) = (counted(self.room(), "more animal"), grouped(self.limit));
            return Err(Refusal::new(format!("There is room for only {more}: a world holds {limit}.")));
        }
        if animals > 0 && self.land.open_cells() == 0 {
            return Err(Refusal::new("Every cell is rock, so an animal has nowhere to stand."));
        }
        Ok(())
    }

    pub(super) fn add(&mut self, id: SpeciesId, count: u32) -> Result<(), Refusal> {
        if !self.settings[id].is_plant() {
            return self.check_room(count).map(|()| self.scatter(id, count));
        }
        let is_bare = |cell: u8| cell == BARE || cell == WAITING;
        let bare = self.cells.iter().filter(|&&cell| is_bare(cell)).count() as u32;
        if count > bare {
            let (name, bare) = (&self.settings[id].name, counted(bare, "bare cell"));
            return Err(Refusal::new(format!("{} {name} will not fit on {bare}.", grouped(count))));
        }
        self.change_cells(count, bare, is_bare, |world, cell| world.cells[cell] = id.0);
        Ok(())
    }

    /// Removes a share of a species, each equally likely to go.
    pub(super) fn remove_share(&mut self, id: SpeciesId, share: Share) -> Result<(), Refusal> {
        let alive = self.count(id);
        let doomed = self.remainders[id.index()].take(share, alive, self.settings.land.rounding)?;
        if self.settings[id].is_plant() {
            self.change_cells(doomed, self.count(id), |cell| cell == id.0, Self::mow);
        } else {
            let key = Key::new(&mut self.generator);
            let last = cut_off(self.herds(id).map(|animal| animal.draw(key)), doomed as usize);
            self.remove_where(id, |animal| Some(animal.draw(key)) <= last);
        }
        Ok(())
    }

    /// Changes `wanted` cells at random, of the `unseen` that suit.
    fn change_cells(
        &mut self,
        mut wanted: u32,
        mut unseen: u32,
        suits: impl Fn(u8) -> bool,
        change: impl Fn(&mut Self, usize),
    ) {
        for cell in 0..self.cells.len() {
            if wanted > 0 && suits(self.cells[cell]) {
                if self.generator.below(unseen) < wanted {
                    change(self, cell);
                    wanted -= 1;
                }
                unseen -= 1;
            }
        }
        self.recount_plants();
    }

    pub(super) fn carry(&mut self, id: AnimalId, to: [u32; 2]) -> Result<(), Refusal> {
        if self.land.terrain(self.cell_at(to)?) == Terrain::Rock {
            return Err(Refusal::new(format!("Cell {},{} is rock.", to[0], to[1])));
        }
        let (species, mut animal) = self.lift(id)?;
        animal.move_to(Spot::centre_of(to[0] as i32, to[1] as i32), 0);
        self.settle(species, animal);
        Ok(())
    }

    pub(super) fn remove_one(&mut self, id: AnimalId) -> Result<(), Refusal> {
        self.lift(id).map(|(species, _)| self.record(species, Figure::Removed, 1))
    }

    /// Takes an animal out of its band, and leaves it to the caller to keep the count true.
    fn lift(&mut self, id: AnimalId) -> Result<(SpeciesId, Animal), Refusal> {
        let found = self.locate(id, 0..self.bands.len());
        let (band, species, place) =
            found.ok_or_else(|| Refusal::new(format!("Animal {id} is not alive.")))?;
        Ok((species, self.bands[band].herds[species.index()].take(place)))
    }
}
