//! `wildgrid run`: a world with no window.

mod outputs;
mod streams;

use super::counts::over::OverArgs;
use super::start::{self, MissedPlans};
use super::{Context, Failure, Subcommand, WorldArgs, flags, progress};
use desktop::tell;
use engine::run::Step;
use engine::schedule::Schedule;
use outputs::OutputArgs;
use std::path::{Path, PathBuf};
use streams::Streams;
use worlds::AnyRun;

const EXAMPLES: &str = "\
Examples:
  wildgrid run meadow --seed 7 --steps 1000 --json
  wildgrid run ocean --set starve=4 --steps 500 --csv counts.csv --chart counts.svg
  wildgrid run ocean --preset dewdney --steps 100000 --until-extinct
  wildgrid run ocean --at \"200 cull sharks 50\" --steps 500 --csv counts.csv --all-columns
  wildgrid run --load lesson.wildgrid --steps 100 --save later.wildgrid
  wildgrid run --load lesson.wildgrid --history --csv counts.csv --csv-style semicolon";

/// Run a world with no window
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    scene: Option<String>,
    /// Go on from a save
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// How many steps to take; with --history it may be left out
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(0, "--steps"))]
    #[arg(required_unless_present = "history")]
    steps: Option<u64>,
    /// Stop early when any species is gone for good
    #[arg(long)]
    until_extinct: bool,
    /// Threads for a large world; the result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    over: OverArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        flags::on_threads(self.threads, || {
            let mut run = match &self.load {
                Some(path) => self.load(path, context)?,
                None => {
                    // The guard can only know which files are read once they have been.
                    let run = self.start(context).and_then(|run| self.with_counts(run, context));
                    self.output.reserve(&context.disk, None)?;
                    run?
                }
            };
            self.carry_out(&mut *run, context)
        })
    }
}

impl Args {
    fn load(&self, path: &Path, context: &Context) -> Result<Box<dyn AnyRun>, Failure> {
        let save = context.disk.file("--load", path);
        self.over.register(context);
        self.output.reserve(&context.disk, Some(&save))?;
        let run = start::load(&save, self.scene.as_deref(), &self.world, self.output.memory(), context)?;
        self.with_counts(run, context)
    }

    fn with_counts(&self, mut run: Box<dyn AnyRun>, context: &Context) -> Result<Box<dyn AnyRun>, Failure> {
        if self.over.is_given() && !self.output.keeps_notes() {
            return Err(Failure::usage("--over draws on a chart, so it needs --chart FILE."));
        }
        self.over.lay(&mut *run, context)?;
        self.output.design(&*run)?;
        Ok(run)
    }

    fn start(&self, context: &Context) -> Result<Box<dyn AnyRun>, Failure> {
        let (recipe, known) = (self.world.recipe(context)?, context.scenes.listed(false));
        let scene = context.scenes.chosen(self.scene.as_deref(), &recipe)?;
        let scene =
            scene.ok_or_else(|| Failure::usage(format!("Say what to run: {known}, or --load SAVE.")))?;
        let run = start::begin(scene, "run", &recipe, self.output.memory(), context)?;
        if recipe.seed().is_none() && self.output.hides_the_seed() {
            tell(format_args!("seed {}", run.seed()));
        }
        Ok(run)
    }

    fn carry_out(&self, run: &mut dyn AnyRun, context: &mut Context) -> Result<(), Failure> {
        let steps = self.steps.unwrap_or(0);
        let (last, mut row) = (Step(run.step().0.saturating_add(steps)), Vec::new());
        // A table's headings come first, so they must have the species that the plan will bring in.
        let (known, planned) = (run.series().columns().clone(), run.columns_by(last));
        let columns = if planned.list.len() > known.list.len() { planned } else { known };
        run.notes().check_formulas(&columns)?;
        let populations: Vec<usize> = columns.living().map(|(column, _)| column).collect();
        if columns.populations().next().is_none() && (self.until_extinct || self.output.needs_populations()) {
            let flags = "--csv, --chart, --print-map and --until-extinct";
            return Err(Failure::usage(format!(
                "The {} has no populations, so {flags} do not apply.",
                run.scene()
            )));
        }
        let mut streams = Streams::open(&self.output, run, &columns, steps, context)?;
        let bar = progress::bar(if self.output.streams_to_stdout() { 0 } else { steps }, "steps");
        loop {
            run.figures(&mut row);
            streams.record(run, &row)?;
            let is_extinct = self.until_extinct && populations.iter().any(|&column| run.is_gone(column));
            if run.step() >= last || is_extinct || !run.advance() {
                break;
            }
            bar.inc(1);
        }
        drop(bar);
        MissedPlans::default().tell(run);
        let given = if self.load.is_some() {
            Schedule::new(self.world.planned().to_vec())
        } else {
            run.schedule().clone()
        };
        given.note_on_those_after(run.step()).into_iter().for_each(tell);
        streams.finish(run)?;
        self.output.write(run, &row, context)
    }
}
