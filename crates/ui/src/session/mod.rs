//! A run in the window, with the controls that every scene shares.

mod history;
mod settings;
mod timeline;
mod transport;

use super::driver::Driver;
use super::host::Host;
use super::keys;
use super::services::Services;
use egui::Key;
use engine::run::{Memory, Run, Step};
use engine::settings::Settings;
use engine::{Refusal, Seed, World};
use settings::SettingsForm;
use std::sync::Arc;
pub use transport::BarPlace;

/// How a scene's run is paced.
pub struct Pace<W: World> {
    /// The speeds on offer, in steps a second, slowest first. Infinity is full speed.
    pub rates: &'static [f64],
    pub default_rate: f64,
    /// What follows a speed's figure, and what that means.
    pub unit: (&'static str, &'static str),
    /// How many ticks the step that led to a state lasts.
    pub dwell: fn(&W) -> f64,
    /// A command that Start and Step must give before the world can go.
    pub opening: fn(&W) -> Option<W::Command>,
}

impl<W: World> Pace<W> {
    /// Even steps, from one a second to full speed.
    pub fn even(default_rate: f64) -> Self {
        let rates = &[1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 1000.0, f64::INFINITY];
        Self { rates, default_rate, unit: ("/s", "Steps a second"), dwell: |_| 1.0, opening: |_| None }
    }
}

/// A run for a tab to open on.
pub struct Opening<W: World> {
    pub run: Run<W>,
    pub host: Arc<dyn Host>,
    pub running: bool,
    pub seed_locked: bool,
}

/// One tab's run, its speed, and the settings that await the next world.
pub struct Session<W: World> {
    pub driver: Driver<W>,
    pub host: Arc<dyn Host>,
    pace: Pace<W>,
    rate: f64,
    seed_locked: bool,
    form: SettingsForm,
    cull_percent: u8,
    /// Counts new worlds, so that views know to forget the old one.
    generation: u64,
    /// The run before the last new world, which Undo brings back until the new one is touched.
    replaced: Option<Run<W>>,
    /// It was running when its tab was left.
    resumes: bool,
}

impl<W: World> Session<W> {
    pub fn new(opening: Opening<W>, pace: Pace<W>) -> Self {
        let mut session = Self {
            driver: Driver::new(opening.run, pace.default_rate, pace.dwell, Arc::clone(&opening.host)),
            host: opening.host,
            rate: pace.default_rate,
            pace,
            seed_locked: opening.seed_locked,
            form: SettingsForm::default(),
            cull_percent: 50,
            generation: 0,
            replaced: None,
            resumes: false,
        };
        if opening.running {
            session.start();
        }
        session
    }

    pub fn run(&self) -> &Run<W> {
        self.driver.run()
    }

    pub fn world(&self) -> &W {
        self.run().world()
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn apply(&mut self, command: W::Command) -> Result<W::Reply, Refusal> {
        self.driver.apply(command, false)
    }

    pub fn start(&mut self) {
        self.give_opening();
        self.driver.set_running(true);
    }

    pub fn stop(&mut self) {
        self.driver.halt();
    }

    pub fn step(&mut self) {
        self.driver.set_running(false);
        self.give_opening();
        self.driver.step();
    }

    pub fn seek(&mut self, step: Step) {
        self.driver.set_running(false);
        self.driver.travel(|run| Some(run.head_for(step)));
    }

    pub fn step_back(&mut self) {
        self.seek(Step(self.driver.heading_for().0.saturating_sub(1)));
    }

    pub fn undo(&mut self) {
        if let Some(replaced) = self.replaced.take() {
            self.driver.replace(replaced);
            self.generation += 1;
        } else if !self.run().undoable().is_empty() && self.driver.skipping().is_none() {
            self.driver.set_running(false);
            self.driver.travel(Run::undo);
        }
    }

    /// A new world, paused, with the settings in force and those that awaited it.
    pub fn reset(&mut self) -> Result<(), Refusal> {
        self.restart(self.next_settings()?, self.next_seed())
    }

    /// The settings that the next new world would have.
    pub fn next_settings(&self) -> Result<W::Settings, Refusal> {
        self.form.over(self.world().settings())
    }

    /// The present seed if it is locked, and otherwise a fresh one.
    pub fn next_seed(&self) -> Seed {
        if self.seed_locked { self.run().seed() } else { self.host.draw_seed() }
    }

    /// A new world, paused. If the settings are refused, the old one stays.
    pub fn restart(&mut self, settings: W::Settings, seed: Seed) -> Result<(), Refusal> {
        settings.check_all()?;
        let old = self.driver.replace(Run::new(settings, seed, Memory::REWINDABLE)?);
        if is_touched(&old) {
            self.replaced = Some(old);
        }
        self.form = SettingsForm::default();
        self.generation += 1;
        Ok(())
    }

    /// Takes the newest picture and the shared keys. The shell calls it before the tab's `ui`.
    pub fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services) {
        self.driver.refresh();
        if let Some(fault) = self.driver.take_fault() {
            let step = transport::step_text(self.run().step());
            services.report::<()>(Err(format!(
                "The {} met a fault ({fault}), and stopped at {step}. Save keeps it as it is.",
                W::NAME
            )));
        }
        if self.is_touched() {
            self.replaced = None;
        }
        self.shortcuts(ctx, services);
    }

    /// A world waits while its tab is out of sight.
    pub fn set_visible(&mut self, visible: bool) {
        if !visible {
            self.resumes = self.driver.is_running();
            self.driver.set_running(false);
        } else if std::mem::take(&mut self.resumes) {
            self.driver.set_running(true);
        }
    }

    pub fn is_touched(&self) -> bool {
        is_touched(self.run())
    }

    /// Whether the user could not simply open it again: it has their changes, or a drawn seed.
    pub fn is_own_work(&self) -> bool {
        self.run().branches().any(|branch| !branch.log.is_empty()) || (self.is_touched() && !self.seed_locked)
    }

    fn give_opening(&mut self) {
        if let Some(command) = (self.pace.opening)(self.world()) {
            // A world that refuses it stays where it is, and its scene shows why.
            let _ = self.apply(command);
        }
    }

    fn change_rate(&mut self, notches: isize) {
        let now = self.pace.rates.iter().position(|&rate| rate >= self.rate).unwrap_or(0);
        self.rate = self.pace.rates[now.saturating_add_signed(notches).min(self.pace.rates.len() - 1)];
        self.driver.set_rate(self.rate);
    }

    fn shortcuts(&mut self, ctx: &egui::Context, services: &mut Services) {
        if keys::pressed(ctx, Key::Space) {
            if self.driver.is_running() || self.driver.skipping().is_some() {
                self.stop()
            } else {
                self.start()
            }
        } else if keys::typed(ctx, '.') {
            self.step();
        } else if keys::typed(ctx, ',') {
            self.step_back();
        } else if keys::typed(ctx, 'r') {
            services.report(self.reset());
        } else if keys::typed(ctx, '[') {
            self.change_rate(-1);
        } else if keys::typed(ctx, ']') {
            self.change_rate(1);
        } else if keys::command(ctx, Key::Z) {
            self.undo();
        }
    }
}

/// Whether anything has happened in a run that its settings and seed would not give at once.
fn is_touched<W: World>(run: &Run<W>) -> bool {
    run.branches().any(|branch| branch.end() > Step(0) || !branch.log.is_empty())
}
