//! The thread that steps a run, a short slice at a time.

use super::clock::Clock;
use crate::run::{Run, Step};
use crate::sim::core::World;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

/// The longest that the worker holds the run, but for one step.
const SLICE: Duration = Duration::from_millis(6);

/// Steps that are taken at full speed, and not shown on the way.
pub enum Errand<W> {
    To { from: Step, to: Step },
    While(Box<dyn Fn(&W) -> bool + Send>),
}

/// How far an errand has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// Where it will end, if that is known.
    pub target: Option<Step>,
    pub share: f32,
}

/// A steady picture of the run for the window.
pub struct Frame<W: World> {
    pub run: Run<W>,
    pub revision: u64,
    /// When the latest change was made, and how long it takes to show.
    pub changed_at: Instant,
    pub glide: Duration,
    pub errand: Option<Progress>,
}

/// The run itself. Whoever holds its lock may change it.
pub struct Stage<W: World> {
    pub run: Run<W>,
    pub errand: Option<Errand<W>>,
    pub clock: Clock,
    pub revision: u64,
    changed_at: Instant,
    glide: Duration,
    /// How many ticks the step that led to a state lasts.
    dwell: fn(&W) -> f64,
}

/// What the window wants, under a lock that is never held for long.
pub struct Orders<W: World> {
    pub running: bool,
    pub rate: f64,
    /// Stop was pressed.
    pub halt: bool,
    pub quit: bool,
    /// Set with any change that the worker should look at.
    pub news: bool,
    /// The window found the stage busy, and asks for a frame to be left in `frame`.
    pub frame_wanted: bool,
    pub frame: Option<Frame<W>>,
}

pub struct Shared<W: World> {
    pub stage: Mutex<Stage<W>>,
    pub orders: Mutex<Orders<W>>,
    pub wake: Condvar,
}

impl<W: World> Shared<W> {
    pub fn new(run: Run<W>, rate: f64, dwell: fn(&W) -> f64) -> Self {
        let now = Instant::now();
        let stage = Stage {
            run,
            errand: None,
            clock: Clock::new(now),
            revision: 0,
            changed_at: now,
            glide: Duration::ZERO,
            dwell,
        };
        let orders = Orders {
            running: false,
            rate,
            halt: false,
            quit: false,
            news: true,
            frame_wanted: false,
            frame: None,
        };
        Self { stage: Mutex::new(stage), orders: Mutex::new(orders), wake: Condvar::new() }
    }

    /// The worker's whole life.
    pub fn work(&self) {
        let mut was_stepping = false;
        loop {
            // The orders are read with the stage in hand, so no step starts after a Stop.
            let mut stage = self.stage.lock();
            let mut orders = self.orders.lock();
            if orders.quit {
                return;
            }
            let (running, now) = (orders.running && stage.run.world().can_step(), Instant::now());
            orders.news = false;
            stage.clock.set_rate(orders.rate, now);
            if std::mem::take(&mut orders.halt) {
                stage.halt();
                was_stepping = false;
            }
            drop(orders);
            if !was_stepping {
                // It goes on as soon as the last change has been shown, and owes nothing for the pause.
                let shown = stage.changed_at + stage.glide;
                stage.clock.resume_at(shown.max(now));
            }
            was_stepping = running && stage.errand.is_none();
            if running || stage.errand.is_some() {
                let stage = &mut *stage;
                // Inside the pool, a large ocean shares out its rows without a hop for each step.
                rayon::scope(|_| stage.take_slice(now + SLICE));
            }
            let next = if stage.errand.is_some() { Some(now) } else { running.then(|| stage.clock.due()) };
            let mut orders = self.orders.lock();
            if std::mem::take(&mut orders.frame_wanted) {
                orders.frame = Some(stage.frame());
            }
            MutexGuard::unlock_fair(stage);
            match next {
                _ if orders.news => {}
                Some(moment) => drop(self.wake.wait_until(&mut orders, moment)),
                None => self.wake.wait(&mut orders),
            }
        }
    }
}

impl<W: World> Stage<W> {
    pub fn mark_change(&mut self, glide: Duration) {
        self.revision += 1;
        (self.changed_at, self.glide) = (Instant::now(), glide);
    }

    pub fn frame(&self) -> Frame<W> {
        let errand = self.errand.as_ref().map(|errand| match *errand {
            Errand::To { from, to } => Progress {
                target: Some(to),
                share: (self.run.step().0 - from.0) as f32 / (to.0 - from.0).max(1) as f32,
            },
            Errand::While(_) => Progress { target: None, share: 0.0 },
        });
        Frame {
            run: self.run.clone(),
            revision: self.revision,
            changed_at: self.changed_at,
            glide: self.glide,
            errand,
        }
    }

    /// Steps until the errand is done, the clock is satisfied, or `deadline`.
    fn take_slice(&mut self, deadline: Instant) {
        loop {
            let now = Instant::now();
            let wanted = match &self.errand {
                Some(Errand::To { to, .. }) => self.run.step() < *to,
                Some(Errand::While(goes_on)) => goes_on(self.run.world()),
                None => self.clock.due() <= now,
            };
            if !wanted || !self.run.advance() {
                return self.end_errand();
            }
            if self.errand.is_none() {
                self.clock.tick((self.dwell)(self.run.world()), now);
            }
            self.mark_change(self.clock.period());
            if Instant::now() >= deadline {
                return;
            }
        }
    }

    /// Gives up any errand. The window hurries the last step to its end.
    fn halt(&mut self) {
        self.glide = Duration::ZERO;
        if self.errand.take().is_some() {
            self.mark_change(Duration::ZERO);
        }
    }

    /// A single step glides into place; a longer jump does not.
    fn end_errand(&mut self) {
        match self.errand.take() {
            Some(Errand::To { from, to }) if to.0 == from.0 + 1 && self.run.step() == to => {
                self.clock.time((self.dwell)(self.run.world()));
                self.mark_change(self.clock.period().max(super::GLIDE));
            }
            Some(_) => self.mark_change(Duration::ZERO),
            None => {}
        }
    }
}
