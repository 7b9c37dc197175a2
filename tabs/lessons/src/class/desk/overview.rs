//! How the class did on each question, and its commonest wrong answers.

use super::{Desk, View};
use crate::parts;
use egui::{RichText, Sense, Ui, vec2};
use engine::words::quoted;
use lesson::markbook::Tally;
use lesson::{Points, Question};
use ui::theme;
use ui::widgets;

const COMMONEST: usize = 3;

impl Desk {
    pub fn overview(&mut self, ui: &mut Ui) {
        let class = self.book.class.clone();
        let questions: Vec<_> = class.lesson.script.questions().collect();
        let tallies = self
            .tallies
            .get_or_insert_with(|| (0..questions.len()).map(|place| self.book.tally(place)).collect());
        let mut all: Vec<_> = tallies.iter().cloned().enumerate().collect();
        // The hardest come first, and last those that earn nothing.
        let earns = |place: usize| self.book.worth(questions[place]) > Points::ZERO;
        all.sort_by_key(|(place, tally)| (!earns(*place), std::cmp::Reverse(2 * tally.none + tally.part)));
        let mut chosen = None;
        parts::stage(ui, |ui| {
            widgets::note(ui, "The questions on which most was lost come first.");
            widgets::scrolling(ui, "overview", |ui| {
                for (place, tally) in &all {
                    let is_chosen = parts::card(ui, |ui| line(ui, questions[*place], tally, earns(*place)));
                    chosen = chosen.or(is_chosen.then_some(*place));
                }
            });
        });
        if let Some(place) = chosen {
            self.show(View::ByQuestion);
            self.open(place);
        }
    }
}

/// It tells whether the question's answers are wanted.
fn line(ui: &mut Ui, question: &Question, tally: &Tally, earns: bool) -> bool {
    let colours = theme::colours();
    let shares = [
        (tally.full, "right", colours.success),
        (tally.part, "partly", colours.accent),
        (tally.none, "wrong", colours.danger),
        (tally.unmarked, "to mark", colours.muted),
    ];
    let wrap = if theme::is_upright() { egui::TextWrapMode::Wrap } else { egui::TextWrapMode::Truncate };
    parts::row(ui, |ui| {
        let (name, tip) = (format!("Answers to {}", question.id), "See every answer");
        let button = widgets::fixed(ui, 130.0, |ui| ui.add(egui::Button::new(&question.id).truncate()));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            ui.add(egui::Label::new(parts::unstarred(&question.ask)).wrap_mode(wrap));
            let layout = egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(theme::is_upright());
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 16.0), layout, |ui| {
                if earns {
                    let (mut rest, _) = ui.allocate_exact_size(vec2(150.0, 10.0), Sense::hover());
                    let each = rest.width() / shares.iter().map(|share| share.0).sum::<usize>().max(1) as f32;
                    for (count, word, colour) in shares.into_iter().filter(|share| share.0 > 0) {
                        let (own, after) = rest.split_left_right_at_x(rest.left() + each * count as f32);
                        ui.painter().rect_filled(own.shrink2(vec2(0.5, 0.0)), 2, colour);
                        let words = RichText::new(format!("{count} {word}")).font(theme::regular(12.5));
                        ui.add(egui::Label::new(words.color(colour)).extend());
                        rest = after;
                    }
                }
                let said = |(text, count): &(String, usize)| match text.is_empty() {
                    true => format!("blank ({count})"),
                    false => format!("{} ({count})", quoted(text)),
                };
                let common: Vec<_> = tally.commonest.iter().take(COMMONEST).map(said).collect();
                if !common.is_empty() {
                    if earns && theme::is_upright() {
                        ui.end_row();
                    }
                    let words = format!(
                        "{}: {}",
                        if earns { "Commonest wrong" } else { "No points. Commonest" },
                        common.join(", ")
                    );
                    ui.add(
                        egui::Label::new(
                            RichText::new(words).font(theme::regular(12.5)).color(colours.muted),
                        )
                        .wrap_mode(wrap),
                    );
                }
            });
        });
        widgets::named(button, &name, tip).clicked()
    })
}
