//! `.wildgrid` files. `docs/saves.md` describes the format.

use crate::World;
use crate::cbor;
use crate::run::{Memory, Record, Run};
use crate::words::printable;
use flate2::{Compression, Crc, bufread::ZlibDecoder, write::ZlibEncoder};
use std::io::{self, Read};
use tables::{File, FileError};

pub const EXTENSION: &str = "wildgrid";

const MAGIC: &[u8; 8] = b"WILDGRID";
const FORMAT_VERSION: u32 = 3;
const HEADER_BYTES: usize = 36;
const CHECKSUM_BYTES: usize = 4;
/// Neither the packed nor the unpacked record may be larger. The largest world fits.
const MOST_BYTES: u64 = 2 << 30;
const MOST_BYTES_IN_A_BROWSER: u64 = 256 << 20;

/// Writes a run. Any old file stays whole until the new one is.
pub fn write<W: World>(run: &Run<W>, file: &dyn File) -> Result<(), FileError> {
    file.write(&encode(&run.to_record()).map_err(|error| FileError::writing(file.name(), &error))?)
}

/// Whether a file is meant as a save, by its name or its first bytes.
pub fn is_save(file: &dyn File) -> bool {
    file.has_ending(EXTENSION) || (file.size().is_some() && file.open().is_ok_and(starts_as_one))
}

pub fn starts_as_one(mut source: impl Read) -> bool {
    let mut start = [0; MAGIC.len()];
    source.read_exact(&mut start).is_ok() && start == *MAGIC
}

pub fn encode<W: World>(record: &Record<W>) -> io::Result<Vec<u8>> {
    let mut packer = ZlibEncoder::new(vec![0; HEADER_BYTES], Compression::fast());
    cbor::write(record, &mut packer)?;
    let plain_bytes = packer.total_in();
    if plain_bytes > MOST_BYTES {
        return Err(io::Error::other("the run is larger than a save can hold"));
    }
    let mut bytes = packer.finish()?;
    let packed_bytes = (bytes.len() - HEADER_BYTES) as u64;
    const { assert!(W::NAME.len() <= 8, "the header has room for eight letters") };
    let scene = format!("{:<8}", W::NAME);
    let header = [
        MAGIC,
        &FORMAT_VERSION.to_le_bytes()[..],
        scene.as_bytes(),
        &packed_bytes.to_le_bytes(),
        &plain_bytes.to_le_bytes(),
    ];
    bytes[..HEADER_BYTES].copy_from_slice(&header.concat());
    bytes.extend(checksum(&bytes));
    Ok(bytes)
}

/// A save that is whole, and has yet to be unpacked as a run of its world.
pub struct Save {
    header: Header,
    bytes: Vec<u8>,
}

impl Save {
    pub fn read(file: &dyn File) -> Result<Self, FileError> {
        let failed = |error| FileError::reading(file.name(), &error);
        let refused = |clause| FileError::content(file.name(), clause);
        let (mut source, mut bytes) = (file.open().map_err(failed)?, Vec::new());
        // The header says how much more to read, so a wrong or enormous file costs nothing.
        source.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes).map_err(failed)?;
        let rest = Header::parse(&bytes).map_err(refused)?.packed_bytes + CHECKSUM_BYTES as u64;
        source.take(rest + 1).read_to_end(&mut bytes).map_err(failed)?;
        Self::check(bytes).map_err(refused)
    }

    /// The error, here and in [`Save::run`], is a clause that follows the file's name.
    pub fn check(bytes: Vec<u8>) -> Result<Self, String> {
        let header = Header::parse(&bytes)?;
        let sealed_bytes = HEADER_BYTES as u64 + header.packed_bytes;
        if (bytes.len() as u64) < sealed_bytes + CHECKSUM_BYTES as u64 {
            return Err(CUT_OFF.to_owned());
        }
        let (sealed, seal) = bytes.split_at(sealed_bytes as usize);
        if seal != checksum(sealed) {
            return Err("is damaged: its checksum does not match".to_owned());
        }
        Ok(Self { header, bytes })
    }

    /// The name of its world.
    pub fn scene(&self) -> &str {
        &self.header.scene
    }

    /// The size of its record once that is unpacked.
    pub fn plain_bytes(&self) -> u64 {
        self.header.plain_bytes
    }

    pub fn run<W: World>(&self, memory: Memory) -> Result<Run<W>, String> {
        let packed = &self.bytes[HEADER_BYTES..self.bytes.len() - CHECKSUM_BYTES];
        unpack(&mut ZlibDecoder::new(packed).take(self.header.plain_bytes), memory)
            .map_err(|cause| format!("is damaged: {}", cause.trim_end_matches('.')))
    }
}

/// The run in a record that is no longer compressed.
pub fn unpack<W: World>(plain: &mut dyn Read, memory: Memory) -> Result<Run<W>, String> {
    let record = cbor::read(plain).map_err(|error| match error {
        cbor::Fault::Semantic(_, cause) => printable(&cause.chars().take(200).collect::<String>()),
        _ => "its contents cannot be unpacked".to_owned(),
    })?;
    Run::from_record(record, memory).map_err(|refusal| {
        let mut letters = refusal.sentence.chars();
        letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
    })
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

const CUT_OFF: &str = "is cut off: part of the save is missing";

/// What a save says of itself before its record.
struct Header {
    scene: String,
    packed_bytes: u64,
    plain_bytes: u64,
}

impl Header {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        if bytes.is_empty() {
            return Err("is empty".to_owned());
        }
        if !bytes.iter().zip(MAGIC).all(|(byte, expected)| byte == expected) {
            return Err("is not a Wildgrid save".to_owned());
        }
        let field = |start: usize, length: usize| bytes.get(start..start + length).ok_or(CUT_OFF);
        let number = |start, length| {
            field(start, length).map(|field| field.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte)))
        };
        let version = number(8, 4)?;
        if version > u64::from(FORMAT_VERSION) {
            return Err(format!(
                "is from a newer Wildgrid: it has format version {version}, and this one reads up to {FORMAT_VERSION}"
            ));
        }
        let scene = Some(String::from_utf8_lossy(field(12, 8)?).trim().to_owned()).filter(|_| version > 0);
        let (packed_bytes, plain_bytes) = (number(20, 8)?, number(28, 8)?);
        if packed_bytes.max(plain_bytes) > MOST_BYTES {
            return Err(format!("is damaged: it claims to hold more than {} GiB", MOST_BYTES >> 30));
        }
        if cfg!(target_family = "wasm") && plain_bytes > MOST_BYTES_IN_A_BROWSER {
            return Err("is too large for a browser; open it in the desktop program".to_owned());
        }
        Ok(Self { scene: scene.ok_or("is damaged: its header makes no sense")?, packed_bytes, plain_bytes })
    }
}
