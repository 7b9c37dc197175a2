//! Rebuilding a world from a save, which may hold anything.

use super::{SavedHerd, WebState};
use crate::columns::ENDINGS;
use crate::flora::{BARE, ROCK, Roots, WAITING};
use crate::land::Land;
use crate::{Figure, Flow, FoodWeb, MOST_ANIMALS, Species, SpeciesId, Terrain};
use engine::Refusal;
use engine::settings::Settings;
use std::sync::Arc;

impl TryFrom<WebState> for FoodWeb {
    type Error = Refusal;

    fn try_from(state: WebState) -> Result<Self, Refusal> {
        let require = |holds: bool, fault: &str| match holds {
            true => Ok(()),
            false => Err(Refusal::new(format!("The saved food web {fault}."))),
        };
        let WebState {
            settings,
            generator,
            steps,
            terrain,
            cells,
            waits,
            ages,
            samples,
            notebook,
            mut herds,
            animals,
            figures,
            meals,
            held_back,
            remainders,
        } = state;
        settings.check_all()?;
        require(generator.is_sound(), "has a random generator that is stuck at zero")?;
        require(steps < 1 << 53, "is older than any run can be")?;
        let size = (settings.land.width * settings.land.height) as usize;
        let fits = cells.len() == size && [0, size].contains(&terrain.len());
        require(fits, "has more or fewer cells than its size says")?;
        let symbols = settings.symbols().into_bytes();
        require(
            terrain.iter().all(|symbol| symbols.contains(symbol)),
            "has a cell that is none of its grounds",
        )?;

        let land = Land::new(&settings.land, terrain.iter().copied().map(Terrain).collect());
        let mut world = Self::barren(settings, generator, land);
        (world.steps, world.held_back, world.samples) = (steps, held_back, samples);
        require(ages.len() == 4 * world.sown.len(), "has more or fewer ages than its plants need")?;
        world.sown = ages
            .as_chunks()
            .0
            .iter()
            .map(|age| (steps as u32).wrapping_sub(u32::from_le_bytes(*age)))
            .collect();
        for (id, remainder) in remainders {
            require(id.index() < world.remainders.len(), "has culled a species that it never had")?;
            world.remainders[id.index()] = remainder;
        }
        require(world.restore_cells(cells.into_vec(), &waits).is_some(), "holds a plant that cannot exist")?;
        let packed = animals.iter().zip(&world.settings.species);
        herds.extend(packed.map_while(|(bytes, species)| SavedHerd::from_packed(species, bytes)));
        let (ids, count) = (world.settings.species.len(), herds.iter().map(SavedHerd::len).sum::<usize>());
        require(count <= MOST_ANIMALS as usize, "holds more animals than a world can")?;
        let are_sound = herds.len() == ids
            && herds.iter().zip(0..ids as u8).all(|(herd, id)| world.restore_herd(SpeciesId(id), herd));
        require(are_sound, "holds an animal that cannot exist")?;
        world.prepare(world.climate());
        require(world.roots_are_due(), "holds a plant that cannot exist")?;
        require(world.restore_record(&figures, &meals), "has figures that do not match what lives in it")?;
        require(notebook.is_sound(&world), "has a sample that cannot have been taken")?;
        Ok(Self { notebook, ..world })
    }
}

impl FoodWeb {
    /// Takes saved cells in place of barren ones, unless they are unsound.
    pub(crate) fn restore_cells(&mut self, cells: Vec<u8>, waits: &[u8]) -> Option<()> {
        let is_plant = |code| self.settings.species(SpeciesId(code)).is_some_and(Species::is_plant);
        let fits = |(&code, &barren): (&u8, &u8)| match barren {
            ROCK => code == ROCK,
            _ => code == BARE || code == WAITING || is_plant(code),
        };
        let (waits, rest) = waits.as_chunks();
        let mut waits = waits.iter().map(|bytes| u32::from_le_bytes(*bytes));
        cells.iter().zip(&self.cells).all(fits).then_some(())?;
        for (band, cells) in self.bands.iter_mut().zip(cells.chunks(self.land.band_cells())) {
            let mut by_plant = vec![Vec::new(); band.roots.len()];
            for (_, cell) in cells.iter().zip(0..).filter(|(code, _)| **code == WAITING) {
                let (plant, wait) = waits.next().map(|packed| (usize::from(packed as u8), packed >> 8))?;
                by_plant.get_mut(plant)?.push((self.steps + u64::from(wait), cell));
            }
            band.roots = by_plant.iter_mut().map(|own| Roots::of(own)).collect();
        }
        self.cells = cells;
        self.recount_plants();
        (waits.len() + rest.len() == 0).then_some(())
    }

    /// Whether each cell that waits is due within its plant's time of regrowth.
    fn roots_are_due(&self) -> bool {
        self.bands.iter().flat_map(|band| band.roots.iter().zip(0..)).all(|(roots, plant)| {
            let longest = self.prepared.plant(SpeciesId(plant)).map_or(0, |own| own.longest_regrowth());
            roots.iter().all(|(due, _)| (1..=u64::from(longest)).contains(&(due - self.steps)))
        })
    }

    /// Takes in the saved animals of one species, and says whether they were sound.
    fn restore_herd(&mut self, id: SpeciesId, herd: &SavedHerd) -> bool {
        let (settings, prepared) = (Arc::clone(&self.settings), Arc::clone(&self.prepared));
        let Some(kind) = prepared.animals.iter().find(|kind| kind.id == id) else { return herd.0.is_empty() };
        let (Some(animals), mut last) = (herd.animals(&settings[id]), None) else { return false };
        // What a rule allowed stays when the rule ends.
        let (species, had_rules) = (&settings[id], settings.notes.has_had_while_rules);
        let (most_energy, most_busy) = if had_rules {
            (f32::MAX, u16::MAX.into())
        } else {
            (kind.most_energy(), kind.busy_after_a_meal())
        };
        for animal in animals {
            let is_sound = last.replace(animal.id()) < Some(animal.id())
                && self.land.holds(animal.at())
                && self.cells[self.land.cell_of(animal.at())] != ROCK
                && (0.0..=most_energy).contains(&animal.energy)
                && animal.busy <= most_busy
                && animal.genes.suits(species)
                && animal.mark.state() < crate::MARKS.len()
                && species
                    .makeup
                    .states
                    .values()
                    .enumerate()
                    .all(|(group, states)| animal.standing(group).state() < states.len());
            if !is_sound {
                return false;
            }
            self.settle(id, animal);
        }
        *self.figure_mut(id, Figure::Count) = herd.len() as u32;
        true
    }

    /// Takes the last step's events and the flows, and says whether all else agrees with the world.
    fn restore_record(&mut self, figures: &[u32], meals: &[Vec<f32>]) -> bool {
        if figures.len() != self.figures.len() {
            return false;
        }
        for first in &self.prepared.animal_columns {
            self.figures[first + 1..][..ENDINGS.len()]
                .copy_from_slice(&figures[first + 1..][..ENDINGS.len()]);
        }
        self.rulebook.records.iter().for_each(|&(column, _)| self.figures[column] = figures[column]);
        self.take_stock();
        for Flow { food, eater, .. } in self.flows() {
            let saved = meals.get(eater.index()).and_then(|meals| meals.get(food.index()));
            self.meals[eater.index()][food.index()] =
                saved.map_or(0.0, |mean| mean.clamp(0.0, MOST_ANIMALS as f32));
        }
        self.figures == figures && self.meals == meals
    }
}
