//! Where a diagram's nodes and arrows go.

use egui::epaint::CubicBezierShape;
use egui::{Color32, Pos2, Rect, Stroke, Vec2, pos2, vec2};

const NODE_HEIGHT: f32 = 42.0;
const NODE_WIDTHS: [f32; 2] = [94.0, 132.0];
const GAP: Vec2 = vec2(8.0, 44.0);
/// How far an arrow between two nodes of one row swings out.
const SWING: f32 = 30.0;
/// An arrow's handle keeps this far from the others, and further sideways, since it may hold words.
const HANDLE_ROOM: f32 = 26.0;

/// The way from one node to another.
pub struct Arrow<Node> {
    pub from: Node,
    pub to: Node,
    pub curve: CubicBezierShape,
    /// Where it is clicked.
    pub handle: Pos2,
}

/// A whole diagram.
pub struct Layout<Node> {
    pub nodes: Vec<(Node, Rect)>,
    pub arrows: Vec<Arrow<Node>>,
    pub bounds: Rect,
}

impl<Node: Copy + PartialEq> Layout<Node> {
    /// With the `levels` from the top down, each on as many rows as it takes.
    pub fn new(levels: &[Vec<Node>], leads: impl Fn(Node, Node) -> bool, corner: Pos2, width: f32) -> Self {
        let most = (((width + GAP.x) / (NODE_WIDTHS[0] + GAP.x)) as usize).max(1);
        let rows: Vec<_> = levels
            .iter()
            .flat_map(|level| level.chunks(level.len().div_ceil(level.len().div_ceil(most))))
            .collect();
        let margin = |row: Option<&&[Node]>| {
            let is_linked = |row: &&[Node]| row.iter().any(|&a| row.iter().any(|&b| leads(a, b)));
            if row.is_some_and(is_linked) { SWING + 6.0 } else { 4.0 }
        };
        let (mut nodes, mut gap, mut top) = (Vec::new(), GAP.y, corner.y + margin(rows.first()));
        for row in &rows {
            let pitch = (width + GAP.x) / row.len() as f32;
            let size = vec2((pitch - GAP.x).min(NODE_WIDTHS[1]), NODE_HEIGHT);
            for (place, &id) in row.iter().enumerate() {
                let middle = corner.x - GAP.x / 2.0 + pitch * (place as f32 + 0.5);
                nodes.push((id, Rect::from_min_size(pos2(middle - size.x / 2.0, top).round(), size.round())));
            }
            // Arrows that swing under a row need room of their own.
            gap = GAP.y + if margin(Some(row)) > SWING { SWING } else { 0.0 };
            top += NODE_HEIGHT + gap;
        }
        let bottom = (top - gap + margin(rows.last())).max(corner.y);
        let mut layout = Self {
            nodes,
            arrows: Vec::new(),
            bounds: Rect::from_min_max(corner, pos2(corner.x + width, bottom)),
        };
        for (to, end) in layout.nodes.clone() {
            for (from, start) in layout.nodes.clone().into_iter().filter(|&(from, _)| leads(from, to)) {
                let curve = layout.route(start, end);
                layout.arrows.push(Arrow { from, to, handle: layout.place_for_handle(&curve), curve });
            }
        }
        layout
    }

    pub fn node_at(&self, point: Pos2) -> Option<(Node, Rect)> {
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
            // The way down keeps beside the way up, where two nodes lead to each other.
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
            let handles = self.arrows.iter().map(|other| ((other.handle - point) * vec2(0.5, 1.2)).length());
            let nodes = self.nodes.iter().map(|(_, node)| node.distance_to_pos(point) * 2.5);
            (HANDLE_ROOM - handles.chain(nodes).fold(HANDLE_ROOM, f32::min)) as u32
        };
        let points = [0.42, 0.5, 0.3, 0.62, 0.2, 0.72, 0.12].map(|part| curve.sample(part));
        points.into_iter().min_by_key(crowding).unwrap_or(points[0])
    }
}
