//! A session as the shell sees it.

use super::{Session, is_touched};
use crate::app::desk::Desk;
use crate::run::{AnyRun, Run};
use crate::sim::core::World;

/// A session of whichever world.
pub trait AnySession {
    /// Takes the newest picture and the shared keys. The shell calls it before the tab's `ui`.
    fn begin_frame(&mut self, ctx: &egui::Context, desk: &mut Desk);
    /// A world waits while its tab is out of sight.
    fn set_visible(&mut self, visible: bool);
    #[cfg(feature = "internals")]
    fn is_running(&self) -> bool;
    fn is_busy(&self) -> bool;
    fn is_touched(&self) -> bool;

    /// Whether the user could not simply open it again: it has their changes, or a drawn seed.
    fn is_own_work(&self) -> bool;
    fn revision(&self) -> u64;
    fn snapshot(&self) -> AnyRun;
}

impl<W: World> AnySession for Session<W>
where
    AnyRun: From<Run<W>>,
{
    fn begin_frame(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        self.driver.refresh();
        if is_touched(self.run()) {
            self.replaced = None;
        }
        self.shortcuts(ctx, desk);
    }

    fn set_visible(&mut self, visible: bool) {
        if !visible {
            self.resumes = self.driver.is_running();
            self.driver.set_running(false);
        } else if std::mem::take(&mut self.resumes) {
            self.driver.set_running(true);
        }
    }

    #[cfg(feature = "internals")]
    fn is_running(&self) -> bool {
        self.driver.is_running()
    }

    fn is_busy(&self) -> bool {
        self.driver.is_busy()
    }

    fn is_touched(&self) -> bool {
        is_touched(self.run())
    }

    fn is_own_work(&self) -> bool {
        self.run().branches().any(|branch| !branch.log.is_empty()) || (self.is_touched() && !self.seed_locked)
    }

    fn revision(&self) -> u64 {
        self.driver.revision()
    }

    fn snapshot(&self) -> AnyRun {
        self.run().clone().into()
    }
}
