//! Where the diagram's nodes and arrows go.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Rect, Stroke, Vec2, pos2, vec2};
use foodweb::{SpeciesId, WebSettings};

const NODE_HEIGHT: f32 = 42.0;
const NODE_WIDTHS: [f32; 2] = [94.0, 132.0];
const GAP: Vec2 = vec2(8.0, 44.0);
/// How far an arrow between two nodes of one row swings out.
const SWING: f32 = 30.0;
/// An arrow's handle keeps this far from the others.
const HANDLE_ROOM: f32 = 26.0;

/// The way from a food to its eater.
pub struct Arrow {
    pub food: SpeciesId,
    pub eater: SpeciesId,
    pub curve: CubicBezierShape,
    /// Where it is clicked.
    pub handle: Pos2,
}

/// The whole diagram, with the plants at the bottom and each level above its food.
pub struct Layout {
    pub nodes: Vec<(SpeciesId, Rect)>,
    pub arrows: Vec<Arrow>,
    pub bounds: Rect,
}

impl Layout {
    pub fn new(web: &WebSettings, corner: Pos2, width: f32) -> Self {
        let mut cast: Vec<_> = web.cast().map(|(id, _)| (std::cmp::Reverse(web.level(id)), id)).collect();
        cast.sort();
        let most = (((width + GAP.x) / (NODE_WIDTHS[0] + GAP.x)) as usize).max(1);
        let levels = cast.chunk_by(|a, b| a.0 == b.0);
        let rows: Vec<_> =
            levels.flat_map(|level| level.chunks(level.len().div_ceil(level.len().div_ceil(most)))).collect();
        let margin = |row: Option<&&[(_, SpeciesId)]>| {
            let is_linked = |row: &&[(_, SpeciesId)]| {
                row.iter().any(|a| row.iter().any(|b| web[a.1].links.contains_key(&b.1)))
            };
            if row.is_some_and(is_linked) { SWING + 6.0 } else { 4.0 }
        };
        let (mut nodes, mut top) = (Vec::new(), corner.y + margin(rows.first()));
        for row in &rows {
            let pitch = (width + GAP.x) / row.len() as f32;
            let size = vec2((pitch - GAP.x).min(NODE_WIDTHS[1]), NODE_HEIGHT);
            for (place, &(_, id)) in row.iter().enumerate() {
                let middle = corner.x - GAP.x / 2.0 + pitch * (place as f32 + 0.5);
                nodes.push((id, Rect::from_min_size(pos2(middle - size.x / 2.0, top).round(), size.round())));
            }
            top += NODE_HEIGHT + GAP.y;
        }
        let bottom = (top - GAP.y + margin(rows.last())).max(corner.y);
        let mut layout = Self {
            nodes,
            arrows: Vec::new(),
            bounds: Rect::from_min_max(corner, pos2(corner.x + width, bottom)),
        };
        for (eater, to) in layout.nodes.clone() {
            for (food, from) in
                layout.nodes.clone().into_iter().filter(|(food, _)| web[eater].links.contains_key(food))
            {
                let curve = layout.route(from, to);
                layout.arrows.push(Arrow { food, eater, handle: layout.place_for_handle(&curve), curve });
            }
        }
        layout
    }

    pub fn node_at(&self, point: Pos2) -> Option<(SpeciesId, Rect)> {
        self.nodes.iter().copied().find(|(_, node)| node.expand(4.0).contains(point))
    }

    /// Of the straight way and some that bow out, the one that is least hidden behind other nodes.
    fn route(&self, from: Rect, to: Rect) -> CubicBezierShape {
        let curve =
            |points| CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
        // Ends lean towards each other, so that a node's arrows do not meet in one point.
        let end = |own: Rect, other: Rect, way: f32, aside: f32| {
            let lean = ((other.center().x - own.center().x) * 0.22 + aside)
                .clamp(-0.38 * own.width(), 0.38 * own.width());
            own.center() + vec2(lean, way * (NODE_HEIGHT / 2.0 + 1.0))
        };
        if from.top() == to.top() {
            let way = if from.left() < to.left() { -1.0 } else { 1.0 };
            let (start, stop, out) =
                (end(from, to, way, 0.0), end(to, from, way, 0.0), vec2(0.0, way * SWING * 1.1));
            return curve([start, start + out, stop + out, stop]);
        }
        let way = (to.top() - from.top()).signum();
        let bowed = |bow: f32| {
            // The way down keeps beside the way up, where two species eat each other.
            let aside = bow * 0.5 + way.max(0.0) * 30.0;
            let (start, stop) = (end(from, to, way, aside), end(to, from, -way, aside));
            let rise = way * (stop.y - start.y).abs().min(70.0) * 0.45;
            curve([start, start + vec2(bow, rise), stop + vec2(bow, -rise), stop])
        };
        let hidden = |curve: &CubicBezierShape| {
            let points = (2..19_u8).map(|part| curve.sample(f32::from(part) / 20.0));
            points.filter(|&point| self.node_at(point).is_some() || !self.bounds.contains(point)).count()
        };
        [0.0, 45.0, -45.0, 90.0, -90.0]
            .map(bowed)
            .into_iter()
            .min_by_key(hidden)
            .unwrap_or_else(|| bowed(0.0))
    }

    /// The point nearest to the middle that is clear of the nodes and the other handles, or else the clearest.
    fn place_for_handle(&self, curve: &CubicBezierShape) -> Pos2 {
        let crowding = |&point: &Pos2| {
            let handles = self.arrows.iter().map(|other| other.handle.distance(point));
            let nodes = self.nodes.iter().map(|(_, node)| node.distance_to_pos(point) * 2.5);
            (HANDLE_ROOM - handles.chain(nodes).fold(HANDLE_ROOM, f32::min)) as u32
        };
        let points = [0.42, 0.5, 0.3, 0.62, 0.2, 0.72, 0.12].map(|part| curve.sample(part));
        points.into_iter().min_by_key(crowding).unwrap_or(points[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::settings::Settings;

    #[test]
    fn in_every_preset_and_a_full_web_nodes_lie_apart_and_eaters_above_their_food() {
        let mut full = WebSettings::default();
        let names = "sheep,wolves,a,b,c,d,e,f,g,h,i,j,k,l,m";
        for (key, text) in [("animals", names), ("a.eats", "grass,sheep,wolves"), ("b.eats", "grass,a")] {
            full.set_text(key, text).unwrap();
        }
        for web in WebSettings::presets().iter().map(|preset| (preset.build)()).chain([full]) {
            let layout = Layout::new(&web, pos2(10.0, 20.0), 300.0);
            let node = |id| layout.nodes.iter().find(|(own, _)| *own == id).unwrap().1;
            for (id, species) in web.cast() {
                assert!(layout.bounds.expand(1.0).contains_rect(node(id)), "{}", species.name);
                assert!(web.cast().all(|(other, _)| other == id || !node(other).intersects(node(id))));
            }
            assert_eq!(
                layout.arrows.len(),
                web.cast().map(|(_, species)| species.links.len()).sum::<usize>()
            );
            for Arrow { food, eater, handle, .. } in &layout.arrows {
                assert!(web[*eater].is_plant() || node(*eater).bottom() < node(*food).top());
                assert!(layout.node_at(*handle).is_none() && layout.bounds.contains(*handle));
            }
        }
    }
}
