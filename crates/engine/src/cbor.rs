//! Plain data as CBOR, through one type of reader and one of writer, since each type gets its own copy of the
//! code. Only a digest writes by itself, straight into its hasher.

use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufReader, BufWriter, Read, Write};

/// Why bytes are not the data that was expected.
pub type Fault = ciborium::de::Error<io::Error>;

pub fn write(value: &impl Serialize, sink: &mut dyn Write) -> io::Result<()> {
    let mut buffered = BufWriter::new(sink);
    ciborium::into_writer(value, &mut buffered).map_err(io::Error::other)?;
    // A flush would reach the sink, and end a block of a compressed stream.
    buffered.into_inner().map(drop).map_err(io::IntoInnerError::into_error)
}

pub fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(value, &mut bytes).expect("memory takes any bytes");
    bytes
}

pub fn read<T: DeserializeOwned>(source: &mut dyn Read) -> Result<T, Fault> {
    ciborium::from_reader(BufReader::new(source))
}
