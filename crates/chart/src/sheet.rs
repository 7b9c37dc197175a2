//! A chart as it stands in a report: a title above it, and notes below that say how it was made.

use super::{Anchor, Area, Figure, Ink, Lettering};
use engine::settings::{Settings, Value};

const WIDTH: f32 = 960.0;
const MARGIN: f32 = 28.0;
const NOTE_SPACING: f32 = 19.0;
/// Where the notes' text begins, to the right of their headings.
const NOTE_INDENT: f32 = 104.0;

/// A sheet that grows downwards as notes are added.
pub struct ChartSheet {
    pub figure: Figure,
    title: String,
    bottom: f32,
}

impl ChartSheet {
    /// The room for the chart itself, with its legend and axes.
    pub const CHART: Area = Area { left: MARGIN, top: 88.0, right: WIDTH - MARGIN, bottom: 540.0 };

    pub fn new(title: &str, subtitle: &str) -> Self {
        let (mut figure, ink) = (Figure::default(), Ink::PRINT);
        figure.text([MARGIN, 36.0], title, Lettering::new(21.0, ink.text, Anchor::Start).bold());
        figure.text([MARGIN, 63.0], subtitle, Lettering { size: ink.size, ..ink.small(Anchor::Start) });
        Self { figure, title: title.to_owned(), bottom: Self::CHART.bottom + 4.0 }
    }

    /// Adds a paragraph of `items`, which is broken only between them.
    pub fn note(&mut self, heading: &str, items: impl IntoIterator<Item = String>) {
        let lettering = Ink::PRINT.small(Anchor::Start);
        let fits = |line: &str| lettering.width_of(line) <= WIDTH - 2.0 * MARGIN - NOTE_INDENT;
        let mut lines: Vec<String> = Vec::new();
        for mut item in items {
            while !fits(&item) {
                item = item.chars().take(item.chars().count() * 9 / 10).chain(['…']).collect();
            }
            match lines.last_mut().map(|line| (format!("{line} · {item}"), line)) {
                Some((longer, line)) if fits(&longer) => *line = longer,
                _ => lines.push(item),
            }
        }
        for (index, line) in lines.into_iter().enumerate() {
            self.bottom += NOTE_SPACING;
            if index == 0 {
                self.bottom += 4.0;
                self.figure.text([MARGIN, self.bottom], heading, lettering.bold());
            }
            self.figure.text([MARGIN + NOTE_INDENT, self.bottom], line, lettering);
        }
    }

    /// Adds the `settings` as `key = value`, but for those `left_out` and files that were not given.
    pub fn note_settings(&mut self, heading: &str, settings: &dyn Settings, left_out: &[&str]) {
        let is_given = |value: &Value| !matches!(value, Value::Lines(lines) if lines.is_empty());
        let given = settings.values().into_iter();
        let given = given.filter(|(setting, value)| is_given(value) && !left_out.contains(&&*setting.key));
        self.note(heading, given.map(|(setting, value)| format!("{} = {value}", setting.key)));
    }

    pub fn svg(&self) -> String {
        self.figure.svg([WIDTH, self.bottom + MARGIN], &self.title, Ink::PRINT.paper)
    }
}
