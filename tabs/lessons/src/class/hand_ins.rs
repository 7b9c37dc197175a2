//! The class's runs, over a row for each file.

use super::desk::Desk;
use egui::{Align2, Color32, Rect, RichText, Sense, Ui, pos2, vec2};
use lesson::markbook::{Graded, Markbook, Standing};
use lesson::marking::{Answer, HandInFile, Match, Verdict};
use lesson::{Mark, Points, Question};
use ui::widgets::{self, icon};
use ui::{figures, theme};

/// Of the student, the points, the check and the steps.
const WIDTHS: [f32; 4] = [160.0, 72.0, 136.0, 58.0];
const PHONE_WIDTHS: [f32; 4] = [116.0, 66.0, 146.0, 58.0];
const LEAST_ANSWER_WIDTH: f32 = 92.0;

/// It gives the file whose row was clicked. `pointed_at` is the row that the pointer is on.
pub fn show(
    ui: &mut Ui,
    Desk { book, pooled, order, .. }: &Desk,
    pointed_at: &mut Option<usize>,
) -> Option<HandInFile> {
    let (colours, class) = (theme::colours(), &book.class);
    crate::parts::row(ui, |ui| {
        ui.add(
            egui::Label::new(RichText::new(&class.lesson.script.title).font(theme::bold(15.0))).truncate(),
        );
        ui.add(egui::Label::new(RichText::new(pooled.caption()).color(colours.muted)).truncate());
    });
    let (ink, picked) = (figures::ink(colours.backdrop, 12.0), pointed_at.take());
    if ui.available_height() > 200.0 {
        let size = vec2(ui.available_width(), (ui.available_height() * 0.32).max(110.0));
        figures::show(ui, size, |figure, area| pooled.draw(figure, area, &ink, picked));
    }
    let (questions, mut clicked) = (book.questions(), None);
    let first = if theme::is_a_phone() { PHONE_WIDTHS } else { WIDTHS };
    let spare = (ui.available_width() - 14.0 - first.iter().sum::<f32>()) / questions.len().max(1) as f32;
    let widths: Vec<f32> =
        first.into_iter().chain(questions.iter().map(|_| spare.max(LEAST_ANSWER_WIDTH))).collect();
    widgets::scrolled(ui, "marks", egui::ScrollArea::both().auto_shrink(false), |area, ui| {
        area.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let headings = ["Student", "Points", "Check", "Steps"]
                .into_iter()
                .chain(questions.iter().map(|own| &*own.id));
            let rect = ui
                .allocate_space(vec2(
                    widths.iter().sum(),
                    if theme::is_upright() { theme::control_height() } else { 24.0 },
                ))
                .1;
            paint_cells(ui, rect, &widths, headings.map(|heading| (heading.to_owned(), colours.muted)));
            for person in book.missing() {
                let (rect, response) = ui.allocate_exact_size(rect.size(), Sense::hover());
                let name = format!("{} is missing", person.label);
                response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &name));
                let cells =
                    [person.label.clone(), String::new(), widgets::caption(icon::MINUS_CIRCLE, "Missing")];
                paint_cells(ui, rect, &widths, cells.map(|cell| (cell, colours.mark)));
            }
            for (line, &place) in order.iter().enumerate() {
                let row = &class.rows[place];
                let (rect, response) = ui.allocate_exact_size(rect.size(), Sense::click());
                let is_lit = response.hovered() || response.has_focus();
                if ui.is_rect_visible(rect) {
                    let stripe = if line % 2 == 0 { colours.stripe } else { Color32::TRANSPARENT };
                    ui.painter().rect_filled(rect, 4, if is_lit { colours.hovered } else { stripe });
                    paint_cells(ui, rect, &widths, cells(book, place));
                }
                let column = response
                    .hover_pos()
                    .and_then(|at| column_at(&widths, at.x - rect.left())?.checked_sub(WIDTHS.len()));
                let tip = match column {
                    _ if !is_lit => String::new(),
                    Some(column) => about_answer(questions[column], &row.answers[column]),
                    None => [book.doubts(place), vec![format!("Open {}", row.hand_in.source.name)]]
                        .concat()
                        .join("\n"),
                };
                if widgets::named(response, &format!("Run of {}", book.name_of(place)), &tip).clicked() {
                    clicked = Some(row.hand_in.source.clone());
                }
                if is_lit {
                    *pointed_at = Some(place);
                }
            }
        })
    });
    if *pointed_at != picked {
        ui.request_repaint();
    }
    clicked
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

fn cells(book: &Markbook, place: usize) -> Vec<(String, Color32)> {
    let (colours, row, grade) = (theme::colours(), &book.class.rows[place], &book.grades[place]);
    let doubt = match (&row.hand_in.verdict, row.lesson) {
        (Verdict::Unreadable(_), _) => Some("Unreadable"),
        (Verdict::Differs(_), _) => Some("Replay differs"),
        (_, Match::None) => Some("No lesson"),
        (_, Match::OtherLesson) => Some("Other lesson"),
        (_, Match::OtherWorld) => Some("Other world"),
        (_, Match::OtherSeed) => Some("Other seed"),
        (_, Match::Same) if row.has_twin => Some("Same as another"),
        (_, Match::Same) if book.has_another_file(place) => Some("Handed in twice"),
        (_, Match::Same) => None,
    };
    let doubt = doubt.or((book.list.is_some() && grade.person.is_none()).then_some("Whose is it?"));
    let points = grade.points().filter(|_| book.out_of() > Points::ZERO);
    let own = [
        (book.name_of(place).to_owned(), colours.text),
        (points.map(|points| format!("{points} / {}", book.out_of())).unwrap_or_default(), colours.text),
        match (doubt, grade.unmarked()) {
            _ if grade.standing == Standing::SetAside => ("Set aside".to_owned(), colours.muted),
            (Some(doubt), _) => (widgets::caption(icon::WARNING, doubt), colours.mark),
            (None, 0) => ("Fine".to_owned(), colours.muted),
            (None, some) => (widgets::caption(icon::QUESTION, &format!("{some} to mark")), colours.accent),
        },
        (row.steps().map(engine::words::grouped).unwrap_or_default(), colours.muted),
    ];
    let answer =
        |((Answer { text, .. }, Graded { points, .. }), question): ((&Answer, &Graded), &Question)| {
            match *points {
                _ if !grade.counts() || book.worth(question) == Points::ZERO => (text.clone(), colours.text),
                None => (widgets::caption(icon::QUESTION, text), colours.accent),
                Some(Points::ZERO) => (widgets::caption(icon::X, text), colours.danger),
                Some(points) if points == book.worth(question) => {
                    (widgets::caption(icon::CHECK, text), colours.success)
                }
                Some(points) => (widgets::caption(&format!("({points})"), text), colours.text),
            }
        };
    own.into_iter().chain(row.answers.iter().zip(&grade.answers).zip(book.questions()).map(answer)).collect()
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
