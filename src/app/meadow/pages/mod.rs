//! The side panel's pages.

mod add;
mod fields;
mod inspector;
mod nearby;
mod roll;
mod rows;
mod tools;

pub use fields::OffsetFields;

use super::viewer::{Page, Viewer};
use crate::app::cycles::Cycles;
use crate::app::desk::Desk;
use crate::app::session::Session;
use crate::app::widgets::{self, icon};
use crate::sim::meadow::Meadow;
use egui::Ui;

const PAGES: [(Page, &str, &str, &str); 7] = [
    (Page::Animals, icon::LIST_BULLETS, "Animals", "Everyone, to sort, search and shuffle"),
    (
        Page::Inspect,
        icon::MAGNIFYING_GLASS,
        "Inspect",
        "See and edit one animal, move one by its ID, or look up a cell",
    ),
    (Page::Add, icon::PLUS_CIRCLE, "Add", "Create a cat or a snake"),
    (Page::Nearby, icon::TARGET, "Nearby", "Everyone within the radius of the origin"),
    (Page::Settings, icon::SLIDERS_HORIZONTAL, "Settings", "Presets, the rules' numbers, and your own names"),
    (Page::History, icon::CLOCK_COUNTER_CLOCKWISE, "History", "Cull, your changes, and the other futures"),
    (Page::Cycles, icon::WAVE_SINE, "Cycles", "The phase plot, the period and a Lotka-Volterra fit"),
];

/// Each page's own state.
#[derive(Default)]
pub struct Pages {
    roll: roll::Roll,
    inspector: inspector::Inspector,
    tools: tools::Tools,
    add: add::AddForm,
    cycles: Cycles,
}

impl Pages {
    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, viewer: &mut Viewer, desk: &mut Desk) {
        let before = viewer.page;
        widgets::pages(ui, &mut viewer.page, &PAGES);
        viewer.measuring |= viewer.page == Page::Nearby && before != Page::Nearby;
        match viewer.page {
            Page::Animals => self.roll.ui(ui, session, viewer),
            Page::Inspect => widgets::scrolling(ui, "inspect", |ui| {
                ui.push_id("animal", |ui| self.inspector.ui(ui, session, viewer, desk));
                ui.push_id("tools", |ui| self.tools.ui(ui, session, viewer));
            }),
            Page::Add => widgets::scrolling(ui, "add", |ui| self.add.ui(ui, session, viewer)),
            Page::Nearby => nearby::ui(ui, session.world(), viewer),
            Page::Settings => session.settings_page(ui, desk),
            Page::History => widgets::scrolling(ui, "history", |ui| {
                widgets::section(ui, "What if");
                ui.horizontal(|ui| session.cull_controls(ui, desk));
                session.history_page(ui);
            }),
            Page::Cycles => widgets::scrolling(ui, "cycles", |ui| self.cycles.ui(ui, session.run())),
        }
    }
}
