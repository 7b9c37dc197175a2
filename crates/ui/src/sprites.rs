//! Sprites as textured quads, many to one mesh.

use egui::epaint::Vertex;
use egui::{Color32, Mesh, Pos2, TextureHandle, TextureOptions, Vec2, vec2};
use picture::sprite::{Atlas, Pose, Sheet, Sprite};
use std::rc::Rc;

/// The sides in pixels at which the art is drawn. There are no mipmaps, so the sizes are
/// close enough together that a sprite is never shrunk much.
const SIDES: [u32; 7] = [16, 24, 36, 54, 84, 128, 200];

/// Some sheets, drawn at each size when it is first needed.
pub struct Sprites {
    sheets: &'static [Sheet],
    atlases: [Option<Rc<(Atlas, TextureHandle)>>; SIDES.len()],
}

impl Sprites {
    pub fn new(sheets: &'static [Sheet]) -> Self {
        Self { sheets, atlases: Default::default() }
    }

    /// An empty batch for sprites that are about `size` points across.
    pub fn batch(&mut self, ctx: &egui::Context, size: f32) -> Batch {
        let pixels = size * ctx.pixels_per_point();
        let level = SIDES.iter().position(|&side| side as f32 >= pixels).unwrap_or(SIDES.len() - 1);
        let atlas = self.atlases[level].get_or_insert_with(|| {
            let atlas = Atlas::new(self.sheets, SIDES[level]);
            let image = crate::cells::image(&atlas.picture);
            Rc::new((atlas, ctx.load_texture("sprites", image, TextureOptions::LINEAR)))
        });
        Batch { mesh: Mesh::with_texture(atlas.1.id()), atlas: Rc::clone(atlas) }
    }
}

/// Sprites to be painted together, later ones on top.
pub struct Batch {
    mesh: Mesh,
    atlas: Rc<(Atlas, TextureHandle)>,
}

impl Batch {
    /// `tint` multiplies the sprite's colours; white leaves them as they are.
    pub fn add(&mut self, sprite: Sprite, pose: Pose, tint: Color32) {
        let (atlas, texture) = &*self.atlas;
        let (corner, [across, down]) = (Vec2::from(atlas.corner(sprite)), pose.axes().map(Vec2::from));
        let first = self.mesh.vertices.len() as u32;
        for part in [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)] {
            let pos = Pos2::from(pose.centre) + across * (part.x - 0.5) + down * (part.y - 0.5);
            let uv = ((corner + part * atlas.side as f32) / texture.size_vec2()).to_pos2();
            self.mesh.vertices.push(Vertex { pos, uv, color: tint });
        }
        self.mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|index| first + index));
    }

    pub fn into_mesh(self) -> Mesh {
        self.mesh
    }

    pub fn paint(self, painter: &egui::Painter) {
        painter.add(self.mesh);
    }
}
