//! Doing a sweep's runs on many threads, and handing over their rows in order.

use super::{Plan, Row, Shard};
use crate::files::FileError;
use parking_lot::Mutex;
use std::num::NonZero;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

/// Quick runs are taken in batches of about this long, so that threads seldom wait for each other.
const BATCH_TIME: Duration = Duration::from_millis(4);
const LARGEST_BATCH: u64 = 256;
/// How many batches each thread may be ahead of the slowest. This is what bounds the memory.
const BATCHES_AHEAD: usize = 16;

/// A switch that stops a sweep within one step. Its clones are the same switch.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn set(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Does the runs of `shard` from its row `first` on, on so many `threads` or else one a core. `deliver`
/// gets the rows in order with none left out, until they end, it fails, or `cancel` is set.
pub fn execute(
    plan: &Plan,
    shard: Shard,
    first: u64,
    threads: Option<usize>,
    cancel: &Cancel,
    mut deliver: impl FnMut(&[Row]) -> Result<(), FileError>,
) -> Result<(), FileError> {
    let rows = first..shard.share_of(plan.runs());
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    let workers = (threads as u64).min(rows.end.saturating_sub(first)) as usize;
    let work = Work { plan, shard, cancel, unclaimed: Mutex::new(rows) };
    let (order, batches) = sync_channel(workers * BATCHES_AHEAD);
    std::thread::scope(|scope| {
        let start = |order: SyncSender<_>| {
            // With fewer runs than threads, the spare ones help with the steps of a large world.
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads / workers).build()?;
            let work = &work;
            std::thread::Builder::new().spawn_scoped(scope, move || pool.install(|| work.work(&order)))?;
            Ok(())
        };
        let started = std::iter::repeat_n(order, workers).try_for_each(start);
        let no_threads = |error: Box<dyn std::error::Error>| FileError {
            sentence: format!("Cannot start the threads: {error}."),
            bad_input: false,
        };
        // A batch that is cancelled or fails ends short, and what comes after it would leave a gap.
        let mut due = first;
        let follows_on = |rows: &Vec<Row>| {
            let row = due;
            due += rows.len() as u64;
            !cancel.is_set() && rows.first().is_none_or(|next| next.run == shard.run(row))
        };
        let mut pieces = batches.into_iter().flatten().take_while(follows_on);
        let delivered = started.map_err(no_threads).and_then(|()| pieces.try_for_each(|rows| deliver(&rows)));
        delivered.inspect_err(|_| cancel.set())
    })
}

/// What the threads share.
struct Work<'a> {
    plan: &'a Plan,
    shard: Shard,
    cancel: &'a Cancel,
    unclaimed: Mutex<Range<u64>>,
}

/// The queue of batches, in the order in which they were claimed.
type Order = SyncSender<Receiver<Vec<Row>>>;

impl Work<'_> {
    /// Claims batches and does them until there are no more, or nobody wants them.
    fn work(&self, order: &Order) -> Option<()> {
        let mut size = 1;
        loop {
            let (batch, results) = self.claim(size, order)?;
            let (mut rows, mut since, mut is_quick) = (Vec::new(), Instant::now(), true);
            for row in batch {
                rows.push(self.plan.trial(self.shard.run(row), self.cancel)?);
                if since.elapsed() > BATCH_TIME {
                    results.send(std::mem::take(&mut rows)).ok()?;
                    (since, is_quick) = (Instant::now(), false);
                }
            }
            results.send(rows).ok()?;
            size = if is_quick { (size * 2).min(LARGEST_BATCH) } else { size.div_ceil(2) };
        }
    }

    fn claim(&self, size: u64, order: &Order) -> Option<(Range<u64>, Sender<Vec<Row>>)> {
        let mut unclaimed = self.unclaimed.lock();
        let batch = Some(unclaimed.start..unclaimed.end.min(unclaimed.start + size))
            .filter(|batch| !batch.is_empty())?;
        unclaimed.start = batch.end;
        let (results, receiver) = channel();
        order.send(receiver).ok()?;
        Some((batch, results))
    }
}
