//! The frame of the Class tab: its views above, and its files below.

use super::desk::{Desk, View, queries};
use super::handing_back::HandingBack;
use super::{ClassTab, Standing, hand_ins};
use crate::parts;
use egui::{RichText, Ui};
use tab::{About, AnySession, Tab};
use ui::services::{Export, Services};
use ui::widgets::{self, icon};
use ui::{keys, theme};

const ABOUT: About = About {
    title: "The class",
    what: "Each hand-in is replayed from its seed and marked against your lesson. You mark the rest, and hand it all back.",
    rules: &[
        "A count is right if it agrees with that student's own run.",
        "An answer that cannot be read for sure gets a question mark, and is left to you.",
        "A mark stays with its student and answer. A changed answer asks to be marked again.",
        "A replay proves that the run happened by the rules. It cannot prove who ran it: a name is only typed.",
    ],
    notice: &["Each thin line on the chart is one student's world, and the thick line is their mean."],
    things_to_try: &[
        "Drop your gradebook's export here, to see who is missing.",
        "Click a row to open that student's run.",
    ],
    keys: &[
        ("M", "Mark by question"),
        ("0–9, F", "Give those points, or all, and move on"),
        ("P", "Type the points"),
        ("C", "Write a comment"),
        ("Q W E R T Y U I O", "Use a comment again"),
        ("A", "Accept this answer"),
        ("N", "Go to the next answer to mark"),
        ("Arrows", "Another answer, question or student"),
        ("Delete", "Take your mark back"),
    ],
};

const VIEWS: [(View, &str, &str, &str); 4] = [
    (View::HandIns, icon::TABLE, "Hand-ins", "Every file, and the class's runs"),
    (View::ByQuestion, icon::LIST_CHECKS, "By question", "Mark one question for the whole class (M)"),
    (View::ByStudent, icon::STUDENT, "By student", "One student's answers, run and changes"),
    (View::Overview, icon::CHART_BAR_HORIZONTAL, "Overview", "What the class got wrong"),
];

impl ClassTab {
    pub(super) fn lacks_answers(&self) -> bool {
        self.chosen.is_none()
            && self.desk.as_ref().is_some_and(|desk| !desk.book.class.lesson.script.has_answers())
    }

    fn views(&mut self, ui: &mut Ui) {
        let (colours, lacks_answers) = (theme::colours(), self.lacks_answers());
        let Some(desk) = &mut self.desk else { return };
        let mut chosen = desk.view;
        if theme::is_upright() {
            widgets::pages(ui, &mut chosen, &VIEWS);
        } else {
            for (view, mark, name, tip) in VIEWS {
                let mark = if widgets::is_cramped(ui) { "" } else { mark };
                if widgets::toggle(ui, desk.view == view, mark, name, tip).clicked() {
                    chosen = view;
                }
            }
            ui.add_space(6.0);
        }
        if desk.view != View::ByQuestion && keys::typed(ui, 'm') {
            chosen = View::ByQuestion;
        }
        if chosen != desk.view {
            desk.show(chosen);
        }
        let Standing { summary, queries, .. } = &*Standing::of(&mut self.standing, desk);
        let (words, colour) = match queries.len() as u64 {
            _ if lacks_answers => ("Choose your lesson, to mark the answers.".to_owned(), colours.mark),
            0 => (summary.clone(), colours.muted),
            some => (
                format!("{} to settle, under Hand-ins. {summary}", engine::words::counted(some, "name")),
                colours.accent,
            ),
        };
        let words = egui::Label::new(RichText::new(words).color(colour));
        match theme::is_a_phone() {
            // Marking needs all the room that a phone has.
            true if desk.view != View::HandIns => ui.skip_ahead_auto_ids(1),
            true => _ = ui.add(words.wrap()),
            false => _ = ui.add(words.truncate()),
        }
    }

    fn desk_ui(&mut self, ui: &mut Ui, services: &mut Services) {
        let Some(desk) = &mut self.desk else { return };
        let standing = Standing::of(&mut self.standing, desk);
        match desk.view {
            View::HandIns => parts::stage(ui, |ui| {
                queries::ask(desk, ui, &standing.queries);
                self.to_open = hand_ins::show(ui, desk, &mut self.pointed_at);
            }),
            View::ByQuestion => desk.by_question(ui),
            View::ByStudent => self.to_open = desk.by_student(ui),
            View::Overview => desk.overview(ui),
        }
        if self.is_handing_back {
            self.is_handing_back =
                !standing.handing_back.get_or_init(|| HandingBack::of(desk)).dialog(ui, desk, services);
        }
        if desk.changes != standing.changes {
            ui.request_repaint();
        }
    }
}

impl Tab for ClassTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        egui::Panel::bottom("class controls").frame(theme::panel()).show(ui, |ui| {
            ui::regions::start(ui);
            ui.horizontal(|ui| self.bar(ui, services));
        });
        if self.hand_ins.is_empty() {
            let words = "Drop the class's files, their folder or a zip here,\nwith your own copy of the lesson and your gradebook's export.";
            return parts::notice(ui, if self.is_busy() { "" } else { words });
        } else if self.desk.is_none() {
            return parts::notice(
                ui,
                "None of these files says which lesson it is from.\nPress My lesson, and choose it.",
            );
        }
        let frame = theme::panel().inner_margin(egui::Margin::symmetric(12, 6));
        egui::Panel::top("class views").frame(frame).show(ui, |ui| {
            ui::regions::start(ui);
            if theme::is_upright() { self.views(ui) } else { ui.horizontal(|ui| self.views(ui)).inner }
        });
        self.desk_ui(ui, services);
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        let all = |desk: &Desk| {
            [desk.table(), desk.workbook(), desk.chart(), desk.feedback_zip(), desk.feedback_to_print()]
        };
        self.desk.iter().flat_map(all).collect()
    }

    fn probe(&self) -> serde_json::Value {
        let table = |desk: &Desk| desk.book.table(Default::default());
        let kept = |desk: &Desk| {
            Some(
                self.standing
                    .as_ref()
                    .filter(|own| own.changes == desk.changes)?
                    .table
                    .get_or_init(|| table(desk))
                    .clone(),
            )
        };
        self.desk.as_ref().map(|desk| kept(desk).unwrap_or_else(|| table(desk))).into()
    }
}
