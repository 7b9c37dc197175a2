//! What a run says of its counts and of how they came about, whichever world it is of.

use crate::Script;
use crate::key::column_named;
use crate::offers::{self, IsOffered};
use engine::World;
use engine::run::{Branch, BranchId, Change, Run, Step};
use engine::schedule::{Event, Schedule};
use engine::series::{Columns, Series, figure};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The futures of one run.
pub struct Evidence {
    /// The one that the run is on.
    pub(crate) present: BranchId,
    pub(crate) futures: Vec<Future>,
}

/// The first step, up to a given one, with a command that is neither in a lesson's plan nor on its pages.
type FirstUnoffered = Box<dyn Fn(&Script, &Schedule, Step) -> Option<Step> + Send + Sync>;

/// A figure in a future's notebook, by its sample's number and its name.
type Sampled = Box<dyn Fn(u32, &str) -> Option<f64> + Send + Sync>;

/// One line of a run's history.
pub(crate) struct Future {
    pub id: BranchId,
    pub series: Series,
    pub first_unoffered: FirstUnoffered,
    pub sampled: Sampled,
    /// Its columns at step 0, since some may have been renamed.
    first_columns: Columns,
    /// What commands did to the populations.
    changes: Vec<(Step, Change)>,
    plan: Schedule,
    /// The step of each planned command that was given.
    planned: Vec<Step>,
    /// The figures of the steps that an [`Audit`] went to.
    replayed: BTreeMap<Step, Vec<u32>>,
    /// The events that it found were left out though the world would have taken them, each with the first such step.
    pub undone: Vec<(Event, Step)>,
}

/// One count at one step.
pub(crate) struct Counted {
    /// Before the commands of its step and after them, since either may have been read.
    pub figures: [f64; 2],
    pub is_whole: bool,
}

impl Evidence {
    /// All that is known with no replay.
    pub(crate) fn of<W: World>(run: &Run<W>, is_offered: IsOffered<W>) -> Self {
        let settings = Arc::new([run.settings().clone(), run.world().settings().clone()]);
        let future = |branch: &Branch<W>| {
            let (log, settings) = (Arc::clone(&branch.log), Arc::clone(&settings));
            let changes =
                log.iter().flat_map(|entry| entry.changes.iter().map(|change| (entry.step, *change)));
            Future {
                id: branch.id,
                series: branch.series.clone(),
                first_columns: W::columns(run.settings()),
                changes: changes.collect(),
                plan: run.schedule().clone(),
                planned: log.iter().filter(|entry| entry.planned).map(|entry| entry.step).collect(),
                sampled: notebook(run, branch),
                replayed: BTreeMap::new(),
                undone: Vec::new(),
                first_unoffered: Box::new(move |script, plan, last| {
                    let log = &log[..log.partition_point(|entry| entry.step <= last)];
                    offers::first_unoffered::<W>(log, &settings, script, plan, is_offered)
                }),
            }
        };
        Self { present: run.branch().id, futures: run.branches().map(future).collect() }
    }

    /// For feedback at once. It takes no replay, and the step on show is taken as it stands.
    pub fn on_show<W: World>(run: &Run<W>, is_offered: IsOffered<W>) -> Self {
        let mut evidence = Self::of(run, is_offered);
        for future in evidence.futures.iter_mut().filter(|future| future.id == run.branch().id) {
            future.replayed.insert(run.step(), run.world().figures().as_ref().to_vec());
        }
        evidence
    }

    /// With whatever replay it takes to know the counts at these `steps`.
    pub fn replayed<W: World>(run: &Run<W>, is_offered: IsOffered<W>, steps: &[Step]) -> Self {
        let (mut evidence, mut audit) = (Self::of(run, is_offered), Audit::new(run.clone(), steps));
        while audit.advance(&mut evidence) {}
        evidence
    }

    pub(crate) fn present_future(&self) -> Option<&Future> {
        self.futures.iter().find(|future| future.id == self.present)
    }

    /// Whether a count at any of these `steps` needs a replay.
    pub(crate) fn lacks(&self, steps: &[Step]) -> bool {
        self.futures.iter().any(|future| steps.iter().any(|&step| future.lacks(step)))
    }
}

impl Future {
    /// Whether only a replay can tell what was counted at `step`, or whether the plan was kept until then.
    pub fn lacks(&self, step: Step) -> bool {
        let is_short_of_plan = || {
            let due = self.plan.events().iter().map(|event| times_due(event, step));
            due.fold(0, u64::saturating_add) > self.planned.partition_point(|&given| given <= step) as u64
        };
        step <= self.series.end()
            && !self.replayed.contains_key(&step)
            && (self.series.at(step).is_none() || is_short_of_plan())
    }

