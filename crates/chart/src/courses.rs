//! Counts over time, each a mean with a band round it, in small panels that share their axes.

use super::{Anchor, Area, Axis, Drawing, Estimate, Frame, Ink, Mark, Tone};

/// One population's line: each step with its estimate.
pub struct Course {
    pub tone: Tone,
    pub points: Vec<(f64, Estimate)>,
    /// Whether it is one run among many, which has no band and no symbol.
    pub is_single: bool,
}

/// The lines of one combination of settings.
pub struct Panel {
    /// The first that fits is shown.
    pub titles: [String; 2],
    pub courses: Vec<Course>,
    /// Those of an earlier sweep, which get no band.
    pub earlier: Vec<Course>,
}

/// Panels in a grid, under one legend.
pub struct CourseChart {
    pub x: Axis,
    pub y: Axis,
    pub legend: Vec<(String, Tone)>,
    /// What to call the lines of an earlier sweep, if there is one.
    pub earlier: Option<String>,
    /// Row by row, so many in each.
    pub panels: Vec<Panel>,
    pub columns: usize,
}

impl CourseChart {
    /// Draws it, and tells where each panel is.
    pub fn draw(&self, drawing: &mut Drawing, area: Area, ink: &Ink) -> Vec<Area> {
        let own = self.legend.iter().map(|(name, tone)| (name.clone(), ink.pen(*tone), Some(*tone)));
        let earlier = self.earlier.iter().map(|name| (name.clone(), ink.earlier_pen(Tone::None), None));
        let area = ink.legend(drawing, area, &own.chain(earlier).collect::<Vec<_>>());
        let whole = Frame::within(area, self.x.clone(), self.y.clone(), ink).plot;
        let [middle, halfway] = whole.centre();
        drawing.text([middle, whole.bottom + 2.5 * ink.size], &self.x.title, ink.lettering(Anchor::Middle));
        drawing.text([area.left + 0.6 * ink.size, halfway], &self.y.title, ink.lettering(Anchor::Upwards));
        let rows = self.panels.len().div_ceil(self.columns);
        let (gap, heading) =
            (1.9 * ink.size, if self.panels[0].titles[0].is_empty() { 0.0 } else { 1.3 * ink.size });
        let (width, height) =
            ((whole.width() + gap) / self.columns as f32, (whole.height() + gap / 2.0) / rows as f32);
        let draw = |(index, panel): (usize, &Panel)| {
            let (column, row) = (index % self.columns, index / self.columns);
            let (left, top) = (whole.left + column as f32 * width, whole.top + row as f32 * height + heading);
            let (right, bottom) =
                (left + (width - gap).max(1.0), top + (height - heading - gap / 2.0).max(1.0));
            let plot = Area { left, top, right, bottom };
            panel.draw(
                drawing,
                &Frame { plot, x: bare(&self.x, row + 1 == rows), y: bare(&self.y, column == 0) },
                ink,
            );
            plot
        };
        self.panels.iter().enumerate().map(draw).collect()
    }
}

/// The axis with no title, and with no labels either unless it is at the edge of the chart.
fn bare(axis: &Axis, is_labelled: bool) -> Axis {
    let mut axis = Axis { title: String::new(), ..axis.clone() };
    axis.ticks.iter_mut().filter(|_| !is_labelled).for_each(|(_, label)| label.clear());
    axis
}

impl Panel {
    fn draw(&self, drawing: &mut Drawing, frame: &Frame, ink: &Ink) {
        frame.draw(drawing, ink);
        let (lettering, plot) = (ink.small(Anchor::Middle), frame.plot);
        let title = self.titles.iter().find(|title| lettering.width_of(title) <= plot.width() + ink.size);
        drawing.text(
            [plot.centre()[0], plot.top - 0.75 * ink.size],
            title.unwrap_or(&self.titles[1]),
            lettering,
        );
        let at = |step: f64, count: f64| frame.at(step, count.clamp(frame.y.low, frame.y.high));
        let line = |course: &Course| {
            course.points.iter().map(|(step, found)| at(*step, found.value)).collect::<Vec<_>>()
        };
        for Course { tone, points, .. } in self.courses.iter().filter(|own| !own.is_single) {
            let slices = points.iter().map(|(step, found)| {
                let [[x, bottom], [_, top]] = found.interval.map(|end| at(*step, end));
                [x, top, bottom]
            });
            drawing.add(Mark::Band(slices.collect(), ink.colour(*tone)));
        }
        self.earlier.iter().for_each(|course| drawing.line(line(course), ink.earlier_pen(course.tone)));
        for course in &self.courses {
            let (points, mut pen) = (line(course), ink.pen(course.tone));
            pen.width = if plot.width() < 25.0 * ink.size || course.is_single { 1.3 } else { pen.width };
            let end = points.last().copied().filter(|_| !course.is_single);
            drawing.line(points, pen);
            end.into_iter().for_each(|end| ink.symbol(drawing, end, course.tone, 3.2));
        }
    }
}
