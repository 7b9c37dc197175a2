//! Charts. Each is laid out once as a [`Drawing`], which becomes SVG for a report or is painted
//! in the window.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

mod axes;
mod counts;
mod courses;
mod design;
mod drawing;
mod graph;
mod heat;
mod ink;
mod labels;
mod lanes;
mod lines;
mod overlay;
mod phase;
mod population;
mod populations;
mod ruler;
mod sheet;
mod strips;
mod study;

pub use axes::{Axis, Frame, STEP_LEADS, brief, numeral, round_up};
pub use counts::{FittedCurves, Observations, significant};
pub use courses::{Course, CourseChart, Panel};
pub use design::Design;
pub use drawing::{Anchor, Area, Drawing, Lettering, Mark, Pen, Point, escape};
pub use graph::Graph;
pub use heat::{HeatMap, Patch};
pub use ink::{Ink, Tone};
pub use lines::{Curve, Estimate, LineChart, Scale};
pub use overlay::{last_observed, time_axis};
pub use phase::{measured, phase};
pub use population::population;
pub use populations::Population;
pub use ruler::{Ruler, Scaling};
pub use sheet::ChartSheet;
pub use strips::{brief_value, formulas, height_of_strips};
pub use study::Study;
