//! What a subcommand is.

use super::Failure;
use desktop::Disk;
use std::io::Write;
use worlds::Scenes;

/// What every subcommand is given.
pub struct Context<'a> {
    pub scenes: Scenes,
    pub disk: Disk,
    /// The standard output.
    pub out: &'a mut (dyn Write + Send),
}

/// A subcommand's arguments.
pub trait Subcommand: clap::Args {
    /// Whether its `scene` argument, if it has one, takes worlds that are played as well.
    const TAKES_ANY_SCENE: bool = false;

    fn run(self, context: &mut Context) -> Result<(), Failure>;
}

/// A [`Subcommand`] with its type erased.
pub struct AnySubcommand {
    pub name: &'static str,
    takes_any_scene: bool,
    add_arguments: fn(clap::Command) -> clap::Command,
    pub(super) run: fn(&clap::ArgMatches, &mut Context) -> Result<(), Failure>,
}

impl AnySubcommand {
    pub const fn of<Args: Subcommand>(name: &'static str) -> Self {
        Self {
            name,
            takes_any_scene: Args::TAKES_ANY_SCENE,
            add_arguments: Args::augment_args,
            run: |matches, context| Args::from_arg_matches(matches)?.run(context),
        }
    }

    pub(super) fn describe(&self, scenes: Scenes) -> clap::Command {
        let list_scenes = |argument: clap::Arg| match argument.get_id().as_str() {
            "scene" => argument.help(scenes.listed(self.takes_any_scene)),
            _ => argument,
        };
        (self.add_arguments)(clap::Command::new(self.name)).mut_args(list_scenes)
    }
}
