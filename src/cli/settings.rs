//! `wildgrid settings`.

use super::{Failure, flags};
use crate::files::recipe::Recipe;
use crate::files::scenario;
use crate::sim::core::settings::Settings;
use crate::sim::core::{Scene, World};
use std::io::{self, Write};

/// Print a scenario file with every setting, its value and its range
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wildgrid settings meadow\n  wildgrid settings ocean --preset dewdney > lesson.toml"
)]
pub struct Args {
    /// meadow, ocean or cup
    #[arg(value_parser = flags::scene)]
    scene: Scene,
    /// Show this preset's values
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let recipe = Recipe { preset: args.preset, ..Recipe::default() };
    crate::for_scene!(args.scene, W => print::<W>(&recipe))
}

fn print<W: World>(recipe: &Recipe) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    writeln!(out, "{}\n# Presets, for --preset:", scenario::write(W::SCENE, &recipe.settings::<W>()?, None))?;
    for preset in W::Settings::PRESETS {
        writeln!(out, "#   {:<10} {}", preset.name, preset.about)?;
    }
    Ok(())
}
