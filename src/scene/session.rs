//! A session as the shell sees it.

use super::{AnyRun, Scene, exports};
use ui::services::{Export, Services};
use ui::session::Session;

/// A [`Session`] of whichever world.
pub trait AnySession {
    fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services);
    fn set_visible(&mut self, visible: bool);
    fn is_busy(&self) -> bool;
    fn is_touched(&self) -> bool;
    fn is_own_work(&self) -> bool;
    fn revision(&self) -> u64;
    fn snapshot(&self) -> Box<dyn AnyRun>;
    fn save(&self) -> Export;

    /// What tests can see of the run.
    #[cfg(any(test, feature = "internals"))]
    fn probe(&self) -> serde_json::Value;
}

impl<W: Scene> AnySession for Session<W> {
    fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services) {
        self.begin_frame(ctx, services);
    }

    fn set_visible(&mut self, visible: bool) {
        self.set_visible(visible);
    }

    fn is_busy(&self) -> bool {
        self.driver.is_busy()
    }

    fn is_touched(&self) -> bool {
        self.is_touched()
    }

    fn is_own_work(&self) -> bool {
        self.is_own_work()
    }

    fn revision(&self) -> u64 {
        self.driver.revision()
    }

    fn snapshot(&self) -> Box<dyn AnyRun> {
        Box::new(self.run().clone())
    }

    fn save(&self) -> Export {
        exports::save(self.run())
    }

    #[cfg(any(test, feature = "internals"))]
    fn probe(&self) -> serde_json::Value {
        let (run, row) = (self.run(), self.world().figures());
        serde_json::json!({
            "running": self.driver.is_running(), "step": run.step(), "end": run.branch().end(), "seed": run.seed(),
            "counts": run.columns().counts().map(|(place, _)| row.as_ref()[place]).collect::<Vec<_>>(),
            "digest": (!self.is_busy()).then(|| run.world().digest().to_string()),
            "branch": run.branch().id, "branches": run.branches().count(),
            "commands": run.applied().iter().map(|entry| entry.command.to_string()).collect::<Vec<_>>(),
        })
    }
}
