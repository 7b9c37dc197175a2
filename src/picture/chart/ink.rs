//! The colours and symbols of charts. Lines differ in lightness and in symbol, not in hue alone.

use super::{Anchor, Figure, Lettering, Mark, Pen, Point};
use crate::picture::palette::Rgb;

/// What a line stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Prey,
    Predators,
    Both,
    Neither,
}

impl Tone {
    pub const SPECIES: [Self; 2] = [Self::Prey, Self::Predators];
}

/// The look of a chart on one kind of background.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub paper: Rgb,
    pub text: Rgb,
    /// By [`Tone`].
    pub tones: [Rgb; 4],
    /// The height of ordinary text; all margins follow from it.
    pub size: f32,
}

impl Ink {
    /// For a report.
    pub const PRINT: Self = Self {
        paper: Rgb(0xff, 0xff, 0xff),
        text: Rgb(0x1c, 0x24, 0x2b),
        tones: [Rgb(0x55, 0xb5, 0x4a), Rgb(0xb8, 0x45, 0x00), Rgb(0x12, 0x3f, 0x73), Rgb(0x66, 0x6c, 0x72)],
        size: 15.0,
    };

    pub fn colour(&self, tone: Tone) -> Rgb {
        self.tones[tone as usize]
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
        if tone == Tone::Neither { pen.dashed(5.0, 3.0) } else { pen }
    }

    /// Draws the tone's own symbol, on a rim of paper that lifts it off its line.
    pub fn symbol(&self, figure: &mut Figure, [x, y]: Point, tone: Tone, radius: f32) {
        for (radius, colour) in [(radius + 1.25, self.paper), (radius, self.colour(tone))] {
            let corners: &[Point] = match tone {
                Tone::Prey => {
                    figure.add(Mark::Disc([x, y], radius, colour));
                    continue;
                }
                Tone::Predators => &[[0.0, -1.35], [1.25, 0.85], [-1.25, 0.85]],
                Tone::Both => &[[0.0, -1.35], [1.35, 0.0], [0.0, 1.35], [-1.35, 0.0]],
                Tone::Neither => &[[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
            };
            let corners = corners.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]);
            figure.add(Mark::Polygon(corners.collect(), colour));
        }
    }

    /// Draws one entry of a legend from `at` rightwards, and moves `at` past it.
    pub fn legend(&self, figure: &mut Figure, at: &mut Point, name: &str, pen: Pen, symbol: Option<Tone>) {
        let ([x, y], sample, lettering) = (*at, 2.0 * self.size, self.lettering(Anchor::Start));
        figure.line([[x, y], [x + sample, y]], pen);
        if let Some(tone) = symbol {
            self.symbol(figure, [x + sample / 2.0, y], tone, 4.0);
        }
        figure.text([x + sample + 0.5 * self.size, y], name, lettering);
        at[0] += sample + lettering.width_of(name) + 1.8 * self.size;
    }
}
