//! The Ocean tab.

use super::desk::{Desk, Export};
use super::session::{AnySession, Opening, Pace, Session};
use super::tab::{About, Tab};
use super::{exports, theme};
use crate::sim::ocean::Ocean;

const ABOUT: About =
    About { title: "The ocean", what: "", rules: &[], notice: &[], things_to_try: &[], keys: &[] };

pub struct OceanTab {
    session: Session<Ocean>,
}

impl OceanTab {
    pub fn new(opening: Opening<Ocean>) -> Self {
        Self { session: Session::new(opening, Pace::even(20.0)) }
    }
}

impl Tab for OceanTab {
    fn ui(&mut self, ctx: &egui::Context, desk: &mut Desk) {
        self.session.controls(ctx, desk, |_row, _ui, _session, _desk| {});
        let side = egui::SidePanel::right("ocean side").frame(theme::panel()).resizable(false);
        side.exact_width(theme::SIDE_PANEL_WIDTH).show(ctx, |ui| {
            self.session.settings_page(ui, desk);
        });
        egui::CentralPanel::default().frame(theme::stage()).show(ctx, |_| {});
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        Some(&mut self.session)
    }

    fn exports(&self) -> Vec<Export> {
        vec![exports::picture(self.session.run())]
    }

    #[cfg(feature = "internals")]
    fn probe(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
