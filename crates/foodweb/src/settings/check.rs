//! What makes a web unfit to run.

use super::keys::List;
use super::own_keys::OwnKey;
use super::{
    DEAD, LONGEST_SIDE, MOST_ANIMALS, MOST_GROUNDS, MOST_IDS, MOST_RULES, MOST_SEASONS, MOST_SPECIES, SEXES,
    Species, SpeciesId, WebSettings,
};
use crate::Terrain;
use crate::columns::ENDINGS;
use engine::Refusal;
use engine::number::rounded;
use engine::settings::{Applies, CURVES, Declared, Settings, Value};
use engine::words::{grouped, listed, quoted};
use std::fmt::Display;

pub(crate) const LONGEST_NAME: usize = 40;

/// Tables find their columns in any case, so names must differ by more than that.
pub(super) fn is_same(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// Refuses a setting, with its key before the `cause`.
pub(super) fn refused(key: &str, cause: impl Display) -> Refusal {
    Refusal::about(key, format!("{key}: {cause}"))
}

/// Checks the names of a whole cast.
fn names(all: &[&str]) -> Result<(), Refusal> {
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

/// What is wrong with a name that conditions are made of, if anything.
pub(super) fn fault_in_word(word: &str) -> Option<String> {
    let is_built_in = SEXES
        .iter()
        .chain(&[DEAD, "_", "and", "while", "unless"])
        .chain(&Terrain::BUILT_IN.map(|(_, name)| name))
        .any(|own| is_same(own, word));
    fault_in(word).or(match word.chars().find(|mark| "/<>≤≥=,".contains(*mark)) {
        Some(mark) => Some(format!("has the sign {mark}, which a condition would misread")),
        None => is_built_in.then(|| "has a meaning already".to_owned()),
    })
}

impl WebSettings {
    /// Checks the names that a list is to have, beside those of the other lists.
    pub(super) fn check_list(&self, list: List, own: &[String]) -> Result<(), Refusal> {
        let of = |wanted| if wanted == list { own.to_vec() } else { self.list(wanted) };
        let first =
            if list == List::Plants { [List::Animals, List::Plants] } else { [List::Plants, List::Animals] };
        let mut seen = first.map(of).concat();
        names(&seen.iter().map(String::as_str).collect::<Vec<_>>())?;
        for (list, most) in
            [(List::Grounds, MOST_GROUNDS), (List::Seasons, MOST_SEASONS), (List::Rules, MOST_RULES)]
        {
            for (place, name) in of(list).into_iter().enumerate() {
                if place == most {
                    return Err(Refusal::about(
                        &name,
                        format!("{} is one too many: a web has at most {most} {list}.", quoted(&name)),
                    ));
                }
                let fault = if list == List::Rules { fault_in(&name) } else { fault_in_word(&name) };
                let fault = fault
                    .or_else(|| {
                        ["seasons", "curves"].contains(&&*name).then(|| "has a meaning already".to_owned())
                    })
                    .or_else(|| {
                        seen.iter().any(|other| is_same(other, &name)).then(|| "is used twice".to_owned())
                    });
                if let Some(fault) = fault {
                    return Err(Refusal::about(&name, format!("The name {} {fault}.", quoted(&name))));
                }
                seen.push(name);
            }
        }
        Ok(())
    }

    /// Refuses a key that cannot change while a world runs. One that is unknown passes.
    pub(crate) fn check_live(&self, key: &str) -> Result<(), Refusal> {
        if self.setting(key).is_ok_and(|own| own.applies == Applies::NewWorld) {
            return Err(Refusal::about(key, format!("{key} can only be set for a new world.")));
        }
        Ok(())
    }

    pub(crate) fn check_names(&self) -> Result<(), Refusal> {
        if self.species.len() > MOST_IDS {
            let sentence = format!("A run can have {MOST_IDS} species in all, removed ones included.");
            return Err(Refusal::new(sentence));
        }
        self.check_list(List::Rules, &self.list(List::Rules))?;
        for (name, is_used) in [("seasons", !self.seasons.is_empty()), ("curves", self.has_curves())] {
            if is_used && self.id_of(name).is_some() {
                return Err(Refusal::about(
                    name,
                    format!("A web with {name} cannot have a species of that name."),
                ));
            }
        }
        self.species.iter().try_for_each(|species| self.check_own_names(species))?;
        self.check_symbols()
    }

    pub(super) fn check_own_names(&self, species: &Species) -> Result<(), Refusal> {
        species.makeup.check_names(&species.name, |word| {
            let is_among = |list| !species.removed && self.list(list).iter().any(|own| is_same(own, word));
            let is_an_ending = ENDINGS.iter().chain(&["toxin"]).any(|ending| is_same(ending, word));
            [
                (is_among(List::Grounds), "a ground"),
                (is_among(List::Seasons), "a season"),
                (is_an_ending, "one of the columns"),
            ]
            .into_iter()
            .find_map(|(is_taken, what)| is_taken.then_some(what))
        })
    }

    pub(super) fn check_web(&self) -> Result<(), Refusal> {
        self.check_names()?;
        for (id, species) in self.ever() {
            let is_lost = |other: &SpeciesId| species.removed || self.species(*other).is_none();
            let is_fed = species.is_plant() && species.links.values().any(|&meal| meal != 0.0);
            let mut tidy = species.makeup.clone();
            tidy.tidy();
            let is_misbuilt = tidy != species.makeup || (species.is_plant() && !tidy.is_empty());
            if is_fed || is_misbuilt || fault_in(&species.name).is_some() || species.links.keys().any(is_lost)
            {
                return Err(Refusal::new(format!("{} is not a sound species.", quoted(&species.name))));
            }
            for field in
                [species.verb(), "lives_on", "sips", "leaves"].into_iter().filter(|_| !species.removed)
            {
                let about = |cause| refused(&format!("{}.{field}", species.name), cause);
                self.own_value(species, field)
                    .map_or(Ok(()), |value| self.check_names_in(id, field, &value))
                    .map_err(about)?;
            }
            species
                .makeup
                .broods
                .keys()
                .filter(|_| !species.removed)
                .try_for_each(|ground| self.open_terrain(ground).map(drop))?;
            species.makeup.check_shares(&species.name)?;
        }
        self.check_rules()?;
        self.check_ledger()?;
        self.check_map()?;
        self.check_start()
    }

    /// Checks that the web holds together with all its curves at their lowest, and at their highest.
    pub(super) fn check_curves(&self) -> Result<(), Refusal> {
        self.curves.0.keys().try_for_each(|key| self.setting(&format!("{CURVES}{key}")).map(drop))?;
        for web in self.at_extremes() {
            web.check_web()
                .map_err(|own| Refusal { sentence: format!("On its curves: {}", own.sentence), ..own })?;
        }
        Ok(())
    }

    /// The web with all its curves at their lowest, and at their highest. Nothing, if it has none.
    pub(super) fn at_extremes(&self) -> impl Iterator<Item = Self> {
        [0, 1].into_iter().filter(|_| self.has_curves()).map(|end| {
            let mut web = self.clone();
            for (key, curve) in &self.curves.0 {
                let span = self.setting(key).ok().and_then(|setting| setting.kind.span());
                span.into_iter().for_each(|span| web.store(key, span.value(curve.extremes()[end])));
            }
            web
        })
    }

    /// Checks that the names in the value of one of a species' keys stand for what that key takes.
    pub(super) fn check_names_in(&self, id: SpeciesId, field: &str, value: &Value) -> Result<(), Refusal> {
        let names = match value {
            Value::Names(names) => &names[..],
            Value::Choice(name) if field == "leaves" && !name.is_empty() => std::slice::from_ref(name),
            _ => &[],
        };
        names.iter().try_for_each(|name| match field {
            "lives_on" => self.open_terrain(name).map(drop),
            _ if OwnKey::of(&self[id], field) == OwnKey::Links => self.check_link(id, name),
            _ if self[self.find(name)?].is_plant() => Ok(()),
            _ => Err(Refusal::new(format!("{} is not a plant.", quoted(name)))),
        })
    }

    /// Checks that a species could eat, or overgrow, the one with this name.
    pub(super) fn check_link(&self, id: SpeciesId, name: &str) -> Result<(), Refusal> {
        Err(Refusal::new(match (self.find(name)?, self[id].is_plant()) {
            (other, false) if other == id => "An animal may not eat its own kind.".to_owned(),
            (other, true) if other == id => "A plant may not overgrow itself.".to_owned(),
            (other, true) if !self[other].is_plant() => format!("{} is not a plant.", quoted(name)),
            _ => return Ok(()),
        }))
    }

    fn check_map(&self) -> Result<(), Refusal> {
        let land = &self.land;
        let Some([width, height]) = land.map.first().map(|row| [row.len(), land.map.len()]) else {
            return Ok(());
        };
        engine::map::check(&land.map, &self.symbols()).map_err(|fault| {
            Refusal::about("map", format!("Row {} of the map {}.", fault.row + 1, fault.clause))
        })?;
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
        let keys = |plants, field, terrain: Option<Terrain>| -> Vec<String> {
            let there = self.group(plants).filter(|(_, own)| {
                terrain.is_none_or(|terrain| self.grounds_named(own.lives_on()).has(terrain))
            });
            there.map(|(_, species)| format!("{}.{field}", species.name)).collect()
        };
        let too_much = |keys: Vec<String>, sum: String, limit: String| {
            let sentence =
                format!("{} add up to {sum}, but may come to {limit} at most.", listed(&keys, "and"));
            Err(Refusal::about(keys.last().map_or("", String::as_str), sentence))
        };
        // The margin lets 33.3%, 33.3% and 33.4% pass, whatever binary rounding makes of them.
        if let Some((terrain, _)) =
            self.open_grounds().find(|&(terrain, _)| self.cover_on(terrain) > 100.0 + 1e-9)
        {
            return too_much(
                keys(true, "cover", Some(terrain)),
                format!("{}%", rounded(self.cover_on(terrain), 9)),
                "100%".to_owned(),
            );
        } else if self.starting_animals() > u64::from(MOST_ANIMALS) {
            return too_much(
                keys(false, "count", None),
                grouped(self.starting_animals()),
                grouped(MOST_ANIMALS),
            );
        }
        // A world that is under way may have grounds that were painted, and are not in its map.
        for (_, species) in
            self.group(false).filter(|(_, own)| !self.notes.is_under_way && !own.lives_on().is_empty())
        {
            let grounds = self.grounds_named(species.lives_on());
            let has_a_cell = match self.land.map.is_empty() {
                true => grounds.has(Terrain::GROUND),
                false => {
                    self.land.map.iter().any(|row| row.bytes().any(|symbol| grounds.has(Terrain(symbol))))
                }
            };
            if !has_a_cell && species.animal().is_some_and(|own| own.count > 0) {
                let (key, names) = (format!("{}.lives_on", species.name), listed(species.lives_on(), "or"));
                return Err(refused(
                    &key,
                    format!("No cell of the map is {names}, so they have nowhere to start."),
                ));
            }
        }
        Ok(())
    }

    /// The sum of the covers of the plants that grow on a ground, in percent.
    pub(crate) fn cover_on(&self, terrain: Terrain) -> f64 {
        let plants = self.cast().filter_map(|(_, species)| species.plant());
        plants
            .filter(|plant| self.grounds_named(&plant.lives_on).has(terrain))
            .map(|plant| plant.cover.0)
            .sum()
    }

    fn starting_animals(&self) -> u64 {
        self.cast().filter_map(|(_, species)| species.animal()).map(|animal| u64::from(animal.count)).sum()
    }
}
