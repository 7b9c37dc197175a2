//! The cells as colours, with the animals as dots when they are too small or too many for sprites.

use super::Styles;
use super::palette::{Palette, Patch, REFUGE};
use engine::Rgb;
use foodweb::{FoodWeb, Terrain};
use picture::{Picture, blank};
use std::ops::Range;

/// More dots than this would only cover one another.
const MOST_DOTS: u32 = 2_000_000;
/// In pixels. Closer stripes would only shimmer.
const LEAST_STRIPE_PITCH: usize = 8;

/// A part of the world, and how it is to be drawn. It must lie within the world.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
    /// From afar, each pixel stands for a square with this many cells a side.
    pub block: u32,
    /// From close by, each cell has this many pixels a side. This or `block` is 1.
    pub detail: u32,
    pub has_dots: bool,
}

impl Region {
    pub fn pixels(&self) -> [u32; 2] {
        [&self.columns, &self.rows].map(|cells| (cells.len() as u32).div_ceil(self.block) * self.detail)
    }

    pub fn picture(&self, web: &FoodWeb) -> Picture {
        let ([width, height], palette) = (self.pixels(), Palette::new(web));
        let mut picture = blank(width, height);
        let mut canvas = Canvas { pixels: picture.data_mut().as_chunks_mut().0, width: width as usize };
        if self.detail == 1 {
            self.average_cells(&mut canvas, &palette);
        } else {
            self.shape_cells(&mut canvas, web, &palette);
            self.fence_refuges(&mut canvas, web);
        }
        if self.has_dots {
            self.dot(&mut canvas, web);
        }
        picture
    }

    /// Only the first and the middle row of each block are read, which is enough to look smooth.
    fn average_cells(&self, canvas: &mut Canvas, palette: &Palette) {
        let (block, mut sums) = (self.block as usize, vec![[0_u32; 4]; canvas.width]);
        for (line, top) in canvas.pixels.chunks_mut(canvas.width).zip(self.rows.clone().step_by(block)) {
            sums.fill([0; 4]);
            for y in (top..self.rows.end.min(top + self.block)).step_by(block.div_ceil(2)) {
                let mut cells = palette.row(y, self.columns.clone());
                for sum in &mut sums {
                    for (_, Rgb(r, g, b)) in cells.by_ref().take(block) {
                        *sum =
                            [sum[0] + u32::from(r), sum[1] + u32::from(g), sum[2] + u32::from(b), sum[3] + 1];
                    }
                }
            }
            for (pixel, &[r, g, b, cells]) in line.iter_mut().zip(&sums) {
                *pixel = [(r / cells) as u8, (g / cells) as u8, (b / cells) as u8, u8::MAX];
            }
        }
    }

    /// Squares whose corners are rounded wherever both neighbours agree on another colour, so that
    /// cells of a kind run together into patches.
    fn shape_cells(&self, canvas: &mut Canvas, web: &FoodWeb, palette: &Palette) {
        let (side, corner) = (self.detail as usize, corner_mask(self.detail as f32 * 0.45));
        // Each has a cell to spare at both ends. Beyond the edge of the world, the last one is repeated.
        let patches = |y: u32| -> Vec<Patch> {
            let xs = (self.columns.start..self.columns.end + 2).map(|x| x.clamp(1, web.width()) - 1);
            let cells = xs.map(|x| [x, y.min(web.height() - 1)]);
            cells.filter_map(|at| Some(palette.patch(at, web.cell(at)?))).collect()
        };
        let (mut above, mut level) = (patches(self.rows.start.saturating_sub(1)), patches(self.rows.start));
        for (top, y) in (0..).step_by(side).zip(self.rows.clone()) {
            let (below, start) = (patches(y + 1), top * canvas.width);
            let first_line = canvas.pixels[start..start + canvas.width].chunks_mut(side);
            first_line.zip(&level[1..]).for_each(|(run, &(_, colour))| run.fill(opaque(colour)));
            for line in 1..side {
                canvas.pixels.copy_within(start..start + canvas.width, start + line * canvas.width);
            }
            for x in 0..self.columns.len() {
                for (row, beside) in [(&above, x), (&above, x + 2), (&below, x), (&below, x + 2)] {
                    let (own, other) = (level[x + 1], level[beside]);
                    if other != own && row[x + 1] == other && (row[beside] != own || other.0 > own.0) {
                        let inwards = |far: bool, by: usize| if far { side - 1 - by } else { by };
                        for &(across, down, share) in &corner {
                            let (across, down) =
                                (inwards(beside > x, across), inwards(std::ptr::eq(row, &below), down));
                            canvas.stir(x * side + across, top + down, other.1, share);
                        }
                    }
                }
            }
            (above, level) = (level, below);
        }
    }

