//! The animals that are off the grid: counting them, pointing to them, and fitting them in.

use super::{Canvas, flat};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};
use engine::words::counted;
use meadow::Meadow;
use std::collections::BTreeSet;
use ui::camera::Camera;
use ui::session::Session;
use ui::widgets::{self, icon};
use ui::{stage, theme};

/// Arrows are spaced by this many points, and come from at most so many animals.
const ARROW_SPACING: f32 = 22.0;
const MOST_POINTED_AT: usize = 2000;

/// Where they are, as of one revision.
#[derive(Default)]
pub struct Strays {
    revision: Option<u64>,
    places: Vec<Pos2>,
    /// Fit was pressed while there were some, so the camera keeps them in sight.
    are_fitted: bool,
}

impl Strays {
    /// The part of the world that a fitted camera shows.
    pub fn frame(&mut self, session: &Session<Meadow>, was_fit_pressed: bool) -> Rect {
        let meadow = session.world();
        if self.revision.replace(session.driver.revision()) != self.revision {
            let strays = meadow.animals().iter().filter(|animal| meadow.cell_of(animal).is_none());
            self.places = strays.map(|animal| flat(animal.position())).collect();
        }
        self.are_fitted = (self.are_fitted || was_fit_pressed) && !self.places.is_empty();
        let grid = Rect::from_min_size(Pos2::ZERO, Vec2::splat(meadow.grid().extent() as f32));
        if self.are_fitted { grid.union(Rect::from_points(&self.places).expand(6.0)) } else { grid }
    }

    /// Puts an arrow at the view's edge for those that are out of sight.
    pub fn point_at(&self, canvas: &Canvas<'_>) {
        let (view, mut taken) = (canvas.painter.clip_rect(), BTreeSet::new());
        let places = self.places.iter().step_by(self.places.len() / MOST_POINTED_AT + 1);
        for at in places.map(|&place| canvas.lens.to_screen(place)).filter(|&at| !view.contains(at)) {
            let tip = view.shrink(4.0).clamp(at);
            if taken.insert([tip.x, tip.y].map(|along| (along / ARROW_SPACING) as i32)) {
                arrowhead(canvas.painter, tip, (at - tip).normalized(), theme::on_art().accent);
            }
        }
    }

    /// Says how many there are, with a way to find them.
    pub fn card(&self, ctx: &egui::Context, view: Rect, camera: &mut Camera) {
        if self.places.is_empty() {
            return;
        }
        let frame = theme::overlay().inner_margin(egui::Margin::symmetric(10, 4));
        stage::top_card(ctx, "strays", (view, 240.0), frame, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.horizontal(|ui| {
                ui.label(format!("{} off the grid", counted(self.places.len() as u64, "animal")));
                if widgets::button(ui, icon::CORNERS_OUT, "Fit", "Show the grid and every animal (F)")
                    .clicked()
                {
                    camera.fit();
                    ctx.request_repaint();
                }
            });
        });
    }
}

pub fn arrowhead(painter: &Painter, tip: Pos2, way: Vec2, colour: Color32) {
    let (base, side) = (tip - way * 13.0, way.rot90() * 7.0);
    painter.add(Shape::convex_polygon(
        vec![tip, base - side, base + side],
        colour,
        Stroke::new(1.0, theme::on_art().backdrop),
    ));
}
