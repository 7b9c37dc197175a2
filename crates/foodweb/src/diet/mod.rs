//! A table of who eats whom, as ecologists keep one, made into a web.

mod links;
mod matrix;
#[cfg(test)]
mod tests;

use crate::settings::LONGEST_NAME;
use crate::{MOST_SPECIES, WebSettings};
use engine::Refusal;
use engine::settings::{Amount, Settings, Value};
use engine::words::{capitalised, counted, listed, quoted, some_of};
use std::collections::{BTreeMap, BTreeSet};
use tables::{FileError, Question, Reading, Source};

/// No list of species is longer, and the advice on a long one takes time.
const MOST_NAMES: usize = 2000;

/// Who eats whom. Species go by their places among the names, which are in the order of the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diets {
    pub names: Vec<String>,
    pub foods: Vec<BTreeSet<usize>>,
    /// The place of each spelling.
    known: BTreeMap<String, usize>,
}

/// Why a table gave no diets.
#[derive(Clone, Debug)]
pub enum Doubt {
    /// Which way round it is. The answers are what `eaters` may be.
    Direction(Question<String>),
    Fault(FileError),
}

impl From<FileError> for Doubt {
    fn from(error: FileError) -> Self {
        Self::Fault(error)
    }
}

/// Whether a table is one of these, by its headings alone.
pub fn is_one(source: &Source) -> bool {
    links::is_headed(source) || matrix::is_square(source)
}

