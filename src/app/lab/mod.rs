//! The Lab tab.

use super::desk::{Desk, Export};
use super::session::AnySession;
use super::tab::{About, Tab};
use super::theme;

const ABOUT: About =
    About { title: "The lab", what: "", rules: &[], notice: &[], things_to_try: &[], keys: &[] };

pub struct LabTab {}

impl LabTab {
    pub fn new() -> Self {
        Self {}
    }
}

impl Tab for LabTab {
    fn ui(&mut self, ctx: &egui::Context, _desk: &mut Desk) {
        egui::CentralPanel::default().frame(theme::stage()).show(ctx, |_| {});
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        Vec::new()
    }

    #[cfg(feature = "internals")]
    fn probe(&self) -> serde_json::Value {
        serde_json::Value::Null
    }
}
