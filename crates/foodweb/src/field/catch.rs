//! Catching animals, marking them, and letting them go.

use super::{Catch, Net};
use crate::animal::Animal;
use crate::chance::{Key, cut_off};
use crate::geometry::{Spot, length};
use crate::standing::{Origin, Standing};
use crate::{FoodWeb, LONGEST_SIDE, MARKS, MOST_ANIMALS, SpeciesId, WebSettings};
use engine::Refusal;
use engine::settings::{Kind, Value};

impl FoodWeb {
    /// Catches so many, or all that can be caught if those are fewer.
    pub(super) fn catch(
        &mut self,
        id: SpeciesId,
        count: u32,
        marks: bool,
        near: Option<Net>,
    ) -> Result<Catch, Refusal> {
        self.check_notebook(1)?;
        Kind::Whole(1, MOST_ANIMALS).check("The number to catch", &Value::Whole(count))?;
        let Some((group, state)) = self.settings[id].state(MARKS[1]) else {
            let name = &self.settings[id].name;
            return Err(Refusal::new(format!(
                "Only animals can be caught; count the {name} with a quadrat."
            )));
        };
        if let Some(Net { centre, radius }) = near {
            self.cell_at(centre)?;
            Kind::Real(0.0, LONGEST_SIDE.into()).check("The radius", &Value::Real(radius))?;
        }
        if marks {
            self.keep_marks(id, group);
        }
        let (key, kind) = (Key::new(&mut self.sample_generator()), self.prepared.animal(id));
        let is_in_reach = |animal: &Animal| {
            near.is_none_or(|Net { centre: [x, y], radius }| {
                self.land.are_within(animal.at(), Spot::centre_of(x as i32, y as i32), length(radius))
            })
        };
        // Each waits for a random time, at a rate of its catchability, and the first so many are the catch. Positive
        // numbers are in the order of their bits.
        let wait = |animal: &Animal| {
            let rate = Some(kind.in_guise(animal.guise).catchability)
                .filter(|&own| own > 0.0 && is_in_reach(animal))?;
            Some((libm::log(1.0 - key.dice(animal.id()).unit()).abs() / rate).to_bits())
        };
        let last = cut_off(self.herds(id).filter_map(|animal| wait(&animal)), count as usize);
        let mut catch = Catch { species: id, caught: 0, marked: 0, marks, near };
        let mut to_mark = Vec::new();
        for (band, herd) in self.bands.iter().map(|band| &band.herds[id.index()]).enumerate() {
            for (place, animal) in
                herd.iter().enumerate().filter(|(_, own)| wait(own).is_some_and(|own| Some(own) <= last))
            {
                let is_marked = animal.standing(group).state() == state;
                (catch.caught, catch.marked) = (catch.caught + 1, catch.marked + u32::from(is_marked));
                to_mark.extend((marks && !is_marked).then_some((band, place)));
            }
        }
        let mark = Standing::new(state, Origin::Command, self.steps);
        for (band, place) in to_mark {
            self.bands[band].herds[id.index()].set_word(place, Standing::FIELDS[group], mark.0);
        }
        Ok(catch)
    }

    /// Gives each animal of a species room for a mark, if this group of states is that of the marks.
    pub(crate) fn keep_marks(&mut self, id: SpeciesId, group: usize) {
        if group == Standing::MARKS && !self.settings[id].may_be_marked {
            let mut web = WebSettings::clone(&self.settings);
            web.species[id.index()].may_be_marked = true;
            self.adopt(web);
            self.take_stock();
        }
    }
}
