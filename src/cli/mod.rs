//! The command line: one file a subcommand.

pub mod console;
mod cup;
mod failure;
mod flags;
mod merge;
mod names;
mod odds;
mod progress;
mod run;
mod settings;
mod sweep;
mod verify;
mod world;

pub use failure::Failure;

use crate::files::launch::Launch;
use crate::sim::core::Scene;
use clap::{Parser, Subcommand};
use std::path::PathBuf;
use world::WorldArgs;

const EXAMPLES: &str = "\
Examples:
  wildgrid                                   open the window on the living meadow
  wildgrid --scene ocean --preset planet     open it on a 16-million-cell ocean
  wildgrid lesson.toml                       open a scenario or a save, paused
  wildgrid run ocean --seed 7 --steps 500 --chart cycles.svg
  wildgrid console --preset classroom        type commands at the meadow
  wildgrid cup --auto                        play a cup with no questions

Only the window needs a display.";

/// Three small worlds to watch, rewind and experiment on: a meadow of cats and snakes, an
/// ocean of fish and sharks, and a football cup.
#[derive(Parser)]
#[command(name = "wildgrid", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A scenario (.toml) or a save (.wildgrid) to open, paused
    #[arg(conflicts_with = "scenario")]
    file: Option<PathBuf>,
    /// The world to open on: meadow, ocean or cup
    #[arg(long, value_parser = flags::scene)]
    scene: Option<Scene>,
    /// Open paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Run(run::Args),
    Console(console::Args),
    Names(names::Args),
    Cup(cup::Args),
    Odds(odds::Args),
    Verify(verify::Args),
    Sweep(sweep::Args),
    Merge(merge::Args),
    Settings(settings::Args),
}

/// Carries out the subcommand on the command line, or else says what the window should open.
pub fn dispatch() -> Result<Option<Launch>, Failure> {
    // The first time that a download is opened, macOS may add a process serial number.
    let words = std::env::args_os().filter(|word| !word.as_encoded_bytes().starts_with(b"-psn_"));
    let arguments = Arguments::try_parse_from(words)?;
    match arguments.command {
        None => return arguments.launch().map(Some),
        Some(Command::Run(args)) => run::run(args),
        Some(Command::Console(args)) => console::run(args),
        Some(Command::Names(args)) => names::run(args),
        Some(Command::Cup(args)) => cup::run(args),
        Some(Command::Odds(args)) => odds::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Sweep(args)) => sweep::run(args),
        Some(Command::Merge(args)) => merge::run(args),
        Some(Command::Settings(args)) => settings::run(args),
    }?;
    Ok(None)
}

impl Arguments {
    fn launch(self) -> Result<Launch, Failure> {
        let Some(file) = self.file else {
            return Ok(Launch::of_recipe(self.scene, &self.world.recipe()?, self.paused)?);
        };
        let word = file.to_string_lossy();
        if !file.exists() && !word.contains(['.', '/', '\\']) {
            if let Ok(scene) = flags::scene(&word) {
                return Err(Failure::usage(format!("To open the {scene}, write: wildgrid --scene {scene}")));
            }
            let program = <Self as clap::CommandFactory>::command();
            let commands = program.get_subcommands().map(clap::Command::get_name);
            return Err(crate::sim::core::Refusal::unknown("file or command", &word, commands).into());
        }
        if crate::files::save::is_save(&file) && (self.world.is_given() || self.scene.is_some()) {
            return Err(Failure::usage(
                "A save has its own scene, settings and seed, so none can be given with it.",
            ));
        }
        Ok(Launch::of_file(&file, self.scene, self.world.recipe()?)?)
    }
}
