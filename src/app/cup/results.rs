//! The Results page, which shows the very report that is written to the results file.

use super::parts::{self, left_of, right_of};
use super::results_file::{self, Written};
use super::stage::figure::{self, Look, Stance};
use super::stage::{card_colour, stadium};
use super::{table, teams};
use crate::app::desk::{Desk, Export};
use crate::app::session::Session;
use crate::app::theme;
use crate::app::widgets::{self, icon};
use crate::files::output::Output;
use crate::picture::cup::Kit;
use crate::sim::cup::report::{Deed, MatchReport, RESULTS_FILE, Report};
use crate::sim::cup::{Cup, Moment, Shirt, TeamSheet, sheet};
use egui::{Align2, Color32, Rect, RichText, Ui, Vec2, pos2, vec2};

pub struct ResultsPage {
    report: Option<Report>,
    /// None for a cup that was over when it was opened, which must not replace a newer file unasked.
    written: Option<Written>,
    /// The cup's log when the report was last made, to know a different ending.
    reported: Vec<Moment>,
    /// Panel tests must not write into the checkout.
    #[cfg(test)]
    scratch: tempfile::TempDir,
}

impl ResultsPage {
    pub fn new(cup: &Cup) -> Self {
        Self {
            report: Report::new(cup),
            written: None,
            reported: cup.log().to_vec(),
            #[cfg(test)]
            scratch: tempfile::tempdir().unwrap(),
        }
    }

    /// Makes and writes the report when the cup comes to an end.
    pub fn keep_up(&mut self, cup: &Cup) {
        if !cup.is_over() {
            self.report = None;
        } else if self.report.is_none() || self.reported != cup.log() {
            (self.report, self.reported) = (Report::new(cup), cup.log().to_vec());
            self.write();
        }
    }

    fn write(&mut self) {
        #[cfg(not(test))]
        let folders = results_file::usual_folders();
        #[cfg(test)]
        let folders = [self.scratch.path().to_owned()];
        self.written = self.report.as_ref().map(|report| results_file::write(&report.to_string(), &folders));
    }

    #[cfg(feature = "internals")]
    pub fn path(&self) -> Option<&std::path::Path> {
        self.written.as_ref()?.path.as_deref()
    }

    pub fn export(&self) -> Option<Export> {
        let (text, tip) =
            (self.report.as_ref()?.to_string(), "The summary of the cup, as on the Results page");
        Some(Export::new("Results (text)", tip, RESULTS_FILE.to_owned(), move |path| {
            Output::write_whole(path, text.as_bytes())
        }))
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &mut Session<Cup>, desk: &mut Desk) {
        let (Some(report), cup) = (self.report.clone(), session.run().snapshot()) else { return };
        parts::page(ui, "results", |ui| {
            ui.spacing_mut().item_spacing.y = 8.0;
            podium(ui, &cup, &report);
            ui.horizontal(|ui| self.file_row(ui, session, desk));
            self.written
                .iter()
                .flat_map(|written| &written.failures)
                .for_each(|reason| widgets::error(ui, reason));
            table::ui(ui, &cup, &report.ranking);
            widgets::section(ui, "The matches");
            parts::tiles(ui, &report.matches, 210.0, 3, |ui, game| {
                parts::card(ui, |ui| match_summary(ui, &cup, game))
            });
            table::factor_rankings(ui, &cup);
            table::ui(ui, &cup, &report.weights);
            table::ui(ui, &cup, &report.totals);
        });
    }

    fn file_row(&mut self, ui: &mut Ui, session: &mut Session<Cup>, desk: &mut Desk) {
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
                desk.report(teams::start_with(session, sheet::to_lines(&sheets), session.next_seed()));
            }
            if widgets::button(
                ui,
                icon::DOWNLOAD_SIMPLE,
                "Save as",
                "Write the results to a place of your choice",
            )
            .clicked()
            {
                self.export().into_iter().for_each(|export| desk.export(export));
            }
            let path = self.written.as_ref().and_then(|written| written.path.clone());
            if path.is_none()
                && widgets::button(ui, icon::FILE_TEXT, "Write now", &format!("Write {RESULTS_FILE}"))
                    .clicked()
            {
                self.write();
            }
            let words = path.map_or(format!("These results are not in {RESULTS_FILE}."), |path| {
                format!("Written to {}", path.display())
            });
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| widgets::note(ui, words));
        });
    }
}

