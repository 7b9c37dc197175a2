//! What the monkey sees of a session, whichever world it has.

use crate::fuzz::each_world;
use engine::run::Run;
use std::any::Any;
use tab::AnySession;
use ui::keeper::{Importance, WorkId};
use ui::session::Session;
use worlds::{AnyRun, Scene};

pub struct Sighting {
    pub id: WorkId,
    pub importance: Option<Importance>,
    pub run: Box<dyn AnyRun>,
    /// While it is, the run on show is behind the real one.
    pub is_seeking: bool,
    /// The command that Start would give by itself.
    pub opening: Option<String>,
    pub bytes_held: usize,
}

impl Sighting {
    pub fn of(session: &dyn AnySession) -> Self {
        each_world!(sight).into_iter().find_map(|sight| sight(session)).unwrap()
    }

    /// Panics unless the world is sound, would load from a save and, if its run is short, replays.
    pub fn assert_sound(&self) {
        let run: &dyn Any = &*self.run;
        if let Some(run) = run.downcast_ref::<Run<meadow::Meadow>>() {
            meadow::invariants::check_invariants(run.world());
        }
        assert_eq!(each_world!(reloads).into_iter().find_map(|reloads| reloads(run)), Some(true));
        assert!(self.run.steps_to_verify() > 2000 || self.run.verify(&|| ()).is_ok());
    }
}

fn sight<W: Scene>(session: &dyn Any) -> Option<Sighting> {
    let session = session.downcast_ref::<Session<W>>()?;
    Some(Sighting {
        id: session.work_id(),
        importance: session.importance(),
        run: Box::new(session.run().clone()),
        is_seeking: session.driver.skipping().is_some(),
        opening: session.opening().last().map(ToString::to_string),
        bytes_held: session.world().bytes_held(),
    })
}

fn reloads<W: Scene>(run: &dyn Any) -> Option<bool> {
    let world = run.downcast_ref::<Run<W>>()?.world();
    Some(W::from_state(world.to_state()).map(|again| again.digest()) == Ok(world.digest()))
}
