//! One step: its passes, and how their rows are shared among threads.

use super::bands::Plan;
use super::cell::TURN;
use super::chance::Schedule;
use super::finish::Finish;
use super::kernel::{Kernel, sum};
use super::rule::Movers;
use super::{Ocean, Order};
use engine::predation::Events;
use fearless_simd::Level;
use rayon::prelude::*;

/// A smaller ocean fits the cache and takes less time to step than threads take to wake.
const FEWEST_CELLS_TO_SHARE: usize = 1 << 17;
/// About five rows at each edge between bands run on one thread, so bands must be much taller.
const LEAST_BAND_HEIGHT: usize = 64;
/// In a tall ocean, where edges cost little, each thread has several bands. Others take them if it is held up.
const MOST_BAND_HEIGHT: usize = 1024;

impl Order {
    pub(super) fn passes(self) -> &'static [Movers] {
        match self {
            Self::Mixed => &[Movers::All],
            Self::FishFirst => &[Movers::Fish, Movers::Sharks],
        }
    }
}

impl Ocean {
    /// The instruction set that steps this ocean fastest.
    pub(super) fn best_level(&self) -> Level {
        let best = Level::new();
        // Where a class of columns fits 32 lanes, 64 would be half idle and take longer.
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = best.as_avx2().filter(|_| self.lattice.layout.width / 3 <= 32) {
            return Level::Avx2(avx2);
        }
        best
    }

    /// Takes a step with the given instruction set, which has no bearing on the result.
    pub fn step_with(&mut self, level: Level) {
        self.step_in_bands(level, self.band_height());
    }

    /// With no `band_height`, the rows simply go in their shuffled order on this thread.
    pub(super) fn step_in_bands(&mut self, level: Level, band_height: Option<usize>) {
        let mut events = Events::default();
        for &movers in self.settings.order.passes() {
            let schedule = Schedule::draw(&mut self.generator, self.lattice.height);
            let (layout, waiting) = (self.lattice.layout, self.lattice.waiting);
            let kernel =
                Kernel { level, layout, settings: &self.settings, movers, waiting, schedule: &schedule };
            let cells = self.lattice.stored_mut();
            let pass = match band_height {
                Some(band_height) => run_bands(&kernel, cells, band_height),
                None => kernel.run(cells, 0, &schedule.rows),
            };
            events = sum(events, pass);
        }
        self.lattice.waiting ^= TURN;
        self.census.prey = self.census.prey + events.prey_born - events.eaten;
        self.census.predators = self.census.predators + events.predators_born - events.starved;
        self.census.events = events;
    }

    fn band_height(&self) -> Option<usize> {
        let height = self.lattice.height;
        (self.lattice.layout.width * height >= FEWEST_CELLS_TO_SHARE).then(
            || match rayon::current_num_threads() {
                1 => height,
                threads => {
                    let bands = height.div_ceil(MOST_BAND_HEIGHT).next_multiple_of(threads);
                    height.div_ceil(bands.min(height / LEAST_BAND_HEIGHT).max(1))
                }
            },
        )
    }
}

fn run_bands(kernel: &Kernel, cells: &mut [i8], band_height: usize) -> Events {
    let (order, stride) = (&kernel.schedule.rows, kernel.layout.stride());
    let finish = Finish::of(order.len().div_ceil(band_height));
    let bands = cells.par_chunks_mut(band_height * stride).enumerate().map(|(number, band)| {
        finish.together(|| {
            let top = number * band_height;
            let plan = Plan::new(order, top..top + band.len() / stride);
            (kernel.run(band, top, &plan.rows), plan.held_back)
        })
    });
    let (events, mut held_back) =
        bands.reduce(Default::default, |(events, mut held_back), (more, others)| {
            held_back.extend(others);
            (sum(events, more), held_back)
        });
    held_back.sort_unstable();
    held_back.iter_mut().for_each(|place| *place = order[usize::from(*place)]);
    sum(events, kernel.run(cells, 0, &held_back))
}

/// Every instruction set that this machine has, by name, the best first.
pub fn instruction_sets() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let sets = [
        ("AVX-512", best.as_avx512().map(Level::Avx512)),
        ("AVX2", best.as_avx2().map(Level::Avx2)),
        ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("SSE2", best.as_sse2().map(Level::Sse2)),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let sets = [(if cfg!(target_arch = "aarch64") { "NEON" } else { "portable" }, Some(best))];
    sets.into_iter().filter_map(|(name, level)| Some((name, level?))).collect()
}
