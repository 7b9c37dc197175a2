//! A picture on a page. It travels inside the lesson's text, and so inside every hand-in, which is why it is small.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use engine::Refusal;
use image::codecs::jpeg::{JpegDecoder, JpegEncoder};
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Rgb, RgbImage, imageops};
use std::io::Cursor;
use std::sync::Arc;
use tables::{File, FileError};

const MOST_FILE_BYTES: u64 = 32 << 20;
const MOST_FILE_PIXELS: u64 = 64_000_000;
/// A PNG that is within these two is kept as it is.
const LONGEST_SIDE: u32 = 1000;
const MOST_PLAIN_BYTES: usize = 200 << 10;
const QUALITY: u8 = 80;
const NOT_A_PICTURE: &str = "is not a PNG or JPEG picture, or is damaged";

/// A PNG or a JPEG, with words for those who cannot see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illustration {
    /// Its file, in base64.
    pub data: Arc<str>,
    pub description: String,
}

/// A picture's size, and its red, green and blue, row by row.
pub struct Pixels {
    pub size: [usize; 2],
    pub rgb: Vec<u8>,
}

impl Illustration {
    /// The [`Self::data`] for a file. A photograph is turned upright and made smaller, and loses what its camera
    /// noted, such as where it was taken.
    pub fn data_of(file: &dyn File) -> Result<Arc<str>, FileError> {
        let bytes = tables::text::bytes_of(file, MOST_FILE_BYTES)?;
        let image = decode(&bytes).map_err(|clause| FileError::content(file.name(), clause))?;
        let longest = image.width().max(image.height());
        if is_png(&bytes) && bytes.len() <= MOST_PLAIN_BYTES && longest <= LONGEST_SIDE {
            return Ok(STANDARD.encode(bytes).into());
        }
        let side = |own: u32| (u64::from(own) * u64::from(LONGEST_SIDE) / u64::from(longest)).max(1) as u32;
        let image = match longest > LONGEST_SIDE {
            true => imageops::thumbnail(&image, side(image.width()), side(image.height())),
            false => image,
        };
        let mut jpeg = Vec::new();
        let encoded = JpegEncoder::new_with_quality(&mut jpeg, QUALITY).encode_image(&image);
        encoded.map_err(|_| FileError::content(file.name(), NOT_A_PICTURE))?;
        Ok(STANDARD.encode(jpeg).into())
    }

    /// Looks only at its start, since every hand-in has a copy.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        if self.description.is_empty() {
            return Err(Refusal::new("The picture needs a description, for those who cannot see it."));
        }
        let bytes = STANDARD.decode(&*self.data).unwrap_or_default();
        match decoder(&bytes).map(|decoder| decoder.dimensions()) {
            Some((width, height)) if width.max(height) <= LONGEST_SIDE => Ok(()),
            Some(_) => Err(Refusal::new(
                "The picture's data is too large; give it as a file, to have it made smaller.",
            )),
            None => Err(Refusal::new(format!("The picture's data {NOT_A_PICTURE}."))),
        }
    }

    /// None if it is damaged.
    pub fn pixels(data: &str) -> Option<Pixels> {
        let image = decode(&STANDARD.decode(data).ok()?).ok()?;
        let size = [image.width(), image.height()];
        size.iter()
            .all(|&side| side <= LONGEST_SIDE)
            .then(|| Pixels { size: size.map(|side| side as usize), rgb: image.into_raw() })
    }
}

fn is_png(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG")
}

fn decoder(bytes: &[u8]) -> Option<Box<dyn ImageDecoder + '_>> {
    Some(match is_png(bytes) {
        true => Box::new(PngDecoder::with_limits(Cursor::new(bytes), image::Limits::default()).ok()?),
        false => Box::new(JpegDecoder::new(Cursor::new(bytes)).ok()?),
    })
}

/// Upright, and on white paper, since a diagram's black lines would be lost on a dark theme.
fn decode(bytes: &[u8]) -> Result<RgbImage, &'static str> {
    let mut decoder = decoder(bytes).ok_or(NOT_A_PICTURE)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_FILE_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err("has more than 64 million pixels; make it smaller");
    }
    let orientation = decoder.orientation().map_err(|_| NOT_A_PICTURE)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|_| NOT_A_PICTURE)?;
    image.apply_orientation(orientation);
    Ok(RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [red, green, blue, alpha] = image::GenericImageView::get_pixel(&image, x, y).0.map(u16::from);
        Rgb([red, green, blue].map(|part| (255 - (255 - part) * alpha / 255) as u8))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use image::{ImageFormat, Rgba, RgbaImage};
    use tables::MemoryFile;

    fn png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
        let mut bytes = Cursor::new(Vec::new());
        RgbaImage::from_pixel(width, height, Rgba(colour)).write_to(&mut bytes, ImageFormat::Png).unwrap();
        bytes.into_inner()
    }

    fn taken(bytes: Vec<u8>) -> Result<Pixels, FileError> {
        Illustration::data_of(&*MemoryFile::alone("pond.png", bytes))
            .map(|data| Illustration::pixels(&data).unwrap())
    }

    #[test]
    fn a_large_picture_is_made_smaller_and_a_clear_one_gets_white_paper() {
        assert_eq!(taken(png(2000, 40, [9, 99, 9, 255])).unwrap().size, [1000, 20]);
        assert_eq!(taken(png(1, 1, [0; 4])).unwrap().rgb, [255; 3]);
        for bytes in [png(9, 9, [0; 4])[..50].to_vec(), b"GIF89a".to_vec(), Vec::new()] {
            assert!(taken(bytes).is_err_and(|error| error.sentence.starts_with("pond.png is not a PNG")));
        }
    }
}
