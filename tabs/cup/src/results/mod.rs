//! The Results page: the ending, scene by scene, and then the very report that is written to the results file.

mod file;
pub mod podium;
mod scenes;
pub mod summary;
mod weights;

use crate::{parts, strip, table, teams};
use cup::report::{RESULTS_FILE, Report};
use cup::{Cup, Moment, TeamSheet, sheet};
use egui::{Key, Ui, UiBuilder};
use file::Written;
use scenes::Ending;
use std::sync::Arc;
use ui::keys;
use ui::services::{Export, Services};
use ui::session::Session;
use ui::widgets::{self, icon};

/// The parts of the ending, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Act {
    Fate,
    Weights,
    Champion,
    Awards,
    Tables,
}

impl Act {
    /// Someone who only watched has no fate.
    fn first(report: &Report) -> Self {
        if report.fate.is_some() { Self::Fate } else { Self::Weights }
    }

    /// The act after this one, and the name of the button that leads to it.
    fn next(self) -> Option<(Self, &'static str)> {
        Some(match self {
            Self::Fate => (Self::Weights, "Reveal the weights"),
            Self::Weights => (Self::Champion, "The champions"),
            Self::Champion => (Self::Awards, "The awards"),
            Self::Awards => (Self::Tables, "The tables"),
            Self::Tables => return None,
        })
    }
}

/// The report of a cup that is over, and how far its ending has been shown.
pub struct ResultsPage {
    report: Option<Arc<Report>>,
    act: Act,
    /// When the act was first shown, by egui's clock.
    began_at: Option<f64>,
    /// None for a cup that was over when it was opened, which must not replace a newer file unasked.
    written: Option<Written>,
    /// The cup's log when the report was last made, to know a different ending.
    reported: Vec<Moment>,
}

impl ResultsPage {
    pub fn new(cup: &Cup) -> Self {
        Self {
            report: Report::new(cup).map(Arc::new),
            act: Act::Tables,
            began_at: None,
            written: None,
            reported: cup.log().to_vec(),
        }
    }

    /// Makes and writes the report when the cup comes to an end.
    pub fn keep_up(&mut self, cup: &Cup, services: &Services) {
        if !cup.is_over() {
            self.report = None;
        } else if self.report.is_none() || self.reported != cup.log() {
            // Replaying the end of a cup that came from a save must not replace a later cup's file.
            let is_new = self.written.is_some() || self.reported != cup.log();
            (self.report, self.reported) = (Report::new(cup).map(Arc::new), cup.log().to_vec());
            (self.act, self.began_at) = (self.report.as_deref().map_or(Act::Tables, Act::first), None);
            if is_new {
                self.write(services);
            }
        }
    }

    /// Whether the ending has yet to come to the champion.
    pub fn is_keeping_the_secret(&self) -> bool {
        matches!(self.act, Act::Fate | Act::Weights)
    }

    fn write(&mut self, services: &Services) {
        self.written = self
            .report
            .as_ref()
            .map(|report| file::write(&report.to_string(), &services.host.places_for(RESULTS_FILE)));
    }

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

    pub fn act(&self) -> Option<Act> {
        self.report.as_ref().map(|_| self.act)
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>, services: &mut Services) {
        let (Some(report), cup) = (self.report.clone(), session.run().snapshot()) else { return };
        let ((stage, strip), now) = (strip::split(ui), ui.input(|input| input.time));
        let age = ((now - *self.began_at.get_or_insert(now)) as f32).min(scenes::SECONDS);
        let (scene, page) =
            (Ending { cup: &cup, report: &report, stage, age }, UiBuilder::new().max_rect(stage));
        let page = &mut ui.new_child(page);
        match (self.act, report.fate) {
            (Act::Fate, Some(fate)) => scene.fate(page, fate),
            (Act::Fate | Act::Weights, _) => scene.weights(page),
            (Act::Champion, _) => scene.champion(page),
            (Act::Awards, _) => scene.awards(page),
            (Act::Tables, _) => self.tables(page, &cup, &report),
        }
        if self.act != Act::Tables && age < scenes::SECONDS {
            ui.ctx().request_repaint();
        }
        let words = match self.path() {
            Some(path) => format!("Written to {path}"),
            // A browser has nowhere to write unasked.
            None if self.written == Some(Written::default()) => {
                format!("Write now downloads {RESULTS_FILE}.")
            }
            None => format!("These results are not in {RESULTS_FILE}."),
        };
        let before = self.act;
        strip::show(ui, strip, &words, |ui| match self.act.next() {
            Some(next) => self.onwards(ui, next),
            None => self.afterwards(ui, Act::first(&report), session, services),
        });
        if self.act != before {
            self.began_at = None;
            ui.ctx().request_repaint();
        }
    }

    fn onwards(&mut self, ui: &mut Ui, (next, name): (Act, &str)) {
        let go_on = widgets::primary_button(ui, icon::ARROW_RIGHT, name, "Go on (Enter)").clicked();
        if go_on || [Key::Enter, Key::Space].into_iter().any(|key| keys::pressed(ui.ctx(), key)) {
            self.act = next;
        }
        if next != Act::Tables
            && widgets::button(ui, "", "Skip to the tables", "All the results on one page").clicked()
        {
            self.act = Act::Tables;
        }
    }

    /// The buttons under the tables. One click too many on the way here must not start a new cup, so
    /// the harmless one takes the place of the button that led on.
    fn afterwards(&mut self, ui: &mut Ui, first: Act, session: &mut Session<Cup>, services: &mut Services) {
        if widgets::button(ui, icon::CONFETTI, "Replay the ending", "See the ending from its start").clicked()
        {
            self.act = first;
        }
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
        if self.path().is_none()
            && widgets::button(ui, icon::FILE_TEXT, "Write now", &format!("Write {RESULTS_FILE}")).clicked()
        {
            self.write(services);
            if self.path().is_none() {
                self.export().into_iter().for_each(|export| services.export(export));
            }
        }
    }

    fn tables(&self, ui: &mut Ui, cup: &Cup, report: &Report) {
        parts::page(ui, "results", |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            self.written
                .iter()
                .flat_map(|written| &written.failures)
                .for_each(|reason| widgets::error(ui, reason));
            podium::ui(ui, cup, report);
            table::ui(ui, cup, &report.ranking);
            widgets::section(ui, "The matches");
            parts::tiles(ui, &report.matches, 260.0, 3, |ui, game| {
                parts::card(ui, |ui| summary::ui(ui, cup, game))
            });
            table::factor_rankings(ui, cup);
            table::ui(ui, cup, &report.weights);
            table::ui(ui, cup, &report.totals);
            widgets::note(ui, format!("This cup was played from seed {}.", report.seed));
        });
    }
}
