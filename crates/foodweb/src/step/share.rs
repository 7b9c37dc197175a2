//! Sharing the bands among the caller's threads.

use crate::Band;
use crate::land::Land;
use rayon::prelude::*;

/// Less work than this, in animals, takes less time than threads take to wake.
const LEAST_TO_SHARE: usize = 20_000;

/// What bands add up, in any order.
pub(super) trait Sum: Send {
    fn zero() -> Self;

    fn plus(self, other: Self) -> Self;
}

impl Sum for () {
    fn zero() {}

    fn plus(self, (): Self) {}
}

/// Does `work` on each band with its number and its cells, on the caller's threads if `effort` is worth it.
pub(super) fn each_band<Total: Sum>(
    bands: &mut [Band],
    cells: &mut [u8],
    land: &Land,
    effort: usize,
    work: impl Fn(usize, &mut Band, &mut [u8], &mut Total) + Sync,
) -> Total {
    if is_shared(land, effort) {
        let all = bands.par_iter_mut().zip(cells.par_chunks_mut(land.band_cells())).enumerate();
        let totals = all.with_max_len(1).map(|(number, (band, cells))| {
            let mut total = Total::zero();
            work(number, band, cells, &mut total);
            total
        });
        return totals.reduce(Total::zero, Total::plus);
    }
    let mut total = Total::zero();
    for (number, (band, cells)) in bands.iter_mut().zip(cells.chunks_mut(land.band_cells())).enumerate() {
        work(number, band, cells, &mut total);
    }
    total
}

pub(super) fn is_shared(land: &Land, effort: usize) -> bool {
    effort >= LEAST_TO_SHARE && land.bands() > 1 && rayon::current_num_threads() > 1
}
