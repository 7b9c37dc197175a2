//! `wildgrid fit`.

use super::{TableArgs, source_name};
use crate::{Context, Failure, Subcommand, flags};
use analysis::fitting::{self, Errors, Fitted, Model, Roles};
use chart::{Observations, significant};
use desktop::tell;
use engine::number::rounded;
use engine::words::{listed, printable, some_of};
use picture::svg;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use worlds::console::table;

const EXAMPLES: &str = "\
Examples:
  wildgrid fit pelts.csv --model lotka-volterra --chart pelts.svg
  wildgrid fit yeast.csv --model logistic --columns Cells --errors log --json";

/// Fit a model of growth, predation or competition to a table of counts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A table with a column of times and columns of counts: text, .xlsx, .xls or .ods
    file: PathBuf,
    /// For lotka-volterra, --columns are the prey and then the predator
    #[arg(long, value_name = "exponential|logistic|lotka-volterra|competition")]
    #[arg(value_parser = |text: &str| Model::parse("--model", text))]
    model: Model,
    /// Whether misses are measured on the counts, or on their logarithms
    #[arg(long, value_name = "plain|log", default_value = "plain")]
    #[arg(value_parser = |text: &str| Errors::parse("--errors", text))]
    errors: Errors,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw the counts under the fitted curves
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    #[command(flatten)]
    table: TableArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let counts = self.table.read("the counts", &self.file, context)?;
        let chart = flags::reserve_chart(self.chart.as_deref(), &context.disk)?;
        let observations = Observations::new(source_name(&self.file), counts);
        let mut places = self.places(&observations)?;
        let is_ordered = !self.table.columns.is_empty() && self.table.split.is_none();
        let roles = if is_ordered { Roles::AsGiven } else { Roles::Find };
        let fitted = fitting::fit(self.model, self.errors, &observations.counts(&places), roles)?;
        places.rotate_left(fitted.is_swapped.into());
        if let Some(file) = &chart {
            svg::write(&observations.fit_chart(self.model, self.errors, places.clone(), &fitted), file)?;
        }
        if self.json {
            fitted.notes.iter().for_each(|note| tell(&note.sentence));
            return Ok(writeln!(context.out, "{}", self.as_json(&observations, &places, &fitted))?);
        }
        Ok(write!(context.out, "{}", self.as_text(&observations, &places, &fitted))?)
    }
}

impl Args {
    /// All the series, which must be as many as the model takes.
    fn places(&self, observations: &Observations) -> Result<Vec<usize>, Failure> {
        let (all, wanted) = (&observations.table.series, self.model.series());
        if all.len() == wanted {
            return Ok((0..wanted).collect());
        }
        let (file, names) = (self.file.display(), some_of(all.iter().map(|series| &series.name), "and"));
        let advice =
            if all.len() > wanted { "choose with --columns or --where" } else { "see --columns and --split" };
        Err(Failure::usage(format!(
            "The {} model takes {wanted} series, and {file} gives {}: {names}; {advice}.",
            self.model,
            all.len()
        )))
    }

    fn as_json(&self, observations: &Observations, places: &[usize], fitted: &Fitted) -> Value {
        let by_key = |field: fn(&fitting::Estimate) -> Value| -> Map<String, Value> {
            fitted
                .estimates
                .iter()
                .map(|estimate| (estimate.parameter.key.to_owned(), field(estimate)))
                .collect()
        };
        let series = observations.counts(places);
        json!({
            "model": self.model,
            "columns": series.iter().map(|series| series.name).collect::<Vec<_>>(),
            "points": series.iter().map(|series| series.points.len()).max(),
            "parameters": by_key(|estimate| json!(estimate.value)),
            "intervals": by_key(|estimate| json!(estimate.interval)),
            "r2": fitted.r_squared,
            "errors": self.errors,
            "notes": fitted.notes.iter().map(|note| &note.sentence).collect::<Vec<_>>(),
        })
    }

    fn as_text(&self, observations: &Observations, places: &[usize], fitted: &Fitted) -> String {
        let names: Vec<_> = places.iter().map(|&place| printable(observations.name(place))).collect();
        let (model, share) = (self.model.label(), rounded(fitted.r_squared, 3));
        let heading =
            format!("{model} fit to {}, with {} errors: R² {share}", listed(&names, "and"), self.errors);
        let rows = fitted.estimates.iter().map(|estimate| {
            let interval = estimate.interval.map(|ends| ends.map(|end| significant(end, 4)).join(" to "));
            [
                estimate.parameter.key.to_owned(),
                significant(estimate.value, 4),
                interval.unwrap_or("not fixed".to_owned()),
            ]
        });
        let remarks =
            fitted.notes.iter().map(|note| note.sentence.clone()).chain(observations.rhythm(places));
        let remarks: String = remarks.map(|sentence| printable(&sentence) + "\n").collect();
        let equations = self.model.equations().join("\n  ");
        format!(
            "{heading}\n  {equations}\n\n{}{remarks}",
            table(["Parameter", "Value", "95% interval"], rows)
        )
    }
}
