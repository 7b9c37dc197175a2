//! A run in the window, with the controls that every scene shares.

mod curve;
mod editing;
mod go_to;
mod history;
mod keeping;
mod lesson;
mod plan;
mod replacing;
mod settings;
mod timeline;
mod transport;

use super::driver::Driver;
use super::host::Host;
use super::keeper::{Contents, Work};
use super::keys;
use super::services::{Export, Services};
use editing::Remaking;
use egui::Key;
use engine::run::{Run, Step};
use engine::{Refusal, Seed, World};
use keeping::Origin;
use replacing::{Building, Replaced};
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
    /// The commands that must be given before the world can go. While there are any, its tab has the
    /// last word on a Start or a Step: see [`Session::take_asked`].
    pub opening: fn(&Run<W>) -> Vec<W::Command>,
}

/// How the user asked a world to leave its set-up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Asked {
    Start,
    Step,
    To(Step),
}

impl<W: World> Pace<W> {
    /// Even steps, from one a second to full speed.
    pub fn even(default_rate: f64) -> Self {
        let rates = &[1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 120.0, 250.0, 1000.0, f64::INFINITY];
        Self { rates, default_rate, unit: ("/s", "Steps a second"), dwell: |_| 1.0, opening: |_| Vec::new() }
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
    /// Given the settings that the run began with and those for the next, makes the rest suit what has changed.
    pub adjust_settings: fn(&W::Settings, W::Settings) -> W::Settings,
    pace: Pace<W>,
    rate: f64,
    seed_locked: bool,
    form: SettingsForm,
    plan_form: plan::PlanForm,
    cull_percent: u8,
    typed_step: crate::widgets::Entry,
    /// Counts new worlds, so that views know to forget the old one.
    generation: u64,
    origin: Origin,
    building: Option<Building<W>>,
    remaking: Option<Remaking<W>>,
    /// How many changes by hand an edited start had no place for, until the user has been told.
    displaced: usize,
    /// The runs before the latest new worlds, oldest first, for Undo to bring back.
    replaced: Vec<Replaced<W>>,
    /// How many commands the tab gave as a part of making the run on show.
    own_commands: usize,
    /// Runs that were replaced in this frame, on their way to the keeper.
    to_put_away: Vec<(Work, Contents)>,
    /// It was running when its tab was left.
    resumes: bool,
    asked: Option<Asked>,
    /// On a phone, whether all the controls would be on show, and whether the user has asked for that.
    shows_all_controls: Option<(bool, bool)>,
    /// Where a lesson's page holds the world.
    limit: Option<Step>,
}

impl<W: World> Session<W> {
    pub fn new(opening: Opening<W>, pace: Pace<W>) -> Self {
        let mut session = Self {
            origin: Origin::of(&opening.run, None),
            driver: Driver::new(opening.run, pace.default_rate, pace.dwell, Arc::clone(&opening.host)),
            host: opening.host,
            adjust_settings: |_, settings| settings,
            rate: pace.default_rate,
            pace,
            seed_locked: opening.seed_locked,
            form: SettingsForm::default(),
            plan_form: plan::PlanForm::default(),
            cull_percent: 50,
            typed_step: Default::default(),
            generation: 0,
            building: None,
            remaking: None,
            displaced: 0,
            replaced: Vec::new(),
            own_commands: 0,
            to_put_away: Vec::new(),
            resumes: false,
            asked: None,
            shows_all_controls: None,
            limit: None,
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

    /// There is no reply if it has to wait for a long step to end.
    pub fn apply(&mut self, command: W::Command) -> Result<Option<W::Reply>, Refusal> {
        self.driver.apply(command, false)
    }

    pub fn start(&mut self) {
        if !self.is_held() && self.goes_when(Asked::Start) {
            self.driver.set_running(true);
        }
    }

    pub fn stop(&mut self) {
        self.driver.halt();
    }

    pub fn step(&mut self) {
        self.driver.set_running(false);
        if !self.is_held() && self.goes_when(Asked::Step) {
            self.driver.step();
        }
    }

    /// A Start or a Step that came during the set-up, for the tab to [carry out](Self::carry_out) when it sees fit.
    pub fn take_asked(&mut self) -> Option<Asked> {
        self.asked.take()
    }

    /// Gives the opening commands, which do not count as the user's changes, and goes as was asked.
    pub fn carry_out(&mut self, asked: Asked) -> Result<(), Refusal> {
        for (place, command) in self.opening().into_iter().enumerate() {
            self.driver.apply(command, place > 0)?;
            self.origin.commands += 1;
        }
        match asked {
            Asked::Start => self.start(),
            Asked::Step => self.step(),
            Asked::To(step) => self.go_to(step),
        }
        Ok(())
    }

    pub fn seek(&mut self, step: Step) {
        self.driver.set_running(false);
        self.driver.travel(move |run| Some(run.head_for(step)));
    }

    pub fn step_back(&mut self) {
        self.seek(Step(self.driver.heading_for().0.saturating_sub(1)));
    }

    pub fn undo(&mut self) {
        // What a lesson has planned is part of its world.
        if self.is_in_a_lesson() && self.run().undoable().first().is_some_and(|entry| entry.planned) {
            return;
        }
        if let Some(Replaced { mut run, origin, own_commands }) =
            self.undoes_a_new_world().then(|| self.replaced.pop()).flatten()
        {
            let (now, then) = (self.run().notes(), run.notes_mut());
            (then.coursework, then.draft) = (now.coursework.clone(), now.draft.clone());
            self.install(run, origin);
            self.own_commands = own_commands;
        } else if !self.run().undoable().is_empty() && self.driver.skipping().is_none() {
            self.driver.set_running(false);
            self.driver.travel(Run::undo);
        }
    }

    /// A new world, paused, with the settings in force and those that awaited it.
    pub fn reset(&mut self) -> Result<(), Refusal> {
        if self.is_in_a_lesson() {
            return self.start_over();
        }
        self.restart(self.next_settings()?, self.next_seed())
    }

    /// The settings that the next new world would have.
    pub fn next_settings(&self) -> Result<W::Settings, Refusal> {
        self.suited(self.run().settings_for_another())
    }

    /// These settings with the values that wait, and with the rest made to suit them.
    fn suited(&self, settings: W::Settings) -> Result<W::Settings, Refusal> {
        let asked = self.form.over(&settings)?;
        // What the user has typed wins.
        self.form.over(&(self.adjust_settings)(self.run().settings(), asked))
    }

    /// The present seed if it is locked, and otherwise a fresh one.
    pub fn next_seed(&self) -> Seed {
        if self.seed_locked || self.is_in_a_lesson() { self.run().seed() } else { self.host.draw_seed() }
    }

    /// Takes the newest picture and the shared keys. The shell calls it before the tab's `ui`.
    pub fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services) {
        self.driver.refresh();
        if self.driver.is_running() && self.is_held() {
            self.stop();
        }
        if let Some(fault) = self.driver.take_fault() {
            let step = transport::step_text(self.run().step());
            services.offer_to_save(
                format!("The {} met a fault ({fault}), and stopped at {step}.", W::NOUN),
                self.save(),
            );
        }
        if self.driver.has_queue()
            && services.show_wait("Your change waits for this step to end…".to_owned()).is_break()
        {
            self.driver.drop_queue();
        }
        self.driver
            .take_late_refusals()
            .into_iter()
            .for_each(|refusal| _ = services.report::<()>(Err(refusal)));
        self.look_in_on_building(services);
        self.tell_of_missed_plans(services);
        self.tend_edits(ctx, services);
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

    /// Whether the picture will change with no more input.
    pub fn is_busy(&self) -> bool {
        self.driver.is_busy() || self.building.is_some() || self.remaking.is_some()
    }

    /// The run as it is now, as a file.
    pub fn save(&self) -> Export {
        let (run, tip) = (self.as_saved(), "Everything, to go on with later");
        let name = run.file_name(&format!(".{}", engine::save::EXTENSION));
        Export::new("Save the run", tip, name, move |file| engine::save::write(&run, file))
    }

    /// The commands that Start would give first.
    pub fn opening(&self) -> Vec<W::Command> {
        (self.pace.opening)(self.run())
    }

    /// A copy of the run, with what the session knows of it in its notes.
    pub fn as_saved(&self) -> Run<W> {
        let mut run = self.run().clone();
        run.notes_mut().seed_locked = self.seed_locked;
        run
    }

    fn goes_when(&mut self, asked: Asked) -> bool {
        self.asked = (!self.opening().is_empty()).then_some(asked);
        self.asked.is_none()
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
