//! The side panel and its pages.

mod animal;
mod energy;
mod traits;

use super::editor::Editor;
use super::viewer::{Page, TabContext};
use egui::Ui;
use engine::settings::Kind;
use ui::cycles::Cycles;
use ui::stage::Drawer;
use ui::widgets::{self, icon};

const PAGES: [(Page, &str, &str, &str); 6] = [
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
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        // A page may turn the viewer's own drawer to another.
        let mut drawer = Drawer { ..context.viewer.drawer };
        drawer.show(ui, "foodweb", &PAGES, |ui, page| {
            context.viewer.drawer.page = *page;
            self.page(ui, *page, context);
        });
    }

    fn page(&mut self, ui: &mut Ui, page: Page, context: &mut TabContext) {
        if page == Page::Web {
            context.session.offer_waiting_settings(ui, context.services);
        }
        match page {
            Page::Web => widgets::scrolling(ui, "web", |ui| self.editor.ui(ui, context)),
            Page::Traits => widgets::scrolling(ui, "traits", |ui| self.traits.ui(ui, context)),
            Page::Energy => widgets::scrolling(ui, "energy", |ui| self.energy.ui(ui, context)),
            Page::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| {
                    self.cycles.ui(ui, &*context.services.host, context.session.run())
                });
            }
            Page::History => widgets::scrolling(ui, "history", |ui| context.session.history_page(ui)),
            Page::Animal => widgets::scrolling(ui, "animal", |ui| animal::page(ui, context)),
            // The species' settings are in the web, and so is the list of them.
            Page::World => context.session.settings_page_of(ui, context.services, |setting| {
                !setting.key.contains('.') && !matches!(setting.kind, Kind::Names)
            }),
        }
    }

    /// The counts of each histogram that was last drawn.
    pub fn histograms(&self) -> Vec<&[u32]> {
        self.traits.histograms()
    }
}
