//! `wildgrid sweep`: many runs over ranges of settings.

mod extent;
pub mod finished;
pub mod report;
pub mod runs_file;
#[cfg(test)]
mod tests;

use super::{Context, Failure, Subcommand, WorldArgs, flags, progress};
use crate::failure::warned;
use desktop::{draw_seed, now, tell};
use engine::words::{counted, grouped};
use lab::{Contents, Definition, Layout, Plan, Request, Shard, Variation};
use report::ReportArgs;
use std::num::NonZeroU64;
use std::sync::atomic::AtomicBool;
use tables::File;

const EXAMPLES: &str = "\
Examples:
  wildgrid sweep ocean --set width=80 --vary starve=1..10 --repeats 25 --steps 500 --out runs.csv --chart survival.svg
  wildgrid sweep meadow --vary cat_speed=0.5..1:0.1 --vary cats=2,5,10 --repeats 10 --steps 5000 --out runs.csv
  wildgrid sweep ocean --vary width=20,40,80 --vary height=360,180,90 --together width,height --repeats 25 --steps 500 --out runs.csv
  wildgrid sweep foodweb --vary grass.regrow=15..45:5 --repeats 10 --steps 2000 --settle 500 --out runs.csv --chart wolves.png --show mean_wolves
  wildgrid sweep ocean --repeats 1000 --steps 500 --seed 7 --shard 0/4 --out part-0.csv

If a sweep is stopped, the same command goes on from where it was.";

/// Run a world many times over ranges of settings
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    scene: Option<String>,
    /// A setting and its values: 2,3,5 or 0.2..0.3:0.025 or 1..3,8,20; may be repeated
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Varied keys that go in step, and not in every combination; may be repeated
    #[arg(long, value_name = "KEY,KEY")]
    together: Vec<String>,
    /// Runs of each combination, each with a seed of its own
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(1, "--repeats"))]
    repeats: u64,
    /// Steps in each run
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(0, "--steps"))]
    steps: u64,
    /// Leave the first N steps out of the means
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = flags::count_from(0, "--settle"))]
    settle: u64,
    /// Give --series a row only every N steps, and at the last [default: 1]
    #[arg(long, value_name = "N", requires = "series", allow_negative_numbers = true, value_parser = flags::count_from(1, "--every"))]
    every: Option<u64>,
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

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (plan, shard) = (self.plan(context)?, self.shard.unwrap_or(Shard::WHOLE));
        let layout = Layout { shard, ..Layout::of(&plan, Contents::Runs) };
        let report = self.report.reserve(layout, &context.disk)?;
        plan.warning().into_iter().for_each(tell);
        if self.dry_run {
            let (scene, runs, steps) =
                (plan.request().settings.scene(), counted(plan.runs(), "run"), counted(self.steps, "step"));
            let combinations = counted(plan.combination_count(), "combination");
            return Ok(writeln!(context.out, "{scene}: {runs} of {steps} over {combinations}")?);
        }
        let (mut table, mut series) = report.open()?;
        let (done, runs) =
            (series.iter().fold(table.runs(), |done, series| done.min(series.runs())), layout.runs());
        if done > 0 {
            tell(format_args!(
                "{} has {} of {} already",
                report.table.name(),
                grouped(done),
                counted(runs, "run")
            ));
        }
        let (bar, mut has_told) = (progress::bar(runs - done, "runs"), false);
        flags::on_threads(self.threads, || {
            lab::execute(&plan, done..runs, &|row| shard.run(row), &now, &AtomicBool::new(false), |rows| {
                bar.inc(rows.len() as u64);
                let refused = rows.iter().find_map(|row| Some((row.run.0, row.refused.as_ref()?)));
                if let Some((run, cause)) = refused.filter(|_| !std::mem::replace(&mut has_told, true)) {
                    bar.suspend(|| tell(format_args!("In run {run}, and perhaps in others: {cause}")));
                }
                // The series goes first, so that after a kill it has every run that the table has.
                series.iter_mut().chain([&mut table]).try_for_each(|file| Ok(file.append(&rows)?))
            })
        })?;
        drop(bar);
        let done = series.iter().fold(table.runs(), |done, series| done.min(series.runs()));
        // Of a vast sweep only a sample was checked, and a run whose values do not fit together has stopped it.
        (done..runs).try_for_each(|row| plan.check(plan.combination_of(shard.run(row))))?;
        report.conclude(table, series, context.out)
    }
}

impl Args {
    fn plan(&self, context: &Context) -> Result<Plan, Failure> {
        let (recipe, known) = (self.world.recipe(context)?, context.scenes.listed(false));
        let scene = context.scenes.chosen(self.scene.as_deref(), &recipe)?;
        let scene = scene.ok_or_else(|| Failure::usage(format!("Say what to sweep: {known}.")))?;
        if let Some([_, often]) = scene.played_with {
            return Err(Failure::usage(format!(
                "A sweep takes {known}; for many {}s, use `wildgrid {often}`.",
                scene.name
            )));
        }
        if self.shard.is_some() && recipe.seed().is_none() {
            return Err(Failure::usage("--shard needs --seed, so that all the shards are of one sweep."));
        }
        if self.shard.is_some_and(|shard| shard != Shard::WHOLE) && self.report.needs_every_run() {
            return Err(Failure::usage(
                "A shard has only some of the runs, so give --summary and --chart to merge.",
            ));
        }
        // The settings need not fit together yet, since what is varied may mend that.
        let settings = warned(|warnings| recipe.before_varying((scene.defaults)(), warnings))?;
        let variations =
            self.vary.iter().map(|text| Variation::parse(&*settings, text)).collect::<Result<_, _>>()?;
        let table = self.report.table(&context.disk);
        let begun = begun_in(&table);
        let seed = recipe.seed().or_else(|| begun.as_ref()?.seed().ok()).unwrap_or_else(draw_seed);
        let mut request = Request {
            schedule: recipe.schedule(&settings)?,
            variations,
            settle: self.settle,
            fit: self.fit || self.report.needs_a_fit(),
            every: NonZeroU64::new(self.every.unwrap_or(1)).filter(|_| self.report.has_series()),
            ..Request::new(settings.clone(), self.repeats, self.steps, seed)
        };
        self.together.iter().for_each(|keys| request.join(keys));
        if let Some(begun) = begun.filter(|begun| begun.scene == scene.name)
            && begun.pass_on_rules(&mut request)?
        {
            let name = table.name();
            tell(format_args!(
                "{name} was begun by an earlier Wildgrid, and keeps its rules. For today's, choose another --out."
            ));
        }
        // A scenario's formulas may be about what only a run's table has.
        let mut formulas = recipe.notes().formulas;
        if !formulas.is_empty() {
            let vocabulary = Plan::new(request.clone())?.vocabulary();
            formulas.retain(|own| {
                recipe.formulas.contains(own) || engine::formula::Formula::new(&own.text, &vocabulary).is_ok()
            });
        }
        Ok(Plan::new(Request { formulas, ..request })?)
    }
}

/// The sweep that was begun in `table`. Opening the table reports any fault in its definition.
fn begun_in(table: &dyn File) -> Option<Definition> {
    Definition::beside(table).ok()?.filter(|_| table.size().is_some_and(|bytes| bytes > 0))
}
