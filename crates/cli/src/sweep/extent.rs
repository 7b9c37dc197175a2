//! How much of a sweep's table is on disk.

use engine::Digester;
use lab::Layout;
use std::io::{self, BufRead, BufReader, Read};
use tables::write::BYTE_ORDER_MARK;

/// Far more than any cell below the header.
const LONGEST_CELL: u64 = 512;

/// The header and the whole runs at the start of a table.
#[derive(Default)]
pub struct Extent {
    pub runs: u64,
    pub bytes: u64,
    digester: Digester,
    /// The number of the first line that is not one of this sweep's.
    pub stray_line: Option<u64>,
}

impl Extent {
    /// Reads up to the end, a half-written line or a stray one.
    pub fn survey(table: impl Read, layout: Layout) -> io::Result<Self> {
        let (mut table, mut extent) = (BufReader::with_capacity(1 << 16, table), Self::default());
        let (mut of_run, mut expected, separator) = (Vec::new(), layout.header(), layout.separator());
        let cells = |line: &[u8]| line.iter().filter(|&&byte| byte == separator).count() + 1;
        let (columns, lines_a_run) = (layout.headings().len(), layout.lines_a_run());
        let (longest, lines) =
            (expected.len() as u64 + LONGEST_CELL * columns as u64, layout.runs() * lines_a_run);
        let mark = if table.fill_buf()?.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        table.consume(mark);
        // The header is line 0.
        for number in 0.. {
            let start = of_run.len();
            table.by_ref().take(longest).read_until(b'\n', &mut of_run)?;
            let line = &of_run[start..];
            let is_whole = line.ends_with(b"\n");
            // After a power cut, the part of a file that never reached the disk reads as zeros.
            let written =
                if is_whole { line } else { line.split(|&byte| byte == 0).next().unwrap_or_default() };
            let agrees = written.iter().zip(expected.as_bytes()).all(|(a, b)| a == b);
            if !line.is_empty()
                && (!agrees || number > lines || (is_whole && number > 0 && cells(line) != columns))
            {
                extent.stray_line = Some(number + 1);
            }
            if !is_whole || extent.stray_line.is_some() {
                break;
            }
            if number % lines_a_run == 0 {
                extent.add(&of_run, u64::from(number > 0));
                of_run.clear();
            }
            expected.clear();
            layout.write_name(number, &mut expected);
        }
        // The mark is no part of the digest, so that a table is the same one with it and without.
        extent.bytes += if extent.bytes > 0 { mark as u64 } else { 0 };
        Ok(extent)
    }

    /// Takes in the `lines` of so many more `runs`.
    pub fn add(&mut self, lines: &[u8], runs: u64) {
        self.digester.bytes(lines);
        (self.runs, self.bytes) = (self.runs + runs, self.bytes + lines.len() as u64);
    }

    pub fn digest(&self) -> String {
        self.digester.finish().to_string()
    }
}
