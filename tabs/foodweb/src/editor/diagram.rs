//! The web as a diagram: a node for each species and an arrow for each link, all of them controls.

use super::layout::{Arrow, Layout};
use super::link;
use crate::art;
use crate::viewer::{Part, TabContext};
use egui::{
    Align2, Color32, CursorIcon, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use engine::World;
use engine::number::rounded;
use engine::words::{capitalised, grouped};
use foodweb::{Appearance, FoodWeb, SpeciesId, WebCommand};
use ui::figures::line_colour;
use ui::{theme, widgets};

/// The widths of an arrow along which nothing flows, and of the one with the most.
const WIDTHS: [f32; 2] = [2.0, 11.0];
/// With more arrows than this, their handles have no room for figures.
const MOST_LABELLED: usize = 9;

/// How far the beads on the arrows have travelled, in lengths of an arrow. They rest while the world does.
#[derive(Default)]
pub struct Diagram {
    travelled: f32,
}

impl Diagram {
    pub fn ui(&mut self, ui: &mut Ui, web: &FoodWeb, context: &mut TabContext) {
        let layout = Layout::new(web.settings(), ui.cursor().min, ui.available_width());
        ui.allocate_rect(layout.bounds, Sense::hover());
        if context.session.driver.is_running() {
            self.travelled = (self.travelled + 0.5 * ui.input(|input| input.stable_dt)).fract();
        }
        let (looks, flows) = (web.settings().appearances(), web.flows());
        let most = flows.iter().map(|flow| flow.energy).fold(1e-9, f64::max);
        for arrow in &layout.arrows {
            let flow = flows.iter().find(|flow| (flow.food, flow.eater) == (arrow.food, arrow.eater));
            let share = flow.map_or(0.0, |flow| (flow.energy / most) as f32);
            let is_chosen = context.viewer.chosen == Some(arrow.part());
            let colour = if is_chosen {
                theme::colours().accent
            } else {
                line_colour(looks[arrow.food.index()].colour)
            };
            self.draw_arrow(ui.painter(), arrow, share, colour);
        }
        let mut drawn_from = None;
        for &(id, rect) in &layout.nodes {
            let response = node(ui, web, (id, looks[id.index()]), rect, context);
            drawn_from =
                drawn_from.or((response.dragged() || response.drag_stopped()).then_some((id, response)));
        }
        for arrow in &layout.arrows {
            handle(ui, web, arrow, layout.arrows.len() <= MOST_LABELLED, context);
        }
        drawn_from.into_iter().for_each(|(food, node)| draw_link(ui, web, &layout, (food, &node), context));
    }

    /// `share` is its flow of energy beside the greatest.
    fn draw_arrow(&self, painter: &Painter, arrow: &Arrow, share: f32, colour: Color32) {
        let width = egui::lerp(WIDTHS[0]..=WIDTHS[1], share);
        let points: Vec<Pos2> = (0..=24_u8).map(|part| arrow.curve.sample(f32::from(part) / 24.0)).collect();
        draw_shaft(painter, points, width, colour.lerp_to_gamma(theme::colours().panel, 0.25));
        for bead in (0..3_u8).filter(|_| share > 0.001) {
            let part = (self.travelled + f32::from(bead) / 3.0).fract() * 0.75;
            painter.circle_filled(arrow.curve.sample(part), (width * 0.22).max(1.2), theme::colours().panel);
        }
    }
}

impl Arrow {
    fn part(&self) -> Part {
        Part::Link { food: self.food, eater: self.eater }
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

fn is_deleted(control: &Response) -> bool {
    control.has_focus()
        && control.ctx.input(|input| ui::keys::DELETE.into_iter().any(|key| input.key_pressed(key)))
}

/// A click chooses a part, or puts it away again.
fn choose(control: &Response, part: Part, context: &mut TabContext) {
    if control.clicked() {
        context.viewer.chosen = Some(part).filter(|_| context.viewer.chosen != Some(part));
        control.ctx.request_repaint();
    }
}

fn node(
    ui: &Ui,
    web: &FoodWeb,
    (id, look): (SpeciesId, Appearance),
    rect: Rect,
    context: &mut TabContext,
) -> Response {
    let (name, count, colours) = (&web.settings()[id].name, web.count(id), theme::colours());
    let response = ui.interact(rect, ui.id().with(("node", id)), Sense::click_and_drag());
    art::tile(ui, &response, context.viewer.chosen == Some(Part::Species(id)));
    let side = if rect.width() < 110.0 { 30.0 } else { 36.0 };
    let square = Rect::from_center_size(rect.left_center() + vec2(4.0 + side / 2.0, 0.0), Vec2::splat(side));
    let mut faded = ui.painter().clone();
    faded.multiply_opacity(if count == 0 { 0.35 } else { 1.0 });
    context.viewer.art.draw(&faded, look, square);
    let (left, width) = (square.right() + 4.0, rect.right() - square.right() - 7.0);
    for (text, font, colour, top) in [
        (capitalised(name), theme::regular(12.5), colours.text, 4.0),
        (grouped(count), theme::bold(13.0), if count == 0 { colours.danger } else { colours.text }, 20.0),
    ] {
        let words = widgets::one_line(ui.painter(), text, font, colour, width);
        ui.painter().galley([left, rect.top() + top].into(), words, colour);
    }
    let tip = format!("{}: click to change them, or drag to what should eat them", capitalised(name));
    let response =
        widgets::named(response, &format!("Edit {name}"), &tip).on_hover_cursor(CursorIcon::PointingHand);
    choose(&response, Part::Species(id), context);
    if is_deleted(&response) {
        context.apply(ui, WebCommand::RemoveSpecies { species: name.clone() });
    }
    response
}

/// The button on an arrow. It has the energy of a meal on it, if there is room.
fn handle(ui: &Ui, web: &FoodWeb, arrow: &Arrow, has_room: bool, context: &mut TabContext) {
    let ([food, eater], colours) =
        ([arrow.food, arrow.eater].map(|id| &web.settings()[id]), theme::colours());
    let meal = eater.links.get(&arrow.food).filter(|_| has_room && !eater.is_plant());
    let words =
        meal.map(|&meal| ui.painter().layout_no_wrap(rounded(meal, 1), theme::bold(11.0), colours.text));
    let size =
        words.as_ref().map_or(Vec2::splat(12.0), |words| vec2((words.size().x + 10.0).max(20.0), 17.0));
    let rect = Rect::from_center_size(arrow.handle, size);
    let response = ui.interact(rect, ui.id().with(("link", arrow.food, arrow.eater)), Sense::click());
    art::tile(ui, &response, context.viewer.chosen == Some(arrow.part()));
    if let Some(words) = words {
        ui.painter().galley(
            Align2::CENTER_CENTER.anchor_size(arrow.handle, words.size()).min,
            words,
            colours.text,
        );
    }
    let ends = [arrow.food, arrow.eater];
    let tip = format!("{}. {} Click to change it.", link::title(web, ends), link::traffic(web, ends));
    let response = widgets::named(response, &format!("Link from {} to {}", food.name, eater.name), &tip);
    choose(&response, arrow.part(), context);
    if is_deleted(&response) {
        link::set(ui, web, ends, false, context);
    }
}

/// Follows a drag from the `node` of a food, and makes the link when it ends on another.
fn draw_link(
    ui: &Ui,
    web: &FoodWeb,
    layout: &Layout,
    (food, node): (SpeciesId, &Response),
    context: &mut TabContext,
) {
    let Some(pointer) = node.interact_pointer_pos() else { return };
    let (target, accent) =
        (layout.node_at(pointer).filter(|&(eater, _)| eater != food), theme::colours().accent);
    if !node.drag_stopped() {
        let start = node.rect.clamp(pointer);
        draw_shaft(ui.painter(), vec![start, pointer], 3.0, accent);
        target.iter().for_each(|(_, rect)| {
            _ = ui.painter().rect_stroke(*rect, 8, (2.5, accent), egui::StrokeKind::Outside)
        });
        return ui.set_cursor_icon(CursorIcon::Grabbing);
    }
    let Some((eater, _)) = target else { return };
    let settings = web.settings();
    if settings[eater].is_plant() && !settings[food].is_plant() {
        context.services.report::<()>(Err("A plant cannot eat an animal. Drag from the food to its eater."));
    } else if settings[eater].links.contains_key(&food) || link::set(ui, web, [food, eater], true, context) {
        context.viewer.chosen = Some(Part::Link { food, eater });
    }
}
