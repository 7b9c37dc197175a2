//! `wildgrid run`: a world with no window.

mod outputs;
mod streams;
mod subject;

use super::failure::tell;
use super::world::WorldArgs;
use super::{Failure, flags, progress};
use crate::files::recipe::draw_seed;
use crate::files::save;
use crate::run::{Run, Step};
use crate::sim::core::{Scene, Tally};
use outputs::OutputArgs;
use std::path::PathBuf;
use streams::Streams;
use subject::Subject;

const EXAMPLES: &str = "\
Examples:
  wildgrid run meadow --seed 7 --steps 1000 --json
  wildgrid run ocean --set starve=4 --steps 500 --csv counts.csv --chart counts.svg
  wildgrid run ocean --preset dewdney --steps 100000 --until-extinct
  wildgrid run --load lesson.wildgrid --steps 100 --save later.wildgrid";

/// Run the meadow or the ocean with no window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// meadow or ocean
    #[arg(value_parser = flags::scene)]
    scene: Option<Scene>,
    /// Go on from a save
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// How many steps to take
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(0, "--steps"))]
    steps: u64,
    /// Stop early when either species is gone
    #[arg(long)]
    until_extinct: bool,
    /// Threads for a large ocean; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    output: OutputArgs,
}

/// What is asked of a run, once it exists.
struct Job {
    steps: u64,
    until_extinct: bool,
    output: OutputArgs,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { scene, load, steps, until_extinct, threads, world, output } = args;
    output.check(world.files(), load.as_deref())?;
    let (memory, job) = (output.memory(), Job { steps, until_extinct, output });
    if let Some(path) = load {
        if world.is_given() {
            return Err(Failure::usage(
                "A save has its own settings and seed, so none can be given with --load.",
            ));
        }
        let run = save::read(&path, memory)?;
        if let Some(asked) = scene.filter(|&asked| asked != run.scene()) {
            return Err(Failure::usage(format!(
                "{} is a save of the {}, not the {asked}.",
                path.display(),
                run.scene()
            )));
        }
        return flags::on_threads(threads, || crate::with_run!(run, run => job.carry_out(run)));
    }
    let recipe = world.recipe()?;
    let scene = match scene.or(recipe.scene()) {
        None => return Err(Failure::usage("Say what to run: meadow, ocean, or --load SAVE.")),
        Some(Scene::Cup) => {
            return Err(Failure::usage("The cup is played with `wildgrid cup`; run takes meadow or ocean."));
        }
        Some(scene) => scene,
    };
    let seed = recipe.seed().unwrap_or_else(draw_seed);
    flags::on_threads(threads, || {
        crate::for_scene!(scene, W => {
            let run = Run::<W>::new(recipe.settings::<W>()?, seed, memory)?;
            if recipe.seed().is_none() && job.output.hides_the_seed() {
                tell(format_args!("seed {seed}"));
            }
            job.carry_out(run)
        })
    })
}

impl Job {
    fn carry_out<W: Subject>(&self, mut run: Run<W>) -> Result<(), Failure> {
        if W::SPECIES.is_none() && (self.until_extinct || self.output.needs_species()) {
            let flags = "--csv, --chart, --print-map and --until-extinct";
            return Err(Failure::usage(format!(
                "The {} has no populations, so {flags} do not apply.",
                W::SCENE
            )));
        }
        let last = Step(run.step().0.saturating_add(self.steps));
        let mut streams = Streams::open(&self.output, &run, self.steps)?;
        let bar = progress::bar(if self.output.streams_to_stdout() { 0 } else { self.steps }, "steps");
        let is_over = |run: &Run<W>| {
            run.step() >= last || (self.until_extinct && run.world().count().lines().contains(&0))
        };
        streams.record(&run)?;
        while !is_over(&run) && run.advance() {
            streams.record(&run)?;
            bar.inc(1);
        }
        drop(bar);
        streams.finish(&run)?;
        self.output.write(&run)
    }
}
