//! The Food web tab.

mod about;
mod art;
mod editor;
mod pages;
mod stage;
#[cfg(test)]
mod tests;
mod viewer;

pub use pages::PAGES;
pub use viewer::Page;

use crate::scene::{About, AnySession, Tab, exports};
use foodweb::FoodWeb;
use ui::services::{Export, Services};
use ui::session::{BarPlace, Opening, Pace, Session};
use ui::widgets;
use viewer::{Reach, Viewer};

/// For a web that is none of the presets, which have their own.
const STEPS_A_SECOND: f64 = 10.0;

/// The web's run, and all that the viewer has set up round it.
pub struct WebTab {
    session: Session<FoodWeb>,
    viewer: Viewer,
    pages: pages::Pages,
    stage: stage::Stage,
}

impl WebTab {
    pub fn new(opening: Opening<FoodWeb>) -> Self {
        let session = Session::new(opening, Pace::even(STEPS_A_SECOND));
        Self {
            session,
            viewer: Viewer::default(),
            pages: pages::Pages::default(),
            stage: stage::Stage::default(),
        }
    }
}

impl Tab for WebTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let Self { session, viewer, pages, stage } = self;
        session.controls(ui, services, |place, ui, _, _| {
            if place == BarPlace::Beside {
                widgets::group(ui, "zoom", |ui| viewer.camera.buttons(ui, 2.0));
                if viewer.paint.is_some() {
                    widgets::group(ui, "brush", |ui| {
                        widgets::muted(ui, "Brush");
                        viewer.brush.size_slider(ui);
                    });
                }
            }
        });
        viewer.keep_up_with(ui, session);
        let mut reach = Reach { session, services, viewer };
        pages.ui(ui, &mut reach);
        stage.ui(ui, &mut reach);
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

    #[cfg(any(test, feature = "internals"))]
    fn probe(&self) -> serde_json::Value {
        use engine::World;
        use serde_json::json;
        let (web, mut probe) = (self.session.world(), self.stage.probe());
        let animals = web.animals_in(0..web.width(), 0..web.height()).take(20);
        probe["species"] = web.settings().cast().map(|(_, species)| species.name.clone()).collect();
        probe["animals"] = animals.map(|one| json!(one.position())).collect();
        probe["picked"] = json!(self.viewer.picked.as_ref().map(|picked| picked.animal.cell()));
        probe["histograms"] = json!(self.pages.histograms());
        probe
    }
}
