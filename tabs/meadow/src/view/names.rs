//! Names beside the animals. None covers an animal, and the eldest keep theirs as the meadow fills.

use super::{Canvas, DrawnAnimal};
use egui::{Align2, Rect, vec2};
use meadow::AnimalId;
use std::collections::BTreeMap;
use ui::{theme, widgets};

/// So many of the eldest in sight are named, unless all are asked for.
const USUALLY_NAMED: usize = 14;
const MOST_NAMED: usize = 400;
/// Smaller animals than this, in points, would be lost among their names.
const LEAST_NAMED_SIZE: f32 = 16.0;
/// A name that has had to give way fades in again over so many seconds.
const FADE: f64 = 0.6;
/// Where a name can go: its anchor, and the way from the animal.
const SPOTS: [(Align2, [f32; 2]); 4] = [
    (Align2::CENTER_TOP, [0.0, 1.0]),
    (Align2::CENTER_BOTTOM, [0.0, -1.0]),
    (Align2::LEFT_CENTER, [1.0, 0.0]),
    (Align2::RIGHT_CENTER, [-1.0, 0.0]),
];

/// The spot that each name had in the last frame, and since when.
#[derive(Default)]
pub struct Names(Option<BTreeMap<AnimalId, (usize, f64)>>);

impl Names {
    /// The `singled_out`, the selected first, are always named, further off if need be.
    pub fn paint(
        &mut self,
        canvas: &Canvas<'_>,
        figures: &[DrawnAnimal],
        singled_out: [Option<AnimalId>; 2],
        all: bool,
    ) {
        let (painter, size, colours) = (canvas.painter, canvas.animal_size(), theme::on_art());
        let (now, before) = (painter.ctx().input(|input| input.time), self.0.take());
        let most = if size < LEAST_NAMED_SIZE {
            0
        } else if all {
            MOST_NAMED
        } else {
            USUALLY_NAMED
        };
        let rank = |figure: &DrawnAnimal| singled_out.iter().position(|&id| id == Some(figure.id));
        let mut named: Vec<&DrawnAnimal> =
            figures.iter().filter(|figure| most > 0 || rank(figure).is_some()).collect();
        named.sort_by_key(|figure| (rank(figure).unwrap_or(2), figure.id));
        let body = |figure: &DrawnAnimal| Rect::from_center_size(figure.at, egui::Vec2::splat(size * 0.8));
        let mut taken: Vec<Rect> = figures.iter().filter(|_| size >= LEAST_NAMED_SIZE).map(body).collect();
        for figure in named.into_iter().take(most.max(2)) {
            let (Ok(animal), rank) = (canvas.meadow.animal(figure.id), rank(figure)) else { continue };
            let text = widgets::one_line(
                painter,
                animal.name().to_owned(),
                theme::regular(11.5),
                egui::Color32::PLACEHOLDER,
                150.0,
            );
            let old = before.as_ref().and_then(|before| before.get(&figure.id).copied());
            let tag_at = |spot: usize| {
                let ((anchor, way), ring) = (SPOTS[spot % SPOTS.len()], (spot / SPOTS.len()) as f32);
                let reach = (size * 0.48).max(8.0) + ring * 18.0;
                anchor.anchor_size(figure.at + egui::Vec2::from(way) * reach, text.size() + vec2(10.0, 1.0))
            };
            let is_free = |&spot: &usize| {
                painter.clip_rect().contains_rect(tag_at(spot))
                    && taken.iter().all(|other| !other.intersects(tag_at(spot)))
            };
            let spots = 0..SPOTS.len() * if rank.is_some() { 8 } else { 1 };
            let Some(spot) = old
                .map(|(spot, _)| spot)
                .filter(|&spot| spot < SPOTS.len())
                .into_iter()
                .chain(spots)
                .find(is_free)
            else {
                continue;
            };
            let fresh = if before.is_none() { now - FADE } else { now };
            let since = old.filter(|&(old, _)| old == spot).map_or(fresh, |(_, since)| since);
            let strength = if rank.is_some() { 1.0 } else { ((now - since) / FADE).min(1.0) as f32 };
            let (ground, ink) = match rank {
                Some(0) => (colours.accent, colours.on_accent),
                _ => (colours.backdrop.gamma_multiply(0.75), colours.text),
            };
            let tag = tag_at(spot);
            if spot >= SPOTS.len() {
                painter.line_segment([tag.clamp(figure.at), figure.at], (1.0, colours.accent));
            }
            let (foot, way) = (tag.clamp(figure.at), (figure.at - tag.clamp(figure.at)).normalized());
            let pointer = vec![foot + way * 5.0, foot - way.rot90() * 3.5, foot + way.rot90() * 3.5];
            painter.add(egui::Shape::convex_polygon(
                pointer,
                ground.gamma_multiply(strength),
                egui::Stroke::NONE,
            ));
            painter.rect_filled(tag, 8, ground.gamma_multiply(strength));
            painter.galley(tag.center() - text.size() / 2.0, text, ink.gamma_multiply(strength));
            if strength < 1.0 {
                painter.ctx().request_repaint();
            }
            taken.push(tag);
            self.0.get_or_insert_default().insert(figure.id, (spot, since));
        }
    }
}