    /// Stripes each refuge and draws a line round it, so that it shows whatever grows there.
    fn fence_refuges(&self, canvas: &mut Canvas, web: &FoodWeb) {
        let side = self.detail as usize;
        let (fence, pitch) = (side.div_ceil(6), side.max(LEAST_STRIPE_PITCH));
        for (top, y) in (0..).step_by(side).zip(self.rows.clone()) {
            let cells = self.columns.clone().zip(web.row(y, self.columns.clone()));
            for (x, _) in cells.filter(|(_, cell)| cell.terrain == Terrain::REFUGE) {
                let [west, east, north, south] =
                    [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]]
                        .map(|at| web.cell(at).is_some_and(|cell| cell.terrain != Terrain::REFUGE));
                let left = (x - self.columns.start) as usize * side;
                for (across, down) in (0..side).flat_map(|down| (0..side).map(move |across| (across, down))) {
                    let is_fence = (west && across < fence)
                        || (east && across >= side - fence)
                        || (north && down < fence)
                        || (south && down >= side - fence);
                    let is_stripe = ((x + y) as usize * side + across + down) % pitch < pitch / 4;
                    if is_fence || is_stripe {
                        canvas.stir(left + across, top + down, REFUGE, if is_fence { 1.0 } else { 0.3 });
                    }
                }
            }
        }
    }

    fn dot(&self, canvas: &mut Canvas, web: &FoodWeb) {
        let (styles, scale) = (Styles::of(web), self.detail as f32 / self.block as f32);
        let side = self.detail.min(4).max(self.detail / 3) as usize;
        // An animal that is smaller than a pixel only tinges it.
        let share = (1.6 / self.block as f32).min(1.0).powi(2).max(0.12);
        let (first, pixels) = ([self.columns.start, self.rows.start], self.pixels());
        let stride = web.animal_count().div_ceil(MOST_DOTS).max(1) as usize;
        web.animals_in(self.columns.clone(), self.rows.clone()).step_by(stride).for_each(|one| {
            let colour = styles.dot(&one);
            let [left, top] = [0, 1].map(|axis| {
                let middle = (one.position()[axis] - first[axis] as f32) * scale;
                ((middle - (side - 1) as f32 / 2.0) as usize).min(pixels[axis] as usize - side)
            });
            for y in top..top + side {
                (left..left + side).for_each(|x| canvas.stir(x, y, colour, share));
            }
        });
    }
}

/// The pixels that rounding takes from a top left corner, and how much of each.
fn corner_mask(radius: f32) -> Vec<(usize, usize, f32)> {
    let (reach, from_centre) = (radius.ceil() as usize, |by: usize| (radius - by as f32 - 0.5).max(0.0));
    let outside = |x, y| (from_centre(x).hypot(from_centre(y)) - radius + 0.5).clamp(0.0, 1.0);
    let all = (0..reach).flat_map(|y| (0..reach).map(move |x| (x, y, outside(x, y))));
    all.filter(|&(.., share)| share > 0.05).collect()
}

fn opaque(Rgb(red, green, blue): Rgb) -> [u8; 4] {
    [red, green, blue, u8::MAX]
}

/// A picture's pixels, row by row.
struct Canvas<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
}

impl Canvas<'_> {
    #[inline]
    fn stir(&mut self, x: usize, y: usize, colour: Rgb, share: f32) {
        let (pixel, part) = (&mut self.pixels[y * self.width + x], (share * 256.0) as u16);
        let mix = |old: u8, new: u8| ((u16::from(old) * (256 - part) + u16::from(new) * part) >> 8) as u8;
        *pixel = [mix(pixel[0], colour.0), mix(pixel[1], colour.1), mix(pixel[2], colour.2), u8::MAX];
    }
}
