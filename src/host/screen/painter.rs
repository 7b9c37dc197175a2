//! Draws egui's triangles through miniquad, with nothing that WebGL 1 lacks.

use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive, Vertex};
use egui::{Rect, TextureFilter, TexturesDelta, Vec2};
use macroquad::miniquad::{
    Bindings, BlendFactor, BlendState, BlendValue, BufferId, BufferLayout, BufferSource, BufferType,
    BufferUsage, Equation, FilterMode, PassAction, Pipeline, PipelineParams, RenderingBackend, ShaderMeta,
    ShaderSource, TextureId, TextureParams, UniformBlockLayout, UniformDesc, UniformType, UniformsSource,
    VertexAttribute, VertexFormat,
};
use std::collections::HashMap;

const VERTEX_SHADER: &str = "#version 100
uniform vec2 screen;
attribute vec2 position;
attribute vec2 texel;
attribute vec4 colour;
varying vec2 place;
varying vec4 tint;
void main() {
    gl_Position = vec4((position / screen - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
    place = texel;
    tint = colour / 255.0;
}";

/// egui's colours are premultiplied, and meant to be mixed as they are, in gamma space.
const FRAGMENT_SHADER: &str = "#version 100
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
uniform sampler2D picture;
varying vec2 place;
varying vec4 tint;
void main() {
    gl_FragColor = tint * texture2D(picture, place);
}";

/// The graphics card's side of egui: its textures, and the means to draw with them.
pub struct Painter {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    textures: HashMap<egui::TextureId, TextureId>,
    /// Each texture whole, since a browser may take the graphics away and egui sends nothing twice.
    #[cfg(target_family = "wasm")]
    copies: HashMap<egui::TextureId, ImageDelta>,
}

impl Painter {
    /// Fails if the graphics driver refuses the shaders.
    pub fn new(gl: &mut dyn RenderingBackend) -> Result<Self, String> {
        let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("screen", UniformType::Float2)] };
        let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
        let shader = gl
            .new_shader(source, ShaderMeta { uniforms, images: vec!["picture".to_owned()] })
            .map_err(|error| format!("The graphics driver cannot draw the window: {error}"))?;
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float2),
            VertexAttribute::new("texel", VertexFormat::Float2),
            VertexAttribute::new("colour", VertexFormat::Byte4),
        ];
        let what_shows_through = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, what_shows_through));
        let params = PipelineParams { color_blend, ..PipelineParams::default() };
        Ok(Self {
            pipeline: gl.new_pipeline(&[BufferLayout::default()], &attributes, shader, params),
            vertices: new_buffer::<Vertex>(gl, BufferType::VertexBuffer, 1),
            indices: new_buffer::<u16>(gl, BufferType::IndexBuffer, 1),
            textures: HashMap::new(),
            #[cfg(target_family = "wasm")]
            copies: HashMap::new(),
        })
    }

    /// Starts again on graphics that have none of its shaders, buffers or textures.
    #[cfg(target_family = "wasm")]
    pub fn restore(&mut self, gl: &mut dyn RenderingBackend) -> Result<(), String> {
        let old = std::mem::replace(self, Self::new(gl)?);
        old.copies.iter().for_each(|(&id, whole)| self.upload(gl, id, whole));
        Ok(())
    }

    #[cfg(target_family = "wasm")]
    fn copy(&mut self, id: egui::TextureId, delta: &ImageDelta) {
        let Some([left, top]) = delta.pos else { return drop(self.copies.insert(id, delta.clone())) };
        let Some(ImageData::Color(whole)) = self.copies.get_mut(&id).map(|copy| &mut copy.image) else {
            return;
        };
        let (ImageData::Color(part), whole) = (&delta.image, std::sync::Arc::make_mut(whole));
        let rows = whole.pixels.chunks_mut(whole.size[0].max(1)).skip(top);
        for (row, new) in rows.zip(part.pixels.chunks(part.size[0].max(1))) {
            row.iter_mut().skip(left).zip(new).for_each(|(pixel, new)| *pixel = *new);
        }
    }

    /// Draws one frame on a `screen` of so many pixels, with `scale` of them to a point.
    pub fn paint(
        &mut self,
        gl: &mut dyn RenderingBackend,
        primitives: Vec<ClippedPrimitive>,
        mut changes: TexturesDelta,
        screen: Vec2,
        scale: f32,
    ) {
        for (id, deltas) in changes.set.drain() {
            deltas.iter().for_each(|delta| self.upload(gl, id, delta));
        }
        gl.begin_default_pass(PassAction::Nothing);
        gl.apply_pipeline(&self.pipeline);
        gl.apply_uniforms(UniformsSource::table(&[screen.x / scale, screen.y / scale]));
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            if let Primitive::Mesh(mesh) = primitive
                && let Some([left, bottom, width, height]) = scissor(clip_rect * scale, screen)
            {
                gl.apply_scissor_rect(left, bottom, width, height);
                self.draw(gl, mesh);
            }
        }
        gl.end_render_pass();
        for texture in changes.free.drain().filter_map(|id| self.textures.remove(&id)) {
            gl.delete_texture(texture);
        }
        #[cfg(target_family = "wasm")]
        self.copies.retain(|id, _| self.textures.contains_key(id));
    }

    fn draw(&mut self, gl: &mut dyn RenderingBackend, mesh: egui::Mesh) {
        let Some(&texture) = self.textures.get(&mesh.texture_id) else { return };
        for part in mesh.split_to_u16() {
            fill(gl, &mut self.vertices, BufferType::VertexBuffer, &part.vertices);
            fill(gl, &mut self.indices, BufferType::IndexBuffer, &part.indices);
            gl.apply_bindings(&Bindings {
                vertex_buffers: vec![self.vertices],
                index_buffer: self.indices,
                images: vec![texture],
            });
            gl.draw(0, part.indices.len() as i32, 1);
        }
    }

    /// Textures are clamped and have no mipmaps, since WebGL 1 allows no more at odd sizes.
    fn upload(&mut self, gl: &mut dyn RenderingBackend, id: egui::TextureId, delta: &ImageDelta) {
        #[cfg(target_family = "wasm")]
        self.copy(id, delta);
        let ImageData::Color(image) = &delta.image;
        let [width, height] = image.size;
        if let Some([x, y]) = delta.pos {
            let [x, y, width, height] = [x, y, width, height].map(|length| length as i32);
            if let Some(&texture) = self.textures.get(&id) {
                gl.texture_update_part(texture, x, y, width, height, image.as_raw());
            }
            return;
        }
        let params = TextureParams {
            width: width as u32,
            height: height as u32,
            min_filter: filter(delta.options.minification),
            mag_filter: filter(delta.options.magnification),
            ..TextureParams::default()
        };
        let texture = gl.new_texture_from_data_and_format(image.as_raw(), params);
        if let Some(replaced) = self.textures.insert(id, texture) {
            gl.delete_texture(replaced);
        }
    }
}

