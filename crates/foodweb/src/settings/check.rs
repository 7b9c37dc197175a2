//! What makes a web unfit to run.

use super::{LONGEST_SIDE, MOST_ANIMALS, MOST_IDS, MOST_SPECIES, SpeciesId, WebSettings};
use crate::columns::ENDINGS;
use engine::Refusal;
use engine::number::rounded;
use engine::words::{grouped, listed, quoted};

pub(super) const LONGEST_NAME: usize = 40;

/// Tables find their columns in any case, so names must differ by more than that.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// Checks the names of a whole cast.
pub(super) fn names(all: &[&str]) -> Result<(), Refusal> {
    if all.len() > MOST_SPECIES {
        let sentence = format!(
            "{} is one too many: a web has at most {MOST_SPECIES} plants and animals.",
            quoted(all[MOST_SPECIES])
        );
        return Err(Refusal::about(all[MOST_SPECIES], sentence));
    }
    for (place, name) in all.iter().enumerate() {
        let column_of =
            |other: &&&str| ENDINGS.iter().any(|ending| is_same(name, &format!("{other}_{ending}")));
        let fault = if let Some(fault) = fault_in(name) {
            fault
        } else if all[..place].iter().any(|other| is_same(name, other)) {
            "is used twice".to_owned()
        } else if let Some(other) = all.iter().find(column_of) {
            format!("is taken by one of the columns about {}", quoted(other))
        } else {
            continue;
        };
        return Err(Refusal::about(name, format!("The name {} {fault}.", quoted(name))));
    }
    Ok(())
}

fn fault_in(name: &str) -> Option<String> {
    Some(match name {
        _ if name.trim().is_empty() => "is empty".to_owned(),
        _ if name.trim() != name => "begins or ends with a space".to_owned(),
        _ if name.contains('.') => "has a dot, which would split its keys".to_owned(),
        _ if name.contains(char::is_control) => "has a control character".to_owned(),
        _ if name.chars().count() > LONGEST_NAME => format!("is longer than {LONGEST_NAME} characters"),
        _ if is_same(name, "step") => "is taken by the column of steps".to_owned(),
        _ => return None,
    })
}

impl WebSettings {
    pub(crate) fn check_names(&self) -> Result<(), Refusal> {
        if self.species.len() > MOST_IDS {
            let sentence = format!("A run can have {MOST_IDS} species in all, removed ones included.");
            return Err(Refusal::new(sentence));
        }
        names(&self.cast().map(|(_, species)| &*species.name).collect::<Vec<_>>())
    }

    pub(super) fn check_web(&self) -> Result<(), Refusal> {
        self.check_names()?;
        for (id, species) in self.ever() {
            let is_lost = |other: &SpeciesId| species.removed || self.species(*other).is_none();
            let is_fed = species.is_plant() && species.links.values().any(|&meal| meal != 0.0);
            if is_fed || fault_in(&species.name).is_some() || species.links.keys().any(is_lost) {
                return Err(Refusal::new(format!("{} is not a sound species.", quoted(&species.name))));
            }
            let key = format!("{}.{}", species.name, species.verb());
            species.links.keys().try_for_each(|&other| self.check_link(&key, id, &self[other].name))?;
        }
        self.check_map()?;
        self.check_start()
    }

    /// Checks that a species could eat, or overgrow, the one with this name.
    pub(super) fn check_link(&self, key: &str, id: SpeciesId, name: &str) -> Result<(), Refusal> {
        let cause = match (self.find(name), self[id].is_plant()) {
            (Err(refusal), _) => refusal.sentence,
            (Ok(other), false) if other == id => "An animal may not eat its own kind.".to_owned(),
            (Ok(other), true) if other == id => "A plant may not overgrow itself.".to_owned(),
            (Ok(other), true) if !self[other].is_plant() => format!("{} is not a plant.", quoted(name)),
            _ => return Ok(()),
        };
        Err(Refusal::about(key, format!("{key}: {cause}")))
    }

    fn check_map(&self) -> Result<(), Refusal> {
        let land = &self.land;
        let Some([width, height]) = land.map.first().map(|row| [row.len(), land.map.len()]) else {
            return Ok(());
        };
        let limit = if width.max(height) > LONGEST_SIDE as usize {
            format!("a web is at most {LONGEST_SIDE}×{LONGEST_SIDE}")
        } else if [width, height] != [land.width as usize, land.height as usize] {
            format!("the world is {}×{}", land.width, land.height)
        } else if self.starting_animals() > 0
            && land.map.iter().all(|row| row.bytes().all(|cell| cell == b'#'))
        {
            "all are rock, which leaves the animals nowhere to stand".to_owned()
        } else {
            return Ok(());
        };
        Err(Refusal::about("map", format!("The map is {width}×{height} cells, but {limit}.")))
    }

    fn check_start(&self) -> Result<(), Refusal> {
        // The margin lets 33.3%, 33.3% and 33.4% pass, whatever binary rounding makes of them.
        let (plants, field, sum, limit) = if self.total_cover() > 100.0 + 1e-9 {
            (true, "cover", format!("{}%", rounded(self.total_cover(), 9)), "100%".to_owned())
        } else if self.starting_animals() > u64::from(MOST_ANIMALS) {
            (false, "count", grouped(self.starting_animals()), grouped(MOST_ANIMALS))
        } else {
            return Ok(());
        };
        let keys: Vec<_> =
            self.group(plants).map(|(_, species)| format!("{}.{field}", species.name)).collect();
        let sentence = format!("{} add up to {sum}, but may come to {limit} at most.", listed(&keys, "and"));
        Err(Refusal::about(keys.last().map_or(field, String::as_str), sentence))
    }

    /// In percent.
    pub(crate) fn total_cover(&self) -> f64 {
        self.cast().filter_map(|(_, species)| species.plant()).map(|plant| plant.cover.0).sum()
    }

    fn starting_animals(&self) -> u64 {
        self.cast().filter_map(|(_, species)| species.animal()).map(|animal| u64::from(animal.count)).sum()
    }
}
