//! The job that steps a run, a short slice at a time.

use super::clock::Clock;
use crate::host::{Cores, Host, Job, Moment, Turn};
use engine::run::{Run, Step};
use engine::{Refusal, World};
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::time::Duration;

/// The longest that the worker holds the run, but for one step.
const SLICE: Duration = Duration::from_millis(6);

/// Steps that are taken at full speed, and not shown on the way.
pub enum Skip<W> {
    To { from: Step, to: Step },
    While(Box<dyn Fn(&W) -> bool + Send>),
}

/// How far a skip has come.
#[derive(Clone, Copy, Debug)]
pub struct SkipProgress {
    /// Where it will end, if that is known.
    pub target: Option<Step>,
    pub share: f32,
}

/// A steady picture of the run for the window.
pub struct Frame<W: World> {
    pub run: Run<W>,
    pub revision: u64,
    /// When the latest change was made, and how long it takes to show.
    pub changed_at: Moment,
    pub glide: Duration,
    pub skip: Option<SkipProgress>,
}

/// The run itself. Whoever holds its lock may change it.
pub struct Stage<W: World> {
    pub run: Run<W>,
    pub skip: Option<Skip<W>>,
    pub clock: Clock,
    pub revision: u64,
    pub changed_at: Moment,
    glide: Duration,
    /// How many ticks the step that led to a state lasts.
    dwell: fn(&W) -> f64,
    host: Arc<dyn Host>,
}

/// What the window wants, under a lock that is never held for long.
pub struct Orders<W: World> {
    pub running: bool,
    pub rate: f64,
    /// Stop was pressed.
    pub halt: bool,
    /// Commands wait for the stage, so no further step is to begin.
    pub held: bool,
    /// Time does not pass beyond this step.
    pub limit: Option<Step>,
    /// The window found the stage busy, and asks for a frame to be left in `frame`.
    pub frame_wanted: bool,
    pub frame: Option<Frame<W>>,
}

/// What the window and the worker both reach.
pub struct Shared<W: World> {
    pub stage: Mutex<Stage<W>>,
    pub orders: Mutex<Orders<W>>,
}

impl<W: World> Shared<W> {
    pub fn new(run: Run<W>, rate: f64, dwell: fn(&W) -> f64, host: Arc<dyn Host>) -> Self {
        let now = host.now();
        let stage = Stage {
            run,
            skip: None,
            clock: Clock::new(now),
            revision: 0,
            changed_at: now,
            glide: Duration::ZERO,
            dwell,
            host,
        };
        let orders = Orders {
            running: false,
            rate,
            halt: false,
            held: false,
            limit: None,
            frame_wanted: false,
            frame: None,
        };
        Self { stage: Mutex::new(stage), orders: Mutex::new(orders) }
    }

    /// Sets a worker going, until its job is dropped.
    pub fn start_worker(self: &Arc<Self>, host: &dyn Host) -> Job<()> {
        let (shared, mut was_stepping) = (Arc::clone(self), false);
        Job::start(host, Cores::All, move |progress| {
            if progress.is_cancelled() { Turn::Done(()) } else { shared.take_turn(&mut was_stepping) }
        })
    }

    fn take_turn(&self, was_stepping: &mut bool) -> Turn<()> {
        // The orders are read with the stage in hand, so no step starts after a Stop.
        let mut stage = self.stage.lock();
        let mut orders = self.orders.lock();
        let (limit, now) = (orders.limit.unwrap_or(Step(u64::MAX)), stage.host.now());
        let running =
            orders.running && !orders.held && stage.run.world().can_step() && stage.run.step() < limit;
        stage.clock.set_rate(orders.rate, now);
        if std::mem::take(&mut orders.halt) {
            stage.halt();
            *was_stepping = false;
        }
        drop(orders);
        if !std::mem::replace(was_stepping, running && stage.skip.is_none()) {
            // It goes on as soon as the last change has been shown, and owes nothing for the pause.
            let shown = stage.changed_at + stage.glide;
            stage.clock.resume_at(shown.max(now));
        }
        if running || stage.skip.is_some() {
            stage.take_slice(now + SLICE, limit);
        }
        let next =
            if stage.skip.is_some() { Turn::Again } else { Turn::Rest(running.then(|| stage.clock.due())) };
        let mut orders = self.orders.lock();
        if std::mem::take(&mut orders.frame_wanted) {
            orders.frame = Some(stage.frame());
        }
        MutexGuard::unlock_fair(stage);
        next
    }
}

pub fn still_on_its_way() -> Refusal {
    Refusal::new("The run is still on its way to another step; wait, or press Stop.")
}

impl<W: World> Stage<W> {
    /// Makes a change that the user asked for, and holds time for as long as it takes to `glide` into place.
    pub fn obey<T>(
        &mut self,
        glide: Duration,
        change: impl FnOnce(&mut Run<W>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        if self.skip.is_some() {
            return Err(still_on_its_way());
        }
        let reply = change(&mut self.run)?;
        self.mark_change(glide);
        if !glide.is_zero() {
            self.clock.hold_until(self.changed_at + glide);
        }
        Ok(reply)
    }

    pub fn mark_change(&mut self, glide: Duration) {
        self.revision += 1;
        (self.changed_at, self.glide) = (self.host.now(), glide);
    }

    pub fn frame(&self) -> Frame<W> {
        let skip = self.skip.as_ref().map(|skip| match *skip {
            Skip::To { from, to } => SkipProgress {
                target: Some(to),
                share: (self.run.step().0 - from.0) as f32 / (to.0 - from.0).max(1) as f32,
            },
            Skip::While(_) => SkipProgress { target: None, share: 0.0 },
        });
        Frame {
            run: self.run.clone(),
            revision: self.revision,
            changed_at: self.changed_at,
            glide: self.glide,
            skip,
        }
    }

    /// Steps until the skip is done, the clock is satisfied, or `deadline`.
    fn take_slice(&mut self, deadline: Moment, limit: Step) {
        loop {
            let now = self.host.now();
            let wanted = match &self.skip {
                Some(Skip::To { to, .. }) => self.run.step() < *to,
                Some(Skip::While(goes_on)) => goes_on(self.run.world()),
                None => self.clock.due() <= now && self.run.step() < limit,
            };
            if !wanted || !self.run.advance() {
                return self.end_skip();
            }
            if self.skip.is_none() {
                self.clock.tick((self.dwell)(self.run.world()), now);
            }
            self.mark_change(self.clock.period());
            if self.host.now() >= deadline {
                return;
            }
        }
    }

    /// Gives up any skip. The window hurries the last step to its end.
    fn halt(&mut self) {
        self.glide = Duration::ZERO;
        if self.skip.take().is_some() {
            self.mark_change(Duration::ZERO);
        }
    }

    /// A single step glides into place; a longer jump does not.
    fn end_skip(&mut self) {
        match self.skip.take() {
            Some(Skip::To { from, to }) if to.0 == from.0 + 1 && self.run.step() == to => {
                self.clock.time((self.dwell)(self.run.world()));
                self.mark_change(self.clock.period().max(super::GLIDE));
            }
            Some(_) => self.mark_change(Duration::ZERO),
            None => {}
        }
    }
}
