//! The forms that one species takes under its While rules, each worked out when some individual first has it.

use super::Climate;
use crate::animal::GuiseId;
use crate::rules::Rulebook;
use crate::settings::{Altered, MOST_GUISES};
use crate::{Rule, SpeciesId, WebSettings};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// With up to so many rules, every set of them has a number beforehand.
const MOST_NUMBERED_BY_BITS: usize = 10;

/// A plant or an animal as a step needs it.
pub(crate) trait Kind {
    fn of(web: &WebSettings, id: SpeciesId, altered: Altered) -> Self;
}

/// A set of rules has a bit for each of [`Guises::own`]. No result depends on which number a set gets.
#[derive(Debug)]
pub(crate) struct Guises<K> {
    pub web: Arc<WebSettings>,
    pub id: SpeciesId,
    /// The places in the rulebook of the rules in force that tell individuals apart.
    pub own: Vec<usize>,
    /// The place in the web of each rule in force, with the strongest last, and the bits that it needs.
    rules: Vec<(usize, u64)>,
    kinds: Vec<OnceLock<Box<K>>>,
    /// Where there are many rules: the number of each set, and the sets in the order of their numbers.
    numbered: Mutex<(BTreeMap<u64, GuiseId>, Vec<u64>)>,
}

impl<K: Kind> Guises<K> {
    pub fn new(web: &Arc<WebSettings>, book: &Rulebook, climate: Climate, id: SpeciesId) -> Self {
        let (mut own, mut rules) = (Vec::new(), Vec::new());
        for (place, rule) in book
            .whiles
            .iter()
            .enumerate()
            .filter(|(place, own)| own.trigger.who == id && climate.0 >> place & 1 == 1)
        {
            rules.push((rule.place, u64::from(rule.trigger.is_individual()) << own.len()));
            own.extend(rule.trigger.is_individual().then_some(place));
        }
        let sets = match own.len() {
            0 => 0,
            few @ ..=MOST_NUMBERED_BY_BITS => 1 + (1 << few),
            _ => {
                1 + web
                    .combinations(&Vec::from_iter(own.iter().map(|&place| &book.whiles[place].meaning)))
                    .min(MOST_GUISES)
            }
        };
        Self {
            web: Arc::clone(web),
            id,
            own,
            rules,
            kinds: (0..sets).map(|_| OnceLock::new()).collect(),
            numbered: Mutex::default(),
        }
    }

    /// The species under a set of its rules, and those that hold for all.
    pub fn kind_under(&self, set: u64) -> K {
        let holding = self
            .rules
            .iter()
            .filter(|(_, needs)| needs & !set == 0)
            .map(|&(place, _)| &self.web.rules[place]);
        K::of(&self.web, self.id, self.web.altered(self.id, holding))
    }

    /// Those in force that tell individuals apart.
    pub fn own_rules(&self) -> impl Iterator<Item = &Rule> + Clone {
        self.rules.iter().filter(|(_, needs)| *needs != 0).map(|&(place, _)| &self.web.rules[place])
    }

    /// Whether individuals may differ in any of these keys.
    pub fn differ_in(&self, keys: &[&str]) -> bool {
        self.own_rules().flat_map(Rule::altered_keys).any(|key| keys.contains(&key))
    }

    #[inline(always)]
    pub fn number(&self, set: u64) -> GuiseId {
        if self.own.len() <= MOST_NUMBERED_BY_BITS { GuiseId(set as u16 + 1) } else { self.look_up(set) }
    }

    #[inline(never)]
    fn look_up(&self, set: u64) -> GuiseId {
        let (numbers, sets) = &mut *self.numbered.lock().unwrap_or_else(PoisonError::into_inner);
        *numbers.entry(set).or_insert_with(|| {
            sets.push(set);
            GuiseId(sets.len() as u16)
        })
    }

    /// There must be some rule that tells individuals apart.
    #[inline(always)]
    pub fn get(&self, guise: GuiseId) -> &K {
        match self.kinds.get(usize::from(guise.0)).and_then(OnceLock::get) {
            Some(kind) => kind,
            None => self.work_out(guise),
        }
    }

    /// A spare lane may hold a number that no set has, and is then taken as unread.
    #[cold]
    fn work_out(&self, guise: GuiseId) -> &K {
        let set = usize::from(guise.0).checked_sub(1).filter(|&place| place + 1 < self.kinds.len()).and_then(
            |place| match self.own.len() {
                ..=MOST_NUMBERED_BY_BITS => Some(place as u64),
                _ => self.numbered.lock().unwrap_or_else(PoisonError::into_inner).1.get(place).copied(),
            },
        );
        let (place, set) = set.map_or((0, 0), |set| (usize::from(guise.0), set));
        self.kinds[place].get_or_init(|| Box::new(self.kind_under(set)))
    }
}
