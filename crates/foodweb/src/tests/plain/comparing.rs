//! Coming from the fast world, and comparing with it.

use super::{Cell, Creature, EVENTS, Plain};
use crate::animal::{Animal, GuiseId};
use crate::flora::{BARE, ROCK, WAITING};
use crate::{FoodWeb, Recorded, SpeciesId, WebSettings};

impl Plain {
    pub fn of(world: &FoodWeb) -> Self {
        let cell = |&code: &u8| match code {
            ROCK => Cell::Rock,
            BARE | WAITING => Cell::Bare,
            plant => Cell::Plant(SpeciesId(plant)),
        };
        let mut cells: Vec<Cell> = world.cells.iter().map(cell).collect();
        for (band, first) in world.bands.iter().zip((0..).step_by(world.land.band_cells())) {
            for ((plant, _), roots) in world.settings.ever().zip(&band.roots) {
                roots.iter().for_each(|(due, cell)| cells[first + cell as usize] = Cell::Waiting(plant, due));
            }
        }
        let animals = || world.settings.group(false).map(|(id, _)| id);
        let creatures = animals().flat_map(|species| {
            world.herds(species).map(move |animal| {
                (animal.id(), Creature { species, animal: Animal { guise: GuiseId::UNREAD, ..animal } })
            })
        });
        let events = |id| (id, EVENTS.map(|event| world.figures[world.settings.column(id, event).unwrap()]));
        let fired = world.settings.ledger().filter_map(|(column, what)| match what {
            Recorded::Fired(rule) if world.figures[column] > 0 => Some((rule.clone(), world.figures[column])),
            _ => None,
        });
        let mut plain = Self {
            web: WebSettings::clone(&world.settings),
            land: world.land.clone(),
            limit: world.limit,
            generator: world.generator.clone(),
            steps: world.steps,
            sown: (0..cells.len()).map(|cell| world.sown.get(cell).map_or(0, |&sown| sown.into())).collect(),
            cells,
            creatures: creatures.collect(),
            in_force: Vec::new(),
            usual: Default::default(),
            forms: Default::default(),
            events: animals().map(events).collect(),
            fired: fired.collect(),
            held_back: world.held_back,
            poison: [animals().map(|id| world.dose(id)).sum(), 0.0],
            seen: [false; 3],
        };
        plain.read_season_and_counts();
        plain
    }

    #[track_caller]
    pub fn assert_is(&self, fast: &Self, when: &str) {
        let when = || {
            format!(
                "{when}\n{}",
                engine::scenario::write(&engine::AnySettings::new::<FoodWeb>(self.web.clone()), None)
            )
        };
        assert_eq!(
            (&self.events, &self.fired, self.held_back),
            (&fast.events, &fast.fired, fast.held_back),
            "{}",
            when()
        );
        for id in self.creatures.keys().chain(fast.creatures.keys()) {
            assert_eq!(self.creatures.get(id), fast.creatures.get(id), "{}", when());
        }
        assert_eq!(self.cells, fast.cells, "{}", when());
        assert_eq!(self.generator, fast.generator, "{}", when());
    }

    /// The sum over all species of each of [`EVENTS`], and then the young that were held back.
    pub fn events_of_each_kind(&self) -> [u32; 7] {
        std::array::from_fn(|kind| match kind {
            6 => self.held_back,
            _ => self.events.values().map(|events| events[kind]).sum(),
        })
    }

    pub fn has_seen(&self) -> [bool; 3] {
        self.seen
    }

    /// The share of the poison that came in which is not in the living, nor lost, nor in the dead.
    pub fn poison_unaccounted_for(&self) -> f64 {
        let alive: f64 = self.creatures.values().map(|own| f64::from(own.animal.dose)).sum();
        (self.poison[0] - alive - self.poison[1]).abs() / self.poison[0].max(1.0)
    }
}
