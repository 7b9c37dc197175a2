//! Births, catches and deaths since the world was last drawn.

use super::Canvas;
use crate::story;
use crate::viewer::Viewer;
use egui::{Color32, Vec2, vec2};
use engine::run::Step;
use meadow::{Animal, Happening, Meadow, STEPS_REMEMBERED};
use picture::sprite::Pose;
use std::f32::consts::TAU;
use std::sync::Arc;
use ui::session::Session;
use ui::stage::Feed;
use ui::theme;
use worlds::meadow::picture::figure;

/// How long an effect lasts, in seconds.
const LIFETIME: f64 = 0.8;
/// More effects at once are only noise.
const MOST_EFFECTS: usize = 80;
const LEAST_ANIMAL_SIZE: f32 = 10.0;

/// What an effect shows.
enum Kind {
    Birth,
    Catch,
    Starvation,
}

/// One effect, with its animal as it was then.
struct Effect {
    kind: Kind,
    animal: Animal,
    began: f64,
}

/// The effects under way.
#[derive(Default)]
pub struct Effects {
    active: Vec<Effect>,
    /// The same events, in words.
    pub feed: Feed,
    /// The world last drawn, its step, and which new world it belonged to.
    last: Option<(Arc<Meadow>, Step, u64)>,
}

impl Effects {
    pub fn paint(&mut self, canvas: &Canvas<'_>, session: &Session<Meadow>, viewer: &mut Viewer) {
        let (ctx, run) = (canvas.painter.ctx(), session.run());
        let now = ctx.input(|input| input.time);
        match self.last.replace((run.snapshot(), run.step(), session.generation())) {
            Some((_, step, generation)) if generation != session.generation() || step > run.step() => {
                self.active.clear();
                self.feed.clear();
            }
            Some((before, step, _)) if (1..=STEPS_REMEMBERED).contains(&(run.step().0 - step.0)) => {
                self.notice(canvas, &before, run.step().0 - step.0, now);
                if self.feed.is_ready(ctx) {
                    story::tell(&mut self.feed, ctx, &before, canvas.meadow, run.step().0 - step.0);
                }
            }
            _ => {}
        }
        self.active.retain(|effect| (0.0..LIFETIME).contains(&(now - effect.began)));
        for effect in &self.active {
            effect.paint(canvas, viewer, ((now - effect.began) / LIFETIME) as f32);
            ctx.request_repaint();
        }
    }

    fn notice(&mut self, canvas: &Canvas<'_>, before: &Meadow, steps: u64, now: f64) {
        if canvas.animal_size() < LEAST_ANIMAL_SIZE {
            return;
        }
        let shown = canvas.meadow.happenings(steps).filter_map(|happening| {
            let (kind, animal) = match happening {
                Happening::Born(young) => (Kind::Birth, canvas.meadow.animal(young).ok()?),
                Happening::Caught { snake, .. } => (Kind::Catch, before.animal(snake).ok()?),
                Happening::Starved(cat) => (Kind::Starvation, before.animal(cat).ok()?),
            };
            canvas.painter.clip_rect().contains(canvas.point(animal.position())).then_some((kind, animal))
        });
        let room = MOST_EFFECTS.saturating_sub(self.active.len());
        self.active.extend(shown.take(room).map(|(kind, animal)| Effect {
            kind,
            animal: animal.clone(),
            began: now,
        }));
    }
}

impl Effect {
    /// `age` runs from 0 to 1.
    fn paint(&self, canvas: &Canvas<'_>, viewer: &mut Viewer, age: f32) {
        let (painter, at, size) =
            (canvas.painter, canvas.point(self.animal.position()), canvas.animal_size());
        let (spread, fade) = (1.0 - (1.0 - age).powi(3), 1.0 - age * age);
        let rays = |count: u32| {
            (0..count).map(move |ray| Vec2::angled(TAU * (ray as f32 + 0.25) / count as f32) * size)
        };
        match self.kind {
            Kind::Birth => {
                painter.circle_stroke(
                    at,
                    size * (0.2 + 0.4 * spread),
                    (2.0 * fade, Color32::WHITE.gamma_multiply(0.8 * fade)),
                );
                for ray in rays(6) {
                    painter.circle_filled(
                        at + ray * (0.3 + 0.5 * spread),
                        size * 0.06 * fade,
                        Color32::from_rgb(0xff, 0xf4, 0xc2),
                    );
                }
            }
            Kind::Catch => {
                for ray in rays(8) {
                    let ends = [at + ray * (0.15 + 0.55 * spread), at + ray * (0.45 + 0.35 * spread)];
                    painter.line_segment(
                        ends,
                        (size * 0.08 * fade, theme::on_art().accent.gamma_multiply(fade)),
                    );
                }
            }
            Kind::Starvation => {
                let (sprite, pose) =
                    figure(&self.animal, Pose::upright((at - vec2(0.0, size * 0.6 * age)).into(), size), 0.0);
                let mut batch = viewer.sprites.batch(painter.ctx(), size);
                batch.add(
                    sprite,
                    pose,
                    Color32::from_rgb(0xb0, 0xc8, 0xff).gamma_multiply(0.6 * (1.0 - age)),
                );
                batch.paint(painter);
            }
        }
    }
}
