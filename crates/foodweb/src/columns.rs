//! What is recorded about each step. Species have their columns in the order of their IDs.

use crate::{SpeciesId, Trait, WebSettings};
use engine::series::{Column, ColumnKind, Columns};

/// One of a species' columns. A plant has only its count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Count,
    Born,
    Eaten,
    Starved,
    /// Of age, or by chance.
    Died,
    /// As arrivals, or by the user.
    Added,
    /// As harvest, or by the user.
    Removed,
    /// The part of `Removed` that is harvest. Only sweeps show it.
    Harvested,
    /// Kept even while the trait does not vary, so that its line has a past when it starts to.
    Mean(Trait),
}

/// What follows an animal's name in each column after its count.
pub(crate) const ENDINGS: [&str; 10] =
    ["born", "eaten", "starved", "died", "added", "removed", "harvested", "speed", "sight", "shade"];

impl Figure {
    /// How far after the count it is.
    pub(crate) const fn offset(self) -> usize {
        match self {
            Self::Count => 0,
            Self::Born => 1,
            Self::Eaten => 2,
            Self::Starved => 3,
            Self::Died => 4,
            Self::Added => 5,
            Self::Removed => 6,
            Self::Harvested => 7,
            Self::Mean(which) => 8 + which as usize,
        }
    }
}

impl WebSettings {
    /// The place of a species' column, if it has that one.
    pub fn column(&self, id: SpeciesId, figure: Figure) -> Option<usize> {
        let has_it = figure == Figure::Count || !self.species.get(id.index())?.is_plant();
        self.first_columns()
            .take(self.species.len())
            .nth(id.index())
            .filter(|_| has_it)
            .map(|first| first + figure.offset())
    }

    /// The species that is counted in this column.
    pub fn counted_in(&self, column: usize) -> Option<SpeciesId> {
        self.ever().zip(self.first_columns()).find(|(_, first)| *first == column).map(|((id, _), _)| id)
    }

    /// The place of each species' count, and then the number of columns.
    pub(crate) fn first_columns(&self) -> impl Iterator<Item = usize> {
        let ends = self.species.iter().scan(0, |end, species| {
            *end += if species.is_plant() { 1 } else { 1 + ENDINGS.len() };
            Some(*end)
        });
        [0].into_iter().chain(ends)
    }

    pub(crate) fn columns(&self) -> Columns {
        let mut list = Vec::new();
        for ((id, species), appearance) in self.ever().zip(self.appearances()) {
            let (name, colour) = (self.heading(id), appearance.colour);
            list.push(Column {
                leads: species.is_plant(),
                ..Column::new(&name, colour, ColumnKind::Population)
            });
            let means = Trait::ALL
                .map(|which| if species.varies(which) { ColumnKind::Mean } else { ColumnKind::Hidden });
            let kinds = [ColumnKind::Event; 6].into_iter().chain([ColumnKind::Harvest]).chain(means);
            let others = ENDINGS.iter().zip(kinds).filter(|_| !species.is_plant());
            list.extend(others.map(|(ending, kind)| Column::new(format!("{name}_{ending}"), colour, kind)));
        }
        // A series needs a column, even in a web with no species.
        if list.is_empty() {
            list.push(Column::new("none", engine::Rgb::default(), ColumnKind::Hidden));
        }
        let mut hunts = self.cast().flat_map(|(eater, own)| own.links.keys().map(move |&food| [food, eater]));
        let pair = hunts.find(|[food, _]| !self[*food].is_plant());
        let count = |id| self.column(id, Figure::Count).unwrap_or(0);
        Columns { list, pair: pair.map(|pair| pair.map(count)) }
    }

    /// Its name, unless it was removed and another has had that name too. No name has a dot, so this is unique.
    fn heading(&self, id: SpeciesId) -> String {
        let name = &self[id].name;
        let is_shared =
            self.ever().any(|(other, own)| other != id && own.name.to_lowercase() == name.to_lowercase());
        if self[id].removed && is_shared { format!("{name} (no. {})", id.0 + 1) } else { name.clone() }
    }
}
