//! Sprite sheets, and the atlas into which they are drawn at a given size.

use super::{Picture, blank, svg};
use engine::Rgb;
use resvg::tiny_skia::{FilterQuality, Paint, Pattern, Rect, SpreadMode, Transform};

/// The side of one frame in a sheet's own units.
const FRAME_UNITS: f32 = 64.0;
/// Clear pixels round each frame, so that filtering never picks up a neighbour.
const GUTTER: u32 = 2;

/// An SVG of square frames side by side, facing right.
pub struct Sheet {
    pub svg: &'static str,
    pub frames: u32,
    /// For each coat, the colours in the file and what replaces them. It has at least one,
    /// which may be empty.
    pub coats: &'static [&'static [(&'static str, &'static str)]],
}

/// One frame of one coat of one sheet. The coat and frame wrap round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    pub sheet: usize,
    pub coat: usize,
    pub frame: u32,
}

/// Where and how a sprite is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub centre: [f32; 2],
    /// The side of its square.
    pub size: f32,
    /// The unit vector that its right-hand side points along.
    pub facing: [f32; 2],
    /// Mirrors it top to bottom, which keeps a side view upright when it faces left.
    pub mirrored: bool,
}

impl Pose {
    /// As drawn in the sheet.
    pub fn upright(centre: [f32; 2], size: f32) -> Self {
        Self { centre, size, facing: [1.0, 0.0], mirrored: false }
    }

    /// The sprite's x and y axes as drawn, each a side long.
    pub fn axes(&self) -> [[f32; 2]; 2] {
        let [x, y] = self.facing.map(|part| part * self.size);
        [[x, y], if self.mirrored { [y, -x] } else { [-y, x] }]
    }
}

/// Every frame and coat of some sheets in one picture, a row for each coat.
pub struct Atlas {
    pub picture: Picture,
    /// Each frame's side in pixels.
    pub side: u32,
    sheets: &'static [Sheet],
}

impl Atlas {
    pub fn new(sheets: &'static [Sheet], side: u32) -> Self {
        let pitch = side + 2 * GUTTER;
        let columns = sheets.iter().map(|sheet| sheet.frames).max().unwrap_or(1);
        let coats = || sheets.iter().flat_map(|sheet| sheet.coats.iter().map(move |coat| (sheet, coat)));
        let mut picture = blank(columns * pitch, coats().count() as u32 * pitch);
        for (row, (sheet, coat)) in coats().enumerate() {
            let recoloured = coat.iter().fold(sheet.svg.to_owned(), |svg, (old, new)| svg.replace(old, new));
            let (mut strip, scale) = (blank(sheet.frames * side, side), side as f32 / FRAME_UNITS);
            resvg::render(&svg::parse(&recoloured), Transform::from_scale(scale, scale), &mut strip.as_mut());
            let (strip_width, width, side) =
                (strip.width() as usize, picture.width() as usize, side as usize);
            for (index, line) in strip.pixels().chunks(side).enumerate() {
                let (y, frame) = (index * side / strip_width, index % sheet.frames as usize);
                let start = (row * pitch as usize + GUTTER as usize + y) * width
                    + frame * pitch as usize
                    + GUTTER as usize;
                picture.pixels_mut()[start..start + side].copy_from_slice(line);
            }
        }
        Self { picture, side, sheets }
    }

    /// The top-left pixel of a sprite.
    pub fn corner(&self, sprite: Sprite) -> [f32; 2] {
        let sheet = &self.sheets[sprite.sheet];
        let above: usize = self.sheets[..sprite.sheet].iter().map(|sheet| sheet.coats.len()).sum();
        let place = [sprite.frame % sheet.frames, (above + sprite.coat % sheet.coats.len()) as u32];
        place.map(|index| (index * (self.side + 2 * GUTTER) + GUTTER) as f32)
    }

    /// Draws a sprite upright at the atlas's own size, with its colours multiplied by `tint`.
    pub fn stamp_tinted(
        &self,
        onto: &mut Picture,
        sprite: Sprite,
        centre: [f32; 2],
        mirrored: bool,
        tint: Rgb,
    ) {
        let ([from_x, from_y], side) = (self.corner(sprite).map(|at| at as i64), i64::from(self.side));
        let [left, top] = centre.map(|at| (at - self.side as f32 / 2.0).round() as i64);
        let (width, height) = (i64::from(onto.width()), i64::from(onto.height()));
        let (source, target) =
            (self.picture.data().as_chunks::<4>().0, onto.data_mut().as_chunks_mut::<4>().0);
        for y in top.max(0)..height.min(top + side) {
            let line = (from_y + y - top) * i64::from(self.picture.width()) + from_x;
            for x in left.max(0)..width.min(left + side) {
                let new = source[(line + if mirrored { left + side - 1 - x } else { x - left }) as usize];
                if new[3] > 0 {
                    let old = &mut target[(y * width + x) as usize];
                    let over = |channel: usize, tint: u8| {
                        let behind = u32::from(old[channel]) * u32::from(u8::MAX - new[3]);
                        ((u32::from(new[channel]) * u32::from(tint) + behind) / 255) as u8
                    };
                    *old = [over(0, tint.0), over(1, tint.1), over(2, tint.2), over(3, u8::MAX)];
                }
            }
        }
    }

    /// Draws a sprite onto a picture.
    pub fn stamp(&self, onto: &mut Picture, sprite: Sprite, pose: Pose, opacity: f32) {
        let ([left, top], side) = (self.corner(sprite), self.side as f32);
        let [[xx, xy], [yx, yy]] = pose.axes().map(|axis| axis.map(|part| part / side));
        let to_place = Transform::from_row(xx, xy, yx, yy, pose.centre[0], pose.centre[1]);
        let shader = Pattern::new(
            self.picture.as_ref(),
            SpreadMode::Pad,
            FilterQuality::Bilinear,
            opacity,
            Transform::identity(),
        );
        if let Some(frame) = Rect::from_xywh(left, top, side, side) {
            let transform = to_place.pre_translate(-left - side / 2.0, -top - side / 2.0);
            onto.fill_rect(frame, &Paint { shader, ..Paint::default() }, transform, None);
        }
    }
}
