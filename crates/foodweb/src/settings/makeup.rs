//! A species' states and genes.

use super::check::{fault_in_word, is_same, refused};
use engine::Refusal;
use engine::number::rounded;
use engine::words::{listed, quoted};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const MOST_GROUPS: usize = 4;
pub const MOST_STATES: usize = 16;
pub const MOST_GENES: usize = 8;
pub const MOST_ALLELES: usize = 4;

/// The states that every animal has beyond its own groups. It is born in the first.
pub const MARKS: [&str; 2] = ["unmarked", "marked"];

/// In percent. It lets 33.3% three times pass for a whole.
const NEARLY_ALL: f64 = 99.85;

/// Named lists of names. A list's number is its place in the order of their names, whatever a file's order is.
pub type Lists = BTreeMap<String, Vec<String>>;

/// What an animal of a species can be, beyond its numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Makeup {
    /// Groups of states, of each of which it is in exactly one.
    pub states: Lists,
    /// Genes, with their alleles.
    pub genes: Lists,
    /// The chances of states and alleles in a newcomer, in percent.
    pub start: BTreeMap<String, f64>,
    /// By gene, in percent.
    pub mutation: BTreeMap<String, f64>,
    /// The young of a generation, by their mothers' ground.
    pub broods: BTreeMap<String, u32>,
}

/// The number of the list that has this name in it, and its place there.
fn place_in(lists: &Lists, name: &str) -> Option<(usize, usize)> {
    lists
        .values()
        .enumerate()
        .find_map(|(list, names)| Some((list, names.iter().position(|own| own == name)?)))
}

impl Makeup {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The number of a state's group, and its place in that.
    pub fn state(&self, name: &str) -> Option<(usize, usize)> {
        place_in(&self.states, name)
    }

    /// The number of an allele's gene, and its place in that.
    pub fn allele(&self, name: &str) -> Option<(usize, usize)> {
        place_in(&self.genes, name)
    }

    pub fn all_states(&self) -> impl Iterator<Item = &String> + Clone {
        self.states.values().flatten()
    }

    pub fn all_alleles(&self) -> impl Iterator<Item = &String> + Clone {
        self.genes.values().flatten()
    }

    /// Each state's chance in a newcomer, from 0 to 1. The first has what the others leave.
    pub(crate) fn state_chances(&self, states: &[String]) -> Vec<f64> {
        self.chances(states, |place| place == 0)
    }

    /// Each allele's, likewise. Those that have no share of their own take the rest equally.
    pub fn allele_chances(&self, alleles: &[String]) -> Vec<f64> {
        self.chances(alleles, |place| !self.start.contains_key(&alleles[place]))
    }

    fn chances(&self, names: &[String], takes_the_rest: impl Fn(usize) -> bool) -> Vec<f64> {
        let own = |name: &String| self.start.get(name).map_or(0.0, |share| share / 100.0);
        let takers = (0..names.len()).filter(|&place| takes_the_rest(place)).count();
        let rest = (1.0 - names.iter().map(own).sum::<f64>()).max(0.0) / takers as f64;
        names
            .iter()
            .enumerate()
            .map(|(place, name)| if takes_the_rest(place) { rest } else { own(name) })
            .collect()
    }

    /// Drops the lists that are empty, and what was said of names that are gone.
    pub(super) fn tidy(&mut self) {
        self.states.retain(|_, states| !states.is_empty());
        self.genes.retain(|_, alleles| !alleles.is_empty());
        let Self { states, genes, start, mutation, .. } = self;
        start.retain(|name, _| {
            place_in(states, name).is_some_and(|(_, place)| place > 0) || place_in(genes, name).is_some()
        });
        mutation.retain(|gene, _| genes.contains_key(gene));
    }

    /// Leaves the last allele of a gene to take the rest, where the shares of them all no longer come to a whole.
    pub(crate) fn share_out_the_rest(&mut self) {
        for alleles in self.genes.values() {
            if alleles
                .iter()
                .map(|allele| self.start.get(allele))
                .sum::<Option<f64>>()
                .is_some_and(|sum| sum < NEARLY_ALL)
            {
                alleles.last().and_then(|last| self.start.remove(last));
            }
        }
    }

    /// Checks the numbers and the names of the states and genes of the species with this `name`. `taken` says what
    /// else a word stands for, if anything.
    pub(super) fn check_names(
        &self,
        name: &str,
        taken: impl Fn(&str) -> Option<&'static str>,
    ) -> Result<(), Refusal> {
        let mut seen: Vec<(&String, bool)> = Vec::new();
        for (lists, field, most_lists, are_states) in
            [(&self.states, "states", MOST_GROUPS, true), (&self.genes, "genes", MOST_GENES, false)]
        {
            for (number, (list, words)) in lists.iter().enumerate() {
                let key = format!("{name}.{field}.{list}");
                let refuse = |cause: String| Err(refused(&key, cause + "."));
                if number == most_lists {
                    let what = if are_states { "groups of states" } else { "genes" };
                    return refuse(format!("a species may have {most_lists} {what} at most"));
                } else if are_states && seen.len() + words.len() > MOST_STATES {
                    return refuse(format!("a species may have {MOST_STATES} states at most"));
                } else if !are_states && words.len() > MOST_ALLELES {
                    return refuse(format!("a gene may have {MOST_ALLELES} alleles at most"));
                } else if let Some(fault) =
                    fault_in_word(list).or(words.is_empty().then(|| "stands for nothing".to_owned()))
                {
                    return refuse(format!("the name {} {fault}", quoted(list)));
                }
                for word in words {
                    // Case tells alleles apart, but not states.
                    let is_twin = |&(other, is_a_state): &(&String, bool)| {
                        other == word || (is_a_state && are_states && is_same(other, word))
                    };
                    let fault = fault_in_word(word)
                        .or_else(|| taken(word).map(|what| format!("is taken by {what}")))
                        .or_else(|| seen.iter().any(is_twin).then(|| "is used twice".to_owned()));
                    if let Some(fault) = fault {
                        return refuse(format!("the name {} {fault}", quoted(word)));
                    }
                    seen.push((word, are_states));
                }
            }
        }
        Ok(())
    }

    /// Checks that the shares at the start can be met.
    pub(super) fn check_shares(&self, name: &str) -> Result<(), Refusal> {
        for (words, are_alleles) in
            self.states.values().map(|own| (own, false)).chain(self.genes.values().map(|own| (own, true)))
        {
            let given: Vec<(String, f64)> = words
                .iter()
                .filter_map(|word| Some((format!("{name}.start.{word}"), *self.start.get(word)?)))
                .collect();
            let sum: f64 = given.iter().map(|(_, share)| share).sum();
            let limit = match sum {
                _ if sum > 100.0 + 1e-9 => "may come to 100% at most",
                ..NEARLY_ALL if are_alleles && given.len() == words.len() => {
                    "must come to 100%, since no allele is left for the rest"
                }
                _ => continue,
            };
            let keys: Vec<&String> = given.iter().map(|(key, _)| key).collect();
            let verb = if keys.len() == 1 { "is" } else { "add up to" };
            return Err(Refusal::about(
                keys[0],
                format!("{} {verb} {}%, but {limit}.", listed(&keys, "and"), rounded(sum, 9)),
            ));
        }
        Ok(())
    }
}
