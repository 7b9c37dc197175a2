//! The frame of the Class tab: its views above, and its files below.

use super::desk::{Desk, View, queries};
use super::handing_back::HandingBack;
use super::{ClassTab, FILES, LIST, Standing, hand_ins};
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
    fn lacks_answers(&self) -> bool {
        self.chosen.is_none()
            && self.desk.as_ref().is_some_and(|desk| !desk.book.class.lesson.script.has_answers())
    }

    fn bar(&mut self, ui: &mut Ui, services: &mut Services) {
        let (has_room, is_wide) = (!widgets::is_cramped(ui), ui.content_rect().width() >= 1200.0);
        let button =
            |ui: &mut Ui, mark, name, tip| widgets::folding_button(ui, has_room, mark, name, tip).clicked();
        if widgets::button(
            ui,
            icon::FILE,
            "Add hand-ins",
            "Choose saves, a zip or saved marks, or drop them on the window",
        )
        .clicked()
        {
            services.ask_to_open_many(
                FILES,
                "Choose the hand-ins",
                &["wildgrid", "zip", lesson::markbook::ENDING],
            );
        }
        if button(ui, icon::FOLDER, "Add a folder", "Choose a folder, to mark all the hand-ins in it") {
            services.ask_for_folder(FILES, "Choose the folder of hand-ins");
        }
        let add = if self.lacks_answers() { widgets::primary_button } else { widgets::button };
        if add(ui, icon::KEY, "My lesson", "Choose your own copy of the lesson, with its answers").clicked() {
            services.ask_to_open(FILES, "Choose your lesson, with its answers", &["toml"]);
        }
        if button(
            ui,
            icon::USERS_THREE,
            "Class list",
            "Choose a list of names or your gradebook's export, to see who is missing",
        ) {
            services.ask_to_open(LIST, "Choose the class list or the gradebook", tables::ENDINGS);
        }
        if self.hand_ins.is_empty() {
            return;
        }
        if button(ui, icon::BROOM, "Clear", "Make room for another class. This one is kept under Resume.") {
            *self = Self::new(self.scenes, self.built_in.clone());
        }
        let Some(desk) = &mut self.desk else { return };
        widgets::from_right(ui, |ui| {
            let tip = "Fill the gradebook, and make the feedback and a workbook";
            if widgets::primary_button(ui, icon::TRAY_ARROW_UP, "Hand back", tip).clicked() {
                self.is_handing_back = true;
            }
            type Maker = fn(&Desk) -> Export;
            for (is_worded, mark, name, tip, export) in [
                (
                    has_room,
                    icon::FLOPPY_DISK,
                    "Save marks",
                    "Save the hand-ins, the lesson and your marks as one file",
                    Desk::marks as Maker,
                ),
                (is_wide, icon::TABLE, "Export table", "Export the table: a row for each file", Desk::table),
                (
                    is_wide,
                    icon::CHART_LINE,
                    "Export chart",
                    "Export the chart: every run and their mean",
                    Desk::chart,
                ),
            ] {
                if widgets::folding_button(ui, is_worded, mark, name, tip).clicked() {
                    desk.finish_typing();
                    services.export(export(desk));
                }
            }
        });
    }

    fn views(&mut self, ui: &mut Ui) {
        let (colours, lacks_answers) = (theme::colours(), self.lacks_answers());
        let Some(desk) = &mut self.desk else { return };
        for (view, mark, name, tip) in VIEWS {
            let mark = if widgets::is_cramped(ui) { "" } else { mark };
            let is_keyed = view == View::ByQuestion && desk.view != view && keys::typed(ui, 'm');
            if widgets::toggle(ui, desk.view == view, mark, name, tip).clicked() || is_keyed {
                desk.show(view);
            }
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
        ui.add_space(6.0);
        ui.add(egui::Label::new(RichText::new(words).color(colour)).truncate());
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
            ui.horizontal(|ui| self.views(ui));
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
