//! Web Workers, which the script starts and ends for each task.

use super::messages::Said;
use super::wire::say;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::Poll;
use ui::host::{Inbox, Routine, WorkerPool};

/// The number by which the script knows a task.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TaskId(u32);

/// What has come back from a task.
#[derive(Default)]
struct Arrived {
    reports: Vec<Vec<u8>>,
    ending: Option<Result<(), String>>,
}

/// The tasks that someone still waits for.
static TASKS: Mutex<BTreeMap<TaskId, Arrived>> = Mutex::new(BTreeMap::new());

pub fn take_report(task: TaskId, report: Vec<u8>) {
    TASKS.lock().entry(task).and_modify(|arrived| arrived.reports.push(report));
}

pub fn end(task: TaskId, fault: Option<String>) {
    TASKS.lock().entry(task).and_modify(|arrived| arrived.ending = Some(fault.map_or(Ok(()), Err)));
}

/// The page's Web Workers, by their number.
pub struct Workers(pub usize);

impl WorkerPool for Workers {
    fn size(&self) -> usize {
        self.0
    }

    fn send(&self, routine: Routine, brief: Vec<u8>, mut parts: Vec<Vec<u8>>) -> Box<dyn Inbox> {
        static NEXT: AtomicU32 = AtomicU32::new(0);
        let task = TaskId(NEXT.fetch_add(1, Ordering::Relaxed));
        TASKS.lock().insert(task, Arrived::default());
        parts.insert(0, brief);
        let lengths = parts.iter().map(Vec::len).collect();
        say(&Said::Send { task, routine: routine as usize, lengths }, &parts.concat());
        Box::new(TaskInbox(task))
    }
}

/// One task's reports. Dropping it recalls the workers.
struct TaskInbox(TaskId);

impl Inbox for TaskInbox {
    fn take(&mut self) -> (Vec<Vec<u8>>, Poll<Result<(), String>>) {
        let mut tasks = TASKS.lock();
        let arrived = tasks.entry(self.0).or_default();
        (std::mem::take(&mut arrived.reports), arrived.ending.clone().map_or(Poll::Pending, Poll::Ready))
    }
}

impl Drop for TaskInbox {
    fn drop(&mut self) {
        TASKS.lock().remove(&self.0);
        say(&Said::Recall { task: self.0 }, &[]);
    }
}
