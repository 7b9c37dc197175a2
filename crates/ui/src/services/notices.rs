//! Short messages that float under the top bar.

use super::Export;
use crate::host::{Job, Moment};
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Align2, RichText, Ui, vec2};
use std::ops::ControlFlow;
use std::task::Poll;
use std::time::Duration;

const PASSING: Duration = Duration::from_secs(4);
/// What needs reading stays long enough to read twice, unless the pointer holds it.
const LINGERING: Duration = Duration::from_secs(12);
const WIDEST_WORDS: f32 = 480.0;
/// Beyond so many, the oldest gives way.
const MOST: usize = 3;

/// What kind of thing a notice says.
pub enum Mood {
    Done,
    Remark,
    Failure,
    /// Our own failure. It stays, with the offer of this save.
    Fault(Export),
}

/// One message, until its time is up.
struct Notice {
    sentence: String,
    mood: Mood,
    until: Moment,
    is_announced: bool,
}

/// A question that stands for as long as it is asked in each frame.
struct Offer {
    sentence: String,
    button: &'static str,
}

/// The latest messages, oldest first, and what this frame is waiting for.
#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    waits: Vec<String>,
    /// The wait whose Cancel was pressed in the last frame.
    cancelled: Option<String>,
    /// The pass until which they are lifted above a dialog that comes back to the top just as there is news.
    lifted_until: u64,
    offer: Option<Offer>,
    was_offering: bool,
    /// Whether the last frame's offer was taken up, if it was answered.
    answer: Option<bool>,
}

impl Notices {
    /// Any news takes the place of the last success or failure. Remarks and faults stay beside it.
    pub fn post(&mut self, sentence: String, mood: Mood, now: Moment) {
        let until = match mood {
            Mood::Done => now + PASSING,
            Mood::Remark | Mood::Failure => now + LINGERING,
            Mood::Fault(_) => Moment::MAX,
        };
        let is_outcome = |mood: &Mood| matches!(mood, Mood::Done | Mood::Failure);
        self.shown.retain(|old| old.sentence != sentence && !(is_outcome(&old.mood) && is_outcome(&mood)));
        self.shown.push(Notice { sentence, mood, until, is_announced: false });
        if self.shown.len() > MOST {
            let oldest = self.shown.iter().position(|old| !matches!(old.mood, Mood::Fault(_)));
            self.shown.remove(oldest.unwrap_or(0));
        }
    }

    pub fn wait(&mut self, sentence: String) -> ControlFlow<()> {
        if self.cancelled.take_if(|cancelled| *cancelled == sentence).is_some() {
            return ControlFlow::Break(());
        }
        self.waits.push(sentence);
        ControlFlow::Continue(())
    }

    pub fn offer(&mut self, sentence: String, button: &'static str) -> Poll<bool> {
        self.offer = self.answer.is_none().then_some(Offer { sentence, button });
        self.answer.take().map_or(Poll::Pending, Poll::Ready)
    }

    /// A failure that has yet to be drawn stays, such as that of the first of several files.
    pub fn clear_failures(&mut self) {
        self.shown.retain(|notice| !(matches!(notice.mood, Mood::Failure) && notice.is_announced));
    }

    pub fn clear(&mut self) {
        self.shown.retain(|notice| matches!(notice.mood, Mood::Fault(_)) || !notice.is_announced);
    }

    /// `under_way` describes a file that is being written. It returns a save that the user has accepted.
    pub fn ui<T>(
        &mut self,
        ctx: &egui::Context,
        now: Moment,
        under_way: Option<(String, &Job<T>)>,
    ) -> Option<Export> {
        self.shown.retain(|notice| notice.until > now);
        self.cancelled.take_if(|cancelled| !self.waits.contains(cancelled));
        let offer = self.offer.take();
        let was_offering = std::mem::replace(&mut self.was_offering, offer.is_some());
        if self.shown.is_empty() && self.waits.is_empty() && under_way.is_none() && offer.is_none() {
            return None;
        }
        let size =
            ctx.memory(|memory| memory.area_rect("notices")).map_or(vec2(560.0, 40.0), |last| last.size());
        let usual = Align2::CENTER_TOP.anchor_size(ctx.content_rect().center_top() + vec2(0.0, 54.0), size);
        let area = egui::Area::new("notices".into())
            .sense(egui::Sense::CLICK)
            .order(egui::Order::Foreground)
            .anchor(Align2::CENTER_TOP, vec2(0.0, crate::clearance::clear_top(ctx, usual)));
        if self.shown.iter().any(|notice| !notice.is_announced) {
            self.lifted_until = ctx.cumulative_pass_nr() + 3;
        }
        if ctx.cumulative_pass_nr() < self.lifted_until {
            ctx.move_to_top(area.layer());
            ctx.request_repaint();
        }
        let accepted = area.show(ctx, |ui| {
            ui.set_max_width(560.0_f32.min(ctx.content_rect().width() - 16.0));
            if let Some((sentence, job)) = under_way
                && wait(ui, &sentence, job.share(), job.share().map(|_| "Stop, and write nothing"))
            {
                job.cancel();
            }
            for sentence in self.waits.drain(..) {
                if wait(ui, &sentence, None, Some("Give it up, and keep things as they are")) {
                    self.cancelled = Some(sentence);
                }
            }
            self.answer = offer.and_then(|offer| offer.ui(ui, was_offering));
            self.shown.iter_mut().filter_map(|notice| notice.ui(ui, now)).last()
        });
        accepted.inner
    }
}

