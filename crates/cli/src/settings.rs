//! `wildgrid settings`.

use super::{Context, Failure, Subcommand};
use crate::failure::warned;
use engine::recipe::Recipe;
use engine::scenario;

/// Print a scenario file with every setting, its value and its range
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  wildgrid settings meadow\n  wildgrid settings ocean --preset dewdney > lesson.toml"
)]
pub struct Args {
    scene: String,
    /// Show this preset's values
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
}

impl Subcommand for Args {
    const TAKES_ANY_SCENE: bool = true;

    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let defaults = (context.scenes.find(&self.scene)?.defaults)();
        let settings =
            warned(|warnings| Recipe { preset: self.preset, ..Recipe::default() }.over(defaults, warnings))?;
        writeln!(context.out, "{}\n# Presets, for --preset:", scenario::write_in_full(&settings, None))?;
        for (name, about, _) in settings.presets() {
            writeln!(context.out, "#   {name:<10} {about}")?;
        }
        Ok(())
    }
}
