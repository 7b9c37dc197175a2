//! The class's runs over one another, with their mean.

use super::{Class, Row};
use chart::{Anchor, Area, Axis, ChartSheet, Drawing, Frame, Ink, Mark, Pen, Tone};
use engine::run::Step;
use engine::series::{Column, Series};
use engine::words::{capitalised, counted};

const MOST_PANELS: usize = 6;
const MOST_POINTS: u64 = 300;
/// In all the panels together. More would only make a blot, in a file of many megabytes.
const MOST_LINES: usize = 300;

/// Steps, each with a count.
type Line = Vec<[f64; 2]>;

/// One count.
struct Panel {
    name: String,
    tone: Tone,
    /// Each with its row in the class.
    runs: Vec<(usize, Line)>,
    mean: Line,
    /// Steps, each with the lowest and the highest count.
    range: Vec<[f64; 3]>,
}

/// A panel for each count, of the runs that are the lesson's own and replay.
pub struct Pooled {
    title: String,
    panels: Vec<Panel>,
    runs: usize,
    /// One in so many of them is drawn.
    stride: usize,
    left_out: usize,
    end: u64,
}

impl Pooled {
    pub(super) fn of(class: &Class) -> Self {
        let charted = class.rows.iter().enumerate().filter(|(_, row)| row.is_sound() && !row.is_spare);
        let left_out = class.rows.iter().filter(|row| !row.is_sound()).count();
        Self { left_out, ..Self::of_rows(class, charted) }
    }

    /// The run in one `row`, with nothing of any other.
    pub fn of_one(class: &Class, row: usize) -> Self {
        Self::of_rows(class, [(row, &class.rows[row])].into_iter())
    }

