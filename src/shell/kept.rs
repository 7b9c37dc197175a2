//! Each kind of work that the keeper has: whose tab it is for, and what its bytes become.

use super::Place;
use engine::run::Memory;
use engine::save::Save;
use engine::words::capitalised;
use lab::Results;
use lab_tab::KeptForm;
use lessons_tab::class::{self, KeptClass};
use tab::{TabLabel, WorldTabs};
use tables::{FileError, Warnings};
use ui::keeper::Entry;
use worlds::{Launch, Scenes};

/// A kind of work. Each is one owner to the keeper.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// By its place among the scenes.
    World(usize),
    Sweep,
    Form,
    Counts,
    Class,
}

/// Work that is ready for its tab.
pub enum Contents {
    World(Launch),
    Sweep(Results, Warnings),
    Form(Box<KeptForm>),
    /// Its title, and the bytes that its tab reads.
    Counts(String, Vec<u8>),
    Class(KeptClass),
}

impl Kind {
    /// None for work that this program cannot open.
    pub fn of(scenes: Scenes, entry: &Entry) -> Option<Self> {
        let worlds = (0..scenes.0.len()).map(Self::World);
        let mut all = worlds.chain([Self::Sweep, Self::Form, Self::Counts, Self::Class]);
        all.find(|kind| kind.owner(scenes) == entry.name.owner)
    }

    /// It is in the names of stored files.
    pub fn owner(self, scenes: Scenes) -> &'static str {
        match self {
            Self::World(slot) => scenes.0[slot].name,
            Self::Sweep => lab_tab::SWEEP,
            Self::Form => lab_tab::FORM,
            Self::Counts => "counts",
            Self::Class => class::OWNER,
        }
    }

    pub(super) fn place(self) -> Place {
        match self {
            Self::World(slot) => Place::World(slot),
            Self::Sweep | Self::Form => Place::Lab,
            Self::Counts => Place::Counts,
            Self::Class => Place::Class,
        }
    }

    pub fn label(self, worlds: WorldTabs) -> TabLabel {
        match self {
            Self::World(slot) => worlds.label(worlds.scenes.0[slot].name),
            Self::Sweep | Self::Form => lab_tab::LABEL,
            Self::Counts => counts_tab::LABEL,
            Self::Class => class::LABEL,
        }
    }

    /// What a sentence calls it.
    pub fn noun(self, scenes: Scenes) -> String {
        match self {
            Self::World(slot) => scenes.0[slot].title.to_lowercase(),
            Self::Sweep => "sweep".to_owned(),
            Self::Form => "form for the Lab".to_owned(),
            Self::Counts => "table of counts".to_owned(),
            Self::Class => "class".to_owned(),
        }
    }

    /// It may take a while. A world gets this much `memory`.
    pub fn read(self, scenes: Scenes, entry: &Entry, memory: Memory) -> Result<Contents, FileError> {
        let name = format!("this {}", self.noun(scenes));
        let bytes = entry.bytes().map_err(|error| FileError::reading(&name, &error))?;
        let refused = |clause: String| FileError::content(capitalised(&name), clause);
        let damaged = || refused("is damaged".to_owned());
        Ok(match self {
            Self::World(_) => {
                let run = Save::check(bytes).and_then(|save| scenes.unpack(&save, memory));
                Contents::World(Launch::paused(run.map_err(refused)?))
            }
            Self::Sweep => Contents::Sweep(
                Results::from_bytes(&bytes, &|name| scenes.defaults(name))?,
                Warnings::default(),
            ),
            Self::Form => Contents::Form(Box::new(KeptForm::read(scenes, &bytes).ok_or_else(damaged)?)),
            Self::Counts => Contents::Counts(counts_tab::title_of(&bytes)?, bytes),
            Self::Class => Contents::Class(KeptClass::read(&bytes).ok_or_else(damaged)?),
        })
    }
}
