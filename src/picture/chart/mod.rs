//! Charts. Each is laid out once as a [`Figure`], which becomes SVG for a report or is painted
//! in the window.

mod axes;
mod figure;
mod heat;
mod ink;
mod lines;
mod page;
mod phase;
mod population;
mod study;

pub use axes::{Axis, STEP_LEADS, numeral, round_up};
pub use figure::{Anchor, Area, Figure, Lettering, Mark, Pen, Point};
pub use heat::{HeatMap, Patch};
pub use ink::{Ink, Tone};
pub use lines::{Curve, Estimate, LineChart, Scale};
pub use page::Page;
pub use phase::{measured, phase};
pub use population::population;
pub use study::Study;
