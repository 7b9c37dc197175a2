//! What passes between the Counts tab and the worlds.

use super::{Place, Shell};
use counts_tab::{Destination, Overlay, Request, Use};
use engine::settings::{Lines, Value};
use std::sync::Arc;

impl Shell {
    /// Call it each frame, whichever tab is on show.
    pub(super) fn tend_counts(&mut self, ctx: &egui::Context) {
        match self.counts.tend(ctx, self.scenes, &mut self.services) {
            Some(Request::Show) => self.show(Place::Counts),
            Some(Request::Use(other, lines)) => self.put_to_use(&other, lines),
            Some(Request::LayOver(overlay)) => self.lay_over(overlay),
            None => {}
        }
        if self.current == Place::Counts {
            let destinations = (0..self.tabs.len()).filter_map(|slot| self.destination(slot)).collect();
            if let Some(tab) = &mut self.counts.tab {
                tab.see(destinations, self.last_world);
            }
        }
    }

    fn destination(&mut self, slot: usize) -> Option<Destination> {
        let run = self.tabs[slot].as_mut().and_then(|tab| tab.session()).map(|session| session.run());
        Destination::of(slot, &self.scenes.0[slot], run.as_deref())
    }

    /// Turns to the world, and gives it these `lines` for the setting.
    fn put_to_use(&mut self, Use { slot, key, label, .. }: &Use, lines: Lines) {
        self.show(Place::World(*slot));
        let Some(session) = self.session() else { return };
        let outcome = session.take_setting(key, Value::Lines(lines));
        if self.services.report(outcome).is_some() {
            self.services.tell(format!("{label} loaded"));
        }
    }

    fn lay_over(&mut self, Overlay { slot, observed, time }: Overlay) {
        self.show(Place::World(slot));
        let Some(session) = self.session() else { return };
        let (observed, time) = (Some(Arc::new(observed)), Some(time));
        let outcome = session.set_notes(engine::Notes { observed, time, ..session.run().notes().clone() });
        if self.services.report(outcome).is_some() {
            self.services.tell("The points on the graph are your counts. The History page takes them off.");
        }
    }
}