fn filter(filter: TextureFilter) -> FilterMode {
    match filter {
        TextureFilter::Nearest => FilterMode::Nearest,
        TextureFilter::Linear => FilterMode::Linear,
    }
}

fn new_buffer<T>(gl: &mut dyn RenderingBackend, kind: BufferType, length: usize) -> BufferId {
    gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(length))
}

/// Puts `items` in `buffer`, which is exchanged for a larger one if they do not fit.
fn fill<T>(gl: &mut dyn RenderingBackend, buffer: &mut BufferId, kind: BufferType, items: &[T]) {
    if gl.buffer_size(*buffer) < size_of_val(items) {
        gl.delete_buffer(*buffer);
        *buffer = new_buffer::<T>(gl, kind, items.len().next_power_of_two());
    }
    gl.buffer_update(*buffer, BufferSource::slice(items));
}

/// The part of `clip` that is on the screen, if any, as GL counts pixels: left, bottom, width
/// and height, from the lower corner.
fn scissor(clip: Rect, screen: Vec2) -> Option<[i32; 4]> {
    let [min, max] = [clip.min, clip.max].map(|corner| corner.to_vec2().round().clamp(Vec2::ZERO, screen));
    let size = max - min;
    (size.min_elem() > 0.0).then(|| [min.x, screen.y - max.y, size.x, size.y].map(|pixels| pixels as i32))
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::vec2;

    #[test]
    fn clipping_counts_from_the_bottom_and_stays_on_the_screen() {
        let clipped = |x, y| scissor(Rect::from_x_y_ranges(x, y), vec2(100.0, 80.0));
        assert_eq!(clipped(10.4..=30.6, 5.0..=20.0), Some([10, 60, 21, 15]));
        assert_eq!(clipped(f32::NEG_INFINITY..=f32::INFINITY, -5.0..=500.0), Some([0, 0, 100, 80]));
        assert_eq!(clipped(120.0..=130.0, 5.0..=20.0), None);
    }
}
