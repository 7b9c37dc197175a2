//! A sweep that runs in the background, and what has come of it so far.

use crate::files::FileError;
use crate::lab::{self, Cancel, Chart, Measure, Plan, Row, RunNumber, Shard, Spot, Summary};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A plan and its first rows.
pub struct Experiment {
    pub plan: Arc<Plan>,
    pub rows: Arc<Vec<Row>>,
    /// One for each combination.
    pub summaries: Arc<Vec<Summary>>,
    job: Option<Job>,
    /// The time that its finished jobs took.
    spent: Duration,
    watched: Option<RunNumber>,
}

struct Job {
    thread: JoinHandle<(Duration, Result<(), FileError>)>,
    rows: Receiver<Vec<Row>>,
    cancel: Cancel,
    began: Instant,
}

impl Experiment {
    /// With no runs done.
    pub fn new(plan: Plan) -> Self {
        let summaries = Arc::new(vec![Summary::default(); plan.combination_count() as usize]);
        Self {
            plan: Arc::new(plan),
            rows: Arc::default(),
            summaries,
            job: None,
            spent: Duration::ZERO,
            watched: None,
        }
    }

    /// Does the runs that are left.
    pub fn start(&mut self) {
        let (plan, first, cancel, began) =
            (Arc::clone(&self.plan), self.done(), Cancel::default(), Instant::now());
        let ((sender, rows), switch) = (channel(), cancel.clone());
        let thread = std::thread::spawn(move || {
            let outcome = lab::execute(&plan, Shard::WHOLE, first, None, &switch, |rows| {
                // Nobody listens once the experiment is dropped, and that cancels it too.
                let _ = sender.send(rows.to_vec());
                Ok(())
            });
            (began.elapsed(), outcome)
        });
        self.job = Some(Job { thread, rows, cancel, began });
    }

    pub fn cancel(&self) {
        self.job.iter().for_each(|job| job.cancel.set());
    }

    /// Takes in the rows that have arrived.
    pub fn collect(&mut self) -> Result<(), FileError> {
        let Some(job) = &self.job else { return Ok(()) };
        let has_ended = job.thread.is_finished();
        for row in job.rows.try_iter().flatten() {
            Arc::make_mut(&mut self.summaries)[self.plan.combination_of(row.run).0 as usize].add(&row);
            Arc::make_mut(&mut self.rows).push(row);
        }
        let Some(job) = self.job.take_if(|_| has_ended) else { return Ok(()) };
        let (spent, outcome) =
            job.thread.join().map_err(|_| FileError::input("The runs stopped on a fault.".to_owned()))?;
        self.spent += spent;
        outcome
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn done(&self) -> u64 {
        self.rows.len() as u64
    }

    pub fn is_complete(&self) -> bool {
        self.done() == self.plan.runs()
    }

    pub fn time_spent(&self) -> Duration {
        self.spent + self.job.as_ref().map_or(Duration::ZERO, |job| job.began.elapsed())
    }

    /// At the pace so far.
    pub fn time_left(&self) -> Option<Duration> {
        let left = (self.plan.runs() - self.done()) as f64;
        (self.done() > 0).then(|| self.time_spent().mul_f64(left / self.done() as f64))
    }

    pub fn chart(&self, measure: Measure) -> Chart<'_> {
        Chart { plan: &self.plan, summaries: &self.summaries, measure }
    }

    /// The run that a click on `spot` opens: the next after the one last watched, and if possible one that
    /// shows what the spot is about.
    pub fn run_at(&self, spot: Spot, measure: Measure) -> Option<&Row> {
        let repeats = self.plan.request().repeats as usize;
        let rows = self.rows.chunks(repeats).nth(spot.combination.0 as usize)?;
        let is_telling = |row: &&Row| match measure {
            Measure::Period | Measure::Lag => row.cycle.is_some(),
            _ => spot.outcome.is_none_or(|outcome| outcome == row.outcome()),
        };
        let next = rows.iter().position(|row| Some(row.run) == self.watched).map_or(0, |index| index + 1);
        let mut in_turn = rows[next..].iter().chain(&rows[..next]);
        in_turn.clone().find(is_telling).or_else(|| in_turn.next())
    }

    pub fn note_watched(&mut self, run: RunNumber) {
        self.watched = Some(run);
    }
}

impl Drop for Experiment {
    fn drop(&mut self) {
        self.cancel();
    }
}
