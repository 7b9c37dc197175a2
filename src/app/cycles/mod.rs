//! The Cycles page: the phase plot, means, period, lag and Lotka-Volterra fit of a live run.

use crate::run::Run;
use crate::sim::core::Habitat;

/// The page's own state.
#[derive(Default)]
pub struct Cycles {}

impl Cycles {
    /// Fills a side panel's page. It needs a scrolling parent.
    pub fn ui<W: Habitat>(&mut self, _ui: &mut egui::Ui, _run: &Run<W>) {}
}