/// The same for all ways of writing one name, such as R's `Top.Predators`.
fn spelling(name: &str) -> String {
    tables::text::folded(name)
        .split(['.', '_', ',', ' '])
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

impl Diets {
    /// Reads a list of links or a diet matrix. `eaters` is a list's column, or `top` or `side` for a matrix.
    pub fn read(source: &Source, eaters: Option<&str>, reading: &mut Reading) -> Result<Self, Doubt> {
        let as_matrix = !links::is_headed(source) && matrix::is_one(source);
        let mut diets = if as_matrix {
            matrix::read(source, eaters, reading)?
        } else {
            links::read(source, eaters, reading)?
        };
        let cannibals: Vec<usize> =
            (0..diets.names.len()).filter(|&own| diets.foods[own].remove(&own)).collect();
        if !cannibals.is_empty() {
            reading.add(format!(
                "dropped the link from {} to itself",
                some_of(cannibals.iter().map(|&own| &diets.names[own]), "and")
            ));
        }
        match diets.foods.iter().all(BTreeSet::is_empty) {
            true => Err(FileError::content(&source.name, "has no link from one species to another").into()),
            false => Ok(diets),
        }
    }

    /// The place of the species with this name in the table, which is added if it is new.
    fn place(&mut self, written: &str, source: &Source, reading: &mut Reading) -> Result<usize, FileError> {
        let own = spelling(written);
        if let Some(&place) = self.known.get(&own) {
            return Ok(place);
        }
        // Otherwise "rabbits" as a food would become a plant beside the "rabbit" that eats.
        let others = ["s", "es"]
            .into_iter()
            .flat_map(|end| [Some(format!("{own}{end}")), own.strip_suffix(end).map(str::to_owned)]);
        let twin =
            others.flatten().filter(|_| own.len() > 2).find_map(|other| self.known.get(&other).copied());
        let place = twin.unwrap_or(self.names.len());
        if twin.is_some() {
            reading.add(format!("took {} for {}", quoted(written), quoted(&self.names[place])));
        } else if place == MOST_NAMES {
            return Err(FileError::content(
                &source.name,
                format!("names over {}", counted(MOST_NAMES as u64, "thing")),
            ));
        } else {
            // A dot would split the name's keys.
            let words: Vec<&str> = written
                .split(|letter: char| letter == '.' || letter.is_whitespace())
                .filter(|word| !word.is_empty())
                .collect();
            self.names
                .push(words.join(" ").chars().take(LONGEST_NAME).collect::<String>().trim_end().to_owned());
            self.foods.push(BTreeSet::new());
        }
        self.known.insert(own, place);
        Ok(place)
    }

    /// The places of these names.
    pub fn places_of(&self, names: &[String]) -> Result<BTreeSet<usize>, Refusal> {
        let place = |name: &String| {
            let found = self
                .known
                .get(&spelling(name))
                .copied()
                .or_else(|| self.names.iter().position(|own| own == name));
            found.ok_or_else(|| {
                Refusal::unknown("species", name, self.names.iter().map(String::as_str).take(MOST_NAMES))
            })
        };
        names.iter().map(place).collect()
    }

    /// All of them, or else as many as a web can have: those with the most links, each with a food.
    pub fn shortlist(&self) -> BTreeSet<usize> {
        let all = 0..self.names.len();
        if all.len() <= MOST_SPECIES {
            return all.collect();
        }
        let mut links: Vec<usize> = self.foods.iter().map(BTreeSet::len).collect();
        self.foods.iter().flatten().for_each(|&food| links[food] += 1);
        let mut chosen = BTreeSet::new();
        while chosen.len() < MOST_SPECIES {
            let is_fed = |own: &usize| self.foods[*own].is_empty() || !self.foods[*own].is_disjoint(&chosen);
            let Some(next) = all
                .clone()
                .rev()
                .filter(|own| !chosen.contains(own) && is_fed(own))
                .max_by_key(|&own| links[own])
            else {
                break;
            };
            chosen.insert(next);
        }
        chosen
    }

    /// The largest groups whose members have the same foods and the same enemies, so that one can stand for all.
    pub fn twins(&self) -> Vec<Vec<&str>> {
        let mut enemies = vec![Vec::new(); self.names.len()];
        self.foods
            .iter()
            .enumerate()
            .for_each(|(eater, foods)| foods.iter().for_each(|&food| enemies[food].push(eater)));
        let mut groups = BTreeMap::<_, Vec<&str>>::new();
        self.names
            .iter()
            .enumerate()
            .for_each(|(own, name)| groups.entry((&self.foods[own], &enemies[own])).or_default().push(name));
        let mut groups: Vec<_> = groups.into_values().filter(|group| group.len() > 1).collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
        groups.into_iter().take(3).collect()
    }

    /// The web of the `chosen` species, with the usual settings. One that eats nothing in the table is a plant.
    pub fn web(&self, chosen: &BTreeSet<usize>) -> Result<WebSettings, Refusal> {
        if chosen.len() > MOST_SPECIES {
            return Err(Refusal::new(format!(
                "A web has {MOST_SPECIES} plants and animals at most, not {}.",
                chosen.len()
            )));
        } else if let Some(&hungry) =
            chosen.iter().find(|&&own| !self.foods[own].is_empty() && self.foods[own].is_disjoint(chosen))
        {
            let (name, foods) = (
                quoted(&self.names[hungry]),
                some_of(self.foods[hungry].iter().map(|&own| &self.names[own]), "or"),
            );
            return Err(Refusal::new(format!(
                "{name} would have nothing to eat; leave it out, or take in {foods}."
            )));
        }
        // From the bottom up and then by name, so that the order of the table has no part in a run.
        let mut order = Vec::from_iter(chosen.iter().copied());
        let unordered = self.web_of(&order)?;
        let level = |own: usize| unordered.id_of(&self.names[own]).map(|id| unordered.level(id));
        order.sort_by_cached_key(|&own| (level(own), spelling(&self.names[own])));
        self.web_of(&order)
    }

    fn web_of(&self, order: &[usize]) -> Result<WebSettings, Refusal> {
        let names = |places: &mut dyn Iterator<Item = &usize>| {
            Vec::from_iter(places.map(|&own| self.names[own].clone()))
        };
        let (plants, animals): (Vec<usize>, Vec<usize>) =
            order.iter().partition(|&&own| self.foods[own].is_empty());
        let mut web = WebSettings::empty();
        web.set("plants", Value::Names(names(&mut plants.iter())))?;
        web.set("animals", Value::Names(names(&mut animals.iter())))?;
        for name in names(&mut plants.iter()) {
            web.set(&format!("{name}.cover"), Value::Amount(Amount::Percent((50 / plants.len()) as f64)))?;
            web.set(&format!("{name}.regrow"), Value::Whole(30))?;
        }
        for own in animals {
            web.set(
                &format!("{}.eats", self.names[own]),
                Value::Names(names(&mut order.iter().filter(|food| self.foods[own].contains(food)))),
            )?;
        }
        web.check_all().map(|()| web)
    }
}

/// What a web has, in a sentence that would show a table that was read the wrong way round.
pub fn summary(web: &WebSettings) -> String {
    let plants: Vec<&str> = web.group(true).map(|(_, own)| &*own.name).collect();
    let links: usize = web.group(false).map(|(_, own)| own.links.len()).sum();
    let [animals, links] = [(web.group(false).count(), "animal"), (links, "link")]
        .map(|(count, noun)| counted(count as u64, noun));
    let plants = match &plants[..] {
        [] => "no plant".to_owned(),
        all => format!("{} ({})", counted(all.len() as u64, "plant"), listed(all, "and")),
    };
    capitalised(&format!("{plants}, {animals} and {links}."))
}
