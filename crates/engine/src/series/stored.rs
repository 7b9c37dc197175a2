//! A series as saves hold it, in format 1 and in those since.

use super::chunk::{Chunk, Extremes};
use super::{Columns, Series};
use crate::moment::Step;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Format 1 has the bare list of chunks. Its columns are left empty, for the run to fill in.
impl<'de> Deserialize<'de> for Series {
    fn deserialize<In: Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
        input.deserialize_any(EitherFormat)
    }
}

/// Tells the formats apart without holding millions of figures twice, as an untagged enum would.
struct EitherFormat;

/// A series from format 2 on.
#[derive(Deserialize)]
struct FormatTwo {
    chunks: Vec<Arc<Chunk>>,
    columns: Arc<Columns>,
    #[serde(default)]
    seasons_since: Step,
}

impl<'de> Visitor<'de> for EitherFormat {
    type Value = Series;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("a series")
    }

    fn visit_seq<In: SeqAccess<'de>>(self, chunks: In) -> Result<Series, In::Error> {
        Ok(Series {
            chunks: Vec::deserialize(SeqAccessDeserializer::new(chunks))?,
            columns: Arc::default(),
            seasons_since: Step(0),
        })
    }

    fn visit_map<In: MapAccess<'de>>(self, fields: In) -> Result<Series, In::Error> {
        let FormatTwo { chunks, columns, seasons_since } =
            FormatTwo::deserialize(MapAccessDeserializer::new(fields))?;
        Ok(Series { chunks, columns, seasons_since })
    }
}

/// A chunk in any format.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredChunk {
    start: u64,
    steps: u64,
    extremes: StoredExtremes,
    #[serde(default)]
    rows: Vec<u32>,
    /// What format 1 has in place of `rows`. Its extremes are of the first two columns only.
    #[serde(default, skip_serializing)]
    counts: Vec<FormatOneRow>,
}

#[derive(Serialize, Deserialize)]
struct StoredExtremes {
    low: Vec<u32>,
    high: Vec<u32>,
}

/// One step's figures in format 1.
#[derive(Deserialize)]
#[serde(untagged)]
enum FormatOneRow {
    Listed([u32; 6]),
    /// The columns were in alphabetical order.
    Named(BTreeMap<String, u32>),
}

impl From<Chunk> for StoredChunk {
    fn from(Chunk { start, steps, extremes, rows }: Chunk) -> Self {
        let (low, high) = extremes.iter().map(|column| (column.low, column.high)).unzip();
        Self { start, steps, extremes: StoredExtremes { low, high }, rows, counts: Vec::new() }
    }
}

impl TryFrom<StoredChunk> for Chunk {
    type Error = &'static str;

    fn try_from(stored: StoredChunk) -> Result<Self, &'static str> {
        let StoredChunk { start, steps, extremes: StoredExtremes { low, high }, mut rows, counts } = stored;
        for row in counts {
            match row {
                FormatOneRow::Listed(figures) => rows.extend(figures),
                FormatOneRow::Named(figures) => rows.extend(figures.into_values()),
            }
        }
        let extremes: Vec<_> = low.into_iter().zip(high).map(|(low, high)| Extremes { low, high }).collect();
        let chunk = if rows.is_empty() {
            Some(Self { start, steps, extremes, rows })
        } else {
            let exact = Self::exact(start, (rows.len() as u64 / steps.max(1)) as usize, &rows);
            exact.filter(|exact| {
                exact.steps == steps && exact.rows == rows && exact.extremes.starts_with(&extremes)
            })
        };
        chunk.filter(|chunk| chunk.width() > 0).ok_or("its history does not hold together")
    }
}
