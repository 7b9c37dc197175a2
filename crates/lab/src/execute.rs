//! Doing a sweep's runs on the caller's pool of threads, and handing over their rows in order.

use super::{Plan, Row, RunNumber};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Quick runs are taken in batches of about this long, so that threads seldom wait for each other.
const BATCH_TIME: Duration = Duration::from_millis(4);
const LARGEST_BATCH: u64 = 256;
/// The threads wait for each other after so many rows each. This is what bounds the memory.
const ROWS_A_LAP: u64 = 8192;
/// Or sooner, if the rows hold more counts over time than this.
const COUNTS_A_LAP: u64 = 2_000_000;

/// The time since any fixed moment.
pub type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// Does the run that `run_in` gives for each of these `rows`. `deliver` gets them in order with none left
/// out, until they end, it fails, or the sweep is `cancelled`, which stops each run within one step.
pub fn execute<Failure: Send>(
    plan: &Plan,
    rows: Range<u64>,
    run_in: &(dyn Fn(u64) -> RunNumber + Sync),
    clock: Clock,
    cancelled: &AtomicBool,
    mut deliver: impl FnMut(Vec<Row>) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let lap = (COUNTS_A_LAP / plan.counts_a_run().max(1)).clamp(1, ROWS_A_LAP)
        * rayon::current_num_threads() as u64;
    let mut outcome = Ok(());
    for first in rows.clone().step_by(lap as usize).take_while(|_| !cancelled.load(Ordering::Relaxed)) {
        let (unclaimed, mut due, mut early) =
            (Mutex::new(first..rows.end.min(first + lap)), first, BTreeMap::new());
        let hand_in = Mutex::new(|start: u64, done: Vec<Row>| {
            early.insert(start, done);
            while let Some(done) = early.remove(&due).filter(|_| !cancelled.load(Ordering::Relaxed)) {
                due += done.len() as u64;
                outcome = deliver(done).inspect_err(|_| cancelled.store(true, Ordering::Relaxed));
            }
        });
        // A thread that finds no run left goes back to the pool, and helps with the steps of a large world.
        rayon::broadcast(|_| {
            let mut size = 1;
            while let Some(batch) = claim(&unclaimed, size) {
                let (mut start, mut done, mut since, mut is_quick) = (batch.start, Vec::new(), clock(), true);
                for row in batch.clone() {
                    done.push(plan.trial(run_in(row), cancelled)?);
                    let is_overdue = clock() - since > BATCH_TIME;
                    if is_overdue || row + 1 == batch.end {
                        hand_in.lock()(start, std::mem::take(&mut done));
                        (start, since, is_quick) = (row + 1, clock(), is_quick && !is_overdue);
                    }
                }
                size = if is_quick { (size * 2).min(LARGEST_BATCH) } else { size.div_ceil(2) };
            }
            Some(())
        });
    }
    outcome
}

/// Takes up to `size` rows from the front.
fn claim(unclaimed: &Mutex<Range<u64>>, size: u64) -> Option<Range<u64>> {
    let mut unclaimed = unclaimed.lock();
    let batch = unclaimed.start..unclaimed.end.min(unclaimed.start + size);
    unclaimed.start = batch.end;
    (!batch.is_empty()).then_some(batch)
}
