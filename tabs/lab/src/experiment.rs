//! A sweep that runs in the background, and what has come of it so far.

use super::SWEEP;
use super::remote::Runs;
use lab::{Measure, Results, Row, RunNumber, Spot};
use parking_lot::Mutex;
use std::convert::Infallible;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;
use ui::host::{Cores, Host, Job, Moment, Turn};
use ui::keeper::{Contents, Importance, Keeper, Work, WorkId};

/// Workers are looked in on this often.
const GLANCE: Duration = Duration::from_millis(30);

/// A plan and some of its runs.
pub struct Experiment {
    pub id: WorkId,
    /// Exports and the keeper take it as it is at one moment.
    pub results: Arc<Results>,
    /// It ends with a worker's fault, if there was one.
    job: Option<Job<Result<(), String>>>,
    arrivals: Arc<Mutex<Arrivals>>,
    watched: Option<RunNumber>,
}

/// What the job leaves for the window.
#[derive(Default)]
struct Arrivals {
    rows: Vec<Row>,
    /// How many runs have been done in this window, and the time that they took.
    timed: u64,
    spent: Duration,
}

impl Arrivals {
    fn add(&mut self, rows: Vec<Row>, since: &mut Moment, now: Moment) {
        self.timed += rows.len() as u64;
        self.spent += now - std::mem::replace(since, now);
        self.rows.extend(rows);
    }
}

impl Experiment {
    pub fn new(results: Results) -> Self {
        Self {
            id: WorkId::fresh(),
            results: Arc::new(results),
            job: None,
            arrivals: Arc::default(),
            watched: None,
        }
    }

    pub fn scene(&self) -> &'static str {
        self.results.plan().request().settings.scene()
    }

    /// Does the runs that are left.
    pub fn start(&mut self, host: &Arc<dyn Host>) {
        let (plan, arrivals, own_host) =
            (Arc::clone(self.results.plan()), Arc::clone(&self.arrivals), Arc::clone(host));
        let mut since = host.now();
        if let Some(mut remote) = Runs::send(&**host, &self.results) {
            self.job = Some(Job::start(&**host, Cores::One, move |progress| {
                match remote.collect(|rows| arrivals.lock().add(rows, &mut since, own_host.now())) {
                    Poll::Ready(ending) => Turn::Done(ending),
                    Poll::Pending if progress.is_cancelled() => Turn::Done(Ok(())),
                    Poll::Pending => Turn::Rest(Some(own_host.now() + GLANCE)),
                }
            }));
            return;
        }
        let (left, mut next) = (self.results.left(), 0);
        self.job = Some(Job::start(&**host, Cores::All, move |progress| {
            let (all, now) = (left.len() as u64, || own_host.now());
            let end = if own_host.has_threads() { all } else { all.min(next + 1) };
            let Ok(()) = lab::execute(
                &plan,
                next..end,
                &|row| left[row as usize],
                &now,
                &progress.cancelled,
                |rows| {
                    arrivals.lock().add(rows, &mut since, now());
                    Ok::<_, Infallible>(())
                },
            );
            next = end;
            if next == all || progress.is_cancelled() { Turn::Done(Ok(())) } else { Turn::Again }
        }));
    }

    pub fn cancel(&self) {
        self.job.iter().for_each(Job::cancel);
    }

    /// Takes in the rows that have arrived.
    pub fn collect(&mut self) -> Result<(), String> {
        let outcome = self.job.as_ref().and_then(Job::take_outcome);
        let rows = std::mem::take(&mut self.arrivals.lock().rows);
        rows.into_iter().for_each(|row| Arc::make_mut(&mut self.results).add(row));
        self.job.take_if(|_| outcome.is_some());
        outcome
            .map_or(Ok(()), Result::flatten)
            .map_err(|fault| format!("The runs stopped on a fault ({fault})."))
    }

    /// Hands its runs to the keeper, if there are new ones.
    pub fn keep(&self, keeper: &mut Keeper) {
        if let Some(work) = self.work() {
            keeper.note(work, self.is_running(), || self.contents());
        }
    }

    /// Stops it, and leaves its runs under Resume.
    pub fn put_away(&mut self, keeper: &mut Keeper) {
        self.job = None;
        let _ = self.collect();
        if let Some(work) = self.work() {
            keeper.put_away(work, self.contents());
        }
    }

    fn work(&self) -> Option<Work> {
        let revision = self.results.done();
        (revision > 0).then_some(Work {
            owner: SWEEP,
            ending: "results",
            id: self.id,
            importance: Importance::Changed,
            revision,
        })
    }

    fn contents(&self) -> Contents {
        let results = Arc::clone(&self.results);
        Arc::new(move || Ok(results.to_bytes()))
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// The time that its runs took, if they were all done in this window.
    pub fn time_spent(&self) -> Option<Duration> {
        let arrivals = self.arrivals.lock();
        (arrivals.timed >= self.results.done()).then_some(arrivals.spent)
    }

    /// At the pace so far.
    pub fn time_left(&self) -> Option<Duration> {
        let (left, arrivals) = (self.results.plan().runs() - self.results.done(), self.arrivals.lock());
        (arrivals.timed > 0).then(|| arrivals.spent.mul_f64(left as f64 / arrivals.timed as f64))
    }

    /// The run that a click on `spot` opens: the next after the one last watched, and if possible one that
    /// shows what the spot is about.
    pub fn run_at(&self, spot: Spot, measure: Measure) -> Option<&Row> {
        let (rows, measure) =
            (self.results.rows_of(spot.combination), spot.outcome.map_or(measure, Measure::Share));
        let next = rows.iter().position(|row| Some(row.run) == self.watched).map_or(0, |index| index + 1);
        let mut in_turn = rows[next..].iter().chain(&rows[..next]).map(|row| &**row);
        let is_heat_map = spot.outcome.is_none() && matches!(measure, Measure::Share(_));
        in_turn.clone().find(|row| is_heat_map || measure.is_seen_in(row)).or_else(|| in_turn.next())
    }

    pub fn note_watched(&mut self, run: RunNumber) {
        self.watched = Some(run);
    }
}
