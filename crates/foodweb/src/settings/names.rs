//! Finding a thing by its name, or by one that it had, and finding a name for a new one.

use super::check::{self, LONGEST_NAME};
use super::renaming::Name;
use super::{SpeciesId, WebSettings};
use engine::Refusal;
use serde::{Deserialize, Serialize};

/// What one of the shared names stands for, by its ID or its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Species(SpeciesId),
    Rule(usize),
    Ground(usize),
    Season(usize),
}

/// What something was called before, so that a plan or a lesson that was written then still finds it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FormerName {
    /// For a state or an allele, the present name of its species.
    pub owner: Option<String>,
    pub old: String,
    pub now: String,
}

impl WebSettings {
    /// The species that has exactly this name.
    pub fn find(&self, name: &str) -> Result<SpeciesId, Refusal> {
        self.id_of(name).ok_or_else(|| match self.cast().next() {
            Some(_) => Refusal::unknown("species", name, self.cast().map(|(_, species)| &*species.name)),
            None => Refusal::about(name, "This web has no species."),
        })
    }

    pub(crate) fn id_of(&self, name: &str) -> Option<SpeciesId> {
        self.ever().find(|(_, species)| !species.removed && species.name == name).map(|(id, _)| id)
    }

    /// The names that species, rules, grounds and seasons share, in that order.
    pub(crate) fn all_named(&self) -> impl Iterator<Item = (&str, Named)> + Clone {
        (self.cast().map(|(id, own)| (&*own.name, Named::Species(id))))
            .chain(self.rules.iter().enumerate().map(|(place, own)| (&*own.name, Named::Rule(place))))
            .chain(self.grounds.iter().enumerate().map(|(place, own)| (&*own.name, Named::Ground(place))))
            .chain(self.seasons.iter().enumerate().map(|(place, own)| (&*own.name, Named::Season(place))))
    }

    pub fn named(&self, name: &str) -> Option<Named> {
        self.all_named().find(|(own, _)| *own == name).map(|(_, named)| named)
    }

    /// The name, or nothing for a word that says so and is nobody's name.
    pub(super) fn name_or_none(&self, name: &str) -> String {
        let is_a_state = || self.cast().any(|(_, own)| own.makeup.state(name).is_some());
        let is_none =
            ["none", "nobody", "nothing"].contains(&name) && self.named(name).is_none() && !is_a_state();
        if is_none { String::new() } else { name.to_owned() }
    }

    /// The present name of the species that a user means: in any case, with or without a final s, or as it was
    /// called before.
    pub(crate) fn meant_by(&self, typed: &str) -> Result<String, Refusal> {
        let spellings = [typed.trim().to_owned(), format!("{}s", typed.trim())];
        let now =
            |name: &String| self.cast().find(|(_, own)| check::is_same(&own.name, name)).map(|(id, _)| id);
        let before = |name: &String| {
            let former = self
                .notes
                .former_names
                .iter()
                .filter(|own| own.owner.is_none() && check::is_same(&own.old, name));
            former.filter_map(|own| self.id_of(&own.now)).next()
        };
        let found = spellings.iter().find_map(|name| now(name).or_else(|| before(name)));
        found.map_or_else(|| self.find(typed), Ok).map(|id| self[id].name.clone())
    }

    /// The name that whatever was called exactly this has now; the same, if there is no such thing.
    pub(crate) fn present_name(&self, name: Name) -> String {
        let owner = if let Name::Own(species, _) = name {
            Some(self.present_name(Name::Species(species)))
        } else {
            None
        };
        let is_in_use = match owner.as_ref().and_then(|owner| self.id_of(owner)) {
            Some(id) => self[id].makeup.state(name.text()).or(self[id].makeup.allele(name.text())).is_some(),
            None => self.named(name.text()).is_some(),
        };
        let is_of_its_sort = |now: &str| {
            matches!(
                (name, self.named(now)),
                (Name::Own(..), _)
                    | (Name::Species(_), Some(Named::Species(_)))
                    | (Name::Rule(_), Some(Named::Rule(_)))
                    | (Name::Surrounding(_), Some(Named::Ground(_) | Named::Season(_)))
            )
        };
        let mut former = self.notes.former_names.iter().filter(|_| !is_in_use);
        let found =
            former.find(|own| own.owner == owner && own.old == name.text() && is_of_its_sort(&own.now));
        found.map_or(name.text(), |own| &own.now).to_owned()
    }

    /// A copy as a scenario would give it, unless nothing was ever renamed.
    pub(crate) fn without_former_names(&self) -> Option<Self> {
        let mut plain = (!self.notes.former_names.is_empty()).then(|| self.clone())?;
        plain.notes.former_names.clear();
        Some(plain)
    }

    /// `wish`, or else the first of `wish 2`, `wish 3` and so on that nothing has, not even a state or an allele.
    pub fn free_name(&self, wish: &str) -> String {
        let own = self.cast().flat_map(|(_, own)| own.makeup.all_states().chain(own.makeup.all_alleles()));
        free_among(wish, self.all_named().map(|(name, _)| name).chain(own.map(String::as_str)))
    }
}

/// `wish`, or else the first of `wish 2`, `wish 3` and so on that is not `taken`.
pub fn free_among<'a>(wish: &str, taken: impl Iterator<Item = &'a str> + Clone) -> String {
    let numbered = (2..1000).map(|number: u32| {
        let stem: String = wish.chars().take(LONGEST_NAME - 1 - number.to_string().len()).collect();
        format!("{} {number}", stem.trim_end())
    });
    let is_free = |name: &String| taken.clone().all(|other| !check::is_same(other, name));
    let wish = wish.chars().take(LONGEST_NAME).collect::<String>().trim_end().to_owned();
    [wish].into_iter().chain(numbered).find(is_free).unwrap_or_default()
}
