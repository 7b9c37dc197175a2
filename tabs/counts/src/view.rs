//! The Counts tab: the points and the curve, with the pages that move it and lay them over a world.

use super::chooser::Chooser;
use super::fitting::Fitting;
use super::overlay::{Destination, Overlay, OverlayForm};
use super::progress::Progress;
use chart::Observations;
use egui::{Ui, vec2};
use picture::svg;
use std::sync::Arc;
use tab::{About, AnySession, Tab};
use ui::services::{Export, Services};
use ui::widgets::{self, icon};
use ui::{figures, theme};

/// With less height than this, there is no phase plot.
const HEIGHT_FOR_PHASE: f32 = 440.0;

/// What fills the side panel.
#[derive(Clone, Copy, PartialEq)]
enum CountsPage {
    Fit,
    Overlay,
}

const PAGES: [(CountsPage, &str, &str, &str); 2] = [
    (CountsPage::Fit, icon::WAVE_SINE, "Fit a model", "Move a curve by hand, or have it fitted"),
    (CountsPage::Overlay, icon::STACK, "Lay over a world", "Compare the counts with a run"),
];

/// A table of counts, with its curve and its pages.
pub struct CountsTab {
    chooser: Chooser,
    observations: Arc<Observations>,
    page: CountsPage,
    fitting: Fitting,
    worlds: Vec<Destination>,
    /// The slot of the world that was last on show.
    last_world: usize,
    form: Option<OverlayForm>,
    overlay: Option<Overlay>,
    wants_columns: bool,
}

impl CountsTab {
    pub fn new(chooser: Chooser, observations: Observations) -> Self {
        let observations = Arc::new(observations);
        Self {
            fitting: Fitting::new(Arc::clone(&observations), chooser.progress()),
            chooser,
            observations,
            page: CountsPage::Fit,
            worlds: Vec::new(),
            last_world: 0,
            form: None,
            overlay: None,
            wants_columns: false,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.fitting.is_busy()
    }

    /// The preview, if the user has asked to see it again.
    pub fn take_chooser(&mut self) -> Option<Chooser> {
        std::mem::take(&mut self.wants_columns).then(|| self.chooser.again(self.fitting.progress()))
    }

    /// The table with its choices, and what has been made of it.
    pub(super) fn work(&self) -> (&Chooser, Progress) {
        (&self.chooser, self.fitting.progress())
    }

    pub fn source_name(&self) -> &str {
        &self.observations.source
    }

    pub fn take_overlay(&mut self) -> Option<Overlay> {
        self.overlay.take()
    }

    /// Takes note of the worlds as they are now.
    pub fn see(&mut self, worlds: Vec<Destination>, last_world: usize) {
        // A form that was filled in for other species would pair the counts with none that is there.
        let has_changed = |form: &OverlayForm| match (form.world(&self.worlds), form.world(&worlds)) {
            (Some(before), Some(now)) => !now.is_like(before),
            _ => true,
        };
        self.form.take_if(|form| has_changed(form) || self.last_world != last_world);
        (self.worlds, self.last_world) = (worlds, last_world);
    }

    fn overlay_page(&mut self, ui: &mut Ui) {
        let form_for = |world| OverlayForm::new(&self.observations, self.fitting.pair(), world);
        let Some(likeliest) = OverlayForm::likeliest(&self.worlds, self.last_world) else { return };
        let form = self.form.get_or_insert_with(|| form_for(likeliest));
        if let Some(world) = form.choose_world(ui, &self.worlds) {
            *form = form_for(world);
        }
        self.overlay = form.world(&self.worlds).and_then(|world| form.ui(ui, world));
        self.overlay.iter().for_each(|_| ui.request_repaint());
    }

    fn charts(&mut self, ui: &mut Ui) {
        let (observations, curves) = (&self.observations, self.fitting.curves());
        ui.horizontal(|ui| {
            self.wants_columns |=
                widgets::button(ui, icon::TABLE, "Columns", "Choose the time and the series again").clicked();
            ui.add(
                egui::Label::new(egui::RichText::new(&observations.source).color(theme::colours().muted))
                    .truncate(),
            );
        });
        observations.omission().into_iter().for_each(|omission| widgets::note(ui, omission));
        let (ink, room) = (figures::ink(theme::colours().backdrop, 13.0), ui.available_size());
        let pair = self.fitting.pair().filter(|_| room.y >= HEIGHT_FOR_PHASE);
        let below = if pair.is_some() { room.y * 0.42 } else { 40.0 };
        figures::show(ui, vec2(room.x, room.y - below), |figure, area| {
            observations.draw(figure, area, &ink, &curves)
        });
        ui.horizontal_top(|ui| {
            if let Some(pair) = pair {
                let size = vec2((below * 1.4).min(room.x * 0.6), below - 8.0);
                figures::show(ui, size, |figure, area| {
                    observations.draw_phase(figure, area, &ink, pair, &curves)
                });
                ui.add_space(12.0);
            }
            ui.vertical(|ui| {
                if pair.is_some() {
                    widgets::section(ui, "Period and lag");
                }
                ui.add(egui::Label::new(self.fitting.rhythm()).wrap());
                pair.iter().for_each(|_| {
                    widgets::note(ui, "In the phase plot, a cycle of prey and predators is a loop.")
                });
            });
        });
    }
}

impl Tab for CountsTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        self.fitting.keep_up(ui, &*services.host);
        ui::sheet::side_panel(ui, "counts", |ui| {
            widgets::pages(ui, &mut self.page, &PAGES);
            match self.page {
                CountsPage::Fit => widgets::scrolling(ui, "fit", |ui| self.fitting.ui(ui)),
                CountsPage::Overlay => widgets::scrolling(ui, "overlay", |ui| self.overlay_page(ui)),
            }
        });
        egui::CentralPanel::default().frame(theme::stage().inner_margin(12)).show(ui, |ui| {
            ui::regions::start(ui);
            self.charts(ui);
        });
    }

    fn about(&self) -> &'static About {
        &super::about::ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        let tip = "The points and the curve on white, with the model's numbers";
        let export = |(label, name): (_, &str)| {
            let chart = self.fitting.chart();
            Export::new(label, tip, name.to_owned(), move |file| svg::write(&chart(), file))
        };
        let rates = self.fitting.rates().map(|rates| {
            let tip = "A row for each of the model's numbers, with its interval";
            Export::styled("Rates (CSV)", tip, "counts-fit.csv".to_owned(), move |file, style| {
                file.write(rates.table(style).as_bytes())
            })
        });
        let charts = [("Chart (SVG)", "counts-fit.svg"), ("Chart (PNG)", "counts-fit.png")].map(export);
        rates.into_iter().chain(charts).collect()
    }

    fn probe(&self) -> serde_json::Value {
        self.observations.table.series.iter().map(|series| series.name.clone()).collect()
    }
}
