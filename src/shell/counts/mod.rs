//! Real counts in the window: reading a table, and the tab in which it is studied.

mod about;
mod columns;
mod dial;
mod fitting;
mod kept;
mod other_uses;
mod overlay;
mod pickers;
mod progress;
mod rates;
mod tab;
#[cfg(test)]
mod tests;
mod trial;

pub use kept::title_of;

use super::{Place, Shell};
use crate::scene::TabLabel;
use analysis::fitting::Example;
use columns::{Chooser, Chosen, Origin};
use overlay::{Destination, Overlay};
use std::sync::Arc;
use std::task::Poll;
use tab::CountsTab;
use tables::{File, Source};
use ui::widgets::icon;

pub const LABEL: TabLabel = TabLabel {
    icon: icon::CHART_SCATTER,
    name: "Counts",
    tip: "Your table of counts, and a model fitted to it",
    key: '6',
};

/// The table that is being read, and the one that was.
#[derive(Default)]
pub struct Counts {
    chooser: Option<Chooser>,
    pub tab: Option<CountsTab>,
    /// The setting for which a list is being loaded, which turned out to be no counts.
    other_use: Option<other_uses::Use>,
}

impl Counts {
    pub fn open(&mut self, file: Arc<dyn File>) {
        self.chooser = Some(Chooser::new(Origin::File(file)));
    }

    /// Opens a table that is known to read well, with no preview.
    pub fn open_known(&mut self, source: Source) {
        self.chooser = Some(Chooser::new(Origin::Text(Arc::new(source))).unasked());
    }

    pub fn open_example(&mut self, example: &Example) {
        self.open_known(Source::of_text(example.credit, example.csv));
    }

    pub fn is_busy(&self) -> bool {
        self.chooser.as_ref().is_some_and(Chooser::is_busy)
            || self.tab.as_ref().is_some_and(CountsTab::is_busy)
    }
}

impl Shell {
    /// Call it each frame, whichever tab is on show.
    pub(super) fn tend_counts(&mut self, ctx: &egui::Context) {
        if let Some(cells) = ui::keys::pasted(ctx).filter(|text| text.trim().lines().count() > 1) {
            self.counts.chooser =
                Some(Chooser::new(Origin::Text(Arc::new(Source::of_text("the pasted cells", &cells)))));
        }
        let Counts { chooser, tab, other_use } = &mut self.counts;
        *chooser = tab.as_mut().and_then(CountsTab::take_chooser).or(chooser.take());
        if let Some(Poll::Ready(chosen)) =
            chooser.as_mut().map(|own| own.ui(ctx, self.scenes, &mut self.services))
        {
            match chooser.take().zip(chosen) {
                Some((chooser, Chosen::Counts(observations))) => {
                    *tab = Some(CountsTab::new(chooser, observations));
                    self.show(Place::Counts);
                }
                Some((_, Chosen::Other(other, source))) => {
                    self.services.load(other_uses::LOAD, &other.label, other.kind, source);
                    *other_use = Some(other);
                }
                None => {}
            }
            ctx.request_repaint();
        }
        if let Some(lines) = self.services.take_loaded(other_uses::LOAD)
            && let Some(other) = self.counts.other_use.take()
        {
            let outcome = lines.and_then(|lines| self.put_to_use(&other, lines));
            self.services.report(outcome);
        }
        if let Some(overlay) = self.counts.tab.as_mut().and_then(CountsTab::take_overlay) {
            self.lay_over(overlay);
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
