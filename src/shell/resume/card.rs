//! What a kept world looks like and what was done to it, found out from its save, one at a time.

use crate::scene::{AnyRun, Scenes};
use crate::shell::lab;
use egui::{TextureHandle, TextureOptions};
use engine::run::Memory;
use engine::save::Save;
use engine::words::{capitalised, grouped, printable};
use picture::Picture;
use std::collections::BTreeMap;
use tables::FileError;
use ui::host::{Host, Job};
use ui::keeper::{Entry, Name, Worth};

/// Sharp at twice the size of a row's picture.
const PICTURE_SIDE: u32 = 192;

/// A kept world in brief. Its picture is made in the background, and then becomes a texture.
pub struct Card<Image = TextureHandle> {
    /// "Step 412, seed 7".
    pub place: String,
    pub changes: String,
    pub picture: Image,
}

type Findings = Result<Card<Picture>, FileError>;

/// The cards so far, or why there is none.
#[derive(Default)]
pub struct Cards {
    known: BTreeMap<Name, Result<Card, String>>,
    under_way: Option<(Name, Job<Findings>)>,
}

impl Cards {
    pub fn of(&self, entry: &Entry) -> Option<&Result<Card, String>> {
        self.known.get(&entry.name)
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// Work that is open again may change, so its card goes.
    pub fn forget_all_but<T>(&mut self, entries: &[(Entry, T)]) {
        let is_listed = |name: &Name| entries.iter().any(|(entry, _)| entry.name == *name);
        self.known.retain(|name, _| is_listed(name));
        self.under_way.take_if(|(name, _)| !is_listed(name));
    }

    /// Starts on this entry's card, unless it is known or another is under way.
    pub fn want(&mut self, host: &dyn Host, scenes: Scenes, entry: &Entry) {
        if self.under_way.is_none() && self.of(entry).is_none() {
            let (name, entry) = (entry.name.clone(), entry.clone());
            let describe = move || {
                if entry.name.owner == lab::OWNER {
                    let (place, changes, picture) = lab::card(scenes, &entry, PICTURE_SIDE)?;
                    return Ok(Card { place, changes, picture });
                }
                Ok(describe(&*read_run(scenes, &entry, Memory::SERIES_ONLY)?, entry.name.worth))
            };
            self.under_way = Some((name, Job::once(host, describe)));
        }
    }

    pub fn collect(&mut self, ctx: &egui::Context) {
        let Some((name, job)) = &self.under_way else { return };
        let Some(outcome) = job.take_outcome() else { return };
        let card = outcome.and_then(|card| card.map_err(|error| error.sentence)).map(
            |Card { place, changes, picture }| {
                let image = ui::cells::image(&picture);
                Card {
                    place,
                    changes,
                    picture: ctx.load_texture("kept world", image, TextureOptions::LINEAR),
                }
            },
        );
        self.known.insert(name.clone(), card);
        self.under_way = None;
        ctx.request_repaint();
    }
}

pub fn read_run(scenes: Scenes, entry: &Entry, memory: Memory) -> Result<Box<dyn AnyRun>, FileError> {
    let name = format!("this {}", entry.name.owner);
    let bytes = entry.bytes().map_err(|error| FileError::reading(&name, &error))?;
    let run = Save::check(bytes).and_then(|save| scenes.unpack(&save, memory));
    run.map_err(|clause| FileError::content(capitalised(&name), clause))
}

fn describe(run: &dyn AnyRun, worth: Worth) -> Card<Picture> {
    let changes = match &run.changes()[..] {
        [] if worth == Worth::SetUp => format!("Set up with {}", run.own_settings()),
        [] => "No changes".to_owned(),
        [only] => capitalised(only),
        [first, last] => format!("{}; {last}", capitalised(first)),
        all @ [.., last] => format!("{} changes, the last: {last}", grouped(all.len() as u64)),
    };
    let place = format!("Step {}, seed {}", grouped(run.step().0), run.seed());
    Card { place, changes: printable(&changes), picture: run.portrait(PICTURE_SIDE) }
}
