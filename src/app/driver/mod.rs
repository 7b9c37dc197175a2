//! Runs a world off the drawing thread, so that a slow world never slows the buttons.

mod clock;
mod worker;

pub use worker::Progress;

use crate::run::{Run, Step};
use crate::sim::core::{Refusal, World};
use std::sync::Arc;
use std::time::{Duration, Instant};
use worker::{Errand, Frame, Orders, Shared, Stage};

/// How long a command, or a single step, takes to slide into place.
const GLIDE: Duration = Duration::from_millis(220);
/// What is left of a step is shown within this time after Stop.
const HURRIED: Duration = Duration::from_millis(70);
/// How long the window waits for an errand, so that a short one shows in the same frame.
const PATIENCE: Duration = Duration::from_millis(25);
/// Showing a frame makes the next step copy the world. Frames of a running world are spaced
/// to copy no more than this a second.
const COPIED_BYTES_A_SECOND: f64 = 400e6;

/// The window's handle on a run: a steady picture of it, and the ways to change it.
pub struct Driver<W: World> {
    shared: Arc<Shared<W>>,
    shown: Frame<W>,
    shown_at: Instant,
    /// The world that was on show before, to glide from.
    previous: Option<Arc<W>>,
    errand: Option<Progress>,
    running: bool,
    /// The worker may still hold a step that was under way when it was stopped.
    unsettled: bool,
}

impl<W: World> Driver<W> {
    /// A stopped run. `dwell` says how many ticks the step that led to a state lasts.
    pub fn new(run: Run<W>, rate: f64, dwell: fn(&W) -> f64) -> Self {
        let shared = Arc::new(Shared::new(run, rate, dwell));
        let (shown, for_worker) = (shared.stage.lock().frame(), Arc::clone(&shared));
        std::thread::spawn(move || for_worker.work());
        Self {
            shared,
            shown,
            shown_at: Instant::now(),
            previous: None,
            errand: None,
            running: false,
            unsettled: false,
        }
    }

    pub fn run(&self) -> &Run<W> {
        &self.shown.run
    }

    /// Changes whenever the run on show does.
    pub fn revision(&self) -> u64 {
        self.shown.revision
    }

    /// The world to glide from, while a glide lasts.
    pub fn previous(&self) -> Option<&W> {
        self.previous.as_deref()
    }

    /// How far the latest change has been shown, from 0 to 1.
    pub fn blend(&self) -> f32 {
        let (passed, glide) = (self.shown.changed_at.elapsed(), self.shown.glide);
        if passed >= glide { 1.0 } else { passed.div_duration_f32(glide) }
    }

    pub fn is_running(&self) -> bool {
        self.running
    }

    /// The seek or skip that is under way.
    pub fn errand(&self) -> Option<Progress> {
        self.errand
    }

    /// The step on show, or the one being sought.
    pub fn heading_for(&self) -> Step {
        self.errand.and_then(|errand| errand.target).unwrap_or(self.run().step())
    }

    /// Whether the picture will change with no more input.
    pub fn is_busy(&self) -> bool {
        (self.running && self.run().world().can_step())
            || self.unsettled
            || self.errand.is_some()
            || self.blend() < 1.0
    }

