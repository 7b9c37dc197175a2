//! What the Class tab shows.

use super::{ClassTab, FILES, Marked};
use egui::{Align2, Color32, Rect, RichText, Sense, Ui, pos2, vec2};
use lesson::marking::{Answer, Match, Row, Verdict};
use lesson::{Mark, Question};
use picture::svg;
use std::sync::Arc;
use tab::{About, AnySession, Tab};
use ui::services::{Export, Services};
use ui::widgets::{self, icon};
use ui::{figures, theme};

const ROW_HEIGHT: f32 = 24.0;
/// Of the student, the score, the check and the steps.
const WIDTHS: [f32; 4] = [160.0, 58.0, 136.0, 58.0];
const LEAST_ANSWER_WIDTH: f32 = 92.0;

const ABOUT: About = About {
    title: "The class",
    what: "Each hand-in is replayed from its seed, and its answers are marked against your lesson.",
    rules: &[
        "A count is right if it agrees with that student's own run.",
        "An answer that cannot be read for sure gets a question mark, and is left to you. Point at it to see why.",
        "A replay proves that the run happened by the rules. It cannot prove who ran it: a name is only typed.",
    ],
    notice: &["Each thin line on the chart is one student's world, and the thick line is their mean."],
    things_to_try: &["Point at a row to pick out its line.", "Click a row to open that student's run."],
    keys: &[],
};

impl ClassTab {
    fn bar(&mut self, ui: &mut Ui, services: &mut Services) {
        let has_room = !widgets::is_cramped(ui);
        let button =
            |ui: &mut Ui, mark, name, tip| widgets::folding_button(ui, has_room, mark, name, tip).clicked();
        if widgets::button(
            ui,
            icon::FILE,
            "Add hand-ins",
            "Choose saves or a zip, or drop them on the window",
        )
        .clicked()
        {
            services.ask_to_open_many(FILES, "Choose the hand-ins", &["wildgrid", "zip"]);
        }
        if button(ui, icon::FOLDER, "Add a folder", "Choose a folder, to mark all the hand-ins in it") {
            services.ask_for_folder(FILES, "Choose the folder of hand-ins");
        }
        let lacks_answers =
            self.marked.as_ref().is_some_and(|marked| marked.class.out_of() == 0 && self.chosen.is_none());
        let add = if lacks_answers { widgets::primary_button } else { widgets::button };
        if add(ui, icon::KEY, "My lesson", "Choose your own copy of the lesson, with its answers").clicked() {
            services.ask_to_open(FILES, "Choose your lesson, with its answers", &["toml"]);
        }
        if self.hand_ins.is_empty() {
            return;
        }
        if button(ui, icon::BROOM, "Clear", "Make room for another class. The files stay where they are.") {
            *self = Self::new(self.scenes, self.built_in.clone());
        }
        widgets::from_right(ui, |ui| {
            for (export, mark) in self.exports().into_iter().zip([icon::TABLE, icon::CHART_LINE]) {
                if button(ui, mark, export.label, export.tip) {
                    services.export(export);
                }
            }
            let (words, colour) = match &self.marked {
                Some(_) if lacks_answers => {
                    ("Choose your lesson, to mark the answers.".to_owned(), theme::colours().mark)
                }
                Some(marked) => (marked.class.summary(), theme::colours().muted),
                None => return,
            };
            let status = egui::Label::new(RichText::new(words).color(colour)).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(status));
        });
    }

    fn marks(&mut self, ui: &mut Ui, Marked { class, pooled }: &Marked) {
        let colours = theme::colours();
        ui.horizontal(|ui| {
            ui.add(
                egui::Label::new(RichText::new(&class.lesson.script.title).font(theme::bold(15.0)))
                    .truncate(),
            );
            ui.add(egui::Label::new(RichText::new(pooled.caption()).color(colours.muted)).truncate());
        });
        let size = vec2(ui.available_width(), (ui.available_height() * 0.34).max(110.0));
        let (ink, picked) = (figures::ink(colours.backdrop, 12.0), self.pointed_at.take());
        figures::show(ui, size, |figure, area| pooled.draw(figure, area, &ink, picked));
        let questions: Vec<_> = class.lesson.script.questions().collect();
        let spare =
            (ui.available_width() - 14.0 - WIDTHS.iter().sum::<f32>()) / questions.len().max(1) as f32;
        let widths: Vec<f32> =
            WIDTHS.into_iter().chain(questions.iter().map(|_| spare.max(LEAST_ANSWER_WIDTH))).collect();
        widgets::scrolled(ui, "marks", egui::ScrollArea::both().auto_shrink(false), |area, ui| {
            area.show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let headings = ["Student", "Score", "Check", "Steps"]
                    .into_iter()
                    .chain(questions.iter().map(|own| &*own.id));
                let rect = ui.allocate_space(vec2(widths.iter().sum(), ROW_HEIGHT)).1;
                paint_cells(ui, rect, &widths, headings.map(|heading| (heading.to_owned(), colours.muted)));
                for (place, row) in class.rows.iter().enumerate() {
                    let (rect, response) = ui.allocate_exact_size(rect.size(), Sense::click());
                    let is_lit = response.hovered() || response.has_focus();
                    let stripe = if place % 2 == 0 { colours.stripe } else { Color32::TRANSPARENT };
                    ui.painter().rect_filled(rect, 4, if is_lit { colours.hovered } else { stripe });
                    paint_cells(ui, rect, &widths, cells(row, class.out_of()));
                    let column = response
                        .hover_pos()
                        .and_then(|at| column_at(&widths, at.x - rect.left())?.checked_sub(WIDTHS.len()));
                    let tip = match column {
                        Some(column) => about_answer(questions[column], &row.answers[column]),
                        None => [row.doubts(), vec![format!("Open {}", row.hand_in.source.name)]]
                            .concat()
                            .join("\n"),
                    };
                    if widgets::named(response, &format!("Run of {}", who(row)), &tip).clicked() {
                        self.to_open = Some(row.hand_in.source.clone());
                    }
                    if is_lit {
                        self.pointed_at = Some(place);
                    }
                }
            })
        });
        if self.pointed_at != picked {
            ui.request_repaint();
        }
    }
}

