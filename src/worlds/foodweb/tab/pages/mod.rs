//! The side panel and its pages.

mod animal;
mod energy;
mod traits;

use super::editor::Editor;
use super::viewer::{Page, Reach};
use egui::Ui;
use engine::settings::Kind;
use ui::cycles::Cycles;
use ui::stage::Drawer;
use ui::widgets::{self, icon};

pub const PAGES: [(Page, &str, &str, &str); 6] = [
    (Page::Web, icon::GRAPH, "Web", "Who eats whom, and each species' settings"),
    (Page::Traits, icon::DNA, "Traits", "Speed, sight and shade, as they evolve"),
    (Page::Energy, icon::TRIANGLE, "Energy", "The pyramid of the levels"),
    (Page::Cycles, icon::WAVE_SINE, "Cycles", "The first hunter against its prey, the period and the lag"),
    (Page::World, icon::SLIDERS_HORIZONTAL, "World", "Presets, the size of the world and its edges"),
    (Page::History, icon::CLOCK_COUNTER_CLOCKWISE, "History", "Your changes, and the other futures"),
];

/// Each page's own state.
#[derive(Default)]
pub struct Pages {
    editor: Editor,
    traits: traits::Traits,
    energy: energy::Pyramid,
    cycles: Cycles,
}

impl Pages {
    pub fn ui(&mut self, ui: &mut Ui, reach: &mut Reach) {
        // A page may turn the viewer's own drawer to another.
        let mut drawer = Drawer { ..reach.viewer.drawer };
        drawer.show(ui, "foodweb", &PAGES, |ui, page| {
            reach.viewer.drawer.page = *page;
            self.page(ui, *page, reach);
        });
    }

    fn page(&mut self, ui: &mut Ui, page: Page, reach: &mut Reach) {
        if page == Page::Web {
            reach.session.offer_waiting_settings(ui, reach.services);
        }
        match page {
            Page::Web => widgets::scrolling(ui, "web", |ui| self.editor.ui(ui, reach)),
            Page::Traits => widgets::scrolling(ui, "traits", |ui| self.traits.ui(ui, reach)),
            Page::Energy => widgets::scrolling(ui, "energy", |ui| self.energy.ui(ui, reach)),
            Page::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| {
                    self.cycles.ui(ui, &*reach.services.host, reach.session.run())
                });
            }
            Page::History => widgets::scrolling(ui, "history", |ui| reach.session.history_page(ui)),
            Page::Animal => widgets::scrolling(ui, "animal", |ui| animal::page(ui, reach)),
            // The species' settings are in the web, and so is the list of them.
            Page::World => reach.session.settings_page_of(ui, reach.services, |setting| {
                !setting.key.contains('.') && !matches!(setting.kind, Kind::Names)
            }),
        }
    }

    /// The counts of each histogram that was last drawn.
    #[cfg(any(test, feature = "internals"))]
    pub fn histograms(&self) -> Vec<&[u32]> {
        self.traits.histograms()
    }
}
