//! A form as the keeper has it: as it was typed, whether or not it makes sense yet.

use super::dial::Dial;
use super::runs::Runs;
use super::{Form, Standing};
use crate::FORM;
use crate::earlier::outline_of;
use engine::recipe::Recipe;
use engine::scenario::{self, Scenario};
use engine::{AnySettings, cbor};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use tables::MemoryFile;
use ui::keeper::{Importance, Keeper, Work, WorkId};
use worlds::Scenes;

/// The fields' names are in stored files.
#[derive(Serialize, Deserialize)]
struct Stored {
    scenario: String,
    dials: Vec<Dial>,
    runs: Runs,
}

/// A form that has been read back.
pub struct KeptForm {
    settings: AnySettings,
    dials: Vec<Dial>,
    runs: Runs,
}

impl KeptForm {
    pub fn read(scenes: Scenes, mut bytes: &[u8]) -> Option<Self> {
        let Stored { scenario, dials, runs } = cbor::read(&mut bytes).ok()?;
        let scenario = Scenario::read(MemoryFile::alone("The form", scenario.into_bytes())).ok()?;
        let defaults = scenario.scene(|name| scenes.defaults(name)).ok()??;
        let settings = Recipe { scenario: Some(scenario), ..Recipe::default() }
            .before_varying(defaults, &mut Default::default())
            .ok()?;
        Some(Self { settings, dials, runs })
    }

    pub fn scene(&self) -> &'static str {
        self.settings.scene()
    }

    pub fn outline(&self) -> String {
        outline_of(&self.settings, &self.dials.iter().map(|dial| &*dial.key).collect::<Vec<_>>())
    }
}

impl Form {
    pub fn work_id(&self) -> WorkId {
        self.id
    }

    /// Hands it to the keeper, if nothing else could give it again.
    pub fn keep(&self, keeper: &mut Keeper) {
        let Standing::Edited(revision) = self.standing else { return keeper.let_go(FORM) };
        keeper.note(
            Work { owner: FORM, ending: "cbor", id: self.id, importance: Importance::Changed, revision },
            false,
            || {
                let (settings, dials, runs) = (self.settings.clone(), self.dials.clone(), self.runs.clone());
                Arc::new(move || {
                    let scenario = scenario::write(&settings, None);
                    Ok(cbor::to_bytes(&Stored { scenario, dials: dials.clone(), runs: runs.clone() }))
                })
            },
        );
    }

    /// It is being run. Once the `sweep` is kept, that has all that the form had.
    pub fn become_sweep(&mut self, sweep: WorkId, keeper: &mut Keeper) {
        keeper.carry_over(FORM, sweep);
        (self.standing, self.id) = (Standing::Given, WorkId::fresh());
    }

    /// Fills in the whole form, and says which piece of work it now is.
    pub fn restore(&mut self, KeptForm { settings, dials, runs }: KeptForm) -> WorkId {
        (self.settings, self.dials, self.runs) = (settings, dials, runs);
        (self.standing, self.id, self.is_behind) = (Standing::Edited(0), WorkId::fresh(), false);
        self.entries.clear();
        self.runs.unfold_if_used();
        self.id
    }
}
