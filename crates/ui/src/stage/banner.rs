//! The banner that tells of a species that died out, and offers a way back.

use super::top_card;
use crate::session::Session;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Rect, RichText, Ui};
use engine::World;
use engine::run::{Run, Step};
use engine::series::figure;
use engine::words::grouped;

/// The way back leads to a species' best step among so many before its end.
const DECLINE_STEPS: u64 = 300;
const WIDTH: f32 = 380.0;

/// When a species died out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The first step with none left.
    pub step: Step,
    /// Where its last decline began. None if it went before the first step.
    pub before: Option<Step>,
}

impl Loss {
    /// The end of the population in `column`, if it has none now. It must have had some: at a recorded
    /// step, or `at_first`, which the record misses if they were removed before the first step.
    pub fn of<W: World>(run: &Run<W>, column: usize, at_first: bool) -> Option<Self> {
        if figure(run.world().figures().as_ref(), column) > 0 {
            return None;
        }
        let series = &run.branch().series;
        let Some(step) = series.empty_since(column, Step(0)..=run.step()) else {
            return at_first.then_some(Self { step: Step(0), before: None });
        };
        let decline =
            Step(step.0.saturating_sub(DECLINE_STEPS)).max(run.earliest())..=Step(step.0.saturating_sub(1));
        let best = series.rows(decline).min_by_key(|(_, row)| std::cmp::Reverse(figure(row, column)));
        Some(Self { step, before: best.map(|(step, _)| step) })
    }
}

/// It remembers the news that was dismissed, and stays away until there is other news.
#[derive(Default)]
pub struct Banner {
    dismissed: Option<(u64, Loss)>,
}

impl Banner {
    /// Shows `[title, cause]` at the top of `view`, under the premise. Its buttons are the way back, and
    /// any of the scene's own from `more`.
    pub fn show<W: World>(
        &mut self,
        ctx: &egui::Context,
        view: Rect,
        session: &mut Session<W>,
        (loss, [title, cause]): (Loss, [&str; 2]),
        more: impl FnOnce(&mut Ui, &mut Session<W>),
    ) {
        // A lesson may have meant the loss, and has its own next step.
        if crate::focus::get(ctx).is_some() {
            return;
        }
        let news = Some((session.generation(), loss));
        if self.dismissed == news {
            return;
        }
        let (width, colours) = (WIDTH.min(view.width() - 60.0).max(120.0), theme::colours());
        let frame = theme::overlay().fill(colours.panel).stroke((1.0, colours.danger)).inner_margin(12);
        top_card(ctx, &format!("{} banner", W::NAME), (view, width), frame, |ui| {
            ui.set_width(width);
            let dismiss = ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(width - 26.0);
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(egui::Label::new(RichText::new(title).font(theme::bold(16.0))).wrap());
                    ui.add(egui::Label::new(RichText::new(cause).color(colours.muted)).wrap());
                });
                widgets::quiet_button(ui, false, icon::X, "Dismiss the banner", "Go on without them")
            });
            if dismiss.inner.clicked() {
                self.dismissed = news;
            }
            ui.horizontal_wrapped(|ui| {
                way_back(ui, session, loss);
                more(ui, session);
            });
        });
    }
}

/// Undo if the user's last change was made at the fatal step, and otherwise a rewind.
fn way_back<W: World>(ui: &mut Ui, session: &mut Session<W>, loss: Loss) {
    let last = session.run().undoable().last().filter(|entry| entry.step == loss.step);
    if let Some(tip) = last.map(|entry| format!("Take back: {}", entry.phrase())) {
        if widgets::primary_button(ui, icon::ARROW_U_UP_LEFT, "Undo that", &tip).clicked() {
            session.undo();
        }
    } else if let Some(step) = loss.before {
        let text = format!("Go back to step {}", grouped(step.0));
        let tip = "Rewind to before their last decline. Change something there, and the future changes too.";
        if widgets::primary_button(ui, icon::CLOCK_COUNTER_CLOCKWISE, &text, tip).clicked() {
            session.seek(step);
        }
    }
}
