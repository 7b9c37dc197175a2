//! A card's picture: its own world, run for a moment in the background.

use egui::{ColorImage, Context, TextureHandle, TextureOptions, Vec2, vec2};
use engine::Seed;
use engine::recipe::Recipe;
use engine::run::{Memory, Step};
use engine::series::figure;
use std::sync::Arc;
use std::time::Duration;
use ui::host::{Cores, Host, Job, Turn};
use worlds::{AnyRun, AnyScene};

/// A picture's size in pixels, on a screen with one pixel to a point.
pub const SHAPE: Vec2 = vec2(150.0, 150.0);
/// A world is shown after so many steps.
const STEPS: Step = Step(120);
/// Or after so many turns of all that lives in it, if it is large.
const MOST_TURNS: f32 = 4e6;
/// Or after this much time, if it is slow.
const PATIENCE: Duration = Duration::from_millis(700);
const GLANCE: Duration = Duration::from_millis(30);

/// How far a picture has come.
#[derive(Default)]
pub enum Thumbnail {
    #[default]
    Unasked,
    UnderWay(Job<Option<ColorImage>>),
    /// With none if its world could not be made. Opening the card then says why.
    Done(Option<TextureHandle>),
}

impl Thumbnail {
    pub fn texture(&self) -> Option<&TextureHandle> {
        if let Self::Done(texture) = self { texture.as_ref() } else { None }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self, Self::UnderWay(_))
    }

    /// Sets it going if it was never asked for, and tells whether it did.
    pub fn start(
        &mut self,
        ctx: &Context,
        host: &Arc<dyn Host>,
        scene: &'static AnyScene,
        recipe: &Recipe,
    ) -> bool {
        if !matches!(self, Self::Unasked) {
            return false;
        }
        let (recipe, clock, sharpness) =
            (recipe.clone(), Arc::clone(host), ctx.pixels_per_point().clamp(1.0, 2.0));
        let (deadline, mut run) = (host.now() + PATIENCE, None::<Box<dyn AnyRun>>);
        *self = Self::UnderWay(Job::start(&**host, Cores::One, move |progress| match &mut run {
            _ if progress.is_cancelled() => Turn::Done(None),
            None => {
                run = scene.begin(&recipe, Seed(1), Memory::FLAT, &mut Default::default()).ok();
                if run.is_some() { Turn::Again } else { Turn::Done(None) }
            }
            Some(run) => match run.step() < STEPS
                && run.step().0 as f32 * living(&**run) < MOST_TURNS
                && clock.now() < deadline
                && run.advance()
            {
                true => Turn::Again,
                false => Turn::Done(Some(close_up(&**run, sharpness))),
            },
        }));
        ctx.request_repaint_after(GLANCE);
        true
    }

    /// Takes the picture in, if it is ready.
    pub fn collect(&mut self, ctx: &Context) {
        let Self::UnderWay(job) = self else { return };
        if let Some(outcome) = job.take_outcome() {
            let image = outcome.ok().flatten();
            *self =
                Self::Done(image.map(|image| ctx.load_texture("thumbnail", image, TextureOptions::LINEAR)));
        }
        ctx.request_repaint_after(GLANCE);
    }

    pub fn give_up(&mut self) {
        if self.is_under_way() {
            *self = Self::Unasked;
        }
    }
}

/// The middle of a world. The more there is in it, the smaller a part is shown, so that things can be made out.
fn close_up(run: &dyn AnyRun, sharpness: f32) -> ColorImage {
    let side = (living(run).sqrt() * 16.0).clamp(SHAPE.x, 640.0) * sharpness;
    let whole = ui::cells::image(&run.portrait(side as u32));
    let size = vec2(whole.width() as f32, whole.height() as f32);
    let part = (SHAPE * (size / SHAPE).min_elem().min(sharpness)).floor().max(Vec2::splat(1.0));
    let [corner, part] = [(size - part) / 2.0, part].map(|pixels| [pixels.x as usize, pixels.y as usize]);
    whole.region_by_pixels(corner, part)
}

/// Real counts have no world to show, so their card shows their lines.
pub fn sketch(painter: &egui::Painter, frame: egui::Rect, example: &analysis::fitting::Example) {
    let counts = |line: &str| line.split(',').skip(1).filter_map(|cell| cell.trim().parse().ok()).collect();
    let rows: Vec<Vec<f32>> = example.csv.lines().skip(1).map(counts).collect();
    let (highest, colours) = (rows.iter().flatten().copied().fold(1.0, f32::max), ui::theme::colours());
    for (series, colour) in [colours.accent, colours.mark].into_iter().enumerate() {
        let at =
            |(place, row): (usize, &Vec<f32>)| {
                Some(frame.lerp_inside(vec2(
                    place as f32 / (rows.len() - 1) as f32,
                    1.0 - row.get(series)? / highest,
                )))
            };
        painter.line(rows.iter().enumerate().filter_map(at).collect(), (2.0, colour));
    }
}

fn living(run: &dyn AnyRun) -> f32 {
    let mut row = Vec::new();
    run.figures(&mut row);
    run.series().columns().populations().map(|(column, _)| figure(&row, column) as f32).sum()
}
