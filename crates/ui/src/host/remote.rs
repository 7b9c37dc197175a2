//! Long work for a host that has workers in place of threads. They share no memory, so all goes as bytes.

use super::Host;
use engine::cbor;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::marker::PhantomData;
use std::task::Poll;

/// What a worker calls with a task's brief and one of its parts, and with a way to report. Workers run the very
/// same program, so the function's address means the same to them.
pub type Routine = fn(&[u8], &[u8], &mut dyn FnMut(Vec<u8>)) -> Result<(), String>;

/// A host's workers.
pub trait WorkerPool {
    /// How many can work on one task.
    fn size(&self) -> usize;

    /// Each of the `parts` goes to the next worker that is free. There is at least one.
    fn send(&self, routine: Routine, brief: Vec<u8>, parts: Vec<Vec<u8>>) -> Box<dyn Inbox>;
}

/// Where a task's reports arrive. Dropping it stops the workers.
pub trait Inbox: Send {
    /// The new reports, and whether all is done or has failed.
    fn take(&mut self) -> (Vec<Vec<u8>>, Poll<Result<(), String>>);
}

/// A kind of work that can be sent away.
pub trait RemoteTask {
    /// What every part needs.
    type Brief: Serialize + DeserializeOwned;
    type Part: Serialize + DeserializeOwned;
    type Report: Serialize + DeserializeOwned;

    fn carry_out(
        brief: Self::Brief,
        part: Self::Part,
        report: &mut dyn FnMut(Self::Report),
    ) -> Result<(), String>;
}

/// A task under way. Dropping it cancels the work.
pub struct RemoteJob<E> {
    inbox: Box<dyn Inbox>,
    kind: PhantomData<fn() -> E>,
}

impl<E: RemoteTask> RemoteJob<E> {
    /// `prepare` is told the number of workers. If the host has none, the caller does the work in a job.
    pub fn send(host: &dyn Host, prepare: impl FnOnce(usize) -> (E::Brief, Vec<E::Part>)) -> Option<Self> {
        let pool = host.worker_pool()?;
        let (brief, parts) = prepare(pool.size());
        let routine: Routine = |brief, part, report| {
            E::carry_out(decode(brief)?, decode(part)?, &mut |news| report(cbor::to_bytes(&news)))
        };
        let inbox = (!parts.is_empty()).then(|| {
            pool.send(routine, cbor::to_bytes(&brief), parts.iter().map(cbor::to_bytes).collect())
        })?;
        Some(Self { inbox, kind: PhantomData })
    }

    /// Hands each new report to `take`, and tells whether all is done or has failed.
    pub fn collect(&mut self, mut take: impl FnMut(E::Report)) -> Poll<Result<(), String>> {
        let (reports, ending) = self.inbox.take();
        reports.iter().try_for_each(|report| decode(report).map(&mut take))?;
        ending
    }
}

fn decode<T: DeserializeOwned>(mut bytes: &[u8]) -> Result<T, String> {
    cbor::read(&mut bytes).map_err(|error| error.to_string())
}
