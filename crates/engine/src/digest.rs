//! A hash of a whole world, the same on every machine.

use serde::Serialize;
use std::fmt;
use xxhash_rust::xxh3::Xxh3;

/// The XXH3 hash of a world's state, shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Digest(u64);

impl Digest {
    pub fn bits(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

/// Builds a digest piece by piece, so that a large world is never copied for it.
#[derive(Default)]
pub struct Digester(Xxh3);

impl Digester {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.update(bytes);
        self
    }

    /// Adds a value by its CBOR encoding, which no platform or memory layout changes.
    pub fn value(&mut self, value: &impl Serialize) -> &mut Self {
        ciborium::into_writer(value, &mut *self).expect("plain data encodes into a hasher");
        self
    }

    pub fn finish(&self) -> Digest {
        Digest(self.0.digest())
    }
}

impl std::io::Write for Digester {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.bytes(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
