//! The command line: one file a subcommand. It knows nothing of the window but what that should open on.
//!
//! This crate is part of the Wildgrid program and is not an API: any of it may change in any release.

#![cfg(not(target_family = "wasm"))]
#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "the command line touches the outside"
)]

mod balance;
mod check;
mod console;
mod counts;
mod cup;
mod failure;
mod flags;
mod hand_out;
mod mark;
pub mod merge;
mod names;
mod progress;
mod run;
mod settings;
mod start;
mod subcommand;
pub mod sweep;
mod verify;
mod web;
mod world;

pub use failure::Failure;
pub use subcommand::Context;

use clap::{CommandFactory, FromArgMatches, Parser};
use desktop::{DiskFile, draw_seed};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;
use subcommand::{AnySubcommand, Subcommand};
use world::WorldArgs;
use worlds::{Launch, is_table};

/// In the order of the help.
const SUBCOMMANDS: &[AnySubcommand] = &[
    AnySubcommand::of::<run::Args>("run"),
    AnySubcommand::of::<console::Args>("console"),
    AnySubcommand::of::<cup::Args>("cup"),
    AnySubcommand::of::<cup::odds::Args>("odds"),
    AnySubcommand::of::<names::Args>("names"),
    AnySubcommand::of::<verify::Args>("verify"),
    AnySubcommand::of::<sweep::Args>("sweep"),
    AnySubcommand::of::<merge::Args>("merge"),
    AnySubcommand::of::<counts::data::Args>("data"),
    AnySubcommand::of::<counts::fit::Args>("fit"),
    AnySubcommand::of::<counts::matching::Args>("match"),
    AnySubcommand::of::<web::Args>("web"),
    AnySubcommand::of::<balance::Args>("balance"),
    AnySubcommand::of::<check::Args>("check"),
    AnySubcommand::of::<hand_out::Args>("hand-out"),
    AnySubcommand::of::<mark::Args>("mark"),
    AnySubcommand::of::<settings::Args>("settings"),
];

const EXAMPLES: &str = "\
Examples:
  wildgrid                                   open the window on the living meadow
  wildgrid --scene ocean --preset planet     open it on a 16-million-cell ocean
  wildgrid lesson.toml                       open a scenario or a save, paused
  wildgrid run ocean --seed 7 --steps 500 --chart cycles.svg
  wildgrid console --preset classroom        type commands at the meadow
  wildgrid cup --auto                        play a cup with no questions

Only the window needs a display.";

/// Small worlds to watch, rewind and experiment on: a meadow of cats and snakes, an ocean of fish
/// and sharks, a food web of your own, and a football cup.
#[derive(Parser)]
#[command(name = "wildgrid", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// A scenario (.toml) or a save (.wildgrid) to open, paused; or a table of counts
    #[arg(conflicts_with = "scenario")]
    file: Option<PathBuf>,
    #[arg(long)]
    scene: Option<String>,
    /// Open paused
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    world: WorldArgs,
}

/// What the window should open on.
pub struct Wanted {
    pub launch: Launch,
    /// A table, a zip of hand-ins or a file of marks, which the window reads once it is open.
    pub table: Option<Arc<dyn tables::File>>,
}

/// Carries out the subcommand among these `words`. With none, `window` is told what to open on, or why it cannot.
pub fn dispatch(
    context: &mut Context,
    words: impl Iterator<Item = OsString>,
    window: impl FnOnce(Result<Wanted, Failure>) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let scenes = context.scenes;
    let program = Arguments::command()
        .mut_arg("scene", |scene| scene.help(format!("The world to open on: {}", scenes.listed(true))))
        .subcommands(SUBCOMMANDS.iter().map(|subcommand| subcommand.describe(scenes)));
    // The first time that a download is opened, macOS may add a process serial number.
    let matches =
        program.try_get_matches_from(words.filter(|word| !word.as_encoded_bytes().starts_with(b"-psn_")))?;
    for subcommand in SUBCOMMANDS {
        if let Some(matches) = matches.subcommand_matches(subcommand.name) {
            return (subcommand.run)(matches, context);
        }
    }
    let names: Vec<&str> = SUBCOMMANDS.iter().map(|subcommand| subcommand.name).collect();
    let mut arguments = Arguments::from_arg_matches(&matches)?;
    let table = arguments
        .file
        .take_if(|path| {
            let file = DiskFile::alone(&path);
            let is_for_the_window = is_table(&*file)
                || lesson::marking::is_zip(&*file)
                || file.has_ending(lesson::markbook::ENDING);
            path.is_file() && is_for_the_window && !arguments.world.has_student()
        })
        .map(DiskFile::alone);
    window(arguments.launch(context, &names).map(|launch| Wanted { launch, table }))
}

impl Arguments {
    fn launch(self, context: &Context, subcommands: &[&str]) -> Result<Launch, Failure> {
        let (scenes, asked) = (context.scenes, self.scene.as_deref());
        let Some(path) = self.file else {
            let recipe = self.world.recipe(context)?;
            let launch = Launch::of_recipe(
                scenes.chosen(asked, &recipe)?.unwrap_or(&scenes.0[0]),
                &recipe,
                draw_seed(),
            )?;
            return Ok(Launch { running: launch.running && !self.paused, ..launch });
        };
        let word = path.to_string_lossy();
        if !path.exists() && !word.contains(['.', '/', '\\']) {
            return Err(match scenes.find(&word) {
                Ok(scene) => {
                    Failure::usage(format!("To open the {0}, write: wildgrid --scene {0}", scene.name))
                }
                Err(_) => {
                    engine::Refusal::unknown("file or command", &word, subcommands.iter().copied()).into()
                }
            });
        }
        if self.world.has_student() {
            if engine::save::is_save(&*DiskFile::alone(&path)) {
                return Err(Failure::usage(
                    "A save has its own student, so --student goes only with a lesson.",
                ));
            }
            let world = self.world.with_scenario(path);
            return Self { file: None, scene: self.scene, paused: true, world }.launch(context, subcommands);
        }
        let file = Arc::new(context.disk.file("the file to open", path));
        if engine::save::is_save(&*file)
            && (self.world.is_given()
                || !self.world.planned().is_empty()
                || !self.world.formulas().is_empty()
                || asked.is_some())
        {
            return Err(Failure::usage(
                "A save has its own scene, settings, plan, formulas and seed, so none can be given with it.",
            ));
        }
        Ok(scenes.open(file, asked, self.world.recipe(context)?, draw_seed())?)
    }
}
