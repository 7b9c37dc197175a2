//! The panels beside the cards: the list to choose from, and a question's comments with the keys.

use super::keys::FOR_COMMENTS;
use super::{Act, Desk, Field};
use egui::{Align2, AtomExt, Color32, RichText, Sense, Ui, vec2};
use lesson::markbook::CommentId;
use ui::theme;
use ui::widgets::{self, icon};

const KEYS: [(&str, &str); 7] = [
    ("0–9", "Give points, and move on"),
    ("C", "Write a comment"),
    ("Q W E…", "Use a comment again"),
    ("A", "Accept this answer"),
    ("N", "Next to mark"),
    ("Arrows", "Move about"),
    ("Ctrl+Z", "Undo"),
];

impl Desk {
    /// An upright window has no room for it, and lists the comments on the card that is in hand.
    pub(super) fn comments_panel(&mut self, ui: &mut Ui, acts: &mut Vec<Act>) {
        if theme::is_upright() {
            return ui.skip_ahead_auto_ids(1);
        }
        let width = (ui.content_rect().width() * 0.22).clamp(170.0, 300.0);
        let panel = egui::Panel::right("comments").frame(theme::panel()).resizable(false).exact_size(width);
        panel.show(ui, |ui| {
            ui::regions::start(ui);
            if ui.available_height() > 400.0 {
                crate::parts::footer(ui, keys);
            }
            widgets::section(ui, "Comments");
            widgets::scrolling(ui, "comments", |ui| {
                if self.comments(ui, acts) == 0 {
                    widgets::note(
                        ui,
                        "Those that you write on this question wait here, to be used again with one key.",
                    );
                }
            });
        });
    }

    /// A button for each comment on this question. It tells how many there are.
    pub(super) fn comments(&mut self, ui: &mut Ui, acts: &mut Vec<Act>) -> usize {
        let Some(question) = self.book.questions().get(self.cursor.question).copied() else { return 0 };
        let all = self.book.marks().comments_on(&question.id).into_iter();
        let all: Vec<_> = all.map(|(id, text)| (id, text.to_owned())).collect();
        for (place, (id, text)) in all.iter().enumerate() {
            let key = FOR_COMMENTS.get(place..=place).filter(|_| !theme::is_upright());
            self.comment(ui, *id, text, key.unwrap_or(""), acts);
        }
        all.len()
    }

    fn comment(&mut self, ui: &mut Ui, id: CommentId, text: &str, key: &str, acts: &mut Vec<Act>) {
        if self.typing.as_ref().is_some_and(|typing| typing.field == Field::Rewording(id)) {
            self.field(ui, "Reworded comment", "With no words, it is removed", acts);
            return widgets::note(ui, "This changes it for all who have it.");
        }
        let in_hand = self.in_hand();
        let is_on = in_hand.as_ref().is_some_and(|card| card.pile.graded.comment == Some(id));
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let size = vec2(ui.available_width() - widgets::quiet_side() - 2.0, theme::control_height());
            let key = RichText::new(key).font(theme::bold(12.0)).color(theme::colours().accent);
            let button =
                egui::Button::new((key, text.atom_shrink(true), egui::Atom::grow())).selected(is_on).wrap();
            let add = |ui: &mut Ui| ui.add_enabled(in_hand.is_some(), button.min_size(size));
            let button =
                ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), add).inner;
            let tip = if is_on { "Take it off this answer" } else { "Put it on this answer" };
            acts.extend(
                widgets::named(button, &format!("Comment: {text}"), tip)
                    .clicked()
                    .then_some(Act::Comment(id)),
            );
            let (name, tip) = (format!("Reword: {text}"), "Change it for all who have it");
            if widgets::quiet_button(ui, false, icon::PENCIL_SIMPLE, &name, tip).clicked() {
                acts.extend(
                    in_hand
                        .is_none()
                        .then_some(Act::Move(0))
                        .into_iter()
                        .chain([Act::Type(Field::Rewording(id))]),
                );
            }
        });
    }
}

fn keys(ui: &mut Ui) {
    ui.spacing_mut().interact_size.y = 14.0;
    egui::Grid::new("keys").spacing([10.0, 2.0]).show(ui, |ui| {
        for (key, what) in KEYS {
            ui.label(RichText::new(key).font(theme::bold(12.0)));
            ui.label(RichText::new(what).font(theme::regular(12.0)).color(theme::colours().muted));
            ui.end_row();
        }
    });
}

/// A line of the list at the left.
pub struct Entry {
    pub name: String,
    pub tip: String,
    /// How it stands, at its right-hand end.
    pub state: (String, Color32),
}

/// The questions or the students, where there is room. It gives the place of the one that was clicked.
pub fn list(
    ui: &mut Ui,
    what: &str,
    count: usize,
    chosen: usize,
    entry: impl Fn(usize) -> Entry,
) -> Option<usize> {
    if widgets::is_cramped(ui) {
        ui.skip_ahead_auto_ids(1);
        return None;
    }
    let panel = egui::Panel::left("desk list").frame(theme::panel()).resizable(false).exact_size(212.0);
    let mut clicked = None;
    panel.show(ui, |ui| {
        ui::regions::start(ui);
        let was = ui
            .data_mut(|data| std::mem::replace(data.get_temp_mut_or(ui.id().with(what), usize::MAX), chosen));
        widgets::scrolling(ui, what, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for place in 0..count {
                let (rect, response) = ui
                    .allocate_exact_size(vec2(ui.available_width(), theme::control_height()), Sense::click());
                if place == chosen && was != chosen {
                    ui.scroll_to_rect(rect, None);
                }
                let (Entry { name, tip, state: (state, colour) }, colours) = (entry(place), theme::colours());
                if place == chosen || response.hovered() || response.has_focus() {
                    widgets::highlight(
                        ui,
                        &response,
                        6,
                        if place == chosen { colours.accent_dim } else { colours.hovered },
                    );
                }
                if ui.is_rect_visible(rect) {
                    let (painter, rect) = (ui.painter(), rect.shrink2(vec2(6.0, 0.0)));
                    let state = painter.text(
                        rect.right_center(),
                        Align2::RIGHT_CENTER,
                        state,
                        theme::regular(12.0),
                        colour,
                    );
                    let room = rect.width() - state.width() - 6.0;
                    let name =
                        widgets::one_line(painter, name.clone(), theme::regular(13.5), colours.text, room);
                    painter.galley(rect.left_center() - vec2(0.0, name.size().y / 2.0), name, colours.text);
                }
                if widgets::named(response, &format!("Mark {name}"), &tip).clicked() {
                    clicked = Some(place);
                }
            }
        });
    });
    clicked
}

/// The buttons that turn to the one before and the one after.
pub fn turners(ui: &mut Ui, noun: &str, acts: &mut Vec<Act>) {
    for (mark, word, by) in [(icon::CARET_LEFT, "Previous", -1), (icon::CARET_RIGHT, "Next", 1)] {
        let name = format!("{word} {noun}");
        acts.extend(widgets::icon_button(ui, mark, &name, &name).clicked().then_some(Act::Turn(by)));
    }
}
