//! What an experiment can be taken away as.

use super::experiment::Experiment;
use engine::scenario;
use lab::{Chart, Definition, Measure, Plan, Request, Row, Summary};
use picture::svg;
use std::sync::Arc;
use tables::{File, FileError};
use ui::services::Export;

/// The scenario that a command names when flags cannot give its world.
pub const WORLD_FILE: &str = "world.toml";

/// An export of the experiment as it is now.
fn export(
    experiment: &Experiment,
    [label, tip, ending]: [&'static str; 3],
    write: impl Fn(&Plan, &[Row], &[Summary], &dyn File) -> Result<(), FileError> + Send + 'static,
) -> Export {
    let (plan, rows, summaries) =
        (Arc::clone(&experiment.plan), Arc::clone(&experiment.rows), Arc::clone(&experiment.summaries));
    let Request { settings, variations, .. } = plan.request();
    let keys: String = variations.iter().map(|variation| format!("{}-", variation.key)).collect();
    let name = format!("{}-{keys}{ending}", settings.scene());
    Export::new(label, tip, name, move |file| write(&plan, &rows, &summaries, file))
}

pub fn table(experiment: &Experiment) -> Export {
    let about = ["Runs (CSV)", "A row for each run, with its seed", "runs.csv"];
    export(experiment, about, |plan, rows, _, file| Definition::export(plan, rows, file))
}

fn summary(experiment: &Experiment) -> Export {
    let about = ["Summary (CSV)", "A row for each combination, with intervals and deviations", "summary.csv"];
    export(experiment, about, |plan, _, summaries, file| {
        let lines = plan
            .combinations()
            .zip(summaries)
            .map(|(combination, summary)| plan.summary_line(combination, summary));
        file.write([plan.summary_header(), lines.collect()].concat().as_bytes())
    })
}

/// The chart as PNG, and as SVG.
pub fn charts(experiment: &Experiment, measure: Measure) -> [Export; 2] {
    [
        ["Chart (PNG)", "The chart as shown, on white, with its settings and seed", "chart.png"],
        ["Chart (SVG)", "The same, sharp at any size", "chart.svg"],
    ]
    .map(|about| {
        export(experiment, about, move |plan, _, summaries, file| {
            svg::write(&Chart { plan, summaries, measure }.svg(), file)
        })
    })
}

pub fn all(experiment: &Experiment, measure: Measure) -> Vec<Export> {
    let settings = experiment.plan.request().settings.clone();
    let world = Export::new(
        "Scenario (TOML)",
        "The settings that the sweep starts from",
        WORLD_FILE.to_owned(),
        move |file| {
            let text = scenario::write(&settings, None);
            file.write(text.as_bytes())
        },
    );
    let results = [table(experiment), summary(experiment)].into_iter().chain(charts(experiment, measure));
    results.filter(|_| experiment.done() > 0).chain([world]).collect()
}

/// The command that gives the same table, summary and chart.
pub fn command(plan: &Plan, measure: Measure) -> String {
    let world = plan.world_flags().unwrap_or_else(|| vec![format!("--scenario {WORLD_FILE}")]);
    let is_usual = measure == Measure::Survival || !plan.measures().contains(&measure);
    let show = if is_usual {
        String::new()
    } else {
        format!(" --show {}", lab::one_word(plan.word_for(measure).to_owned()))
    };
    format!("{} --out runs.csv --summary summary.csv --chart chart.svg{show}", plan.command(&world))
}
