//! What an experiment can be taken away as.

use super::experiment::Experiment;
use crate::app::desk::Export;
use crate::files::output::Output;
use crate::files::{FileError, scenario};
use crate::lab::{Chart, Measure, Plan, Request, Row, RunsFile, Summary};
use crate::picture::svg;
use std::path::Path;
use std::sync::Arc;

/// The scenario that a command names when flags cannot give its world.
pub const WORLD_FILE: &str = "world.toml";

/// An export of the experiment as it is now.
fn export(
    experiment: &Experiment,
    [label, tip, ending]: [&'static str; 3],
    write: impl FnOnce(&Plan, &[Row], &[Summary], &Path) -> Result<(), FileError> + Send + 'static,
) -> Export {
    let (plan, rows, summaries) =
        (Arc::clone(&experiment.plan), Arc::clone(&experiment.rows), Arc::clone(&experiment.summaries));
    let Request { base, variations, .. } = plan.request();
    let keys: String = variations.iter().map(|variation| format!("{}-", variation.key)).collect();
    let name = format!("{}-{keys}{ending}", base.scene());
    Export::new(label, tip, name, move |path| write(&plan, &rows, &summaries, path))
}

pub fn table(experiment: &Experiment) -> Export {
    let about = ["Runs (CSV)", "A row for each run, with its seed", "runs.csv"];
    export(experiment, about, |plan, rows, _, path| RunsFile::export(path, plan, rows))
}

fn summary(experiment: &Experiment) -> Export {
    let about = ["Summary (CSV)", "A row for each combination, with intervals and deviations", "summary.csv"];
    export(experiment, about, |plan, _, summaries, path| {
        let lines = plan
            .combinations()
            .zip(summaries)
            .map(|(combination, summary)| plan.summary_line(combination, summary));
        Output::write_whole(path, [plan.summary_header(), lines.collect()].concat().as_bytes())
    })
}

/// The chart as PNG, and as SVG.
pub fn charts(experiment: &Experiment, measure: Measure) -> [Export; 2] {
    [
        ["Chart (PNG)", "The chart as shown, on white, with its settings and seed", "chart.png"],
        ["Chart (SVG)", "The same, sharp at any size", "chart.svg"],
    ]
    .map(|about| {
        export(experiment, about, move |plan, _, summaries, path| {
            svg::write(&Chart { plan, summaries, measure }.svg(), path)
        })
    })
}

pub fn all(experiment: &Experiment, measure: Measure) -> Vec<Export> {
    let base = experiment.plan.request().base.clone();
    let world = Export::new(
        "Scenario (TOML)",
        "The settings that the sweep starts from",
        WORLD_FILE.to_owned(),
        move |path| {
            let text = crate::with_base!(&base, settings => scenario::write(base.scene(), settings, None));
            Output::write_whole(path, text.as_bytes())
        },
    );
    let results = [table(experiment), summary(experiment)].into_iter().chain(charts(experiment, measure));
    results.filter(|_| experiment.done() > 0).chain([world]).collect()
}

/// The command that gives the same table, summary and chart.
pub fn command(plan: &Plan, measure: Measure) -> String {
    let world = plan.world_flags().unwrap_or_else(|| vec![format!("--scenario {WORLD_FILE}")]);
    let show = if measure == Measure::Survival { String::new() } else { format!(" --show {measure}") };
    format!("{} --out runs.csv --summary summary.csv --chart chart.svg{show}", plan.command(&world))
}
