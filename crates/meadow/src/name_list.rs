//! The lists that names are drawn from.

use super::{Species, check_name};
use engine::settings::Lines;
use engine::{Generator, Refusal, Seed};
use std::collections::HashSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

/// Names that are all allowed and all different.
type Distinct = Arc<[Arc<str>]>;

static BUILT_IN: LazyLock<[Distinct; 2]> = LazyLock::new(|| {
    let name = |line: &'static str| line.split_once(". ").map_or(line, |(_, name)| name).trim();
    [include_str!("../assets/snakenames.txt"), include_str!("../assets/catnames.txt")]
        .map(|file| without_repeats(file.lines().map(name)))
});

/// The users' lists that have been checked. A sweep makes a meadow for each run from one shared list, which is
/// known again by its address; the weak pointer keeps that address from being used for another.
static CHECKED: Mutex<Vec<(Weak<[String]>, Distinct)>> = Mutex::new(Vec::new());

/// The user's list or else ours, without repeats, in an order that the seed fixes.
#[derive(Clone)]
pub struct NameList {
    names: Distinct,
    order: Arc<[u32]>,
}

impl NameList {
    /// Settings with a list that [`checked`] refuses never reach a meadow.
    pub fn new(given: &Lines, species: Species, seed: Seed) -> Self {
        let own = checked(given).ok().filter(|names| !names.is_empty());
        let names = own.unwrap_or_else(|| BUILT_IN[species as usize].clone());
        let mut order: Arc<[u32]> = (0..names.len() as u32).collect();
        Generator::new(seed).shuffle(Arc::make_mut(&mut order));
        Self { names, order }
    }

    pub fn len(&self) -> u64 {
        self.order.len() as u64
    }

    pub fn get(&self, place: u64) -> &Arc<str> {
        &self.names[self.order[place as usize] as usize]
    }
}

/// A user's list without repeats, if every name in it is allowed.
pub fn checked(given: &Lines) -> Result<Distinct, Refusal> {
    if given.is_empty() {
        return Ok(Distinct::default());
    }
    let mut known = CHECKED.lock().unwrap_or_else(PoisonError::into_inner);
    known.retain(|(lines, _)| lines.strong_count() > 0);
    let address = Arc::downgrade(given);
    if let Some((_, names)) = known.iter().find(|(lines, _)| lines.ptr_eq(&address)) {
        return Ok(names.clone());
    }
    given.iter().try_for_each(|name| check_name(name))?;
    let names = without_repeats(given.iter().map(String::as_str));
    known.push((address, names.clone()));
    Ok(names)
}

fn without_repeats<'a>(names: impl Iterator<Item = &'a str>) -> Distinct {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).map(Arc::from).collect()
}
