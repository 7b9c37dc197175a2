//! One card: an answer, what it has earned, and while it is in hand, the means to mark it.

use super::{Act, Card, Desk, Field, View};
use crate::parts;
use egui::{Align2, Key, RichText, Sense, Ui, vec2};
use engine::words::counted;
use lesson::markbook::{LONGEST_COMMENT, Pile, Section};
use lesson::{Mark, Points};
use ui::theme;
use ui::widgets::{self, icon};

const BADGE_WIDTH: f32 = 58.0;
/// More points than this are typed.
const MOST_BUTTONS: u16 = 6;

impl Desk {
    /// All the cards, with what `after` adds below them.
    pub(super) fn cards_ui(
        &mut self,
        ui: &mut Ui,
        acts: &mut Vec<Act>,
        after: impl FnOnce(&mut Self, &mut Ui),
    ) {
        let (cards, in_hand) = (self.cards.clone(), self.place_in_hand());
        let on_show = if self.view == View::ByStudent { self.cursor.row } else { self.cursor.question };
        widgets::scrolling(ui, &format!("answers {}", on_show + 1), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for (place, card) in cards.iter().enumerate() {
                let section = card.pile.section;
                if self.view == View::ByQuestion && (place == 0 || cards[place - 1].pile.section != section) {
                    widgets::section(ui, title(section));
                }
                self.card(ui, card, in_hand == Some(place), acts);
            }
            after(self, ui);
        });
    }

    fn card(&mut self, ui: &mut Ui, card: &Card, is_in_hand: bool, acts: &mut Vec<Act>) {
        let (colours, row, question) = (theme::colours(), card.pile.rows[0], card.question);
        let frame = egui::Frame::new().corner_radius(8).inner_margin(egui::Margin::symmetric(8, 6));
        let frame = match is_in_hand {
            true => frame.fill(colours.panel).stroke((1.5, colours.accent)),
            false => frame.fill(colours.stripe).stroke((1.5, egui::Color32::TRANSPARENT)),
        };
        let area = egui::UiBuilder::new().id_salt((row, question)).sense(Sense::CLICK);
        let scope = ui.scope_builder(area, |ui| {
            ui.style_mut().interaction.selectable_labels = false;
            frame.show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.horizontal_top(|ui| {
                    self.badge(ui, card);
                    ui.vertical(|ui| {
                        self.words(ui, card);
                        if is_in_hand && !theme::is_upright() {
                            self.controls(ui, card, acts);
                        }
                    });
                });
                if is_in_hand && theme::is_upright() {
                    self.controls(ui, card, acts);
                    self.comments(ui, acts);
                }
            });
        });
        let name = format!("Answer: {}", card.pile.text);
        scope.response.widget_info(|| {
            egui::WidgetInfo::selected(egui::WidgetType::RadioButton, true, is_in_hand, &name)
        });
        if scope.response.clicked() && !is_in_hand {
            acts.push(Act::Take { row, question });
        }
        if is_in_hand && std::mem::take(&mut self.has_moved) {
            let with_the_next = scope.response.rect.expand2(vec2(0.0, 44.0));
            ui.scroll_to_rect_animation(with_the_next, None, egui::style::ScrollAnimation::none());
            widgets::announce(ui.ctx(), &name);
        }
    }

    fn badge(&self, ui: &mut Ui, card: &Card) {
        let (colours, worth) = (theme::colours(), self.worth_of(card.question));
        let (words, colour) = match card.pile.graded.points {
            _ if worth == Points::ZERO => ("–".to_owned(), colours.muted),
            None => (format!("? / {worth}"), colours.accent),
            Some(Points::ZERO) => (format!("0 / {worth}"), colours.danger),
            Some(points) => {
                (format!("{points} / {worth}"), if points == worth { colours.success } else { colours.text })
            }
        };
        let (rect, response) = ui.allocate_exact_size(vec2(BADGE_WIDTH, 22.0), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Label, true, &words));
        ui.painter().rect_filled(rect, 6, colours.backdrop);
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, words, theme::bold(13.0), colour);
    }

    fn words(&self, ui: &mut Ui, Card { question, pile }: &Card) {
        let (colours, book, Pile { rows, graded, text, .. }) = (theme::colours(), &self.book, pile);
        let (asked, answer) = (book.questions()[*question], &book.class.rows[rows[0]].answers[*question]);
        ui.spacing_mut().item_spacing.y = 2.0;
        if self.view == View::ByStudent {
            widgets::note(ui, parts::unstarred(&asked.ask));
        }
        let text = if text.is_empty() {
            RichText::new("No answer").color(colours.muted)
        } else {
            RichText::new(text)
        };
        ui.add(egui::Label::new(text.size(15.0)).wrap());
        let names = || rows.iter().take(12).map(|&row| book.name_of(row)).collect::<Vec<_>>().join(", ");
        let who = match (self.view, rows.len(), self.hides_names) {
            (View::ByStudent, ..) | (_, 1, true) => None,
            (_, 1, false) => Some(names()),
            (_, many, true) => Some(counted(many as u64, "student")),
            (_, many, false) => Some(format!("{}: {}", counted(many as u64, "student"), names())),
        };
        let is_one_answer =
            rows.iter().all(|&row| book.class.rows[row].answers[*question].expected == answer.expected);
        let shows_it = pile.section != Section::Right
            && (self.view == View::ByStudent || parts::is_about_the_run(asked));
        let expected = answer
            .expected
            .as_ref()
            .filter(|_| is_one_answer && shows_it)
            .map(|right| format!("Expected {right}"));
        let accepted = graded.is_accepted.then(|| "Accepted".to_owned());
        let details: Vec<String> = [accepted, expected, who].into_iter().flatten().collect();
        if !details.is_empty() {
            ui.add(
                egui::Label::new(
                    RichText::new(details.join("  ·  ")).font(theme::regular(12.0)).color(colours.muted),
                )
                .truncate(),
            );
        }
        if let Some(doubt) = answer.mark.and_then(Mark::doubt).filter(|_| !graded.is_by_hand) {
            widgets::small_print(ui, format!("It {doubt}."), colours.mark);
        }
        if let Some(id) = graded.comment {
            let comment = widgets::caption(icon::CHAT_TEXT, book.marks().comment(id));
            ui.add(egui::Label::new(RichText::new(comment).color(colours.accent)).wrap());
        }
    }

    fn controls(&mut self, ui: &mut Ui, card: &Card, acts: &mut Vec<Act>) {
        ui.add_space(3.0);
        match self.typing.as_ref().map(|typing| typing.field) {
            Some(Field::Points) => self.field(ui, "Points", "Points, such as 1.5. Enter gives them.", acts),
            Some(Field::Comment) => {
                self.field(ui, "Comment", "A comment. Enter keeps it, and Esc does not.", acts)
            }
            _ => _ = ui.horizontal_wrapped(|ui| self.buttons(ui, card, acts)),
        }
        self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    fn buttons(&self, ui: &mut Ui, card: &Card, acts: &mut Vec<Act>) {
        let (worth, Pile { graded, section, .. }) = (self.worth_of(card.question), &card.pile);
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        if worth > Points::ZERO {
            let whole = (0..MOST_BUTTONS).map(Points::whole).take_while(|&points| points < worth);
            for points in whole.chain([worth]) {
                let (name, key) = (
                    format!("Give {points}"),
                    if points == worth { "F".to_owned() } else { points.to_string() },
                );
                let tip =
                    format!("{name}, and move on (its digit{})", if key == "F" { ", or F" } else { "" });
                let button =
                    widgets::icon_toggle(ui, graded.points == Some(points), &points.to_string(), &name, &tip);
                acts.extend(button.clicked().then_some(Act::Give(Some(points))));
            }
            let other = widgets::icon_button(
                ui,
                icon::DOTS_THREE,
                "Other points",
                "Type the points, such as 1.5 (P)",
            );
            acts.extend(other.clicked().then_some(Act::Type(Field::Points)));
            ui.add_space(6.0);
        }
        let comment = widgets::button(ui, icon::CHAT_TEXT, "Comment", "Write a comment for this answer (C)");
        acts.extend(comment.clicked().then_some(Act::Type(Field::Comment)));
        if matches!(section, Section::NeedsLook | Section::Wrong) {
            let tip = "Full points for everyone who gave it, in late files too (A)";
            let accept = widgets::toggle(ui, graded.is_accepted, icon::CHECK, "Accept this answer", tip);
            acts.extend(accept.clicked().then_some(Act::Accept));
        }
        if graded.is_by_hand && !graded.is_accepted {
            let clear =
                widgets::icon_button(ui, icon::ERASER, "Clear the mark", "Take your own mark back (Delete)");
            acts.extend(clear.clicked().then_some(Act::Give(None)));
        }
    }

    /// The field that is open. Leaving it keeps what is in it.
    pub(super) fn field(&mut self, ui: &mut Ui, name: &str, hint: &str, acts: &mut Vec<Act>) {
        let Some(typing) = &mut self.typing else { return };
        let id = egui::Id::new("the desk's field");
        if std::mem::take(&mut typing.is_new) {
            // It would remember the last comment, for Undo and for its cursor.
            egui::text_edit::TextEditState::default().store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = egui::TextEdit::multiline(&mut typing.text).id(id).hint_text(hint).return_key(None);
        let field = field.desired_rows(1).desired_width(f32::INFINITY).char_limit(LONGEST_COMMENT);
        let response = ui.add(field.margin(egui::Margin::symmetric(6, 4)));
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, name));
        let [enters, escapes] = [Key::Enter, Key::Escape].map(|key| ui.input(|input| input.key_pressed(key)));
        if enters || escapes || !ui.memory(|memory| memory.has_focus(id)) {
            response.surrender_focus();
            acts.insert(0, Act::EndTyping { keeps: !escapes });
        }
    }

    /// Does what was clicked in this frame.
    pub(super) fn obey_all(&mut self, ui: &Ui, acts: Vec<Act>) {
        for act in acts {
            self.obey(act);
            ui.request_repaint();
        }
    }

    /// What stands in for the controls while no card is in hand.
    pub(super) fn way_on(&self, ui: &mut Ui, acts: &mut Vec<Act>) {
        if !self.cursor.is_done || self.cards.is_empty() {
            return;
        }
        ui.horizontal(|ui| match self.book.unmarked() {
            0 => {
                _ = ui.label(
                    RichText::new(widgets::caption(icon::CHECK_CIRCLE, "Every answer is marked."))
                        .color(theme::colours().success),
                )
            }
            some => {
                let next = widgets::primary_button(
                    ui,
                    icon::ARROW_RIGHT,
                    "Next to mark",
                    "Go to an answer that waits (N)",
                );
                acts.extend(next.clicked().then_some(Act::NextUnmarked));
                let key = if theme::is_upright() { "" } else { ". Press N." };
                widgets::muted(ui, format!("{} left{key}", counted(some as u64, "answer")));
            }
        });
    }
}

fn title(section: Section) -> &'static str {
    match section {
        Section::NeedsLook => "Needs a look",
        Section::Written => "Answers",
        Section::Wrong => "Marked wrong by the lesson",
        Section::Right => "Marked right by the lesson",
        Section::Blank => "Left blank",
    }
}
