//! The sprites in the window: in the world, and as each species' emblem.

use egui::{Context, Mesh, Painter, Pos2, Rect, Response, Sense, Ui, Vec2};
use foodweb::{Appearance, StateMark};
use picture::sprite::Pose;
use ui::camera::Lens;
use ui::sprites::Sprites;
use ui::{theme, widgets};
use worlds::foodweb::picture::{Layer, SHEETS, Stamp};

const BUTTON_SIDE: f32 = 36.0;
/// Behind a phenotype, since the darkest and the palest both show on it.
pub const NEUTRAL: egui::Color32 = egui::Color32::from_rgb(0x78, 0x84, 0x70);

/// Each sheet has textures of its own, so that only the looks in use are ever drawn.
pub struct Art(Vec<Sprites>);

impl Default for Art {
    fn default() -> Self {
        Self(SHEETS.chunks(1).map(Sprites::new).collect())
    }
}

impl Art {
    pub fn mesh(&mut self, ctx: &Context, lens: Lens, layer: &Layer) -> Mesh {
        let mut batch = self.0[layer.sheet].batch(ctx, layer.size);
        for (sprite, Stamp { at, is_leftwards, tint, .. }) in layer.sprites() {
            let (centre, facing) =
                (lens.to_screen(at.into()).into(), [if is_leftwards { -1.0 } else { 1.0 }, 0.0]);
            batch.add(
                sprite,
                Pose { centre, size: layer.size, facing, mirrored: is_leftwards },
                theme::colour(tint),
            );
        }
        batch.into_mesh()
    }

    /// A species standing alone, `size` across.
    pub fn emblem(&mut self, ctx: &Context, appearance: Appearance, centre: Pos2, size: f32) -> Mesh {
        self.mesh(ctx, Lens { origin: centre, scale: 1.0 }, &Layer::emblem(appearance, size))
    }

    /// Fills a square with an emblem.
    pub fn draw(&mut self, painter: &Painter, appearance: Appearance, square: Rect) {
        painter.add(self.emblem(painter.ctx(), appearance, square.center(), square.width()));
    }

    pub fn draw_mark(&mut self, painter: &Painter, mark: &StateMark, centre: Pos2, size: f32) {
        painter.add(self.mesh(painter.ctx(), Lens { origin: centre, scale: 1.0 }, &Layer::mark(mark, size)));
    }

    /// A square button with an emblem, which stays lit while it is `on`.
    pub fn button(
        &mut self,
        ui: &mut Ui,
        appearance: Appearance,
        on: bool,
        [name, tip]: [&str; 2],
    ) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(Vec2::splat(BUTTON_SIDE.max(theme::control_height())), Sense::click());
        tile(ui, &response, on);
        self.draw(ui.painter(), appearance, rect.shrink(3.0));
        widgets::named(response, name, tip)
    }
}

/// The ground of a control that has a picture on it.
pub fn tile(ui: &Ui, control: &Response, on: bool) {
    let colours = theme::colours();
    let ground = if on {
        colours.accent_dim
    } else if control.hovered() {
        colours.hovered
    } else {
        colours.raised
    };
    let outline = if control.has_focus() {
        colours.text
    } else if on {
        colours.accent
    } else {
        colours.line
    };
    let width = if on || control.has_focus() { 2.0 } else { 1.0 };
    ui.painter().rect(control.rect, 8, ground, (width, outline), egui::StrokeKind::Inside);
}
