//! The list of what a run records besides each species' own columns. It only grows, so that no column ever moves.

use super::renaming::{Name, Renaming};
use super::{SpeciesId, WebSettings};
use engine::Refusal;
use engine::words::grouped;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MOST_ENTRIES: usize = 20_000;

/// What one column holds. What it names may be gone, and then it holds nothing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recorded {
    State(SpeciesId, String),
    /// The mean dose of poison.
    Dose(SpeciesId),
    /// How many this When rule changed.
    Fired(String),
    /// How many of those became what it has under `otherwise`.
    Otherwise(String),
    Females(SpeciesId),
    /// Its share of all copies, in the whole world or on a ground.
    Allele(SpeciesId, String, Option<String>),
    /// How many have these two alleles, likewise.
    Genotype(SpeciesId, [String; 2], Option<String>),
    OnGround(SpeciesId, String),
}

/// One column of the ledger.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    /// How many species the run had when this came in. Their columns are before it.
    pub species_before: usize,
    pub what: Recorded,
}

impl Recorded {
    pub(crate) fn species(&self) -> Option<SpeciesId> {
        match *self {
            Self::Fired(_) | Self::Otherwise(_) => None,
            Self::State(id, _)
            | Self::Dose(id)
            | Self::Females(id)
            | Self::Allele(id, ..)
            | Self::Genotype(id, ..)
            | Self::OnGround(id, _) => Some(id),
        }
    }

    /// Follows a renaming in `web`. What is gone keeps its name.
    pub(super) fn rename(&mut self, web: &WebSettings, renaming: Renaming) {
        let species = self.species().and_then(|id| web.species(id)).map_or("", |own| &own.name);
        let own = |word: &mut String| *word = renaming.0(Name::Own(species, word)).unwrap_or(word.clone());
        let ground = |name: &mut String| *name = renaming.0(Name::Surrounding(name)).unwrap_or(name.clone());
        match self {
            Self::State(_, state) => own(state),
            Self::Fired(rule) | Self::Otherwise(rule) => {
                *rule = renaming.0(Name::Rule(rule)).unwrap_or(rule.clone())
            }
            Self::Allele(_, allele, on) => {
                own(allele);
                on.iter_mut().for_each(ground);
            }
            Self::Genotype(_, alleles, on) => {
                alleles.iter_mut().for_each(own);
                on.iter_mut().for_each(ground);
            }
            Self::OnGround(_, on) => ground(on),
            Self::Dose(_) | Self::Females(_) => {}
        }
    }
}

impl WebSettings {
    /// All that the web as it is calls for, in the order of the table.
    pub(crate) fn wanted_records(&self) -> Vec<Recorded> {
        let mut all = Vec::new();
        for (id, species) in self.group(false) {
            all.extend(species.makeup.all_states().map(|state| Recorded::State(id, state.clone())));
            all.extend(species.may_be_dosed.then_some(Recorded::Dose(id)));
        }
        for rule in self.rules.iter().filter(|rule| !rule.is_while()) {
            all.push(Recorded::Fired(rule.name.clone()));
            all.extend((!rule.otherwise.is_empty()).then(|| Recorded::Otherwise(rule.name.clone())));
        }
        let grounds =
            self.grounds.iter().filter(|_| self.land.count_by_ground).map(|ground| Some(ground.name.clone()));
        for on in [None].into_iter().chain(grounds) {
            for (id, species) in self.cast() {
                all.extend(on.clone().map(|ground| Recorded::OnGround(id, ground)));
                for alleles in species.makeup.genes.values() {
                    all.extend(alleles.iter().map(|allele| Recorded::Allele(id, allele.clone(), on.clone())));
                    all.extend(
                        species
                            .genotypes_of(alleles)
                            .into_iter()
                            .map(|pair| Recorded::Genotype(id, pair.map(String::clone), on.clone())),
                    );
                }
                all.extend((species.has_sexes() && on.is_none()).then_some(Recorded::Females(id)));
            }
        }
        all
    }

    pub(super) fn extend_ledger(&mut self) {
        let known: BTreeSet<&Recorded> = self.notes.ledger.iter().map(|entry| &entry.what).collect();
        let new: Vec<_> = self.wanted_records().into_iter().filter(|what| !known.contains(what)).collect();
        let species_before = self.species.len();
        self.notes.ledger.extend(new.into_iter().map(|what| Entry { species_before, what }));
    }

    pub(super) fn check_ledger(&self) -> Result<(), Refusal> {
        let ledger = &self.notes.ledger;
        let is_sound = |entry: &Entry| {
            entry.species_before <= self.species.len()
                && entry.what.species().is_none_or(|id| id.index() < entry.species_before)
        };
        if ledger.len() > MOST_ENTRIES {
            Err(Refusal::new(format!(
                "A run can record {} states, alleles and rules in all.",
                grouped(MOST_ENTRIES as u64)
            )))
        } else if ledger.iter().all(is_sound) && ledger.is_sorted_by_key(|entry| entry.species_before) {
            Ok(())
        } else {
            Err(Refusal::new("Its columns do not match its species."))
        }
    }
}

impl super::Species {
    /// Every genotype that it can have of a gene with these alleles, each in their order.
    pub fn genotypes_of<'a>(&self, alleles: &'a [String]) -> Vec<[&'a String; 2]> {
        let end = |first: usize| if self.has_one_copy() { first + 1 } else { alleles.len() };
        (0..alleles.len())
            .flat_map(|first| (first..end(first)).map(move |second| [&alleles[first], &alleles[second]]))
            .collect()
    }

    /// A genotype as it is written.
    pub fn genotype_name(&self, [first, second]: [&String; 2]) -> String {
        if self.has_one_copy() { first.clone() } else { format!("{first}/{second}") }
    }
}
