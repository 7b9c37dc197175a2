//! Taking the scenario out again, which only a browser does.

use super::{LONGEST_LINK, MOST_BYTES, PREFIX};
use crate::host::memory::MemoryFile;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::read::ZlibDecoder;
use std::io::Read;
use std::sync::Arc;
use tables::{File, FileError};

/// The scenario in a link, in its fragment, or in a page's pocket. It can name no file.
pub fn open(link: &str) -> Result<Arc<dyn File>, FileError> {
    let name = if link.contains('#') { "This link" } else { "This page" };
    if link.contains('#') && link.len() > LONGEST_LINK {
        return Err(FileError::content(name, "is too long to be one of Wildgrid's"));
    }
    let damaged = || FileError::content(name, "is damaged or was cut short; ask for it again");
    let packed = link.rsplit('#').next().and_then(|fragment| fragment.strip_prefix(PREFIX));
    // A link at the end of a sentence often takes the punctuation with it.
    let packed = packed.ok_or_else(damaged)?.trim_end_matches(['.', ',', ')', '>']);
    let (zipped, mut bytes) = (URL_SAFE_NO_PAD.decode(packed).map_err(|_| damaged())?, Vec::new());
    ZlibDecoder::new(&zipped[..]).take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
    match bytes.len() as u64 {
        0 => Err(damaged()),
        1..=MOST_BYTES => Ok(MemoryFile::alone(name, bytes)),
        _ => Err(FileError::content(name, format!("holds more than the limit of {} MiB", MOST_BYTES >> 20))),
    }
}
