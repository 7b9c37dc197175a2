//! The side panel's pages.

mod add;
mod fields;
mod inspector;
mod nearby;
mod roll;
mod rows;
mod tools;

pub use fields::OffsetFields;

use super::viewer::{MeadowPage, Viewer};
use egui::Ui;
use meadow::Meadow;
use ui::cycles::Cycles;
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};

const PAGES: [(MeadowPage, &str, &str, &str); 7] = [
    (MeadowPage::Animals, icon::LIST_BULLETS, "Animals", "Everyone, to sort, search and shuffle"),
    (
        MeadowPage::Inspect,
        icon::MAGNIFYING_GLASS,
        "Inspect",
        "See and edit one animal, move one by its ID, or look up a cell",
    ),
    (MeadowPage::Add, icon::PLUS_CIRCLE, "Add", "Create a cat or a snake"),
    (MeadowPage::Nearby, icon::TARGET, "Nearby", "Everyone within the radius of the origin"),
    (
        MeadowPage::Settings,
        icon::SLIDERS_HORIZONTAL,
        "Settings",
        "Presets, the rules' numbers, and your own names",
    ),
    (
        MeadowPage::History,
        icon::CLOCK_COUNTER_CLOCKWISE,
        "History",
        "Cull, your changes, and the other futures",
    ),
    (MeadowPage::Cycles, icon::WAVE_SINE, "Cycles", "The phase plot, the period and a Lotka-Volterra fit"),
];

/// Each page's own state.
#[derive(Default)]
pub struct MeadowSidePanel {
    roll: roll::Roll,
    inspector: inspector::Inspector,
    tools: tools::Tools,
    add: add::AddForm,
    cycles: Cycles,
}

impl MeadowSidePanel {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        let before = viewer.page;
        widgets::pages(ui, &mut viewer.page, &PAGES);
        viewer.measuring |= viewer.page == MeadowPage::Nearby && before != MeadowPage::Nearby;
        match viewer.page {
            MeadowPage::Animals => self.roll.ui(ui, session, viewer),
            MeadowPage::Inspect => widgets::scrolling(ui, "inspect", |ui| {
                ui.push_id("animal", |ui| self.inspector.ui(ui, session, viewer, services));
                ui.push_id("tools", |ui| self.tools.ui(ui, session, viewer));
            }),
            MeadowPage::Add => widgets::scrolling(ui, "add", |ui| self.add.ui(ui, session, viewer)),
            MeadowPage::Nearby => nearby::ui(ui, session.world(), viewer),
            MeadowPage::Settings => session.settings_page(ui, services),
            MeadowPage::History => widgets::scrolling(ui, "history", |ui| {
                widgets::section(ui, "What if");
                ui.horizontal(|ui| session.cull_controls(ui, services));
                session.history_page(ui);
            }),
            MeadowPage::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| self.cycles.ui(ui, &*services.host, session.run()))
            }
        }
    }
}
