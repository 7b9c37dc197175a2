//! The colours and symbols of charts. Lines differ in lightness and in symbol, not in hue alone.

use super::{Anchor, Area, Drawing, Lettering, Mark, Pen, Point};
use engine::Rgb;
use engine::series::{ColumnKind, Columns};

/// The corners of each symbol but the first, which is a disc, clockwise about its centre.
const SYMBOLS: [&[Point]; 6] = [
    &[],
    &[[0.0, -1.35], [1.25, 0.85], [-1.25, 0.85]],
    &[[0.0, -1.35], [1.35, 0.0], [0.0, 1.35], [-1.35, 0.0]],
    &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
    &[[-1.25, -0.85], [1.25, -0.85], [0.0, 1.35]],
    &[[-0.85, -1.25], [1.35, 0.0], [-0.85, 1.25]],
];

/// After those, solid and then hollow, come these, each of two convex parts: a plus, a cross, an hourglass and a bow.
const PAIRS: [[&[Point]; 2]; 4] = [
    [
        &[[-1.35, -0.42], [1.35, -0.42], [1.35, 0.42], [-1.35, 0.42]],
        &[[-0.42, -1.35], [0.42, -1.35], [0.42, 1.35], [-0.42, 1.35]],
    ],
    [
        &[[-0.7, -1.3], [1.3, 0.7], [0.7, 1.3], [-1.3, -0.7]],
        &[[0.7, -1.3], [1.3, -0.7], [-0.7, 1.3], [-1.3, 0.7]],
    ],
    [&[[-1.1, -1.25], [1.1, -1.25], [0.0, 0.3]], &[[0.0, -0.3], [1.1, 1.25], [-1.1, 1.25]]],
    [&[[-1.25, -1.1], [0.3, 0.0], [-1.25, 1.1]], &[[1.25, -1.1], [1.25, 1.1], [-0.3, 0.0]]],
];

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// A population: its place among the populations, and its colour on a dark ground.
    Population(usize, Rgb),
    All,
    None,
}

impl Tone {
    /// That of the population or the state in this `column`.
    pub fn of(columns: &Columns, column: usize) -> Self {
        let before = match columns.list[column].owner {
            Some(_) => columns.of_kinds(&[ColumnKind::State]).take_while(|&(own, _)| own != column).count(),
            None => columns.populations().take_while(|&(own, _)| own < column).count(),
        };
        Self::Population(before, columns.list[column].colour)
    }
}

const PALEST_ON_PAPER: f32 = 0.58;

/// The look of a chart on one kind of background.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub paper: Rgb,
    pub text: Rgb,
    /// For what is measured or marked, and belongs to no one population.
    pub mark: Rgb,
    pub muted: Rgb,
    /// The height of ordinary text; all margins follow from it.
    pub size: f32,
}

impl Ink {
    /// For a report.
    pub const PRINT: Self = Self {
        paper: Rgb(0xff, 0xff, 0xff),
        text: Rgb(0x1c, 0x24, 0x2b),
        mark: Rgb(0x12, 0x3f, 0x73),
        muted: Rgb(0x66, 0x6c, 0x72),
        size: 15.0,
    };

    pub fn colour(&self, tone: Tone) -> Rgb {
        // Squaring darkens a colour for light paper, and keeps it vivid.
        let deepened = |channel: u8| (0.8 * f32::from(channel).powi(2) / 255.0) as u8;
        match tone {
            Tone::Population(_, Rgb(red, green, blue)) if self.paper.lightness() > 0.5 => {
                let deep = Rgb(deepened(red), deepened(green), deepened(blue));
                // What is nearly white, as sheep are, needs more than that.
                deep.mixed(Rgb(0, 0, 0), (1.0 - PALEST_ON_PAPER / deep.lightness()).max(0.0))
            }
            Tone::Population(_, colour) => colour,
            Tone::All => self.mark,
            Tone::None => self.muted,
        }
    }

    /// `colour` with `share` of the paper showing through.
    pub fn faded(&self, colour: Rgb, share: f32) -> Rgb {
        colour.mixed(self.paper, share)
    }

    pub fn lettering(&self, anchor: Anchor) -> Lettering {
        Lettering::new(self.size, self.text, anchor)
    }

    /// For ticks and notes.
    pub fn small(&self, anchor: Anchor) -> Lettering {
        Lettering::new((self.size * 0.88).round(), self.faded(self.text, 0.25), anchor)
    }

    pub fn pen(&self, tone: Tone) -> Pen {
        let pen = Pen::solid(self.colour(tone), 2.0);
        // In grey it would be as light as the prey.
        if tone == Tone::None { pen.dashed(5.0, 3.0) } else { pen }
    }

    /// Draws the tone's own symbol, on a rim of paper that lifts it off its line.
    pub fn symbol(&self, drawing: &mut Drawing, [x, y]: Point, tone: Tone, radius: f32) {
        let place = match tone {
            Tone::Population(place, _) => place % (2 * SYMBOLS.len() + PAIRS.len()),
            Tone::All => 2,
            Tone::None => 3,
        };
        let (parts, is_hollow) = match place.checked_sub(2 * SYMBOLS.len()) {
            Some(pair) => (&PAIRS[pair][..], false),
            None => (std::slice::from_ref(&SYMBOLS[place % SYMBOLS.len()]), place >= SYMBOLS.len()),
        };
        let radius = if is_hollow { 1.15 * radius } else { radius };
        let hole = is_hollow.then_some((0.52 * radius, self.paper));
        for (radius, colour) in
            [(radius + 1.25, self.paper), (radius, self.colour(tone))].into_iter().chain(hole)
        {
            for &corners in parts {
                drawing.add(match corners {
                    [] => Mark::Disc([x, y], radius, colour),
                    _ => Mark::Polygon(
                        corners.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect(),
                        colour,
                    ),
                });
            }
        }
    }

    /// Draws a legend from the top left of `area`, on as many lines as it takes, and returns the rest.
    pub fn legend(&self, drawing: &mut Drawing, area: Area, entries: &[LegendEntry]) -> Area {
        let (sample, lettering) = (2.0 * self.size, self.lettering(Anchor::Start));
        let start = area.left + 4.5 * self.size;
        let [mut x, mut y] = [start, area.top + 0.6 * self.size];
        for (name, pen, symbol) in entries {
            let width = sample + lettering.width_of(name) + 0.5 * self.size;
            if x > start && x + width > area.right {
                [x, y] = [start, y + 1.4 * self.size];
            }
            drawing.line([[x, y], [x + sample, y]], *pen);
            symbol.iter().for_each(|&tone| self.symbol(drawing, [x + sample / 2.0, y], tone, 4.0));
            drawing.text([x + sample + 0.5 * self.size, y], name, lettering);
            x += width + 1.3 * self.size;
        }
        Area { top: y + 1.4 * self.size, ..area }
    }
}

/// A name, the line that it stands for, and that line's symbol.
pub type LegendEntry = (String, Pen, Option<Tone>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixteen_populations_of_one_colour_have_sixteen_symbols() {
        let drawn = |place| {
            let mut drawing = Drawing::default();
            Ink::PRINT.symbol(&mut drawing, [10.0; 2], Tone::Population(place, Rgb(200, 0, 0)), 4.0);
            drawing.svg([20.0; 2], "", Ink::PRINT.paper)
        };
        assert_eq!((0..16).map(drawn).collect::<std::collections::BTreeSet<_>>().len(), 16);
    }
}
