//! The Meadow tab.

mod about;
mod bar;
mod hand;
mod pages;
mod view;
mod viewer;

use super::desk::{Desk, Export};
use super::session::{AnySession, Opening, Pace, Session};
use super::tab::{About, Tab};
use super::{exports, widgets};
use crate::sim::meadow::Meadow;
use viewer::Viewer;

/// The meadow's run, and all that the viewer has set up round it.
pub struct MeadowTab {
    session: Session<Meadow>,
    viewer: Viewer,
    bar: bar::Bar,
    pages: pages::Pages,
    view: view::View,
}

impl MeadowTab {
    pub fn new(opening: Opening<Meadow>) -> Self {
        let session = Session::new(opening, Pace::even(20.0));
        Self {
            session,
            viewer: Viewer::default(),
            bar: bar::Bar::default(),
            pages: pages::Pages::default(),
            view: view::View::default(),
        }
    }
}

impl Tab for MeadowTab {
    fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        let Self { session, viewer, bar, pages, view } = self;
        session.controls(ctx, desk, |row, ui, session, desk| bar.ui(row, ui, session, viewer, desk));
        viewer.keep_up_with(session);
        widgets::side_panel(ctx, "meadow", |ui| pages.ui(ui, session, viewer, desk));
        view.ui(ctx, session, viewer, desk);
    }

    fn about(&self) -> &'static About {
        &about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        exports::of_habitat(self.session.run())
    }

    #[cfg(feature = "internals")]
    fn probe(&self) -> serde_json::Value {
        use serde_json::json;
        let (meadow, viewer) = (self.session.world(), &self.viewer);
        let animals = meadow.animals().iter().take(200).map(|animal| {
            let at = animal.position();
            json!({"id": animal.id(), "name": animal.name(), "at": [at.x, at.y, at.z], "cell": meadow.cell_of(animal), "route": animal.route().count()})
        });
        json!({
            "size": meadow.grid().size(), "animals": animals.collect::<Vec<_>>(), "hedges": meadow.hedges().collect::<Vec<_>>(),
            "selected": viewer.selected, "held": viewer.holding, "radius": viewer.radius, "found": viewer.found(meadow).len(),
            "lens": self.view.lens().map(|lens| [lens.origin.x, lens.origin.y, lens.scale]),
        })
    }
}

#[cfg(test)]
mod tests;
