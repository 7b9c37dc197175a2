//! The Results page, which shows the very report that is written to the results file.

mod file;
pub mod podium;
pub mod summary;

use crate::worlds::cup::tab::parts;
use crate::worlds::cup::tab::table;
use crate::worlds::cup::tab::teams;
use cup::report::{RESULTS_FILE, Report};
use cup::{Cup, Moment, TeamSheet, sheet};
use egui::Ui;
use file::Written;
use ui::services::{Export, Services};
use ui::session::Session;
use ui::widgets::{self, icon};

pub struct ResultsPage {
    report: Option<Report>,
    /// None for a cup that was over when it was opened, which must not replace a newer file unasked.
    written: Option<Written>,
    /// The cup's log when the report was last made, to know a different ending.
    reported: Vec<Moment>,
}

impl ResultsPage {
    pub fn new(cup: &Cup) -> Self {
        Self { report: Report::new(cup), written: None, reported: cup.log().to_vec() }
    }

    /// Makes and writes the report when the cup comes to an end.
    pub fn keep_up(&mut self, cup: &Cup, services: &Services) {
        if !cup.is_over() {
            self.report = None;
        } else if self.report.is_none() || self.reported != cup.log() {
            (self.report, self.reported) = (Report::new(cup), cup.log().to_vec());
            self.write(services);
        }
    }

    fn write(&mut self, services: &Services) {
        self.written = self
            .report
            .as_ref()
            .map(|report| file::write(&report.to_string(), &services.host.places_for(RESULTS_FILE)));
    }

    #[cfg(any(test, feature = "internals"))]
    pub fn path(&self) -> Option<&str> {
        self.written.as_ref()?.path.as_deref()
    }

    pub fn export(&self) -> Option<Export> {
        let (text, tip) =
            (self.report.as_ref()?.to_string(), "The summary of the cup, as on the Results page");
        Some(Export::new("Results (text)", tip, RESULTS_FILE.to_owned(), move |file| {
            file.write(text.as_bytes())
        }))
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
        let (Some(report), cup) = (self.report.clone(), session.run().snapshot()) else { return };
        parts::page(ui, "results", |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            podium::ui(ui, &cup, &report);
            ui.horizontal(|ui| self.file_row(ui, session, services));
            self.written
                .iter()
                .flat_map(|written| &written.failures)
                .for_each(|reason| widgets::error(ui, reason));
            table::ui(ui, &cup, &report.ranking);
            widgets::section(ui, "The matches");
            parts::tiles(ui, &report.matches, 210.0, 3, |ui, game| {
                parts::card(ui, |ui| summary::ui(ui, &cup, game))
            });
            table::factor_rankings(ui, &cup);
            table::ui(ui, &cup, &report.weights);
            table::ui(ui, &cup, &report.totals);
        });
    }

    fn file_row(&mut self, ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
        widgets::from_right(ui, |ui| {
            if widgets::primary_button(
                ui,
                icon::ARROWS_CLOCKWISE,
                "Play again",
                "A new cup with these very teams",
            )
            .clicked()
            {
                let sheets: Vec<TeamSheet> = session.world().teams().iter().map(TeamSheet::from).collect();
                services.report(teams::start_with(session, sheet::to_lines(&sheets), session.next_seed()));
            }
            if widgets::button(
                ui,
                icon::DOWNLOAD_SIMPLE,
                "Save as",
                "Write the results to a place of your choice",
            )
            .clicked()
            {
                self.export().into_iter().for_each(|export| services.export(export));
            }
            let path = self.written.as_ref().and_then(|written| written.path.clone());
            if path.is_none()
                && widgets::button(ui, icon::FILE_TEXT, "Write now", &format!("Write {RESULTS_FILE}"))
                    .clicked()
            {
                self.write(services);
            }
            let words = path.map_or(format!("These results are not in {RESULTS_FILE}."), |path| {
                format!("Written to {path}")
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| widgets::note(ui, words));
        });
    }
}
