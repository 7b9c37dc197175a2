//! A session as the shell sees it.

use engine::run::Step;
use engine::schedule::Event;
use engine::settings::{Applies, Settings, Value};
use engine::{AnySettings, Notes, Refusal};
use std::any::Any;
use ui::keeper::{Importance, Keeper, WorkId};
use ui::services::{Export, Services};
use ui::session::Session;
use worlds::{AnyRun, Scene, Start};

/// A [`Session`] of whichever world.
pub trait AnySession: Any {
    fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services);
    fn set_visible(&mut self, visible: bool);
    fn is_busy(&self) -> bool;
    fn work_id(&self) -> WorkId;
    fn inherit(&mut self, importance: Importance);
    fn keep(&mut self, keeper: &mut Keeper, at_once: bool);
    fn put_away(&mut self, keeper: &mut Keeper);
    fn save(&self) -> Export;
    /// A copy of the run as it is now.
    fn run(&self) -> Box<dyn AnyRun>;
    /// What a new world like this one would start from.
    fn beginning(&self) -> Start;
    /// The settings that the future on show began with.
    fn start_settings(&self) -> AnySettings;
    fn present_settings(&self) -> AnySettings;
    /// How many changes the user has made in that future since, a drag counting once.
    fn changes_since_start(&self) -> usize;
    fn notes(&self) -> &Notes;
    fn set_notes(&mut self, notes: Notes) -> Result<(), Refusal>;
    fn set_rate(&mut self, steps_a_second: f64);
    fn hold_at(&mut self, limit: Option<Step>);
    fn go_to(&mut self, step: Step);
    fn offer_settings(&mut self, ui: &mut egui::Ui, services: &mut Services, keys: &[String]);
    /// Puts a value into the world: at once if it can take it now, and otherwise as a new world.
    fn take_setting(&mut self, key: &str, value: Value) -> Result<(), Refusal>;
    /// Gives a command as it would be typed at the console.
    fn obey(&mut self, line: &str) -> Result<(), Refusal>;
    /// Whether that command has been given on the way to the present state, at step `since` or later.
    fn has_obeyed(&self, line: &str, since: Step) -> bool;

    /// What tests can see of the run.
    fn probe(&self) -> serde_json::Value;
}

fn command<W: Scene>(session: &Session<W>, line: &str) -> Result<W::Command, Refusal> {
    Event::new("0", None, None, line)?.read::<W>(session.world().settings())
}

impl<W: Scene> AnySession for Session<W> {
    fn begin_frame(&mut self, ctx: &egui::Context, services: &mut Services) {
        self.begin_frame(ctx, services);
    }

    fn set_visible(&mut self, visible: bool) {
        self.set_visible(visible);
    }

    fn is_busy(&self) -> bool {
        self.is_busy()
    }

    fn work_id(&self) -> WorkId {
        self.work_id()
    }

    fn inherit(&mut self, importance: Importance) {
        self.inherit(importance);
    }

    fn keep(&mut self, keeper: &mut Keeper, at_once: bool) {
        self.keep(keeper, at_once);
    }

    fn put_away(&mut self, keeper: &mut Keeper) {
        self.put_away(keeper);
    }

    fn save(&self) -> Export {
        self.save()
    }

    fn run(&self) -> Box<dyn AnyRun> {
        Box::new(self.as_saved())
    }

    fn beginning(&self) -> Start {
        let settings = W::for_the_lab(self.run());
        Start { schedule: self.run().plan_for(&settings), settings: AnySettings::new::<W>(settings) }
    }

    fn start_settings(&self) -> AnySettings {
        AnySettings::new::<W>(self.run().settings().clone())
    }

    fn present_settings(&self) -> AnySettings {
        AnySettings::new::<W>(self.world().settings().clone())
    }

    fn changes_since_start(&self) -> usize {
        let changes = self.run().branch().since_start().chunk_by(|_, next| next.joined);
        changes.filter(|parts| parts.iter().any(|part| !part.planned)).count()
    }

    fn notes(&self) -> &Notes {
        self.run().notes()
    }

    fn set_rate(&mut self, steps_a_second: f64) {
        self.set_rate(steps_a_second);
    }

    fn hold_at(&mut self, limit: Option<Step>) {
        self.hold_at(limit);
    }

    fn go_to(&mut self, step: Step) {
        self.go_to(step);
    }

    fn offer_settings(&mut self, ui: &mut egui::Ui, services: &mut Services, keys: &[String]) {
        self.offer_settings(ui, services, keys);
    }

    fn take_setting(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        if self.is_at_start() || self.world().settings().setting(key)?.applies == Applies::Live {
            return self.edit(W::tune(key, value), false);
        }
        self.restart(self.next_settings()?.revised(key, &value)?, self.next_seed())
    }

    fn obey(&mut self, line: &str) -> Result<(), Refusal> {
        self.apply(command(self, line)?).map(drop)
    }

    fn has_obeyed(&self, line: &str, since: Step) -> bool {
        let mut given = self.run().applied().iter().rev().take_while(|entry| entry.step >= since);
        command(self, line).is_ok_and(|own| given.any(|entry| entry.command == own))
    }

    fn set_notes(&mut self, notes: Notes) -> Result<(), Refusal> {
        self.driver.amend(|run| {
            *run.notes_mut() = notes;
            Ok(())
        })
    }

    fn probe(&self) -> serde_json::Value {
        let (run, row) = (self.run(), self.world().figures());
        serde_json::json!({
            "running": self.driver.is_running(), "step": run.step(), "end": run.branch().end(), "seed": run.seed(),
            "counts": run.columns().counts().map(|(place, _)| row.as_ref()[place]).collect::<Vec<_>>(),
            "digest": (!self.is_busy()).then(|| run.world().digest().to_string()),
            "branch": run.branch().id, "branches": run.branches().count(),
            "commands": run.applied().iter().map(|entry| entry.command.to_string()).collect::<Vec<_>>(),
        })
    }
}
