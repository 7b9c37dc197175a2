//! A run of whichever world.

use super::Scene;
use super::console::{self, Answer, Listener};
use engine::run::{BranchId, Change, Replay, Run, Step};
use engine::schedule::Schedule;
use engine::search::Search;
use engine::series::{Columns, Series};
use engine::settings::Settings;
use engine::words::{counted, printable};
use engine::{AnySettings, Digest, Notes, Refusal, Seed, scenario};
use lab::matching::{Free, Match, Matched};
use lesson::Evidence;
use lesson::marking::{Replayable, replayable};
use picture::Picture;
use std::any::Any;
use std::collections::BTreeMap;
use std::io::{self, Write};
use tables::{File, FileError};

/// All that decides a run but its seed.
#[derive(Clone, PartialEq)]
pub struct Start {
    pub settings: AnySettings,
    pub schedule: Schedule,
}

/// What shared code does with a [`Run`].
pub trait AnyRun: Any + Send + Sync {
    fn scene(&self) -> &'static str;
    fn seed(&self) -> Seed;
    fn step(&self) -> Step;
    fn advance(&mut self) -> bool;
    /// Of the branch that it is on.
    fn series(&self) -> &Series;
    /// The present figure of each column.
    fn figures(&self, row: &mut Vec<u32>);
    /// See [`Scene::details`].
    fn details(&self) -> serde_json::Map<String, serde_json::Value>;
    /// See [`Scene::notebook`].
    fn notebook(&self) -> Option<String>;
    /// What the commands at `step` of its branch did to the populations.
    fn changes_at(&self, step: Step) -> Vec<Change>;
    fn digest(&self) -> Digest;
    fn notes(&self) -> &Notes;
    fn notes_mut(&mut self) -> &mut Notes;
    fn schedule(&self) -> &Schedule;
    fn replan(&mut self, schedule: Schedule) -> Result<(), Refusal>;
    fn missed(&self) -> &[Refusal];
    /// Carries out a line of the console.
    fn obey(&mut self, words: &[&str], listener: &mut Listener) -> Result<Answer, Refusal>;
    fn save(&self, file: &dyn File) -> Result<(), FileError>;
    /// What gives this very run again, with its seed.
    fn start(&self) -> Result<Start, Refusal>;
    /// The same as a scenario that names no other file.
    fn scenario(&self) -> Result<String, Refusal> {
        let Start { settings, schedule } = self.start()?;
        Ok(scenario::write_with(&settings, Some(self.seed()), self.notes(), &schedule))
    }
    /// See [`Run::columns_by`].
    fn columns_by(&self, last: Step) -> Columns;
    /// Whether a population has none left, and cannot come back by itself.
    fn is_gone(&self, column: usize) -> bool;
    fn portrait(&self, longest_side: u32) -> Picture;
    /// The population graph, as SVG.
    fn chart(&self, design: &chart::Design) -> String;
    /// A name for a file about it, with this `ending`.
    fn file_name(&self, ending: &str) -> String;
    fn write_map(&self, out: &mut dyn Write) -> io::Result<()>;
    /// Tunes its starting settings to the counts that are laid over it, on the caller's pool of threads.
    fn matched(&self, free: Vec<Free>, progress: &(dyn Fn(f32) + Sync)) -> Result<Matched, Refusal>;
    /// The size of its world.
    fn bytes_held(&self) -> usize;
    /// What its save unpacks to.
    fn save_bytes(&self) -> u64;
    fn steps_to_verify(&self) -> u64;
    fn verify(&self, on_step: &dyn Fn()) -> Result<(), Replay>;
    /// Lists the settings that are not the defaults, and all that was done in each future.
    fn write_history(&self, out: &mut dyn Write) -> io::Result<()>;
    /// The starting settings that are not the defaults.
    fn own_settings(&self) -> String;
    /// What the user did in any future, in order. A drag is given by its last part.
    fn changes(&self) -> Vec<String>;
    /// The future that it is on.
    fn future(&self) -> BranchId;
    /// Whether it has begun, and can take no further step by itself.
    fn has_ended(&self) -> bool;
    /// What answers about its counts are marked by, as far as that is known at once.
    fn evidence(&self) -> Evidence;
    /// The same, with whatever replay the counts at these `steps` take.
    fn replayed_evidence(&self, steps: &[Step]) -> Evidence;
    /// Those of all its futures.
    fn populations(&self) -> Vec<chart::Population>;
    fn into_replayable(self: Box<Self>) -> Replayable;
}

