//! Real counts in the window: reading a table, and the tab in which it is studied.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod about;
mod chooser;
mod dial;
mod fitting;
mod kept;
mod other_uses;
mod overlay;
mod pickers;
mod progress;
mod rates;
mod trial;
mod view;

pub use kept::title_of;
pub use other_uses::Use;
pub use overlay::{Destination, Overlay};
pub use view::CountsTab;

use analysis::fitting::Example;
use chooser::{Chooser, Chosen, Origin};
use engine::settings::Lines;
use tab::TabLabel;
use ui::services::Services;
use worlds::Scenes;

use std::sync::Arc;
use std::task::Poll;
use tables::{File, Source};
use ui::widgets::icon;

pub const LABEL: TabLabel = TabLabel {
    icon: icon::CHART_SCATTER,
    name: "Counts",
    tip: "Your table of counts, and a model fitted to it",
    key: '6',
};

/// What the user has asked for that takes another tab.
pub enum Request {
    /// A new table is ready.
    Show,
    /// The table is a list for a world's setting.
    Use(Use, Lines),
    LayOver(Overlay),
}

/// The table that is being read, and the one that was.
#[derive(Default)]
pub struct Counts {
    chooser: Option<Chooser>,
    pub tab: Option<CountsTab>,
    /// The setting for which a list is being loaded, which turned out to be no counts.
    other_use: Option<Use>,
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

    /// Call it each frame, whichever tab is on show.
    pub fn tend(&mut self, ctx: &egui::Context, scenes: Scenes, services: &mut Services) -> Option<Request> {
        if let Some(cells) = ui::keys::pasted(ctx).filter(|text| text.trim().lines().count() > 1) {
            self.chooser =
                Some(Chooser::new(Origin::Text(Arc::new(Source::of_text("the pasted cells", &cells)))));
        }
        let Self { chooser, tab, other_use } = self;
        *chooser = tab.as_mut().and_then(CountsTab::take_chooser).or(chooser.take());
        if let Some(Poll::Ready(chosen)) = chooser.as_mut().map(|own| own.ui(ctx, scenes, services)) {
            ctx.request_repaint();
            match chooser.take().zip(chosen) {
                Some((chooser, Chosen::Counts(observations))) => {
                    *tab = Some(CountsTab::new(chooser, observations));
                    return Some(Request::Show);
                }
                Some((_, Chosen::Other(other, source))) => {
                    services.load(other_uses::LOAD, &other.label, other.kind, source);
                    *other_use = Some(other);
                }
                None => {}
            }
        }
        if let Some(lines) = services.take_loaded(other_uses::LOAD)
            && let Some(other) = other_use.take()
        {
            return services.report(lines).map(|lines| Request::Use(other, lines));
        }
        tab.as_mut().and_then(CountsTab::take_overlay).map(Request::LayOver)
    }
}
