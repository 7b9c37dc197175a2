//! The conditions by which a command picks some of a species.

use crate::rules::{Check, Trigger};
use crate::settings::Renaming;
use crate::{FoodWeb, SpeciesId};
use engine::Refusal;
use engine::typed::word;
use serde::{Deserialize, Serialize};
use std::fmt;

/// With none, it is all of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub wanted: Vec<String>,
    pub unwanted: Vec<String>,
}

impl Selection {
    pub fn is_all(&self) -> bool {
        self.wanted.is_empty() && self.unwanted.is_empty()
    }

    /// Reads `while A B unless C`. None if the words begin in another way.
    pub(super) fn read(words: &[&str]) -> Option<Self> {
        let is = |wanted: &str, word: &&str| word.eq_ignore_ascii_case(wanted);
        let (mut selection, mut rest) = (Self::default(), words);
        while let Some((first, others)) = rest.split_first() {
            let own;
            (own, rest) = others.split_at(
                others
                    .iter()
                    .position(|word| is("while", word) || is("unless", word))
                    .unwrap_or(others.len()),
            );
            let list = if is("while", first) {
                &mut selection.wanted
            } else {
                is("unless", first).then_some(&mut selection.unwanted)?
            };
            list.extend(Some(conditions(own)).filter(|own| !own.is_empty())?);
        }
        Some(selection)
    }

    /// The words that [`Selection::read`] takes, each after a space.
    pub(super) fn typed(&self) -> String {
        let part = |first: &str, list: &[String]| {
            if list.is_empty() { String::new() } else { format!(" {first}{}", typed_conditions(list)) }
        };
        part("while", &self.wanted) + &part("unless", &self.unwanted)
    }

    pub(super) fn renamed(self, renaming: Renaming, species: &str) -> Self {
        let [wanted, unwanted] = [self.wanted, self.unwanted]
            .map(|list| list.iter().filter_map(|own| renaming.condition(species, own)).collect());
        Self { wanted, unwanted }
    }
}

/// It begins with a space, unless it is empty.
impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (first, list, joiner) in [("while", &self.wanted, " and "), ("unless", &self.unwanted, " or ")] {
            if !list.is_empty() {
                write!(f, " {first} {}", list.join(joiner))?;
            }
        }
        Ok(())
    }
}

/// The conditions in some typed words, of which a comparison may take up to three.
pub(super) fn conditions(words: &[&str]) -> Vec<String> {
    let (is_sign, mut all) = (|mark: char| "<>=≤≥".contains(mark), Vec::<String>::new());
    // A comparison may have a decimal comma, or a species' name with a comma in it.
    for word in words.iter().filter(|word| !word.eq_ignore_ascii_case("and")) {
        match all.last_mut() {
            Some(last) if last.ends_with(is_sign) || word.starts_with(is_sign) => {
                *last = format!("{last} {}", word.trim_end_matches(','))
            }
            _ if word.contains(is_sign) => all.push(word.trim_end_matches(',').to_owned()),
            _ => all.extend(word.split(',').filter(|part| !part.is_empty()).map(str::to_owned)),
        }
    }
    all
}

/// The words that [`conditions`] takes, each after a space.
pub(super) fn typed_conditions(list: &[String]) -> String {
    list.iter().map(|own| format!(" {}", word(own))).collect()
}

impl FoodWeb {
    /// What those of a species must pass to be selected. None if the season or a count rules them all out.
    pub(super) fn checks_of(
        &self,
        id: SpeciesId,
        selection: &Selection,
    ) -> Result<Option<Vec<Check>>, Refusal> {
        let trigger = Trigger::new(
            &self.settings,
            id,
            &self.settings.clauses(id, &selection.wanted, &selection.unwanted)?,
        );
        if trigger.reads_plants_ages() && self.sown.is_empty() {
            return Err(Refusal::new("The ages of plants are kept only while some rule goes by them."));
        }
        Ok(self.allows(&trigger, self.steps).then_some(trigger.checks))
    }
}
