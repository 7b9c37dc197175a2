//! `wildgrid sweep`: many runs over ranges of settings.

use super::failure::tell;
use super::world::WorldArgs;
use super::{Failure, flags, progress};
use crate::files::recipe::draw_seed;
use crate::lab::{self, Base, Cancel, Definition, Measure, Plan, Report, Request, RunsFile, Shard};
use crate::sim::core::words::{counted, grouped};
use crate::sim::core::{Scene, Seed};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Examples:
  wildgrid sweep ocean --set width=80 --vary starve=1..10 --repeats 25 --steps 500 --out runs.csv --chart survival.svg
  wildgrid sweep meadow --vary cat_speed=0.5..1:0.1 --vary cats=2,5,10 --repeats 10 --steps 5000 --out runs.csv
  wildgrid sweep ocean --repeats 1000 --steps 500 --seed 7 --shard 0/4 --out part-0.csv

If a sweep is stopped, the same command goes on from where it was.";

/// Run the meadow or the ocean many times over ranges of settings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// meadow or ocean
    #[arg(value_parser = flags::scene)]
    scene: Option<Scene>,
    /// A setting and its values: 2,3,5 or 1..10 or 0.2..0.3:0.025; may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Runs of each combination, each with a seed of its own
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(1, "--repeats"))]
    repeats: u64,
    /// Steps in each run
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(0, "--steps"))]
    steps: u64,
    /// Add the rates of a Lotka-Volterra curve fitted to each run
    #[arg(long)]
    fit: bool,
    /// Do only share K of N, counted from 0, for `wildgrid merge` to join; needs a seed
    #[arg(long, value_name = "K/N", allow_hyphen_values = true)]
    shard: Option<Shard>,
    /// The result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    /// Check everything and count the runs, but do none
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    report: ReportArgs,
}

/// The outputs, which `merge` has too.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ReportArgs {
    /// The table, with a row for each run
    #[arg(long, value_name = "RUNS.csv")]
    out: PathBuf,
    /// A table with a row for each combination
    #[arg(long, value_name = "FILE.csv")]
    summary: Option<PathBuf>,
    /// A line chart over one varied setting, or a heat map over two
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    /// What the chart shows: survival, prey, predators, period or lag [default: survival]
    #[arg(long, value_name = "MEASURE", requires = "chart", value_parser = |text: &str| Measure::parse("--show", text))]
    show: Option<Measure>,
}

impl From<ReportArgs> for Report {
    fn from(ReportArgs { out, summary, chart, show }: ReportArgs) -> Self {
        Self { table: out, summary, chart, measure: show.unwrap_or(Measure::Survival) }
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Args { scene, vary, repeats, steps, fit, shard, threads, dry_run, world, report } = args;
    let (recipe, report) = (world.recipe()?, Report::from(report));
    let scene =
        scene.or(recipe.scene()).ok_or_else(|| Failure::usage("Say what to sweep: meadow or ocean."))?;
    if shard.is_some() && recipe.seed().is_none() {
        return Err(Failure::usage("--shard needs --seed, so that all the shards are of one sweep."));
    }
    let shard = shard.unwrap_or(Shard::WHOLE);
    if shard != Shard::WHOLE && (report.summary.is_some() || report.chart.is_some()) {
        return Err(Failure::usage(
            "A shard has only some of the runs, so give --summary and --chart to merge.",
        ));
    }
    let base = Base::of_recipe(scene, &recipe)?;
    let variations = vary.iter().map(|text| base.variation(text)).collect::<Result<_, _>>()?;
    let seed = recipe.seed().or_else(|| stored_seed(&report.table)).unwrap_or_else(draw_seed);
    let plan = Plan::new(Request { base, variations, repeats, steps, seed, fit })?;
    report.check(&plan, &world.files())?;
    plan.warning().into_iter().for_each(tell);
    if dry_run {
        let (runs, combinations) =
            (counted(plan.runs(), "run"), counted(plan.combination_count(), "combination"));
        return Ok(writeln!(
            io::stdout(),
            "{scene}: {runs} of {} over {combinations}",
            counted(steps, "step")
        )?);
    }

    let mut table = RunsFile::open(&report.table, &plan, Definition::of(&plan, shard))?;
    let (done, runs) = (table.rows(), shard.share_of(plan.runs()));
    if done > 0 {
        tell(format_args!(
            "{} has {} of {} already",
            report.table.display(),
            grouped(done),
            counted(runs, "run")
        ));
    }
    let bar = progress::bar(runs - done, "runs");
    lab::execute(&plan, shard, done, threads.map(|threads| threads as usize), &Cancel::default(), |rows| {
        bar.inc(rows.len() as u64);
        table.append(rows)
    })?;
    drop(bar);
    table.finish()?;
    conclude(&plan, shard, &report)
}

/// Writes the summary and the chart of a finished table, and says what is in it.
pub fn conclude(plan: &Plan, shard: Shard, report: &Report) -> Result<(), Failure> {
    report.write(plan)?;
    let Request { base, seed, .. } = plan.request();
    let part = if shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
    let runs = counted(shard.share_of(plan.runs()), "run");
    Ok(writeln!(io::stdout(), "{}, seed {seed}{part}: {runs} in {}", base.scene(), report.table.display())?)
}

/// The seed of the sweep that was begun in `table`. Opening the table reports any fault in its definition.
fn stored_seed(table: &Path) -> Option<Seed> {
    Definition::beside(table).ok()?.filter(|_| table.exists())?.seed().ok()
}
