//! A run as an animated GIF.

use super::{Picture, Portrait};
use crate::files::FileError;
use crate::files::output::Output;
use std::io;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

const LONGEST_SIDE: u32 = 480;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 6;
/// Unless the user chooses the steps between frames, a run is fitted into this many.
const MOST_FRAMES: u64 = 200;

/// The steps between frames for a run of so many steps.
pub fn stride(steps: u64) -> NonZeroU64 {
    NonZeroU64::new(steps.div_ceil(MOST_FRAMES)).unwrap_or(NonZeroU64::MIN)
}

/// A GIF being written, frame by frame.
pub struct Animation {
    path: PathBuf,
    encoder: gif::Encoder<Output>,
    /// What is on show. Pixels that do not change are left transparent, which keeps the file
    /// small and the background from shimmering.
    shown: Picture,
}

impl Animation {
    /// Starts the file, at the size of `world`'s picture.
    pub fn create(path: &Path, world: &impl Portrait) -> Result<Self, FileError> {
        let first = world.portrait(LONGEST_SIDE);
        let failed = |error| failure(path, error);
        let mut encoder =
            gif::Encoder::new(Output::create(path)?, first.width() as u16, first.height() as u16, &[])
                .map_err(failed)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
        Ok(Self { path: path.to_owned(), encoder, shown: super::blank(first.width(), first.height()) })
    }

    pub fn add(&mut self, world: &impl Portrait) -> Result<(), FileError> {
        let picture = self.fitted(world.portrait(LONGEST_SIDE));
        let changes = picture.data().chunks(4).zip(self.shown.data().chunks(4));
        let mut pixels: Vec<u8> = changes
            .flat_map(|(new, old)| if new == old { [0; 4] } else { [new[0], new[1], new[2], 255] })
            .collect();
        let mut frame =
            gif::Frame::from_rgba_speed(picture.width() as u16, picture.height() as u16, &mut pixels, 4);
        (frame.delay, frame.dispose) = (FRAME_DELAY, gif::DisposalMethod::Keep);
        self.shown = picture;
        self.encoder.write_frame(&frame).map_err(|error| failure(&self.path, error))
    }

    pub fn finish(self) -> Result<(), FileError> {
        self.encoder.into_inner().map_err(|error| failure(&self.path, error))?.finish()
    }

    /// The picture at the size of the first frame, since a meadow can be resized on the way.
    fn fitted(&self, picture: Picture) -> Picture {
        use resvg::tiny_skia::{PixmapPaint, Transform};
        let (width, height) = (self.shown.width(), self.shown.height());
        if (picture.width(), picture.height()) == (width, height) {
            return picture;
        }
        let scale = Transform::from_scale(
            width as f32 / picture.width() as f32,
            height as f32 / picture.height() as f32,
        );
        let mut fitted = super::blank(width, height);
        fitted.draw_pixmap(0, 0, picture.as_ref(), &PixmapPaint::default(), scale, None);
        fitted
    }
}

fn failure(path: &Path, error: gif::EncodingError) -> FileError {
    let cause = if let gif::EncodingError::Io(cause) = error { cause } else { io::Error::other(error) };
    FileError::writing(path, &cause)
}
