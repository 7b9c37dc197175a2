//! The flags that several commands share: reading their values, and acting on them.

use super::Failure;
use desktop::{Disk, DiskFile};
use engine::Refusal;
use engine::number::{self, shown};
use engine::words::grouped;
use std::path::Path;

/// A reader for a flag that counts something, from `least` up.
pub fn count_from(
    least: u64,
    flag: &'static str,
) -> impl Fn(&str) -> Result<u64, Refusal> + Clone + Send + Sync {
    const MOST: u64 = 1_000_000_000_000_000;
    move |text| {
        let allowed = || format!("a whole number from {least} to {}", grouped(MOST));
        let count = text.trim().parse().ok().filter(|count| (least..=MOST).contains(count));
        count.ok_or_else(|| Refusal::not_allowed(flag, shown(text), allowed()))
    }
}

pub fn threads(text: &str) -> Result<u32, Refusal> {
    number::whole("--threads", text, 1..=256)
}

/// Does the work inside a pool of as many threads as `--threads` gave, or of one a core.
pub fn on_threads<T: Send>(
    threads: Option<u32>,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0) as usize).build();
    pool.map_err(|error| Failure::other(format!("Cannot start the threads: {error}.")))?.install(work)
}

/// The file that `--chart` names, if any, checked before the work starts.
pub fn reserve_chart(path: Option<&Path>, disk: &Disk) -> Result<Option<DiskFile>, Failure> {
    let Some(path) = path else { return Ok(None) };
    let file = disk.file("--chart", path).reserve()?;
    picture::svg::check_name(&file)?;
    Ok(Some(file))
}
