//! The Food web tab.

mod about;
mod art;
mod view;

use crate::scene::{About, AnySession, Tab, exports};
use art::Art;
use foodweb::FoodWeb;
use ui::graph::Graph;
use ui::services::{Export, Services};
use ui::session::{Opening, Pace, Session};
use ui::{theme, widgets};
use view::View;

/// About five cycles of the wolves.
const STEPS_ON_THE_GRAPH: u32 = 800;

/// The web's run, and all that the viewer has set up round it.
pub struct WebTab {
    session: Session<FoodWeb>,
    view: View,
    art: Art,
    graph: Graph,
}

impl WebTab {
    pub fn new(opening: Opening<FoodWeb>) -> Self {
        let (session, graph) = (Session::new(opening, Pace::even(10.0)), Graph::docked(STEPS_ON_THE_GRAPH));
        Self { session, view: View::default(), art: Art::default(), graph }
    }
}

impl Tab for WebTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        let Self { session, view, art, graph } = self;
        session.controls(ui, services, |_, _, _, _| {});
        widgets::side_panel(ui, "foodweb", |ui| session.settings_page(ui, services));
        graph.dock(ui, session);
        let stage = egui::CentralPanel::default().frame(theme::stage()).show(ui, |ui| {
            let response = ui.allocate_response(ui.available_size(), egui::Sense::CLICK | egui::Sense::DRAG);
            let sight = view.aim(&response, session.world(), response.rect.shrink(8.0), true);
            view.paint(&ui.painter_at(response.rect), &sight, session, art);
            response.rect
        });
        graph.float(ui, session, stage.inner, 380.0);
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
        self.view.probe()
    }
}
