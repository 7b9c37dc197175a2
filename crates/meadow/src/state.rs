//! The meadow as saves and digests see it.

use super::filing::Filing;
use super::names::{Registry, Tickets};
use super::{Animal, AnimalId, CellId, LONGEST_NAME, MOST_ANIMALS, Meadow, MeadowSettings};
use engine::cull::Remainder;
use engine::predation::Events;
use engine::settings::Settings;
use engine::{Digest, Digester, Generator, Refusal, Seed};
use serde::{Deserialize, Serialize};

/// All that cannot be derived. The field names are part of the save format.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct State {
    settings: MeadowSettings,
    generator: Generator,
    animals: Vec<Animal>,
    next_id: AnimalId,
    hedges: Vec<CellId>,
    name_seed: Seed,
    name_tickets: [Tickets; 2],
    events: Events,
    #[serde(default)]
    remainders: [Remainder; 2],
}

impl From<&Meadow> for State {
    fn from(meadow: &Meadow) -> Self {
        Self {
            settings: meadow.settings.clone(),
            generator: meadow.generator.clone(),
            animals: meadow.animals.clone(),
            next_id: meadow.next_id,
            hedges: meadow.hedges().collect(),
            name_seed: meadow.names.seed,
            name_tickets: meadow.names.tickets.clone(),
            events: meadow.events,
            remainders: meadow.remainders,
        }
    }
}

impl TryFrom<State> for Meadow {
    type Error = Refusal;

    fn try_from(state: State) -> Result<Self, Refusal> {
        let State {
            settings,
            generator,
            animals,
            next_id,
            hedges,
            name_seed,
            name_tickets,
            events,
            remainders,
        } = state;
        settings.check_all()?;
        let ids_in_order =
            animals.is_sorted_by(|a, b| a.id < b.id) && animals.last().is_none_or(|last| last.id < next_id);
        let counters_sound = (1..1 << 62).contains(&next_id.0) && name_tickets.iter().all(Tickets::is_sound);
        if !(ids_in_order && counters_sound && generator.is_sound() && animals.len() <= MOST_ANIMALS as usize)
        {
            return Err(Refusal::new("Its animals are not numbered as a meadow numbers them."));
        }
        let mut names = Registry::new(&settings, name_seed);
        names.tickets = name_tickets;
        let mut population = [0; 2];
        for animal in &animals {
            names.enter(animal.name.clone());
            population[animal.species() as usize] += 1;
        }
        let hedges = hedges.into_iter().collect();
        let mut meadow = Self {
            settings,
            generator,
            animals,
            next_id,
            filing: Filing::default(),
            happenings: Default::default(),
            population,
            hedges,
            names,
            events,
            remainders,
        };
        meadow.animals.iter().try_for_each(check_animal)?;
        let mut cells = meadow.hedges().chain(meadow.animals.iter().flat_map(Animal::route));
        cells.try_for_each(|cell| meadow.grid().check(cell).map(drop))?;
        drop(cells);
        meadow.refile();
        Ok(meadow)
    }
}

fn check_animal(animal: &Animal) -> Result<(), Refusal> {
    animal.position.checked()?;
    animal.body.check()?;
    // A generated numeral may take a name past the limit.
    let (name, numeral): (String, _) =
        (animal.name().chars().take(LONGEST_NAME).collect(), animal.name().chars().skip(LONGEST_NAME));
    super::check_name(&name)?;
    if !animal.heading.is_sound() || numeral.count() > 24 || animal.name().contains(char::is_control) {
        return Err(Refusal::new(format!("Animal {} is malformed.", animal.id)));
    }
    Ok(())
}

impl Meadow {
    pub(super) fn hash(&self) -> Digest {
        let mut digester = Digester::default();
        digester
            .value(&self.settings.digested())
            .value(&self.generator)
            .value(&self.animals)
            .value(&self.next_id);
        digester.value(&self.hedges().collect::<Vec<_>>()).value(&self.names.seed).value(&self.names.tickets);
        digester.finish()
    }
}
