//! What the console would print about the meadow, in a dialog.

use egui::{RichText, ScrollArea, Ui};
use meadow::Meadow;
use ui::host::Job;
use ui::services::Services;
use ui::session::Session;
use ui::widgets::{self, icon};
use worlds::Scene;
use worlds::console::{Answer, Listener};

const LINE_HEIGHT: f32 = 16.0;

/// The answer to one question, as the meadow was when it was asked.
pub struct Printout {
    title: String,
    job: Job<Vec<String>>,
    lines: Option<Vec<String>>,
}

impl Printout {
    pub fn new(name: &str, question: &'static str, session: &Session<Meadow>) -> Self {
        let (meadow, mut listener) = (session.run().snapshot(), Listener::new(false, session.run().seed()));
        let print = move || match meadow.answer(&[question], &mut listener) {
            Ok(Some(Answer::Text(text))) => text.lines().map(str::to_owned).collect(),
            _ => Vec::new(),
        };
        Self {
            title: format!("{name}: step {}", session.run().step()),
            job: Job::once(&*session.host, print),
            lines: None,
        }
    }

    /// Shows it, and returns whether it stays open.
    pub fn ui(&mut self, ctx: &egui::Context, services: &mut Services) -> bool {
        self.lines = self.lines.take().or_else(|| self.job.take_outcome().map(Result::unwrap_or_default));
        let ((), is_closed) = widgets::dialog(ctx, &self.title, 1100.0, |ui| {
            let Some(lines) = &self.lines else {
                ui.spinner();
                return;
            };
            if widgets::button(ui, icon::COPY, "Copy", "Copy all of it as text").clicked() {
                ctx.copy_text(lines.join("\n"));
                services.tell("Copied.");
            }
            let height = ctx.content_rect().height() - 160.0;
            let area = ScrollArea::both().max_height(height).min_scrolled_height(height);
            (ui.spacing_mut().item_spacing.y, ui.style_mut().wrap_mode) =
                (0.0, Some(egui::TextWrapMode::Extend));
            let rows = |ui: &mut Ui, shown: std::ops::Range<usize>| {
                for line in &lines[shown] {
                    ui.label(RichText::new(line).monospace().line_height(Some(LINE_HEIGHT)));
                }
            };
            widgets::scrolled(ui, "printout", area, |area, ui| {
                area.show_rows(ui, LINE_HEIGHT, lines.len(), rows)
            });
        });
        !is_closed
    }
}
