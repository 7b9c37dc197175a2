//! The timeline: scrubbing, Undo, and the choice of future.

use super::Session;
use super::transport::step_text;
use crate::theme;
use crate::widgets::{self, icon};
use egui::{Key, Rect, Response, Sense, Ui, pos2, vec2};
use engine::World;
use engine::run::{BranchId, Step};

/// How many futures get a button of their own here; the History page lists them all.
const MOST_BUTTONS: usize = 4;
const FUTURE_WIDTH: f32 = 46.0;
/// Only so many planned commands are marked ahead.
const MOST_PLANNED: usize = 60;
const GAP: f32 = 6.0;

impl<W: World> Session<W> {
    /// Fills the rest of the row.
    pub(super) fn timeline(&mut self, ui: &mut Ui) {
        let room = vec2(ui.available_size_before_wrap().x, theme::control_height());
        let row = egui::UiBuilder::new().id(ui.id().with("timeline")).max_rect(ui.allocate_space(room).1);
        let ui = &mut ui.new_child(row.layout(egui::Layout::left_to_right(egui::Align::Center)));
        ui.spacing_mut().item_spacing.x = GAP;
        // Undo comes with the first change. It then stays, so that the track holds still under a drag.
        if !self.replaced.is_empty() || self.run().branches().any(|branch| !branch.log.is_empty()) {
            self.undo_button(ui);
        } else {
            ui.skip_ahead_auto_ids(1);
        }
        self.track_and_step(ui);
    }

    fn undo_button(&mut self, ui: &mut Ui) {
        let undoes = match self.run().undoable().first() {
            _ if self.undoes_a_new_world() => {
                Some("Bring back the world before this one (Ctrl+Z)".to_owned())
            }
            first => first.map(|entry| {
                format!("Go back to just before: {} at {} (Ctrl+Z)", entry.phrase(), step_text(entry.step))
            }),
        };
        let tip = undoes.as_deref().unwrap_or("There is nothing to undo");
        let words = if widgets::is_cramped(ui) { "" } else { "Undo" };
        let button =
            widgets::when(ui, undoes.is_some(), |ui| widgets::button(ui, icon::ARROW_U_UP_LEFT, words, tip));
        button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, undoes.is_some(), "Undo"));
        if button.clicked() {
            self.undo();
        }
    }

    fn track_and_step(&mut self, ui: &mut Ui) {
        // On a phone it is in the first row.
        let has_step = theme::room() != theme::Room::Phone;
        let (step, futures) = (if has_step { self.step_width() } else { 0.0 }, self.futures_shown(ui));
        let beside = step + futures.len() as f32 * (FUTURE_WIDTH + GAP) + GAP;
        self.track(ui, ui.available_width() - beside);
        self.futures(ui, &futures);
        has_step.then(|| self.step_button(ui, step));
    }

    pub(super) fn switch_to(&mut self, id: BranchId) {
        self.driver.set_running(false);
        self.driver.travel(move |run| run.switch_to(id));
    }

    /// The futures that get a button: the first, the present one, and the latest that there is room for.
    fn futures_shown(&self, ui: &Ui) -> Vec<BranchId> {
        let (count, current) = (self.run().branches().count(), self.run().branch().id);
        let latest = if ui.available_width() < 520.0 { 1 } else { MOST_BUTTONS };
        let all = self.run().branches().map(|branch| branch.id).enumerate();
        let shown =
            all.filter(|&(place, id)| count > 1 && (place == 0 || id == current || place + latest >= count));
        shown.map(|(_, id)| id).collect()
    }

    fn futures(&mut self, ui: &mut Ui, ids: &[BranchId]) {
        for &id in ids {
            let (is_on, text) = (id == self.run().branch().id, format!("{} {id}", icon::GIT_BRANCH));
            let (name, tip) = (format!("Future {id}"), format!("Switch to future {id}"));
            let button =
                widgets::fixed(ui, FUTURE_WIDTH, |ui| widgets::icon_toggle(ui, is_on, &text, &name, &tip));
            if button.clicked() {
                self.switch_to(id);
            }
        }
    }

    fn track(&mut self, ui: &mut Ui, width: f32) {
        let (_, area) = ui.allocate_space(vec2(width.max(20.0), theme::control_height()));
        let response = ui.interact(area, ui.id().with("track"), Sense::click_and_drag());
        let track = Rect::from_center_size(area.center(), vec2(area.width() - 16.0, 6.0));
        let schedule = self.run().schedule().clone();
        let ends = self
            .run()
            .branches()
            .map(|branch| branch.end())
            .chain(schedule.next_after(self.run().branch().end()));
        let furthest =
            ends.chain(schedule.events().iter().map(|event| event.at)).max().unwrap_or_default().0.max(1)
                as f64;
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
        let ahead =
            std::iter::successors(schedule.next_after(branch.end()), |&step| schedule.next_after(step));
        for step in ahead.take_while(|step| step.0 as f64 <= furthest).take(MOST_PLANNED) {
            let corners = [vec2(0.0, -6.0), vec2(5.0, 0.0), vec2(0.0, 6.0), vec2(-5.0, 0.0)];
            let corners = corners.map(|corner| pos2(x_of(step), track.center().y) + corner).into();
            painter.add(egui::Shape::convex_polygon(
                corners,
                theme::colours().panel,
                (1.5, theme::colours().mark),
            ));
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
