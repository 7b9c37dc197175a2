//! What an experiment can be taken away as.

use super::pairing::{Tables, word_for};
use super::view::View;
use engine::{AnySettings, scenario};
use lab::{Contents, Measure, Plan, Results};
use picture::svg;
use std::sync::Arc;
use tables::write::CsvStyle;
use ui::services::Export;

/// The scenario that a command names when flags cannot give its world.
pub const WORLD_FILE: &str = "world.toml";

/// "ocean-starve-runs.csv". A key may hold a user's name, and so anything.
fn file_name(results: &Results, ending: &str) -> String {
    let keys: String = results.plan().varied_keys().iter().map(|key| format!("{key}-")).collect();
    let keys = keys.replace(|own: char| !own.is_alphanumeric() && own != '_', "-");
    format!("{}-{keys}{ending}", results.plan().request().settings.scene())
}

pub fn table(results: &Arc<Results>, contents: Contents, tables: &Tables) -> Export {
    let (label, tip) = match contents {
        Contents::Runs => ("Runs (CSV)", "A row for each run, with its seed"),
        Contents::Series => ("Counts over time (CSV)", "Each run's counts at every step that was recorded"),
    };
    let name = file_name(results, &format!("{}.csv", word_for(contents)));
    let (results, tables) = (Arc::clone(results), tables.clone());
    Export::styled(label, tip, name, move |file, style| {
        results.export(contents, style, file)?;
        tables.exported(file)
    })
}

fn summary(results: &Arc<Results>) -> Export {
    let (name, results) = (file_name(results, "summary.csv"), Arc::clone(results));
    let tip = "A row for each combination, with intervals and deviations";
    Export::styled("Summary (CSV)", tip, name, move |file, style| {
        file.write(results.summary_table(style).as_bytes())
    })
}

/// The chart as PNG, and as SVG.
pub fn charts(results: &Arc<Results>, view: &View) -> [Export; 2] {
    [
        ["Chart (PNG)", "The chart as shown, on white, with its settings and seed", "chart.png"],
        ["Chart (SVG)", "The same, sharp at any size", "chart.svg"],
    ]
    .map(|[label, tip, ending]| {
        let (name, results, view) = (file_name(results, ending), Arc::clone(results), view.clone());
        Export::new(label, tip, name, move |file| {
            svg::write(&view.chart(&view.of_results(&results)).svg(), file)
        })
    })
}

/// The world of the form, and so of its command, whichever sweep the chart shows.
pub fn world(settings: AnySettings) -> Export {
    let tip = "The settings in the form, for its command";
    Export::new("Scenario (TOML)", tip, WORLD_FILE.to_owned(), move |file| {
        file.write(scenario::write(&settings, None).as_bytes())
    })
}

pub fn all(results: &Arc<Results>, view: &View, tables: &Tables) -> Vec<Export> {
    let series = (results.plan().samples() > 0).then(|| table(results, Contents::Series, tables));
    let tables = [table(results, Contents::Runs, tables), summary(results)].into_iter().chain(series);
    tables.chain(charts(results, view)).filter(|_| results.done() > 0).collect()
}

/// The command that gives the same tables and chart. The counts over time are left out unless they are
/// charted or were asked for.
pub fn command(plan: &Plan, measure: Measure, wants_series: bool, style: CsvStyle) -> String {
    let world = plan.world_flags().unwrap_or_else(|| vec![format!("--scenario {WORLD_FILE}")]);
    let mut words = vec![plan.command(&world), "--out runs.csv --summary summary.csv".to_owned()];
    if let Some(every) = plan.request().every.filter(|_| wants_series || measure.is_over_time()) {
        words.push(format!("--series series.csv --every {every}"));
    }
    words.push("--chart chart.svg".to_owned());
    words.extend(
        (measure != Measure::SURVIVAL).then(|| format!("--show {}", lab::one_word(plan.word_for(measure)))),
    );
    words.extend((style != CsvStyle::Comma).then(|| format!("--csv-style {style}")));
    words.join(" ")
}
