//! The kite diagram of a transect: for each species a band, as wide as its count along the line.

use super::Survey;
use chart::{Anchor, Area, Axis, ChartSheet, Drawing, Frame, Ink, Mark, Pen, Tone};
use engine::words::{capitalised, counted, grouped};
use engine::{Rgb, World};
use foodweb::{FoodWeb, Placing};

/// The latest transect of a world.
pub struct Kite {
    /// How far each quadrat is from the first, in cells.
    distances: Vec<f64>,
    /// Each species' name, colour and counts.
    bands: Vec<(String, Rgb, Vec<f64>)>,
    about: String,
}

impl Kite {
    pub fn of(web: &FoodWeb) -> Option<Self> {
        let survey = Survey::latest(web).into_iter().find(|own| own.placing == Placing::Line)?;
        let (first, last, looks) =
            (survey.plots.first()?.corner, survey.plots.last()?.corner, web.settings().appearances());
        let distance = |cell: [u32; 2]| {
            f64::from(cell[0].abs_diff(first[0]).pow(2) + cell[1].abs_diff(first[1]).pow(2)).sqrt()
        };
        let band = |id: foodweb::SpeciesId| {
            (web.settings()[id].name.clone(), looks[id.index()].colour, survey.counts(id).collect())
        };
        let ([x, y], [x2, y2], size, quadrats) =
            (first, last, survey.size, counted(survey.plots.len() as u64, "quadrat"));
        Some(Self {
            distances: survey.plots.iter().map(|plot| distance(plot.corner)).collect(),
            bands: survey.species().map(band).collect(),
            about: format!(
                "{quadrats} of {size}×{size} cells from {x},{y} to {x2},{y2}, at step {}",
                grouped(survey.step)
            ),
        })
    }

    /// What suits it, with text of this size.
    pub fn height(&self, size: f32) -> f32 {
        size * (3.6 * self.bands.len() as f32 + 4.0)
    }

    /// Each band has its own scale, and is labelled with its greatest count.
    pub fn draw(&self, drawing: &mut Drawing, area: Area, ink: &Ink) {
        let x = Axis::whole("Cells along the line", 0.0, self.distances.last().copied().unwrap_or(0.0), 6);
        let y = Axis { title: String::new(), low: 0.0, high: self.bands.len() as f64, ticks: Vec::new() };
        let frame = Frame::within(area, x, y, ink);
        let (lane, lettering) = (frame.plot.height() / self.bands.len() as f32, ink.small(Anchor::Start));
        for (place, (name, colour, counts)) in self.bands.iter().enumerate() {
            let (top, most) =
                (frame.plot.top + lane * place as f32, counts.iter().copied().fold(0.0, f64::max));
            let (reach, colour) =
                ((lane - 1.4 * ink.size).max(2.0) / 2.0, ink.colour(Tone::Population(place, *colour)));
            let middle = top + lane - reach - 2.0;
            let slice = |(&distance, &count): (&f64, &f64)| {
                let half = reach * (count / most.max(1.0)) as f32;
                [frame.at(distance, 0.0)[0], middle - half, middle + half]
            };
            let slices: Vec<_> = self.distances.iter().zip(counts).map(slice).collect();
            // A band is faint, as a range round a line should be, so it is laid on three times.
            (0..3).for_each(|_| drawing.add(Mark::Band(slices.clone(), colour)));
            for side in [1, 2] {
                drawing.line(
                    Vec::from_iter(slices.iter().map(|own| [own[0], own[side]])),
                    Pen::solid(colour, 1.2),
                );
            }
            let label = if most > 0.0 { format!("up to {most}") } else { "none".to_owned() };
            drawing.text(
                [frame.plot.left + 6.0, top + 0.55 * ink.size],
                format!("{}: {label}", capitalised(name)),
                lettering,
            );
        }
        frame.draw_edges(drawing, ink);
    }

    pub fn svg(&self) -> String {
        let mut sheet = ChartSheet::new("Kite diagram", &capitalised(&self.about));
        sheet.remark("Widths", "Each band is as wide as the count in a quadrat, on a scale of its own.");
        self.draw(&mut sheet.drawing, ChartSheet::CHART, &Ink::PRINT);
        sheet.svg()
    }
}