    fn of_rows<'a>(class: &Class, charted: impl Iterator<Item = (usize, &'a Row)>) -> Self {
        let runs: Vec<(usize, &Series)> =
            charted.filter_map(|(place, row)| Some((place, row.hand_in.work.as_ref()?.series()?))).collect();
        let mut ends: Vec<u64> = runs.iter().map(|(_, series)| series.end().0).collect();
        ends.sort_unstable();
        // One student who ran on for ever must not squeeze the others into a corner.
        let end = ends.get(ends.len() * 3 / 4).copied().unwrap_or(0).max(1);
        let steps: Vec<u64> = (0..end).step_by(end.div_ceil(MOST_POINTS) as usize).chain([end]).collect();
        let columns = class.lesson.settings.columns();
        let panel = |(column, own): (usize, &Column)| {
            let line = |&(row, series): &(usize, &Series)| Some((row, line(series, &own.name, &steps)?));
            let runs: Vec<(usize, Line)> = runs.iter().filter_map(line).collect();
            let (mut mean, mut range) = (Vec::new(), Vec::new());
            for (place, step) in steps.iter().map(|&step| step as f64).enumerate() {
                let counts = runs.iter().filter_map(|(_, line)| Some(line.get(place)?[1]));
                let [low, high] = [f64::min, f64::max].map(|pick| counts.clone().reduce(pick));
                let Some((low, high)) = low.zip(high) else { break };
                mean.push([step, counts.clone().sum::<f64>() / counts.count() as f64]);
                range.push([step, low, high]);
            }
            Panel { name: capitalised(&own.name), tone: Tone::of(&columns, column), runs, mean, range }
        };
        let panels: Vec<Panel> = columns.counts().take(MOST_PANELS).map(panel).collect();
        Self {
            title: class.lesson.script.title.clone(),
            stride: runs.len().div_ceil(MOST_LINES / panels.len().max(1)).max(1),
            panels,
            runs: runs.len(),
            left_out: 0,
            end,
        }
    }

    /// What the chart shows, in one line.
    pub fn caption(&self) -> String {
        let left_out = match self.left_out {
            0 => String::new(),
            some => format!(" {} left out.", counted(some as u64, "doubtful file")),
        };
        let thinned = match self.stride {
            1 => String::new(),
            some => format!(" The band holds them all, and 1 in {some} is drawn."),
        };
        format!(
            "Simulated counts from {}, with their mean as the thick line.{thinned}{left_out}",
            counted(self.runs as u64, "run")
        )
    }

    /// The run in the class's row `picked` stands out.
    pub fn draw(&self, figure: &mut Drawing, area: Area, ink: &Ink, picked: Option<usize>) {
        let count = self.panels.len().max(1);
        let across = if area.width() > 2.4 * area.height() || count == 3 {
            count
        } else {
            count.div_ceil(2).max(count.min(2))
        };
        let (width, height) = (area.width() / across as f32, area.height() / count.div_ceil(across) as f32);
        for (place, panel) in self.panels.iter().enumerate() {
            let (left, top) =
                (area.left + (place % across) as f32 * width, area.top + (place / across) as f32 * height);
            let room = Area {
                left,
                top: top + 1.5 * ink.size,
                right: left + width - ink.size,
                bottom: top + height,
            };
            let highest = panel.range.iter().map(|&[.., high]| high).fold(1.0, f64::max);
            let axes = (Axis::whole("Step", 0.0, self.end as f64, 4), Axis::covering("", 0.0, highest, 4));
            let frame = Frame::within(room, axes.0, axes.1, ink);
            frame.draw(figure, ink);
            figure.text(
                [frame.plot.left, top + 0.7 * ink.size],
                &panel.name,
                ink.lettering(Anchor::Start).bold(),
            );
            let colour = ink.colour(panel.tone);
            if self.stride > 1 {
                let slice = |&[step, low, high]: &[f64; 3]| {
                    let ([x, top], [_, bottom]) = (frame.at(step, high), frame.at(step, low));
                    [x, top, bottom]
                };
                figure.add(Mark::Band(panel.range.iter().map(slice).collect(), colour));
            }
            let mut draw = |line: &Line, colour, width| {
                figure.line(
                    line.iter().map(|&[x, y]| frame.at(x, y)).collect::<Vec<_>>(),
                    Pen::solid(colour, width),
                );
            };
            panel
                .runs
                .iter()
                .step_by(self.stride)
                .filter(|_| self.runs > 1)
                .for_each(|(_, line)| draw(line, ink.faded(colour, 0.62), 0.8));
            draw(&panel.mean, colour, if self.runs > 1 { 2.8 } else { 1.6 });
            panel
                .runs
                .iter()
                .filter(|(row, _)| Some(*row) == picked)
                .for_each(|(_, line)| draw(line, ink.mark, 1.8));
        }
    }

    /// Whether any run has a count to draw.
    pub fn has_lines(&self) -> bool {
        self.panels.iter().any(|panel| panel.mean.len() > 1)
    }

    /// A strip with no title, for a page of text.
    pub(crate) fn small_svg(&self) -> Option<String> {
        let (mut figure, [right, bottom]) =
            (Drawing::default(), [900.0, if self.panels.len() > 3 { 420.0 } else { 240.0 }]);
        self.draw(&mut figure, Area { left: 0.0, top: 4.0, right, bottom }, &Ink::PRINT, None);
        self.has_lines().then(|| figure.svg([right, bottom], "Counts by step", Ink::PRINT.paper))
    }

    pub fn svg(&self) -> String {
        let mut sheet = ChartSheet::new(&self.title, &self.caption());
        self.draw(&mut sheet.drawing, ChartSheet::CHART, &Ink::PRINT, None);
        sheet.svg()
    }
}

/// The count of this `name` at as many of the `steps` as the run has come to. Where it no longer holds a step's
/// exact figure, that is the middle of what it does hold.
fn line(series: &Series, name: &str, steps: &[u64]) -> Option<Line> {
    let (column, _) = series.columns().counts().find(|(_, own)| own.name == name)?;
    let point = |&step: &u64| {
        let all = series.extremes(column, Step(step)..=Step(step))?;
        Some([step as f64, f64::from(all.low).midpoint(all.high.into())])
    };
    Some(steps.iter().map_while(point).collect())
}
