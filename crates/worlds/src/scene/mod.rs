//! What the window and the command line ask of a world, beyond its rules, and the same for whichever world.

mod answering;
pub mod console;
mod launch;
mod lesson;
pub mod rehearsal;
mod run;
mod unpacking;

pub use launch::{Launch, is_table};
pub use run::{AnyRun, Start};

use console::{Answer, Listener};
use engine::recipe::Recipe;
use engine::run::{Memory, Run};
use engine::save::Save;
use engine::typed::Form;
use engine::words::{listed, quoted};
use engine::{AnySettings, Refusal, Seed, World};
use picture::Picture;
use tables::{File, FileError, Source, Warnings};

/// A world as users meet it.
pub trait Scene: World {
    /// Its name in a heading.
    const TITLE: &'static str;
    /// Whether it runs as soon as its tab opens.
    const STARTS_RUNNING: bool = false;
    /// For a world that is played rather than left to run: the subcommands for once and for many times.
    const PLAYED_WITH: Option<[&'static str; 2]> = None;
    /// What the console can ask about it, beyond giving its commands.
    const QUESTIONS: &'static [Form] = &[];
    /// The keys of the pages of its side panel that a lesson may open.
    const PANELS: &'static [&'static str] = &[];

    /// The whole world, about `longest_side` pixels along its longer side.
    fn portrait(&self, longest_side: u32) -> Picture;

    /// The world as the rows of a map that `--map` can read, if it has one.
    fn map(&self) -> impl Iterator<Item = String> {
        std::iter::empty()
    }

    /// The settings from which the Lab repeats a run under other seeds.
    fn for_the_lab(run: &Run<Self>) -> Self::Settings {
        run.settings_for_another()
    }

    /// Fields of its own, to follow the counts in a summary as JSON.
    fn details(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// Fields of its own in the console's answer to `step`, as JSON.
    fn step_fields(&self) -> serde_json::Map<String, serde_json::Value> {
        serde_json::Map::new()
    }

    /// Its samples as CSV, if it is a world that can be sampled.
    fn notebook(&self) -> Option<String> {
        None
    }

    /// The answer to one of [`Scene::QUESTIONS`]; none if the words fit none of them.
    fn answer(&self, _words: &[&str], _listener: &mut Listener) -> Result<Option<Answer>, Refusal> {
        Ok(None)
    }

    /// What the console says of a command, if there is more to say than that it was done.
    fn report(&self, _reply: Self::Reply, _listener: &Listener) -> Option<Answer> {
        None
    }

    /// Whether its tab has a way to give this command while a lesson's page hides all but the `offer`.
    fn is_offered(_command: &Self::Command, _offer: ::lesson::Offer) -> bool {
        false
    }

    /// Whether a table describes a world of this kind, and so is for its tab to open.
    fn is_its_table(_source: &Source) -> bool {
        false
    }

    /// The sweep that the lab offers at first, if it takes this world.
    fn first_sweep() -> Option<FirstSweep> {
        None
    }
}

/// A sweep that shows something at once.
pub struct FirstSweep {
    /// The name of its page in the lab. Pages are in the order of their `rank`.
    pub name: &'static str,
    pub rank: u8,
    pub settings: AnySettings,
    /// The settings to vary first, and second.
    pub keys: [&'static str; 2],
    pub repeats: u32,
    pub steps: u32,
}

/// A run, or why there is none.
type Built<Why> = Result<Box<dyn AnyRun>, Why>;

/// A [`Scene`] with its type erased.
pub struct AnyScene {
    pub name: &'static str,
    pub title: &'static str,
    pub starts_running: bool,
    pub played_with: Option<[&'static str; 2]>,
    pub defaults: fn() -> AnySettings,
    pub panels: &'static [&'static str],
    pub first_sweep: fn() -> Option<FirstSweep>,
    pub is_its_table: fn(&Source) -> bool,
    /// The settings must be this world's.
    pub start: fn(&AnySettings, Seed, Memory) -> Built<Refusal>,
    unpack: fn(&Save, Memory) -> Built<String>,
}

impl AnyScene {
    pub const fn of<W: Scene>() -> Self {
        Self {
            name: W::NAME,
            title: W::TITLE,
            starts_running: W::STARTS_RUNNING,
            played_with: W::PLAYED_WITH,
            defaults: AnySettings::defaults::<W>,
            panels: W::PANELS,
            first_sweep: W::first_sweep,
            is_its_table: W::is_its_table,
            start: |settings, seed, memory| {
                Ok(Box::new(Run::<W>::new(settings.of::<W>().clone(), seed, memory)?))
            },
            unpack: |save, memory| Ok(Box::new(save.run::<W>(memory)?)),
        }
    }

    /// A new world, with the recipe's plan and notes. It takes the `drawn` seed unless the recipe has one.
    pub fn begin(
        &self,
        recipe: &Recipe,
        drawn: Seed,
        memory: Memory,
        warnings: &mut Warnings,
    ) -> Result<Box<dyn AnyRun>, FileError> {
        let scenario = recipe.scenario.as_ref().filter(|scenario| scenario.notes.coursework.is_some());
        let settings = recipe.over((self.defaults)(), warnings)?;
        let schedule = recipe.schedule(&settings)?;
        let mut run = (self.start)(&settings, recipe.seed().unwrap_or(drawn), memory)?;
        *run.notes_mut() = recipe.notes();
        if let Some((scenario, coursework)) = scenario.zip(run.notes_mut().coursework.as_mut()) {
            // The run must be able to do without the files that the lesson names.
            std::sync::Arc::make_mut(coursework).lesson = self.lesson(scenario, warnings)?.text().into();
        }
        run.replan(schedule)?;
        if !run.notes().formulas.is_empty() {
            run.notes().check_formulas(&run.columns_by(engine::run::Step(u64::MAX)))?;
        }
        Ok(run)
    }
}

/// The worlds that a program has. The window opens on the first.
#[derive(Clone, Copy)]
pub struct Scenes(pub &'static [AnyScene]);

impl Scenes {
    /// The scene with this name, in any case.
    pub fn find(self, name: &str) -> Result<&'static AnyScene, Refusal> {
        let found = self.0.iter().find(|scene| scene.name.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| Refusal::unknown("scene", name, self.0.iter().map(|scene| scene.name)))
    }

    /// The default settings of the scene with this name.
    pub fn defaults(self, name: &str) -> Result<AnySettings, Refusal> {
        self.find(name).map(|scene| (scene.defaults)())
    }

    /// "a, b or c": all the scenes, or only those that can be left to run.
    pub fn listed(self, with_played: bool) -> String {
        let scenes = self.0.iter().filter(|scene| with_played || scene.played_with.is_none());
        listed(&scenes.map(|scene| scene.name).collect::<Vec<_>>(), "or")
    }

    pub fn read_save(self, file: &dyn File, memory: Memory) -> Result<Box<dyn AnyRun>, FileError> {
        self.unpack(&Save::read(file)?, memory).map_err(|clause| FileError::content(file.name(), clause))
    }

    /// The error is a clause that follows the file's name.
    pub fn unpack(self, save: &Save, memory: Memory) -> Result<Box<dyn AnyRun>, String> {
        let unknown = |_| format!("is from a newer Wildgrid: this one has no scene {}", quoted(save.scene()));
        self.find(save.scene()).map_err(unknown).and_then(|scene| (scene.unpack)(save, memory))
    }
}
