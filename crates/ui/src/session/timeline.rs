//! The timeline: scrubbing, Step Back, Undo, and the choice of future.

use super::Session;
use super::transport::step_text;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Key, Rect, Response, RichText, Sense, Ui, pos2, vec2};
use engine::World;
use engine::run::{BranchId, Step};

/// How many futures get a button of their own here; the History page lists them all.
const MOST_BUTTONS: usize = 5;

impl<W: World> Session<W> {
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let undoes = match self.run().undoable().first() {
            _ if self.replaced.is_some() => Some("Bring back the world before this one (Ctrl+Z)".to_owned()),
            first => first.map(|entry| {
                format!("Go back to just before: {} at {} (Ctrl+Z)", entry.command, step_text(entry.step))
            }),
        };
        let tip = undoes.as_deref().unwrap_or("There is nothing to undo");
        if widgets::when(ui, undoes.is_some(), |ui| widgets::button(ui, icon::ARROW_U_UP_LEFT, "Undo", tip))
            .clicked()
        {
            self.undo();
        }
        let can_go_back = self.driver.heading_for() > self.run().earliest();
        if widgets::when(ui, can_go_back, |ui| {
            widgets::icon_button(ui, icon::SKIP_BACK, "Step Back", "Go back one step (,)")
        })
        .clicked()
        {
            self.step_back();
        }
        widgets::from_right(ui, |ui| {
            self.seed(ui);
            let text = match self.driver.skipping() {
                Some(skip) if skip.target.is_some() => {
                    RichText::new(format!("replay {:.0}%", skip.share * 100.0)).color(theme::colours().mark)
                }
                _ => RichText::new(step_text(self.run().step())).font(theme::bold(13.5)),
            };
            let width = if self.run().branch().end().0 < 100_000 { 84.0 } else { 124.0 };
            widgets::readout(ui, width, text);
            self.futures(ui);
            self.track(ui);
        });
    }

    pub(super) fn switch_to(&mut self, id: BranchId) {
        self.driver.set_running(false);
        self.driver.travel(|run| run.switch_to(id));
    }

    /// A button for each of the latest futures, from right to left.
    fn futures(&mut self, ui: &mut Ui) {
        let (ids, current): (Vec<BranchId>, _) =
            (self.run().branches().map(|branch| branch.id).collect(), self.run().branch().id);
        if ids.len() < 2 {
            return;
        }
        for (place, &id) in ids.iter().enumerate().rev() {
            let name = format!("Future {id}");
            let has_button = place == 0 || id == current || place + MOST_BUTTONS > ids.len();
            if has_button
                && widgets::icon_toggle(
                    ui,
                    id == current,
                    &id.to_string(),
                    &name,
                    &format!("Switch to future {id}"),
                )
                .clicked()
            {
                self.switch_to(id);
            }
        }
        widgets::muted(ui, "Future");
    }

    fn track(&mut self, ui: &mut Ui) {
        let (area, response) = ui.allocate_exact_size(
            vec2(ui.available_width().max(20.0), theme::CONTROL_HEIGHT),
            Sense::click_and_drag(),
        );
        let track = Rect::from_center_size(area.center(), vec2(area.width() - 16.0, 6.0));
        let furthest = self.run().branches().map(|branch| branch.end().0).max().unwrap_or(0).max(1) as f64;
        let step_at = |x: f32| {
            Step((f64::from((x - track.left()) / track.width()).clamp(0.0, 1.0) * furthest).round() as u64)
        };
        let pointed =
            response.interact_pointer_pos().map(|pointer| step_at(pointer.x).min(self.run().branch().end()));
        let wanted = pointed.or_else(|| self.keyed_step(&response));
        if let Some(step) =
            wanted.filter(|&step| step != self.driver.heading_for() || self.driver.is_running())
        {
            self.seek(step);
        }

        let x_of = |step: Step| track.left() + (step.0 as f64 / furthest).min(1.0) as f32 * track.width();
        let (painter, branch, now) = (ui.painter(), self.run().branch(), x_of(self.driver.heading_for()));
        painter.rect_filled(track, 3, theme::colours().backdrop);
        painter.rect_filled(track.with_max_x(x_of(branch.end())), 3, theme::colours().hovered);
        painter.rect_filled(track.with_max_x(now), 3, theme::colours().accent.gamma_multiply(0.55));
        let mut marks: Vec<f32> = branch.log.iter().map(|entry| x_of(entry.step).round()).collect();
        marks.dedup();
        for x in marks {
            painter.rect_filled(
                Rect::from_center_size(pos2(x, track.center().y), vec2(2.0, 14.0)),
                1,
                theme::colours().mark,
            );
        }
        let lit = response.hovered() || response.dragged() || response.has_focus();
        painter.circle(
            pos2(now, track.center().y),
            if lit { 8.0 } else { 7.0 },
            if lit { theme::colours().text } else { theme::colours().accent },
            (2.0, theme::colours().panel),
        );

        response.widget_info(|| egui::WidgetInfo::slider(true, self.run().step().0 as f64, "Timeline"));
        if let Some(pointer) = response.hover_pos() {
            let step = step_text(step_at(pointer.x).min(branch.end()));
            response.on_hover_text_at_pointer(format!(
                "Go to {step}. Changing anything in the past starts another future."
            ));
        }
    }

    /// Where the arrows, Home and End send the timeline while it has the focus.
    fn keyed_step(&self, response: &Response) -> Option<Step> {
        if !response.has_focus() {
            return None;
        }
        let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        let (now, end) = (self.driver.heading_for().0, self.run().branch().end().0);
        let stride = (end / 50).max(1);
        let moves = [
            (Key::ArrowLeft, now.saturating_sub(stride)),
            (Key::ArrowRight, (now + stride).min(end)),
            (Key::Home, 0),
            (Key::End, end),
        ];
        response
            .ctx
            .input(|input| moves.into_iter().find(|&(key, _)| input.key_pressed(key)))
            .map(|(_, step)| Step(step))
    }
}
