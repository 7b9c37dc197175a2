//! Curves in the window: any slider's menu offers one, and it is drawn by dragging its points.

use super::Session;
use crate::widgets::{self, icon};
use crate::{figures, keys, theme};
use chart::{Axis, Frame, Mark, Pen, numeral, round_up};
use egui::{CursorIcon, Popup, Pos2, Rect, Response, Sense, Ui, Vec2, vec2};
use engine::World;
use engine::run::Step;
use engine::settings::{CURVES, Curve, Declared, Setting, Settings, Span, Unit, Value};

const HEIGHT: f32 = 112.0;
const HANDLE_SIDE: f32 = 22.0;
/// The steps between the points of a new curve.
const FIRST_GAP: u32 = 100;
/// A curve with more points is edited as text.
const MOST_HANDLES: usize = 60;
const LEADS: [f64; 6] = [1.0, 1.5, 2.0, 3.0, 5.0, 8.0];

/// A curve while one of its points is held. It takes effect when that is let go.
pub(super) struct Draft {
    key: String,
    curve: Curve,
}

impl<W: World> Session<W> {
    /// Gives a setting's `row` its menu, and shows its curve below if it has one.
    pub(super) fn curve_of(&mut self, ui: &mut Ui, setting: &Setting, row: Rect) {
        let (key, settings) = (format!("{CURVES}{}", setting.key), self.world().settings());
        let can_have_one = settings.curves().is_some() && crate::focus::get(ui).is_none();
        let Some((span, own)) = setting.kind.span().zip(setting.curve().ok()).filter(|_| can_have_one) else {
            return;
        };
        let curve = if let Some(Value::Curve(curve)) = settings.get(&key) { Some(curve) } else { None };
        let level = settings.get(&setting.key).and_then(|value| value.number()).unwrap_or(span.least);
        let mut wanted = is_chosen(ui, setting, row, curve.is_some()).then(|| match curve {
            Some(_) => Curve::default(),
            None => flat(self.run().step(), level, span),
        });
        if let Some(curve) = &curve {
            wanted = wanted.or(ui.push_id(&key, |ui| self.edit_curve(ui, &own, curve, span)).inner);
        }
        if let Some(wanted) = wanted.filter(|wanted| Some(wanted) != curve.as_ref()) {
            let outcome = self
                .world()
                .settings()
                .setting(&key)
                .and_then(|_| self.edit(W::tune(&key, Value::Curve(wanted)), false));
            self.form.entry(&key).settle(outcome);
            ui.request_repaint();
        }
        self.form.entry(&key).show_refusal(ui);
    }

    /// Returns what the user has made of the curve.
    fn edit_curve(&mut self, ui: &mut Ui, setting: &Setting, curve: &Curve, span: Span) -> Option<Curve> {
        let (rect, ground) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::CLICK);
        let frame = frame(rect, curve, span, self.run().step());
        let mut shown =
            self.form.draft.take_if(|own| own.key == setting.key).map_or(curve.clone(), |own| own.curve);
        let tip = "Drag a point, or click to add one. Double-click a point to take it away.";
        let ground = widgets::named(ground, &format!("Curve of {}", setting.label.to_lowercase()), tip);
        let is_held = move_points(ui, &ground, &frame, &mut shown, span);
        paint(ui, &frame, &shown, self.run().step());
        if is_held {
            self.form.draft = Some(Draft { key: setting.key.to_string(), curve: shown });
            shown = curve.clone();
        }
        ui.horizontal(|ui| {
            widgets::switch(ui, &mut shown.repeats, "Repeat", "Start again after the last point");
            let (entry, tip) = (self.form.entry(&setting.key), "Each point as STEP:VALUE");
            let typed = entry.show(ui, "Points", tip, curve.to_string(), ui.available_width() - 34.0);
            if let Some(Value::Curve(typed)) =
                typed.and_then(|text| entry.settle(setting.kind.parse(&setting.key, &text)))
            {
                shown = typed;
            }
            if widgets::icon_button(ui, icon::X, "End the curve", "Keep the value that it has now").clicked()
            {
                shown = Curve::default();
            }
        });
        (shown != *curve).then_some(shown)
    }
}

/// Whether the user has asked for a curve, or for its end: in the menu of the row's name, or with C.
fn is_chosen(ui: &Ui, setting: &Setting, row: Rect, has_one: bool) -> bool {
    let label = row.with_max_x(row.left() + widgets::label_width(ui));
    let name = ui.interact(label, ui.id().with((&*setting.key, "menu")), Sense::CLICK);
    // It is no stop for Tab, which would double the way through every form.
    name.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::WidgetType::Label,
            true,
            format!("Menu of {}", setting.label.to_lowercase()),
        )
    });
    let name = name.on_hover_text(widgets::setting_tip(setting));
    if ui.rect_contains_pointer(row) {
        let (font, colour) = (theme::regular(11.0), theme::colours().muted);
        ui.painter().text(label.right_center(), egui::Align2::RIGHT_CENTER, icon::CARET_DOWN, font, colour);
    }
    let (text, tip) = match has_one {
        true => ("End its curve", "Keep the value that it has now (C on its slider)"),
        false => ("Follow a curve", "Let it change by itself as time passes (C on its slider)"),
    };
    let is_asked_for = name.clicked()
        || (ui.rect_contains_pointer(row) && ui.input(|input| input.pointer.secondary_clicked()));
    let menu = Popup::menu(&name).open_memory(is_asked_for.then_some(egui::SetOpenCommand::Toggle));
    let is_clicked = menu.show(|ui| widgets::button(ui, icon::CHART_LINE, text, tip).clicked());
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.read_response(id));
    is_clicked.is_some_and(|shown| shown.inner)
        || (focused.is_some_and(|own| row.contains(own.rect.center())) && keys::typed(ui, 'c'))
}

