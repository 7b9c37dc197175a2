//! Boxes with live counts, and arrows as wide as their flow: for the web, and for a species' states.

mod layout;

pub use layout::{Arrow, Layout};

use crate::art;
use egui::{
    Align2, Color32, CursorIcon, Id, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use engine::words::capitalised;
use ui::{theme, widgets};

/// The widths of an arrow along which nothing flows, and of the one with the most.
const WIDTHS: [f32; 2] = [2.0, 11.0];

/// How far the beads on the arrows have travelled, in lengths of an arrow. They rest while the world does.
#[derive(Clone, Copy, Default)]
pub struct Beads(f32);

impl Beads {
    pub fn travel(&mut self, ui: &Ui, is_running: bool) {
        if is_running {
            self.0 = (self.0 + 0.5 * ui.input(|input| input.stable_dt)).fract();
        }
    }
}

impl<Node> Arrow<Node> {
    /// `share` is its flow beside the greatest.
    pub fn draw(&self, painter: &Painter, share: f32, colour: Color32, beads: Beads) {
        let width = egui::lerp(WIDTHS[0]..=WIDTHS[1], share);
        let points: Vec<Pos2> = (0..=24_u8).map(|part| self.curve.sample(f32::from(part) / 24.0)).collect();
        draw_shaft(painter, points, width, colour.lerp_to_gamma(theme::colours().panel, 0.25));
        for bead in (0..3_u8).filter(|_| share > 0.001) {
            let part = (beads.0 + f32::from(bead) / 3.0).fract() * 0.75;
            painter.circle_filled(self.curve.sample(part), (width * 0.22).max(1.2), theme::colours().panel);
        }
    }

    /// The button on it, which may have some `text`.
    pub fn button(&self, ui: &Ui, id: Id, text: Option<String>, is_chosen: bool) -> Response {
        let colour = theme::colours().text;
        let words = text.map(|text| ui.painter().layout_no_wrap(text, theme::bold(11.0), colour));
        let size =
            words.as_ref().map_or(Vec2::splat(12.0), |words| vec2((words.size().x + 10.0).max(20.0), 17.0));
        let response = ui.interact(Rect::from_center_size(self.handle, size), id, Sense::click());
        art::tile(ui, &response, is_chosen);
        if let Some(words) = words {
            ui.painter().galley(
                Align2::CENTER_CENTER.anchor_size(self.handle, words.size()).min,
                words,
                colour,
            );
        }
        response
    }
}

/// A box with a name over a figure. It returns the square that is left for a picture too.
pub fn node(
    ui: &Ui,
    (id, rect): (Id, Rect),
    name: &str,
    figure: (String, Color32),
    is_chosen: bool,
) -> (Response, Rect) {
    let response = ui.interact(rect, id, Sense::click_and_drag()).on_hover_cursor(CursorIcon::PointingHand);
    art::tile(ui, &response, is_chosen);
    let side = if rect.width() < 110.0 { 30.0 } else { 36.0 };
    let square = Rect::from_center_size(rect.left_center() + vec2(4.0 + side / 2.0, 0.0), Vec2::splat(side));
    let (left, width) = (square.right() + 4.0, rect.right() - square.right() - 7.0);
    for (text, font, colour, top) in [
        (capitalised(name), theme::regular(12.5), theme::colours().text, 4.0),
        (figure.0, theme::bold(13.0), figure.1, 20.0),
    ] {
        let words = widgets::one_line(ui.painter(), text, font, colour, width);
        ui.painter().galley([left, rect.top() + top].into(), words, colour);
    }
    (response, square)
}

impl<Node: Copy + PartialEq> Layout<Node> {
    /// Follows any drag from one of the `nodes`. When that ends on another, it returns the two.
    pub fn follow_drag(&self, ui: &Ui, nodes: &[(Node, Response)]) -> Option<[Node; 2]> {
        let (from, node) = nodes.iter().find(|(_, node)| node.dragged() || node.drag_stopped())?;
        let (pointer, accent) = (node.interact_pointer_pos()?, theme::colours().accent);
        let target = self.node_at(pointer).filter(|(to, _)| to != from);
        if node.drag_stopped() {
            return target.map(|(to, _)| [*from, to]);
        }
        draw_shaft(ui.painter(), vec![node.rect.clamp(pointer), pointer], 3.0, accent);
        if let Some((_, rect)) = target {
            ui.painter().rect_stroke(rect, 8, (2.5, accent), egui::StrokeKind::Outside);
        }
        ui.set_cursor_icon(CursorIcon::Grabbing);
        None
    }
}

/// A line with a head at its last point.
fn draw_shaft(painter: &Painter, mut points: Vec<Pos2>, width: f32, colour: Color32) {
    let (Some(&tip), length) = (points.last(), 8.0 + width * 0.5) else { return };
    points.retain(|point| point.distance(tip) > length);
    let Some(&before) = points.last() else { return };
    let way = (tip - before).normalized();
    let (base, across) = (tip - way * length, way.rot90() * (width * 0.55 + 4.5));
    points.push(base + way * 0.5);
    painter.add(Shape::line(points, (width, colour)));
    painter.add(Shape::convex_polygon(vec![tip, base - across, base + across], colour, Stroke::NONE));
}

/// Whether Delete was pressed on a control.
pub fn is_deleted(control: &Response) -> bool {
    control.has_focus()
        && control.ctx.input(|input| ui::keys::DELETE.into_iter().any(|key| input.key_pressed(key)))
}
