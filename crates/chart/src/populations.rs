//! The populations of all a run's futures. Each future has its own columns, so they are matched by name.

use super::Tone;
use engine::run::{Branch, BranchId, Run};
use engine::series::Columns;
use engine::{Rgb, World};

/// For a population of another future whose own colour is taken.
const SPARE_COLOURS: [Rgb; 4] =
    [Rgb(0xc7, 0x92, 0xff), Rgb(0x4f, 0xd6, 0xd6), Rgb(0xff, 0x8f, 0xc2), Rgb(0xe8, 0xd4, 0x4d)];

/// What has one scale and one look on a graph, in whichever futures it lives.
#[derive(Clone, Debug, PartialEq)]
pub struct Population {
    pub name: String,
    /// As a legend has it.
    pub label: String,
    /// What a [`Ruler`](super::Ruler) knows it by: its column in the present future, or else a place beyond those.
    pub place: usize,
    /// For the line of a state, the place of the whole population.
    pub whole: Option<usize>,
    pub tone: Tone,
    /// The first future that has it, if the present one does not.
    pub elsewhere: Option<BranchId>,
}

impl Population {
    /// Those of the present future, with their states, and then those that only others have.
    pub fn all_of<W: World>(run: &Run<W>) -> Vec<Self> {
        let columns = run.branch().series.columns();
        let own = columns.lines().map(|(place, column)| Self {
            name: column.name.clone(),
            label: column.label().to_owned(),
            place,
            whole: column.owner,
            tone: Tone::of(columns, place),
            elsewhere: None,
        });
        let mut all: Vec<Self> = own.collect();
        for other in other_futures(run) {
            for (_, column) in other.series.columns().lines() {
                if all.iter().all(|known| known.name != column.name) {
                    let is_free = |colour: &Rgb| all.iter().all(|known| known.colour() != *colour);
                    let colour = [column.colour].into_iter().chain(SPARE_COLOURS).find(is_free);
                    all.push(Self {
                        name: column.name.clone(),
                        label: column.label().to_owned(),
                        place: columns.list.len() + all.len(),
                        whole: column
                            .owner
                            .and_then(|owner| {
                                all.iter().find(|known| known.name == other.series.columns().list[owner].name)
                            })
                            .map(|known| known.place),
                        tone: Tone::Population(all.len(), colour.unwrap_or(column.colour)),
                        elsewhere: Some(other.id),
                    });
                }
            }
        }
        all
    }

    /// Its column in a future that has these.
    pub fn column_in(&self, columns: &Columns) -> Option<usize> {
        columns.lines().find(|(_, own)| own.name == self.name).map(|(column, _)| column)
    }

    /// As it is drawn on a dark ground.
    pub fn colour(&self) -> Rgb {
        if let Tone::Population(_, colour) = self.tone { colour } else { Rgb::default() }
    }
}

/// The branches that have steps of their own, which the present one does not share.
pub(super) fn other_futures<W: World>(run: &Run<W>) -> impl Iterator<Item = &Branch<W>> {
    run.branches().filter(|other| other.end() > other.parts_from(run.branch()))
}