fn column_at(widths: &[f32], mut x: f32) -> Option<usize> {
    widths.iter().position(|width| {
        x -= width;
        x < 0.0
    })
}

/// A question, what was answered, and any reason why that has no mark.
fn about_answer(question: &Question, Answer { text, mark, .. }: &Answer) -> String {
    let doubt = mark.and_then(Mark::doubt).map(|doubt| format!("\n\nNeeds a look: the answer {doubt}."));
    format!("{}\n{text}{}", question.ask.replace("**", ""), doubt.unwrap_or_default())
}

/// The student, or for want of one the file.
fn who(row: &Row) -> &str {
    if row.student.is_empty() { tables::without_folder(&row.hand_in.source.name) } else { &row.student }
}

fn cells(row: &Row, out_of: usize) -> Vec<(String, Color32)> {
    let colours = theme::colours();
    let doubt = match (&row.hand_in.verdict, row.lesson) {
        (Verdict::Unreadable(_), _) => Some("Unreadable"),
        (Verdict::Differs(_), _) => Some("Replay differs"),
        (_, Match::None) => Some("No lesson"),
        (_, Match::OtherLesson) => Some("Other lesson"),
        (_, Match::OtherWorld) => Some("Other world"),
        (_, Match::OtherSeed) => Some("Other seed"),
        (_, Match::Same) if row.has_twin => Some("Has a twin"),
        (_, Match::Same) if row.same_student.is_some() => Some("Handed in twice"),
        (_, Match::Same) => None,
    };
    let score = row.score().filter(|_| out_of > 0).map(|score| format!("{score} / {out_of}"));
    let own = [
        (who(row).to_owned(), colours.text),
        (score.unwrap_or_default(), colours.text),
        match (doubt, row.needs_look().next()) {
            (Some(doubt), _) => (widgets::caption(icon::WARNING, doubt), colours.mark),
            (None, Some(_)) => (widgets::caption(icon::QUESTION, "Needs a look"), colours.accent),
            (None, None) => ("Fine".to_owned(), colours.muted),
        },
        (row.steps().map(engine::words::grouped).unwrap_or_default(), colours.muted),
    ];
    let answers = row.answers.iter().map(|Answer { text, mark, .. }| match mark {
        Some(Mark::Right) => (widgets::caption(icon::CHECK, text), colours.success),
        Some(Mark::Wrong) => (widgets::caption(icon::X, text), colours.danger),
        Some(Mark::NeedsLook(_)) => (widgets::caption(icon::QUESTION, text), colours.accent),
        None => (text.clone(), colours.text),
    });
    own.into_iter().chain(answers).collect()
}

fn paint_cells(ui: &Ui, row: Rect, widths: &[f32], cells: impl IntoIterator<Item = (String, Color32)>) {
    let mut left = row.left() + 6.0;
    for ((text, colour), width) in cells.into_iter().zip(widths).filter(|_| ui.is_rect_visible(row)) {
        let words = widgets::one_line(ui.painter(), text, theme::regular(13.0), colour, width - 10.0);
        ui.painter().galley(
            Align2::LEFT_CENTER.anchor_size(pos2(left, row.center().y), words.size()).min,
            words,
            colour,
        );
        left += width;
    }
}

impl Tab for ClassTab {
    fn ui(&mut self, ui: &mut Ui, services: &mut Services) {
        egui::Panel::bottom("class controls").frame(theme::panel()).show(ui, |ui| {
            ui::regions::start(ui);
            ui.horizontal(|ui| self.bar(ui, services));
        });
        egui::CentralPanel::default().frame(theme::stage().inner_margin(12)).show(ui, |ui| {
            ui::regions::start(ui);
            match self.marked.clone().filter(|_| !self.hand_ins.is_empty()) {
                Some(marked) => self.marks(ui, &marked),
                None => {
                    let words = match self.hand_ins.is_empty() {
                        true => "Drop the class's files, their folder or a zip here,\nwith your own copy of the lesson.",
                        false => "None of these files says which lesson it is from.\nPress My lesson, and choose it.",
                    };
                    ui.centered_and_justified(|ui| ui.label(RichText::new(words).size(17.0).color(theme::colours().muted)));
                }
            }
        });
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn session(&mut self) -> Option<&mut dyn AnySession> {
        None
    }

    fn exports(&self) -> Vec<Export> {
        let Some(marked) = &self.marked else { return Vec::new() };
        let (stem, own) = (marked.class.lesson.script.file_stem(), Arc::clone(marked));
        let tip = "Export the table: a row for each file, for a spreadsheet";
        let table = Export::styled("Export table", tip, format!("{stem}-marks.csv"), move |file, style| {
            file.write(own.class.table(style).as_bytes())
        });
        let (tip, own) = ("Export the chart: every run and their mean, as PNG or SVG", Arc::clone(marked));
        let chart = Export::new("Export chart", tip, format!("{stem}-class.png"), move |file| {
            svg::write(&own.pooled.svg(), file)
        });
        vec![table, chart]
    }

    fn probe(&self) -> serde_json::Value {
        self.marked.as_ref().map(|marked| marked.class.table(Default::default())).into()
    }
}
