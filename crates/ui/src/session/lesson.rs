//! What a lesson does to a session: it holds the world at a step, and keeps Reset within the student's own world.

use super::Session;
use engine::run::Step;
use engine::{Refusal, World};

impl<W: World> Session<W> {
    /// Lets time pass up to this step, and no further.
    pub fn hold_at(&mut self, limit: Option<Step>) {
        if std::mem::replace(&mut self.limit, limit) != limit {
            self.driver.set_limit(limit);
        }
    }

    pub(super) fn is_held(&self) -> bool {
        self.limit.is_some_and(|limit| self.driver.heading_for() >= limit)
    }

    pub fn is_in_a_lesson(&self) -> bool {
        self.run().notes().coursework.is_some()
    }

    /// Back to the world as the lesson gave it. It is the same run, so counts that were read from it can
    /// still be marked, unless settings wait for a new world.
    pub(super) fn start_over(&mut self) -> Result<(), Refusal> {
        if self.form.has_waiting() {
            return self.restart(self.form.over(self.run().settings())?, self.run().seed());
        }
        self.stop();
        self.driver.travel(|run| Some(run.start_over()));
        Ok(())
    }
}