    /// Takes the newest picture, without ever waiting for it. Call it once a frame.
    pub fn refresh(&mut self) {
        let spacing = Duration::from_secs_f64(self.run().world().bytes_held() as f64 / COPIED_BYTES_A_SECOND);
        if (self.running || self.errand.is_some()) && self.shown_at.elapsed() < spacing {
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
        self.previous.take_if(|_| self.shown.changed_at.elapsed() >= self.shown.glide);
    }

    pub fn set_running(&mut self, running: bool) {
        (self.running, self.unsettled) = (running, true);
        self.order(|orders| orders.running = running);
    }

    /// Stops everything: time, a seek or a skip where it has got to, and a slow glide, which
    /// is hurried to its end.
    pub fn halt(&mut self) {
        self.set_running(false);
        self.order(|orders| orders.halt = true);
        let (blend, now) = (self.blend(), Instant::now());
        if self.shown.glide > HURRIED {
            self.shown.glide = HURRIED;
            self.shown.changed_at = now.checked_sub(HURRIED.mul_f32(blend)).unwrap_or(now);
        }
    }

    /// Steps a second; infinity for as fast as it goes.
    pub fn set_rate(&mut self, rate: f64) {
        self.order(|orders| orders.rate = rate);
    }

    /// Applies a command between two steps. If `joined`, one undo takes it back together with
    /// the one before.
    pub fn apply(&mut self, command: W::Command, joined: bool) -> Result<W::Reply, Refusal> {
        self.command(
            Duration::ZERO,
            |run| if joined { run.apply_joined(command) } else { run.apply(command) },
        )
    }

    /// Applies a command whose effect slides into place, while the world waits for it.
    pub fn apply_gliding(&mut self, command: W::Command) -> Result<W::Reply, Refusal> {
        self.command(GLIDE, |run| run.apply(command))
    }

    /// Takes one step more than has been asked for so far.
    pub fn step(&mut self) {
        self.send_on(|stage| {
            let asked = if let Some(Errand::To { to, .. }) = stage.errand { to } else { stage.run.step() };
            Some(Errand::To { from: stage.run.step(), to: Step(asked.0 + 1) })
        });
    }

    /// Goes where `jump` says: it is one of the run's ways of heading for a step.
    pub fn travel(&mut self, jump: impl FnOnce(&mut Run<W>) -> Option<Step>) {
        self.send_on(|stage| jump(&mut stage.run).map(|to| Errand::To { from: stage.run.step(), to }));
    }

    /// Steps at full speed for as long as `goes_on`.
    pub fn skip_while(&mut self, goes_on: impl Fn(&W) -> bool + Send + 'static) {
        self.send_on(|_| Some(Errand::While(Box::new(goes_on))));
    }

    /// Puts another run in this one's place, stopped, and returns the old one.
    pub fn replace(&mut self, run: Run<W>) -> Run<W> {
        self.set_running(false);
        self.edit(|stage| {
            (stage.errand, stage.clock) = (None, clock::Clock::new(Instant::now()));
            stage.mark_change(Duration::ZERO);
            std::mem::replace(&mut stage.run, run)
        })
    }

    fn command<T>(
        &mut self,
        glide: Duration,
        apply: impl FnOnce(&mut Run<W>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.edit(|stage| {
            if stage.errand.is_some() {
                return Err(Refusal::new(
                    "The run is still on its way to another step; wait, or press Stop.",
                ));
            }
            let reply = apply(&mut stage.run)?;
            stage.mark_change(glide);
            if !glide.is_zero() {
                stage.clock.hold_until(Instant::now() + glide);
            }
            Ok(reply)
        })
    }

    fn send_on(&mut self, plan: impl FnOnce(&mut Stage<W>) -> Option<Errand<W>>) {
        self.order(|orders| orders.halt = false);
        self.edit(|stage| {
            if let Some(errand) = plan(stage) {
                stage.errand = Some(errand);
                stage.mark_change(Duration::ZERO);
            }
        });
        let asked = Instant::now();
        while self.errand.is_some() && asked.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_micros(200));
            self.refresh();
        }
    }

    /// Waits for the worker's slice to end, changes the stage, and shows the result.
    fn edit<T>(&mut self, change: impl FnOnce(&mut Stage<W>) -> T) -> T {
        let mut stage = self.shared.stage.lock();
        let (result, frame) = (change(&mut stage), stage.frame());
        drop(stage);
        self.order(|orders| orders.frame = None);
        if frame.revision > self.shown.revision {
            self.show(frame);
        }
        result
    }

    fn order(&self, change: impl FnOnce(&mut Orders<W>)) {
        let mut orders = self.shared.orders.lock();
        change(&mut orders);
        orders.news = true;
        self.shared.wake.notify_one();
    }

    fn show(&mut self, frame: Frame<W>) {
        (self.errand, self.shown_at) = (frame.errand, Instant::now());
        if self.errand.is_none() {
            self.previous = (!frame.glide.is_zero()).then(|| self.run().snapshot());
            self.shown = frame;
        }
    }
}

impl<W: World> Drop for Driver<W> {
    fn drop(&mut self) {
        self.order(|orders| orders.quit = true);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::Memory;
    use crate::sim::core::Seed;
    use crate::sim::meadow::{Command, Meadow, MeadowSettings};

    fn driver(rate: f64) -> Driver<Meadow> {
        Driver::new(Run::new(MeadowSettings::default(), Seed(1), Memory::REWINDABLE).unwrap(), rate, |_| 1.0)
    }

    fn wait_until(driver: &mut Driver<Meadow>, holds: impl Fn(&Driver<Meadow>) -> bool) {
        let began = Instant::now();
        while !holds(driver) {
            assert!(began.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(1));
            driver.refresh();
        }
    }

    #[test]
    fn neither_stop_nor_start_waits_for_a_step_that_would_last_for_hours() {
        let mut driver = driver(1e-4);
        driver.set_running(true);
        wait_until(&mut driver, |driver| driver.run().step() == Step(1));
        driver.halt();
        wait_until(&mut driver, |driver| !driver.is_busy());
        assert_eq!(driver.run().step(), Step(1));
        driver.set_running(true);
        wait_until(&mut driver, |driver| driver.run().step() == Step(2));
    }

    #[test]
    fn an_endless_skip_refuses_commands_until_it_is_stopped() {
        let mut driver = driver(20.0);
        driver.skip_while(|_| true);
        assert!(driver.apply(Command::Wander, false).is_err());
        driver.halt();
        wait_until(&mut driver, |driver| !driver.is_busy());
        assert!(driver.apply(Command::Wander, false).is_ok());
    }
}
