//! The side panel and its pages.

mod ages;
mod animal;
mod energy;
mod traits;

use super::editor::Editor;
use super::genes::Genes;
use super::rules::Rules;
use super::viewer::{Page, TabContext};
use egui::Ui;
use engine::World;
use engine::settings::Kind;
use ui::cycles::Cycles;
use ui::stage::Drawer;
use ui::widgets::{self, icon};

const PAGES: [(Page, &str, &str, &str); 9] = [
    (Page::Web, icon::GRAPH, "Web", "Who eats whom, and each species' settings"),
    (Page::Rules, icon::SCROLL, "Rules", "States, rules, seasons and grounds"),
    (Page::Genes, icon::DNA, "Genes", "Alleles, genotypes and crosses"),
    (Page::Field, icon::BINOCULARS, "Field", "Quadrats, transects, and mark and recapture"),
    (Page::Traits, icon::CHART_BAR_HORIZONTAL, "Traits", "Speed, sight and shade, as they evolve"),
    (Page::Energy, icon::TRIANGLE, "Energy", "The pyramid of the levels"),
    (Page::Cycles, icon::WAVE_SINE, "Cycles", "The first hunter against its prey, the period and the lag"),
    (Page::World, icon::SLIDERS_HORIZONTAL, "World", "Presets, the size of the world and its edges"),
    (Page::History, icon::CLOCK_COUNTER_CLOCKWISE, "History", "Your changes, and the other futures"),
];

/// Each page's own state.
#[derive(Default)]
pub struct Pages {
    editor: Editor,
    rules: Rules,
    genes: Genes,
    card: animal::Card,
    traits: traits::Traits,
    energy: energy::Pyramid,
    cycles: Cycles,
}

impl Pages {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        // A page may turn the viewer's own drawer to another.
        let mut drawer = Drawer { ..context.viewer.drawer };
        let web = context.session.world().settings();
        let is_used = |(page, ..): &(Page, &str, &str, &str)| match page {
            _ if *page == drawer.page => true,
            Page::Rules => !web.is_plain(),
            Page::Genes => web.cast().any(|(_, species)| !species.makeup.genes.is_empty()),
            _ => true,
        };
        let pages: Vec<_> = PAGES.into_iter().filter(is_used).collect();
        drawer.show(ui, "foodweb", &pages, |ui, page| {
            context.viewer.drawer.page = *page;
            self.page(ui, *page, context);
        });
    }

    fn page(&mut self, ui: &mut Ui, page: Page, context: &mut TabContext) {
        if matches!(page, Page::Web | Page::Rules | Page::Genes) {
            context.session.offer_waiting_settings(ui, context.services);
        }
        let is_safe = matches!(page, Page::Web | Page::Field | Page::Animal);
        match page {
            _ if !is_safe && ui::focus::hides_counts(ui, context.session.run().notes()) => widgets::note(
                ui,
                "This page would give the true counts away, and they are hidden for field work.",
            ),
            Page::Field => widgets::scrolling(ui, "field", |ui| crate::field::page(ui, context)),
            Page::Web => widgets::scrolling(ui, "web", |ui| self.editor.ui(ui, context)),
            Page::Rules => widgets::scrolling(ui, "rules", |ui| self.rules.ui(ui, context)),
            Page::Genes => widgets::scrolling(ui, "genes", |ui| self.genes.ui(ui, context)),
            Page::Traits => widgets::scrolling(ui, "traits", |ui| self.traits.ui(ui, context)),
            Page::Energy => widgets::scrolling(ui, "energy", |ui| self.energy.ui(ui, context)),
            Page::Cycles => {
                widgets::scrolling(ui, "cycles", |ui| self.cycles.ui(ui, context.session, context.services));
            }
            Page::History => widgets::scrolling(ui, "history", |ui| context.session.history_page(ui)),
            Page::Animal => widgets::scrolling(ui, "animal", |ui| self.card.ui(ui, context)),
            // The species' settings are in the web, and so is the list of them.
            Page::World => {
                if !context.session.is_in_a_lesson() {
                    ui.horizontal_wrapped(|ui| {
                        crate::editor::new_webs(ui, context);
                        crate::balancing::button(ui, context);
                    });
                }
                context.session.settings_page_of(ui, context.services, |setting| {
                    !setting.key.contains('.')
                        && !matches!(setting.kind, Kind::Names)
                        && setting.key != "count_by_ground"
                })
            }
        }
    }

    /// The counts of each histogram that was last drawn.
    pub fn histograms(&self) -> Vec<&[u32]> {
        self.traits.histograms()
    }
}
