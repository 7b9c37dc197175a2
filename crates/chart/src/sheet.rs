//! A chart as it stands in a report: a title above it, and notes below that say how it was made.

use super::{Anchor, Area, Drawing, Ink, Lettering};
use engine::settings::{Settings, Value};

const WIDTH: f32 = 960.0;
const MARGIN: f32 = 28.0;
const NOTE_SPACING: f32 = 19.0;
/// Where the notes' text begins, to the right of their headings.
const NOTE_INDENT: f32 = 104.0;

/// A sheet of a set size leaves at least this much for its chart, and drops the notes that do not fit.
const LEAST_CHART: f32 = 170.0;

/// A sheet that grows downwards as notes are added, unless it has a set size.
pub struct ChartSheet {
    pub drawing: Drawing,
    title: String,
    width: f32,
    height: Option<f32>,
    /// Each line of the notes, with its heading if it is a paragraph's first.
    notes: Vec<(Option<String>, String)>,
}

impl ChartSheet {
    /// The room for the chart itself, with its legend and axes, on a sheet of no set size.
    pub const CHART: Area = Area { left: MARGIN, top: 88.0, right: WIDTH - MARGIN, bottom: 540.0 };

    pub fn new(title: &str, subtitle: &str) -> Self {
        Self::sized(title, subtitle, None)
    }

    /// Add its notes before asking for its [`ChartSheet::chart`].
    pub fn sized(title: &str, subtitle: &str, size: Option<[u32; 2]>) -> Self {
        let (mut drawing, ink) = (Drawing::default(), Ink::PRINT);
        let (width, height) =
            size.map_or((WIDTH, None), |[width, height]| (width as f32, Some(height as f32)));
        let heading = Lettering::new(21.0, ink.text, Anchor::Start).bold();
        let size =
            (heading.size * (width - 2.0 * MARGIN) / heading.width_of(title)).clamp(13.0, heading.size);
        let small = Lettering { size: ink.size, ..ink.small(Anchor::Start) };
        for (top, text, lettering) in [(36.0, title, Lettering { size, ..heading }), (63.0, subtitle, small)]
        {
            drawing.text(
                [MARGIN, top],
                shortened(text.to_owned(), lettering, width - 2.0 * MARGIN + 1.0),
                lettering,
            );
        }
        Self { drawing, title: title.to_owned(), width, height, notes: Vec::new() }
    }

    /// The room for the chart itself.
    pub fn chart(&self) -> Area {
        let bottom = self.height.map_or(Self::CHART.bottom, |height| {
            (height - MARGIN - self.note_places().last().unwrap_or(0.0)).max(Self::CHART.top + LEAST_CHART)
        });
        Area { right: self.width - MARGIN, bottom, ..Self::CHART }
    }

    /// Adds a paragraph of `items`, which is broken only between them.
    pub fn note(&mut self, heading: &str, items: impl IntoIterator<Item = String>) {
        self.paragraph(heading, " · ", items);
    }

    /// Adds a paragraph of prose.
    pub fn remark(&mut self, heading: &str, text: &str) {
        self.paragraph(heading, " ", text.split_whitespace().map(str::to_owned));
    }

    fn paragraph(&mut self, heading: &str, between: &str, items: impl IntoIterator<Item = String>) {
        let (lettering, room) = (Ink::PRINT.small(Anchor::Start), self.width - 2.0 * MARGIN - NOTE_INDENT);
        let mut lines: Vec<String> = Vec::new();
        for item in items.into_iter().map(|item| shortened(item, lettering, room)) {
            match lines.last_mut().map(|line| (format!("{line}{between}{item}"), line)) {
                Some((longer, line)) if lettering.width_of(&longer) <= room => *line = longer,
                _ => lines.push(item),
            }
        }
        let mut heading = Some(heading.to_owned());
        self.notes.extend(lines.into_iter().map(|line| (heading.take(), line)));
    }

    /// How far below the chart each line of the notes is.
    fn note_places(&self) -> impl Iterator<Item = f32> {
        self.notes.iter().scan(4.0, |below, (heading, _)| {
            *below += NOTE_SPACING + if heading.is_some() { 4.0 } else { 0.0 };
            Some(*below)
        })
    }

    /// Adds the `settings` as `key = value`, but for those `left_out` and those that have no effect.
    pub fn note_settings(&mut self, heading: &str, settings: &dyn Settings, left_out: &[&str]) {
        let is_given = |value: &Value| match value {
            Value::Lines(lines) => !lines.is_empty(),
            Value::Names(names) => !names.is_empty(),
            _ => true,
        };
        let matters = |key: &str| !left_out.contains(&key) && settings.has_effect(key);
        let given = settings.values().into_iter();
        let given = given.filter(|(setting, value)| is_given(value) && matters(&setting.key));
        self.note(heading, given.map(|(setting, value)| format!("{} = {value}", setting.key)));
    }

    pub fn svg(mut self) -> String {
        let (lettering, top) = (Ink::PRINT.small(Anchor::Start), self.chart().bottom);
        let places: Vec<f32> = self.note_places().map(|below| top + below).collect();
        let height = self.height.unwrap_or(places.last().unwrap_or(&(top + 4.0)) + MARGIN);
        for ((heading, line), y) in self.notes.into_iter().zip(places).take_while(|&(_, y)| y < height - 12.0)
        {
            heading.into_iter().for_each(|heading| self.drawing.text([MARGIN, y], heading, lettering.bold()));
            self.drawing.text([MARGIN + NOTE_INDENT, y], line, lettering);
        }
        self.drawing.svg([self.width, height], &self.title, Ink::PRINT.paper)
    }
}

pub(super) fn shortened(mut text: String, lettering: Lettering, room: f32) -> String {
    while lettering.width_of(&text) > room {
        text = text.chars().take((text.chars().count() * 9 / 10).saturating_sub(1)).chain(['…']).collect();
    }
    text
}
