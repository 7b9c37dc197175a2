//! Finding a species by its name, or by one that it had, and finding a name for a new one.

use super::check::{self, LONGEST_NAME};
use super::{SpeciesId, WebSettings};
use engine::Refusal;
use serde::{Deserialize, Serialize};

/// What a species was called before, so that a plan or a lesson that was written then still finds it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FormerNames(Vec<String>);

/// They describe no world, and saves of format 2 have none.
impl PartialEq for FormerNames {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl FormerNames {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl WebSettings {
    /// The species that has exactly this name.
    pub fn find(&self, name: &str) -> Result<SpeciesId, Refusal> {
        self.id_of(name).ok_or_else(|| match self.cast().next() {
            Some(_) => Refusal::unknown("species", name, self.cast().map(|(_, species)| &*species.name)),
            None => Refusal::about(name, "This web has no species."),
        })
    }

    pub(super) fn id_of(&self, name: &str) -> Option<SpeciesId> {
        self.cast().find(|(_, species)| species.name == name).map(|(id, _)| id)
    }

    /// The present name of the species that a user means: in any case, with or without a final s, or as it was
    /// called before.
    pub(crate) fn meant_by(&self, typed: &str) -> Result<String, Refusal> {
        let spellings = [typed.trim().to_owned(), format!("{}s", typed.trim())];
        let now = |name: &String| self.cast().find(|(_, own)| check::is_same(&own.name, name));
        let before = |name: &String| {
            self.cast().find(|(_, own)| own.former_names.0.iter().any(|old| check::is_same(old, name)))
        };
        let found = spellings.iter().find_map(|name| now(name).or_else(|| before(name)));
        found.map_or_else(|| self.find(typed), |(id, _)| Ok(id)).map(|id| self[id].name.clone())
    }

    /// The name that the species which was called exactly this has now; the same, if there is none.
    pub(crate) fn present_name<'a>(&'a self, name: &'a str) -> &'a str {
        let renamed = self.cast().find(|(_, own)| own.former_names.0.iter().any(|old| old == name));
        renamed.filter(|_| self.id_of(name).is_none()).map_or(name, |(_, own)| &own.name)
    }

    pub(crate) fn rename(&mut self, id: SpeciesId, name: &str) {
        let old = std::mem::replace(&mut self.species[id.index()].name, name.to_owned());
        for species in &mut self.species {
            species
                .former_names
                .0
                .retain(|other| !check::is_same(other, &old) && !check::is_same(other, name));
        }
        self.species[id.index()].former_names.0.push(old);
    }

    /// A copy as a scenario would give it, unless no species was ever renamed.
    pub(crate) fn without_former_names(&self) -> Option<Self> {
        let mut plain = self.species.iter().any(|own| !own.former_names.is_empty()).then(|| self.clone())?;
        plain.species.iter_mut().for_each(|species| species.former_names = FormerNames::default());
        Some(plain)
    }

    /// `wish`, or else the first of `wish 2`, `wish 3` and so on that a new species could have.
    pub fn free_name(&self, wish: &str) -> String {
        let numbered = (2..100).map(|number: u32| {
            let stem: String = wish.chars().take(LONGEST_NAME - 1 - number.to_string().len()).collect();
            format!("{} {number}", stem.trim_end())
        });
        let is_free = |name: &String| self.cast().all(|(_, species)| !check::is_same(&species.name, name));
        [wish.to_owned()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }
}
