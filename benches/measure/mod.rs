//! What the benchmarks share: timing, and the process's memory.

#![allow(dead_code, reason = "each benchmark uses its own part of this")]

use std::time::Instant;

pub const MIB: f64 = (1 << 20) as f64;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The most memory that this process has held so far, where the system tells.
pub fn peak_bytes() -> Option<f64> {
    peak_bytes_of(std::process::id())
}

pub fn peak_bytes_of(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}

/// "12.3 MiB", or "unknown".
pub fn mebibytes(bytes: Option<f64>) -> String {
    bytes.map_or("unknown".to_owned(), |bytes| format!("{:.1} MiB", bytes / MIB))
}
