//! A student's own run as a table of counts, to fit a model to.

use engine::run::Step;
use engine::series::figure;
use tables::Source;
use tables::write::csv_line;
use worlds::AnyRun;

/// It has about so many rows, as if they had been counted in the field.
const ROWS: u64 = 40;

/// The animals' counts up to the step on show.
pub fn own_counts(run: &dyn AnyRun) -> Source {
    let (series, end) = (run.series(), run.step().0);
    // The models are of animals, which are what has births.
    let columns = series.columns();
    let has_births =
        |name: &str| columns.tabled().any(|(_, own)| own.name.strip_suffix("_born") == Some(name));
    let takes_all = !columns.populations().any(|(_, own)| has_births(&own.name));
    let populations = || columns.populations().filter(|(_, own)| takes_all || has_births(&own.name));
    let mut table = csv_line(["step"].into_iter().chain(populations().map(|(_, column)| &*column.name)));
    for step in (0..=end).step_by((end / ROWS).max(1) as usize) {
        let Some(row) = series.at(Step(step)) else { continue };
        let counts = populations().map(|(column, _)| figure(row, column).to_string());
        table += &csv_line([step.to_string()].into_iter().chain(counts));
    }
    Source::of_text("Simulated counts from your own world", &table)
}
