//! A heat map over two settings.

use super::axes::{Axis, Frame};
use super::{Anchor, Area, Drawing, Ink, Lettering, Mark, Scale, Tone};
use engine::Rgb;

/// The shades in which the key is drawn.
const KEY_SHADES: u16 = 48;

/// What one cell shows.
#[derive(Clone, Debug)]
pub enum Patch {
    /// Not yet measured.
    Waiting,
    /// Measured, with nothing to show.
    Undefined,
    /// A value, and how it is written.
    Value(f64, String),
}

/// One hue from faint to full, so that it reads in grey too.
pub struct HeatMap {
    pub x: Scale,
    pub y: Scale,
    /// The range and name of the values.
    pub key: Axis,
    pub tone: Tone,
    /// Column by column from the left, each from the bottom up.
    pub patches: Vec<Patch>,
    /// The values of an earlier sweep, each with the index of the patch in whose corner it shows.
    pub earlier: Vec<(usize, f64)>,
}

impl HeatMap {
    /// Draws it, and tells where each patch is.
    pub fn draw(&self, drawing: &mut Drawing, area: Area, ink: &Ink) -> Vec<Area> {
        let small = ink.small(Anchor::Middle);
        let widest = self.key.ticks.iter().map(|(_, label)| small.width_of(label)).fold(0.0, f32::max);
        let beside_key = Area { right: area.right - widest - 4.2 * ink.size, ..area };
        let frame = Frame::within(beside_key, self.x.in_slots(), self.y.in_slots(), ink);
        frame.draw_edges(drawing, ink);
        let rows = self.y.labels.len();
        let cell = |index: usize| {
            let (column, row) = ((index / rows) as f64, (index % rows) as f64);
            let ([left, top], [right, bottom]) =
                (frame.at(column - 0.5, row + 0.5), frame.at(column + 0.5, row - 0.5));
            let gap = if (right - left).min(bottom - top) > 12.0 { 1.0 } else { 0.0 };
            Area { left: left + gap, top, right, bottom: bottom - gap }
        };
        let cells: Vec<Area> = (0..self.patches.len()).map(cell).collect();
        let labels = self.patches.iter().filter_map(|patch| match patch {
            Patch::Value(_, label) => Some(small.width_of(label)),
            _ => None,
        });
        let labels_fit = labels.fold(0.0, f32::max) + 2.0 < cell(0).width() && small.size < cell(0).height();
        for (patch, &cell) in self.patches.iter().zip(&cells) {
            match patch {
                Patch::Waiting => drawing.add(Mark::Disc(cell.centre(), 1.0, ink.faded(ink.text, 0.7))),
                Patch::Undefined if labels_fit => drawing.text(cell.centre(), "–", small),
                Patch::Undefined => {}
                Patch::Value(value, label) => {
                    let shade = self.shade(self.key.share(*value), ink);
                    drawing.add(Mark::Block(cell, shade));
                    if labels_fit {
                        let contrast = |colour: Rgb| (colour.lightness() - shade.lightness()).abs();
                        let colour =
                            if contrast(ink.paper) > contrast(ink.text) { ink.paper } else { ink.text };
                        drawing.text(cell.centre(), label, Lettering { colour, ..small });
                    }
                }
            }
        }
        for &(index, value) in &self.earlier {
            let Area { left, top, .. } = cells[index];
            let side = 0.42 * cells[index].width().min(cells[index].height());
            let corner = |side: f32| vec![[left, top], [left + side, top], [left, top + side]];
            drawing.add(Mark::Polygon(corner(side + 1.5), ink.paper));
            drawing.add(Mark::Polygon(corner(side), self.shade(self.key.share(value), ink)));
        }
        let left = area.right - widest - 3.2 * ink.size;
        self.draw_key(drawing, Area { left, right: left + ink.size, ..frame.plot }, ink);
        drawing.text(
            [area.right - 0.6 * ink.size, frame.plot.centre()[1]],
            &self.key.title,
            ink.lettering(Anchor::Upwards),
        );
        cells
    }

    fn shade(&self, share: f32, ink: &Ink) -> Rgb {
        ink.faded(ink.colour(self.tone), 0.9 * (1.0 - share.clamp(0.0, 1.0)))
    }

    fn draw_key(&self, drawing: &mut Drawing, bar: Area, ink: &Ink) {
        let height_at = |share: f32| bar.bottom - share * bar.height();
        for step in 0..KEY_SHADES {
            let [from, to] = [step, step + 1].map(|step| f32::from(step) / f32::from(KEY_SHADES));
            let slice = Area { top: height_at(to), bottom: height_at(from), ..bar };
            drawing.add(Mark::Block(slice, self.shade(from.midpoint(to), ink)));
        }
        for (value, label) in &self.key.ticks {
            drawing.text(
                [bar.right + 6.0, height_at(self.key.share(*value))],
                label,
                ink.small(Anchor::Start),
            );
        }
    }
}
