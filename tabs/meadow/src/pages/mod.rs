//! The side panel's pages.

mod add;
mod animals;
mod by_number;
mod fields;
mod grid_size;
mod inspector;
mod nearby;
mod operations;
mod printout;
mod rows;

pub use grid_size::grid_size;
pub use inspector::portrait;
pub use operations::OriginForm;

use super::viewer::{MeadowPage, Viewer};
use egui::Ui;
use meadow::Meadow;
use ui::cycles::Cycles;
use ui::services::Services;
use ui::session::Session;
use ui::stage::Drawer;
use ui::widgets::{self, icon};

const PAGES: [(MeadowPage, &str, &str, &str); 6] = [
    (MeadowPage::Animals, icon::LIST_BULLETS, "Animals", "Everyone, to sort, search and shuffle"),
    (MeadowPage::Inspect, icon::MAGNIFYING_GLASS, "Inspect", "See and edit one animal"),
    (
        MeadowPage::Operations,
        icon::FUNCTION,
        "Operations",
        "MoveAndUpdate, GetCellID and all the rest, by name",
    ),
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
    list: animals::AnimalList,
    inspector: inspector::Inspector,
    operations: operations::Operations,
    nearby: nearby::Nearby,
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
        // A page may turn the viewer's own drawer to another.
        Drawer { ..viewer.drawer }.show(ui, "meadow", &PAGES, |ui, page| {
            viewer.drawer.page = *page;
            self.page(ui, session, viewer, services);
        });
    }

    fn page(
        &mut self,
        ui: &mut Ui,
        session: &mut Session<Meadow>,
        viewer: &mut Viewer,
        services: &mut Services,
    ) {
        if matches!(viewer.drawer.page, MeadowPage::Add | MeadowPage::Nearby)
            && widgets::button(ui, icon::CARET_LEFT, "All operations", "Go to the Operations page").clicked()
        {
            viewer.drawer.page = MeadowPage::Operations;
        }
        match viewer.drawer.page {
            MeadowPage::Animals => self.list.ui(ui, session, viewer),
            MeadowPage::Inspect => {
                widgets::scrolling(ui, "inspect", |ui| self.inspector.ui(ui, session, viewer, services))
            }
            MeadowPage::Operations => widgets::scrolling(ui, "operations", |ui| {
                self.operations.ui(ui, session, viewer, services, &mut self.list);
            }),
            MeadowPage::Add => widgets::scrolling(ui, "add", |ui| self.add.ui(ui, session, viewer)),
            MeadowPage::Nearby => self.nearby.ui(ui, session, viewer),
            MeadowPage::Settings => session.settings_page(ui, services),
            MeadowPage::History => widgets::scrolling(ui, "history", |ui| {
                widgets::section(ui, "What if");
                ui.horizontal(|ui| session.cull_controls(ui, services));
                session.history_page(ui);
            }),
            MeadowPage::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| self.cycles.ui(ui, session, services))
            }
        }
    }
}
