//! Charts. Each is laid out once as a [`Figure`], which becomes SVG for a report or is painted
//! in the window.

mod axes;
mod figure;
mod ink;
mod page;
mod population;

pub use axes::ticks;
pub use figure::{Anchor, Area, Figure, Lettering, Mark, Pen, Point};
pub use ink::{Ink, Tone};
pub use page::Page;
pub use population::population;