/// The champions with the trophy, and the honours beside them.
fn podium(ui: &mut Ui, cup: &Cup, report: &Report) {
    parts::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let (scene, _) = ui.allocate_exact_size(vec2(290.0, 150.0), egui::Sense::hover());
            let (painter, kit, team) =
                (ui.painter_at(scene), Kit::of(cup, report.champion), cup.team(report.champion));
            painter.rect_filled(scene, 8, theme::BACKDROP);
            stadium::confetti(&painter, scene.shrink(6.0), kit, 1.0);
            let floor = scene.bottom() - 14.0;
            painter.rect_filled(
                scene.with_min_y(floor),
                egui::CornerRadius { sw: 8, se: 8, ..Default::default() },
                theme::HOVERED,
            );
            let trophy =
                Align2::CENTER_BOTTOM.anchor_size(pos2(scene.center().x, floor + 6.0), Vec2::splat(96.0));
            parts::trophy(&painter, trophy, Color32::WHITE);
            for (shirt, across) in Shirt::ALL.into_iter().zip([-116.0, -66.0, 66.0, 116.0]) {
                let mut look = Look::of(team.player_name(shirt), kit);
                look.number = Some(shirt.number());
                figure::person(
                    &painter,
                    pos2(scene.center().x + across, floor),
                    70.0,
                    &look,
                    Stance { arms: 1.0, ..Stance::default() },
                );
            }
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (label, text)) in report.honours.iter().enumerate() {
                    let (font, colour) = if index == 0 {
                        (theme::bold(24.0), theme::ACCENT)
                    } else {
                        (theme::regular(13.5), theme::TEXT)
                    };
                    ui.label(RichText::new(*label).size(11.5).color(theme::MUTED));
                    ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
                    ui.add_space(3.0);
                }
            });
        });
    });
}

/// A match's score, scorers and cards.
pub fn match_summary(ui: &mut Ui, cup: &Cup, game: &MatchReport) {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.label(RichText::new(&game.title).size(11.5).color(theme::MUTED));
    ui.add(egui::Label::new(RichText::new(&game.score).font(theme::bold(14.5))).wrap());
    game.note.iter().for_each(|note| widgets::note(ui, note));
    ui.add_space(3.0);
    for incident in &game.incidents {
        let (row, team) = (parts::strip(ui, 18.0), &game.names[incident.side]);
        let words = format!("{} {} {} ({team})", incident.clock, incident.deed, incident.player);
        parts::describe(ui, row, &words).on_hover_text(words);
        if !ui.is_rect_visible(row) {
            continue;
        }
        let (painter, mark) = (ui.painter(), row.left_center() + vec2(50.0, 0.0));
        parts::text(
            painter,
            right_of(row, row.width() - 38.0),
            &incident.clock.to_string(),
            theme::regular(11.0),
            theme::MUTED,
            44.0,
        );
        match incident.deed {
            Deed::Booked(card) => {
                _ = painter.rect_filled(Rect::from_center_size(mark, vec2(8.0, 12.0)), 1.5, card_colour(card))
            }
            Deed::Goal | Deed::PenaltyGoal => figure::ball(painter, mark, 6.0, 0.0),
        }
        let (name, colour) = match incident.deed {
            Deed::Goal => (incident.player.clone(), theme::TEXT),
            Deed::PenaltyGoal => (format!("{} (pen)", incident.player), theme::TEXT),
            Deed::Booked(card) if card.sends_off() => (format!("{} (off)", incident.player), theme::DANGER),
            Deed::Booked(_) => (incident.player.clone(), theme::MUTED),
        };
        parts::text(painter, left_of(row, 62.0), &name, theme::regular(12.5), colour, row.width() - 82.0);
        figure::shirt(painter, right_of(row, 8.0).0, 14.0, Kit::of(cup, game.teams[incident.side]));
    }
}
