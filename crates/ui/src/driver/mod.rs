//! Runs a world in the background, so that a slow world never slows the buttons.

mod clock;
#[cfg(test)]
mod tests;
mod worker;

pub use worker::SkipProgress;

use crate::host::{Host, Job, Moment};
use engine::run::{Run, Step};
use engine::{Refusal, World};
use std::sync::Arc;
use std::time::Duration;
use worker::{Frame, Orders, Shared, Skip, Stage};

/// How long a command, or a single step, takes to slide into place.
const GLIDE: Duration = Duration::from_millis(220);
/// What is left of a step is shown within this time after Stop.
const HURRIED: Duration = Duration::from_millis(70);
/// How long the window waits for a skip, so that a short one shows in the same frame.
const PATIENCE: Duration = Duration::from_millis(25);
/// How long the window waits for a step to end, so as to change the run. A step of millions can take seconds.
const LONGEST_WAIT: Duration = Duration::from_millis(400);
/// Showing a frame makes the next step copy the world. Frames of a running world are spaced
/// to copy no more than this a second.
const COPIED_BYTES_A_SECOND: f64 = 400e6;

/// Decides where a run is to go at full speed.
type Journey<W> = Box<dyn FnOnce(&mut Stage<W>) -> Option<Skip<W>>>;

/// A command that was given during a long step.
type Queued<W> = Box<dyn FnOnce(&mut Stage<W>) -> Result<(), Refusal>>;

/// The window's handle on a run: a steady picture of it, and the ways to change it.
pub struct Driver<W: World> {
    host: Arc<dyn Host>,
    shared: Arc<Shared<W>>,
    worker: Job<()>,
    dwell: fn(&W) -> f64,
    shown: Frame<W>,
    shown_at: Moment,
    /// The world that was on show before, to glide from.
    previous: Option<Arc<W>>,
    skip: Option<SkipProgress>,
    running: bool,
    /// The worker may still hold a step that was under way when it was stopped.
    unsettled: bool,
    /// What was asked for during a long step, and waits for its end.
    put_off: Option<Journey<W>>,
    /// In the order in which they were given.
    queue: Vec<Queued<W>>,
    /// Why the world turned some of those down, when their turn came.
    late_refusals: Vec<Refusal>,
    commands_given: u64,
}

impl<W: World> Driver<W> {
    /// A stopped run. `dwell` says how many ticks the step that led to a state lasts.
    pub fn new(run: Run<W>, rate: f64, dwell: fn(&W) -> f64, host: Arc<dyn Host>) -> Self {
        let shared = Arc::new(Shared::new(run, rate, dwell, Arc::clone(&host)));
        let shown = shared.stage.lock().frame();
        Self {
            worker: shared.start_worker(&*host),
            dwell,
            shown_at: host.now(),
            host,
            shared,
            shown,
            previous: None,
            skip: None,
            running: false,
            unsettled: false,
            put_off: None,
            queue: Vec::new(),
            late_refusals: Vec::new(),
            commands_given: 0,
        }
    }

    pub fn run(&self) -> &Run<W> {
        &self.shown.run
    }

    /// Changes whenever the run on show does.
    pub fn revision(&self) -> u64 {
        self.shown.revision
    }

    /// How many commands have been carried out, in this run and in those before it.
    pub fn commands_given(&self) -> u64 {
        self.commands_given
    }

    /// The world to glide from, while a glide lasts.
    pub fn previous(&self) -> Option<&W> {
        self.previous.as_deref()
    }

