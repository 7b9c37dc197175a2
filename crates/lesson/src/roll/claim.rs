//! Whose a file is, going by the name in it and the name of it. What is not sure is asked.

use super::name::Name;
use super::{ClassList, Upload};
use std::collections::{BTreeMap, BTreeSet};
use tables::without_folder;

/// No more near names are offered.
const MOST_NEAR: usize = 3;

/// Whose a file is. People are given by their place on the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    Sure(usize),
    /// With those whose it may be, the likeliest first.
    Open(Puzzle, Vec<usize>),
}

/// Why a file's owner must be asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Puzzle {
    Namesakes,
    NearName,
    /// The name in the file is one student's, and it came from another.
    TwoNames,
    NotListed,
}

type Places = BTreeSet<usize>;

/// The list, by each form of its names.
#[derive(Default)]
struct Index(BTreeMap<String, Places>);

impl Index {
    fn of(list: &ClassList, keys: impl Fn(&super::Person) -> BTreeSet<String>) -> Self {
        let mut index = Self::default();
        for (place, person) in list.people.iter().enumerate() {
            keys(person).into_iter().for_each(|key| _ = index.0.entry(key).or_default().insert(place));
        }
        index
    }

    fn find(&self, keys: BTreeSet<String>) -> Places {
        keys.iter().filter_map(|key| self.0.get(key)).flatten().copied().collect()
    }
}

impl ClassList {
    /// For each name that was typed, with the path of its file.
    pub fn claims<'a>(&self, files: impl Iterator<Item = (&'a str, &'a str)>) -> Vec<Claim> {
        let names = Index::of(self, |person| person.words.forms());
        let slugs = Index::of(self, |person| person.words.slugs());
        let addresses = Index::of(self, |person| {
            person.details.iter().filter(|own| own.contains('@')).map(|own| own.to_lowercase()).collect()
        });
        let called = |text: &str| {
            let mut places = names.find(Name::of(text).forms());
            places.extend(addresses.find([text.to_lowercase()].into()));
            places
        };
        let claim = |(typed, path): (&str, &str)| {
            let (named, typed) = (called(typed), Name::of(typed));
            let senders = match Upload::in_path(path) {
                Some(upload) => {
                    let mut alike = called(upload.name);
                    alike.extend(slugs.find([upload.name.to_lowercase()].into()));
                    self.senders(upload, alike, &typed)
                }
                None => called(without_folder(path).rsplit_once('.').map_or("", |(stem, _)| stem)),
            };
            self.weigh(&typed, &named, &senders)
        };
        files.map(claim).collect()
    }

    /// Who uploaded a file, of whom those that are `alike` have the name that the platform gave.
    fn senders(&self, upload: Upload, alike: Places, typed: &Name) -> Places {
        // A school's own numbers may happen to be the same as a platform's, so a number alone is no proof.
        let fits = |&place: &usize| {
            let person = &self.people[place];
            person.number == upload.number
                && (alike.contains(&place)
                    || person.words.is_near(typed)
                    || person.words.is_near(&Name::of(upload.name)))
        };
        let numbered: Places = (0..self.people.len()).filter(fits).collect();
        if numbered.is_empty() { alike } else { numbered }
    }

    /// Those who are `named` as was `typed`, against those whom the file's path points to.
    fn weigh(&self, typed: &Name, named: &Places, senders: &Places) -> Claim {
        let both: Vec<usize> = named.intersection(senders).copied().collect();
        let either: Vec<usize> = senders.iter().chain(named).copied().collect();
        match (&both[..], &either[..]) {
            (&[only], _) => Claim::Sure(only),
            ([_, ..], _) => Claim::Open(Puzzle::Namesakes, both),
            _ if !named.is_empty() && !senders.is_empty() => Claim::Open(Puzzle::TwoNames, either),
            (_, &[only]) if senders.is_empty() => Claim::Sure(only),
            // A nickname will do, unless it is like somebody else's name and not like the sender's.
            (_, &[sender]) => match self.near(typed) {
                near if near.is_empty() || near[0] == sender => Claim::Sure(sender),
                near => Claim::Open(Puzzle::TwoNames, [sender, near[0]].into()),
            },
            (_, [_, ..]) => Claim::Open(Puzzle::Namesakes, either),
            (_, []) => match self.near(typed) {
                near if near.is_empty() => Claim::Open(Puzzle::NotListed, near),
                near => Claim::Open(Puzzle::NearName, near),
            },
        }
    }

    fn near(&self, typed: &Name) -> Vec<usize> {
        let near = self.people.iter().enumerate().filter(|(_, person)| typed.is_near(&person.words));
        let mut near: Vec<_> = near.map(|(place, person)| (typed.likeness(&person.words), place)).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.into_iter().take(MOST_NEAR).map(|(_, place)| place).collect()
    }
}