    /// The place of the column that has this name, or had it at the start.
    pub fn column(&self, name: &str) -> Option<usize> {
        let places =
            [self.series.columns(), &self.first_columns].map(|columns| column_named(columns, name).ok());
        places.into_iter().flatten().find(|&place| place < self.series.columns().list.len())
    }

    /// None if it has not come so far, or if there was nobody to take a mean over.
    pub fn counted(&self, column: &str, step: Step) -> Option<Counted> {
        let place = self.column(column)?;
        let figure = figure(self.series.at(step).or(self.replayed.get(&step).map(Vec::as_slice))?, place);
        let kind = self.series.columns().list[place].kind;
        if !kind.is_whole() {
            return kind.number(figure).map(|mean| Counted { figures: [mean; 2], is_whole: false });
        }
        let changes = self.changes.iter().filter(|(at, change)| *at == step && change.column == place);
        let (after, by) = (f64::from(figure), changes.map(|(_, change)| change.by as f64).sum::<f64>());
        Some(Counted { figures: [after - by, after], is_whole: true })
    }
}

/// The samples of a whole future. If the run is short of its last one, that is replayed when first asked for.
fn notebook<W: World>(run: &Run<W>, branch: &Branch<W>) -> Sampled {
    let Some(last) = branch.log.iter().rfind(|entry| W::is_a_sample(&entry.command)).map(|entry| entry.step)
    else {
        return Box::new(|_, _| None);
    };
    let (run, id, world) = (run.clone(), branch.id, std::sync::OnceLock::new());
    let replay = move || {
        let mut run = run.clone();
        if run.branch().id != id || run.step() < last {
            run.switch_to(id);
            let target = run.head_for(last);
            run.advance_to(target);
        }
        run.snapshot()
    };
    Box::new(move |number, name| world.get_or_init(&replay).sampled(number, name))
}

/// How often an event is due up to and including `last`.
fn times_due(event: &Event, last: Step) -> u64 {
    let Some(span) = event.until.unwrap_or(last).min(last).0.checked_sub(event.at.0) else { return 0 };
    event.every.map_or(1, |every| span / every + 1)
}

/// A replay, a step at a time, of each future that [lacks](Future::lacks) something. A run keeps no exact figures
/// of its oldest steps, and no note of whether a planned command that it lacks was refused or undone.
pub(crate) struct Audit<W: World> {
    run: Run<W>,
    steps: Vec<Step>,
    /// How many futures are done.
    done: usize,
    /// Where the replay of the next ends, once it has begun.
    last: Option<Step>,
}

impl<W: World> Audit<W> {
    pub fn new(run: Run<W>, steps: &[Step]) -> Self {
        Self { run, steps: steps.to_vec(), done: 0, last: None }
    }

    pub fn bytes_held(&self) -> usize {
        self.run.world().bytes_held()
    }

    /// Takes one step, and says whether there may be more.
    pub fn advance(&mut self, evidence: &mut Evidence) -> bool {
        let Some(future) = evidence.futures.get_mut(self.done) else { return false };
        let goes_on = match self.last {
            Some(last) => self.run.step() < last && self.run.advance(),
            None => {
                self.last = self.steps.iter().copied().filter(|&step| future.lacks(step)).max();
                self.last
                    .and_then(|_| self.run.switch_to(future.id))
                    .map(|_| self.run.head_for(Step(0)))
                    .is_some()
            }
        };
        if goes_on {
            self.take_note(future);
        } else {
            (self.done, self.last) = (self.done + 1, None);
        }
        true
    }

    fn take_note(&self, future: &mut Future) {
        let (step, world) = (self.run.step(), self.run.world());
        if self.steps.contains(&step) {
            future.replayed.insert(step, world.figures().as_ref().to_vec());
        }
        let given = || self.run.applied().iter().rev().take_while(|entry| entry.step == step);
        if given().filter(|entry| entry.planned).count() >= future.plan.due_at(step).count() {
            return;
        }
        let mut given: Vec<_> = given().map(|entry| offers::digest::<W>(&entry.command)).collect();
        for event in future.plan.due_at(step) {
            let Ok(command) = event.read::<W>(world.settings()) else { continue };
            if let Some(place) = given.iter().position(|own| *own == offers::digest::<W>(&command)) {
                given.swap_remove(place);
            } else if future.undone.iter().all(|(own, _)| own != event)
                && world.clone().apply(&command).is_ok()
            {
                future.undone.push((event.clone(), step));
            }
        }
    }
}
