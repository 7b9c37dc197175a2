//! What is recorded about each step. Species have their columns in the order of their IDs, and those of the
//! ledger stand among them in the order in which they came.

use crate::{Recorded, Species, SpeciesId, Trait, WebSettings};
use engine::series::{Column, ColumnKind, Columns};
use std::collections::BTreeSet;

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
        let species = self.species.get(id.index())?;
        (figure == Figure::Count || !species.is_plant()).then(|| self.first_column(id) + figure.offset())
    }

    /// The species that is counted in this column.
    pub fn counted_in(&self, column: usize) -> Option<SpeciesId> {
        self.ever().map(|(id, _)| id).find(|&id| self.first_column(id) == column)
    }

    pub(crate) fn first_column(&self, id: SpeciesId) -> usize {
        self.columns_of_species(id.index())
            + self.notes.ledger.partition_point(|entry| entry.species_before <= id.index())
    }

    /// How many columns so many of the first species have.
    fn columns_of_species(&self, species: usize) -> usize {
        self.species[..species].iter().map(|own| if own.is_plant() { 1 } else { 1 + ENDINGS.len() }).sum()
    }

    pub(crate) fn column_count(&self) -> usize {
        self.columns_of_species(self.species.len()) + self.notes.ledger.len()
    }

    /// All that a run records besides each species' own columns, each with its place.
    pub fn ledger(&self) -> impl Iterator<Item = (usize, &Recorded)> {
        self.notes
            .ledger
            .iter()
            .enumerate()
            .map(|(place, entry)| (self.columns_of_species(entry.species_before) + place, &entry.what))
    }

    pub fn column_of(&self, what: &Recorded) -> Option<usize> {
        self.ledger().find(|(_, own)| *own == what).map(|(column, _)| column)
    }

    /// The names of all the When rules that the run has had.
    pub(crate) fn rules_ever(&self) -> impl Iterator<Item = &str> {
        self.notes
            .ledger
            .iter()
            .filter_map(|entry| if let Recorded::Fired(rule) = &entry.what { Some(&**rule) } else { None })
    }

    pub(crate) fn columns(&self) -> Columns {
        let mut noted = self.clone();
        noted.note_run();
        noted.noted_columns()
    }

    fn noted_columns(&self) -> Columns {
        let mut list = Vec::new();
        for ((id, species), appearance) in self.ever().zip(self.appearances()) {
            let (name, colour) = (self.heading(id), appearance.colour);
            list.push(Column {
                leads: species.is_plant(),
                is_lifeless: !species.is_living(),
                ..Column::new(&name, colour, ColumnKind::Population)
            });
            let means = Trait::ALL
                .map(|which| if species.varies(which) { ColumnKind::Mean } else { ColumnKind::Hidden });
            let kinds = [ColumnKind::Event; 6].into_iter().chain([ColumnKind::Harvest]).chain(means);
            let others = ENDINGS.iter().zip(kinds).filter(|_| !species.is_plant());
            list.extend(others.map(|(ending, kind)| Column::new(format!("{name}_{ending}"), colour, kind)));
        }
        // A user's name wins a clash.
        let mut taken: BTreeSet<String> = list.iter().map(|column| column.name.clone()).collect();
        let marks = self.state_marks();
        for (place, what) in self.ledger() {
            let mut column = self.recorded_column(what, &marks);
            while column.kind != ColumnKind::Hidden && !taken.insert(column.name.clone()) {
                column.name += &format!(" (no. {})", place + 1);
            }
            list.insert(place, column);
        }
        // A series needs a column, even in a web with no species.
        if list.is_empty() {
            list.push(Column::new("none", engine::Rgb::default(), ColumnKind::Hidden));
        }
        let mut hunts = self.cast().flat_map(|(eater, own)| own.links.keys().map(move |&food| [food, eater]));
        let pair = hunts.find(|[food, _]| !self[*food].is_plant());
        let count = |id| self.column(id, Figure::Count).unwrap_or(0);
        let seasons = self.seasons.iter().map(|season| (season.name.clone(), season.steps)).collect();
        Columns { list, pair: pair.map(|pair| pair.map(count)), seasons }
    }

    fn recorded_column(&self, what: &Recorded, marks: &[crate::StateMark]) -> Column {
        let (species, on) =
            (what.species().map(|id| self.heading(id)).unwrap_or_default(), |ground: &Option<String>| {
                ground.as_ref().map(|ground| format!("@{ground}")).unwrap_or_default()
            });
        let has_one_copy = what.species().map(|id| &self[id]).is_some_and(Species::has_one_copy);
        let (name, kind) = match what {
            Recorded::State(_, state) => (format!("{species}_{state}"), ColumnKind::State),
            Recorded::Dose(_) => (format!("{species}_toxin"), ColumnKind::Dose),
            Recorded::Fired(rule) => (format!("{rule}_fired"), ColumnKind::Firing),
            Recorded::Otherwise(rule) => (format!("{rule}_otherwise"), ColumnKind::Hidden),
            Recorded::Females(_) => (format!("{species}_female"), ColumnKind::Part),
            Recorded::Allele(_, allele, ground) => {
                (format!("{species}_{allele}{}", on(ground)), ColumnKind::Share)
            }
            Recorded::Genotype(_, [first, second], ground) => {
                let kind =
                    if ground.is_some() || has_one_copy { ColumnKind::Hidden } else { ColumnKind::Part };
                (format!("{species}_{first}/{second}{}", on(ground)), kind)
            }
            Recorded::OnGround(_, ground) => (format!("{species}@{ground}"), ColumnKind::Part),
        };
        let (mark, label) = match what {
            Recorded::State(id, state) => (
                marks.iter().find(|own| (own.species, &own.state) == (*id, state)),
                Some(format!("{state} {species}")),
            ),
            _ => (None, None),
        };
        let column = Column::new(name, mark.map(|own| own.colour).unwrap_or_default(), kind);
        Column { owner: what.species().map(|id| self.first_column(id)), label, ..column }
    }

    /// Its name, unless it was removed and another has had that name too. No name has a dot, so this is unique.
    fn heading(&self, id: SpeciesId) -> String {
        let name = &self[id].name;
        let is_shared =
            self.ever().any(|(other, own)| other != id && own.name.to_lowercase() == name.to_lowercase());
        if self[id].removed && is_shared { format!("{name} (no. {})", id.0 + 1) } else { name.clone() }
    }
}