    /// How far the latest change has been shown, from 0 to 1.
    pub fn blend(&self) -> f32 {
        let (passed, glide) = (self.since(self.shown.changed_at), self.shown.glide);
        if passed >= glide { 1.0 } else { passed.div_duration_f32(glide) }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// The seek or skip that is under way.
    pub fn skipping(&self) -> Option<SkipProgress> {
        self.skip
    }

    /// The step on show, or the one being sought.
    pub fn heading_for(&self) -> Step {
        self.skip.and_then(|skip| skip.target).unwrap_or(self.run().step())
    }

    /// Whether the picture will change with no more input.
    pub fn is_busy(&self) -> bool {
        (self.running && self.run().world().can_step())
            || self.unsettled
            || self.put_off.is_some()
            || self.has_queue()
            || self.skip.is_some()
            || self.blend() < 1.0
    }

    /// Whether commands wait for a long step to end.
    pub fn has_queue(&self) -> bool {
        !self.queue.is_empty()
    }

    /// Forgets the commands that wait, and lets time go on.
    pub fn drop_queue(&mut self) {
        self.queue.clear();
        self.order(|orders| orders.held = false);
    }

    /// Why commands that had to wait were refused, each once.
    pub fn take_late_refusals(&mut self) -> Vec<Refusal> {
        std::mem::take(&mut self.late_refusals)
    }

    /// Takes the newest picture, without ever waiting for it. Call it once a frame.
    pub fn refresh(&mut self) {
        if self.has_queue() && !self.shared.stage.is_locked() {
            self.work_off_queue();
        }
        if let Some(journey) =
            self.put_off.take_if(|_| self.queue.is_empty() && !self.shared.stage.is_locked())
        {
            self.send_on(journey);
        }
        let spacing = Duration::from_secs_f64(self.run().world().bytes_held() as f64 / COPIED_BYTES_A_SECOND);
        if (self.running || self.skip.is_some()) && self.since(self.shown_at) < spacing {
            return;
        }
        let frame = match self.shared.stage.try_lock() {
            Some(stage) => {
                self.unsettled = false;
                self.shared.orders.lock().frame = None;
                (stage.revision > self.shown.revision).then(|| stage.frame())
            }
            None => {
                let mut orders = self.shared.orders.lock();
                orders.frame_wanted = true;
                orders.frame.take().filter(|frame| frame.revision > self.shown.revision)
            }
        };
        frame.into_iter().for_each(|frame| self.show(frame));
        if self.blend() >= 1.0 {
            self.previous = None;
        }
    }

    /// What a step said as it panicked, if one has. The run is then back at the last state on show, stopped.
    pub fn take_fault(&mut self) -> Option<String> {
        let fault = self.worker.take_outcome()?.err()?;
        self.replace(self.run().clone());
        Some(fault)
    }

    pub fn set_running(&mut self, running: bool) {
        (self.running, self.unsettled) = (running, true);
        self.order(|orders| orders.running = running);
    }

    /// Stops everything: time, a seek or a skip where it has got to, and a slow glide, which
    /// is hurried to its end.
    pub fn halt(&mut self) {
        self.set_running(false);
        self.put_off = None;
        self.order(|orders| orders.halt = true);
        let (blend, now) = (self.blend(), self.host.now());
        if self.shown.glide > HURRIED {
            self.shown.glide = HURRIED;
            self.shown.changed_at = now.saturating_sub(HURRIED.mul_f32(blend));
        }
    }

    /// Steps a second; infinity for as fast as it goes.
    pub fn set_rate(&mut self, rate: f64) {
        self.order(|orders| orders.rate = rate);
    }

    /// The step beyond which it does not run by itself.
    pub fn set_limit(&mut self, limit: Option<Step>) {
        self.order(|orders| orders.limit = limit);
    }

    /// Applies a command between two steps. If `joined`, one undo takes it back together with the one before.
    /// During a long step it waits its turn, and there is no reply.
    pub fn apply(&mut self, command: W::Command, joined: bool) -> Result<Option<W::Reply>, Refusal> {
        self.command(
            Duration::ZERO,
            move |run| if joined { run.apply_joined(command) } else { run.apply(command) },
        )
    }

    /// Applies a command whose effect slides into place, while the world waits for it.
    pub fn apply_gliding(&mut self, command: W::Command) -> Result<Option<W::Reply>, Refusal> {
        self.command(GLIDE, |run| run.apply(command))
    }

    /// Changes the run's start, its plan or its notes, which counts as a command does. That cannot wait, since
    /// `change` is made from the run on show.
    pub fn amend<T>(&mut self, change: impl FnOnce(&mut Run<W>) -> Result<T, Refusal>) -> Result<T, Refusal> {
        let reply = self.edit(|stage| stage.obey(Duration::ZERO, change)).unwrap_or_else(|| {
            Err(Refusal::new(
                "The world is in the middle of a long step. Press Stop, and try again in a moment.",
            ))
        });
        self.commands_given += u64::from(reply.is_ok());
        reply
    }

    /// Takes one step more than has been asked for so far.
    pub fn step(&mut self) {
        self.send_on(|stage| {
            let asked = if let Some(Skip::To { to, .. }) = stage.skip { to } else { stage.run.step() };
            Some(Skip::To { from: stage.run.step(), to: Step(asked.0 + 1) })
        });
    }

    /// Goes where `jump` says: it is one of the run's ways of heading for a step.
    pub fn travel(&mut self, jump: impl FnOnce(&mut Run<W>) -> Option<Step> + 'static) {
        self.send_on(|stage| jump(&mut stage.run).map(|to| Skip::To { from: stage.run.step(), to }));
    }

    /// Steps at full speed for as long as `goes_on`.
    pub fn skip_while(&mut self, goes_on: impl Fn(&W) -> bool + Send + 'static) {
        self.send_on(|_| Some(Skip::While(Box::new(goes_on))));
    }

    /// Puts another run in this one's place, stopped. The old worker ends after its step, and frees its run.
    /// Tabs go through their session, which keeps the old run.
    pub(crate) fn replace(&mut self, run: Run<W>) {
        let rate = self.shared.orders.lock().rate;
        let mut fresh = Self::new(run, rate, self.dwell, Arc::clone(&self.host));
        fresh.shown.revision = self.shown.revision + 1;
        fresh.shared.stage.lock().revision = fresh.shown.revision;
        fresh.commands_given = self.commands_given;
        let old = std::mem::replace(self, fresh);
        // Freeing a million animals would hold up a frame.
        let (shown, shared) = (old.shown, old.shared);
        Job::once(&*self.host, move || drop((shown, shared)));
    }

    fn command<T>(
        &mut self,
        glide: Duration,
        apply: impl FnOnce(&mut Run<W>) -> Result<T, Refusal> + 'static,
    ) -> Result<Option<T>, Refusal> {
        let mut waiting = Some(apply);
        let reply = self.edit(|stage| waiting.take().map(|apply| stage.obey(glide, apply))).flatten();
        if let Some(apply) = waiting {
            if self.skip.is_some() || self.put_off.is_some() {
                return Err(worker::still_on_its_way());
            }
            self.queue.push(Box::new(move |stage| stage.obey(glide, apply).map(drop)));
            self.order(|orders| orders.held = true);
        }
        self.commands_given += u64::from(matches!(reply, Some(Ok(_))));
        reply.transpose()
    }

    fn work_off_queue(&mut self) {
        let mut queue = std::mem::take(&mut self.queue);
        let outcomes = self.edit(|stage| Vec::from_iter(queue.drain(..).map(|command| command(stage))));
        for outcome in outcomes.into_iter().flatten() {
            self.commands_given += u64::from(outcome.is_ok());
            self.late_refusals.extend(outcome.err());
        }
        self.order(|orders| orders.held = !queue.is_empty());
        self.queue = queue;
    }

    fn send_on(&mut self, plan: impl FnOnce(&mut Stage<W>) -> Option<Skip<W>> + 'static) {
        self.order(|orders| orders.halt = false);
        let mut waiting = Some(plan);
        self.edit(|stage| {
            if let Some(skip) = waiting.take().and_then(|plan| plan(stage)) {
                stage.skip = Some(skip);
                stage.mark_change(Duration::ZERO);
            }
        });
        self.put_off = waiting.map(|plan| Box::new(plan) as _);
        let asked = self.host.now();
        while self.skip.is_some() && self.since(asked) < PATIENCE {
            self.host.wait();
            self.refresh();
        }
    }

    /// Waits for the worker's slice to end, changes the stage, and shows the result. It gives up after
    /// [`LONGEST_WAIT`], or at once if commands are in the queue, without calling `change`.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Stage<W>) -> T) -> Option<T> {
        if self.has_queue() {
            return None;
        }
        let mut stage =
            self.shared.stage.try_lock().or_else(|| self.shared.stage.try_lock_for(LONGEST_WAIT))?;
        let (result, frame) = (change(&mut stage), stage.frame());
        drop(stage);
        self.order(|orders| orders.frame = None);
        if frame.revision > self.shown.revision {
            self.show(frame);
        }
        Some(result)
    }

    fn order(&self, change: impl FnOnce(&mut Orders<W>)) {
        change(&mut self.shared.orders.lock());
        self.worker.wake();
    }

    fn since(&self, moment: Moment) -> Duration {
        self.host.now().saturating_sub(moment)
    }

    fn show(&mut self, frame: Frame<W>) {
        (self.skip, self.shown_at) = (frame.skip, self.host.now());
        if self.skip.is_none() {
            self.previous = (!frame.glide.is_zero()).then(|| self.run().snapshot());
            self.shown = frame;
        }
    }
}
