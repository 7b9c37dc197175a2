//! A sweep that runs in the background, and what has come of it so far.

use lab::{Chart, Measure, Plan, Row, RunNumber, Shard, Spot, Summary};
use parking_lot::Mutex;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use ui::host::{Cores, Host, Job, Turn};

/// A plan and its first rows.
pub struct Experiment {
    pub plan: Arc<Plan>,
    pub rows: Arc<Vec<Row>>,
    /// One for each combination.
    pub summaries: Arc<Vec<Summary>>,
    job: Option<Job<()>>,
    arrivals: Arc<Mutex<Arrivals>>,
    watched: Option<RunNumber>,
}

/// What the job leaves for the window.
#[derive(Default)]
struct Arrivals {
    rows: Vec<Row>,
    /// The time that all the rows so far took.
    spent: Duration,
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
            arrivals: Arc::default(),
            watched: None,
        }
    }

    /// Does the runs that are left.
    pub fn start(&mut self, host: &Arc<dyn Host>) {
        let (plan, arrivals, own_host) =
            (Arc::clone(&self.plan), Arc::clone(&self.arrivals), Arc::clone(host));
        let (mut next, mut since) = (self.done(), host.now());
        self.job = Some(Job::start(&**host, Cores::All, move |progress| {
            let (end, now) = (if own_host.has_threads() { plan.runs() } else { next + 1 }, || own_host.now());
            let Ok(()) = lab::execute(&plan, Shard::WHOLE, next..end, &now, &progress.cancelled, |rows| {
                let (mut arrivals, before) = (arrivals.lock(), std::mem::replace(&mut since, now()));
                arrivals.rows.extend_from_slice(rows);
                arrivals.spent += since - before;
                Ok::<_, Infallible>(())
            });
            next = end;
            if next == plan.runs() || progress.is_cancelled() { Turn::Done(()) } else { Turn::Again }
        }));
    }

    pub fn cancel(&self) {
        self.job.iter().for_each(Job::cancel);
    }

    /// Takes in the rows that have arrived.
    pub fn collect(&mut self) -> Result<(), String> {
        let outcome = self.job.as_ref().and_then(Job::take_outcome);
        let rows = std::mem::take(&mut self.arrivals.lock().rows);
        for row in rows {
            Arc::make_mut(&mut self.summaries)[self.plan.combination_of(row.run).0 as usize].add(&row);
            Arc::make_mut(&mut self.rows).push(row);
        }
        self.job.take_if(|_| outcome.is_some());
        outcome.unwrap_or(Ok(())).map_err(|fault| format!("The runs stopped on a fault ({fault})."))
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
        self.arrivals.lock().spent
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
            Measure::Period | Measure::Lag => self.plan.has_a_cycle(row),
            _ => spot.outcome.is_none_or(|outcome| outcome == row.outcome),
        };
        let next = rows.iter().position(|row| Some(row.run) == self.watched).map_or(0, |index| index + 1);
        let mut in_turn = rows[next..].iter().chain(&rows[..next]);
        in_turn.clone().find(is_telling).or_else(|| in_turn.next())
    }

    pub fn note_watched(&mut self, run: RunNumber) {
        self.watched = Some(run);
    }
}
