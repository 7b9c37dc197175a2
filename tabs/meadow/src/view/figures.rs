//! The animals: where each is drawn this frame, and their sprites.

use super::{Canvas, flat};
use crate::viewer::{Tool, Viewer};
use egui::{Color32, Pos2, Vec2};
use meadow::{Animal, AnimalId, Behaviour, Meadow};
use picture::sprite::{Pose, Sprite};
use std::collections::HashMap;
use ui::driver::Driver;
use ui::theme;
use worlds::meadow::picture::{LEAST_SPRITE, TALL_GRASS, cover, figure};

/// How much of its turn a drawn animal makes in a step. The rules' headings jitter.
const TURN_A_STEP: f32 = 0.3;
/// A cat turns to face the other way only when it is heading this clearly that way.
const CLEAR_TURN: f32 = 0.3;
/// Below this size, in points, nobody can see which way an animal faces.
const LEAST_SMOOTHED: f32 = 12.0;

/// The pointer reaches no further than this, in points.
const NEAR: f32 = 20.0;
/// Off the grid there is no cell to show a tiny animal, so up to this many are drawn all the same.
const MOST_TINY: usize = 5000;

/// An animal as it is drawn this frame.
pub struct DrawnAnimal {
    pub id: AnimalId,
    pub at: Pos2,
    position: meadow::Position,
    sprite: Sprite,
    pose: Pose,
    on_grid: bool,
    hiding: bool,
}

/// The direction in which each animal in sight was last drawn, and whether it faced left.
#[derive(Default)]
pub struct Figures {
    facing: HashMap<AnimalId, (Vec2, bool)>,
    /// The run's time, in steps, when they were drawn.
    time: f64,
}

/// Where an animal is in the world's units, part of the way from where it was.
pub fn glided(animal: &Animal, driver: &Driver<Meadow>) -> Pos2 {
    let (now, before) =
        (flat(animal.position()), driver.previous().and_then(|meadow| meadow.animal(animal.id()).ok()));
    before.map_or(now, |before| flat(before.position()).lerp(now, driver.blend()))
}

impl Figures {
    /// Everyone in sight, from low to high. Of those too small to draw, only the `selected` and those near
    /// the `pointer` matter.
    pub fn place(
        &mut self,
        canvas: &Canvas<'_>,
        driver: &Driver<Meadow>,
        pointer: Option<Pos2>,
        selected: Option<AnimalId>,
    ) -> Vec<DrawnAnimal> {
        let (size, last) = (canvas.animal_size(), std::mem::take(&mut self.facing));
        let time =
            driver.run().step().0 as f64 + f64::from(if driver.is_running() { driver.blend() } else { 1.0 });
        let turn =
            1.0 - (1.0 - TURN_A_STEP).powf((time - std::mem::replace(&mut self.time, time)).abs() as f32);
        let in_sight = canvas.painter.clip_rect().expand(size);
        let mut figures = Vec::new();
        for animal in canvas.meadow.animals() {
            let at = if size < LEAST_SPRITE {
                canvas.point(animal.position())
            } else {
                canvas.lens.to_screen(glided(animal, driver))
            };
            let matters = || {
                Some(animal.id()) == selected
                    || pointer.is_some_and(|pointer| pointer.distance_sq(at) < NEAR * NEAR)
                    || (figures.len() < MOST_TINY && canvas.meadow.cell_of(animal).is_none())
            };
            if !in_sight.contains(at) || (size < LEAST_SPRITE && !matters()) {
                continue;
            }
            let heading = Vec2::from(animal.heading().map(|part| part as f32));
            let (was, was_left) = last.get(&animal.id()).copied().unwrap_or((heading, heading.x < 0.0));
            let towards = Some((was + (heading - was) * turn).normalized())
                .filter(|way| *way != Vec2::ZERO)
                .unwrap_or(heading);
            let left = if towards.x.abs() > CLEAR_TURN { towards.x < 0.0 } else { was_left };
            if size >= LEAST_SMOOTHED {
                self.facing.insert(animal.id(), (towards, left));
            }
            let (sprite, pose) = figure(
                animal,
                Pose { centre: at.into(), size, facing: towards.into(), mirrored: left },
                time,
            );
            let (on_grid, hiding) =
                (canvas.meadow.cell_of(animal).is_some(), animal.behaviour() == Behaviour::Hide);
            figures.push(DrawnAnimal {
                id: animal.id(),
                at,
                position: animal.position(),
                sprite,
                pose,
                on_grid,
                hiding,
            });
        }
        if size >= LEAST_SPRITE {
            figures.sort_by(|a, b| a.position.z.total_cmp(&b.position.z));
        }
        figures
    }
}

/// Paints everyone, and at `ghost` a ghost of the animal that a click would put there.
pub fn paint(canvas: &Canvas<'_>, figures: &[DrawnAnimal], viewer: &mut Viewer, ghost: Option<Pos2>) {
    let (ctx, size) = (canvas.painter.ctx(), canvas.animal_size());
    let mut batch = viewer.sprites.batch(ctx, size);
    // On the grid, animals too small to draw are shown by their cells' colours.
    for figure in figures.iter().filter(|figure| size >= LEAST_SPRITE || !figure.on_grid) {
        let pose = Pose { size: figure.pose.size.max(LEAST_SPRITE), ..figure.pose };
        if !figure.on_grid {
            // A dark snake would vanish against the backdrop.
            canvas.painter.circle_filled(
                figure.at,
                pose.size * 0.5,
                theme::on_art().muted.gamma_multiply(0.35),
            );
        }
        batch.add(
            figure.sprite,
            pose,
            if figure.on_grid { Color32::WHITE } else { Color32::WHITE.gamma_multiply(0.62) },
        );
        if figure.hiding && figure.on_grid {
            batch.add(TALL_GRASS, cover(pose), Color32::WHITE);
        }
    }
    batch.paint(canvas.painter);
    let ghost = ghost.map(|pointer| Pose::upright(pointer.into(), size.max(28.0))).and_then(|pose| {
        match viewer.tool {
            Some(Tool::Animal(species)) => {
                Some((Sprite { sheet: species as usize, coat: 0, frame: 0 }, pose))
            }
            _ => viewer
                .animal(canvas.meadow)
                .filter(|_| viewer.holding)
                .map(|animal| figure(animal, pose, 0.0)),
        }
    });
    if let Some((sprite, pose)) = ghost {
        let mut batch = viewer.sprites.batch(ctx, pose.size);
        batch.add(sprite, pose, Color32::WHITE.gamma_multiply(0.65));
        batch.paint(canvas.painter);
    }
}