impl Offer {
    fn ui(&self, ui: &mut Ui, is_announced: bool) -> Option<bool> {
        if !is_announced {
            widgets::announce(ui, &self.sentence);
        }
        let answer = card(ui, icon::CLOCK_COUNTER_CLOCKWISE, theme::colours().mark, &self.sentence, |ui| {
            let is_accepted =
                widgets::primary_button(ui, "", self.button, "Open it as it was left").clicked();
            let is_declined = widgets::quiet_button(ui, false, icon::X, "Not now", "It stays under Resume");
            is_accepted.then_some(true).or(is_declined.clicked().then_some(false))
        });
        answer.inspect(|_| ui.request_repaint())
    }
}

impl Notice {
    fn ui(&mut self, ui: &mut Ui, now: Moment) -> Option<Export> {
        if !std::mem::replace(&mut self.is_announced, true) {
            widgets::announce(ui, &self.sentence);
        }
        let (mark, colour) = match self.mood {
            Mood::Done => (icon::CHECK, theme::colours().success),
            Mood::Remark => (icon::INFO, theme::colours().mark),
            Mood::Failure | Mood::Fault(_) => (icon::WARNING, theme::colours().danger),
        };
        let (is_accepted, is_dismissed) = card(ui, mark, colour, &self.sentence, |ui| {
            let tip = "Save the run as it was before the fault";
            let is_accepted = matches!(self.mood, Mood::Fault(_))
                && widgets::primary_button(ui, icon::FLOPPY_DISK, "Save it", tip).clicked();
            (is_accepted, widgets::quiet_button(ui, false, icon::X, "Dismiss", "Dismiss").clicked())
        });
        if is_accepted || is_dismissed {
            self.until = now;
        } else if ui.ui_contains_pointer() && ui.input(|input| input.pointer.is_moving()) {
            self.until = self.until.max(now + PASSING);
        }
        if self.until < Moment::MAX {
            ui.request_repaint_after(self.until.saturating_sub(now));
        }
        match is_accepted.then(|| std::mem::replace(&mut self.mood, Mood::Failure)) {
            Some(Mood::Fault(save)) => Some(save),
            _ => None,
        }
    }
}

/// Work in the background, with a Cancel if there is a tip for one. It tells whether that was pressed.
fn wait(ui: &mut Ui, sentence: &str, share: Option<f32>, cancel_tip: Option<&str>) -> bool {
    card(ui, icon::HOURGLASS, theme::colours().mark, sentence, |ui| {
        match share {
            Some(share) => ui.add(egui::ProgressBar::new(share).desired_width(90.0).desired_height(6.0)),
            None => ui.add(egui::Spinner::new().color(theme::colours().mark)),
        };
        cancel_tip.is_some_and(|tip| widgets::button(ui, "", "Cancel", tip).clicked())
    })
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
        // One small button stays beside the words. On a phone, any more go below them.
        let widest = ui.available_size_before_wrap().x - widgets::quiet_side() - 12.0;
        let (font, colour) = (theme::regular(13.5), theme::colours().text);
        ui.label(ui.painter().layout(sentence.to_owned(), font, colour, widest.min(WIDEST_WORDS)));
        after(ui)
    };
    frame
        .show(ui, |ui| if theme::is_upright() { ui.horizontal_wrapped(row) } else { ui.horizontal(row) })
        .inner
        .inner
}