/// Three points at one level, from the present step on.
fn flat(now: Step, level: f64, span: Span) -> Curve {
    let start = now.0.min(u64::from(u32::MAX - 2 * FIRST_GAP)) as u32;
    let points = (0..3).map(|place| (start + place * FIRST_GAP, level)).collect();
    Curve { points, repeats: false, is_percent: span.unit == Unit::Percent }
}

/// Axes that leave room to drag the points later and higher.
fn frame(rect: Rect, curve: &Curve, span: Span, now: Step) -> Frame {
    let last = curve.points.last().map_or(0.0, |point| f64::from(point.0));
    let end = round_up(1.2 * last.max(if curve.repeats { 0.0 } else { now.0 as f64 }).max(10.0), &LEADS);
    let top = if span.most <= 1.0 {
        span.most
    } else {
        round_up((1.8 * curve.extremes()[1]).max(2.0), &LEADS).min(span.most)
    };
    let sign = if curve.is_percent { "%" } else { "" };
    let ticks = [0.0, top / 2.0, top].map(|value| (value, numeral(value) + sign)).into();
    let (x, y) = (Axis::whole("", 0.0, end, 4), Axis { low: 0.0, high: top, ticks, title: String::new() });
    Frame::within(figures::area(rect), x, y, &figures::ink(theme::colours().panel, 12.0))
}

/// The point under the pointer, in round numbers.
fn point_at(frame: &Frame, pointer: Pos2, span: Span) -> (u32, f64) {
    let plot = figures::rect(frame.plot);
    let share =
        ((pointer - plot.left_bottom()) / plot.size() * vec2(1.0, -1.0)).clamp(Vec2::ZERO, Vec2::splat(1.0));
    let round = |share: f32, most: f64| {
        let parts = 10_f64.powf(-(most / 20.0).log10().floor());
        (f64::from(share) * most * parts).round() / parts
    };
    (
        round(share.x, frame.x.high) as u32,
        span.value(round(share.y, frame.y.high)).number().unwrap_or(span.least),
    )
}

/// Lets the pointer move, add and remove points, and tells whether one is held.
fn move_points(ui: &Ui, ground: &Response, frame: &Frame, curve: &mut Curve, span: Span) -> bool {
    let (points, mut is_held) = (&mut curve.points, false);
    for place in 0..if points.len() > MOST_HANDLES { 0 } else { points.len() } {
        let (step, value) = points[place];
        let rect = Rect::from_center_size(frame.at(step.into(), value).into(), Vec2::splat(HANDLE_SIDE));
        let handle = ui
            .interact(rect, ground.id.with(place), Sense::CLICK | Sense::DRAG)
            .on_hover_cursor(CursorIcon::Grab);
        let handle = widgets::named(
            handle,
            &format!("Point {}", place + 1),
            &format!("{} at step {step}", numeral(value)),
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let (step, value) = point_at(frame, pointer, span);
            let earliest = place.checked_sub(1).map_or(0, |before| points[before].0 + 1);
            let latest = points.get(place + 1).map_or(u32::MAX, |next| next.0 - 1);
            (points[place], is_held) = ((step.clamp(earliest, latest), value), true);
        } else if (handle.double_clicked() || handle.secondary_clicked()) && points.len() > 1 {
            points.remove(place);
            return false;
        }
    }
    if let Some(point) =
        ground.interact_pointer_pos().filter(|_| ground.clicked()).map(|at| point_at(frame, at, span))
        && let Err(place) = points.binary_search_by_key(&point.0, |own| own.0)
    {
        points.insert(place, point);
    }
    is_held
}

fn paint(ui: &Ui, frame: &Frame, curve: &Curve, now: Step) {
    let (mut drawing, ink, end) =
        (chart::Drawing::default(), figures::ink(theme::colours().panel, 12.0), frame.x.high as u64);
    frame.draw(&mut drawing, &ink);
    let corners = curve.points.iter().map(|point| u64::from(point.0));
    let last = corners.clone().next_back().unwrap_or(0);
    let steps = [0].into_iter().chain(corners).chain([end].into_iter().filter(|_| !curve.repeats));
    let at = |step: u64| frame.at(step as f64, curve.at(step).unwrap_or_default());
    drawing.line(steps.map(at).collect::<Vec<_>>(), Pen::solid(ink.mark, 2.0));
    let now = if curve.repeats && now.0 > last { (now.0 - 1) % last.max(1) + 1 } else { now.0 };
    drawing.line(
        [0.0, frame.y.high].map(|y| frame.at(now as f64, y)),
        Pen::solid(ink.muted, 1.0).dashed(3.0, 3.0),
    );
    for &(step, value) in curve.points.iter().filter(|_| curve.points.len() <= MOST_HANDLES) {
        drawing.add(Mark::Disc(frame.at(step.into(), value), 5.5, ink.text));
    }
    figures::paint(ui.painter(), drawing);
}
