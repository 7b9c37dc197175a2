//! The toy world's tab, made only of shared parts.

use super::world::Ring;
use engine::AnySettings;
use tab::{About, AnySession, Tab, TabLabel, WorldTab, exports};
use ui::graph::Graph;
use ui::services::{Export, Services};
use ui::session::{Opening, Pace, Session};
use ui::widgets::icon;
use worlds::{FirstSweep, Scene};

impl Scene for Ring {
    const TITLE: &str = "Ring";

    fn portrait(&self, longest_side: u32) -> picture::Picture {
        picture::blank(longest_side, 1)
    }

    fn first_sweep() -> Option<FirstSweep> {
        let (settings, keys) = (AnySettings::defaults::<Self>(), ["はさみ.young.each", "rock.count"]);
        Some(FirstSweep { name: "Rings", rank: 1, settings, keys, repeats: 2, steps: 20 })
    }
}

pub struct RingTab {
    session: Session<Ring>,
    graph: Graph,
}

impl WorldTab for RingTab {
    type World = Ring;
    const LABEL: TabLabel =
        TabLabel { icon: icon::CIRCLE, name: Ring::TITLE, tip: "Each takes from the next", key: '1' };

    fn new(opening: Opening<Ring>) -> Self {
        Self { session: Session::new(opening, Pace::even(20.0)), graph: Graph::docked(100) }
    }
}

impl Tab for RingTab {
    fn ui(&mut self, ui: &mut egui::Ui, services: &mut Services) {
        self.session.controls(ui, services, |_, _, _, _| ());
        ui::sheet::side_panel(ui, "ring", |ui| self.session.settings_page(ui, services));
        self.graph.dock(ui, &mut self.session);
        egui::CentralPanel::default().show(ui, |ui| self.session.cull_controls(ui, services));
    }

    fn about(&self) -> &'static About {
        &About { title: "The ring", what: "A toy.", rules: &[], notice: &[], things_to_try: &[], keys: &[] }
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        exports::of_habitat(self.session.run())
    }

    fn probe(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