impl<W: Scene> AnyRun for Run<W> {
    fn scene(&self) -> &'static str {
        W::NAME
    }

    fn seed(&self) -> Seed {
        self.seed()
    }

    fn step(&self) -> Step {
        self.step()
    }

    fn advance(&mut self) -> bool {
        self.advance()
    }

    fn series(&self) -> &Series {
        &self.branch().series
    }

    fn figures(&self, row: &mut Vec<u32>) {
        self.world().figures().as_ref().clone_into(row);
    }

    fn details(&self) -> serde_json::Map<String, serde_json::Value> {
        self.world().details()
    }

    fn notebook(&self) -> Option<String> {
        self.world().notebook()
    }

    fn digest(&self) -> Digest {
        self.world().digest()
    }

    fn changes_at(&self, step: Step) -> Vec<Change> {
        self.branch().changes_at(step).collect()
    }

    fn notes(&self) -> &Notes {
        self.notes()
    }

    fn notes_mut(&mut self) -> &mut Notes {
        self.notes_mut()
    }

    fn schedule(&self) -> &Schedule {
        self.schedule()
    }

    fn replan(&mut self, schedule: Schedule) -> Result<(), Refusal> {
        self.replan(schedule)
    }

    fn missed(&self) -> &[Refusal] {
        self.missed()
    }

    fn obey(&mut self, words: &[&str], listener: &mut Listener) -> Result<Answer, Refusal> {
        console::obey(self, words, listener)
    }

    fn save(&self, file: &dyn File) -> Result<(), FileError> {
        engine::save::write(self, file)
    }

    fn start(&self) -> Result<Start, Refusal> {
        let schedule = self.as_plan();
        let too_long =
            |refusal| Refusal::new(format!("This run has too many changes to pass on; use Save. {refusal}"));
        schedule.check_size().map_err(too_long)?;
        Ok(Start { settings: AnySettings::new::<W>(self.settings().clone()), schedule })
    }

    fn columns_by(&self, last: Step) -> Columns {
        self.columns_by(last)
    }

    fn is_gone(&self, column: usize) -> bool {
        self.world().figures().as_ref().get(column) == Some(&0) && !self.world().is_dormant(column)
    }

    fn portrait(&self, longest_side: u32) -> Picture {
        self.world().portrait(longest_side)
    }

    fn chart(&self, design: &chart::Design) -> String {
        chart::population(self, design)
    }

    fn file_name(&self, ending: &str) -> String {
        self.file_name(ending)
    }

    fn write_map(&self, out: &mut dyn Write) -> io::Result<()> {
        self.world().map().try_for_each(|row| writeln!(out, "{row}"))
    }

    fn matched(&self, free: Vec<Free>, progress: &(dyn Fn(f32) + Sync)) -> Result<Matched, Refusal> {
        let search = Match::<W>::new(self.settings(), self.schedule(), self.notes(), free, self.seed())?;
        search.finish(&Default::default(), progress).expect("nobody can cancel it")
    }

    fn bytes_held(&self) -> usize {
        self.world().bytes_held()
    }

    fn save_bytes(&self) -> u64 {
        engine::cbor::to_bytes(&self.to_record()).len() as u64
    }

    fn steps_to_verify(&self) -> u64 {
        self.steps_to_verify()
    }

    fn verify(&self, on_step: &dyn Fn()) -> Result<(), Replay> {
        self.verify(on_step)
    }

    fn write_history(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "Settings: {}.", printable(&self.own_settings()))?;
        for event in self.schedule().events() {
            writeln!(out, "Planned for {}: {}", event.timing(), printable(&event.command))?;
        }
        for branch in self.branches() {
            let saved_here = if branch.id == self.branch().id { " (saved here)" } else { "" };
            let count =
                counted(branch.log.iter().filter(|entry| !entry.joined).count() as u64, "intervention");
            writeln!(out, "Future {}{saved_here}, to step {}: {count}.", branch.id, branch.end())?;
            for entry in branch.log.iter() {
                let and = if entry.joined { "and " } else { "" };
                writeln!(out, "  step {}: {and}{}", entry.step, printable(&entry.command.to_string()))?;
            }
        }
        Ok(())
    }

    fn own_settings(&self) -> String {
        let changes: Vec<_> =
            self.settings().changes().iter().map(|(key, value)| format!("{key}={value}")).collect();
        if changes.is_empty() { "the defaults".to_owned() } else { changes.join(", ") }
    }

    fn changes(&self) -> Vec<String> {
        let drags = self.branches().flat_map(|branch| branch.log.chunk_by(|_, next| next.joined));
        let by_serial: BTreeMap<_, _> =
            drags.filter_map(|drag| Some((drag[0].serial, drag.last()?))).collect();
        by_serial.values().map(|entry| entry.phrase()).collect()
    }

    fn future(&self) -> BranchId {
        self.branch().id
    }

    fn has_ended(&self) -> bool {
        self.step() > Step(0) && !self.world().can_step()
    }

    fn evidence(&self) -> Evidence {
        Evidence::on_show(self, W::is_offered)
    }

    fn replayed_evidence(&self, steps: &[Step]) -> Evidence {
        Evidence::replayed(self, W::is_offered, steps)
    }

    fn populations(&self) -> Vec<chart::Population> {
        chart::Population::all_of(self)
    }

    fn into_replayable(self: Box<Self>) -> Replayable {
        replayable(*self, W::is_offered)
    }
}
