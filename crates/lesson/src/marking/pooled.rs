//! The class's runs over one another, with their mean.

use super::Class;
use chart::{Anchor, Area, Axis, ChartSheet, Figure, Frame, Ink, Pen, Tone};
use engine::run::Step;
use engine::series::{Series, figure};
use engine::words::{capitalised, counted};

const MOST_PANELS: usize = 6;
const MOST_POINTS: u64 = 300;

/// Steps, each with a count.
type Line = Vec<[f64; 2]>;

/// One count.
struct Panel {
    name: String,
    tone: Tone,
    /// Each with its row in the class.
    runs: Vec<(usize, Line)>,
    mean: Line,
}

/// A panel for each count, of the runs that are the lesson's own and replay.
pub struct Pooled {
    title: String,
    panels: Vec<Panel>,
    runs: usize,
    left_out: usize,
    end: u64,
}

impl Pooled {
    pub(super) fn of(class: &Class) -> Self {
        let sound = class.rows.iter().enumerate().filter(|(_, row)| row.is_sound());
        let runs: Vec<(usize, &Series)> = sound
            .filter_map(|(place, row)| {
                row.hand_in.work.as_ref().and_then(|work| Some((place, work.future(work.saved)?)))
            })
            .collect();
        let mut ends: Vec<u64> = runs.iter().map(|(_, series)| series.end().0).collect();
        ends.sort_unstable();
        // One student who ran on for ever must not squeeze the others into a corner.
        let end = ends.get(ends.len() * 3 / 4).copied().unwrap_or(0).max(1);
        let steps: Vec<u64> = (0..end).step_by(end.div_ceil(MOST_POINTS) as usize).chain([end]).collect();
        let columns = class.lesson.settings.columns();
        let panel = |(column, own): (usize, &engine::series::Column)| {
            let count = |series: &Series, step| Some(f64::from(figure(series.at(Step(step))?, column)));
            let line =
                |series| steps.iter().filter_map(|&step| Some([step as f64, count(series, step)?])).collect();
            let mean = steps.iter().filter_map(|&step| {
                let counts: Vec<f64> = runs.iter().filter_map(|(_, series)| count(series, step)).collect();
                (!counts.is_empty()).then(|| [step as f64, counts.iter().sum::<f64>() / counts.len() as f64])
            });
            Panel {
                name: capitalised(&own.name),
                tone: Tone::of(&columns, column),
                runs: runs.iter().map(|&(row, series)| (row, line(series))).collect(),
                mean: mean.collect(),
            }
        };
        let panels = columns.counts().take(MOST_PANELS).map(panel).collect();
        Self {
            title: class.lesson.script.title.clone(),
            panels,
            runs: runs.len(),
            left_out: class.rows.len() - runs.len(),
            end,
        }
    }

    /// What the chart shows, in one line.
    pub fn caption(&self) -> String {
        let left_out = match self.left_out {
            0 => String::new(),
            some => format!(" {} left out.", counted(some as u64, "doubtful file")),
        };
        format!(
            "Simulated counts from {}, with their mean as the thick line.{left_out}",
            counted(self.runs as u64, "run")
        )
    }

    /// The run in the class's row `picked` stands out.
    pub fn draw(&self, figure: &mut Figure, area: Area, ink: &Ink, picked: Option<usize>) {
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
            let highest =
                panel.runs.iter().flat_map(|(_, line)| line).map(|[_, count]| *count).fold(1.0, f64::max);
            let axes = (Axis::whole("Step", 0.0, self.end as f64, 4), Axis::covering("", 0.0, highest, 4));
            let frame = Frame::within(room, axes.0, axes.1, ink);
            frame.draw(figure, ink);
            figure.text(
                [frame.plot.left, top + 0.7 * ink.size],
                &panel.name,
                ink.lettering(Anchor::Start).bold(),
            );
            let mut draw = |line: &Line, colour, width| {
                figure.line(
                    line.iter().map(|&[x, y]| frame.at(x, y)).collect::<Vec<_>>(),
                    Pen::solid(colour, width),
                );
            };
            let colour = ink.colour(panel.tone);
            panel.runs.iter().for_each(|(_, line)| draw(line, ink.faded(colour, 0.62), 0.8));
            draw(&panel.mean, colour, 2.8);
            panel
                .runs
                .iter()
                .filter(|(row, _)| Some(*row) == picked)
                .for_each(|(_, line)| draw(line, ink.mark, 1.8));
        }
    }

    pub fn svg(&self) -> String {
        let mut sheet = ChartSheet::new(&self.title, &self.caption());
        self.draw(&mut sheet.figure, ChartSheet::CHART, &Ink::PRINT, None);
        sheet.svg()
    }
}
