//! Pictures that need no display: the palette, sprites, worlds as images, and charts.

pub mod animation;
pub mod chart;
pub mod cup;
pub mod meadow;
pub mod ocean;
pub mod palette;
pub mod sprite;
pub mod svg;

use crate::files::FileError;
use crate::files::output::Output;
use std::path::Path;

/// An image with premultiplied alpha.
pub type Picture = resvg::tiny_skia::Pixmap;

/// The longest side of an exported world, in pixels.
pub const PORTRAIT_SIDE: u32 = 1280;

/// A world that can be drawn to an image.
pub trait Portrait {
    /// The whole world, about `longest_side` pixels along its longer side.
    fn portrait(&self, longest_side: u32) -> Picture;
}

/// A transparent picture of at least one pixel.
pub fn blank(width: u32, height: u32) -> Picture {
    Picture::new(width.max(1), height.max(1)).expect("our pictures are far below the size limit")
}

pub fn write_png(picture: &Picture, path: &Path) -> Result<(), FileError> {
    let bytes =
        picture.encode_png().map_err(|error| FileError::writing(path, &std::io::Error::other(error)))?;
    Output::write_whole(path, &bytes)
}
