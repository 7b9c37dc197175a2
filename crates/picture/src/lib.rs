//! Pictures that need no display: sprites, SVG as pixels, and films.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

pub mod film;
pub mod fonts;
mod lettering;
pub mod reading_order;
pub mod sprite;
pub mod svg;

pub use resvg::tiny_skia::ColorU8;

use engine::Rgb;
use tables::{File, FileError};

/// An image with premultiplied alpha.
pub type Picture = resvg::tiny_skia::Pixmap;

/// What lies round a world.
pub const BACKDROP: Rgb = Rgb(0x10, 0x18, 0x1d);

/// The longest side of an exported world, in pixels.
pub const PORTRAIT_SIDE: u32 = 1280;

/// A transparent picture of at least one pixel.
pub fn blank(width: u32, height: u32) -> Picture {
    Picture::new(width.max(1), height.max(1)).expect("our pictures are far below the size limit")
}

pub fn write_png(picture: &Picture, file: &dyn File) -> Result<(), FileError> {
    let failed = |error| FileError::writing(file.name(), &std::io::Error::other(error));
    file.write(&picture.encode_png().map_err(failed)?)
}
