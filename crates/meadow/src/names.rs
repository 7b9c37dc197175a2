//! Generated names, no two alike among the living.

use super::name_list::NameList;
use super::{MeadowSettings, Species};
use engine::Seed;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// A place in the endless sequence Bella, Max, …, Bella II, Max II, ….
type Ticket = u64;

/// An animal's name, and its ticket if it was generated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Name {
    pub text: Arc<str>,
    pub ticket: Option<Ticket>,
}

/// Which of one species' tickets are still to be had.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tickets {
    /// The first that has never been given out.
    fresh: Ticket,
    /// Those of the dead, as (round through the list, when returned, ticket): plain names come
    /// back before numbered ones, and the longest unused first.
    returned: BTreeSet<(u64, u64, Ticket)>,
    returns: u64,
}

/// Gives out names and takes them back.
#[derive(Clone)]
pub struct Registry {
    /// Orders the lists. It is apart from the world's generator so that the choice of a name
    /// list changes nothing but names.
    pub seed: Seed,
    pub tickets: [Tickets; 2],
    lists: [NameList; 2],
    /// How many living animals bear each name, by its hash. It is only ever looked up, so its
    /// order does not matter.
    bearers: HashMap<u64, u32>,
}

impl Registry {
    pub fn new(settings: &MeadowSettings, seed: Seed) -> Self {
        let lists = [Species::Snake, Species::Cat].map(|species| shuffled_list(settings, species, seed));
        Self { seed, tickets: Default::default(), lists, bearers: HashMap::new() }
    }

    /// Takes up a species' new list from `settings`, starting its tickets afresh.
    pub fn change_list(&mut self, settings: &MeadowSettings, species: Species) {
        self.lists[species as usize] = shuffled_list(settings, species, self.seed);
        self.tickets[species as usize] = Tickets::default();
    }

    pub fn generate(&mut self, species: Species) -> Name {
        loop {
            let (list, tickets) = (&self.lists[species as usize], &mut self.tickets[species as usize]);
            let length = list.len();
            let reuse = tickets.returned.first().is_some_and(|&(round, ..)| round < tickets.fresh / length);
            let ticket = reuse.then(|| tickets.returned.pop_first()).flatten().map_or_else(
                || {
                    tickets.fresh += 1;
                    tickets.fresh - 1
                },
                |(.., ticket)| ticket,
            );
            let plain = list.get(ticket % length);
            let text = match ticket / length {
                0 => Arc::clone(plain),
                round => format!("{plain} {}", numeral(round.saturating_add(1))).into(),
            };
            // The other list, or the user, may have given this name to someone already.
            if !self.bearers.contains_key(&xxh3_64(text.as_bytes())) {
                return self.enter(Name { text, ticket: Some(ticket) });
            }
        }
    }

    /// Registers a name that the user chose, which may be anyone else's too.
    pub fn give(&mut self, text: &str) -> Name {
        self.enter(Name { text: text.trim().into(), ticket: None })
    }

    pub fn enter(&mut self, name: Name) -> Name {
        *self.bearers.entry(xxh3_64(name.text.as_bytes())).or_default() += 1;
        name
    }

    pub fn release(&mut self, species: Species, name: &Name) {
        let hash = xxh3_64(name.text.as_bytes());
        match self.bearers.get_mut(&hash) {
            Some(bearers) if *bearers > 1 => *bearers -= 1,
            _ => drop(self.bearers.remove(&hash)),
        }
        if let Some(ticket) = name.ticket {
            let tickets = &mut self.tickets[species as usize];
            tickets.returned.insert((ticket / self.lists[species as usize].len(), tickets.returns, ticket));
            tickets.returns += 1;
        }
    }
}

impl Tickets {
    /// Whether counters from a save are far from overflowing.
    pub fn is_sound(&self) -> bool {
        self.fresh.max(self.returns) < 1 << 62
    }
}

fn shuffled_list(settings: &MeadowSettings, species: Species, seed: Seed) -> NameList {
    NameList::new([&settings.snake_names, &settings.cat_names][species as usize], species, seed)
}

/// Roman while Roman numerals last, and digits after that.
fn numeral(number: u64) -> String {
    const PLACES: [[char; 3]; 4] = [['M', ' ', ' '], ['C', 'D', 'M'], ['X', 'L', 'C'], ['I', 'V', 'X']];
    const DIGITS: [&[usize]; 10] =
        [&[], &[0], &[0, 0], &[0, 0, 0], &[0, 1], &[1], &[1, 0], &[1, 0, 0], &[1, 0, 0, 0], &[0, 2]];
    if number >= 4000 {
        return number.to_string();
    }
    let places = [1000, 100, 10, 1].into_iter().zip(PLACES);
    places
        .flat_map(|(unit, letters)| {
            DIGITS[(number / unit % 10) as usize].iter().map(move |&index| letters[index])
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn registry(cats: &[&str], snakes: &[&str]) -> Registry {
        let lines = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        Registry::new(
            &MeadowSettings { cat_names: lines(cats), snake_names: lines(snakes), ..Default::default() },
            Seed(1),
        )
    }

    #[test]
    fn a_list_that_runs_out_goes_on_with_numerals_across_both_species() {
        let mut names = registry(&["Bella", "Bella"], &["Bella"]);
        names.give("Bella III");
        let drawn = [Species::Cat, Species::Snake, Species::Cat]
            .map(|species| names.generate(species).text.to_string());
        assert_eq!(drawn, ["Bella", "Bella II", "Bella IV"]);
    }

    #[test]
    fn the_names_of_the_dead_are_used_before_numerals() {
        let mut names = registry(&["A", "B"], &[]);
        let [first, _] = [(); 2].map(|()| names.generate(Species::Cat));
        names.release(Species::Cat, &first);
        assert_eq!(names.generate(Species::Cat), first);
    }

    #[test]
    fn our_own_lists_hold_a_hundred_plain_names_each() {
        for list in registry(&[], &[]).lists {
            assert!(
                list.len() >= 100
                    && (0..list.len()).all(|place| list.get(place).chars().all(char::is_alphabetic))
            );
        }
    }

    #[test]
    fn numerals_are_roman() {
        assert_eq!(
            [2, 9, 48, 1994, 3999, 4000].map(numeral),
            ["II", "IX", "XLVIII", "MCMXCIV", "MMMCMXCIX", "4000"]
        );
    }
}
