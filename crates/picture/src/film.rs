//! A run as an animated GIF.

use super::Picture;
use std::io::{self, Write};
use std::num::NonZeroU64;

/// Of each frame, in pixels.
pub const LONGEST_SIDE: u32 = 480;
/// In hundredths of a second.
const FRAME_DELAY: u16 = 6;
/// Unless the user chooses the steps between frames, a run is fitted into this many.
const MOST_FRAMES: u64 = 200;

/// The steps between frames for a run of so many steps.
pub fn stride(steps: u64) -> NonZeroU64 {
    NonZeroU64::new(steps.div_ceil(MOST_FRAMES)).unwrap_or(NonZeroU64::MIN)
}

/// A GIF being written, frame by frame.
pub struct Film<Out: Write> {
    encoder: gif::Encoder<Out>,
    /// What is on show. Pixels that do not change are left transparent, which keeps the file
    /// small and the background from shimmering.
    shown: Picture,
}

impl<Out: Write> Film<Out> {
    /// Starts a film of the size of its `first` frame.
    pub fn start(out: Out, first: Picture) -> io::Result<Self> {
        let mut encoder =
            gif::Encoder::new(out, first.width() as u16, first.height() as u16, &[]).map_err(cause)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(cause)?;
        let mut film = Self { encoder, shown: super::blank(first.width(), first.height()) };
        film.add(first)?;
        Ok(film)
    }

    pub fn add(&mut self, picture: Picture) -> io::Result<()> {
        let picture = self.fitted(picture);
        let changes = picture.data().chunks(4).zip(self.shown.data().chunks(4));
        let mut pixels: Vec<u8> = changes
            .flat_map(|(new, old)| if new == old { [0; 4] } else { [new[0], new[1], new[2], 255] })
            .collect();
        let mut frame =
            gif::Frame::from_rgba_speed(picture.width() as u16, picture.height() as u16, &mut pixels, 4);
        (frame.delay, frame.dispose) = (FRAME_DELAY, gif::DisposalMethod::Keep);
        self.shown = picture;
        self.encoder.write_frame(&frame).map_err(cause)
    }

    pub fn finish(self) -> io::Result<Out> {
        self.encoder.into_inner().map_err(cause)
    }

    /// The picture at the size of the first frame, since a world can be resized on the way.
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

fn cause(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(cause) = error { cause } else { io::Error::other(error) }
}
