//! Short messages that float under the top bar.

use crate::host::{Job, Moment};
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Align2, RichText, Ui, vec2};
use std::time::Duration;

const PASSING: Duration = Duration::from_secs(4);
/// A failure stays long enough to read twice, unless the pointer holds it.
const LINGERING: Duration = Duration::from_secs(12);

struct Notice {
    sentence: String,
    is_failure: bool,
    until: Moment,
}

/// The latest message, which replaces any before it.
#[derive(Default)]
pub struct Notices(Option<Notice>);

impl Notices {
    pub fn post(&mut self, sentence: String, is_failure: bool, now: Moment) {
        let until = now + if is_failure { LINGERING } else { PASSING };
        self.0 = Some(Notice { sentence, is_failure, until });
    }

    /// `under_way` describes work in the background.
    pub fn ui<T>(&mut self, ctx: &egui::Context, now: Moment, under_way: Option<(String, &Job<T>)>) {
        self.0.take_if(|notice| notice.until <= now);
        if self.0.is_none() && under_way.is_none() {
            return;
        }
        let area = egui::Area::new("notices".into())
            .sense(egui::Sense::CLICK)
            .order(egui::Order::Foreground)
            .anchor(Align2::CENTER_TOP, vec2(0.0, 54.0));
        area.show(ctx, |ui| {
            ui.set_max_width(560.0);
            if let Some((sentence, job)) = under_way {
                card(ui, icon::HOURGLASS, theme::colours().mark, &sentence, |ui| {
                    let Some(share) = job.share() else { return };
                    ui.add(egui::ProgressBar::new(share).desired_width(90.0).desired_height(6.0));
                    if widgets::button(ui, "", "Cancel", "Stop, and write nothing").clicked() {
                        job.cancel();
                    }
                });
            }
            let Some(notice) = &mut self.0 else { return };
            let (mark, colour) = if notice.is_failure {
                (icon::WARNING, theme::colours().danger)
            } else {
                (icon::CHECK, theme::colours().success)
            };
            let dismissed = card(ui, mark, colour, &notice.sentence, |ui| {
                widgets::quiet_button(ui, false, icon::X, "Dismiss", "Dismiss")
            });
            if dismissed.clicked() {
                notice.until = now;
            } else if ui.ui_contains_pointer() && ui.input(|input| input.pointer.is_moving()) {
                notice.until = notice.until.max(now + PASSING);
            }
            ctx.request_repaint_after(notice.until.saturating_sub(now));
        });
    }
}

fn card<T>(
    ui: &mut Ui,
    mark: &str,
    colour: egui::Color32,
    sentence: &str,
    after: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = theme::overlay().fill(theme::colours().raised).stroke((1.0, colour));
    let row = |ui: &mut Ui| {
        ui.label(RichText::new(mark).color(colour));
        ui.label(ui.painter().layout(
            sentence.to_owned(),
            theme::regular(13.5),
            theme::colours().text,
            480.0,
        ));
        after(ui)
    };
    frame.show(ui, |ui| ui.horizontal(row).inner).inner
}
